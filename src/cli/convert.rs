//! `tflir convert`

use std::process::ExitCode;

use anyhow::Result;

use crate::cli::files::ModelArg;
use crate::cli::output::{self, ModelOutput};
use crate::cli::progress::ProgressDisplay;

/// Reads a model into the IR and writes it back, with every buffer aligned
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir convert model.tflite -o inline.tflite --buffers inline")]
pub struct ConvertArgs {
    #[command(flatten)]
    model: ModelArg,
    #[command(flatten)]
    output: ModelOutput,
}

pub fn run(args: ConvertArgs) -> Result<ExitCode> {
    let progress = ProgressDisplay::start();
    let model = args.model.open()?;
    let module = model.import()?;
    output::discard(model);
    let (model, warnings) = module.export()?;
    output::leave(module);
    output::warn(&warnings, &progress);
    args.output.write(model, &progress)?;
    Ok(ExitCode::SUCCESS)
}
