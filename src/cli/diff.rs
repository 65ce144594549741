//! `tflir diff`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::json;
use tflir::Model;
use tflir::report::{Change, Difference};

use crate::cli::files;
use crate::cli::json;
use crate::cli::terminal::{self, GREEN, RED, Styled, YELLOW};

/// The exit status if the models cannot be compared, as for diff(1).
pub const TROUBLE: u8 = 2;

/// Shows how two models differ in meaning, whatever their layout and numbering
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 the same, 1 different or not wholly compared, 2 trouble.

Example:
  tflir diff shipped.tflite retrained.tflite")]
pub struct DiffArgs {
    /// The model to start from
    old: PathBuf,
    /// The model to compare it with
    new: PathBuf,
    /// The model to take from whichever of the two is a bundle
    #[arg(long, value_name = "NAME")]
    member: Option<OsString>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: DiffArgs) -> Result<ExitCode> {
    let are_streams = files::is_stream(&args.old) && files::is_stream(&args.new);
    ensure!(!are_streams, "only one of the models can come from standard input");
    let [old, new] =
        files::two_models([&args.old, &args.new], args.member.as_deref(), Model::decode_lenient)?;
    let differences = old.diff(&new);
    if args.json {
        json::print(&json!({ "differences": differences }))?;
    } else {
        terminal::print(|out| differences.iter().try_for_each(|difference| show(out, difference)))?;
    }
    Ok(if differences.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(out: &mut dyn Write, difference: &Difference) -> io::Result<()> {
    let mark = match difference.change {
        Change::Added => Styled(GREEN, '+'),
        Change::Removed => Styled(RED, '-'),
        Change::Unknown => Styled(YELLOW, '?'),
        _ => Styled(YELLOW, '~'),
    };
    writeln!(out, "{mark} {difference}")
}
