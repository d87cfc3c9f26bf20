//! An efficiently updatable neural network (NNUE). A move changes few features, so the hidden layer
//! after it is the one before it, plus and minus a few rows of weights.

mod accumulators;
mod layers;

use std::fmt;

use accumulators::Accumulators;
use layers::Layers;

use super::kernels::{self, Block};
use super::{Evaluator, Weights, logit};
use crate::game::{Features, Inputs, OwnFeatures};
use crate::{Error, Game, Player};

/// A neural network over a game's [`Features`] or other [`Inputs`], as `plywise-lab` trains it. Its unit is 100 points.
///
/// Each player's features are summed into a hidden layer, whose units are clipped to 0..1 and
/// squared. The estimate is a weighted sum of the mover's units and the opponent's, plus a weight for
/// each feature. It works in 16-bit integers, and gives the same result on every processor.
///
/// It follows the search move by move, so call [`reset`](Evaluator::reset) before using it outside
/// one. Clones share their weights.
#[derive(Clone)]
pub struct Network<I = OwnFeatures> {
    accumulators: Accumulators,
    inputs: I,
}

impl Network {
    /// The name of its model in a file of [`Weights`].
    pub const MODEL: &str = "network";
    /// The number of hidden units is a multiple of this. With none, the network is a plain table.
    pub const HIDDEN_STEP: usize = Block::LANES;
    /// The most hidden units.
    pub const MAX_HIDDEN: usize = 1024;
    /// No weight into or out of a hidden unit is further from 0 than this.
    pub const MAX_WEIGHT: f32 = 127.0 / 64.0;

    /// Fails unless the weights are a network for the features of `game`.
    pub fn new(weights: &Weights<'_>, game: &impl Features) -> Result<Network, Error> {
        Network::on(weights, game, OwnFeatures)
    }

    /// The same weights in half the space: those of the features are rounded as a network rounds
    /// them, so that every value stays the same.
    pub fn compact<'a>(weights: &Weights<'a>) -> Result<Weights<'a>, Error> {
        let mut compact = weights.clone();
        let (name, rounded) = (layers::FEATURE_WEIGHTS, layers::feature_weights(weights)?);
        compact.insert(name, weights.shape(name), &rounded);
        Ok(compact)
    }

    /// The weights from features into hidden units, a row for each feature, as a trainer wants them.
    pub fn feature_weights(weights: &Weights<'_>) -> Result<Vec<f32>, Error> {
        let name = layers::FEATURE_WEIGHTS;
        weights.get(name, weights.shape(name)).or_else(|_| {
            let real = |&weight: &i16| f32::from(weight) / f32::from(kernels::ONE);
            Ok(layers::feature_weights(weights)?.iter().map(real).collect())
        })
    }
}

impl<I> Network<I> {
    /// Fails unless the weights are a network for these inputs.
    pub fn on<G: Game>(weights: &Weights<'_>, game: &G, inputs: I) -> Result<Network<I>, Error>
    where
        I: Inputs<G>,
    {
        let layers = Layers::read(weights, &inputs.feature_set(game))?;
        Ok(Network { accumulators: Accumulators::new(layers), inputs })
    }

    /// The same, with whichever of several inputs the weights name.
    pub fn among<G: Game>(
        weights: &Weights<'_>,
        game: &G,
        choices: &[I],
    ) -> Result<Network<I>, Error>
    where
        I: Inputs<G> + Clone,
    {
        let named = choices.iter().find(|it| it.feature_set(game).name == weights.game());
        let inputs =
            named.or(choices.last()).ok_or(Error::Request("no inputs are offered".into()))?;
        Network::on(weights, game, inputs.clone())
    }

    #[inline(always)]
    fn quiet_priors<G: Game>(&self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>)
    where
        I: Inputs<G>,
    {
        let weights = &self.accumulators.layers.of_moves[..];
        let weight = |&feature: &u16| i32::from(weights[usize::from(feature)]);
        self.inputs.move_features(
            game,
            moves,
            #[inline(always)]
            |features| priors.push(logit::to_prior(features.iter().map(weight).sum())),
        );
    }
}

impl<G: Game, I: Inputs<G>> Evaluator<G> for Network<I> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.accumulators.evaluate(game, &self.inputs, player)
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        self.accumulators.expectation(game, &self.inputs, player)
    }

    /// The policy knows only quiet moves, so a noisy one is as likely as the best of those.
    #[inline(always)]
    fn priors(&mut self, game: &G, moves: &[G::Move], priors: &mut Vec<f32>) {
        if self.accumulators.layers.of_moves.is_empty() {
            return;
        } else if !moves.iter().any(|mv| game.is_noisy(mv)) {
            return self.quiet_priors(game, moves, priors);
        }
        let quiet = Vec::from_iter(moves.iter().filter(|mv| !game.is_noisy(mv)).cloned());
        self.quiet_priors(game, &quiet, priors);
        let best = priors.iter().copied().reduce(f32::max).unwrap_or(1.0);
        for (index, _) in moves.iter().enumerate().filter(|(_, mv)| game.is_noisy(mv)) {
            priors.insert(index.min(priors.len()), best);
        }
    }

    fn reset(&mut self, game: &G) {
        self.accumulators.reset(game, &self.inputs);
    }

    #[inline(always)]
    fn push(&mut self, game: &G, mv: &G::Move) {
        self.accumulators.push(game, &self.inputs, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.accumulators.pop();
    }
}

impl<I: fmt::Debug> fmt::Debug for Network<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Network");
        fields
            .field("hidden", &self.accumulators.layers.units())
            .field("inputs", &self.inputs)
            .finish()
    }
}
