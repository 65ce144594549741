//! Inputs and outputs, where `-` is a standard stream.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use tflir::{Input, Model};

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn input(path: &Path) -> Result<Input> {
    if !is_stream(path) {
        return Ok(Input::map(path)?);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).context("standard input")?;
    Ok(Input::from(bytes).named("<stdin>"))
}

/// The argument that names the model to read.
#[derive(clap::Args)]
pub struct ModelArg {
    /// The .tflite file to read
    #[arg(value_name = "MODEL")]
    pub path: std::path::PathBuf,
}

impl ModelArg {
    pub fn input(&self) -> Result<Input> {
        input(&self.path)
    }

    pub fn open(&self) -> Result<Model> {
        Ok(Model::decode(self.input()?)?)
    }
}

pub fn write_model(model: Model, path: &Path) -> Result<()> {
    Ok(if is_stream(path) { model.write_to(io::stdout().lock()) } else { model.write(path) }?)
}
