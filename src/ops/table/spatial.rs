//! Ops on the spatial dimensions of an image or a signal.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::rules::spatial;
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(RESIZE_BILINEAR, "tfl.resize_bilinear").operands(&["input", "size"]).options(&ResizeBilinearOptions).version(versions::resize_bilinear)
        .rule(spatial::resize_bilinear).sets_result_type().moves_values()
        .types(with_int32(F32 | QUANTIZED))
        .micro("AddResizeBilinear", with_int32(F32 | I8)).constant_on_micro(&["size"]),
    op(RESIZE_NEAREST_NEIGHBOR, "tfl.resize_nearest_neighbor").operands(&["input", "size"]).options(&ResizeNearestNeighborOptions).version(versions::resize_nearest_neighbor)
        .rule(spatial::resize_nearest_neighbor).sets_result_type().moves_values()
        .types(with_int32(F32 | F16 | BF16 | F8 | QUANTIZED | I32 | U16 | U32 | BOOL))
        .micro("AddResizeNearestNeighbor", with_int32(F32 | I8 | I16)).constant_on_micro(&["size"]),
    op(DEPTH_TO_SPACE, "tfl.depth_to_space").operands(&["input"]).options(&DepthToSpaceOptions).version(versions::depth_to_space)
        .rule(spatial::depth_to_space).moves_values()
        .types(same(F32 | I8 | U8 | I32 | I64))
        .micro("AddDepthToSpace", same(F32 | I8)),
    op(SPACE_TO_DEPTH, "tfl.space_to_depth").operands(&["input"]).options(&SpaceToDepthOptions).version(versions::space_to_depth)
        .rule(spatial::space_to_depth).moves_values()
        .types(same(F32 | I8 | U8 | I32 | I64))
        .micro("AddSpaceToDepth", same(F32 | I8)),
    op(BATCH_TO_SPACE_ND, "tfl.batch_to_space_nd").operands(&["input", "block_shape", "crops"]).version(versions::batch_to_space_nd)
        .rule(spatial::batch_to_space).symmetric_int16().demands_scale(QUANTIZED)
        .types(with_int32(SIZED))
        .tolerates(types![(T, ANY) -> (T); where T: SIZED])
        .micro("AddBatchToSpaceNd", with_int32(F32 | I8)),
    op(SPACE_TO_BATCH_ND, "tfl.space_to_batch_nd").operands(&["input", "block_shape", "paddings"]).version(versions::space_to_batch_nd)
        .rule(spatial::space_to_batch).symmetric_int16().demands_scale(QUANTIZED)
        .types(with_int32(SIZED))
        .tolerates(types![(T, ANY) -> (T); where T: SIZED])
        .micro("AddSpaceToBatchNd", with_int32(F32 | I8)),
    op(RFFT2D, "tfl.rfft2d").operands(&["input", "fft_length"])
        .rule(spatial::rfft_2d).sets_result_type()
        .types(types![(F32, I32) -> (C64)]),
];
