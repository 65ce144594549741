//! Matrix products.

use super::hybrid::RowSpread;
use super::weighted::Layer;
use crate::base::{Result, unsupported};
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::source::Lowering;
use crate::model::TensorType::{I16, I32};
use crate::model::options::{
    BatchMatMulOptions, FullyConnectedOptions, FullyConnectedOptionsWeightsFormat,
};

pub fn fully_connected<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, filter] = op.inputs()?;
    let [_, depth] = filter.sizes()?;
    let format = op.options::<FullyConnectedOptions>().weights_format;
    if format != FullyConnectedOptionsWeightsFormat::Default {
        return Err(unsupported!("its weights are in the format {format}"));
    }
    if depth == 0 {
        return Err(unsupported!("{filter} is empty"));
    }
    let layer = Layer {
        input,
        filter,
        bias: op.optional(2),
        channel_axis: 0,
        filter_zero_point: filter.zero_point(),
        rescales_in_floats: !op.is_micro() && filter.ty != I16 && !filter.is_sparse(),
        spread: if filter.is_blockwise() { RowSpread::Asymmetric } else { RowSpread::of(op) },
        row_length: depth,
    };
    let rows = [input.count() / depth, depth];
    let results = layer.apply(op, |input, filter| input.reshape(&rows).times_rows(filter))?;
    Ok(results.reshape(&op.shape()))
}

pub fn batch_matmul<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([left, right], shape) = (op.inputs()?, op.shape());
    let BatchMatMulOptions { adj_x: is_left_flipped, adj_y: is_right_flipped, .. } = op.options();
    let batch = &shape[..shape.len().saturating_sub(2)];
    let product = |left: HloValue<'a>, right: HloValue<'a>| {
        let left_axis = usize::from(!is_left_flipped);
        let right_axis = usize::from(is_right_flipped);
        if right.rank() == 2 {
            return left.dot(right, 0, [left.rank().saturating_sub(2) + left_axis, right_axis]);
        }
        let [left, right] = [left, right].map(|matrices| {
            let own = matrices.shape();
            matrices.broadcast(&[batch, &own[own.len().saturating_sub(2)..]].concat())
        });
        left.dot(right, batch.len(), [batch.len() + left_axis, batch.len() + right_axis])
    };
    if op.output()?.ty == I32 {
        return Ok(product(left.value().convert(I32), right.value().convert(I32)));
    }
    if left.ty.is_integer() {
        // Refuses per-axis scales, since this kernel reads only one scale for each operand.
        right.scale()?;
    } else if right.ty.is_integer() && (is_left_flipped || right.is_blockwise()) {
        return Err(unsupported!("it has integer weights, and blocks or an adjoint input"));
    }
    let layer = Layer {
        input: left,
        filter: right,
        bias: None,
        channel_axis: right.axis(if is_right_flipped { -2 } else { -1 })?,
        filter_zero_point: right.zero_point(),
        rescales_in_floats: false,
        spread: RowSpread::of(op),
        row_length: left.shape().last().copied().unwrap_or(1),
    };
    layer.apply(op, product)
}
