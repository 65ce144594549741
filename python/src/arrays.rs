//! Arrays to and from NumPy.

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tflir::TensorType;
use tflir::ir::{self, Elements};

use crate::errors::Result;
use crate::types::{dtype_name, tensor_type};

#[pyclass(frozen, from_py_object, module = "tflir._native")]
#[derive(Clone)]
pub struct Array(pub tflir::Array);

#[pymethods]
impl Array {
    #[new]
    fn new(py: Python<'_>, dtype: &str, shape: Vec<usize>, data: &[u8]) -> Result<Self> {
        let ty = tensor_type(dtype)?;
        Ok(Self(py.detach(|| tflir::Array::new(ty, &shape, data.to_vec()))?))
    }

    fn dtype(&self) -> String {
        dtype_name(self.0.ty())
    }

    /// A read-only view. Floats that NumPy has no type for come as `float32`.
    pub fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let is_in_numpy = matches!(self.0.ty(), TensorType::F16);
        let array = if is_in_numpy { self.0.clone() } else { self.0.widened() };
        let computed = py.detach(|| match array.bytes() {
            Cow::Borrowed(_) => None,
            Cow::Owned(bytes) => Some(bytes),
        });
        py.import("numpy")?.call_method1("asarray", (Loan { array, computed },))
    }
}

impl Array {
    /// The data of an attribute, unless it is packed, is strings or does not fit its shape.
    pub fn of_elements(elements: &Elements) -> Option<Self> {
        let shape = elements.ty().shape()?.iter().map(|&size| size.try_into().ok());
        let shape = shape.collect::<Option<Vec<_>>>()?;
        tflir::Array::new(elements.ty().storage()?, &shape, elements.bytes().into()).ok().map(Self)
    }

    /// The type of a tensor that holds this.
    pub fn ty(&self) -> PyResult<ir::Type> {
        let shape = self.0.shape().iter().map(|&size| i32::try_from(size));
        let shape = shape.collect::<Result<Vec<_>, _>>();
        let shape = shape.map_err(|_| PyValueError::new_err("a dimension must fit 32 bits"))?;
        Ok(ir::Type::tensor(self.0.ty(), &shape))
    }
}

/// The owner of a view's memory. NumPy keeps it as the view's `base`, and it keeps the file mapped.
///
/// Neither field ever changes or moves its bytes, so their address holds as long as this lives.
#[pyclass(frozen, module = "tflir._native")]
struct Loan {
    array: tflir::Array,
    /// The bytes, if they had to be computed. Otherwise the view points into `array`.
    computed: Option<Vec<u8>>,
}

#[pymethods]
impl Loan {
    /// Tells NumPy where the bytes are. The buffer protocol would need `unsafe`, and is not in the
    /// stable ABI of Python 3.10.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        const READ_ONLY: bool = true;
        let address = match &self.computed {
            Some(bytes) => bytes.as_ptr().expose_provenance(),
            None => self.array.bytes().as_ptr().expose_provenance(),
        };
        let dtype = py.import("numpy")?.call_method1("dtype", (dtype_name(self.array.ty()),))?;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, self.array.shape())?)?;
        interface
            .set_item("typestr", dtype.call_method1("newbyteorder", ("<",))?.getattr("str")?)?;
        interface.set_item("data", (address, READ_ONLY))?;
        Ok(interface)
    }
}
