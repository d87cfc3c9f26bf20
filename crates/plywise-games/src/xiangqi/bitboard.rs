use derive_more::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::square::Square;

/// Builds a table at compile time, where `for` and closures are not allowed.
macro_rules! table {
    ($len:expr, $empty:expr, $index:ident in $count:expr => $entry:expr) => {{
        let mut entries = [$empty; $len];
        let mut $index = 0;
        while $index < $count {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}

/// A table with an entry for each square.
macro_rules! by_square {
    ($empty:expr, |$square:ident| $entry:expr) => {
        $crate::xiangqi::bitboard::table!(Square::SLOTS, $empty, index in Square::COUNT => {
            let $square = Square::from_index(index);
            $entry
        })
    };
}

/// The set of squares that meet a condition.
macro_rules! squares_where {
    (|$square:ident| $condition:expr) => {{
        let (mut bits, mut index) = (0, 0);
        while index < Square::COUNT {
            let $square = Square::from_index(index);
            bits |= ($condition as u128) << index;
            index += 1;
        }
        Bitboard(bits)
    }};
}

pub(super) use {by_square, squares_where, table};

/// A set of squares, which iterates over them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    BitAnd,
    BitAndAssign,
    BitOr,
    BitOrAssign,
    BitXor,
    BitXorAssign,
    Not,
)]
pub(super) struct Bitboard(pub(super) u128);

static SINGLES: [Bitboard; Square::SLOTS] =
    by_square!(Bitboard::EMPTY, |square| Bitboard(1 << square.index()));

impl Bitboard {
    pub(super) const EMPTY: Bitboard = Bitboard(0);
    pub(super) const ALL: Bitboard = Bitboard((1 << Square::COUNT) - 1);

    #[inline(always)]
    pub(super) fn of(square: Square) -> Bitboard {
        SINGLES[square.index()]
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) const fn meets(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(super) fn has(self, square: Square) -> bool {
        self.meets(Bitboard::of(square))
    }

    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(super) fn first(self) -> Option<Square> {
        (self.0 != 0).then_some(Square::from_index(self.0.trailing_zeros() as usize))
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

pub(super) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}
