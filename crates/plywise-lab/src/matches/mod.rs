//! Matches between two sides, to learn which is stronger.
//!
//! Games come in pairs: the same opening and the same dice, with the sides swapped. In a game for
//! more than two, one side plays one player and the other side all the rest. The lone player changes
//! from pair to pair, and wins by getting more than the others do on average.
//!
//! ```
#![doc = include_str!("../hidden_nim.md")]
//! use plywise::{Engine, Limits, eval::Zero};
//! use plywise_lab::matches::{Match, Side};
//!
//! let side = |name, depth| Side::new(name, Limits::new().depth(depth), || Ok(Engine::new(Zero)));
//! let games = Match::new(&Nim(21, 0)).pairs(10).random_plies(2);
//! let standing = games.play([side("deep", 20), side("shallow", 1)], |_, _| {})?;
//! assert!(standing.score.wins > standing.score.losses);
//! # Ok::<(), plywise_lab::Error>(())
//! ```

mod contestant;
mod journal;
mod referee;
mod score;
mod sprt;
mod standing;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub use contestant::{Answer, BrokenGame, Contestant, Question, RESIGNATION, Side};
use derive_setters::Setters;
use journal::Journal;
use plywise::Game;
use plywise::game::Payoffs;
pub use referee::{Adjudication, GameRecord};
pub use score::Score;
pub use sprt::{Decision, Sprt};
use standing::Scoreboard;
pub use standing::Standing;

use crate::{Error, jobs};

/// How a match is to be played.
#[derive(Setters)]
pub struct Match<'a, G: Game> {
    /// Starts the pairs from these positions in turn, from one that the seed picks.
    openings: Vec<G>,
    /// Starts each pair with this many random moves. Without them or many openings, players that
    /// always choose alike soon have no new pair to play.
    random_plies: u32,
    #[setters(skip)]
    is_fair: Box<dyn Fn(&G) -> bool + Send + Sync + 'a>,
    /// The nodes that the test of [`fair_if`](Match::fair_if) searches. Under low limits it is then tried
    /// less often, so that it takes at most a tenth of the effort of a game of 50 moves.
    judging_nodes: u64,
    /// Keeps a game's secrets from the sides. `redeal` takes a position and a seed, and gives another that
    /// looks the same to the player to move, who is shown that one.
    redeal: fn(&G, u64) -> Option<G>,
    /// By default a position is written as its key, and a move in its `Debug` form.
    notation: Notation<G>,
    /// The most pairs of games.
    pairs: u64,
    /// How many games are played at once.
    jobs: usize,
    /// Seeds the openings and the dice.
    seed: u64,
    /// When a game is ended early.
    adjudication: Adjudication,
    /// A move that comes this long after its time limit forfeits the game; 30 s by default.
    timeout: Duration,
    /// Ends the match as soon as this test is decided.
    #[setters(strip_option)]
    sprt: Option<Sprt>,
    #[setters(skip)]
    journal: Option<(PathBuf, String)>,
    /// Plays only the pairs with these numbers, from 0, as one of several machines would.
    part: Range<u64>,
    #[setters(skip)]
    merged: Vec<PathBuf>,
}

/// How positions, moves and endings are written in a [`GameRecord`].
pub struct Notation<G: Game> {
    /// A position. It also tells one set of openings from another when a match resumes.
    pub position: fn(&G) -> String,
    /// A move, given the position before it.
    pub mv: fn(&G, &G::Move) -> String,
    /// Why a game is over.
    pub ending: fn(&G) -> String,
}

impl<'a, G: Game + Sync> Match<'a, G> {
    /// 50 pairs from `start`, one game at a time.
    pub fn new(start: &G) -> Match<'a, G> {
        let position = |game: &G| game.key().map(|key| format!("{key:016x}")).unwrap_or_default();
        Match {
            openings: vec![start.clone()],
            random_plies: 0,
            is_fair: Box::new(|_| true),
            judging_nodes: 0,
            redeal: |_, _| None,
            notation: Notation {
                position,
                mv: |_, mv| format!("{mv:?}"),
                ending: |_| "the rules".into(),
            },
            pairs: 50,
            jobs: 1,
            seed: 0,
            adjudication: Adjudication::new(),
            timeout: Duration::from_secs(30),
            sprt: None,
            journal: None,
            part: 0..u64::MAX,
            merged: Vec::new(),
        }
    }

    /// Draws the random moves again until their position passes this test.
    pub fn fair_if(self, is_fair: impl Fn(&G) -> bool + Send + Sync + 'a) -> Self {
        Match { is_fair: Box::new(is_fair), ..self }
    }

    /// Saves each game to a file as it ends. If the file is there, its games are not played again.
    ///
    /// A file of another match is refused. It is told by the sides' identities and limits, by these
    /// settings, and by `about`, which should name anything else that bears on the result.
    pub fn journal(self, path: impl Into<PathBuf>, about: impl Into<String>) -> Self {
        Match { journal: Some((path.into(), about.into())), ..self }
    }

    /// Takes in the games of another journal of this match, such as that of a [part](Match::part). A
    /// game that this match already has is passed over.
    pub fn merge(mut self, journal: impl Into<PathBuf>) -> Self {
        self.merged.push(journal.into());
        self
    }

    /// Plays the match. `watch` is shown the games of the journal, and then each game as it ends.
    ///
    /// A side that fails, panics, runs out of time or makes an illegal move forfeits that game, and
    /// is made anew for the next. One that cannot be made ends the match with an error, as do six
    /// forfeits in a row, which are not saved.
    pub fn play(
        &self,
        sides: [Side<'_, G>; 2],
        watch: impl FnMut(&GameRecord, &Standing) + Send,
    ) -> Result<Standing, Error> {
        let has_rivals = |game: &G| (2..=Payoffs::MAX_PLAYERS).contains(&game.kind().players);
        if self.openings.is_empty() || !self.openings.iter().all(has_rivals) {
            return Err(Error::Refused(
                "a match needs a position of a game for two players or more".into(),
            ));
        }
        let header = journal::header(self, &sides);
        let opened = self.journal.as_ref().map(|(path, _)| Journal::open(self, path, &header));
        let (journal, earlier) = opened.transpose()?.unzip();
        let mut board = Scoreboard::new(self, journal, watch);
        earlier.iter().flatten().for_each(|game| board.count(game));
        for path in &self.merged {
            for game in journal::games(path, &header)? {
                if board.wants(game.number) == Some(true) {
                    board.add(game)?;
                }
            }
        }
        let board = Mutex::new(board);
        let lock = || board.lock().unwrap_or_else(PoisonError::into_inner);
        let [first, end] =
            [self.part.start, self.part.end].map(|it| it.min(self.pairs).saturating_mul(2));
        jobs::share::<Error>(self.jobs, end.saturating_sub(first), |tasks| {
            let mut seats = [None, None];
            for number in tasks.map(|task| first + task) {
                let Some(is_wanted) = lock().wants(number) else { break };
                if is_wanted {
                    let game = referee::play(self, &sides, &mut seats, number)?;
                    lock().add(game)?;
                }
            }
            Ok(())
        })?;
        lock().finish()
    }
}
