//! `tflir translate`: the flags of LiteRT's flatbuffer_translate, over the same importer and exporter.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgGroup};
use tflir::{
    AllowedOps, CustomKind, ExportOptions, ImportOptions, Input, Model, Module, PrintOptions,
};

use crate::cli::files;
use crate::cli::output::{self, Buffers, ModelOutput};
use crate::cli::progress::ProgressDisplay;
use crate::cli::split;

/// Stands in for flatbuffer_translate. A flag takes one dash or two, and `=true` or `=false`
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tflir translate -tflite-flatbuffer-to-mlir model.tflite -o model.mlir",
    mut_args = switch,
    args_override_self = true,
    group = ArgGroup::new("job").required(true).multiple(true),
)]
pub struct TranslateArgs {
    /// The file to read
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The file to write
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// Turn a model into text
    #[arg(long, group = "job")]
    tflite_flatbuffer_to_mlir: bool,
    /// Turn text into a model
    #[arg(long, group = "job")]
    mlir_to_tflite_flatbuffer: bool,
    /// From text to text, show Flex ops as tf.* ops
    #[arg(long, group = "job")]
    tfl_lift_tflite_flex_ops: bool,
    /// From text to text, show custom ops named stablehlo.* as StableHLO ops
    #[arg(long, group = "job")]
    tfl_parse_stablehlo_ops: bool,

    /// Translate each part of the text between lines of `// -----` on its own
    #[arg(long)]
    split_input_file: bool,
    /// Has no effect: text may always hold ops of any dialect
    #[arg(long)]
    allow_unregistered_dialect: bool,

    /// The tensors that become the inputs; needs the pruning flag
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = TO_TEXT)]
    input_arrays: Vec<String>,
    /// The tensors that become the outputs
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = TO_TEXT)]
    output_arrays: Vec<String>,
    /// Drop the operators that no output needs
    #[arg(long, help_heading = TO_TEXT)]
    experimental_prune_unreachable_nodes_unconditionally: bool,
    /// Show constants as tfl.external_const, without their data
    #[arg(long, help_heading = TO_TEXT)]
    use_external_constant: bool,
    /// Show StableHLO ops in their versioned form
    #[arg(long, help_heading = TO_TEXT)]
    disable_vhlo_to_stablehlo: bool,
    /// Print locations
    #[arg(long, help_heading = TO_TEXT)]
    mlir_print_debuginfo: bool,
    /// Print every operation in the generic form
    #[arg(long, help_heading = TO_TEXT)]
    mlir_print_op_generic: bool,
    /// Print each location where it is used, with no aliases
    #[arg(long, help_heading = TO_TEXT)]
    mlir_print_local_scope: bool,
    /// Leave out each constant of more than N elements, unless they are all equal
    #[arg(long, value_name = "N", help_heading = TO_TEXT)]
    mlir_elide_elementsattrs_if_larger: Option<u64>,

    /// Allow the ops of the TFL dialect; on unless turned off
    #[arg(long, default_value_t = true, help_heading = TO_MODEL)]
    emit_builtin_tflite_ops: bool,
    /// Write the tf.* ops on LiteRT's allowlist as Flex ops
    #[arg(long, help_heading = TO_MODEL)]
    emit_select_tf_ops: bool,
    /// Write other tf.* ops as custom ops
    #[arg(long, help_heading = TO_MODEL)]
    emit_custom_ops: bool,
    /// Allow every StableHLO op
    #[arg(long, help_heading = TO_MODEL)]
    emit_stablehlo_ops: bool,
    /// Put the weights after the flatbuffer
    #[arg(long, help_heading = TO_MODEL)]
    use_buffer_offset: bool,
    /// Give equal constants a buffer each
    #[arg(long, help_heading = TO_MODEL)]
    disable_buffer_deduping: bool,
    /// Number the inner tensors, instead of naming them after their locations
    #[arg(long, help_heading = TO_MODEL)]
    strip_debug_info: bool,
    /// Write the locations into the model's debug metadata
    #[arg(long, help_heading = TO_MODEL)]
    serialize_debug_metadata: bool,
    /// Has no effect, as in flatbuffer_translate
    #[arg(long, help_heading = TO_MODEL)]
    lower_tensor_list_ops: bool,
}

const TO_TEXT: &str = "To text";
const TO_MODEL: &str = "To a model";

/// Lets a flag take a value, as LLVM's do.
fn switch(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    let default = arg.get_default_values().first().cloned().unwrap_or("false".into());
    let arg = arg.action(ArgAction::Set).value_parser(BoolishValueParser::new()).value_name("BOOL");
    arg.num_args(0..=1)
        .require_equals(true)
        .default_value(default)
        .default_missing_value("true")
        .hide_default_value(true)
        .hide_possible_values(true)
}

/// The command line, with a second dash on each long flag of `translate` that has only one.
pub fn with_long_flags(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "translate") {
        for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
            if let [b'-', first, second, ..] = *argument.as_encoded_bytes()
                && first != b'-'
                && second != b'='
            {
                let mut long = OsString::from("-");
                long.push(&*argument);
                *argument = long;
            }
        }
    }
    arguments
}

pub fn run(args: TranslateArgs) -> Result<ExitCode> {
    let lifts = args.tfl_lift_tflite_flex_ops || args.tfl_parse_stablehlo_ops;
    match (args.tflite_flatbuffer_to_mlir, args.mlir_to_tflite_flatbuffer, lifts) {
        (true, false, _) | (false, false, true) => to_text(&args)?,
        (false, true, false) => to_model(args)?,
        _ => clap::Error::raw(
            clap::error::ErrorKind::ArgumentConflict,
            "choose one direction: to text, or to a model\n",
        )
        .exit(),
    }
    Ok(ExitCode::SUCCESS)
}

/// The text to read: in one piece, or with `-split-input-file` in parts.
fn texts(args: &TranslateArgs) -> Result<Vec<Input>> {
    let whole = files::input(&args.file)?;
    if !files::is_stream(&args.output) {
        whole.protect(&args.output)?;
    }
    Ok(if args.split_input_file { split::parts(&whole, &args.file) } else { vec![whole] })
}

fn to_text(args: &TranslateArgs) -> Result<()> {
    let progress = ProgressDisplay::start();
    let mut options = PrintOptions::default();
    options.plain = true;
    options.locations = args.mlir_print_debuginfo;
    options.generic = args.mlir_print_op_generic;
    options.local_scope = args.mlir_print_local_scope;
    options.elide_larger_than = args.mlir_elide_elementsattrs_if_larger;

    let module = if args.tflite_flatbuffer_to_mlir {
        import(args, &progress)?
    } else {
        match <[Input; 1]>::try_from(texts(args)?) {
            Ok([whole]) => Module::parse(whole)?,
            Err(parts) => {
                let separator = format!("{}\n", split::MARKER);
                return split::translate_each(parts, &separator, &args.output, |part| {
                    let mut text = Vec::new();
                    lift(Module::parse(part)?, args, &progress).print(&mut text, &options)?;
                    Ok(text)
                });
            }
        }
    };
    output::write_text(lift(module, args, &progress), options, &args.output, &progress)
}

fn lift(mut module: Module, args: &TranslateArgs, progress: &ProgressDisplay) -> Module {
    output::warn(module.parse_warnings(), progress);
    let kinds = [
        (args.tfl_lift_tflite_flex_ops, CustomKind::Flex),
        (args.tfl_parse_stablehlo_ops, CustomKind::StableHlo),
    ];
    for (_, kind) in kinds.into_iter().filter(|&(wanted, _)| wanted) {
        output::warn(&module.lift_only(kind), progress);
    }
    module
}

fn import(args: &TranslateArgs, progress: &ProgressDisplay) -> Result<Module> {
    let mut options = ImportOptions::default();
    (options.vhlo, options.external_constants) =
        (args.disable_vhlo_to_stablehlo, args.use_external_constant);
    let name = if files::is_stream(&args.file) {
        b"<stdin>"
    } else {
        args.file.as_os_str().as_encoded_bytes()
    };
    options.origin = args.mlir_print_debuginfo.then(|| name.into());
    let model = files::announced(Model::decode(files::input(&args.file)?)?);
    let mut module = model.import_with(&options)?;
    let prunes = args.experimental_prune_unreachable_nodes_unconditionally;
    if !args.input_arrays.is_empty() && !prunes {
        bail!("-input-arrays needs -experimental-prune-unreachable-nodes-unconditionally");
    }
    let mut warnings = Vec::new();
    if !args.output_arrays.is_empty() {
        warnings.extend(module.set_outputs(&names(&args.output_arrays))?);
    }
    if !args.input_arrays.is_empty() {
        warnings.extend(module.set_inputs(&names(&args.input_arrays))?);
    }
    if prunes {
        module.prune();
    }
    output::warn(&warnings, progress);
    Ok(module)
}

fn names(list: &[String]) -> Vec<&str> {
    list.iter().map(String::as_str).collect()
}

fn to_model(args: TranslateArgs) -> Result<()> {
    let progress = ProgressDisplay::start();
    let mut allowed = AllowedOps::default();
    (allowed.builtin, allowed.stablehlo) = (args.emit_builtin_tflite_ops, args.emit_stablehlo_ops);
    (allowed.flex, allowed.custom) = (args.emit_select_tf_ops, args.emit_custom_ops);
    let mut options = ExportOptions::default();
    // flatbuffer_translate writes whatever the dialect allows.
    (options.check, options.force) = (true, true);
    options.allowed_ops = Some(allowed);
    options.separate_buffers = args.disable_buffer_deduping;
    options.numbered_names = args.strip_debug_info;
    options.debug_metadata = args.serialize_debug_metadata;
    let export = |text: Input| -> Result<Model> {
        let (model, warnings) = Module::parse(text)?.export_with(&options)?;
        output::warn(&warnings, &progress);
        Ok(model)
    };
    let buffers = if args.use_buffer_offset { Buffers::Appended } else { Buffers::Auto };
    match <[Input; 1]>::try_from(texts(&args)?) {
        Ok([whole]) => {
            ModelOutput { output: args.output, buffers }.write(export(whole)?, &progress)
        }
        Err(_) if !files::is_stream(&args.output) => {
            bail!("a file holds one model, but the text has several parts; translate each alone")
        }
        Err(parts) => {
            progress.warn("the parts' models are written end to end, and a reader sees the first");
            split::translate_each(parts, "", &args.output, |part| {
                Ok(export(part)?.with_buffers(buffers.into()).to_bytes()?)
            })
        }
    }
}
