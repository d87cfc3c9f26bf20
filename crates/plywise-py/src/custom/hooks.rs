//! The members of a class that make the engine selective.

use plywise::game::Pruning;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::failure::{Result, refusal};

const USUAL_UNIT: f64 = 100.0;

#[derive(Default)]
pub(super) struct Hooks {
    pub(super) pruning: Pruning,
    pub(super) has_noisy: bool,
    pub(super) has_danger: bool,
    pub(super) has_forcing: bool,
    pub(super) has_pass: bool,
}

/// The member `pruning`, if it is a `plywise.Pruning`.
fn declared<'py>(state: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let class = CLASS.import(state.py(), "plywise._game", "Pruning")?;
    Ok(state.getattr_opt("pruning")?.filter(|it| it.is_instance(class).unwrap_or(false)))
}

pub(super) fn unit(state: &Bound<'_, PyAny>) -> PyResult<f64> {
    declared(state)?.map_or(Ok(USUAL_UNIT), |it| it.getattr("unit")?.extract())
}

impl Hooks {
    pub(super) fn of(state: &Bound<'_, PyAny>, has: impl Fn(&str) -> bool) -> Result<Hooks> {
        let (mut hooks, declared) = (Hooks::default(), declared(state)?);
        hooks.has_noisy = has("is_noisy");
        // A class that asks for neither may mean something else by these names.
        if hooks.has_noisy || declared.is_some() {
            (hooks.has_danger, hooks.has_forcing) = (has("in_danger"), has("is_forcing"));
        }
        let Some(declared) = declared else { return Ok(hooks) };
        let is_on = |name| declared.getattr(name)?.is_truthy();
        hooks.pruning = Pruning::none()
            .null_move(is_on("null_move")?)
            .reductions(is_on("reductions")?)
            .futility(declared.getattr("futility")?.extract()?)
            .extensions(is_on("extensions")?);
        hooks.has_pass = hooks.pruning.null_move;
        if hooks.has_pass && !(has("can_pass") && has("pass_turn")) {
            return Err(refusal("pruning: null_move needs the methods can_pass() and pass_turn()"));
        }
        Ok(hooks)
    }
}
