use std::io::{self, IsTerminal, Write};

use clap::{Args, value_parser};
use plywise::Report;
use plywise::hidden::Mix;
use plywise_app::{Position, json};
use plywise_games::Style;
use plywise_lab::strategy::mix_json;

use super::equilibrium::shares;
use crate::args::BatchArgs;
use crate::failure::Failure;
use crate::input::answer_each;
use crate::output::{BOLD, DIM, effort, without_move, worth};
use crate::record_args::NotationArgs;
use crate::search_args::{LimitArgs, SearchArgs, one_second};

#[derive(Args)]
#[command(after_help = "With no limit, the search takes one second.")]
pub(crate) struct Arguments {
    #[command(flatten)]
    batch: BatchArgs,
    /// Report this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let (start, style) = (args.batch.single.game.start()?, args.notation.style);
    args.notation.check(&start)?;
    let mut settings = args.search.settings(&start)?;
    settings.options.top = args.top as usize;
    let mut searcher = args.batch.single.game.game.searcher(settings)?;
    let shows_progress = io::stderr().is_terminal() && args.batch.positions.is_none();
    answer_each(&args.batch, json, |position| {
        let report =
            searcher.search_with_progress(position, &args.limits.or(one_second()), |report| {
                if shows_progress {
                    show_progress(position, &styled(position, report, style));
                }
            })?;
        let report = styled(position, &report, style);
        let mix = searcher.mix(position)?;
        if json {
            let mut answer = json::search(position, &report);
            mix.inspect(|mix| answer["strategy"] = mix_json(mix)["moves"].take());
            return Ok(answer.to_string());
        }
        Ok(as_text(position, &report, mix.as_ref()))
    })
}

fn styled(position: &Position, report: &Report<String>, style: Style) -> Report<String> {
    report.map_lines(|line| position.styled(line, style).unwrap_or_else(|_| line.to_vec()))
}

fn show_progress(position: &Position, report: &Report<String>) {
    const MOVES_SHOWN: usize = 8;
    let (Some(line), seconds) = (report.top.first(), report.elapsed.as_secs_f64()) else {
        return;
    };
    let moves = line.moves[..line.moves.len().min(MOVES_SHOWN)].join(" ");
    let worth = worth(position, line);
    writeln!(
        anstream::stderr(),
        "{DIM}depth {:<3}{seconds:7.3} s  {worth:>10}  {moves}{DIM:#}",
        report.depth
    )
    .ok();
}

fn as_text(position: &Position, report: &Report<String>, mix: Option<&Mix>) -> String {
    if report.top.is_empty() {
        return without_move(position, report.value);
    }
    let (best, player) = (&report.top[0], position.player_name(position.side_to_move()));
    let mut text = format!(
        "Best move for {player}: {BOLD}{}{BOLD:#} ({})\n",
        best.moves[0],
        worth(position, best)
    );
    if let [only] = &report.top[..] {
        text += &format!("Line: {}\n", only.moves.join(" "));
    } else {
        for (rank, line) in (1..).zip(&report.top) {
            text += &format!("{rank:3}. {:>10}  {}\n", worth(position, line), line.moves.join(" "));
        }
    }
    text + &match mix {
        Some(mix) => format!("Drawn by --seed from the strategy: {}", shares(mix)),
        None => format!("Depth {}, {}", report.depth, effort(report.nodes, report.elapsed)),
    }
}
