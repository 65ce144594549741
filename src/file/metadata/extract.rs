//! Writes the attached files into a folder, and nowhere else.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Files;
use crate::base::output::Output;
use crate::base::{ByteString, Bytes, Context, Result, invalid, limits};
use crate::file::Sources;

/// Returns the paths that were written. Nothing is written unless every file is fit to be.
pub fn extract(files: &Files, folder: &Path, sources: &Sources) -> Result<Vec<PathBuf>> {
    let contents = files.read_all()?;
    let paths = contents.iter().map(|(name, _)| relative_path(name)).collect::<Result<Vec<_>>>()?;
    refuse_clashes(&paths)?;
    paths.iter().try_for_each(|path| refuse_detours(folder, path))?;
    paths.iter().try_for_each(|path| sources.protect(&folder.join(path)))?;
    for (path, (_, content)) in paths.iter().zip(&contents) {
        refuse_other_content(&folder.join(path), content)?;
    }

    let mut written = Vec::new();
    for (path, (_, content)) in paths.into_iter().zip(contents) {
        let path = folder.join(path);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent).in_file(parent)?;
        }
        Output::to_file(&path, |out| Ok(out.payload(&content.into())?))?;
        written.push(path);
    }
    Ok(written)
}

/// The model chooses the names, so nobody has agreed to lose what stands under one.
fn refuse_other_content(path: &Path, content: &[u8]) -> Result<()> {
    if path.is_file() && *Bytes::open(path)? != *content {
        let error = invalid!("the file has other content; move it away, or choose another folder");
        return Err(error.in_file(path));
    }
    Ok(())
}

/// `name` as a path that stays below any folder, on any system.
pub fn relative_path(name: &ByteString) -> Result<PathBuf> {
    limits::MEMBER_NAME_BYTES.check(name.len())?;
    let text = name.to_str().ok_or_else(|| invalid!("the file name \"{name}\" is not UTF-8"))?;
    let parts: Vec<_> = text.split('/').filter(|&part| part != ".").collect();
    // On Windows a backslash separates too, and a colon names a drive.
    let is_plain = |part: &&str| !matches!(*part, "" | "..") && !part.contains(['\\', ':', '\0']);
    if parts.is_empty() || !parts.iter().all(is_plain) {
        return Err(invalid!("the file name \"{name}\" could lead out of a folder"));
    }
    Ok(parts.into_iter().collect())
}

/// Refuses two files at one path, and a file where another needs a folder.
fn refuse_clashes(paths: &[PathBuf]) -> Result<()> {
    let folders: BTreeSet<_> = paths.iter().flat_map(|path| path.ancestors().skip(1)).collect();
    let mut files = BTreeSet::new();
    for path in paths {
        if folders.contains(path.as_path()) || !files.insert(path) {
            return Err(invalid!("two attached files need the path \"{}\"", path.display()));
        }
    }
    Ok(())
}

/// Refuses `path` if `folder` has a link or another unexpected kind of file along it, which could
/// send the content elsewhere.
fn refuse_detours(folder: &Path, path: &Path) -> Result<()> {
    for part in path.ancestors().filter(|part| !part.as_os_str().is_empty()) {
        let place = folder.join(part);
        let Ok(existing) = fs::symlink_metadata(&place) else { continue };
        let (fits, needed) = if part == path {
            (existing.is_file(), "regular file")
        } else {
            (existing.is_dir(), "folder")
        };
        if !fits {
            let error = invalid!("it is in the way: it is no {needed}, and links are not followed");
            return Err(error.in_file(place));
        }
    }
    Ok(())
}
