//! What quantizing has done to a model.

use serde::Serialize;

use super::{ModelSize, json};
use crate::base::ByteString;

/// What [`Model::quantize`](crate::Model::quantize) reports.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quantized {
    /// The model as it was given.
    pub before: ModelSize,
    /// The result.
    pub after: ModelSize,
    /// The samples of the main entry point that ranges and weights were fitted to.
    pub fitted_samples: usize,
    /// Those that the result was measured on. They are others, unless there was only one.
    pub measured_samples: usize,
    /// Whether those are seeded noise, since no samples were given.
    pub is_noise: bool,
    /// How close each output is to the original's. It is empty if nothing could be measured.
    pub outputs: Vec<OutputQuality>,
    /// The layers that lose the most, the worst first.
    pub losses: Vec<LayerLoss>,
    /// The layers that have a higher precision than was asked for, in the model's order.
    pub kept: Vec<KeptLayer>,
}

/// One output of a [`Quantized`] model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OutputQuality {
    /// The key of its signature, if it has one.
    pub signature: Option<ByteString>,
    /// Its name in that signature, or else its own.
    pub name: ByteString,
    /// The signal-to-noise ratio in decibels.
    #[serde(serialize_with = "json::float")]
    pub snr: f64,
    /// For an output that scores classes, how often the best one is the same, from 0 to 1.
    pub top_class_agreement: Option<f64>,
}

/// What quantizing one layer costs, or a few adjacent ones in a large model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LayerLoss {
    /// The name of each layer's output, which `--skip` takes.
    pub names: Vec<ByteString>,
    /// The op of each, such as `CONV_2D`.
    pub ops: Vec<String>,
    /// The ratio of the model's worst output if all other layers stay float.
    #[serde(serialize_with = "json::float")]
    pub snr: f64,
}

/// A layer that was not quantized as far as the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeptLayer {
    /// The name of its output.
    pub name: ByteString,
    /// Its op, such as `DIV`.
    pub op: String,
    /// The name of the scheme that it has, such as `float32`.
    pub scheme: String,
    /// Why.
    pub reason: String,
}
