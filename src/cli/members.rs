//! `tflir edit --set-member`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tflir::Bundle;

use crate::cli::outfile::{self, OutputKind};
use crate::cli::progress::ProgressDisplay;
use crate::cli::{files, output};

/// A path may hold an equals sign, so the name ends at the first.
pub fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    match text.split_once('=') {
        Some((name, path)) if !name.is_empty() && !path.is_empty() => {
            Ok((name.into(), path.into()))
        }
        _ => Err("expected a member and a file, as in detector.tflite=new.tflite"),
    }
}

pub fn set(source: &Path, members: &[(String, PathBuf)], path: &Path, force: bool) -> Result<()> {
    let progress = ProgressDisplay::start();
    let bundle = Bundle::new(files::input(source)?)?;
    let mut bundle = bundle.with_force(force).with_progress(progress.reporter());
    for (name, file) in members {
        output::warn(&bundle.set_member(name, files::input(file)?)?, &progress);
    }
    if files::is_stream(path) {
        return Ok(bundle.write_to(io::stdout().lock())?);
    }
    outfile::write(path, OutputKind::Bundle, &progress, || bundle.write(path))
}
