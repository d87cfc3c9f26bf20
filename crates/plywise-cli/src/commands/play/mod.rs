mod saving;
mod solo;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use plywise::game::key_of;
use plywise::{Limits, Player};
use plywise_app::{Error, Level, Pace, Position, Searcher};
use plywise_games::Style;
use plywise_games::diagram::Script;
use saving::{Saver, SavingArgs};

use super::moves::{listing, styled};
use crate::args::PositionArgs;
use crate::failure::Failure;
use crate::model_args::find_player;
use crate::output::{BOLD, board, ending, say, say_inline, worth};
use crate::record_args::NotationArgs;
use crate::search_args::{PaceArgs, SearchArgs, one_second};

const DEFAULT_LEVEL: u8 = 3;
const HELP: &str = "\
  hint     suggest a move
  undo     take back your last move
  moves    list the legal moves
  level N  set the level, from 1 (beginner) to 6 (full strength)
  board    show the board and the position as text
  save F   write the game to the file F
  quit     leave the game";

#[derive(Clone, Copy, ValueEnum)]
enum Pieces {
    /// Chinese characters in Xiangqi, and discs in draughts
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
    notation: NotationArgs,
    #[command(flatten)]
    saving: SavingArgs,
    #[command(flatten)]
    pace: PaceArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    if json {
        return Err(Failure::Input(
            "play talks to a person; for JSON use best --positions -".into(),
        ));
    }
    let saver = Saver::new(args.start.game.game, &args.saving)?;
    let (start, earlier) = saver.earlier().unzip();
    let mut past = Past {
        positions: vec![start.map_or_else(|| args.start.position(), |it| args.start.read(it))?],
        moves: Vec::new(),
    };
    earlier.into_iter().flatten().try_for_each(|mv| past.play(mv))?;
    let position = past.now().clone();
    args.notation.check(&position)?;
    let is_solo = position.kind().players == 1;
    let mut settings = args.search.settings(&position)?;
    if is_solo {
        settings.options.top = usize::MAX;
    }
    let usual = if is_solo { Limits::new().time(Duration::from_millis(200)) } else { one_second() };
    settings.options.remember = true;
    let level = args.level.or((!args.pace.are_given()).then_some(DEFAULT_LEVEL));
    let mut game = Game {
        person: args.side.as_deref().map_or(
            Ok(saver.person(&position).unwrap_or(position.side_to_move())),
            |side| {
                find_player(&position.player_names(), side).map_err(|failure| failure.at("--side"))
            },
        )?,
        past,
        saver,
        output: args.saving.output.clone(),
        style: args.notation.style,
        choices: Vec::new(),
        searcher: args.start.game.game.searcher(settings)?,
        pace: args.pace.or(usual),
        rolls: 0,
        level: level.and_then(Level::new).unwrap_or(Level::FULL),
        // A weak level that erred the same way in every game would be no fun.
        seed: args.search.engine.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        script: args.look.script(),
    };
    game.keep()?;
    if is_solo && io::stdin().is_terminal() && io::stdout().is_terminal() {
        return solo::play(&mut game);
    }
    game.introduce()?;
    let news = game.advance()?;
    game.show(&news)?;
    game.prompt()?;
    for line in crate::input::open("-".as_ref())? {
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

enum Next {
    Continue,
    Quit,
}

/// The game so far: each move, chance's too, with the positions before and after it.
struct Past {
    positions: Vec<Position>,
    moves: Vec<String>,
}

impl Past {
    fn now(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    fn play(&mut self, mv: &str) -> Result<(), Error> {
        let mut next = self.now().clone();
        self.moves.push(next.play(mv)?);
        self.positions.push(next);
        Ok(())
    }
}

struct Game {
    past: Past,
    saver: Saver,
    output: Option<PathBuf>,
    style: Style,
    /// The moves that the person's last line could have meant.
    choices: Vec<String>,
    person: Player,
    searcher: Searcher,
    pace: Pace,
    rolls: u64,
    level: Level,
    seed: u64,
    script: Script,
}

impl Game {
    fn introduce(&self) -> Result<(), Failure> {
        let (side, level, full) =
            (self.past.now().player_name(self.person), self.level.number(), Level::FULL.number());
        if self.past.now().kind().players > 1 {
            say(format_args!("You are {side}, against level {level} of {full}."))?;
        }
        say("Type a move, or moves to list them, or hint, undo, help or quit.")
    }

    fn prompt(&self) -> Result<(), Failure> {
        match self.past.now().verdict() {
            Some(_) => say_inline("undo or quit> "),
            None if !self.choices.is_empty() => {
                say_inline(format_args!("1 to {}> ", self.choices.len()))
            }
            None => say_inline(format_args!("{}> ", self.past.now().player_name(self.person))),
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let choices = std::mem::take(&mut self.choices);
        let chosen = (1u32..).zip(&choices).find(|(number, _)| line == number.to_string());
        let line = chosen.map_or(line, |(_, mv)| mv);
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit" | "exit" | "q" | "resign"] => return Ok(Next::Quit),
            ["help" | "?"] => say(format_args!("  {HELP}"))?,
            ["moves"] => say(listing(self.past.now(), self.style))?,
            ["board"] => self.show(&format!("Position: {}", self.past.now()))?,
            ["hint"] => say(self.hint()?)?,
            ["undo"] => {
                self.undo()?;
                self.show("Taken back.")?;
            }
            ["save", ..] => {
                let path = Path::new(line.split_once(' ').map_or("", |it| it.1.trim()));
                if path.as_os_str().is_empty()
                    || path.exists() && Some(path) != self.output.as_deref()
                {
                    return Err(Failure::Input("Give a new file's name, as: save game.pgn".into()));
                }
                self.save(path)?;
                self.output = Some(path.into());
                say(format_args!("Saved in {}, and kept up to date from now on.", path.display()))?;
            }
            ["level", number] => {
                let refusal =
                    || Failure::Input(format!("The levels are 1 to {}.", Level::FULL.number()));
                self.level = number.parse().ok().and_then(Level::new).ok_or_else(refusal)?;
                say(format_args!("Level {number}."))?;
            }
            _ => {
                let news = self.make_move(line)?;
                self.show(&news)?;
            }
        }
        Ok(Next::Continue)
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let earlier = &self.past.positions[..self.past.moves.len()];
        let last = earlier.iter().rposition(|it| it.turn().player() == Some(self.person));
        let last = last.ok_or_else(|| Failure::Input("There is no move to take back.".into()))?;
        self.past.moves.truncate(last);
        self.past.positions.truncate(last + 1);
        self.keep()
    }

    fn save(&self, path: &Path) -> Result<(), Failure> {
        self.saver.save(path, &self.past.positions, &self.past.moves, self.person, self.style)
    }

    fn keep(&self) -> Result<(), Failure> {
        self.output.as_deref().map_or(Ok(()), |path| self.save(path))
    }

    /// Returns what has happened since.
    fn make_move(&mut self, mv: &str) -> Result<String, Failure> {
        if self.past.now().verdict().is_some() {
            return Err(Failure::Input("The game is over.".into()));
        }
        match self.past.play(mv) {
            Err(Error::Ambiguous { choices, .. }) => return Err(self.ask_which(choices)),
            played => played?,
        };
        self.advance()
    }

    fn ask_which(&mut self, choices: Vec<String>) -> Failure {
        let listed: String = (1..).zip(&choices).map(|(n, mv)| format!("\n  {n}: {mv}")).collect();
        self.choices = choices;
        Failure::Input(format!("That capture can go more than one way. Which?{listed}"))
    }

    /// Lets chance and the program act until it is the person's turn, and returns what happened.
    fn advance(&mut self) -> Result<String, Failure> {
        let mut news = Vec::new();
        loop {
            self.rolls += 1;
            if let Some(outcome) = self.past.now().clone().roll(key_of(&(self.seed, self.rolls))) {
                self.past.play(&outcome)?;
                news.push(format!("Chance gives {outcome}."));
            } else if self.past.now().side_to_move() != self.person
                && let Some(mv) = self.choose()?
            {
                let side = self.past.now().player_name(self.past.now().side_to_move());
                news.push(format!(
                    "{side} plays {BOLD}{}{BOLD:#}.",
                    styled(self.past.now(), &mv, self.style)
                ));
                self.past.play(&mv)?;
            } else {
                news.extend(
                    self.past.now().verdict().map(|verdict| ending(self.past.now(), &verdict)),
                );
                return self.keep().map(|()| news.join(" "));
            }
        }
    }

    fn choose(&mut self) -> Result<Option<String>, Error> {
        self.level.choose(&mut self.searcher, self.past.now(), &mut self.pace, self.seed)
    }

    fn hint(&mut self) -> Result<String, Failure> {
        let report = self.pace.search(|limits| self.searcher.search(self.past.now(), limits))?;
        let mut lines = report.top.iter().map(|line| {
            format!(
                "{BOLD}{}{BOLD:#} ({})",
                styled(self.past.now(), &line.moves[0], self.style),
                worth(self.past.now(), line)
            )
        });
        Ok(match (lines.next(), lines.collect::<Vec<_>>().join(", ")) {
            (None, _) => "The game is over.".into(),
            (Some(best), others) if others.is_empty() => format!("Try {best}."),
            (Some(best), others) => format!("Try {best}, rather than {others}."),
        })
    }

    fn board(&self) -> String {
        board(self.past.now(), self.person, self.script)
    }

    fn show(&self, news: &str) -> Result<(), Failure> {
        say(format_args!("\n{}", self.board()))?;
        if news.is_empty() { Ok(()) } else { say(news) }
    }
}
