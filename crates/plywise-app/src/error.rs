use std::{fmt, io};

/// Why a request failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name, position, move or setting is wrong. The message says where, why, and what would do.
    #[error("{0}")]
    Input(String),
    /// A move that is written too briefly to tell which of several is meant.
    #[error("{message}")]
    #[non_exhaustive]
    Ambiguous {
        /// What was written, and what would do.
        message: String,
        /// The moves that fit, in full.
        choices: Vec<String>,
    },
    /// A game's own code panicked, or broke a rule of the program. The message names the game and says
    /// where it stood.
    #[error("{0}")]
    Broken(String),
    /// Another engine died, hung or gave a bad answer. Its next search starts it anew.
    #[error("{0}")]
    Engine(String),
    /// A match, self-play, training or work on endgame tables failed.
    #[error(transparent)]
    Lab(#[from] plywise_lab::Error),
    /// The search gave no answer.
    #[error(transparent)]
    Search(#[from] plywise::Error),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::InvalidData => Error::Input(error.to_string()),
            _ => Error::Io(error),
        }
    }
}

impl From<plywise_games::Error> for Error {
    fn from(error: plywise_games::Error) -> Error {
        let message = error.to_string();
        match error {
            plywise_games::Error::Ambiguous { choices, .. } => {
                Error::Ambiguous { message, choices }
            }
            _ => Error::Input(message),
        }
    }
}

impl Error {
    /// Whether the request was at fault, rather than the machine, the search or the game.
    pub fn is_bad_input(&self) -> bool {
        use plywise::Error::{
            OutOfMemory, Request, Syntax, TooLarge, TooManyPositions, Unsuitable, Utility,
        };
        use plywise_lab::Error::{Refused, Unusable};
        matches!(
            self,
            Error::Input(_)
                | Error::Ambiguous { .. }
                | Error::Lab(Refused(_) | Unusable { .. })
                | Error::Search(
                    Unsuitable { .. }
                        | TooLarge { .. }
                        | TooManyPositions(_)
                        | OutOfMemory(_)
                        | Utility(_)
                        | Request(_)
                        | Syntax { .. },
                )
        )
    }

    /// Says where in the input a bad one arose.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        if self.is_bad_input() { Error::Input(format!("{place}: {self}")) } else { self }
    }

    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Error {
        let known: Vec<_> = known.collect();
        Error::Input(format!("there is no {what} {name:?}; choose from {}", known.join(", ")))
    }
}
