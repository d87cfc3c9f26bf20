//! A sign of life on a terminal, for work that cannot tell how far it has got.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType};
use crossterm::{execute, style::Print};

const SILENCE: Duration = Duration::from_secs(1);

struct Wait {
    began: Instant,
    last_output: Instant,
    is_shown: bool,
}

static WAIT: Mutex<Option<Wait>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<Wait>> {
    WAIT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, and counts its seconds on standard error whenever it has printed nothing for one.
pub(crate) fn during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    static TICKER: Once = Once::new();
    let began = Instant::now();
    *lock() = Some(Wait { began, last_output: began, is_shown: false });
    TICKER.call_once(|| drop(thread::spawn(tick)));
    let outcome = work();
    make_way();
    *lock() = None;
    outcome
}

fn tick() {
    loop {
        thread::sleep(SILENCE / 4);
        if let Some(wait) = lock().as_mut().filter(|it| it.last_output.elapsed() >= SILENCE) {
            let text = format!("\rworking, {} s\r", wait.began.elapsed().as_secs());
            wait.is_shown = execute!(io::stderr(), Print(text)).is_ok();
        }
    }
}

/// Takes the count away before anything else is printed.
pub(crate) fn make_way() {
    if let Some(wait) = lock().as_mut() {
        wait.last_output = Instant::now();
        if std::mem::take(&mut wait.is_shown) {
            execute!(io::stderr(), Clear(ClearType::CurrentLine)).ok();
        }
    }
}
