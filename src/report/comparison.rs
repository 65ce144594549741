//! How close the results of two models are.

use std::fmt;

use serde::Serialize;

use super::json;
use crate::base::ByteString;

/// What [`Model::compare`](crate::Model::compare) returns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of samples.
    pub samples: usize,
    /// False if a lowest ratio was asked for, and an output is below it or is missing.
    pub passed: bool,
    /// The outputs of the first model that have a counterpart, in its order.
    pub outputs: Vec<TensorComparison>,
    /// The outputs of the first model that have none.
    pub missing_outputs: Vec<ComparedTensor>,
    /// The inputs and then the results of operators, in the order of the second model.
    pub layers: Vec<TensorComparison>,
    /// How many results of the second model's operators have no counterpart. Constants do not count.
    pub unmatched_layers: usize,
    /// The position in `layers` of the first that differs at all.
    pub first_difference: Option<usize>,
    /// The position in `layers` of the first whose ratio is below `threshold`. A clipped layer does
    /// not count if the next one is above it.
    pub parting: Option<usize>,
    /// The lowest ratio that was asked for, or else 20 dB.
    #[serde(serialize_with = "json::float")]
    pub threshold: f64,
}

/// A tensor of each model, over all samples and with their quantization undone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TensorComparison {
    /// The tensor that counts as the signal.
    pub first: ComparedTensor,
    /// The tensor whose errors count as the noise.
    pub second: ComparedTensor,
    /// The signal-to-noise ratio in decibels. It is infinite if the two are equal, and minus
    /// infinity if they differ in a shape, a string, a NaN or an infinity.
    #[serde(serialize_with = "json::float")]
    pub snr: f64,
    /// The largest distance between two elements.
    #[serde(serialize_with = "json::float")]
    pub largest_error: f64,
    /// For an output that scores classes, how often both have the same best one, from 0 to 1.
    pub top_class_agreement: Option<f64>,
    /// Whether a sample gave them different shapes.
    pub shapes_differ: bool,
    /// Whether this is a layer in which a quantizer has scaled narrow channels up. The ratio is then
    /// that with their gains undone.
    pub is_rescaled: bool,
    /// Whether most of the noise comes from values that lie beyond the second tensor's range.
    pub is_clipped: bool,
}

/// One side of a [`TensorComparison`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ComparedTensor {
    /// Its name in the signature, or else its own, or else `@INDEX`.
    pub name: ByteString,
    /// Its index in the subgraph.
    pub tensor: usize,
    /// The index of the operator that writes it, if any does.
    pub operator: Option<usize>,
    /// The name of that operator's op, such as `CONV_2D`.
    pub op: Option<String>,
}

/// As in `"scores" from operator 12 (SOFTMAX)`.
impl fmt::Display for ComparedTensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.name)?;
        match self.operator.zip(self.op.as_ref()) {
            Some((operator, op)) => write!(f, " from operator {operator} ({op})"),
            None => Ok(()),
        }
    }
}
