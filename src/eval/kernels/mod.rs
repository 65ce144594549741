//! The kernels of the ops that take the time, and of those that have no StableHLO rule.
//!
//! A fast kernel gives what the op's rule gives: integers bit for bit, floats to rounding. It takes
//! the common types and options, and declines all others, which the rule then computes or refuses.
//!
//! | Part | Its job |
//! |---|---|
//! | `layers` | Convolutions and matrix products |
//! | `elementwise` | Arithmetic, activations and conversions |
//! | `images`, `reductions`, `layout` | Pools and resizing; sums and softmax; moving elements |
//! | `unruled` | The ops that have no StableHLO rule |
//! | `quantized` | The scales of tensors, in the form that the loops take |
//! | `loops` | The vector code, which knows nothing of models |

mod elementwise;
mod images;
mod layers;
mod layout;
pub mod loops;
mod quantized;
mod reductions;
#[cfg(test)]
mod tests;
mod unruled;

use super::kernel::{Kernel, Task};
use crate::base::Result;
use crate::model::OperatorCode;
use crate::model::schema::tflite::BuiltinOperator::*;

/// `None` leaves an op to its StableHLO rule. Only an op that stands alone may have empty tensors.
pub fn prepare(code: &OperatorCode, task: &Task<'_>) -> Result<Option<Box<dyn Kernel>>> {
    match unruled::find(code) {
        Some(prepare) => prepare(task).map(Some),
        None => Ok(fast_kernel(code, task)),
    }
}

/// Whether an op has a kernel here in place of a StableHLO rule.
pub fn stands_alone(code: &OperatorCode) -> bool {
    unruled::find(code).is_some()
}

fn fast_kernel(code: &OperatorCode, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let op = code.builtin;
    match op {
        CONV_2D | DEPTHWISE_CONV_2D | TRANSPOSE_CONV | FULLY_CONNECTED | BATCH_MATMUL => {
            layers::prepare(op, task)
        }
        ADD | SUB | MUL | DIV | MAXIMUM | MINIMUM | SQUARED_DIFFERENCE | PRELU => {
            elementwise::binary(op, task)
        }
        RELU | RELU6 | RELU_0_TO_1 | RELU_N1_TO_1 | LEAKY_RELU | HARD_SWISH | LOGISTIC | TANH
        | ELU | GELU | ABS | NEG | SQUARE | SQRT | RSQRT | EXP | LOG | QUANTIZE | DEQUANTIZE => {
            elementwise::unary(op, task)
        }
        AVERAGE_POOL_2D | MAX_POOL_2D => images::pool(op, task),
        RESIZE_BILINEAR => images::resize_bilinear(task),
        MEAN | SUM => reductions::sum(op, task),
        SOFTMAX => reductions::softmax(task),
        RESHAPE | SQUEEZE | EXPAND_DIMS => layout::reshape(task),
        _ => None,
    }
}
