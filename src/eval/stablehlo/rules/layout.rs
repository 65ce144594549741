//! Ops that move elements without computing anything.

use super::activation::fused_bounds;
use super::tables;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values};
use crate::eval::stablehlo::fixed::Wide;
use crate::eval::stablehlo::source::{Bounds, Lowering, SourceTensor};
use crate::model::TensorType::{I32, U8};
use crate::model::options::{
    ConcatenationOptions, PackOptions, ReverseSequenceOptions, UnpackOptions,
};

/// Also serves `DENSIFY`, since the value of a sparse constant is dense already.
pub fn reshape<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.input(0)?.value().reshape(&op.shape()))
}

pub fn transpose<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, order] = op.inputs()?;
    let order = order.integers()?.into_iter().map(|axis| input.axis(axis));
    Ok(input.value().transpose(&order.collect::<Result<Vec<_>>>()?))
}

pub fn concatenation<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    if fused_bounds(op)? != Bounds::NONE {
        return Err(unsupported!("its kernel does not apply a fused activation"));
    }
    if output.rank() == 1 && op.input(0)?.rank() == 0 {
        return stack(op, 0);
    }
    let parts =
        op.all_inputs().map(|input| in_scale_of(output, input)).collect::<Result<Vec<_>>>()?;
    Ok(op.builder.concatenate(&parts, output.axis(op.options::<ConcatenationOptions>().axis)?))
}

/// Only the kernel for `UINT8` joins tensors of different scales. It converts them in floats.
fn in_scale_of<'a>(output: SourceTensor<'a>, input: SourceTensor<'a>) -> Result<HloValue<'a>> {
    if output.ty != U8 || input.encoding().ok() == output.encoding().ok() {
        return Ok(input.value());
    }
    let (factor, zero_point) = (input.scale()? * (1.0 / output.scale()?), input.zero_point());
    Ok(tables::of_bytes(input, output, |centered| {
        let steps = (centered + zero_point) as f32 * factor + -zero_point as f32 * factor;
        Wide::Known((steps.round() as i32).into())
    }))
}

pub fn pack<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    stack(op, op.output()?.axis(op.options::<PackOptions>().axis)?)
}

fn stack<'a>(op: &Lowering<'a>, axis: usize) -> Result<HloValue<'a>> {
    let parts: Vec<_> = op.all_inputs().map(|input| input.value().expand(axis)).collect();
    Ok(op.builder.concatenate(&parts, axis))
}

pub fn unpack<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let input = op.input(0)?;
    let axis = input.axis(op.options::<UnpackOptions>().axis)?;
    let part = |(index, output): (i64, SourceTensor<'a>)| {
        input.value().part(axis, index..index + 1).reshape(&output.shape())
    };
    Ok((0..).zip(op.all_outputs()).map(part).collect())
}

/// `input` and `axis` are the positions of those operands, which differ in `SPLIT` and `SPLIT_V`.
pub fn split<'a>(op: &Lowering<'a>, input: usize, axis: usize) -> Result<Values<'a>> {
    let input = op.input(input)?;
    let axis = input.axis(op.input(axis)?.integer()?)?;
    let mut end = 0;
    let part = |output: SourceTensor<'a>| {
        let start = end;
        end += output.shape().get(axis).copied().unwrap_or(0);
        input.value().part(axis, start..end)
    };
    Ok(op.all_outputs().map(part).collect())
}

pub fn reverse<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, axes] = op.inputs()?;
    Ok(input.value().reverse(&input.axes(axes)?))
}

/// Reverses the start of each sequence, as far as its length says.
pub fn reverse_sequence<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, lengths] = op.inputs()?;
    let (batch, time) = (
        input.axis(op.options::<ReverseSequenceOptions>().batch_dim)?,
        input.axis(op.options::<ReverseSequenceOptions>().seq_dim)?,
    );
    let (elements, axes) = (input.value(), [batch.min(time), batch.max(time)]);
    let longest = elements.size(time);
    lengths.require(&format!("but the sequences have the length {longest}"), |lengths| {
        lengths.compare("GE", 0) & lengths.compare("LE", longest)
    });
    let plane = [elements.size(axes[0]), elements.size(axes[1]), 1];
    let (batch_place, time_place) = (usize::from(batch > time), usize::from(time > batch));
    let lengths = lengths.value().convert(I32).broadcast_along(&[batch_place], &plane);
    let mut indices = [0, 1].map(|axis| op.builder.iota(I32, &plane, axis));
    let steps = indices[time_place];
    indices[time_place] = steps.compare("LT", lengths).select(lengths - 1 - steps, steps);
    let kept: Vec<_> = (0..input.rank()).filter(|axis| !axes.contains(axis)).collect();
    Ok(elements.gather(op.builder.concatenate(&indices, 2), &axes, &kept))
}
