//! Arithmetic on two quantized tensors.

use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::kernels::loops::broadcast::Broadcast;
use crate::eval::kernels::loops::vectors::{BLOCK, accumulate, vectorized};
use crate::eval::kernels::quantized::{Quantized, factor, stored};
use crate::eval::stablehlo::{fused_bounds, power_of_two};
use crate::eval::value::Value;
use crate::model::TensorType::I16;
use crate::model::schema::tflite::BuiltinOperator::*;

/// Turns a block of centered left operands into centered results.
type Combine = Box<dyn Fn(&mut [i32], &[i32]) + Send + Sync>;

pub fn binary(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, shape) = (task.op, task.output_shape()?);
    let [left, right] = op.inputs().ok()?;
    let (left, right, output) =
        (Quantized::of(left)?, Quantized::of(right)?, Quantized::of(op.output(0)?)?);
    let (all, is_short) = ([left, right, output], output.ty == I16);
    let is_unusual =
        |tensor: &Quantized| is_short && tensor.zero_point != 0 || tensor.ty != output.ty;
    let only_shifts = is_short
        && op.shifts_int16()
        && all.iter().all(|tensor| power_of_two(tensor.scale).is_some());
    if all.iter().any(is_unusual) || only_shifts {
        return None;
    }
    let combine = combination(code, all)?;
    let target = output.target(fused_bounds(&op).ok()?)?;
    let spreads =
        [task.input_shape(0)?, task.input_shape(1)?].map(|own| Broadcast::new(&own, &shape));
    let count: usize = shape.iter().product();
    Some(single(move |inputs| {
        let operands = [
            spread(inputs.take(0)?, &spreads[0], &shape),
            spread(inputs.take(1)?, &spreads[1], &shape),
        ];
        let (mut lefts, mut rights) = ([0; BLOCK], [0; BLOCK]);
        Ok(output.collect(&shape, |result| {
            for start in (0..count).step_by(BLOCK) {
                let length = BLOCK.min(count - start);
                let (lefts, rights) = (&mut lefts[..length], &mut rights[..length]);
                stored(&operands[0]).read_centered(start, lefts, left.zero_point);
                stored(&operands[1]).read_centered(start, rights, right.zero_point);
                combine(lefts, rights);
                target.store(lefts, result);
            }
        }))
    }))
}

fn spread(operand: Value, broadcast: &Broadcast, shape: &[usize]) -> Value {
    match operand.ty() {
        _ if operand.count() == shape.iter().product::<usize>() => operand,
        I16 => Value::new(shape, broadcast.spread::<i16>(operand.words())),
        ty => Value::from_words(ty, shape, broadcast.spread::<u8>(operand.words())),
    }
}

fn combination(code: i32, [left, right, output]: [Quantized; 3]) -> Option<Combine> {
    let [left_scale, right_scale, output_scale] =
        [left, right, output].map(|own| f64::from(own.scale));
    let of_product = || factor(left_scale * right_scale / output_scale);
    // Both operands are brought to a common scale, about this many bits finer than their own.
    let headroom = match code {
        SQUARED_DIFFERENCE => 7,
        _ if output.ty == I16 => 15,
        _ => 20,
    };
    let twice_largest = 2.0 * left_scale.max(right_scale);
    let (from_left, from_right) =
        (factor(left_scale / twice_largest)?, factor(right_scale / twice_largest)?);
    let common = twice_largest / f64::from(1 << headroom);
    Some(match code {
        ADD | SUB => {
            let (sign, to_output) =
                (if code == ADD { 1 } else { -1 }, factor(common / output_scale)?);
            of_two(move |x, y| {
                to_output
                    .apply(from_left.apply(x << headroom) + from_right.apply(y << headroom) * sign)
            })
        }
        SQUARED_DIFFERENCE if output.ty != I16 => {
            let to_output = factor(common * common / output_scale)?;
            of_two(move |x, y| {
                let difference = from_left.apply(x << headroom) - from_right.apply(y << headroom);
                to_output.apply(difference * difference)
            })
        }
        MUL => {
            let to_output = of_product()?;
            of_two(move |x, y| to_output.apply(x * y))
        }
        PRELU if output.ty != I16 => {
            let (kept, leaked) = (factor(left.ratio_to(output))?, of_product()?);
            of_two(move |x, slope| if x < 0 { leaked.apply(x * slope) } else { kept.apply(x) })
        }
        _ => return None,
    })
}

fn of_two(function: impl Fn(i32, i32) -> i32 + Copy + Send + Sync + 'static) -> Combine {
    Box::new(move |left, right| vectorized!(accumulate(left, right, function)))
}
