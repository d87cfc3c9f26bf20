//! What can go wrong, and the exit status that says so.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use plywise_app::Error;

use crate::output::{ERROR, printable};

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad arguments or input.
    Input(String),
    Other(String),
    /// Nobody reads the output any more.
    ClosedPipe,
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
        writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {}", self.shown()).ok();
    }

    /// The message for a terminal. It may quote users' text, and have several lines.
    pub(crate) fn shown(&self) -> String {
        self.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Input(message) | Failure::Other(message) => f.write_str(message),
            Failure::ClosedPipe => f.write_str("the output was closed"),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Other(error.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        use plywise_lab::Error::Write;
        match error {
            Error::Io(error) => error.into(),
            Error::Lab(Write { source, .. }) if source.kind() == ErrorKind::BrokenPipe => {
                Failure::ClosedPipe
            }
            _ if error.is_bad_input() => Failure::Input(error.to_string()),
            _ => Failure::Other(error.to_string()),
        }
    }
}

impl From<plywise::Error> for Failure {
    fn from(error: plywise::Error) -> Failure {
        Error::from(error).into()
    }
}

impl From<plywise_lab::Error> for Failure {
    fn from(error: plywise_lab::Error) -> Failure {
        Error::from(error).into()
    }
}
