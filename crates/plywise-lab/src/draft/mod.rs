//! The one way to write a file: whole, by a [`Draft`], or a piece at a time, by an [`Appender`].

mod appender;
mod scratch;
mod target;

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

pub(crate) use appender::Appender;
use target::Target;
use tempfile::TempPath;

use crate::Error;

/// A file that will appear whole or not at all. Make one before long work, so that a bad path
/// shows early.
///
/// Links are followed, and a file keeps its permissions. A pipe or a device is written as it is.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The path that was asked for, and the one that it has.
    wanted: PathBuf,
    path: PathBuf,
    target: Target,
    /// The contents that were there when it was made.
    replaceable: Option<Stamp>,
}

impl Draft {
    /// Fails unless a file can be written at `path`.
    pub fn of(path: &Path) -> Result<Draft, Error> {
        let attempt = || {
            let target = Target::of(path)?;
            if let Target::File(file) = &target {
                lock_existing(file)?;
                scratch::create(file)?;
            }
            Ok(Draft {
                wanted: path.into(),
                path: path.into(),
                target,
                replaceable: Stamp::of(path),
            })
        };
        attempt().map_err(|error| Error::write(path, error))
    }

    /// Writes the file, perhaps for one time of many. If something else has written there meanwhile, that
    /// is kept, and this draft goes on under another name; see [`require_in_place`](Draft::require_in_place).
    pub fn save(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut out = self.begin()?;
        write(&mut out.out).map_err(|error| Error::write(&self.path, error))?;
        *self = out.finish()?;
        Ok(())
    }

    /// Fails if the file has had to take another name, and says which.
    pub fn require_in_place(&self) -> Result<(), Error> {
        if self.path == self.wanted {
            return Ok(());
        }
        let (wanted, path) = (self.wanted.display(), self.path.display());
        Err(Error::Failed(format!(
            "something else has written to {wanted} meanwhile, so that is kept, and this is in {path}"
        )))
    }

    /// Deletes the file, unless something else has written to it.
    pub fn remove(&self) {
        if self.replaces_contents() && Stamp::of(&self.path) == self.replaceable {
            std::fs::remove_file(&self.path).ok();
        }
    }

    /// Starts a file that replaces only what was there when this draft was made.
    pub fn begin(&self) -> Result<Unfinished<'_>, Error> {
        let out = self.open().map_err(|error| Error::write(&self.path, error))?;
        Ok(Unfinished { draft: self, out })
    }

    /// The same, but what it [begins](Draft::begin) replaces nothing.
    pub fn sparing(&self) -> Draft {
        Draft { replaceable: None, ..self.clone() }
    }

    /// Where it is written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe, a device or an open descriptor, where nothing can be taken back.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream)
    }

    /// Whether a file with something in it was there when this draft was made.
    pub fn replaces_contents(&self) -> bool {
        !self.is_stream() && self.replaceable.is_some()
    }

    fn open(&self) -> io::Result<BufWriter<File>> {
        Ok(BufWriter::new(match &self.target {
            Target::File(file) => scratch::create(file)?,
            Target::Stream => target::open_stream(&self.path)?,
        }))
    }

    /// Renames `named` to `file`, or hands it back if that would destroy what it should not.
    fn place(&self, named: TempPath, file: &Path) -> io::Result<Option<TempPath>> {
        let Some(named) = claim(named, file)? else { return Ok(None) };
        let lock = lock_existing(file);
        let is_busy = lock.as_ref().is_err_and(|it| it.kind() == ErrorKind::ResourceBusy);
        if is_busy || Stamp::of(file).is_some_and(|now| Some(now) != self.replaceable) {
            return Ok(Some(named));
        }
        replace(named, file, lock?).map(|()| None)
    }
}

/// A file that is being written. Nothing is left of it unless it is finished. Its errors name it.
pub struct Unfinished<'a> {
    draft: &'a Draft,
    out: BufWriter<File>,
}

impl Unfinished<'_> {
    /// Returns a draft of the file that it became. If something else has written to the path
    /// meanwhile, that is kept, and this takes the first free name of `NAME-2.EXT`, `NAME-3.EXT` ...
    pub fn finish(self) -> Result<Draft, Error> {
        let Unfinished { draft, out } = self;
        let attempt = || {
            let written = out.into_inner()?;
            let Target::File(file) = &draft.target else { return Ok(draft.clone()) };
            let named = scratch::name(written, file)?;
            // After the rename, another's writing could be taken for its own.
            let replaceable = Stamp::of(&named);
            let mut unplaced = draft.place(named, file)?;
            let (mut path, mut number) = (draft.path.clone(), 1);
            while let Some(named) = unplaced {
                number += 1;
                path = numbered(file, number);
                unplaced = claim(named, &path)?;
            }
            let target = Target::of(&path)?;
            Ok(Draft { wanted: draft.wanted.clone(), path, target, replaceable })
        };
        attempt().map_err(|error| Error::write(&draft.path, error))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), Error::write(&self.draft.path, error))
    }
}

impl Write for Unfinished<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.named(error))
    }
}

/// Changes when a file is written to or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    length: u64,
    times: [Option<SystemTime>; 2],
}

impl Stamp {
    /// None if there is nothing to lose.
    fn of(path: &Path) -> Option<Stamp> {
        let file = path.metadata().ok().filter(|it| it.len() > 0)?;
        Some(Stamp { length: file.len(), times: [file.created().ok(), file.modified().ok()] })
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// Whether the lock was had. It waits only as long as another may need to rename a file, and a file
/// system without locks passes.
fn lock(file: &File) -> bool {
    (0..20).any(|attempt| {
        thread::sleep(Duration::from_millis(attempt));
        !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
    })
}

/// Fails if the file is read-only or in use, neither of which would stop a rename over it.
fn lock_existing(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).open(path) {
        Ok(file) if lock(&file) => Ok(Some(file)),
        Ok(_) => Err(ErrorKind::ResourceBusy.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Renames `named` to `path`, or hands it back if that is taken.
fn claim(named: TempPath, path: &Path) -> io::Result<Option<TempPath>> {
    match named.persist_noclobber(path) {
        Ok(()) => Ok(None),
        Err(refused) if path.symlink_metadata().is_ok() => Ok(Some(refused.path)),
        // Some file systems can rename only in the way that replaces.
        Err(refused) => replace(refused.path, path, None).map(|()| None),
    }
}

fn replace(named: TempPath, path: &Path, lock: Option<File>) -> io::Result<()> {
    // Windows does not rename over a file that is open.
    let _held = lock.filter(|_| cfg!(unix));
    Ok(named.persist(path)?)
}
