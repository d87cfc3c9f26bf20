//! 64 bits for a Python value, from its contents.
//!
//! Python's own `hash` will not do for a key that is trusted alone: -1 and -2 share one, that of text
//! changes from run to run, and lists have none.

use plywise::game::key_of;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple};

/// A value that holds itself runs into this.
const DEEPEST: u32 = 64;

#[derive(Hash)]
enum Sort {
    None,
    Int,
    LongInt,
    Float,
    Text,
    Bytes,
    Sequence,
    Set,
}

pub(super) fn digest(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    nested(value, 0)
}

fn nested(value: &Bound<'_, PyAny>, depth: u32) -> PyResult<u64> {
    let chain = |key, item: Bound<'_, PyAny>| Ok(key_of(&(key, nested(&item, depth + 1)?)));
    if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(number) => Ok(key_of(&(Sort::Int, number))),
            Err(_) => Ok(key_of(&(
                Sort::LongInt,
                value.call_method1("__format__", ("x",))?.str()?.to_cow()?,
            ))),
        }
    } else if depth == DEEPEST {
        Err(PyTypeError::new_err(format!(
            "a move or key holds itself, or is nested over {DEEPEST} deep; make it of numbers, text and tuples"
        )))
    } else if let Ok(items) = value.cast::<PyTuple>() {
        items.iter().try_fold(key_of(&Sort::Sequence), chain)
    } else if let Ok(items) = value.cast::<PyList>() {
        items.iter().try_fold(key_of(&Sort::Sequence), chain)
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(key_of(&(Sort::Text, text.to_cow()?)))
    } else if value.is_none() {
        Ok(key_of(&Sort::None))
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(key_of(&(Sort::Bytes, bytes.as_bytes())))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(key_of(&(Sort::Float, number.value().to_bits())))
    } else if let Ok(dict) = value.cast::<PyDict>() {
        unordered(&dict.items(), depth)
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        unordered(value, depth)
    } else {
        static CONTENTS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let contents = CONTENTS.import(value.py(), "plywise._contents", "contents")?;
        nested(&contents.call1((value,))?, depth + 1)
    }
}

fn unordered(items: &Bound<'_, PyAny>, depth: u32) -> PyResult<u64> {
    let add = |sum: u64, item: PyResult<Bound<'_, PyAny>>| {
        PyResult::Ok(sum.wrapping_add(nested(&item?, depth + 1)?))
    };
    Ok(key_of(&(Sort::Set, items.try_iter()?.try_fold(0, add)?)))
}
