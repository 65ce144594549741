//! Primitives that read or write at positions which a tensor gives.

use smallvec::smallvec;

use super::formula::Formula;
use super::operation::{Axes, Operation, Primitive, other_axes, primitive};
use super::strided::{Axis, Transfer, View};
use super::words;
use crate::base::{Result, invalid};
use crate::eval::value::{Shape, Value};
use crate::ir::Attribute;

/// How the second operand of a gather or a scatter lists positions in the first.
struct Positions {
    /// Where the first coordinate of each position lies.
    batch: View,
    /// The distance from one coordinate to the next.
    stride: isize,
    /// The dimension of the first operand that each coordinate is for.
    indexed: Axes,
}

impl Positions {
    fn new(op: &Operation<'_>, indexed: &str) -> Result<Self> {
        let indexed = op.axes(indexed, op.operands[0].rank())?;
        let mut batch = View::of(&op.operands[1].shape);
        let axis = op.axis("index_vector_dim", batch.axes.len() + 1)?;
        let vector =
            if axis < batch.axes.len() { batch.axes.remove(axis) } else { Axis::repeating(1) };
        op.require(vector.size == indexed.len())?;
        Ok(Self { batch, stride: vector.stride, indexed })
    }

    /// Each dimension that the position at `place` indexes, with its coordinate.
    fn coordinates(&self, indices: &Value, place: isize) -> impl Iterator<Item = (usize, i64)> {
        let coordinate = move |step| words::integer(indices, (place + step * self.stride) as usize);
        self.indexed.iter().copied().zip((0..).map(coordinate))
    }
}

pub fn gather(op: &Operation<'_>) -> Result<Primitive> {
    let (input, result) = (&op.operands[0], op.result().clone());
    let positions = Positions::new(op, "start_index_map")?;
    let sizes = op.list("slice_sizes", input.rank(), 0);
    let collapsed = op.axes("collapsed_slice_dims", input.rank())?;
    let offsets = op.axes("offset_dims", result.rank())?;
    let (source, target) = (View::of(&input.shape), View::of(&result.shape));
    let (slice, places) =
        (target.along(&offsets), target.along(&other_axes(&offsets, result.rank())));
    let mut taken = source.along(&other_axes(&collapsed, input.rank()));
    let fits = |(&size, &whole): (&i64, &usize)| (0..=whole as i64).contains(&size);
    op.require(sizes.iter().zip(&input.shape).all(fits) && input.ty == result.ty)?;
    op.require(collapsed.iter().all(|&axis| sizes[axis] == 1) && offsets.is_sorted())?;
    taken.axes.iter_mut().zip(&slice.axes).for_each(|(taken, slice)| taken.size = slice.size);
    let transfer = Transfer::new(&taken, &slice);

    Ok(primitive(move |operands| {
        let mut gathered = Value::zeros(result.ty, &result.shape);
        for (position, place) in positions.batch.places().zip(places.places()) {
            let mut start = 0;
            for (axis, coordinate) in positions.coordinates(&operands[1], position) {
                let Axis { size, stride } = source.axes[axis];
                start += coordinate.clamp(0, size as i64 - sizes[axis]) as isize * stride;
            }
            transfer.run(&operands[0], start, &mut gathered, place);
        }
        gathered
    }))
}

/// The elements of an update that would land outside of the tensor are left out.
pub fn scatter(op: &Operation<'_>, merge: Formula) -> Result<Primitive> {
    let (input, updates) = (&op.operands[0], &op.operands[2]);
    let positions = Positions::new(op, "scatter_dims_to_operand_dims")?;
    let window_axes = op.axes("update_window_dims", updates.rank())?;
    let spanned = other_axes(&op.axes("inserted_window_dims", input.rank())?, input.rank());
    let all = View::of(&updates.shape);
    let starts = all.along(&other_axes(&window_axes, updates.rank()));
    op.require(spanned.len() == window_axes.len() && starts.shape() == positions.batch.shape())?;
    op.require(input == op.result() && input.ty == updates.ty)?;
    // One update, with a dimension for each of the input.
    let mut window = View::repeating(&Shape::from_elem(1, input.rank()));
    for (&axis, &own) in spanned.iter().zip(&window_axes) {
        window.axes[axis] = all.axes[own];
    }

    Ok(primitive(move |mut operands| {
        let mut merged = operands.remove(0);
        let (indices, updates) = (&operands[0], &operands[1]);
        for (position, start) in positions.batch.places().zip(starts.places()) {
            let mut corner = vec![0; window.axes.len()];
            positions.coordinates(indices, position).for_each(|(axis, at)| corner[axis] = at);
            let (from, to) = overlap(View { start, ..window.clone() }, merged.shape(), &corner);
            let new = merge.map(&[to.read(&merged), from.read(updates)], &to.shape());
            to.write(&new[0], &mut merged);
        }
        merged
    }))
}

/// The part of `window` that lies in a tensor of `shape` if it is put at `corner`, and its place.
fn overlap(mut window: View, shape: &[usize], corner: &[i64]) -> (View, View) {
    let mut place = View::of(shape);
    for (axis, &at) in corner.iter().enumerate() {
        let inside = |edge: i64| edge.clamp(0, shape[axis] as i64);
        let (first, end) = (inside(at), inside(at.saturating_add(window.axes[axis].size as i64)));
        window.narrow(axis, first.saturating_sub(at) as usize, (end - first) as usize, 1);
        place.narrow(axis, first as usize, (end - first) as usize, 1);
    }
    (window, place)
}

/// Fails unless each element of its first operand is true. The error names the number that the
/// second operand has in the same place.
pub fn require(op: &Operation<'_>) -> Primitive {
    let text = |name| op.attribute(name).and_then(Attribute::as_string).map(ToString::to_string);
    let [subject, reason] = ["subject", "reason"].map(|name| text(name).unwrap_or_default());
    Box::new(move |operands| match operands[0].words::<u8>().iter().position(|&holds| holds == 0) {
        Some(at) => Err(invalid!("{subject} holds {}, {reason}", words::integer(&operands[1], at))),
        None => Ok(smallvec![]),
    })
}
