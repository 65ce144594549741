//! Ops that combine the elements of several operands, most of them by broadcasting.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::Sensitivity::{HasPole, Jumps};
use crate::ops::Syntax::SameTypeOrGeneric;
use crate::ops::batch::{ALIGNED, BROADCAST};
use crate::ops::definition::op;
use crate::ops::rules::{buffers, elementwise, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    broadcasting(ADD, "tfl.add").options(&AddOptions).syntax(SameTypeOrGeneric)
        .rule(elementwise::add).evaluates(values::add).version(versions::add).commutes()
        .takes_any_scale().symmetric_int16()
        .types(same(F32 | F16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddAdd", same(F32 | I8 | I16 | I32)).keeps(72),
    broadcasting(SUB, "tfl.sub").options(&SubOptions).syntax(SameTypeOrGeneric)
        .rule(elementwise::sub).evaluates(values::sub).version(versions::sub).takes_any_scale()
        .symmetric_int16()
        .types(same(F32 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddSub", same(F32 | I8 | I16 | I32)).keeps(72),
    broadcasting(MUL, "tfl.mul").options(&MulOptions).syntax(SameTypeOrGeneric)
        .rule(elementwise::product).evaluates(values::mul).version(versions::mul).commutes()
        .takes_any_scale().symmetric_int16()
        .types(types![
            (T, T) -> (T);
            (I16, I16) -> (I8 | U8);
            where T: F32 | F16 | QUANTIZED | I32 | I64 | U32 | C64
        ])
        .tolerates(types![(T, T) -> (F32 | F16 | I16 | I32 | I64 | U32 | C64); where T: ANY])
        .micro("AddMul", same(F32 | I8 | I16 | I32)).keeps(52),
    broadcasting(DIV, "tfl.div").options(&DivOptions).syntax(SameTypeOrGeneric)
        .rule(elementwise::div).evaluates(values::div).version(versions::div)
        .sensitivity(HasPole).stays_float("a divisor could round to zero")
        .types(same(F32 | QUANTIZED | I32)).sets_result_type()
        .micro("AddDiv", same(F32 | I8 | I32)).keeps(36),
    broadcasting(FLOOR_DIV, "tfl.floor_div").syntax(SameTypeOrGeneric)
        .rule(elementwise::floor_division).evaluates(values::floor_div).version(versions::floor_div)
        .ignores_scales().sensitivity(Jumps)
        .types(same(F32 | I8 | I16 | I32)).sets_result_type()
        .micro("AddFloorDiv", same(F32)),
    broadcasting(FLOOR_MOD, "tfl.floor_mod").rule(elementwise::floor_division)
        .evaluates(values::floor_mod).version(versions::floor_mod).ignores_scales()
        .sensitivity(Jumps)
        .types(same(F32 | I8 | I16 | I32 | I64)).sets_result_type()
        .micro("AddFloorMod", same(F32)),
    broadcasting(POW, "tfl.pow").syntax(SameTypeOrGeneric)
        .rule(elementwise::pow)
        .types(same(F32 | I32)).sets_result_type(),
    broadcasting(SQUARED_DIFFERENCE, "tfl.squared_difference").syntax(SameTypeOrGeneric)
        .rule(elementwise::squared_difference).version(versions::squared_difference)
        .takes_any_scale()
        .types(same(F32 | I8 | I32)).sets_result_type()
        .micro("AddSquaredDifference", same(F32 | I8 | I16 | I32)).keeps(112),
    broadcasting(MAXIMUM, "tfl.maximum").evaluates(values::maximum).version(versions::maximum)
        .commutes().moves_values()
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddMaximum", same(F32 | I8 | I16 | I32 | I64)),
    broadcasting(MINIMUM, "tfl.minimum").evaluates(values::minimum).version(versions::minimum)
        .commutes().moves_values()
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddMinimum", same(F32 | I8 | I16 | I32 | I64)),
    op(ATAN2, "tfl.atan2").operands(&["y", "x"])
        .rule(elementwise::atan2).batches(ALIGNED)
        .types(same(FLOAT)),
    broadcasting(BITWISE_XOR, "tfl.bitwise_xor").commutes().ignores_scales()
        .types(same(I8 | I16 | I32 | U8 | U16 | U32)).sets_result_type(),
    broadcasting(RIGHT_SHIFT, "tfl.right_shift").ignores_scales()
        .types(same(I8 | I16 | I32 | U8 | U16 | U32)).sets_result_type(),
    broadcasting(LOGICAL_AND, "tfl.logical_and").syntax(SameTypeOrGeneric)
        .evaluates(values::minimum)
        .types(same(BOOL)).sets_result_type()
        .micro("AddLogicalAnd", same(BOOL)),
    broadcasting(LOGICAL_OR, "tfl.logical_or").syntax(SameTypeOrGeneric)
        .evaluates(values::maximum)
        .types(same(BOOL)).sets_result_type()
        .micro("AddLogicalOr", same(BOOL)),
    comparing(EQUAL, "tfl.equal").rule(elementwise::comparison).evaluates(values::equal)
        .version(versions::equal).commutes().stays_float("rounding would make numbers equal")
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64 | BOOL | STRING)).sets_result_type()
        .micro("AddEqual", compares(F32 | I8 | I32 | I64 | BOOL)).keeps(32),
    comparing(NOT_EQUAL, "tfl.not_equal").syntax(SameTypeOrGeneric)
        .rule(elementwise::comparison).evaluates(values::not_equal).version(versions::not_equal)
        .commutes().stays_float("rounding would make numbers equal")
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64 | BOOL | STRING)).sets_result_type()
        .micro("AddNotEqual", compares(F32 | I8 | I32 | I64 | BOOL)).keeps(32),
    comparing(GREATER, "tfl.greater").syntax(SameTypeOrGeneric)
        .rule(elementwise::ordering).evaluates(values::greater).version(versions::greater)
        .takes_any_scale()
        .types(compares(F32 | F16 | BF16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddGreater", compares(F32 | I8 | I16 | I32 | I64)).keeps(32),
    comparing(LESS, "tfl.less").syntax(SameTypeOrGeneric)
        .rule(elementwise::ordering).evaluates(values::less).version(versions::less)
        .takes_any_scale()
        .types(compares(F32 | F16 | BF16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddLess", compares(F32 | I8 | I32 | I64)).keeps(32),
    comparing(GREATER_EQUAL, "tfl.greater_equal").syntax(SameTypeOrGeneric)
        .rule(elementwise::ordering).evaluates(values::greater_equal)
        .version(versions::greater_equal).takes_any_scale()
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddGreaterEqual", compares(F32 | I8 | I32 | I64)).keeps(32),
    comparing(LESS_EQUAL, "tfl.less_equal").syntax(SameTypeOrGeneric)
        .rule(elementwise::ordering).evaluates(values::less_equal).version(versions::less_equal)
        .takes_any_scale()
        .types(compares(F32 | F16 | QUANTIZED | I32 | I64)).sets_result_type()
        .micro("AddLessEqual", compares(F32 | I8 | I32 | I64)).keeps(32),
    op(ADD_N, "tfl.add_n").variadic("inputs")
        .rule(elementwise::add_n).batches(ALIGNED).commutes()
        .types(same(F32 | I32)).sets_result_type()
        .micro("AddAddN", same(F32 | I8)).keeps(48).buffers(buffers::add_n),
    op(SELECT, "tfl.select").operands(&["condition", "x", "y"]).options(&SelectOptions)
        .rule(elementwise::select).evaluates(values::select).version(versions::select)
        .batches(ALIGNED).moves_values()
        .types(types![(BOOL, T) -> (T); where T: SIZED]).sets_result_type(),
    op(SELECT_V2, "tfl.select_v2").operands(&["condition", "x", "y"]).options(&SelectV2Options)
        .rule(elementwise::broadcast).evaluates(values::select).version(versions::select_v2)
        .batches(BROADCAST).moves_values()
        .types(types![(BOOL, T) -> (T); where T: SIZED]).sets_result_type()
        .micro("AddSelectV2", types![(BOOL, T) -> (T); where T: F32 | I8 | I16]).keeps(16),
];

/// A function of two tensors that broadcast.
const fn broadcasting(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["lhs", "rhs"])
        .broadcasts()
        .rule(elementwise::broadcast)
        .batches(BROADCAST)
}

const fn comparing(code: i32, name: &'static str) -> OpDef {
    broadcasting(code, name).sensitivity(Jumps)
}
