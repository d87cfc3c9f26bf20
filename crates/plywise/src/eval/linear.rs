use super::{Evaluator, Tunable};
use crate::{Game, Player};

/// One part of an estimate, as [`Evaluator::breakdown`] lists them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// What is measured.
    pub name: String,
    /// How much of it the player has, less what counts against the player.
    pub amount: f64,
    /// What one of it is worth.
    pub weight: f64,
}

impl Term {
    /// It adds `amount` times `weight` to the estimate.
    pub fn new(name: impl Into<String>, amount: f64, weight: f64) -> Term {
        Term { name: name.into(), amount, weight }
    }
}

/// A weighted sum of named features.
///
/// ```
/// use plywise::{Player, eval::Linear};
///
/// struct Board {
///     men: [f64; 2],
///     kings: [f64; 2],
/// }
///
/// let material = Linear::new([("men", 100.0), ("kings", 250.0)], |board: &Board, me: Player| {
///     [board.men[me] - board.men[1 - me], board.kings[me] - board.kings[1 - me]]
/// });
/// let board = Board { men: [5.0, 3.0], kings: [0.0, 1.0] };
/// assert_eq!(material.terms(&board, 0), [("men", 200.0), ("kings", -250.0)]);
/// ```
#[derive(Clone, Debug)]
pub struct Linear<F, const N: usize> {
    weights: [(&'static str, f64); N],
    features: F,
}

impl<F, const N: usize> Linear<F, N> {
    /// Takes each feature's name and weight, and a function that measures them all for a player.
    pub fn new<G>(weights: [(&'static str, f64); N], features: F) -> Self
    where
        F: Fn(&G, Player) -> [f64; N],
    {
        Linear { weights, features }
    }

    /// What each feature adds to the estimate for `player`.
    #[inline(always)]
    pub fn terms<G>(&self, game: &G, player: Player) -> [(&'static str, f64); N]
    where
        F: Fn(&G, Player) -> [f64; N],
    {
        let features = (self.features)(game, player);
        std::array::from_fn(|i| (self.weights[i].0, self.weights[i].1 * features[i]))
    }
}

impl<G: Game, F: Fn(&G, Player) -> [f64; N], const N: usize> Evaluator<G> for Linear<F, N> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        // Four running sums, so that each addition need not wait for the one before.
        let (terms, mut sums) = (self.terms(game, player), [0.0; 4]);
        for index in 0..N {
            sums[index % 4] += terms[index].1;
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    fn breakdown(&mut self, game: &G, player: Player) -> Vec<Term> {
        let amounts = (self.features)(game, player).into_iter().zip(self.weights);
        amounts.map(|(amount, (name, weight))| Term::new(name, amount, weight)).collect()
    }
}

impl<G: Game, F: Fn(&G, Player) -> [f64; N], const N: usize> Tunable<G> for Linear<F, N> {
    fn weights(&self) -> Vec<(&'static str, Vec<f64>)> {
        self.weights.iter().map(|&(name, weight)| (name, vec![weight])).collect()
    }

    fn set_weights(&mut self, weights: &[f64]) {
        self.weights.iter_mut().zip(weights).for_each(|(old, new)| old.1 = *new);
    }

    fn factors(&self, game: &G, player: Player, factors: &mut Vec<(usize, f64)>) {
        factors.extend((self.features)(game, player).into_iter().enumerate());
    }
}
