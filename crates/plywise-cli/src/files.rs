//! Files that appear whole or not at all.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;

/// A place that is known to be writable. Make one before long work, so that a bad path shows early.
pub(crate) struct Draft(PathBuf);

impl Draft {
    pub(crate) fn of(path: &Path) -> Result<Draft, Failure> {
        let draft = Draft(path.into());
        draft.scratch().map_err(|error| Failure::Input(draft.complaint(&error)))?;
        Ok(draft)
    }

    /// Writes beside the file, and then renames over it.
    pub(crate) fn save(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let attempt = || {
            let mut out = BufWriter::new(self.scratch()?);
            write(&mut out)?;
            let file = out.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&self.0)?;
            Ok(())
        };
        attempt().map_err(|error: io::Error| Failure::Other(self.complaint(&error)))
    }

    fn complaint(&self, error: &io::Error) -> String {
        format!("cannot write {}: {}", self.0.display(), error.kind())
    }

    fn scratch(&self) -> io::Result<NamedTempFile> {
        // Renaming over a device or a pipe would replace it rather than write to it.
        if self.0.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(if self.0.is_dir() {
                ErrorKind::IsADirectory
            } else {
                ErrorKind::Unsupported
            }
            .into());
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        builder.tempfile_in(self.0.parent().unwrap_or(Path::new("")))
    }
}
