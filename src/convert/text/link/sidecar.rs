//! The copy of a model that stands beside its text, since a text may read only below its folder.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::base::output::{Output, TEMPORARY_PREFIX};
use crate::base::{Bytes, Context, Payload, Result, invalid};

/// A copy that has yet to be made.
pub struct Sidecar {
    path: PathBuf,
    model: PathBuf,
    bytes: Bytes,
    occupant: Occupant,
}

/// What has the sidecar's name now.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupant {
    Nothing,
    SameModel,
    /// The weights of the text that is about to be replaced.
    OldWeights,
}

impl Sidecar {
    /// Fails if the name belongs to a file that has nothing to do with `text`. It writes nothing.
    pub fn plan(text: &Path, model: &Path, bytes: &Bytes) -> Result<Self> {
        let path = text.with_extension("weights.tflite");
        let occupant = match fs::symlink_metadata(&path) {
            Err(_) => Occupant::Nothing,
            Ok(file) if file.is_file() && Bytes::open(&path)? == *bytes => Occupant::SameModel,
            Ok(file) if file.is_file() && links_to(text, &path)? => Occupant::OldWeights,
            Ok(_) => {
                let error = invalid!(
                    "the linked weights need this name, but another file has it; move that away, \
                     or give the text another name"
                );
                return Err(error.in_file(path));
            }
        };
        Ok(Self { path, model: model.to_owned(), bytes: bytes.clone(), occupant })
    }

    /// Its name in the folder of the text.
    pub fn name(&self) -> &Path {
        Path::new(self.path.file_name().unwrap_or_default())
    }

    /// Makes the sidecar as a hard link to the model, or as a copy if linking fails.
    pub fn place(self) -> Result<Placed> {
        let Self { path, model, bytes, occupant } = self;
        if occupant == Occupant::SameModel {
            return Ok(Placed::default());
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let scratch = TempDir::with_prefix_in(TEMPORARY_PREFIX, folder).in_file(&path)?;
        let new = scratch.path().join("new");
        if fs::hard_link(model, &new).is_err() {
            Output::to_file(&new, |out| Ok(out.payload(&bytes.into())?))?;
        }
        if occupant == Occupant::OldWeights {
            fs::rename(&path, scratch.path().join(OLD)).in_file(&path)?;
        }
        let placed = Placed { undo: Some((path.clone(), scratch)) };
        fs::rename(new, &path).in_file(&path)?;
        Ok(placed)
    }
}

/// The name under which the old weights wait until the new text is in place.
const OLD: &str = "old";

/// A sidecar that is taken back when this is dropped, unless it is [kept](Self::keep).
#[derive(Default)]
#[must_use]
pub struct Placed {
    /// Its path, and the folder that holds what it replaced.
    undo: Option<(PathBuf, TempDir)>,
}

impl Placed {
    pub fn keep(mut self) {
        self.undo = None;
    }
}

impl Drop for Placed {
    fn drop(&mut self) {
        let Some((path, scratch)) = &self.undo else { return };
        let old = scratch.path().join(OLD);
        // The failure that led here is the one to report.
        let _ = if old.exists() { fs::rename(old, path) } else { fs::remove_file(path) };
    }
}

/// Whether the text at `text`, if there is one, has the fingerprint of `weights` at its top.
fn links_to(text: &Path, weights: &Path) -> Result<bool> {
    const TOP: usize = 64 << 10;
    let Ok(text) = Bytes::open(text) else { return Ok(false) };
    let quoted = format!("\"{}\"", Payload::from(Bytes::open(weights)?).fingerprint());
    Ok(memchr::memmem::find(&text[..text.len().min(TOP)], quoted.as_bytes()).is_some())
}
