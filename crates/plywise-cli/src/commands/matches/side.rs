//! One side of a match, from the options in its `--first` or `--second`.

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use plywise::Limits;
use plywise::search::Clock;
use plywise_app::Position;
use plywise_app::entry::Entry;
use plywise_app::matches::{self, AnyGame};
use plywise_games::Rules;
use plywise_lab::matches::Side;

use crate::args::book::BookArgs;
use crate::args::engine::{self, words};
use crate::args::search::{LevelArgs, LimitArgs, SearchArgs};
use crate::failure::{Failure, Result};
use crate::{sources, units};

#[derive(Args)]
pub(super) struct ControlArgs {
    #[command(flatten)]
    limits: LimitArgs,
    /// Play on a clock: the time for a game, and the time added after each move, as 10s+100ms
    #[arg(long, value_name = "TIME[+TIME]", value_parser = clock, conflicts_with = "time", help_heading = "Limits")]
    clock: Option<Clock>,
}

impl ControlArgs {
    /// `usual`, unless a limit is given.
    pub(super) fn or(&self, usual: Limits) -> Limits {
        let on_clock = |clock| self.limits.or(Limits::new()).clock(clock);
        self.clock.map_or_else(|| self.limits.or(usual), on_clock)
    }
}

fn clock(text: &str) -> Result<Clock, String> {
    let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(Clock::new(units::duration(start)?).increment(units::duration(increment)?))
}

#[derive(Parser)]
#[command(
    no_binary_name = true,
    disable_help_flag = true,
    override_usage = "--first \"[OPTIONS]\""
)]
struct SideArgs {
    #[arg(long)]
    name: Option<String>,
    #[arg(long, conflicts_with_all = ["algorithm", "level", "order", "exact", "without", "tuning", "set", "assume", "utility", "cutoff", "eval", "tablebase", "book", "threads", "hash", "seed"])]
    command: Option<String>,
    #[arg(long, requires = "command")]
    protocol: Option<String>,
    #[arg(long = "option", requires = "command")]
    options: Vec<String>,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    control: ControlArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    book: BookArgs,
}

pub(super) fn has_book(text: &str) -> bool {
    words(text).unwrap_or_default().iter().any(|word| word.split('=').next() == Some("--book"))
}

/// Returns its name too.
pub(super) fn read(
    text: &str,
    game: &Entry,
    rules: &Rules,
    start: &Position,
    openings: &[Position],
    usual: &Limits,
) -> Result<(String, Side<'static, AnyGame>)> {
    let refusal = |error: clap::Error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next();
        Failure::Input(cause.unwrap_or_default().into())
    };
    let mut options = SideArgs::command();
    let given = options.try_get_matches_from_mut(words(text)?).map_err(refusal)?;
    let args = SideArgs::from_arg_matches(&given).map_err(refusal)?;
    sources::note(&options, &given)?;
    let limits = args.control.or(usual.clone());
    let Some(command) = &args.command else {
        let name = args.name.unwrap_or_else(|| format!("plywise {}", text.trim()).trim().into());
        let mut settings = args.search.settings(start)?;
        settings.level = args.level.level.unwrap_or_default();
        settings.book = args.book.read(game, rules)?;
        return Ok((name.clone(), matches::searcher(name, limits, game, start, settings)?));
    };
    let mut program = engine::program(command, args.protocol.as_deref(), &args.options)?;
    program.rules = rules.clone();
    program.check_openings(game, openings)?;
    let name = args.name.unwrap_or_else(|| command.clone());
    Ok((name.clone(), matches::program(name, limits, game, program)?))
}
