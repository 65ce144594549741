//! Activations and normalizations.

use super::op;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::BinaryResult::SameElement;
use crate::ops::OpDef;
use crate::ops::rules::{activation, elementwise};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(RELU, "tfl.relu").operands(&["input"]).version(versions::relu)
        .rule(elementwise::rescaling).symmetric_int16()
        .types(same(F32 | QUANTIZED))
        .micro("AddRelu", same(F32 | I8 | I16)),
    op(LEAKY_RELU, "tfl.leaky_relu").operands(&["input"]).options(&LeakyReluOptions).version(versions::leaky_relu)
        .rule(elementwise::rescaling).symmetric_int16()
        .types(same(F32 | QUANTIZED))
        .micro("AddLeakyRelu", same(F32 | I8 | I16)),
    op(RELU6, "tfl.relu6").operands(&["input"]).version(versions::relu6)
        .rule(activation::relu6).symmetric_int16()
        .types(same(F32 | QUANTIZED))
        .micro("AddRelu6", same(F32 | I8 | I16)),
    op(RELU_0_TO_1, "tfl.relu_0_to_1").operands(&["input"])
        .rule(elementwise::rescaling)
        .types(same(F32 | I8 | U8)),
    op(RELU_N1_TO_1, "tfl.relu_n1_to_1").operands(&["input"])
        .rule(elementwise::rescaling)
        .types(same(F32 | I8 | U8)),
    op(ELU, "tfl.elu").operands(&["input"])
        .rule(elementwise::rescaling)
        .types(same(F32 | I8))
        .micro("AddElu", same(F32 | I8)),
    op(GELU, "tfl.gelu").operands(&["input"]).options(&GeluOptions).version(versions::gelu)
        .rule(activation::gelu)
        .types(same(F32 | F16 | QUANTIZED)),
    op(HARD_SWISH, "tfl.hard_swish").operands(&["input"])
        .rule(activation::hard_swish)
        .types(same(F32 | I8 | U8))
        .micro("AddHardSwish", same(F32 | I8)),
    op(PRELU, "tfl.prelu").operands(&["input", "alpha"]).narrow_weights("alpha").inference(SameElement)
        .rule(activation::prelu).takes_any_scale().sets_result_type()
        .types(types![(T, T) -> (T); (I16, I8) -> (I16); where T: F32 | QUANTIZED])
        .tolerates(types![(T, ANY) -> (T); where T: F32 | QUANTIZED])
        .micro("AddPrelu", types![(T, T) -> (T); (I16, I8) -> (I16); where T: F32 | I8]),
    op(LOGISTIC, "tfl.logistic").operands(&["input"]).version(versions::logistic)
        .rule(activation::logistic).symmetric_int16()
        .types(same(F32 | F16 | BF16 | QUANTIZED))
        .micro("AddLogistic", same(F32 | I8 | I16)),
    op(TANH, "tfl.tanh").operands(&["input"]).version(versions::tanh)
        .rule(activation::tanh).symmetric_int16()
        .types(same(F32 | F16 | BF16 | QUANTIZED))
        .micro("AddTanh", same(F32 | I8 | I16)),
    op(SOFTMAX, "tfl.softmax").operands(&["input"]).options(&SoftmaxOptions).version(versions::softmax)
        .rule(activation::softmax)
        .types(types![(T) -> (T); (I8 | U8) -> (I16); where T: F32 | F16 | QUANTIZED])
        .tolerates(types![(F32 | F16 | I16) -> (ANY)])
        .micro("AddSoftmax", types![(T) -> (T); (I8) -> (I16); where T: F32 | I8 | I16]),
    op(LOG_SOFTMAX, "tfl.log_softmax").operands(&["input"]).options(&LogSoftmaxOptions).version(versions::log_softmax)
        .rule(activation::log_softmax)
        .types(same(F32 | I8 | U8))
        .micro("AddLogSoftmax", same(F32 | I8)),
    op(L2_NORMALIZATION, "tfl.l2_normalization").operands(&["input"]).options(&L2NormOptions).version(versions::l2_normalization)
        .rule(activation::l2_normalization)
        .types(same(F32 | I8 | U8))
        .micro("AddL2Normalization", same(F32 | I8)),
    op(LOCAL_RESPONSE_NORMALIZATION, "tfl.local_response_normalization").operands(&["input"]).options(&LocalResponseNormalizationOptions)
        .rule(activation::local_response_normalization)
        .types(same(F32)),
];
