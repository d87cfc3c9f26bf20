//! A position in Python as numbers for `learn`, each at a place that the names and indices on the way
//! to it give.

use plywise::Game;
use plywise::eval::Senses;
use plywise::game::{Kind, key_of};
use plywise::internal::Reading;
use plywise_app::entry::Plain;
use pyo3::exceptions::PyException;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyModule, PySet, PyString, PyTuple,
};

use super::{Custom, digest};
use crate::failure::Error;

const REMEDY: &str = "give it a method `features` that returns its board as a list of numbers";
/// What lies deeper is passed over.
const DEEPEST: u32 = 10;
const MOST_NUMBERS: usize = 20_000;
/// A list of up to so many items, of up to so many numbers each, is also seen as a bag of them.
const LARGEST_BAG: usize = 160;
const LARGEST_CARD: usize = 4;
/// Stands for `None`.
const NOTHING: i64 = -99;
/// Letters and names become numbers below this, of which each can have a feature.
const NAMES: u64 = 1789;
/// A fraction is told to one part in so many.
const STEPS: f64 = 16.0;

pub(super) fn senses() -> Senses<Custom> {
    Senses::numbers(|game, _, reading| read(game, reading), REMEDY).identifying(identify)
}

pub(super) fn plain_senses() -> Senses<Plain<Custom>> {
    Senses::numbers(|game, _, reading| read(std::borrow::Borrow::borrow(game), reading), REMEDY)
        .identifying(|game| identify(std::borrow::Borrow::borrow(game)))
}

/// There is none for an object that cannot be pickled.
fn identify(game: &Custom) -> Option<u64> {
    game.ask(|state| match digest(state) {
        Err(error) if error.is_instance_of::<PyException>(state.py()) => Ok(None),
        found => found.map(Some),
    })
}

fn read(game: &Custom, reading: &mut Reading) {
    reading.put(0, game.turn().player().map_or(NOTHING, |it| it as i64), false);
    // Files of boards for two know a list by its indices alone.
    let has_bags = game.kind().chance(false) != Kind::new();
    let mut reader = Reader { reading, numbers: Vec::new(), has_bags };
    game.ask(|state| match game.class.has_features {
        true => reader.value(&state.call_method0(intern!(state.py(), "features"))?, 1, 0),
        false => reader.value(state, 2, 0),
    });
}

struct Reader<'a> {
    reading: &'a mut Reading,
    numbers: Vec<i64>,
    has_bags: bool,
}

fn within(place: u64, step: u64) -> u64 {
    key_of(&(place, step))
}

impl Reader<'_> {
    fn put(&mut self, place: u64, number: i64, is_length: bool) -> PyResult<()> {
        self.reading.put(place, number, is_length);
        self.numbers.push(number);
        match self.numbers.len() > MOST_NUMBERS {
            true => Err(Error::new_err(format!(
                "a position holds over {MOST_NUMBERS} numbers; {REMEDY}"
            ))),
            false => Ok(()),
        }
    }

    fn items<'py>(
        &mut self,
        items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>,
        place: u64,
        depth: u32,
    ) -> PyResult<()> {
        self.put(place, items.len() as i64, true)?;
        let (is_bag, mut facts) = (self.has_bags && items.len() <= LARGEST_BAG, Vec::new());
        for (item, index) in items.zip(0..) {
            let start = self.numbers.len();
            self.value(&item, within(place, index), depth + 1)?;
            let numbers = &self.numbers[start..];
            facts.extend((is_bag && numbers.len() <= LARGEST_CARD).then(|| key_of(numbers)));
        }
        facts.sort_unstable();
        for copies in facts.chunk_by(|a, b| a == b) {
            self.reading.put_copies(within(!place, copies[0]), copies.len());
        }
        Ok(())
    }

    fn letters(&mut self, letters: impl Iterator<Item = u64>, place: u64) -> PyResult<()> {
        let mut placed =
            letters.zip(0..).map(|(letter, index)| (within(place, index), letter % NAMES));
        placed.try_for_each(|(place, letter)| self.put(place, letter as i64, false))
    }

    fn value(&mut self, value: &Bound<'_, PyAny>, place: u64, depth: u32) -> PyResult<()> {
        if value.is_instance_of::<PyInt>() {
            match value.extract() {
                Ok(number) => self.put(place, number, false),
                Err(_) => self.bitboard(value, place),
            }
        } else if value.is_none() {
            self.put(place, NOTHING, false)
        } else if let Ok(number) = value.cast::<PyFloat>() {
            self.put(place, (number.value() * STEPS).round() as i64, false)
        } else if depth == DEEPEST {
            Ok(())
        } else if let Ok(items) = value.cast::<PyTuple>() {
            self.items(items.iter(), place, depth)
        } else if let Ok(items) = value.cast::<PyList>() {
            self.items(items.iter(), place, depth)
        } else if let Ok(text) = value.cast::<PyString>() {
            self.letters(text.to_cow()?.chars().map(u64::from), place)
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            self.letters(bytes.as_bytes().iter().map(|&it| it.into()), place)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            dict.iter()
                .try_for_each(|(key, it)| self.value(&it, within(place, digest(&key)?), depth + 1))
        } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
            value
                .try_iter()?
                .try_for_each(|item| self.put(within(place, digest(&item?)?), 1, false))
        } else {
            self.object(value, place, depth)
        }
    }

    /// An integer of over 64 bits, a word at a time.
    fn bitboard(&mut self, value: &Bound<'_, PyAny>, place: u64) -> PyResult<()> {
        let mut rest = value.abs()?;
        for word in 0.. {
            self.put(
                place.wrapping_add(word),
                rest.bitand(u64::MAX)?.extract::<u64>()? as i64,
                false,
            )?;
            rest = rest.rshift(64)?;
            if !rest.is_truthy()? {
                break;
            }
        }
        Ok(())
    }

    fn object(&mut self, value: &Bound<'_, PyAny>, place: u64, depth: u32) -> PyResult<()> {
        static ENUM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        static INSIDES: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = value.py();
        if value.get_type().is_subclass(ENUM.import(py, "enum", "Enum")?)? {
            self.put(place, (digest(&value.getattr(intern!(py, "_name_"))?)? % NAMES) as i64, false)
        } else if depth > 0 && value.is_callable() || value.is_instance_of::<PyModule>() {
            Ok(())
        } else {
            let insides = INSIDES.import(py, "plywise._contents", "insides")?.call1((value,))?;
            self.value(&insides, place, depth + 1)
        }
    }
}
