//! What a run gave, in full and in brief.

use serde::Serialize;

use super::json;
use crate::base::ByteString;
use crate::model::{Array, TensorType};

/// What one tensor held for all samples, as [`Model::run`](crate::Model::run) returns it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Computed {
    /// Its name in the signature, or else its own, or else `@INDEX`. No two of a run are alike.
    pub name: String,
    /// The type that the model gives it.
    pub ty: TensorType,
    /// Its elements as the model stores them, with a first axis that counts the samples.
    ///
    /// Strings come as [`Samples::from_arrays`](crate::Samples::from_arrays) takes them.
    pub array: Array,
}

/// What [`Model::summarize_run`](crate::Model::summarize_run) returns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunSummary {
    /// The number of samples.
    pub samples: usize,
    /// Whether each sample found the state that the one before it left.
    pub has_state: bool,
    /// The outputs, in the model's order.
    pub outputs: Vec<TensorSummary>,
    /// The inner tensors that were asked for.
    pub tensors: Vec<TensorSummary>,
}

/// What one tensor held. All numbers are real ones, with their quantization undone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TensorSummary {
    /// Its name in the signature, or else its own, or else `@INDEX`.
    pub name: ByteString,
    /// Its index in the subgraph.
    pub tensor: usize,
    /// The type that it is stored as.
    #[serde(rename = "type")]
    pub ty: TensorType,
    /// Its shape for the first sample.
    pub shape: Vec<usize>,
    /// Whether another sample gave it another shape.
    pub shape_varies: bool,
    /// The lowest number in any sample. It is NaN if there was none.
    #[serde(serialize_with = "json::float")]
    pub min: f64,
    /// The highest number in any sample. It is NaN if there was none.
    #[serde(serialize_with = "json::float")]
    pub max: f64,
    /// How many elements of all samples were NaN.
    pub nans: u64,
    /// Up to 8 numbers from the start of the first sample.
    #[serde(serialize_with = "json::floats")]
    pub first_numbers: Vec<f64>,
    /// Up to 8 strings from the start of the first sample.
    pub first_strings: Vec<ByteString>,
    /// If it scores classes, the best of them for each of the first 1,000 samples.
    pub rankings: Vec<Ranking>,
}

/// The classes with the highest scores for one sample, or for one row of a batch.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// Where the sample came from, as in `cat.png`, `clips.npy[3]` or `sample 3`.
    pub sample: String,
    /// Up to 5 classes, the best first.
    pub classes: Vec<Class>,
}

/// One class of a [`Ranking`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Class {
    /// Its position along the last axis.
    pub index: usize,
    /// What the labels in the model's metadata call it.
    pub label: Option<ByteString>,
    /// The number that the model gave it.
    #[serde(serialize_with = "json::float")]
    pub score: f64,
}
