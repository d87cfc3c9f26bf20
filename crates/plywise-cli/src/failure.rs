//! What can go wrong, and the exit status that says so.

use std::fmt;
use std::io::{ErrorKind, Write};

use plywise_app::Error;

use crate::output::{ERROR, printable};

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// Bad arguments or input.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Other(String),
    /// Nobody reads the output any more.
    #[error("the output was closed")]
    ClosedPipe,
}

/// Returns a formatted message about bad input.
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::failure::Failure::Input(format!($($message)+))) };
}

/// The same, unless a condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            $crate::failure::bail!($($message)+);
        }
    };
}
pub(crate) use {bail, ensure};

/// [`Failure::at`], for a result.
pub(crate) trait At<T> {
    fn at(self, place: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Failure>> At<T> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }
}

impl Failure {
    /// Says where the failure arose.
    pub(crate) fn at(self, place: impl fmt::Display) -> Failure {
        match self {
            Failure::Input(message) => Failure::Input(format!("{place}: {message}")),
            Failure::Other(message) => Failure::Other(format!("{place}: {message}")),
            Failure::ClosedPipe => self,
        }
    }

    /// Returns the exit status.
    pub(crate) fn report(self) -> u8 {
        let status = match self {
            Failure::Input(_) => 2,
            Failure::Other(_) => 1,
            Failure::ClosedPipe => return 0,
        };
        self.print();
        status
    }

    pub(crate) fn print(&self) {
        crate::waiting::make_way();
        writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {}", self.shown()).ok();
    }

    /// The message for a terminal. It may quote users' text, and have several lines.
    pub(crate) fn shown(&self) -> String {
        self.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        match error.into() {
            Error::Io(source) | Error::Lab(plywise_lab::Error::Write { source, .. })
                if source.kind() == ErrorKind::BrokenPipe =>
            {
                Failure::ClosedPipe
            }
            error if error.is_bad_input() => Failure::Input(error.to_string()),
            error => Failure::Other(error.to_string()),
        }
    }
}
