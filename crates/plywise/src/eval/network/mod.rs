//! An efficiently updatable neural network (NNUE). A move changes few features, so the hidden layer
//! after it is the one before it, plus and minus a few rows of weights.

mod layers;
mod sums;

use std::fmt;

use layers::Layers;
use sums::Sums;

use super::kernels::{self, Block};
use super::{Evaluator, Weights};
use crate::game::{Features, Inputs, OwnFeatures};
use crate::{Error, Game, Player};

/// A neural network over a game's [`Features`], as `plywise-lab` trains it. Its unit is 100 points.
///
/// Each player's features are summed into a hidden layer, whose units are clipped to 0..1 and
/// squared. The estimate is a weighted sum of the mover's units and the opponent's, plus a weight for
/// each feature. It works in 16-bit integers, and gives the same result on every processor.
///
/// It follows the search move by move, so call [`reset`](Evaluator::reset) before using it outside
/// one. Clones share their weights.
#[derive(Clone)]
pub struct Network(Sums);

/// A [`Network`] on other [`Inputs`] than the game's own features.
#[derive(Clone)]
pub struct NetworkOn<I> {
    sums: Sums,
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
        Ok(Network(Sums::new(Layers::read(weights, &game.feature_set())?)))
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

impl<I> NetworkOn<I> {
    /// Fails unless the weights are a network for these inputs.
    pub fn new<G: Game>(weights: &Weights<'_>, game: &G, inputs: I) -> Result<NetworkOn<I>, Error>
    where
        I: Inputs<G>,
    {
        Ok(NetworkOn { sums: Sums::new(Layers::read(weights, &inputs.feature_set(game))?), inputs })
    }

    /// The same, with whichever of several inputs the weights name.
    pub fn among<G: Game>(
        weights: &Weights<'_>,
        game: &G,
        choices: &[I],
    ) -> Result<NetworkOn<I>, Error>
    where
        I: Inputs<G> + Clone,
    {
        let named = choices.iter().find(|it| it.feature_set(game).name == weights.game());
        let inputs =
            named.or(choices.last()).ok_or(Error::Request("no inputs are offered".into()))?;
        NetworkOn::new(weights, game, inputs.clone())
    }
}

impl<G: Features> Evaluator<G> for Network {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.0.evaluate(game, &OwnFeatures, player)
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        self.0.expectation(game, &OwnFeatures, player)
    }

    fn reset(&mut self, game: &G) {
        self.0.reset(game, &OwnFeatures);
    }

    #[inline(always)]
    fn push(&mut self, game: &G, mv: &G::Move) {
        self.0.push(game, &OwnFeatures, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.0.pop();
    }
}

impl<G: Game, I: Inputs<G>> Evaluator<G> for NetworkOn<I> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.sums.evaluate(game, &self.inputs, player)
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        self.sums.expectation(game, &self.inputs, player)
    }

    #[inline(always)]
    fn hunches(&mut self, game: &G, moves: &[G::Move], hunches: &mut Vec<i32>) {
        let weights = &self.sums.layers.of_moves[..];
        if !weights.is_empty() {
            let weight = |&feature: &u16| i32::from(weights[usize::from(feature)]);
            self.inputs.move_features(
                game,
                moves,
                #[inline(always)]
                |features| hunches.push(features.iter().map(weight).sum()),
            );
        }
    }

    fn reset(&mut self, game: &G) {
        self.sums.reset(game, &self.inputs);
    }

    #[inline(always)]
    fn push(&mut self, game: &G, mv: &G::Move) {
        self.sums.push(game, &self.inputs, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.sums.pop();
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("hidden", &self.0.layers.units()).finish_non_exhaustive()
    }
}

impl<I: fmt::Debug> fmt::Debug for NetworkOn<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("NetworkOn");
        fields.field("hidden", &self.sums.layers.units()).field("inputs", &self.inputs).finish()
    }
}
