//! A model's own text as a `str`, and the words that stand for a choice.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use tflir::ByteString;

/// A name in a model. Bytes that are not UTF-8 become lone surrogates, as in Python's file names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Name(pub ByteString);

impl From<&ByteString> for Name {
    fn from(name: &ByteString) -> Self {
        Self(name.clone())
    }
}

impl<'py> IntoPyObject<'py> for Name {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if let Some(text) = self.0.to_str() {
            return Ok(PyString::new(py, text));
        }
        let bytes = PyBytes::new(py, &self.0);
        PyString::from_encoded_object(&bytes, Some(c"utf-8"), Some(c"surrogateescape"))
    }
}

impl FromPyObject<'_, '_> for Name {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = object.cast::<PyString>()?;
        if let Ok(text) = text.to_str() {
            return Ok(Self(text.into()));
        }
        let bytes = text.call_method1("encode", ("utf-8", "surrogateescape"))?;
        Ok(Self(bytes.extract::<&[u8]>()?.into()))
    }
}

/// The choice that `word` stands for, as the value of the argument `argument`.
pub fn choice<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| *known == word);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|(known, _)| format!("'{known}'")).collect();
        let words = words.join(", ");
        PyValueError::new_err(format!("{argument} must be one of {words}, not '{word}'"))
    })
}

pub fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}
