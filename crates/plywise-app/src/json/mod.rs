//! The JSON that the commands print and the web page's requests give. `docs/command-line.md` has its keys.

mod records;
mod trees;

use plywise::{Report, Turn, Value};
use plywise_games::Style;
pub use records::{analysis, reading};
use serde_json::{Value as Json, json};
pub use trees::{breakdown, comparison, explanation};

use crate::Position;
use crate::entry::Entry;
use crate::wording::move_names;

/// Whole numbers have no decimal point.
pub fn number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

/// A win or a loss is a number past any estimate.
pub fn value(value: Value) -> Json {
    number(value.number())
}

/// Null unless the game is over.
pub fn result(position: &Position) -> Json {
    json!(position.verdict().map(|verdict| {
        let payoffs: Vec<_> = verdict.payoffs.iter().copied().map(number).collect();
        json!({ "payoffs": payoffs, "reason": verdict.reason })
    }))
}

/// As `games` prints it.
pub fn game(game: &Entry) -> Json {
    let kind = game.kind();
    let rules = game
        .rules
        .iter()
        .map(|rule| json!({ "key": rule.key, "default": rule.default, "about": rule.about }));
    let evaluators = game.evaluators.iter().map(|it| json!({ "name": it.name, "about": it.about }));
    json!({
        "name": game.name,
        "aliases": game.aliases,
        "about": game.about,
        "players": kind.players,
        "chance": kind.chance,
        "zero_sum": kind.zero_sum,
        "hidden": kind.hidden,
        "rules": rules.collect::<Vec<_>>(),
        "evaluators": evaluators.collect::<Vec<_>>(),
    })
}

/// As `moves` prints it.
pub fn position(position: &Position, style: Style) -> Json {
    let turn = match position.turn() {
        Turn::Player(player) => json!(player + 1),
        Turn::Chance => json!("chance"),
        Turn::Over(_) => json!(null),
    };
    let mut answer = json!({ "position": position.to_string(), "turn": turn, "moves": move_names(position, style), "result": result(position) });
    if let Some(score) = position.score() {
        answer["score"] = number(score);
    }
    answer
}

/// As `best` prints it.
pub fn search(position: &Position, report: &Report<String>) -> Json {
    let top = report.top.iter().map(|line| {
        let mut row = json!({ "move": line.moves[0], "value": value(line.value), "win_in": position.win_in(line), "line": line.moves });
        if report.playouts > 0 {
            row["visits"] = line.visits.into();
        }
        row
    });
    let mut answer = json!({
        "position": position.to_string(),
        "move": report.best_move(),
        "value": value(report.value),
        "win_in": report.top.first().and_then(|line| position.win_in(line)),
        "line": report.line(),
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "top": top.collect::<Vec<_>>(),
        "result": result(position),
    });
    if report.playouts > 0 {
        answer["playouts"] = report.playouts.into();
    }
    answer
}
