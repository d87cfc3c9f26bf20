use crate::Error;
use crate::game::Pruning;

/// How an [`Engine`](super::Engine), an [`Expectimax`](crate::search::Expectimax) or a
/// [`MonteCarlo`](crate::search::MonteCarlo) searches.
///
/// ```
/// let options = plywise::search::Options::new().threads(2).hash_bytes(64 << 20).top(3);
/// assert!(!options.exact);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the transposition table; 16 MiB by default.
    pub hash_bytes: usize,
    /// The number of threads, from 1 (the default) to [`MAX_THREADS`](Options::MAX_THREADS).
    /// Only one thread gives the same result every time.
    pub threads: usize,
    /// How many best lines to report; 1 by default.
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
    pub history: bool,
    /// Ask the evaluator for its [hunches](crate::Evaluator::hunches) in a selective search. On by default.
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
    pub batch: usize,
    /// Whether the evaluator was asked for by name, so that `auto` uses it even if it knows nothing.
    #[doc(hidden)]
    pub names_evaluator: bool,
}

impl Options {
    /// The most threads that a search starts.
    pub const MAX_THREADS: usize = 256;

    /// The defaults.
    pub fn new() -> Options {
        Options {
            hash_bytes: 16 << 20,
            threads: 1,
            top: 1,
            exact: false,
            remember: false,
            seed: None,
            pruning: None,
            history: true,
            hunches: true,
            cutoff: 0.0,
            samples: None,
            exploration: None,
            rollouts: None,
            rave: None,
            noise: 0.0,
            batch: 1,
            names_evaluator: false,
        }
    }

    /// Sets the size of the transposition table.
    pub fn hash_bytes(self, hash_bytes: usize) -> Options {
        Options { hash_bytes, ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Options {
        Options { threads, ..self }
    }

    /// Sets how many best lines to report.
    pub fn top(self, top: usize) -> Options {
        Options { top, ..self }
    }

    /// Switches exact mode.
    pub fn exact(self, exact: bool) -> Options {
        Options { exact, ..self }
    }

    /// Sets whether searches build on earlier ones.
    pub fn remember(self, remember: bool) -> Options {
        Options { remember, ..self }
    }

    /// Sets the seed that breaks ties.
    pub fn seed(self, seed: Option<u64>) -> Options {
        Options { seed, ..self }
    }

    /// Switches the history heuristic.
    pub fn history(self, history: bool) -> Options {
        Options { history, ..self }
    }

    /// Sets [`hunches`](Options::hunches).
    pub fn hunches(self, hunches: bool) -> Options {
        Options { hunches, ..self }
    }

    /// Sets the probability cut-off.
    pub fn cutoff(self, cutoff: f64) -> Options {
        Options { cutoff, ..self }
    }

    /// Sets the most outcomes of chance that expectimax looks at.
    pub fn samples(self, samples: Option<usize>) -> Options {
        Options { samples, ..self }
    }

    /// Sets how much Monte Carlo search explores.
    pub fn exploration(self, exploration: Option<f64>) -> Options {
        Options { exploration, ..self }
    }

    /// Sets the share of random playouts in a leaf's value.
    pub fn rollouts(self, rollouts: Option<f64>) -> Options {
        Options { rollouts, ..self }
    }

    /// Sets the weight of RAVE.
    pub fn rave(self, rave: Option<f64>) -> Options {
        Options { rave, ..self }
    }

    /// Sets the share of noise in the root's priors.
    pub fn noise(self, noise: f64) -> Options {
        Options { noise, ..self }
    }

    /// Sets how many leaves are judged at once.
    pub fn batch(self, batch: usize) -> Options {
        Options { batch, ..self }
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
    #[doc(hidden)]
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

    /// Overrides the game's choice of selective techniques.
    pub fn pruning(self, pruning: Option<Pruning>) -> Options {
        Options { pruning, ..self }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}
