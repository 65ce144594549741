//! Integer operators that every runtime takes, but that give wrong numbers on some input.

use super::plan::Plan;
use super::snapshot::OpAt;
use crate::ir::{Operator, Tensor};
use crate::model::TensorType::I8;
use crate::model::schema::tflite::BuiltinOperator::ADD;
use crate::ops::Sensitivity;
use crate::transform::reading::encoding;

/// A layer rescales its sums in 32 bits, before it clamps them.
const MOST_BIAS_STEPS: f32 = (1 << 29) as f32;

/// `float` is the operator at `at` as it was, and `narrow` as `plan` has made it.
pub fn hazard(plan: &Plan, at: OpAt, [float, narrow]: [Operator<'_>; 2]) -> Option<&'static str> {
    let (step, _) = encoding(narrow.output(0)?.ty())?;
    if sum_wraps(narrow, step) {
        Some("its operands span so much more than its result that the sum would wrap")
    } else if largest_bias(float) > MOST_BIAS_STEPS * step {
        Some("its bias is so much larger than its result that the sum would wrap")
    } else {
        guards_float_reader(plan, at, float).then_some("the next op needs its result unrounded")
    }
}

/// LiteRT's optimized `ADD` cuts the sum to 16 bits before it clamps it.
fn sum_wraps(op: Operator<'_>, step: f32) -> bool {
    let reach = |input: Tensor<'_>| {
        let (scale, zero_point) = encoding(input.ty()).filter(|_| input.storage() == Some(I8))?;
        Some(scale * (zero_point.abs() + 128) as f32)
    };
    let reach: f32 = op.inputs().flatten().filter_map(reach).sum();
    op.is(ADD) && reach / step + 128.0 > f32::from(i16::MAX)
}

fn largest_bias(op: Operator<'_>) -> f32 {
    let bias = op.input_named("bias").and_then(Tensor::floats).unwrap_or_default();
    bias.iter().fold(0.0, |largest, it| it.abs().max(largest))
}

/// Arithmetic with a constant may keep a divisor from zero, or make an index. Rounding undoes that.
fn guards_float_reader(plan: &Plan, (function, _): OpAt, op: Operator<'_>) -> bool {
    let Some(result) = op.output(0).filter(|_| op.def.broadcasts && op.with_constant().is_some())
    else {
        return false;
    };
    let is_touchy = |reader: Operator<'_>| match reader.def.quantizing.sensitivity {
        Sensitivity::Jumps => true,
        Sensitivity::HasPole => {
            reader.inputs().flatten().last().map(Tensor::id) == Some(result.id())
        }
        _ => false,
    };
    result.users().any(|reader| plan.form((function, reader.id())).is_none() && is_touchy(reader))
}
