//! Matches of the built-in games, between searchers and other programs.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::{Settings, catalogue, matches};
//! use plywise_games::Rules;
//!
//! let game = catalogue::find("connect4")?;
//! let start = game.position(&Rules::new(), None)?;
//! let side = |name, depth| matches::searcher(name, Limits::new().depth(depth), game, &start, Settings::new());
//! let games = matches::of(game, vec![start.clone()])?.pairs(5).random_plies(4);
//! let standing = games.play([side("deep", 6)?, side("shallow", 1)?], |_, _| {})?;
//! assert!(standing.score.elo() > 0.0);
//! # Ok::<(), plywise_app::Error>(())
//! ```

pub(crate) mod hub;
mod process;
pub(crate) mod uci;

use std::sync::{Mutex, PoisonError};

use plywise::game::Kind;
use plywise::search::Options;
use plywise::{Game, Limits, Turn};
use plywise_lab::matches::{Answer, Contestant, Match, Notation, Question, Side};

use crate::catalogue::Entry;
use crate::{Error, Position, Searcher, Settings};

/// A [`Position`] as a game whose moves are text, so that one match serves every built-in game.
#[derive(Clone, Debug)]
pub struct AnyGame(Position);

impl Game for AnyGame {
    type Move = String;

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn moves(&self, moves: &mut Vec<String>) {
        *moves = self.0.moves();
    }

    fn play(&mut self, mv: &String) {
        self.0.play(mv).expect("a legal move");
    }

    fn probability(&self, outcome: &String) -> f64 {
        self.0.probability(outcome)
    }

    fn reward(&self, mv: &String) -> f64 {
        self.0.reward(mv)
    }

    fn kind(&self) -> Kind {
        self.0.kind()
    }
}

/// A match of `game` from these openings. Random moves are drawn until a short search finds their
/// position about even.
pub fn of(game: &Entry, openings: Vec<Position>) -> Result<Match<'static, AnyGame>, Error> {
    let Some(start) = openings.first().cloned() else {
        return Err(Error::Input("there are no openings".into()));
    };
    let settings = Settings { options: Options::new().hash_bytes(1 << 20), ..Settings::new() };
    let judge = Mutex::new(game.searcher(settings)?);
    let is_fair = move |AnyGame(position): &AnyGame| {
        let mut judge = judge.lock().unwrap_or_else(PoisonError::into_inner);
        let report = judge.search(position, &Limits::new().nodes(5000));
        report
            .ok()
            .and_then(|it| it.value.points())
            .is_some_and(|it| it.abs() < 0.7 * judge.unit(position))
    };
    let notation = Notation::<AnyGame> {
        position: |game| game.0.to_string(),
        mv: |_, mv| mv.clone(),
        ending: |game| game.0.verdict().map_or("", |verdict| verdict.reason).into(),
    };
    let openings = openings.into_iter().map(AnyGame).collect();
    Ok(Match::new(&AnyGame(start)).openings(openings).fair_if(is_fair).notation(notation))
}

/// A side that searches with these settings, and keeps its table within a game. `start` is any position
/// under the match's rules.
pub fn searcher(
    name: impl Into<String>,
    limits: Limits,
    game: &Entry,
    start: &Position,
    mut settings: Settings,
) -> Result<Side<'static, AnyGame>, Error> {
    let identity = settings.identity_in(game);
    settings.options.remember = true;
    let (model, start) = (Mutex::new(game.searcher(settings)?), start.clone());
    Ok(Side::new(name, limits, move || {
        let mut searcher = model.lock().unwrap_or_else(PoisonError::into_inner).sibling();
        searcher.0.warm_up(&start).map_err(|error| error.to_string())?;
        Ok(searcher)
    })
    .identity(identity))
}

impl Contestant<AnyGame> for Searcher {
    fn new_game(&mut self) -> Result<(), String> {
        self.0.forget();
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        Answer::of(
            &self.search(&question.game.0, question.limits).map_err(|error| error.to_string())?,
        )
    }
}

/// Another engine, and how to start it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Program {
    /// The program, and then its arguments. No shell reads them.
    pub command: Vec<String>,
    /// The options to set, by name.
    pub options: Vec<(String, String)>,
    /// `uci` or `ucci` for Xiangqi, and `hub` for draughts. By default, the first of those.
    pub protocol: Option<String>,
}

/// A side that another program plays, over the game's protocol.
pub fn program(
    name: impl Into<String>,
    limits: Limits,
    game: &Entry,
    program: Program,
) -> Result<Side<'static, AnyGame>, Error> {
    let options = program.options.iter().map(|(name, value)| format!(", {name}={value}"));
    let identity = program.command.join(" ") + &options.collect::<String>();
    Ok(game.client(program.protocol.as_deref())?(name.into(), limits, game.name, program)
        .identity(identity))
}

/// Takes the side's name and limits, and the game's name.
pub(crate) type Client = fn(String, Limits, &'static str, Program) -> Side<'static, AnyGame>;

#[cfg(test)]
mod tests {
    use plywise_games::twenty48::Twenty48;
    use plywise_games::{Notation, Rules};

    use super::*;

    #[test]
    fn a_match_sees_the_rewards_of_moves() {
        let game = Twenty48::set_up(&Rules::new(), Some("4,4/0,0")).unwrap();
        assert_eq!(AnyGame(Position::new(game, 0.0)).reward(&"left".into()), 8.0);
    }
}
