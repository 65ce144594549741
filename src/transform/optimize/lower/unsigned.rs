//! Makes an operator on `UINT8` compute in `INT8`.
//!
//! Each operator gets conversions around it, and those between two of them then cancel.

use crate::ir::{Elements, Operator, Tensor, Type};
use crate::model::TensorType::{I8, I32, U8};
use crate::model::schema::tflite::BuiltinOperator::{DEPTHWISE_CONV_2D, QUANTIZE};
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::reading::{encoding, require};
use crate::transform::optimize::rule::{Rule, lowering};

pub const RULES: &[Rule] = &[lowering("uint8-to-int8", &[], to_signed).rounding_integers()];

/// The zero point of `INT8` is this much lower for the same numbers.
const SHIFT: i64 = 128;

/// The type of `INT8` that holds the same numbers as one of `UINT8`.
fn signed(ty: &Type) -> Option<Type> {
    let (scale, zero_point) = encoding(ty).filter(|_| ty.storage() == Some(U8))?;
    let signed = Type::unranked(I8).quantized(&[(scale, zero_point - SHIFT)], None).ok()?;
    Some(ty.with_element_of(&signed))
}

fn to_signed(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (input, output) = (op.input(0)?, op.output(0)?);
    let is_own_conversion =
        op.is(QUANTIZE) && [input.storage(), output.storage()].contains(&Some(I8));
    require(
        !is_own_conversion
            && op.inputs().chain(op.outputs()).flatten().any(|it| signed(it.ty()).is_some()),
    )?;
    let convert = |input: Option<Tensor<'_>>| match input.map(|input| (input, signed(input.ty()))) {
        None => patch.left_out(),
        Some((input, None)) => patch.wire(input),
        Some((input, Some(ty))) => patch.wire(input).convert("tfl.quantize", &ty),
    };
    let mut inputs: Vec<_> = op.inputs().map(convert).collect();
    if let [Some(filter), Some(bias)] =
        ["filter", "bias"].map(|name| op.def.operands.position(name))
    {
        let [new_filter, new_bias] = centered_weights(op, patch)?;
        *inputs.get_mut(bias)? = new_bias;
        inputs[filter] = new_filter;
    }
    let types: Vec<_> = op.outputs().map(|output| Some(output?.ty())).collect::<Option<_>>()?;
    let mut state = patch.like(op);
    state.result_types = types.iter().map(|&ty| signed(ty).unwrap_or_else(|| ty.clone())).collect();
    let results = patch.add_typed(state, &inputs).into_iter().zip(types);
    patch.replace(results.map(|(result, ty)| {
        if signed(ty).is_some() { result.convert("tfl.quantize", ty) } else { result }
    }))
}

/// The filter and the bias of a layer, with a zero point of 0, which is all that `INT8` kernels take.
///
/// A channel keeps its numbers if they then lie within ±127. Any other gets a coarser scale.
fn centered_weights<'p>(op: Operator<'_>, patch: &'p Patch<'_>) -> Option<[Wire<'p>; 2]> {
    let (filter, bias) = (op.input_named("filter")?, op.input_named("bias"));
    let ((scale, zero_point), shape) = (encoding(filter.ty())?, filter.sizes()?);
    let axis = if op.is(DEPTHWISE_CONV_2D) { 3 } else { 0 };
    let (channels, run) =
        (*shape.get(axis)? as usize, shape[axis + 1..].iter().product::<i32>() as usize);
    let weights: Vec<_> =
        filter.array().ok()??.integers().map(|weight| (weight - zero_point) as f64).collect();
    let channel_of = |index: usize| index / run % channels;
    let mut coarsenings = vec![1.0_f64; channels];
    for (index, weight) in weights.iter().enumerate() {
        let coarsening = &mut coarsenings[channel_of(index)];
        *coarsening = coarsening.max(weight.abs() / f64::from(i8::MAX));
    }
    // Each weight makes up for the rounding of the one before. Inputs mostly have one sign, so it
    // is the sum of the errors that counts.
    let mut errors = vec![0.0; channels];
    let rounded = weights.iter().enumerate().map(|(index, weight)| {
        let channel = channel_of(index);
        let wanted = weight / coarsenings[channel] + errors[channel];
        let nearest = wanted.round().clamp(-127.0, 127.0);
        errors[channel] = wanted - nearest;
        nearest as i64
    });
    let quantized = |elements: Elements, scale: f32, axis: usize| {
        let scales: Vec<_> = coarsenings
            .iter()
            .map(|&coarsening| ((f64::from(scale) * coarsening) as f32, 0))
            .collect();
        let is_uniform = coarsenings.iter().all(|&coarsening| coarsening == 1.0);
        let (scales, axis) =
            if is_uniform { (scales.get(..1)?, None) } else { (&scales[..], Some(axis as u32)) };
        let ty = elements.ty().quantized(scales, axis).ok()?;
        Some(elements.with_type(ty))
    };
    let filter = patch
        .successor(Some(filter), quantized(Elements::from_raw(I8, shape, rounded), scale, axis)?);
    let Some(bias) = bias else { return Some([filter, patch.left_out()]) };
    let (old, input_scale) = (bias.array().ok()??, encoding(op.input_named("input")?.ty())?.0);
    let biases =
        old.integers().zip(&coarsenings).map(|(bias, by)| (bias as f64 / by).round() as i64);
    let elements = Elements::from_raw(I32, &[channels as i32], biases);
    Some([filter, patch.successor(Some(bias), quantized(elements, input_scale * scale, 0)?)])
}
