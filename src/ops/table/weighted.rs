//! Ops that multiply by weights, and pooling, which shares their windows.

use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Any;
use crate::ops::OpDef;
use crate::ops::Sensitivity::Averages;
use crate::ops::batch::{FLAT_ROWS, IMAGES, IMAGES_OF_GIVEN_SHAPE, MATRIX_PRODUCT};
use crate::ops::definition::op;
use crate::ops::names::attribute;
use crate::ops::rules::{buffers, convolution, dense, loading};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    layer(CONV_2D, "tfl.conv_2d").narrow_weights("filter").options(&Conv2DOptions)
        .loads(loading::bias_type).rule(convolution::conv_2d).version(versions::conv_2d)
        .takes_any_scale().channel_axis(0)
        .types(types![
            (F32, F32 | I8 | U8 | I4, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8 | I4, I32 | I64) -> (I16)
        ])
        .tolerates(types![
            (F32, ANY, F32) -> (F32);
            (U8, ANY, I32) -> (U8);
            (I16, ANY, I32 | I64) -> (I16)
        ])
        .micro("AddConv2D", types![
            (F32, F32, F32) -> (F32);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8, I32 | I64) -> (I16)
        ]).keeps(108).buffers(buffers::convolution),
    layer(DEPTHWISE_CONV_2D, "tfl.depthwise_conv_2d").narrow_weights("filter")
        .options(&DepthwiseConv2DOptions)
        .rule(convolution::depthwise_conv_2d).version(versions::depthwise_conv_2d).takes_any_scale()
        .channel_axis(3)
        .types(types![
            (F32, F32 | I8, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8, I64) -> (I16)
        ])
        .tolerates(types![(I16, ANY, I64) -> (I16)])
        .micro("AddDepthwiseConv2D", types![
            (F32, F32, F32) -> (F32);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8, I64) -> (I16)
        ]).keeps(108).buffers(buffers::convolution),
    op(TRANSPOSE_CONV, "tfl.transpose_conv").operands(&["output_shape", "filter", "input", "bias"])
        .optional(&["bias"]).narrow_weights("filter").options(&TransposeConvOptions)
        .omits_absent_last()
        .loads(loading::bias_type).rule(convolution::transpose_conv)
        .version(versions::transpose_conv).batches(IMAGES_OF_GIVEN_SHAPE).multiplies()
        .takes_any_scale().channel_axis(0)
        .types(types![
            (I32, F32 | I8, F32, F32) -> (F32);
            (I32, U8, U8, I32) -> (U8);
            (I32, I8, I8, I32) -> (I8);
            (I32, I8, I16, I32 | I64) -> (I16)
        ])
        .micro("AddTransposeConv", types![
            (I32, F32) -> (F32);
            (I32, I8, I8, I32) -> (I8);
            (I32, I8, I16, I16 | I64) -> (I16)
        ]).keeps(100).buffers(buffers::transpose_conv),
    layer(CONV_3D, "tfl.conv_3d").options(&Conv3DOptions)
        .rule(convolution::conv_3d)
        .types(same(F32)),
    op(CONV_3D_TRANSPOSE, "tfl.conv_3d_transpose")
        .operands(&["output_shape", "filter", "input", "bias"]).optional(&["bias"])
        .options(&Conv3DOptions)
        .rule(convolution::conv_3d_transpose).batches(IMAGES_OF_GIVEN_SHAPE).multiplies()
        .types(types![(I32, F32) -> (F32)]),
    layer(FULLY_CONNECTED, "tfl.fully_connected").narrow_weights("filter").results(Any)
        .options(&FullyConnectedOptions).undeclared(attribute::QUANT_SPEC)
        .loads(loading::fully_connected).rule(dense::fully_connected)
        .version(versions::fully_connected).batches(FLAT_ROWS).takes_any_scale().channel_axis(0)
        .types(types![
            (F32, F32 | I8 | U8 | I4 | I2, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (U8, U8, I32) -> (I16, U8);
            (I8, I8 | I4 | I2, I32) -> (I8);
            (I16, I8 | I4 | I2 | I16, I32 | I64) -> (I16)
        ])
        .tolerates(types![(QUANTIZED, I8 | U8 | I4 | I2, I32 | I64) -> (QUANTIZED)])
        .micro("AddFullyConnected", types![
            (F32, F32, F32) -> (F32);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8, I32 | I64) -> (I16)
        ]).keeps(80).buffers(buffers::fully_connected),
    op(BATCH_MATMUL, "tfl.batch_matmul").operands(&["lhs", "rhs"]).options(&BatchMatMulOptions)
        .rule(dense::batch_matmul).version(versions::batch_matmul).batches(MATRIX_PRODUCT)
        .multiplies().takes_any_scale()
        .types(types![(T, T) -> (T); (T, I8) -> (T); (I8, I8) -> (I32); where T: F32 | I8 | I16])
        .tolerates(types![(T, T) -> (ANY); (T, I8) -> (ANY); where T: F32 | I8 | I16])
        .micro("AddBatchMatMul", same(F32 | I8 | I16)).keeps(100).buffers(buffers::batch_matmul),
    pool(AVERAGE_POOL_2D, "tfl.average_pool_2d").version(versions::average_pool_2d).moves_values()
        .sensitivity(Averages)
        .types(same(F32 | QUANTIZED))
        .micro("AddAveragePool2D", same(F32 | I8 | I16)).keeps(72),
    pool(MAX_POOL_2D, "tfl.max_pool_2d").version(versions::max_pool_2d).moves_values()
        .types(same(F32 | QUANTIZED))
        .micro("AddMaxPool2D", same(F32 | I8 | I16)).keeps(72),
    pool(L2_POOL_2D, "tfl.l2_pool_2d").types(same(F32)).micro("AddL2Pool2D", same(F32)).keeps(72),
];

/// It multiplies by a filter, and may add a bias.
const fn layer(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["input", "filter", "bias"])
        .optional(&["bias"])
        .multiplies()
        .batches(IMAGES)
}

/// It combines the elements of a window that moves over an image.
const fn pool(code: i32, name: &'static str) -> OpDef {
    op(code, name)
        .operands(&["input"])
        .options(&Pool2DOptions)
        .rule(convolution::pool)
        .batches(IMAGES)
}
