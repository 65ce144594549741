//! Ops that combine the elements of several operands, most of them by broadcasting.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::BinaryResult::{Bool, SameElement};
use crate::ops::OpDef;
use crate::ops::Syntax::SameTypeOrGeneric;
use crate::ops::rules::{elementwise, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(ADD, "tfl.add").operands(&["lhs", "rhs"]).commutes().options(&AddOptions).version(versions::add).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::add).takes_any_scale().sets_result_type().symmetric_int16().evaluates(values::add)
        .types(same(F32 | F16 | QUANTIZED | I32 | I64))
        .micro("AddAdd", same(F32 | I8 | I16 | I32)),
    op(SUB, "tfl.sub").operands(&["lhs", "rhs"]).options(&SubOptions).version(versions::sub).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::sub).takes_any_scale().sets_result_type().symmetric_int16().evaluates(values::sub)
        .types(same(F32 | QUANTIZED | I32 | I64))
        .micro("AddSub", same(F32 | I8 | I16 | I32)),
    op(MUL, "tfl.mul").operands(&["lhs", "rhs"]).commutes().options(&MulOptions).version(versions::mul).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::product).takes_any_scale().symmetric_int16().evaluates(values::mul)
        .types(types![(T, T) -> (T); (I16, I16) -> (I8 | U8); where T: F32 | F16 | QUANTIZED | I32 | I64 | U32 | C64])
        .tolerates(types![(T, T) -> (F32 | F16 | I16 | I32 | I64 | U32 | C64); where T: ANY])
        .micro("AddMul", same(F32 | I8 | I16 | I32)),
    op(DIV, "tfl.div").operands(&["lhs", "rhs"]).options(&DivOptions).version(versions::div).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::div).sets_result_type().evaluates(values::div)
        .types(same(F32 | QUANTIZED | I32))
        .micro("AddDiv", same(F32 | I8 | I32)),
    op(FLOOR_DIV, "tfl.floor_div").operands(&["lhs", "rhs"]).version(versions::floor_div).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::floor_division).sets_result_type().evaluates(values::floor_div)
        .types(same(F32 | I8 | I16 | I32))
        .micro("AddFloorDiv", same(F32)),
    op(FLOOR_MOD, "tfl.floor_mod").operands(&["lhs", "rhs"]).version(versions::floor_mod).inference(SameElement)
        .rule(elementwise::floor_division).sets_result_type().evaluates(values::floor_mod)
        .types(same(F32 | I8 | I16 | I32 | I64))
        .micro("AddFloorMod", same(F32)),
    op(POW, "tfl.pow").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::pow).sets_result_type()
        .types(same(F32 | I32)),
    op(SQUARED_DIFFERENCE, "tfl.squared_difference").operands(&["lhs", "rhs"]).version(versions::squared_difference).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::squared_difference).takes_any_scale().sets_result_type()
        .types(same(F32 | I8 | I32))
        .micro("AddSquaredDifference", same(F32 | I8 | I16 | I32)),
    op(MAXIMUM, "tfl.maximum").operands(&["lhs", "rhs"]).commutes().version(versions::maximum).inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type().moves_values().evaluates(values::maximum)
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | I64))
        .micro("AddMaximum", same(F32 | I8 | I16 | I32 | I64)),
    op(MINIMUM, "tfl.minimum").operands(&["lhs", "rhs"]).commutes().version(versions::minimum).inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type().moves_values().evaluates(values::minimum)
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | I64))
        .micro("AddMinimum", same(F32 | I8 | I16 | I32 | I64)),
    op(ATAN2, "tfl.atan2").operands(&["y", "x"])
        .rule(elementwise::atan2)
        .types(same(FLOAT)),
    op(BITWISE_XOR, "tfl.bitwise_xor").operands(&["lhs", "rhs"]).commutes().inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type()
        .types(same(I8 | I16 | I32 | U8 | U16 | U32)),
    op(RIGHT_SHIFT, "tfl.right_shift").operands(&["lhs", "rhs"]).inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type()
        .types(same(I8 | I16 | I32 | U8 | U16 | U32)),
    op(LOGICAL_AND, "tfl.logical_and").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type().evaluates(values::minimum)
        .types(same(BOOL))
        .micro("AddLogicalAnd", same(BOOL)),
    op(LOGICAL_OR, "tfl.logical_or").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement)
        .rule(elementwise::broadcast).sets_result_type().evaluates(values::maximum)
        .types(same(BOOL))
        .micro("AddLogicalOr", same(BOOL)),
    op(EQUAL, "tfl.equal").operands(&["lhs", "rhs"]).commutes().version(versions::equal).inference(Bool)
        .rule(elementwise::comparison).sets_result_type().evaluates(values::equal)
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64 | BOOL | STRING))
        .micro("AddEqual", compares(F32 | I8 | I32 | I64 | BOOL)),
    op(NOT_EQUAL, "tfl.not_equal").operands(&["lhs", "rhs"]).commutes().version(versions::not_equal).syntax(SameTypeOrGeneric).inference(Bool)
        .rule(elementwise::comparison).sets_result_type().evaluates(values::not_equal)
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64 | BOOL | STRING))
        .micro("AddNotEqual", compares(F32 | I8 | I32 | I64 | BOOL)),
    op(GREATER, "tfl.greater").operands(&["lhs", "rhs"]).version(versions::greater).syntax(SameTypeOrGeneric).inference(Bool)
        .rule(elementwise::ordering).sets_result_type().evaluates(values::greater)
        .types(compares(F32 | F16 | BF16 | QUANTIZED | I32 | I64))
        .micro("AddGreater", compares(F32 | I8 | I16 | I32 | I64)),
    op(LESS, "tfl.less").operands(&["lhs", "rhs"]).version(versions::less).syntax(SameTypeOrGeneric).inference(Bool)
        .rule(elementwise::ordering).sets_result_type().evaluates(values::less)
        .types(compares(F32 | F16 | BF16 | QUANTIZED | I32 | I64))
        .micro("AddLess", compares(F32 | I8 | I32 | I64)),
    op(GREATER_EQUAL, "tfl.greater_equal").operands(&["lhs", "rhs"]).version(versions::greater_equal).syntax(SameTypeOrGeneric).inference(Bool)
        .rule(elementwise::ordering).sets_result_type().evaluates(values::greater_equal)
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64))
        .micro("AddGreaterEqual", compares(F32 | I8 | I32 | I64)),
    op(LESS_EQUAL, "tfl.less_equal").operands(&["lhs", "rhs"]).version(versions::less_equal).syntax(SameTypeOrGeneric).inference(Bool)
        .rule(elementwise::ordering).sets_result_type().evaluates(values::less_equal)
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64))
        .micro("AddLessEqual", compares(F32 | I8 | I32 | I64)),
    op(ADD_N, "tfl.add_n").variadic("inputs").commutes()
        .rule(elementwise::add_n).sets_result_type()
        .types(same(F32 | I32))
        .micro("AddAddN", same(F32 | I8)).scratch_on_micro(),
    op(SELECT, "tfl.select").operands(&["condition", "x", "y"]).options(&SelectOptions).version(versions::select)
        .rule(elementwise::select).sets_result_type().moves_values().evaluates(values::select)
        .types(types![(BOOL, T) -> (T); where T: SIZED]),
    op(SELECT_V2, "tfl.select_v2").operands(&["condition", "x", "y"]).options(&SelectV2Options).version(versions::select_v2)
        .rule(elementwise::broadcast).sets_result_type().moves_values().evaluates(values::select)
        .types(types![(BOOL, T) -> (T); where T: SIZED])
        .micro("AddSelectV2", types![(BOOL, T) -> (T); where T: F32 | I8 | I16]),
];
