//! Making a new model that computes what another does.

use pyo3::prelude::*;
use tflir::{Model, OptimizeOptions, Warning};

use crate::errors::{Result, warn};
use crate::reports::Report;
use crate::tables::{Tables, target};
use crate::threads::run;

#[pymethods]
impl Tables {
    fn optimize<'py>(
        &self,
        py: Python<'py>,
        runtime: Option<&str>,
    ) -> Result<(Self, Bound<'py, PyAny>)> {
        let mut options = OptimizeOptions::default();
        options.target = target(runtime)?;
        with_report(py, || self.0.optimize_with(&options))
    }
}

fn with_report<T: Report + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> tflir::Result<(Model, T, Vec<Warning>)> + Send,
) -> Result<(Tables, Bound<'_, PyAny>)> {
    let (model, report, warnings) = run(py, work)?;
    warn(py, &warnings)?;
    Ok((Tables(model), report.to_python(py)?))
}
