use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use plywise::Limits;
use plywise_app::autoplay::{Autoplay, Played, Summary};
use plywise_app::json::Pairs;
use plywise_app::{Error, Position, Searcher};
use serde::Serialize;

use crate::args::PositionArgs;
use crate::args::look::LookArgs;
use crate::args::search::{LevelArgs, PaceArgs, SearchArgs};
use crate::failure::Result;
use crate::output::{board, counted, grouped, progress_bar, say, say_json};
use crate::units;

#[derive(Args)]
#[command(after_help = "With no limit, each move is searched to depth 2.")]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Show each move, one game at a time
    #[arg(long, conflicts_with_all = ["jobs", "json"])]
    watch: bool,
    /// The pause after each move that is watched
    #[arg(long, value_name = "TIME", default_value = "50ms", value_parser = units::duration)]
    delay: Duration,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    pace: PaceArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let start = args.start.position()?;
    let mut settings = args.search.settings(&start)?;
    settings.level = args.level.level.unwrap_or_default();
    let mut searcher = args.start.game.game.searcher(settings)?;
    let (pace, began) = (args.pace.or(Limits::new().depth(2)), Instant::now());
    let plan = Autoplay::new(start.clone(), pace).seed(args.search.seed.unwrap_or(0));
    let games = if args.watch {
        (0..args.games).map(|number| watch(args, &plan, &mut searcher, number)).collect()
    } else {
        let bar = progress_bar(args.games, "games");
        plan.play(&searcher, 0..args.games, units::jobs(args.jobs), || bar.inc(1))
    }?;
    let (summary, seconds) =
        (Summary::of(&games, start.kind().players), began.elapsed().as_secs_f64());
    let run = Run::new(summary, seconds);
    if json { say_json(run) } else { say(as_text(&run, &start)) }
}

fn watch(
    args: &Arguments,
    plan: &Autoplay,
    searcher: &mut Searcher,
    number: u64,
) -> Result<Played, Error> {
    let mut lines_shown = 0;
    plan.watch(searcher, number, |position| {
        let (text, mut out) = (board(position, 0, args.look.script()), anstream::stdout());
        if io::stdout().is_terminal() && lines_shown > 0 {
            crossterm::execute!(io::stdout(), crossterm::cursor::MoveUp(lines_shown))?;
        }
        lines_shown = text.lines().count() as u16 + 1;
        writeln!(out, "{}", text.replace('\n', "          \n"))?;
        thread::sleep(args.delay);
        out.flush()
    })
}

#[derive(Serialize)]
struct Run {
    games: u64,
    moves: u64,
    seconds: f64,
    #[serde(flatten)]
    results: Results,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Results {
    Scores { mean_score: f64, score_interval: Option<(f64, f64)>, reached: Pairs<u64, f64> },
    Wins { wins: Vec<u64>, draws: u64 },
}

impl Run {
    fn new(summary: Summary, seconds: f64) -> Run {
        let Summary { games, moves, wins, draws, score_interval, reached, .. } = summary;
        let results = summary.mean_score.map_or(Results::Wins { wins, draws }, |mean_score| {
            Results::Scores { mean_score, score_interval, reached: Pairs(reached) }
        });
        Run { games, moves, seconds, results }
    }
}

fn as_text(&Run { games, moves, seconds, ref results }: &Run, start: &Position) -> String {
    let (games, speed) = (counted(games, "game"), grouped((moves as f64 / seconds) as u64));
    let mut text =
        format!("{games}, {} moves in {seconds:.1} s ({speed} a second)\n", grouped(moves));
    let (mean, interval, Pairs(reached)) = match results {
        Results::Scores { mean_score, score_interval, reached } => {
            (mean_score, score_interval, reached)
        }
        Results::Wins { wins, draws } => {
            for (player, wins) in wins.iter().enumerate() {
                text += &format!("{} won {wins}, ", start.player_name(player));
            }
            return text + &format!("and {draws} drawn");
        }
    };
    text += &format!("Mean score {}", grouped(mean.round() as u64));
    if let Some((_, high)) = interval {
        text += &format!(" ± {} (95%)", grouped((high - mean).round() as u64));
    }
    let always = reached.iter().rposition(|(_, share)| *share == 1.0).unwrap_or(0);
    reached[always..].iter().fold(text, |text, (tile, share)| {
        text + &format!("\n{tile:>8} reached in {:5.1}%", 100.0 * share)
    })
}
