//! The cases in which an operator needs an older or a newer runtime than its version suggests.
//!
//! Each release here is the first whose interpreter gave the right results for such an operator.

use std::borrow::Cow;

use super::RuntimeVersion;
use super::questions::Questions;
use super::registered::NEWEST_RUNTIME;
use crate::model::TensorType::{F32, I4, I8, I16, I32, U8};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::view::Op;

/// Something that an operator uses, and the first runtime that computes it rightly.
#[derive(Clone, Debug)]
pub struct Feature {
    pub since: RuntimeVersion,
    pub name: Cow<'static, str>,
}

fn since(minor: u16, name: &'static str) -> Option<Feature> {
    Some(Feature { since: RuntimeVersion::new(2, minor, 0), name: name.into() })
}

/// What an operator really needs, where the converter's rule asks for a newer runtime.
pub fn overrated_feature(op: &Op<'_>) -> Option<Feature> {
    let (filter, has_bias_of_32_bits) = (op.stored_input(1), op.stored_input(2).is(I32));
    match op.def.code? {
        // The converter's rule sees a choice of bias type in any options table, even a default one.
        CONV_2D | FULLY_CONNECTED if op.computes(I16, I8) && has_bias_of_32_bits => {
            since(14, "an int32 bias on int16 input")
        }
        FULLY_CONNECTED if op.computes(I16, I8) && filter.is_per_axis() => {
            since(14, "per-channel int8 weights on int16 input")
        }
        CONV_2D | FULLY_CONNECTED if op.computes(I16, I8) => {
            since(3, "int8 weights on int16 input")
        }
        // With a single unit, the converter's rule mistakes the one scale for per-channel scales.
        FULLY_CONNECTED if op.computes(F32, I8) && filter.size(0) == Some(1) => {
            since(3, "a hybrid layer with int8 weights")
        }
        _ => None,
    }
}

/// What an operator needs that no version of its op stands for. An older runtime refuses it, or
/// runs it and gives wrong numbers.
pub fn unversioned_feature(op: &Op<'_>) -> Option<Feature> {
    let weights = op.stored_input(1);
    let is_hybrid_int4 = op.computes(F32, I4);
    match op.def.code? {
        FULLY_CONNECTED | EMBEDDING_LOOKUP if weights.needs_block_shape() => {
            since(23, "a block_shape that block_size does not say")
        }
        FULLY_CONNECTED | EMBEDDING_LOOKUP if weights.is_blockwise() => {
            since(20, "blockwise quantization")
        }
        FULLY_CONNECTED if is_hybrid_int4 && weights.is_per_axis() => {
            since(19, "a hybrid layer with per-channel int4 weights")
        }
        FULLY_CONNECTED if op.computes(I8, I8) && weights.is_sparse() && weights.is_per_axis() => {
            since(16, "sparse per-channel int8 weights")
        }
        CONV_2D if is_hybrid_int4 => since(19, "a hybrid layer with int4 weights"),
        BATCH_MATMUL if op.computes(I16, I8) => since(21, "int8 weights on int16 input"),
        QUANTIZE if op.stored_input(0).is_any(&[I8, U8]) && op.stored_output(0).is(I16) => {
            Some(Feature { since: NEWEST_RUNTIME, name: "int16 output for 8-bit input".into() })
        }
        _ => None,
    }
}
