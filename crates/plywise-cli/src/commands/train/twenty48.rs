//! 2048 learns as it plays.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use clap::Args;
use plywise::eval::Weights;
use plywise_games::twenty48::Tuples;
use plywise_lab::afterstates::{Learner, Stretch};
use serde::Serialize;

use super::{Arguments, Curve, Files, from_games, last_stage};
use crate::args::one_of;
use crate::failure::{Failure, Result, bail};
use crate::files::{self, beside};
use crate::output::{grouped, progress_bar, say, say_json};
use crate::units;

const USUAL_GAMES: u64 = 100_000;
/// Even an empty network takes up to 20 KB, and so does its last stage.
const LEAST_SIZE: usize = 64 << 10;

const TUPLES: &[(Tuples, &str, &str)] = &[
    (Tuples::Fives, "6x5", "Six 5-tuples, which take 75 MB"),
    (Tuples::Sixes, "4x6", "Four 6-tuples, which take 805 MB"),
    (Tuples::SixesAndFours, "4x6+4x4", "Those and four 4-tuples, as in the built-in network"),
    (Tuples::EightSixes, "8x6", "Eight 6-tuples, which take 1.6 GB and many more games"),
];

#[derive(Args, Default, PartialEq)]
#[group(id = "twenty48")]
#[command(next_help_heading = "2048")]
pub(super) struct Options {
    /// The number of games to learn from [default: 100k]
    #[arg(long, value_name = "N", value_parser = units::count)]
    games: Option<u64>,
    /// The groups of cells that the network looks at [default: 6x5]
    #[arg(long, value_parser = one_of(TUPLES))]
    tuples: Option<Tuples>,
    /// Round and drop the weights that matter least, until the file is this small
    #[arg(long, value_name = "SIZE", value_parser = units::bytes)]
    max_size: Option<usize>,
    /// Then learn the way from 28672 to 32768 from this many games, with weights of its own
    #[arg(long, value_name = "N", value_parser = units::count)]
    last_stage: Option<u64>,
    /// Leave FILE.checkpoint at the end, so that --resume can add games or write another size
    #[arg(long)]
    keep_checkpoint: bool,
}

#[derive(Serialize)]
struct Trained {
    games: u64,
    moves: u64,
    seconds: f64,
    moves_per_second: f64,
    mean_score: f64,
}

/// The options that a checkpoint keeps, since they take effect only after its games.
const LAST_STAGE: &str = "last stage";
const MAX_SIZE: &str = "max size";
/// Enough for the note on the rules.
const NOTE_BYTES: usize = 128;

fn curve(learner: &Learner<Tuples>) -> Curve {
    let points = learner.curve().iter().map(|it| (it.games as f64, it.mean_score));
    Curve {
        title: "Learning 2048".into(),
        axes: ("games played", "mean score, with no search"),
        lines: vec![("score", points.collect())],
    }
}

/// Hands any other game on to the usual trainer.
pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let plays_alone = args.start.game.game.name == "2048";
    if plays_alone && (args.from_games.are_given() || !args.start.is_usual_start()) {
        bail!(
            "2048 learns the usual game as it plays, by --games, --tuples, --last-stage, --max-size and --threads alone"
        )
    } else if plays_alone {
        learn(args, json)
    } else if args.twenty48 != Options::default() {
        bail!(
            "--games, --tuples, --last-stage, --max-size and --keep-checkpoint are for 2048; other games learn from the --data that `plywise selfplay` makes"
        )
    } else {
        from_games::run(args, json)
    }
}

fn learn(args: &Arguments, json: bool) -> Result {
    let mut files = Files::of(args)?;
    let mut last_stage_checkpoint = files::draft(&beside(files.checkpoint.path(), ".last-stage"))?;
    let mut learner = start(args, files.checkpoint.path())?;
    let latest = |learner: &Learner<Tuples>| learner.curve().last().copied().unwrap_or_default();
    let Stretch { games: earlier_games, moves: earlier_moves, .. } = latest(&learner);

    let bar = progress_bar(learner.plan().1, "games").with_position(earlier_games);
    let (began, mut saved) = (Instant::now(), Instant::now());
    let threads = args.from_games.threads.map_or(1, usize::from);
    while let Some(stretch) = learner.advance(threads) {
        bar.set_position(stretch.games);
        bar.set_message(format!("mean score {}", grouped(stretch.mean_score as u64)));
        if saved.elapsed() >= args.checkpoint_every {
            files.checkpoint.save(|out| out.write_all(&learner.checkpoint()))?;
            files.save_curve(&curve(&learner))?;
            saved = Instant::now();
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);
    let noted = |name| learner.notes.get(name).and_then(|it| it.parse::<usize>().ok());
    let bytes = noted(MAX_SIZE).unwrap_or(usize::MAX).max(LEAST_SIZE) - NOTE_BYTES;
    let network = match noted(LAST_STAGE) {
        None => learner.plan().0.pack(|place| learner.weight(place), bytes),
        Some(games) => {
            files.checkpoint.save(|out| out.write_all(&learner.checkpoint()))?;
            let checkpoint = (&mut last_stage_checkpoint, args.checkpoint_every);
            let network = last_stage::add(&learner, games as u64, threads, bytes, checkpoint);
            network.map_err(|why| Failure::Other(why.to_string()))?
        }
    };
    let network = args.start.game.game.with_rules_noted(&network, &args.start.position()?)?;
    if args.twenty48.keep_checkpoint {
        // It is kept so that another size can be written.
        learner.notes.remove(MAX_SIZE);
        files.checkpoint.save(|out| out.write_all(&learner.checkpoint()))?;
    }
    let written = files.finish(&network, &curve(&learner))?;
    last_stage_checkpoint.remove();
    match args.twenty48.keep_checkpoint {
        true => files.checkpoint.require_in_place()?,
        false => files.checkpoint.remove(),
    }

    let Stretch { games, moves, mean_score, .. } = latest(&learner);
    let speed = (moves - earlier_moves) as f64 / seconds;
    if json {
        return say_json(Trained { games, moves, seconds, moves_per_second: speed, mean_score });
    }
    let [games, speed, mean] = [games, speed as u64, mean_score as u64].map(grouped);
    let pace = (moves > earlier_moves).then(|| format!(", at {speed} moves a second"));
    let pace = pace.unwrap_or_default();
    say(format_args!(
        "Learned from {games} games{pace}. The last scored {mean} on average, with no search and up to the first 16384.\n{written}"
    ))
}

fn start(args: &Arguments, checkpoint: &Path) -> Result<Learner<Tuples>> {
    let options = &args.twenty48;
    if options.max_size.is_some_and(|bytes| bytes < LEAST_SIZE) {
        bail!("--max-size must be at least 64KB");
    }
    let mut learner = if args.resume {
        let learner = resume(checkpoint, options.tuples, args.seed);
        let name = checkpoint.display();
        learner.map_err(|why| Failure::Input(format!("cannot resume from {name}: {why}")))?
    } else {
        let tuples = options.tuples.unwrap_or(Tuples::Fives);
        let learner = Learner::new(tuples, USUAL_GAMES, args.seed.unwrap_or(0));
        learner.map_err(|why| Failure::Other(why.to_string()))?
    };
    learner.set_games(options.games.unwrap_or(learner.plan().1));
    learner.notes.extend(options.last_stage.map(|games| (LAST_STAGE.into(), games.to_string())));
    learner.notes.extend(options.max_size.map(|bytes| (MAX_SIZE.into(), bytes.to_string())));
    Ok(learner)
}

fn resume(
    checkpoint: &Path,
    tuples: Option<Tuples>,
    seed: Option<u64>,
) -> Result<Learner<Tuples>, Box<dyn Error>> {
    let bytes = fs::read(checkpoint)?;
    let file = Weights::from_bytes(&bytes)?;
    let own = Tuples::ALL.iter().find(|&tuples| Learner::is_checkpoint(tuples, &file));
    let learner = Learner::resume(own.copied().unwrap_or(Tuples::Fives), &bytes)?;
    let (&own_tuples, _, own_seed) = learner.plan();
    if tuples.is_some_and(|it| it != own_tuples) || seed.is_some_and(|it| it != own_seed) {
        return Err("it was started with other --tuples or --seed; leave them out".into());
    }
    Ok(learner)
}
