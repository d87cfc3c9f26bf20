//! What a searcher is made from.

use std::path::PathBuf;
use std::sync::Arc;

use plywise::search::{Algorithm, Level, Model, Options, Order};

use crate::{Book, Error};

/// What a [`Searcher`](crate::Searcher) is made from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// How well it plays.
    pub level: Level,
    /// One of the game's evaluators by name, or a file of weights, unless the default will do.
    pub eval: Option<String>,
    /// A folder of endgame tables for the search to probe.
    pub tablebase: Option<PathBuf>,
    /// An opening book, which levels, matches and engines play from while it has a move. A search
    /// itself does not; see [`Searcher::recall`](crate::Searcher::recall).
    pub book: Option<Arc<Book>>,
    /// The order in which textbook algorithms try moves.
    pub order: Order,
    /// What is assumed of the others, and what is maximised.
    pub model: Model,
    /// The engines' options. Other algorithms take `top` and `seed` from them.
    pub options: Options,
}

impl Settings {
    /// The strongest algorithm and the default evaluator.
    pub fn new() -> Settings {
        Settings::default()
    }

    /// Refuses a setting that the algorithm would pass over.
    pub fn check(&self) -> Result<(), Error> {
        self.options.check_monte_carlo()?;
        let reason =
            if self.algorithm != Algorithm::Mcts && self.monte_carlo_parts().next().is_some() {
                "exploration, rollouts, rave, noise and batch are for the algorithm mcts"
            } else if self.options.samples.is_some() && self.algorithm != Algorithm::Auto {
                "samples of chance are for the algorithm auto"
            } else if !(0.0..=1.0).contains(&self.options.cutoff) {
                "a cutoff is a probability, from 0 to 1"
            } else if self.options.cutoff > 0.0 && self.algorithm != Algorithm::Auto {
                "a cutoff is for the algorithm auto; the others have none"
            } else if self.order != Order::Given && !self.algorithm.is_textbook() {
                "an order is for the textbook algorithms; choose one, such as alphabeta"
            } else {
                return Ok(());
            };
        Err(Error::Input(reason.into()))
    }

    /// The settings of Monte Carlo search that are not the defaults.
    fn monte_carlo_parts(&self) -> impl Iterator<Item = String> {
        let Options { exploration, rollouts, rave, noise, batch, .. } = self.options;
        let parts = [
            exploration.map(|it| format!("exploration {it}")),
            rollouts.map(|it| format!("rollouts {it}")),
            rave.map(|it| format!("rave {it}")),
            (noise > 0.0).then(|| format!("noise {noise}")),
            (batch > 1).then(|| format!("batch {batch}")),
        ];
        parts.into_iter().flatten()
    }

    /// What tells these settings from others in saved files, with `evaluator` for that one's name.
    /// Only what differs from the defaults is named, so a new setting leaves old files valid.
    pub fn identity(&self, evaluator: &str) -> String {
        let (options, usual) = (&self.options, Options::new());
        let pruning = options.pruning.map(|it| {
            let (null_move, reductions) = (it.null_move, it.reductions);
            let (futility, extensions, corrections) = (it.futility.unwrap_or(0.0), it.extensions, it.corrections);
            format!("null move {null_move}, reductions {reductions}, futility {futility}, extensions {extensions}, corrections {corrections}")
        });
        let parts = [
            Some(evaluator.to_owned()),
            self.tablebase.as_ref().map(|_| "tables".into()),
            self.book.as_deref().map(Book::identity),
            (self.algorithm != Algorithm::Auto).then(|| self.algorithm.to_string()),
            (self.order != Order::Given).then(|| format!("order {}", self.order)),
            (self.model != Model::new()).then(|| self.model.to_string()),
            (options.threads != usual.threads).then(|| format!("threads {}", options.threads)),
            (options.hash_bytes != usual.hash_bytes)
                .then(|| format!("hash {}", options.hash_bytes)),
            options.seed.map(|seed| format!("seed {seed}")),
            options.exact.then(|| "exact".into()),
            (!options.history).then(|| "no history".into()),
            (!options.hunches).then(|| "no hunches".into()),
            (options.cutoff > 0.0).then(|| format!("cutoff {}", options.cutoff)),
            pruning,
            options.pruning.map(|it| it.tuning.to_string()).filter(|it| !it.is_empty()),
            options.samples.map(|samples| format!("samples {samples}")),
            (self.level != Level::FULL).then(|| format!("level {}", self.level.number())),
        ];
        parts.into_iter().flatten().chain(self.monte_carlo_parts()).collect::<Vec<_>>().join(", ")
    }
}
