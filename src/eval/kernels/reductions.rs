//! Ops that combine the elements along some dimensions.

use super::loops::functions::exp;
use super::loops::reductions::Reduction;
use super::loops::rescale::Factor;
use super::loops::vectors::{BLOCK, fold, greater, update, vectorized};
use super::quantized::{Quantized, stored};
use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::stablehlo::{Bounds, Multiplier};
use crate::eval::value::Value;
use crate::model::TensorType::F32;
use crate::model::options::SoftmaxOptions;
use crate::model::schema::tflite::BuiltinOperator::MEAN;

/// The reduction along the axes that input 1 lists, unless a dimension that is kept lies between them.
fn adjacent_axes(task: &Task<'_>) -> Option<Reduction> {
    let (input, shape) = (task.op.optional(0)?, task.input_shape(0)?);
    let axis = |&number: &i32| input.axis(number).ok();
    let axes: Vec<_> =
        task.constant(1)?.elements().ok()?.iter().map(axis).collect::<Option<_>>()?;
    let (first, last) = (*axes.iter().min()?, *axes.iter().max()?);
    let is_adjacent = (first..last).all(|axis| axes.contains(&axis) || shape[axis] == 1);
    let [length, inner] =
        [&shape[first..=last], &shape[last + 1..]].map(|sizes| sizes.iter().product());
    is_adjacent.then_some(Reduction { length, inner })
}

pub fn sum(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (reduction, shape) = (adjacent_axes(task)?, task.output_shape()?);
    let (input, output) = (task.op.optional(0)?, task.op.output(0)?);
    let divisor = if code == MEAN { reduction.length } else { 1 };
    if (input.ty, output.ty) == (F32, F32) {
        return Some(single(move |inputs| {
            let mut sums = Vec::new();
            reduction.run(inputs.elements(0)?, &mut sums, 0.0, |sum: f32, number| sum + number);
            update(&mut sums, |sum| sum / divisor as f32);
            Ok(Value::new(&shape, sums))
        }));
    }
    let (input, output) = (Quantized::of(input)?, Quantized::of(output)?);
    let (fraction, exponent) =
        Multiplier::parts_of_mean(input.ratio_to(output), divisor as i64).ok()?;
    let (factor, target) =
        (Factor::new(fraction as i32, exponent as i32), output.target(Bounds::NONE)?);
    Some(single(move |inputs| {
        let (numbers, plane) = (inputs.get(0)?, reduction.length * reduction.inner);
        let (step, mut centered, mut sums) =
            (BLOCK.next_multiple_of(plane), Vec::new(), Vec::new());
        for start in (0..numbers.count()).step_by(step) {
            centered.resize(step.min(numbers.count() - start), 0);
            stored(numbers).read_centered(start, &mut centered, input.zero_point);
            reduction.run(&centered, &mut sums, 0, i32::wrapping_add);
        }
        factor.apply_to_all(&mut sums);
        Ok(output.collect(&shape, |result| target.store(&sums, result)))
    }))
}

pub fn softmax(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, length) = (task.op, *task.input_shape(0)?.last()?);
    if (op.optional(0)?.ty, op.output(0)?.ty) != (F32, F32) {
        return None;
    }
    let beta = op.options::<SoftmaxOptions>().beta;
    Some(single(move |inputs| {
        let mut numbers = inputs.take(0)?;
        // Short rows share a loop over their powers, which fills its vectors.
        for rows in numbers.words_mut::<f32>().chunks_mut(BLOCK.next_multiple_of(length)) {
            vectorized!({
                for row in rows.chunks_mut(length) {
                    let largest = fold(row, f32::NEG_INFINITY, greater);
                    update(row, |number| number - largest);
                }
                update(rows, |difference| exp(difference * beta));
                for row in rows.chunks_mut(length) {
                    let sum = fold(row, 0.0, |sum, power| sum + power);
                    update(row, |power| power / sum);
                }
            });
        }
        Ok(numbers)
    }))
}
