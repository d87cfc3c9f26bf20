//! A program with its games.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use plywise_app::builtin;
use plywise_app::entry::Entry;

/// Every command, for your games and for the built-in ones of this build.
#[derive(Default)]
#[must_use = "a program does nothing until it is run"]
pub struct Program {
    games: Vec<Entry>,
    hides_built_in_games: bool,
}

impl Program {
    /// A program with none of your games yet.
    pub fn new() -> Program {
        Program::default()
    }

    /// Adds a game: an [`Entry`], or its [`Builder`](crate::entry::Builder). The web page opens with
    /// the first.
    pub fn game(mut self, entry: impl Into<Entry>) -> Program {
        self.games.push(entry.into().featured());
        self
    }

    /// Leaves out the built-in games of this build, so that yours may have their names.
    pub fn without_built_in_games(self) -> Program {
        Program { hides_built_in_games: true, ..self }
    }

    /// Does what the command line asks. The status is 2 for bad input, and 1 for any other failure.
    ///
    /// In WebAssembly, as the command `site` builds it, it hands its games to the web page and returns.
    pub fn run(self) -> ExitCode {
        ExitCode::from(self.run_with(env::args_os()))
    }

    /// The same for these arguments, of which the first is the program's name. It makes its games those
    /// of the [catalogue](plywise_app::catalogue).
    pub fn run_with(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
        let arguments = arguments.into_iter().map(Into::into).collect();
        if !self.hides_built_in_games {
            self.games.extend(builtin::entries());
        }
        #[cfg(target_family = "wasm")]
        return crate::worker::status(self.games, arguments);
        #[cfg(not(target_family = "wasm"))]
        crate::dispatch::status(self.games, arguments)
    }
}
