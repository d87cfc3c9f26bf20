use std::io;

use clap::Args;
use plywise::Limits;

use crate::args::GameArgs;
use crate::args::book::BookArgs;
use crate::args::search::{LimitArgs, SearchArgs};
use crate::failure::Result;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: GameArgs,
    /// One of the game's protocols, as uci, gtp or hub [default: its usual one]
    #[arg(long, value_name = "P")]
    protocol: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    book: BookArgs,
}

pub(crate) fn run(args: &Arguments) -> Result {
    let (game, rules) = (args.game.game, args.game.rules()?);
    let mut settings = args.search.settings(&args.game.start()?)?;
    let limits = args.limits.or(Limits::new());
    settings.book = args.book.read(game, &rules)?;
    let (input, output) = (io::stdin().lock(), io::stdout());
    Ok(game.serve_protocol(args.protocol.as_deref(), &rules, settings, limits, input, output)?)
}
