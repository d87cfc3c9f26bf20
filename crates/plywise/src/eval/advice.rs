//! What an evaluator tells a search beside its estimates.

use smart_default::SmartDefault;

use crate::game::Pruning;

/// How an evaluator is best searched with. [`Options`](crate::search::Options) that are set, and an
/// algorithm that is named, go before it.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault)]
#[non_exhaustive]
pub struct Advice {
    /// It calls every position even, so random playouts judge better.
    pub is_blind: bool,
    /// `auto` should take Monte Carlo search, unless it is given a depth.
    pub monte_carlo: bool,
    /// For the engine, in place of the game's own.
    pub pruning: Option<Pruning>,
    /// The default of [`Options::exploration`](crate::search::Options::exploration).
    #[default(0.5)]
    pub exploration: f64,
    /// The default of [`Options::rollouts`](crate::search::Options::rollouts).
    pub rollouts: f64,
    /// Its expectations are known to be payoffs, so a search need not find out their scale.
    pub(crate) gives_payoffs: bool,
}

impl Advice {
    /// Nothing out of the ordinary.
    pub fn new() -> Advice {
        Advice::default()
    }

    /// That of an evaluator which knows nothing.
    pub fn blind() -> Advice {
        Advice { is_blind: true, rollouts: 1.0, ..Advice::new() }
    }
}

/// What an evaluator makes of one position of a [batch](super::Evaluator::judge_batch).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// As [`Evaluator::expectation`](super::Evaluator::expectation) gives it.
    pub expectation: f64,
    /// As [`Evaluator::priors`](super::Evaluator::priors) gives them, or none.
    pub priors: Vec<f32>,
}

impl Judgement {
    /// The `priors` may be empty.
    pub fn new(expectation: f64, priors: Vec<f32>) -> Judgement {
        Judgement { expectation, priors }
    }
}
