//! Evaluators that hold others.

use std::borrow::Borrow;
use std::marker::PhantomData;

use delegate::delegate;
use plywise::eval::{Advice, Judgement, Term};
use plywise::game::legal_moves;
use plywise::{Evaluator, Game, Player, Turn, Value};

/// One of two evaluators, so that the searches are compiled once for both.
#[derive(Clone)]
pub enum Either<A, B> {
    /// The one.
    First(A),
    /// The other.
    Second(B),
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, A: Evaluator<G>, B: Evaluator<G>> Evaluator<G> for Either<A, B> {
    delegate! {
        to match self {
            Either::First(evaluator) => evaluator,
            Either::Second(evaluator) => evaluator,
        } {
            #[inline(always)]
            fn evaluate(&mut self, game: &G, player: Player) -> f64;
            #[inline(always)]
            fn expectation(&mut self, game: &G, player: Player) -> f64;
            fn expectations(&mut self, game: &G, values: &mut [f64]);
            #[inline(always)]
            fn known_value(&mut self, game: &G) -> Option<Value>;
            fn unit(&self) -> f64;
            fn breakdown(&mut self, game: &G, player: Player) -> Vec<Term>;
            #[inline(always)]
            fn priors(&mut self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>);
            fn judge_batch(&mut self, games: &[&G], player: Player) -> Vec<Judgement>;
            fn advice(&self) -> Advice;
            fn reset(&mut self, game: &G);
            #[inline(always)]
            fn push(&mut self, game: &G, mv: &G::Move);
            #[inline(always)]
            fn pop(&mut self);
        }
    }
}

/// An evaluator of `G`, for a game that holds a `G`, as [`Plain`](super::Plain) does.
#[derive(Clone)]
pub struct Lifted<G, E>(E, PhantomData<fn(&G)>);

impl<G, E> Lifted<G, E> {
    pub(super) fn new(evaluator: E) -> Self {
        Lifted(evaluator, PhantomData)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, S: Game<Move = G::Move> + Borrow<G>, E: Evaluator<G>> Evaluator<S> for Lifted<G, E> {
    #[inline(always)]
    fn evaluate(&mut self, game: &S, player: Player) -> f64 {
        self.0.evaluate(game.borrow(), player)
    }

    fn expectation(&mut self, game: &S, player: Player) -> f64 {
        self.0.expectation(game.borrow(), player)
    }

    fn expectations(&mut self, game: &S, values: &mut [f64]) {
        self.0.expectations(game.borrow(), values);
    }

    #[inline(always)]
    fn known_value(&mut self, game: &S) -> Option<Value> {
        self.0.known_value(game.borrow())
    }

    fn breakdown(&mut self, game: &S, player: Player) -> Vec<Term> {
        self.0.breakdown(game.borrow(), player)
    }

    #[inline(always)]
    fn priors(&mut self, game: &S, moves: &[G::Move], priors: &mut Vec<f32>) {
        self.0.priors(game.borrow(), moves, priors);
    }

    fn judge_batch(&mut self, games: &[&S], player: Player) -> Vec<Judgement> {
        self.0.judge_batch(&Vec::from_iter(games.iter().map(|&game| game.borrow())), player)
    }

    fn reset(&mut self, game: &S) {
        self.0.reset(game.borrow());
    }

    #[inline(always)]
    fn push(&mut self, game: &S, mv: &G::Move) {
        self.0.push(game.borrow(), mv);
    }

    delegate! {
        to self.0 {
            fn unit(&self) -> f64;
            fn advice(&self) -> Advice;
            #[inline(always)]
            fn pop(&mut self);
        }
    }
}

/// A network for any game for two. It has only seen positions in which a player is to move, so where
/// chance is to act it gives the average over the outcomes.
///
/// Its methods stay out of line, so that a search that could use it is no larger or slower for that.
#[derive(Clone)]
pub struct Rolling<E>(pub(super) E);

impl<G: Game, E: Evaluator<G>> Evaluator<G> for Rolling<E> {
    delegate! {
        to self.0 {
            #[inline(never)]
            fn evaluate(&mut self, game: &G, player: Player) -> f64;
            fn unit(&self) -> f64;
            fn reset(&mut self, game: &G);
            #[inline(never)]
            fn push(&mut self, game: &G, mv: &G::Move);
            #[inline(always)]
            fn pop(&mut self);
        }
    }

    #[inline(never)]
    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        match game.turn() {
            Turn::Player(_) => self.0.expectation(game, player),
            Turn::Over(outcome) => outcome.payoff(player, 2),
            Turn::Chance => {
                let weighed = |outcome: &G::Move| {
                    let mut next = game.clone();
                    self.push(game, outcome);
                    next.play(outcome);
                    let value = self.expectation(&next, player);
                    Evaluator::<G>::pop(self);
                    game.probability(outcome) * value
                };
                // Rounding must not take it past the payoffs' bounds, which the search trusts.
                legal_moves(game).iter().map(weighed).sum::<f64>().clamp(-1.0, 1.0)
            }
        }
    }
}
