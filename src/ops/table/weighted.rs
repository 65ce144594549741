//! Ops that multiply by weights, and pooling, which shares their windows.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::Count::Any;
use crate::ops::OpDef;
use crate::ops::names::attribute;
use crate::ops::rules::{convolution, dense};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(CONV_2D, "tfl.conv_2d").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&Conv2DOptions).version(versions::conv_2d)
        .rule(convolution::conv_2d).takes_any_scale().multiplies()
        .types(types![
            (F32, F32 | I8 | U8 | I4, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8 | I4, I32 | I64) -> (I16)
        ])
        .tolerates(types![(F32, ANY, F32) -> (F32); (U8, ANY, I32) -> (U8); (I16, ANY, I32 | I64) -> (I16)])
        .micro("AddConv2D", types![(F32, F32, F32) -> (F32); (I8, I8 | I4, I32) -> (I8); (I16, I8, I32 | I64) -> (I16)]),
    op(DEPTHWISE_CONV_2D, "tfl.depthwise_conv_2d").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&DepthwiseConv2DOptions).version(versions::depthwise_conv_2d)
        .rule(convolution::depthwise_conv_2d).takes_any_scale().multiplies()
        .types(types![
            (F32, F32 | I8, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (I8, I8 | I4, I32) -> (I8);
            (I16, I8, I64) -> (I16)
        ])
        .tolerates(types![(I16, ANY, I64) -> (I16)])
        .micro("AddDepthwiseConv2D", types![(F32, F32, F32) -> (F32); (I8, I8 | I4, I32) -> (I8); (I16, I8, I64) -> (I16)]),
    op(TRANSPOSE_CONV, "tfl.transpose_conv").operands(&["output_shape", "filter", "input", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&TransposeConvOptions).version(versions::transpose_conv).omits_absent_last()
        .rule(convolution::transpose_conv).takes_any_scale().multiplies()
        .types(types![
            (I32, F32 | I8, F32, F32) -> (F32);
            (I32, U8, U8, I32) -> (U8);
            (I32, I8, I8, I32) -> (I8);
            (I32, I8, I16, I32 | I64) -> (I16)
        ])
        .micro("AddTransposeConv", types![(I32, F32) -> (F32); (I32, I8, I8, I32) -> (I8); (I32, I8, I16, I16 | I64) -> (I16)]),
    op(CONV_3D, "tfl.conv_3d").operands(&["input", "filter", "bias"]).optional(&["bias"]).options(&Conv3DOptions)
        .rule(convolution::conv_3d).multiplies()
        .types(same(F32)),
    op(CONV_3D_TRANSPOSE, "tfl.conv_3d_transpose").operands(&["output_shape", "filter", "input", "bias"]).optional(&["bias"]).options(&Conv3DOptions)
        .rule(convolution::conv_3d_transpose).multiplies()
        .types(types![(I32, F32) -> (F32)]),
    op(FULLY_CONNECTED, "tfl.fully_connected").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&FullyConnectedOptions).undeclared(attribute::QUANT_SPEC).version(versions::fully_connected).results(Any)
        .rule(dense::fully_connected).takes_any_scale().multiplies()
        .types(types![
            (F32, F32 | I8 | U8 | I4 | I2, F32) -> (F32);
            (U8, U8, I32) -> (U8);
            (U8, U8, I32) -> (I16, U8);
            (I8, I8 | I4 | I2, I32) -> (I8);
            (I16, I8 | I4 | I2 | I16, I32 | I64) -> (I16)
        ])
        .tolerates(types![(QUANTIZED, I8 | U8 | I4 | I2, I32 | I64) -> (QUANTIZED)])
        .micro("AddFullyConnected", types![(F32, F32, F32) -> (F32); (I8, I8 | I4, I32) -> (I8); (I16, I8, I32 | I64) -> (I16)]),
    op(BATCH_MATMUL, "tfl.batch_matmul").operands(&["lhs", "rhs"]).options(&BatchMatMulOptions).version(versions::batch_matmul)
        .rule(dense::batch_matmul).takes_any_scale().multiplies()
        .types(types![(T, T) -> (T); (T, I8) -> (T); (I8, I8) -> (I32); where T: F32 | I8 | I16])
        .tolerates(types![(T, T) -> (ANY); (T, I8) -> (ANY); where T: F32 | I8 | I16])
        .micro("AddBatchMatMul", same(F32 | I8 | I16)),
    op(AVERAGE_POOL_2D, "tfl.average_pool_2d").operands(&["input"]).options(&Pool2DOptions).version(versions::average_pool_2d)
        .rule(convolution::pool).moves_values()
        .types(same(F32 | QUANTIZED))
        .micro("AddAveragePool2D", same(F32 | I8 | I16)),
    op(MAX_POOL_2D, "tfl.max_pool_2d").operands(&["input"]).options(&Pool2DOptions).version(versions::max_pool_2d)
        .rule(convolution::pool).moves_values()
        .types(same(F32 | QUANTIZED))
        .micro("AddMaxPool2D", same(F32 | I8 | I16)),
    op(L2_POOL_2D, "tfl.l2_pool_2d").operands(&["input"]).options(&Pool2DOptions)
        .rule(convolution::pool)
        .types(same(F32))
        .micro("AddL2Pool2D", same(F32)),
];
