use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use plywise::search::Options;
use plywise_lab::tablebase::{Builder, Census};
use serde_json::json;

use crate::args::GameArgs;
use crate::failure::Failure;
use crate::output::{grouped, printable, progress_bar, say};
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

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let (start, folder) = (Instant::now(), printable(args.output.display()));
    if fs::metadata(&args.output).is_ok_and(|existing| !existing.is_dir()) {
        return Err(Failure::Input(format!("--output: {folder} is not a folder")));
    }
    let threads = args.threads.map_or(0, usize::from);
    let builder = args.pieces.map_or_else(|| Builder::endings(&args.ending), Builder::new);
    let builder = builder.threads(threads).memory_bytes(args.memory);
    let (rules, bar) = (args.game.rules()?, progress_bar(1, "positions"));
    let censuses = args.game.game.build_tables(&rules, &builder, &args.output, |progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        bar.set_message(progress.material.to_owned());
    });
    bar.finish_and_clear();
    let censuses = censuses?;
    if json {
        return censuses.iter().try_for_each(|census| say(as_json(census)));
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

fn as_json(&Census { pieces, wins, losses, draws, longest_win, .. }: &Census) -> serde_json::Value {
    json!({ "pieces": pieces, "wins": wins, "losses": losses, "draws": draws, "longest_win": longest_win })
}
