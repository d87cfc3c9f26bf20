//! Files that the user names for output.

use std::io::Write;
use std::path::{Path, PathBuf};

use plywise_lab::Draft;

use crate::failure::Failure;
use crate::{output, sources};

/// Where a command puts a result. Make one before the work starts.
pub(crate) struct Destination(Draft);

impl Destination {
    /// A path that is one of the command's inputs, or cannot be written from the start, is bad input.
    pub(crate) fn of(path: &Path) -> Result<Destination, Failure> {
        sources::protect(path)?;
        Destination::over_input(path)
    }

    /// For a file that the user has asked to have brought up to date.
    pub(crate) fn over_input(path: &Path) -> Result<Destination, Failure> {
        let draft = Draft::of(path).map_err(|error| Failure::Input(error.to_string()))?;
        output::give_way_to(path);
        Ok(Destination(draft))
    }

    /// One for each file, however often it is named.
    pub(crate) fn each(paths: &[PathBuf]) -> Result<Vec<Destination>, Failure> {
        let firsts = paths.iter().enumerate().filter(|&(at, path)| !paths[..at].contains(path));
        firsts.map(|(_, path)| Destination::of(path)).collect()
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.0.is_stream()
    }

    pub(crate) fn replaces_contents(&self) -> bool {
        self.0.replaces_contents()
    }

    /// For a result that is not whole, and so goes beside an earlier one rather than over it.
    pub(crate) fn sparing(&self) -> Destination {
        Destination(self.0.sparing())
    }

    /// The file appears only if `write` succeeds. Fails if it had to take another name.
    pub(crate) fn write<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (value, written) = self.write_here_or_beside(write)?;
        self.detour(&written).map_or(Ok(value), |message| Err(Failure::Other(message)))
    }

    /// Also returns where the file is. That is a free name if something else has written here.
    pub(crate) fn write_here_or_beside<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
    ) -> Result<(T, Destination), Failure> {
        let mut out = self.0.begin()?;
        let value = write(&mut out)?;
        Ok((value, Destination(out.finish()?)))
    }

    /// What to tell the user, if the file was `written` under another name.
    pub(crate) fn detour(&self, written: &Destination) -> Option<String> {
        (written.path() != self.path()).then(|| {
            format!(
                "something else has written to {} meanwhile, so that is kept, and this is in {}",
                self.path().display(),
                written.path().display()
            )
        })
    }
}

/// Runs every one of `writes`, so that one file's failure costs no other.
pub(crate) fn write_each(writes: impl Iterator<Item = Result<(), Failure>>) -> Result<(), Failure> {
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
