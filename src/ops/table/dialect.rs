//! The ops of the IR that are no builtin operator: constants, terminators, markers and wrappers.

use crate::model::schema::tflite::BuiltinOperator::CUSTOM;
use crate::ops::Count::{Any, Exactly};
use crate::ops::names::attribute::*;
use crate::ops::{CustomDefault, OpDef, OpRole, Syntax, names};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    OpDef::new(names::CUSTOM, OpRole::Custom).variadic("inputs").results(Any).code(CUSTOM)
        .attributes(&[CUSTOM_CODE, CUSTOM_OPTION]),
    OpDef::new("tfl.NumericVerify", OpRole::NamedCustom).operands(&["input", "reference"])
        .written_as("NumericVerify", &[
            (TOLERANCE, CustomDefault::Float(0.1)), (LOG_IF_FAILED, CustomDefault::Bool(false)),
        ])
        .attributes(&[TOLERANCE, LOG_IF_FAILED]),
    OpDef::new("tfl.custom_tf", OpRole::CustomTf).variadic("inputs").results(Any),
    OpDef::new(names::NO_VALUE, OpRole::NoValue).attributes(&[VALUE]),
    OpDef::new(names::STATS, OpRole::Stats).operands(&["input"])
        .attributes(&[LAYER_STATS, AXIS_STATS, AXIS]),
    OpDef::new(names::CONTROL_NODE, OpRole::ControlNode).variadic("tokens").results(Any)
        .syntax(Syntax::ControlNode),
    OpDef::new(names::CALL, OpRole::Call).variadic("inputs").results(Any)
        .syntax(Syntax::Call(CALLEE)).attributes(&[CALLEE]),
    OpDef::new(names::EXTERNAL_CONST, OpRole::ExternalConstant)
        .attributes(&[BUFFER_INDEX, EXTERNAL_BUFFER]),

    constant(names::CONST, &[VALUE]).shown_last().complex_as_proto(),
    constant(names::QUANTIZED_CONST, &[QUANTIZED_TYPE, VALUE]),
    constant(names::SPARSE_CONST, &[VALUE, SPARSITY, COMPRESSED_DATA]),
    constant(names::SPARSE_QUANTIZED_CONST, &[QUANTIZED_TYPE, VALUE, SPARSITY, COMPRESSED_DATA]),
    constant(names::STABLEHLO_CONST, &[VALUE]).syntax(Syntax::Constant).shown_last(),
    constant("arith.constant", &[VALUE]).syntax(Syntax::Constant),
    constant("tf.Const", &[VALUE]),

    terminator(names::RETURN).syntax(Syntax::Return),
    terminator(names::STABLEHLO_RETURN).syntax(Syntax::Return),
    terminator(names::YIELD),
];

const fn constant(name: &'static str, attributes: &'static [&'static str]) -> OpDef {
    OpDef::new(name, OpRole::Constant).attributes(attributes)
}

const fn terminator(name: &'static str) -> OpDef {
    OpDef::new(name, OpRole::Terminator).variadic("results").results(Exactly(0))
}
