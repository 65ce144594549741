//! The elements that an input or an output can be converted from and to.

use crate::ir::Type;
use crate::model::TensorType::{self, F32, I8, I16, U8};

/// The one scale and zero point of a type that `QUANTIZE` and `DEQUANTIZE` can work with.
pub fn parameters(ty: &Type) -> Option<(f32, i64)> {
    let mut all = ty.quantization();
    let (scale, zero_point) = all.next()?;
    // A type shows a scale of zero as the smallest float.
    let is_usable = scale > f32::MIN_POSITIVE && all.next().is_none();
    (is_usable && matches!(ty.storage(), Some(I8 | U8 | I16))).then_some((scale, zero_point))
}

pub fn is_float(ty: &Type) -> bool {
    ty.storage() == Some(F32)
}

/// Whether the elements are real numbers, as opposed to indices, flags or text.
pub fn is_convertible(ty: &Type) -> bool {
    is_float(ty) || parameters(ty).is_some()
}

pub fn are_equal(one: &Type, other: &Type) -> bool {
    (one.storage(), parameters(one)) == (other.storage(), parameters(other))
}

/// The distance from the lowest to the highest real value of a quantized type.
pub fn span(ty: &Type) -> f32 {
    let (lowest, highest) = ty.storage().unwrap_or_default().range();
    parameters(ty).map_or(0.0, |(scale, _)| scale * (highest as f32 - lowest as f32))
}

/// Elements of `target` for the values that `ty` can hold. Integers need `ty` to be quantized.
pub fn covering(ty: &Type, target: TensorType) -> Option<Type> {
    /// How many 16-bit steps make an 8-bit one.
    const NARROWING: i64 = 256;
    const UNSIGNED_OFFSET: i64 = 128;
    if target == F32 {
        return Some(Type::unranked(F32));
    }
    let (scale, zero_point) = parameters(ty)?;
    let (scale, signed) = match ty.storage()? {
        I16 => (scale * NARROWING as f32, zero_point / NARROWING),
        U8 => (scale, zero_point.saturating_sub(UNSIGNED_OFFSET)),
        _ => (scale, zero_point),
    };
    let zero_point = if target == U8 { signed.saturating_add(UNSIGNED_OFFSET) } else { signed };
    Type::unranked(target).quantized(&[(scale, zero_point)], None).ok()
}
