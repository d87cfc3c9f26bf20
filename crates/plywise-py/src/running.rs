//! Long jobs: without the interpreter lock, and open to Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use plywise::search::{STACK_BYTES, Signal};
use pyo3::prelude::*;

use crate::failure::Result;

/// How long Ctrl-C may go unnoticed.
const POLL: Duration = Duration::from_millis(25);

/// Runs `job` on a thread of its own. Python hands signals to this one, which then stops the job by
/// `signal` and raises the handler's exception.
pub(crate) fn interruptible<T: Send>(
    py: Python<'_>,
    signal: &Signal,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let job = move || {
                let _running = running;
                job()
            };
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
            let (worker, mut interrupt) = (worker.map_err(PyErr::from)?, Ok(()));
            while interrupt.is_ok() && ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                interrupt = Python::attach(|py| py.check_signals()).inspect_err(|_| signal.stop());
            }
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            interrupt?;
            result
        })
    })
}
