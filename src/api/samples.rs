//! The inputs to run a model on.

use std::path::Path;

use super::Input;
use crate::base::Result;
use crate::eval::samples::{Part, Source};
use crate::file::Sources;
use crate::model::Array;

/// Inputs for [`Model::run`](crate::Model::run) and its kin. They can be used any number of times.
///
/// An array has its input's shape, or one more axis in front that counts the samples. Floats for a
/// quantized input are quantized. An image is resized to the input, and normalized.
///
/// Files are read one sample at a time, whenever they are used.
#[derive(Clone, Debug)]
pub struct Samples {
    pub(super) source: Source,
    /// The file that was given as an [`Input`].
    input: Sources,
}

impl Samples {
    /// An `.npy`, `.npz`, PNG or JPEG file, or all of these in a folder, in the order of their names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(if path.is_dir() { Self::of(Source::folder(path)?) } else { Input::map(path)?.into() })
    }

    /// An array for each input, which is named as for [`Module::cut`](crate::Module::cut), or
    /// `arr_N` for the input at position `N`.
    ///
    /// For an input of strings, a `UINT8` array has one more axis at the end, with the bytes of
    /// each string and then zeros.
    pub fn from_arrays(arrays: impl IntoIterator<Item = (impl Into<String>, Array)>) -> Self {
        let arrays = arrays.into_iter().map(|(name, array)| (name.into(), array));
        Self::of(Part::Arrays(arrays.collect()).into())
    }

    /// `count` samples of noise, which is the same every time.
    ///
    /// Floats lie between -1 and 1, and quantized inputs fill their range. Plain integers of 32 or
    /// 64 bits are 1, since they are mostly indices or sizes.
    pub fn noise(count: usize) -> Self {
        Self::of(Part::Noise(count).into())
    }

    /// Turns each pixel `x` of an image, from 0 to 255, into `(x - mean) / std`, whatever the
    /// model's metadata says. Each list has one number, or one for each channel.
    #[must_use]
    pub fn with_normalization(mut self, mean: &[f32], std: &[f32]) -> Self {
        self.source.normalization = Some((mean.to_vec(), std.to_vec()));
        self
    }

    fn of(source: Source) -> Self {
        Self { source, input: Sources::default() }
    }

    /// Adds the files to those that no output may replace.
    pub(super) fn add_to(&self, sources: &mut Sources) {
        sources.merge(&self.input.for_extract());
        self.source.parts.iter().filter_map(Part::file).for_each(|path| sources.add_linked(path));
    }

    /// Fails if `output` is one of the files.
    pub(super) fn protect(&self, output: &Path) -> Result<()> {
        for part in &self.source.parts {
            if let Part::File(path) = part {
                Sources::of(path).protect(output)?;
            }
        }
        self.input.protect(output)
    }
}

/// The array for a model with one input.
impl From<Array> for Samples {
    fn from(array: Array) -> Self {
        Self::from_arrays([("arr_0", array)])
    }
}

/// The content of an `.npy`, `.npz`, PNG or JPEG file.
impl From<Input> for Samples {
    fn from(Input { bytes, name, sources, .. }: Input) -> Self {
        Self { source: Part::Content(bytes, name).into(), input: sources }
    }
}
