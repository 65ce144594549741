//! The library's errors and warnings as Python's.

use std::io;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use tflir::{ErrorKind, Place, Warning};

const ERRORS: &str = "tflir._errors";

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// An error that becomes a Python exception. It can be made without the GIL.
pub enum Failure {
    Library(tflir::Error),
    /// A request that these bindings refuse themselves: the error's `kind`, and its message.
    Refused(&'static str, String),
    Python(PyErr),
}

impl Failure {
    /// For a handle whose subject is gone, or is another model's or function's.
    pub fn handle(message: impl Into<String>) -> Self {
        Self::Refused("handle", message.into())
    }

    fn into_exception(self, py: Python<'_>) -> PyResult<PyErr> {
        let class = py.import(ERRORS)?.getattr("Error")?;
        let error = match self {
            Self::Library(error) => error,
            Self::Refused(kind, message) => {
                return class.call1((&message, kind, &message)).map(PyErr::from_value);
            }
            Self::Python(error) => return Ok(error),
        };
        let kind = match error.kind() {
            ErrorKind::Io(kind) => return os_error(py, &error, kind),
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Limit => "limit",
            ErrorKind::Broken => "broken",
            _ => "invalid",
        };
        let arguments = (error.to_string(), kind, error.message(), place(py, error.place())?);
        class.call1(arguments).map(PyErr::from_value)
    }
}

impl From<tflir::Error> for Failure {
    fn from(error: tflir::Error) -> Self {
        Self::Library(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| failure.into_exception(py).unwrap_or_else(|worse| worse))
    }
}

/// `OSError` picks its subclass, such as `FileNotFoundError`, by the number.
fn os_error(py: Python<'_>, error: &tflir::Error, kind: io::ErrorKind) -> PyResult<PyErr> {
    // Only on Unix is the code an `errno`.
    let errno = if cfg!(unix) { error.raw_os_error() } else { None };
    let Some(number) = errno else {
        return Ok(io::Error::new(kind, error.to_string()).into());
    };
    let reason = py.import("os")?.call_method1("strerror", (number,))?.unbind();
    let file = error.place().file().map(|file| file.as_os_str().to_owned());
    Ok(PyOSError::new_err((number, reason, file)))
}

fn place<'py>(py: Python<'py>, place: &Place) -> PyResult<Bound<'py, PyAny>> {
    let file = place.file().map(|file| file.as_os_str());
    let path = pyo3::types::PyTuple::new(py, place.path())?;
    let arguments = (file, path, place.offset(), place.line(), place.column());
    py.import(ERRORS)?.call_method1("Place", arguments)
}

/// A warning as a `tflir.ModelWarning`.
pub fn to_python<'py>(py: Python<'py>, warning: &Warning) -> PyResult<Bound<'py, PyAny>> {
    let (kind, place) = (warning.kind().name(), place(py, warning.place())?);
    let arguments = (warning.to_string(), kind, warning.message(), place);
    py.import(ERRORS)?.call_method1("ModelWarning", arguments)
}

/// Hands the warnings to Python's `warnings` module. That can run any Python code, which may use
/// the model again, so the caller must hold no lock.
pub fn warn(py: Python<'_>, warnings: &[Warning]) -> Result<()> {
    for warning in warnings {
        py.import(ERRORS)?.call_method1("warn", (to_python(py, warning)?,))?;
    }
    Ok(())
}
