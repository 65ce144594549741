//! Comparisons, and choices by them.

use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::Multiplier;
use crate::eval::stablehlo::source::{Lowering, SourceTensor};
use crate::model::TensorType;
use crate::model::options::BucketizeOptions;

pub fn compare<'a>(op: &Lowering<'a>, direction: &str) -> Result<HloValue<'a>> {
    let [left, right] = op.inputs()?;
    let is_rescaled = match left.ty {
        TensorType::I8 | TensorType::U8 => true,
        // The kernels that order 16-bit numbers ignore their scales.
        TensorType::I16 => direction == "NE" || direction == "EQ" && left.is_quantized(),
        _ => false,
    };
    if !is_rescaled {
        return Ok(left.value().compare(direction, right.value()));
    }
    Ok(comparable(left)?.compare(direction, comparable(right)?))
}

/// The kernels compare quantized numbers in steps of 1/256.
fn comparable(input: SourceTensor<'_>) -> Result<HloValue<'_>> {
    if input.scale()? >= 1.0 {
        return Err(unsupported!("the kernel misreads {input}, whose scale is not below 1"));
    }
    Ok(Multiplier::of(input.scale()?)?.apply(input.centered() << 8).value(input.builder()))
}

/// The condition has one element, or the shape of the other inputs, or one element for each index
/// of their first dimension.
pub fn select<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([condition, chosen, otherwise], shape) = (op.values()?, op.shape());
    let condition = match condition.rank() {
        1 if !shape.is_empty() => condition.broadcast_along(&[0], &shape),
        _ => condition,
    };
    Ok(condition.select(chosen, otherwise).reshape(&shape))
}

pub fn select_broadcasting<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [condition, chosen, otherwise] = op.values()?;
    Ok(condition.select(chosen, otherwise).reshape(&op.shape()))
}

/// Counts the boundaries that each element is not below.
pub fn bucketize<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input] = op.values()?;
    let element = if input.element().is_float() { input.element() } else { TensorType::F32 };
    let BucketizeOptions { boundaries } = op.options();
    let boundaries = op.builder.list(element, Vec::from_iter(boundaries.iter()));
    let is_below = input.convert(element).expand(input.rank()).compare("LT", boundaries);
    let passed = is_below.map("stablehlo.not").convert(TensorType::I32);
    Ok(passed.reduce("stablehlo.add", &[input.rank()]))
}
