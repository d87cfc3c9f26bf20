//! Estimates of positions that the search does not follow to the end.
//!
//! An evaluator is a closure, a [`Linear`] combination of features, a [`Table`], or your own
//! implementation of [`Evaluator`]. The Cargo feature `learned` adds `Network`, a neural network,
//! `SelfTaught`, which is learned from the rules alone, and `Weights`, the files that `plywise-lab` trains.

mod advice;
mod afterstates;
#[cfg(feature = "learned")]
#[allow(unsafe_code)]
mod kernels;
mod linear;
pub(crate) mod logit;
#[cfg(feature = "learned")]
mod network;
#[cfg(feature = "learned")]
pub(crate) mod self_taught;
mod table;
#[cfg(feature = "learned")]
mod weights;

pub use advice::{Advice, Judgement};
pub use afterstates::Afterstates;
pub use linear::{Linear, Term};
#[cfg(feature = "learned")]
pub use network::Network;
#[cfg(feature = "learned")]
pub use self_taught::{SelfTaught, Senses};
pub use table::{Table, Tally};
#[cfg(feature = "learned")]
pub use weights::{Number, Weights};

use crate::game::legal_moves;
use crate::{Game, Player, Value};

/// Estimates what a position is worth.
///
/// Any `Fn(&G, Player) -> V` is an evaluator, where `V` is `f64` or converts to it, as `i32` does.
///
/// An evaluator that keeps incremental state follows the search through
/// [`reset`](Evaluator::reset), [`push`](Evaluator::push) and [`pop`](Evaluator::pop). It is not
/// told of passes.
pub trait Evaluator<G: Game> {
    /// The points that `player` can expect from here on, whoever is to move. More is better for
    /// `player`, so in a two-player zero-sum game the two estimates are opposite.
    ///
    /// The [`Engine`](crate::Engine) rounds estimates to 0.001 and keeps them within ±999,000.
    fn evaluate(&mut self, game: &G, player: Player) -> f64;

    /// The estimate on the scale of payoffs, for searches that average. A win pays 1 there, so an
    /// evaluator of a game that is won or lost must bring its estimate within -1 to 1, as
    /// [`squash`] does.
    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        self.evaluate(game, player)
    }

    /// Every player's [expectation](Evaluator::expectation), in order, for an evaluator that finds them
    /// faster together.
    fn expectations(&mut self, game: &G, values: &mut [f64]) {
        (0..).zip(values).for_each(|(player, value)| *value = self.expectation(game, player));
    }

    /// The exact value for the player to move, where something like an endgame table knows it. The
    /// [`Engine`](crate::Engine) searches no further there. Searches that keep to their depth ask
    /// at that depth only.
    fn known_value(&mut self, _game: &G) -> Option<Value> {
        None
    }

    /// The size of a small but clear advantage, such as a pawn. Search margins are multiples of it.
    fn unit(&self) -> f64 {
        100.0
    }

    /// What the estimate for `player` is made of, if it is a weighted sum. It is for people, and no
    /// search calls it.
    fn breakdown(&mut self, _game: &G, _player: Player) -> Vec<Term> {
        Vec::new()
    }

    /// The policy: how likely each of these legal `moves` is to be the best, as weights of 0 or more, in the
    /// same order. All are alike if `priors` is left empty.
    ///
    /// [Monte Carlo search](crate::search::MonteCarlo) asks about all the moves, and tries the likely ones
    /// first. Where the game allows [pruning](Game::pruning), the [`Engine`](crate::Engine) asks about the
    /// quiet moves, and searches the likely ones first and deepest.
    fn priors(&mut self, _game: &G, _moves: &[G::Move], _priors: &mut Vec<f32>) {}

    /// Judges several positions for `player`, where that is faster than one by one, as on a graphics
    /// card. It is called if [`Options::batch`](crate::search::Options::batch) is more than 1.
    fn judge_batch(&mut self, games: &[&G], player: Player) -> Vec<Judgement> {
        let mut judgements = Vec::new();
        for game in games {
            self.reset(game);
            let mut judgement = Judgement::new(self.expectation(game, player), Vec::new());
            if game.turn().player().is_some() {
                self.priors(game, &legal_moves(*game), &mut judgement.priors);
            }
            judgements.push(judgement);
        }
        judgements
    }

    /// How [`Searcher`](crate::Searcher) should search with it, unless told otherwise.
    fn advice(&self) -> Advice {
        Advice::new()
    }

    /// A search starts from `game`.
    fn reset(&mut self, _game: &G) {}

    /// `mv` is about to be played in `game`.
    fn push(&mut self, _game: &G, _mv: &G::Move) {}

    /// The last move pushed has been taken back.
    fn pop(&mut self) {}
}

impl<G: Game, V: Into<f64>, F: Fn(&G, Player) -> V> Evaluator<G> for F {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self(game, player).into()
    }
}

/// An evaluator that is a weighted sum, whose weights can therefore be fitted to games.
pub trait Tunable<G: Game>: Evaluator<G> {
    /// The weights, in groups with different names. They are numbered from 0 through all the groups.
    fn weights(&self) -> Vec<(&'static str, Vec<f64>)>;

    /// Replaces the weights. There are as many as before.
    fn set_weights(&mut self, weights: &[f64]);

    /// Lists what the estimate for `player` is made of: the number of a weight, and its factor.
    fn factors(&self, game: &G, player: Player, factors: &mut Vec<(usize, f64)>);
}

/// Brings an estimate within -1 to 1 and keeps the order. An estimate of `half` gives 0.5.
pub fn squash(estimate: f64, half: f64) -> f64 {
    estimate / (estimate.abs() + half)
}

/// Calls every unfinished position even, so that only wins, payoffs and rewards count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<G: Game> Evaluator<G> for Zero {
    fn evaluate(&mut self, _game: &G, _player: Player) -> f64 {
        0.0
    }

    fn advice(&self) -> Advice {
        Advice::blind()
    }
}
