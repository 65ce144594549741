//! Removes conversions that lead back to the same numbers.

use crate::ir::{Operator, Tensor};
use crate::model::TensorType::{Bool, F16, F32, F64, I8, I16, I32, I64, U8};
use crate::model::schema::tflite::BuiltinOperator::{CAST, DEQUANTIZE, QUANTIZE, RESHAPE};
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::{encoding, require, same_numbers};

const CONVERSIONS: &[&str] = &["tfl.quantize", "tfl.cast"];

pub const RULES: &[Rule] = &[
    simplifying("drop-conversion", CONVERSIONS, drop_conversion),
    simplifying("drop-round-trip", CONVERSIONS, drop_round_trip),
];

fn drop_conversion(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    require(same_numbers(op.input(0)?.ty(), op.output(0)?.ty()))?;
    patch.replace([patch.wire(op.input(0)?)])
}

/// A reshape may stand between the way there and the way back.
fn drop_round_trip(back: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let keeps_numbers = |op: &Operator<'_>| {
        op.input(0)
            .zip(op.output(0))
            .is_some_and(|(input, output)| same_numbers(input.ty(), output.ty()))
    };
    let reshape = back.input(0)?.made_by(RESHAPE).filter(keeps_numbers);
    let there = reshape.unwrap_or(back).input(0)?.source()?;
    let (start, middle) = (there.input(0)?, there.output(0)?);
    require(there.is(CAST) == back.is(CAST) && loses_nothing(there, start, middle)?)?;
    require(same_numbers(start.ty(), back.output(0)?.ty()))?;
    patch.replace([match reshape {
        Some(reshape) => patch.wire(start).with("tfl.reshape", patch.wire(reshape.input(1)?)),
        None => patch.wire(start),
    }])
}

fn loses_nothing(conversion: Operator<'_>, from: Tensor<'_>, to: Tensor<'_>) -> Option<bool> {
    let types = (from.storage()?, to.storage()?);
    Some(match conversion.def.code? {
        DEQUANTIZE => matches!(types, (I8 | U8 | I16, F32)) && encoding(from.ty())?.0.is_normal(),
        QUANTIZE => {
            let ((scale, zero_point), other) = (encoding(from.ty())?, encoding(to.ty())?);
            let shifted = zero_point + types.1.range().0 - types.0.range().0;
            matches!(types, (I8, U8) | (U8, I8)) && other == (scale, shifted)
        }
        CAST => matches!(
            types,
            (Bool | I8 | U8 | I16, I32 | I64 | F32) | (I32, I64) | (F16, F32) | (F32, F64)
        ),
        _ => false,
    })
}
