use std::io;

use clap::Args;

use crate::args::GameArgs;
use crate::failure::Failure;
use crate::search_args::EngineArgs;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(crate) fn run(args: &Arguments) -> Result<(), Failure> {
    let (game, rules) = (args.game.game, args.game.rules()?);
    Ok(game.serve_engine(&rules, args.engine.settings(), io::stdin().lock(), io::stdout())?)
}
