//! `tflir completions`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Prints the script by which a shell completes commands and flags
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tflir completions fish > ~/.config/fish/completions/tflir.fish"
)]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: CompletionsArgs) -> Result<ExitCode> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::cli::Command::command(), "tflir", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
