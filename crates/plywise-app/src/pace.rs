use plywise::search::{AdaptiveDepth, Signal};
use plywise::{Limits, Report};

use crate::Error;

/// How hard to search each move of a game.
#[derive(Clone, Debug)]
pub struct Pace {
    limits: Limits,
    adaptive: Option<AdaptiveDepth>,
}

impl Pace {
    /// An `adaptive` depth takes the place of the limits' own.
    pub fn new(limits: Limits, adaptive: Option<AdaptiveDepth>) -> Pace {
        Pace { limits, adaptive }
    }

    pub(crate) fn require_running(&self) -> Result<(), Error> {
        match self.limits.signal.as_ref().is_some_and(Signal::is_stopped) {
            true => Err(plywise_lab::Error::Stopped.into()),
            false => Ok(()),
        }
    }

    /// Runs one move's search under the limits now in force, and adapts them to how it went.
    pub fn search<M>(
        &mut self,
        search: impl FnOnce(&Limits) -> Result<Report<M>, Error>,
    ) -> Result<Report<M>, Error> {
        let Some(adaptive) = &mut self.adaptive else { return search(&self.limits) };
        self.limits.depth = Some(adaptive.depth());
        let report = search(&self.limits)?;
        // A search that fell short of its depth says nothing of what one more ply would cost.
        let (before, fell_short) = (*adaptive, report.depth < adaptive.depth());
        adaptive.record(report.elapsed);
        if fell_short && adaptive.depth() > before.depth() {
            *adaptive = before;
        }
        Ok(report)
    }
}
