//! Tile downgrading, after Guei, Chen and Wu. A board with a 16384 and no 8192 plays like one with an
//! 8192 in its place, so a network that has learned the way to 16384 knows the way on from there too.

use crate::twenty48::board::Board;
use crate::twenty48::packed::{CELLS, LARGEST};

/// The exponent from which a tile is never seen in training: 16384.
pub(super) const RARE: u32 = 14;

/// Which tiles are halved throughout one search.
#[derive(Clone)]
pub(super) struct Downgrade {
    /// A bit for each exponent that the root lacks, and above which tiles are halved.
    gaps: u64,
    /// What each byte of a packed board becomes.
    pairs: [u8; 256],
}

impl Downgrade {
    pub(super) fn none() -> Downgrade {
        Downgrade { gaps: 0, pairs: [0; 256] }
    }

    pub(super) fn follow(&mut self, root: &Board) {
        let present = root.cells().fold(1u64, |present, cell| present | 1 << root.tile(cell));
        let largest = present.ilog2();
        let missing = (1..largest).rev().filter(|tile| present >> tile & 1 == 0);
        let halvings = (largest + 1).saturating_sub(RARE) as usize;
        let gaps = missing.take(halvings).fold(0, |gaps, gap| gaps | 1 << gap);
        if std::mem::replace(&mut self.gaps, gaps) != gaps {
            self.pairs = std::array::from_fn(|pair| {
                self.tile(pair as u8 >> 4) << 4 | self.tile(pair as u8 & 15)
            });
        }
    }

    /// The exponent that the network sees.
    pub(super) fn tile(&self, tile: u8) -> u8 {
        (tile - (self.gaps & ((1 << tile) - 1)).count_ones() as u8).min(LARGEST)
    }

    #[inline(always)]
    pub(super) fn packed(&self, board: u64) -> u64 {
        if self.gaps == 0 {
            return board;
        }
        let mut bytes = board.to_le_bytes();
        for byte in &mut bytes {
            *byte = self.pairs[usize::from(*byte)];
        }
        u64::from_le_bytes(bytes)
    }
}

/// Makes an 8192 of each larger tile.
#[inline(always)]
pub(super) fn capped(board: u64) -> u64 {
    let large = board >> 1 & board >> 2 & board >> 3 & CELLS;
    board - large - (large & board)
}
