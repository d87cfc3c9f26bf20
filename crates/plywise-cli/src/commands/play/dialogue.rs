//! `play` by typed lines.

use std::path::Path;

use plywise_app::{Error, Level};

use super::adviser;
use super::game::Game;
use crate::commands::moves::listing;
use crate::failure::Failure;
use crate::output::{printable, say, say_inline};

const HELP: &str = "\
  hint     suggest a move
  undo     take back your last move
  moves    list the legal moves
  level N  set the level, from 1 (beginner) to 6 (full strength)
  board    show the board and the position as text
  save F   write the game to the file F
  quit     leave the game";

pub(super) fn play(game: Game) -> Result<(), Failure> {
    let mut dialogue = Dialogue { game, choices: Vec::new() };
    dialogue.introduce()?;
    let news = dialogue.game.advance()?;
    dialogue.show(&news)?;
    dialogue.prompt()?;
    for line in crate::input::open("-".as_ref())? {
        match line.map_err(Failure::from).and_then(|line| dialogue.obey(line.trim())) {
            Ok(Next::Quit) => return dialogue.game.leave(),
            Ok(Next::Continue) => {}
            Err(failure @ Failure::Input(_)) => say(failure.shown())?,
            Err(failure) => return Err(failure),
        }
        dialogue.prompt()?;
    }
    say("")?;
    dialogue.game.leave()
}

enum Next {
    Continue,
    Quit,
}

struct Dialogue {
    game: Game,
    /// The moves that the person's last line could have meant.
    choices: Vec<String>,
}

impl Dialogue {
    fn introduce(&self) -> Result<(), Failure> {
        if self.game.is_advised {
            return say(adviser::INTRODUCTION);
        }
        let (side, level, full) = (
            self.game.past.now().player_name(self.game.person),
            self.game.level.number(),
            Level::FULL.number(),
        );
        if self.game.past.now().kind().players > 1 {
            say(format_args!("You are {side}, against level {level} of {full}."))?;
        }
        say("Type a move, or moves to list them, or hint, undo, help or quit.")
    }

    fn prompt(&self) -> Result<(), Failure> {
        match self.game.past.now().verdict() {
            Some(_) => say_inline("undo or quit> "),
            None if !self.choices.is_empty() => {
                say_inline(format_args!("1 to {}> ", self.choices.len()))
            }
            None if self.game.is_advised => say_inline(adviser::prompt(self.game.past.now())),
            None => {
                say_inline(format_args!("{}> ", self.game.past.now().player_name(self.game.person)))
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let choices = std::mem::take(&mut self.choices);
        let chosen = (1u32..).zip(&choices).find(|(number, _)| line == number.to_string());
        let line = chosen.map_or(line, |(_, mv)| mv);
        match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            // A game may have a move such as `resign`.
            [_] if self.is_move(line) => self.make_move(line)?,
            ["quit" | "exit" | "q" | "resign"] => return Ok(Next::Quit),
            ["help" | "?"] => say(format_args!("  {HELP}"))?,
            ["moves"] => say(listing(self.game.past.now(), self.game.style))?,
            ["board"] => self.show(&format!("Position: {}", self.game.past.now()))?,
            ["hint"] if self.game.is_advised => {
                say("The next advice comes once you type what happened.")?
            }
            ["instead", _] if self.game.is_advised => {
                let news =
                    self.game.overrule(line.split_whitespace().last().unwrap_or_default())?;
                self.show(&news)?;
            }
            ["hint"] => say(self.game.hint()?)?,
            ["undo"] => {
                self.game.undo()?;
                self.show("Taken back.")?;
            }
            ["save", ..] => {
                let path = Path::new(line.split_once(' ').map_or("", |it| it.1.trim()));
                if path.as_os_str().is_empty() {
                    return Err(Failure::Input("Give a new file's name, as: save game.pgn".into()));
                }
                self.game.saver.choose(path)?;
                self.game.keep()?;
                let path = self.game.saver.path().unwrap_or(path);
                say(format_args!(
                    "Saved in {}, and kept up to date from now on.",
                    printable(path.display())
                ))?;
            }
            ["level", number] => {
                let refusal =
                    || Failure::Input(format!("The levels are 1 to {}.", Level::FULL.number()));
                self.game.level = number.parse().ok().and_then(Level::new).ok_or_else(refusal)?;
                say(format_args!("Level {number}."))?;
            }
            _ => self.make_move(line)?,
        }
        Ok(Next::Continue)
    }

    fn is_move(&self, word: &str) -> bool {
        self.game.past.now().moves().iter().any(|mv| mv.eq_ignore_ascii_case(word))
    }

    fn make_move(&mut self, mv: &str) -> Result<(), Failure> {
        let now = self.game.past.now();
        if let (None, Err(Error::Ambiguous { choices, .. })) = (now.verdict(), now.after(mv)) {
            return Err(self.ask_which(choices));
        }
        let news = self.game.make_move(mv)?;
        self.show(&news)
    }

    fn ask_which(&mut self, choices: Vec<String>) -> Failure {
        let listed: String = (1..).zip(&choices).map(|(n, mv)| format!("\n  {n}: {mv}")).collect();
        self.choices = choices;
        Failure::Input(format!("That capture can go more than one way. Which?{listed}"))
    }

    fn show(&self, news: &str) -> Result<(), Failure> {
        say(format_args!("\n{}", self.game.board()))?;
        if news.is_empty() { Ok(()) } else { say(news) }
    }
}
