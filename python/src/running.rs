//! Running and comparing models.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use tflir::report::Computed;
use tflir::{CompareOptions, RunOptions, TensorType, Tensors, Warning};

use crate::arrays::Array;
use crate::errors::{Result, warn};
use crate::names::choice;
use crate::reports::Report;
use crate::tables::Tables;
use crate::threads::run;

#[pyclass(frozen, module = "tflir._native")]
pub struct Samples(pub tflir::Samples);

#[pymethods]
impl Samples {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| tflir::Samples::open(path))?))
    }

    #[staticmethod]
    fn of_arrays(arrays: Vec<(String, Array)>) -> Self {
        Self(tflir::Samples::from_arrays(arrays.into_iter().map(|(name, array)| (name, array.0))))
    }

    #[staticmethod]
    fn noise(count: usize) -> Self {
        Self(tflir::Samples::noise(count))
    }

    fn with_normalization(&self, mean: Vec<f32>, std: Vec<f32>) -> Self {
        Self(self.0.clone().with_normalization(&mean, &std))
    }
}

#[pymethods]
impl Tables {
    /// The name of each result, its array, and whether the last axis has the bytes of strings.
    fn run(
        &self,
        py: Python<'_>,
        samples: &Samples,
        request: RunRequest,
    ) -> Result<Vec<(String, Array, bool)>> {
        let options = request.into_options()?;
        let (results, warnings) = run(py, || self.0.run_with(&samples.0, &options))?;
        warn(py, &warnings)?;
        let item = |one: Computed| (one.name, Array(one.array), one.ty == TensorType::String);
        Ok(results.into_iter().map(item).collect())
    }

    fn summarize_run<'py>(
        &self,
        py: Python<'py>,
        samples: &Samples,
        request: RunRequest,
        path: Option<PathBuf>,
    ) -> Result<Bound<'py, PyAny>> {
        let options = request.into_options()?;
        report(py, || match path {
            Some(path) => self.0.write_run(path, &samples.0, &options),
            None => self.0.summarize_run(&samples.0, &options),
        })
    }

    fn compare<'py>(
        &self,
        py: Python<'py>,
        second: &Self,
        samples: &Samples,
        signature: Option<String>,
        min_snr: Option<f64>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Bound<'py, PyAny>> {
        let mut options = CompareOptions::default();
        (options.signature, options.min_snr, options.threads) = (signature, min_snr, threads);
        report(py, || self.0.compare_with(&second.0, &samples.0, &options))
    }
}

fn report<T: Report + Send>(
    py: Python<'_>,
    work: impl FnOnce() -> tflir::Result<(T, Vec<Warning>)> + Send,
) -> Result<Bound<'_, PyAny>> {
    let (report, warnings) = run(py, work)?;
    warn(py, &warnings)?;
    Ok(report.to_python(py)?)
}

/// The arguments of `Model.run`, in a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct RunRequest {
    signature: Option<String>,
    /// `None` stands for all.
    tensors: Option<Vec<String>>,
    runtime: Option<String>,
    threads: Option<NonZeroUsize>,
}

impl RunRequest {
    fn into_options(self) -> PyResult<RunOptions> {
        let mut options = RunOptions::default();
        if let Some(runtime) = &self.runtime {
            options.micro = choice("runtime", runtime, &[("micro", true)])?;
        }
        options.tensors = self.tensors.map_or(Tensors::All, Tensors::Named);
        (options.signature, options.threads) = (self.signature, self.threads);
        Ok(options)
    }
}
