//! An evaluator whose priors at the root of a search are given to it.

use std::sync::{Arc, Mutex, PoisonError};

use plywise::eval::Advice;
use plywise::{Evaluator, Game, Player};

/// The priors for the next root. A search takes its own copy of the evaluator, so they are shared.
#[derive(Clone, Default)]
pub(super) struct RootPriors(Arc<Mutex<Vec<f32>>>);

impl RootPriors {
    pub(super) fn replace(&self, priors: Vec<f32>) -> Vec<f32> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), priors)
    }
}

#[derive(Clone)]
pub(super) struct Guided<E> {
    pub(super) evaluator: E,
    pub(super) root: RootPriors,
}

impl<G: Game, E: Evaluator<G>> Evaluator<G> for Guided<E> {
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.evaluator.evaluate(game, player)
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        self.evaluator.expectation(game, player)
    }

    fn unit(&self) -> f64 {
        self.evaluator.unit()
    }

    /// A search asks about its root first.
    fn priors(&mut self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>) {
        match self.root.replace(Vec::new()) {
            given if given.is_empty() => self.evaluator.priors(game, moves, priors),
            given => priors.extend(given),
        }
    }

    fn advice(&self) -> Advice {
        self.evaluator.advice()
    }

    fn reset(&mut self, game: &G) {
        self.evaluator.reset(game);
    }
}
