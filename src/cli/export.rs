//! `tflir export`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use tflir::{Input, Model, Module, ParseOptions};

use crate::files;
use crate::output::ModelOutput;
use crate::progress::Progress;

/// Turns MLIR text, or the JSON of `dump --json` or flatc, into a model
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir export model.mlir -o model.tflite")]
pub struct Args {
    /// The .mlir or .json file to read
    #[arg(value_name = "TEXT")]
    text: PathBuf,
    #[command(flatten)]
    output: ModelOutput,
    /// Let the text link to weights below this folder too, besides its own
    #[arg(long, value_name = "DIR")]
    allow_dir: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let progress = Progress::start();
    let input = files::input(&args.text)?;
    if input.is_json() {
        args.output.write(Model::from_json(input)?, &progress)?;
    } else {
        let mut options = ParseOptions::default();
        options.allowed_dirs = args.allow_dir;
        let module = Module::parse_with(input, &options)?;
        let linked = linked_weights_at(&args.output.output, &module);
        args.output.export(module, &progress)?;
        if let Some(old) = linked
            && old.as_bytes() != Input::map(&args.output.output)?.as_bytes()
        {
            progress.warn(
                "the output replaced the weights that the text links to, so the text cannot be \
                 exported again; import the new model",
            );
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// What stands at `output` now, if that is the file that `module` has its weights from.
fn linked_weights_at(output: &Path, module: &Module) -> Option<Input> {
    let output = output.canonicalize().ok()?;
    if module.weights_file()? == output { Input::map(output).ok() } else { None }
}
