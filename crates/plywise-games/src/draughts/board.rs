//! The pieces, and the moves that capture nothing.

use std::fmt;
use std::marker::PhantomData;

use super::Variant;
use super::grid::{Direction, Side, Square, squares};

/// A move. Captures with the same origin, destination and victims are one move, whatever the route.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    /// No piece on an edge can be captured, so the victims leave the top 16 bits free.
    const ENDS: u32 = 48;

    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, victims: u64) -> Move {
        Move(u64::from(to << 8 | from) << Move::ENDS | victims)
    }

    #[inline(always)]
    pub(super) fn from(self) -> Square {
        Square::from(self.code()) % 64
    }

    #[inline(always)]
    pub(super) fn to(self) -> Square {
        Square::from(self.code() >> 8)
    }

    #[inline(always)]
    pub(super) fn victims(self) -> u64 {
        self.0 & ((1 << Move::ENDS) - 1)
    }

    #[inline(always)]
    pub(super) fn code(self) -> u16 {
        (self.0 >> Move::ENDS) as u16
    }
}

/// A move does not know its board, so squares show as the places of their bits.
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bits {}-{}", self.from(), self.to())?;
        squares(self.victims()).try_for_each(|victim| write!(f, "x{victim}"))
    }
}

/// Where the pieces stand, and whose turn it is.
#[derive(Clone, Copy, derive_more::PartialEq)]
pub(super) struct Board<V> {
    /// The pieces of the side to move.
    pub(super) own: u64,
    pub(super) foe: u64,
    pub(super) kings: u64,
    pub(super) side: Side,
    #[partial_eq(skip)]
    variant: PhantomData<V>,
}

impl<V: Variant> Board<V> {
    #[inline(always)]
    pub(super) fn new(white: u64, black: u64, kings: u64, side: Side) -> Self {
        let (own, foe) = if side == Side::White { (white, black) } else { (black, white) };
        Board { own, foe, kings, side, variant: PhantomData }
    }

    pub(super) fn start() -> Self {
        let grid = V::RULES.grid;
        let [white, black] =
            Side::BOTH.map(|side| (0..grid.size / 2 - 1).map(|row| grid.row(side, row)).sum());
        Board::new(white, black, 0, V::RULES.first)
    }

    #[inline(always)]
    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.side { self.own } else { self.foe }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        V::RULES.grid.all & !(self.own | self.foe)
    }

    /// The same game with the board turned round and the colours swapped.
    #[inline(always)]
    pub(super) fn mirrored(&self) -> Self {
        let grid = V::RULES.grid;
        Board {
            own: grid.turned(self.own),
            foe: grid.turned(self.foe),
            kings: grid.turned(self.kings),
            side: self.side.other(),
            ..*self
        }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Board { own: self.foe, foe: self.own, side: self.side.other(), ..*self }
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let (grid, from, to) = (V::RULES.grid, 1 << mv.from(), 1 << mv.to());
        // A man reaches the far row in a capture exactly if it jumps a piece on the row before.
        let passes_far_row =
            V::RULES.crowns_in_passing && mv.victims() & grid.row(self.side, grid.size - 2) != 0;
        let is_king = (self.kings & from | to & grid.far_row(self.side)) != 0 || passes_far_row;
        Board {
            own: self.foe ^ mv.victims(),
            foe: self.own ^ from ^ to,
            kings: self.kings & !(from | mv.victims()) | if is_king { to } else { 0 },
            side: self.side.other(),
            ..*self
        }
    }

    /// Where `kings` can go in one direction without capturing.
    #[inline(always)]
    pub(super) fn king_targets(&self, kings: u64, direction: Direction) -> u64 {
        let first = direction.step(kings) & self.empty();
        if V::RULES.flying_kings { direction.slide(first, self.empty()) } else { first }
    }

    #[inline(always)]
    pub(super) fn can_step(&self) -> bool {
        let (grid, kings) = (V::RULES.grid, self.own & self.kings);
        (grid.ahead(self.side, self.own) | grid.ahead(self.side.other(), kings)) & self.empty() != 0
    }

    #[inline(always)]
    pub(super) fn count_steps(&self) -> u32 {
        let (grid, men, kings) = (V::RULES.grid, self.own & !self.kings, self.own & self.kings);
        let mut count = 0;
        for direction in grid.forwards(self.side) {
            count += (direction.step(men) & self.empty()).count_ones();
        }
        if kings != 0 {
            for direction in grid.directions() {
                count += self.king_targets(kings, direction).count_ones();
            }
        }
        count
    }

    /// Visits the moves that capture nothing, whether or not a capture forbids them.
    #[inline(always)]
    pub(super) fn for_each_step(&self, mut visit: impl FnMut(Square, Square)) {
        let (grid, men) = (V::RULES.grid, self.own & !self.kings);
        for direction in grid.forwards(self.side) {
            for from in squares(men & direction.back(self.empty())) {
                visit(from, direction.after(from));
            }
        }
        for from in squares(self.own & self.kings) {
            for to in squares(self.king_reach(from)) {
                visit(from, to);
            }
        }
    }

    #[inline(always)]
    pub(super) fn king_reach(&self, from: Square) -> u64 {
        let mut reach = 0;
        for direction in V::RULES.grid.directions() {
            reach |= self.king_targets(1 << from, direction);
        }
        reach
    }

    /// The move with this code, if it captures nothing and the pieces allow it.
    #[inline(always)]
    pub(super) fn step_with_code(&self, code: u16) -> Option<Move> {
        let mv = Move(u64::from(code) << Move::ENDS);
        if code & 0xc0c0 != 0 || self.own >> mv.from() & 1 == 0 {
            return None;
        }
        let reach = match self.kings >> mv.from() & 1 {
            0 => V::RULES.grid.ahead(self.side, 1 << mv.from()) & self.empty(),
            _ => self.king_reach(mv.from()),
        };
        (reach >> mv.to() & 1 != 0).then_some(mv)
    }
}
