//! Who acts, as Python says it.

use plywise::game::{Kind, Payoffs};
use plywise::{Outcome, Turn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use pyo3::{IntoPyObjectExt, intern};

use super::wrong;
use crate::failure::Error;

struct Names {
    chance: Py<PyAny>,
    draw: Py<PyAny>,
    win: Py<PyAny>,
    points: Py<PyAny>,
}

fn names(py: Python<'_>) -> PyResult<&Names> {
    static NAMES: PyOnceLock<Names> = PyOnceLock::new();
    NAMES.get_or_try_init(py, || {
        let module = py.import("plywise._game")?;
        let get = |name| module.getattr(name).map(Bound::unbind);
        Ok(Names {
            chance: get("CHANCE")?,
            draw: get("DRAW")?,
            win: get("Win")?,
            points: get("Points")?,
        })
    })
}

pub(crate) fn turn_object(py: Python<'_>, turn: Turn) -> PyResult<Bound<'_, PyAny>> {
    let names = names(py)?;
    match turn {
        Turn::Player(player) => player.into_bound_py_any(py),
        Turn::Chance => Ok(names.chance.bind(py).clone()),
        Turn::Over(Outcome::Draw) => Ok(names.draw.bind(py).clone()),
        Turn::Over(Outcome::Win(player)) => names.win.bind(py).call1((player,)),
        Turn::Over(Outcome::Points(payoffs)) => {
            names.points.bind(py).call1(PyTuple::new(py, payoffs.as_slice())?)
        }
    }
}

/// Calls a position's `turn`.
pub(super) fn read(state: &Bound<'_, PyAny>, kind: Kind) -> PyResult<Turn> {
    let py = state.py();
    let (found, names) = (state.call_method0(intern!(py, "turn"))?, names(py)?);
    let player = |number: &Bound<'_, PyAny>| {
        number.extract().ok().filter(|player| *player < kind.players).ok_or_else(|| {
            let wanted = format!(
                "a player from 0 to {}, CHANCE, Win(player), DRAW or Points(...)",
                kind.players - 1
            );
            wrong("turn()", &found, &wanted)
        })
    };
    if found.get_type().is(&names.win) {
        Ok(Turn::Over(Outcome::Win(player(&found.getattr(intern!(py, "player"))?)?)))
    } else if found.get_type().is(&names.points) {
        let payoffs = found.getattr(intern!(py, "payoffs"))?.extract::<Vec<f64>>().ok();
        match payoffs.filter(|payoffs| payoffs.len() == kind.players) {
            Some(payoffs) => Ok(Turn::Over(Outcome::Points(Payoffs::new(&payoffs)))),
            None => Err(wrong(
                "turn()",
                &found,
                &format!("a number for each of {} players", kind.players),
            )),
        }
    } else if found.is(&names.draw) {
        Ok(Turn::Over(Outcome::Draw))
    } else if !found.is(&names.chance) {
        player(&found).map(Turn::Player)
    } else if kind.chance {
        Ok(Turn::Chance)
    } else {
        Err(Error::new_err("turn() returned CHANCE, so the class needs `chance = True`"))
    }
}
