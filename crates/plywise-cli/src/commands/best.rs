use std::io::{self, IsTerminal, Write};

use clap::{Args, value_parser};
use plywise::hidden::Mix;
use plywise::search::Risks;
use plywise::{Limits, Report};
use plywise_app::json::Pairs;
use plywise_app::wording::shares;
use plywise_app::{BookMove, Position, json, wording};
use plywise_games::Style;
use serde::Serialize;

use crate::args::BatchArgs;
use crate::args::book::BookArgs;
use crate::args::record::NotationArgs;
use crate::args::search::{LevelArgs, LimitArgs, SearchArgs, one_second};
use crate::failure::Result;
use crate::input::answer_each;
use crate::output::{BOLD, DIM, effort, grouped, to_json, without_move, worth};

/// The share of a time limit that goes to the risks of dying, in a game that has them.
const RISK_SHARE: f64 = 0.2;
/// The risks may take as many nodes as the search did, or this many.
const RISK_NODES: u64 = 1_000_000;

#[derive(Args)]
#[command(after_help = "With no limit, the search takes one second.")]
pub(crate) struct Arguments {
    #[command(flatten)]
    batch: BatchArgs,
    /// Report this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    top: u32,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    book: BookArgs,
}

#[derive(Serialize)]
struct Searched {
    #[serde(flatten)]
    search: json::Search,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategy: Option<Pairs<String, f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    risk_depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    risks: Option<Pairs<String, f64>>,
}

#[derive(Serialize)]
struct Recalled {
    #[serde(flatten)]
    search: json::Search,
    book: Vec<Known>,
}

#[derive(Serialize)]
struct Known {
    r#move: String,
    share: f64,
    results: Option<[u32; 3]>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (start, style) = (args.batch.single.game.start()?, args.notation.style);
    args.notation.check(&start)?;
    let mut settings = args.search.settings(&start)?;
    (settings.options.top, settings.level) =
        (args.top as usize, args.level.level.unwrap_or_default());
    let entry = args.batch.single.game.game;
    let book = args.book.read(entry, &args.batch.single.game.rules()?)?;
    settings.book.clone_from(&book);
    let mut searcher = entry.searcher(settings)?;
    let (mut limits, mut risk_limits) = (args.limits.or(one_second()), Limits::new());
    if let Some(time) = limits.time.filter(|_| entry.has_risks()) {
        let share = time.mul_f64(RISK_SHARE);
        (limits.time, risk_limits.time) = (Some(time - share), Some(share));
    }
    let shows_progress = io::stderr().is_terminal() && args.batch.positions.is_none();
    answer_each(&args.batch, json, |position| {
        let recalled = searcher.recall(position, args.search.seed)?;
        if let Some((book, report)) = book.as_ref().zip(recalled) {
            let (report, known) = (styled(position, &report, style), book.moves(position));
            return from_book(position, &report, &known, style, json);
        }
        let report = searcher.search_with_progress(position, &limits, |report| {
            if shows_progress {
                show_progress(position, &styled(position, report, style));
            }
        })?;
        let report = styled(position, &report, style);
        let risk_limits =
            risk_limits.clone().depth(report.depth).nodes(report.nodes.max(RISK_NODES));
        let (mix, risks) = (searcher.mix(position)?, entry.risks(position, &risk_limits)?);
        if !json {
            let risks = risks.as_ref().map_or(String::new(), risk_text);
            return Ok(as_text(position, &report, mix.as_ref()) + &risks);
        }
        to_json(Searched {
            search: json::search(position, &report),
            strategy: mix.map(|it| Pairs(it.moves)),
            risk_depth: risks.as_ref().map(|it| it.depth),
            risks: risks.map(|it| Pairs(it.moves)),
        })
    })
}

fn from_book(
    position: &Position,
    report: &Report<String>,
    known: &[BookMove],
    style: Style,
    json: bool,
) -> Result<String> {
    let total = known.iter().map(|it| f64::from(it.weight)).sum::<f64>();
    let book = known.iter().map(|it| Known {
        r#move: wording::styled(position, &it.mv, style),
        share: f64::from(it.weight) / total,
        results: it.results,
    });
    if json {
        return to_json(Recalled { search: json::search(position, report), book: book.collect() });
    }
    let rows = book.map(|Known { r#move: mv, share, results }| {
        let results = results.map(|[won, drawn, lost]| {
            format!("  {DIM}{won} won, {drawn} drawn, {lost} lost{DIM:#}")
        });
        format!("\n{:5.0}%  {mv}{}", 100.0 * share, results.unwrap_or_default())
    });
    let (player, mv) = (position.player_name(position.side_to_move()), &report.line()[0]);
    Ok(format!("Book move for {player}: {BOLD}{mv}{BOLD:#}{}", rows.collect::<String>()))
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
    crate::waiting::make_way();
    let (depth, worth, mut out) = (report.depth, worth(position, line), anstream::stderr());
    writeln!(out, "{DIM}depth {depth:<3}{seconds:7.3} s  {worth:>10}  {moves}{DIM:#}").ok();
}

fn as_text(position: &Position, report: &Report<String>, mix: Option<&Mix>) -> String {
    if report.top.is_empty() {
        return without_move(position, report.value);
    }
    let (best, player) = (&report.top[0], position.player_name(position.side_to_move()));
    let (mv, value) = (&best.moves[0], worth(position, best));
    let mut text = format!("Best move for {player}: {BOLD}{mv}{BOLD:#} ({value})\n");
    if let [only] = &report.top[..] {
        text += &format!("Line: {}\n", only.moves.join(" "));
    } else {
        for (rank, line) in (1..).zip(&report.top) {
            let visits = format!("{:>9} visits  ", grouped(line.visits));
            let (visits, moves) =
                (if report.playouts > 0 { &visits } else { "" }, line.moves.join(" "));
            text += &format!("{rank:3}. {:>10}  {visits}{moves}\n", worth(position, line));
        }
    }
    if report.playouts > 0 {
        text += &format!("{} playouts. ", grouped(report.playouts));
    }
    text + &match mix {
        Some(mix) => format!("Drawn from the strategy: {}", shares(mix)),
        None => format!("Depth {}, {}", report.depth, effort(report.nodes, report.elapsed)),
    }
}

fn risk_text(risks: &Risks<String>) -> String {
    let share = |(mv, risk): &(String, f64)| match 100.0 * risk {
        0.0 => format!("{mv} none"),
        ..0.01 => format!("{mv} under 0.01%"),
        percent => format!("{mv} {percent:.2}%"),
    };
    let shares: Vec<_> = risks.moves.iter().map(share).collect();
    match risks.depth {
        0 => String::new(),
        depth => format!("\nRisk of dying within depth {depth}: {}", shares.join(", ")),
    }
}
