use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use plywise::Limits;
use plywise::game::Tuning;
use plywise_app::json::Pairs;
use plywise_app::matches;
use plywise_lab::tuning::Tuner;
use serde::Serialize;

use crate::args::PositionArgs;
use crate::args::adjudication::AdjudicationArgs;
use crate::args::search::{LimitArgs, SearchArgs};
use crate::failure::{Failure, Result, ensure};
use crate::files;
use crate::output::{grouped, printable, progress_bar, say, say_json, to_json};
use crate::units;

const MORE_HELP: &str = "With no limit, each move takes 5,000 nodes.";
const USUAL_NODES: u64 = 5000;
/// A round's games share the cores. It is the same on every machine, and so then is the result.
const PAIRS_IN_A_ROUND: u64 = 8;

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The file, which --tuning takes. The same command resumes, or with more --games goes on
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// The number of games, rounded up to a multiple of 16
    #[arg(long, value_name = "N", default_value = "10k", value_parser = units::count)]
    games: u64,
    /// Vary only these numbers [default: all that the game's pruning uses]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Random moves at the start of each pair of games
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=100))]
    random_plies: u32,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Tuned {
    games: u64,
    seconds: f64,
    numbers: Pairs<&'static str, i32>,
}

pub(crate) fn run(args: &Arguments, program: &str, json: bool) -> Result {
    let (game, start) = (args.start.game.game, args.start.position()?);
    args.search.require_pvs(&start, "tune")?;
    let mut settings = args.search.settings(&start)?;
    let (seed, limits) =
        (settings.options.seed.take(), args.limits.or(Limits::new().nodes(USUAL_NODES)));
    let pruning = settings.options.pruning.unwrap_or(start.pruning());
    let adjudication = args.adjudication.adjudication();
    let about = to_json((
        game.identity(&args.start.game.rules()?),
        start.to_string(),
        game.player_identity(&settings),
        [limits.depth.map(u64::from), limits.nodes, limits.soft_nodes],
        limits.time.map(|time| time.as_secs_f64()),
        [args.random_plies, adjudication.max_plies],
        [adjudication.win_at, adjudication.draw_at],
    ))?;

    let mut tuner = Tuner::new(game.name, pruning, seed.unwrap_or(0));
    if !args.only.is_empty() {
        tuner = tuner.only(&args.only)?;
    }
    let mut destination = files::draft(&args.output)?;
    ensure!(!destination.is_stream(), "--output must be a file, since it is rewritten");
    if destination.replaces_contents() {
        tuner = tuner.resume(&args.output, &about)?;
    }

    let (began, bar) = (Instant::now(), progress_bar(args.games, "games"));
    while tuner.games() < args.games {
        bar.set_position(tuner.games());
        let (tunings, seed) = tuner.round();
        let [first, second] = tunings.map(|tuning| {
            let mut settings = settings.clone();
            settings.options.pruning = Some(pruning.tuning(tuning));
            matches::searcher("plywise", limits.clone(), game, &start, settings)
        });
        let round = matches::of(game, vec![start.clone()])?.pairs(PAIRS_IN_A_ROUND).seed(seed);
        let round = round.random_plies(args.random_plies).adjudication(adjudication);
        let mut forfeit = None;
        let standing = round.jobs(units::jobs(args.jobs)).play([first?, second?], |game, _| {
            forfeit = forfeit.take().or(game.is_forfeit.then(|| game.reason.clone()));
        })?;
        if let Some(reason) = forfeit {
            return Err(Failure::Other(format!("a game was forfeited: {reason}")));
        }
        tuner.learn(&standing.score);
        tuner.save(&mut destination, &about)?;
    }
    bar.finish_and_clear();
    destination.require_in_place()?;

    let number = |name| Some((name, pruning.tuning.get(name)?, tuner.tuning().get(name)?));
    let numbers = Tuning::KNOBS.iter().filter_map(|knob| number(knob.name));
    if json {
        let numbers = Pairs(numbers.map(|(name, _, now)| (name, now)).collect());
        let seconds = began.elapsed().as_secs_f64();
        return say_json(Tuned { games: tuner.games(), seconds, numbers });
    }
    let changed = numbers.filter(|(_, before, now)| before != now);
    let rows = changed.map(|(name, before, now)| format!("{name:<20}{before:>6} to {now}\n"));
    say(format_args!(
        "{}Tuned over {} games. See whether it is stronger with: {program} match {} --first \"--tuning {}\" --sprt 0..10",
        rows.collect::<String>(),
        grouped(tuner.games()),
        game.name,
        printable(args.output.display()),
    ))
}
