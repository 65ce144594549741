//! Refuses an output whose extension promises something else, and warns if one loses its owner.

use std::path::Path;

use anyhow::{Result, bail};

use crate::cli::models;
use crate::cli::progress::ProgressDisplay;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    Model,
    Bundle,
    Text,
    Safetensors,
    /// What some other command or program writes.
    Other,
}

/// The extensions that promise a content, and how to get that content.
const EXTENSIONS: &[(&[&str], OutputKind, &str)] = &[
    (&["tflite", "lite"], OutputKind::Model, "`tflir convert` writes a model"),
    (&["mlir"], OutputKind::Text, "`tflir import` writes MLIR text"),
    (&["safetensors"], OutputKind::Safetensors, "`tflir weights` writes safetensors"),
    (&["c", "cc", "cpp", "cxx", "h", "hpp"], OutputKind::Other, "`tflir embed` writes a C array"),
    (&["json"], OutputKind::Other, "`tflir dump --json` prints JSON"),
    (&["task", "litertlm", "zip"], OutputKind::Bundle, "`tflir convert --member` writes a bundle"),
    (&["npz"], OutputKind::Other, "`tflir run` writes a model's outputs as arrays"),
    (&["gz", "h5", "keras", "npy", "onnx", "pb"], OutputKind::Other, "no command writes that"),
];

/// Runs `write`, which puts `content` at `path`.
pub fn write(
    path: &Path,
    content: OutputKind,
    progress: &ProgressDisplay,
    write: impl FnOnce() -> tflir::Result<()>,
) -> Result<()> {
    let name = models::name(path);
    if let Some(advice) = other_promise(path, content) {
        bail!("{name}: the file would hold {}, despite its name; {advice}", content.noun());
    }
    watching_owner(path, progress, write)
}

/// Runs `write`, and warns if that gives `path` another owner.
pub fn watching_owner<T>(
    path: &Path,
    progress: &ProgressDisplay,
    write: impl FnOnce() -> tflir::Result<T>,
) -> Result<T> {
    let (name, old_owner) = (models::name(path), owner(path));
    let written = write()?;
    if let Some((user, group)) = old_owner.filter(|&old| owner(path) != Some(old)) {
        progress.warn(format_args!(
            "{name}: the new file could not be given the old one's owner, {user}:{group}"
        ));
    }
    Ok(written)
}

impl OutputKind {
    fn noun(self) -> &'static str {
        match self {
            Self::Model => "a binary .tflite model",
            Self::Bundle => "a bundle",
            Self::Text => "MLIR text",
            Self::Safetensors => "safetensors",
            Self::Other => "something else",
        }
    }
}

/// How to get what the name of `path` promises, if that is not `content`.
fn other_promise(path: &Path, content: OutputKind) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let (_, promised, advice) =
        EXTENSIONS.iter().find(|(extensions, ..)| extensions.contains(&extension.as_str()))?;
    // The library writes a member into its bundle, and refuses any other model such a name.
    let may_be_member = (content, *promised) == (OutputKind::Model, OutputKind::Bundle);
    (*promised != content && !may_be_member).then_some(advice)
}

/// The user and the group of a file.
#[cfg(unix)]
fn owner(path: &Path) -> Option<(u32, u32)> {
    use std::os::unix::fs::MetadataExt;

    path.metadata().ok().map(|file| (file.uid(), file.gid()))
}

#[cfg(not(unix))]
fn owner(_path: &Path) -> Option<(u32, u32)> {
    None
}
