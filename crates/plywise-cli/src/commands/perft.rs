use std::time::Instant;

use clap::Args;
use serde_json::json;

use crate::args::PositionArgs;
use crate::failure::Failure;
use crate::output::{effort, say};

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N")]
    depth: u8,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let position = args.start.position()?;
    let start = Instant::now();
    let nodes = position.perft(args.depth);
    let elapsed = start.elapsed();
    if json {
        say(json!({ "nodes": nodes, "seconds": elapsed.as_secs_f64() }))
    } else {
        say(effort(nodes, elapsed))
    }
}
