use clap::Args;
use plywise::Value;
use plywise::search::{MovePaths, Paths};
use plywise_app::Error;
use plywise_app::json::Number;
use serde::Serialize;

use crate::args::PositionArgs;
use crate::args::search::EffortArgs;
use crate::failure::{Failure, Result};
use crate::output::{grouped, say, say_json, without_move};
use crate::units;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// Refuse a game with more positions than this
    #[arg(long, value_name = "N", default_value = "5M", value_parser = units::count)]
    max_positions: u64,
    #[command(flatten)]
    effort: EffortArgs,
}

#[derive(Serialize)]
struct Counted {
    position: String,
    moves: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    r#move: String,
    value: Number,
    plies: Option<u32>,
    wins: u64,
    draws: u64,
    losses: u64,
    marks: Vec<&'static str>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let position = args.start.position()?;
    let paths = Paths::new().max_positions(args.max_positions.try_into().unwrap_or(usize::MAX));
    let moves = position.paths(&paths, &args.effort.limits()).map_err(|error| match error {
        Error::Search(plywise::Error::TooManyPositions(_)) => Failure::Input(format!(
            "{error}; start from a later position, or raise --max-positions"
        )),
        Error::Search(plywise::Error::TooDeep(_)) => Failure::Input(error.to_string()),
        other => other.into(),
    })?;
    if json {
        let moves = moves.into_iter().map(as_row).collect();
        return say_json(Counted { position: position.to_string(), moves });
    } else if moves.is_empty() {
        return say(without_move(&position, Value::DRAW));
    }
    let total =
        |count: fn(&MovePaths<String>) -> u64| moves.iter().map(count).fold(0, u64::saturating_add);
    let totals = [total(|it| it.wins), total(|it| it.draws), total(|it| it.losses)];
    let left = moves.iter().map(|it| it.mv.len()).fold(4, usize::max);
    let width = 2 + totals.map(|total| grouped(total).len()).into_iter().fold(6, usize::max);
    let row = |name: &str, value: &str, [wins, draws, losses]: [String; 3], marks: &str| {
        let counts = format!("{wins:>width$}{draws:>width$}{losses:>width$}");
        say(format!("{name:left$}  {value:5}{counts}  {marks}").trim_end())
    };
    let player = position.player_name(position.side_to_move());
    say(format_args!("The complete games after each of {player}'s moves, the best move first:"))?;
    row("move", "value", ["wins", "draws", "losses"].map(String::from), "")?;
    for it in &moves {
        let value = ["loss", "draw", "win"]
            [usize::from(it.value >= Value::DRAW) + usize::from(it.value > Value::DRAW)];
        row(&it.mv, value, [it.wins, it.draws, it.losses].map(grouped), &marks(it).join(", "))?;
    }
    row("all", "", totals.map(grouped), "")
}

fn marks(it: &MovePaths<String>) -> Vec<&'static str> {
    let marks = [
        (it.value > Value::DRAW, "surely wins"),
        (it.value >= Value::DRAW, "cannot be forced to lose"),
        (it.losses == 0, "no losing path"),
        (it.wins == 0, "no winning path"),
    ];
    marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect()
}

fn as_row(it: MovePaths<String>) -> Row {
    let (value, plies, marks) = (Number(it.value.payoff()), it.value.plies(), marks(&it));
    Row { r#move: it.mv, value, plies, wins: it.wins, draws: it.draws, losses: it.losses, marks }
}
