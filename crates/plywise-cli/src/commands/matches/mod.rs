mod outcome;
mod saving;
mod side;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use outcome::{Outcome, tally};
use plywise::Limits;
use plywise_app::{Book, Position, matches};
use plywise_lab::matches::Sprt;
use saving::Records;
use side::ControlArgs;

use crate::args::PositionArgs;
use crate::args::adjudication::AdjudicationArgs;
use crate::args::book::BookArgs;
use crate::args::record::NotationArgs;
use crate::failure::{At, Result, ensure};
use crate::output::{progress_bar, remark, say_as};
use crate::{files, input, units};

const BOOK_WALKS: u64 = 1000;

const MORE_HELP: &str = "\
With no limit, each move takes 100 ms. With --book, each pair starts where a line of the book ends.

--first and --second each take, in quotes, the search options and limits of `best`, or --clock.
A limit there replaces the shared ones. They also take:
  --name NAME          what to call the side
  --command COMMAND    another engine, in place of plywise
  --protocol P         one of the game's protocols, as uci, ucci, gtp or hub [default: its usual one]
  --option NAME=VALUE  one of that engine's options; may be repeated";

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// The options of the first side, whose results are shown
    #[arg(
        long,
        value_name = "OPTIONS",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    first: String,
    /// The options of the second side
    #[arg(
        long,
        value_name = "OPTIONS",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    second: String,
    /// The most games, rounded up to whole pairs [default: 100, or 100,000 with --sprt]
    #[arg(long, value_name = "N", value_parser = units::count)]
    games: Option<u64>,
    /// Stop once the games tell whether the first side leads by the lower or the higher Elo
    #[arg(long, value_name = "LO..HI", value_parser = units::range, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// How often the test may decide wrongly
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    error_rate: f64,
    /// A file with a position on each line, to start the pairs from
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    openings: Option<PathBuf>,
    /// Random moves at the start of each pair [default: 4, or 0 with --openings, a book or hidden information]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100))]
    random_plies: Option<u32>,
    /// Seed the openings and the dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Save each game here as it ends. The same command then resumes the match. If FILE ends in .pgn
    /// or .pdn, it gets the games in that form at the end, and FILE.jsonl gets them as they come
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
    /// Another engine forfeits if its move comes this long after any time that it was given
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = units::duration, help_heading = "Adjudication")]
    timeout: Duration,
    #[command(flatten)]
    control: ControlArgs,
    #[command(flatten)]
    book: BookArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (game, start) = (args.start.game.game, args.start.position()?);
    let rules = args.start.game.rules()?;
    let limits = args.control.or(Limits::new().time(Duration::from_millis(100)));
    let mut openings =
        args.openings.as_ref().map_or(Ok(vec![start.clone()]), |path| read_openings(args, path))?;
    let book = args.book.read(game, &rules)?;
    if let Some(book) = &book {
        openings = book_openings(book, &openings)?;
    }
    let read = |text| side::read(text, game, &rules, &start, &openings, &limits);
    let ((first_name, first), (second_name, second)) =
        (read(&args.first).at("--first")?, read(&args.second).at("--second")?);
    let sprt = args.sprt.map(|(low, high)| Sprt::new(low, high, args.error_rate)).transpose()?;
    let pairs = args.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 }).div_ceil(2);

    let is_varied = args.openings.is_some()
        || start.kind().hidden
        || book.is_some()
        || side::has_book(&args.first)
        || side::has_book(&args.second);
    let adjudication = args.adjudication.adjudication();
    let mut games =
        matches::of(game, openings)?.pairs(pairs).seed(args.seed).adjudication(adjudication);
    games = games.random_plies(args.random_plies.unwrap_or(if is_varied { 0 } else { 4 }));
    games = games.jobs(units::jobs(args.jobs)).timeout(args.timeout);
    if let Some(sprt) = sprt {
        games = games.sprt(sprt);
    }
    args.notation.check(&start)?;
    let as_records = args.output.as_ref().filter(|path| files::has_ending(path, &["pgn", "pdn"]));
    let mut records = as_records
        .map(|path| Records::new(path, game, rules.clone(), args.notation.style))
        .transpose()?;
    if let Some(path) = &args.output {
        let journal = records.as_ref().map_or(path.clone(), Records::journal);
        files::draft(&journal)?;
        games = games.journal(journal, game.identity(&rules));
    }

    let bar = progress_bar(pairs.saturating_mul(2), "games");
    let standing = games.play([first, second], |game, standing| {
        records.iter_mut().for_each(|records| records.add(game, [&first_name, &second_name]));
        if game.is_forfeit && !game.is_earlier {
            bar.suspend(|| remark(format_args!("game {}: {}", game.number + 1, game.reason)));
        }
        bar.set_position(standing.score.games());
        let llr =
            sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(&standing.score))).unwrap_or_default();
        let score = &standing.score;
        let tally = tally(score.wins, score.draws, score.losses);
        bar.set_message(format!("{tally}, Elo {:+.0}{llr}", score.elo()));
    })?;
    bar.finish_and_clear();
    records.map(Records::save).transpose()?;
    if standing.is_exhausted {
        remark(
            "note: the match has ended early, since the sides only repeat the pairs that they have \
             played; give it more --openings or --random-plies",
        );
    }
    say_as(json, Outcome::new([first_name, second_name], &standing, sprt))
}

fn read_openings(args: &Arguments, path: &Path) -> Result<Vec<Position>> {
    let (name, mut openings) = (input::name(path), Vec::new());
    input::each_position(&args.start, path, |number, position| {
        let position = position.at(format_args!("{name}, line {number}"))?;
        ensure!(position.verdict().is_none(), "{name}, line {number}: the game is already over");
        openings.push(position);
        Ok(())
    })?;
    Ok(openings)
}

/// Different places at which play leaves the book. They do not depend on the number of games, so a match
/// can be lengthened.
fn book_openings(book: &Book, starts: &[Position]) -> Result<Vec<Position>> {
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    for (seed, start) in (0..BOOK_WALKS.max(starts.len() as u64)).zip(starts.iter().cycle()) {
        let opening = book.opening(start, seed)?;
        openings.extend(seen.insert(opening.to_string()).then_some(opening));
    }
    Ok(openings)
}
