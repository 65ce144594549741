//! Prints the options of each custom op, and reads those of one kind into a struct.
//!
//! `cargo run --example custom_options -- testdata/models/custom_audio_spectrogram_mfcc.tflite`

use std::env;

use anyhow::{Context, Result};
use serde::Deserialize;
use tflir::ir::Attribute;

#[derive(Deserialize)]
struct Spectrogram {
    window_size: i64,
    stride: i64,
}

fn main() -> Result<()> {
    let module = tflir::read(env::args().nth(1).context("usage: custom_options MODEL")?)?;
    let functions = module.functions().iter();
    for op in functions.flat_map(|function| function.walk().map(|op| function.op(op))) {
        let Some(code) = op.attribute("custom_code").and_then(Attribute::as_string) else {
            continue;
        };
        // A kernel is free to keep its options in a format of its own.
        let Ok(options) = op.custom_options() else {
            println!("{code}: no flexbuffer");
            continue;
        };
        println!("{code}: {options}");
        if code == "AudioSpectrogram" {
            let Spectrogram { window_size, stride } = op.custom_options_as()?;
            println!("  windows overlap by {} samples", window_size - stride);
        }
    }
    Ok(())
}
