use std::time::Instant;

use clap::Args;

use crate::args::PositionArgs;
use crate::failure::Result;
use crate::output::{effort, say_as};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N")]
    depth: u8,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let position = args.start.position()?;
    let start = Instant::now();
    let nodes = position.perft(args.depth);
    say_as(json, effort(nodes, start.elapsed()))
}
