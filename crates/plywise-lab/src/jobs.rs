//! Numbered tasks, shared out among threads.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use plywise::search::STACK_BYTES;

use crate::Error;

/// Runs `job` on `threads` threads, which all draw on one run of numbers from 0 up to `tasks`. After
/// a failure or a panic, no more are handed out.
pub fn share<E: From<Error> + Send>(
    threads: usize,
    tasks: u64,
    job: impl Fn(&mut dyn Iterator<Item = u64>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let next = AtomicU64::new(0);
    let draw = || {
        let step = |number| (number < tasks).then(|| number + 1);
        next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, step).ok()
    };
    let job = || {
        let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut std::iter::from_fn(draw))));
        if !matches!(outcome, Ok(Ok(()))) {
            next.store(tasks, Ordering::Relaxed);
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
        let jobs: Vec<_> = (0..threads.max(1)).map(spawn).collect();
        jobs.into_iter().try_for_each(|job| {
            let job =
                job.map_err(|error| Error::Refused(format!("cannot start a thread: {error}")))?;
            job.join().unwrap_or_else(|panic| resume_unwind(panic))
        })
    })
}
