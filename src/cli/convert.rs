//! `tflir convert`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::files::{self, ModelArg};

/// Reads a model into the IR and writes it back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir convert model.tflite -o aligned.tflite")]
pub struct Args {
    #[command(flatten)]
    model: ModelArg,
    /// The .tflite file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (model, _) = args.model.open()?.import()?.export()?;
    files::write_model(model, &args.output)?;
    Ok(ExitCode::SUCCESS)
}
