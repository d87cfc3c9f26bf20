//! Learns a one-player game with chance by playing it, with no search and no teacher.
//!
//! ```
//! use plywise::game::{Kind, Payoffs};
//! use plywise::{Game, Outcome, Turn};
//! use plywise_lab::afterstates::{Learner, Lookups};
//!
//! /// Keep the die's face, or roll again if a roll is left.
//! #[derive(Clone)]
//! struct Reroll { face: u32, rolls: u32, kept: bool }
//!
//! impl Game for Reroll {
//!     /// A face, or 1 to keep and 0 to roll.
//!     type Move = u32;
//!
//!     fn turn(&self) -> Turn {
//!         match self.face {
//!             0 => Turn::Chance,
//!             face if self.kept || self.rolls == 0 => {
//!                 Turn::Over(Outcome::Points(Payoffs::new(&[face.into()])))
//!             }
//!             _ => Turn::Player(0),
//!         }
//!     }
//!     fn moves(&self, moves: &mut Vec<u32>) {
//!         moves.extend(if self.face == 0 { 1..=6 } else { 0..=1 });
//!     }
//!     fn play(&mut self, &mv: &u32) {
//!         match (self.face, mv) {
//!             (0, face) => self.face = face,
//!             (_, 1) => self.kept = true,
//!             _ => (self.face, self.rolls) = (0, self.rolls - 1),
//!         }
//!     }
//!     fn kind(&self) -> Kind {
//!         Kind::new().players(1).chance(true).zero_sum(false)
//!     }
//! }
//!
//! let start = Reroll { face: 0, rolls: 2, kept: false };
//! let game = Lookups::new("reroll", start.clone(), 21, |it: &Reroll| [7 * it.rolls + it.face])?;
//! let mut learner = Learner::new(game.hoping_for(6.0), 20_000, 0)?;
//! while learner.advance(1).is_some() {}
//! // Perfect play makes 14/3.
//! assert!((learner.value(&start) - 14.0 / 3.0).abs() < 0.1);
//! # Ok::<(), plywise::Error>(())
//! ```

mod checkpoint;
mod lookups;
mod starts;
mod table;
mod worker;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{iter, panic, thread};

use plywise::eval::Afterstates;
use plywise::game::key_of;

pub use lookups::Lookups;
use plywise::Error;
use starts::Starts;
use table::WeightTable;
use worker::{Totals, Worker};

/// The fewest and the most games that each thread plays for a point of the curve.
const STRETCH: (u64, u64) = (20, 1000);
const INHERITED_RATE: f32 = 0.005;

/// A point of the learning curve.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// The games played so far. A game and its restarts count as one.
    pub games: u64,
    /// The moves played so far.
    pub moves: u64,
    /// The mean score of the latest games that were played from the start, with no search, as far
    /// as they ended or [started over](Afterstates::starts_over).
    pub mean_score: f64,
}

/// Weights that are being learned by temporal differences.
///
/// On one thread, the same seed and number of games give the same weights, however often the run is
/// interrupted and resumed.
pub struct Learner<A> {
    game: A,
    planned_games: u64,
    seed: u64,
    curve: Vec<Stretch>,
    table: WeightTable,
    starts: Mutex<Starts>,
    /// What its checkpoint keeps for the caller.
    pub notes: BTreeMap<String, String>,
}

impl<A: Afterstates> Learner<A> {
    /// Plans a run of `games` games. Fails unless there are 12 bytes of memory for each weight.
    pub fn new(game: A, games: u64, seed: u64) -> Result<Learner<A>, Error> {
        let (table, starts) = (
            WeightTable::new(game.weights(), first_weight(&game))?,
            Mutex::new(Starts::new(&game)),
        );
        Ok(Learner {
            game,
            planned_games: games,
            seed,
            curve: Vec::new(),
            table,
            starts,
            notes: BTreeMap::new(),
        })
    }

    /// Starts the weight at `place` from the one that `other` has at `origin`. It then learns slowly
    /// for as long as that had mattered, so that a change of values does not wreck the play.
    #[inline]
    pub fn inherit<B>(&mut self, place: usize, other: &Learner<B>, origin: usize) {
        let [weight, _, gross] = other.table.entry(origin);
        self.table.set_entry(place, [weight, INHERITED_RATE * gross, gross]);
    }

    /// The arguments that it was made with.
    pub fn plan(&self) -> (&A, u64, u64) {
        (&self.game, self.planned_games, self.seed)
    }

    /// Makes the run longer or shorter. Nothing that it has learned depends on its length.
    pub fn set_games(&mut self, games: u64) {
        self.planned_games = games;
    }

    /// The learning curve so far.
    pub fn curve(&self) -> &[Stretch] {
        &self.curve
    }

    /// Plays as far as the next point of the curve, unless the run is complete.
    pub fn advance(&mut self, threads: usize) -> Option<Stretch> {
        let before = self.curve.last().copied().unwrap_or_default();
        let each = (before.games / 8).clamp(STRETCH.0, STRETCH.1);
        let length = each.saturating_mul(threads.max(1) as u64);
        let games = before.games.saturating_add(length).min(self.planned_games);
        if before.games >= games {
            return None;
        }
        let next = AtomicU64::new(before.games);
        let work = || {
            let numbers = iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let seeds = numbers
                .take_while(|&number| number < games)
                .map(|number| key_of(&(self.seed, number)));
            Worker { game: &self.game, table: &self.table, starts: &self.starts }.run(seeds)
        };
        let totals: Vec<Totals> = thread::scope(|scope| {
            // If the system gives fewer threads, those that it gives play all the games.
            let helpers: Vec<_> = (1..threads)
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let joined = helpers
                .into_iter()
                .map(|it| it.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            iter::once(work()).chain(joined).collect()
        });
        let mean_score = match totals.iter().map(|it| it.whole_games).sum::<u64>() {
            0 => before.mean_score,
            count => totals.iter().map(|it| it.score).sum::<f64>() / count as f64,
        };
        let moves = before.moves + totals.iter().map(|it| it.moves).sum::<u64>();
        self.curve.push(Stretch { games, moves, mean_score });
        self.curve.last().copied()
    }

    /// What it expects to earn from an afterstate on.
    pub fn value(&self, state: &A::State) -> f32 {
        self.table.value_of(&self.game, state)
    }

    /// The weight with this number, and how much it has mattered: the sum of the sizes of its errors.
    ///
    /// # Panics
    /// If the game has no such weight.
    #[inline]
    pub fn weight(&self, place: usize) -> (f32, f32) {
        let [weight, _, gross] = self.table.entry(place);
        (weight, gross)
    }
}

fn first_weight(game: &impl Afterstates) -> f32 {
    game.optimism() / game.lookups() as f32
}
