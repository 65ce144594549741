//! Activations and normalizations.

use super::unary::function;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::model::schema::tflite::*;
use crate::ops::OpDef;
use crate::ops::Sensitivity::{Above, Clamps, NearRowPeak, Saturates};
use crate::ops::batch::{BROADCAST, ROWS};
use crate::ops::definition::op;
use crate::ops::rules::{activation, buffers, elementwise};
use crate::ops::types::*;
use crate::ops::version::rules as versions;

#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    function(RELU, "tfl.relu").rule(elementwise::rescaling).version(versions::relu)
        .symmetric_int16().takes_any_scale().sensitivity(Clamps([0.0, f32::INFINITY]))
        .types(same(F32 | QUANTIZED))
        .micro("AddRelu", same(F32 | I8 | I16)).keeps(32),
    function(LEAKY_RELU, "tfl.leaky_relu").options(&LeakyReluOptions)
        .rule(elementwise::rescaling).version(versions::leaky_relu).symmetric_int16()
        .takes_any_scale()
        .types(same(F32 | QUANTIZED))
        .micro("AddLeakyRelu", same(F32 | I8 | I16)).keeps(36),
    function(RELU6, "tfl.relu6").rule(activation::relu6).version(versions::relu6).symmetric_int16()
        .takes_any_scale().sensitivity(Clamps([0.0, 6.0]))
        .types(same(F32 | QUANTIZED))
        .micro("AddRelu6", same(F32 | I8 | I16)).keeps(16),
    function(RELU_0_TO_1, "tfl.relu_0_to_1").rule(elementwise::rescaling)
        .takes_any_scale().sensitivity(Clamps([0.0, 1.0]))
        .types(same(F32 | I8 | U8)),
    function(RELU_N1_TO_1, "tfl.relu_n1_to_1").rule(elementwise::rescaling)
        .takes_any_scale().sensitivity(Clamps([-1.0, 1.0]))
        .types(same(F32 | I8 | U8)),
    function(ELU, "tfl.elu").rule(elementwise::rescaling).takes_any_scale()
        .types(same(F32 | I8))
        .micro("AddElu", same(F32 | I8)).keeps(256),
    function(GELU, "tfl.gelu").options(&GeluOptions)
        .rule(activation::gelu).version(versions::gelu).takes_any_scale().sensitivity(Above(-5.0))
        .types(same(F32 | F16 | QUANTIZED)),
    function(HARD_SWISH, "tfl.hard_swish").rule(activation::hard_swish)
        .takes_any_scale().sensitivity(Above(-3.0))
        .types(same(F32 | I8 | U8))
        .micro("AddHardSwish", same(F32 | I8)).keeps(32),
    op(PRELU, "tfl.prelu").operands(&["input", "alpha"]).narrow_weights("alpha")
        .rule(activation::prelu).batches(BROADCAST).broadcasts().takes_any_scale()
        .types(types![(T, T) -> (T); (I16, I8) -> (I16); where T: F32 | QUANTIZED])
        .tolerates(types![(T, ANY) -> (T); where T: F32 | QUANTIZED]).sets_result_type()
        .micro("AddPrelu", types![(T, T) -> (T); (I16, I8) -> (I16); where T: F32 | I8]).keeps(32),
    function(LOGISTIC, "tfl.logistic").rule(activation::logistic).version(versions::logistic)
        .symmetric_int16()
        .takes_any_scale().fixed_range(0.0, 1.0).sensitivity(Saturates { slope: 1.0 })
        .types(same(F32 | F16 | BF16 | QUANTIZED))
        .micro("AddLogistic", same(F32 | I8 | I16)).keeps(16),
    function(TANH, "tfl.tanh").rule(activation::tanh).version(versions::tanh).symmetric_int16()
        .takes_any_scale().fixed_range(-1.0, 1.0).sensitivity(Saturates { slope: 2.0 })
        .types(same(F32 | F16 | BF16 | QUANTIZED))
        .micro("AddTanh", same(F32 | I8 | I16)).keeps(16),
    function(SOFTMAX, "tfl.softmax").options(&SoftmaxOptions)
        .rule(activation::softmax).version(versions::softmax).batches(ROWS)
        .takes_any_scale().fixed_range(0.0, 1.0).sensitivity(NearRowPeak)
        .types(types![(T) -> (T); (I8 | U8) -> (I16); where T: F32 | F16 | QUANTIZED])
        .tolerates(types![(F32 | F16 | I16) -> (ANY)])
        .micro("AddSoftmax", types![(T) -> (T); (I8) -> (I16); where T: F32 | I8 | I16])
        .keeps(84).buffers(buffers::softmax),
    function(LOG_SOFTMAX, "tfl.log_softmax").options(&LogSoftmaxOptions)
        .rule(activation::log_softmax).version(versions::log_softmax).batches(ROWS)
        .takes_any_scale().fixed_range(-15.9375, 0.0625)
        .types(same(F32 | I8 | U8))
        .micro("AddLogSoftmax", same(F32 | I8)).keeps(48),
    function(L2_NORMALIZATION, "tfl.l2_normalization").options(&L2NormOptions)
        .rule(activation::l2_normalization).version(versions::l2_normalization).batches(ROWS)
        .takes_any_scale().fixed_range(-1.0, 1.0)
        .types(same(F32 | I8 | U8))
        .micro("AddL2Normalization", same(F32 | I8)).keeps(20),
    function(LOCAL_RESPONSE_NORMALIZATION, "tfl.local_response_normalization")
        .options(&LocalResponseNormalizationOptions)
        .rule(activation::local_response_normalization).batches(ROWS)
        .types(same(F32)),
];
