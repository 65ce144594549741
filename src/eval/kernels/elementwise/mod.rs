//! Ops whose results each depend on one element of each input.

mod conversions;
mod floats;
mod integers;
mod tables;

use crate::eval::kernel::{Kernel, Task};
use crate::model::TensorType::F32;
use crate::model::schema::tflite::BuiltinOperator::{DEQUANTIZE, QUANTIZE};

pub fn unary(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    match (code, task.op.optional(0)?.ty, task.op.output(0)?.ty) {
        (QUANTIZE, F32, _) => conversions::quantize(task),
        (DEQUANTIZE, _, F32) => conversions::dequantize(task),
        (_, F32, F32) => floats::unary(code, task),
        _ => tables::unary(task),
    }
}

pub fn binary(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let [left, right] = task.op.inputs().ok()?;
    match [left.ty, right.ty, task.op.output(0)?.ty] {
        [F32, F32, F32] => floats::binary(code, task),
        _ => integers::binary(code, task),
    }
}
