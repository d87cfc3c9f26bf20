use super::bitboard::table;
use super::piece::Side;

/// A point of the board, numbered up each file in turn: `10 × file + rank`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}{}", char::from(b'a' + self.file() as u8), self.rank())]
pub(super) struct Square(u8);

/// Each square's file and rank, four bits each. A lookup is faster than a division.
static COORDINATES: [u8; Square::SLOTS] =
    table!(Square::SLOTS, 0, index in Square::COUNT => (index / 10 * 16 + index % 10) as u8);

impl Square {
    pub(super) const COUNT: usize = 90;
    /// The length of a table by square: a power of two, so that indexing needs no check.
    pub(super) const SLOTS: usize = 128;

    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Square {
        Square(index as u8)
    }

    /// The square at these coordinates, if they are on the board.
    pub(super) const fn at(file: i32, rank: i32) -> Option<Square> {
        if 0 <= file && file < 9 && 0 <= rank && rank < 10 {
            Some(Square((10 * file + rank) as u8))
        } else {
            None
        }
    }

    pub(super) fn all() -> impl Iterator<Item = Square> {
        (0..Square::COUNT).map(Square::from_index)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Square::SLOTS
    }

    #[inline(always)]
    pub(super) const fn file(self) -> usize {
        (COORDINATES[self.index()] >> 4) as usize
    }

    #[inline(always)]
    pub(super) const fn rank(self) -> usize {
        (COORDINATES[self.index()] & 15) as usize
    }

    /// The rank as `side` counts it, from its own back rank.
    #[inline(always)]
    pub(super) const fn rank_for(self, side: Side) -> usize {
        match side {
            Side::Red => self.rank(),
            Side::Black => 9 - self.rank(),
        }
    }

    pub(super) const fn shifted(self, files: i32, ranks: i32) -> Option<Square> {
        Square::at(self.file() as i32 + files, self.rank() as i32 + ranks)
    }

    /// Whose side of the river it is on.
    #[inline(always)]
    pub(super) const fn territory(self) -> Side {
        if self.rank() < 5 { Side::Red } else { Side::Black }
    }

    pub(super) const fn in_palace(self) -> bool {
        self.file().abs_diff(4) <= 1 && self.rank_for(self.territory()) <= 2
    }
}
