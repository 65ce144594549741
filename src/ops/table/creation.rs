//! Ops that make a tensor from a shape, or a shape from a tensor.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::batch::{BROADCAST_TO_SHAPE, FILLED, MEASURED, RANDOM, ROWS, TILED};
use crate::ops::definition::op;
use crate::ops::rules::{creation, loading, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(SHAPE, "tfl.shape").operands(&["input"]).options(&ShapeOptions)
        .loads(loading::shape).rule(creation::shape).evaluates(values::shape).batches(MEASURED)
        .takes_any_scale()
        .types(types![(ANY) -> (INDEX)]).sets_result_type()
        .micro("AddShape", types![(ANY) -> (I32)]).keeps(4),
    op(RANK, "tfl.rank").operands(&["input"])
        .rule(creation::scalar).evaluates(values::rank).batches(MEASURED).takes_any_scale()
        .types(types![(ANY) -> (I32)]).sets_result_type(),
    op(FILL, "tfl.fill").operands(&["dims", "value"])
        .rule(creation::fill).evaluates(values::fill).version(versions::fill).batches(FILLED)
        .demands_scale(ANY).symmetric_int16()
        .types(types![(INDEX, T) -> (T); where T: SIZED | STRING]).sets_result_type()
        .micro("AddFill", types![(INDEX | I8 | I16, T) -> (T); where T: F32 | I8 | I32])
        .constant_on_micro(&["dims"]),
    op(RANGE, "tfl.range").operands(&["start", "limit", "delta"])
        .rule(creation::range).evaluates(values::range).version(versions::range)
        .types(same(F32 | I32 | I64)).sets_result_type(),
    op(RANDOM_STANDARD_NORMAL, "tfl.random_standard_normal").operands(&["shape"])
        .has_effects()
        .options(&RandomOptions)
        .rule(creation::from_shape).batches(RANDOM)
        .types(types![(I32) -> (F32)]),
    op(RANDOM_UNIFORM, "tfl.random_uniform").operands(&["shape"]).options(&RandomOptions)
        .has_effects()
        .rule(creation::from_shape).batches(RANDOM)
        .types(types![(I32) -> (F32)]),
    op(MULTINOMIAL, "tfl.multinomial").operands(&["logits", "num_samples"]).options(&RandomOptions)
        .has_effects()
        .rule(creation::multinomial).batches(ROWS)
        .types(types![(F32, I32) -> (I64); (F32, I32) -> (I32)]),
    op(BROADCAST_ARGS, "tfl.broadcast_args").operands(&["lhs_shape", "rhs_shape"])
        .rule(creation::broadcast_args).evaluates(values::broadcast_args)
        .types(same(INDEX))
        .micro("AddBroadcastArgs", same(INDEX)),
    op(BROADCAST_TO, "tfl.broadcast_to").operands(&["input", "shape"])
        .rule(creation::broadcast_to).evaluates(values::repeat).version(versions::broadcast_to)
        .batches(BROADCAST_TO_SHAPE).moves_values()
        .types(with_indices(SIZED | C128 | I4))
        .micro("AddBroadcastTo", with_indices(SIZED)).constant_on_micro(&["shape"]),
    op(TILE, "tfl.tile").operands(&["input", "multiples"])
        .rule(creation::tile).evaluates(values::repeat).version(versions::tile).batches(TILED)
        .moves_values()
        .types(with_indices(SIZED | STRING)),
    op(MATRIX_DIAG, "tfl.matrix_diag").operands(&["diagonal"])
        .rule(creation::matrix_diag).batches(ROWS).moves_values()
        .stays_float("its kernel fills in zeros, whatever the zero point")
        .types(same(F32 | QUANTIZED | I32 | I64)).tolerates(types![(T) -> (T); where T: ANY])
        .sets_result_type(),
    op(MATRIX_SET_DIAG, "tfl.matrix_set_diag").operands(&["input", "diagonal"])
        .rule(creation::matrix_set_diag).moves_values()
        .types(same(F32 | QUANTIZED | I32 | I64)).tolerates(types![(T, ANY) -> (T); where T: ANY])
        .sets_result_type(),
];
