//! Finds an equilibrium: exactly where it can, and else by regret minimisation until the strategy is good
//! enough or a limit ends it.

use std::time::Duration;

use derive_setters::Setters;
use smart_default::SmartDefault;

use super::discounted::Discounted;
use super::exact::{Exact, MOST_SEQUENCES};
use super::refinement::refined;
use super::register::{Profile, strategy_of};
use super::sampling::Sampler;
use super::textbook::Vanilla;
use super::{Assessment, ExtensiveForm, Strategy, Subject};
use crate::game::Lots;
use crate::named::named;
use crate::search::Signal;
use crate::search::budget::{Budget, Meter};
use crate::{Error, Limits};

/// Where the target may never be met, and nothing else would end the work.
const USUAL_ITERATIONS: u64 = 100_000;
/// The usual target for the exploitability, as a share of the usual difference between payoffs.
const USUAL_TARGET: f64 = 1e-4;
/// As a share of the largest payoff, an exploitability that rounding may not let it get under.
const ROUNDING: f64 = 1e-12;
/// In a zero-sum game with more sequences than this, regret minimisation is faster than pivoting.
const FEW_SEQUENCES: usize = 500;

named! {
    /// A way to find an equilibrium. All but one are counterfactual regret minimisation.
    #[derive(Default)]
    pub enum Method as "method" {
        /// Exact if the game allows, and else predictive for a small game or discounted for a large one.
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
        /// Backward induction, with Lemke's algorithm wherever two players move unseen.
        Exact = "exact",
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
    /// Whether the method was exact, or [is sure](ExtensiveForm::promises_equilibrium) to approach an
    /// equilibrium in this game.
    pub is_promised: bool,
    /// Whether the strategy is known to be an equilibrium, to within the target or else the usual one.
    pub is_reached: bool,
    /// Whether sampling ended because the sets that it had met filled the memory.
    pub is_memory_full: bool,
    /// The one that was used.
    pub method: Method,
    /// Each lets every player learn once, or is a pivot of the exact method.
    pub iterations: u64,
    /// The time taken, with that of unfolding the game.
    pub elapsed: Duration,
}

/// Finds an equilibrium of a game with hidden information, [exactly](Method::Exact) or by counterfactual
/// regret minimisation (CFR). Unless the method is the textbook's, play is then made sound off its own path.
///
/// The first limit reached ends it. With no limit on time or iterations, it makes at most 100,000 if it
/// samples or if no equilibrium is promised. It runs on one thread. [`hidden`](super) has an example.
#[derive(Clone, Debug, Setters, SmartDefault)]
pub struct Cfr {
    /// The method.
    method: Method,
    /// The [exploitability](Assessment::exploitability) that is good enough. 0 needs another limit.
    #[setters(strip_option)]
    exploitability: Option<f64>,
    /// Limits the iterations.
    #[setters(strip_option)]
    iterations: Option<u64>,
    /// Limits the time. The game is unfolded, and the result judged, however long that takes.
    #[setters(strip_option)]
    time: Option<Duration>,
    /// Lets another thread stop it.
    #[setters(strip_option)]
    signal: Option<Signal>,
    /// About how many bytes it may take; [`ExtensiveForm::MEMORY`] by default.
    #[default(ExtensiveForm::MEMORY)]
    memory: usize,
    /// Picks other samples.
    seed: u64,
}

impl Cfr {
    /// The best method, until the exploitability is 1/10,000 of the usual difference between payoffs.
    pub fn new() -> Cfr {
        Cfr::default()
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
        let is_limited = self.iterations.is_some() || self.time.is_some();
        if !self.exploitability.is_none_or(|it| it > 0.0 || it == 0.0 && is_limited) {
            let reason = "the exploitability must be more than 0, or 0 with another limit";
            return Err(Error::Request(reason.into()));
        }
        let limits = Limits { time: self.time, signal: self.signal.clone(), ..Limits::new() };
        let (budget, samples) = (Budget::start(&limits), self.method == Method::Sampling);
        let room = if samples { self.memory / 2 } else { self.memory };
        let grow = || ExtensiveForm::grow(&mut *walk, room, self.signal.as_ref());
        let grown = match form.is_none().then(grow) {
            Some(Err(Error::TooLarge { .. })) if samples => None,
            grown => grown.transpose()?,
        };
        let form = form.or(grown.as_ref());
        let target = Target::new(self.exploitability, form);
        if let Some(form) = form
            && let Some((profile, iterations)) = self.exact(form, &budget)?
        {
            return Ok(Equilibrium {
                strategy: strategy_of(&form.seats, &profile),
                assessment: Some(finite(form.assess_profile(&profile))?),
                is_promised: true,
                is_reached: true,
                is_memory_full: false,
                method: Method::Exact,
                iterations,
                elapsed: budget.elapsed(),
            });
        }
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
                && let Some((form, profile)) = learner.profile()?
            {
                let assessment = finite(form.assess_profile(&profile))?;
                progress(iterations, &assessment);
                if self.exploitability != Some(0.0) && target.is_met(&assessment) {
                    break;
                }
                next_look += least_gap.max(iterations / 16);
            }
        }
        let (strategy, assessment) = learner.result()?;
        Ok(Equilibrium {
            strategy,
            is_reached: assessment.as_ref().is_some_and(|it| target.is_met(it)),
            assessment,
            is_promised,
            is_memory_full,
            method,
            iterations,
            elapsed: budget.elapsed(),
        })
    }

    /// The exact solution and its pivots, if that was asked for, or if `auto` can have it.
    fn exact(
        &self,
        form: &ExtensiveForm,
        budget: &Budget<'_>,
    ) -> Result<Option<(Profile, u64)>, Error> {
        let solve = |most_sequences| {
            let (meter, rng) = (Meter::new(budget), Lots::new(self.seed));
            Exact::solve(form, most_sequences, self.iterations.unwrap_or(u64::MAX), meter, rng)
        };
        match self.method {
            Method::Exact => solve(MOST_SEQUENCES).map(Some),
            Method::Auto if form.promises_equilibrium() => Ok(solve(FEW_SEQUENCES).ok()),
            Method::Auto => Ok(solve(MOST_SEQUENCES).ok()),
            _ => Ok(None),
        }
    }
}

/// The exploitability that is good enough.
struct Target {
    given: Option<f64>,
    scales: Vec<f64>,
    rounding: f64,
}

impl Target {
    fn new(given: Option<f64>, form: Option<&ExtensiveForm>) -> Target {
        let payoffs = form.iter().flat_map(|it| &it.stakes).flat_map(|it| &it.payoffs);
        Target {
            given: given.filter(|&it| it > 0.0),
            scales: form.map(ExtensiveForm::scales).unwrap_or_default(),
            rounding: ROUNDING * payoffs.fold(0.0, |most, it| it.abs().max(most)),
        }
    }

    fn is_met(&self, assessment: &Assessment) -> bool {
        assessment.exploitability() <= self.given.unwrap_or(0.0).max(self.rounding)
            || self.given.is_none()
                && assessment.relative_exploitability(&self.scales) <= USUAL_TARGET
    }
}

fn finite(assessment: Assessment) -> Result<Assessment, Error> {
    match assessment.values.iter().chain(&assessment.gains).all(|number| number.is_finite()) {
        true => Ok(assessment),
        false => Err(Error::Request("the payoffs are too large to add up".into())),
    }
}

enum Learner<'a> {
    Vanilla(Vanilla<'a>, &'a ExtensiveForm),
    Discounted(Discounted<'a>, &'a ExtensiveForm),
    Sampler(Box<Sampler<'a>>, Option<&'a ExtensiveForm>),
}

impl<'a> Learner<'a> {
    fn iterate(&mut self) -> Result<(), Error> {
        match self {
            Learner::Vanilla(it, _) => it.iterate(),
            Learner::Discounted(it, _) => it.iterate(),
            Learner::Sampler(it, _) => it.iterate()?,
        }
        Ok(())
    }

    /// The average strategy, unless the game is too large to hold.
    fn profile(&self) -> Result<Option<(&'a ExtensiveForm, Profile)>, Error> {
        Ok(match *self {
            Learner::Vanilla(ref it, form) => Some((form, it.average())),
            Learner::Discounted(ref it, form) => Some((form, it.average())),
            Learner::Sampler(ref it, Some(form)) => Some((form, form.profile(&it.average())?)),
            Learner::Sampler(_, None) => None,
        })
    }

    fn result(&self) -> Result<(Strategy, Option<Assessment>), Error> {
        let (form, profile) = match (self, self.profile()?) {
            (Learner::Vanilla(..), Some(found)) => found,
            (_, Some((form, profile))) => (form, refined(form, profile)),
            (Learner::Sampler(it, _), None) => return Ok((it.average(), None)),
            (_, None) => return Err(Error::Unfinished),
        };
        Ok((strategy_of(&form.seats, &profile), Some(finite(form.assess_profile(&profile))?)))
    }
}
