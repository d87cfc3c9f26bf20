//! The `plywise` program.

#![forbid(unsafe_code)]

mod adjudication_args;
mod args;
mod commands;
mod failure;
mod files;
mod input;
mod interrupt;
mod look_args;
mod model_args;
mod output;
mod record_args;
mod search_args;
mod serve;
mod sources;
mod units;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, FromArgMatches};
use failure::Failure;

fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Failure> {
    let mut command = Cli::command();
    let given = command.get_matches_mut();
    let cli = Cli::from_arg_matches(&given).unwrap_or_else(|error| error.exit());
    sources::note(&command, &given)?;
    if matches!(cli.command, Command::Play(_) | Command::Engine(_)) {
        sources::note_standard_input()?;
    }
    let json = cli.json;
    match cli.command {
        Command::Games => commands::games::run(json),
        Command::Moves(args) => commands::moves::run(&args, json),
        Command::Perft(args) => commands::perft::run(&args, json),
        Command::Best(args) => commands::best::run(&args, json),
        Command::Solve(args) => commands::solve::run(&args, json),
        Command::Paths(args) => commands::paths::run(&args, json),
        Command::Explain(args) => commands::explain::run(&args, json),
        Command::Play(args) => commands::play::run(&args, json),
        Command::Autoplay(args) => commands::autoplay::run(&args, json),
        Command::Convert(args) => commands::convert::run(&args, json),
        Command::Analyse(args) => commands::analyse::run(&args, json),
        Command::Match(args) => commands::matches::run(&args, json),
        Command::Selfplay(args) => commands::selfplay::run(&args, json),
        Command::Train(args) => commands::train::run(&args, json),
        Command::Tablebase(args) => commands::tablebase::run(&args, json),
        Command::Utility(args) => commands::utility::run(&args, json),
        Command::Engine(args) => commands::engine::run(&args),
        Command::Serve(args) => serve::run(&args, json),
        Command::Bench => commands::bench::run(json),
        Command::Completions { shell } => commands::completions::run(shell),
    }
}
