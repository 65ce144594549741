//! Ops that combine or rank the elements along some dimensions.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Exactly;
use crate::ops::OpDef;
use crate::ops::batch::{ANYWHERE, ROWS, UNNAMED_AXES};
use crate::ops::definition::op;
use crate::ops::rules::{buffers, loading, reduction, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    reducer(MEAN, "tfl.mean").rule(reduction::mean).version(versions::mean).symmetric_int16()
        .takes_any_scale()
        .types(with_int32(F32 | QUANTIZED | I32 | I64))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64, I32) -> (ANY)])
        .micro("AddMean", with_int32(F32 | I8 | I16)).keeps(52).buffers(buffers::sum),
    reducer(SUM, "tfl.sum").evaluates(values::sum).version(versions::sum).symmetric_int16()
        .takes_any_scale()
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddSum", with_int32(F32 | I8 | I16)).keeps(52).buffers(buffers::sum),
    reducer(REDUCE_PROD, "tfl.reduce_prod").rule(reduction::reduce_prod).evaluates(values::product)
        .version(versions::reduce_prod).symmetric_int16()
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)]),
    reducer(REDUCE_MAX, "tfl.reduce_max").evaluates(values::largest).version(versions::reduce_max)
        .demands_scale(QUANTIZED).symmetric_int16()
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddReduceMax", with_int32(F32 | I8)).keeps(52).buffers(buffers::reduce),
    reducer(REDUCE_MIN, "tfl.reduce_min").evaluates(values::smallest).version(versions::reduce_min)
        .demands_scale(QUANTIZED).symmetric_int16()
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddReduceMin", with_int32(F32 | I8)).keeps(52).buffers(buffers::reduce),
    reducer(REDUCE_ALL, "tfl.reduce_all").evaluates(values::smallest)
        .types(with_int32(BOOL)).tolerates(types![(BOOL, I32) -> (ANY)])
        .micro("AddReduceAll", with_int32(BOOL)).keeps(52).buffers(buffers::reduce),
    reducer(REDUCE_ANY, "tfl.reduce_any").evaluates(values::largest)
        .types(with_int32(BOOL)).tolerates(types![(BOOL, I32) -> (ANY)]),
    op(ARG_MAX, "tfl.arg_max").operands(&["input", "axis"]).options(&ArgMaxOptions)
        .loads(loading::arg_extreme).rule(reduction::arg_extreme).version(versions::arg_max)
        .batches(ANYWHERE).takes_any_scale()
        .types(types![(F32 | I8 | U8 | I32 | BOOL, INDEX) -> (INDEX)]).sets_result_type()
        .micro("AddArgMax", types![(F32 | I8, I32) -> (I32)]).keeps(4),
    op(ARG_MIN, "tfl.arg_min").operands(&["input", "axis"]).options(&ArgMinOptions)
        .loads(loading::arg_extreme).rule(reduction::arg_extreme).version(versions::arg_min)
        .batches(ANYWHERE).takes_any_scale()
        .types(types![(F32 | I8 | U8 | I32 | BOOL, INDEX) -> (INDEX)]).sets_result_type()
        .micro("AddArgMin", types![(F32 | I8, I32) -> (I32)]).keeps(4),
    op(CUMSUM, "tfl.cumsum").operands(&["input", "axis"]).options(&CumsumOptions)
        .rule(reduction::cumsum).batches(UNNAMED_AXES)
        .types(with_int32(F32 | I32 | I64)).tolerates(types![(F32 | I32 | I64, I32) -> (ANY)])
        .micro("AddCumSum", with_int32(F32 | I8)).keeps(52),
    op(TOPK_V2, "tfl.topk_v2").operands(&["input", "k"]).results(Exactly(2))
        .result_names(&["values", "indices"]).options(&TopKV2Options)
        .rule(reduction::top_k).version(versions::topk_v2).batches(ROWS).moves_values()
        .types(types![
            (T, I32 | I16) -> (T, I32);
            (T, I32 | I16) -> (T, I16);
            where T: F32 | QUANTIZED | I32 | I64
        ]),
    op(UNIQUE, "tfl.unique").operands(&["input"]).results(Exactly(2))
        .result_names(&["output", "idx"]).options(&UniqueOptions)
        .rule(reduction::unique).moves_values().stays_float("rounding would make numbers equal")
        .types(types![(T) -> (T, INDEX); where T: F32 | QUANTIZED | I32 | I64]),
    op(SEGMENT_SUM, "tfl.segment_sum").operands(&["input", "segment_ids"])
        .rule(reduction::segment_sum)
        .types(with_int32(F32 | I32)).tolerates(types![(F32 | I32, I32) -> (ANY)]),
    segments(UNSORTED_SEGMENT_MAX, "tfl.unsorted_segment_max"),
    segments(UNSORTED_SEGMENT_MIN, "tfl.unsorted_segment_min"),
    segments(UNSORTED_SEGMENT_PROD, "tfl.unsorted_segment_prod"),
    segments(UNSORTED_SEGMENT_SUM, "tfl.unsorted_segment_sum"),
    op(REDUCE_WINDOW, "tfl.reduce_window")
        .operands(&["input", "init_value", "window_shape", "window_strides", "window_dilations"])
        .options(&ReduceWindowOptions)
        .loads(loading::reduce_window).rule(reduction::reduce_window)
        .types(types![(T, T, I64) -> (T); where T: F32 | F64 | I8 | I16 | I32 | I64 | U8 | BOOL]),
    op(NON_MAX_SUPPRESSION_V4, "tfl.non_max_suppression_v4")
        .operands(&["boxes", "scores", "max_output_size", "iou_threshold", "score_threshold"])
        .results(Exactly(2)).result_names(&["selected_indices", "valid_outputs"])
        .rule(reduction::non_max_suppression)
        .types(types![(F32, F32, I32, F32) -> (I32)]).sets_result_type(),
    op(NON_MAX_SUPPRESSION_V5, "tfl.non_max_suppression_v5")
        .operands(&[
            "boxes", "scores", "max_output_size", "iou_threshold", "score_threshold",
            "soft_nms_sigma",
        ])
        .results(Exactly(3)).result_names(&["selected_indices", "selected_scores", "valid_outputs"])
        .rule(reduction::non_max_suppression)
        .types(types![(F32, F32, I32, F32) -> (I32, F32, I32)]).sets_result_type(),
];

/// It combines the elements along the dimensions that its second operand names.
const fn reducer(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["input", "axes"])
        .options(&ReducerOptions)
        .rule(reduction::reduce)
        .batches(ANYWHERE)
}

/// It combines the rows that have the same id.
const fn segments(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["input", "segment_ids", "num_segments"])
        .rule(reduction::unsorted_segments)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)])
}
