//! From the buffer of a constant to its plain values, however the file packs them.

mod affine;
pub mod decode;
pub mod palette;
mod sparse;

pub use affine::{Affine, Encoding};
pub use sparse::SparseLayout;

use super::{Array, StoredTensor, TensorType};
use crate::base::{Payload, Result, invalid, unsupported};

/// Which elements a buffer holds.
#[derive(Clone)]
pub enum Packing {
    Dense,
    Sparse(SparseLayout),
    /// For each element, a position in a table of values that the metadata names.
    Palette,
    /// Code that a `TFLM_DECODE` op unpacks.
    Encoded,
}

/// Every element of a dense or sparse tensor whose buffer holds `data`.
pub fn unpack(tensor: &StoredTensor, data: Payload) -> Result<(Array, Packing)> {
    let shape = shape_of(tensor)?;
    let Some(layout) = SparseLayout::of(tensor).transpose()? else {
        return Ok((stored_elements(tensor.ty, &shape, data)?, Packing::Dense));
    };
    let stored = stored_elements(tensor.ty, &[layout.stored_count()], data)?;
    Ok((layout.spread(&stored)?, Packing::Sparse(layout)))
}

fn shape_of(tensor: &StoredTensor) -> Result<Vec<usize>> {
    let sizes: Option<_> = tensor.shape.iter().map(|&size| size.try_into().ok()).collect();
    sizes.ok_or_else(|| invalid!("its shape is not known"))
}

fn stored_elements(ty: TensorType, shape: &[usize], data: Payload) -> Result<Array> {
    let is_empty = data.is_empty();
    Array::of_buffer(ty, shape, data).ok_or_else(|| match ty {
        TensorType::String => unsupported!("it holds strings"),
        _ if ty.bits().is_none() => unsupported!("it holds handles"),
        _ if is_empty => unsupported!("its data is not in the model's file"),
        _ => invalid!("its data does not fit its shape"),
    })
}
