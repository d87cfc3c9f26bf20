//! Runs of games that one searcher plays alone.

use std::path::PathBuf;

use plywise::Limits;
use plywise::search::Signal;
use plywise_app::Pace;
use plywise_app::autoplay::{Autoplay, Played, Summary};
use plywise_app::learning::Learner;
use plywise_lab::selfplay::SelfPlay;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

use crate::board::Board;
use crate::failure::Result;
use crate::options::Options;
use crate::running::interruptible;
use crate::{Dict, dict};

#[pyfunction]
pub(crate) fn selfplay<'py>(
    py: Python<'py>,
    start: &Board,
    folder: PathBuf,
    player: Options<'py>,
    options: Options<'py>,
) -> Result<Dict<'py>> {
    let learner = Learner::new(start.game, &start.rules, start.position.clone())?;
    let mut settings = player.settings(&start.position)?;
    settings.options.hash_bytes = player.hash_bytes()?.unwrap_or(Learner::USUAL_HASH_BYTES);
    let signal = Signal::cancelling();
    let limits = player.limits(Limits::new().nodes(Learner::USUAL_NODES))?.signal(signal.clone());
    let (index, of) = options.get("part")?.unwrap_or((0, 1));
    let plan = SelfPlay::new(options.within("games", 1..=u64::MAX)?.unwrap_or_default())
        .part(index, of)
        .seed(options.seed()?.unwrap_or(0))
        .random_plies(options.within("random_plies", 1..=100)?.unwrap_or(8) as u32)
        .jobs(options.jobs()?)
        .adjudication(options.adjudication()?);
    let tally = interruptible(py, &signal, || {
        Ok(learner.self_play(&plan, settings, limits, &folder, |_| {})?)
    })?;
    Ok(dict!(py,
        "games": tally.games,
        "new_games": tally.games - tally.earlier_games,
        "positions": tally.positions,
        "wins": tally.results[0],
        "draws": tally.results[1],
        "losses": tally.results[2],
    ))
}

#[pyfunction]
pub(crate) fn autoplay<'py>(
    py: Python<'py>,
    start: &Board,
    player: Options<'_>,
    options: Options<'_>,
) -> Result<Bound<'py, PyAny>> {
    let mut settings = player.settings(&start.position)?;
    // As on the command line, the one seed also decides between moves of equal value.
    settings.options.seed = settings.options.seed.or(options.seed()?);
    let searcher = start.game.searcher(settings)?;
    let signal = Signal::cancelling();
    let pace = Pace::new(player.limits(Limits::new().depth(2))?.signal(signal.clone()), None);
    let plan = Autoplay::new(start.position.clone(), pace).seed(options.seed()?.unwrap_or(0));
    let games = options.within("games", 1..=1_000_000)?.unwrap_or_default();
    let ((first, end), jobs) = (options.get("part")?.unwrap_or((0, games)), options.jobs()?);
    let games = interruptible(py, &signal, move || {
        Ok(plan.play(&searcher, first..end.min(games), jobs, || {})?)
    })?;
    Ok(pythonize(py, &games).map_err(PyErr::from)?)
}

/// Sums up what [`autoplay`] gave, perhaps on many machines.
#[pyfunction]
pub(crate) fn summarise<'py>(
    games: &Bound<'py, PyAny>,
    players: usize,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize(games.py(), &Summary::of(&depythonize::<Vec<Played>>(games)?, players))?)
}

/// Writes a file whole or not at all.
#[pyfunction]
pub(crate) fn save(path: PathBuf, data: &[u8]) -> Result<()> {
    let mut draft = plywise_lab::Draft::of(&path)?;
    draft.save(|out| out.write_all(data))?;
    Ok(draft.require_in_place()?)
}
