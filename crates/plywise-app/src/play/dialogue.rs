//! A session by typed lines.
//!
//! In a game with hidden information, all that is shown comes from the game's description of it to the
//! person. Even the name of another's move may give something away, and so would taking a move back.

use plywise::search::Line;
use plywise::{Player, Turn};
use plywise_games::Style;
use plywise_games::diagram::Script;

use super::{Ply, Session, adviser};
use crate::wording::{chance, ending, listing, rounded, score, shares, styled, worth};
use crate::{Error, Level, Position};

const HELP: &str = "\
  hint     suggest a move
  moves    list the legal moves
  level N  set the level, from 1 (beginner) to 6 (full strength)
  board    show the board
  quit     leave the game";
/// Where things are hidden, so few moves are listed at each turn without being asked for.
const FEW_MOVES: usize = 13;

/// How a dialogue shows things.
pub struct Look {
    /// The notation of moves.
    pub style: Style,
    /// The letters on pieces.
    pub script: Script,
    /// Draws a position as a player sees it, with any score.
    pub board: fn(&Position, Player, Script) -> String,
    /// Makes a move stand out.
    pub emphasis: fn(&str) -> String,
    /// Lines of help for commands that depend on the caller.
    pub more_help: &'static str,
}

/// Plain text.
impl Default for Look {
    fn default() -> Look {
        let board = |position: &Position, viewer, script| {
            let total = position.score().map(|points| format!("Score {}\n", score(points)));
            format!("{}{}", position.diagram(viewer, script), total.unwrap_or_default())
        };
        let (style, script) = (Style::Usual, Script::Native);
        Look { style, script, board, emphasis: str::to_owned, more_help: "" }
    }
}

/// Answers what a person types. It prints nothing itself.
pub struct Dialogue {
    /// The game.
    pub session: Session,
    /// Whether the game goes on elsewhere, so that the person types all moves but their own.
    pub advises: bool,
    look: Look,
    /// The moves that the person's last line could have meant.
    choices: Vec<String>,
    /// What each deal that is over has paid the person.
    payoffs: Vec<f64>,
}

pub(super) fn refusal<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::Input(reason.into()))
}

impl Dialogue {
    /// One in which the person plays.
    pub fn new(session: Session, look: Look) -> Dialogue {
        Dialogue { session, advises: false, look, choices: Vec::new(), payoffs: Vec::new() }
    }

    fn hides(&self) -> bool {
        self.session.now.kind().hidden
    }

    /// What to say first.
    pub fn introduction(&self) -> String {
        let Session { now, person, level, .. } = &self.session;
        let (side, level, full) = (now.player_name(*person), level.number(), Level::FULL.number());
        let undo = if self.hides() { "" } else { " undo," };
        let usage = format!("Type a move, or moves to list them, or hint,{undo} help or quit.");
        match now.kind().players {
            _ if self.advises => adviser::INTRODUCTION.into(),
            1 => usage,
            _ => format!("You are {side}, against level {level} of {full}.\n{usage}"),
        }
    }

    /// What to ask the next line with.
    pub fn prompt(&self) -> String {
        let Session { now, person, .. } = &self.session;
        match now.verdict() {
            Some(_) if self.hides() => "again or quit> ".into(),
            Some(_) => "undo or quit> ".into(),
            None if !self.choices.is_empty() => format!("1 to {}> ", self.choices.len()),
            None if self.advises => adviser::prompt(now),
            None => format!("{}> ", now.player_name(*person)),
        }
    }

    /// Acts on a line, and returns the answer unless the person quits. After an error that
    /// [is bad input](Error::is_bad_input), the game can go on.
    pub fn obey(&mut self, line: &str) -> Result<Option<String>, Error> {
        let choices = std::mem::take(&mut self.choices);
        let chosen = (1u32..).zip(&choices).find(|(number, _)| line == number.to_string());
        let line = chosen.map_or(line, |(_, mv)| mv);
        let (hides, is_over) = (self.hides(), self.session.now.verdict().is_some());
        let news = match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [] => return Ok(Some(String::new())),
            // A game may have a move such as `resign`.
            [_] if self.is_move(line) => self.make_move(line)?,
            ["quit" | "exit" | "q" | "resign"] => return Ok(None),
            ["help" | "?"] => return Ok(Some(self.help())),
            ["level", number] => return self.set_level(number).map(Some),
            ["board"] if hides => String::new(),
            ["board"] => format!("Position: {}", self.session.now),
            ["undo"] => self.undo()?,
            ["again"] if hides && !is_over => refusal("Finish this game first.")?,
            ["again"] if hides => {
                self.session.rewind(0, self.session.start.clone());
                self.advance()?
            }
            // After an error another player may be to move, whose moves must not be shown.
            _ if hides && !is_over && !self.session.waits() => self.advance()?,
            ["moves"] => return Ok(Some(listing(&self.session.now, self.look.style))),
            ["hint"] => return self.hint().map(Some),
            ["instead", _] if self.advises => {
                self.overrule(line.split_whitespace().last().unwrap_or_default())?
            }
            _ => self.make_move(line)?,
        };
        Ok(Some(self.shown(&news)))
    }

    /// Whether a word is a move that the person may type now.
    pub fn is_move(&self, word: &str) -> bool {
        let may_see = !self.hides() || self.session.waits();
        may_see && self.session.now.moves().iter().any(|mv| mv.eq_ignore_ascii_case(word))
    }

    fn help(&self) -> String {
        let undo = if self.hides() { "" } else { "\n  undo     take back your last move" };
        format!("  {HELP}{undo}{}", self.look.more_help)
    }

    fn set_level(&mut self, number: &str) -> Result<String, Error> {
        let Some(level) = number.parse().ok().and_then(|it| Level::new(it).ok()) else {
            return refusal(format!("The levels are 1 to {}.", Level::FULL.number()));
        };
        self.session.level = level;
        Ok(format!("Level {number}."))
    }

    /// The board as the person sees it.
    pub fn board(&self) -> String {
        (self.look.board)(&self.session.now, self.session.person, self.look.script)
    }

    /// The board, with any news below it.
    pub fn shown(&self, news: &str) -> String {
        let gap = if news.is_empty() { "" } else { "\n" };
        format!("\n{}{gap}{news}", self.board())
    }

    /// Plays the person's move, and returns the news of what follows.
    pub fn make_move(&mut self, mv: &str) -> Result<String, Error> {
        let now = &self.session.now;
        if now.verdict().is_some() {
            return refusal("The game is over.");
        }
        let mv = if self.advises { adviser::spelled_out(now, mv) } else { mv.into() };
        match self.session.play(&mv) {
            Err(Error::Ambiguous { choices, .. }) => {
                let listed = (1..).zip(&choices).map(|(n, mv)| format!("\n  {n}: {mv}"));
                let listed: String = listed.collect();
                self.choices = choices;
                refusal(format!("That capture can go more than one way. Which?{listed}"))
            }
            played => played.and_then(|_| self.advance()),
        }
    }

    /// Plays on until the person must type something, and returns the news.
    pub fn advance(&mut self) -> Result<String, Error> {
        let mut news = match self.advises {
            true => self.advise()?,
            false => self.session.advance()?.iter().filter_map(|ply| self.told(ply)).collect(),
        };
        let now = &self.session.now;
        news.extend(now.verdict().map(|verdict| ending(now, &verdict)));
        if self.hides() {
            news.extend(self.standing());
        }
        Ok(news.join(" "))
    }

    fn told(&self, Ply { before, mv }: &Ply) -> Option<String> {
        (!self.hides()).then(|| match before.turn().player() {
            Some(player) => {
                format!("{} plays {}.", before.player_name(player), self.name(before, mv))
            }
            None => chance(before, mv),
        })
    }

    pub(super) fn name(&self, position: &Position, mv: &str) -> String {
        (self.look.emphasis)(&styled(position, mv, self.look.style))
    }

    /// The person's moves in a deal that goes on, or else what it and the earlier ones have paid.
    fn standing(&mut self) -> Option<String> {
        let Some(verdict) = self.session.now.verdict() else {
            let moves = self.session.now.moves();
            return (moves.len() <= FEW_MOVES).then(|| format!("Your moves: {}", moves.join(" ")));
        };
        let payoff = verdict.payoffs[self.session.person];
        self.payoffs.push(payoff);
        let (payoff, total) = (rounded(payoff), rounded(self.payoffs.iter().sum()));
        Some(match self.payoffs.len() {
            1 => format!("You get {payoff:+}."),
            games => format!("You get {payoff:+}, and have {total:+} after {games} games."),
        })
    }

    /// Takes back the last move that the person typed, and all that followed.
    pub fn undo(&mut self) -> Result<String, Error> {
        if self.hides() {
            return refusal("No move is taken back in a game with hidden information.");
        }
        let is_typed = |turn| (turn == Turn::Player(self.session.person)) != self.advises;
        let Some((count, then)) = self.session.last_at(is_typed)? else {
            return refusal("There is no move to take back.");
        };
        self.session.rewind(count, then);
        Ok("Taken back.".into())
    }

    /// The best moves and their worth.
    pub fn hint(&mut self) -> Result<String, Error> {
        if self.advises {
            return Ok("The next advice comes once you type what happened.".into());
        } else if self.session.now.verdict().is_some() {
            return Ok("The game is over.".into());
        }
        let ((report, mix), now) = (self.session.hint()?, &self.session.now);
        let word =
            |it: &Line<String>| format!("{} ({})", self.name(now, &it.moves[0]), worth(now, it));
        let advice = match &Vec::from_iter(report.top.iter().map(word))[..] {
            [] => return Err(plywise::Error::Unfinished.into()),
            [best] => format!("Try {best}."),
            [best, others @ ..] => format!("Try {best}, rather than {}.", others.join(", ")),
        };
        let mix = mix.map(|it| format!(" The strategy here is {}.", shares(&it)));
        Ok(advice + &mix.unwrap_or_default())
    }
}
