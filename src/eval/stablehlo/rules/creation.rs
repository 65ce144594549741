//! Ops that make a tensor from a shape, or a shape from a tensor.

use crate::base::Result;
use crate::eval::stablehlo::build::{HloValue, Shape};
use crate::eval::stablehlo::source::Lowering;
use crate::model::TensorType::I32;

pub fn shape<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.builder.list(op.output()?.ty, op.input(0)?.shape()))
}

pub fn rank<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.builder.scalar(I32, op.input(0)?.rank() as i64))
}

pub fn fill<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.input(1)?.value().reshape(&[]).broadcast(&op.shape()))
}

pub fn zeros_like<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.builder.splat(&op.output()?.program_type()?, 0))
}

pub fn range<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [start, _, step] = op.inputs()?;
    Ok(op.builder.iota(start.ty, &op.shape(), 0) * step.value() + start.value())
}

pub fn broadcast_args<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let rank = op.output()?.count();
    let [left, right] =
        op.values()?.map(|sizes| sizes.pad(sizes.scalar(1), &[[rank - sizes.size(0), 0, 0]]));
    Ok(left.compare("EQ", 1).select(right, left))
}

pub fn broadcast_to<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    Ok(op.input(0)?.value().broadcast(&op.shape()))
}

/// Broadcasts the input along a new dimension before each of its own, and merges each such pair.
pub fn tile<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, shape) = (op.input(0)?, op.shape());
    let pair = |(own, tiled): (i64, &i64)| [tiled.checked_div(own).unwrap_or(0), own];
    let pairs: Shape = input.shape().into_iter().zip(&shape).flat_map(pair).collect();
    let axes: Vec<_> = (0..input.rank()).map(|axis| 2 * axis + 1).collect();
    Ok(input.value().broadcast_along(&axes, &pairs).reshape(&shape))
}

pub fn matrix_diag<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [diagonal] = op.values()?;
    Ok(is_diagonal(op)?.select(diagonal.expand(diagonal.rank()), 0))
}

pub fn matrix_set_diag<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([matrices, diagonal], last) = (op.values()?, op.input(1)?.axis(-1)?);
    // A matrix with more rows than columns has rows that the diagonal does not reach.
    let mut amounts = vec![[0; 3]; last + 1];
    amounts[last][1] = matrices.size(last) - diagonal.size(last);
    let by_row = diagonal.pad(diagonal.scalar(0), &amounts).expand(last + 1);
    Ok(is_diagonal(op)?.select(by_row, matrices))
}

/// Where the row of an element of the output equals its column.
fn is_diagonal<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let output = op.output()?;
    let [rows, columns] = [output.axis(-2)?, output.axis(-1)?]
        .map(|axis| op.builder.iota(I32, &output.shape(), axis));
    Ok(rows.compare("EQ", columns))
}
