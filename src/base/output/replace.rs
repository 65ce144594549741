//! Replaces a file in one step, so that a failed write leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::base::error::Result;

/// How the name of a file that is still being written begins.
pub const TEMPORARY_PREFIX: &str = ".tflir-";

/// Has `write` fill a new file, and moves that to `path`, which is absolute and no symbolic link.
pub fn replace<T>(path: &Path, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let folder = path.parent().ok_or(io::Error::from(io::ErrorKind::IsADirectory))?;
    let (file, name) = match unnamed::create(folder) {
        Some(file) => (file, None),
        None => named(folder).map(|(file, name)| (file, Some(name)))?,
    };
    if let Ok(old) = fs::metadata(path) {
        // A change of owner clears some permissions, so it comes first.
        #[cfg(unix)]
        copy_owner(&old, &file);
        #[cfg(target_os = "linux")]
        copy_extended_attributes(path, &file);
        file.set_permissions(old.permissions())?;
    }
    let result = write(&file)?;
    let name = match name {
        Some(name) => name,
        None => unnamed::link(&file, folder)?,
    };
    name.persist(path).map_err(|error| error.error)?;
    Ok(result)
}

/// Only root may change the owner. The group is set separately, since any member of it may do that.
#[cfg(unix)]
fn copy_owner(old: &fs::Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

/// Extended attributes include the access control list. Any that we may not set are skipped.
#[cfg(target_os = "linux")]
fn copy_extended_attributes(old: &Path, new: &File) {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};

    /// What Linux allows for the list of names, and for each value.
    const LONGEST: usize = 64 << 10;
    let (mut names, mut value) = (vec![0u8; LONGEST], vec![0u8; LONGEST]);
    let length = listxattr(old, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        if let Ok(length) = getxattr(old, name, &mut value[..]) {
            let _ = fsetxattr(new, name, &value[..length], XattrFlags::empty());
        }
    }
}

fn named(folder: &Path) -> io::Result<(File, TempPath)> {
    let temporary =
        Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
    Ok(temporary.into_parts())
}

/// A file without a name vanishes with the process, even if that is killed.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        // Without /proc the file could never be given a name.
        fs::symlink_metadata(handle(&file)).is_ok().then_some(file)
    }

    pub fn link(file: &File, folder: &Path) -> io::Result<TempPath> {
        let link = |path: &Path| {
            Ok(rustix::fs::linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
        };
        Ok(Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, link)?.into_temp_path())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _folder: &Path) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
