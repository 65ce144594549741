//! What a path leads to: a file to replace, or a stream to add to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub enum Destination {
    /// A regular file, or the place for a new one, with every symbolic link followed.
    File(PathBuf),
    /// A device, a pipe, or an open descriptor such as `/dev/stdout`.
    Stream(PathBuf),
}

impl Destination {
    /// Links are followed one by one. `canonicalize` would fail on a link whose file is yet to be
    /// made, and would take `/dev/stdout` for the log that the shell has redirected it to.
    pub fn of(path: &Path) -> io::Result<Self> {
        // This also reports a cycle of links, which the loop below would never leave.
        let is_special = match fs::metadata(path) {
            Ok(metadata) => !metadata.is_file(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let mut path = std::path::absolute(path)?;
        loop {
            let folder = fs::canonicalize(path.parent().ok_or(io::ErrorKind::IsADirectory)?)?;
            if lists_descriptors(&folder) {
                return Ok(Self::Stream(folder.join(path.file_name().unwrap_or_default())));
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) if is_special => return Ok(Self::Stream(path)),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }
}

/// Whether `path` is or will be a regular file, so that other files can stand beside it.
pub fn is_file(path: &Path) -> bool {
    matches!(Destination::of(path), Ok(Destination::File(_)))
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Opens a [`Destination::Stream`], and keeps what it holds already.
pub fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if let Ok(name) = path.strip_prefix(fs::canonicalize("/dev/fd").unwrap_or("/dev/fd".into())) {
        use std::os::fd::AsFd;

        // A duplicate shares its position with the shell, whose next output then follows ours.
        match name.to_str() {
            Some("1") => return Ok(io::stdout().as_fd().try_clone_to_owned()?.into()),
            Some("2") => return Ok(io::stderr().as_fd().try_clone_to_owned()?.into()),
            _ => {}
        }
    }
    // A file that the shell has redirected to is appended to. A device is written from its start.
    let is_redirected = fs::metadata(path)?.is_file();
    File::options().write(true).append(is_redirected).open(path)
}
