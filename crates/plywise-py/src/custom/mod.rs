//! A game that is written in Python, as a [`Game`].
//!
//! A call into Python costs more than all else in a node, so each answer is asked for once.

mod class;
mod digest;
mod estimate;
mod hidden;
mod hooks;
pub(crate) mod hosting;
mod pending;
pub(crate) mod searching;
mod seeing;
mod steps;
mod turn;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use class::{Class, Keys, Playing};
use digest::digest;
pub(crate) use estimate::estimate;
pub(crate) use pending::PendingException;
use plywise::game::{Kind, Payoffs, Pruning, key_of};
use plywise::{Game, Outcome, Turn};
use pyo3::intern;
use pyo3::prelude::*;
use seeing::senses;
pub(crate) use turn::turn_object;

use crate::failure::Result;

/// Moves are told apart by their contents, so they need no `__hash__`.
#[derive(Clone)]
pub(crate) struct Move {
    pub(crate) object: Arc<Py<PyAny>>,
    digest: u64,
}

impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| match hosting::text_of(self.object.bind(py)) {
            Ok(text) => f.write_str(&text),
            Err(_) => write!(f, "{}", self.object.bind(py)),
        })
    }
}

/// A position, and what it has already answered.
struct Frame {
    state: Py<PyAny>,
    /// A digest of the moves that led to it.
    way: u64,
    turn: OnceLock<Turn>,
    moves: OnceLock<Arc<[Move]>>,
    noisy: OnceLock<Vec<Move>>,
    key: OnceLock<u64>,
}

impl Frame {
    fn of(state: Bound<'_, PyAny>) -> Frame {
        let (turn, moves, noisy, key) = Default::default();
        Frame { state: state.unbind(), way: 0, turn, moves, noisy, key }
    }
}

pub(crate) struct Custom {
    class: Arc<Class>,
    pending: PendingException,
    now: Frame,
    earlier: Vec<Frame>,
    /// The conformance check must see what `undo` really leaves.
    trusts_undo: bool,
}

impl Custom {
    /// The caller's object is never changed.
    pub(crate) fn new(state: &Bound<'_, PyAny>, pending: &PendingException) -> Result<Custom> {
        let class = Arc::new(Class::of(state)?);
        let now = Frame::of(class.own(state)?);
        Ok(Custom { class, pending: pending.clone(), now, earlier: Vec::new(), trusts_undo: true })
    }

    pub(crate) fn distrusting_undo(self) -> Custom {
        Custom { trusts_undo: false, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.class.name
    }

    /// A copy of the position, which Python code may do with as it likes.
    pub(crate) fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.class.spare(self.now.state.bind(py))
    }

    /// The legal move that has the contents of `object`.
    pub(crate) fn find_move(&self, object: &Bound<'_, PyAny>) -> PyResult<Option<&Move>> {
        let wanted = digest(object)?;
        let moves = if matches!(self.turn(), Turn::Over(_)) { &[] } else { self.listed() };
        Ok(moves.iter().find(|mv| mv.digest == wanted))
    }

    fn ask<T>(&self, call: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<T>) -> T {
        Python::attach(|py| call(self.now.state.bind(py)))
            .unwrap_or_else(|error| self.pending.raise(error))
    }

    fn listed(&self) -> &[Move] {
        let read = |object: Bound<'_, PyAny>| {
            Ok(Move { digest: digest(&object)?, object: Arc::new(object.unbind()) })
        };
        self.now.moves.get_or_init(|| {
            self.ask(|state| {
                let moves = state.call_method0(intern!(state.py(), "moves"))?;
                let moves = moves.try_iter().map_err(|_| wrong("moves()", &moves, "a list"))?;
                moves.map(|object| object.and_then(read)).collect()
            })
        })
    }

    fn noisy(&self) -> &[Move] {
        self.now.noisy.get_or_init(|| {
            let is_noisy = |mv: &&Move| self.holds("is_noisy", Some(mv));
            self.listed().iter().filter(is_noisy).cloned().collect()
        })
    }

    fn holds(&self, method: &str, mv: Option<&Move>) -> bool {
        self.ask(|state| match mv {
            Some(mv) => state.call_method1(method, (&*mv.object,))?.is_truthy(),
            None => state.call_method0(method)?.is_truthy(),
        })
    }

    fn number_for(&self, method: &str, mv: &Move) -> f64 {
        self.ask(|state| number(method, &state.call_method1(method, (&*mv.object,))?))
    }
}

fn wrong(what: &str, found: &Bound<'_, PyAny>, wanted: &str) -> PyErr {
    pyo3::exceptions::PyTypeError::new_err(format!("{what} returned {found:?}, not {wanted}"))
}

fn number(function: &str, found: &Bound<'_, PyAny>) -> PyResult<f64> {
    found.extract().map_err(|_| wrong(&format!("{function}()"), found, "a number"))
}

impl Clone for Custom {
    fn clone(&self) -> Custom {
        Custom {
            class: self.class.clone(),
            pending: self.pending.clone(),
            now: Frame {
                way: self.now.way,
                moves: if self.trusts_undo && self.prefers_copies() {
                    self.now.moves.clone()
                } else {
                    OnceLock::new()
                },
                ..self.ask(|state| self.class.own(state).map(Frame::of))
            },
            earlier: Vec::new(),
            trusts_undo: self.trusts_undo,
        }
    }
}

impl Game for Custom {
    type Move = Move;
    const UNDO: bool = true;

    fn turn(&self) -> Turn {
        *self.now.turn.get_or_init(|| self.ask(|state| turn::read(state, self.class.kind)))
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend_from_slice(self.listed());
    }

    fn count_moves(&self, _: &mut Vec<Move>) -> usize {
        self.listed().len()
    }

    fn play(&mut self, mv: &Move) {
        let next = self.ask(|state| self.class.play(state, &mv.object).map(Frame::of));
        let next = Frame { way: key_of(&(self.now.way, mv.digest)), ..next };
        self.earlier.push(std::mem::replace(&mut self.now, next));
    }

    fn undo(&mut self, mv: &Move) {
        let mut before = self.earlier.pop().expect("a move to take back");
        if self.class.playing == Playing::Undoes {
            self.ask(|state| {
                state.call_method1(intern!(state.py(), "undo"), (&*mv.object,)).map(drop)
            });
            if !self.trusts_undo {
                (before.turn, before.moves, before.noisy, before.key) = Default::default();
            }
        }
        self.now = before;
    }

    fn prefers_copies(&self) -> bool {
        self.class.playing != Playing::Undoes
    }

    fn playout(&self, seed: u64) -> Option<Outcome> {
        let (make, made) = self.class.playouts.as_ref()?;
        self.ask(|state| {
            let py = state.py();
            let play_out = made.get_or_try_init(py, || make.call1(py, (seed >> 33,)))?.bind(py);
            let returns: Vec<f64> = play_out.call1((state,))?.extract()?;
            Ok(Some(Outcome::Points(Payoffs::new(&returns))))
        })
    }

    fn is_noisy(&self, mv: &Move) -> bool {
        self.class.hooks.has_noisy && self.noisy().contains(mv)
    }

    fn noisy_moves(&self, moves: &mut Vec<Move>) {
        if self.class.hooks.has_noisy {
            moves.extend_from_slice(self.noisy());
        }
    }

    fn pruning(&self) -> Pruning {
        self.class.hooks.pruning
    }

    fn in_danger(&self) -> bool {
        self.class.hooks.has_danger && self.holds("in_danger", None)
    }

    fn is_forcing(&self, mv: &Move) -> bool {
        self.class.hooks.has_forcing && self.holds("is_forcing", Some(mv))
    }

    fn can_pass(&self) -> bool {
        self.class.hooks.has_pass && self.holds("can_pass", None)
    }

    /// It is made on a copy, so that the class needs no way to take it back.
    fn pass(&mut self) {
        let next = self.ask(|state| {
            let spare = self.class.spare(state)?;
            let returned = spare.call_method0("pass_turn")?;
            Ok(Frame::of(if returned.is_none() { spare } else { returned }))
        });
        let next = Frame { way: key_of(&self.now.way), ..next };
        self.earlier.push(std::mem::replace(&mut self.now, next));
    }

    fn undo_pass(&mut self) {
        self.now = self.earlier.pop().expect("a pass to take back");
    }

    fn kind(&self) -> Kind {
        self.class.kind
    }

    fn probability(&self, outcome: &Move) -> f64 {
        match self.class.has_probability {
            true => self.number_for("probability", outcome),
            false => 1.0 / self.listed().len() as f64,
        }
    }

    fn reward(&self, mv: &Move) -> f64 {
        if self.class.has_reward { self.number_for("reward", mv) } else { 0.0 }
    }

    fn priority(&self, mv: &Move) -> i16 {
        if self.class.has_priority { self.number_for("priority", mv) as i16 } else { 0 }
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        self.class.payoff_range.map(|(least, most)| least..=most)
    }

    fn key(&self) -> Option<u64> {
        let key = || {
            self.ask(|state| match self.class.keys {
                Keys::Method => digest(&state.call_method0(intern!(state.py(), "key"))?),
                _ => digest(state),
            })
        };
        (self.class.keys != Keys::None).then(|| *self.now.key.get_or_init(key))
    }
}
