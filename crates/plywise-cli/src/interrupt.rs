//! Holds off Ctrl-C and `kill` for long enough to keep finished work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// While it lives, an interrupt waits. When it is dropped, one that has come ends the program.
/// The default holds none.
#[derive(Default)]
pub(crate) struct Interrupts {
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
    are_let_through: Arc<AtomicBool>,
}

impl Interrupts {
    pub(crate) fn hold() -> io::Result<Interrupts> {
        let held = Interrupts::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, held.signal.clone(), signal as usize)?;
            flag::register_conditional_default(signal, held.are_let_through.clone())?;
        }
        Ok(held)
    }

    /// If an interrupt comes during `work`, runs `rescue` and ends the program. `work` is not asked to
    /// stop, since it may be waiting on a pipe.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T, rescue: impl FnOnce() + Send) -> T {
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut is_working = true;
                while is_working && self.signal.load(SeqCst) == 0 {
                    let waited = ended.recv_timeout(Duration::from_millis(20));
                    is_working = waited == Err(RecvTimeoutError::Timeout);
                }
                if self.signal.load(SeqCst) != 0 {
                    rescue();
                    self.let_through();
                }
            });
            work()
        })
    }

    /// Dying of the signal, rather than exiting, tells a shell to stop its loop too.
    fn let_through(&self) {
        self.are_let_through.store(true, SeqCst);
        if let signal @ 1.. = self.signal.load(SeqCst) {
            low_level::emulate_default_handler(signal as i32).ok();
        }
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.let_through();
    }
}
