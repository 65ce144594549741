//! Ops that keep every element, and change the shape or the order.

use super::elementwise::common_shape;
use super::options::{at_most, no_activation, positive};
use super::reduction::axis_set;
use super::scales;
use crate::model::TensorType::{I32, U8};
use crate::model::options::{
    ConcatenationOptions, PackOptions, ReshapeOptions, ReverseSequenceOptions, SplitOptions,
    SplitVOptions, SqueezeOptions, UnpackOptions,
};
use crate::ops::view::{Arg, Int, Ints, Judged, Step, Stop, fault, refuse_if, volume};

/// The most dimensions that the runtime has room for in options, and in some kernels.
const MOST_DIMENSIONS: usize = 8;

pub fn reshape(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    // The kernel falls back on the options unless the operand is a vector of INT32.
    let operand = op.optional(1).filter(|shape| shape.ty == I32 && !shape.rank().differs(1));
    let mut shape: Ints = match operand {
        _ if op.is_micro() => op.given_output(0)?.tensor.shape.iter().map(|&n| n.into()).collect(),
        Some(operand) => operand.values()?,
        None => op.options::<ReshapeOptions>().new_shape.iter().map(Int::from).collect(),
    };
    // Old converters wrote the shape of a scalar as [0].
    if operand.is_none() && shape[..] == [Int::ZERO] {
        shape.clear();
    }
    let asked = shape.clone();
    let open = shape.iter().position(|size| size.is(-1));
    if let Some(open) = open {
        shape[open] = Int::ONE;
    }
    let is_negative = shape.iter().any(|size| size.is_below(0));
    refuse_if!(is_negative, Value, "shape is {asked:?}, but may hold only one -1 and sizes")?;

    let (count, held) = (input.count(), volume(&shape));
    if let Some(open) = open {
        shape[open] =
            if held.is(0) { filled(&input.shape()?) / filled(&shape) } else { count / held };
        refuse_if!(
            count.differs(volume(&shape)),
            Shape(input),
            "{input} has {count} elements, but shape {asked:?} needs a multiple of {held}"
        )?;
    } else if count.differs(held) && op.is_micro() {
        let output = op.given_output(0)?;
        return Err(fault!(
            StoredShape(output),
            "{output} is stored with shape {asked:?}, but {input} has {count} elements, and \
             TFLite Micro goes by the stored shape"
        ));
    } else if count.differs(held) {
        let is_rebatched = input.size(0).differs(*shape.first().unwrap_or(&Int::UNKNOWN))
            && (count / input.size(0) * shape[0]).is(held);
        let hint = if is_rebatched {
            "; if the batch size was changed, use `tflir edit --batch`"
        } else {
            ""
        };
        return Err(fault!(
            Shape(input),
            "{input} has {count} elements, but shape {asked:?} holds {held}{hint}"
        ));
    }
    op.gives(&shape)
}

/// The product of the sizes that are not 0.
fn filled(shape: &[Int]) -> Int {
    shape.iter().copied().filter(|size| !size.is(0)).product()
}

pub fn squeeze(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let axes = at_most(MOST_DIMENSIONS, &op.options::<SqueezeOptions>().squeeze_dims)?;
    input.has_rank(0..=MOST_DIMENSIONS)?;
    let mut shape = input.shape()?;
    if axes.is_empty() {
        if !input.count().is_known() {
            return Err(Stop::Unknown);
        }
        shape.retain(|size| !size.is(1));
        return op.gives(&shape);
    }
    let squeezed = axis_set(input, &axes.into_iter().map(Int::from).collect::<Ints>())?;
    for axis in (0..shape.len()).rev().filter(|axis| squeezed >> axis & 1 == 1) {
        let size = shape.remove(axis);
        refuse_if!(
            size.differs(1),
            Shape(input),
            "squeeze_dims names dimension {axis} of {input}, which is {size} and not 1"
        )?;
    }
    op.gives(&shape)
}

pub fn expand_dims(op: &mut Judged<'_>) -> Step {
    let [input, axis] = op.inputs()?;
    axis.has_count(1)?;
    let mut shape = input.shape()?;
    if !axis.value().is_known() {
        return op.gives(&Ints::from_elem(Int::UNKNOWN, shape.len() + 1));
    }
    shape.insert(new_axis(input, axis.value())?, Int::ONE);
    op.gives_exactly(&shape)
}

/// Where a dimension goes that is added to those of `input`.
pub(super) fn new_axis(input: Arg<'_>, axis: Int) -> Step<usize> {
    let rank = input.rank() + 1;
    let position = if axis.is_below(0) { axis + rank } else { axis };
    refuse_if!(
        position.is_below(0) || position.is_above(rank - 1),
        Value,
        "axis {axis} is out of range for a result of {rank} dimensions"
    )?;
    if !rank.is_known() {
        return Err(Stop::Unknown);
    }
    position.index().ok_or(Stop::Unknown)
}

pub fn transpose(op: &mut Judged<'_>) -> Step {
    let [input, perm] = op.inputs()?;
    input.has_rank(0..=if op.is_micro() { 5 } else { MOST_DIMENSIONS })?;
    perm.covers_dimensions_of(input)?;
    let order = perm.values_as_int32()?;
    let mut shape = Ints::new();
    for &axis in &order {
        let is_known = axis.is_known() && input.rank().is_known();
        shape.push(if is_known { input.size(input.axis(axis)?) } else { Int::UNKNOWN });
    }
    op.gives(&shape)?;
    let distinct = axis_set(input, &order)?.count_ones() as usize;
    op.miscomputes_unless(refuse_if!(
        distinct < order.len(),
        Value(perm),
        "{perm} is {order:?}, which names a dimension twice"
    ));
    Ok(())
}

pub fn concatenation(op: &mut Judged<'_>) -> Step {
    no_activation(op)?;
    let ConcatenationOptions { axis, .. } = op.options();
    if op.is_micro() {
        let count = op.input_count();
        refuse_if!(
            count > 10,
            Operands,
            "it has {count} inputs, but TFLite Micro takes at most 10"
        )?;
    }
    if let Some(output) = op.output(0).filter(|output| output.ty == U8) {
        let mut computed = op.all_inputs().filter(|input| !input.is_constant());
        let keeps_steps = computed.try_for_each(|input| scales::keeps_steps(input, output));
        drop(computed);
        op.tolerate(keeps_steps);
    }
    // The kernel joins scalars into a vector, if all of them are constant.
    let is_known_scalar = |input: Arg<'_>| input.rank().is(0) && input.has_values();
    if axis == 0 && op.input_count() > 0 && op.all_inputs().all(is_known_scalar) {
        return op.gives(&[op.input_count().into()]);
    }
    concatenate(op, axis)
}

pub(super) fn concatenate(op: &mut Judged<'_>, axis: i64) -> Step {
    let first = op.all_inputs().find(|input| input.rank().is_known()).unwrap_or(op.input(0)?);
    let (axis, mut shape) = (first.axis(axis)?, first.shape()?);
    shape[axis] = Int::UNKNOWN;
    for position in 0..op.input_count() {
        let input = op.input(position)?;
        let fits = refuse_if!(
            input.differs_from(&shape),
            Shape(input),
            "{} and {}, but they may differ only in dimension {axis}",
            first.with_shape(),
            input.with_shape()
        );
        if fits.is_err() && op.is_micro() {
            // TFLite Micro does not compare the shapes, and copies from the wrong places.
            op.miscomputes_unless(fits);
            return Ok(());
        }
        fits?;
        for (other, size) in shape.iter_mut().enumerate().filter(|&(other, _)| other != axis) {
            *size = size.or(input.size(other));
        }
    }
    shape[axis] = op.all_inputs().map(|input| input.size(axis)).sum();
    op.gives(&shape)
}

pub fn pack(op: &mut Judged<'_>) -> Step {
    let (count, PackOptions { values_count: wanted, axis }) = (op.input_count(), op.options());
    refuse_if!(
        Int::from(count).differs(wanted),
        Option,
        "values_count is {wanted}, but the number of inputs is {count}"
    )?;
    let mut shape = common_shape(op)?;
    shape.insert(new_axis(op.input(0)?, axis.into())?, count.into());
    op.gives(&shape)
}

pub fn unpack(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let UnpackOptions { num: count, axis } = op.options();
    op.has_results(count, "num")?;
    refuse_if!(input.count().is(0), Shape(input), "{}, but must not be empty", input.with_shape())?;
    let (axis, mut shape) = (input.axis(axis)?, input.shape()?);
    let size = shape.remove(axis);
    refuse_if!(
        size.differs(count),
        Shape(input),
        "num is {count}, but dimension {axis} of {input} is {size}"
    )?;
    op.gives_all(&shape)
}

pub fn split(op: &mut Judged<'_>) -> Step {
    let [axis, input] = op.inputs()?;
    let count = positive("num_splits", op.options::<SplitOptions>().num_splits)?;
    op.has_results(count, "num_splits")?;
    let axis = split_axis(op, input, axis)?;
    let mut shape = input.shape()?;
    let size = shape[axis];
    refuse_if!(
        (size % count).differs(0),
        Shape(input),
        "dimension {axis} of {input} is {size}, which does not split into {count} equal parts"
    )?;
    shape[axis] = size / count;
    op.gives_all(&shape)
}

pub fn split_v(op: &mut Judged<'_>) -> Step {
    let [input, size_splits, axis] = op.inputs()?;
    op.has_results(op.options::<SplitVOptions>().num_splits, "num_splits")?;
    size_splits.has_shape(&[op.result_count().into()])?;
    let axis = split_axis(op, input, axis)?;
    let mut shape = input.shape()?;
    let total = shape[axis];
    let mut sizes = size_splits.values_up_to(op.result_count())?;
    let open = sizes.iter().position(|size| size.is(-1));
    // Adding 1 takes the -1 of an open size back out of the sum.
    let given = sizes.iter().copied().sum::<Int>() + usize::from(open.is_some());
    refuse_if!(
        if open.is_some() { given.is_above(total) } else { given.differs(total) },
        Value(size_splits),
        "{size_splits} adds up to {given}, but dimension {axis} of {input} is {total}"
    )?;
    if let Some(open) = open {
        sizes[open] = total - given;
    }
    for (position, size) in sizes.into_iter().enumerate() {
        shape[axis] = size;
        op.gives_at(position, &shape)?;
    }
    Ok(())
}

/// The dimension to split. If that is unknown, the results still have the rank of the input.
fn split_axis(op: &mut Judged<'_>, input: Arg<'_>, axis: Arg<'_>) -> Step<usize> {
    op.tolerate(axis.has_count(1));
    let value = axis.values_as_int32()?.first().copied().unwrap_or(Int::UNKNOWN);
    if !value.is_known() {
        op.gives_all(&Ints::from_elem(Int::UNKNOWN, input.shape()?.len()))?;
    }
    input.axis(value)
}

pub fn reverse(op: &mut Judged<'_>) -> Step {
    let [input, axes] = op.inputs()?;
    input.has_rank(0..=MOST_DIMENSIONS)?;
    let [count] = axes.sizes()?;
    refuse_if!(
        count.is_above(input.rank()),
        Shape(axes),
        "{axes} has {count} elements, but {}",
        input.with_shape()
    )?;
    op.gives(&input.shape()?)?;
    let values = axes.values()?;
    let set = axis_set(input, &values)?;
    // The axes are neighbours if their bits form one run of ones.
    let run = set.checked_shr(set.trailing_zeros()).unwrap_or(0);
    refuse_if!(
        !(run + 1).is_power_of_two(),
        Value(axes),
        "{axes} is {values:?}, but the kernel reverses only neighbouring dimensions"
    )
}

pub fn reverse_sequence(op: &mut Judged<'_>) -> Step {
    let [input, seq_lengths] = op.inputs()?;
    seq_lengths.has_rank(1..=1)?;
    let ReverseSequenceOptions { seq_dim: sequence, batch_dim: batch } = op.options();
    refuse_if!(
        sequence == batch || sequence.min(batch) < 0,
        Option,
        "seq_dim is {sequence} and batch_dim is {batch}, but they must differ and not be negative"
    )?;
    input.axis(sequence)?;
    seq_lengths.matches(0, input, input.axis(batch)?)?;
    op.gives(&input.shape()?)
}

pub fn densify(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let is_sparse = input.tensor.sparsity().is_some();
    refuse_if!(
        !is_sparse || !input.is_constant(),
        Operands(input),
        "{input} must be a sparse constant"
    )?;
    op.gives(&input.shape()?)
}
