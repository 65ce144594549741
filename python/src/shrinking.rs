//! Making a new model that computes what another does.

use pyo3::prelude::*;
use tflir::TensorType::{F32, I8, U8};
use tflir::{Model, OptimizeOptions, QuantizeOptions, Scheme, Warning};

use crate::errors::{Result, warn};
use crate::names::choice;
use crate::reports::Report;
use crate::running::Samples;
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

    fn quantize<'py>(
        &self,
        py: Python<'py>,
        scheme: &str,
        request: QuantizeRequest<'_>,
    ) -> Result<(Self, Bound<'py, PyAny>)> {
        let schemes: Vec<_> = Scheme::ALL.iter().map(|&scheme| (scheme.name(), scheme)).collect();
        let (scheme, options) = (choice("the scheme", scheme, &schemes)?, request.into_options()?);
        with_report(py, || self.0.quantize_with(scheme, &options))
    }
}

/// The arguments of `Model.quantize`, in a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct QuantizeRequest<'py> {
    samples: Option<Bound<'py, Samples>>,
    signature_samples: Vec<(String, Bound<'py, Samples>)>,
    io_type: Option<String>,
    skip: Vec<String>,
    min_snr: Option<f64>,
    runtime: Option<String>,
    force: bool,
}

impl QuantizeRequest<'_> {
    fn into_options(self) -> PyResult<QuantizeOptions> {
        let (mut options, own) = (QuantizeOptions::default(), self.signature_samples.into_iter());
        let types = [("float32", F32), ("int8", I8), ("uint8", U8)];
        options.samples = self.samples.map(|samples| samples.get().0.clone());
        options.signature_samples = own.map(|(key, it)| (key, it.get().0.clone())).collect();
        options.io_type = self.io_type.map(|name| choice("io_type", &name, &types)).transpose()?;
        options.target = target(self.runtime.as_deref())?;
        (options.skip, options.min_snr, options.force) = (self.skip, self.min_snr, self.force);
        Ok(options)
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
