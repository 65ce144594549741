//! `tflir import`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tflir::{ImportOptions, PrintOptions};

use crate::cli::files::ModelArg;
use crate::cli::output;
use crate::cli::progress::ProgressDisplay;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum WeightsFlag {
    /// In hex
    #[default]
    Inline,
    /// As ranges of the model's file, so that the text stays small
    Linked,
    /// Left out, for reading and diffing; such text cannot be exported
    Elided,
}

/// Turns a model into MLIR text
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tflir import model.tflite -o model.mlir --weights linked")]
pub struct ImportArgs {
    #[command(flatten)]
    model: ModelArg,
    /// The text file to write
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Print what LiteRT's converter prints, without the records that keep everything. Exporting
    /// such text renames and renumbers the inner tensors
    #[arg(long)]
    plain: bool,
    /// Show Flex ops as tf.* ops, and the options of other custom ops as attributes
    #[arg(long)]
    lift: bool,
    /// Print every operation in MLIR's generic form
    #[arg(long)]
    generic: bool,
    /// How the text holds large constants
    #[arg(long, value_enum, default_value_t)]
    weights: WeightsFlag,
}

pub fn run(args: ImportArgs) -> Result<ExitCode> {
    let progress = ProgressDisplay::start();
    let model = args.model.open()?;
    let mut options = ImportOptions::default();
    options.for_text = !args.plain;
    let mut module = model.import_with(&options)?;
    output::discard(model);
    if args.lift {
        output::warn(&module.lift(), &progress);
    }
    let mut options = PrintOptions::default();
    (options.plain, options.generic) = (args.plain, args.generic);
    options.weights = match args.weights {
        WeightsFlag::Inline => tflir::Weights::Inline,
        WeightsFlag::Linked => tflir::Weights::Linked,
        WeightsFlag::Elided => tflir::Weights::Elided,
    };
    output::write_text(module, options, &args.output, &progress)?;
    Ok(ExitCode::SUCCESS)
}
