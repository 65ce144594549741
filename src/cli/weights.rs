//! `tflir weights`

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::files::{self, ModelArg};
use crate::cli::outfile::{self, OutputKind};
use crate::cli::output;
use crate::cli::progress::ProgressDisplay;

/// Writes the constants of a model to a safetensors file
///
/// Each array has its tensor's name. `tflir edit --set-weights` takes all or some of them back.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tflir weights model.tflite -o weights.safetensors --dequantize"
)]
pub struct WeightsArgs {
    #[command(flatten)]
    model: ModelArg,
    /// The .safetensors file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write quantized constants and narrow floats as float32
    #[arg(long)]
    dequantize: bool,
}

pub fn run(args: WeightsArgs) -> Result<ExitCode> {
    let progress = ProgressDisplay::start();
    let model = args.model.open_lenient()?;
    let (weights, warnings) =
        if args.dequantize { model.dequantized_weights() } else { model.weights() }?;
    output::warn(&warnings, &progress);
    let weights = weights.with_progress(progress.reporter());
    match files::is_stream(&args.output) {
        true => weights.write_to(io::stdout().lock())?,
        false => outfile::write(&args.output, OutputKind::Safetensors, &progress, || {
            weights.write(&args.output)
        })?,
    }
    Ok(ExitCode::SUCCESS)
}
