//! `-split-input-file`: one file of test cases, each of which is a text of its own.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use tflir::Input;

use crate::cli::files;
use crate::cli::models;
use crate::cli::terminal::counted;

/// A line that begins with this ends a part.
pub const MARKER: &str = "// -----";

/// The parts of `whole`, named for errors by the line at which each begins.
pub fn parts(whole: &Input, path: &Path) -> Vec<Input> {
    let mut parts = vec![(1, Vec::new())];
    for (line, number) in whole.as_bytes().split_inclusive(|&byte| byte == b'\n').zip(1usize..) {
        if line.trim_ascii_start().starts_with(MARKER.as_bytes()) {
            parts.push((number + 1, Vec::new()));
        } else if let Some((_, text)) = parts.last_mut() {
            text.extend_from_slice(line);
        }
    }
    if parts.len() == 1 {
        return vec![whole.clone()];
    }
    let file = models::name(path);
    let named = |(first, text): (usize, Vec<u8>)| {
        // An empty part stands for an empty module. The line break keeps it from being refused as
        // an empty file.
        let text = if text.is_empty() { b"\n".to_vec() } else { text };
        Input::from(text).named(format!("{file} (the part from line {first})"))
    };
    parts.into_iter().map(named).collect()
}

/// Writes what `translate` makes of each part, with `separator` between them.
///
/// A part that fails does not stop the others. Standard output still gets their results, but no
/// output file is written.
pub fn translate_each(
    parts: Vec<Input>,
    separator: &str,
    output: &Path,
    translate: impl Fn(Input) -> Result<Vec<u8>>,
) -> Result<()> {
    let (mut joined, mut failures) = (Vec::new(), 0);
    for (position, part) in parts.into_iter().enumerate() {
        if position > 0 {
            joined.extend_from_slice(separator.as_bytes());
        }
        match translate(part) {
            Ok(bytes) => joined.extend(bytes),
            Err(error) => {
                failures += 1;
                writeln!(io::stderr(), "error: {error:#}")?;
            }
        }
    }
    if files::is_stream(output) {
        io::stdout().write_all(&joined)?;
    } else if failures == 0 {
        Input::from(joined).write(output)?;
    }
    if failures > 0 {
        bail!("{} could not be translated", counted(failures, "part"));
    }
    Ok(())
}
