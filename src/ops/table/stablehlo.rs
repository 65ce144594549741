//! The StableHLO ops that have a builtin code. Where LiteRT has no kernel, the types are those of
//! the specification.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::{Any, Exactly};
use crate::ops::OpDef;
use crate::ops::Shown::{self, Region, Symbol, Symbols};
use crate::ops::Syntax::{Keywords, SameTypeOrFunction};
use crate::ops::batch::{ALIGNED, ANYWHERE};
use crate::ops::definition::op;
use crate::ops::names::attribute::LAYOUTS_AND_ALIASES;
use crate::ops::rules::{control, elementwise, loading, stablehlo};
use crate::ops::types::*;
use crate::ops::{Call, Flow, Regions, Syntax};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    binary(STABLEHLO_ADD, "stablehlo.add").ungated()
        .commutes()
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    binary(STABLEHLO_MAXIMUM, "stablehlo.maximum").ungated()
        .commutes()
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    binary(STABLEHLO_MINIMUM, "stablehlo.minimum").ungated()
        .commutes()
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    binary(STABLEHLO_MULTIPLY, "stablehlo.multiply").ungated()
        .commutes()
        .types(same(F16 | F32 | F64 | INTEGER | BOOL))
        .tolerates(types![(T, T) -> (ANY); where T: F16 | F32 | F64 | INTEGER | BOOL]),
    binary(STABLEHLO_AND, "stablehlo.and").ungated()
        .commutes()
        .types(same(INTEGER | BOOL)).tolerates(types![(T, T) -> (ANY); where T: INTEGER | BOOL]),
    binary(STABLEHLO_SHIFT_LEFT, "stablehlo.shift_left").ungated()
        .rule(stablehlo::shift_left)
        .types(same(I8 | I16 | I32)).sets_result_type(),
    binary(STABLEHLO_OR, "stablehlo.or").ungated().commutes().types(same(INTEGER | BOOL)),
    binary(STABLEHLO_DIVIDE, "stablehlo.divide").types(same(NUMBER)),
    binary(STABLEHLO_POWER, "stablehlo.power").types(same(NUMBER)),
    binary(STABLEHLO_REMAINDER, "stablehlo.remainder").types(same(NUMBER)),
    binary(STABLEHLO_SUBTRACT, "stablehlo.subtract").ungated().types(same(NUMBER)),
    unary(STABLEHLO_NEGATE, "stablehlo.negate").types(same(NUMBER)),
    unary(STABLEHLO_ABS, "stablehlo.abs")
        .types(types![(T) -> (T); (C64) -> (F32); (C128) -> (F64); where T: FLOAT | F8 | INTEGER]),
    unary(STABLEHLO_CBRT, "stablehlo.cbrt").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_COSINE, "stablehlo.cosine").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_EXPONENTIAL, "stablehlo.exponential")
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_FLOOR, "stablehlo.floor").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_LOG, "stablehlo.log").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_LOGISTIC, "stablehlo.logistic")
        .types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_RSQRT, "stablehlo.rsqrt").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_TANH, "stablehlo.tanh").types(same(FLOAT | F8 | C64 | C128 | QUANTIZED)),
    unary(STABLEHLO_CONVERT, "stablehlo.convert").types(types![(ANY) -> (ANY)]),
    op(STABLEHLO_COMPARE, "stablehlo.compare").operands(&["lhs", "rhs"])
        .options(&StablehloCompareOptions).syntax(Syntax::Compare)
        .rule(elementwise::equal_shapes).batches(ALIGNED)
        .types(compares(ANY)),
    op(STABLEHLO_CLAMP, "stablehlo.clamp").operands(&["min", "input", "max"])
        .syntax(SameTypeOrFunction)
        .rule(stablehlo::scalar_or_same).batches(ALIGNED)
        .types(same(ANY)),
    op(STABLEHLO_SELECT, "stablehlo.select").operands(&["condition", "on_true", "on_false"])
        .syntax(Syntax::Select)
        .rule(stablehlo::scalar_or_same).batches(ALIGNED)
        .types(types![(BOOL, T) -> (T); where T: ANY]),
    op(STABLEHLO_BROADCAST_IN_DIM, "stablehlo.broadcast_in_dim").operands(&["input"])
        .options(&StablehloBroadcastInDimOptions)
        .syntax(Keywords(&[("dims", "broadcast_dimensions")]))
        .rule(stablehlo::broadcast_in_dim).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_CONCATENATE, "stablehlo.concatenate").operands(&["input"]).variadic("others")
        .options(&StablehloConcatenateOptions).syntax(Keywords(&[("dim", "dimension")]))
        .rule(stablehlo::concatenate).batches(ALIGNED).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_RESHAPE, "stablehlo.reshape").operands(&["input"]).syntax(Keywords(&[]))
        .rule(stablehlo::reshape).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_SLICE, "stablehlo.slice").operands(&["input"]).options(&StablehloSliceOptions)
        .syntax(Syntax::Slice)
        .rule(stablehlo::slice).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_TRANSPOSE, "stablehlo.transpose").operands(&["input"])
        .options(&StablehloTransposeOptions).syntax(Keywords(&[("dims", "permutation")]))
        .rule(stablehlo::transpose).batches(ANYWHERE).moves_values()
        .types(same(ANY)),
    op(STABLEHLO_PAD, "stablehlo.pad").operands(&["input", "padding_value"])
        .options(&StablehloPadOptions).ungated()
        .syntax(Keywords(&[
            ("low", "edge_padding_low"), ("high", "edge_padding_high"),
            ("interior", "interior_padding"),
        ]))
        .loads(loading::stablehlo_pad).rule(stablehlo::pad).moves_values()
        .types(same(SIZED | C128)),
    op(STABLEHLO_DYNAMIC_SLICE, "stablehlo.dynamic_slice").operands(&["input"])
        .variadic("start_indices").options(&StablehloDynamicSliceOptions)
        .syntax(Keywords(&[("sizes", "slice_sizes")]))
        .rule(stablehlo::dynamic_slice).moves_values()
        .types(types![(T, INTEGER) -> (T); where T: ANY]),
    op(STABLEHLO_DYNAMIC_UPDATE_SLICE, "stablehlo.dynamic_update_slice")
        .operands(&["input", "update"]).variadic("start_indices").syntax(Keywords(&[]))
        .rule(stablehlo::dynamic_update_slice).moves_values()
        .types(types![(T, T, INTEGER) -> (T); where T: ANY]),
    op(STABLEHLO_IOTA, "stablehlo.iota").options(&StablehloIotaOptions)
        .syntax(Keywords(&[("dim", "iota_dimension")]))
        .rule(stablehlo::iota)
        .types(types![() -> (NUMBER)]),
    op(STABLEHLO_GATHER, "stablehlo.gather").operands(&["input", "start_indices"])
        .options(&StablehloGatherOptions).ungated()
        .loads(loading::stablehlo_gather).rule(stablehlo::gather).moves_values()
        .types(with_indices(SIZED)).tolerates(types![(SIZED, INDEX) -> (ANY)]),
    op(STABLEHLO_SCATTER, "stablehlo.scatter").operands(&["input", "scatter_indices", "updates"])
        .variadic("others").results(Any).options(&StablehloScatterOptions)
        .calls(&[Call(StablehloScatterOptions::UPDATE_COMPUTATION_SUBGRAPH_INDEX, Region)])
        .ungated()
        .loads(loading::stablehlo_scatter).rule(stablehlo::scatter)
        .types(types![(T, INDEX, T) -> (T); where T: F16 | F32 | F64 | INTEGER | BOOL])
        .tolerates(types![(F16 | F32 | F64 | INTEGER | BOOL, INDEX, ANY) -> (ANY)]),
    op(STABLEHLO_REDUCE, "stablehlo.reduce").operands(&["input", "init_value"]).variadic("others")
        .results(Any).options(&StablehloReduceOptions)
        .calls(&[Call(StablehloReduceOptions::BODY_SUBGRAPH_INDEX, Region)]).syntax(Syntax::Reduce)
        .rule(stablehlo::reduce),
    op(STABLEHLO_REDUCE_WINDOW, "stablehlo.reduce_window").operands(&["input", "init_value"])
        .variadic("others").results(Any).options(&StablehloReduceWindowOptions)
        .calls(&[Call(StablehloReduceWindowOptions::BODY_SUBGRAPH_INDEX, Region)]).ungated()
        .loads(loading::stablehlo_reduce_window).rule(stablehlo::reduce_window)
        .types(same(F32 | F64 | I8 | I16 | I32 | I64 | U8 | BOOL)),
    op(STABLEHLO_SORT, "stablehlo.sort").operands(&["input"]).variadic("others").results(Any)
        .options(&StablehloSortOptions)
        .calls(&[Call(StablehloSortOptions::COMPARATOR_SUBGRAPH_INDEX, Region)])
        .rule(stablehlo::sort),
    op(STABLEHLO_RNG_BIT_GENERATOR, "stablehlo.rng_bit_generator").operands(&["initial_state"])
        .results(Exactly(2)).result_names(&["output_state", "output"])
        .options(&StablehloRngBitGeneratorOptions).ungated()
        .syntax(Keywords(&[("algorithm", "rng_algorithm")]))
        .rule(stablehlo::rng_bit_generator)
        .types(types![(U64) -> (U64, I32 | I64 | U32 | U64)]),
    op(STABLEHLO_CONVOLUTION, "stablehlo.convolution").operands(&["lhs", "rhs"])
        .options(&StablehloConvolutionOptions).syntax(Syntax::Convolution)
        .rule(stablehlo::convolution).multiplies()
        .types(types![(T, T) -> (T); (NUMBER, NUMBER) -> (NUMBER); where T: NUMBER]),
    op(STABLEHLO_DOT_GENERAL, "stablehlo.dot_general").operands(&["lhs", "rhs"])
        .options(&StablehloDotGeneralOptions).syntax(Syntax::DotGeneral)
        .rule(stablehlo::dot_general).multiplies()
        .types(types![(T, T) -> (T); (NUMBER, NUMBER) -> (NUMBER); where T: NUMBER]),
    op(STABLEHLO_CASE, "stablehlo.case").operands(&["index"]).variadic("inputs").results(Any)
        .options(&StablehloCaseOptions)
        .calls(&[Call(StablehloCaseOptions::BRANCH_SUBGRAPH_INDICES, Shown::Regions)]).ungated()
        .regions(Regions::Capturing)
        .loads(loading::stablehlo_case).rule(control::case).flow(Flow::Branch)
        .types(types![(I32, ANY) -> (ANY)]).claims_all_subgraphs(),
    op(STABLEHLO_WHILE, "stablehlo.while").variadic("inputs").results(Any)
        .options(&StablehloWhileOptions)
        .calls(&[
            Call(StablehloWhileOptions::COND_SUBGRAPH_INDEX, Region),
            Call(StablehloWhileOptions::BODY_SUBGRAPH_INDEX, Region),
        ])
        .syntax(Syntax::While)
        .rule(control::while_loop).flow(Flow::Loop),
    op(STABLEHLO_COMPOSITE, "stablehlo.composite").variadic("inputs").results(Any)
        .options(&StableHLOCompositeOptions)
        .calls(&[
            Call(StableHLOCompositeOptions::DECOMPOSITION_SUBGRAPH_INDEX, Symbol("decomposition")),
        ])
        .ungated().syntax(Syntax::Composite)
        .loads(loading::stablehlo_composite).rule(control::composite).flow(Flow::Call),
    op(STABLEHLO_CUSTOM_CALL, "stablehlo.custom_call").variadic("inputs").results(Any)
        .options(&StablehloCustomCallOptions)
        .calls(&[
            Call(StablehloCustomCallOptions::CALLED_COMPUTATIONS, Symbols("called_computations")),
        ])
        .syntax(Syntax::Call("call_target_name")).attributes(LAYOUTS_AND_ALIASES)
        .rule(control::opaque),
];

/// A function of two elements, from tensors of one shape.
const fn binary(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["lhs", "rhs"])
        .syntax(SameTypeOrFunction)
        .rule(elementwise::equal_shapes)
        .batches(ALIGNED)
}

/// A function of one element.
const fn unary(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["input"])
        .syntax(SameTypeOrFunction)
        .rule(elementwise::same_shape)
        .batches(ALIGNED)
}

const NUMBER: TypeSet = FLOAT | F8 | INTEGER | I2 | I4 | U4 | C64 | C128;
