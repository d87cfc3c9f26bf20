//! A game that is written in Python, as an [`Entry`], which gives it all that the program does.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use plywise::game::{key_of, random_move};
use plywise::{Evaluator, Game};
use plywise_app::entry::{Entry, Plain};
use plywise_app::{Position, surviving};
use plywise_games::Notation;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use send_wrapper::SendWrapper;

use super::estimate::{Function, own_method};
use super::{Custom, Move, PendingException, digest};
use crate::failure::Result;

const EVALUATOR: &str = "evaluate";
/// The random games, and the most plies of each, that show how large an evaluator's numbers are.
const SAMPLE: (u64, u64) = (4, 50);
/// In units of a small but clear advantage: the usual lead in random play, which is also taken to be
/// that at which the odds of winning are e to 1.
const USUAL_LEAD: f64 = 4.0;

/// An entry with rules alone. It is kept for good, so starts with the same contents share one.
pub(crate) fn rules(state: &Bound<'_, PyAny>) -> Result<&'static Entry> {
    static MADE: Mutex<BTreeMap<(usize, u64), &Entry>> = Mutex::new(BTreeMap::new());
    let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = digest(state).ok().map(|contents| (state.get_type_ptr().addr(), contents));
    if let Some(entry) = key.and_then(|key| made().get(&key).copied()) {
        return Ok(entry);
    }
    let entry = &*Box::leak(Box::new(entry(state, false)?));
    made().extend(key.map(|key| (key, entry)));
    Ok(entry)
}

/// An entry that starts from `state`. One that `judges` has the class's method `evaluate`, if there is one.
pub(crate) fn entry(state: &Bound<'_, PyAny>, judges: bool) -> Result<Entry> {
    let pending = PendingException::lasting();
    // The caller may go on to change its own object.
    let start = Custom::new(&Custom::new(state, &pending)?.state(state.py())?, &pending)?;
    let title = &*state.get_type().name()?.to_string().leak();
    // One class may wrap many games. Files may know each by the class's name.
    let own = &*class_name(state)?.leak();
    let short = state.getattr_opt("_short_name")?.map(|it| it.extract::<String>()).transpose()?;
    let name = short.map_or(own, |it| &*it.leak());
    let aliases = Vec::from_iter((name != own).then_some(own)).leak();
    let sides = state.getattr("players").and_then(|it| it.extract::<Vec<String>>());
    let sides: Vec<_> = sides.into_iter().flatten().map(|side| &*side.leak()).collect();
    let mut builder = Entry::builder(name, surviving(|| start.clone())?)
        .about(title)
        .aliases(aliases)
        .sides(sides.leak())
        .senses(super::seeing::plain_senses())
        .search_within(known_to_python);
    builder = surviving(|| super::steps::take(builder, &start, state))??;
    let method = own_method(state)?.filter(|_| judges);
    let judges = method.is_some();
    let eval = Arc::new(method.map_or_else(|| state.py().None(), Bound::unbind));
    let mut function = Function { eval, unit: 1.0 };
    if judges {
        function.unit = surviving(|| unit_of(function.clone(), &start))?;
        builder = builder.clear_lead(USUAL_LEAD * function.unit);
    }
    let builder = builder.evaluator(EVALUATOR, "the class's own method", function);
    let builder = if judges { builder } else { builder.without_evaluator(EVALUATOR) };
    Ok(if start.kind().hidden { builder.build_hidden() } else { builder.build() })
}

fn class_name(state: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(state.get_type().name()?.to_string().trim_matches('_').to_lowercase())
}

/// What the file that `learn` writes calls the game. One class may wrap many games.
pub(crate) fn game_name(state: &Bound<'_, PyAny>) -> PyResult<String> {
    state.getattr_opt("_game_name")?.map_or_else(|| class_name(state), |name| name.extract())
}

/// Python keeps its state for this thread meanwhile. To make that anew for each call would take longer
/// than the call. The interpreter lock is left free, for the search's other threads.
fn known_to_python(search: &mut dyn FnMut()) {
    let search = SendWrapper::new(search);
    Python::attach(|py| py.detach(move || search.take()()));
}

/// The game of a position, if it is written in Python.
pub(crate) fn game_at(position: &Position) -> Option<&Custom> {
    position.downcast::<Plain<Custom>>().map(Borrow::borrow).or(position.downcast()).ok()
}

/// What the program calls a legal move of such a position.
pub(crate) fn name_of(position: &Position, mv: &Move) -> Result<String> {
    match position.downcast::<Plain<Custom>>() {
        Ok(game) => Ok(surviving(|| game.move_text(mv))?),
        Err(_) => Ok(position.downcast::<Custom>()?.move_text(mv)),
    }
}

pub(super) fn text_of(object: &Bound<'_, PyAny>) -> PyResult<String> {
    static TEXT_OF: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    TEXT_OF.import(object.py(), "plywise._contents", "text_of")?.call1((object,))?.extract()
}

/// An exception in one line, with the place that raised it.
pub(super) fn words_for(error: &PyErr) -> String {
    let place = Python::attach(|py| {
        let frames = py.import("traceback")?.call_method1("extract_tb", (error.traceback(py),))?;
        let last = frames.get_item(-1)?;
        PyResult::Ok(format!(" ({}, line {})", last.getattr("filename")?, last.getattr("lineno")?))
    });
    format!("{error}{}", place.unwrap_or_default())
}

/// Where a class has no key, only the same moves are known to give the same position.
impl Hash for Custom {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key().unwrap_or(self.now.way));
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ask(text_of))
    }
}

/// Pruning and analysis need the size of an advantage, and one class counts pieces where another counts
/// hundredths of them.
fn unit_of(mut estimate: Function, start: &Custom) -> f64 {
    let mut leads = Vec::new();
    for number in 0..SAMPLE.0 {
        let mut game = start.clone();
        for ply in 0..SAMPLE.1 {
            let random = key_of(&(number, ply)) as f64 / u64::MAX as f64;
            let Some(mv) = random_move(&game, random) else { break };
            game.play(&mv);
            leads.extend(game.turn().player().map(|it| estimate.evaluate(&game, it).abs()));
        }
    }
    let unit = leads.iter().sum::<f64>() / leads.len() as f64 / USUAL_LEAD;
    if unit.is_normal() { unit } else { 1.0 }
}
