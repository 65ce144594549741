//! Ops that make a tensor from a shape, or a shape from a tensor.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::rules::{creation, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(SHAPE, "tfl.shape").operands(&["input"]).options(&ShapeOptions)
        .rule(creation::shape).sets_result_type().evaluates(values::shape)
        .types(types![(ANY) -> (INDEX)])
        .micro("AddShape", types![(ANY) -> (I32)]),
    op(RANK, "tfl.rank").operands(&["input"])
        .rule(creation::scalar).sets_result_type().evaluates(values::rank)
        .types(types![(ANY) -> (I32)]),
    op(FILL, "tfl.fill").operands(&["dims", "value"]).version(versions::fill)
        .rule(creation::fill).sets_result_type().symmetric_int16().demands_scale(ANY).evaluates(values::fill)
        .types(types![(INDEX, T) -> (T); where T: SIZED | STRING])
        .micro("AddFill", types![(INDEX | I8 | I16, T) -> (T); where T: F32 | I8 | I32]).constant_on_micro(&["dims"]),
    op(RANGE, "tfl.range").operands(&["start", "limit", "delta"]).version(versions::range)
        .rule(creation::range).sets_result_type().evaluates(values::range)
        .types(same(F32 | I32 | I64)),
    op(RANDOM_STANDARD_NORMAL, "tfl.random_standard_normal").operands(&["shape"]).options(&RandomOptions)
        .rule(creation::from_shape)
        .types(types![(I32) -> (F32)]),
    op(RANDOM_UNIFORM, "tfl.random_uniform").operands(&["shape"]).options(&RandomOptions)
        .rule(creation::from_shape)
        .types(types![(I32) -> (F32)]),
    op(MULTINOMIAL, "tfl.multinomial").operands(&["logits", "num_samples"]).options(&RandomOptions)
        .rule(creation::multinomial)
        .types(types![(F32, I32) -> (I64); (F32, I32) -> (I32)]),
    op(BROADCAST_ARGS, "tfl.broadcast_args").operands(&["lhs_shape", "rhs_shape"])
        .rule(creation::broadcast_args).evaluates(values::broadcast_args)
        .types(same(INDEX))
        .micro("AddBroadcastArgs", same(INDEX)),
    op(BROADCAST_TO, "tfl.broadcast_to").operands(&["input", "shape"]).version(versions::broadcast_to)
        .rule(creation::broadcast_to).moves_values().evaluates(values::repeat)
        .types(with_indices(SIZED | C128 | I4))
        .micro("AddBroadcastTo", with_indices(SIZED)).constant_on_micro(&["shape"]),
    op(TILE, "tfl.tile").operands(&["input", "multiples"]).version(versions::tile)
        .rule(creation::tile).moves_values().evaluates(values::repeat)
        .types(with_indices(SIZED | STRING)),
    op(MATRIX_DIAG, "tfl.matrix_diag").operands(&["diagonal"])
        .rule(creation::matrix_diag).sets_result_type().moves_values()
        .types(same(F32 | QUANTIZED | I32 | I64))
        .tolerates(types![(T) -> (T); where T: ANY]),
    op(MATRIX_SET_DIAG, "tfl.matrix_set_diag").operands(&["input", "diagonal"])
        .rule(creation::matrix_set_diag).sets_result_type().moves_values()
        .types(same(F32 | QUANTIZED | I32 | I64))
        .tolerates(types![(T, ANY) -> (T); where T: ANY]),
];
