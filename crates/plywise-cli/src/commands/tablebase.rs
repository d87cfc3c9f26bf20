use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use plywise::search::Options;
use plywise_lab::tablebase::{Builder, Census};
use serde::Serialize;

use crate::args::GameArgs;
use crate::failure::{Result, ensure};
use crate::output::{grouped, printable, progress_bar, say, say_json};
use crate::units;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: GameArgs,
    /// Solve every ending with up to this many pieces
    #[arg(long, value_name = "N", required_unless_present = "ending")]
    pieces: Option<u32>,
    /// Solve only this ending, named as its file is, and those that it leads to; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "pieces")]
    ending: Vec<String>,
    /// The folder. Tables that it already has are kept, so the same command resumes
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Refuse to start if one ending would take more memory than this to solve
    #[arg(long, value_name = "SIZE", default_value = "2GB", value_parser = units::bytes)]
    memory: usize,
}

#[derive(Serialize)]
struct Row {
    pieces: u32,
    wins: u64,
    losses: u64,
    draws: u64,
    longest_win: u32,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (start, folder) = (Instant::now(), printable(args.output.display()));
    ensure!(args.output.is_dir() || !args.output.exists(), "--output: {folder} is not a folder");
    let threads = args.threads.map_or(0, usize::from);
    let builder = args.pieces.map_or_else(|| Builder::endings(&args.ending), Builder::new);
    let builder = builder.threads(threads).memory_bytes(args.memory);
    let (rules, bar) = (args.game.rules()?, progress_bar(1, "positions"));
    let censuses = args.game.game.build_tables(&rules, &builder, &args.output, |progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        bar.set_message(progress.material.to_owned());
    })?;
    bar.finish_and_clear();
    if json {
        return censuses.iter().try_for_each(
            |&Census { pieces, wins, losses, draws, longest_win, .. }| {
                say_json(Row { pieces, wins, losses, draws, longest_win })
            },
        );
    }
    say(row(["pieces", "wins", "losses", "draws", "longest win"].map(String::from)))?;
    for &Census { pieces, wins, losses, draws, longest_win, .. } in &censuses {
        say(row([pieces.into(), wins, losses, draws, longest_win.into()].map(grouped)))?;
    }
    say(format_args!(
        "The counts are with {} to move, and the longest win is in plies.\n\
         Done in {:.1} s. Search with --tablebase {folder}",
        args.game.start()?.player_name(0),
        start.elapsed().as_secs_f64()
    ))
}

fn row([pieces, wins, losses, draws, longest]: [String; 5]) -> String {
    format!("{pieces:>6}{wins:>15}{losses:>15}{draws:>15}{longest:>13}")
}
