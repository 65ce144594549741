//! `tflir inspect`

mod card;
mod cost;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use tflir::report::{Attachment, Cost, OpKind, OpUsage, OperatorInfo, Summary, TensorInfo, Value};
use tflir::{ByteString, Model};

use crate::cli::files::{self, ModelArg};
use crate::cli::json;
use crate::cli::models::{self, ModelSource};
use crate::cli::terminal::{self, BOLD, DIM, Styled, counted, section, size};

/// Shows what is in a model, or in each model of a bundle
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tflir inspect model.tflite
  tflir inspect model.tflite --operators | less
  tflir inspect model.tflite --cost
  tflir inspect model.tflite --json | jq -r '.models[].minimum_runtime'")]
pub struct InspectArgs {
    #[command(flatten)]
    model: ModelArg,
    /// Also list every operator with its tensors and options
    #[arg(long)]
    operators: bool,
    /// Also count multiply-accumulates, weights and live activations, and the bytes of the file
    #[arg(long)]
    cost: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints for one model.
#[derive(Serialize)]
struct Document<'a> {
    file: &'a ByteString,
    member: Option<&'a ByteString>,
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    operators: Option<Vec<OperatorInfo>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
}

pub fn run(args: InspectArgs) -> Result<ExitCode> {
    let sources = ModelSource::all_in(&args.model.path, args.model.member.as_deref())?;
    let mut documents = Vec::new();
    let mut status = ExitCode::SUCCESS;
    for (position, source) in sources.iter().enumerate() {
        // One damaged member should not hide the others.
        let model = match source.decode() {
            Ok(model) => files::announced(model),
            Err(error) if sources.len() == 1 => return Err(error.into()),
            Err(error) => {
                status = crate::cli::report(&error.into(), ExitCode::FAILURE);
                continue;
            }
        };
        let cost = args.cost.then(|| model.cost()).transpose()?;
        if args.json {
            documents.push(Document {
                file: &source.file,
                member: source.member(),
                summary: model.inspect(),
                operators: args.operators.then(|| model.inspect_operators().collect()),
                cost,
            });
            continue;
        }
        terminal::print(|out| {
            let gap = if position > 0 { "\n" } else { "" };
            writeln!(out, "{gap}{}", Styled(BOLD, models::label(&source.file, source.member())))?;
            show_summary(out, &model.inspect())?;
            if args.operators {
                show_operators(out, &model)?;
            }
            cost.iter().try_for_each(|cost| cost::show(out, cost))
        })?;
    }
    if args.json {
        json::print(&json!({ "models": documents }))?;
    }
    Ok(status)
}

fn show_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    show_overview(out, summary)?;
    show_interface(out, summary)?;
    if let Some(card) = &summary.card {
        card::show(out, card)?;
    }
    show_dynamic_tensors(out, &summary.dynamic_tensors)?;
    for (kind, title) in
        [(OpKind::Builtin, "Ops"), (OpKind::Flex, "Flex ops"), (OpKind::Custom, "Custom ops")]
    {
        section(out, title, summary.ops.iter().filter(|op| op.kind == kind).map(op_row))?;
    }
    let weights = summary.weights.iter();
    let weights = weights
        .map(|usage| [usage.ty.to_string(), size(usage.bytes), counted(usage.tensors, "tensor")]);
    section(out, "Weights", weights)?;
    let largest = summary.largest_tensors.iter();
    let largest =
        largest.map(|tensor| [size(tensor.bytes), tensor.to_string(), tensor_name(tensor)]);
    section(out, "Largest tensors", largest)?;
    let row = |attachment: &Attachment| [attachment.name.to_string(), size(attachment.bytes)];
    section(out, "Metadata", summary.metadata.iter().map(row))?;
    section(out, "Attached files", summary.attached_files.iter().map(row))
}

fn show_overview(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let subgraphs = &summary.subgraphs;
    writeln!(
        out,
        "  {}, {}, {}, {}",
        size(summary.file_bytes.unwrap_or(0)),
        counted(subgraphs.len(), "subgraph"),
        counted(subgraphs.iter().map(|subgraph| subgraph.operators).sum(), "operator"),
        counted(subgraphs.iter().map(|subgraph| subgraph.tensors).sum(), "tensor"),
    )?;
    if !summary.description.is_empty() {
        writeln!(out, "  Description: {}", summary.description)?;
    }
    let is_unknown = |op: &&OpUsage| op.kind == OpKind::Builtin && op.first_runtime.is_none();
    let runtime = match (summary.ops.iter().find(is_unknown), summary.minimum_runtime) {
        (Some(op), _) => format!("none is known to have {} v{}", op.name, op.version),
        (None, Some(runtime)) => runtime.to_string(),
        (None, None) => "any".to_owned(),
    };
    let claim = summary.claimed_runtime.as_ref().filter(|claim| **claim != runtime);
    let claim = claim.map(|claim| format!(" (the file claims {claim})")).unwrap_or_default();
    writeln!(out, "  Oldest runtime: {runtime}{claim}")
}

fn show_interface(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    for signature in &summary.signatures {
        let sides = [("in", &signature.inputs), ("out", &signature.outputs)];
        let rows = sides.into_iter().flat_map(|(side, entries)| {
            entries.iter().map(move |(name, tensor)| {
                let ty = tensor.as_ref().map_or("no such tensor".to_owned(), ToString::to_string);
                [side.to_owned(), name.to_string(), ty]
            })
        });
        let nothing = ["no inputs or outputs".to_owned(), String::new(), String::new()];
        let is_bare = signature.inputs.is_empty() && signature.outputs.is_empty();
        let title = format!("Signature {} (subgraph {})", signature.key, signature.subgraph);
        section(out, title, rows.chain(is_bare.then_some(nothing)))?;
    }
    let rows = summary.subgraphs.iter().take(1).flat_map(|main| {
        let inputs = main.inputs.iter().map(|tensor| ("in", tensor));
        inputs.chain(main.outputs.iter().map(|tensor| ("out", tensor)))
    });
    let row =
        |(side, tensor): (&str, _)| [side.to_owned(), tensor_name(tensor), tensor.to_string()];
    section(out, "Inputs and outputs", rows.map(row))
}

/// One tensor can make all after it dynamic, so only the first few are shown.
fn show_dynamic_tensors(out: &mut dyn Write, tensors: &[TensorInfo]) -> io::Result<()> {
    const SHOWN: usize = 10;
    let row = |tensor: &TensorInfo| {
        let (subgraph, index) =
            (tensor.site.subgraph.unwrap_or(0), tensor.site.tensor.unwrap_or(0));
        [format!("@{subgraph}:{index}"), tensor_name(tensor), tensor.to_string()]
    };
    let title = "Tensors whose size depends on data, which most delegates refuse";
    section(out, title, tensors.iter().take(SHOWN).map(row))?;
    match tensors.len().saturating_sub(SHOWN) {
        0 => Ok(()),
        others => writeln!(out, "  and {others} more, which --json lists"),
    }
}

fn op_row(op: &OpUsage) -> [String; 3] {
    let since = op.first_runtime.map(|runtime| format!("since {runtime}")).unwrap_or_default();
    [format!("{:>4} x", op.count), format!("{} v{}", op.name, op.version), since]
}

fn tensor_name(tensor: &TensorInfo) -> String {
    match tensor.site.tensor {
        Some(index) if tensor.site.name.is_empty() => format!("tensor {index}"),
        _ => tensor.site.name.to_string(),
    }
}

fn show_operators(out: &mut dyn Write, model: &Model) -> io::Result<()> {
    for operator in model.inspect_operators() {
        let OperatorInfo { site, version, .. } = &operator;
        let position = site.operator.unwrap_or(0);
        if position == 0 {
            let title = format!("Operators of subgraph {}", site.subgraph.unwrap_or(0));
            writeln!(out, "\n{}", Styled(BOLD, title))?;
        }
        writeln!(out, "  {position} {} v{version}", Styled(BOLD, &site.name))?;
        for (side, tensors) in [("in ", &operator.inputs), ("out", &operator.outputs)] {
            for tensor in tensors {
                let Some(tensor) = tensor else {
                    writeln!(out, "      {side}  none")?;
                    continue;
                };
                let (index, name) = (tensor.site.tensor.unwrap_or(0), &tensor.site.name);
                writeln!(out, "      {side}  #{index} {tensor} {}", Styled(DIM, name))?;
            }
        }
        for (title, options) in
            [("options", &operator.options), ("custom options", &operator.custom_options)]
        {
            if *options != Value::Null && *options != Value::Map(Vec::new()) {
                writeln!(out, "      {title} {options}")?;
            }
        }
    }
    Ok(())
}
