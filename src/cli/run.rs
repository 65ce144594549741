//! `tflir run`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use tflir::report::{Class, Ranking, RunSummary, TensorSummary};
use tflir::{RunOptions, TensorType, Tensors};

use crate::cli::files::{self, ModelArg};
use crate::cli::progress::ProgressDisplay;
use crate::cli::samples::SampleArgs;
use crate::cli::terminal::{self, number, section};
use crate::cli::{outfile, output};

const EXAMPLES: &str = "\
Examples:
  tflir run classifier.tflite --data cat.jpg
  tflir run model.tflite --data inputs.npz -o outputs.npz --tensors all
  tflir run kws.tflite --data clips.npy --runtime micro -o test/vectors.h";

/// How many samples the text shows the best class of.
const SHOWN_SAMPLES: usize = 20;

/// Runs a model on arrays or images, as LiteRT's reference kernels do
///
/// An array has its input's shape, or one more axis in front that counts the samples. Floats for a
/// quantized input are quantized. State carries over from one sample to the next.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct RunArgs {
    #[command(flatten)]
    model: ModelArg,
    #[command(flatten)]
    samples: SampleArgs,
    /// Save the outputs as an .npz file, or with the inputs as C arrays in an .h file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Run this signature, in place of subgraph 0
    #[arg(long, value_name = "KEY")]
    signature: Option<String>,
    /// Also show and save these inner tensors
    #[arg(long, value_name = "all|A,B", value_delimiter = ',')]
    tensors: Vec<String>,
    /// Give TFLite Micro's bits, and refuse a model that it would refuse or misread
    #[arg(long, value_name = "micro", value_parser = ["micro"], hide_possible_values = true)]
    runtime: Option<String>,
    /// Use at most this many threads, in place of all cores. The results stay the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    fn options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        options.signature.clone_from(&self.signature);
        options.tensors = match &self.tensors[..] {
            [] => Tensors::None,
            [word] if word == "all" => Tensors::All,
            names => Tensors::Named(names.to_vec()),
        };
        (options.micro, options.threads) = (self.runtime.is_some(), self.threads);
        options
    }
}

pub fn run(args: RunArgs) -> Result<ExitCode> {
    let is_streamed = args.output.as_deref().is_some_and(files::is_stream);
    ensure!(!(is_streamed && args.json), "standard output can take the arrays or JSON, not both");
    let are_streams = files::is_stream(&args.model.path) && args.samples.is_stream();
    ensure!(!are_streams, "only the model or the samples can come from standard input");

    let (model, samples) = (args.model.open()?, args.samples.open(1)?);
    let (progress, mut options) = (ProgressDisplay::of_samples(), args.options());
    options.on_progress(progress.reporter());
    let (summary, warnings) = match &args.output {
        Some(_) if is_streamed => model.write_run_to(io::stdout(), &samples, &options)?,
        Some(path) => {
            outfile::watching_owner(path, &progress, || model.write_run(path, &samples, &options))?
        }
        None => model.summarize_run(&samples, &options)?,
    };
    output::warn(&warnings, &progress);
    if is_streamed && args.samples.is_noise() {
        progress.warn(args.samples.describe(summary.samples));
    }
    drop(progress);
    if args.json {
        args.samples.print_json(&summary)?;
    } else if !is_streamed {
        terminal::print(|out| show(out, &summary, &args.samples))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn show(out: &mut dyn Write, summary: &RunSummary, samples: &SampleArgs) -> io::Result<()> {
    let is_linked = summary.has_state && summary.samples > 1;
    let state = if is_linked { ", with state carried from each to the next" } else { "" };
    writeln!(out, "{}{state}", samples.describe(summary.samples))?;
    let row = |tensor: &TensorSummary| {
        let varies = if tensor.shape_varies { " and other shapes" } else { "" };
        let ty = format!("{}{:?}{varies}", tensor.ty, tensor.shape);
        [
            format!("@{}", tensor.tensor),
            ty,
            content(tensor, summary.samples),
            tensor.name.to_string(),
        ]
    };
    section(out, "Outputs", summary.outputs.iter().map(row))?;
    section(out, "Inner tensors", summary.tensors.iter().map(row))?;
    summary.outputs.iter().try_for_each(|output| show_classes(out, output))
}

/// The elements if they are few, and else their range.
fn content(tensor: &TensorSummary, samples: usize) -> String {
    let count: usize = tensor.shape.iter().product();
    if !tensor.first_strings.is_empty() {
        let more = if samples * count > tensor.first_strings.len() { ", ..." } else { "" };
        let strings: Vec<_> = tensor.first_strings.iter().map(|text| format!("{text:?}")).collect();
        return format!("{}{more}", strings.join(", "));
    }
    let is_complex = matches!(tensor.ty, TensorType::Complex64 | TensorType::Complex128);
    if samples == 1 && !is_complex && count == tensor.first_numbers.len() {
        let numbers: Vec<_> = tensor.first_numbers.iter().copied().map(number).collect();
        return format!("[{}]", numbers.join(", "));
    }
    let range = format!("{} to {}", number(tensor.min), number(tensor.max));
    match tensor.nans {
        0 if tensor.min.is_nan() => "no numbers".to_owned(),
        0 => range,
        _ if tensor.min.is_nan() => "all NaN".to_owned(),
        nans => format!("{range}, and {nans} NaN"),
    }
}

fn show_classes(out: &mut dyn Write, output: &TensorSummary) -> io::Result<()> {
    let cells = |class: &Class| {
        let label = class.label.as_ref().map(ToString::to_string).unwrap_or_default();
        [number(class.score), format!("class {}", class.index), label]
    };
    if let [only] = &output.rankings[..] {
        let title = format!("Top classes of {}", output.name);
        return section(out, title, only.classes.iter().map(cells));
    }
    let row = |ranking: &Ranking| {
        let [score, class, label] = ranking.classes.first().map(cells).unwrap_or_default();
        [ranking.sample.clone(), score, class, label]
    };
    let rows = output.rankings.iter().take(SHOWN_SAMPLES).map(row);
    section(out, format!("Top class of {}", output.name), rows)?;
    if output.rankings.len() > SHOWN_SAMPLES {
        writeln!(out, "  and more: --json lists the first 1,000, and -o saves all scores")?;
    }
    Ok(())
}
