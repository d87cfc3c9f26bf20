//! One thread's playing and learning.

use std::hint::select_unpredictable;
use std::sync::{Mutex, MutexGuard};

use fastrand::Rng;
use plywise::eval::Afterstates;
use plywise::internal::accelerated;

use super::starts::Starts;
use super::table::WeightTable;

/// How far a state's target rests on later states rather than on the next one.
const LAMBDA: f32 = 0.5;
/// How often a game that has ended is taken up again from its middle. Each time is nearer to where
/// it was lost, which is where there is most to learn.
const RESTARTS: u32 = 4;
/// How many states ahead of the one being corrected the weights start to load.
const LOOKAHEAD: usize = 4;
/// The games that a thread plays by turns, so that one's weights load while it moves in another.
const GAMES_AT_ONCE: usize = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) moves: u64,
    /// The games that were played from the start, and what they scored before any restart.
    pub(super) whole_games: u64,
    pub(super) score: f64,
}

/// Each state of a game, and what was earned on the way from the one before.
type Trail<S> = Vec<(S, f32)>;

/// A game under way, at the moment before a choice.
struct Run<S> {
    rng: Rng,
    trail: Trail<S>,
    is_whole: bool,
    restarts: u32,
    /// What chance has just earned.
    earned: f32,
    /// The states that can be chosen with their rewards, and the places of all their weights.
    choices: Vec<(S, f32)>,
    places: Vec<u32>,
}

pub(super) struct Worker<'a, A> {
    pub(super) game: &'a A,
    pub(super) table: &'a WeightTable,
    pub(super) starts: &'a Mutex<Starts>,
}

impl<A: Afterstates> Worker<'_, A> {
    /// Plays a game with each of the seeds.
    pub(super) fn run(&self, seeds: impl Iterator<Item = u64>) -> Totals {
        let (mut totals, mut waiting) = (Totals::default(), seeds.map(|seed| self.begin(seed)));
        let mut runs: Vec<_> = waiting.by_ref().take(GAMES_AT_ONCE).collect();
        while !runs.is_empty() {
            let (index, payoff) = self.play_until_one_ends(&mut runs);
            let run = &mut runs[index];
            let trail = &mut run.trail;
            let forecast = || self.table.value_of(self.game, &trail[trail.len() - 1].0);
            self.learn(trail, payoff.unwrap_or_else(forecast));
            self.keep_milestones(&trail[1..]);
            totals.moves += trail.len() as u64 - 1;
            if run.is_whole && run.restarts == 0 {
                totals.whole_games += 1;
                let earnings = trail.iter().map(|it| it.1).chain(payoff);
                totals.score += earnings.map(f64::from).sum::<f64>();
            }
            if run.restarts < RESTARTS {
                let middle = trail.swap_remove(trail.len() / 2).0;
                trail.clear();
                run.restarts += 1;
                self.enter(run, middle, 0.0);
            } else {
                runs.swap_remove(index);
                runs.extend(waiting.next());
            }
        }
        totals
    }

    fn begin(&self, seed: u64) -> Run<A::State> {
        let mut rng = Rng::with_seed(seed);
        let stored = self.starts().pick(self.game, &mut rng);
        let is_whole = stored.is_none();
        let first = stored.unwrap_or_else(|| self.game.start(rng.u64(..)));
        let (trail, choices, places) = Default::default();
        let mut run = Run { rng, trail, is_whole, restarts: 0, earned: 0.0, choices, places };
        self.enter(&mut run, first, 0.0);
        run
    }

    /// Lets chance act on `state`, and starts to load the weights of each choice that follows.
    #[inline(always)]
    fn enter(&self, run: &mut Run<A::State>, state: A::State, reward: f32) {
        let (lookups, slow) = (self.game.lookups(), self.game.slow_lookups());
        let Run { choices, places, .. } = run;
        choices.clear();
        run.earned = self.game.choices(
            &state,
            run.rng.u64(..),
            #[inline(always)]
            |next, reward| choices.push((next, reward)),
        );
        run.trail.push((state, reward));
        places.resize(places.len().max(choices.len() * lookups), 0);
        for (index, (next, _)) in choices.iter().enumerate() {
            let places = &mut places[index * lookups..][..lookups];
            self.game.places(next, places);
            self.table.prefetch_weights(&places[..slow]);
        }
    }

    /// Plays greedily. Returns which game has ended, and what its last state earned, or None if it starts
    /// over there.
    fn play_until_one_ends(&self, runs: &mut [Run<A::State>]) -> (usize, Option<f32>) {
        let lookups = self.game.lookups();
        accelerated(
            #[inline(always)]
            || loop {
                for (number, run) in runs.iter_mut().enumerate() {
                    if run.choices.is_empty() {
                        return (number, Some(run.earned));
                    }
                    let mut best = (0, f32::NEG_INFINITY);
                    for (index, (_, reward)) in run.choices.iter().enumerate() {
                        let places = &run.places[index * lookups..][..lookups];
                        let value = reward + self.table.value(places);
                        best = select_unpredictable(value > best.1, (index, value), best);
                    }
                    let (next, reward) = run.choices.swap_remove(best.0);
                    if self.game.starts_over(&next, reward) {
                        run.trail.push((next, run.earned + reward));
                        return (number, None);
                    }
                    self.enter(run, next, run.earned + reward);
                }
            },
        )
    }

    /// Moves each state's value towards what followed it, from the end of the game backwards.
    fn learn(&self, trail: &[(A::State, f32)], payoff: f32) {
        let lookups = self.game.lookups();
        let mut ring = vec![0; LOOKAHEAD * lookups];
        accelerated(
            #[inline(always)]
            || {
                let mut target = payoff;
                for step in (0..trail.len() + LOOKAHEAD).rev() {
                    let places = &mut ring[step % LOOKAHEAD * lookups..][..lookups];
                    if let Some((_, earned)) = trail.get(step) {
                        let value = self.table.correct(places, target);
                        target = earned + (1.0 - LAMBDA) * value + LAMBDA * target;
                    }
                    if let Some(earlier) = step.checked_sub(LOOKAHEAD) {
                        self.game.places(&trail[earlier].0, places);
                        // Even the small tables' weights are slow where another core wrote them last.
                        self.table.prefetch_entries(places);
                    }
                }
            },
        );
    }

    fn keep_milestones(&self, played: &[(A::State, f32)]) {
        for (state, earned) in played {
            if let Some((milestone, words)) = self.game.milestone(state, *earned) {
                self.starts().keep(milestone, words);
            }
        }
    }

    fn starts(&self) -> MutexGuard<'_, Starts> {
        self.starts.lock().expect("no thread has panicked")
    }
}
