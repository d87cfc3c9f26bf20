//! What a path leads to.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// A plain file or a free name, past any links.
    File(PathBuf),
    /// A pipe, a device or an open descriptor. A rename would replace it rather than write to it.
    Stream,
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Target> {
        // This also fails on a loop of links, so the walk below ends.
        match path.metadata() {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => return Ok(Target::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ if path.to_string_lossy().ends_with(path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            _ => {}
        }
        let mut path = path.to_owned();
        while !lists_descriptors(folder_of(&path)) {
            let Ok(link) = path.read_link() else { return Ok(Target::File(path)) };
            path.pop();
            path.push(link);
        }
        path.metadata().map(|_| Target::Stream)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `/dev/stdout` leads through such a folder to whatever the shell opened, which may be a plain file.
fn lists_descriptors(folder: &Path) -> bool {
    (folder.canonicalize())
        .is_ok_and(|it| it == Path::new("/dev/fd") || it.starts_with("/proc") && it.ends_with("fd"))
}

pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew it would have an offset of its own, and what the shell wrote next would overwrite it.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;

        let identity = |it: std::fs::Metadata| (it.dev(), it.ino());
        let wanted = path.metadata().map(identity)?;
        for standard in [io::stdout().as_fd(), io::stderr().as_fd()] {
            let file = standard.try_clone_to_owned().map(File::from).ok();
            if let Some(file) = file.filter(|it| it.metadata().map(identity).ok() == Some(wanted)) {
                return Ok(file);
            }
        }
    }
    File::options().append(true).open(path)
}
