//! What judges the positions of a game in Python.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use plywise::eval::{Advice, Judgement, Parameters, SelfTaught, Weights};
use plywise::game::key_of;
use plywise::{Evaluator, Player};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use super::{Custom, Move, PendingException, number, senses, wrong};
use crate::failure::{Result, refusal};
use crate::options::Options;

#[derive(Clone)]
pub(crate) enum Estimate {
    /// Every position is even.
    Blind,
    /// A function of a game and a player, and the size of a small but clear advantage.
    Function(Arc<Py<PyAny>>, f64),
    /// A function of a list of games and a player.
    Batched(Arc<Py<PyAny>>),
    /// What `learn` wrote, and a digest of that.
    Taught(Box<SelfTaught<Custom>>, u64),
}

impl Estimate {
    /// `eval`, or else the game's own method `evaluate`.
    pub(crate) fn of(state: &Bound<'_, PyAny>, options: &Options<'_>) -> Result<Estimate> {
        if options.within("threads", 1..=u64::MAX)?.is_some_and(|threads| threads > 1) {
            return Err(refusal("threads: Python code is searched on one thread"));
        } else if let Some(batched) = options.batched()? {
            return Ok(Estimate::Batched(Arc::new(batched.getattr("function")?.unbind())));
        }
        let own = || match state.getattr_opt("_only_ends_count")? {
            Some(only) if only.is_truthy()? => Ok(None),
            _ => state.get_type().getattr_opt("evaluate"),
        };
        match options.object("eval")?.map_or_else(own, |it| Ok(Some(it)))? {
            None => Ok(Estimate::Blind),
            Some(eval) if eval.is_callable() => {
                Ok(Estimate::Function(Arc::new(eval.unbind()), super::hooks::unit(state)?))
            }
            Some(eval) => match eval.extract::<std::path::PathBuf>() {
                Ok(path) if path.is_file() => Estimate::taught(state, &path),
                _ => Err(refusal(format_args!(
                    "eval={eval:?}: a game in Python takes a function of the game and a player, or a \
                     file that learn wrote"
                ))),
            },
        }
    }

    /// No start is at hand, so the file is told by its game's name, by the layout of this position, and
    /// by its samples of the rules.
    fn taught(state: &Bound<'_, PyAny>, path: &Path) -> Result<Estimate> {
        let refused = |reason: &dyn std::fmt::Display| {
            refusal(format_args!("cannot use the weights in {}: {reason}", path.display()))
        };
        let (bytes, name) =
            (plywise_app::entry::weights_file(path)?, super::hosting::game_name(state)?);
        let read = || {
            let weights = Weights::from_bytes(&bytes)?;
            weights
                .require(Parameters::MODEL, &name)
                .and_then(|()| Parameters::from_weights(&weights))
        };
        let parameters = read().map_err(|error| refused(&error))?;
        if !PendingException::catch(|pending| {
            Ok(senses().recognise(&parameters, &Custom::new(state, pending)?))
        })? {
            return Err(refused(&format_args!(
                "they were learned for a form of {name} that held other things, or on another board"
            )));
        }
        let file = key_of(&bytes[..]);
        if !has_same_rules(state, &parameters, file)? {
            return Err(refused(&format_args!(
                "the rules of {name} have changed since they were learned"
            )));
        }
        Ok(Estimate::Taught(Box::new(SelfTaught::new(&parameters, senses())), file))
    }

    pub(crate) fn is_given(&self) -> bool {
        !matches!(self, Estimate::Blind)
    }

    pub(crate) fn name(&self, py: Python<'_>) -> String {
        let eval = match self {
            Estimate::Blind => return "zero".into(),
            Estimate::Taught(_, digest) => return format!("weights {digest:016x}"),
            Estimate::Function(eval, _) | Estimate::Batched(eval) => eval.bind(py),
        };
        let name =
            eval.getattr("__qualname__").or_else(|_| eval.get_type().getattr("__qualname__"));
        name.map(|name| name.to_string()).unwrap_or_default()
    }
}

/// Late in a large game no sample is met, so the class's own start is tried too, once for each `file`.
fn has_same_rules(state: &Bound<'_, PyAny>, parameters: &Parameters, file: u64) -> Result<bool> {
    static PASSED: Mutex<Vec<(Py<PyType>, u64)>> = Mutex::new(Vec::new());
    let (class, passed) =
        (state.get_type(), || PASSED.lock().unwrap_or_else(PoisonError::into_inner));
    let agrees = |state: &Bound<'_, PyAny>| {
        PendingException::catch(|it| {
            Ok(senses().find_same_rules(parameters, &Custom::new(state, it)?))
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

/// Calls a batched function, which gives a value, or a value and priors, for each game.
fn judged(function: &Py<PyAny>, games: &[&Custom], player: Player) -> Vec<Judgement> {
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
        let found = function.bind(state.py()).call1((states, player))?;
        let all = found.try_iter()?.map(|it| read(it?)).collect::<PyResult<Vec<_>>>()?;
        let wanted =
            || wrong("eval()", &found, &format!("one item for each of {} games", games.len()));
        (all.len() == games.len()).then_some(all).ok_or_else(wanted)
    })
}

impl Evaluator<Custom> for Estimate {
    fn evaluate(&mut self, game: &Custom, player: Player) -> f64 {
        match self {
            Estimate::Blind => 0.0,
            Estimate::Function(eval, _) => {
                game.ask(|state| number("eval", &eval.bind(state.py()).call1((state, player))?))
            }
            Estimate::Batched(function) => judged(function, &[game], player)[0].expectation,
            Estimate::Taught(taught, _) => taught.evaluate(game, player),
        }
    }

    fn expectation(&mut self, game: &Custom, player: Player) -> f64 {
        match self {
            Estimate::Taught(taught, _) => taught.expectation(game, player),
            _ => self.evaluate(game, player),
        }
    }

    fn unit(&self) -> f64 {
        match self {
            Estimate::Function(_, unit) => *unit,
            Estimate::Taught(taught, _) => taught.unit(),
            _ => super::hooks::USUAL_UNIT,
        }
    }

    fn priors(&mut self, game: &Custom, moves: &[Move], priors: &mut Vec<f32>) {
        match self {
            Estimate::Batched(function) => {
                priors.append(&mut judged(function, &[game], 0)[0].priors)
            }
            Estimate::Taught(taught, _) => taught.priors(game, moves, priors),
            _ => {}
        }
    }

    fn judge_batch(&mut self, games: &[&Custom], player: Player) -> Vec<Judgement> {
        match self {
            Estimate::Batched(function) => judged(function, games, player),
            Estimate::Taught(taught, _) => taught.judge_batch(games, player),
            _ => games
                .iter()
                .map(|it| Judgement::new(self.evaluate(it, player), Vec::new()))
                .collect(),
        }
    }

    fn advice(&self) -> Advice {
        match self {
            Estimate::Blind => Advice::blind(),
            Estimate::Taught(taught, _) => taught.advice(),
            _ => Advice::new(),
        }
    }
}
