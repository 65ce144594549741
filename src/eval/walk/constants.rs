//! The tensors of a subgraph that are the same in every run. Each is read or computed only once.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::base::{Payload, Result, invalid, limits, unsupported};
use crate::eval::constant;
use crate::eval::value::{Shape, Value};
use crate::ir::clauses::Palette;
use crate::model::{StoredTensor, TensorType};

/// Where the elements of a tensor come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// From the file, and nothing overwrites them.
    Stored,
    /// From an operator that only reads constants.
    Folded,
    /// From a sample or from a variable.
    Varying,
}

pub struct Constants {
    values: Vec<OnceLock<Value>>,
    /// Whether the operators that only read constants have run. Other threads wait for that.
    is_folded: Mutex<bool>,
}

impl Constants {
    pub fn new(tensor_count: usize) -> Self {
        Self { values: vec![OnceLock::new(); tensor_count], is_folded: Mutex::default() }
    }

    pub fn get(&self, tensor: usize) -> Option<&Value> {
        self.values[tensor].get()
    }

    pub fn set(&self, tensor: usize, value: Value) -> &Value {
        self.values[tensor].get_or_init(|| value)
    }

    /// Calls `fold`, unless that has succeeded before.
    pub fn fold_once(&self, fold: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut is_folded = self.is_folded.lock().unwrap_or_else(PoisonError::into_inner);
        if !*is_folded {
            fold()?;
            *is_folded = true;
        }
        Ok(())
    }
}

/// The elements that a file holds for a tensor.
pub fn read(
    tensor: &StoredTensor,
    data: Option<&Payload>,
    palette: Option<&Palette>,
) -> Result<Value> {
    let shape = stored_shape(tensor)?;
    if shape.contains(&0) {
        return blank(tensor, &shape);
    }
    if tensor.external_buffer() != 0 {
        return Err(unsupported!("its elements are in another file"));
    }
    let data = data.cloned().or_else(|| tensor.sparsity().map(|_| Payload::default()));
    let data = data.ok_or_else(|| invalid!("it is read, but nothing has written it"))?;
    if tensor.ty == TensorType::String {
        return Value::from_payload(tensor.ty, &shape, &data);
    }
    let (array, _) = constant::unpack(tensor, data, palette)?;
    if tensor.sparsity().is_some() {
        limits::TENSOR_BYTES.check(array.data().len())?;
    }
    Value::from_payload(array.ty(), &shape, array.data())
}

pub fn stored_shape(tensor: &StoredTensor) -> Result<Shape> {
    let sizes: Option<_> = tensor.shape.iter().map(|&size| size.try_into().ok()).collect();
    sizes.ok_or_else(|| invalid!("its shape is not known"))
}

/// What a variable holds at first. The runtimes clear `INT8` to its zero point, and any other type
/// to zero bits.
pub fn blank(tensor: &StoredTensor, shape: &[usize]) -> Result<Value> {
    limits::TENSOR_BYTES.check(size_in_bytes(tensor.ty, shape))?;
    if tensor.ty == TensorType::String {
        return Value::from_strings(shape, &vec![""; shape.iter().product()]);
    }
    let mut value = Value::zeros(tensor.ty.unpacked(), shape);
    let zero_points = tensor.quantization.as_ref().map(|all| &*all.zero_point);
    if let (TensorType::I8, Some(&[zero_point])) = (tensor.ty, zero_points) {
        value.words_mut().fill(zero_point as i8);
    }
    Ok(value)
}

/// An empty dimension counts as 1, so that no product of a sound shape's sizes can overflow.
pub fn size_in_bytes(ty: TensorType, shape: &[usize]) -> usize {
    shape.iter().fold(ty.size(), |bytes, &size| bytes.saturating_mul(size.max(1)))
}
