use super::{Changes, FeatureSet, Features, Game, Player};

/// A way to describe a game's positions to a network. It is [`Features`] as a value apart from the
/// game, so that one game can have several, and each can hold data.
///
/// A method with a namesake in [`Features`] means what that does.
pub trait Inputs<G: Game> {
    /// Which features there are.
    fn feature_set(&self, game: &G) -> FeatureSet;

    /// Lists the features that hold, as `player` sees them.
    fn features(&self, game: &G, player: Player, features: &mut Vec<u16>);

    /// Says how `mv` changes the features.
    fn feature_changes(&self, _game: &G, _mv: &G::Move, _player: Player, changes: &mut Changes) {
        changes.give_up();
    }

    /// Lists more features, which only the mover sees, and which are found afresh for each position. That
    /// suits what a move can change anywhere on the board, as which pieces are under attack.
    fn fresh_features(&self, _game: &G, _features: &mut Vec<u16>) {}

    /// Shows `each` the features of each of these quiet `moves`, in order, and as many for one as for
    /// another. They are numbered [apart](FeatureSet::of_moves) from those of positions, and give a network
    /// its [priors](crate::Evaluator::priors).
    fn move_features(&self, _game: &G, _moves: &[G::Move], _each: impl FnMut(&[u16])) {}

    /// The stage of the game, from 0.
    fn stage(&self, _game: &G) -> usize {
        0
    }

    /// What `feature` becomes in the mirror image of a position, if that is worth the same.
    fn mirror_feature(&self, _game: &G, feature: u16) -> u16 {
        feature
    }

    /// The plainer fact that `feature` is a case of, as "my horse is on c3, and my king at home" is
    /// of "my horse is on c3". What training learns of one case then serves the others. If the set
    /// [refines](FeatureSet::refines) another, these are that one's numbers.
    fn plain_feature(&self, _game: &G, _feature: u16) -> Option<u16> {
        None
    }

    /// The share of a lead that is still worth having, from 1 down to 0 as a limit on moves is about
    /// to draw the game. The network's estimate is multiplied by it.
    fn fade(&self, _game: &G) -> f32 {
        1.0
    }
}

/// The [`Inputs`] that a game's own [`Features`] give.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnFeatures;

impl<G: Features> Inputs<G> for OwnFeatures {
    fn feature_set(&self, game: &G) -> FeatureSet {
        game.feature_set()
    }

    #[inline(always)]
    fn features(&self, game: &G, player: Player, features: &mut Vec<u16>) {
        game.features(player, features);
    }

    #[inline(always)]
    fn feature_changes(&self, game: &G, mv: &G::Move, player: Player, changes: &mut Changes) {
        game.feature_changes(mv, player, changes);
    }

    #[inline(always)]
    fn stage(&self, game: &G) -> usize {
        game.stage()
    }

    fn mirror_feature(&self, game: &G, feature: u16) -> u16 {
        game.mirror_feature(feature)
    }
}
