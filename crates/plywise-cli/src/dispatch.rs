//! The way from a program's arguments to a command.

use std::ffi::OsString;

use clap::FromArgMatches;
use plywise_app::entry::Entry;
use plywise_app::{catalogue, surviving};

use crate::commands::{Cli, Command};
use crate::failure::{Failure, Result};
use crate::waiting::during;
use crate::{commands, help, sources};

pub(crate) fn status(games: Vec<Entry>, arguments: Vec<OsString>) -> u8 {
    let outcome = catalogue::install(games).and_then(|()| surviving(|| start(arguments)));
    outcome.map_err(Failure::from).flatten().unwrap_or_else(Failure::report)
}

fn start(arguments: Vec<OsString>) -> Result<u8> {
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

fn obey(Cli { command, json }: Cli, grammar: clap::Command) -> Result {
    let program = grammar.get_bin_name().unwrap_or_default();
    match command {
        Command::Games => commands::games::run(json),
        Command::Moves(args) => commands::moves::run(&args, json),
        Command::Perft(args) => during(|| commands::perft::run(&args, json)),
        Command::Best(args) => commands::best::run(&args, json),
        Command::Solve(args) => commands::solve::run(&args, json),
        Command::Equilibrium(args) => commands::equilibrium::run(&args, json),
        Command::Paths(args) => during(|| commands::paths::run(&args, json)),
        Command::Explain(args) => during(|| commands::explain::run(&args, json)),
        Command::Play(args) => commands::play::run(&args, json),
        Command::Autoplay(args) => commands::autoplay::run(&args, json),
        Command::Convert(args) => commands::convert::run(&args, json),
        Command::Book(args) => commands::book::run(&args, json),
        Command::Analyse(args) => commands::analyse::run(&args, json),
        Command::Match(args) => commands::matches::run(&args, json),
        Command::Learn(args) => commands::learn::run(&args, program, json),
        Command::Selfplay(args) => commands::selfplay::run(&args, program, json),
        Command::Train(args) => commands::train::run(&args, json),
        Command::Tune(args) => commands::tune::run(&args, program, json),
        Command::Tablebase(args) => commands::tablebase::run(&args, json),
        Command::Utility(args) => commands::utility::run(&args, json),
        Command::Engine(args) => commands::engine::run(&args),
        Command::Serve(args) => commands::serve::run(&args, json),
        Command::Site(args) => commands::site::run(&args, json),
        Command::Bench => commands::bench::run(json),
        Command::Completions { shell } => commands::completions::run(shell, grammar),
    }
}
