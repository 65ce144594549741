//! `quantize`: each kind of op, its promises and its command.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod command;
mod models;
mod ops;

use tflir::{QuantizeOptions, Samples};

const FLOAT: &str = "testdata/samples/float_twin.tflite";
const SAMPLES: &str = "testdata/samples/calibration.npy";

fn with(samples: Samples) -> QuantizeOptions {
    let mut options = QuantizeOptions::default();
    options.samples = Some(samples);
    options
}
