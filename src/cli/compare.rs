//! `tflir compare`

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use tflir::report::{Comparison, TensorComparison};
use tflir::{CompareOptions, Model};

use crate::cli::progress::ProgressDisplay;
use crate::cli::samples::SampleArgs;
use crate::cli::terminal::{self, counted, number, section};
use crate::cli::{files, output};

const EXAMPLES: &str = "\
Exit status: 0 done, 1 an input was refused or an output is below --min-snr, 2 wrong usage.

Examples:
  tflir compare float.tflite int8.tflite --data photos/
  tflir compare shipped.tflite edited.tflite --min-snr inf";

/// Enough samples of noise to steady the ratio of a small output.
const NOISE_SAMPLES: usize = 8;

/// Runs two models on the same samples, and finds the layer at which they part
///
/// Tensors are matched by signature, name or place in the graph, and compared as real numbers. The
/// first model counts as the signal, and the errors of the second as the noise.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompareArgs {
    /// The model that counts as right, such as the float original
    first: PathBuf,
    /// The model to measure against it
    second: PathBuf,
    #[command(flatten)]
    samples: SampleArgs,
    /// Fail unless each output of FIRST has this signal-to-noise ratio. `inf` asks for equality
    #[arg(long, value_name = "DB", allow_negative_numbers = true)]
    min_snr: Option<f64>,
    /// Run this signature of both, in place of subgraph 0
    #[arg(long, value_name = "KEY")]
    signature: Option<String>,
    /// The model to take from whichever of the two is a bundle
    #[arg(long, value_name = "NAME")]
    member: Option<OsString>,
    /// Work on this many samples at once, in place of one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: CompareArgs) -> Result<ExitCode> {
    let streams = [&args.first, &args.second].into_iter().filter(|path| files::is_stream(path));
    let streams = streams.count() + usize::from(args.samples.is_stream());
    ensure!(streams <= 1, "only one of the inputs can come from standard input");
    let [first, second] =
        files::two_models([&args.first, &args.second], args.member.as_deref(), Model::decode)?;
    let samples = args.samples.open(NOISE_SAMPLES)?;

    let (progress, mut options) = (ProgressDisplay::of_samples(), CompareOptions::default());
    (options.signature, options.min_snr, options.threads) =
        (args.signature, args.min_snr, args.threads);
    options.on_progress(progress.reporter());
    let (comparison, warnings) = first.compare_with(&second, &samples, &options)?;
    output::warn(&warnings, &progress);
    drop(progress);
    if args.json {
        args.samples.print_json(&comparison)?;
    } else {
        terminal::print(|out| show(out, &comparison, &args.samples))?;
    }
    if !comparison.passed {
        bail!("{}", failure(&comparison));
    }
    Ok(ExitCode::SUCCESS)
}

fn show(out: &mut dyn Write, comparison: &Comparison, samples: &SampleArgs) -> io::Result<()> {
    writeln!(out, "{}", samples.describe(comparison.samples))?;
    let output = |row: &TensorComparison| {
        let agreement =
            row.top_class_agreement.map(|share| format!("same top class {}", percent(share)));
        [ratio(row), error(row), agreement.unwrap_or_default(), names(row)]
    };
    let missing = comparison.missing_outputs.iter().map(|output| {
        ["missing".to_owned(), String::new(), String::new(), output.name.to_string()]
    });
    section(out, "Outputs", comparison.outputs.iter().map(output).chain(missing))?;

    let layer = |row: &TensorComparison| {
        let writer = row.second.operator.zip(row.second.op.as_ref());
        let writer = writer.map_or("input".to_owned(), |(index, op)| format!("{index} {op}"));
        [ratio(row), error(row), writer, row.second.name.to_string()]
    };
    section(out, "Layers of the second model", comparison.layers.iter().map(layer))?;
    if comparison.unmatched_layers > 0 {
        writeln!(
            out,
            "  and {} with no counterpart",
            counted(comparison.unmatched_layers, "layer")
        )?;
    }
    writeln!(out, "\n{}", verdict(comparison))
}

fn verdict(comparison: &Comparison) -> String {
    let layer = |position: usize| {
        let row = &comparison.layers[position];
        format!("{}, with {}", row.second, decibels(row.snr))
    };
    let are_equal = comparison.outputs.iter().all(|output| output.largest_error == 0.0);
    match (comparison.parting, comparison.first_difference) {
        (None, _) if are_equal && !comparison.missing_outputs.is_empty() => {
            "The second model lacks an output, and parts at no layer.".to_owned()
        }
        _ if are_equal && comparison.missing_outputs.is_empty() => {
            "The outputs are equal.".to_owned()
        }
        (Some(parting), _) => format!("They part at {}.", layer(parting)),
        (None, Some(first)) => {
            let Comparison { layers, threshold, .. } = comparison;
            let is_any_below = layers.iter().any(|row| row.snr < *threshold);
            let which = if is_any_below { "Only clipped layers are" } else { "No layer is" };
            format!("{which} below {threshold} dB. They first differ at {}.", layer(first))
        }
        (None, None) => "The outputs differ, but no layer that has a counterpart does.".to_owned(),
    }
}

/// Why the gate failed.
fn failure(comparison: &Comparison) -> String {
    if let Some(missing) = comparison.missing_outputs.first() {
        return format!("the output \"{}\" has no counterpart in the second model", missing.name);
    }
    let worst = comparison.outputs.iter().min_by(|a, b| a.snr.total_cmp(&b.snr));
    let describe = |worst: &TensorComparison| {
        let (name, snr) = (&worst.first.name, decibels(worst.snr));
        format!(
            "the output \"{name}\" has {snr}, which is below --min-snr {}",
            comparison.threshold
        )
    };
    worst.map(describe).unwrap_or_default()
}

fn ratio(row: &TensorComparison) -> String {
    let text = if row.largest_error == 0.0 { "equal".to_owned() } else { decibels(row.snr) };
    format!("{text:>8}")
}

/// Rounds down, so that a ratio below a threshold never shows as that threshold.
pub fn decibels(snr: f64) -> String {
    format!("{:.1} dB", (10.0 * snr).floor() / 10.0)
}

/// Rounds down, so that only all is 100%.
pub fn percent(share: f64) -> String {
    format!("{}%", (1000.0 * share).floor() / 10.0)
}

fn error(row: &TensorComparison) -> String {
    if row.shapes_differ {
        return "shapes differ".to_owned();
    } else if row.is_rescaled {
        return "channels rescaled".to_owned();
    }
    let kind = if row.is_clipped { "clipped by" } else { "largest error" };
    format!("{kind} {}", number(row.largest_error))
}

fn names(TensorComparison { first, second, .. }: &TensorComparison) -> String {
    if first.name == second.name {
        first.name.to_string()
    } else {
        format!("{} and {}", first.name, second.name)
    }
}
