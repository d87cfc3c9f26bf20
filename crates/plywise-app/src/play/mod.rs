//! A game between a person and the program, for the terminal, the web page and Python alike.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::{Pace, Settings, catalogue, play::Session};
//! use plywise_games::Rules;
//!
//! let game = catalogue::find("tictactoe")?;
//! let (start, searcher) = (game.position(&Rules::new(), None)?, game.searcher(Settings::new())?);
//! let mut session = Session::new(start, searcher, Pace::new(Limits::new().depth(9), None));
//! session.play("a1")?;
//! assert_eq!(session.advance()?[0].mv, "b2");
//! # Ok::<(), plywise_app::Error>(())
//! ```

mod adviser;
mod dialogue;

pub use dialogue::{Dialogue, Look};
use plywise::game::key_of;
use plywise::hidden::Mix;
use plywise::{Player, Report, Turn};

use crate::{Error, Level, Pace, Position, Searcher};

/// Chance that acts more often than this in a row is taken never to stop.
const MOST_ROLLS: usize = 10_000;

/// A move or an outcome of chance.
#[non_exhaustive]
pub struct Ply {
    /// The position that it was played in.
    pub before: Position,
    /// Its usual spelling.
    pub mv: String,
}

/// The game so far, and the opponent.
pub struct Session {
    /// The player whom the person plays.
    pub person: Player,
    /// How well the program plays the others.
    pub level: Level,
    /// For the dice and the level's mistakes.
    pub seed: u64,
    searcher: Searcher,
    pace: Pace,
    start: Position,
    /// A position holds its history, so those in between are not kept.
    moves: Vec<String>,
    now: Position,
    /// Counts those that were taken back too, so that no dice are rolled twice.
    plies: u64,
}

impl Session {
    /// The person has the first player, against full strength with the seed 0.
    pub fn new(start: Position, searcher: Searcher, pace: Pace) -> Session {
        let (level, moves, now) = (Level::FULL, Vec::new(), start.clone());
        Session { person: 0, level, seed: 0, searcher, pace, start, moves, now, plies: 0 }
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves since then, chance's too.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The position now.
    pub fn now(&self) -> &Position {
        &self.now
    }

    /// Whether the person is to move.
    pub fn waits(&self) -> bool {
        self.now.turn() == Turn::Player(self.person)
    }

    /// Plays a move for whoever is to act. A bad one changes nothing.
    pub fn play(&mut self, mv: &str) -> Result<Ply, Error> {
        let ply = Ply { before: self.now.clone(), mv: self.now.play(mv)? };
        self.moves.push(ply.mv.clone());
        self.plies += 1;
        Ok(ply)
    }

    /// Lets chance and the program act until it is the person's turn, or the game is over.
    pub fn advance(&mut self) -> Result<Vec<Ply>, Error> {
        let mut plies = self.roll()?;
        while self.now.turn().player().is_some() && !self.waits() {
            plies.push(self.reply()?);
            plies.extend(self.roll()?);
        }
        Ok(plies)
    }

    /// Lets chance act for as long as it is to. The same seed and moves give the same outcomes.
    pub(crate) fn roll(&mut self) -> Result<Vec<Ply>, Error> {
        let mut plies = Vec::new();
        while let Some(outcome) = self.now.clone().roll(self.random()) {
            plies.push(self.play(&outcome)?);
            if plies.len() > MOST_ROLLS {
                return Err(Error::Broken(format!("chance acts over {MOST_ROLLS} times in a row")));
            }
        }
        Ok(plies)
    }

    /// Has the program play for whoever is to move.
    fn reply(&mut self) -> Result<Ply, Error> {
        // With one seed, a mixed strategy would make the same choices in every deal.
        let seed = if self.now.kind().hidden { self.random() } else { self.seed };
        let mv = self.searcher.choose_at(self.level, &self.now, &mut self.pace, seed)?;
        self.play(&mv.ok_or(plywise::Error::Unfinished)?)
    }

    /// A search at full strength, and the [mix](Searcher::mix) that it draws its move from, if any.
    pub fn hint(&mut self) -> Result<(Report<String>, Option<Mix>), Error> {
        // The random numbers of the program's own moves would tell of its cards.
        self.searcher.reseed(key_of(&(self.random(), "hint")));
        let report = self.pace.search(|limits| self.searcher.search(&self.now, limits))?;
        Ok((report, self.searcher.mix(&self.now)?))
    }

    /// The index of the last move that was made at such a turn, and the position before it.
    fn last_at(
        &self,
        is_wanted: impl Fn(Turn) -> bool,
    ) -> Result<Option<(usize, Position)>, Error> {
        let (mut position, mut last) = (self.start.clone(), None);
        for (index, mv) in self.moves.iter().enumerate() {
            if is_wanted(position.turn()) {
                last = Some((index, position.clone()));
            }
            position.play(mv)?;
        }
        Ok(last)
    }

    /// Goes back to the position `then`, which the first `count` moves led to.
    fn rewind(&mut self, count: usize, then: Position) {
        self.moves.truncate(count);
        self.now = then;
    }

    fn random(&self) -> u64 {
        key_of(&(self.seed, self.plies + 1))
    }
}
