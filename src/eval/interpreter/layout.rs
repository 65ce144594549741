//! Primitives that move elements to places which are known in advance.

use super::operation::{Operation, Primitive, Shaped, primitive};
use super::strided::{Axis, Transfer, View};
use super::{formula, words};
use crate::base::Result;
use crate::eval::value::{Shape, Value, width};
use crate::model::TensorType;

/// Gives one box of its operand.
pub fn read(view: View) -> Primitive {
    primitive(move |operands| view.read(&operands[0]))
}

pub fn transpose(op: &Operation<'_>) -> Result<View> {
    let input = &op.operands[0];
    Ok(View::of(&input.shape).along(&op.axes("permutation", input.rank())?))
}

pub fn broadcast_in_dim(op: &Operation<'_>) -> Result<View> {
    let mut view = View::repeating(&op.result().shape);
    let places = op.axes("broadcast_dimensions", view.axes.len())?;
    for (own, place) in View::of(&op.operands[0].shape).axes.into_iter().zip(places) {
        if own.size != 1 {
            view.axes[place] = own;
        }
    }
    Ok(view)
}

pub fn slice(op: &Operation<'_>) -> View {
    let (mut view, shape) = (View::of(&op.operands[0].shape), &op.result().shape);
    let starts = op.list("start_indices", shape.len(), 0);
    let strides = op.list("strides", shape.len(), 1);
    for (axis, &size) in shape.iter().enumerate() {
        view.narrow(axis, starts[axis] as usize, size, strides[axis] as isize);
    }
    view
}

pub fn reverse(op: &Operation<'_>) -> Result<View> {
    let shape = &op.result().shape;
    let mut view = View::of(shape);
    for axis in op.axes("dimensions", shape.len())? {
        view.narrow(axis, shape[axis].saturating_sub(1), shape[axis], -1);
    }
    Ok(view)
}

/// The numbers from 0 on, and the view that repeats them along all other dimensions.
pub fn iota(op: &Operation<'_>) -> Result<(Value, View)> {
    let Shaped { ty, shape } = op.result();
    op.require(!op.result().is_complex())?;
    let (axis, mut view) = (op.axis("iota_dimension", shape.len())?, View::repeating(shape));
    let size = shape[axis];
    view.axes[axis] = Axis { size, stride: 1 };
    let numbers = Value::from_words(TensorType::U32, &[size], (0..size as u32).collect());
    Ok((formula::convert(&numbers, *ty), view))
}

pub fn concatenate(op: &Operation<'_>) -> Result<Primitive> {
    let Shaped { ty, shape } = op.result().clone();
    let axis = op.axis("dimension", shape.len())?;
    Ok(primitive(move |parts| {
        let (mut joined, mut first) = (Value::zeros(ty, &shape), 0);
        for part in &parts {
            let (mut place, size) = (View::of(&shape), part.shape()[axis]);
            place.narrow(axis, first, size, 1);
            place.write(part, &mut joined);
            first += size;
        }
        joined
    }))
}

/// What is put around the elements of one dimension, and between them.
#[derive(Clone, Copy)]
pub struct Margin {
    /// If it is negative, elements are cut off.
    pub before: i64,
    /// The distance that neighbors get.
    pub spread: i64,
}

/// Which elements of a tensor are kept when it is padded, and where they go.
pub struct Padding {
    shape: Shape,
    kept: View,
    places: View,
}

impl Padding {
    /// The margins after the elements follow from `to`.
    pub fn new(from: &[usize], to: &[usize], margins: impl IntoIterator<Item = Margin>) -> Self {
        let (mut kept, mut places) = (View::of(from), View::of(to));
        for (axis, margin) in margins.into_iter().enumerate() {
            let [before, spread] = [margin.before, margin.spread].map(i128::from);
            let count_below = |place: i128| {
                (place - before + spread - 1).div_euclid(spread).clamp(0, from[axis] as i128)
            };
            let (first, end) = (count_below(0), count_below(to[axis] as i128));
            let count = (end - first) as usize;
            kept.narrow(axis, first as usize, count, 1);
            places.narrow(axis, (before + first * spread) as usize, count, spread as isize);
        }
        Self { shape: to.into(), kept, places }
    }

    pub fn apply(&self, input: &Value, fill: &Value) -> Value {
        let mut padded = View::repeating(&self.shape).read(fill);
        let transfer = Transfer::new(&self.kept, &self.places);
        transfer.run(input, self.kept.start, &mut padded, self.places.start);
        padded
    }
}

pub fn pad(op: &Operation<'_>) -> Primitive {
    let (from, to) = (&op.operands[0].shape, &op.result().shape);
    let [before, between] =
        ["edge_padding_low", "interior_padding"].map(|name| op.list(name, to.len(), 0));
    let margin =
        |(before, between): (i64, i64)| Margin { before, spread: between.saturating_add(1) };
    let padding = Padding::new(from, to, before.into_iter().zip(between).map(margin));
    primitive(move |operands| padding.apply(&operands[0], &operands[1]))
}

pub fn bitcast_convert(op: &Operation<'_>) -> Result<Primitive> {
    let (from, to) = (&op.operands[0], op.result().clone());
    op.require(from.count() * width(from.ty) == to.count() * width(to.ty))?;
    Ok(primitive(move |operands| {
        let mut result = Value::zeros(to.ty, &to.shape);
        result.words_mut::<u8>().copy_from_slice(operands[0].words());
        result
    }))
}

/// The box of `size` in a tensor of `shape` that is nearest to the scalars `starts`.
fn nearest_box(shape: &[usize], size: &[usize], starts: &[Value]) -> View {
    let mut view = View::of(shape);
    for (axis, start) in starts.iter().enumerate() {
        let start = words::integer(start, 0).clamp(0, (shape[axis] - size[axis]) as i64);
        view.narrow(axis, start as usize, size[axis], 1);
    }
    view
}

pub fn dynamic_slice(op: &Operation<'_>) -> Primitive {
    let size = op.result().shape.clone();
    primitive(move |operands| {
        nearest_box(operands[0].shape(), &size, &operands[1..]).read(&operands[0])
    })
}

pub fn dynamic_update_slice() -> Primitive {
    primitive(|mut operands| {
        let (mut updated, update) = (operands.remove(0), operands.remove(0));
        nearest_box(updated.shape(), update.shape(), &operands).write(&update, &mut updated);
        updated
    })
}
