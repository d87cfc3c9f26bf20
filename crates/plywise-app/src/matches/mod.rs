//! Matches of any game, between searchers and other programs.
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

mod external;
mod gtp;
mod hub;
mod process;
mod uci;

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};

use delegate::delegate;
pub use external::ExternalEngine;
pub(crate) use external::{History, Query, SearchResult};
use plywise::game::Kind;
use plywise::search::Options;
use plywise::{Game, Limits, Turn};
use plywise_games::Rules;
use plywise_lab::matches::{Answer, BrokenGame, Contestant, Match, Notation, Question, Side};

use crate::entry::{Entry, Protocol};
use crate::protocol::gtp::board::require_two_colours;
use crate::{Error, Position, Searcher, Settings};

/// The search that says whether an opening is about even.
const JUDGING_NODES: u64 = 5000;

/// A [`Position`] as a game whose moves are text, so that one match serves every game.
#[derive(Clone, Debug)]
pub struct AnyGame(pub(crate) Position);

impl AnyGame {
    /// The position, as a [`Contestant`] of your own needs it.
    pub fn position(&self) -> &Position {
        &self.0
    }
}

impl Game for AnyGame {
    type Move = String;

    delegate! {
        to self.0 {
            fn turn(&self) -> Turn;
            fn kind(&self) -> Kind;
            fn probability(&self, outcome: &String) -> f64;
            fn reward(&self, mv: &String) -> f64;
        }
    }

    fn moves(&self, moves: &mut Vec<String>) {
        *moves = self.0.moves();
    }

    fn play(&mut self, mv: &String) {
        // A match has no way to fail but by a panic, which then carries the error whole.
        self.0.play(mv).unwrap_or_else(|error| resume_unwind(Box::new(error)));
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
        let report = judge.search(position, &Limits::new().nodes(JUDGING_NODES));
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
    let games = Match::new(&AnyGame(start))
        .openings(openings)
        .fair_if(is_fair)
        .judging_nodes(JUDGING_NODES);
    Ok(games.notation(notation).redeal(|game, seed| game.0.redealt(seed).map(AnyGame)))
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
    let identity = game.player_identity(&settings);
    settings.options.remember = true;
    let (model, start) = (Mutex::new(game.searcher(settings)?), start.clone());
    Ok(Side::new(name, limits, move || {
        let mut searcher = model.lock().unwrap_or_else(PoisonError::into_inner).sibling();
        searcher.prepare(&start).map_err(|error| error.to_string())?;
        Ok(searcher)
    })
    .identity(identity))
}

impl Contestant<AnyGame> for Searcher {
    fn new_game(&mut self) -> Result<(), String> {
        self.forget();
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        if let Some(mv) = self.book_move(&question.game.0, &[], Some(question.seed)) {
            return Ok(Answer { mv, value: None });
        }
        self.reseed(question.seed);
        match self.search(&question.game.0, question.limits) {
            Ok(report) => Answer::of(&report),
            Err(error @ Error::Broken(_)) => resume_unwind(Box::new(BrokenGame(Box::new(error)))),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// Another engine, and how to start it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Program {
    /// The program, and then its arguments. No shell reads them.
    pub command: Vec<String>,
    /// The options to set, by name. In GTP each is a command and its arguments.
    pub options: Vec<(String, String)>,
    /// The [name](Protocol::name) of one of the game's protocols. By default, its usual one.
    pub protocol: Option<String>,
    /// The rules of the match. A UCI engine is given those that it has options for.
    pub rules: Rules,
}

impl Program {
    /// Fails if its protocol cannot set up one of these openings, which would forfeit those games.
    pub fn check_openings(&self, game: &Entry, openings: &[Position]) -> Result<(), Error> {
        let Protocol::Gtp = game.protocol(self.protocol.as_deref())? else { return Ok(()) };
        let start = game.position(&self.rules, None)?;
        openings.iter().try_for_each(|opening| gtp::way_to(opening, &start).map(drop))
    }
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
    let side = match game.protocol(program.protocol.as_deref())? {
        protocol @ (Protocol::Uci | Protocol::Ucci) => {
            let setup = uci::Setup::of(game, protocol)?;
            Side::new(name, limits.clone(), move || uci::Client::start(&program, &setup, &limits))
        }
        Protocol::Gtp => {
            let start = game.position(&program.rules, None)?;
            require_two_colours(game.name, &start)?;
            let time = gtp::time_settings(&limits)?;
            Side::new(name, limits, move || gtp::Client::start(&program, &start, time.clone()))
        }
        Protocol::Hub { variant, spelling } => {
            Side::new(name, limits, move || hub::Client::start(&program, variant, spelling, false))
        }
    };
    Ok(side.identity(identity))
}
