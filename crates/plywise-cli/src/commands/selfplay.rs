use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use plywise::Limits;
use plywise_app::learning::Learner;
use plywise_lab::selfplay::{SelfPlay, Tally};
use serde::Serialize;

use crate::args::PositionArgs;
use crate::args::adjudication::AdjudicationArgs;
use crate::args::search::{EvalArgs, LimitArgs};
use crate::failure::{Result, ensure};
use crate::output::{grouped, printable, progress_bar, say, say_json};
use crate::units;

const MORE_HELP: &str = "With no limit, each move takes 2,000 nodes.";

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The folder. Games that it already has are kept, so the same command resumes
    #[arg(long, value_name = "DIR")]
    output: PathBuf,
    /// The number of games
    #[arg(long, value_name = "N", default_value = "10k", value_parser = units::count)]
    games: u64,
    /// Play only the Kth of N shares of the games, as one of N machines would
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = part)]
    part: (u64, u64),
    /// Seed the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Random moves at the start of each game; every other game has one more [default: 8, or fewer if
    /// the game is short]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    random_plies: Option<u32>,
    /// Start this share of the games from a random ending
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = units::probability)]
    endings: f64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    eval: EvalArgs,
    /// The size of each job's transposition table [default: 2MB]
    #[arg(long, value_name = "SIZE", value_parser = units::bytes)]
    hash: Option<usize>,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Played {
    games: u64,
    new_games: u64,
    positions: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    seconds: f64,
}

fn part(text: &str) -> Result<(u64, u64), String> {
    let numbers =
        text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
    numbers
        .filter(|&(k, n)| 1 <= k && k <= n)
        .ok_or_else(|| "write a share from 1 up, as 2/3".into())
}

pub(crate) fn run(args: &Arguments, program: &str, json: bool) -> Result {
    let (game, folder) = (args.start.game.game, printable(args.output.display()));
    let learner = Learner::new(game, &args.start.game.rules()?, args.start.position()?)?;
    ensure!(!args.output.is_file(), "--output: {folder} is not a folder");
    let mut settings = args.eval.settings();
    settings.options.hash_bytes = args.hash.unwrap_or(Learner::USUAL_HASH_BYTES);
    let plan = SelfPlay::new(args.games).part(args.part.0 - 1, args.part.1).seed(args.seed);
    // A run from another position keeps the 8 that its shards may already state.
    let usual = if args.start.is_from_start() { learner.usual_random_plies()? } else { 8 };
    let plan = plan.random_plies(args.random_plies.unwrap_or(usual)).jobs(units::jobs(args.jobs));
    let plan = plan.endings(args.endings).adjudication(args.adjudication.adjudication());
    let limits = args.limits.or(Limits::new().nodes(Learner::USUAL_NODES));

    let (began, bar) = (Instant::now(), progress_bar(plan.games(), "games"));
    let tally = learner.self_play(&plan, settings, limits, &args.output, |tally| {
        bar.set_position(tally.games);
        bar.set_message(format!("{} positions", grouped(tally.positions)));
        // Games that were already there say nothing of how long the rest will take.
        if tally.games == tally.earlier_games {
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    let Tally { games, earlier_games, results, positions, .. } = tally?;
    let ([wins, draws, losses], seconds) = (results, began.elapsed().as_secs_f64());
    let new_games = games - earlier_games;
    if json {
        return say_json(Played { games, new_games, positions, wins, draws, losses, seconds });
    }
    let first = args.start.position()?.player_name(0);
    let [new, games, positions, wins, draws, losses] =
        [new_games, games, positions, wins, draws, losses].map(grouped);
    say(format_args!(
        "Played {new} games in {seconds:.1} s. This run now has {games} games and {positions} positions in {folder}.\n\
         {first} won {wins}, drew {draws} and lost {losses}. Learn from them with: {program} train {} --data {folder}",
        game.name
    ))
}
