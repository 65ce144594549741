//! Ops that only move elements.

use crate::eval::kernel::{Kernel, Task, single};

pub fn reshape(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let shape = task.output_shape()?;
    let is_same = task.op.optional(0)?.ty == task.op.output(0)?.ty
        && task.input_shape(0)?.iter().product::<usize>() == shape.iter().product::<usize>();
    is_same.then(|| single(move |inputs| Ok(inputs.take(0)?.reshaped(&shape))))
}
