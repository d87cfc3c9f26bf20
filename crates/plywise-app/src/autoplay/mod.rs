//! Whole games that the program plays alone, on every side.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::autoplay::{Autoplay, Summary};
//! use plywise_app::{Pace, Settings, catalogue};
//! use plywise_games::Rules;
//!
//! let game = catalogue::find("tictactoe")?;
//! let (start, searcher) = (game.position(&Rules::new(), None)?, game.searcher(Settings::new())?);
//! let games = Autoplay::new(start, Pace::new(Limits::new(), None)).play(&searcher, 0..3, 1, || {})?;
//! assert_eq!(Summary::of(&games, 2).draws, 3);
//! # Ok::<(), plywise_app::Error>(())
//! ```

mod summary;

use std::io;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use plywise::game::{key_of, random_move};
use plywise::{Limits, Player, Report, Turn};
use plywise_lab::jobs;
pub use summary::Summary;

use crate::position::Playable;
use crate::{Error, Pace, Position, Searcher};

/// A run of games. The dice of each follow from the seed and its number alone.
#[derive(Clone, Debug)]
pub struct Autoplay {
    start: Position,
    pace: Pace,
    seed: u64,
}

/// How a game went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// The players' moves.
    pub moves: u64,
    /// Who won, in a game for several.
    pub winner: Option<Player>,
    /// The [score](Position::score), in a game for one.
    pub score: Option<f64>,
    /// The [milestone](Position::milestone) that it reached.
    pub milestone: Option<u64>,
}

pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&Position) -> io::Result<()>;

impl Autoplay {
    /// Games from `start`, with the seed 0. A signal in the pace's limits stops them.
    pub fn new(start: Position, pace: Pace) -> Autoplay {
        Autoplay { start, pace, seed: 0 }
    }

    /// Seeds the dice.
    pub fn seed(self, seed: u64) -> Autoplay {
        Autoplay { seed, ..self }
    }

    /// Plays the games of these numbers, `jobs` at once, and calls `count` as each ends.
    pub fn play(
        &self,
        searcher: &Searcher,
        numbers: Range<u64>,
        jobs: usize,
        count: impl Fn() + Sync,
    ) -> Result<Vec<Played>, Error> {
        let shared = Mutex::new((searcher.sibling(), Vec::new()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        jobs::share::<Error>(jobs, numbers.end.saturating_sub(numbers.start), |tasks| {
            let mut searcher = lock().0.sibling();
            for number in tasks.map(|task| numbers.start + task) {
                let played = self.play_one(&mut searcher, number, None)?;
                lock().1.push((number, played));
                count();
            }
            Ok(())
        })?;
        let games = &mut lock().1;
        games.sort_by_key(|game| game.0);
        Ok(games.iter().map(|game| game.1).collect())
    }

    /// Plays one game. `show` gets each position in which a player is to move, and the last. An error
    /// from it ends the game.
    pub fn watch(
        &self,
        searcher: &mut Searcher,
        number: u64,
        mut show: impl FnMut(&Position) -> io::Result<()>,
    ) -> Result<Played, Error> {
        self.play_one(searcher, number, Some(&mut show))
    }

    fn play_one(
        &self,
        searcher: &mut Searcher,
        number: u64,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Played, Error> {
        searcher.0.play_out(&self.start, self.pace.clone(), key_of(&(self.seed, number)), watcher)
    }
}

pub(crate) fn play_out<G: Playable>(
    start: &Position,
    mut pace: Pace,
    seed: u64,
    mut watcher: Option<Watcher<'_>>,
    mut search: impl FnMut(&G, f64, &Limits) -> Result<Report<G::Move>, Error>,
) -> Result<Played, Error> {
    let (mut game, mut score, mut moves) =
        (start.downcast::<G>()?.clone(), start.score().unwrap_or(0.0), 0);
    let mut rng = Rng::with_seed(key_of(&seed));
    loop {
        while game.turn() == Turn::Chance
            && let Some(outcome) = random_move(&game, rng.f64())
        {
            game.play(&outcome);
        }
        if let Some(watcher) = &mut watcher {
            watcher(&Position::new(game.clone(), score))?;
        }
        let report = pace.search(|limits| search(&game, score, limits))?;
        if pace.is_stopped() {
            return Err(plywise_lab::Error::Stopped.into());
        }
        let Some(mv) = report.best_move() else {
            let end = Position::new(game, score);
            let winner = end.verdict().and_then(|it| it.payoffs.iter().position(|&it| it > 0.0));
            return Ok(Played { moves, winner, score: end.score(), milestone: end.milestone() });
        };
        (score, moves) = (score + game.reward(mv), moves + 1);
        game.play(mv);
    }
}
