//! The accumulators, or sums of the hidden layer, along the line that the search is in.

use std::sync::Arc;

use super::layers::Layers;
use crate::eval::kernels::{Block, Kernels};
use crate::game::{Changes, Inputs};
use crate::{Game, Player, cpu};

#[derive(Clone)]
pub(super) struct Accumulators {
    pub(super) layers: Arc<Layers>,
    kernels: Kernels,
    /// One for each position from the root to `ply`. Those past it are kept for their memory.
    frames: Vec<[View; 2]>,
    /// For each frame, each player's hidden layer.
    hidden: Vec<Block>,
    ply: usize,
    features: Vec<u16>,
    /// The mover's hidden layer, with the fresh features.
    fresh: Vec<Block>,
}

/// One position, as one player sees it.
#[derive(Clone, Copy, Default)]
struct View {
    /// What the move that led here changed.
    changes: Changes,
    /// Many positions are never evaluated, so the sums wait until one is.
    is_summed: bool,
    /// The sum of the features' direct weights.
    direct: i32,
}

impl Accumulators {
    pub(super) fn new(layers: Layers) -> Accumulators {
        Accumulators {
            fresh: vec![Block::ZERO; layers.blocks],
            layers: Arc::new(layers),
            kernels: Kernels::fastest(),
            frames: Vec::new(),
            hidden: Vec::new(),
            ply: 0,
            features: Vec::new(),
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.frames.resize(self.ply + 16, Default::default());
        self.hidden.resize(self.frames.len() * 2 * self.layers.blocks, Block::ZERO);
    }

    pub(super) fn reset<G: Game>(&mut self, game: &G, inputs: &impl Inputs<G>) {
        self.ply = 0;
        self.grow();
        (0..2).for_each(|player| self.refresh(game, inputs, player));
    }

    #[inline(always)]
    pub(super) fn push<G: Game>(&mut self, game: &G, inputs: &impl Inputs<G>, mv: &G::Move) {
        self.ply += 1;
        if self.ply >= self.frames.len() {
            self.grow();
        }
        let [first, second] = &mut self.frames[self.ply];
        (first.is_summed, second.is_summed) = (false, false);
        first.changes.clear();
        second.changes.clear();
        inputs.feature_changes(game, mv, 0, &mut first.changes);
        inputs.feature_changes(game, mv, 1, &mut second.changes);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.ply = self.ply.saturating_sub(1);
    }

    #[inline(always)]
    pub(super) fn evaluate<G: Game>(
        &mut self,
        game: &G,
        inputs: &impl Inputs<G>,
        player: Player,
    ) -> f64 {
        if self.frames.is_empty() {
            self.grow();
        }
        let (mover, stage) = (game.quick_turn().player().unwrap_or(0) % 2, inputs.stage(game));
        for player in 0..2 {
            if !self.can_follow(player) {
                self.refresh(game, inputs, player);
            }
        }
        self.features.clear();
        inputs.fresh_features(game, &mut self.features);
        let log_odds = self.forward(mover, stage);
        // Whole points, which the transposition table can keep.
        let points =
            (log_odds * self.layers.scale * f64::from(inputs.fade(game))).round_ties_even();
        if player == mover { points } else { -points }
    }

    pub(super) fn expectation<G: Game>(
        &mut self,
        game: &G,
        inputs: &impl Inputs<G>,
        player: Player,
    ) -> f64 {
        (self.evaluate(game, inputs, player) / (2.0 * self.layers.scale)).tanh()
    }

    /// This needs nothing of the game, so it is compiled once for them all.
    #[inline(never)]
    fn forward(&mut self, mover: Player, stage: usize) -> f64 {
        cpu::accelerated(
            // The usual sizes get loops of a known length.
            #[inline(always)]
            || match self.layers.blocks {
                1 => self.log_odds(mover, stage, 1),
                2 => self.log_odds(mover, stage, 2),
                4 => self.log_odds(mover, stage, 4),
                blocks => self.log_odds(mover, stage, blocks),
            },
        )
    }

    /// Whether known changes lead here from a frame that is summed.
    #[inline(always)]
    fn can_follow(&self, player: Player) -> bool {
        let mut ply = self.ply;
        while !self.frames[ply][player].is_summed {
            if ply == 0 || self.frames[ply][player].changes.lists().is_none() {
                return false;
            }
            ply -= 1;
        }
        true
    }

    #[inline(always)]
    fn log_odds(&mut self, mover: Player, stage: usize, blocks: usize) -> f64 {
        for player in 0..2 {
            let mut first = self.ply;
            while !self.frames[first][player].is_summed {
                first -= 1;
            }
            for ply in first..self.ply {
                self.step(ply + 1, player, blocks);
            }
        }
        let sums = |player: Player| &self.hidden[(2 * self.ply + player) * blocks..][..blocks];
        let weights = &self.layers.output[2 * stage * blocks..][..2 * blocks];
        let (views, mut own) = (&self.frames[self.ply], sums(mover));
        let mut direct = views[mover].direct - views[1 - mover].direct;
        if !self.features.is_empty() {
            direct += self.layers.update(self.kernels, own, &mut self.fresh, &self.features, &[]);
            own = &self.fresh[..blocks];
        }
        self.layers.log_odds(stage, self.kernels.output([own, sums(1 - mover)], weights), direct)
    }

    #[inline(always)]
    fn step(&mut self, ply: usize, player: Player, blocks: usize) {
        let (layers, kernels) = (&*self.layers, self.kernels);
        let both = &mut self.hidden[(2 * (ply - 1) + player) * blocks..][..3 * blocks];
        let (before, after) = both.split_at_mut(2 * blocks);
        let (before, direct) = (&before[..blocks], self.frames[ply - 1][player].direct);
        let view = &mut self.frames[ply][player];
        // The arms are alike, but knowing the lengths unrolls the loops for a step and a capture.
        let change = match view.changes.lists().unwrap_or_default() {
            (&[to], &[from]) => layers.update(kernels, before, after, &[to], &[from]),
            (&[to], &[from, taken]) => layers.update(kernels, before, after, &[to], &[from, taken]),
            (added, removed) => layers.update(kernels, before, after, added, removed),
        };
        (view.direct, view.is_summed) = (direct + change, true);
    }

    #[inline(never)]
    fn refresh<G: Game>(&mut self, game: &G, inputs: &impl Inputs<G>, player: Player) {
        let (layers, view) = (&*self.layers, &mut self.frames[self.ply][player]);
        self.features.clear();
        inputs.features(game, player, &mut self.features);
        let sums = &mut self.hidden[(2 * self.ply + player) * layers.blocks..][..layers.blocks];
        view.direct = layers.update(self.kernels, &layers.hidden_bias, sums, &self.features, &[]);
        view.is_summed = true;
    }
}
