//! `tflir embed`

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::files::{self, ModelArg};
use crate::cli::output;
use crate::cli::progress::ProgressDisplay;

/// Writes a model as a C++ array, with a header that registers its ops in TFLite Micro
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir embed kws.tflite -o firmware/model.cc")]
pub struct EmbedArgs {
    #[command(flatten)]
    model: ModelArg,
    /// The .cc file to write; the .h file goes beside it, and standard output gets both
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What the identifiers start with, in place of the output's name
    #[arg(long)]
    name: Option<String>,
    /// Write the code even if TFLite Micro would refuse the model
    #[arg(long)]
    force: bool,
}

pub fn run(args: EmbedArgs) -> Result<ExitCode> {
    let (model, name) = (args.model.open_lenient()?, args.name.as_deref());
    let model = model.with_forced_embedding(args.force);
    let warnings = if files::is_stream(&args.output) {
        model.write_embedded_to(io::stdout().lock(), name.unwrap_or("model"))?
    } else {
        model.write_embedded(&args.output, name)?
    };
    output::warn(&warnings, &ProgressDisplay::hidden());
    Ok(ExitCode::SUCCESS)
}
