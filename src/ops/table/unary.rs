//! Ops with one operand, whose result has its shape.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::Sensitivity::{HasPole, Jumps};
use crate::ops::batch::ANYWHERE;
use crate::ops::definition::op;
use crate::ops::names::attribute::*;
use crate::ops::rules::{elementwise, layout, loading, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    function(ABS, "tfl.abs").rule(elementwise::real_function).evaluates(values::abs)
        .version(versions::abs).symmetric_int16().takes_any_scale()
        .types(same(F32 | I8 | I16 | I32))
        .micro("AddAbs", same(F32 | I8 | I16)).keeps(32),
    function(CEIL, "tfl.ceil").sensitivity(Jumps)
        .types(same(F32)).sets_result_type()
        .micro("AddCeil", same(F32)),
    function(FLOOR, "tfl.floor").sensitivity(Jumps)
        .types(same(F32 | F16 | BF16)).sets_result_type()
        .micro("AddFloor", same(F32)),
    function(ROUND, "tfl.round").sensitivity(Jumps)
        .types(same(F32 | F16 | BF16)).sets_result_type()
        .micro("AddRound", same(F32)),
    function(COS, "tfl.cos").version(versions::cos)
        .types(same(F32 | F16))
        .micro("AddCos", same(F32)),
    function(SIN, "tfl.sin").version(versions::sin)
        .types(same(F32 | F16))
        .micro("AddSin", same(F32)),
    function(EXP, "tfl.exp").options(&ExpOptions)
        .rule(elementwise::rescaling).version(versions::exp).symmetric_int16().takes_any_scale()
        .types(same(F32 | I8 | I16)).sets_result_type()
        .micro("AddExp", same(F32)),
    function(LOG, "tfl.log").rule(elementwise::real_function).version(versions::log)
        .symmetric_int16().takes_any_scale().sensitivity(HasPole)
        .types(same(F32 | I8 | I16))
        .micro("AddLog", same(F32)),
    function(SQRT, "tfl.sqrt").rule(elementwise::real_function).version(versions::sqrt)
        .symmetric_int16().takes_any_scale()
        .types(same(F32 | I8 | I16))
        .micro("AddSqrt", same(F32)),
    function(RSQRT, "tfl.rsqrt").rule(elementwise::real_function).version(versions::rsqrt)
        .symmetric_int16().takes_any_scale().sensitivity(HasPole)
        .types(same(F32 | I8 | I16))
        .micro("AddRsqrt", same(F32 | I8 | I16)).keeps(32),
    function(SQUARE, "tfl.square").options(&SquareOptions)
        .types(same(F32))
        .micro("AddSquare", same(F32)),
    function(NEG, "tfl.neg").options(&NegOptions)
        .rule(elementwise::neg).evaluates(values::neg)
        .types(same(F32 | F16 | BF16 | I8 | I16 | I32 | I64)).sets_result_type()
        .micro("AddNeg", same(F32)),
    function(SIGN, "tfl.sign").version(versions::sign).sensitivity(Jumps)
        .types(same(F32 | F64 | I32)),
    function(LOGICAL_NOT, "tfl.logical_not").evaluates(values::logical_not)
        .types(same(BOOL))
        .micro("AddLogicalNot", same(BOOL)),
    function(ZEROS_LIKE, "tfl.zeros_like").options(&ZerosLikeOptions)
        .rule(elementwise::zeros_like).evaluates(values::zeros)
        .types(same(F32 | I32 | I64)).sets_result_type()
        .micro("AddZerosLike", same(F32 | I8 | I32 | I64)),
    function(COMPLEX_ABS, "tfl.complex_abs").types(types![(C64) -> (F32); (C128) -> (F64)]),
    function(IMAG, "tfl.imag").types(types![(C64) -> (F32); (C128) -> (F64)]),
    function(REAL, "tfl.real").types(types![(C64) -> (F32); (C128) -> (F64)]),
    function(BUCKETIZE, "tfl.bucketize").options(&BucketizeOptions)
        .loads(loading::bucketize).rule(elementwise::bucketize).sensitivity(Jumps)
        .types(types![(F32 | F64 | I32 | I64) -> (I32)]).sets_result_type(),
    function(CAST, "tfl.cast").loads(loading::cast).evaluates(values::cast).version(versions::cast)
        .ignores_scales().sensitivity(Jumps)
        .types(types![(CASTABLE) -> (CASTABLE); (I2 | I4 | U4) -> (F32); (F32) -> (I2 | I4 | U4)])
        .micro("AddCast", types![
            (F32 | I8 | I16 | I32 | U32 | BOOL) -> (F32 | I8 | I16 | I32 | U32 | BOOL)
        ]).keeps(8),
    function(BITCAST, "tfl.bitcast").rule(elementwise::bitcast).ignores_scales().sensitivity(Jumps)
        .types(types![(SIZED | C128) -> (SIZED | C128)]),
    function(FAKE_QUANT, "tfl.fake_quant").options(&FakeQuantOptions)
        .rule(elementwise::fake_quant).version(versions::fake_quant)
        .types(same(F32)).tolerates(types![(T) -> (T); where T: ANY]).sets_result_type(),
    function(QUANTIZE, "tfl.quantize").attributes(&[QUANTIZED_TYPE])
        .repeats_result_type_in(QUANTIZED_TYPE)
        .rule(elementwise::quantize).version(versions::quantize)
        .types(types![
            (F32 | F16) -> (QUANTIZED | I4 | U4);
            (I8 | U8) -> (QUANTIZED);
            (I16) -> (I8 | I16 | I32);
            (I32) -> (I8 | I16)
        ])
        .micro("AddQuantize", types![
            (F32 | I32) -> (I8 | I16);
            (I8) -> (QUANTIZED | I32);
            (I16) -> (I8 | I16 | I32);
            (U8) -> (I8)
        ]).keeps(32),
    function(DEQUANTIZE, "tfl.dequantize").rule(elementwise::dequantize)
        .version(versions::dequantize)
        .types(types![(QUANTIZED | I2 | I4 | U4 | F16) -> (F32)]).sets_result_type()
        .micro("AddDequantize", types![(QUANTIZED) -> (F32)]).keeps(32),
    op(DENSIFY, "tfl.densify").operands(&["input"])
        .rule(layout::densify).moves_values()
        .types(same(F32 | F16 | I8)).sets_result_type(),
];

/// A function of one tensor, whose result has its shape.
pub(super) const fn function(code: i32, name: &'static str) -> OpDef {
    op(code, name).operands(&["input"]).rule(elementwise::same_shape).batches(ANYWHERE)
}

const CASTABLE: TypeSet = FLOAT | I8 | I16 | I32 | I64 | U8 | U16 | U32 | BOOL | C64;
