//! What a model's `TFLITE_METADATA` tells an application.

use serde::Serialize;

use super::json;
use crate::base::{ByteString, Result, invalid};
use crate::file::metadata;

/// The main facts of a model's `TFLITE_METADATA`. A text that it leaves out is empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModelCard {
    /// The model's name.
    pub name: ByteString,
    /// The model's version, in its author's own terms.
    pub version: ByteString,
    /// Who made the model.
    pub author: ByteString,
    /// The terms of its use.
    pub license: ByteString,
    /// What it says of each input of the main subgraph, in order.
    pub inputs: Vec<TensorCard>,
    /// What it says of each output of the main subgraph, in order.
    pub outputs: Vec<TensorCard>,
}

/// What `TFLITE_METADATA` says of one input or output.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TensorCard {
    /// Its name there, which need not be the tensor's.
    pub name: ByteString,
    /// How an application is to scale its values.
    pub normalization: Option<Normalization>,
    /// Its labels, in a file for each language.
    pub labels: Vec<LabelFile>,
}

/// A value `x` becomes `(x - mean) / std`. Each list has one number, or one for each channel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Normalization {
    /// What is subtracted.
    #[serde(serialize_with = "json::floats")]
    pub mean: Vec<f32>,
    /// The standard deviation, which divides.
    #[serde(serialize_with = "json::floats")]
    pub std: Vec<f32>,
}

/// An attached file with one label a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LabelFile {
    /// The name of the file.
    pub name: ByteString,
    /// The language of the labels, such as `en`. It may be empty.
    pub locale: ByteString,
    /// The number of labels, unless the file is missing or cannot be read.
    pub count: Option<usize>,
    /// Up to three labels from its start, each cut to 48 characters.
    pub first: Vec<ByteString>,
}

impl Normalization {
    /// Each list has one number, or one for each channel. An empty one changes nothing.
    pub fn new(mean: &[f32], std: &[f32]) -> Self {
        let or =
            |list: &[f32], neutral| if list.is_empty() { vec![neutral] } else { list.to_vec() };
        Self { mean: or(mean, 0.0), std: or(std, 1.0) }
    }

    /// Fails unless it makes sense for pixels of so many channels.
    pub(crate) fn require_for_pixels(&self, channels: usize) -> Result<()> {
        metadata::require_normalization(&self.mean, &self.std, channels)?;
        if self.std.iter().all(|std| std.abs() < 1.0) {
            return Err(invalid!(
                "the std is below 1, but pixels run from 0 to 255; multiply the mean and the std \
                 by 255"
            ));
        }
        Ok(())
    }

    /// The mean and the std of one channel.
    pub(crate) fn of_channel(&self, channel: usize) -> (f32, f32) {
        (self.mean[channel % self.mean.len()], self.std[channel % self.std.len()])
    }
}
