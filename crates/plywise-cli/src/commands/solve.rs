use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use plywise::search::Solver;
use plywise::{Limits, Report, Value};
use plywise_app::json::{Number, Pairs};
use plywise_app::{Choice, Error, Position, Settings};
use serde::Serialize;

use crate::args::search::EffortArgs;
use crate::args::{BatchArgs, GameArgs};
use crate::failure::{Failure, Result};
use crate::files;
use crate::input::answer_each;
use crate::output::{BOLD, Effort, effort, grouped, printable, to_json, without_move, worth};
use crate::units;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    batch: BatchArgs,
    /// Write the best move of every reachable position to this file, as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    policy: Option<PathBuf>,
    /// Answer from these endgame tables where they have the position
    #[arg(long, value_name = "DIR", conflicts_with = "policy")]
    tablebase: Option<PathBuf>,
    /// Refuse a policy with more positions than this
    #[arg(long, value_name = "N", default_value = "1M", value_parser = units::count)]
    max_positions: u64,
    /// The memory for positions [default: 64MB, or up to 4GB as needed in a game with chance]
    #[arg(long, value_name = "SIZE", value_parser = units::bytes)]
    hash: Option<usize>,
    #[command(flatten)]
    effort: EffortArgs,
}

/// A position's exact value, and the move that keeps it.
#[derive(Serialize)]
struct Exact<'a> {
    r#move: Option<&'a str>,
    value: Number,
    plies: Option<u32>,
}

fn exact(mv: Option<&str>, value: Value) -> Exact<'_> {
    Exact { r#move: mv, value: Number(value.payoff()), plies: value.plies() }
}

#[derive(Serialize)]
struct Solved<'a> {
    position: String,
    #[serde(flatten)]
    exact: Exact<'a>,
    #[serde(flatten)]
    effort: Effort,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy_positions: Option<usize>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let mut solver = args.hash.map_or_else(Solver::new, Solver::with_hash_bytes);
    let limits = args.effort.limits();
    let mut settings = Settings::new();
    settings.tablebase.clone_from(&args.tablebase);
    let game = args.batch.single.game.game;
    let mut tables = args.tablebase.as_ref().map(|_| game.searcher(settings)).transpose()?;
    answer_each(&args.batch, json, |position| {
        let save = |path| save_policy(args, path, position, &mut solver, &limits);
        let policy_positions = args.policy.as_deref().map(save).transpose()?;
        let known = tables.as_mut().map_or(Ok(None), |tables| tables.look_up(position))?;
        let report = known.map_or_else(|| game.solve(position, &mut solver, &limits), Ok)?;
        if json {
            let exact = exact(report.best_move().map(String::as_str), report.value);
            let (position, effort) = (position.to_string(), effort(report.nodes, report.elapsed));
            return to_json(Solved { position, exact, effort, policy_positions });
        }
        let written = policy_positions.zip(args.policy.as_ref()).map(|(count, path)| {
            format!("\nWrote {} positions to {}", grouped(count as u64), printable(path.display()))
        });
        Ok(as_text(position, &report) + &written.unwrap_or_default())
    })
}

fn as_text(position: &Position, report: &Report<String>) -> String {
    if report.top.is_empty() {
        return without_move(position, report.value);
    }
    let (line, player) = (&report.top[0], position.player_name(position.side_to_move()));
    let result = match line.value {
        Value::DRAW if position.kind().players > 1 => "a draw".into(),
        _ => worth(position, line),
    };
    let (mv, effort) = (&line.moves[0], effort(report.nodes, report.elapsed));
    format!("With best play, for {player}: {result}, by {BOLD}{mv}{BOLD:#}\n{effort}")
}

/// Returns the number of positions. The file appears whole or not at all.
fn save_policy(
    args: &Arguments,
    path: &Path,
    position: &Position,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<usize> {
    let file = files::draft(path)?;
    let most = usize::try_from(args.max_positions).unwrap_or(usize::MAX);
    let policy =
        crate::waiting::during(|| position.policy(solver, most, limits)).map_err(|error| {
            match error {
                Error::Search(plywise::Error::TooManyPositions(_)) => Failure::Input(format!(
                    "--policy: {error}; start from a later position, or raise --max-positions"
                )),
                other => other.into(),
            }
        })?;
    files::write(&file, |out| write_policy(out, &args.batch.single.game, position, &policy))?;
    Ok(policy.len())
}

/// One JSON object, with a line for each position so that it can be searched as text.
fn write_policy(
    out: &mut dyn Write,
    game: &GameArgs,
    start: &Position,
    policy: &[Choice],
) -> Result {
    writeln!(out, "{{\n\"format\": \"plywise-policy\",\n\"version\": 1,")?;
    writeln!(out, "\"game\": {},", to_json(game.game.name)?)?;
    writeln!(out, "\"rules\": {},", to_json(Pairs(game.rules()?.iter().collect()))?)?;
    write!(out, "\"start\": {},\n\"policy\": {{", to_json(start.to_string())?)?;
    for (index, choice) in policy.iter().enumerate() {
        let entry = to_json(exact(Some(&choice.best_move), choice.value))?;
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {}: {entry}", to_json(&choice.position)?)?;
    }
    Ok(writeln!(out, "\n}}}}")?)
}
