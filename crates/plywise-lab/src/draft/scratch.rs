//! The file that is written in place of another. It has no name until it is whole, so a process that
//! is killed leaves nothing behind.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use tempfile::{Builder, TempPath};

use super::target::folder_of;

pub(super) fn create(path: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{Mode, OFlags, open};

        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        if let Ok(file) = open(folder_of(path), flags, Mode::from_raw_mode(0o666)) {
            return Ok(file.into());
        }
    }
    tempfile::tempfile_in(folder_of(path))
}

/// Gives what was written a hidden name beside `path`, and the permissions of the file there.
pub(super) fn name(written: File, path: &Path) -> io::Result<TempPath> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        inherit(&written, path);
        written.sync_all()?;
        let open = format!("/proc/self/fd/{}", written.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &open, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(linked) = Builder::new().make_in(folder_of(path), link) {
            return Ok(linked.into_temp_path());
        }
    }
    copy(written, path)
}

/// For systems on which a file cannot be given a name later.
fn copy(mut written: File, path: &Path) -> io::Result<TempPath> {
    let create = |name: &Path| File::create_new(name);
    let (mut copy, name) = Builder::new().make_in(folder_of(path), create)?.into_parts();
    inherit(&copy, path);
    written.rewind()?;
    io::copy(&mut written, &mut copy)?;
    copy.sync_all()?;
    Ok(name)
}

/// As far as it can: only root may give a file away, and some file systems have no permissions.
fn inherit(file: &File, path: &Path) {
    let Ok(old) = path.metadata() else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        fchown(file, None, Some(old.gid())).ok();
        fchown(file, Some(old.uid()), None).ok();
    }
    file.set_permissions(old.permissions()).ok();
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, Permissions};
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_file_that_cannot_be_linked_is_copied_with_the_old_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        let mut unlinked = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
        unlinked.write_all(b"new").unwrap();
        let named = super::name(unlinked, &path).unwrap();
        assert_eq!(fs::read(&named).unwrap(), b"new");
        assert_eq!(named.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
