//! A file that grows as the work goes on, by one writer at a time.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::target::{Target, open_stream};
use super::{claim, lock, scratch};
use crate::Error;

/// It holds the file's lock.
pub(crate) struct Appender {
    path: PathBuf,
    file: File,
    is_stream: bool,
}

impl Appender {
    /// A new or empty file gets `header`. `rival` says who else might hold the lock.
    pub(crate) fn open(path: &Path, header: &str, rival: &str) -> Result<Appender, Error> {
        let failure = |error| Error::write(path, error);
        let (file, is_stream) = match Target::of(path).map_err(failure)? {
            Target::File(file) => (open_or_create(&file, header).map_err(failure)?, false),
            Target::Stream => (open_stream(path).map_err(failure)?, true),
        };
        if !is_stream && !lock(&file) {
            return Err(Error::unusable(path, format!("{rival} is writing to it")));
        }
        let is_new = is_stream || file.metadata().map_err(failure)?.len() == 0;
        let mut appender = Appender { path: path.into(), file, is_stream };
        if is_new {
            appender.append(header.as_bytes())?;
        }
        Ok(appender)
    }

    /// The file from its start, unless it is a stream, which cannot be read back.
    pub(crate) fn earlier(&self) -> Result<Option<&File>, Error> {
        let rewound = (!self.is_stream).then(|| (&self.file).rewind().map(|()| &self.file));
        rewound.transpose().map_err(|error| Error::unusable(&self.path, error.kind()))
    }

    pub(crate) fn cut(&self, length: u64) -> Result<(), Error> {
        self.file.set_len(length).map_err(|error| Error::write(&self.path, error))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(|error| Error::write(&self.path, error))
    }

    pub(crate) fn sync(&self) -> Result<(), Error> {
        let synced = if self.is_stream { Ok(()) } else { self.file.sync_data() };
        synced.map_err(|error| Error::write(&self.path, error))
    }
}

/// Readers never find a new file without its header. Of two writers that start together, only one
/// names its file, so both then ask for the same lock.
fn open_or_create(path: &Path, header: &str) -> io::Result<File> {
    if !path.exists() {
        let mut new = scratch::create(path)?;
        new.write_all(header.as_bytes())?;
        claim(scratch::name(new, path)?, path)?;
    }
    File::options().read(true).append(true).open(path)
}
