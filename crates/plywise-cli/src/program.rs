//! A program with its games, and the way from its arguments to a command.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::FromArgMatches;
use plywise_app::entry::Entry;
use plywise_app::{builtin, catalogue, surviving};

use crate::args::{Cli, Command};
use crate::failure::Failure;
use crate::{commands, help, sources};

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
    pub fn run(self) -> ExitCode {
        ExitCode::from(self.run_with(env::args_os()))
    }

    /// The same for these arguments, of which the first is the program's name. It makes its games those
    /// of the [catalogue](plywise_app::catalogue).
    pub fn run_with(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
        self.status(arguments.into_iter().map(Into::into).collect())
    }

    fn status(mut self, arguments: Vec<OsString>) -> u8 {
        if !self.hides_built_in_games {
            self.games.extend(builtin::entries());
        }
        let outcome = catalogue::install(self.games).and_then(|()| surviving(|| start(arguments)));
        outcome.map_err(Failure::from).flatten().unwrap_or_else(Failure::report)
    }
}

fn start(arguments: Vec<OsString>) -> Result<u8, Failure> {
    let mut command = help::command(help::program_name(arguments.first()));
    let given = command.try_get_matches_from_mut(arguments);
    let (cli, given) = match given.and_then(|given| Ok((Cli::from_arg_matches(&given)?, given))) {
        Ok(parsed) => parsed,
        // The help and the version come this way too.
        Err(message) => {
            message.print().ok();
            return Ok(message.exit_code() as u8);
        }
    };
    sources::note(&command, &given)?;
    if matches!(cli.command, Command::Play(_) | Command::Engine(_)) {
        sources::note_standard_input()?;
    }
    obey(cli, command).map(|()| 0)
}

fn obey(Cli { command, json }: Cli, grammar: clap::Command) -> Result<(), Failure> {
    match command {
        Command::Games => commands::games::run(json),
        Command::Moves(args) => commands::moves::run(&args, json),
        Command::Perft(args) => commands::perft::run(&args, json),
        Command::Best(args) => commands::best::run(&args, json),
        Command::Solve(args) => commands::solve::run(&args, json),
        Command::Equilibrium(args) => commands::equilibrium::run(&args, json),
        Command::Paths(args) => commands::paths::run(&args, json),
        Command::Explain(args) => commands::explain::run(&args, json),
        Command::Play(args) => commands::play::run(&args, json),
        Command::Autoplay(args) => commands::autoplay::run(&args, json),
        Command::Convert(args) => commands::convert::run(&args, json),
        Command::Book(args) => commands::book::run(&args, json),
        Command::Analyse(args) => commands::analyse::run(&args, json),
        Command::Match(args) => commands::matches::run(&args, json),
        Command::Selfplay(args) => commands::selfplay::run(&args, json),
        Command::Train(args) => commands::train::run(&args, json),
        Command::Tune(args) => commands::tune::run(&args, json),
        Command::Tablebase(args) => commands::tablebase::run(&args, json),
        Command::Utility(args) => commands::utility::run(&args, json),
        Command::Engine(args) => commands::engine::run(&args),
        Command::Serve(args) => commands::serve::run(&args, json),
        Command::Bench => commands::bench::run(json),
        Command::Completions { shell } => commands::completions::run(shell, grammar),
    }
}
