//! Ops that compute each element of the result from the elements in the same place.

use super::broadcast_loop;
use super::options::no_activation;
use super::scales;
use crate::model::TensorType::{Complex64, I8, I16, I32, U8};
use crate::model::options::{BucketizeOptions, FakeQuantOptions};
use crate::ops::view::wording::listed;
use crate::ops::view::{Arg, Ints, Judged, Op, Step, broadcast_shapes, fault, refuse_if};

/// The result has the shape of the first input.
pub fn same_shape(op: &mut Judged<'_>) -> Step {
    op.gives(&op.input(0)?.shape()?)
}

/// All inputs have one shape, which the result has too.
pub fn equal_shapes(op: &mut Judged<'_>) -> Step {
    op.gives(&common_shape(op)?)
}

/// The shape that all inputs must have, with each size that any of them knows.
pub(super) fn common_shape(op: &Op<'_>) -> Step<Ints> {
    let first = op.all_inputs().find(|input| input.rank().is_known()).unwrap_or(op.input(0)?);
    let mut shape = first.shape()?;
    for input in op.all_inputs() {
        input.has_shape_of(first)?;
        // The first input may lack sizes that others have given since.
        input.has_shape(&shape)?;
        for (axis, size) in shape.iter_mut().enumerate() {
            *size = size.or(input.size(axis));
        }
    }
    Ok(shape)
}

/// The inputs broadcast against each other.
pub fn broadcast(op: &mut Judged<'_>) -> Step {
    let first = op.input(0)?;
    let mut shape = first.shape()?;
    for position in 1..op.input_count() {
        let input = op.input(position)?;
        shape = broadcast_shapes(&shape, &input.shape()?).ok_or_else(|| {
            let shapes = listed(op.all_inputs().map(Arg::with_shape), "and");
            fault!(Shape(input), "{shapes}, which do not broadcast")
        })?;
    }
    op.enforce_if(!op.is_micro(), broadcast_loop::fits(op, broadcast_loop::MOST_DIMENSIONS))?;
    op.gives(&shape)
}

/// Whether `ADD` or `MUL` treats `arg` as quantized. In LiteRT an `INT16` tensor without a scale
/// holds plain integers.
fn is_scaled(op: &Op<'_>, arg: Arg<'_>) -> bool {
    matches!(arg.ty, I8 | U8) || arg.ty == I16 && (arg.affine().is_some() || op.is_micro())
}

/// For a kernel of TFLite Micro that aborts on quantized operands without a scale.
fn has_scales_on_micro(op: &Op<'_>) -> Step {
    let mut quantized = op.all_inputs().chain(op.output(0)).filter(|arg| arg.ty == I8);
    if op.is_micro() { quantized.try_for_each(scales::has_usable_scale) } else { Ok(()) }
}

pub fn comparison(op: &mut Judged<'_>) -> Step {
    has_scales_on_micro(op)?;
    for input in op.all_inputs().filter(|input| op.is_micro() && input.ty == I8) {
        refuse_if!(
            input.scale() >= 1.0,
            Quantization(input),
            "{input} has scale {:?}, but TFLite Micro compares only at scales below 1",
            input.scale()
        )?;
    }
    broadcast(op)
}

/// `LESS` and its kin, which compare `INT16` as it is stored.
pub fn ordering(op: &mut Judged<'_>) -> Step {
    let [lhs, rhs] = op.inputs()?;
    if lhs.ty == I16 && !op.is_micro() {
        op.miscomputes_unless(scales::needs_no_rescaling(rhs, lhs));
    }
    op.miscomputes_unless(refuse_if!(
        lhs.ty == I16 && op.is_micro(),
        Type(lhs),
        "{lhs} is INT16, whose scale TFLite Micro takes for 0, so the results are wrong"
    ));
    comparison(op)
}

/// For a kernel that takes the types that can be quantized as quantized, with a scale or without.
pub(super) fn reads_scales(op: &mut Judged<'_>) -> Step {
    for arg in [op.input(0)?].into_iter().chain(op.output(0)) {
        if matches!(arg.ty, I8 | U8 | I16) {
            scales::reads_scale_of(op, arg);
        }
    }
    Ok(())
}

/// A function of one element that rescales, to any scale.
pub fn rescaling(op: &mut Judged<'_>) -> Step {
    reads_scales(op)?;
    same_shape(op)
}

/// The kernel negates the stored integers.
pub fn neg(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    if let Some(output) = op.output(0).filter(|_| input.ty.is_integer()) {
        op.miscomputes_unless(refuse_if!(
            input.scale() != output.scale()
                || input.zero_point() != output.zero_point().wrapping_neg(),
            Rescale(output),
            "{output} must have the scale of {input} and the opposite zero point; the kernel does \
             not rescale, so the values are wrong"
        ));
    }
    same_shape(op)
}

/// The kernel writes zeros, whatever the zero point.
pub fn zeros_like(op: &mut Judged<'_>) -> Step {
    let output = op.output(0).filter(|output| output.ty.is_integer());
    op.miscomputes_unless(output.map_or(Ok(()), scales::has_no_zero_point_to_ignore));
    same_shape(op)
}

pub fn add(op: &mut Judged<'_>) -> Step {
    let [lhs] = op.inputs()?;
    op.miscomputes_unless(refuse_if!(
        op.is_micro() && lhs.ty == I32 && op.activation().is_some(),
        Option,
        "it has a fused activation, which TFLite Micro does not apply to INT32"
    ));
    if is_scaled(op, lhs) {
        quantized_sum(op)?;
        if let Some(output) = op.output(0) {
            let [lhs, rhs] = op.inputs()?;
            scales::has_usable_scale(output)?;
            let headroom = if lhs.ty == I16 { 1 << 14 } else { 1 << 19 };
            refuse_if!(
                lhs.scale().max(rhs.scale()) >= output.scale() * headroom as f32,
                Quantization(output),
                "the scale of {output} is at least {headroom} times finer than that of an input"
            )?;
        }
    }
    broadcast(op)
}

pub fn sub(op: &mut Judged<'_>) -> Step {
    if matches!(op.input(0)?.ty, I8 | U8 | I16) {
        op.all_inputs().chain(op.output(0)).try_for_each(scales::has_zero_point_in_range)?;
        quantized_sum(op)?;
        op.miscomputes_unless(op.output(0).map_or(Ok(()), scales::has_usable_scale));
    }
    broadcast(op)
}

/// Checks the scales of `ADD` or `SUB`.
fn quantized_sum(op: &Op<'_>) -> Step {
    let [lhs, rhs] = op.inputs()?;
    [lhs, rhs].into_iter().try_for_each(scales::has_usable_scale)?;
    scales::fits_activation(op)?;
    let Some(output) = op.output(0) else { return Ok(()) };
    if lhs.ty == I16
        && !op.is_micro()
        && op.shifts_int16()
        && let [Some(left), Some(right), Some(result)] =
            [lhs, rhs, output].map(|arg| scales::power_of_two(arg.scale()))
    {
        refuse_if!(
            left.max(right) != result,
            Quantization(output),
            "with pot_scale_int16, {output} must have the larger of the two input scales"
        )?;
    }
    Ok(())
}

/// `MUL` and `DIV`.
pub fn product(op: &mut Judged<'_>) -> Step {
    let [lhs] = op.inputs()?;
    let result = op.output(0).unwrap_or(lhs);
    if is_scaled(op, result) {
        if lhs.ty != I16 {
            result.has_type_of(lhs)?;
        }
        scales::fits_activation(op)?;
        let has_scales = op.all_inputs().chain(op.output(0)).try_for_each(scales::has_usable_scale);
        op.miscomputes_unless(has_scales);
    }
    if lhs.ty == Complex64 {
        no_activation(op)?;
    }
    broadcast(op)
}

pub fn div(op: &mut Judged<'_>) -> Step {
    has_no_zero_divisor(op)?;
    product(op)
}

/// `FLOOR_DIV` and `FLOOR_MOD`.
pub fn floor_division(op: &mut Judged<'_>) -> Step {
    has_no_zero_divisor(op)?;
    let is_scaled = |arg: &Arg<'_>| {
        arg.ty.is_integer() && arg.affine().is_some() && (arg.scale(), arg.zero_point()) != (1.0, 0)
    };
    let scaled = op.all_inputs().chain(op.output(0)).find(is_scaled);
    if let Some(arg) = scaled {
        op.miscomputes_unless(Err(fault!(
            Quantization(arg),
            "{arg} is quantized, but the kernel divides the stored integers, so the values are wrong"
        )));
    }
    broadcast(op)
}

fn has_no_zero_divisor(op: &Op<'_>) -> Step {
    let [_, rhs] = op.inputs()?;
    let has_zero = rhs.has_values()
        && rhs.values().is_ok_and(|values| values.iter().any(|value| value.is(rhs.zero_point())));
    refuse_if!(has_zero, Value(rhs), "{rhs} holds a zero, and the kernel refuses to divide by it")
}

pub fn pow(op: &mut Judged<'_>) -> Step {
    let [_, rhs] = op.inputs()?;
    let is_negative = rhs.has_values()
        && rhs.values().is_ok_and(|values| values.iter().any(|value| value.is_below(0)));
    refuse_if!(is_negative, Value(rhs), "{rhs} is negative, which integer powers do not allow")?;
    broadcast(op)
}

pub fn squared_difference(op: &mut Judged<'_>) -> Step {
    if matches!(op.input(0)?.ty, I8 | I16) {
        for arg in op.all_inputs().chain(op.output(0)) {
            scales::has_usable_scale(arg)?;
            scales::has_zero_point_in_range(arg)?;
        }
        if !op.is_micro()
            && let Some(output) = op.output(0)
        {
            const HEADROOM: f32 = 4096.0;
            let [lhs, rhs] = op.inputs()?;
            refuse_if!(
                lhs.scale().max(rhs.scale()).powi(2) >= output.scale() * HEADROOM,
                Quantization(output),
                "the scale of {output} is at least {HEADROOM} times finer than the square of that \
                 of an input"
            )?;
        }
    }
    broadcast(op)
}

/// A function of real numbers, whose integer kernels need scales.
pub fn real_function(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    if input.ty == I8 || input.ty == I16 && input.affine().is_some() {
        [input].into_iter().chain(op.output(0)).try_for_each(scales::is_quantized)?;
    }
    same_shape(op)
}

/// A binary op whose kernel compares the ranks of its inputs, but not their sizes.
pub fn atan2(op: &mut Judged<'_>) -> Step {
    let [y, x] = op.inputs()?;
    op.enforce_if(x.rank().differs(y.rank()), x.has_shape_of(y))?;
    same_shape(op)
}

pub fn add_n(op: &mut Judged<'_>) -> Step {
    let count = op.input_count();
    refuse_if!(count < 2, Operands, "it needs at least 2 inputs, but has {count}")?;
    sums_on_micro(op)?;
    equal_shapes(op)
}

/// `ADD_N` and `CUMSUM` of `INT8`, which only TFLite Micro has.
pub(super) fn sums_on_micro(op: &mut Judged<'_>) -> Step {
    has_scales_on_micro(op)?;
    let [input] = op.inputs()?;
    let zero_point = input.zero_point();
    op.miscomputes_unless(refuse_if!(
        op.is_micro() && input.ty == I8 && zero_point != 0,
        Quantization(input),
        "{input} has zero point {zero_point}, which TFLite Micro subtracts once too often"
    ));
    Ok(())
}

/// `SELECT`. Unlike that of `SELECT_V2`, its condition does not broadcast: it picks single
/// elements, whole rows or the whole tensor.
pub fn select(op: &mut Judged<'_>) -> Step {
    let [condition, x, y] = op.inputs()?;
    if op.all_inputs().all(|input| input.count().is(1)) {
        return broadcast(op);
    }
    y.has_shape_of(x)?;
    if condition.rank().is(1) && x.rank().is_above(1) {
        condition.matches(0, x, 0)?;
    } else if !condition.rank().is(0) {
        condition.has_shape_of(x)?;
    }
    op.gives(&x.shape()?)
}

pub fn bucketize(op: &mut Judged<'_>) -> Step {
    let is_sorted = op.options::<BucketizeOptions>().boundaries.iter().is_sorted();
    refuse_if!(!is_sorted, Option, "boundaries are not in ascending order")?;
    same_shape(op)
}

pub fn fake_quant(op: &mut Judged<'_>) -> Step {
    let is_narrow = op.options::<FakeQuantOptions>().narrow_range;
    refuse_if!(is_narrow, Option, "narrow_range is set, which the kernel does not support")?;
    same_shape(op)
}

pub fn quantize(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    if let Some(output) = op.output(0) {
        scales::is_quantized(output)?;
        if (input.ty, output.ty) == (I16, I16) {
            [input, output].into_iter().try_for_each(scales::is_symmetric)?;
        }
        if op.is_micro() {
            scales::has_usable_scale(output)?;
        }
    }
    if input.ty.is_integer() {
        scales::reads_scale_of(op, input);
        op.tolerate(op.output(0).map_or(Ok(()), |output| scales::keeps_steps(input, output)));
    }
    same_shape(op)
}

pub fn dequantize(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let has_one_axis = refuse_if!(
        super::weights::is_multi_axis(input),
        Quantization(input),
        "{input} is quantized along several dimensions, which the kernel does not support"
    );
    op.enforce_if(!op.is_micro(), has_one_axis)?;
    if input.ty == I16 {
        scales::is_symmetric(input)?;
    }
    refuse_if!(
        input.scale_count() > 1 && input.ty.bits() > Some(8),
        Quantization(input),
        "{input} is {}, but only types of up to 8 bits may have a scale for each channel",
        input.ty
    )?;
    if input.ty.is_integer() && input.tensor.parameter_tensors().next().is_none() {
        scales::reads_scale_of(op, input);
    }
    op.miscomputes_unless(refuse_if!(
        op.is_micro() && input.scale_count() > 1,
        Quantization(input),
        "{input} has a scale for each channel, but TFLite Micro applies the first one to all"
    ));
    same_shape(op)
}

pub fn bitcast(op: &mut Judged<'_>) -> Step {
    let (input, output) = (op.input(0)?, op.given_output(0)?);
    let bytes = |arg: Arg<'_>| arg.ty.bits().unwrap_or(8).div_ceil(8);
    let (from, to) = (bytes(input), bytes(output));
    let mut shape = input.shape()?;
    if from > to {
        shape.push((from / to).into());
    } else if from < to {
        let parts = to / from;
        refuse_if!(
            shape.pop().is_none_or(|last| last.differs(parts)),
            Shape(input),
            "{}, but its last dimension must be {parts} to make {} of {}",
            input.with_shape(),
            output.ty,
            input.ty
        )?;
    }
    op.gives(&shape)
}
