//! Between floats and the numbers that stand for them.

use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::kernels::loops::vectors::{BLOCK, map, to_integer, vectorized};
use crate::eval::kernels::quantized::{Quantized, stored};
use crate::eval::stablehlo::Bounds;
use crate::eval::value::Value;
use crate::model::TensorType::{F16, F32};

pub fn quantize(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let output = Quantized::of(task.op.output(0)?)?;
    let (target, scale, shape) = (output.target(Bounds::NONE)?, output.scale, task.output_shape()?);
    Some(single(move |inputs| {
        let (reals, mut steps) = (inputs.elements::<f32>(0)?, [0; BLOCK]);
        Ok(output.collect(&shape, |result| {
            for reals in reals.chunks(BLOCK) {
                vectorized!(map(reals, &mut steps, move |real| to_integer((real / scale).round())));
                target.store(&steps[..reals.len()], result);
            }
        }))
    }))
}

pub fn dequantize(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let input = task.op.optional(0)?;
    let encoding = if input.ty == F16 { None } else { Some(Quantized::of(input)?) };
    Some(single(move |inputs| {
        let numbers = inputs.get(0)?;
        let mut reals = Value::zeros(F32, numbers.shape());
        match encoding {
            Some(Quantized { scale, zero_point, .. }) => {
                stored(numbers).read_real(0, reals.words_mut(), scale, zero_point);
            }
            None => numbers.elements::<f16>()?.convert_to_f32_slice(reals.words_mut()),
        }
        Ok(reals)
    }))
}
