//! Products of matrices.

use super::options::activation_among;
use super::scales;
use super::{quant_spec, weights};
use crate::model::TensorType::{F32, I2, I4, I8, I16, U8};
use crate::model::options::ActivationFunctionType::{self, Relu, Relu6, ReluN1To1};
use crate::model::options::{
    BatchMatMulOptions, FullyConnectedOptions, FullyConnectedOptionsWeightsFormat,
};
use crate::ops::view::{Arg, Int, Judged, Step, broadcast_shapes, fault, refuse_if, volume};

pub fn fully_connected(op: &mut Judged<'_>) -> Step {
    let options: FullyConnectedOptions = op.options();
    let ([input, filter], bias) = (op.inputs()?, op.optional(2));
    let is_shuffled = options.weights_format != FullyConnectedOptionsWeightsFormat::Default;
    op.has_results(if is_shuffled { 2 } else { 1 }, "weights_format")?;
    let [units, depth] = filter.sizes()?;
    if let Some(bias) = bias {
        refuse_if!(
            bias.count().differs(units),
            Shape(bias),
            "{}, but {filter} has {units} units",
            bias.with_shape()
        )?;
    }
    quant_spec::check(op, input, filter)?;
    let is_hybrid = input.ty == F32 && filter.ty != F32;
    if is_hybrid && filter.tensor.parameter_tensors().next().is_none() {
        scales::reads_scale_of(op, filter);
        weights::scales_along(op, filter, 0);
    }
    if !is_hybrid {
        let activation =
            activation_among(op, &[ActivationFunctionType::None, Relu, ReluN1To1, Relu6]);
        op.enforce_if(!op.is_micro(), activation)?;
    }
    if is_hybrid || matches!(filter.ty, I2 | I4) {
        scales::is_symmetric_throughout(filter)?;
    }
    if input.ty != F32 && !filter.tensor.has_block_shape() {
        check_dense_scales(op, input, filter, bias)?;
    }

    let rows = if depth.is(0) { leading(input)? } else { input.count() / depth };
    op.costs(rows * units * depth);
    if options.keep_num_dims {
        input.has_least_rank(1)?;
        let mut shape = input.shape()?;
        let last = shape.len() - 1;
        input.matches(last, filter, 1)?;
        shape[last] = units;
        return op.gives(&shape);
    }
    let has_whole_rows = refuse_if!(
        (input.count() % depth).differs(0),
        Shape(input),
        "{}, which makes no whole rows of the {depth} elements that {filter} takes",
        input.with_shape()
    );
    // An input with less than a row is a placeholder that the app resizes. The result is empty.
    if rows.is(0) {
        op.tolerate(has_whole_rows);
    } else {
        op.miscomputes_unless(has_whole_rows);
    }
    op.gives(&[rows, units])
}

/// The product of all sizes but the last.
fn leading(input: Arg<'_>) -> Step<Int> {
    let mut shape = input.shape()?;
    shape.pop();
    Ok(volume(&shape))
}

fn check_dense_scales(
    op: &mut Judged<'_>,
    input: Arg<'_>,
    filter: Arg<'_>,
    bias: Option<Arg<'_>>,
) -> Step {
    weights::has_channel_scales(input, filter, filter.size(0))?;
    if filter.scale_count() == 1 {
        weights::has_bias_scale(op, input, filter, bias)?;
    } else if let Some(axis) = filter.affine().map(|affine| affine.dimension) {
        refuse_if!(
            axis != 0,
            Quantization(filter),
            "{filter} is quantized along dimension {axis}, but its units are dimension 0"
        )?;
        weights::reads_as_symmetric(op, filter);
    }
    scales::fits_activation(op)?;
    let Some(output) = op.output(0) else { return Ok(()) };
    if (input.ty, output.ty) == (U8, I16) {
        filter.has_type(U8)?;
    }
    if output.ty == I16 {
        weights::check_int16(op, input, bias)?;
    }
    scales::reads_scale_of(op, output);
    weights::adds_bias(op, input, filter, bias);
    Ok(())
}

pub fn batch_matmul(op: &mut Judged<'_>) -> Step {
    let [lhs, rhs] = op.inputs()?;
    lhs.has_rank(2..=5)?;
    rhs.has_rank(2..=5)?;
    if lhs.ty == I16 {
        op.all_inputs().chain(op.output(0)).try_for_each(scales::is_symmetric)?;
    }
    check_product_scales(op, lhs, rhs)?;
    let (left, right) = (lhs.shape()?, rhs.shape()?);
    let (left_batch, right_batch) = (left.len() - 2, right.len() - 2);
    let mut shape =
        broadcast_shapes(&left[..left_batch], &right[..right_batch]).ok_or_else(|| {
            let (left, right) = (lhs.with_shape(), rhs.with_shape());
            fault!(Shape(rhs), "{left} and {right}, whose batch dimensions do not broadcast")
        })?;
    let options: BatchMatMulOptions = op.options();
    let (adj_x, adj_y) = (usize::from(options.adj_x), usize::from(options.adj_y));
    let (left_depth, right_depth) = (left_batch + 1 - adj_x, right_batch + adj_y);
    rhs.matches(right_depth, lhs, left_depth)?;
    shape.extend([left[left_batch + adj_x], right[right_batch + 1 - adj_y]]);
    op.costs(volume(&shape) * left[left_depth].or(right[right_depth]));
    op.gives(&shape)
}

fn check_product_scales(op: &mut Judged<'_>, lhs: Arg<'_>, rhs: Arg<'_>) -> Step {
    let is_hybrid = lhs.ty == F32 && rhs.ty != F32;
    if is_hybrid {
        scales::reads_scale_of(op, rhs);
        return scales::is_symmetric_throughout(rhs);
    }
    // The kernel gives INT32 sums as they are.
    let rescaled = op.output(0).filter(|output| matches!(output.ty, I8 | I16));
    let Some(output) = rescaled else { return Ok(()) };
    op.miscomputes_unless([lhs, output].into_iter().try_for_each(scales::has_usable_scale));
    scales::reads_scale_of(op, rhs);
    op.tolerate(refuse_if!(
        rhs.scale_count() > 1,
        Quantization(rhs),
        "{rhs} has a scale for each channel, which needs a delegate; LiteRT's own kernel gives zeros"
    ));
    Ok(())
}
