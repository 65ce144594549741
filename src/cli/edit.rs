//! `tflir edit`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tflir::{Module, Safetensors, Warning};

use crate::cli::files::{self, ModelArg};
use crate::cli::interface;
use crate::cli::members;
use crate::cli::metadata;
use crate::cli::output::{self, Force, ModelOutput};
use crate::cli::progress::ProgressDisplay;
use crate::cli::shapes;

const EXAMPLES: &str = "\
Examples:
  tflir edit model.tflite -o backbone.tflite --outputs features --strip
  tflir edit model.tflite -o tuned.tflite --set-weights new.safetensors --rename x=image
  tflir edit model.tflite -o app.tflite --static --pixels rgb --mean 127.5 --std 127.5 --labels labels.txt
  tflir edit face.task -o face.task --set-member face_detector.tflite=new.tflite";

/// Cuts, resizes or strips a model, or changes its names, inputs, weights or metadata
///
/// The edits apply in the order in which they are listed here. A tensor is given by its name, by a
/// signature's name for it (NAME or KEY:NAME), or by its index in MODEL (@12, or @3:12 in subgraph
/// 3). In a list, write `\,` for a comma in a name.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("image").args(["pixels", "labels"]).multiple(true))]
pub struct EditArgs {
    #[command(flatten)]
    model: ModelArg,
    #[command(flatten)]
    output: ModelOutput,
    #[command(flatten)]
    force: Force,
    /// Replace the constants that this safetensors file names
    #[arg(long, value_name = "FILE")]
    set_weights: Option<PathBuf>,
    /// Let --set-weights choose the finest scales, even where the old ones hold the new values
    #[arg(long, requires = "set_weights")]
    requantize: bool,
    /// Keep this signature and drop those that are not named; can be repeated
    #[arg(long, value_name = "KEY")]
    keep_signature: Vec<String>,
    /// Make these tensors the inputs, and drop what comes before them
    #[arg(long, value_name = "A,B", value_parser = list)]
    inputs: Vec<NameList>,
    /// Make these tensors the outputs, and drop what they do not need
    #[arg(long, value_name = "A,B", value_parser = list)]
    outputs: Vec<NameList>,
    /// Add these tensors after the other outputs; can be repeated
    #[arg(long, value_name = "A,B")]
    add_output: Vec<String>,
    #[command(flatten)]
    shapes: shapes::ShapeEdits,
    #[command(flatten)]
    interface: interface::Edits,
    /// Rename a tensor, or an input or output of a signature; can be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = pair)]
    rename: Vec<(String, String)>,
    /// Drop inner names, debug data and what is unused, and merge equal buffers
    #[arg(long)]
    strip: bool,
    #[command(flatten)]
    metadata: metadata::MetadataEdits,
    #[command(flatten)]
    levels: interface::Levels,
    /// Add or replace a file in the bundle MODEL, instead of editing a model; can be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = members::named_file)]
    #[arg(conflicts_with_all = EDITS_OF_A_MODEL)]
    set_member: Vec<(String, PathBuf)>,
}

const EDITS_OF_A_MODEL: [&str; 12] = [
    "member",
    "buffers",
    "set_weights",
    "keep_signature",
    "inputs",
    "outputs",
    "add_output",
    "shapes",
    "interface",
    "rename",
    "strip",
    "metadata",
];

type NameList = Box<[String]>;

pub fn run(args: EditArgs) -> Result<ExitCode> {
    if !args.set_member.is_empty() {
        members::set(&args.model.path, &args.set_member, &args.output.output, args.force.force)?;
        return Ok(ExitCode::SUCCESS);
    }
    let progress = ProgressDisplay::start();
    let original = args.model.open()?;
    let mut module = original.import()?;
    let weights = args.set_weights.as_deref().map(files::input).transpose()?;
    let weights = weights.map(Safetensors::decode).transpose()?;
    let warnings = edit(&mut module, &args, weights.as_ref());
    output::warn(&warnings.map_err(|error| error.in_file(&args.model.path))?, &progress);
    // A model that normalizes its pixels leaves nothing of that to the application.
    let normalization = args.levels.normalization().filter(|_| args.interface.pixels.is_none());
    let warnings = args.metadata.apply(&mut module, normalization.as_ref(), &args.output.output)?;
    output::warn(&warnings, &progress);
    let mut model = args.force.export(module, &progress)?;
    if args.strip {
        let warnings;
        (model, warnings) = model.no_larger_than(&original)?;
        output::warn(&warnings, &progress);
    }
    args.output.write(model, &progress)?;
    Ok(ExitCode::SUCCESS)
}

fn edit(
    module: &mut Module,
    args: &EditArgs,
    weights: Option<&Safetensors>,
) -> tflir::Result<Vec<Warning>> {
    args.metadata.make_way(module)?;
    let mut warnings = Vec::new();
    if let Some(weights) = weights {
        let set =
            if args.requantize { Module::set_weights_requantized } else { Module::set_weights };
        warnings.extend(set(module, weights)?);
    }
    if !args.keep_signature.is_empty() {
        warnings.extend(module.keep_signatures(&borrowed(&args.keep_signature))?);
    }
    if !args.inputs.is_empty() || !args.outputs.is_empty() {
        let [inputs, outputs] =
            [&args.inputs, &args.outputs].map(|lists| borrowed(lists.iter().flatten()));
        warnings.extend(module.cut(&inputs, &outputs)?);
    }
    if !args.add_output.is_empty() {
        let names: Vec<_> =
            args.add_output.iter().flat_map(|text| name_or_list(module, text)).collect();
        warnings.extend(module.add_outputs(&borrowed(&names))?);
    }
    warnings.extend(args.shapes.apply(module)?);
    warnings.extend(args.interface.apply(module, args.levels.normalization().as_ref())?);
    if !args.rename.is_empty() {
        let pairs: Vec<_> = args.rename.iter().map(|(old, new)| (&**old, &**new)).collect();
        module.rename(&pairs)?;
    }
    if args.strip {
        module.strip()?;
    }
    Ok(warnings)
}

fn borrowed<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    names.into_iter().map(String::as_str).collect()
}

fn list(text: &str) -> Result<NameList, &'static str> {
    let names = split(text, ',');
    match names.iter().any(String::is_empty) {
        true => Err("a name is empty; give a tensor without one by its index, as in @12"),
        false => Ok(names.into()),
    }
}

/// Splits `text` into names, unless the whole of it, commas and backslashes included, names a
/// tensor.
fn name_or_list(module: &Module, text: &str) -> Vec<String> {
    match list(text) {
        Ok(names) if *names != [text] && !module.has_tensor(text) => names.into(),
        _ => vec![text.to_owned()],
    }
}

pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    match <[String; 2]>::try_from(split(text, '=')) {
        Ok([old, new]) => Ok((old, new)),
        Err(_) => Err(r"expected OLD=NEW; write \= for an equals sign in a name"),
    }
}

/// A backslash escapes the separator or another backslash, and anywhere else stands for itself.
fn split(text: &str, separator: char) -> Vec<String> {
    let (mut parts, mut part) = (Vec::new(), String::new());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => part.push(
                characters.next_if(|&next| next == separator || next == '\\').unwrap_or('\\'),
            ),
            _ if character == separator => parts.push(std::mem::take(&mut part)),
            _ => part.push(character),
        }
    }
    parts.push(part);
    parts
}
