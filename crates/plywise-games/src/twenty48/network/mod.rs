//! An n-tuple network for the 4x4 board: a table of weights for each of a few groups of cells,
//! looked up in all eight views of the board and summed.

mod file;
mod training;

use std::sync::{Arc, LazyLock};

use plywise::{Evaluator, Player};

pub use training::{Progress, Training};

use super::board::Direction;
use super::game::Twenty48;
use super::heuristic::Heuristic;
use super::packed;
use crate::Error;

/// Which groups of cells a network looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tuples {
    /// Six groups of five cells: 6 million weights, which learn fast and compress to a few MB.
    Fives,
    /// Four groups of six cells: 67 million weights, which need far more training.
    Sixes,
}

impl Tuples {
    /// The number of groups, and of weights for each.
    fn shape(self) -> [usize; 2] {
        match self {
            Tuples::Fives => [6, 1 << 20],
            Tuples::Sixes => [4, 1 << 24],
        }
    }

    fn weights(self) -> usize {
        self.shape().iter().product()
    }

    /// How many weights a board uses.
    fn lookups(self) -> u8 {
        match self {
            Tuples::Fives => 8 * 6,
            Tuples::Sixes => 8 * 4,
        }
    }

    /// Calls `visit` with the place of each weight that a board uses.
    #[inline(always)]
    fn each_weight(self, board: u64, mut visit: impl FnMut(usize)) {
        let views =
            [packed::reflections(board, 4, 4), packed::reflections(packed::transpose(board), 4, 4)];
        for &view in views.as_flattened() {
            // A group is a run of cells in one row, and a run in the next.
            let mut group =
                |table: usize, (start, length): (u32, u32), (next, next_length): (u32, u32)| {
                    let run = |start: u32, length: u32| {
                        (view >> (4 * start)) as usize & ((1 << (4 * length)) - 1)
                    };
                    visit(
                        (table << (4 * next_length) | run(next, next_length)) << (4 * length)
                            | run(start, length),
                    );
                };
            match self {
                Tuples::Fives => {
                    group(0, (0, 4), (4, 1));
                    group(1, (4, 4), (8, 1));
                    group(2, (0, 3), (4, 2));
                    group(3, (4, 3), (8, 2));
                    group(4, (8, 3), (12, 2));
                    group(5, (0, 4), (5, 1));
                }
                Tuples::Sixes => {
                    group(0, (0, 4), (4, 2));
                    group(1, (4, 4), (8, 2));
                    group(2, (0, 3), (4, 3));
                    group(3, (4, 3), (8, 3));
                }
            }
        }
    }
}

/// Weights as whole numbers of steps.
struct Network {
    tuples: Tuples,
    step: f32,
    weights: Vec<i16>,
}

static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| Arc::new(file::embedded()));

/// Forecasts the score still to come, with a network learned by temporal differences. On boards
/// other than 4x4 it is the [`Heuristic`]. Tiles past 32768 count as 32768.
#[derive(Clone)]
pub struct Learned(Arc<Network>);

impl Learned {
    /// The network that comes with the crate.
    pub fn new() -> Learned {
        Learned(Arc::clone(&EMBEDDED))
    }

    /// Reads what [`Training::network`] wrote. Fails if it is anything else, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Learned, Error> {
        Ok(Learned(Arc::new(file::read_network(bytes)?)))
    }

    /// The value of a board on which a tile is due.
    #[inline(always)]
    fn forecast(&self, board: u64) -> f64 {
        let (network, mut sum) = (&*self.0, 0);
        network.tuples.each_weight(
            board,
            #[inline(always)]
            |place| sum += i32::from(network.weights[place]),
        );
        // However bad a board looks, it beats a dead one.
        f64::from(sum.max(1)) * f64::from(network.step)
    }

    fn forecast_any(&self, game: &Twenty48) -> f64 {
        if game.due > 0 {
            let tile = |cell| {
                u64::from(game.board.tile(cell).min(packed::LARGEST)) << (16 * cell.0 + 4 * cell.1)
            };
            return self.forecast(game.board.cells().map(tile).sum());
        }
        let after = |direction| {
            let mut next = Twenty48 { due: 1, ..*game };
            Some(next.board.slide(direction)? as f64 + self.forecast_any(&next))
        };
        Direction::ALL.into_iter().filter_map(after).fold(0.0, f64::max)
    }
}

impl Default for Learned {
    fn default() -> Learned {
        Learned::new()
    }
}

impl Evaluator<Twenty48> for Learned {
    #[inline(always)]
    fn evaluate(&mut self, game: &Twenty48, player: Player) -> f64 {
        match game.board.packed() {
            _ if (game.board.width, game.board.height) != (4, 4) => {
                Heuristic.evaluate(game, player)
            }
            Some(word) if game.due > 0 => self.forecast(word),
            _ => self.forecast_any(game),
        }
    }
}
