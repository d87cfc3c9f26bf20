//! 2048 learns as it plays.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use clap::{Args, ValueEnum};
use plywise::eval::Weights;
use plywise_games::twenty48::{Training, Tuples};
use plywise_lab::afterstates::Learner;
use serde_json::json;

use super::{Arguments, Curve, Files, from_games, last_stage, save};
use crate::failure::Failure;
use crate::output::{grouped, progress_bar, say};
use crate::units;

const USUAL_GAMES: u64 = 100_000;
/// Even an empty network takes up to 20 KB, and so does its last stage.
const LEAST_SIZE: usize = 64 << 10;

#[derive(Clone, Copy, ValueEnum)]
enum TuplesName {
    /// Six 5-tuples, which take 75 MB
    #[value(name = "6x5")]
    Fives,
    /// Four 6-tuples, which take 805 MB
    #[value(name = "4x6")]
    Sixes,
    /// Those and four 4-tuples, as in the built-in network
    #[value(name = "4x6+4x4")]
    SixesAndFours,
    /// Eight 6-tuples, which take 1.6 GB and many more games
    #[value(name = "8x6")]
    EightSixes,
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

impl Options {
    fn are_given(&self) -> bool {
        self.games.is_some()
            || self.tuples.is_some()
            || self.max_size.is_some()
            || self.last_stage.is_some()
            || self.keep_checkpoint
    }

    fn tuples(&self) -> Option<Tuples> {
        self.tuples.map(|name| match name {
            TuplesName::Fives => Tuples::Fives,
            TuplesName::Sixes => Tuples::Sixes,
            TuplesName::SixesAndFours => Tuples::SixesAndFours,
            TuplesName::EightSixes => Tuples::EightSixes,
        })
    }
}

enum Run {
    Learner(Learner<Tuples>),
    /// A checkpoint of the library's simple trainer is finished by that trainer.
    Simple(Training),
}

/// The games and moves so far, and the latest mean score.
type Point = (u64, u64, f64);

impl Run {
    fn resume(checkpoint: &[u8]) -> Result<Run, Box<dyn Error>> {
        let file = Weights::from_bytes(checkpoint)?;
        Ok(match Tuples::ALL.iter().find(|&tuples| Learner::is_checkpoint(tuples, &file)) {
            Some(&tuples) => Run::Learner(Learner::resume(tuples, checkpoint)?),
            None => Run::Simple(Training::resume(checkpoint)?),
        })
    }

    fn plan(&self) -> (Tuples, u64, u64) {
        match self {
            Run::Learner(learner) => {
                let (&tuples, games, seed) = learner.plan();
                (tuples, games, seed)
            }
            Run::Simple(training) => training.plan(),
        }
    }

    fn advance(&mut self, threads: usize) -> Option<Point> {
        match self {
            Run::Learner(run) => run.advance(threads).map(|it| (it.games, it.moves, it.mean_score)),
            Run::Simple(run) => run.advance().map(|it| (it.games, it.moves, it.mean_score)),
        }
    }

    fn points(&self) -> Vec<Point> {
        match self {
            Run::Learner(run) => {
                run.curve().iter().map(|it| (it.games, it.moves, it.mean_score)).collect()
            }
            Run::Simple(run) => {
                run.curve().iter().map(|it| (it.games, it.moves, it.mean_score)).collect()
            }
        }
    }

    fn checkpoint(&self) -> Vec<u8> {
        match self {
            Run::Learner(learner) => learner.checkpoint(),
            Run::Simple(training) => training.checkpoint(),
        }
    }

    fn network(&self, bytes: usize) -> Vec<u8> {
        match self {
            Run::Learner(learner) => learner.plan().0.pack(|place| learner.weight(place), bytes),
            Run::Simple(training) => training.network(),
        }
    }

    fn curve(&self) -> Curve {
        let points = self.points().into_iter().map(|(games, _, mean)| (games as f64, mean));
        Curve {
            title: "Learning 2048".into(),
            axes: ("games played", "mean score, with no search"),
            lines: vec![("score", points.collect())],
        }
    }
}

/// Hands any other game on to the usual trainer.
pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let plays_alone = args.start.game.game.name == "2048";
    if plays_alone && (args.from_games.are_given() || !args.start.is_usual_start()) {
        Err(Failure::Input(
            "2048 learns the usual game as it plays, by --games, --tuples, --last-stage, --max-size and --threads alone".into(),
        ))
    } else if plays_alone {
        learn(args, json)
    } else if args.twenty48.are_given() {
        Err(Failure::Input("--games, --tuples, --last-stage, --max-size and --keep-checkpoint are for 2048; other games learn from the --data that `plywise selfplay` makes".into()))
    } else {
        from_games::run(args, json)
    }
}

fn learn(args: &Arguments, json: bool) -> Result<(), Failure> {
    let files = Files::of(args)?;
    let mut run = start(args, &files.checkpoint)?;
    let (earlier_games, earlier_moves, _) = run.points().pop().unwrap_or_default();

    let bar = progress_bar(run.plan().1, "games").with_position(earlier_games);
    let (began, mut saved) = (Instant::now(), Instant::now());
    let threads = args.from_games.threads.map_or(1, usize::from);
    while let Some((games, _, mean)) = run.advance(threads) {
        bar.set_position(games);
        bar.set_message(format!("mean score {}", grouped(mean as u64)));
        if saved.elapsed() >= args.checkpoint_every {
            save(&files.checkpoint, &run.checkpoint())?;
            files.save_curve(&run.curve())?;
            saved = Instant::now();
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    drop(bar);
    let bytes = args.twenty48.max_size.unwrap_or(usize::MAX);
    if args.twenty48.keep_checkpoint || args.twenty48.last_stage.is_some() {
        save(&files.checkpoint, &run.checkpoint())?;
    }
    let network = match (&run, args.twenty48.last_stage) {
        (Run::Learner(first), Some(games)) => {
            let network = last_stage::add(first, games, threads, bytes);
            network.map_err(|why| Failure::Other(why.to_string()))?
        }
        _ => run.network(bytes),
    };
    let written = files.finish(&network, &run.curve())?;
    if !args.twenty48.keep_checkpoint {
        files.drop_checkpoint();
    }

    let (games, moves, mean) = run.points().pop().unwrap_or_default();
    let speed = (moves - earlier_moves) as f64 / seconds;
    if json {
        return say(
            json!({ "games": games, "moves": moves, "seconds": seconds, "moves_per_second": speed, "mean_score": mean }),
        );
    }
    let [games, speed, mean] = [games, speed as u64, mean as u64].map(grouped);
    let pace = (moves > earlier_moves).then(|| format!(", at {speed} moves a second"));
    let pace = pace.unwrap_or_default();
    say(format_args!(
        "Learned from {games} games{pace}. The last scored {mean} on average, with no search and up to the first 16384.\n{written}"
    ))
}

fn start(args: &Arguments, checkpoint: &Path) -> Result<Run, Failure> {
    let options = &args.twenty48;
    if options.max_size.is_some_and(|bytes| bytes < LEAST_SIZE) {
        return Err(Failure::Input("--max-size must be at least 64KB".into()));
    }
    let plan = |(tuples, games, seed)| {
        (
            options.tuples().unwrap_or(tuples),
            options.games.unwrap_or(games),
            args.seed.unwrap_or(seed),
        )
    };
    if !args.resume {
        let (tuples, games, seed) = plan((Tuples::Fives, USUAL_GAMES, 0));
        let learner = Learner::new(tuples, games, seed);
        return learner.map(Run::Learner).map_err(|why| Failure::Other(why.to_string()));
    }
    let name = checkpoint.display();
    let refuse = |why: &dyn Error| Failure::Input(format!("cannot resume from {name}: {why}"));
    let bytes = fs::read(checkpoint).map_err(|why| refuse(&why))?;
    let mut run = Run::resume(&bytes).map_err(|why| refuse(&*why))?;
    let fixed = match &mut run {
        Run::Learner(learner) => {
            learner.set_games(options.games.unwrap_or(learner.plan().1));
            "--tuples or --seed"
        }
        Run::Simple(_)
            if options.max_size.is_some()
                || options.last_stage.is_some()
                || args.from_games.threads > Some(1) =>
        {
            return Err(Failure::Input(format!(
                "{name} is of a kind that takes no --last-stage, --max-size or --threads; leave them out to resume it"
            )));
        }
        Run::Simple(_) => "--games, --tuples or --seed",
    };
    if plan(run.plan()) != run.plan() {
        return Err(Failure::Input(format!(
            "{name} was started with other {fixed}; leave them out to resume it"
        )));
    }
    Ok(run)
}
