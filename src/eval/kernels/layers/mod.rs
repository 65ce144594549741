//! Convolutions and matrix products: sums of products, a bias, a new scale, and bounds.

mod floats;
mod integers;
mod layer;

use self::layer::Layer;
use crate::eval::kernel::{Kernel, Task};
use crate::model::TensorType::F32;

pub fn prepare(code: i32, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let layer = Layer::of(code, task)?;
    match task.op.output(0)?.ty {
        F32 => floats::prepare(layer, task),
        _ => integers::prepare(layer, task),
    }
}
