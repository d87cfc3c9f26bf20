//! Faults in a game's own code, as errors that say how to come upon them again.

use std::any::Any;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use plywise::Turn;

use super::Position;
use crate::Error;

/// Runs `work`, and turns a panic into an error. A method of [`Position`] that cannot fail panics with
/// the error that it would have given, which comes out here whole.
pub fn surviving<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|panic| error_of(panic, &|cause| format!("the program panicked: {cause}")))
}

fn error_of(panic: Box<dyn Any + Send>, word: &dyn Fn(&str) -> String) -> Error {
    let cause = match panic.downcast::<Error>() {
        Ok(error) => return *error,
        Err(cause) => cause,
    };
    let text = cause.downcast_ref::<String>().map(String::as_str);
    let text = text.or(cause.downcast_ref().copied()).unwrap_or("it gave no reason");
    // A protocol takes each line for a message.
    Error::Broken(word(&text.replace(char::is_control, " ")))
}

impl Position {
    /// Runs the game's code on this position, or on those that follow from it.
    pub(crate) fn guarded<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(outcome) => outcome.map_err(|error| self.locate(error)),
            Err(panic) => Err(self.blame(panic)),
        }
    }

    /// The same for a search, which the game's host runs.
    pub(crate) fn hosted<T>(&self, search: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let Some(host) = self.presentation.host else { return self.guarded(search) };
        let (mut search, mut found) = (Some(search), None);
        host(&mut || found = search.take().map(|search| self.guarded(search)));
        found.unwrap_or_else(|| Err(plywise::Error::Unfinished.into()))
    }

    /// Says where a search found that a plain game breaks the rules of its trait.
    #[cold]
    fn locate(&self, error: Error) -> Error {
        match error {
            Error::Search(error @ plywise::Error::Contract(_)) if self.presentation.is_plain() => {
                Error::Broken(format!(
                    "in {}, or in a position that follows: {error}",
                    self.place(&[])
                ))
            }
            error => error,
        }
    }

    /// The same, for a method that has no way to fail.
    pub(super) fn surely<T>(&self, work: impl FnOnce() -> T) -> T {
        catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|panic| resume_unwind(Box::new(self.blame(panic))))
    }

    #[cold]
    fn blame(&self, panic: Box<dyn Any + Send>) -> Error {
        error_of(panic, &|cause| {
            let place = match surviving(|| self.presentation.retrace?(self)) {
                Ok(Some(onward)) => self.place(&onward),
                _ => format!("{}, or in a position that follows", self.place(&[])),
            };
            format!("the game panicked in {place}: {cause}")
        })
    }

    /// The game's name, and where it stands after some more moves.
    pub(crate) fn place(&self, onward: &[String]) -> String {
        let (name, mut moves) = (self.presentation.name, self.past.moves());
        moves.extend(onward.iter().map(String::as_str));
        let text = || surviving(|| self.game.position_text()).unwrap_or_default();
        match self.presentation.is_written_as_moves {
            true if moves.is_empty() => format!("{name} at the start"),
            true => format!("{name} after the moves {}", moves.join(" ")),
            false if onward.is_empty() => format!("{name} at {:?}", text()),
            false => format!("{name} at {:?}, after the moves {}", text(), onward.join(" ")),
        }
    }

    /// Fails unless each legal move has a name that a list of moves can hold, and that is its alone.
    pub(crate) fn check_moves(&self) -> Result<(), Error> {
        let (names, turn) = self.guarded(|| Ok((self.game.move_names(), self.game.turn())))?;
        let is_bad = |c: char| c.is_whitespace() || c.is_control() || super::is_comma(c);
        let mut seen = HashSet::new();
        let fault = if names.is_empty() && !matches!(turn, Turn::Over(_)) {
            "`turn` says that the game goes on, but `moves` lists none".into()
        } else if let Some(name) = names.iter().find(|it| it.is_empty() || it.contains(is_bad)) {
            format!("a move is written {name:?}, but its name must be one word, with no comma")
        } else if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
            format!("two moves are both written {name:?}; list each once, and name them apart")
        } else {
            return Ok(());
        };
        Err(Error::Broken(format!("in {}, {fault}", self.place(&[]))))
    }
}
