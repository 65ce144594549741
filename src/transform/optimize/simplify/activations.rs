//! Merges clamps, and moves them into the operator before them.

use crate::ir::{OperationState, Operator, Tensor};
use crate::model::TensorType::{I8, U8};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::transform::optimize::patch::{Patch, Wire};
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::{encoding, require, same_numbers};

const CLAMPS: &[&str] =
    &["tfl.relu", "tfl.relu6", "tfl.relu_n1_to_1", "tfl.relu_0_to_1", "tfl.maximum", "tfl.minimum"];

pub const RULES: &[Rule] = &[
    simplifying("fuse-activation", CLAMPS, fuse),
    simplifying("merge-clamps", CLAMPS, merge),
    simplifying("fuse-activation", CLAMPS, fuse_past_minimum),
];

/// The ops whose kernels apply a fused activation in every runtime. Others have the option too.
#[rustfmt::skip]
const FUSING: &[i32] = &[
    CONV_2D, DEPTHWISE_CONV_2D, TRANSPOSE_CONV, FULLY_CONNECTED, ADD, SUB, MUL, DIV,
    AVERAGE_POOL_2D, MAX_POOL_2D,
];

const OPTION: &str = "fused_activation_function";

/// The lowest and the highest number that an activation lets through.
#[derive(Clone, Copy, PartialEq)]
pub struct Clamp(pub f32, pub f32);

/// Each clamp that has a name: as an op, and as a fused activation.
const NAMED: [(Clamp, Option<&str>, Option<&str>); 5] = [
    (Clamp::NONE, None, Some("NONE")),
    (Clamp::RELU, Some("tfl.relu"), Some("RELU")),
    (Clamp(0.0, 6.0), Some("tfl.relu6"), Some("RELU6")),
    (Clamp(-1.0, 1.0), Some("tfl.relu_n1_to_1"), Some("RELU_N1_TO_1")),
    (Clamp(0.0, 1.0), Some("tfl.relu_0_to_1"), None),
];

impl Clamp {
    pub const NONE: Self = Self(f32::NEG_INFINITY, f32::INFINITY);
    pub const RELU: Self = Self(0.0, f32::INFINITY);

    pub fn fused_in(op: Operator<'_>) -> Option<Self> {
        let name = op.options().ok()?.case(OPTION)?;
        NAMED.iter().find(|(.., fused)| *fused == Some(name)).map(|named| named.0)
    }

    /// The input and the bounds of an operator that does nothing but clamp.
    pub fn of(op: Operator<'_>) -> Option<(Tensor<'_>, Self)> {
        if op.is(MAXIMUM) || op.is(MINIMUM) {
            let (input, bound) = op.with_scalar().filter(|(_, bound)| !bound.is_nan())?;
            let clamp = if op.is(MAXIMUM) {
                Self(bound, f32::INFINITY)
            } else {
                Self(f32::NEG_INFINITY, bound)
            };
            return Some((input, clamp));
        }
        let &(clamp, ..) = NAMED.iter().find(|(_, name, _)| *name == Some(op.def.name))?;
        let input = op.input(0)?;
        same_numbers(input.ty(), op.output(0)?.ty()).then_some((input, clamp))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.min(other.1))
    }

    pub fn fuse_into(self, state: OperationState) -> Option<OperationState> {
        Some(state.attribute(OPTION, NAMED.iter().find(|named| named.0 == self)?.2?))
    }

    /// Adds it as an operator of its own, unless it lets everything through.
    pub fn apply(self, input: Wire<'_>) -> Option<Wire<'_>> {
        let (_, op, _) = NAMED.iter().find(|named| named.0 == self)?;
        Some(op.map_or(input, |op| input.map(op)))
    }
}

/// Whether a lone activation on this tensor gives the bits of a fused one.
fn clamps_plainly(tensor: Tensor<'_>) -> bool {
    tensor.is_float()
        || matches!(tensor.storage(), Some(I8 | U8)) && encoding(tensor.ty()).is_some()
}

fn fuse(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (input, clamp) = Clamp::of(op)?;
    patch.replace([fused(input, clamp, patch)?])
}

/// Two clamps commute if some number passes both.
fn fuse_past_minimum(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (middle, clamp) = Clamp::of(op)?;
    let (input, Clamp(_, highest)) = Clamp::of(middle.made_by(MINIMUM)?)?;
    require(clamp.0 <= highest)?;
    patch.replace([fused(input, clamp, patch)?.with("tfl.minimum", highest)])
}

/// The operator that writes `input`, with `clamp` as a part of it.
fn fused<'p>(input: Tensor<'_>, clamp: Clamp, patch: &'p Patch<'_>) -> Option<Wire<'p>> {
    let layer = input.source().filter(|layer| FUSING.iter().any(|&code| layer.is(code)))?;
    require(clamps_plainly(input) && layer.outputs().len() == 1)?;
    let state = Clamp::fused_in(layer)?.and(clamp).fuse_into(patch.like(layer))?;
    patch.add_typed(state, &patch.inputs_of(layer)).pop()
}

fn merge(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (middle, second) = Clamp::of(op)?;
    let (input, first) = Clamp::of(middle.source()?)?;
    require(clamps_plainly(input))?;
    patch.replace([first.and(second).apply(patch.wire(input))?])
}
