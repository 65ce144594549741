//! Replaces a file in one step, so that a failed write leaves the old one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::base::error::Result;

const PREFIX: &str = ".tflir-";

pub fn replace<T>(path: &Path, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return write(&File::create(path)?);
    }
    // A symbolic link stays a link, to the new content.
    let path = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().ok_or(io::Error::from(io::ErrorKind::IsADirectory))?;
    let (file, name) = match unnamed::create(folder) {
        Some(file) => (file, None),
        None => named(folder).map(|(file, name)| (file, Some(name)))?,
    };
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    let result = write(&file)?;
    let name = name.map_or_else(|| unnamed::link(&file, folder), Ok)?;
    name.persist(&path).map_err(|error| error.error)?;
    Ok(result)
}

fn named(folder: &Path) -> io::Result<(File, TempPath)> {
    let temporary = Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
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
        Ok(Builder::new().prefix(PREFIX).make_in(folder, link)?.into_temp_path())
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
