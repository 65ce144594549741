//! Between real numbers and the integers that stand for them.

use super::extreme::Extreme;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::fixed::Multiplier;
use crate::eval::stablehlo::source::{Bounds, Lowering};
use crate::model::TensorType::F32;
use crate::model::options::FakeQuantOptions;

pub fn quantize<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, output) = (op.input(0)?, op.output()?);
    if !input.ty.is_float() {
        let factor = Multiplier::of(input.ratio_to(output)?)?;
        return output.encode(factor.apply(input.centered()), Bounds::NONE);
    }
    let (scales, zero_points) = output.scale_tensors()?;
    let steps = input.value().convert(F32).divide_exactly(scales).round();
    let (lowest, highest) = output.ty.range();
    let stored = zero_points.map_or(steps, |points| steps + points);
    Ok(stored.clamp(lowest, highest).convert(output.element()))
}

pub fn dequantize<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let input = op.input(0)?;
    if input.is_blockwise() {
        return Err(unsupported!("LiteRT's kernel does not read the scales of blocks"));
    }
    let numbers = input.value().convert(F32);
    if input.ty.is_float() {
        return Ok(numbers);
    }
    let (scales, zero_points) = input.scale_tensors()?;
    Ok(zero_points.map_or(numbers, |points| numbers - points) * scales)
}

/// Rounds to the steps of a range, which is first moved so that zero is one of them.
pub fn fake_quant<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let FakeQuantOptions { min: lowest, max: highest, num_bits: bits, .. } = op.options();
    if !(1..=16).contains(&bits) || !(highest - lowest).is_normal() || highest < lowest {
        return Err(unsupported!("it has no range from {lowest} to {highest} in {bits} bits"));
    }
    let steps = ((1 << bits) - 1) as f32;
    let scale = (highest - lowest) / steps;
    let zero_point = (-lowest / scale).clamp(0.0, steps).round();
    let (lowest, highest) = (-zero_point * scale, (steps - zero_point) * scale);
    let above_lowest = Extreme::clamp(op.input(0)?.value(), Bounds(lowest, highest)) - lowest;
    Ok((above_lowest * (1.0 / scale)).round() * scale + lowest)
}
