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

use plywise::game::key_of;
use plywise_lab::internal;
pub use summary::Summary;

pub use crate::searcher::Played;
use crate::searcher::Watcher;
use crate::{Error, Pace, Position, Searcher};

/// A run of games. The dice of each follow from the seed and its number alone.
#[derive(Clone, Debug)]
pub struct Autoplay {
    start: Position,
    pace: Pace,
    seed: u64,
}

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
        internal::share::<Error>(jobs, numbers.end.saturating_sub(numbers.start), |tasks| {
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
        searcher.play_out(&self.start, self.pace.clone(), key_of(&(self.seed, number)), watcher)
    }
}
