//! `tflir join`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use tflir::{Model, Module};

use crate::cli::output::{self, Force, ModelOutput};
use crate::cli::progress::ProgressDisplay;
use crate::cli::{edit, files};

const EXAMPLES: &str = "\
Examples:
  tflir join features.tflite classifier.tflite -o whole.tflite
  tflir join detector.tflite tracker.tflite -o both.tflite --connect boxes=candidates
  tflir join encoder.tflite decoder.tflite -o codec.tflite --side-by-side";

/// Feeds one model's outputs to another's inputs, or puts both in one file
///
/// Outputs feed inputs in order, unless --connect says otherwise. Another scale gets a
/// requantization; another type or shape is refused.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct JoinArgs {
    /// The .tflite file that runs first
    first: PathBuf,
    /// The .tflite file that takes its results
    second: PathBuf,
    #[command(flatten)]
    output: ModelOutput,
    #[command(flatten)]
    force: Force,
    /// The model to take from whichever of the two is a bundle
    #[arg(long, value_name = "NAME")]
    member: Option<OsString>,
    /// Feed this output of FIRST to this input of SECOND, and leave the rest open; can be repeated
    #[arg(long, value_name = "OUTPUT=INPUT", value_parser = connection)]
    connect: Vec<(String, String)>,
    /// Connect nothing: give each model a signature, and store equal weights once
    #[arg(long, conflicts_with = "connect")]
    side_by_side: bool,
}

pub fn run(args: JoinArgs) -> Result<ExitCode> {
    if files::is_stream(&args.first) && files::is_stream(&args.second) {
        bail!("only one of the two models can come from standard input");
    }
    let progress = ProgressDisplay::start();
    let (mut module, second) = (read(&args.first, &args)?, read(&args.second, &args)?);
    let warnings = if args.side_by_side {
        module.join_side_by_side(&second)?
    } else {
        let connections: Vec<_> = args.connect.iter().map(|(a, b)| (&**a, &**b)).collect();
        module.join(&second, &connections)?
    };
    output::warn(&warnings, &progress);
    args.output.write(args.force.export(module, &progress)?, &progress)?;
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path, args: &JoinArgs) -> Result<Module> {
    let (input, _) = files::model_or_member(path, args.member.as_deref())?;
    Ok(files::announced(Model::decode(input)?).import()?)
}

fn connection(text: &str) -> Result<(String, String), &'static str> {
    edit::pair(text).or(Err(r"expected OUTPUT=INPUT; write \= for an equals sign in a name"))
}
