//! Removes operators that move nothing, and merges those that undo each other's moves.

use crate::ir::{Operator, Tensor};
use crate::model::options::{BatchMatMulOptions, StridedSliceOptions};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::{require, same_numbers};

use super::Clamp;

#[rustfmt::skip]
const MAY_ONLY_RESHAPE: &[&str] = &[
    "tfl.reshape", "tfl.squeeze", "tfl.expand_dims", "tfl.pack", "tfl.unpack", "tfl.transpose",
    "tfl.concatenation", "tfl.slice", "tfl.strided_slice", "tfl.pad", "tfl.padv2", "tfl.mirror_pad",
    "tfl.tile", "tfl.broadcast_to",
];

pub const RULES: &[Rule] = &[
    simplifying("drop-no-op", MAY_ONLY_RESHAPE, drop_no_op),
    simplifying("merge-reshapes", MAY_ONLY_RESHAPE, merge_reshapes),
    simplifying("merge-transposes", &["tfl.transpose"], merge_transposes),
    simplifying("transpose-into-product", &["tfl.batch_matmul"], transpose_into_product),
];

/// The input of an operator that gives the same elements in the same order.
fn reshaped(op: Operator<'_>) -> Option<Tensor<'_>> {
    let (input, output) = (op.input(0)?, op.output(0)?);
    let are_all =
        |position, number| Some(op.input(position)?.integers()?.iter().all(|&it| it == number));
    let keeps_count = || Some(input.ty().element_count()? == output.ty().element_count()?);
    let is_reshape = match op.def.code? {
        RESHAPE | SQUEEZE | EXPAND_DIMS => true,
        PACK => op.inputs().len() == 1,
        UNPACK => op.outputs().len() == 1,
        CONCATENATION => op.inputs().len() == 1 && Clamp::fused_in(op)? == Clamp::NONE,
        PAD | PADV2 | MIRROR_PAD => are_all(1, 0)?,
        TILE => are_all(1, 1)?,
        SLICE | BROADCAST_TO => keeps_count()?,
        STRIDED_SLICE => {
            keeps_count()? && are_all(3, 1)? && !op.options_as::<StridedSliceOptions>()?.offset
        }
        TRANSPOSE => {
            let shape = input.ty().shape()?;
            order(op)?.into_iter().filter(|&axis| shape[axis] != 1).is_sorted()
        }
        _ => false,
    };
    (is_reshape && same_numbers(input.ty(), output.ty())).then_some(input)
}

/// The permutation of a transpose.
fn order(transpose: Operator<'_>) -> Option<Vec<usize>> {
    let (axes, rank) = (transpose.input(1)?.integers()?, transpose.input(0)?.rank()?);
    require(axes.len() == rank)?;
    Some(axes.into_iter().map(|axis| axis.rem_euclid(rank as i64) as usize).collect())
}

/// Whether two tensors with equally many elements have one shape, whatever the inputs' sizes.
fn have_one_shape(first: Tensor<'_>, second: Tensor<'_>) -> bool {
    let open_sizes = first.ty().shape().map(|shape| shape.iter().filter(|&&size| size < 0).count());
    first.ty().shape() == second.ty().shape() && open_sizes.is_some_and(|count| count <= 1)
}

fn drop_no_op(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let input = reshaped(op)?;
    // Only a reshape or a transpose can swap two dynamic sizes.
    require(have_one_shape(input, op.output(0)?) || !op.is(RESHAPE) && !op.is(TRANSPOSE))?;
    patch.replace([patch.wire(input)])
}

fn merge_reshapes(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (first, output) = (reshaped(reshaped(op)?.source()?)?, op.output(0)?);
    let input = patch.wire(first);
    patch.replace([match output.sizes() {
        _ if have_one_shape(first, output) => input,
        _ if op.is(RESHAPE) => patch.add(patch.like(op), &[input, patch.wire(op.input(1)?)]),
        sizes => input.reshape(sizes?),
    }])
}

fn merge_transposes(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let earlier = op.input(0)?.made_by(TRANSPOSE)?;
    let (first, second, input) = (order(earlier)?, order(op)?, patch.wire(earlier.input(0)?));
    let both: Vec<_> =
        second.iter().map(|&axis| Some(*first.get(axis)? as i32)).collect::<Option<_>>()?;
    patch.replace([if both.is_sorted() {
        input
    } else {
        input.with("tfl.transpose", patch.list(&both))
    }])
}

/// Only the right operand, since XNNPACK takes no product whose left one is transposed. A reshape
/// that only regroups the matrices may stand between the two.
fn transpose_into_product(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let [left, right] = op.operands()?;
    let reshape = right.made_by(RESHAPE).and_then(|reshape| reshape.input(0));
    let transposed = reshape.unwrap_or(right);
    let transpose = transposed.made_by(TRANSPOSE).filter(|_| right.is_float())?;
    let (mut order, mut matrices) = (order(transpose)?, patch.wire(transpose.input(0)?));
    order.last_chunk_mut::<2>()?.reverse();
    require(order.is_sorted())?;
    if reshape.is_some() {
        let mut shape = right.sizes()?.to_vec();
        require(shape.last_chunk::<2>() == transposed.sizes()?.last_chunk())?;
        shape.last_chunk_mut::<2>()?.reverse();
        matrices = matrices.reshape(&shape);
    }
    let state = patch.like(op).attribute("adj_y", !op.options_as::<BatchMatMulOptions>()?.adj_y);
    patch.replace([patch.add(state, &[patch.wire(left), matrices])])
}
