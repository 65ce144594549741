//! Where samples stand, before any model gives them a meaning.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::typo::listing;
use crate::base::{Bytes, Context, Result, Warning, invalid, warning};
use crate::model::Array;

const EXTENSIONS: [&str; 5] = ["npy", "npz", "png", "jpg", "jpeg"];

#[derive(Clone, Debug)]
pub struct Source {
    pub parts: Vec<Part>,
    /// The means and the deviations for images, in place of those in a model's metadata.
    pub normalization: Option<(Vec<f32>, Vec<f32>)>,
    pub warnings: Vec<Warning>,
}

/// One or more samples.
#[derive(Clone, Debug)]
pub enum Part {
    /// A file that is only open while it is read, since a folder may have any number.
    File(PathBuf),
    /// The content of a file, and its name.
    Content(Bytes, Option<PathBuf>),
    Arrays(Vec<(String, Array)>),
    /// This many samples of noise.
    Noise(usize),
}

impl Part {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Content(_, Some(path)) => Some(path),
            _ => None,
        }
    }

    /// The bytes of the file, if it is one.
    pub fn content(&self) -> Result<Bytes> {
        match self {
            Self::File(path) => Bytes::open(path),
            Self::Content(bytes, _) => Ok(bytes.clone()),
            Self::Arrays(_) | Self::Noise(_) => Ok(Bytes::default()),
        }
    }

    /// Adds the name of the file to an error.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        match self.file() {
            Some(file) => result.in_file(file),
            None => result,
        }
    }
}

impl From<Part> for Source {
    fn from(part: Part) -> Self {
        Self { parts: vec![part], normalization: None, warnings: Vec::new() }
    }
}

impl Source {
    /// The arrays and images in `folder`, by name, where `9.png` comes before `10.png`.
    pub fn folder(folder: &Path) -> Result<Self> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).in_file(folder)? {
            let entry = entry.in_file(folder)?;
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                paths.push(entry.path());
            }
        }
        paths.sort_by_cached_key(|path| (with_padded_numbers(path), path.clone()));
        let (files, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_sample(path));
        if files.is_empty() {
            let error = invalid!(
                "the folder has no .npy, .npz, .png or .jpg file; those in its subfolders do not \
                 count"
            );
            return Err(error.in_file(folder));
        }
        let mut warnings = Vec::new();
        if !others.is_empty() {
            let names = others.iter().map(|path| path.file_name().unwrap_or_default().display());
            let names = listing(names.map(|name| name.to_string()));
            let skipped = warning!(Samples, "skipped what is no array and no image: {names}");
            warnings.push(skipped.in_file(Some(folder)));
        }
        Ok(Self {
            parts: files.into_iter().map(Part::File).collect(),
            normalization: None,
            warnings,
        })
    }
}

fn is_sample(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The name of a file, with all its numbers equally long so that they sort by value.
fn with_padded_numbers(path: &Path) -> Vec<u8> {
    const DIGITS: usize = 20;
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mut padded = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.resize(padded.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        padded.extend(run);
    }
    padded
}
