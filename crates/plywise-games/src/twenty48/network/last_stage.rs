//! The way to 32768 from 16384, 8192 and 4096, which has weights of its own. With those tiles halved, a
//! network expects them to merge a step sooner than they can, and lets them get out of order.
//!
//! A step is the making of the largest tile that is missing, from 2048 down to 64. Each earns a bonus, which
//! keeps values on the scale of the first weights, from which these start.

use plywise::eval::Afterstates;
use plywise::game::key_of;

use super::afterstates::{each_slide, with_lucky_tile};
use super::downgrade::{Downgrade, FIRST_GAP, LEAST_GAP, RARE, capped, largest_missing, present};
use super::sparse::Sparse;
use super::{Learned, Tuples, packing};
use crate::Error;
use crate::twenty48::packed::CELLS;

const STEP_BONUS: f32 = 100_000.0;
const FINISH_BONUS: f32 = 200_000.0;
/// The three tiles in a row.
const TIDY: u64 = 0xcde;
/// How often games begin as the stage does, and after each step.
const SHARES: [u32; 5] = [30, 30, 20, 15, 10];

/// The exponent of the tile that the next step makes.
#[inline(always)]
fn gap(board: u64) -> u32 {
    largest_missing(present(board), FIRST_GAP + 1)
}

#[inline(always)]
fn bonus(gap_before: u32, after: u64) -> f32 {
    if gap_before >= LEAST_GAP && gap(after) < gap_before { STEP_BONUS } else { 0.0 }
}

#[inline(always)]
fn is_finished(board: u64) -> bool {
    board & board >> 1 & board >> 2 & board >> 3 & CELLS != 0
}

/// The value of a board, in a search whose root lacked the tile `gap`.
pub(super) fn forecast(weights: &Sparse, gap: u32, board: u64) -> f64 {
    match is_finished(board) {
        true => f64::from(FINISH_BONUS + STEP_BONUS),
        false => weights.value(board) + f64::from(bonus(gap, board)),
    }
}

/// The last stage as a game for the learner of afterstates.
pub struct LastStage {
    tuples: Tuples,
    /// Boards with which the first weights come to it.
    arrivals: Vec<u64>,
}

impl LastStage {
    /// Lets `first` play so many `games` from a lone 16384, to see how the stage begins.
    pub fn after(first: &Learned, games: u64, seed: u64) -> LastStage {
        let arrivals = (0..games).filter_map(|game| arrival(first.clone(), key_of(&(seed, game))));
        LastStage { tuples: first.network.tuples, arrivals: arrivals.chain([TIDY]).collect() }
    }

    /// Calls `visit` with the place of each weight, and of the first weight from which it starts.
    pub fn each_origin(tuples: Tuples, visit: impl FnMut(usize, usize)) {
        let large = (2 << RARE) - (2 << FIRST_GAP);
        let halved = |tiles| capped(Downgrade::by(1, present(tiles) | large).packed(tiles));
        tuples.each_pair_of_places(halved, visit);
    }

    /// The packed file `first` with these weights too, in about `bytes` more.
    pub fn pack(
        &self,
        first: &[u8],
        weight: impl Fn(usize) -> (f32, f32),
        bytes: usize,
    ) -> Result<Vec<u8>, Error> {
        packing::with_last_stage(first, &self.tuples.pack(weight, bytes))
    }
}

/// Where a game with no search enters the stage, if it does.
fn arrival(mut network: Learned, seed: u64) -> Option<u64> {
    let (mut rng, mut board) = (fastrand::Rng::with_seed(seed), u64::from(RARE));
    while Downgrade::of(present(board), true).last_stage.is_none() {
        network.downgrade = Downgrade::of(present(board), false);
        let mut best = (None, f64::NEG_INFINITY);
        each_slide(with_lucky_tile(board, rng.u64(..)), |next, gain| {
            let value = f64::from(gain) + network.forecast(network.downgrade.packed(next));
            best = if value > best.1 { (Some(next), value) } else { best };
        });
        board = best.0?;
    }
    Some(board)
}

impl Afterstates for LastStage {
    type State = u64;

    fn name(&self) -> String {
        format!("{}, last stage", self.tuples.name())
    }

    fn weights(&self) -> usize {
        self.tuples.weights()
    }

    #[inline(always)]
    fn lookups(&self) -> usize {
        self.tuples.lookups()
    }

    #[inline(always)]
    fn slow_lookups(&self) -> usize {
        self.tuples.slow_lookups()
    }

    #[inline(always)]
    fn places(&self, board: &u64, places: &mut [u32]) {
        self.tuples.places(board, places);
    }

    fn start(&self, luck: u64) -> u64 {
        self.arrivals[(luck % self.arrivals.len() as u64) as usize]
    }

    #[inline(always)]
    fn choices(&self, &board: &u64, luck: u64, mut choice: impl FnMut(u64, f32)) -> f32 {
        if is_finished(board) {
            return FINISH_BONUS;
        }
        each_slide(
            with_lucky_tile(board, luck),
            #[inline(always)]
            |next, gain| {
                let bonus = if gain >= 1 << LEAST_GAP { bonus(gap(board), next) } else { 0.0 };
                choice(next, gain as f32 + bonus);
            },
        );
        0.0
    }

    fn shares(&self) -> &[u32] {
        &SHARES
    }

    #[inline(always)]
    fn milestone(&self, &board: &u64, reward: f32) -> Option<(usize, Vec<u64>)> {
        (reward >= STEP_BONUS).then(|| ((FIRST_GAP - gap(board)) as usize, vec![board]))
    }

    fn restore(&self, words: &[u64]) -> Option<u64> {
        self.tuples.restore(words)
    }
}
