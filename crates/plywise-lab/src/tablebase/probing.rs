use std::sync::Arc;

use plywise::eval::{Advice, Term};
use plywise::game::Indexed;
use plywise::{Evaluator, Player, Value};

use super::Tablebase;

/// An evaluator that also knows what the tables know.
#[derive(Clone, Debug)]
pub struct Probing<G: Indexed, E> {
    evaluator: E,
    tables: Option<Arc<Tablebase<G>>>,
}

impl<G: Indexed, E> Probing<G, E> {
    /// Without `tables` it is `evaluator` unchanged, so one type serves whether or not a user has
    /// any.
    pub fn new(evaluator: E, tables: Option<Arc<Tablebase<G>>>) -> Self {
        Probing { evaluator, tables }
    }
}

impl<G: Indexed, E: Evaluator<G>> Evaluator<G> for Probing<G, E> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.evaluator.evaluate(game, player)
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        let known = self.known_value(game);
        match known.map(|value| if player == game.mover() { value } else { -value }) {
            Some(Value::Win(_)) => 1.0,
            Some(Value::Loss(_)) => -1.0,
            Some(Value::Points(points)) => points,
            None => self.evaluator.expectation(game, player),
        }
    }

    #[inline(always)]
    fn known_value(&mut self, game: &G) -> Option<Value> {
        let probed = self.tables.as_ref().and_then(|tables| tables.probe(game));
        probed.or_else(|| self.evaluator.known_value(game))
    }

    fn breakdown(&mut self, game: &G, player: Player) -> Vec<Term> {
        self.evaluator.breakdown(game, player)
    }

    fn unit(&self) -> f64 {
        self.evaluator.unit()
    }

    #[inline(always)]
    fn priors(&mut self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>) {
        self.evaluator.priors(game, moves, priors);
    }

    fn advice(&self) -> Advice {
        let mut advice = self.evaluator.advice();
        // Only the engine plays a known ending by the shortest way.
        if self.tables.is_some() {
            (advice.is_blind, advice.monte_carlo) = (false, false);
        }
        advice
    }

    fn reset(&mut self, game: &G) {
        self.evaluator.reset(game);
    }

    #[inline(always)]
    fn push(&mut self, game: &G, mv: &G::Move) {
        self.evaluator.push(game, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.evaluator.pop();
    }
}
