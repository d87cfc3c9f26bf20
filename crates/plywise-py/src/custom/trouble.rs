//! Carries an exception out of a search, whose calls to a game cannot fail.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use plywise::search::Signal;
use pyo3::PyErr;

use crate::failure::Result;

#[derive(Clone)]
pub(crate) struct Trouble {
    first: Arc<Mutex<Option<PyErr>>>,
    /// Stopped along with it, since a match would take the unwinding for a forfeit and play on.
    pub(crate) signal: Signal,
}

impl Trouble {
    /// Runs a job on a game in Python. The game's first exception takes the place of the result.
    pub(crate) fn catch<T>(job: impl FnOnce(&Trouble) -> Result<T>) -> Result<T> {
        let trouble = Trouble { first: Arc::default(), signal: Signal::cancelling() };
        let outcome = catch_unwind(AssertUnwindSafe(|| job(&trouble)));
        let first = trouble.first.lock().unwrap_or_else(PoisonError::into_inner).take();
        match first {
            Some(error) => Err(error.into()),
            None => outcome.unwrap_or_else(|panic| resume_unwind(panic)),
        }
    }

    /// Unwinds to [`catch`](Trouble::catch), and prints nothing.
    pub(super) fn raise(&self, error: PyErr) -> ! {
        self.first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.signal.stop();
        resume_unwind(Box::new(()))
    }
}
