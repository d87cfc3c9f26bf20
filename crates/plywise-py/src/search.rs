//! Searching, solving and checking a position.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use plywise::game::conformance::{Check, Fault};
use plywise::search::{Line, Signal, Solver};
use plywise::{Evaluator, Game, Limits};
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::searching::objects;
use crate::custom::{Custom, PendingException, estimate};
use crate::failure::{Failure, Result, refusal};
use crate::options::Options;
use crate::{Dict, dict};

/// Ends a search from another thread.
#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Stop(Signal);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Stop {
        Stop(Signal::new())
    }

    fn stop(&self) {
        self.0.stop();
    }
}

/// It serves one game and one set of options, and keeps its table between searches.
#[pyclass(module = "plywise._native")]
// A mutex only because Python asks for `Sync`; the borrow is already exclusive.
pub(crate) struct Searcher(Mutex<Option<plywise_app::Searcher>>);

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Searcher {
        Searcher(Mutex::new(None))
    }

    fn search<'py>(
        &mut self,
        game: &Bound<'py, PyAny>,
        options: Options<'py>,
    ) -> Result<Dict<'py>> {
        let (py, limits) = (game.py(), options.limits(Limits::new().time(Duration::from_secs(1)))?);
        let stop = options.get::<Py<Stop>>("stop")?;
        let signal = stop.map_or_else(Signal::cancelling, |it| it.get().0.clone());
        PendingException::catch_under(signal, |pending| {
            let board = Board::to_search(game, pending)?.banking(&options)?;
            let (position, limits) = (&board.position, limits.signal(pending.signal.clone()));
            let searcher = match self.0.get_mut().unwrap_or_else(PoisonError::into_inner) {
                Some(searcher) => searcher,
                slot => slot.insert(board.searcher(&options, options.settings(position)?)?),
            };
            if let Some(seed) = options.get("move_seed")? {
                searcher.reseed(seed);
            }
            let search = || searcher.search(position, &limits).map_err(|it| board.explained(it));
            let report = board.run(py, &pending.signal, search)?;
            let line = |line: &Line<String>| {
                let moves = objects(py, position, &line.moves)?;
                Ok((line.value.number(), position.win_in(line), moves, line.visits))
            };
            Ok(dict!(py,
                "value": report.value.number(),
                "depth": report.depth,
                "playouts": report.playouts,
                "nodes": report.nodes,
                "seconds": report.elapsed.as_secs_f64(),
                "top": report.top.iter().map(line).collect::<Result<Vec<_>>>()?,
            ))
        })
    }
}

#[pyfunction]
pub(crate) fn solve<'py>(game: &Bound<'py, PyAny>, options: Options<'py>) -> Result<Dict<'py>> {
    let (py, limits) = (game.py(), options.limits(Limits::new())?);
    let mut solver = options.hash_bytes()?.map_or_else(Solver::new, Solver::with_hash_bytes);
    PendingException::catch(|pending| {
        let board = Board::to_search(game, pending)?;
        let (position, limits) = (&board.position, limits.signal(pending.signal.clone()));
        let settings = Some(options.settings(position)?).filter(|it| it.tablebase.is_some());
        let tables = settings.map(|it| board.searcher(&options, it)).transpose()?;
        let report = board.run(py, &pending.signal, || {
            let known = tables.map_or(Ok(None), |mut tables| tables.look_up(position))?;
            Ok(known.map_or_else(|| board.game.solve(position, &mut solver, &limits), Ok)?)
        })?;
        Ok(dict!(py,
            "value": report.value.payoff(),
            "plies": report.value.plies(),
            "move": objects(py, position, &Vec::from_iter(report.best_move().cloned()))?.pop(),
            "nodes": report.nodes,
            "seconds": report.elapsed.as_secs_f64(),
        ))
    })
}

/// Returns whether the time was enough for all the games.
#[pyfunction]
pub(crate) fn check(state: &Bound<'_, PyAny>, options: Options<'_>) -> Result<bool> {
    let games = options.within("games", 1..=u32::MAX.into())?.unwrap_or(100) as u32;
    let check = Check::new().games(games).seed(options.seed()?.unwrap_or(0));
    let time = options.time()?.unwrap_or(Duration::MAX);
    let raise = |fault: Fault| {
        let error = refusal(&fault).0;
        Failure(error.value(state.py()).setattr("moves", fault.moves).err().unwrap_or(error))
    };
    PendingException::catch(|pending| {
        let game = Custom::new(state, pending)?.distrusting_undo();
        if game.kind().hidden {
            let began = Instant::now();
            check.time(time).hidden(&game).map_err(raise)?;
            return Ok(began.elapsed() < time / 2);
        }
        let estimate = estimate(state, &options)?.0;
        let judges = !estimate.advice().is_blind;
        let (began, share) = (Instant::now(), if judges { time / 2 } else { time });
        check.time(share).game(&game).map_err(raise)?;
        let spent = began.elapsed();
        if judges {
            check.time(time.saturating_sub(spent)).evaluator(&game, estimate).map_err(raise)?;
        }
        Ok(spent < share && began.elapsed() < time)
    })
}
