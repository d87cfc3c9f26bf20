use clap::Args;
use plywise::Turn;
use plywise_app::wording::listing;
use plywise_app::{Position, json};
use plywise_games::Style;
use plywise_games::diagram::Script;

use crate::args::BatchArgs;
use crate::args::look::LookArgs;
use crate::args::record::NotationArgs;
use crate::failure::Result;
use crate::input::answer_each;
use crate::output::{board, ending, to_json};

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
