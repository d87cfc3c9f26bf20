use derive_setters::Setters;
use smart_default::SmartDefault;

use crate::Error;
use crate::game::Pruning;

/// How an [`Engine`](super::Engine), an [`Expectimax`](crate::search::Expectimax) or a
/// [`MonteCarlo`](crate::search::MonteCarlo) searches.
///
/// ```
/// let options = plywise::search::Options::new().threads(2).hash_bytes(64 << 20).top(3);
/// assert!(!options.exact);
/// ```
#[derive(Clone, Debug, PartialEq, Setters, SmartDefault)]
#[non_exhaustive]
pub struct Options {
    /// The size of the transposition table; 16 MiB by default.
    #[default(16 << 20)]
    pub hash_bytes: usize,
    /// The number of threads, from 1 (the default) to [`MAX_THREADS`](Options::MAX_THREADS).
    /// Only one thread gives the same result every time.
    #[default(1)]
    pub threads: usize,
    /// How many best lines to report; 1 by default.
    #[default(1)]
    pub top: usize,
    /// Return exactly the value that minimax gives at the same depth: no quiescence, repetition
    /// shortcuts or selective search, and table hits only at equal depth.
    pub exact: bool,
    /// Keep the table and move histories from one search to the next. That is stronger over a
    /// game, but a result then depends on the searches before it.
    pub remember: bool,
    /// With a seed, chance decides between moves of equal value.
    pub seed: Option<u64>,
    /// Used in place of the game's own [`pruning`](crate::Game::pruning).
    pub pruning: Option<Pruning>,
    /// Order quiet moves by how often they have caused cutoffs: the history heuristic. On by default.
    #[default(true)]
    pub history: bool,
    /// Ask the evaluator for its [priors](crate::Evaluator::priors) in a selective search. On by default.
    #[default(true)]
    pub hunches: bool,
    /// Expectimax stops at positions that are less likely than this to be reached; 0 by default.
    pub cutoff: f64,
    /// Where chance has more outcomes than this, expectimax averages over a sample of so many.
    pub samples: Option<usize>,
    /// How much Monte Carlo search favours moves that it has seldom tried; 0.5 unless the evaluator
    /// has other [advice](crate::Evaluator::advice).
    pub exploration: Option<f64>,
    /// The share of a leaf's value that a random playout gives, from 0 to 1. The evaluator gives the
    /// rest. By default it is 0, or 1 with no evaluator.
    pub rollouts: Option<f64>,
    /// How many playouts a move's results as a later move are worth (RAVE), where there are rollouts.
    /// 0 switches that off. By default it grows with the number of moves.
    pub rave: Option<f64>,
    /// The share of the root's priors that is dealt out at random, from 0 (the default) to 1.
    pub noise: f64,
    /// How many leaves Monte Carlo search has the evaluator [judge at once](crate::Evaluator::judge_batch),
    /// from 1 (the default) to 4,096.
    #[default(1)]
    pub batch: usize,
    /// Whether the evaluator was asked for by name, so that `auto` uses it even if it knows nothing.
    #[doc(hidden)]
    #[setters(skip)]
    pub names_evaluator: bool,
}

impl Options {
    /// The most threads that a search starts.
    pub const MAX_THREADS: usize = 256;

    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// Whether none is set that asks for alpha-beta, so that `auto` may take Monte Carlo search.
    #[doc(hidden)]
    pub fn leaves_the_choice(&self) -> bool {
        !self.exact
            && self.history
            && self.hunches
            && self.pruning.is_none()
            && self.cutoff == 0.0
            && self.samples.is_none()
    }

    /// Refuses a setting of Monte Carlo search that is out of its range.
    pub fn check_monte_carlo(&self) -> Result<(), Error> {
        let settings = [
            ("exploration", self.exploration, 0.0, 1000.0),
            ("rollouts", self.rollouts, 0.0, 1.0),
            ("rave", self.rave, 0.0, 1e6),
            ("noise", Some(self.noise), 0.0, 1.0),
            ("batch", Some(self.batch as f64), 1.0, 4096.0),
        ];
        for (name, value, least, most) in settings {
            if let Some(value) = value.filter(|it| !(least..=most).contains(it)) {
                let reason = format!("{name} is {value}, and must be from {least} to {most}");
                return Err(Error::Request(reason));
            }
        }
        Ok(())
    }
}
