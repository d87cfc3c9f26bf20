//! The dark squares as the bits of a `u64`.
//!
//! Bits follow the squares' numbers, from Black's side, with one bit left out after every second
//! row. A step along a diagonal is then one rotation, and a step off the board lands on no square.

/// White starts on the high numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

impl Side {
    pub(super) const BOTH: [Side; 2] = [Side::White, Side::Black];

    #[inline(always)]
    pub(super) const fn other(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Side::White => "White",
            Side::Black => "Black",
        }
    }
}

/// A dark square, as the place of its bit.
pub(super) type Square = u32;

/// The squares of a set, lowest first.
#[inline(always)]
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let square = (set != 0).then_some(set.trailing_zeros())?;
            set &= set - 1;
            Some(square)
        },
    )
}

/// One of the four diagonal directions.
#[derive(Clone, Copy)]
pub(super) struct Direction(u32);

impl Direction {
    /// The result needs a mask, since it may hold bits that are no squares.
    #[inline(always)]
    pub(super) const fn step(self, set: u64) -> u64 {
        set.rotate_left(self.0)
    }

    #[inline(always)]
    pub(super) const fn back(self, set: u64) -> u64 {
        set.rotate_right(self.0)
    }

    #[inline(always)]
    pub(super) const fn after(self, square: Square) -> Square {
        (square + self.0) % 64
    }

    /// `set`, and the squares that it reaches by sliding over `open` ones.
    #[inline(always)]
    pub(super) const fn slide(self, mut set: u64, mut open: u64) -> u64 {
        // Each round doubles the distance covered.
        let mut round = 0;
        while round < 4 {
            set |= set.rotate_left(self.0 << round) & open;
            open &= open.rotate_left(self.0 << round);
            round += 1;
        }
        set
    }
}

/// A board of 8x8 or 10x10.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(super) size: u32,
    pub(super) all: u64,
    pub(super) long_diagonal: u64,
}

impl Grid {
    pub(super) const fn new(size: u32) -> Grid {
        let mut grid = Grid { size, all: 0, long_diagonal: 0 };
        let mut row = 0;
        while row < size {
            grid.all |= grid.row(Side::Black, row);
            grid.long_diagonal |= 1 << (size / 2 - 1 + row * size / 2);
            row += 1;
        }
        grid
    }

    pub(super) const fn count(self) -> u32 {
        self.size * self.size / 2
    }

    /// The square with this number, which must be from 1 to the [count](Grid::count).
    #[inline(always)]
    pub(super) const fn numbered(self, number: u32) -> Square {
        number - 1 + (number - 1) / self.size
    }

    #[inline(always)]
    pub(super) const fn number(self, square: Square) -> u32 {
        square + 1 - square / (self.size + 1)
    }

    /// The file and rank, from 0 at White's left.
    pub(super) const fn coordinates(self, square: Square) -> (u32, u32) {
        let (place, width) = (self.number(square) - 1, self.size / 2);
        let rank = self.size - 1 - place / width;
        (2 * (place % width) + rank % 2, rank)
    }

    /// None for a light square, or one off the board.
    pub(super) fn at(self, file: u32, rank: u32) -> Option<Square> {
        (file < self.size && rank < self.size && file % 2 == rank % 2)
            .then(|| self.numbered((self.size - 1 - rank) * self.size / 2 + file / 2 + 1))
    }

    /// A row, counted from 0 at `side`'s own edge.
    #[inline(always)]
    pub(super) const fn row(self, side: Side, row: u32) -> u64 {
        let from_top = if matches!(side, Side::Black) { row } else { self.size - 1 - row };
        ((1 << (self.size / 2)) - 1) << self.numbered(from_top * self.size / 2 + 1)
    }

    /// Where `side`'s men are crowned.
    #[inline(always)]
    pub(super) const fn far_row(self, side: Side) -> u64 {
        // Each arm is a constant.
        match side {
            Side::White => self.row(Side::Black, 0),
            Side::Black => self.row(Side::White, 0),
        }
    }

    /// The set on a board that is turned round.
    #[inline(always)]
    pub(super) const fn turned(self, set: u64) -> u64 {
        set.reverse_bits() >> self.all.leading_zeros()
    }

    #[inline(always)]
    pub(super) const fn forwards(self, side: Side) -> [Direction; 2] {
        let short = self.size / 2;
        match side {
            Side::White => [Direction(63 - short), Direction(64 - short)],
            Side::Black => [Direction(short + 1), Direction(short)],
        }
    }

    #[inline(always)]
    pub(super) const fn directions(self) -> [Direction; 4] {
        let ([a, b], [c, d]) = (self.forwards(Side::White), self.forwards(Side::Black));
        [a, b, c, d]
    }

    /// The squares one step forwards of a set. The result needs a mask.
    #[inline(always)]
    pub(super) const fn ahead(self, side: Side, set: u64) -> u64 {
        let [left, right] = self.forwards(side);
        left.step(set) | right.step(set)
    }

    /// The squares whose four neighbours are all in a set.
    #[inline(always)]
    pub(super) const fn inner(self, set: u64) -> u64 {
        let [a, b, c, d] = self.directions();
        a.step(set) & b.step(set) & c.step(set) & d.step(set) & set
    }
}
