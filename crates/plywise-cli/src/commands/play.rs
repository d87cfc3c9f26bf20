use std::hash::{BuildHasher, RandomState};
use std::io;

use clap::{Args, ValueEnum, value_parser};
use plywise::{Limits, Player};
use plywise_app::{Error, Level, Lines, Position, Searcher};
use plywise_games::diagram::Script;

use super::moves::listing;
use crate::args::{LimitArgs, PositionArgs, SearchArgs};
use crate::failure::Failure;
use crate::output::{BOLD, ending, paint, say, say_inline, worth};

const DEFAULT_LEVEL: u8 = 3;
const HELP: &str = "\
  hint     suggest a move
  undo     take back your last move
  moves    list the legal moves
  level N  set the level, from 1 (beginner) to 6 (full strength)
  board    show the board and the position as text
  quit     leave the game";

#[derive(Clone, Copy, ValueEnum)]
enum Pieces {
    /// Chinese characters, in Xiangqi
    Chinese,
    /// ASCII only
    Latin,
}

#[derive(Args)]
pub(crate) struct Look {
    /// How pieces are drawn
    #[arg(long, default_value = "chinese")]
    pieces: Pieces,
}

impl Look {
    pub(super) fn script(&self) -> Script {
        match self.pieces {
            Pieces::Chinese => Script::Native,
            Pieces::Latin => Script::Latin,
        }
    }
}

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
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    if json {
        return Err(Failure::Input(
            "play talks to a person; for JSON use best --positions -".into(),
        ));
    }
    let position = args.start.position()?;
    let mut settings = args.search.settings()?;
    settings.options.remember = true;
    let level = args.level.or((!args.limits.are_given()).then_some(DEFAULT_LEVEL));
    let mut game = Game {
        person: args
            .side
            .as_deref()
            .map_or(Ok(position.side_to_move()), |side| find_side(&position, side))?,
        position,
        earlier: Vec::new(),
        searcher: args.start.game.game.searcher(settings)?,
        limits: args.limits.limits(),
        level: level.and_then(Level::new).unwrap_or(Level::FULL),
        // A weak level that erred the same way in every game would be no fun.
        seed: args.search.engine.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        script: args.look.script(),
    };
    game.introduce()?;
    game.advance()?;
    game.prompt()?;
    for line in Lines::new(io::stdin().lock())? {
        match line.map_err(Failure::from).and_then(|line| game.obey(line.trim())) {
            Ok(Next::Quit) => return Ok(()),
            Ok(Next::Continue) => {}
            Err(Failure::Input(message)) => say(message)?,
            Err(failure) => return Err(failure),
        }
        game.prompt()?;
    }
    say("")
}

fn find_side(position: &Position, side: &str) -> Result<Player, Failure> {
    let players = 0..position.kind().players;
    let is_named = |&player: &Player| {
        side == (player + 1).to_string() || side.eq_ignore_ascii_case(position.player_name(player))
    };
    players.clone().find(is_named).ok_or_else(|| {
        let sides: Vec<_> = players
            .map(|player| format!("{} or {}", player + 1, position.player_name(player)))
            .collect();
        Failure::Input(format!(
            "--side: there is no side {side:?}; choose from {}",
            sides.join(", ")
        ))
    })
}

enum Next {
    Continue,
    Quit,
}

struct Game {
    position: Position,
    /// The position before each of the person's moves.
    earlier: Vec<Position>,
    person: Player,
    searcher: Searcher,
    limits: Limits,
    level: Level,
    seed: u64,
    script: Script,
}

impl Game {
    fn introduce(&self) -> Result<(), Failure> {
        let (side, level, full) =
            (self.position.player_name(self.person), self.level.number(), Level::FULL.number());
        let example =
            self.position.moves().first().map(|mv| format!(" such as {mv}")).unwrap_or_default();
        say(format_args!(
            "You are {side}, against level {level} of {full}.\nType a move{example}, or hint, undo, help or quit."
        ))
    }

    fn prompt(&self) -> Result<(), Failure> {
        match self.position.verdict() {
            Some(_) => say_inline("undo or quit> "),
            None => say_inline(format_args!("{}> ", self.position.player_name(self.person))),
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit" | "exit" | "q" | "resign"] => return Ok(Next::Quit),
            ["help" | "?"] => say(format_args!("  {HELP}"))?,
            ["moves"] => say(listing(&self.position))?,
            ["board"] => self.show(&format!("Position: {}", self.position))?,
            ["hint"] => self.hint()?,
            ["undo"] => {
                self.position = self
                    .earlier
                    .pop()
                    .ok_or_else(|| Failure::Input("There is no move to take back.".into()))?;
                self.show("Taken back.")?;
            }
            ["level", number] => {
                let refusal =
                    || Failure::Input(format!("The levels are 1 to {}.", Level::FULL.number()));
                self.level = number.parse().ok().and_then(Level::new).ok_or_else(refusal)?;
                say(format_args!("Level {number}."))?;
            }
            _ => self.make_move(line)?,
        }
        Ok(Next::Continue)
    }

    fn make_move(&mut self, mv: &str) -> Result<(), Failure> {
        if self.position.verdict().is_some() {
            return Err(Failure::Input("The game is over.".into()));
        }
        let before = self.position.clone();
        self.position.play(mv)?;
        self.earlier.push(before);
        self.advance()
    }

    /// Plays the program's moves until it is the person's turn, and shows the board.
    fn advance(&mut self) -> Result<(), Failure> {
        let mut news = Vec::new();
        while self.position.side_to_move() != self.person
            && let Some(mv) = self.choose()?
        {
            let side = self.position.player_name(self.position.side_to_move());
            news.push(format!("{side} plays {BOLD}{}{BOLD:#}.", self.position.play(&mv)?));
        }
        news.extend(self.position.verdict().map(|verdict| ending(&self.position, &verdict)));
        self.show(&news.join(" "))
    }

    fn choose(&mut self) -> Result<Option<String>, Error> {
        self.level.choose(&mut self.searcher, &self.position, &self.limits, self.seed)
    }

    fn hint(&mut self) -> Result<(), Failure> {
        match self.searcher.search(&self.position, &self.limits)?.lines.first() {
            Some(line) => say(format_args!(
                "Try {BOLD}{}{BOLD:#} ({}).",
                line.moves[0],
                worth(&self.position, line)
            )),
            None => say("The game is over."),
        }
    }

    fn show(&self, news: &str) -> Result<(), Failure> {
        say(format_args!("\n{}", paint(&self.position.diagram(self.person, self.script))))?;
        if news.is_empty() { Ok(()) } else { say(news) }
    }
}
