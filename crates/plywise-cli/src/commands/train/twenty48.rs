//! 2048 learns as it plays.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use clap::{Args, ValueEnum};
use plywise_games::twenty48::{Training, Tuples};
use serde_json::json;

use super::{Arguments, Curve, Files, save};
use crate::failure::Failure;
use crate::output::{grouped, progress_bar, say};
use crate::units;

const USUAL_GAMES: u64 = 100_000;

#[derive(Clone, Copy, ValueEnum)]
enum TuplesName {
    /// Six 5-tuples, as in the built-in network
    #[value(name = "6x5")]
    Fives,
    /// Four 6-tuples, which take 268 MB and many more games
    #[value(name = "4x6")]
    Sixes,
}

#[derive(Args)]
#[group(id = "twenty48")]
#[command(next_help_heading = "2048")]
pub(super) struct Options {
    /// The number of games to learn from [default: 100k]
    #[arg(long, value_name = "N", value_parser = units::count)]
    games: Option<u64>,
    /// The groups of cells that the network looks at [default: 6x5]
    #[arg(long)]
    tuples: Option<TuplesName>,
}

impl Options {
    pub(super) fn are_given(&self) -> bool {
        self.games.is_some() || self.tuples.is_some()
    }
}

pub(super) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let files = Files::of(args)?;
    let mut training = start(args, &files.checkpoint)?;
    let (earlier_games, earlier_moves) =
        training.curve().last().map_or((0, 0), |point| (point.games, point.moves));

    let bar = progress_bar(training.plan().1, "games").with_position(earlier_games);
    let (began, mut saved) = (Instant::now(), Instant::now());
    while let Some(point) = training.advance() {
        bar.set_position(point.games);
        bar.set_message(format!("mean score {}", grouped(point.mean_score as u64)));
        if saved.elapsed() >= args.checkpoint_every {
            save(&files.checkpoint, &training.checkpoint())?;
            files.save_curve(&curve(&training))?;
            saved = Instant::now();
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);
    let written = files.finish(&training.network(), &curve(&training))?;

    let (games, moves, mean) =
        training.curve().last().map_or((0, 0, 0.0), |it| (it.games, it.moves, it.mean_score));
    let speed = (moves - earlier_moves) as f64 / seconds;
    if json {
        return say(
            json!({ "games": games, "moves": moves, "seconds": seconds, "moves_per_second": speed, "mean_score": mean }),
        );
    }
    let [games, speed, mean] = [games, speed as u64, mean as u64].map(grouped);
    say(format_args!(
        "Learned from {games} games, at {speed} moves a second. The last scored {mean} on average, with no search.\n{written}"
    ))
}

fn start(args: &Arguments, checkpoint: &Path) -> Result<Training, Failure> {
    let tuples = args.twenty48.tuples.map(|name| match name {
        TuplesName::Fives => Tuples::Fives,
        TuplesName::Sixes => Tuples::Sixes,
    });
    let plan = |(usual_tuples, games, seed)| {
        (
            tuples.unwrap_or(usual_tuples),
            args.twenty48.games.unwrap_or(games),
            args.seed.unwrap_or(seed),
        )
    };
    let name = checkpoint.display();
    if !args.resume {
        let (tuples, games, seed) = plan((Tuples::Fives, USUAL_GAMES, 0));
        return Ok(Training::new(tuples, games, seed));
    }
    let refuse = |why: &dyn Error| Failure::Input(format!("cannot resume from {name}: {why}"));
    let training = Training::resume(&fs::read(checkpoint).map_err(|why| refuse(&why))?)
        .map_err(|why| refuse(&why))?;
    if plan(training.plan()) != training.plan() {
        return Err(Failure::Input(format!(
            "{name} was started with other --games, --tuples or --seed; leave them out to resume it"
        )));
    }
    Ok(training)
}

fn curve(training: &Training) -> Curve {
    let points = training.curve().iter().map(|point| (point.games as f64, point.mean_score));
    Curve {
        title: "Learning 2048".into(),
        axes: ("games played", "mean score, with no search"),
        lines: vec![("score", points.collect())],
    }
}
