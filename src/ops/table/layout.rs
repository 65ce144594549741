//! Ops that move elements without computing anything.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Any;
use crate::ops::OpDef;
use crate::ops::rules::{layout, slicing, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(RESHAPE, "tfl.reshape").operands(&["input", "shape"]).operand_in_options((&ReshapeOptions, ReshapeOptions::NEW_SHAPE))
        .rule(layout::reshape).moves_values().evaluates(values::copy).accepts(1, 2)
        .types(types![(T, ANY) -> (T); where T: ANY])
        .tolerates(types![(ANY) -> (ANY)])
        .micro("AddReshape", types![(T, ANY) -> (T); where T: ANY]),
    op(SQUEEZE, "tfl.squeeze").operands(&["input"]).options(&SqueezeOptions).version(versions::squeeze)
        .rule(layout::squeeze).moves_values().evaluates(values::copy)
        .types(same(ANY))
        .tolerates(types![(ANY) -> (ANY)])
        .micro("AddSqueeze", same(SIZED)),
    op(EXPAND_DIMS, "tfl.expand_dims").operands(&["input", "axis"]).options(&ExpandDimsOptions)
        .rule(layout::expand_dims).sets_result_type().symmetric_int16().demands_scale(ANY).evaluates(values::copy)
        .types(with_indices(ANY))
        .micro("AddExpandDims", with_int32(F32 | I8 | I16)).constant_on_micro(&["axis"]),
    op(TRANSPOSE, "tfl.transpose").operands(&["input", "perm"]).version(versions::transpose)
        .rule(layout::transpose).moves_values().evaluates(values::transpose)
        .types(with_int32(SIZED | I4 | U4))
        .tolerates(types![(T, ANY) -> (T); where T: SIZED | I4 | U4])
        .micro("AddTranspose", with_int32(F32 | I8 | I16)).constant_on_micro(&["perm"]),
    op(CONCATENATION, "tfl.concatenation").variadic("values").options(&ConcatenationOptions).version(versions::concatenation)
        .rule(layout::concatenation).symmetric_int16().demands_scale(I8).rescales(U8).evaluates(values::concatenation)
        .types(same(F32 | F16 | BF16 | QUANTIZED | I4 | I32 | I64 | U32 | BOOL))
        .micro("AddConcatenation", same(F32 | I8 | I16 | I32 | I64 | BOOL)),
    op(PACK, "tfl.pack").variadic("values").options(&PackOptions).version(versions::pack)
        .rule(layout::pack).demands_scale(ANY).evaluates(values::pack)
        .types(same(F32 | QUANTIZED | I32 | I64 | U32))
        .micro("AddPack", same(F32 | I8 | I16 | I32 | I64)),
    op(UNPACK, "tfl.unpack").operands(&["input"]).options(&UnpackOptions).version(versions::unpack).results(Any)
        .rule(layout::unpack).demands_scale(ANY).evaluates(values::unpack)
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | BOOL))
        .micro("AddUnpack", same(F32 | I8 | I16 | I32)),
    op(SPLIT, "tfl.split").operands(&["axis", "input"]).options(&SplitOptions).version(versions::split).results(Any)
        .rule(layout::split).sets_result_type().moves_values().evaluates(values::split)
        .types(types![(I32, T) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .tolerates(types![(ANY, T) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .micro("AddSplit", types![(I32, T) -> (T); where T: F32 | I8 | I16 | I32]).constant_on_micro(&["axis"]),
    op(SPLIT_V, "tfl.split_v").operands(&["input", "size_splits", "axis"]).options(&SplitVOptions).version(versions::split_v).results(Any)
        .rule(layout::split_v).sets_result_type().moves_values()
        .types(types![(T, INDEX, I32) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .tolerates(types![(T, INDEX, ANY) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .micro("AddSplitV", types![(T, INDEX, I32) -> (T); where T: F32 | I8 | I16 | I32]).constant_on_micro(&["axis"]),
    op(REVERSE_V2, "tfl.reverse_v2").operands(&["input", "axes"]).version(versions::reverse_v2)
        .rule(layout::reverse).moves_values()
        .types(with_int32(F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL))
        .micro("AddReverseV2", with_int32(F32 | QUANTIZED | I32 | I64 | BOOL)),
    op(REVERSE_SEQUENCE, "tfl.reverse_sequence").operands(&["input", "seq_lengths"]).options(&ReverseSequenceOptions)
        .rule(layout::reverse_sequence).moves_values()
        .types(with_indices(F32 | U8 | I16 | I32 | I64)),
    op(SLICE, "tfl.slice").operands(&["input", "begin", "size"]).version(versions::slice)
        .rule(slicing::slice).moves_values().trusts_stored_shape().evaluates(values::slice)
        .types(with_indices(SIZED | I4 | STRING))
        .micro("AddSlice", with_indices(F32 | I8 | I16 | I32 | BOOL)),
    op(STRIDED_SLICE, "tfl.strided_slice").operands(&["input", "begin", "end", "strides"]).options(&StridedSliceOptions).version(versions::strided_slice)
        .rule(slicing::strided_slice).moves_values().evaluates(values::strided_slice)
        .types(with_int32(SIZED | STRING))
        .micro("AddStridedSlice", with_int32(F32 | I8 | I16 | I32 | BOOL)).constant_on_micro(&["begin", "end", "strides"]),
    op(PAD, "tfl.pad").operands(&["input", "paddings"]).options(&PadOptions).version(versions::pad)
        .rule(slicing::pad).moves_values().accepts(2, 3)
        .types(types![(T, INDEX | I8 | I16 | BOOL, T) -> (T); where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL])
        .micro("AddPad", types![(T, I32, T) -> (T); where T: F32 | I8 | I16 | I32]).constant_on_micro(&["paddings"]),
    op(PADV2, "tfl.padv2").operands(&["input", "paddings", "constant_values"]).options(&PadV2Options).version(versions::padv2)
        .rule(slicing::pad).moves_values().accepts(2, 3)
        .types(types![(T, INDEX | I8 | I16 | BOOL, T) -> (T); where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL])
        .micro("AddPadV2", types![(T, I32, T) -> (T); where T: F32 | I8 | I16 | I32]).constant_on_micro(&["paddings"]),
    op(MIRROR_PAD, "tfl.mirror_pad").operands(&["input", "paddings"]).options(&MirrorPadOptions).version(versions::mirror_pad)
        .rule(slicing::mirror_pad).symmetric_int16().demands_scale(QUANTIZED)
        .types(with_indices(SIZED))
        .micro("AddMirrorPad", with_indices(F32 | I8)).scratch_on_micro(),
    op(DILATE, "tfl.dilate").operands(&["input", "dilations", "padding_value"])
        .rule(slicing::dilate).moves_values()
        .types(types![(T, I32, T) -> (T); where T: SIZED | C128]),
    op(DYNAMIC_UPDATE_SLICE, "tfl.dynamic_update_slice").operands(&["input", "update", "start_indices"]).version(versions::dynamic_update_slice)
        .rule(slicing::dynamic_update_slice).sets_result_type().moves_values()
        .types(types![(T, T, INDEX) -> (T); where T: SIZED | I4])
        .micro("AddDynamicUpdateSlice", types![(T, T, INDEX) -> (T); where T: F32 | I8 | I16 | I32]),
];
