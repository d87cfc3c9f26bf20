//! What a game's class offers, found out once.

use plywise::Turn;
use plywise::game::{Kind, Payoffs};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyTuple};

use super::hooks::Hooks;
use super::{turn, wrong};
use crate::failure::{Result, refusal};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Playing {
    /// `play` returns the next position.
    Returns,
    /// `play` changes the position, and `undo` changes it back.
    Undoes,
    /// `play` changes the position, so it is given a copy.
    Copies,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keys {
    None,
    Method,
    /// A frozen dataclass or a named tuple is its own key.
    Fields,
}

pub(super) struct Class {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) playing: Playing,
    pub(super) keys: Keys,
    pub(super) has_probability: bool,
    pub(super) has_reward: bool,
    pub(super) has_priority: bool,
    pub(super) has_deal: bool,
    pub(super) has_describe: bool,
    pub(super) has_features: bool,
    pub(super) hooks: Hooks,
    pub(super) payoff_range: Option<(f64, f64)>,
    /// An adapter's maker of a function that plays a position out, given a seed, and that function.
    pub(super) playouts: Option<(Py<PyAny>, PyOnceLock<Py<PyAny>>)>,
    copy: Py<PyAny>,
}

impl Class {
    pub(super) fn of(state: &Bound<'_, PyAny>) -> Result<Class> {
        let (py, class) = (state.py(), state.get_type());
        let has = |name: &str| state.getattr(name).is_ok_and(|method| method.is_callable());
        let name = class.qualname()?.to_string();
        if state.is_instance_of::<pyo3::types::PyType>() {
            return Err(PyTypeError::new_err(format!(
                "{state} is a class; pass an instance of it"
            ))
            .into());
        } else if let Some(missing) = ["turn", "moves", "play"].into_iter().find(|name| !has(name))
        {
            let reason = format!("{name} is not a game, since it has no method {missing}()");
            return Err(PyTypeError::new_err(reason).into());
        }
        let players = match attribute::<Vec<Bound<'_, PyAny>>>(state, "players", "") {
            Ok(Some(list)) => list.len(),
            _ => attribute(state, "players", "a number or a list")?.unwrap_or(2),
        };
        if !(1..=Payoffs::MAX_PLAYERS).contains(&players) {
            return Err(refusal(format_args!(
                "{name}.players must be from 1 to {}",
                Payoffs::MAX_PLAYERS
            )));
        }
        let is_open = state.getattr_opt("hidden")?.is_some_and(|it| it.is(PyBool::new(py, false)));
        let kind = Kind::new()
            .players(players)
            .hidden(has("information") && !is_open)
            .chance(attribute(state, "chance", "True or False")?.unwrap_or(has("probability")))
            .zero_sum(attribute(state, "zero_sum", "True or False")?.unwrap_or(players == 2));
        let is_frozen =
            class.getattr("__dataclass_params__").and_then(|it| it.getattr("frozen")?.is_truthy());
        let keys = match is_frozen.unwrap_or(false) || state.is_instance_of::<PyTuple>() {
            _ if has("key") => Keys::Method,
            true => Keys::Fields,
            false => Keys::None,
        };
        let copy = if has("copy") {
            class.getattr("copy")?
        } else {
            py.import("copy")?.getattr("deepcopy")?
        };
        let playing = match returns_position(&copy.call1((state,))?, kind)? {
            true => Playing::Returns,
            false if has("undo") => Playing::Undoes,
            false => Playing::Copies,
        };
        Ok(Class {
            name,
            kind,
            playing,
            keys,
            has_probability: has("probability"),
            has_reward: has("reward"),
            has_priority: has("priority"),
            has_deal: has("deal"),
            has_describe: has("describe"),
            has_features: has("features"),
            hooks: Hooks::of(state, has)?,
            payoff_range: attribute(state, "payoff_range", "a pair of numbers")?,
            playouts: attribute(state, "_playouts", "")?.map(|it| (it, PyOnceLock::new())),
            copy: copy.unbind(),
        })
    }

    /// The same position, in an object that [`play`](Class::play) may be given.
    pub(super) fn own<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if self.playing == Playing::Undoes { self.copied(state) } else { Ok(state.clone()) }
    }

    pub(super) fn play<'py>(
        &self,
        state: &Bound<'py, PyAny>,
        mv: &Py<PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let state =
            if self.playing == Playing::Copies { self.copied(state)? } else { state.clone() };
        let returned = state.call_method1(intern!(state.py(), "play"), (mv,))?;
        match self.playing {
            Playing::Returns if returned.is_none() => {
                Err(wrong("play()", &returned, "a position, as it did before"))
            }
            Playing::Returns => Ok(returned),
            _ => Ok(state),
        }
    }

    /// A copy, or the position itself if it cannot change.
    pub(super) fn spare<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.copy.bind(state.py()).call1((state,))
    }

    fn copied<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let copy = self.spare(state)?;
        if copy.is(state) || copy.is_none() {
            Err(wrong("copy()", &copy, "a new position"))
        } else {
            Ok(copy)
        }
    }
}

fn attribute<'py, T: FromPyObjectOwned<'py>>(
    state: &Bound<'py, PyAny>,
    name: &str,
    wanted: &str,
) -> PyResult<Option<T>> {
    let read = |value: Bound<'py, PyAny>| {
        value.extract().map_err(|_| {
            PyTypeError::new_err(format!("the game's `{name}` is {value:?}, not {wanted}"))
        })
    };
    state.getattr_opt(name)?.filter(|value| !value.is_none()).map(read).transpose()
}

/// Tries a move on a spare copy.
fn returns_position(spare: &Bound<'_, PyAny>, kind: Kind) -> PyResult<bool> {
    if spare.is_none() {
        return Err(wrong("copy()", spare, "a new position"));
    } else if matches!(turn::read(spare, kind)?, Turn::Over(_)) {
        return Ok(true);
    }
    // A fault of `moves` is reported when the search meets it.
    let first = spare.call_method0("moves")?.try_iter().ok().and_then(|mut moves| moves.next());
    let Some(first) = first.transpose()? else { return Ok(true) };
    let returned = spare.call_method1("play", (first,))?;
    Ok(!returned.is(spare) && returned.hasattr("turn")? && returned.hasattr("play")?)
}
