//! Sets of cells as bits. Each column is a byte, counted from the bottom; the two spare bits keep a
//! line from running on into the next column.

pub(super) const COLUMNS: u8 = 7;
pub(super) const ROWS: u8 = 6;
pub(super) const CELLS: u32 = 42;
pub(super) const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = BOARD ^ ODD_ROWS;

/// The shifts that step along a column, a row and the two diagonals.
pub(super) const UP: u32 = 1;
pub(super) const ACROSS: u32 = 8;
const DIAGONALS: [u32; 2] = [7, 9];

#[inline(always)]
pub(super) const fn column(index: u8) -> u64 {
    0b11_1111 << (8 * index)
}

/// The lowest empty cell of each column that has one.
#[inline(always)]
pub(super) const fn playable(filled: u64) -> u64 {
    (filled + BOTTOM) & BOARD
}

#[inline(always)]
pub(super) const fn mirrored(cells: u64) -> u64 {
    cells.swap_bytes() >> 8
}

/// The first cell of each four that runs in steps of `shift`.
#[inline(always)]
pub(super) const fn fours(stones: u64, shift: u32) -> u64 {
    let pairs = stones & stones >> shift;
    pairs & pairs >> (2 * shift)
}

#[inline(always)]
pub(super) const fn diagonal_fours(stones: u64) -> u64 {
    fours(stones, DIAGONALS[0]) | fours(stones, DIAGONALS[1])
}

#[inline(always)]
pub(super) const fn has_four(stones: u64) -> bool {
    fours(stones, UP) | fours(stones, ACROSS) | diagonal_fours(stones) != 0
}

/// The cells that have one of `cells` somewhere beneath them.
#[inline(always)]
pub(super) const fn above(cells: u64) -> u64 {
    // A borrow runs up each column as far as its lowest cell, or its spare bit.
    let stops = cells | BOTTOM << ROWS;
    !(stops ^ (stops - BOTTOM)) & BOARD
}

/// The empty cells that would give `stones` four in a line.
#[inline(always)]
pub(super) fn threats(stones: u64, filled: u64) -> u64 {
    let mut cells = stones << 1 & stones << 2 & stones << 3;
    for shift in [ACROSS, DIAGONALS[0], DIAGONALS[1]] {
        let (after, before) = (stones << shift, stones >> shift);
        cells |= after & after << shift & (after << (2 * shift) | before);
        cells |= before & before >> shift & (before >> (2 * shift) | after);
    }
    cells & BOARD & !filled
}
