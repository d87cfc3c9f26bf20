use clap::Args;
use plywise::Turn;
use plywise_app::wording::move_names;
use plywise_app::{Position, json};
use plywise_games::Style;
use plywise_games::diagram::Script;

use crate::args::BatchArgs;
use crate::args::look::LookArgs;
use crate::args::record::NotationArgs;
use crate::failure::Result;
use crate::input::answer_each;
use crate::output::{board, counted, ending, to_json};

const LINE_WIDTH: usize = 90;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    notation: NotationArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let style = args.notation.style;
    args.notation.check(&args.batch.single.game.start()?)?;
    answer_each(&args.batch, json, |position| match json {
        true => to_json(json::position(position, style)),
        false => Ok(as_text(position, args.look.script(), style)),
    })
}

fn as_text(position: &Position, script: Script, style: Style) -> String {
    let player = position.player_name(position.side_to_move());
    let status = match (position.verdict(), position.turn()) {
        (Some(verdict), _) => ending(position, &verdict),
        (None, Turn::Chance) => format!("Chance is to act. {}", listing(position, style)),
        (None, _) => format!("{player} to move. {}", listing(position, style)),
    };
    let text = position.to_string();
    let text = if text.is_empty() { "start" } else { &text };
    format!("{}\nPosition: {text}\n{status}", board(position, 0, script))
}

/// The legal moves, sorted and wrapped.
pub(super) fn listing(position: &Position, style: Style) -> String {
    let mut moves = move_names(position, style);
    moves.sort_by_cached_key(|mv| (mv.parse::<i64>().ok(), mv.clone()));
    let widest = moves.iter().map(|mv| mv.chars().count() + 1).max().unwrap_or(1);
    let rows: Vec<String> =
        moves.chunks((LINE_WIDTH / widest).clamp(1, 15)).map(|row| row.join(" ")).collect();
    format!("{}:\n  {}", counted(moves.len() as u64, "legal move"), rows.join("\n  "))
}
