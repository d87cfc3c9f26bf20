//! The files that a command reads, none of which it may write to.
//!
//! They are taken from the arguments: every value that the help calls a FILE, DIR or PATH, but for
//! those of [`WRITTEN`]. So a new option is protected without a word of its own.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::{Arg, ArgMatches, Command};
use plywise_app::catalogue;
use same_file::Handle;

use crate::failure::{Result, bail, ensure};
use crate::files::has_ending;
use crate::input;

const WRITTEN: [&str; 2] = ["output", "policy"];
/// Of the files in a folder, only shards and tables are read.
const ENDINGS_IN_FOLDERS: [&str; 2] = ["games", "table"];
const STANDARD_INPUT: &str = "-";

static SOURCES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Fails if the shell has sent standard output to one of them.
pub(crate) fn note(command: &Command, given: &ArgMatches) -> Result {
    let mut sources = Vec::new();
    for arg in command.get_arguments().filter(|arg| !WRITTEN.contains(&arg.get_id().as_str())) {
        let values = given.try_get_raw(arg.get_id().as_str()).ok().flatten().into_iter().flatten();
        sources.extend(values.filter(|value| is_path(arg, value)).map(PathBuf::from));
    }
    add(sources)?;
    let inner =
        given.subcommand().and_then(|(name, it)| Some((command.find_subcommand(name)?, it)));
    inner.map_or(Ok(()), |(command, given)| note(command, given))
}

/// For a command that reads it without being told to.
pub(crate) fn note_standard_input() -> Result {
    add(vec![STANDARD_INPUT.into()])
}

/// Fails if writing to `output` would change an input.
pub(crate) fn protect(output: &Path) -> Result {
    let is_input = plain_file(output).and_then(|file| source_that_is(&file)).is_some();
    ensure!(!is_input, "cannot write {}: it is an input; choose another name", output.display());
    Ok(())
}

fn add(sources: Vec<PathBuf>) -> Result {
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).extend(sources);
    let out =
        Handle::stdout().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()));
    let Some(source) = out.and_then(|file| source_that_is(&file)) else { return Ok(()) };
    let name = input::name(&source);
    bail!("cannot write to standard output: it is an input, {name}; send it to another file")
}

fn is_path(arg: &Arg, value: &OsStr) -> bool {
    let kinds = || arg.get_value_names().into_iter().flatten().flat_map(|it| it.split('|'));
    // The name of a game or an evaluator means that, even where a file has it too.
    let is_built_in = |kind| match kind {
        "GAME" => catalogue::find(&value.to_string_lossy()).is_ok(),
        "NAME" => (catalogue::games().iter().flat_map(|game| &game.evaluators))
            .any(|evaluator| value.eq_ignore_ascii_case(evaluator.name)),
        _ => false,
    };
    kinds().any(|kind| ["FILE", "DIR", "PATH"].contains(&kind)) && !kinds().any(is_built_in)
}

fn source_that_is(file: &Handle) -> Option<PathBuf> {
    let sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    let within = sources.iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
    let within = within.filter(|path| has_ending(path, &ENDINGS_IN_FOLDERS));
    sources.iter().cloned().chain(within).find(|source| {
        let open = if source == STANDARD_INPUT { Handle::stdin().ok() } else { plain_file(source) };
        open.as_ref() == Some(file)
    })
}

/// A pipe would notice being opened, and has nothing to lose.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
