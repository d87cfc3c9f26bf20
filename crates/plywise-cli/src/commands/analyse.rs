use std::cell::OnceCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::{Args, value_parser};
use plywise::Limits;
use plywise_app::analysis::{Analysis, Analyst, Grade, html_report};
use plywise_app::matches::ExternalEngine;
use plywise_app::{Error, Language, catalogue};
use plywise_games::Style;
use plywise_games::record::Reading;
use plywise_lab::Draft;

use crate::args::engine;
use crate::args::record::{Count, RecordArgs, require_writable};
use crate::args::search::{EvalArgs, LimitArgs};
use crate::failure::{At, Result};
use crate::interrupt::Interrupts;
use crate::output::{BOLD, DIM, counted, printable, progress_bar, remark, say, to_json};
use crate::{files, units};

const MORE_HELP: &str = "\
The limits are for each position, which with none gets 250 ms. A move that may be a turning
point is searched again with four times as much, or two plies more.

Examples:
  plywise analyse game.pgn --notation chinese --output report.html
  plywise analyse club.pdn --number 3 --time 2s --output annotated.pdn
  plywise analyse game.pgn --engine ./pikafish --option Hash=256";

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    records: RecordArgs,
    /// Write a report if FILE ends in .html, and else the annotated games; may be repeated
    #[arg(long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The language of verdicts, and that a report opens in: en or zh [default: en, and the browser's]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,
    /// How many positions to search at once [default: one for each core]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Another engine judges the moves. Each job runs this command
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["eval", "tablebase", "hash", "soft_nodes", "playouts"])]
    engine: Option<String>,
    /// What that engine speaks: uci, ucci or hub [default: the game's usual one]
    #[arg(long, value_name = "NAME", requires = "engine")]
    protocol: Option<String>,
    /// Set an option of that engine; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", requires = "engine")]
    options: Vec<String>,
    #[command(flatten)]
    eval: EvalArgs,
    /// The size of each job's transposition table
    #[arg(long, value_name = "SIZE", default_value = "16MB", value_parser = units::bytes)]
    hash: usize,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    args.output.iter().try_for_each(|path| require_writable(path))?;
    let (streams, plain): (Vec<_>, Vec<_>) =
        files::drafts(&args.output)?.into_iter().partition(Draft::is_stream);
    let (style, finished) = (args.records.notation.style, Mutex::new(Vec::new()));
    let games = || finished.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        analyse_each(args, json, |reading, analysis| {
            let text = match json {
                true => to_json(plywise_app::json::analysis(&reading, &analysis))?,
                false => as_text(&reading, &analysis, style)?,
            };
            games().extend((!args.output.is_empty()).then_some(analysis));
            say(text)
        })
    };
    let rescue = || keep_part(&plain, &games(), args);
    let write_whole = |file: &Draft| files::write(file, |out| write(out, file, &games(), args));

    let interrupts = if plain.is_empty() { Interrupts::default() } else { Interrupts::hold()? };
    let count = interrupts.during(work, rescue).inspect_err(|_| rescue())?;
    let written: Vec<_> = plain.iter().map(write_whole).collect();
    // A pipe may wait for ever for its reader.
    drop(interrupts);
    files::write_each(written.into_iter().chain(streams.iter().map(write_whole)))?;
    for path in args.output.iter().filter(|_| !json) {
        say(format_args!("Wrote {}.", printable(path.display())))?;
    }
    count.finish()
}

/// Saves the games that were finished when the run was cut short.
fn keep_part(files: &[Draft], games: &[Analysis], args: &Arguments) {
    for file in files.iter().filter(|_| !games.is_empty()) {
        let keep = || -> Result<Draft> {
            let beside = file.sparing();
            let mut out = beside.begin()?;
            write(&mut out, file, games, args)?;
            Ok(out.finish()?)
        };
        match keep() {
            Ok(kept) => {
                let count = counted(games.len() as u64, "finished game");
                remark(format_args!("Stopped. Wrote {count} to {}.", kept.path().display()));
            }
            Err(failure) => failure.print(),
        }
    }
}

fn analyse_each(
    args: &Arguments,
    json: bool,
    mut take: impl FnMut(Reading, Analysis) -> Result,
) -> Result<Count> {
    let mut settings = args.eval.settings();
    settings.options.hash_bytes = args.hash;
    let limits = args.limits.or(Limits::new().time(Duration::from_millis(250)));
    let program = args.engine.as_ref();
    let mut program = program
        .map(|it| engine::program(it, args.protocol.as_deref(), &args.options))
        .transpose()?;
    // The first game says which protocol the engine speaks.
    let outside = OnceCell::new();
    let mut current: Option<(&str, Analyst<'_>)> = None;
    args.records.read(json, |reading| {
        let game = catalogue::find(reading.record.game)?;
        args.records.notation.check(&game.position(&Default::default(), None)?)?;
        if !args.output.iter().all(|path| is_report(path)) {
            // A character that the encoding lacks should show before the work, not after it.
            args.records.written(&reading.record)?;
        }
        if let Some(program) = program.take() {
            let started = ExternalEngine::start(game, program).at("--engine")?;
            outside.get_or_init(|| started);
        }
        let analyst = match &mut current {
            Some((name, analyst)) if *name == game.name => analyst,
            other => {
                let analyst =
                    Analyst::new(game, settings.clone(), limits.clone(), units::jobs(args.jobs))?;
                &mut other.insert((game.name, analyst.engine(outside.get())?)).1
            }
        };
        let bar = progress_bar(0, "positions").with_message(format!("game {}", reading.number));
        let analysis = analyst.analyse(&reading.record, |it| {
            bar.set_length(it.planned as u64);
            bar.set_position(it.searched as u64);
        })?;
        bar.finish_and_clear();
        analysis.restarts.iter().for_each(remark);
        take(reading, analysis)
    })
}

fn is_report(path: &Path) -> bool {
    files::has_ending(path, &["html", "htm"])
}

fn write(
    out: &mut dyn Write,
    file: &Draft,
    games: &[Analysis],
    Arguments { records, language, .. }: &Arguments,
) -> Result {
    if is_report(file.path()) {
        let page = html_report(games, records.notation.style, *language)?;
        return Ok(out.write_all(page.as_bytes())?);
    }
    for game in games {
        out.write_all(&records.written(&game.annotated(language.unwrap_or_default()))?)?;
    }
    Ok(())
}

fn as_text(reading: &Reading, analysis: &Analysis, style: Style) -> Result<String, Error> {
    let summaries = analysis.summaries();
    let names: Vec<_> = summaries.iter().map(|it| printable(&it.name)).collect();
    let (number, result) = (reading.number, reading.record.result_text());
    let mut text = format!("{BOLD}Game {number}: {}, {result}{BOLD:#}\n", names.join(" – "));
    if analysis.moves.is_empty() {
        return Ok(text + "It has no moves. `plywise best --position` judges a position.\n");
    }
    for (judged, position) in analysis.moves.iter().zip(&analysis.positions) {
        let played = position.styled(std::slice::from_ref(&judged.played), style)?.concat()
            + judged.grade.map_or("", Grade::mark);
        // A Chinese character takes two columns.
        let padding = 11usize
            .saturating_sub(played.chars().map(|it| if it.is_ascii() { 1 } else { 2 }).sum());
        text += &format!(
            "{:>3}{:<4}{played}{:padding$}{DIM}{:>7}{DIM:#}",
            judged.number,
            [".", "..."][judged.player.min(1)],
            "",
            judged.evaluation()
        );
        if let Some(grade) = judged.grade {
            let better = position.styled(judged.better_line(), style)?.join(" ");
            text += &format!("  {BOLD}{grade}{BOLD:#}: {}. Better: {better}", judged.drop());
        }
        text.push('\n');
    }
    for (name, summary) in names.iter().zip(summaries) {
        let counts = Grade::ALL.iter().zip(summary.grades).map(|(it, count)| it.counted(count));
        let counts = counts.collect::<Vec<_>>().join(", ");
        text += &format!("\n{name}: {counts}; mean loss {:.1}%", 100.0 * summary.mean_loss);
    }
    Ok(format!("{text}\nJudged by {}.\n", analysis.judge))
}
