//! `learn`, with its tasks done by threads or by a function in Python.

use std::path::PathBuf;
use std::time::Duration;

use plywise_app::surviving;
use plywise_lab::Draft;
use plywise_lab::internal::{Batch, Learnable, Task, WorkerPool};
use plywise_lab::learn::{Achievement, Learning};
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::{PendingException, hosting};
use crate::failure::{Result, refusal};
use crate::options::Options;
use crate::running::interruptible;
use crate::{Dict, dict};

const OTHER_VERSION: &str = "every machine must have the same version of plywise";

fn learnable(
    game: &Bound<'_, PyAny>,
    pending: &PendingException,
) -> Result<(String, Box<dyn Learnable>)> {
    let board = Board::to_search(game, pending)?;
    let (name, start) = match board.custom() {
        Some(_) => (hosting::game_name(game)?, board.position),
        None => (board.game.identity(&board.rules), board.game.position(&board.rules, None)?),
    };
    Ok((name, board.game.learnable(&start)?))
}

/// A function that is given a task, and returns the batch of each of its `size` parts.
struct Hired<'a> {
    function: Py<PyAny>,
    size: usize,
    pending: &'a PendingException,
}

impl WorkerPool for Hired<'_> {
    fn size(&self) -> usize {
        self.size
    }

    fn perform(&self, task: &Task) -> std::result::Result<Vec<Batch>, plywise_lab::Error> {
        let parts: PyResult<Option<Vec<Batch>>> = Python::attach(|py| {
            let parts = self.function.bind(py).call1((task.to_bytes(),))?;
            parts
                .try_iter()?
                .map(|part| Ok(Batch::from_bytes(&part?.extract::<Vec<u8>>()?)))
                .collect()
        });
        let parts = parts.unwrap_or_else(|error| self.pending.raise(error));
        parts.ok_or_else(|| plywise_lab::Error::Refused(OTHER_VERSION.into()))
    }
}

/// `watch` is given the fields of the result so far, its curve included, whenever they change. A game in
/// Python needs a `pool`.
#[pyfunction]
pub(crate) fn learn(
    game: &Bound<'_, PyAny>,
    options: Options<'_>,
    pool: Option<Py<PyAny>>,
    watch: Py<PyAny>,
) -> Result<()> {
    let time = options.time()?.unwrap_or(Duration::MAX);
    let plan = Learning::new(time).jobs(options.jobs()?).seed(options.seed()?.unwrap_or(0));
    let plan = options.within("games", 1..=u64::MAX)?.into_iter().fold(plan, Learning::games);
    let (file, size) = (options.get::<PathBuf>("output")?, options.jobs()?);
    PendingException::catch(|pending| {
        let ((name, learnable), plan) =
            (learnable(game, pending)?, plan.signal(pending.signal.clone()));
        let file =
            file.unwrap_or_else(|| format!("{}.safetensors", name.replace(['/', ' '], "-")).into());
        let (mut told, mut picture) = (None, Draft::of(&file.with_added_extension("svg"))?);
        let mut tell = |so_far: &Achievement| {
            let state = Some((so_far.latest(), so_far.algorithm));
            if so_far.done == 1.0 || !so_far.generations.is_empty() && told != state {
                told = state;
                let report = |py: Python<'_>| -> Result<()> {
                    let svg = plywise_cli::learning_curve(&name, so_far).map_err(refusal)?;
                    picture.save(|out| out.write_all(svg.as_bytes()))?;
                    watch.call1(py, (fields(py, &file, so_far, svg)?,))?;
                    Ok(())
                };
                Python::attach(report).unwrap_or_else(|failure| pending.raise(failure.0));
            }
        };
        let (learnable, pool) =
            (&*learnable, pool.map(|function| Hired { function, size, pending }));
        let mut teach = || {
            let pool = pool.as_ref().map(|it| it as &dyn WorkerPool);
            let done = surviving(|| plan.teach(&name, learnable, pool, &file, &mut tell))??.1;
            tell(&done);
            Ok(())
        };
        // Python code notices Ctrl-C by itself.
        if pool.is_some() { teach() } else { interruptible(game.py(), &pending.signal, teach) }?;
        Ok(picture.require_in_place()?)
    })
}

fn fields<'py>(
    py: Python<'py>,
    file: &std::path::Path,
    so_far: &Achievement,
    svg: String,
) -> PyResult<Dict<'py>> {
    Ok(dict!(py,
        "output": file,
        "generations": so_far.generations.len(),
        "games": so_far.latest().games,
        "algorithm": so_far.algorithm.name(),
        "elo": so_far.rating.map(|it| it.0),
        "elo_interval": so_far.rating.map(|it| it.1),
        "mean_score": so_far.mean_score,
        "svg": svg,
    ))
}

/// Does one part of a task of `learn`.
#[pyfunction]
pub(crate) fn perform(game: &Bound<'_, PyAny>, task: &[u8], part: (u64, u64)) -> Result<Vec<u8>> {
    let task = Task::from_bytes(task).ok_or_else(|| refusal(OTHER_VERSION))?;
    PendingException::catch(|pending| {
        let learnable = learnable(game, pending)?.1;
        Ok(surviving(|| task.perform(&*learnable, part, &pending.signal))??.to_bytes())
    })
}

/// The option `jobs`, or the number of cores.
#[pyfunction]
pub(crate) fn jobs(options: Options<'_>) -> Result<usize> {
    options.jobs()
}
