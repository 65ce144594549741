//! Along which dimensions of its operands an op treats each index on its own.

use crate::model::options::BatchMatMulOptions;
use crate::ops::rules::{indexing, slicing};
use crate::ops::view::{Op, Step, Stop};

/// One dimension of one operand.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    /// The position of the operand.
    pub operand: usize,
    pub axis: usize,
    pub rank: usize,
}

/// A group of dimensions, at most one of each operand, that the op walks in step. It combines index
/// `i` of one only with index `i` of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// A lane that operands share. Dimensions with the same number belong to the same lane.
    Common(usize),
    /// A dimension that no other operand has a counterpart of.
    Own { operand: usize, axis: usize },
}

type Found = Step<Option<Lane>>;

impl Dimension {
    fn own_if(self, is_apart: bool) -> Found {
        Ok(is_apart.then_some(Lane::Own { operand: self.operand, axis: self.axis }))
    }

    /// 1 for the last dimension.
    fn distance_to_end(self) -> usize {
        self.rank - self.axis
    }

    /// Whether it belongs to the operand that holds the data, and not to weights or parameters.
    fn is_of_data(self, op: &Op<'_>) -> bool {
        self.operand == op.def.operands.position("input").unwrap_or(0)
    }
}

pub fn none(_: &Op<'_>, _: Dimension) -> Found {
    Ok(None)
}

pub fn any(op: &Op<'_>, dimension: Dimension) -> Found {
    dimension.own_if(dimension.is_of_data(op))
}

pub fn first(op: &Op<'_>, dimension: Dimension) -> Found {
    dimension.own_if(dimension.is_of_data(op) && dimension.axis == 0)
}

pub fn all_but_last<const N: usize>(op: &Op<'_>, dimension: Dimension) -> Found {
    dimension.own_if(dimension.is_of_data(op) && dimension.distance_to_end() > N)
}

/// The second operand names the dimensions that the op works along.
pub fn all_but_named(op: &Op<'_>, dimension: Dimension) -> Found {
    let [input, axes] = op.inputs()?;
    let mut is_named = false;
    for axis in axes.values()? {
        is_named |= input.axis(axis)? == dimension.axis;
    }
    dimension.own_if(dimension.is_of_data(op) && !is_named)
}

pub fn keys(op: &Op<'_>, dimension: Dimension) -> Found {
    dimension.own_if(op.def.operands.name(dimension.operand) == Some("keys"))
}

pub fn aligned(_: &Op<'_>, dimension: Dimension) -> Found {
    Ok(Some(Lane::Common(dimension.axis)))
}

pub fn aligned_at_end(_: &Op<'_>, dimension: Dimension) -> Found {
    Ok(Some(Lane::Common(dimension.distance_to_end())))
}

pub fn matrix_product(op: &Op<'_>, dimension: Dimension) -> Found {
    let BatchMatMulOptions { adj_x, adj_y, .. } = op.options();
    let is_depth_last = if dimension.operand == 0 { !adj_x } else { adj_y };
    match dimension.distance_to_end() {
        1 => dimension.own_if(!is_depth_last),
        2 => dimension.own_if(is_depth_last),
        _ => aligned_at_end(op, dimension),
    }
}

/// The batch dimension of each input and each state of a recurrent op.
pub fn recurrent(op: &Op<'_>, dimension: Dimension) -> Found {
    let batch_axis = match op.def.operands.name(dimension.operand) {
        Some("input" | "aux_input") => usize::from(op.is_time_major() == Some(true)),
        Some("previous_output" | "previous_state") => 0,
        _ if op.def.operands.is_state(dimension.operand) => 0,
        _ => return Ok(None),
    };
    Ok((dimension.axis == batch_axis).then_some(Lane::Common(0)))
}

/// The dimensions that `SLICE` takes whole.
pub fn unsliced(op: &Op<'_>, dimension: Dimension) -> Found {
    let ([input, begin, size], axis) = (op.inputs()?, dimension.axis);
    let takes_rest = size.value_at(axis).is(-1) || size.value_at(axis).is(input.size(axis));
    dimension.own_if(dimension.is_of_data(op) && begin.value_at(axis).is(0) && takes_rest)
}

/// The dimensions that `STRIDED_SLICE` takes whole and in their order.
pub fn uncut(op: &Op<'_>, dimension: Dimension) -> Found {
    if !dimension.is_of_data(op) {
        return Ok(None);
    }
    let (cut, size) = (cut(op, dimension)?, op.input(0)?.size(dimension.axis));
    dimension.own_if(cut.start.is(0) && cut.stride.is(1) && cut.count.is(size))
}

fn cut(op: &Op<'_>, dimension: Dimension) -> Step<slicing::Cut> {
    let (cuts, _) = slicing::cuts(op)?;
    cuts.get(dimension.axis).copied().ok_or(Stop::Unknown)
}

/// The dimensions that the update fills, so that the kernel clamps its start to 0.
pub fn wholly_updated(op: &Op<'_>, dimension: Dimension) -> Found {
    let ([input, update], axis) = (op.inputs()?, dimension.axis);
    let is_filled = dimension.operand < 2 && input.size(axis).is(update.size(axis));
    Ok(is_filled.then_some(Lane::Common(axis)))
}

pub fn gather(op: &Op<'_>, dimension: Dimension) -> Found {
    let (gathered, batch_dims) = indexing::gather_axes(op)?;
    if dimension.axis < batch_dims {
        return aligned(op, dimension);
    }
    dimension.own_if(!dimension.is_of_data(op) || dimension.axis != gathered)
}

pub fn gather_nd(op: &Op<'_>, dimension: Dimension) -> Found {
    if !dimension.is_of_data(op) {
        return dimension.own_if(dimension.distance_to_end() > 1);
    }
    let indexed = op.input(1)?.shape()?.pop().and_then(|depth| depth.index());
    dimension.own_if(dimension.axis >= indexed.ok_or(Stop::Unknown)?)
}

// Each function below is a `SizeEntry`. Some ops have an operand that lists sizes, such as the
// `size` of `SLICE`. The function finds the element of that operand which belongs to `dimension`.

pub fn same_axis(_: &Op<'_>, dimension: Dimension) -> Step<Option<usize>> {
    Ok(Some(dimension.axis))
}

pub fn broadcast_axis(op: &Op<'_>, dimension: Dimension) -> Step<Option<usize>> {
    Ok((op.input(1)?.count() - dimension.distance_to_end()).index())
}

pub fn entry_of_cut(op: &Op<'_>, dimension: Dimension) -> Step<Option<usize>> {
    Ok(cut(op, dimension)?.entry)
}
