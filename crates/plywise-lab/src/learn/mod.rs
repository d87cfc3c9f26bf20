//! From a game's rules to a strong player, in one call.
//!
//! ```no_run
#![doc = include_str!("../hidden_nim.md")]
//! use std::time::Duration;
//!
//! use plywise::{Limits, Searcher};
//! use plywise_lab::learn::learn;
//!
//! let start = Nim(50, 0);
//! let player = learn("nim", &start, Duration::from_secs(60), "nim.safetensors")?;
//! let report = Searcher::new(player).search(&start, &Limits::new().nodes(10_000))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Learning`] has the settings, and [`SelfTaught::from_bytes`] reads the file another day.

mod cell_gradient;
pub(crate) mod cursor;
mod examples;
mod geometry;
mod mirrors;
mod run;
mod self_play;
mod standing;
mod symmetry;
mod targets;
pub(crate) mod task;
mod ties;
mod trainer;

use std::convert::identity;
use std::hash::Hash;
use std::path::Path;
use std::time::{Duration, Instant};

use cursor::{Adapter, Learnable};
use derive_setters::Setters;
use plywise::Game;
use plywise::eval::{SelfTaught, Senses};
use plywise::game::Hidden;
use plywise::internal::Parameters;
use plywise::search::Signal;
use run::Run;
use standing::Standing;
pub use standing::{Achievement, Generation, Rating};
use task::{Threads, WorkerPool, refused};

use crate::{Draft, Error};

/// On a grid, the cells do most of the work.
const HIDDEN_UNITS_ON_GRID: usize = 64;

/// Learns a game from its `start` for this long, on all cores, and gives the best player. That
/// is also kept in `file`, from which another call goes on. Positions are [seen](Senses::hashed) through
/// `Hash`.
pub fn learn<G: Game<Move: Send> + Hash + Send + Sync>(
    name: &str,
    start: &G,
    time: Duration,
    file: impl AsRef<Path>,
) -> Result<SelfTaught<G>, Error> {
    Ok(Learning::new(time).run(name, start, Senses::hashed(), file, |_| {})?.0)
}

/// As [`learn`], for a [`Hidden`] game. A [`Searcher`](plywise::Searcher) needs the step
/// [`hidden`](plywise::Searcher::hidden) to play it.
pub fn learn_hidden<G: Hidden<Move: Send> + Hash + Send + Sync>(
    name: &str,
    start: &G,
    time: Duration,
    file: impl AsRef<Path>,
) -> Result<SelfTaught<G>, Error> {
    Ok(Learning::new(time).run(name, start, Senses::hashed().hidden(), file, |_| {})?.0)
}

/// How to learn.
///
/// A network plays itself with Monte Carlo search, and learns the values and the moves that the search
/// finds. Each generation is kept only if it beats the best so far. At the end, matches with equal time
/// settle how to search with it, and one against the rules alone rates it.
#[derive(Clone, Debug, Setters)]
pub struct Learning {
    #[setters(skip)]
    time: Duration,
    /// Ends after so many games of self-play, if the time has not run out first. Matches then give each
    /// side equal nodes or playouts, so with time to spare the same seed and jobs give the same player.
    #[setters(strip_option)]
    games: Option<u64>,
    /// How many games are played at once.
    jobs: usize,
    /// Picks other first weights and other games.
    seed: u64,
    /// Lets another thread end the run early.
    signal: Signal,
}

impl Learning {
    /// For this long, on all cores.
    pub fn new(time: Duration) -> Learning {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from);
        Learning { time, games: None, jobs, seed: 0, signal: Signal::new() }
    }

    /// Learns, and calls `watch` about a hundred times. From the start, `file` always holds the best player
    /// so far. If it holds one already, learning goes on from there; anything else in it is an error.
    pub fn run<G: Game<Move: Send> + Send + Sync>(
        &self,
        name: &str,
        start: &G,
        senses: Senses<G>,
        file: impl AsRef<Path>,
        mut watch: impl FnMut(&Achievement),
    ) -> Result<(SelfTaught<G>, Achievement), Error> {
        let adapter = Adapter::new(start.clone(), senses, identity);
        let (best, achievement) = self.teach(name, &adapter, None, file.as_ref(), &mut watch)?;
        Ok((best.player(senses), achievement))
    }

    /// The same for a game without its type. With no `pool`, threads do the work.
    #[doc(hidden)]
    pub fn teach(
        &self,
        name: &str,
        learnable: &dyn Learnable,
        pool: Option<&dyn WorkerPool>,
        file: &Path,
        watch: &mut dyn FnMut(&Achievement),
    ) -> Result<(Parameters, Achievement), Error> {
        let (began, kind) = (Instant::now(), learnable.kind());
        if kind.hidden && !learnable.can_deal() {
            return Err(Error::Refused(format!(
                "cannot learn {name}: it has hidden information; use `learn_hidden`, or `Senses::hidden`"
            )));
        }
        let draft = Draft::of(file)?;
        if draft.is_stream() {
            return Err(Error::unusable(file, "it is saved again and again, so it must be a file"));
        }
        let stored = Standing::open(file, name, learnable)?;
        let is_new = stored.is_none();
        let mut standing = match stored {
            Some(standing) => standing,
            None => {
                let mut best = learnable.survey(name, self.time / 50).map_err(refused)?;
                if !best.has_moves() {
                    return Err(Error::Refused(format!(
                        "cannot learn {name}: nobody has a move to make"
                    )));
                }
                trainer::widen(&mut best, trainer::Regime::of(kind).hidden, self.seed);
                Standing { best, generations: Vec::new() }
            }
        };
        let best = &mut standing.best;
        let mut cursor = learnable.cursor(std::slice::from_ref(best));
        let symmetries = symmetry::find(&mut *cursor, best, self.time / 100).map_err(refused)?;
        if is_new
            && self_play::searches(kind)
            && !best.has_seats()
            && let Some(grid) =
                geometry::find(&mut *cursor, best, &symmetries, self.time / 50).map_err(refused)?
        {
            // The dense part starts again, narrower.
            best.hidden = 0;
            trainer::widen(best, HIDDEN_UNITS_ON_GRID, self.seed);
            trainer::add_cells(best, grid, self.seed);
        }
        let threads = Threads { learnable, count: self.jobs.max(1), signal: &self.signal };
        let earlier = standing.generations.last().copied().unwrap_or_default();
        let run = Run {
            plan: self,
            pool: pool.unwrap_or(&threads),
            draft,
            watch,
            kind,
            began,
            standing,
            earlier,
            games: 0,
            tasks: 0,
            elo: earlier.elo,
            plies: 50.0,
        };
        run.complete(symmetries)
    }
}
