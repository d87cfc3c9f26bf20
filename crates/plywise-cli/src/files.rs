//! Files that the user names for output.

use std::io::Write;
use std::path::{Path, PathBuf};

use plywise_lab::Draft;

use crate::failure::{Failure, Result};
use crate::{output, sources};

/// The draft of a command's result. Make one before the work starts. A path that is one of the command's
/// inputs, or cannot be written from the start, is bad input.
pub(crate) fn draft(path: &Path) -> Result<Draft> {
    sources::protect(path)?;
    draft_over_input(path)
}

/// For a file that the user has asked to have brought up to date.
pub(crate) fn draft_over_input(path: &Path) -> Result<Draft> {
    let draft = Draft::of(path).map_err(|error| Failure::Input(error.to_string()))?;
    output::give_way_to(path);
    Ok(draft)
}

/// One for each file, however often it is named.
pub(crate) fn drafts(paths: &[PathBuf]) -> Result<Vec<Draft>> {
    let firsts = paths.iter().enumerate().filter(|&(at, path)| !paths[..at].contains(path));
    firsts.map(|(_, path)| draft(path)).collect()
}

/// The file appears only if `write` succeeds. Fails if it had to take another name.
pub(crate) fn write<T>(
    draft: &Draft,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let mut out = draft.begin()?;
    let value = write(&mut out)?;
    out.finish()?.require_in_place()?;
    Ok(value)
}

/// Gives each file its contents.
pub(crate) fn write_all(
    drafts: &[Draft],
    contents: impl IntoIterator<Item: AsRef<[u8]>>,
) -> Result {
    let pairs = drafts.iter().zip(contents);
    write_each(pairs.map(|(file, bytes)| write(file, |out| Ok(out.write_all(bytes.as_ref())?))))
}

/// Runs every one of `writes`, so that one file's failure costs no other.
pub(crate) fn write_each(writes: impl Iterator<Item = Result>) -> Result {
    let mut failures = writes.filter_map(Result::err).collect::<Vec<_>>();
    failures.retain(|failure| !matches!(failure, Failure::ClosedPipe));
    let last = failures.pop();
    failures.iter().for_each(Failure::print);
    last.map_or(Ok(()), Err)
}

/// Whether two paths lead to one plain file.
pub(crate) fn are_same(one: &Path, other: &Path) -> bool {
    // Comparing opens them, which a pipe would notice.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|it| endings.iter().any(|ending| it.eq_ignore_ascii_case(ending)))
}

pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
