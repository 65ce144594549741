//! Ops that combine or rank the elements along some dimensions.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Exactly;
use crate::ops::OpDef;
use crate::ops::rules::{reduction, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(MEAN, "tfl.mean").operands(&["input", "axes"]).options(&ReducerOptions).version(versions::mean)
        .rule(reduction::mean).symmetric_int16()
        .types(with_int32(F32 | QUANTIZED | I32 | I64))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64, I32) -> (ANY)])
        .micro("AddMean", with_int32(F32 | I8 | I16)).scratch_on_micro(),
    op(SUM, "tfl.sum").operands(&["input", "axes"]).options(&ReducerOptions).version(versions::sum)
        .rule(reduction::reduce).symmetric_int16().evaluates(values::sum)
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddSum", with_int32(F32 | I8 | I16)).scratch_on_micro(),
    op(REDUCE_PROD, "tfl.reduce_prod").operands(&["input", "axes"]).options(&ReducerOptions).version(versions::reduce_prod)
        .rule(reduction::reduce_prod).symmetric_int16().evaluates(values::product)
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)]),
    op(REDUCE_MAX, "tfl.reduce_max").operands(&["input", "axes"]).options(&ReducerOptions).version(versions::reduce_max)
        .rule(reduction::reduce).symmetric_int16().demands_scale(QUANTIZED).evaluates(values::largest)
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddReduceMax", with_int32(F32 | I8)).scratch_on_micro(),
    op(REDUCE_MIN, "tfl.reduce_min").operands(&["input", "axes"]).options(&ReducerOptions).version(versions::reduce_min)
        .rule(reduction::reduce).symmetric_int16().demands_scale(QUANTIZED).evaluates(values::smallest)
        .types(with_int32(F32 | QUANTIZED | I32 | I64 | BOOL))
        .tolerates(types![(F32 | QUANTIZED | I32 | I64 | BOOL, I32) -> (ANY)])
        .micro("AddReduceMin", with_int32(F32 | I8)).scratch_on_micro(),
    op(REDUCE_ALL, "tfl.reduce_all").operands(&["input", "axes"]).options(&ReducerOptions)
        .rule(reduction::reduce).evaluates(values::smallest)
        .types(with_int32(BOOL))
        .tolerates(types![(BOOL, I32) -> (ANY)])
        .micro("AddReduceAll", with_int32(BOOL)).scratch_on_micro(),
    op(REDUCE_ANY, "tfl.reduce_any").operands(&["input", "axes"]).options(&ReducerOptions)
        .rule(reduction::reduce).evaluates(values::largest)
        .types(with_int32(BOOL))
        .tolerates(types![(BOOL, I32) -> (ANY)]),
    op(ARG_MAX, "tfl.arg_max").operands(&["input", "axis"]).options(&ArgMaxOptions).version(versions::arg_max)
        .rule(reduction::arg_extreme).sets_result_type()
        .types(types![(F32 | I8 | U8 | I32 | BOOL, INDEX) -> (INDEX)])
        .micro("AddArgMax", types![(F32 | I8, I32) -> (I32)]),
    op(ARG_MIN, "tfl.arg_min").operands(&["input", "axis"]).options(&ArgMinOptions).version(versions::arg_min)
        .rule(reduction::arg_extreme).sets_result_type()
        .types(types![(F32 | I8 | U8 | I32 | BOOL, INDEX) -> (INDEX)])
        .micro("AddArgMin", types![(F32 | I8, I32) -> (I32)]),
    op(CUMSUM, "tfl.cumsum").operands(&["input", "axis"]).options(&CumsumOptions)
        .rule(reduction::cumsum)
        .types(with_int32(F32 | I32 | I64))
        .tolerates(types![(F32 | I32 | I64, I32) -> (ANY)])
        .micro("AddCumSum", with_int32(F32 | I8)),
    op(TOPK_V2, "tfl.topk_v2").operands(&["input", "k"]).options(&TopKV2Options).version(versions::topk_v2).results(Exactly(2)).result_names(&["values", "indices"])
        .rule(reduction::top_k).moves_values()
        .types(types![(T, I32 | I16) -> (T, I32); (T, I32 | I16) -> (T, I16); where T: F32 | QUANTIZED | I32 | I64]),
    op(UNIQUE, "tfl.unique").operands(&["input"]).options(&UniqueOptions).results(Exactly(2)).result_names(&["output", "idx"])
        .rule(reduction::unique).moves_values()
        .types(types![(T) -> (T, INDEX); where T: F32 | QUANTIZED | I32 | I64]),
    op(SEGMENT_SUM, "tfl.segment_sum").operands(&["input", "segment_ids"])
        .rule(reduction::segment_sum)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)]),
    op(UNSORTED_SEGMENT_MAX, "tfl.unsorted_segment_max").operands(&["input", "segment_ids", "num_segments"])
        .rule(reduction::unsorted_segments)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)]),
    op(UNSORTED_SEGMENT_MIN, "tfl.unsorted_segment_min").operands(&["input", "segment_ids", "num_segments"])
        .rule(reduction::unsorted_segments)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)]),
    op(UNSORTED_SEGMENT_PROD, "tfl.unsorted_segment_prod").operands(&["input", "segment_ids", "num_segments"])
        .rule(reduction::unsorted_segments)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)]),
    op(UNSORTED_SEGMENT_SUM, "tfl.unsorted_segment_sum").operands(&["input", "segment_ids", "num_segments"])
        .rule(reduction::unsorted_segments)
        .types(with_int32(F32 | I32))
        .tolerates(types![(F32 | I32, I32) -> (ANY)]),
    op(REDUCE_WINDOW, "tfl.reduce_window").operands(&["input", "init_value", "window_shape", "window_strides", "window_dilations"]).options(&ReduceWindowOptions)
        .rule(reduction::reduce_window)
        .types(types![(T, T, I64) -> (T); where T: F32 | F64 | I8 | I16 | I32 | I64 | U8 | BOOL]),
    op(NON_MAX_SUPPRESSION_V4, "tfl.non_max_suppression_v4").operands(&["boxes", "scores", "max_output_size", "iou_threshold", "score_threshold"]).results(Exactly(2)).result_names(&["selected_indices", "valid_outputs"])
        .rule(reduction::non_max_suppression).sets_result_type()
        .types(types![(F32, F32, I32, F32) -> (I32)]),
    op(NON_MAX_SUPPRESSION_V5, "tfl.non_max_suppression_v5").operands(&["boxes", "scores", "max_output_size", "iou_threshold", "score_threshold", "soft_nms_sigma"]).results(Exactly(3)).result_names(&["selected_indices", "selected_scores", "valid_outputs"])
        .rule(reduction::non_max_suppression).sets_result_type()
        .types(types![(F32, F32, I32, F32) -> (I32, F32, I32)]),
];
