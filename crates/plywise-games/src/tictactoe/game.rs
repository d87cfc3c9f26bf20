use std::ops::RangeInclusive;
use std::sync::Arc;

use plywise::game::Kind;
use plywise::{Game, Outcome, Player, Turn, Value};

use super::shape::{Cell, LONGEST_SIDE, MAX_PLAYERS, SYMMETRIES, Shape};
use crate::Error;

/// The marks on one line.
#[derive(Clone, Copy, Default)]
struct Line {
    marks: [u8; MAX_PLAYERS],
}

impl Line {
    /// How many marks `player` has on it, unless another player has spoilt it.
    #[inline(always)]
    fn progress(self, player: Player) -> Option<usize> {
        (self.marks[player] == self.marks.iter().sum::<u8>()).then_some(self.marks[player].into())
    }
}

/// A tic-tac-toe position.
#[derive(Clone, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct TicTacToe {
    pub(super) shape: Arc<Shape>,
    pub(super) marks: [Option<u8>; Cell::SLOTS],
    lines: Vec<Line>,
    /// By player and number of marks: how many lines that player could still complete.
    pub(super) open_lines: [[u16; LONGEST_SIDE + 1]; MAX_PLAYERS],
    keys: [u64; SYMMETRIES],
    pub(super) players: usize,
    pub(super) plies: usize,
    /// The cells played since the position was set up.
    pub(super) played: Vec<Cell>,
}

impl TicTacToe {
    /// An empty board on which `line` marks in a row win.
    ///
    /// Fails unless each side is from 1 to 15 and the line fits along the longer.
    pub fn new(width: usize, height: usize, line: usize) -> Result<TicTacToe, Error> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(Error::Rule(format!(
                "the board is {width}x{height}, but each side must be from 1 to {LONGEST_SIDE}"
            )));
        }
        if !(1..=width.max(height)).contains(&line) {
            return Err(Error::Rule(format!(
                "a line of {line} does not fit a {width}x{height} board"
            )));
        }
        let shape = Shape::new(width, height, line);
        let mut open_lines = [[0; LONGEST_SIDE + 1]; MAX_PLAYERS];
        open_lines.iter_mut().for_each(|lines| lines[0] = shape.line_count as u16);
        Ok(TicTacToe {
            lines: vec![Line::default(); shape.line_count],
            shape: Arc::new(shape),
            marks: [None; Cell::SLOTS],
            open_lines,
            keys: [0; SYMMETRIES],
            players: 2,
            plies: 0,
            played: Vec::new(),
        })
    }

    #[inline]
    pub(super) fn player(&self) -> Player {
        self.plies % self.players
    }

    #[inline]
    fn next_player(&self) -> Player {
        (self.plies + 1) % self.players
    }

    /// How many of `player`'s open lines lack just `missing` marks.
    #[inline]
    pub(super) fn lines_lacking(&self, player: Player, missing: usize) -> u16 {
        self.shape
            .line_length
            .checked_sub(missing)
            .map_or(0, |marks| self.open_lines[player][marks])
    }

    /// Puts `player`'s mark on an empty cell, or takes it off again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell, player: Player) {
        let adding = self.marks[cell.index()].is_none();
        self.marks[cell.index()] = adding.then_some(player as u8);
        self.plies = if adding { self.plies + 1 } else { self.plies - 1 };
        for (key, mark) in self.keys.iter_mut().zip(&self.shape.keys[cell.index()][player]) {
            *key ^= mark;
        }
        for &number in &self.shape.lines_through[cell.index()] {
            let line = &mut self.lines[usize::from(number)];
            let before = *line;
            line.marks[player] =
                if adding { before.marks[player] + 1 } else { before.marks[player] - 1 };
            for (owner, open) in self.open_lines.iter_mut().take(self.players).enumerate() {
                if let Some(marks) = before.progress(owner) {
                    open[marks] -= 1;
                }
                if let Some(marks) = line.progress(owner) {
                    open[marks] += 1;
                }
            }
        }
    }

    /// For each of `player`'s open lines through `cell`, the marks that it lacks.
    #[inline]
    fn gaps_through(&self, cell: Cell, player: Player) -> impl Iterator<Item = usize> {
        let lines = self.shape.lines_through[cell.index()].iter();
        lines.filter_map(move |&number| {
            Some(self.shape.line_length - self.lines[usize::from(number)].progress(player)?)
        })
    }

    #[inline]
    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells.iter().copied().filter(|cell| self.marks[cell.index()].is_none())
    }

    /// A cell that would complete a line for `player`.
    #[inline]
    fn winning_cell(&self, player: Player) -> Option<Cell> {
        if self.lines_lacking(player, 1) == 0 {
            return None;
        }
        self.empty_cells().find(|&cell| self.gaps_through(cell, player).any(|gap| gap == 1))
    }

    /// The fewest plies in which `player` could complete a line, if there are that many left.
    fn soonest_win(&self, player: Player) -> Option<u32> {
        let moves = (1..=self.shape.line_length)
            .find(|&missing| self.lines_lacking(player, missing) > 0)?;
        let waits = (player + self.players - self.player()) % self.players;
        let plies = waits + 1 + self.players * (moves - 1);
        (self.plies + plies <= self.shape.cells.len()).then_some(plies as u32)
    }
}

/// What an open line is worth, by the marks that it lacks.
#[inline]
pub(super) fn urgency(missing: usize) -> i32 {
    [0, 125, 25, 5].get(missing).copied().unwrap_or(1)
}

impl Game for TicTacToe {
    type Move = Cell;

    const UNDO: bool = true;

    #[inline]
    fn turn(&self) -> Turn {
        match (0..self.players).find(|&player| self.lines_lacking(player, 0) > 0) {
            Some(winner) => Turn::Over(Outcome::Win(winner)),
            None if self.plies == self.shape.cells.len() => Turn::Over(Outcome::Draw),
            None => Turn::Player(self.player()),
        }
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Cell>) {
        moves.extend(self.empty_cells());
    }

    #[inline]
    fn play(&mut self, &cell: &Cell) {
        self.toggle(cell, self.player());
        self.played.push(cell);
    }

    #[inline]
    fn undo(&mut self, &cell: &Cell) {
        self.toggle(cell, (self.plies - 1) % self.players);
        self.played.pop();
    }

    fn kind(&self) -> Kind {
        Kind::new().players(self.players)
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(-1.0 / (self.players - 1) as f64..=1.0)
    }

    fn payoff_sum_bound(&self) -> Option<f64> {
        Some(0.0)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        Some(self.keys[0])
    }

    #[inline]
    fn solver_key(&self) -> Option<u64> {
        self.keys.iter().copied().min()
    }

    fn bounds(&self) -> RangeInclusive<Value> {
        let least = self.soonest_win(self.next_player()).map_or(Value::DRAW, Value::Loss);
        least..=self.soonest_win(self.player()).map_or(Value::DRAW, Value::Win)
    }

    #[inline]
    fn count_moves(&self, _scratch: &mut Vec<Cell>) -> usize {
        self.shape.cells.len() - self.plies
    }

    #[inline]
    fn candidate_moves(&self, moves: &mut Vec<Cell>) {
        match self.winning_cell(self.player()).or_else(|| self.winning_cell(self.next_player())) {
            Some(cell) => moves.push(cell),
            None => self.moves(moves),
        }
    }

    /// The lines that a move builds on, and for a little less those that it spoils.
    #[inline]
    fn priority(&self, &cell: &Cell) -> i16 {
        let worth = |player| self.gaps_through(cell, player).map(urgency).sum::<i32>();
        (5 * worth(self.player()) + 4 * worth(self.next_player())).min(i16::MAX.into()) as i16
    }

    #[inline]
    fn move_code(&self, cell: &Cell) -> u16 {
        cell.0.into()
    }

    #[inline]
    fn history_slot(&self, cell: &Cell) -> usize {
        cell.index()
    }
}
