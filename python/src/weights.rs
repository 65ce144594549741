//! The constants of a model, as arrays and as safetensors files.

use std::path::PathBuf;

use pyo3::prelude::*;
use tflir::{Safetensors, Warning};

use crate::arrays::Array;
use crate::errors::{Result, to_python, warn};
use crate::module::Module;
use crate::tables::{Input, Tables};
use crate::threads::run;

/// The constants by their keys, and a warning for each that is left out or not dequantized.
type Listing<'py> = (Vec<(String, Array)>, Vec<Bound<'py, PyAny>>);

#[pymethods]
impl Module {
    fn arrays<'py>(&self, py: Python<'py>, dequantized: bool) -> Result<Listing<'py>> {
        let list =
            if dequantized { tflir::Module::dequantized_arrays } else { tflir::Module::arrays };
        listing(py, self.read(py, list)?)
    }

    fn write_weights(&self, py: Python<'_>, path: PathBuf, dequantized: bool) -> Result<()> {
        let list =
            if dequantized { tflir::Module::dequantized_weights } else { tflir::Module::weights };
        write(py, self.read(py, list)?, path)
    }

    fn set_arrays(
        &self,
        py: Python<'_>,
        arrays: Vec<(String, Array)>,
        requantize: bool,
    ) -> Result<()> {
        let weights = arrays.into_iter().map(|(key, array)| (key, array.0)).collect();
        self.edit(py, |module| set(module, &weights, requantize))
    }

    fn read_weights(&self, py: Python<'_>, file: &Input, requantize: bool) -> Result<()> {
        self.edit(py, |module| set(module, &Safetensors::decode(file.0.clone())?, requantize))
    }
}

/// These serve a model that is too new to import.
#[pymethods]
impl Tables {
    fn arrays<'py>(&self, py: Python<'py>, dequantized: bool) -> Result<Listing<'py>> {
        let list =
            if dequantized { tflir::Model::dequantized_arrays } else { tflir::Model::arrays };
        listing(py, run(py, || list(&self.0))?)
    }

    fn write_weights(&self, py: Python<'_>, path: PathBuf, dequantized: bool) -> Result<()> {
        let list =
            if dequantized { tflir::Model::dequantized_weights } else { tflir::Model::weights };
        write(py, run(py, || list(&self.0))?, path)
    }
}

fn listing(
    py: Python<'_>,
    (arrays, warnings): (Vec<(String, tflir::Array)>, Vec<Warning>),
) -> Result<Listing<'_>> {
    let arrays = arrays.into_iter().map(|(key, array)| (key, Array(array)));
    let warnings = warnings.iter().map(|warning| to_python(py, warning));
    Ok((arrays.collect(), warnings.collect::<PyResult<_>>()?))
}

fn write(
    py: Python<'_>,
    (weights, warnings): (Safetensors, Vec<Warning>),
    path: PathBuf,
) -> Result<()> {
    warn(py, &warnings)?;
    run(py, || weights.write(path))
}

fn set(
    module: &mut tflir::Module,
    weights: &Safetensors,
    requantize: bool,
) -> tflir::Result<Vec<Warning>> {
    if requantize { module.set_weights_requantized(weights) } else { module.set_weights(weights) }
}
