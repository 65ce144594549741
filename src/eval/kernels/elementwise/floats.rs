//! Arithmetic and activations of floats. They overwrite an input that nothing else reads.

use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::kernels::loops::broadcast::Broadcast;
use crate::eval::kernels::loops::functions::{exp, gelu, gelu_by_tanh, logistic, tanh};
use crate::eval::kernels::loops::vectors::{
    BLOCK, accumulate, clamp, greater, lesser, update, vectorized,
};
use crate::eval::stablehlo::fused_bounds;
use crate::eval::value::Value;
use crate::model::options::{GeluOptions, LeakyReluOptions};
use crate::model::schema::tflite::BuiltinOperator::*;

pub fn unary(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let rectifier = |bounds| of_one(move |x| clamp(x, bounds));
    Some(match code {
        RELU => rectifier([0.0, f32::INFINITY]),
        RELU6 => rectifier([0.0, 6.0]),
        RELU_0_TO_1 => rectifier([0.0, 1.0]),
        RELU_N1_TO_1 => rectifier([-1.0, 1.0]),
        LEAKY_RELU => {
            let LeakyReluOptions { alpha, .. } = task.op.options();
            of_one(move |x| if x > 0.0 { x } else { x * alpha })
        }
        HARD_SWISH => of_one(|x| x * clamp(x + 3.0, [0.0, 6.0]) / 6.0),
        LOGISTIC => of_one(logistic),
        TANH => of_one(tanh),
        GELU if task.op.options::<GeluOptions>().approximate => of_one(gelu_by_tanh),
        GELU => of_one(gelu),
        EXP => of_one(exp),
        LOG => of_one(libm::logf),
        ABS => of_one(f32::abs),
        NEG => of_one(|x| -x),
        SQUARE => of_one(|x| x * x),
        SQRT => of_one(f32::sqrt),
        RSQRT => of_one(|x| 1.0 / x.sqrt()),
        _ => return None,
    })
}

fn of_one(function: impl Fn(f32) -> f32 + Copy + Send + Sync + 'static) -> Box<dyn Kernel> {
    let apply = move |numbers: &mut [f32]| vectorized!(update(numbers, function));
    single(move |inputs| Ok(transformed(inputs.take(0)?, &mut |_, numbers| apply(numbers))))
}

/// Lets `change` work on each block of the numbers, or of a copy if anything else refers to them. It
/// also gets the position of the block.
fn transformed(mut numbers: Value, change: &mut dyn FnMut(usize, &mut [f32])) -> Value {
    if numbers.is_unshared() {
        for (index, block) in numbers.words_mut().chunks_mut(BLOCK).enumerate() {
            change(index * BLOCK, block);
        }
        return numbers;
    }
    let mut results = Vec::with_capacity(numbers.count());
    for block in numbers.words().chunks(BLOCK) {
        let start = results.len();
        results.extend_from_slice(block);
        change(start, &mut results[start..]);
    }
    Value::new(numbers.shape(), results)
}

pub fn binary(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let bounds = fused_bounds(&task.op).ok()?.finite();
    let combine = match code {
        ADD => of_two(move |x, y| clamp(x + y, bounds)),
        SUB => of_two(move |x, y| clamp(x - y, bounds)),
        MUL => of_two(move |x, y| clamp(x * y, bounds)),
        DIV => of_two(move |x, y| clamp(x / y, bounds)),
        MAXIMUM => of_two(|x, y| greater(y, x)),
        MINIMUM => of_two(|x, y| lesser(y, x)),
        SQUARED_DIFFERENCE => of_two(|x, y| (x - y) * (x - y)),
        PRELU => of_two(|x, slope| if x >= 0.0 { x } else { x * slope }),
        _ => return None,
    };
    let (shape, commutes) = (task.output_shape()?, matches!(code, ADD | MUL | SQUARED_DIFFERENCE));
    let spreads =
        [task.input_shape(0)?, task.input_shape(1)?].map(|own| Broadcast::new(&own, &shape));
    let count: usize = shape.iter().product();
    Some(single(move |inputs| {
        let mut operands = [(inputs.take(0)?, &spreads[0]), (inputs.take(1)?, &spreads[1])];
        let [left_merit, right_merit] =
            operands.each_mut().map(|(value, _)| (value.count() == count, value.is_unshared()));
        if commutes && right_merit > left_merit {
            operands.reverse();
        }
        let [(left, left_spread), (right, right_spread)] = operands;
        let left = if left.count() == count {
            left.reshaped(&shape)
        } else {
            Value::new(&shape, left_spread.spread(left.elements::<f32>()?))
        };
        let mut right = right_spread.reader(right.elements()?);
        Ok(transformed(left, &mut |start, block| combine(block, right.read(start, block.len()))))
    }))
}

/// Replaces each number of a block with a function of it and of its partner in another.
type Combine = Box<dyn Fn(&mut [f32], &[f32]) + Send + Sync>;

fn of_two(function: impl Fn(f32, f32) -> f32 + Copy + Send + Sync + 'static) -> Combine {
    Box::new(move |left, right| vectorized!(accumulate(left, right, function)))
}
