//! An efficiently updatable neural network (NNUE). A move changes few features, so the hidden layer
//! after it is the one before it, plus and minus a few rows of weights.

#[allow(unsafe_code)]
mod kernels;
mod layers;

use std::fmt;
use std::sync::Arc;

use kernels::{Block, Kernels};
use layers::Layers;

use super::{Evaluator, Weights};
use crate::game::{Changes, Features};
use crate::{Error, Player};

/// A neural network over a game's [`Features`], as `plywise-lab` trains it. Its unit is 100 points.
///
/// Each player's features are summed into a hidden layer, whose units are clipped to 0..1 and
/// squared. The estimate is a weighted sum of the mover's units and the opponent's, plus a weight for
/// each feature. It works in 16-bit integers, and gives the same result on every processor.
///
/// It follows the search move by move, so call [`reset`](Evaluator::reset) before using it outside
/// one. Clones share their weights.
#[derive(Clone)]
pub struct Network {
    layers: Arc<Layers>,
    kernels: Kernels,
    /// One for each position from the root to `ply`. Those past it are kept for their memory.
    frames: Vec<Frame>,
    /// For each frame, each player's hidden layer.
    sums: Vec<Block>,
    ply: usize,
    features: Vec<u16>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    /// For each player, what the move that led here changed.
    changes: [Changes; 2],
    /// Many positions are never evaluated, so the sums wait until one is.
    is_summed: bool,
    /// For each player, the sum of the features' direct weights.
    direct: [i32; 2],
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
        Ok(Network {
            layers: Arc::new(Layers::read(weights, &game.feature_set())?),
            kernels: Kernels::fastest(),
            frames: Vec::new(),
            sums: Vec::new(),
            ply: 0,
            features: Vec::new(),
        })
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.resize(self.ply + 16, Frame::default());
        self.sums.resize(self.frames.len() * 2 * self.layers.blocks, Block::ZERO);
    }

    #[inline(always)]
    fn estimate(&mut self, game: &impl Features, player: Player, blocks: usize) -> f64 {
        self.sum_up(game, blocks);
        let (layers, stage) = (&*self.layers, game.stage());
        let mover = game.quick_turn().player().unwrap_or(0) % 2;
        let sums = |player: Player| &self.sums[(2 * self.ply + player) * blocks..][..blocks];
        let weights = &layers.output[2 * stage * blocks..][..2 * blocks];
        let hidden = self.kernels.output([sums(mover), sums(1 - mover)], weights);
        let direct = self.frames[self.ply].direct;
        let points = layers.points(stage, hidden, direct[mover] - direct[1 - mover]);
        if player == mover { points } else { -points }
    }

    /// Brings the current frame up to date, from the nearest one that is, or else from nothing.
    #[inline(always)]
    fn sum_up(&mut self, game: &impl Features, blocks: usize) {
        let mut first = self.ply;
        while !self.frames[first].is_summed {
            if first == 0 || self.frames[first].changes.iter().any(|it| it.lists().is_none()) {
                return self.refresh(game);
            }
            first -= 1;
        }
        for ply in first + 1..=self.ply {
            self.step(ply, blocks);
        }
    }

    #[inline(always)]
    fn step(&mut self, ply: usize, blocks: usize) {
        let (layers, kernels) = (&*self.layers, self.kernels);
        let both = &mut self.sums[2 * (ply - 1) * blocks..][..4 * blocks];
        let (before, after) = both.split_at_mut(2 * blocks);
        let mut direct = self.frames[ply - 1].direct;
        let frame = &mut self.frames[ply];
        for (player, direct) in direct.iter_mut().enumerate() {
            let (added, removed) = frame.changes[player].lists().unwrap_or_default();
            let own = player * blocks..(player + 1) * blocks;
            let (before, after) = (&before[own.clone()], &mut after[own]);
            // The arms are alike, but knowing the lengths unrolls the loops for a step and a capture.
            *direct += match (added, removed) {
                (&[to], &[from]) => layers.update(kernels, before, after, &[to], &[from]),
                (&[to], &[from, taken]) => {
                    layers.update(kernels, before, after, &[to], &[from, taken])
                }
                _ => layers.update(kernels, before, after, added, removed),
            };
        }
        (frame.direct, frame.is_summed) = (direct, true);
    }

    #[inline(never)]
    fn refresh(&mut self, game: &impl Features) {
        let (layers, frame) = (&*self.layers, &mut self.frames[self.ply]);
        for player in 0..2 {
            self.features.clear();
            game.features(player, &mut self.features);
            let sums = &mut self.sums[(2 * self.ply + player) * layers.blocks..][..layers.blocks];
            frame.direct[player] =
                layers.update(self.kernels, &layers.hidden_bias, sums, &self.features, &[]);
        }
        frame.is_summed = true;
    }
}

impl<G: Features> Evaluator<G> for Network {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        if self.frames.is_empty() {
            self.grow();
        }
        // The usual size gets loops of a known length.
        match self.layers.blocks {
            2 => self.estimate(game, player, 2),
            blocks => self.estimate(game, player, blocks),
        }
    }

    fn expectation(&mut self, game: &G, player: Player) -> f64 {
        (self.evaluate(game, player) / (2.0 * self.layers.scale)).tanh()
    }

    fn reset(&mut self, game: &G) {
        self.ply = 0;
        self.grow();
        self.refresh(game);
    }

    #[inline(always)]
    fn push(&mut self, game: &G, mv: &G::Move) {
        self.ply += 1;
        if self.ply >= self.frames.len() {
            self.grow();
        }
        let frame = &mut self.frames[self.ply];
        frame.is_summed = false;
        frame.changes.iter_mut().for_each(Changes::clear);
        game.feature_changes(mv, 0, &mut frame.changes[0]);
        game.feature_changes(mv, 1, &mut frame.changes[1]);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.ply = self.ply.saturating_sub(1);
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden = self.layers.blocks * Block::LANES;
        f.debug_struct("Network").field("hidden", &hidden).finish_non_exhaustive()
    }
}
