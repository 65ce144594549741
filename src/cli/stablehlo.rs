//! `tflir stablehlo`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tflir::{PrintOptions, StablehloOptions};

use crate::cli::files::ModelArg;
use crate::cli::progress::ProgressDisplay;
use crate::cli::{output, shapes};

const EXAMPLES: &str = "\
Examples:
  tflir stablehlo model.tflite -o model.mlir
  tflir stablehlo model.tflite -o decode.mlir --signature decode --batch 8";

/// Converts a model to a StableHLO program for XLA, JAX or IREE
///
/// The program computes what LiteRT's reference kernels do, with the same bits wherever those are
/// integers. State follows the inputs and the outputs of @main, and @init returns its first value.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct StablehloArgs {
    #[command(flatten)]
    model: ModelArg,
    /// The text file to write
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Make this signature @main, in place of subgraph 0
    #[arg(long, value_name = "KEY")]
    signature: Option<String>,
    #[command(flatten)]
    sizes: shapes::ShapeEdits,
}

pub fn run(args: StablehloArgs) -> Result<ExitCode> {
    let progress = ProgressDisplay::start();
    let mut module = args.model.open()?.import()?;
    let in_file = |error: tflir::Error| error.in_file(&args.model.path);
    output::warn(&args.sizes.apply(&mut module).map_err(in_file)?, &progress);
    let mut options = StablehloOptions::default();
    options.signature.clone_from(&args.signature);
    let (program, warnings) = module.to_stablehlo_with(&options).map_err(in_file)?;
    output::leave(module);
    output::warn(&warnings, &progress);
    output::write_text(program, PrintOptions::default(), &args.output, &progress)?;
    Ok(ExitCode::SUCCESS)
}
