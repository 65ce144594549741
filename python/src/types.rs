//! The types of tensors and of their elements.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tflir::{TensorType, ir};

use crate::errors::Result;
use crate::names::choice;

/// The schema's name in lower case, which is NumPy's too where NumPy has the type.
pub fn dtype_name(ty: TensorType) -> String {
    ty.name().to_lowercase()
}

#[pyfunction]
pub fn dtype_names() -> Vec<String> {
    TensorType::ALL.iter().copied().map(dtype_name).collect()
}

pub fn tensor_type(name: &str) -> PyResult<TensorType> {
    let names = dtype_names();
    let choices = names.iter().map(String::as_str).zip(TensorType::ALL.iter().copied());
    choice("dtype", name, &choices.collect::<Vec<_>>())
}

/// The member of `tflir.DType`.
pub fn dtype(py: Python<'_>, ty: TensorType) -> PyResult<Bound<'_, PyAny>> {
    py.import("tflir._types")?.call_method1("DType", (dtype_name(ty),))
}

/// A tuple with `None` for each dynamic dimension.
pub fn shape<'py>(py: Python<'py>, sizes: &[i32]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, sizes.iter().map(|&size| (size != ir::Type::DYNAMIC).then_some(size)))
}

fn dimensions(shape: &[Option<i32>]) -> PyResult<Vec<i32>> {
    let dimension = |size: &Option<i32>| match size.unwrap_or(ir::Type::DYNAMIC) {
        size @ ir::Type::DYNAMIC.. => Ok(size),
        size => Err(PyValueError::new_err(format!("a dimension cannot be {size}"))),
    };
    shape.iter().map(dimension).collect()
}

#[pyclass(frozen, eq, hash, from_py_object, module = "tflir._native")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Type(pub ir::Type);

#[pymethods]
impl Type {
    #[new]
    fn new(dtype: &str, shape: Option<Vec<Option<i32>>>) -> PyResult<Self> {
        let unranked = Self(ir::Type::unranked(tensor_type(dtype)?));
        match shape {
            Some(shape) => unranked.with_shape(shape),
            None => Ok(unranked),
        }
    }

    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    fn quantized(&self, parameters: Vec<(f32, i64)>, axis: Option<u32>) -> Result<Self> {
        Ok(Self(self.0.quantized(&parameters, axis)?))
    }

    fn with_shape(&self, shape: Vec<Option<i32>>) -> PyResult<Self> {
        Ok(Self(self.0.with_shape(&dimensions(&shape)?)))
    }

    fn dtype(&self) -> Option<String> {
        self.0.storage().map(dtype_name)
    }

    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.0.shape().map(|sizes| shape(py, sizes)).transpose()
    }

    /// The scales, the zero points and the axis.
    fn quantization(&self) -> (Vec<f32>, Vec<i64>, Option<u32>) {
        let (scales, zero_points) = self.0.quantization().unzip();
        (scales, zero_points, self.0.quantized_dimension())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}
