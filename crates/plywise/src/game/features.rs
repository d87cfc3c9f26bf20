use std::borrow::Cow;

use super::{Game, Player};

/// A game for two that can describe its positions to a network, as a short list of the facts that
/// hold, such as "my horse is on c3". Each such fact, or feature, has a number.
pub trait Features: Game {
    /// Which features there are.
    fn feature_set(&self) -> FeatureSet;

    /// Lists the features that hold, as `player` sees them. A position and its copy with the sides
    /// swapped should look alike to their movers, so that what is learned for one serves both. Who
    /// is to move needs no feature.
    fn features(&self, player: Player, features: &mut Vec<u16>);

    /// Says how `mv` changes [`features`](Features::features), which spares a network from adding
    /// them all up again.
    fn feature_changes(&self, _mv: &Self::Move, _player: Player, changes: &mut Changes) {
        changes.give_up();
    }

    /// The stage of the game, from 0. A network has an output layer for each.
    fn stage(&self) -> usize {
        0
    }

    /// What `feature` becomes in the mirror image of a position, if that is worth the same.
    /// Training then learns from both.
    fn mirror_feature(&self, feature: u16) -> u16 {
        feature
    }
}

/// The shape of a game's [`Features`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeatureSet {
    /// Weights carry it, and are refused under any other. Change it when the features change.
    pub name: Cow<'static, str>,
    /// Every feature is less than this.
    pub count: usize,
    /// Every stage is less than this.
    pub stages: usize,
    /// Every [feature of a move](super::Inputs::move_features) is less than this.
    pub of_moves: usize,
    /// The name of a set whose features are this one's [plain features](super::Inputs::plain_feature).
    /// Training can start from a network of that set.
    pub refines: Option<Cow<'static, str>>,
}

impl FeatureSet {
    /// A set with one stage.
    pub fn new(name: impl Into<Cow<'static, str>>, count: usize) -> FeatureSet {
        FeatureSet { name: name.into(), count, stages: 1, of_moves: 0, refines: None }
    }

    /// Sets the number of stages.
    pub fn stages(self, stages: usize) -> FeatureSet {
        FeatureSet { stages, ..self }
    }

    /// Sets the number of features of moves.
    pub fn of_moves(self, of_moves: usize) -> FeatureSet {
        FeatureSet { of_moves, ..self }
    }

    /// Names the set that this one refines.
    pub fn refines(self, name: impl Into<Cow<'static, str>>) -> FeatureSet {
        FeatureSet { refines: Some(name.into()), ..self }
    }
}

/// The features that a move adds and removes. Past six of either, it gives up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    added: Few,
    removed: Few,
}

#[derive(Clone, Copy, Debug, Default)]
struct Few {
    features: [u16; Few::MOST],
    count: usize,
}

impl Few {
    const MOST: usize = 6;

    #[inline(always)]
    fn push(&mut self, feature: u16) {
        if let Some(place) = self.features.get_mut(self.count) {
            *place = feature;
        }
        self.count += 1;
    }
}

impl Changes {
    /// `feature` will hold after the move.
    #[inline(always)]
    pub fn add(&mut self, feature: u16) {
        self.added.push(feature);
    }

    /// `feature` holds before the move.
    #[inline(always)]
    pub fn remove(&mut self, feature: u16) {
        self.removed.push(feature);
    }

    /// Too much changes, so the next position's features are to be listed afresh.
    #[inline(always)]
    pub fn give_up(&mut self) {
        self.added.count = Few::MOST + 1;
    }

    #[cfg(feature = "learned")]
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.added.count, self.removed.count) = (0, 0);
    }

    /// Those added and those removed, unless it gave up.
    #[inline(always)]
    pub(crate) fn lists(&self) -> Option<(&[u16], &[u16])> {
        let Changes { added, removed } = self;
        added.features.get(..added.count).zip(removed.features.get(..removed.count))
    }
}
