use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use derive_setters::Setters;
use web_time::Instant;

/// When a search ends. The first limit reached ends it; with none, it runs until it is sure.
///
/// ```
/// use std::time::Duration;
///
/// let limits = plywise::Limits::new().depth(12).time(Duration::from_millis(250));
/// assert_eq!(limits.nodes, None);
/// ```
#[derive(Clone, Debug, Default, Setters)]
#[non_exhaustive]
pub struct Limits {
    /// How many players' moves to look ahead. 0 counts as 1.
    #[setters(strip_option)]
    pub depth: Option<u32>,
    /// How many positions to search, on all threads together.
    #[setters(strip_option)]
    pub nodes: Option<u64>,
    /// After this many positions no new depth is begun, so the answer is that of a whole one. A depth
    /// that runs on to 20 times as many is cut short.
    #[setters(strip_option)]
    pub soft_nodes: Option<u64>,
    /// How many playouts Monte Carlo search makes. The other searches take it for a limit on positions.
    #[setters(strip_option)]
    pub playouts: Option<u64>,
    /// How long to search.
    #[setters(strip_option)]
    pub time: Option<Duration>,
    /// The player's clock, of which the search takes a fair share.
    #[setters(strip_option)]
    pub clock: Option<Clock>,
    /// Control from another thread.
    #[setters(strip_option)]
    pub signal: Option<Signal>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Limits {
        Limits::default()
    }
}

/// A limit of time alone.
impl From<Duration> for Limits {
    fn from(time: Duration) -> Limits {
        Limits::new().time(time)
    }
}

/// The time that a player has for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Setters)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    #[setters(skip)]
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before the clock is refilled, if it ever is.
    #[setters(strip_option)]
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// Kept back for the move to reach whoever holds the clock.
    const RESERVE: Duration = Duration::from_millis(30);
    /// How many more moves a game is assumed to last.
    const HORIZON: u32 = 30;

    /// A clock with no increment.
    pub fn new(remaining: Duration) -> Clock {
        Clock { remaining, increment: Duration::ZERO, moves_to_go: None }
    }

    /// The time after which no new depth should start, and the time at which the search must end.
    pub(crate) fn allot(self) -> (Duration, Duration) {
        let usable = self.remaining - Clock::RESERVE.min(self.remaining / 2);
        let moves = self.moves_to_go.unwrap_or(Clock::HORIZON).clamp(1, Clock::HORIZON);
        let share = (usable / moves).saturating_add(self.increment / 4 * 3);
        let most = if moves == 1 { usable } else { usable / 4 * 3 };
        // The last depth started runs on past the target, so the target is short of the share.
        ((share / 3 * 2).min(most), share.saturating_mul(3).min(most))
    }
}

/// Stops a search, or ends its pondering, from another thread. Clones control the same search.
///
/// ```
/// use plywise::{Limits, search::Signal};
///
/// let signal = Signal::new();
/// let limits = Limits::new().signal(signal.clone());
/// signal.stop(); // A search under `limits` now returns its best move so far.
/// ```
#[derive(Clone, Debug, Default)]
pub struct Signal(Arc<SignalState>);

#[derive(Debug, Default)]
struct SignalState {
    stopped: AtomicBool,
    ponders: bool,
    cancels: bool,
    ponder_hit: OnceLock<Instant>,
}

impl Signal {
    /// A signal for an ordinary search.
    pub fn new() -> Signal {
        Signal::default()
    }

    /// A signal for a search on the opponent's time: the time limit and the clock do not run until
    /// [`ponder_hit`](Signal::ponder_hit).
    pub fn pondering() -> Signal {
        Signal(Arc::new(SignalState { ponders: true, ..SignalState::default() }))
    }

    /// A signal for a search whose answer is not wanted once it is stopped. The search spends nothing
    /// on having a good one ready, so it runs just as it would with no signal.
    pub fn cancelling() -> Signal {
        Signal(Arc::new(SignalState { cancels: true, ..SignalState::default() }))
    }

    /// Ends the search.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    /// The opponent has played the expected move, so time runs from now.
    pub fn ponder_hit(&self) {
        self.0.ponder_hit.get_or_init(Instant::now);
    }

    /// Whether [`stop`](Signal::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.0.ponders && self.0.ponder_hit.get().is_none()
    }

    pub(crate) fn wants_answer(&self) -> bool {
        !self.0.cancels
    }

    /// When time began to run for a search begun at `start`, unless it is still pondering.
    pub(crate) fn clock_start(&self, start: Instant) -> Option<Instant> {
        if self.0.ponders { self.0.ponder_hit.get().copied() } else { Some(start) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_always_takes_the_most_never_runs_out_of_time() {
        for (start, increment) in [(100, 0), (1000, 10), (60_000, 0), (50, 5000)] {
            let mut clock = Clock::new(Duration::from_millis(start))
                .increment(Duration::from_millis(increment));
            for moves_left in (1..=40).rev() {
                let (target, most) = clock.moves_to_go(moves_left).allot();
                assert!(Duration::ZERO < target && target <= most && most < clock.remaining);
                clock.remaining = clock.remaining - most + clock.increment;
            }
        }
    }
}
