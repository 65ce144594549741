//! From the bytes of a constant's buffer to an array with every element.

use super::array::size_of;
use super::sparse::Pattern;
use super::{WeightArray, palette};
use crate::base::Payload;
use crate::convert::indexed;
use crate::ir::clauses::Palette;
use crate::model::{Number, StoredTensor, TensorType};

/// Which elements a buffer holds.
pub enum StoredElements {
    Dense,
    Sparse(Pattern),
    /// For each element, a position in a table of values.
    Compressed,
}

/// The array of a constant and how it was stored, or why no array can hold it.
pub fn unpack(
    tensor: &StoredTensor,
    data: Payload,
    palette: Option<&Palette>,
) -> Result<(WeightArray, StoredElements), &'static str> {
    const MISFIT: &str = "it is compressed, and does not fit its table of values";
    let count = tensor.element_count().ok_or("its shape is not known")?;
    if let Some(palette) = palette
        && indexed::is_compressed(palette, tensor, &data).or(Err(MISFIT))?
    {
        let array = palette::expand(palette, tensor, count as usize, &data).ok_or(MISFIT)?;
        return Ok((array, StoredElements::Compressed));
    }
    let shape: Vec<_> = tensor.shape.iter().map(|&size| size as u64).collect();
    let Some(parameters) = tensor.sparsity() else {
        return Ok((elements(tensor.ty, shape, count, data)?, StoredElements::Dense));
    };
    let pattern = Pattern::new(parameters, &shape).ok_or("its sparsity does not fit its shape")?;
    let stored = elements(tensor.ty, Vec::new(), pattern.stored_count as u64, data)?;
    if matches!(tensor.ty.number(), Number::Complex(_)) {
        return Err("it is both sparse and complex");
    }
    (count as usize).checked_mul(size_of(stored.ty)).ok_or("its shape is too large")?;
    Ok((pattern.spread(&stored), StoredElements::Sparse(pattern)))
}

/// Packed integers get a byte each, and a complex number becomes a last dimension of two.
fn elements(
    ty: TensorType,
    mut shape: Vec<u64>,
    count: u64,
    data: Payload,
) -> Result<WeightArray, &'static str> {
    let bits = ty.bits().ok_or(match ty {
        TensorType::String => "it holds strings",
        _ => "it holds handles",
    })?;
    if ty.buffer_size(count) != Some(data.len() as u64) {
        return Err(if data.is_empty() {
            "its data is not in the model's file"
        } else {
            "its data does not fit its shape"
        });
    }
    Ok(match ty.number() {
        Number::Complex(part) => {
            shape.push(2);
            WeightArray { ty: part, shape, data }
        }
        number if bits < 8 => {
            let is_signed = number == Number::Signed;
            let ty = if is_signed { TensorType::I8 } else { TensorType::U8 };
            WeightArray { ty, shape, data: data.unpack(bits, count as usize, is_signed) }
        }
        _ => WeightArray { ty, shape, data },
    })
}
