//! What Python can do with a tensor.

use pyo3::prelude::*;
use tflir::ir;
use tflir::rewrite::Tensor;

use crate::arrays::Array;
use crate::errors::Result;
use crate::handles::{Op, Value};
use crate::names::Name;
use crate::types::Type;

#[pymethods]
impl Value {
    fn name(&self, py: Python<'_>) -> Result<Option<Name>> {
        self.read(py, |tensor| tensor.name().map(Name::from))
    }

    fn set_name(&self, py: Python<'_>, name: Name) -> Result<()> {
        self.step(py, |rewriter, value| Ok(rewriter.set_name(value, name.0)?))
    }

    fn get_type(&self, py: Python<'_>) -> Result<Type> {
        self.read(py, stored_type)?.map(Type)
    }

    fn set_type(&self, py: Python<'_>, ty: Type) -> Result<()> {
        self.step(py, |rewriter, value| Ok(rewriter.set_type(value, ty.0)?))
    }

    fn producer(&self, py: Python<'_>) -> Result<Option<Op>> {
        self.read(py, |tensor| tensor.producer().map(|op| self.function.op(op)))
    }

    fn users(&self, py: Python<'_>) -> Result<Vec<Op>> {
        self.read(py, |tensor| tensor.users().map(|op| self.function.op(op)).collect())
    }

    fn is_input(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |tensor| tensor.is_input())
    }

    fn is_output(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |tensor| tensor.is_output())
    }

    fn is_variable(&self, py: Python<'_>) -> Result<bool> {
        self.read(py, |tensor| tensor.is_variable())
    }

    fn array(&self, py: Python<'_>) -> Result<Option<Array>> {
        self.function.read(py, |function| {
            let array = self.find(function)?.array()?;
            Ok(array.map(Array))
        })
    }

    fn calibrated_range(&self, py: Python<'_>) -> Result<Option<(f32, f32)>> {
        self.read(py, |tensor| tensor.range())
    }

    fn replace_uses(&self, py: Python<'_>, new: &Self) -> Result<()> {
        self.step(py, |rewriter, old| {
            Ok(rewriter.replace_uses(old, new.id_in(&self.function, rewriter)?)?)
        })
    }
}

/// The type of a tensor as the file stores it. That differs from its type in the IR for a quantized
/// 64-bit bias, which the IR shows with only as many bits as its values need.
fn stored_type(tensor: Tensor<'_>) -> Result<ir::Type> {
    let shown = tensor.ty();
    let is_narrowed = |array: &tflir::Array| {
        array.ty() == tflir::TensorType::I64 && shown.storage() != Some(array.ty())
    };
    let Some(array) = tensor.array().ok().flatten().filter(is_narrowed) else {
        return Ok(shown.clone());
    };
    let parameters: Vec<_> = shown.quantization().collect();
    Ok(Array(array).ty()?.quantized(&parameters, shown.quantized_dimension())?)
}
