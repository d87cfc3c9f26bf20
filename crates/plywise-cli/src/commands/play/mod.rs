mod saving;
mod solo;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::{Args, value_parser};
use plywise::Limits;
use plywise_app::Level;
use plywise_app::play::{Dialogue, Look, Session};
use plywise_games::layout::Surface;
use saving::{Saver, SavingArgs};

use crate::args::PositionArgs;
use crate::args::book::BookArgs;
use crate::args::look::LookArgs;
use crate::args::model::find_player;
use crate::args::record::NotationArgs;
use crate::args::search::{PaceArgs, SearchArgs, one_second};
use crate::failure::Failure;
use crate::output::{BOLD, board, say, say_inline};

const DEFAULT_LEVEL: u8 = 3;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// Your side, by number or name: 2, black, o [default: the side to move]
    #[arg(long)]
    side: Option<String>,
    /// From 1 (beginner) to 6 (full strength) [default: 3, or 6 if a limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Level::FULL.number())))]
    level: Option<u8>,
    /// Advise in a game that goes on elsewhere: show your moves, and ask what chance and the others did
    #[arg(long)]
    advise: bool,
    /// Let the levels do without the game's own opening book
    #[arg(long, conflicts_with = "book", help_heading = "Search")]
    no_book: bool,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    notation: NotationArgs,
    #[command(flatten)]
    saving: SavingArgs,
    #[command(flatten)]
    pace: PaceArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    book: BookArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    if json {
        return Err(Failure::Input(
            "play talks to a person; for JSON use best --positions -".into(),
        ));
    }
    let (game, rules) = (args.start.game.game, args.start.game.rules()?);
    let hides = game.kind().hidden;
    if hides && args.saving.are_given() {
        let reason = "a record would show what is hidden, so this game is not saved or resumed";
        return Err(Failure::Input(reason.into()));
    } else if hides && args.advise {
        let reason = "--advise would have to be told what is hidden; ask `best` in each position";
        return Err(Failure::Input(reason.into()));
    }
    let mut saver = Saver::new(game, rules.clone(), args.notation.style, &args.saving)?;
    let position = saver.start()?.map_or_else(|| args.start.position(), Ok)?;
    args.notation.check(&position)?;
    let is_solo = position.kind().players == 1;
    let mut settings = args.search.settings(&position)?;
    if is_solo {
        settings.options.top = usize::MAX;
    }
    let usual = if is_solo { Limits::new().time(Duration::from_millis(200)) } else { one_second() };
    settings.options.remember = true;
    let level = args.level.or((!args.pace.are_given() && !args.advise).then_some(DEFAULT_LEVEL));
    settings.book = args.book.read(game, &rules)?;
    if settings.book.is_none() && level.is_some() && !args.no_book {
        settings.book = game.book()?;
    }
    let mut session = Session::new(position, game.searcher(settings)?, args.pace.or(usual));
    saver.resume(&mut session)?;
    if let Some(side) = &args.side {
        let names = session.now().player_names();
        session.person = find_player(&names, side).map_err(|failure| failure.at("--side"))?;
    }
    session.level = level.map_or(Ok(Level::FULL), Level::new)?;
    // A weak level that erred the same way in every game would be no fun.
    session.seed = args.search.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    saver.keep(&session)?;

    let look = Look {
        style: args.notation.style,
        script: args.look.script(),
        board,
        emphasis: |mv| format!("{BOLD}{mv}{BOLD:#}"),
        more_help: match hides {
            true => "\n  again    deal again, once the game is over",
            false => "\n  save F   write the game to the file F",
        },
    };
    let slides = is_solo && session.now().layout(look.script).surface == Surface::Tiles;
    let mut dialogue = Dialogue::new(session, look);
    dialogue.advises = args.advise;
    match slides && !args.advise && io::stdin().is_terminal() && io::stdout().is_terminal() {
        true => solo::play(&mut dialogue, &mut saver)?,
        false => converse(&mut dialogue, &mut saver)?,
    }
    saver.finish(&dialogue.session)
}

/// Plays by typed lines, until they end or the person quits.
fn converse(dialogue: &mut Dialogue, saver: &mut Saver) -> Result<(), Failure> {
    say(dialogue.introduction())?;
    let news = dialogue.advance()?;
    saver.keep(&dialogue.session)?;
    say(dialogue.shown(&news))?;
    say_inline(dialogue.prompt())?;
    for line in crate::input::open("-".as_ref())? {
        match line.map_err(Failure::from).and_then(|line| obey(dialogue, saver, line.trim())) {
            Ok(None) => return Ok(()),
            Ok(Some(answer)) if answer.is_empty() => {}
            Ok(Some(answer)) => say(answer)?,
            Err(failure @ Failure::Input(_)) => say(failure.shown())?,
            Err(failure) => return Err(failure),
        }
        say_inline(dialogue.prompt())?;
    }
    say("")
}

fn obey(dialogue: &mut Dialogue, saver: &mut Saver, line: &str) -> Result<Option<String>, Failure> {
    let (command, path) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let saves = command.eq_ignore_ascii_case("save") && !dialogue.is_move(line);
    if saves && !dialogue.session.now().kind().hidden {
        return saver.save_as(path.trim().as_ref(), &dialogue.session).map(Some);
    }
    let answer = dialogue.obey(line)?;
    saver.keep(&dialogue.session).map(|()| answer)
}
