use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgGroup, Args, value_parser};
use plywise::Limits;
use plywise_app::learning::Learner;
use plywise_app::openings::{Growth, Survey};
use plywise_app::{Book, Position};
use plywise_games::record::Encoding;
use serde::Serialize;

use crate::args::PositionArgs;
use crate::args::record::{Count, reader};
use crate::args::search::{LimitArgs, SearchArgs};
use crate::failure::{Result, bail, ensure};
use crate::files::{self, has_ending};
use crate::input;
use crate::output::{counted, grouped, printable, progress_bar, remark, say, say_json};
use crate::waiting;

const MORE_HELP: &str = "\
The limits are for each position that is grown, which with none gets 100,000 nodes.
A game that cannot be read is reported and left out, and the exit status is then 2.";

const USUAL_NODES: u64 = 100_000;
/// Among so many games, a move that was played only once says little.
const MANY_GAMES: u64 = 1000;

#[derive(Args)]
#[command(after_help = MORE_HELP, group = ArgGroup::new("source").required(true).args(["from", "grow"]))]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Make it from files of games, or folders of self-play; - for standard input
    #[arg(long, value_name = "PATH", num_args = 1..)]
    from: Vec<PathBuf>,
    /// Make it by searching the N likeliest positions [default: 200]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "200", value_parser = value_parser!(u32).range(1..=100_000))]
    grow: Option<u32>,
    /// How far into a game it goes
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..=Book::MAX_PLIES as i64))]
    plies: u16,
    /// Leave out moves of fewer games [default: 1, or 2 from 1,000 games on]
    #[arg(long, value_name = "N", conflicts_with = "grow", value_parser = value_parser!(u32).range(1..))]
    min_games: Option<u32>,
    /// The files' encoding, as gbk, big5 or windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME", conflicts_with = "grow")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Made {
    positions: u64,
    games: u64,
    seconds: f64,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (start, began) = (args.start.position()?, Instant::now());
    let (file, mut count) = (files::draft(&args.output)?, Count::default());
    let (book, games) = match args.grow {
        Some(positions) => (grow(args, &start, positions)?, 0),
        None => waiting::during(|| gather(args, &start, &mut count))?,
    };
    let game = args.start.game.game.name;
    match (book.positions(), args.grow, games) {
        (0, Some(_), _) => bail!("no player has a move within --plies of this position"),
        (0, None, 0) => bail!("there is no game of {game} with these rules and this start"),
        (0, None, _) => bail!("no move was played often enough; see --min-games"),
        _ => {}
    }
    files::write(&file, |out| Ok(book.write(out)?))?;
    let (positions, seconds) = (book.positions() as u64, began.elapsed().as_secs_f64());
    if json {
        say_json(Made { positions, games, seconds })?;
    } else {
        let source =
            if games > 0 { format!(" from {}", counted(games, "game")) } else { String::new() };
        let (positions, name) = (counted(positions, "position"), printable(args.output.display()));
        say(format_args!(
            "Wrote {positions}{source} to {name} in {seconds:.1} s. Play from it with --book {name}"
        ))?;
    }
    count.finish()
}

fn grow(args: &Arguments, start: &Position, positions: u32) -> Result<Book> {
    let mut growth =
        Growth::new(positions as usize, args.limits.or(Limits::new().nodes(USUAL_NODES)));
    (growth.plies, growth.settings) = (args.plies.into(), args.search.settings(start)?);
    let (game, bar) = (&args.start.game, progress_bar(positions.into(), "positions"));
    Ok(growth.grow(game.game, &game.rules()?, start, |done| bar.set_position(done as u64))?)
}

/// Returns the number of games in it too.
fn gather(args: &Arguments, start: &Position, count: &mut Count) -> Result<(Book, u64)> {
    let (game, rules) = (args.start.game.game, args.start.game.rules()?);
    let mut survey = Survey::new(game, &rules, start.clone(), args.plies.into());
    let (shards, files): (Vec<_>, Vec<_>) =
        args.from.iter().partition(|it| it.is_dir() || has_ending(it, &["games"]));
    if !shards.is_empty() {
        let data = Learner::new(game, &rules, start.clone())?.data(&shards)?;
        data.warnings().iter().for_each(|it| remark(format_args!("note: {it}")));
        survey.add_self_play(&data)?;
    }
    files.into_iter().try_for_each(|path| read(args, path, &mut survey, count))?;
    let games = survey.games();
    Ok((survey.book(args.min_games.unwrap_or(1 + u32::from(games >= MANY_GAMES)))?, games))
}

fn read(args: &Arguments, path: &Path, survey: &mut Survey<'_>, count: &mut Count) -> Result {
    let reader = reader(path, args.encoding)?.keep_legal();
    let (name, mut reader) = (input::name(path), reader.only(args.start.game.game.name)?);
    let (formats, earlier, mut others) = (reader.formats(), count.good + count.bad, 0);
    for reading in &mut reader {
        if let Some(reading) = count.add(&name, reading, false)? {
            others += u64::from(!survey.add_record(&reading.record)?);
        }
    }
    others += reader.left_out();
    let has_games = count.good + count.bad + others > earlier;
    ensure!(has_games, "{name} holds no game; it should be {formats}");
    if others > 0 {
        let others = grouped(others);
        remark(format_args!(
            "note: {name}: games left out for other rules or another start: {others}"
        ));
    }
    Ok(())
}
