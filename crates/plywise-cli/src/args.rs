//! The command line, and the groups of options that commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use clap_complete::Shell;
use plywise::Limits;
use plywise::search::{Options, Order};
use plywise_app::catalogue::{self, Entry};
use plywise_app::{Algorithm, Error, Position, Settings};
use plywise_games::Rules;

use crate::commands::{best, engine, moves, perft, play, solve};
use crate::failure::Failure;
use crate::units;

const EXAMPLES: &str = "Examples:
  plywise best xiangqi --moves \"h2e2 h9g7\" --time 2s --threads 2
  plywise solve connect4 --position 3643554232
  plywise play tictactoe --rule size=7x7 --rule line=4";

/// Searches, solves and plays board games.
#[derive(Parser)]
#[command(name = "plywise", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON object per result, one per line
    #[arg(long, global = true, display_order = 100)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the games, with their rules and evaluators
    Games,
    /// Show a position, its legal moves and its verdict
    Moves(moves::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Find the best move
    Best(best::Arguments),
    /// Find the exact value, or the best move of every position
    Solve(solve::Arguments),
    /// Play against the program
    Play(play::Arguments),
    /// Act as a UCI or UCCI engine for a Xiangqi interface
    Engine(engine::Arguments),
    /// Run a fixed set of searches, whose node count is the signature of the search
    Bench,
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: Shell,
    },
}

fn game_names() -> impl TypedValueParser<Value = &'static Entry> {
    let names =
        catalogue::games().iter().map(|game| PossibleValue::new(game.name).help(game.about));
    PossibleValuesParser::new(names).try_map(|name| catalogue::find(&name))
}

#[derive(Args)]
pub(crate) struct GameArgs {
    /// The game
    #[arg(value_parser = game_names(), ignore_case = true)]
    pub(crate) game: &'static Entry,
    /// Vary a rule; `plywise games` lists them
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

impl GameArgs {
    pub(crate) fn rules(&self) -> Result<Rules, Failure> {
        Ok(Rules::parse(&self.rules).map_err(Error::from)?)
    }
}

#[derive(Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// The position, in the game's notation [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Moves to play from the position, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl PositionArgs {
    pub(crate) fn position(&self) -> Result<Position, Failure> {
        self.read(self.position.as_deref())
    }

    /// `text` in place of `--position`.
    pub(crate) fn read(&self, text: Option<&str>) -> Result<Position, Failure> {
        let mut position = self.game.game.position(&self.game.rules()?, text)?;
        let moves = self.moves.as_deref().unwrap_or_default();
        position.play_all(moves).map_err(|error| Failure::from(error).at("--moves"))?;
        Ok(position)
    }
}

#[derive(Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub(crate) single: PositionArgs,
    /// A file with a position on each line, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(crate) positions: Option<PathBuf>,
}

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
    #[command(flatten)]
    effort: EffortArgs,
}

impl LimitArgs {
    pub(crate) fn are_given(&self) -> bool {
        self.depth.is_some() || self.effort.nodes.is_some() || self.effort.time.is_some()
    }

    /// One second, unless a limit is given.
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = self.effort.limits();
        limits.depth = self.depth;
        if self.are_given() { limits } else { limits.time(Duration::from_secs(1)) }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct EngineArgs {
    /// The evaluator; `plywise games` lists them
    #[arg(long, value_name = "NAME")]
    eval: Option<String>,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "SIZE", default_value = "16MB", value_parser = units::bytes)]
    hash: usize,
    /// Let chance decide between moves of equal value
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

impl EngineArgs {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::new();
        settings.evaluator.clone_from(&self.eval);
        settings.options =
            Options::new().threads(self.threads.into()).hash_bytes(self.hash).seed(self.seed);
        settings
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AlgorithmName {
    /// The strongest that suits the game
    Auto,
    /// Textbook minimax
    Minimax,
    /// Textbook alpha-beta
    Alphabeta,
    /// The engine: iterative deepening and principal-variation search
    Pvs,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// As the game lists them
    Given,
    /// By the game's own hints
    Priority,
    /// By the history heuristic
    History,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// The algorithm
    #[arg(long, value_name = "A", default_value = "auto")]
    algorithm: AlgorithmName,
    /// The order in which minimax and alphabeta try moves [default: given]
    #[arg(long)]
    order: Option<OrderName>,
    /// Have pvs return exactly the value that minimax gives at the same depth
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    pub(crate) engine: EngineArgs,
}

impl SearchArgs {
    pub(crate) fn settings(&self) -> Result<Settings, Failure> {
        let mut settings = self.engine.settings();
        settings.options.exact = self.exact;
        settings.algorithm = match self.algorithm {
            AlgorithmName::Auto => Algorithm::Auto,
            AlgorithmName::Minimax => Algorithm::Minimax,
            AlgorithmName::Alphabeta => Algorithm::AlphaBeta,
            AlgorithmName::Pvs => Algorithm::Pvs,
        };
        if self.order.is_some()
            && matches!(self.algorithm, AlgorithmName::Auto | AlgorithmName::Pvs)
        {
            return Err(Failure::Input(
                "--order is for the textbook algorithms; add --algorithm alphabeta".into(),
            ));
        }
        settings.order = match self.order {
            None | Some(OrderName::Given) => Order::Given,
            Some(OrderName::Priority) => Order::Priority,
            Some(OrderName::History) => Order::History,
        };
        Ok(settings)
    }
}
