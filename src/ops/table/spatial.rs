//! Ops on the spatial dimensions of an image or a signal.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::Sensitivity::Averages;
use crate::ops::batch::{IMAGES, MATRICES};
use crate::ops::definition::op;
use crate::ops::rules::spatial;
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(RESIZE_BILINEAR, "tfl.resize_bilinear").operands(&["input", "size"])
        .options(&ResizeBilinearOptions)
        .rule(spatial::resize_bilinear).version(versions::resize_bilinear).batches(IMAGES)
        .moves_values().sensitivity(Averages)
        .types(with_int32(F32 | QUANTIZED)).sets_result_type()
        .micro("AddResizeBilinear", with_int32(F32 | I8)).keeps(4).constant_on_micro(&["size"]),
    op(RESIZE_NEAREST_NEIGHBOR, "tfl.resize_nearest_neighbor").operands(&["input", "size"])
        .options(&ResizeNearestNeighborOptions)
        .rule(spatial::resize_nearest_neighbor).version(versions::resize_nearest_neighbor)
        .batches(IMAGES).moves_values()
        .types(with_int32(F32 | F16 | BF16 | F8 | QUANTIZED | I32 | U16 | U32 | BOOL))
        .sets_result_type()
        .micro("AddResizeNearestNeighbor", with_int32(F32 | I8 | I16))
        .keeps(4).constant_on_micro(&["size"]),
    op(DEPTH_TO_SPACE, "tfl.depth_to_space").operands(&["input"]).options(&DepthToSpaceOptions)
        .rule(spatial::depth_to_space).version(versions::depth_to_space).batches(IMAGES)
        .moves_values()
        .types(same(F32 | I8 | U8 | I32 | I64))
        .micro("AddDepthToSpace", same(F32 | I8)).keeps(36),
    op(SPACE_TO_DEPTH, "tfl.space_to_depth").operands(&["input"]).options(&SpaceToDepthOptions)
        .rule(spatial::space_to_depth).version(versions::space_to_depth).batches(IMAGES)
        .moves_values()
        .types(same(F32 | I8 | U8 | I32 | I64))
        .micro("AddSpaceToDepth", same(F32 | I8)).keeps(36),
    op(BATCH_TO_SPACE_ND, "tfl.batch_to_space_nd").operands(&["input", "block_shape", "crops"])
        .rule(spatial::batch_to_space).version(versions::batch_to_space_nd).batches(IMAGES)
        .demands_scale(QUANTIZED).symmetric_int16()
        .types(with_int32(SIZED)).tolerates(types![(T, ANY) -> (T); where T: SIZED])
        .micro("AddBatchToSpaceNd", with_int32(F32 | I8)),
    op(SPACE_TO_BATCH_ND, "tfl.space_to_batch_nd").operands(&["input", "block_shape", "paddings"])
        .rule(spatial::space_to_batch).version(versions::space_to_batch_nd).batches(IMAGES)
        .demands_scale(QUANTIZED).symmetric_int16()
        .types(with_int32(SIZED)).tolerates(types![(T, ANY) -> (T); where T: SIZED])
        .micro("AddSpaceToBatchNd", with_int32(F32 | I8)).keeps(16),
    op(RFFT2D, "tfl.rfft2d").operands(&["input", "fft_length"])
        .rule(spatial::rfft_2d).batches(MATRICES)
        .types(types![(F32, I32) -> (C64)]).sets_result_type(),
];
