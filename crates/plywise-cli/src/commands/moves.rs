use clap::Args;
use plywise::Turn;
use plywise_app::Position;
use plywise_games::diagram::Script;
use serde_json::json;

use crate::args::BatchArgs;
use crate::failure::Failure;
use crate::input::answer_each;
use crate::output::{board, ending, json_number, json_result};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    look: super::play::Look,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    answer_each(&args.batch, json, |position| {
        Ok(if json { as_json(position) } else { as_text(position, args.look.script()) })
    })
}

fn as_json(position: &Position) -> String {
    let turn = match position.turn() {
        Turn::Player(player) => json!(player + 1),
        Turn::Chance => json!("chance"),
        Turn::Over(_) => json!(null),
    };
    let mut answer = json!({ "position": position.to_string(), "turn": turn, "moves": position.moves(), "result": json_result(position) });
    if let Some(score) = position.score() {
        answer["score"] = json_number(score);
    }
    answer.to_string()
}

fn as_text(position: &Position, script: Script) -> String {
    let status = match position.verdict() {
        Some(verdict) => ending(position, &verdict),
        None if position.turn() == Turn::Chance => {
            format!("Chance is to act. {}", listing(position))
        }
        None => format!(
            "{} to move. {}",
            position.player_name(position.side_to_move()),
            listing(position)
        ),
    };
    let text = position.to_string();
    format!(
        "{}\nPosition: {}\n{status}",
        board(position, 0, script),
        if text.is_empty() { "start" } else { &text }
    )
}

/// The legal moves, sorted and wrapped.
pub(super) fn listing(position: &Position) -> String {
    let mut moves = position.moves();
    moves.sort();
    let rows: Vec<String> = moves.chunks(15).map(|row| row.join(" ")).collect();
    format!(
        "{} legal move{}:\n  {}",
        moves.len(),
        if moves.len() == 1 { "" } else { "s" },
        rows.join("\n  ")
    )
}
