//! The members of a class that are steps of its entry's builder.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;

use plywise_app::entry::{Builder, Plain};
use plywise_games::layout::{Layout, Piece, Place, Surface};
use plywise_games::{Rule, Rules, Style};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{Custom, Move, wrong};
use crate::failure::{Result, refusal};

type Steps = Builder<Custom, Plain<Custom>>;

pub(super) fn take(mut builder: Steps, start: &Custom, state: &Bound<'_, PyAny>) -> Result<Steps> {
    let has = |name: &str| state.getattr(name).is_ok_and(|method| method.is_callable());
    if has("move_name") {
        builder = builder.move_names(|game, mv| game.text_for("move_name", mv));
    }
    if has("move_notation") {
        builder = builder.notation(Style::Algebraic, |game, mv| game.text_for("move_notation", mv));
    }
    if has("to_text") && has("from_text") {
        let write = |game: &Custom| game.ask(|it| text("to_text()", it.call_method0("to_text")?));
        builder = builder.positions(write, |start: &Custom, text: &str| {
            start.another(|state| state.call_method1("from_text", (text,)))
        });
    }
    if has("with_rules") {
        builder = with_rules(builder, start.clone(), state)?;
    }
    let class = state.py().import("plywise._game")?.getattr("Grid")?;
    let Some(grid) =
        state.getattr_opt("grid")?.filter(|it| it.is_instance(&class).unwrap_or(false))
    else {
        return Ok(builder);
    };
    if !(has("piece") && has("route")) {
        return Err(refusal("grid: it needs the methods piece() and route()"));
    } else if has("picture") {
        let start = AssertUnwindSafe(start.clone());
        builder = builder.pictures(move |piece| Custom::picture(&start, piece));
    }
    let size = (grid.getattr("columns")?.extract()?, grid.getattr("rows")?.extract()?);
    let is_chequered = grid.getattr("chequered")?.is_truthy()?;
    let mut layout =
        Layout::new(if is_chequered { Surface::Chessboard } else { Surface::Discs }, size);
    layout.bottom = grid.getattr("bottom")?.extract()?;
    Ok(builder.grid(layout, Custom::piece, move |game, mv| game.route(mv, size)))
}

fn with_rules(builder: Steps, start: Custom, state: &Bound<'_, PyAny>) -> Result<Steps> {
    let mut rules = Vec::new();
    for (key, rule) in state.getattr("rules")?.extract::<crate::Dict<'_>>().map_err(PyErr::from)? {
        let field = |name| PyResult::Ok(&*rule.getattr(name)?.str()?.to_string().leak());
        rules.push(Rule::new(key.to_string().leak(), field("default")?, field("about")?));
    }
    Ok(builder.rules(&rules.clone(), move |chosen: &Rules| {
        let value = |rule: &Rule| (rule.key, chosen.get(rule.key).unwrap_or(rule.default));
        let values: HashMap<_, _> = rules.iter().map(value).collect();
        start.another(|state| state.call_method1("with_rules", (values,)))
    }))
}

fn text(method: &str, found: Bound<'_, PyAny>) -> PyResult<String> {
    found.extract().map_err(|_| wrong(method, &found, "text"))
}

impl Custom {
    pub(super) fn text_for(&self, method: &str, mv: &Move) -> String {
        self.ask(|state| text(&format!("{method}()"), state.call_method1(method, (&*mv.object,))?))
    }

    /// The position that `make` gives of a copy of this one, or the words of its `ValueError`.
    fn another(
        &self,
        make: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>,
    ) -> std::result::Result<Custom, String> {
        self.ask(|state| match make(&self.class.spare(state)?) {
            Ok(next) => Custom::new(&next, &self.pending).map(Ok).map_err(|it| it.0),
            Err(error) if error.is_instance_of::<PyValueError>(state.py()) => {
                Ok(Err(error.value(state.py()).to_string()))
            }
            Err(error) => Err(error),
        })
    }

    fn piece(&self, place: Place) -> Option<Piece> {
        self.ask(|state| {
            let found = state.call_method1("piece", place)?;
            let bare = found.extract::<Option<usize>>().map(|it| it.map(|it| (it, String::new())));
            let piece = bare.or_else(|_| found.extract().map(Some)).map_err(|_: PyErr| {
                wrong("piece()", &found, "None, a player, or a player and a symbol")
            })?;
            Ok(piece.map(|(owner, symbol)| Piece::new(owner, "piece", symbol)))
        })
    }

    fn route(&self, mv: &Move, (columns, rows): (u8, u8)) -> Vec<Place> {
        self.ask(|state| {
            let found = state.call_method1("route", (&*mv.object,))?;
            let route = found.extract::<Vec<[u8; 2]>>().ok();
            let route = route.filter(|it| it.iter().all(|it| it[0] < columns && it[1] < rows));
            let route =
                route.ok_or_else(|| wrong("route()", &found, "a list of the grid's places"));
            Ok(route?.into_iter().map(Place::from).collect())
        })
    }

    fn picture(&self, piece: &Piece) -> Option<String> {
        self.ask(|state| {
            let found = state.call_method1("picture", (piece.owner, &piece.symbol))?;
            (!found.is_none()).then(|| text("picture()", found)).transpose()
        })
    }
}
