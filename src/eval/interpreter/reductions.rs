//! Primitives that combine or order elements by a formula. They go through the elements in order,
//! as the reference kernels do, and so round their sums in the same way.

use std::array;

use super::formula::{Formula, MOST_LANES};
use super::layout::{Margin, Padding};
use super::operation::{Operation, Primitive, Shaped, other_axes};
use super::strided::View;
use super::words::{self, Word};
use crate::base::{Result, limits};
use crate::eval::kernel::Outputs;
use crate::eval::value::{Shape, Value};

pub fn reduce(op: &Operation<'_>, combine: Formula) -> Result<Primitive> {
    let (input, shape) = (&op.operands[0], op.result().shape.clone());
    op.require(op.operands[op.results.len()..].iter().all(|first| first.count() == 1))?;
    let mut reduced = op.axes("dimensions", input.rank())?;
    reduced.sort_unstable();
    // Each row has an element for each result.
    let rows =
        View::of(&input.shape).along(&[&reduced[..], &other_axes(&reduced, input.rank())].concat());
    Ok(Box::new(move |operands| {
        let (inputs, firsts) = operands.split_at(operands.len() / 2);
        let inputs: Vec<_> = inputs.iter().map(|input| rows.read(input)).collect();
        let mut results: Outputs =
            firsts.iter().map(|first| Value::zeros(first.ty(), &shape)).collect();
        for column in (0..results[0].count()).step_by(MOST_LANES) {
            fold_columns(&combine, &inputs, firsts, &mut results, column);
        }
        Ok(results)
    }))
}

/// Fills up to [`MOST_LANES`] places of the results, from `column` on.
fn fold_columns(
    combine: &Formula,
    inputs: &[Value],
    firsts: &[Value],
    results: &mut [Value],
    column: usize,
) {
    let (count, row_length) = (inputs.len(), results[0].count());
    let lanes = MOST_LANES.min(row_length - column);
    let mut registers = combine.registers(lanes);
    let mut so_far: Vec<Vec<Word>> =
        firsts.iter().map(|first| words::load_all(first).repeat(lanes)).collect();
    for start in (column..inputs[0].count()).step_by(row_length) {
        for (position, input) in inputs.iter().enumerate() {
            registers.argument(position).copy_from_slice(&so_far[position]);
            registers.load(count + position, input, start);
        }
        registers.compute();
        for (position, words) in so_far.iter_mut().enumerate() {
            words.copy_from_slice(registers.result(position));
        }
    }
    so_far.iter().zip(results).for_each(|(words, result)| words::store(words, result, column));
}

/// The names of the attributes for the strides of a window, for the distance between the elements
/// that it reads, and for how far the input is spread out.
pub type WindowNames = [&'static str; 3];

/// A window that slides over a padded tensor.
pub struct Sliding {
    pub padding: Padding,
    /// What the first place of the window reads, for each result.
    first_tap: View,
    /// How far the other places are from the first.
    distances: View,
}

impl Sliding {
    /// The window has `sizes` in the dimensions from `first_axis` on, and fits `places` times there.
    pub fn new(
        op: &Operation<'_>,
        names: WindowNames,
        input: &Shaped,
        first_axis: usize,
        sizes: &[usize],
        places: &[usize],
    ) -> Result<Self> {
        let [strides, dilations, spreads] = names.map(|name| op.list(name, sizes.len(), 1));
        let edges = op.list("padding", 2 * sizes.len(), 0);
        let mut shape = input.shape.clone();
        let mut margins = vec![Margin { before: 0, spread: 1 }; shape.len()];
        let reach = |count: usize, step: i64| count.saturating_sub(1).saturating_mul(step as usize);
        for (own, axis) in (0..sizes.len()).zip(first_axis..) {
            let last =
                reach(places[own], strides[own]).saturating_add(reach(sizes[own], dilations[own]));
            shape[axis] = last.saturating_add(1);
            margins[axis] = Margin { before: edges[2 * own], spread: spreads[own] };
        }
        let padded = Shaped::new(input.ty, shape)?;
        let mut first_tap = View::of(&padded.shape);
        let mut distances =
            first_tap.along(&Shape::from_iter(first_axis..first_axis + sizes.len()));
        for (own, axis) in (0..sizes.len()).zip(first_axis..) {
            first_tap.narrow(axis, 0, places[own], strides[own] as isize);
            distances.narrow(own, 0, sizes[own], dilations[own] as isize);
        }
        let reads = first_tap.shape().into_iter().chain(sizes.iter().copied());
        limits::OPERATOR_STEPS.check(reads.fold(1, usize::saturating_mul))?;
        Ok(Self {
            padding: Padding::new(&input.shape, &padded.shape, margins),
            first_tap,
            distances,
        })
    }

    /// For each place of the window in turn, the elements that it reads for all results.
    pub fn taps(&self, padded: &Value) -> impl Iterator<Item = Value> {
        self.distances.places().map(|start| View { start, ..self.first_tap.clone() }.read(padded))
    }
}

pub fn reduce_window(op: &Operation<'_>, combine: Formula) -> Result<Primitive> {
    const NAMES: WindowNames = ["window_strides", "window_dilations", "base_dilations"];
    let (input, shape) = (&op.operands[0], op.result().shape.clone());
    let sizes = op.list("window_dimensions", input.rank(), 0);
    op.require(op.results.len() == 1 && sizes.iter().all(|&size| size > 0))?;
    let sizes: Shape = sizes.into_iter().map(|size| size as usize).collect();
    let sliding = Sliding::new(op, NAMES, input, 0, &sizes, &shape)?;
    Ok(Box::new(move |operands| {
        let [input, first] = array::from_fn(|position| &operands[position]);
        let padded = sliding.padding.apply(input, first);
        let step = |so_far, tap| combine.map(&[so_far, tap], &shape).remove(0);
        Ok(Outputs::from_elem(sliding.taps(&padded).fold(first.clone(), step), 1))
    }))
}

/// The sort is always stable.
pub fn sort(op: &Operation<'_>, precedes: Formula) -> Result<Primitive> {
    let shape = op.result().shape.clone();
    let axis = op.checked_axis(op.integer("dimension").unwrap_or(-1), shape.len())?;
    let rows = View::of(&shape).along(&[&other_axes(&[axis], shape.len())[..], &[axis]].concat());
    Ok(Box::new(move |operands| {
        let keys: Vec<_> =
            operands.iter().map(|input| words::load_all(&rows.read(input))).collect();
        let mut registers = precedes.registers(1);
        let mut precedes = |left: usize, right: usize| {
            for (position, key) in keys.iter().enumerate() {
                registers.argument(2 * position)[0] = key[left];
                registers.argument(2 * position + 1)[0] = key[right];
            }
            registers.compute();
            registers.result(0)[0] != 0
        };
        let mut order: Vec<_> = (0..keys[0].len()).collect();
        order.chunks_mut(shape[axis].max(1)).for_each(|row| merge_sort(row, &mut precedes));
        let reorder = |(input, key): (&Value, &Vec<Word>)| {
            let sorted: Vec<_> = order.iter().map(|&place| key[place]).collect();
            let mut result = Value::zeros(input.ty(), &shape);
            rows.write(&words::store_all(&sorted, input.ty(), &rows.shape()), &mut result);
            result
        };
        Ok(operands.iter().zip(&keys).map(reorder).collect())
    }))
}

/// The standard library's sort may panic if a comparison is no order, and a model's need not be.
fn merge_sort(items: &mut [usize], precedes: &mut dyn FnMut(usize, usize) -> bool) {
    if items.len() < 2 {
        return;
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], precedes);
    merge_sort(&mut items[middle..], precedes);
    let (lefts, mut next, mut right) = (items[..middle].to_vec(), 0, middle);
    for left in lefts {
        while right < items.len() && precedes(items[right], left) {
            items[next] = items[right];
            (next, right) = (next + 1, right + 1);
        }
        items[next] = left;
        next += 1;
    }
}
