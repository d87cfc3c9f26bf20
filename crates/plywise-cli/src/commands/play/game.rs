//! A game between a person and the program.

use plywise::game::key_of;
use plywise::{Player, Turn};
use plywise_app::wording::{chance, styled};
use plywise_app::{Error, Level, Pace, Position, Searcher};
use plywise_games::Style;
use plywise_games::diagram::Script;

use super::saving::Saver;
use crate::failure::Failure;
use crate::output::{BOLD, board, ending, worth};

/// The game so far. A position holds its history, so those in between are not kept.
pub(super) struct Past {
    pub(super) start: Position,
    /// Chance's too.
    pub(super) moves: Vec<String>,
    now: Position,
}

impl Past {
    pub(super) fn new(start: Position) -> Past {
        Past { now: start.clone(), start, moves: Vec::new() }
    }

    pub(super) fn now(&self) -> &Position {
        &self.now
    }

    pub(super) fn play(&mut self, mv: &str) -> Result<(), Error> {
        self.moves.push(self.now.play(mv)?);
        Ok(())
    }

    /// The game as it stood before the last move that was made at such a turn, if there was one.
    pub(super) fn before_last(
        &self,
        is_wanted: impl Fn(Turn) -> bool,
    ) -> Result<Option<Past>, Error> {
        let (mut position, mut last) = (self.start.clone(), None);
        for (index, mv) in self.moves.iter().enumerate() {
            if is_wanted(position.turn()) {
                last = Some(index);
            }
            position.play(mv)?;
        }
        let Some(last) = last else { return Ok(None) };
        let mut earlier = Past::new(self.start.clone());
        self.moves[..last].iter().try_for_each(|mv| earlier.play(mv))?;
        Ok(Some(earlier))
    }
}

pub(super) struct Game {
    pub(super) past: Past,
    pub(super) saver: Saver,
    pub(super) style: Style,
    pub(super) person: Player,
    pub(super) searcher: Searcher,
    pub(super) pace: Pace,
    pub(super) rolls: u64,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) script: Script,
    /// Whether it goes on elsewhere, so that the person types all moves but their own.
    pub(super) is_advised: bool,
}

impl Game {
    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        let earlier =
            self.past.before_last(|turn| (turn == Turn::Player(self.person)) != self.is_advised)?;
        self.past =
            earlier.ok_or_else(|| Failure::Input("There is no move to take back.".into()))?;
        self.keep()
    }

    /// Brings the file up to date, if there is one.
    pub(super) fn keep(&mut self) -> Result<(), Failure> {
        if self.saver.waits_for_the_end() { Ok(()) } else { self.save() }
    }

    pub(super) fn leave(mut self) -> Result<(), Failure> {
        if self.saver.waits_for_the_end() { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> Result<(), Failure> {
        self.saver.save(&self.past, self.person, self.style)
    }

    /// Returns what has happened since.
    pub(super) fn make_move(&mut self, mv: &str) -> Result<String, Failure> {
        if self.past.now().verdict().is_some() {
            return Err(Failure::Input("The game is over.".into()));
        } else if self.is_advised {
            return self.hear(mv);
        }
        self.past.play(mv)?;
        self.advance()
    }

    /// Lets chance and the program act until it is the person's turn, and returns what happened.
    pub(super) fn advance(&mut self) -> Result<String, Failure> {
        if self.is_advised {
            return self.advise();
        }
        let mut news = Vec::new();
        loop {
            self.rolls += 1;
            if let Some(outcome) = self.past.now().clone().roll(key_of(&(self.seed, self.rolls))) {
                self.past.play(&outcome)?;
                news.push(chance(self.past.now(), &outcome));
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

    pub(super) fn choose(&mut self) -> Result<Option<String>, Error> {
        self.level.choose(&mut self.searcher, self.past.now(), &mut self.pace, self.seed)
    }

    pub(super) fn hint(&mut self) -> Result<String, Failure> {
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

    pub(super) fn board(&self) -> String {
        board(self.past.now(), self.person, self.script)
    }
}
