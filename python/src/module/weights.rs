//! The constants of a module, as arrays and as safetensors files.

use std::path::PathBuf;

use pyo3::prelude::*;
use tflir::Safetensors;

use super::Module;
use crate::arrays::Array;
use crate::errors::{Result, warn};
use crate::tables::Input;
use crate::threads::run;

/// The kind and the text of each warning that is to be given later, if at all.
type Notes = Vec<(&'static str, String)>;

#[pymethods]
impl Module {
    /// The constants by their keys, and a message for each that is left out or not dequantized.
    fn arrays(&self, py: Python<'_>, dequantized: bool) -> Result<(Vec<(String, Array)>, Notes)> {
        let list =
            if dequantized { tflir::Module::dequantized_arrays } else { tflir::Module::arrays };
        let (arrays, warnings) = self.read(py, list)?;
        let arrays = arrays.into_iter().map(|(key, array)| (key, Array(array)));
        let notes = warnings.iter().map(|warning| (warning.kind().name(), warning.to_string()));
        Ok((arrays.collect(), notes.collect()))
    }

    fn set_arrays(&self, py: Python<'_>, arrays: Vec<(String, Array)>) -> Result<()> {
        let weights = arrays.into_iter().map(|(key, array)| (key, array.0)).collect();
        self.edit(py, |module| module.set_weights(&weights))
    }

    fn read_weights(&self, py: Python<'_>, file: &Input) -> Result<()> {
        self.edit(py, |module| module.set_weights(&Safetensors::decode(file.0.clone())?))
    }

    fn write_weights(&self, py: Python<'_>, path: PathBuf, dequantized: bool) -> Result<()> {
        let list =
            if dequantized { tflir::Module::dequantized_weights } else { tflir::Module::weights };
        let (weights, warnings) = self.read(py, list)?;
        warn(py, &warnings)?;
        run(py, || weights.write(path))
    }
}
