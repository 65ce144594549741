//! Prints the options of each custom op, and reads those of one kind as numbers.
//!
//! `cargo run --example custom_options -- testdata/models/custom_audio_spectrogram_mfcc.tflite`

use std::env;

use anyhow::{Context, Result};
use tflir::flexbuffer::Value;
use tflir::ir::Attribute;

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
            let number = |key| options.get(key).and_then(Value::as_i64).context(key);
            println!("  windows overlap by {} samples", number("window_size")? - number("stride")?);
        }
    }
    Ok(())
}
