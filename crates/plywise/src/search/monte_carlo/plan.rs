//! The settings of one search.

use crate::Error;
use crate::eval::{Advice, squash};
use crate::search::Options;
use crate::search::budget::Halt;
use crate::search::model::{Cast, Role};

/// A playout that runs this long is cut short, and counts what it has earned.
pub(super) const LONGEST_PLAYOUT: u32 = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) cast: Cast,
    pub(super) exploration: f32,
    /// Unless it is set, it follows from the number of moves.
    pub(super) rave: Option<f32>,
    pub(super) rollouts: f64,
    pub(super) noise: f32,
    pub(super) batch: usize,
    /// Whether several playouts are under way at once.
    pub(super) is_crowded: bool,
    /// Whether one number tells what a result is worth to everyone, so that results can be proven.
    pub(super) proves: bool,
    /// Whether a win outranks any number.
    pub(super) ranks_wins: bool,
    pub(super) depth: u32,
    pub(super) scale: Scale,
}

/// How estimates become payoffs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// None has been past ±1 so far.
    Untested,
    /// The game is played for points, and so are they.
    Points,
    /// The game is won or lost, and an estimate of this size is worth half a win.
    Squashed(f64),
}

impl Plan {
    pub(super) fn new(cast: Cast, options: &Options, advice: Advice) -> Result<Plan, Error> {
        options.check_monte_carlo()?;
        if cast.root >= cast.kind.players {
            return Err(Error::Contract("`turn` names a player that `kind` does not declare"));
        }
        let proves = !cast.has(Role::Selfish);
        let rollouts = options.rollouts.unwrap_or(advice.rollouts);
        Ok(Plan {
            cast,
            exploration: options.exploration.unwrap_or(advice.exploration) as f32,
            rave: if rollouts > 0.0 { options.rave.map(|it| it as f32) } else { Some(0.0) },
            rollouts,
            noise: options.noise as f32,
            batch: options.batch,
            is_crowded: options.batch > 1 || options.threads > 1,
            proves,
            ranks_wins: proves && !cast.averages(),
            depth: LONGEST_PLAYOUT,
            scale: if advice.gives_payoffs { Scale::Points } else { Scale::Untested },
        })
    }

    pub(super) fn estimates(&self) -> bool {
        self.rollouts < 1.0
    }

    /// How many playouts of its own a move's record as a later move is worth, at the most. The wider
    /// a game is, the less the order of its moves tends to matter, and the scarcer playouts are.
    pub(super) fn rave_among(&self, moves: usize) -> f32 {
        self.rave.unwrap_or((moves * moves) as f32 / 8.0)
    }

    /// How often a leaf is visited before it grows. One random playout says too little to be worth a node.
    pub(super) fn ripe_after(&self, siblings: usize) -> u32 {
        if self.estimates() { 0 } else { 1 + siblings.min(64) as u32 / 16 }
    }

    pub(super) fn payoff(&self, estimate: f64) -> Result<f64, Halt> {
        match self.scale {
            _ if estimate.is_nan() => Err(Halt::NotANumber),
            Scale::Untested if estimate.abs() > 1.0 => Err(Halt::Impatient),
            Scale::Squashed(half) => Ok(squash(estimate.clamp(-1e9, 1e9), half)),
            _ => Ok(estimate.clamp(-1e9, 1e9)),
        }
    }
}
