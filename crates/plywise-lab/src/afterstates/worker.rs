//! One thread's playing and learning.

use std::hint::select_unpredictable;
use std::sync::{Mutex, MutexGuard};

use fastrand::Rng;
use plywise::eval::Afterstates;
use plywise::machine::accelerated;

use super::starts::Starts;
use super::table::Table;

/// How far a state's target rests on later states rather than on the next one.
const LAMBDA: f32 = 0.5;
/// How often a game that has ended is taken up again from its middle. Each time is nearer to where
/// it was lost, which is where there is most to learn.
const RESTARTS: u32 = 4;
/// How many states ahead of the one being corrected the weights start to load.
const LOOKAHEAD: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) moves: u64,
    /// The games that were played from the start, and what they scored before any restart.
    pub(super) whole_games: u64,
    pub(super) score: f64,
}

/// Each state of a game, and what was earned on the way from the one before.
type Trail<S> = Vec<(S, f32)>;

pub(super) struct Worker<'a, A> {
    pub(super) game: &'a A,
    pub(super) table: &'a Table,
    pub(super) starts: &'a Mutex<Starts>,
}

impl<A: Afterstates> Worker<'_, A> {
    /// Plays a game with each of the seeds.
    pub(super) fn run(&self, seeds: impl Iterator<Item = u64>) -> Totals {
        let (mut totals, mut trail) = (Totals::default(), Trail::new());
        for seed in seeds {
            let mut rng = Rng::with_seed(seed);
            let stored = self.starts().pick(self.game, &mut rng);
            let is_whole = stored.is_none();
            let mut first = stored.unwrap_or_else(|| self.game.start(rng.u64(..)));
            for restarts in 0..=RESTARTS {
                trail.clear();
                trail.push((first, 0.0));
                let payoff = self.play(&mut trail, &mut rng);
                let forecast = || self.table.value_of(self.game, &trail[trail.len() - 1].0);
                self.learn(&trail, payoff.unwrap_or_else(forecast));
                self.keep_milestones(&trail[1..]);
                totals.moves += trail.len() as u64 - 1;
                if is_whole && restarts == 0 {
                    totals.whole_games += 1;
                    let earnings = trail.iter().map(|it| it.1).chain(payoff);
                    totals.score += earnings.map(f64::from).sum::<f64>();
                }
                first = trail.swap_remove(trail.len() / 2).0;
            }
        }
        totals
    }

    /// Plays greedily from the end of `trail`, and returns what the last state earned, or None if the game
    /// starts over there.
    fn play(&self, trail: &mut Trail<A::State>, rng: &mut Rng) -> Option<f32> {
        let (lookups, slow) = (self.game.lookups(), self.game.slow_lookups());
        let (mut choices, mut places) = (Vec::new(), Vec::new());
        accelerated(
            #[inline(always)]
            || loop {
                choices.clear();
                let state = &trail[trail.len() - 1].0;
                let earned = self.game.choices(
                    state,
                    rng.u64(..),
                    #[inline(always)]
                    |next, reward| choices.push((next, reward)),
                );
                if choices.is_empty() {
                    return Some(earned);
                }
                places.resize(places.len().max(choices.len() * lookups), 0);
                // All the weights start to load before any is needed.
                for (index, (next, _)) in choices.iter().enumerate() {
                    let places = &mut places[index * lookups..][..lookups];
                    self.game.places(next, places);
                    self.table.prefetch_weights(&places[..slow]);
                }
                let mut best = (0, f32::NEG_INFINITY);
                for (index, (_, reward)) in choices.iter().enumerate() {
                    let value = reward + self.table.value(&places[index * lookups..][..lookups]);
                    best = select_unpredictable(value > best.1, (index, value), best);
                }
                let (next, reward) = choices.swap_remove(best.0);
                let starts_over = self.game.starts_over(&next, reward);
                trail.push((next, earned + reward));
                if starts_over {
                    return None;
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
