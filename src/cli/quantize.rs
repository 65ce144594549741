//! `tflir quantize`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tflir::report::{KeptLayer, LayerLoss, OutputQuality, Quantized};
use tflir::{QuantizeOptions, Scheme};

use crate::cli::check::{self, RuntimeFlag};
use crate::cli::compare::{decibels, percent};
use crate::cli::files::{self, ModelArg};
use crate::cli::interface::IoType;
use crate::cli::json;
use crate::cli::output::{self, ModelOutput};
use crate::cli::progress::ProgressDisplay;
use crate::cli::samples::SampleArgs;
use crate::cli::terminal::{self, counted, section, size};

const EXAMPLES: &str = "\
Examples:
  tflir quantize model.tflite -o small.tflite --to int8 --data photos/
  tflir quantize model.tflite -o small.tflite --to dynamic-int4 --data inputs.npy --min-snr 20
  tflir quantize int8.tflite -o float.tflite --to float32";

/// Makes a model compute with narrower numbers, and measures what that costs
///
/// The result has the same names, signatures and metadata. One sample in eight is held out, to
/// measure it on.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct QuantizeArgs {
    #[command(flatten)]
    model: ModelArg,
    #[command(flatten)]
    output: ModelOutput,
    /// The types of the weights and the activations. int8 and int16x8 need --data
    #[arg(long, value_name = "SCHEME", value_parser = scheme())]
    to: Scheme,
    #[command(flatten)]
    samples: SampleArgs,
    /// Samples for one signature. It can be repeated
    #[arg(long, value_name = "KEY=SAMPLES", value_parser = signature_data)]
    data_for: Vec<(String, PathBuf)>,
    /// Give the inputs and outputs this type
    #[arg(long, value_name = "TYPE")]
    io_type: Option<IoType>,
    /// Keep these layers in float: by their output, their weights, or their op
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    skip: Vec<String>,
    /// Keep as few layers finer as it takes for each output to have this signal-to-noise ratio
    #[arg(long, value_name = "DB", allow_negative_numbers = true)]
    min_snr: Option<f64>,
    /// Use only what this TensorFlow Lite release, or `micro`, has
    #[arg(long, value_name = "VERSION|micro", value_parser = check::runtime)]
    runtime: Option<RuntimeFlag>,
    /// Write the result even if its outputs are mostly noise
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn scheme() -> impl TypedValueParser<Value = Scheme> {
    let names = Scheme::ALL.iter().map(|scheme| scheme.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Scheme>())
}

fn signature_data(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (key, path) = text.split_once('=').ok_or("it must be KEY=SAMPLES")?;
    Ok((key.to_owned(), path.into()))
}

pub fn run(args: QuantizeArgs) -> Result<ExitCode> {
    let is_streamed = files::is_stream(&args.output.output);
    ensure!(!(is_streamed && args.json), "standard output can take the model or JSON, not both");
    let (model, mut options) = (args.model.open()?, QuantizeOptions::default());
    options.samples = (!args.samples.is_noise()).then(|| args.samples.open(0)).transpose()?;
    for (key, path) in args.data_for {
        options.signature_samples.push((key, args.samples.open_path(&path)?));
    }
    options.io_type = args.io_type.map(Into::into);
    options.target = args.runtime.map(RuntimeFlag::target).unwrap_or_default();
    (options.skip, options.min_snr, options.force) = (args.skip, args.min_snr, args.force);

    let progress = ProgressDisplay::of_runs();
    let report_runs = progress.reporter();
    options.on_progress(move |runs| report_runs(runs, runs));
    let (model, report, warnings) = model.quantize_with(args.to, &options)?;
    output::warn(&warnings, &progress);
    drop(progress);
    args.output.write_for(model, &options.target, &ProgressDisplay::start())?;
    if args.json {
        json::print(&serde_json::to_value(report)?)?;
    } else if !is_streamed {
        terminal::print(|out| show(out, &report))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn show(out: &mut dyn Write, report: &Quantized) -> io::Result<()> {
    writeln!(out, "Size  {} -> {}", size(report.before.bytes), size(report.after.bytes))?;
    let samples = counted(report.measured_samples, "sample");
    let title = match report.fitted_samples {
        _ if report.is_noise => {
            format!("Outputs, on {samples} of seeded noise, since there is no --data")
        }
        1 if report.measured_samples == 1 => format!("Outputs, on {samples}"),
        fitted => format!("Outputs, on {samples} besides the {fitted} that were fitted to"),
    };
    let has_signatures =
        report.outputs.iter().any(|it| it.signature != report.outputs[0].signature);
    let output = |OutputQuality { signature, name, snr, top_class_agreement, .. }: &_| {
        let agreement = top_class_agreement.map(|it| format!("same top class {}", percent(it)));
        let key = signature.as_ref().filter(|_| has_signatures).map(|key| format!("{key}: "));
        [ratio(*snr), agreement.unwrap_or_default(), format!("{}{name}", key.unwrap_or_default())]
    };
    section(out, &title, report.outputs.iter().map(output))?;
    if report.outputs.is_empty() {
        writeln!(out, "\nThe result was not measured. That takes --data.")?;
    }

    let loss = |LayerLoss { names, ops, snr, .. }: &_| {
        let more =
            if ops.len() > 1 { format!(" and {} more", ops.len() - 1) } else { String::new() };
        [ratio(*snr), format!("{}{more}", ops[0]), names[0].to_string()]
    };
    section(
        out,
        "Layers that lose the most, each as the only quantized one",
        report.losses.iter().map(loss),
    )?;
    section(
        out,
        "Layers that stay finer",
        alike(&report.kept).into_iter().map(|(first, count)| {
            let is_named = count == 1 && !first.name.is_empty();
            let layers = if is_named { first.name.to_string() } else { counted(count, "layer") };
            [first.scheme.clone(), first.op.clone(), format!("{layers}: {}", first.reason)]
        }),
    )
}

fn ratio(snr: f64) -> String {
    format!("{:>8}", if snr == f64::INFINITY { "equal".to_owned() } else { decibels(snr) })
}

/// The first layer of each op and reason, and how many there are.
fn alike(layers: &[KeptLayer]) -> Vec<(&KeptLayer, usize)> {
    let mut sorted = Vec::from_iter(layers);
    sorted.sort_by_key(|layer| (&layer.scheme, &layer.op, &layer.reason));
    let runs =
        sorted.chunk_by(|a, b| (&a.scheme, &a.op, &a.reason) == (&b.scheme, &b.op, &b.reason));
    runs.map(|run| (run[0], run.len())).collect()
}
