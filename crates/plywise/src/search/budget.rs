//! Holds a running search to its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::{Limits, Signal};
use crate::Error;

/// Why a search unwinds before it has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit,
    /// A proof has used its allowance, and may be taken up again.
    Impatient,
    NoMoves,
    MovesVary,
    BadJudgement,
    UndeclaredChance,
    NotANumber,
    TooDeep,
    InexactPoints,
    NegativeOdds,
    OddsDoNotSum,
    OutsideDomain,
    MemoryFull,
}

impl Halt {
    /// `max_ply` is the longest line that the halted search can follow.
    pub(crate) fn into_error(self, max_ply: u32) -> Error {
        match self {
            Halt::Limit | Halt::Impatient => Error::Unfinished,
            Halt::TooDeep => Error::TooDeep(max_ply),
            Halt::NoMoves => Error::Contract("`turn` names a player, but no move is listed"),
            Halt::MovesVary => Error::Contract("one position lists different moves at different times"),
            Halt::BadJudgement => Error::Request(
                "the evaluator must judge each position of a batch, and give each move a prior of 0 \
                 or more, or give none"
                    .into(),
            ),
            Halt::UndeclaredChance => {
                Error::Contract("`turn` says that chance acts, but `kind` declares no chance")
            }
            Halt::NotANumber => Error::Contract("an estimate, payoff or reward is NaN"),
            Halt::NegativeOdds => Error::Contract("a probability is negative or NaN"),
            Halt::OddsDoNotSum => Error::Contract("the probabilities of chance do not sum to 1"),
            Halt::OutsideDomain => Error::Utility(
                "the game can reach a total outside the utility's domain: log needs more than 0, \
                 powers need 0 or more, and exp must not overflow"
                    .into(),
            ),
            Halt::MemoryFull => Error::MemoryFull,
            Halt::InexactPoints => Error::Unsuitable {
                algorithm: "the solver",
                reason: "its points are not all multiples of 0.001 within ±999,000",
                instead: "alphabeta",
            },
        }
    }
}

/// How many times a soft limit a search may run to.
const SOFT_OVERRUN: u64 = 20;

/// The limits of one search, shared by its threads.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    start: Instant,
    target: Option<Duration>,
    deadline: Option<Duration>,
    most_nodes: Option<u64>,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(limits: &'a Limits) -> Budget<'a> {
        let (target, most) = limits.clock.map(|clock| clock.allot()).unzip();
        let overrun = limits.soft_nodes.map(|nodes| nodes.saturating_mul(SOFT_OVERRUN));
        Budget {
            limits,
            start: Instant::now(),
            target,
            deadline: limits.time.into_iter().chain(most).min(),
            most_nodes: limits.nodes.into_iter().chain(limits.playouts).chain(overrun).min(),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The depth limit, within what the search can reach.
    pub(crate) fn depth(&self, most: u32) -> u32 {
        self.limits.depth.unwrap_or(most).clamp(1, most)
    }

    /// Whether the search may have to answer in the middle of a depth.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.deadline.is_some()
            || self.most_nodes.is_some()
            || self.limits.signal.as_ref().is_some_and(Signal::wants_answer)
    }

    /// The positions that all threads have reported.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// The time for this move: its limit, or its share of the clock.
    pub(crate) fn time(&self) -> Option<Duration> {
        self.deadline.into_iter().chain(self.target).min()
    }

    /// Whether this share of the time has gone, or the search is to stop.
    pub(crate) fn has_spent(&self, share: f64) -> bool {
        self.is_stopped() || self.time().is_some_and(|it| self.elapsed() > it.mul_f64(share))
    }

    /// Halts every thread once the guard is dropped, even by a panic in the game.
    pub(crate) fn finish_on_drop(&self) -> impl Drop {
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        Finish(&self.finished)
    }

    /// Whether `share` of the time that the clock suggests for this move has gone. Time spent
    /// pondering counts, since it went into the same search. A soft limit on nodes counts in full, by
    /// the positions reported so far.
    pub(crate) fn has_used(&self, share: f64) -> bool {
        self.limits.soft_nodes.is_some_and(|nodes| self.nodes() >= nodes)
            || self.target.is_some_and(|target| {
                self.clock_start().is_some()
                    && self.elapsed().as_secs_f64() >= target.as_secs_f64() * share
            })
    }

    fn clock_start(&self) -> Option<Instant> {
        match &self.limits.signal {
            Some(signal) => signal.clock_start(self.start),
            None => Some(self.start),
        }
    }

    fn is_late(&self, now: Instant) -> bool {
        (self.deadline.zip(self.clock_start()))
            .is_some_and(|(deadline, start)| now.saturating_duration_since(start) >= deadline)
    }

    fn is_stopped(&self) -> bool {
        self.finished.load(Ordering::Relaxed)
            || self.limits.signal.as_ref().is_some_and(|signal| signal.is_stopped())
    }
}

/// One thread's count of nodes. It consults the budget only now and then.
pub(crate) struct Meter<'a> {
    pub(crate) budget: &'a Budget<'a>,
    nodes: u64,
    reported: u64,
    next_check: u64,
    interval: u64,
    last_check: Instant,
    /// Until it has searched this many positions, the thread lets its time run over.
    pub(crate) grace: u64,
}

impl<'a> Meter<'a> {
    /// The interval adapts to about this much time, so that slow games stop as promptly as fast.
    const CHECK_EVERY: Duration = Duration::from_micros(200);
    const LONGEST_INTERVAL: u64 = 1024;

    pub(crate) fn new(budget: &'a Budget<'a>) -> Meter<'a> {
        let last_check = budget.start;
        Meter { budget, nodes: 0, reported: 0, next_check: 0, interval: 1, last_check, grace: 0 }
    }

    /// Counts a position, unless a limit forbids searching it.
    #[inline(always)]
    pub(crate) fn count(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Time counts again from the next position.
    pub(crate) fn end_grace(&mut self) {
        if std::mem::take(&mut self.grace) > 0 {
            self.next_check = self.nodes;
        }
    }

    /// The positions that this thread has searched.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The positions that all threads have reported, this one's up to now.
    pub(crate) fn total_nodes(&mut self) -> u64 {
        let fresh = self.nodes - self.reported;
        self.reported = self.nodes;
        self.budget.nodes.fetch_add(fresh, Ordering::Relaxed) + fresh
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        let allowed = self.budget.most_nodes.unwrap_or(u64::MAX);
        let left = allowed.saturating_sub(self.total_nodes());
        let now = Instant::now();
        let is_late = self.nodes >= self.grace && self.budget.is_late(now);
        if left == 0 || is_late || self.budget.is_stopped() {
            return Err(Halt::Limit);
        }
        self.interval = if now.saturating_duration_since(self.last_check) < Meter::CHECK_EVERY {
            (self.interval * 2).min(Meter::LONGEST_INTERVAL)
        } else {
            (self.interval / 2).max(1)
        };
        self.last_check = now;
        self.next_check = self.nodes + self.interval.min(left);
        Ok(())
    }
}
