//! A board of up to 4x4 in one word: four bits for each tile's exponent, sixteen for each row from
//! the top. Whole rows slide by lookup.

use std::sync::LazyLock;

use super::board::{Direction, slide_line};

/// The largest exponent that four bits hold.
pub(super) const LARGEST: u8 = 15;
/// The lowest bit of each cell.
pub(super) const CELLS: u64 = 0x1111_1111_1111_1111;

#[derive(Clone, Copy)]
struct Slid {
    /// The row after sliding towards its low end, and towards its high end.
    rows: [u16; 2],
    /// The same either way. [`OVERFLOW`] if the result does not fit.
    gain: u32,
}

/// More than four rows can gain.
const OVERFLOW: u32 = 1 << 24;

pub(super) fn unpack_row(row: u16) -> [u8; 4] {
    std::array::from_fn(|place| (row >> (4 * place) & 15) as u8)
}

pub(super) fn row_table<T>(entry: impl Fn([u8; 4]) -> T) -> Box<[T; 1 << 16]> {
    let entries: Box<[T]> = (0..=u16::MAX).map(|row| entry(unpack_row(row))).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for each row"))
}

static SLIDES: LazyLock<Box<[Slid; 1 << 16]>> = LazyLock::new(|| {
    row_table(|mut low| {
        let pack =
            |line: [u8; 4]| line.iter().rev().fold(0, |row, &tile| row << 4 | u16::from(tile & 15));
        let mut high = low;
        high.reverse();
        slide_line(&mut high);
        high.reverse();
        let gain = slide_line(&mut low) as u32;
        Slid {
            rows: [pack(low), pack(high)],
            gain: if low.iter().all(|&tile| tile <= LARGEST) { gain } else { OVERFLOW },
        }
    })
});

/// Swaps the bits under `mask` with those `distance` above them.
#[inline(always)]
fn swap(board: u64, mask: u64, distance: u32) -> u64 {
    let differences = (board ^ board >> distance) & mask;
    board ^ differences ^ differences << distance
}

#[inline(always)]
pub(super) fn transpose(board: u64) -> u64 {
    swap(swap(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

#[inline(always)]
fn mirror(board: u64) -> u64 {
    swap(swap(board, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8)
}

#[inline(always)]
fn flip(board: u64) -> u64 {
    swap(board, 0x0000_ffff_0000_ffff, 16).rotate_left(32)
}

/// The board as it is, mirrored, flipped, and both.
#[inline(always)]
pub(super) fn reflections(board: u64, width: u8, height: u8) -> [u64; 4] {
    let mirrored = mirror(board) >> (4 * (4 - width));
    let flipped = |board| flip(board) >> (16 * (4 - height));
    [board, mirrored, flipped(board), flipped(mirrored)]
}

/// The lowest bit of each cell that has no tile.
#[inline(always)]
pub(super) fn empty_cells(board: u64) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & CELLS
}

/// The board with a 2 or a 4 on its empty cell of this number.
#[inline(always)]
pub(super) fn with_tile(board: u64, cell: u32, is_four: bool) -> u64 {
    let mut empty = empty_cells(board);
    for _ in 0..cell {
        empty &= empty - 1;
    }
    board | (empty & empty.wrapping_neg()) << u32::from(is_four)
}

/// The board after a slide and the score gained, unless a tile outgrows its four bits.
#[inline(always)]
pub(super) fn slide(board: u64, width: u8, height: u8, direction: Direction) -> Option<(u64, u32)> {
    let (lines, length) =
        if direction.is_vertical() { (transpose(board), height) } else { (board, width) };
    let (table, towards_high) = (&**SLIDES, direction.is_backwards());
    let (mut slid, mut gain) = (0, 0);
    for shift in [0, 16, 32, 48] {
        let entry = &table[usize::from((lines >> shift) as u16)];
        slid |= u64::from(entry.rows[usize::from(towards_high)]) << shift;
        gain += entry.gain;
    }
    // A shorter line has slid past its end, into cells that the board does not have.
    slid >>= if towards_high { 4 * (4 - length) } else { 0 };
    (gain < OVERFLOW).then(|| (if direction.is_vertical() { transpose(slid) } else { slid }, gain))
}
