//! Temporal-difference learning of the boards that follow a slide, after Szubert and Jaśkowski.

use fastrand::Rng;
use plywise::eval::Weights;
use plywise::game::key_of;

use super::Tuples;
use super::file::{self, GAME, TUPLES};
use crate::Error;
use crate::twenty48::Twenty48;
use crate::twenty48::board::Direction;
use crate::twenty48::packed;

const CHECKPOINT: &str = "n-tuple checkpoint";
/// How many points the learning curve has at most.
const CURVE_POINTS: u64 = 200;
/// The share of an error that is corrected, at first and at the end.
const RATES: (f32, f32) = (0.2, 0.004);
/// How far a board's target rests on later boards rather than on the next one.
const LAMBDA: f32 = 0.5;
/// Saved weights are multiples of this many points.
const STEP: f32 = 32.0;

/// A point of the learning curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played so far.
    pub games: u64,
    /// The moves played so far.
    pub moves: u64,
    /// The mean score of the games since the last point, played with no search.
    pub mean_score: f64,
}

/// A network that is being trained by playing 4x4 games. The same plan gives the same network,
/// however often it is interrupted and resumed.
pub struct Training {
    tuples: Tuples,
    planned_games: u64,
    seed: u64,
    curve: Vec<Progress>,
    weights: Vec<f32>,
}

impl Training {
    /// Plans a run of `games` games, over which the learning rate falls.
    pub fn new(tuples: Tuples, games: u64, seed: u64) -> Training {
        Training {
            tuples,
            planned_games: games,
            seed,
            curve: Vec::new(),
            weights: vec![0.0; tuples.entries()],
        }
    }

    /// The arguments that it was made with.
    pub fn plan(&self) -> (Tuples, u64, u64) {
        (self.tuples, self.planned_games, self.seed)
    }

    /// The learning curve so far.
    pub fn curve(&self) -> &[Progress] {
        &self.curve
    }

    /// Plays as far as the next point of the curve, unless the run is complete.
    pub fn advance(&mut self) -> Option<Progress> {
        let (first, mut moves) =
            self.curve.last().map_or((0, 0), |point| (point.games, point.moves));
        let games =
            first.saturating_add(self.planned_games.div_ceil(CURVE_POINTS)).min(self.planned_games);
        if first >= games {
            return None;
        }
        let (mut score, mut trail) = (0.0, Vec::new());
        for game in first..games {
            self.play(&mut Rng::with_seed(key_of(&(self.seed, game))), &mut trail);
            self.learn(&trail, game as f32 / self.planned_games as f32);
            moves += trail.len() as u64;
            score += trail.iter().map(|&(_, gain)| f64::from(gain)).sum::<f64>();
        }
        self.curve.push(Progress { games, moves, mean_score: score / (games - first) as f64 });
        self.curve.last().copied()
    }

    #[inline(always)]
    fn value(&self, board: u64) -> f32 {
        let mut sum = 0.0;
        self.tuples.each_weight(
            board,
            #[inline(always)]
            |place| sum += self.weights[place],
        );
        sum
    }

    /// Plays a game greedily, and leaves each slide's board and gain in `trail`.
    fn play(&self, rng: &mut Rng, trail: &mut Vec<(u64, f32)>) {
        trail.clear();
        let mut board = with_new_tile(0, rng);
        loop {
            board = with_new_tile(board, rng);
            // Two 32768s are not merged here, since the network could not tell the result apart.
            let slides = Direction::ALL
                .into_iter()
                .filter_map(|direction| packed::slide(board, 4, 4, direction));
            let judged = slides
                .filter(|slid| slid.0 != board)
                .map(|(next, gain)| (gain as f32 + self.value(next), next, gain));
            let Some((_, next, gain)) = judged.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            trail.push((next, gain as f32));
            board = next;
        }
    }

    /// Moves each board's value towards what followed it, from the end of the game backwards.
    fn learn(&mut self, trail: &[(u64, f32)], done: f32) {
        let (tuples, left) = (self.tuples, 1.0 - done);
        let rate = RATES.1 + (RATES.0 - RATES.1) * left * left;
        let mut target = 0.0;
        for &(board, gain) in trail.iter().rev() {
            let value = self.value(board);
            let change = rate * (target - value);
            let share = change / (8 * tuples.shape()[0]) as f32;
            tuples.each_weight(
                board,
                #[inline(always)]
                |place| self.weights[place] += share,
            );
            target = gain + (1.0 - LAMBDA) * (value + change) + LAMBDA * target;
        }
    }

    /// The network as it stands, as a file for [`Learned::from_bytes`](super::Learned::from_bytes).
    pub fn network(&self) -> Vec<u8> {
        let weights: Vec<_> =
            self.weights.iter().map(|weight| (weight / STEP).round() as i16).collect();
        file::write_plain(self.tuples, STEP, &weights)
    }

    /// The whole run as a file of [`Weights`].
    pub fn checkpoint(&self) -> Vec<u8> {
        let points = self.curve.iter().flat_map(|it| [it.games, it.moves, it.mean_score.to_bits()]);
        let mut file = Weights::new(CHECKPOINT, GAME);
        file.insert("games and seed", &[2], &[self.planned_games, self.seed]);
        file.insert("curve", &[self.curve.len(), 3], &points.collect::<Vec<_>>());
        file.insert(TUPLES, &self.tuples.shape(), &self.weights);
        file.to_bytes()
    }

    /// Takes a run up again. Fails if the file is anything but a whole checkpoint.
    pub fn resume(checkpoint: &[u8]) -> Result<Training, Error> {
        let file = Weights::from_bytes(checkpoint)?;
        file.require(CHECKPOINT, GAME)?;
        let (tuples, plan) = (file::tuples_of(&file), file.get("games and seed", &[2])?);
        let points = file.get("curve", &[*file.shape("curve").first().unwrap_or(&0), 3])?;
        let point = |&[games, moves, mean]: &[u64; 3]| Progress {
            games,
            moves,
            mean_score: f64::from_bits(mean),
        };
        let curve = points.as_chunks().0.iter().map(point).collect();
        let weights = file.get(TUPLES, &tuples.shape())?;
        Ok(Training { tuples, planned_games: plan[0], seed: plan[1], curve, weights })
    }
}

/// The board must have an empty cell.
fn with_new_tile(board: u64, rng: &mut Rng) -> u64 {
    let cell = rng.u32(..packed::empty_cells(board).count_ones());
    packed::with_tile(board, cell, rng.f64() < Twenty48::USUAL_FOURS)
}
