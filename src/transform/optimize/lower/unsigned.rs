//! Makes an operator on `UINT8` compute in `INT8`.
//!
//! Each operator gets conversions around it, and those between two of them then cancel.

use super::centering::{self, Centering};
use crate::ir::{Operator, Tensor, Type};
use crate::model::TensorType::{I8, U8};
use crate::model::schema::tflite::BuiltinOperator::QUANTIZE;
use crate::ops::Scaling;
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::{encoding, require};

pub const RULES: &[Rule] =
    &[lowering(NAME, &[], |op, patch| to_signed(op, patch, centering::round)).rounding_integers()];

/// Rescaling still rounds a little otherwise.
pub const EXACT_RULE: Rule =
    lowering("uint8-to-int8-exactly", &[], |op, patch| to_signed(op, patch, centering::split))
        .rounding_integers();

pub const NAME: &str = "uint8-to-int8";

/// The zero point of `INT8` is this much lower for the same numbers.
const SHIFT: i64 = 128;

/// The type of `INT8` that holds the same numbers as one of `UINT8`.
fn signed(ty: &Type) -> Option<Type> {
    let (scale, zero_point) = encoding(ty).filter(|_| ty.storage() == Some(U8))?;
    let signed = Type::unranked(I8).quantized(&[(scale, zero_point - SHIFT)], None).ok()?;
    Some(ty.with_element_of(&signed))
}

fn to_signed(op: Operator<'_>, patch: &Patch<'_>, center: Centering) -> Option<()> {
    let (input, output) = (op.input(0)?, op.output(0)?);
    let is_own_conversion =
        op.is(QUANTIZE) && [input.storage(), output.storage()].contains(&Some(I8));
    require(
        !is_own_conversion
            && op.def.scaling != Scaling::Ignored
            && op.inputs().chain(op.outputs()).flatten().any(|it| signed(it.ty()).is_some()),
    )?;
    let convert = |input: Option<Tensor<'_>>| match input.map(|input| (input, signed(input.ty()))) {
        None => patch.left_out(),
        Some((input, None)) => patch.wire(input),
        Some((input, Some(ty))) => patch.wire(input).convert("tfl.quantize", &ty),
    };
    let mut inputs: Vec<_> = op.inputs().map(convert).collect();
    let mut state = patch.like(op);
    if op.input_named("filter").is_some() {
        state = center(op, state, &mut inputs)?;
    }
    let types: Vec<_> = op.outputs().map(|output| Some(output?.ty())).collect::<Option<_>>()?;
    state.result_types = types.iter().map(|&ty| signed(ty).unwrap_or_else(|| ty.clone())).collect();
    let results = patch.add_typed(state, &inputs).into_iter().zip(types);
    patch.replace(results.map(|(result, ty)| {
        if signed(ty).is_some() { result.convert("tfl.quantize", ty) } else { result }
    }))
}
