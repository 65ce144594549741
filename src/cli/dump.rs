//! `tflir dump`

use std::io;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::files::ModelArg;

/// Prints every field of a model's flatbuffer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tflir dump model.tflite | less
  tflir dump model.tflite --json > model.json")]
pub struct DumpArgs {
    #[command(flatten)]
    model: ModelArg,
    /// Print exact JSON, which `tflir export` reads back
    #[arg(long)]
    json: bool,
}

pub fn run(args: DumpArgs) -> Result<ExitCode> {
    let model = args.model.open_lenient()?;
    if args.json {
        model.dump_json(io::stdout().lock())?;
    } else {
        model.dump(io::stdout().lock())?;
    }
    Ok(ExitCode::SUCCESS)
}
