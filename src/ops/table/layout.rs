//! Ops that move elements without computing anything.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Any;
use crate::ops::batch::{
    ALIGNED, ANYWHERE, RESHAPED, UNCUT, UNNAMED_AXES, UNSLICED, WHOLLY_UPDATED,
};
use crate::ops::definition::op;
use crate::ops::rules::{buffers, layout, loading, slicing, values};
use crate::ops::types::*;
use crate::ops::version::rules as versions;
use crate::ops::{OpDef, Scaling};

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(RESHAPE, "tfl.reshape").operands(&["input", "shape"]).accepts(1, 2)
        .operand_in_options(&ReshapeOptions, ReshapeOptions::NEW_SHAPE)
        .loads(loading::reshape).rule(layout::reshape).evaluates(values::copy).batches(RESHAPED)
        .moves_values()
        .types(types![(T, ANY) -> (T); where T: ANY]).tolerates(types![(ANY) -> (ANY)])
        .micro("AddReshape", types![(T, ANY) -> (T); where T: ANY]).keeps(68),
    op(SQUEEZE, "tfl.squeeze").operands(&["input"]).options(&SqueezeOptions)
        .loads(loading::squeeze).rule(layout::squeeze).evaluates(values::copy)
        .version(versions::squeeze).batches(RESHAPED).moves_values()
        .types(same(ANY)).tolerates(types![(ANY) -> (ANY)])
        .micro("AddSqueeze", same(SIZED)).keeps(36),
    op(EXPAND_DIMS, "tfl.expand_dims").operands(&["input", "axis"]).options(&ExpandDimsOptions)
        .rule(layout::expand_dims).evaluates(values::copy).batches(ANYWHERE).demands_scale(ANY)
        .symmetric_int16()
        .types(with_indices(ANY)).sets_result_type()
        .micro("AddExpandDims", with_int32(F32 | I8 | I16)).constant_on_micro(&["axis"]),
    op(TRANSPOSE, "tfl.transpose").operands(&["input", "perm"])
        .rule(layout::transpose).evaluates(values::transpose).version(versions::transpose)
        .batches(ANYWHERE).moves_values()
        .types(with_int32(SIZED | I4 | U4))
        .tolerates(types![(T, ANY) -> (T); where T: SIZED | I4 | U4])
        .micro("AddTranspose", with_int32(F32 | I8 | I16)).constant_on_micro(&["perm"]),
    op(CONCATENATION, "tfl.concatenation").variadic("values").options(&ConcatenationOptions)
        .rule(layout::concatenation).evaluates(values::concatenation)
        .version(versions::concatenation).batches(ALIGNED)
        .scaling(Scaling::Kept { demanded: I8, rescaled: U8 }).symmetric_int16()
        .types(same(F32 | F16 | BF16 | QUANTIZED | I4 | I32 | I64 | U32 | BOOL))
        .micro("AddConcatenation", same(F32 | I8 | I16 | I32 | I64 | BOOL)).keeps(56),
    op(PACK, "tfl.pack").variadic("values").options(&PackOptions)
        .rule(layout::pack).evaluates(values::pack).version(versions::pack).batches(ALIGNED)
        .demands_scale(ANY)
        .types(same(F32 | QUANTIZED | I32 | I64 | U32))
        .micro("AddPack", same(F32 | I8 | I16 | I32 | I64)).keeps(8),
    op(UNPACK, "tfl.unpack").operands(&["input"]).results(Any).options(&UnpackOptions)
        .rule(layout::unpack).evaluates(values::unpack).version(versions::unpack).batches(ANYWHERE)
        .demands_scale(ANY)
        .types(same(F32 | F16 | BF16 | QUANTIZED | I32 | BOOL))
        .micro("AddUnpack", same(F32 | I8 | I16 | I32)).keeps(8),
    op(SPLIT, "tfl.split").operands(&["axis", "input"]).results(Any).options(&SplitOptions)
        .rule(layout::split).evaluates(values::split).version(versions::split).batches(ANYWHERE)
        .moves_values()
        .types(types![(I32, T) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .tolerates(types![(ANY, T) -> (T); where T: F32 | QUANTIZED | I32 | I64]).sets_result_type()
        .micro("AddSplit", types![(I32, T) -> (T); where T: F32 | I8 | I16 | I32]).keeps(4)
        .constant_on_micro(&["axis"]),
    op(SPLIT_V, "tfl.split_v").operands(&["input", "size_splits", "axis"]).results(Any)
        .options(&SplitVOptions)
        .rule(layout::split_v).version(versions::split_v).batches(ANYWHERE).moves_values()
        .types(types![(T, INDEX, I32) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .tolerates(types![(T, INDEX, ANY) -> (T); where T: F32 | QUANTIZED | I32 | I64])
        .sets_result_type()
        .micro("AddSplitV", types![(T, INDEX, I32) -> (T); where T: F32 | I8 | I16 | I32]).keeps(4)
        .constant_on_micro(&["axis"]),
    op(REVERSE_V2, "tfl.reverse_v2").operands(&["input", "axes"])
        .rule(layout::reverse).version(versions::reverse_v2).batches(UNNAMED_AXES).moves_values()
        .types(with_int32(F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL))
        .micro("AddReverseV2", with_int32(F32 | QUANTIZED | I32 | I64 | BOOL)),
    op(REVERSE_SEQUENCE, "tfl.reverse_sequence").operands(&["input", "seq_lengths"])
        .options(&ReverseSequenceOptions)
        .rule(layout::reverse_sequence).moves_values()
        .types(with_indices(F32 | U8 | I16 | I32 | I64)),
    op(SLICE, "tfl.slice").operands(&["input", "begin", "size"])
        .rule(slicing::slice).evaluates(values::slice).version(versions::slice).batches(UNSLICED)
        .moves_values()
        .types(with_indices(SIZED | I4 | STRING)).trusts_stored_shape()
        .micro("AddSlice", with_indices(F32 | I8 | I16 | I32 | BOOL)),
    op(STRIDED_SLICE, "tfl.strided_slice").operands(&["input", "begin", "end", "strides"])
        .options(&StridedSliceOptions)
        .rule(slicing::strided_slice).evaluates(values::strided_slice)
        .version(versions::strided_slice).batches(UNCUT).moves_values()
        .types(with_int32(SIZED | STRING))
        .micro("AddStridedSlice", with_int32(F32 | I8 | I16 | I32 | BOOL)).keeps(120)
        .constant_on_micro(&["begin", "end", "strides"]),
    op(PAD, "tfl.pad").operands(&["input", "paddings"]).accepts(2, 3).options(&PadOptions)
        .rule(slicing::pad).version(versions::pad).batches(ANYWHERE).moves_values()
        .types(types![
            (T, INDEX | I8 | I16 | BOOL, T) -> (T);
            where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL
        ])
        .micro("AddPad", types![(T, I32, T) -> (T); where T: F32 | I8 | I16 | I32]).keeps(64)
        .constant_on_micro(&["paddings"]),
    op(PADV2, "tfl.padv2").operands(&["input", "paddings", "constant_values"]).accepts(2, 3)
        .options(&PadV2Options)
        .rule(slicing::pad).version(versions::padv2).batches(ANYWHERE).moves_values()
        .types(types![
            (T, INDEX | I8 | I16 | BOOL, T) -> (T);
            where T: F32 | F16 | BF16 | QUANTIZED | I32 | I64 | BOOL
        ])
        .micro("AddPadV2", types![(T, I32, T) -> (T); where T: F32 | I8 | I16 | I32]).keeps(64)
        .constant_on_micro(&["paddings"]),
    op(MIRROR_PAD, "tfl.mirror_pad").operands(&["input", "paddings"]).options(&MirrorPadOptions)
        .rule(slicing::mirror_pad).version(versions::mirror_pad).batches(ANYWHERE)
        .demands_scale(QUANTIZED).symmetric_int16()
        .types(with_indices(SIZED))
        .micro("AddMirrorPad", with_indices(F32 | I8)).keeps(36).buffers(buffers::mirror_pad),
    op(DILATE, "tfl.dilate").operands(&["input", "dilations", "padding_value"])
        .rule(slicing::dilate).batches(ANYWHERE).moves_values()
        .types(types![(T, I32, T) -> (T); where T: SIZED | C128]),
    op(DYNAMIC_UPDATE_SLICE, "tfl.dynamic_update_slice")
        .operands(&["input", "update", "start_indices"])
        .rule(slicing::dynamic_update_slice).version(versions::dynamic_update_slice)
        .batches(WHOLLY_UPDATED).moves_values()
        .types(types![(T, T, INDEX) -> (T); where T: SIZED | I4]).sets_result_type()
        .micro("AddDynamicUpdateSlice", types![
            (T, T, INDEX) -> (T);
            where T: F32 | I8 | I16 | I32
        ]),
];
