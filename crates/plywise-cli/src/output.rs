//! Printing, and the wording and colours that commands share.

use std::fmt::{Display, Write as _};
use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use plywise::Value;
use plywise::search::Line;
use plywise_app::{Position, Verdict};
use plywise_games::diagram::{Diagram, Ink};
use serde_json::json;

use crate::failure::Failure;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
/// Readable on light and dark backgrounds alike, as black is not.
const PLAYERS: [Style; 2] =
    [AnsiColor::Red.on_default().bold(), AnsiColor::Cyan.on_default().bold()];

/// In JSON, a win in N plies is this less N, so that it outranks any estimate.
const JSON_WIN: i64 = 1_000_000_000;

/// Prints a line at once. Colours are dropped unless a terminal wants them.
pub(crate) fn say(text: impl Display) -> Result<(), Failure> {
    say_inline(format_args!("{text}\n"))
}

pub(crate) fn say_inline(text: impl Display) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.to_string().as_bytes())?;
    Ok(out.flush()?)
}

pub(crate) fn paint(diagram: &Diagram) -> String {
    let mut text = String::new();
    for line in diagram.lines() {
        for (ink, run) in line {
            let style = match ink {
                Ink::Board => DIM,
                Ink::Piece(player) => PLAYERS[player % PLAYERS.len()],
                Ink::Moved(player) => PLAYERS[player % PLAYERS.len()].invert(),
                _ => Style::new(),
            };
            write!(text, "{style}{run}{style:#}").ok();
        }
        text.push('\n');
    }
    text
}

/// Whole numbers have no decimal point.
pub(crate) fn json_number(number: f64) -> serde_json::Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

pub(crate) fn json_value(value: Value) -> serde_json::Value {
    match value {
        Value::Win(plies) => json!(JSON_WIN - i64::from(plies)),
        Value::Loss(plies) => json!(i64::from(plies) - JSON_WIN),
        Value::Points(points) => json_number(points),
    }
}

pub(crate) fn json_result(position: &Position) -> serde_json::Value {
    json!(position.verdict().map(|verdict| {
        let payoffs: Vec<_> = verdict.payoffs.iter().copied().map(json_number).collect();
        json!({ "payoffs": payoffs, "reason": verdict.reason })
    }))
}

/// "+35", "win in 3" or "loss in 2", counted in the mover's own moves.
pub(crate) fn worth(position: &Position, line: &Line<String>) -> String {
    match (line.value, position.win_in(line).unwrap_or(0).abs()) {
        (Value::Points(0.0), _) => "0".into(),
        (Value::Points(points), _) => format!("{points:+}"),
        (Value::Win(_), moves) => format!("win in {moves}"),
        (Value::Loss(_), moves) => format!("loss in {moves}"),
    }
}

pub(crate) fn ending(position: &Position, verdict: &Verdict) -> String {
    match verdict.payoffs.iter().position(|&payoff| payoff > 0.0) {
        Some(winner) => format!("{} wins: {}.", position.player_name(winner), verdict.reason),
        None => format!("Draw: {}.", verdict.reason),
    }
}

pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1,234 nodes in 0.002 s (0.6M a second)".
pub(crate) fn effort(nodes: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let speed = nodes as f64 / seconds.max(1e-9) / 1e6;
    format!("{} nodes in {seconds:.3} s ({speed:.1}M a second)", grouped(nodes))
}
