//! Carries an exception out of a search, whose calls to a game cannot fail.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use plywise::search::Signal;
use pyo3::prelude::*;

use super::hosting;
use crate::failure::Result;

/// The latest exception of a game that outlives any one job, and its words in the error that it caused.
static LATEST: Mutex<Option<(String, PyErr)>> = Mutex::new(None);

#[derive(Clone)]
pub(crate) struct PendingException {
    /// Only a job has it.
    first: Option<Arc<Mutex<Option<PyErr>>>>,
    /// Stopped along with it, since a match would take the unwinding for a forfeit and play on.
    pub(crate) signal: Signal,
}

impl PendingException {
    /// Runs a job on a game in Python. The game's first exception takes the place of the result.
    pub(crate) fn catch<T>(job: impl FnOnce(&PendingException) -> Result<T>) -> Result<T> {
        PendingException::catch_under(Signal::cancelling(), job)
    }

    /// The same, for a job that someone else may stop.
    pub(crate) fn catch_under<T>(
        signal: Signal,
        job: impl FnOnce(&PendingException) -> Result<T>,
    ) -> Result<T> {
        let first = Arc::new(Mutex::new(None));
        let pending = PendingException { first: Some(first.clone()), signal };
        let outcome = catch_unwind(AssertUnwindSafe(|| job(&pending)));
        let first = first.lock().unwrap_or_else(PoisonError::into_inner).take();
        match first {
            Some(error) => Err(error.into()),
            None => outcome.unwrap_or_else(|panic| resume_unwind(panic)),
        }
    }

    /// For a game in an entry. Its exceptions are reported as a Rust game's panics are.
    pub(super) fn lasting() -> PendingException {
        PendingException { first: None, signal: Signal::new() }
    }

    /// The exception of such a game that an error's `message` tells of, with that as a note.
    pub(crate) fn behind(message: &str) -> Option<PyErr> {
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        let (words, error) = latest.take_if(|(words, _)| message.contains(&*words))?;
        drop(latest);
        let place = message.replace(&words, "").replace("panicked", "raised this");
        let note = place.trim_end_matches([':', ' ']);
        Python::attach(|py| error.value(py).call_method1("add_note", (note,)).map(drop)).ok();
        Some(error)
    }

    /// Unwinds to [`catch`](PendingException::catch) or to the entry's guard, and prints nothing.
    pub(crate) fn raise(&self, error: PyErr) -> ! {
        let Some(first) = &self.first else {
            let words = hosting::words_for(&error).replace(char::is_control, " ");
            let earlier = (LATEST.lock().unwrap_or_else(PoisonError::into_inner))
                .replace((words.clone(), error));
            drop(earlier);
            resume_unwind(Box::new(words))
        };
        first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.signal.stop();
        resume_unwind(Box::new(()))
    }
}
