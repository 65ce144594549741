//! `tflir optimize`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use tflir::OptimizeOptions;
use tflir::report::{Optimization, Proof};

use crate::cli::check::{self, RuntimeFlag};
use crate::cli::files::{self, ModelArg};
use crate::cli::json;
use crate::cli::output::{self, ModelOutput};
use crate::cli::progress::ProgressDisplay;
use crate::cli::terminal::{self, counted, section};

const EXAMPLES: &str = "\
Examples:
  tflir optimize model.tflite -o simpler.tflite
  tflir optimize model.tflite -o device.tflite --runtime micro";

/// Simplifies a model, repairs it for a runtime, and proves the result
///
/// Without --runtime, the result runs wherever the model did, and gives the same integers.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct OptimizeArgs {
    #[command(flatten)]
    model: ModelArg,
    #[command(flatten)]
    output: ModelOutput,
    /// Also rewrite what this TensorFlow Lite release, or `micro`, lacks
    #[arg(long, value_name = "VERSION|micro", value_parser = check::runtime)]
    runtime: Option<RuntimeFlag>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: OptimizeArgs) -> Result<ExitCode> {
    let is_streamed = files::is_stream(&args.output.output);
    ensure!(!(is_streamed && args.json), "standard output can take the model or JSON, not both");
    let (progress, mut options) = (ProgressDisplay::start(), OptimizeOptions::default());
    options.target = args.runtime.map(RuntimeFlag::target).unwrap_or_default();
    let (model, report, warnings) = args.model.open()?.optimize_with(&options)?;
    output::warn(&warnings, &progress);
    args.output.write_for(model, &options.target, &progress)?;
    drop(progress);
    if args.json {
        json::print(&serde_json::to_value(report)?)?;
    } else if !is_streamed {
        terminal::print(|out| show(out, &report))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn show(out: &mut dyn Write, report: &Optimization) -> io::Result<()> {
    let Optimization { rules, before, after, proof, .. } = report;
    writeln!(out, "Operators  {} -> {}", before.operators, after.operators)?;
    writeln!(out, "Bytes      {} -> {}", before.bytes, after.bytes)?;
    section(
        out,
        "Rules",
        rules.iter().map(|rule| [format!("{:>6} x", rule.count), rule.name.clone()]),
    )?;
    writeln!(out, "\n{}", verdict(proof))
}

fn verdict(proof: &Proof) -> String {
    let samples = counted(proof.samples, "sample");
    match proof {
        Proof { unproven: Some(_), .. } => "The result is unproven.".to_owned(),
        Proof { samples: 0, .. } => "There was nothing to change.".to_owned(),
        Proof { snr: f64::INFINITY, .. } => format!("The outputs are equal on {samples} of noise."),
        Proof { snr, .. } => format!("The outputs agree to {snr:.1} dB on {samples} of noise."),
    }
}
