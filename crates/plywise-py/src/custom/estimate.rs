//! What judges the positions of a game in Python.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use plywise::eval::{Judgement, SelfTaught, Weights, Zero};
use plywise::game::key_of;
use plywise::internal::Parameters;
use plywise::{Evaluator, Player};
use plywise_app::entry::Either::{self, First, Second};
use plywise_app::entry::weights_file;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use super::{Custom, Move, PendingException, number, senses, wrong};
use crate::failure::{Result, refusal};
use crate::options::Options;

/// One type for them all, so that the searches are compiled once.
pub(crate) type Estimate = Either<Either<Zero, Function>, Either<Batched, SelfTaught<Custom>>>;

/// Calls every position even.
pub(super) const BLIND: Estimate = First(First(Zero));

/// A function of a game and a player.
#[derive(Clone)]
pub(crate) struct Function {
    pub(super) eval: Arc<Py<PyAny>>,
    /// The size of a small but clear advantage.
    pub(super) unit: f64,
}

/// A function of a list of games and a player, which gives a value, or a value and priors, for each.
#[derive(Clone)]
pub(crate) struct Batched(Arc<Py<PyAny>>);

/// `eval`, or else the game's own method `evaluate`, and what saved matches know it by.
pub(crate) fn estimate(
    state: &Bound<'_, PyAny>,
    options: &Options<'_>,
) -> Result<(Estimate, String)> {
    if options.within("threads", 1..=u64::MAX)?.is_some_and(|threads| threads > 1) {
        return Err(refusal("threads: Python code is searched on one thread"));
    } else if let Some(batched) = options.batched()? {
        let function = batched.getattr("function")?;
        let name = name_of(&function);
        return Ok((Second(First(Batched(Arc::new(function.unbind())))), name));
    }
    match options.object("eval")?.map_or_else(|| own_method(state), |it| Ok(Some(it)))? {
        None => Ok((BLIND, "zero".into())),
        Some(eval) if eval.is_callable() => {
            let (name, unit) = (name_of(&eval), super::hooks::unit(state)?);
            Ok((First(Second(Function { eval: Arc::new(eval.unbind()), unit })), name))
        }
        Some(eval) => match eval.extract::<std::path::PathBuf>() {
            Ok(path) if path.is_file() => taught(state, &path),
            _ => Err(refusal(format_args!(
                "eval={eval:?}: a game in Python takes a function of the game and a player, or a \
                 file that learn wrote"
            ))),
        },
    }
}

/// The class's method `evaluate`, unless an adapter knows that it would say nothing.
pub(super) fn own_method<'py>(state: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    match state.getattr_opt("_only_ends_count")? {
        Some(only) if only.is_truthy()? => Ok(None),
        _ => state.get_type().getattr_opt("evaluate"),
    }
}

fn name_of(function: &Bound<'_, PyAny>) -> String {
    let name =
        function.getattr("__qualname__").or_else(|_| function.get_type().getattr("__qualname__"));
    name.map(|name| name.to_string()).unwrap_or_default()
}

/// No start is at hand, so the file is told by its game's name, by the layout of this position, and by its
/// samples of the rules.
fn taught(state: &Bound<'_, PyAny>, path: &Path) -> Result<(Estimate, String)> {
    let refused = |reason: String| {
        refusal(format_args!("cannot use the weights in {}: {reason}", path.display()))
    };
    let (bytes, name) = (weights_file(path)?, super::hosting::game_name(state)?);
    let read = || {
        let weights = Weights::from_bytes(&bytes)?;
        weights.require(Parameters::MODEL, &name)?;
        Parameters::from_weights(&weights)
    };
    let (parameters, file) =
        (read().map_err(|error| refused(error.to_string()))?, key_of(&bytes[..]));
    let fits = |it: &_| Ok(parameters.recognises(senses(), &Custom::new(state, it)?));
    if !PendingException::catch(fits)? {
        return Err(refused(format!(
            "they were learned for a form of {name} that held other things, or on another board"
        )));
    } else if !has_same_rules(state, &parameters, file)? {
        return Err(refused(format!("the rules of {name} have changed since they were learned")));
    }
    Ok((Second(Second(parameters.player(senses()))), format!("weights {file:016x}")))
}

/// Late in a large game no sample is met, so the class's own start is tried too, once for each `file`.
fn has_same_rules(state: &Bound<'_, PyAny>, parameters: &Parameters, file: u64) -> Result<bool> {
    static PASSED: Mutex<Vec<(Py<PyType>, u64)>> = Mutex::new(Vec::new());
    let (class, passed) =
        (state.get_type(), || PASSED.lock().unwrap_or_else(PoisonError::into_inner));
    let agrees = |state: &Bound<'_, PyAny>| {
        PendingException::catch(|it| {
            Ok(parameters.has_same_rules(senses(), &Custom::new(state, it)?))
        })
    };
    if !passed().iter().any(|it| it.0.is(&class) && it.1 == file) {
        // A class that needs arguments has no start of its own.
        if class.call0().is_ok_and(|start| agrees(&start).is_ok_and(|it| !it)) {
            return Ok(false);
        }
        passed().push((class.unbind(), file));
    }
    agrees(state)
}

impl Evaluator<Custom> for Function {
    fn evaluate(&mut self, game: &Custom, player: Player) -> f64 {
        game.ask(|state| number("eval", &self.eval.bind(state.py()).call1((state, player))?))
    }

    fn unit(&self) -> f64 {
        self.unit
    }
}

impl Evaluator<Custom> for Batched {
    fn evaluate(&mut self, game: &Custom, player: Player) -> f64 {
        self.judge_batch(&[game], player)[0].expectation
    }

    fn priors(&mut self, game: &Custom, _: &[Move], priors: &mut Vec<f32>) {
        priors.append(&mut self.judge_batch(&[game], 0)[0].priors);
    }

    fn judge_batch(&mut self, games: &[&Custom], player: Player) -> Vec<Judgement> {
        let read = |found: Bound<'_, PyAny>| {
            if !found.is_instance_of::<PyTuple>() && !found.is_instance_of::<PyList>() {
                return Ok(Judgement::new(number("eval", &found)?, Vec::new()));
            }
            let [value, priors] = found
                .extract::<[Bound<'_, PyAny>; 2]>()
                .map_err(|_| wrong("eval()", &found, "a value, or a value and priors"))?;
            let priors = priors.try_iter()?.map(|it| Ok(number("eval", &it?)? as f32));
            Ok(Judgement::new(number("eval", &value)?, priors.collect::<PyResult<_>>()?))
        };
        games[0].ask(|state| {
            let states = PyList::new(state.py(), games.iter().map(|game| &game.now.state))?;
            let found = self.0.bind(state.py()).call1((states, player))?;
            let all = found.try_iter()?.map(|it| read(it?)).collect::<PyResult<Vec<_>>>()?;
            let wanted =
                || wrong("eval()", &found, &format!("one item for each of {} games", games.len()));
            (all.len() == games.len()).then_some(all).ok_or_else(wanted)
        })
    }
}
