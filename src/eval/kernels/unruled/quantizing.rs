//! The custom ops that quantizers put into a model.

use super::options::{CustomOptions, RealInput};
use crate::base::{Result, invalid};
use crate::eval::kernel::{Kernel, Task, single};

/// Gives the error of each quantized number.
pub fn numeric_verify(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (options, input) = (CustomOptions::of(task)?, RealInput::at(0, task));
    let steps = options.float("tolerance");
    let is_strict = options.flag("log_if_failed") && steps >= 0.1;
    let allowed = if is_strict { steps * input.scale } else { f32::INFINITY };
    Ok(single(move |inputs| {
        let mut errors = input.read(inputs)?;
        for (error, &reference) in
            errors.words_mut::<f32>().iter_mut().zip(inputs.elements::<f32>(1)?)
        {
            *error -= reference;
            if error.abs() > allowed {
                return Err(invalid!(
                    "{reference} is quantized with an error of {error}, beyond {allowed}"
                ));
            }
        }
        Ok(errors)
    }))
}

/// Multiplies each part of a row by a Hadamard matrix, scaled so that it keeps the part's length.
pub fn hadamard_rotation(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let (size, shape) =
        (CustomOptions::of(task)?.count("hadamard_size"), task.output_shape().unwrap_or_default());
    if !matches!(shape[..], [_, length] | [_, _, length] if size.is_power_of_two() && length % size == 0)
    {
        return Err(invalid!(
            "input has shape {shape:?}, but must have 2 or 3 dimensions, and rows that hadamard_size divides"
        ));
    }
    let factor = 1.0 / (size as f32).sqrt();
    Ok(single(move |inputs| {
        let mut input = inputs.take(0)?;
        let numbers = input.words_mut::<f32>();
        for half in (0..size.ilog2()).map(|round| 1 << round) {
            for pair in numbers.chunks_exact_mut(2 * half) {
                let (lows, highs) = pair.split_at_mut(half);
                for (low, high) in lows.iter_mut().zip(highs) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        numbers.iter_mut().for_each(|number| *number *= factor);
        Ok(input)
    }))
}
