//! The sides of a match: searchers, functions in Python, and other programs.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use plywise::Limits;
use plywise_app::matches::{self, AnyGame, Program};
use plywise_app::{Error, Searcher};
use plywise_lab::matches::{Answer, Contestant, Question, Side};
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::{Custom, PendingException, searching};
use crate::failure::Result;
use crate::options::Options;

/// A side's name, and its options.
pub(crate) type Entrant<'py> = (String, Options<'py>);

/// An answer, or why the game is forfeited.
type Reply = std::result::Result<Answer<String>, String>;

/// Whether this side of a match that begins at `start` runs Python code.
pub(crate) fn runs_python(start: &Board, (_, options): &Entrant<'_>) -> Result<bool> {
    Ok(options.object("function")?.is_some()
        || options.object("eval")?.is_some_and(|eval| eval.is_callable())
        || start.custom().is_some())
}

pub(crate) fn side(
    start: &Board,
    entrant @ (name, options): &Entrant<'_>,
    pending: &PendingException,
) -> Result<Side<'static, AnyGame>> {
    let (function, limit) = (options.object("function")?, Duration::from_millis(100));
    let usual = if function.is_some() { Limits::new() } else { Limits::new().time(limit) };
    let limits = options.limits(usual)?.signal(pending.signal.clone());
    let mut settings = options.settings(&start.position)?;
    if let Some(command) = options.get("command")? {
        let mut program = Program::default();
        (program.command, program.options) = (command, options.get("options")?.unwrap_or_default());
        (program.protocol, program.rules) = (options.get("protocol")?, start.rules.clone());
        return Ok(matches::program(name, limits, start.game, program)?);
    } else if !runs_python(start, entrant)? {
        return Ok(matches::searcher(name, limits, start.game, &start.position, settings)?);
    }
    let (chooser, identity) = match function {
        Some(it) => (Chooser::Function(Arc::new(it.unbind())), options.get("identity")?),
        None => {
            settings.options.remember = true;
            let game = custom(options.py(), start, start, &[], pending)?;
            let (mut searcher, identity) = searching::searcher(&game, options, settings)?;
            // An algorithm that does not suit the game is an error, and not a run of forfeits.
            let board = Board::of_custom(game);
            let trial = searcher.search(&board.position, &Limits::new().nodes(0));
            trial.map_err(|error| board.explained(error))?;
            (Chooser::Search(Box::new(searcher)), Some(identity))
        }
    };
    let (model, start, pending) = (Mutex::new(chooser), start.clone(), pending.clone());
    let make = move || {
        let chooser = match &*model.lock().unwrap_or_else(PoisonError::into_inner) {
            Chooser::Search(searcher) => Chooser::Search(Box::new(searcher.sibling())),
            Chooser::Function(function) => Chooser::Function(function.clone()),
        };
        Ok(InPython { chooser, start: start.clone(), pending: pending.clone() })
    };
    Ok(Side::new(name, limits, make).identity(identity.unwrap_or_default()))
}

/// What Python code is shown of `now`: the game's own object, or a `Position`.
fn seen<'py>(
    py: Python<'py>,
    start: &Board,
    now: &Board,
    moves: &[String],
) -> PyResult<Bound<'py, PyAny>> {
    now.state(py)?.map(Ok).unwrap_or_else(|| {
        let class = py.import("plywise._position")?.getattr("Position")?;
        class.call_method1("_of", (start.clone(), now.clone(), moves))
    })
}

/// The same, as a game to search.
fn custom(
    py: Python<'_>,
    start: &Board,
    now: &Board,
    moves: &[String],
    pending: &PendingException,
) -> Result<Custom> {
    match now.position.downcast::<Custom>() {
        Ok(game) => Ok(game.clone()),
        Err(_) => Custom::new(&seen(py, start, now, moves)?, pending),
    }
}

/// A player that runs Python code.
struct InPython {
    chooser: Chooser,
    /// Any position of the match.
    start: Board,
    pending: PendingException,
}

enum Chooser {
    Search(Box<Searcher>),
    Function(Arc<Py<PyAny>>),
}

impl InPython {
    /// Fails with what ends the whole match: an exception, or a game that cannot be searched.
    fn reply(&mut self, py: Python<'_>, question: &Question<'_, AnyGame>) -> Result<Reply> {
        let [start, now] =
            [question.start, question.game].map(|it| self.start.with(it.position().clone()));
        let (said, value) = match &mut self.chooser {
            Chooser::Function(function) => {
                (function.bind(py).call1((seen(py, &start, &now, question.moves)?,))?, None)
            }
            Chooser::Search(searcher) => {
                let board =
                    Board::of_custom(custom(py, &start, &now, question.moves, &self.pending)?);
                searcher.reseed(question.seed);
                let report = match searcher.search(&board.position, question.limits) {
                    Err(error) if error.is_bad_input() || matches!(error, Error::Broken(_)) => {
                        return Err(board.explained(error));
                    }
                    report => report.map_err(|error| error.to_string()),
                };
                let Answer { mv, value } = match report.and_then(|it| Answer::of(&it)) {
                    Ok(answer) => answer,
                    forfeit => return Ok(forfeit),
                };
                (searching::objects(py, &board.position, &[mv])?.remove(0), value)
            }
        };
        match now.position.clone().play(&now.name(&said)?) {
            Err(error) if error.is_bad_input() => Ok(Err(error.to_string())),
            mv => Ok(Ok(Answer { mv: mv?, value })),
        }
    }
}

impl Contestant<AnyGame> for InPython {
    fn new_game(&mut self) -> std::result::Result<(), String> {
        match &mut self.chooser {
            Chooser::Search(searcher) => searcher.new_game(),
            Chooser::Function(_) => Ok(()),
        }
    }

    /// Holds the interpreter lock for a whole move, since taking it for each call would cost more than
    /// the call.
    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Reply {
        let reply = Python::attach(|py| self.reply(py, question));
        reply.unwrap_or_else(|failure| self.pending.raise(failure.0))
    }
}
