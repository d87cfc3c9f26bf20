//! The options that limit and shape a search.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, ValueEnum, value_parser};
use plywise::Limits;
use plywise::search::{AdaptiveDepth, Algorithm, Level, Options, Order};
use plywise_app::{Pace, Position, Settings};
use plywise_lab::tuning;

use crate::args::model::ModelArgs;
use crate::args::one_of;
use crate::failure::{Failure, Result, bail};
use crate::units;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct EffortArgs {
    /// Search at most this many positions
    #[arg(long, value_name = "N", value_parser = units::count)]
    nodes: Option<u64>,
    /// Search at most this long, as 250ms or 2s
    #[arg(long, value_parser = units::duration)]
    time: Option<Duration>,
}

impl EffortArgs {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        (limits.nodes, limits.time) = (self.nodes, self.time);
        limits
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Look at most this many plies ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Begin no new depth after this many positions
    #[arg(long, value_name = "N", value_parser = units::count)]
    soft_nodes: Option<u64>,
    /// Make at most this many playouts of Monte Carlo search. Other searches count positions
    #[arg(long, value_name = "N", value_parser = units::count)]
    playouts: Option<u64>,
    #[command(flatten)]
    effort: EffortArgs,
}

impl LimitArgs {
    fn are_given(&self) -> bool {
        self.depth.is_some()
            || self.soft_nodes.is_some()
            || self.playouts.is_some()
            || self.effort.nodes.is_some()
            || self.effort.time.is_some()
    }

    /// `usual`, unless a limit is given.
    pub(crate) fn or(&self, usual: Limits) -> Limits {
        let mut limits = self.effort.limits();
        (limits.depth, limits.soft_nodes) = (self.depth, self.soft_nodes);
        limits.playouts = self.playouts;
        if self.are_given() { limits } else { usual }
    }
}

pub(crate) fn one_second() -> Limits {
    Limits::new().time(Duration::from_secs(1))
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct PaceArgs {
    #[command(flatten)]
    limits: LimitArgs,
    /// Go a ply deeper after a move faster than FAST, and a ply shallower after one slower than
    /// SLOW, starting from --depth or 2
    #[arg(long, value_name = "FAST..SLOW", value_parser = units::durations)]
    adaptive_depth: Option<(Duration, Duration)>,
}

impl PaceArgs {
    pub(crate) fn are_given(&self) -> bool {
        self.limits.are_given() || self.adaptive_depth.is_some()
    }

    /// `usual`, unless a limit is given.
    pub(crate) fn or(&self, usual: Limits) -> Pace {
        let adaptive = self
            .adaptive_depth
            .map(|(fast, slow)| AdaptiveDepth::new(self.limits.depth.unwrap_or(2), fast, slow));
        Pace::new(self.limits.or(if adaptive.is_some() { Limits::new() } else { usual }), adaptive)
    }
}

#[derive(Args)]
pub(crate) struct EvalArgs {
    /// An evaluator that `plywise games` lists, or a file that `learn` or `train` wrote
    #[arg(long, value_name = "NAME|FILE")]
    eval: Option<String>,
    /// A folder of endgame tables, from `plywise tablebase`
    #[arg(long, value_name = "DIR")]
    tablebase: Option<PathBuf>,
}

impl EvalArgs {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::new();
        (settings.eval, settings.tablebase) = (self.eval.clone(), self.tablebase.clone());
        settings
    }
}

#[derive(Args)]
pub(crate) struct LevelArgs {
    /// How well to play, from 1 (a beginner can win) to 6 (full strength)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Level::FULL.number())).try_map(Level::new))]
    pub(crate) level: Option<Level>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Technique {
    /// Ordering quiet moves by the history heuristic
    History,
    /// The evaluator's guesses at which quiet moves are good
    Hunches,
    /// Cutting off where even a pass would be good enough
    NullMove,
    /// Searching late moves less deeply
    Reductions,
    /// Skipping what looks hopeless near the depth limit
    Futility,
    /// Searching an only move more deeply
    Extensions,
    /// Correcting estimates by what the search found in similar positions
    Corrections,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// The algorithm
    #[arg(long, value_name = "A", default_value = "auto", value_parser = one_of(Algorithm::ALL))]
    algorithm: Algorithm,
    /// The order in which the textbook algorithms try moves
    #[arg(long, default_value = "given", value_parser = one_of(Order::ALL))]
    order: Order,
    /// Have pvs return exactly the value that minimax gives at the same depth
    #[arg(long)]
    exact: bool,
    /// Switch off techniques of pvs, to see what they are worth
    #[arg(long, value_name = "TECHNIQUES", value_delimiter = ',')]
    without: Vec<Technique>,
    /// Give pvs the numbers that `plywise tune` found
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Set some of the numbers of pvs, as reduction=900,aspiration=30
    #[arg(long, value_name = "NAME=N", value_delimiter = ',', value_parser = named_number)]
    set: Vec<(String, i32)>,
    #[command(flatten)]
    model: ModelArgs,
    /// Have auto stop at positions less likely than this, in a game with chance
    #[arg(long, value_name = "P", default_value = "0", value_parser = units::probability)]
    cutoff: f64,
    /// Have auto average over a sample of this many outcomes, where chance has more
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// How much mcts favours moves that it has seldom tried [default: 0.5]
    #[arg(long, value_name = "C")]
    exploration: Option<f64>,
    /// The share of a leaf's value that mcts takes from a random playout [default: 0, or 1 with no
    /// evaluator]
    #[arg(long, value_name = "SHARE", value_parser = units::probability)]
    rollouts: Option<f64>,
    /// How many playouts a move's results as a later move are worth to mcts; 0 switches RAVE off
    /// [default: by the number of moves]
    #[arg(long, value_name = "N")]
    rave: Option<f64>,
    #[command(flatten)]
    eval: EvalArgs,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "SIZE", default_value = "16MB", value_parser = units::bytes)]
    hash: usize,
    /// Seed the dice, and let chance decide between moves of equal value
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

fn named_number(text: &str) -> Result<(String, i32), String> {
    let pair = text.split_once('=');
    let pair =
        pair.and_then(|(name, number)| Some((name.trim().into(), number.trim().parse().ok()?)));
    pair.ok_or_else(|| "write a name and a whole number, as reduction=900".into())
}

impl SearchArgs {
    /// `start` is any position of the game, which names its players.
    pub(crate) fn settings(&self, start: &Position) -> Result<Settings> {
        let mut settings = self.eval.settings();
        let options = Options::new().threads(self.threads.into()).hash_bytes(self.hash);
        settings.options = options.seed(self.seed).exact(self.exact).cutoff(self.cutoff);
        let options = &mut settings.options;
        (options.exploration, options.rollouts) = (self.exploration, self.rollouts);
        (options.rave, options.samples) = (self.rave, self.samples.map(|it| it as usize));
        settings.model = self.model.model(&start.player_names())?;
        (settings.algorithm, settings.order) = (self.algorithm, self.order);
        self.adjust_pvs(start, &mut settings.options)?;
        Ok(settings)
    }

    pub(crate) fn require_pvs(&self, start: &Position, what: &str) -> Result {
        let kind = start.kind();
        match (self.algorithm, kind.players, kind.chance) {
            (Algorithm::Auto | Algorithm::Pvs, 2, false) => Ok(()),
            _ => bail!("{what} is for pvs, which searches games of two players and no chance"),
        }
    }

    fn adjust_pvs(&self, start: &Position, options: &mut Options) -> Result {
        if let Some(path) = &self.tuning {
            self.require_pvs(start, "--tuning")?;
            let pruning = options.pruning.get_or_insert(start.pruning());
            pruning.tuning = tuning::read(path, start.game_name(), pruning.tuning)?;
        }
        for (name, number) in &self.set {
            self.require_pvs(start, "--set")?;
            let pruning = options.pruning.get_or_insert(start.pruning());
            let tuning = pruning.tuning.with(name, *number);
            pruning.tuning = tuning.map_err(|why| Failure::Input(format!("--set: {why}")))?;
        }
        for technique in &self.without {
            self.require_pvs(start, "--without")?;
            let pruning = options.pruning.get_or_insert(start.pruning());
            match technique {
                Technique::History => options.history = false,
                Technique::Hunches => options.hunches = false,
                Technique::NullMove => pruning.null_move = false,
                Technique::Reductions => pruning.reductions = false,
                Technique::Futility => pruning.futility = None,
                Technique::Corrections => pruning.corrections = false,
                Technique::Extensions => pruning.extensions = false,
            }
        }
        Ok(())
    }
}
