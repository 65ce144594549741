//! The `tflir` command, run inside the interpreter.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;
use std::process::ExitCode;

use pyo3::prelude::*;

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;

/// Runs the command with these arguments, its own name first, and gives the exit status.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = panic::catch_unwind(|| tflir::cli::run(arguments.into_iter())).ok();
        // A Rust binary flushes as it exits, and ignores a failure too. Python would not flush
        // Rust's buffer.
        let _ = io::stdout().flush();
        // An `ExitCode` can be compared, but does not tell its number.
        (0..=u8::MAX).find(|&number| status == Some(ExitCode::from(number))).unwrap_or(PANICKED)
    })
}
