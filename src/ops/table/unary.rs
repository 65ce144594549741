//! Ops with one operand, whose result has its shape.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::names::attribute::*;
use crate::ops::rules::{elementwise, layout, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(ABS, "tfl.abs").operands(&["input"]).version(versions::abs)
        .rule(elementwise::real_function).symmetric_int16().evaluates(values::abs)
        .types(same(F32 | I8 | I16 | I32))
        .micro("AddAbs", same(F32 | I8 | I16)),
    op(CEIL, "tfl.ceil").operands(&["input"])
        .rule(elementwise::same_shape).sets_result_type()
        .types(same(F32))
        .micro("AddCeil", same(F32)),
    op(FLOOR, "tfl.floor").operands(&["input"])
        .rule(elementwise::same_shape).sets_result_type()
        .types(same(F32 | F16 | BF16))
        .micro("AddFloor", same(F32)),
    op(ROUND, "tfl.round").operands(&["input"])
        .rule(elementwise::same_shape).sets_result_type()
        .types(same(F32 | F16 | BF16))
        .micro("AddRound", same(F32)),
    op(COS, "tfl.cos").operands(&["input"]).version(versions::cos)
        .rule(elementwise::same_shape)
        .types(same(F32 | F16))
        .micro("AddCos", same(F32)),
    op(SIN, "tfl.sin").operands(&["input"]).version(versions::sin)
        .rule(elementwise::same_shape)
        .types(same(F32 | F16))
        .micro("AddSin", same(F32)),
    op(EXP, "tfl.exp").operands(&["input"]).options(&ExpOptions).version(versions::exp)
        .rule(elementwise::rescaling).sets_result_type().symmetric_int16()
        .types(same(F32 | I8 | I16))
        .micro("AddExp", same(F32)),
    op(LOG, "tfl.log").operands(&["input"]).version(versions::log)
        .rule(elementwise::real_function).symmetric_int16()
        .types(same(F32 | I8 | I16))
        .micro("AddLog", same(F32)),
    op(SQRT, "tfl.sqrt").operands(&["input"]).version(versions::sqrt)
        .rule(elementwise::real_function).symmetric_int16()
        .types(same(F32 | I8 | I16))
        .micro("AddSqrt", same(F32)),
    op(RSQRT, "tfl.rsqrt").operands(&["input"]).version(versions::rsqrt)
        .rule(elementwise::real_function).symmetric_int16()
        .types(same(F32 | I8 | I16))
        .micro("AddRsqrt", same(F32 | I8 | I16)),
    op(SQUARE, "tfl.square").operands(&["input"]).options(&SquareOptions)
        .rule(elementwise::same_shape)
        .types(same(F32))
        .micro("AddSquare", same(F32)),
    op(NEG, "tfl.neg").operands(&["input"]).options(&NegOptions)
        .rule(elementwise::neg).sets_result_type().evaluates(values::neg)
        .types(same(F32 | F16 | BF16 | I8 | I16 | I32 | I64))
        .micro("AddNeg", same(F32)),
    op(SIGN, "tfl.sign").operands(&["input"]).version(versions::sign)
        .rule(elementwise::same_shape)
        .types(same(F32 | F64 | I32)),
    op(LOGICAL_NOT, "tfl.logical_not").operands(&["input"])
        .rule(elementwise::same_shape).evaluates(values::logical_not)
        .types(same(BOOL))
        .micro("AddLogicalNot", same(BOOL)),
    op(ZEROS_LIKE, "tfl.zeros_like").operands(&["input"]).options(&ZerosLikeOptions)
        .rule(elementwise::zeros_like).sets_result_type().evaluates(values::zeros)
        .types(same(F32 | I32 | I64))
        .micro("AddZerosLike", same(F32 | I8 | I32 | I64)),
    op(COMPLEX_ABS, "tfl.complex_abs").operands(&["input"])
        .rule(elementwise::same_shape)
        .types(types![(C64) -> (F32); (C128) -> (F64)]),
    op(IMAG, "tfl.imag").operands(&["input"])
        .rule(elementwise::same_shape)
        .types(types![(C64) -> (F32); (C128) -> (F64)]),
    op(REAL, "tfl.real").operands(&["input"])
        .rule(elementwise::same_shape)
        .types(types![(C64) -> (F32); (C128) -> (F64)]),
    op(BUCKETIZE, "tfl.bucketize").operands(&["input"]).options(&BucketizeOptions)
        .rule(elementwise::bucketize).sets_result_type()
        .types(types![(F32 | F64 | I32 | I64) -> (I32)]),
    op(CAST, "tfl.cast").operands(&["input"]).version(versions::cast)
        .rule(elementwise::same_shape).evaluates(values::cast)
        .types(types![(CASTABLE) -> (CASTABLE); (I2 | I4 | U4) -> (F32); (F32) -> (I2 | I4 | U4)])
        .micro("AddCast", types![(F32 | I8 | I16 | I32 | U32 | BOOL) -> (F32 | I8 | I16 | I32 | U32 | BOOL)]),
    op(BITCAST, "tfl.bitcast").operands(&["input"])
        .rule(elementwise::bitcast)
        .types(types![(SIZED | C128) -> (SIZED | C128)]),
    op(FAKE_QUANT, "tfl.fake_quant").operands(&["input"]).options(&FakeQuantOptions).version(versions::fake_quant)
        .rule(elementwise::fake_quant).sets_result_type()
        .types(same(F32))
        .tolerates(types![(T) -> (T); where T: ANY]),
    op(QUANTIZE, "tfl.quantize").operands(&["input"]).version(versions::quantize).attributes(&[QUANTIZED_TYPE]).repeats_result_type_in(QUANTIZED_TYPE)
        .rule(elementwise::quantize)
        .types(types![(F32 | F16) -> (QUANTIZED | I4 | U4); (I8 | U8) -> (QUANTIZED); (I16) -> (I8 | I16 | I32); (I32) -> (I8 | I16)])
        .micro("AddQuantize", types![(F32 | I32) -> (I8 | I16); (I8) -> (QUANTIZED | I32); (I16) -> (I8 | I16 | I32); (U8) -> (I8)]),
    op(DEQUANTIZE, "tfl.dequantize").operands(&["input"]).version(versions::dequantize)
        .rule(elementwise::dequantize).sets_result_type()
        .types(types![(QUANTIZED | I2 | I4 | U4 | F16) -> (F32)])
        .micro("AddDequantize", types![(QUANTIZED) -> (F32)]),
    op(DENSIFY, "tfl.densify").operands(&["input"])
        .rule(layout::densify).sets_result_type().moves_values()
        .types(same(F32 | F16 | I8)),
];

const CASTABLE: TypeSet = FLOAT | I8 | I16 | I32 | I64 | U8 | U16 | U32 | BOOL | C64;
