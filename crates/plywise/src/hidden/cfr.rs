//! Runs a regret minimiser until its strategy is good enough, or a limit ends it.

use std::time::Duration;

use super::discounted::Discounted;
use super::register::strategy_of;
use super::sampling::Sampler;
use super::textbook::Vanilla;
use super::{Assessment, ExtensiveForm, Strategy, Subject};
use crate::named::named;
use crate::search::Signal;
use crate::search::budget::{Budget, Meter};
use crate::{Error, Limits};

/// Where the target may never be met, and nothing else would end the work.
const USUAL_ITERATIONS: u64 = 100_000;

named! {
    /// A kind of counterfactual regret minimisation.
    #[derive(Default)]
    pub enum Method as "method" {
        /// Predictive for a small game, and else discounted.
        #[default]
        Auto = "auto",
        /// As it is taught, and slow.
        Textbook = "textbook",
        /// Early regrets fade. The fastest for most card and dice games.
        Discounted = "discounted",
        /// Expects the last regrets to come again. The fastest for matrices.
        Predictive = "predictive",
        /// Draws the others' moves, and so needs no room for the whole tree.
        Sampling = "sampling",
    }
}

/// What [`Cfr`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium {
    /// Every player's.
    pub strategy: Strategy,
    /// How good it is. There is none if the game was sampled, and is too large to hold.
    pub assessment: Option<Assessment>,
    /// Whether the game is one in which the method [is sure](ExtensiveForm::promises_equilibrium) to
    /// approach an equilibrium. If not, only the assessment's gains say how near it came.
    pub is_promised: bool,
    /// Whether sampling ended because the sets that it had met filled the memory.
    pub is_memory_full: bool,
    /// The one that was used.
    pub method: Method,
    /// Each lets every player learn once.
    pub iterations: u64,
    /// The time taken, with that of unfolding the game.
    pub elapsed: Duration,
}

/// Counterfactual regret minimisation, which finds an equilibrium of a game with hidden information.
///
/// The first limit reached ends it. With no limit on time or iterations, it makes at most 100,000 if it
/// samples or if no equilibrium is promised. It runs on one thread. [`hidden`](super) has an example.
#[derive(Clone, Debug)]
pub struct Cfr {
    method: Method,
    exploitability: f64,
    iterations: Option<u64>,
    limits: Limits,
    memory: usize,
    seed: u64,
}

impl Cfr {
    /// The fastest method, until the exploitability is 0.001.
    pub fn new() -> Cfr {
        Cfr {
            method: Method::Auto,
            exploitability: 0.001,
            iterations: None,
            limits: Limits::new(),
            memory: ExtensiveForm::MEMORY,
            seed: 0,
        }
    }

    /// Sets the method.
    pub fn method(self, method: Method) -> Cfr {
        Cfr { method, ..self }
    }

    /// Sets the [exploitability](Assessment::exploitability) that is good enough. 0 needs another limit.
    pub fn exploitability(self, exploitability: f64) -> Cfr {
        Cfr { exploitability, ..self }
    }

    /// Limits the iterations.
    pub fn iterations(self, iterations: u64) -> Cfr {
        Cfr { iterations: Some(iterations), ..self }
    }

    /// Limits the time. The game is unfolded, and the result judged, however long that takes.
    pub fn time(self, time: Duration) -> Cfr {
        Cfr { limits: self.limits.time(time), ..self }
    }

    /// Lets another thread stop it.
    pub fn signal(self, signal: Signal) -> Cfr {
        Cfr { limits: self.limits.signal(signal), ..self }
    }

    /// Sets about how many bytes it may take; [`ExtensiveForm::MEMORY`] by default.
    pub fn memory(self, memory: usize) -> Cfr {
        Cfr { memory, ..self }
    }

    /// Picks other samples.
    pub fn seed(self, seed: u64) -> Cfr {
        Cfr { seed, ..self }
    }

    /// Fails as [`ExtensiveForm::new`] does, except that sampling takes a game of any size.
    pub fn solve<'a>(&self, game: impl Into<Subject<'a>>) -> Result<Equilibrium, Error> {
        self.run(game.into(), &mut |_, _| {})
    }

    /// As [`solve`](Cfr::solve). Now and then `progress` gets the iterations so far, and the assessment.
    pub fn solve_with<'a>(
        &self,
        game: impl Into<Subject<'a>>,
        mut progress: impl FnMut(u64, &Assessment),
    ) -> Result<Equilibrium, Error> {
        self.run(game.into(), &mut progress)
    }

    fn run(
        &self,
        Subject { mut walk, form }: Subject<'_>,
        progress: &mut dyn FnMut(u64, &Assessment),
    ) -> Result<Equilibrium, Error> {
        let is_limited = self.iterations.is_some() || self.limits.time.is_some();
        if !(self.exploitability > 0.0 || self.exploitability == 0.0 && is_limited) {
            let reason = "the exploitability must be more than 0, or 0 with another limit";
            return Err(Error::Request(reason.into()));
        }
        let (budget, samples) = (Budget::start(&self.limits), self.method == Method::Sampling);
        let room = if samples { self.memory / 2 } else { self.memory };
        let grow = || ExtensiveForm::grow(&mut *walk, room, self.limits.signal.as_ref());
        let grown = match form.is_none().then(grow) {
            Some(Err(Error::TooLarge { .. })) if samples => None,
            grown => grown.transpose()?,
        };
        let form = form.or(grown.as_ref());
        let players = walk.players().len();
        let is_promised = form.map_or(players == 1 || players == 2 && walk.is_zero_sum(), |it| {
            it.promises_equilibrium()
        });
        let method = match (self.method, form) {
            (Method::Auto, Some(form)) if form.information_sets() <= 100 => Method::Predictive,
            (Method::Auto, _) => Method::Discounted,
            (method, _) => method,
        };
        let mut learner = match (method, form) {
            (Method::Sampling, _) | (_, None) => {
                let memory = self.memory.saturating_sub(grown.as_ref().map_or(0, |it| it.bytes));
                let sampler = Sampler::new(&mut *walk, Meter::new(&budget), memory, self.seed);
                Learner::Sampler(Box::new(sampler), form)
            }
            (Method::Textbook, Some(form)) => Learner::Vanilla(Vanilla::new(form), form),
            (_, Some(form)) => {
                Learner::Discounted(Discounted::new(form, method == Method::Predictive), form)
            }
        };

        let may_run_on = is_limited || is_promised && !samples;
        let most = self.iterations.unwrap_or(if may_run_on { u64::MAX } else { USUAL_ITERATIONS });
        // Judging a strategy costs about as much as an iteration over the whole tree.
        let least_gap = if samples { form.map_or(0, |it| it.nodes() / 4).max(100) } else { 5 };
        let (mut meter, mut iterations, mut next_look) = (Meter::new(&budget), 0, least_gap);
        let mut is_memory_full = false;
        while iterations < most && meter.count().is_ok() {
            match learner.iterate() {
                Ok(()) => iterations += 1,
                Err(end @ (Error::Unfinished | Error::MemoryFull)) => {
                    is_memory_full = end == Error::MemoryFull;
                    break;
                }
                Err(error) => return Err(error),
            }
            if iterations == next_look
                && let Some(assessment) = learner.assess()?
            {
                progress(iterations, &assessment);
                if assessment.exploitability() <= self.exploitability {
                    break;
                }
                next_look += least_gap.max(iterations / 16);
            }
        }
        let (strategy, assessment) = (learner.strategy(), learner.assess()?);
        let elapsed = budget.elapsed();
        Ok(Equilibrium {
            strategy,
            assessment,
            is_promised,
            is_memory_full,
            method,
            iterations,
            elapsed,
        })
    }
}

impl Default for Cfr {
    fn default() -> Cfr {
        Cfr::new()
    }
}

enum Learner<'a> {
    Vanilla(Vanilla<'a>, &'a ExtensiveForm),
    Discounted(Discounted<'a>, &'a ExtensiveForm),
    Sampler(Box<Sampler<'a>>, Option<&'a ExtensiveForm>),
}

impl Learner<'_> {
    fn iterate(&mut self) -> Result<(), Error> {
        match self {
            Learner::Vanilla(it, _) => it.iterate(),
            Learner::Discounted(it, _) => it.iterate(),
            Learner::Sampler(it, _) => it.iterate()?,
        }
        Ok(())
    }

    fn assess(&self) -> Result<Option<Assessment>, Error> {
        let found = match self {
            Learner::Vanilla(it, form) => form.assess_profile(&it.average()),
            Learner::Discounted(it, form) => form.assess_profile(&it.average()),
            Learner::Sampler(it, Some(form)) => form.assess(&it.average())?,
            Learner::Sampler(_, None) => return Ok(None),
        };
        match found.values.iter().chain(&found.gains).all(|number| number.is_finite()) {
            true => Ok(Some(found)),
            false => Err(Error::Request("the payoffs are too large to add up".into())),
        }
    }

    fn strategy(&self) -> Strategy {
        match self {
            Learner::Vanilla(it, form) => strategy_of(&form.seats, &it.average()),
            Learner::Discounted(it, form) => strategy_of(&form.seats, &it.average()),
            Learner::Sampler(it, _) => it.average(),
        }
    }
}
