//! `tflir export`

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use tflir::report::{Finding, Target};
use tflir::{ExportOptions, Model, Module, ParseOptions};

use crate::cli::files;
use crate::cli::output::{self, Force, ModelOutput};
use crate::cli::progress::ProgressDisplay;

/// Turns MLIR text, or the JSON of `dump --json` or flatc, into a model
///
/// A model that would not run is refused with the line of the cause, unless the text was imported
/// from a model that had the same error.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir export model.mlir -o model.tflite")]
pub struct ExportArgs {
    /// The .mlir or .json file to read
    #[arg(value_name = "TEXT")]
    text: PathBuf,
    #[command(flatten)]
    output: ModelOutput,
    #[command(flatten)]
    force: Force,
    /// Let the text link to weights below this folder too, besides its own
    #[arg(long, value_name = "DIR")]
    allow_dir: Vec<PathBuf>,
    /// Write nothing if there is any warning, such as for an attribute that was ignored
    #[arg(long)]
    strict: bool,
}

pub fn run(args: ExportArgs) -> Result<ExitCode> {
    let progress = ProgressDisplay::start();
    let input = files::input(&args.text)?;
    if input.is_json() {
        let model = Model::from_json(input)?;
        if args.force.force {
            let errors = model.check(&Target::default()).into_iter().filter(Finding::is_error);
            report(&errors.collect::<Vec<_>>(), &args, &progress)?;
        } else {
            model.require_working(&Target::default())?;
        }
        args.output.write(model, &progress)?;
    } else {
        let mut options = ParseOptions::default();
        options.allowed_dirs = args.allow_dir.clone();
        let module = Module::parse_with(input, &options)?;
        let mut options = ExportOptions::default();
        (options.check, options.force) = (true, args.force.force);
        let (model, warnings) = module.export_with(&options)?;
        output::discard(module);
        report(&warnings, &args, &progress)?;
        args.output.write(model, &progress)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints the warnings, and under `--strict` fails if there are any.
fn report(warnings: &[impl Display], args: &ExportArgs, progress: &ProgressDisplay) -> Result<()> {
    warnings.iter().for_each(|warning| progress.warn(warning));
    if args.strict && !warnings.is_empty() {
        bail!("nothing was written, since --strict allows no warning");
    }
    Ok(())
}
