//! A module as MLIR text.

use std::path::PathBuf;

use pyo3::prelude::*;
use tflir::{PrintOptions, StablehloOptions, Weights};

use super::Module;
use crate::errors::{Result, warn};
use crate::names::{Name, choice};

#[pymethods]
impl Module {
    fn to_text(&self, py: Python<'_>, style: TextStyle) -> Result<Name> {
        let (options, mut text) = (style.into_options()?, Vec::new());
        self.read(py, |module| module.print(&mut text, &options))?;
        Ok(Name(text.into()))
    }

    fn write_text(&self, py: Python<'_>, path: PathBuf, style: TextStyle) -> Result<()> {
        let options = style.into_options()?;
        self.read(py, |module| module.write_text(path, &options))
    }

    /// The program, in a module that is only meant to be printed.
    fn to_stablehlo(&self, py: Python<'_>, signature: Option<String>) -> Result<Self> {
        let mut options = StablehloOptions::default();
        options.signature = signature;
        let (program, warnings) = self.read(py, |module| module.to_stablehlo_with(&options))?;
        warn(py, &warnings)?;
        Ok(Self::of(program, false))
    }
}

/// The arguments of `Model.to_text`, in a tuple.
#[derive(FromPyObject)]
struct TextStyle(String, bool, bool);

impl TextStyle {
    fn into_options(self) -> PyResult<PrintOptions> {
        let Self(weights, plain, generic) = self;
        let forms =
            [("inline", Weights::Inline), ("linked", Weights::Linked), ("elided", Weights::Elided)];
        let mut options = PrintOptions::default();
        options.weights = choice("weights", &weights, &forms)?;
        (options.plain, options.generic) = (plain, generic);
        Ok(options)
    }
}
