//! The `tflir` command. It uses the public API alone.

// To any other program the options are `non_exhaustive`, and can only be set one by one.
#![allow(clippy::field_reassign_with_default)]

mod check;
mod compare;
mod completions;
mod convert;
mod diff;
mod dump;
mod edit;
mod embed;
mod export;
mod files;
mod graph;
mod help;
mod import;
mod inspect;
mod interface;
mod join;
mod json;
mod members;
mod metadata;
mod models;
mod optimize;
mod outfile;
mod output;
mod progress;
mod quantize;
mod run;
mod samples;
mod shapes;
mod split;
mod stablehlo;
mod terminal;
mod translate;
mod weights;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Converts, inspects, runs and edits TFLite models, and loses nothing on the way.
///
/// `-` stands for standard input or output. Exit status: 0 done, 1 input refused or a check
/// failed, 2 wrong usage.
#[derive(Parser)]
#[command(name = "tflir", version)]
enum Command {
    Import(import::ImportArgs),
    Export(export::ExportArgs),
    Convert(convert::ConvertArgs),
    Inspect(inspect::InspectArgs),
    Check(check::CheckArgs),
    Diff(diff::DiffArgs),
    Dump(dump::DumpArgs),
    Run(run::RunArgs),
    Compare(compare::CompareArgs),
    Edit(Box<edit::EditArgs>),
    Optimize(optimize::OptimizeArgs),
    Quantize(quantize::QuantizeArgs),
    Join(join::JoinArgs),
    Weights(weights::WeightsArgs),
    Metadata(metadata::MetadataArgs),
    Graph(graph::GraphArgs),
    Embed(embed::EmbedArgs),
    Stablehlo(stablehlo::StablehloArgs),
    Translate(translate::TranslateArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the command with these arguments, its own name first. The binary and the Python package
/// both call this.
pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let parser = help::grouped_by_job(Command::command());
    let matches = parser.get_matches_from(translate::with_long_flags(arguments));
    let result = match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
        Command::Translate(args) => translate::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => {
            return diff::run(args).unwrap_or_else(|error| report(&error, diff::TROUBLE.into()));
        }
        Command::Dump(args) => dump::run(args),
        Command::Run(args) => run::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Edit(args) => edit::run(*args),
        Command::Optimize(args) => optimize::run(args),
        Command::Quantize(args) => quantize::run(args),
        Command::Join(args) => join::run(args),
        Command::Weights(args) => weights::run(args),
        Command::Metadata(args) => metadata::run(args),
        Command::Graph(args) => graph::run(args),
        Command::Embed(args) => embed::run(args),
        Command::Stablehlo(args) => stablehlo::run(args),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| report(&error, ExitCode::FAILURE))
}

/// Prints `error` and gives `status`, unless all that happened is that the reader went away.
fn report(error: &anyhow::Error, status: ExitCode) -> ExitCode {
    let closed = io::ErrorKind::BrokenPipe;
    let ours = error.downcast_ref::<tflir::Error>().map(tflir::Error::kind);
    if ours == Some(tflir::ErrorKind::Io(closed))
        || error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == closed)
    {
        return ExitCode::SUCCESS;
    }
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    status
}
