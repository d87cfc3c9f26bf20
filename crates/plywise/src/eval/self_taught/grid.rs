//! How a game's features and moves lie on a grid of cells.

/// A column and a row, or a step across them.
pub type Point = [i64; 2];

/// Stands for no feature, or no cell, in a file.
const NONE: u16 = u16::MAX;

/// What one viewer sees of one cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellCode {
    /// Those that hold give the bits of the cell's code.
    pub features: Vec<u16>,
    /// By code: 0 for empty, 1 for the viewer's and 2 for the other's.
    pub states: [u8; 1 << Grid::MOST_CELL_FEATURES],
}

/// A board whose cells are empty or hold a piece of either player.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The numbers of columns and rows.
    pub size: [usize; 2],
    /// A bit for each [turn](Grid::turned) that keeps the rules.
    pub symmetries: u8,
    /// The turn that makes the second player's view like the first's.
    pub second_view: u8,
    /// For each viewer, row by row.
    pub cells: [Vec<CellCode>; 2],
    /// For each output: the cell that its move enters, and the one that it leaves.
    pub moves: Vec<[Option<u16>; 2]>,
}

impl Grid {
    /// The most columns or rows.
    pub const LONGEST_SIDE: usize = 32;
    /// The most features that tell of one cell.
    pub const MOST_CELL_FEATURES: usize = 4;

    /// The bits of `turn` flip the columns, flip the rows, and swap the two.
    pub fn turned([x, y]: Point, turn: u8) -> Point {
        let (x, y) = (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
        if turn & 4 == 0 { [x, y] } else { [y, x] }
    }

    /// The number of cells.
    #[inline]
    pub fn area(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Whether any move takes a piece from one cell to another.
    pub fn has_moving_pieces(&self) -> bool {
        self.moves.iter().any(|[_, from]| from.is_some())
    }

    /// The column and row of a cell.
    pub fn point(&self, cell: usize) -> Point {
        [cell % self.size[0], cell / self.size[0]].map(|it| it as i64)
    }

    /// The cell at a point, unless that is off the board.
    pub fn cell(&self, [x, y]: Point) -> Option<usize> {
        let [width, height] = self.size.map(|it| it as i64);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    /// Where a turn about the board's centre takes a cell, unless that is off the board.
    pub fn image(&self, cell: usize, turn: u8) -> Option<usize> {
        // In half cells, since the centre may lie between cells.
        let (point, centre) = (self.point(cell), self.size.map(|it| it as i64 - 1));
        let turned = Grid::turned([0, 1].map(|axis| 2 * point[axis] - centre[axis]), turn);
        self.cell([0, 1].map(|axis| (turned[axis] + centre[axis]).div_euclid(2)))
    }

    /// The size, the symmetries and the second view. Then two words for each viewer's cell: its
    /// features in 16 bits each, and its states in 2. Then a word for each output: the cell that
    /// it enters, and above that 1 more than the cell that it leaves.
    pub(super) fn to_words(&self) -> Vec<u64> {
        let mut words = Vec::from(self.size.map(|it| it as u64));
        words.extend([self.symmetries, self.second_view].map(u64::from));
        for CellCode { features, states } in self.cells.iter().flatten() {
            let feature = |index| features.get(index).copied().unwrap_or(NONE);
            words.push(packed((0..Grid::MOST_CELL_FEATURES).map(feature), 16));
            words.push(packed(states.iter().map(|&it| it.into()), 2));
        }
        for [to, from] in &self.moves {
            words.push(packed([to.unwrap_or(NONE), from.map_or(0, |it| it + 1)].into_iter(), 16));
        }
        words
    }

    /// None unless it fits a network of so many features and outputs.
    pub(super) fn from_words(words: &[u64], features: usize, outputs: usize) -> Option<Grid> {
        let (&[width, height, symmetries, second_view], rest) = words.split_first_chunk()?;
        let side = |it| (1..=Grid::LONGEST_SIDE as u64).contains(&it).then_some(it as usize);
        let size = [side(width)?, side(height)?];
        let area = size[0] * size[1];
        let (cells, moves) = rest.split_at_checked(4 * area)?;
        let number =
            |word: u64, at: usize| Some((word >> (16 * at)) as u16).filter(|&it| it != NONE);
        let code = |&[features, states]: &[u64; 2]| CellCode {
            features: (0..Grid::MOST_CELL_FEATURES).map_while(|at| number(features, at)).collect(),
            states: std::array::from_fn(|code| (states >> (2 * code)) as u8 & 3),
        };
        let (first, second) = cells.as_chunks().0.split_at(area);
        let grid = Grid {
            size,
            symmetries: symmetries.try_into().ok()?,
            second_view: (second_view < 8).then_some(second_view as u8)?,
            cells: [first, second].map(|it| it.iter().map(code).collect()),
            moves: moves
                .iter()
                .map(|&word| [number(word, 0), ((word >> 16) as u16).checked_sub(1)])
                .collect(),
        };
        let is_sound = |it: &CellCode| {
            it.features.iter().all(|&it| usize::from(it) < features) && !it.states.contains(&3)
        };
        let fits = grid.moves.len() == outputs
            && grid.moves.as_flattened().iter().flatten().all(|&cell| usize::from(cell) < area)
            && grid.cells.iter().flatten().all(is_sound);
        fits.then_some(grid)
    }
}

/// The first number has the lowest bits.
fn packed(numbers: impl DoubleEndedIterator<Item = u16>, bits: u32) -> u64 {
    numbers.rev().fold(0, |word, number| word << bits | u64::from(number))
}
