//! The StableHLO ops that have a builtin code. Where LiteRT has no kernel, the types are those of
//! the specification.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::{Any, Exactly};
use crate::ops::OpDef;
use crate::ops::Shown::{Region, Regions, Symbol, Symbols};
use crate::ops::Syntax::{Keywords, SameTypeOrFunction};
use crate::ops::names::attribute::LAYOUTS_AND_ALIASES;
use crate::ops::rules::{control, elementwise, stablehlo};
use crate::ops::types::*;
use crate::ops::{Call, Flow, Syntax};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(STABLEHLO_ADD, "stablehlo.add").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    op(STABLEHLO_MAXIMUM, "stablehlo.maximum").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    op(STABLEHLO_MINIMUM, "stablehlo.minimum").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    op(STABLEHLO_MULTIPLY, "stablehlo.multiply").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    op(STABLEHLO_AND, "stablehlo.and").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: INTEGER | BOOL]),
    op(STABLEHLO_SHIFT_LEFT, "stablehlo.shift_left").operands(&["lhs", "rhs"]).ungated().syntax(SameTypeOrFunction)
        .rule(stablehlo::shift_left).sets_result_type()
        .types(same(I8 | I16 | I32)),
    op(STABLEHLO_OR, "stablehlo.or").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(INTEGER | BOOL)),
    op(STABLEHLO_DIVIDE, "stablehlo.divide").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(NUMBER)),
    op(STABLEHLO_POWER, "stablehlo.power").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(NUMBER)),
    op(STABLEHLO_REMAINDER, "stablehlo.remainder").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(NUMBER)),
    op(STABLEHLO_SUBTRACT, "stablehlo.subtract").operands(&["lhs", "rhs"]).ungated().syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .types(same(NUMBER)),
    op(STABLEHLO_NEGATE, "stablehlo.negate").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(NUMBER)),
    op(STABLEHLO_ABS, "stablehlo.abs").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(types![(T) -> (T); (C64) -> (F32); (C128) -> (F64); where T: FLOAT | F8 | INTEGER]),
    op(STABLEHLO_CBRT, "stablehlo.cbrt").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_COSINE, "stablehlo.cosine").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_EXPONENTIAL, "stablehlo.exponential").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_FLOOR, "stablehlo.floor").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_LOG, "stablehlo.log").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_LOGISTIC, "stablehlo.logistic").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_RSQRT, "stablehlo.rsqrt").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_TANH, "stablehlo.tanh").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    op(STABLEHLO_CONVERT, "stablehlo.convert").operands(&["input"]).syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .types(types![(ANY) -> (ANY)]),
    op(STABLEHLO_COMPARE, "stablehlo.compare").operands(&["lhs", "rhs"]).options(&StablehloCompareOptions).syntax(Syntax::Compare)
        .rule(elementwise::equal_shapes)
        .types(compares(ANY)),
    op(STABLEHLO_CLAMP, "stablehlo.clamp").operands(&["min", "input", "max"]).syntax(SameTypeOrFunction)
        .rule(stablehlo::scalar_or_same)
        .types(same(ANY)),
    op(STABLEHLO_SELECT, "stablehlo.select").operands(&["condition", "on_true", "on_false"]).syntax(Syntax::Select)
        .rule(stablehlo::scalar_or_same)
        .types(types![(BOOL, T) -> (T); where T: ANY]),
    op(STABLEHLO_BROADCAST_IN_DIM, "stablehlo.broadcast_in_dim").operands(&["input"]).options(&StablehloBroadcastInDimOptions).syntax(Keywords(&[("dims", "broadcast_dimensions")]))
        .rule(stablehlo::broadcast_in_dim).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_CONCATENATE, "stablehlo.concatenate").operands(&["input"]).variadic("others").options(&StablehloConcatenateOptions).syntax(Keywords(&[("dim", "dimension")]))
        .rule(stablehlo::concatenate).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_RESHAPE, "stablehlo.reshape").operands(&["input"]).syntax(Keywords(&[]))
        .rule(stablehlo::reshape).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_SLICE, "stablehlo.slice").operands(&["input"]).options(&StablehloSliceOptions).syntax(Syntax::Slice)
        .rule(stablehlo::slice).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_TRANSPOSE, "stablehlo.transpose").operands(&["input"]).options(&StablehloTransposeOptions).syntax(Keywords(&[("dims", "permutation")]))
        .rule(stablehlo::transpose).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_PAD, "stablehlo.pad").operands(&["input", "padding_value"]).ungated().options(&StablehloPadOptions)
        .syntax(Keywords(&[("low", "edge_padding_low"), ("high", "edge_padding_high"), ("interior", "interior_padding")]))
        .rule(stablehlo::pad).moves_values()
        .types(same(SIZED | C128)),
    op(STABLEHLO_DYNAMIC_SLICE, "stablehlo.dynamic_slice").operands(&["input"]).variadic("start_indices").options(&StablehloDynamicSliceOptions).syntax(Keywords(&[("sizes", "slice_sizes")]))
        .rule(stablehlo::dynamic_slice).moves_values()
        .types(types![(T, INTEGER) -> (T); where T: ANY]),
    op(STABLEHLO_DYNAMIC_UPDATE_SLICE, "stablehlo.dynamic_update_slice").operands(&["input", "update"]).variadic("start_indices").syntax(Keywords(&[]))
        .rule(stablehlo::dynamic_update_slice).moves_values()
        .types(types![(T, T, INTEGER) -> (T); where T: ANY]),
    op(STABLEHLO_IOTA, "stablehlo.iota").options(&StablehloIotaOptions).syntax(Keywords(&[("dim", "iota_dimension")]))
        .rule(stablehlo::iota)
        .types(types![() -> (NUMBER)]),
    op(STABLEHLO_GATHER, "stablehlo.gather").operands(&["input", "start_indices"]).ungated().options(&StablehloGatherOptions)
        .rule(stablehlo::gather).moves_values()
        .types(with_indices(SIZED))
        .tolerates(types![(SIZED, INDEX) -> (ANY)]),
    op(STABLEHLO_SCATTER, "stablehlo.scatter").operands(&["input", "scatter_indices", "updates"]).variadic("others").ungated().options(&StablehloScatterOptions).results(Any)
        .calls(&[Call(StablehloScatterOptions::UPDATE_COMPUTATION_SUBGRAPH_INDEX, Region)])
        .rule(stablehlo::scatter)
        .types(types![(T, INDEX, T) -> (T); where T: F16 | F32 | F64 | INTEGER | BOOL])
        .tolerates(types![(F16 | F32 | F64 | INTEGER | BOOL, INDEX, ANY) -> (ANY)]),
    op(STABLEHLO_REDUCE, "stablehlo.reduce").operands(&["input", "init_value"]).variadic("others").options(&StablehloReduceOptions).results(Any).syntax(Syntax::Reduce)
        .calls(&[Call(StablehloReduceOptions::BODY_SUBGRAPH_INDEX, Region)])
        .rule(stablehlo::reduce),
    op(STABLEHLO_REDUCE_WINDOW, "stablehlo.reduce_window").operands(&["input", "init_value"]).variadic("others").ungated().options(&StablehloReduceWindowOptions).results(Any)
        .calls(&[Call(StablehloReduceWindowOptions::BODY_SUBGRAPH_INDEX, Region)])
        .rule(stablehlo::reduce_window)
        .types(same(F32 | F64 | I8 | I16 | I32 | I64 | U8 | BOOL)),
    op(STABLEHLO_SORT, "stablehlo.sort").operands(&["input"]).variadic("others").options(&StablehloSortOptions).results(Any)
        .calls(&[Call(StablehloSortOptions::COMPARATOR_SUBGRAPH_INDEX, Region)])
        .rule(stablehlo::sort),
    op(STABLEHLO_RNG_BIT_GENERATOR, "stablehlo.rng_bit_generator").operands(&["initial_state"]).ungated().options(&StablehloRngBitGeneratorOptions).results(Exactly(2)).result_names(&["output_state", "output"])
        .syntax(Keywords(&[("algorithm", "rng_algorithm")]))
        .rule(stablehlo::rng_bit_generator)
        .types(types![(U64) -> (U64, I32 | I64 | U32 | U64)]),
    op(STABLEHLO_CONVOLUTION, "stablehlo.convolution").operands(&["lhs", "rhs"]).options(&StablehloConvolutionOptions).syntax(Syntax::Convolution)
        .rule(stablehlo::convolution).multiplies()
        .types(types![(T, T) -> (T); (NUMBER, NUMBER) -> (NUMBER); where T: NUMBER]),
    op(STABLEHLO_DOT_GENERAL, "stablehlo.dot_general").operands(&["lhs", "rhs"]).options(&StablehloDotGeneralOptions).syntax(Syntax::DotGeneral)
        .rule(stablehlo::dot_general).multiplies()
        .types(types![(T, T) -> (T); (NUMBER, NUMBER) -> (NUMBER); where T: NUMBER]),
    op(STABLEHLO_CASE, "stablehlo.case").operands(&["index"]).variadic("inputs").ungated().options(&StablehloCaseOptions).results(Any).captures()
        .calls(&[Call(StablehloCaseOptions::BRANCH_SUBGRAPH_INDICES, Regions)]).claims_all_subgraphs()
        .rule(control::case).flow(Flow::Branch)
        .types(types![(I32, ANY) -> (ANY)]),
    op(STABLEHLO_WHILE, "stablehlo.while").variadic("inputs").options(&StablehloWhileOptions).results(Any).syntax(Syntax::While)
        .calls(&[Call(StablehloWhileOptions::COND_SUBGRAPH_INDEX, Region), Call(StablehloWhileOptions::BODY_SUBGRAPH_INDEX, Region)])
        .rule(control::while_loop).flow(Flow::Loop),
    op(STABLEHLO_COMPOSITE, "stablehlo.composite").variadic("inputs").ungated().options(&StableHLOCompositeOptions).results(Any).syntax(Syntax::Composite)
        .calls(&[Call(StableHLOCompositeOptions::DECOMPOSITION_SUBGRAPH_INDEX, Symbol("decomposition"))])
        .rule(control::composite).flow(Flow::Call),
    op(STABLEHLO_CUSTOM_CALL, "stablehlo.custom_call").variadic("inputs").options(&StablehloCustomCallOptions).results(Any).syntax(Syntax::Call("call_target_name"))
        .attributes(LAYOUTS_AND_ALIASES)
        .calls(&[Call(StablehloCustomCallOptions::CALLED_COMPUTATIONS, Symbols("called_computations"))])
        .rule(control::opaque),
];

const NUMBER: TypeSet = FLOAT | F8 | INTEGER | I2 | I4 | U4 | C64 | C128;
