use std::ops::RangeInclusive;

use plywise::{Game, Outcome, Player, Turn, Value};

use super::grid::{self, CELLS, COLUMNS};

/// The column that a stone is dropped in.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[display("{}", _0 + 1)]
#[debug("{self}")]
pub struct Column(pub(super) u8);

impl Column {
    /// Its place from the left, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The centre lies on the most lines.
const CENTRE_FIRST: [u8; COLUMNS as usize] = [3, 2, 4, 1, 5, 0, 6];

/// A Connect Four position. Make one with [`Connect4::new`], or parse the columns played.
#[derive(Clone, Copy, Default, PartialEq, Eq, derive_more::Debug)]
#[debug("Connect4({})", crate::Notation::position_text(self))]
pub struct Connect4 {
    /// The stones of the player to move.
    pub(super) mine: u64,
    pub(super) filled: u64,
    /// The empty cells that would win for the player to move, and for the other.
    pub(super) my_threats: u64,
    pub(super) their_threats: u64,
    /// Three bits for each column played, the latest lowest.
    pub(super) record: u128,
    pub(super) plies: u32,
    /// The cell that won the game, if one has.
    winning_cell: u64,
}

impl Connect4 {
    /// The empty board.
    pub fn new() -> Connect4 {
        Connect4::default()
    }

    #[inline(always)]
    pub(super) fn player(&self) -> Player {
        self.plies as Player % 2
    }

    #[inline(always)]
    pub(super) fn theirs(&self) -> u64 {
        self.mine ^ self.filled
    }

    #[inline(always)]
    pub(super) fn cell(&self, column: Column) -> u64 {
        grid::playable(self.filled) & grid::column(column.0)
    }

    /// The playable cells that do not let the opponent win at once.
    #[inline(always)]
    pub(super) fn safe_cells(&self) -> u64 {
        let playable = grid::playable(self.filled);
        let forced = playable & self.their_threats;
        let cells = match forced.count_ones() {
            0 => playable,
            1 => forced,
            _ => 0,
        };
        cells & !(self.their_threats >> 1)
    }

    /// Unique, since the carry marks the top of each column.
    #[inline(always)]
    fn code(&self) -> u64 {
        self.mine + self.filled + grid::BOTTOM
    }
}

#[inline(always)]
fn list(cells: u64, moves: &mut Vec<Column>) {
    // Every column is written and only some are kept, which needs no branch.
    let (mut columns, mut count) = ([Column(0); 8], 0);
    for index in CENTRE_FIRST {
        columns[count % 8] = Column(index);
        count += usize::from(cells & grid::column(index) != 0);
    }
    let start = moves.len();
    moves.extend_from_slice(&columns);
    moves.truncate(start + count);
}

impl Game for Connect4 {
    type Move = Column;

    #[inline(always)]
    fn turn(&self) -> Turn {
        if self.winning_cell != 0 {
            Turn::Over(Outcome::Win(1 - self.player()))
        } else if self.plies == CELLS {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.player())
        }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Column>) {
        list(grid::playable(self.filled), moves);
    }

    #[inline(always)]
    fn play(&mut self, &column: &Column) {
        let cell = self.cell(column);
        let (stones, filled) = (self.mine | cell, self.filled | cell);
        *self = Connect4 {
            mine: self.theirs(),
            filled,
            my_threats: self.their_threats & !cell,
            their_threats: grid::threats(stones, filled),
            record: self.record << 3 | u128::from(column.0),
            plies: self.plies + 1,
            winning_cell: self.my_threats & cell,
        };
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(-1.0..=1.0)
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(self.code())
    }

    #[inline(always)]
    fn solver_key(&self) -> Option<u64> {
        Some(self.code().min(grid::mirrored(self.code())))
    }

    #[inline(always)]
    fn bounds(&self) -> RangeInclusive<Value> {
        super::bounds::bounds(self)
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Column>) -> usize {
        grid::playable(self.filled).count_ones() as usize
    }

    #[inline(always)]
    fn candidate_moves(&self, moves: &mut Vec<Column>) {
        let playable = grid::playable(self.filled);
        let (wins, safe) = (playable & self.my_threats, self.safe_cells());
        let lowest = |cells: u64| cells & cells.wrapping_neg();
        let cells = match (wins, safe) {
            (0, 0) => lowest(playable),
            (0, _) => safe,
            _ => lowest(wins),
        };
        list(cells, moves);
    }

    #[inline(always)]
    fn quiet_moves(&self, moves: &mut Vec<Column>) {
        self.candidate_moves(moves);
    }

    /// The more threats a move leaves, and then the nearer the centre, the better.
    #[inline(always)]
    fn priority(&self, &column: &Column) -> i16 {
        let cell = self.cell(column);
        let filled = self.filled | cell;
        // A threat right above one of the opponent's can never be played.
        let threats = grid::threats(self.mine | cell, filled) & !(self.their_threats << 1);
        let playable = grid::playable(filled);
        let wins_by_force =
            (threats & playable).count_ones() > 1 || threats & playable & threats >> 1 != 0;
        let spoils_own_threat = self.my_threats & cell << 1 != 0;
        100 * i16::from(wins_by_force) + 4 * threats.count_ones() as i16
            - 6 * i16::from(spoils_own_threat)
            - i16::from(column.0.abs_diff(3))
    }

    #[inline(always)]
    fn move_code(&self, &column: &Column) -> u16 {
        self.cell(column).trailing_zeros() as u16
    }

    #[inline(always)]
    fn move_from_code(&self, code: u16) -> Option<Column> {
        (code < 64 && grid::playable(self.filled) >> code & 1 == 1)
            .then_some(Column(code as u8 / 8))
    }

    #[inline(always)]
    fn history_slots(&self) -> usize {
        8 * usize::from(COLUMNS)
    }

    #[inline(always)]
    fn history_slot(&self, column: &Column) -> usize {
        self.move_code(column).into()
    }
}
