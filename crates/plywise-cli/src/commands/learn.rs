use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plywise::search::Algorithm;
use plywise_app::learning;
use plywise_lab::learn::{Achievement, Learning};
use serde::Serialize;

use super::train::Curve;
use crate::args::GameArgs;
use crate::failure::{Result, ensure};
use crate::files::{self, beside};
use crate::output::{grouped, printable, say, say_json};
use crate::units;

const MORE_HELP: &str = "FILE always holds the best player so far, so the run may be ended at any \
                         time. The same command goes on from there.";
const BAR_STEPS: u64 = 1000;

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: GameArgs,
    /// How long to learn, as 30s, 5m or 2h
    #[arg(long, default_value = "5m", value_parser = units::duration)]
    time: Duration,
    /// The player, for --eval. FILE.svg, its learning curve, goes beside it [default: GAME.safetensors]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// End after this many games of self-play, if the time lasts. The run is then the same every time
    #[arg(long, value_name = "N", value_parser = units::count)]
    games: Option<u64>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Seed the first weights and the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Learned {
    generations: usize,
    games: u64,
    seconds: f64,
    algorithm: &'static str,
    grid: Option<[usize; 2]>,
    elo: Option<f64>,
    elo_interval: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_score: Option<f64>,
}

pub(crate) fn run(args: &Arguments, program: &str, json: bool) -> Result {
    let (game, began) = (args.game.game, Instant::now());
    let file = args.output.clone().unwrap_or_else(|| format!("{}.safetensors", game.name).into());
    let is_stream = files::draft(&file)?.is_stream();
    ensure!(!is_stream, "--output: it is saved many times, so it must be a file");
    let mut picture = files::draft(&beside(&file, ".svg"))?;
    let plan = Learning::new(args.time).jobs(units::jobs(args.jobs)).seed(args.seed);
    let plan = args.games.into_iter().fold(plan, Learning::games);

    let (bar, mut drawn) = (progress_bar(), (0, 0.0));
    let achievement = learning::learn(game, &args.game.rules()?, &plan, &file, |so_far| {
        let (count, latest) = (so_far.generations.len(), so_far.latest());
        bar.set_position((so_far.done * BAR_STEPS as f64) as u64);
        bar.set_message(summary(so_far));
        if std::mem::replace(&mut drawn, (count, latest.elo)) != drawn {
            // The last drawing, below, reports a failure.
            curve(game.name, so_far).save(&mut picture).ok();
        }
    })?;
    bar.finish_and_clear();
    curve(game.name, &achievement).save(&mut picture)?;
    picture.require_in_place()?;

    let (games, seconds) = (achievement.latest().games, began.elapsed().as_secs_f64());
    if json {
        let (generations, algorithm) =
            (achievement.generations.len(), achievement.algorithm.name());
        let (elo, elo_interval) = achievement.rating.unzip();
        let grid = achievement.grid;
        return say_json(Learned {
            generations,
            games,
            seconds,
            algorithm,
            grid,
            elo,
            elo_interval,
            mean_score: achievement.mean_score,
        });
    }
    let (name, file, advice) = (game.name, printable(file.display()), achievement.advice);
    let prunes = advice.pruning.is_some_and(|it| it.reductions);
    let way = match achievement.algorithm {
        _ if advice.is_blind => "No network has beaten the rules alone yet, so it needs more time",
        Algorithm::Mcts if advice.rollouts > 0.0 => {
            "It plays best by Monte Carlo search with rollouts"
        }
        Algorithm::Mcts => "It plays best by Monte Carlo search",
        Algorithm::Ismcts => "It plays best by searching dealt worlds",
        Algorithm::Expectimax => "It plays best by expectimax",
        _ if prunes => "It plays best by alpha-beta with pruning",
        _ => "It plays best by alpha-beta",
    };
    let rules =
        String::from_iter(args.game.rules()?.iter().map(|(key, it)| format!(" --rule {key}={it}")));
    let grid = achievement.grid.map_or_else(String::new, |[width, height]| {
        format!("It found a grid of {width}x{height} cells, which share their weights.\n")
    });
    say(format_args!(
        "Learned for {seconds:.1} s. {}.\n{grid}{way}. Its curve is in {file}.svg.\n\
         Play it with: {program} play {name}{rules} --eval {file}",
        summary(&achievement)
    ))
}

fn summary(achievement: &Achievement) -> String {
    let (count, games) = (achievement.generations.len(), grouped(achievement.latest().games));
    let rating = achievement.rating.filter(|_| !achievement.advice.is_blind).map(|(elo, (low, high))| {
        format!(", {elo:.0} Elo above the rules alone, and with 95% confidence {low:+.0} to {high:+.0}")
    });
    let score = achievement.mean_score.map(|it| format!(", with a mean score of {it:.1}"));
    format!(
        "Generation {count}, {games} games{}{}",
        rating.unwrap_or_default(),
        score.unwrap_or_default()
    )
}

fn progress_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent}%  {msg}").expect("a valid template");
    ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The Elo curve, as SVG.
pub fn learning_curve(game: &str, achievement: &Achievement) -> Result<String, String> {
    curve(game, achievement).svg()
}

fn curve(game: &str, achievement: &Achievement) -> Curve {
    let points = achievement.generations.iter().map(|it| (it.games as f64, it.elo));
    Curve {
        title: format!("Learning {game}"),
        axes: ("games of self-play", "the sum of the generations' leads, in Elo"),
        lines: vec![("best player", [(0.0, 0.0)].into_iter().chain(points).collect())],
    }
}
