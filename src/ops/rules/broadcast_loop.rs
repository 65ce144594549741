//! When a kernel broadcasts with its general loop, which aborts the process on too many dimensions.

use crate::model::TensorType::{F32, I8, I16, U8};
use crate::model::schema::tflite::BuiltinOperator::{ADD, MAXIMUM, MINIMUM, MUL, POW, PRELU, SUB};
use crate::ops::view::{Arg, Int, Op, Step, fault};

/// What the loop of the newest runtime takes.
pub const MOST_DIMENSIONS: usize = 8;

pub fn fits(op: &Op<'_>, most: usize) -> Step {
    match rank_above(op, most) {
        Some(rank) => Err(fault!(
            Shape,
            "it broadcasts in {rank} dimensions, but the kernel aborts above {most}"
        )),
        None => Ok(()),
    }
}

/// The number of dimensions that the general loop gets, if it runs and gets more than `most`.
pub fn rank_above(op: &Op<'_>, most: usize) -> Option<usize> {
    let rank = op.all_inputs().filter_map(|input| input.rank().index()).max()?;
    if rank <= most {
        return None;
    }
    let [lhs, rhs] = op.inputs().ok()?;
    let broadcasts = op.all_inputs().any(|input| input.has_shape_of(lhs).is_err());
    (broadcasts && (op.is_micro() || !has_shortcut(op, lhs, rhs))).then_some(rank)
}

/// Whether LiteRT's kernel has code of its own for these shapes, which takes any rank.
fn has_shortcut(op: &Op<'_>, lhs: Arg<'_>, rhs: Arg<'_>) -> bool {
    let (Ok(left), Ok(right)) = (lhs.shape(), rhs.shape()) else { return true };
    match (op.def.code, lhs.ty) {
        (Some(ADD | MUL), F32 | I8 | U8) | (Some(SUB), I16) | (Some(MAXIMUM | MINIMUM), I8) => {
            each_repeats_in_one_run(&left, &right)
        }
        (Some(PRELU), F32) => right.iter().rev().skip(1).all(|size| !size.differs(1)),
        (Some(POW), _) => {
            let exponent =
                if rhs.ty == F32 { rhs.float() } else { rhs.value().get().map(|n| n as f64) };
            !rhs.count().differs(1) && exponent.is_none_or(|n| n >= 1.0 && n.fract() == 0.0)
        }
        _ => false,
    }
}

/// Whether the dimensions along which each operand is repeated stand next to each other.
fn each_repeats_in_one_run(left: &[Int], right: &[Int]) -> bool {
    let is_one =
        |shape: &[Int], from_end| shape.iter().nth_back(from_end).is_none_or(|size| size.is(1));
    let mut runs: Vec<_> = (0..left.len().max(right.len()))
        .map(|from_end| (is_one(left, from_end), is_one(right, from_end)))
        .filter(|&ones| ones != (true, true))
        .collect();
    runs.dedup();
    let count = |ones| runs.iter().filter(|&&run| run == ones).count();
    count((true, false)) <= 1 && count((false, true)) <= 1
}
