//! The 4x4 game as the learner of afterstates plays it, on packed boards.

use plywise::eval::Afterstates;

use super::Tuples;
use super::downgrade::{RARE, capped};
use super::places::SMALL_TABLE;
use crate::twenty48::Twenty48;
use crate::twenty48::board::Direction;
use crate::twenty48::packed;

/// A milestone is a multiple of this exponent's tile, in tiles at least as large.
const MILESTONE: u64 = 12;
/// Games are lost mostly on the way from 12288 to 16384.
const SHARES: [u32; 4] = [60, 0, 15, 25];

/// A state is four bits for each tile's exponent, with the top left cell lowest. Play sees no tile past
/// 8192, so a game starts over when it makes a 16384, with an 8192 in its place.
impl Afterstates for Tuples {
    type State = u64;

    fn name(&self) -> String {
        let groups = match self {
            Tuples::Fives => "6x5",
            Tuples::Sixes => "4x6",
            Tuples::SixesAndFours => "4x6+4x4",
            Tuples::EightSixes => "8x6",
        };
        format!("2048 {groups}")
    }

    fn weights(&self) -> usize {
        self.entries() + self.small_tables() * SMALL_TABLE
    }

    #[inline(always)]
    fn lookups(&self) -> usize {
        8 * (self.shape()[0] + self.small_tables())
    }

    #[inline(always)]
    fn slow_lookups(&self) -> usize {
        8 * self.shape()[0]
    }

    #[inline(always)]
    fn places(&self, &board: &u64, places: &mut [u32]) {
        // Each arm is compiled for its own groups.
        match self {
            Tuples::Fives => Tuples::Fives.fill(board, places),
            Tuples::Sixes => Tuples::Sixes.fill(board, places),
            Tuples::SixesAndFours => Tuples::SixesAndFours.fill(board, places),
            Tuples::EightSixes => Tuples::EightSixes.fill(board, places),
        }
    }

    fn start(&self, luck: u64) -> u64 {
        with_lucky_tile(0, luck)
    }

    #[inline(always)]
    fn choices(&self, &board: &u64, luck: u64, mut choice: impl FnMut(u64, f32)) -> f32 {
        each_slide(
            with_lucky_tile(board, luck),
            #[inline(always)]
            |next, gain| choice(capped(next), gain as f32),
        );
        0.0
    }

    #[inline(always)]
    fn starts_over(&self, _: &u64, reward: f32) -> bool {
        reward >= (1 << RARE) as f32
    }

    fn shares(&self) -> &[u32] {
        &SHARES
    }

    #[inline(always)]
    fn milestone(&self, &board: &u64, reward: f32) -> Option<(usize, Vec<u64>)> {
        if reward < (1 << MILESTONE) as f32 {
            return None;
        }
        let tiles = (0..16).map(|cell| board >> (4 * cell) & 15);
        Some((tiles.map(|tile| 1 << tile >> MILESTONE).sum(), vec![board]))
    }

    fn restore(&self, words: &[u64]) -> Option<u64> {
        let &[board] = words else { return None };
        (packed::empty_cells(board) != 0).then_some(board)
    }
}

/// Calls `visit` with the board after each legal slide, and with the points that it gains.
#[inline(always)]
pub(super) fn each_slide(board: u64, mut visit: impl FnMut(u64, u32)) {
    let slides = [
        packed::slide(board, 4, 4, Direction::Up),
        packed::slide(board, 4, 4, Direction::Down),
        packed::slide(board, 4, 4, Direction::Left),
        packed::slide(board, 4, 4, Direction::Right),
    ];
    for slide in slides {
        if let Some((next, gain)) = slide
            && next != board
        {
            visit(next, gain);
        }
    }
}

#[inline(always)]
pub(super) fn with_lucky_tile(board: u64, luck: u64) -> u64 {
    let cell = ((luck >> 32) * u64::from(packed::empty_cells(board).count_ones())) >> 32;
    let is_four = (luck as u32) < (Twenty48::USUAL_FOURS * f64::from(u32::MAX)) as u32;
    packed::with_tile(board, cell as u32, is_four)
}
