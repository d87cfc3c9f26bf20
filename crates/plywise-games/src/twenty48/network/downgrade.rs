//! Tile downgrading, after Guei, Chen and Wu. A board with a 16384 and no 8192 plays like one with an
//! 8192 in its place, so a network that has learned the way to 16384 knows the way on from there too.

use crate::twenty48::packed::{CELLS, LARGEST};

/// The exponent from which the first weights never see a tile: 16384.
pub(super) const RARE: u32 = 14;
/// The exponent of the tile that the last stage's first step makes.
pub(super) const FIRST_GAP: u32 = 11;
/// Once all tiles from 64 up are there, the last mergers are near, and the network must see which are possible.
pub(super) const LEAST_GAP: u32 = 6;

/// Which tiles are halved throughout one search.
#[derive(Clone, Copy, Default)]
pub(super) struct Downgrade {
    /// A bit for each exponent that the root lacks, and above which tiles are halved.
    gaps: u64,
    /// If the last stage's weights judge the search: the exponent of the largest tile that it lacks.
    pub(super) last_stage: Option<u32>,
}

/// A bit for each exponent on a packed board.
#[inline(always)]
pub(super) fn present(board: u64) -> u64 {
    (0..16).fold(1, |present, cell| present | 1 << (board >> (4 * cell) & 15))
}

/// The largest exponent `below` another that is not `present`, or 0.
#[inline(always)]
pub(super) fn largest_missing(present: u64, below: u32) -> u32 {
    (!present & ((1 << below) - 1) | 1).ilog2()
}

impl Downgrade {
    /// For a root that has the exponents in `present`.
    pub(super) fn of(present: u64, knows_last_stage: bool) -> Downgrade {
        let halvings = (present.ilog2() + 1).saturating_sub(RARE);
        if knows_last_stage && halvings > 0 {
            let to_rare = Downgrade::by(halvings - 1, present);
            let tiles = (0..64).filter(|&tile| present >> tile & 1 == 1);
            let seen = tiles.fold(0u64, |seen, tile| seen | 1 << to_rare.tile(tile));
            let gap = largest_missing(seen, RARE);
            if seen.ilog2() == RARE && gap <= FIRST_GAP {
                return Downgrade { last_stage: Some(gap), ..to_rare };
            }
        }
        Downgrade::by(halvings, present)
    }

    pub(super) fn by(halvings: u32, present: u64) -> Downgrade {
        let missing = (LEAST_GAP..present.ilog2()).rev().filter(|tile| present >> tile & 1 == 0);
        let gaps = missing.take(halvings as usize).fold(0, |gaps, gap| gaps | 1 << gap);
        Downgrade { gaps, last_stage: None }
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
