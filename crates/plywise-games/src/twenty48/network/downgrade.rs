//! Tile downgrading, after Guei, Chen and Wu. A board with a 16384 and no 8192 plays like one with an
//! 8192 in its place, so a network that has learned the way to 16384 knows the way on from there too.

use crate::twenty48::board::Board;
use crate::twenty48::packed::{CELLS, LARGEST};

/// The exponent from which a tile is never seen in training: 16384.
pub(super) const RARE: u32 = 14;
/// Once all tiles from 64 up are there, the last mergers are near, and the network must see which are possible.
const LEAST_GAP: u32 = 6;

/// Which tiles are halved throughout one search.
#[derive(Clone, Copy, Default)]
pub(super) struct Downgrade {
    /// A bit for each exponent that the root lacks, and above which tiles are halved.
    gaps: u64,
}

impl Downgrade {
    pub(super) fn of(root: &Board) -> Downgrade {
        let present = root.cells().fold(1u64, |present, cell| present | 1 << root.tile(cell));
        let largest = present.ilog2();
        let missing = (LEAST_GAP..largest).rev().filter(|tile| present >> tile & 1 == 0);
        let halvings = (largest + 1).saturating_sub(RARE) as usize;
        Downgrade { gaps: missing.take(halvings).fold(0, |gaps, gap| gaps | 1 << gap) }
    }

    /// The exponent that the network sees.
    pub(super) fn tile(self, tile: u8) -> u8 {
        (tile - (self.gaps & ((1 << tile) - 1)).count_ones() as u8).min(LARGEST)
    }

    /// The same for every tile of a packed board.
    #[inline(always)]
    pub(super) fn packed(mut self, mut board: u64) -> u64 {
        const BYTES: u64 = u64::MAX / 255;
        while let Some(gap) = self.gaps.checked_ilog2() {
            // A tile above the gap carries into the high half of its byte.
            let headroom = u64::from(15u32.saturating_sub(gap)) * BYTES;
            let above = |tiles: u64| ((tiles & (15 * BYTES)) + headroom) >> 4 & BYTES;
            board -= above(board) | above(board >> 4) << 4;
            self.gaps ^= 1 << gap;
        }
        board
    }
}

/// Makes an 8192 of each larger tile.
#[inline(always)]
pub(super) fn capped(board: u64) -> u64 {
    let large = board >> 1 & board >> 2 & board >> 3 & CELLS;
    board - large - (large & board)
}
