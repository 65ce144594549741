//! Evaluates the ops that shapes are computed with, on small tensors of integers.
//!
//! Each function runs after the op's rule has passed, and is handed the shape of the result.

use std::cmp::Ordering;
use std::ops::Index;

use super::{indexing, layout, reduction, slicing};
use crate::model::TensorType;
use crate::model::options::{ConcatenationOptions, PackOptions, UnpackOptions};
use crate::ops::view::{Arg, Int, Ints, Op, Step, Stop, broadcast_shapes, volume};

/// An index for each dimension of a result. Any other dimension has an unknown index: a rule cannot
/// compare ranks through an operand whose shape is unknown.
#[derive(Clone, Copy)]
struct Position<'a>(&'a [Int]);

impl Index<usize> for Position<'_> {
    type Output = Int;

    fn index(&self, axis: usize) -> &Int {
        self.0.get(axis).unwrap_or(&Int::UNKNOWN)
    }
}

/// Computes each element of a tensor of this shape from its position.
fn build(shape: &[Int], element: impl Fn(Position<'_>) -> Int) -> Step<Ints> {
    let count = volume(shape).index().ok_or(Stop::Unknown)?;
    let mut position = Ints::from_elem(Int::ZERO, shape.len());
    let at = |flat: usize| {
        let mut rest = Int::from(flat);
        for (index, &size) in position.iter_mut().zip(shape).rev() {
            (*index, rest) = (rest % size, rest / size);
        }
        element(Position(&position))
    };
    Ok((0..count).map(at).collect())
}

/// The element whose index along each dimension `index` gives.
fn element(arg: Arg<'_>, index: impl Fn(usize) -> Int) -> Int {
    let Some(rank) = arg.rank().index() else { return Int::UNKNOWN };
    let mut flat = Int::ZERO;
    for axis in 0..rank {
        let (index, size) = (index(axis), arg.size(axis));
        if index.is_below(0) || index.is_above(size - 1) {
            return Int::UNKNOWN;
        }
        flat = flat * size + index;
    }
    flat.index().map_or(Int::UNKNOWN, |flat| arg.value_at(flat))
}

/// The element of `arg` that broadcasting or tiling brings to `position`.
fn repeated(arg: Arg<'_>, position: Position<'_>) -> Int {
    let skipped = (Int::from(position.0.len()) - arg.rank()).index();
    skipped.map_or(Int::UNKNOWN, |skipped| {
        element(arg, |axis| position[skipped + axis] % arg.size(axis))
    })
}

/// An input whose elements can be computed with. The rule ends here if none is known, or if the
/// input is quantized, since its integers then stand for other numbers.
fn source<'a>(op: &Op<'a>, position: usize) -> Step<Arg<'a>> {
    let input = op.input(position)?;
    if input.has_values() && input.affine().is_none() { Ok(input) } else { Err(Stop::Unknown) }
}

pub fn shape(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    op.input(0)?.shape()
}

pub fn rank(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    Ok(Ints::from_elem(op.input(0)?.rank(), 1))
}

/// The elements stay as they are, and in their order.
pub fn copy(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    source(op, 0)?.values()
}

pub fn cast(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let gives_bool = op.given_output(0)?.ty == TensorType::Bool;
    unary(op, shape, |value| if gives_bool { value.truth() } else { value })
}

pub fn zeros(_: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    build(shape, |_| Int::ZERO)
}

pub fn fill(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let value = source(op, 1)?.value();
    build(shape, |_| value)
}

pub fn range(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let [start, _, delta] = op.inputs()?;
    build(shape, |position| start.value() + position[0] * delta.value())
}

/// `TILE` and `BROADCAST_TO`.
pub fn repeat(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    unary(op, shape, |value| value)
}

pub fn broadcast_args(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    let [lhs, rhs] = op.inputs()?;
    broadcast_shapes(&lhs.values()?, &rhs.values()?).ok_or(Stop::Unknown)
}

fn unary(op: &Op<'_>, shape: &[Int], compute: impl Fn(Int) -> Int) -> Step<Ints> {
    let input = source(op, 0)?;
    build(shape, |position| compute(repeated(input, position)))
}

pub fn neg(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    unary(op, shape, |value| Int::ZERO - value)
}

pub fn abs(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    unary(op, shape, |value| value.max(Int::ZERO - value))
}

pub fn logical_not(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    unary(op, shape, |value| Int::ONE - value)
}

fn binary(op: &Op<'_>, shape: &[Int], compute: fn(i64, i64) -> Option<i64>) -> Step<Ints> {
    if op.activation().is_some() {
        return Err(Stop::Unknown);
    }
    let (lhs, rhs) = (source(op, 0)?, source(op, 1)?);
    build(shape, |position| repeated(lhs, position).combine(repeated(rhs, position), compute))
}

macro_rules! binary_ops {
    ($($name:ident = $compute:expr;)*) => {$(
        pub fn $name(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
            binary(op, shape, $compute)
        }
    )*};
}

binary_ops! {
    add = i64::checked_add;
    sub = i64::checked_sub;
    mul = i64::checked_mul;
    div = i64::checked_div;
    floor_div = floored_quotient;
    floor_mod = |a, b| a.checked_sub(floored_quotient(a, b)?.checked_mul(b)?);
    maximum = |a, b| Some(a.max(b));
    minimum = |a, b| Some(a.min(b));
    equal = |a, b| Some((a == b).into());
    not_equal = |a, b| Some((a != b).into());
    less = |a, b| Some((a < b).into());
    less_equal = |a, b| Some((a <= b).into());
    greater = |a, b| Some((a > b).into());
    greater_equal = |a, b| Some((a >= b).into());
}

fn floored_quotient(a: i64, b: i64) -> Option<i64> {
    let was_rounded_up = a.checked_rem(b)? != 0 && (a < 0) != (b < 0);
    Some(a / b - i64::from(was_rounded_up))
}

pub fn select(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let (condition, [_, x, y]) = (source(op, 0)?, op.inputs()?);
    // The two SELECT ops differ in the dimension that a vector of conditions runs along.
    if condition.rank().is(1) && shape.len() > 1 {
        return Err(Stop::Unknown);
    }
    build(shape, |position| match repeated(condition, position).get() {
        Some(0) => repeated(y, position),
        Some(_) => repeated(x, position),
        None => Int::UNKNOWN,
    })
}

/// Evaluates a reduction over all dimensions, which is the only kind that shapes need.
fn reduce(op: &Op<'_>, combine: fn(Int, Int) -> Int) -> Step<Ints> {
    let input = source(op, 0)?;
    let axes = reduction::axis_set(input, &op.input(1)?.values()?)?;
    let is_total = input.rank().is(axes.count_ones() as usize);
    if !is_total {
        return Err(Stop::Unknown);
    }
    let total = input.values()?.into_iter().reduce(combine);
    Ok(Ints::from_elem(total.ok_or(Stop::Unknown)?, 1))
}

pub fn sum(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    reduce(op, |a, b| a + b)
}

pub fn product(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    reduce(op, |a, b| a * b)
}

pub fn largest(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    reduce(op, Int::max)
}

pub fn smallest(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    reduce(op, Int::min)
}

pub fn slice(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let (input, begin) = (source(op, 0)?, op.input(1)?);
    build(shape, |position| element(input, |axis| begin.value_at(axis) + position[axis]))
}

pub fn strided_slice(op: &Op<'_>, _: usize, _: &[Int]) -> Step<Ints> {
    let input = source(op, 0)?;
    let (cuts, _) = slicing::cuts(op)?;
    let counts: Ints = cuts.iter().map(|cut| cut.count).collect();
    build(&counts, |position| {
        element(input, |axis| cuts[axis].start + position[axis] * cuts[axis].stride)
    })
}

pub fn gather(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let (params, indices) = (source(op, 0)?, source(op, 1)?);
    let (gathered, batch_dims) = indexing::gather_axes(op)?;
    if batch_dims != 0 {
        return Err(Stop::Unknown);
    }
    let rank = indices.shape()?.len();
    build(shape, |position| {
        element(params, |axis| match axis.cmp(&gathered) {
            Ordering::Less => position[axis],
            Ordering::Equal => element(indices, |inner| position[gathered + inner]),
            Ordering::Greater => position[axis + rank - 1],
        })
    })
}

pub fn transpose(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let (input, order) = (source(op, 0)?, op.input(1)?.values()?);
    build(shape, |position| {
        element(input, |axis| {
            let moved_to = order.iter().position(|from| from.is(axis));
            moved_to.map_or(Int::UNKNOWN, |to| position[to])
        })
    })
}

pub fn concatenation(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    let axis = op.options::<ConcatenationOptions>().axis;
    interleave(op, shape, if shape.len() == 1 { 0 } else { op.input(0)?.axis(axis)? })
}

pub fn pack(op: &Op<'_>, _: usize, shape: &[Int]) -> Step<Ints> {
    interleave(op, shape, layout::new_axis(op.input(0)?, op.options::<PackOptions>().axis.into())?)
}

/// Takes a run of elements from each input in turn, once for each position before `axis`.
fn interleave(op: &Op<'_>, shape: &[Int], axis: usize) -> Step<Ints> {
    let mut values = Ints::new();
    if volume(shape).is(0) {
        return Ok(values);
    }
    let rounds = volume(&shape[..axis]).index().ok_or(Stop::Unknown)?;
    for round in 0..rounds {
        for input in op.all_inputs() {
            let run = (input.count() / rounds).index().ok_or(Stop::Unknown)?;
            values.extend((round * run..(round + 1) * run).map(|index| input.value_at(index)));
        }
    }
    Ok(values)
}

pub fn unpack(op: &Op<'_>, result: usize, shape: &[Int]) -> Step<Ints> {
    let input = source(op, 0)?;
    let unpacked = input.axis(op.options::<UnpackOptions>().axis)?;
    build(shape, |position| {
        element(input, |axis| {
            if axis == unpacked {
                result.into()
            } else {
                position[axis - usize::from(axis > unpacked)]
            }
        })
    })
}

pub fn split(op: &Op<'_>, result: usize, shape: &[Int]) -> Step<Ints> {
    let input = source(op, 1)?;
    let split = input.axis(op.input(0)?.value())?;
    let offset = |axis: usize| if axis == split { shape[axis] * result } else { Int::ZERO };
    build(shape, |position| element(input, |axis| position[axis] + offset(axis)))
}
