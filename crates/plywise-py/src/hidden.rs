//! Games with hidden information: their equilibria, strategies and search.

use std::path::PathBuf;

use plywise::game::{Hidden, legal_moves};
use plywise::hidden::{
    Assessment, Cfr, Equilibrium, ExtensiveForm, Method, Mix, Strategy, Subject,
};
use plywise::search::Signal;
use plywise::{Game, Player};
use plywise_app::Position;
use plywise_lab::strategy;
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::{Custom, PendingException};
use crate::explain::text_of;
use crate::failure::{Result, refusal};
use crate::options::Options;
use crate::running::interruptible;
use crate::{Dict, dict};

/// A player, what that player knows, and each move's probability.
type Rows = Vec<(Player, String, Vec<(String, f64)>)>;

fn strategy_of(rows: Rows) -> Result<Strategy> {
    Ok(Strategy::new(rows.into_iter().map(|it| Mix::new(it.0, it.1, it.2)).collect())?)
}

fn rows_of(strategy: &Strategy) -> Rows {
    strategy
        .mixes()
        .iter()
        .map(|it| (it.player, it.information.clone(), it.moves.clone()))
        .collect()
}

enum Source {
    Text(String),
    BuiltIn(Position),
    Own(Custom),
}

impl Source {
    /// From a Gambit file's text or bytes, or a game.
    fn of(source: &Bound<'_, PyAny>, pending: &PendingException) -> Result<Source> {
        if let Some(text) = text_of(source)? {
            return Ok(Source::Text(text));
        } else if let Ok(board) = source.cast::<Board>() {
            return Ok(Source::BuiltIn(board.get().position.clone()));
        }
        Ok(Source::Own(hiding(Custom::new(source, pending)?)?))
    }

    /// What a saved strategy calls it.
    fn name(&self) -> Result<String> {
        Ok(match self {
            Source::Text(_) => strategy::GAMBIT.into(),
            Source::BuiltIn(position) => position.whole_game_name()?,
            Source::Own(game) => {
                game.name().rsplit('.').next().unwrap_or_default().trim_matches('_').to_lowercase()
            }
        })
    }

    /// Python code runs on the caller's thread, and notices Ctrl-C by itself.
    fn form(&self, py: Python<'_>, memory: usize) -> Result<ExtensiveForm> {
        match self {
            Source::Text(text) => Ok(py.detach(|| ExtensiveForm::read(text, memory))?),
            Source::BuiltIn(it) => py.detach(|| Ok(ExtensiveForm::new(it.whole_game()?, memory)?)),
            Source::Own(game) => Ok(ExtensiveForm::new(game.subject(), memory)?),
        }
    }
}

fn hiding(game: Custom) -> Result<Custom> {
    match game.kind().hidden {
        true => Ok(game),
        false => Err(refusal(format_args!(
            "{} hides nothing, since it has no information(); solve finds its value",
            game.name()
        ))),
    }
}

fn memory(options: &Options<'_>) -> Result<usize> {
    let bytes = options.within("memory", 1..=usize::MAX as u64)?;
    Ok(bytes.map_or(ExtensiveForm::MEMORY, |bytes| bytes as usize))
}

fn solver(options: &Options<'_>) -> Result<Cfr> {
    let time = options.time()?;
    let iterations = options.within("iterations", 0..=u64::MAX)?;
    let mut cfr = Cfr::new().method(options.named("method")?).memory(memory(options)?);
    let unlimited = (time.is_some() || iterations.is_some()).then_some(0.0);
    cfr = options.get("exploitability")?.or(unlimited).into_iter().fold(cfr, Cfr::exploitability);
    cfr = iterations.into_iter().fold(time.into_iter().fold(cfr, Cfr::time), Cfr::iterations);
    Ok(cfr.seed(options.seed()?.unwrap_or(0)))
}

#[pyfunction]
pub(crate) fn equilibrium<'py>(
    source: &Bound<'py, PyAny>,
    options: Options<'py>,
) -> Result<Dict<'py>> {
    let (py, signal) = (source.py(), Signal::cancelling());
    let cfr = solver(&options)?.signal(signal.clone());
    let samples = options.named::<Method>("method")? == Method::Sampling;
    PendingException::catch(|pending| {
        let (source, began) = (Source::of(source, pending)?, std::time::Instant::now());
        let found = match &source {
            Source::BuiltIn(it) => interruptible(py, &signal, || Ok(cfr.solve(it.whole_game()?)?))?,
            Source::Own(game) if samples => cfr.solve(game.subject())?,
            _ => {
                let form = source.form(py, memory(&options)?)?;
                interruptible(py, &signal, || Ok(cfr.solve(Subject::from(&form))?))?
            }
        };
        let Equilibrium {
            strategy, assessment, is_promised, is_reached, method, iterations, ..
        } = found;
        Ok(dict!(py,
            "strategy": (source.name()?, rows_of(&strategy)),
            "assessment": assessment.map(judged),
            "promised": is_promised,
            "reached": is_reached,
            "method": method.name(),
            "iterations": iterations,
            "seconds": began.elapsed().as_secs_f64(),
        ))
    })
}

type Judged = (Vec<f64>, Vec<f64>, f64);

fn judged(assessment: Assessment) -> Judged {
    let exploitability = assessment.exploitability();
    (assessment.values, assessment.gains, exploitability)
}

/// A whole game, held in memory.
#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Form(ExtensiveForm);

#[pymethods]
impl Form {
    #[new]
    fn new(source: &Bound<'_, PyAny>, options: Options<'_>) -> Result<Form> {
        PendingException::catch(|it| {
            Source::of(source, it)?.form(source.py(), memory(&options)?).map(Form)
        })
    }

    fn assess(&self, rows: Rows) -> Result<Judged> {
        Ok(judged(self.0.assess(&strategy_of(rows)?)?))
    }

    fn best_reply(&self, rows: Rows, player: Player) -> Result<Rows> {
        Ok(rows_of(&self.0.best_reply(&strategy_of(rows)?, player)?))
    }

    fn svg(&self, rows: Rows) -> Result<String> {
        Ok(self.0.svg(&strategy_of(rows)?)?)
    }
}

#[pyfunction]
pub(crate) fn check_strategy(rows: Rows) -> Result<()> {
    strategy_of(rows).map(drop)
}

#[pyfunction]
pub(crate) fn save_strategy(path: PathBuf, game: &str, rows: Rows) -> Result<()> {
    Ok(strategy::save(path, game, &strategy_of(rows)?)?)
}

#[pyfunction]
pub(crate) fn open_strategy(path: PathBuf) -> Result<(String, Rows)> {
    let (game, strategy) = strategy::open(path)?;
    Ok((game, rows_of(&strategy)))
}

/// The player to move, what that player knows, and the legal moves by their names in a strategy.
type Occasion = (Player, String, Vec<(String, Py<PyAny>)>);

#[pyfunction]
pub(crate) fn occasion(state: &Bound<'_, PyAny>) -> Result<Occasion> {
    PendingException::catch(|pending| {
        let game = hiding(Custom::new(state, pending)?)?;
        let player = game.turn().player().ok_or_else(|| refusal("no player is to move"))?;
        let moves = legal_moves(&game).into_iter();
        let named = moves.map(|mv| (game.strategy_name(&mv), mv.object.clone_ref(state.py())));
        Ok((player, game.information(player).to_string(), named.collect()))
    })
}
