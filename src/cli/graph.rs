//! `tflir graph`

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use tflir::{GraphFormat, GraphOptions};

use crate::cli::check::{self, RuntimeFlag};
use crate::cli::files::{self, ModelArg};
use crate::cli::{models, terminal};

/// Draws a model, with shapes, costs and the findings of `check`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tflir graph model.tflite -o model.svg
  tflir graph large.tflite -o part.svg --subgraph 2 --operators 100..400
  tflir graph model.tflite -o - --format dot | dot -Tpng > model.png")]
pub struct GraphArgs {
    #[command(flatten)]
    model: ModelArg,
    /// The .svg or .dot file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The format, if the name of the output does not give it; svg for standard output
    #[arg(long, value_enum)]
    format: Option<FormatFlag>,
    /// Draw only this subgraph
    #[arg(long, value_name = "N")]
    subgraph: Option<usize>,
    /// Draw only the operators from START up to but not including END; either can be left out
    #[arg(long, value_name = "START..END", value_parser = range)]
    operators: Option<Range<usize>>,
    /// Mark the findings for this TensorFlow Lite release, or for `micro`, as `check` gives them
    #[arg(long, value_name = "VERSION|micro", value_parser = check::runtime)]
    runtime: Option<RuntimeFlag>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatFlag {
    Svg,
    Dot,
}

pub fn run(args: GraphArgs) -> Result<ExitCode> {
    let mut options = GraphOptions::default();
    options.format = match args.format.map_or_else(|| format_of(&args.output), Ok)? {
        FormatFlag::Svg => GraphFormat::Svg,
        FormatFlag::Dot => GraphFormat::Dot,
    };
    options.subgraph = args.subgraph;
    options.operators = args.operators;
    match args.runtime {
        Some(RuntimeFlag::Release(release)) => options.target.runtime = Some(release),
        Some(RuntimeFlag::Micro) => options.target.micro = true,
        None => {}
    }
    let model = args.model.open_lenient()?;
    if files::is_stream(&args.output) {
        let picture = model.graph(&options)?;
        terminal::print_plain(|out| out.write_all(picture.as_bytes()))?;
    } else {
        model.write_graph(&args.output, &options)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn format_of(path: &Path) -> Result<FormatFlag> {
    let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
    match extension.as_deref() {
        None | Some("svg") => Ok(FormatFlag::Svg),
        Some("dot" | "gv") => Ok(FormatFlag::Dot),
        Some(_) => bail!(
            "{}: a graph is written as .svg or .dot; name the file so, or pass --format",
            models::name(path)
        ),
    }
}

fn range(text: &str) -> Result<Range<usize>, &'static str> {
    const EXPECTED: &str = "expected START..END, as in 100..400";
    let (start, end) = text.split_once("..").ok_or(EXPECTED)?;
    let number = |text: &str, default| match text {
        "" => Ok(default),
        _ => text.parse().map_err(|_| EXPECTED),
    };
    Ok(number(start, 0)?..number(end, usize::MAX)?)
}
