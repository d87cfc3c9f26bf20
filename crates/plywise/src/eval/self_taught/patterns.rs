//! The patterns around each cell of a [`Grid`], and the rows of weights that they pick.
//!
//! A cell has five shapes of eight neighbours: its four lines, and the ring around it. A window is the
//! cell with four successive neighbours of a shape, and each way to fill it has a row. So a rare pattern
//! learns from the common ones with which it shares windows. All cells use the same rows, and so do
//! windows that a symmetry turns into each other.

use std::collections::{BTreeSet, HashMap};

use super::grid::{Grid, Point};
use super::parameters::Parameters;

const SHAPES: usize = Patterns::SHAPES;
const LINES: [Point; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];
const RING: [Point; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
/// The state of a neighbour that is off the board.
const OFF: u16 = 3;
/// The ways to fill a window: three states of the cell, and four of each neighbour.
const FILLINGS: usize = 3 << 8;

fn neighbours(shape: usize) -> [Point; 8] {
    let along = |line: &Point| [-4, -3, -2, -1, 1, 2, 3, 4].map(|far| line.map(|it| far * it));
    LINES.get(shape).map_or(RING, along)
}

/// Only those of the ring wrap around.
#[inline(always)]
fn window_count(shape: usize) -> usize {
    if shape < LINES.len() { 5 } else { 8 }
}

#[inline(always)]
fn window(pattern: u16, index: usize) -> u8 {
    pattern.rotate_right(2 * index as u32) as u8
}

/// A cell that has another as a neighbour.
#[derive(Clone, Copy, Debug)]
struct Watcher {
    cell: u16,
    shape: u8,
    shift: u8,
}

/// The tables that follow from a grid. The first rows are those of the layers above the cells.
#[derive(Debug)]
pub struct Patterns {
    /// What they follow from.
    pub grid: Grid,
    /// The number of rows.
    pub row_count: usize,
    /// The rows that give a move's logit from the cell that it enters, and the one that it leaves.
    pub policy: [usize; 2],
    /// By viewer and feature: its cell, and its bit of that cell's code.
    ties: [Vec<Option<(u16, u8)>>; 2],
    watchers: Vec<Vec<Watcher>>,
    /// Each cell's patterns on an empty board.
    edges: Vec<[u16; SHAPES]>,
    /// The row by viewer, shape, window and filling.
    windows: Vec<[[u16; FILLINGS]; 8]>,
    /// The row by viewer and cell.
    places: [Vec<u16>; 2],
}

/// The state of each cell, as one viewer sees it.
#[derive(Clone)]
pub struct Board {
    viewer: usize,
    codes: Vec<u8>,
    states: Vec<u8>,
    /// Two bits for each neighbour.
    patterns: Vec<[u16; SHAPES]>,
    /// The cells whose codes have changed.
    pending: Vec<u16>,
}

impl Board {
    /// Switches all features off. The patterns wait for [`Patterns::settle`].
    #[inline]
    pub fn clear(&mut self) {
        self.codes.fill(0);
        self.pending.clear();
        self.pending.extend(0..self.codes.len() as u16);
    }
}

impl Patterns {
    /// The units of a cell, and the weights in a row.
    pub const UNITS: usize = 32;
    /// The lines and the ring.
    pub const SHAPES: usize = LINES.len() + 1;
    /// The row of the hidden layer's bias. Before it is a row for each pooled unit, and after it a
    /// further bias for each output that is a value.
    pub const BIAS: usize = Patterns::UNITS;
    /// The row that gives the value from the hidden layer.
    pub const VALUE: usize = Patterns::BIAS + 1 + Parameters::VALUE_ROWS;
    const POLICY: usize = Patterns::VALUE + 1;
    /// The row of a window with no piece, which stays 0: the cell's place tells as much.
    pub const BLANK: usize = Patterns::POLICY + 1;
    /// What the value's log-odds are multiplied by.
    pub const VALUE_GAIN: f32 = 2.0;
    /// What a move's logit is multiplied by.
    pub const POLICY_GAIN: f32 = 3.0;
    /// The slope of a hidden unit below 0: a leaky ReLU.
    pub const LEAK: f32 = 0.05;

    /// For a network of so many features.
    pub fn new(grid: Grid, features: usize) -> Patterns {
        let (mut watchers, mut edges) =
            (vec![Vec::new(); grid.area()], vec![[0; SHAPES]; grid.area()]);
        for (cell, edges) in edges.iter_mut().enumerate() {
            let [x, y] = grid.point(cell);
            for (shape, edge) in (0..).zip(edges) {
                for ([right, down], shift) in
                    neighbours(shape.into()).into_iter().zip((0..).step_by(2))
                {
                    match grid.cell([x + right, y + down]) {
                        Some(it) => watchers[it].push(Watcher { cell: cell as u16, shape, shift }),
                        None => *edge |= OFF << shift,
                    }
                }
            }
        }
        let ties = grid.cells.each_ref().map(|cells| {
            let mut ties = vec![None; features];
            for (cell, code) in (0..).zip(cells) {
                for (bit, &feature) in code.features.iter().enumerate() {
                    ties[usize::from(feature)] = Some((cell, 1 << bit));
                }
            }
            ties
        });
        let (windows, places) = Default::default();
        let mut patterns = Patterns {
            grid,
            row_count: 0,
            policy: [Patterns::POLICY; 2],
            ties,
            watchers,
            edges,
            windows,
            places,
        };
        patterns.number_rows();
        patterns
    }

    /// Files depend on the order in which this meets the rows.
    fn number_rows(&mut self) {
        let (grid, mut rows) = (&self.grid, HashMap::new());
        let turns = || (0..8).filter(|turn| (grid.symmetries | 1) >> turn & 1 == 1);
        // Points with their states are known by the least of their images.
        let mut row = |points: [(Point, u8); 5], view: u8| {
            let image = |turn| {
                let mut image = points.map(|(point, state)| {
                    let [x, y] = Grid::turned(Grid::turned(point, view), turn);
                    (x as i8, y as i8, state)
                });
                image.sort_unstable();
                image
            };
            let next = (Patterns::BLANK + 1 + rows.len()) as u16;
            *rows.entry(turns().map(image).min()).or_insert(next)
        };
        self.windows = vec![[[Patterns::BLANK as u16; FILLINGS]; 8]; 2 * SHAPES];
        for (viewer, view) in [0, grid.second_view].into_iter().enumerate() {
            for cell in 0..grid.area() {
                let point = grid.point(cell);
                let centred = [0, 1].map(|axis| 2 * point[axis] + 1 - grid.size[axis] as i64);
                self.places[viewer].push(row([(centred, 0); 5], view));
            }
            for shape in 0..SHAPES {
                let (table, around) =
                    (&mut self.windows[viewer * SHAPES + shape], neighbours(shape));
                for (index, table) in table.iter_mut().enumerate().take(window_count(shape)) {
                    let edges =
                        BTreeSet::from_iter(self.edges.iter().map(|it| window(it[shape], index)));
                    for (filling, entry) in table.iter_mut().enumerate() {
                        let edge = (filling & filling >> 1 & 0x55) * usize::from(OFF);
                        if filling != edge && edges.contains(&(edge as u8)) {
                            let points = std::array::from_fn(|at| {
                                let point = if at < 4 { around[(index + at) % 8] } else { [0, 0] };
                                (point, (filling >> (2 * at)) as u8 & 3)
                            });
                            *entry = row(points, view);
                        }
                    }
                }
            }
        }
        self.row_count = Patterns::BLANK + 1 + rows.len();
        if grid.has_moving_pieces() {
            (self.policy[1], self.row_count) = (self.row_count, self.row_count + 1);
        }
    }

    /// What the sum of the cells' units is multiplied by.
    #[inline]
    pub fn pool_gain(&self) -> f32 {
        3.0 / (self.grid.area() as f32).sqrt()
    }

    /// The board on which no feature holds.
    pub fn board(&self, viewer: usize) -> Board {
        let area = self.grid.area();
        let (codes, states, patterns) = (vec![0; area], vec![0; area], self.edges.clone());
        let mut board = Board { viewer, codes, states, patterns, pending: Vec::new() };
        board.clear();
        self.settle(&mut board, |_, _| {});
        board
    }

    /// Switches a feature on or off. The patterns wait for [`settle`](Patterns::settle).
    #[inline(always)]
    pub fn toggle(&self, board: &mut Board, feature: usize) {
        if let Some((cell, bit)) = self.ties[board.viewer][feature] {
            board.codes[usize::from(cell)] ^= bit;
            board.pending.push(cell);
        }
    }

    /// Brings the patterns up to date, and tells of each cell that changes, with a bit for each shape.
    #[inline(always)]
    pub fn settle(&self, board: &mut Board, mut changed: impl FnMut(usize, u8)) {
        let Board { viewer, codes, states, patterns, pending } = board;
        let patterns = &mut patterns[..];
        for cell in pending.drain(..).map(usize::from) {
            let state = self.grid.cells[*viewer][cell].states[usize::from(codes[cell])];
            let change = u16::from(state ^ std::mem::replace(&mut states[cell], state));
            if change != 0 {
                changed(cell, (1 << SHAPES) - 1);
                for &Watcher { cell, shape, shift } in &self.watchers[cell] {
                    patterns[usize::from(cell)][usize::from(shape)] ^= change << shift;
                    changed(cell.into(), 1 << shape);
                }
            }
        }
    }

    /// The row for where a cell lies.
    #[inline(always)]
    pub fn place(&self, board: &Board, cell: usize) -> usize {
        self.places[board.viewer][cell].into()
    }

    /// Visits all the rows of a cell.
    #[inline(always)]
    pub fn cell_rows(&self, board: &Board, cell: usize, mut visit: impl FnMut(usize)) {
        visit(self.place(board, cell));
        for shape in 0..SHAPES {
            self.rows(board, cell, shape, &mut visit);
        }
    }

    /// The cells of an output's move, each with the row that gives its part of the logit.
    #[inline(always)]
    pub fn ends(&self, output: u16) -> impl Iterator<Item = (usize, usize)> {
        let ends = self.grid.moves[usize::from(output)].into_iter().zip(self.policy);
        ends.filter_map(|(cell, row)| Some((cell?.into(), row)))
    }

    /// Visits the rows for one shape of a cell, unless all are blank.
    #[inline(always)]
    pub fn rows(&self, board: &Board, cell: usize, shape: usize, mut visit: impl FnMut(usize)) {
        let (pattern, state) =
            (board.patterns[cell][shape], usize::from(board.states[cell].min(2)));
        if state != 0 || pattern != self.edges[cell][shape] {
            let tables = &self.windows[board.viewer * SHAPES + shape];
            let row =
                |index: usize| tables[index][state << 8 | usize::from(window(pattern, index))];
            // Two loops of fixed lengths are unrolled.
            for index in 0..window_count(0) {
                visit(row(index).into());
            }
            if shape == LINES.len() {
                for index in window_count(0)..window_count(LINES.len()) {
                    visit(row(index).into());
                }
            }
        }
    }
}
