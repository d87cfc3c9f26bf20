use derive_setters::Setters;

use super::Tuning;

/// The techniques by which the engine searches some moves less deeply than others.
///
/// They can change the result, so each is off until [`Game::pruning`](crate::Game::pruning) asks
/// for it. Keep one only if a match shows that it helps your game.
///
/// ```
/// let pruning = plywise::game::Pruning::none().reductions(true).futility(Some(0.8));
/// assert!(!pruning.null_move);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Setters)]
#[non_exhaustive]
pub struct Pruning {
    /// Cut off where even passing would be good enough. Needs
    /// [`Game::can_pass`](crate::Game::can_pass).
    pub null_move: bool,
    /// Search late moves less deeply, unless they turn out to be good: late move reductions.
    pub reductions: bool,
    /// Skip moves and positions near the depth limit that look hopeless: futility pruning, razoring
    /// and ProbCut. The number is how far the
    /// evaluation may swing in a ply, in the evaluator's [units](crate::Evaluator::unit).
    pub futility: Option<f64>,
    /// Search a move more deeply where it is the only good one: singular extensions.
    pub extensions: bool,
    /// Correct each estimate by how far the search has found those of similar positions to be off.
    /// It gains most with [`Game::part_keys`](crate::Game::part_keys).
    pub corrections: bool,
    /// The margins and reductions of them all.
    pub tuning: Tuning,
}

impl Pruning {
    /// Every move is searched to the full depth.
    pub fn none() -> Pruning {
        Pruning::default()
    }

    /// Whether a search to some depth may miss what lies within it.
    pub(crate) fn is_selective(self) -> bool {
        self.null_move || self.reductions || self.futility.is_some() || self.corrections
    }
}
