//! The version rule of each op that has more than one, named after its op code.
//!
//! A rule gives the number that LiteRT's converter writes. The first line that holds decides, and
//! so a feature can hide a newer one: where the numbers do not descend, that is deliberate.

use super::declared::has_quant_spec;
use super::questions::Questions;
use crate::model::TensorType::{self, *};
use crate::model::options::*;
use crate::ops::view::Op;

/// The lowest version of an op that can run an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub number: i32,
    /// What makes it that version, as in "per-channel int8 weights". Empty for the base version.
    pub reason: &'static str,
}

pub type VersionRule = fn(&Op<'_>) -> Version;

/// The rule of an op that has only ever had one version.
pub fn first(_: &Op<'_>) -> Version {
    Version { number: 1, reason: "" }
}

const FLOAT8: &[TensorType] = &[F8E4M3Fn, F8E5M2];

/// Whether the converter sees a choice of bias type. It does in any options table, since the
/// field's default is a type too.
fn has_bias_type(op: &Op<'_>) -> bool {
    op.computes(I16, I8) && op.options_table().is_some()
}

fn is_hybrid_rnn(op: &Op<'_>) -> bool {
    op.stored_input(1).is(I8) && op.stored_output(0).is(F32)
}

/// Looks at the forget gate, because an LSTM need not have an input gate.
fn has_int8_gates(op: &Op<'_>, activations: TensorType) -> bool {
    op.keeps(activations) && op.stored_input(2).is(I8)
}

macro_rules! rules {
    (|$op:ident| $(
        $name:ident $(, $alias:ident)* { $($number:literal if $holds:expr => $reason:literal,)+ }
    )*) => {$(
        pub fn $name($op: &Op<'_>) -> Version {
            $(if $holds {
                return Version { number: $number, reason: $reason };
            })+
            first($op)
        }

        $(pub use self::$name as $alias;)*
    )*};
}

// LiteRT has versions of ABS, ADD and MUL for int16 without a quantization table. Its converter
// writes a table for every tensor, as export does, so neither ever derives them.
rules! { |op|
    abs {
        5 if op.stored_input(0).is(I32) => "int32 input",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is_any(&[I8, U8]) => "int8 or uint8 input",
    }
    add {
        6 if op.stored_input(0).is(F16) => "float16 input",
        4 if op.stored_input(0).is(I64) => "int64 input",
        3 if op.keeps(I16) && !op.shifts_int16()
            => "int16 with scales that need not be powers of two",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    arg_max, arg_min {
        3 if op.stored_input(0).is(Bool) => "bool input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    average_pool_2d, logistic, max_pool_2d, tanh {
        3 if op.keeps(I16) => "int16 input and output",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    batch_matmul {
        4 if op.computes(F32, I8) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    batch_to_space_nd, space_to_batch_nd {
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).rank() != 4 => "a rank other than 4",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    bidirectional_sequence_lstm {
        3 if is_hybrid_rnn(op) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        2 if is_hybrid_rnn(op) => "a hybrid layer with int8 weights",
    }
    bidirectional_sequence_rnn {
        3 if is_hybrid_rnn(op) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        2 if is_hybrid_rnn(op) => "a hybrid layer with int8 weights",
    }
    broadcast_to {
        4 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        3 if op.stored_input(0).is_any(&[I8, I16]) => "int8 or int16 input",
        // No runtime has version 1.
        2 if true => "",
    }
    cast {
        9 if op.touches(FLOAT8) => "a conversion to or from float8",
        8 if op.touches(&[I2, U4]) => "a conversion to or from int2 or uint4",
        7 if op.touches(&[Bf16]) => "a conversion to or from bfloat16",
        6 if op.stored_input(0).is(I4) && op.stored_output(0).is(F32)
            => "a conversion from int4 to float32",
        5 if op.touches(&[F16, F64]) => "a conversion to or from float16 or float64",
        4 if op.touches(&[U16]) => "a conversion to or from uint16",
        3 if op.touches(&[I8]) => "a conversion to or from int8",
        2 if op.touches(&[U32]) => "a conversion to or from uint32",
    }
    concatenation {
        7 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        6 if op.stored_input(0).is(F16) => "float16 input",
        5 if op.stored_input(0).is(I4) => "int4 input",
        4 if op.stored_input(0).is(U32) => "uint32 input",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    conv_2d {
        8 if has_bias_type(op) => "int8 weights on int16 input, with a choice of bias type",
        6 if op.stored_input(0).rank() > 0
            && op.stored_input(0).size(3) != op.stored_input(1).size(3)
            => "grouped convolution",
        7 if op.computes(I8, I4) => "int4 weights on int8 input",
        5 if op.computes(F32, I8) && op.stored_input(1).has_scales_along(0)
            => "a hybrid layer with per-channel int8 weights",
        4 if op.computes(I16, I16) => "int16 weights and input",
        3 if op.computes(I8, I8) => "int8 weights and input",
        2 if op.computes(F32, I8) => "a hybrid layer with int8 weights",
    }
    cos, sin {
        2 if op.stored_input(0).is(F16) => "float16 input",
    }
    depth_to_space, greater, less_equal, log_softmax, space_to_depth, squared_difference, sum {
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    depthwise_conv_2d {
        7 if op.computes(I8, I4) => "int4 weights on int8 input",
        6 if op.computes(F32, I8) && op.stored_input(1).has_scales_along(3)
            => "a hybrid layer with per-channel int8 weights",
        5 if op.computes(I16, I16) => "int16 weights and input",
        4 if op.computes(F32, I8) => "a hybrid layer with int8 weights",
        3 if op.computes(I8, I8) => "int8 weights and input",
        2 if op.options::<DepthwiseConv2DOptions>().dilation_w_factor != 1 => "dilation",
        2 if op.options::<DepthwiseConv2DOptions>().dilation_h_factor != 1 => "dilation",
    }
    dequantize {
        9 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        8 if op.stored_input(0).is(U4) => "uint4 input",
        7 if op.stored_input(0).is(I2) => "int2 input",
        6 if op.stored_input(0).is(I4) => "int4 input",
        5 if op.stored_input(0).is(I8) && op.stored_input(0).is_per_axis()
            => "per-channel int8 input",
        3 if op.stored_input(0).is_any(&[I16, F16]) => "int16 or float16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    div {
        2 if op.broadcasts_past_4d() => "broadcasting in more than 4 dimensions",
    }
    dynamic_update_slice {
        6 if op.stored_input(0).is(Bf16) => "bfloat16 input",
        5 if op.stored_input(0).is(I4) => "int4 input",
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).is(F16) => "float16 input",
        2 if op.stored_input(2).is(I64) => "int64 indices",
    }
    embedding_lookup {
        4 if op.stored_input(1).scale_count() > 1 && op.stored_input(1).has_scales_along(0)
            => "a scale for each row",
        5 if op.stored_input(1).is(I2) => "int2 values",
        4 if op.stored_input(1).is(I4) => "int4 values",
    }
    equal {
        5 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).is(String) => "string input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    exp, log, reduce_prod, sqrt {
        2 if op.stored_input(0).is_any(&[I8, I16]) => "int8 or int16 input",
    }
    fake_quant {
        2 if op.options::<FakeQuantOptions>().narrow_range => "narrow_range",
    }
    fill {
        5 if op.stored_input(1).is_any(FLOAT8) => "float8 values",
        4 if op.stored_input(1).is(F16) => "float16 values",
        3 if op.stored_input(1).is_any(&[I8, I16]) => "int8 or int16 values",
        2 if op.stored_input(1).is_any(&[Bool, String]) => "bool or string values",
    }
    floor_div {
        3 if op.stored_input(0).is_any(&[I8, I16]) => "int8 or int16 input",
        2 if op.stored_input(0).is(F32) => "float32 input",
    }
    floor_mod {
        2 if op.stored_input(0).is_any(&[I8, I16]) => "int8 or int16 input",
    }
    fully_connected {
        15 if has_quant_spec(op.operator) => "quant_spec",
        14 if op.stored_input(1).is(I2) => "int2 weights",
        13 if op.computes(I16, I4) => "int4 weights on int16 input",
        12 if op.computes(F32, I8) && op.stored_input(1).has_scales_along(0)
            => "a hybrid layer with per-channel int8 weights",
        11 if has_bias_type(op) => "int8 weights on int16 input, with a choice of bias type",
        8 if op.stored_input(1).is_sparse() => "sparse weights",
        7 if op.computes(I16, I16) => "int16 weights and input",
        6 if op.input_count() == 2 => "no bias operand",
        5 if op.options::<FullyConnectedOptions>().keep_num_dims => "keep_num_dims",
        10 if op.computes(I8, I4) => "int4 weights on int8 input",
        9 if op.computes(F32, I8) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        4 if op.computes(I8, I8) => "int8 weights and input",
        3 if op.computes(F32, I8) => "a hybrid layer with int8 weights",
        2 if op.options::<FullyConnectedOptions>().weights_format
            == FullyConnectedOptionsWeightsFormat::Shuffled4x16int8
            => "shuffled weights",
    }
    gather {
        8 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        7 if op.stored_input(0).is(I4) => "int4 input",
        6 if op.stored_input(1).is(I16) => "int16 indices",
        5 if op.options::<GatherOptions>().batch_dims != 0 => "batch_dims",
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).is(Bool) => "bool input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    gather_nd {
        6 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        5 if op.stored_input(0).is(Bool) => "bool input",
        4 if op.stored_input(1).is(I16) => "int16 indices",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(String) => "string input",
    }
    gelu {
        3 if op.stored_input(0).is(F16) => "float16 input",
        2 if op.stored_input(0).is_any(&[I8, U8]) => "int8 or uint8 input",
    }
    greater_equal, less, mean, mirror_pad, reduce_max, reduce_min, relu6, rsqrt {
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    l2_normalization {
        2 if op.stored_output(0).is(I8) => "int8 output",
    }
    leaky_relu {
        2 if op.stored_input(0).is(I16) => "int16 input",
    }
    lstm {
        2 if op.options::<LSTMOptions>().kernel_type == LSTMKernelType::Basic => "the basic kernel",
        5 if has_int8_gates(op, I16) => "int8 weights on int16 input",
        4 if has_int8_gates(op, F32) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        3 if has_int8_gates(op, F32) => "a hybrid layer with int8 weights",
    }
    maximum, minimum {
        4 if op.keeps(I16) => "int16 input and output",
        3 if op.broadcasts_past_4d() => "broadcasting in more than 4 dimensions",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    mul {
        8 if op.stored_input(0).is(F16) => "float16 input",
        7 if op.stored_input(0).is(U32) => "uint32 input",
        6 if op.stored_input(0).is(Complex64) => "complex64 input",
        5 if op.stored_input(0).is(I64) => "int64 input",
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.scales_up() => "a rescaling factor of 1 or more",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    not_equal {
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).is(String) => "string input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    pack {
        5 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        4 if op.stored_input(0).is(U32) => "uint32 input",
        3 if op.keeps(I16) => "int16 input and output",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    pad, padv2 {
        6 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        5 if op.stored_input(0).is(Bool) => "bool input",
        4 if op.stored_input(0).rank() > 4 => "more than 4 dimensions",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    quantize {
        5 if op.touches(&[U4]) => "a conversion to or from uint4",
        4 if op.touches(&[I4]) => "a conversion to or from int4",
        3 if op.stored_output(0).is_per_axis() => "per-channel output",
        2 if op.stored_output(0).is(I16) => "int16 output",
    }
    range {
        2 if op.stored_input(0).is(I64) => "int64 input",
    }
    relu {
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is_any(&[I8, U8]) => "int8 or uint8 input",
    }
    resize_bilinear {
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.has_half_pixel_centers() => "half_pixel_centers",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    resize_nearest_neighbor {
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.has_half_pixel_centers() => "half_pixel_centers",
        3 if op.aligns_corners() => "align_corners",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    reverse_v2 {
        4 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        3 if op.stored_input(0).is(I8) => "int8 input",
        2 if op.stored_input(0).is(Bool) => "bool input",
    }
    rnn {
        3 if is_hybrid_rnn(op) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        2 if is_hybrid_rnn(op) => "a hybrid layer with int8 weights",
    }
    select {
        4 if op.stored_input(0).is(U32) => "uint32 input",
        3 if (0..3).any(|at| op.stored_input(at).rank() == 5) => "5 dimensions",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    select_v2 {
        2 if op.stored_input(0).is(U32) => "uint32 input",
    }
    sign {
        2 if op.stored_input(0).is(I32) => "int32 input",
    }
    slice {
        8 if op.stored_input(0).is(F16) => "float16 input",
        7 if op.stored_input(0).is(I4) => "int4 input",
        6 if op.stored_input(0).is(U32) => "uint32 input",
        5 if op.stored_input(0).rank() > 4 => "more than 4 dimensions",
        4 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(0).is(String) => "string input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    softmax {
        4 if op.stored_input(0).is(F16) => "float16 input",
        3 if op.stored_input(0).is(I16) => "int16 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    sparse_to_dense {
        3 if op.stored_input(2).is_any(&[I8, U8]) => "int8 or uint8 values",
        2 if op.stored_input(2).is(I64) => "int64 values",
    }
    split {
        5 if op.stored_input(1).is_any(FLOAT8) => "float8 input",
        4 if op.stored_input(1).is(I16) => "int16 input",
        3 if op.stored_input(1).is(I32) => "int32 input",
        2 if op.stored_input(1).is(I8) => "int8 input",
    }
    split_v {
        3 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    squeeze {
        2 if op.stored_input(0).is(String) => "string input",
    }
    strided_slice {
        8 if op.options::<StridedSliceOptions>().offset => "offset",
        7 if op.stored_input(0).is(U32) => "uint32 input",
        6 if op.options::<StridedSliceOptions>().ellipsis_mask != 0 => "ellipsis_mask",
        6 if op.options::<StridedSliceOptions>().new_axis_mask != 0 => "new_axis_mask",
        5 if op.stored_input(0).is(String) => "string input",
        4 if op.stored_input(0).rank() > 4 => "more than 4 dimensions",
        3 if op.stored_input(0).is(Bool) => "bool input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    sub {
        5 if op.keeps(I16) && !op.shifts_int16()
            => "int16 with scales that need not be powers of two",
        4 if op.stored_input(0).is(I64) => "int64 input",
        3 if op.broadcasts_past_4d() => "broadcasting in more than 4 dimensions",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    svdf {
        4 if op.computes(F32, I8) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        3 if op.stored_input(0).is(I8) => "int8 input",
        2 if op.computes(F32, I8) => "a hybrid layer with int8 weights",
    }
    tile {
        3 if op.stored_input(0).is(I8) => "int8 input",
        2 if op.stored_input(0).is(String) => "string input",
    }
    topk_v2 {
        3 if op.stored_input(0).is(I16) => "int16 input",
        3 if op.stored_input(1).is(I16) || op.stored_output(1).is(I16)
            => "an int16 count or indices",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    transpose {
        9 if op.stored_input(0).is(F16) => "float16 input",
        8 if op.stored_input(0).is(Bf16) => "bfloat16 input",
        8 if op.stored_input(0).rank() > 6 => "more than 6 dimensions",
        7 if op.stored_input(0).is(I4) => "int4 input",
        6 if op.stored_input(0).rank() > 5 => "more than 5 dimensions",
        5 if op.stored_input(0).is(I16) => "int16 input",
        4 if op.stored_input(0).rank() > 4 => "more than 4 dimensions",
        3 if op.stored_input(0).is(Bool) => "bool input",
        2 if op.stored_input(0).is(I8) => "int8 input",
    }
    transpose_conv {
        5 if has_bias_type(op) => "int8 weights on int16 input, with a choice of bias type",
        4 if op.activation().is_some() => "a fused activation",
        3 if op.input_count() == 4 && op.stored_input(3).is_some() => "a bias",
        2 if op.stored_input(1).is(I8) => "int8 weights",
    }
    unidirectional_sequence_lstm {
        5 if has_int8_gates(op, I16) => "int8 weights on int16 input",
        4 if op.options::<UnidirectionalSequenceLSTMOptions>().diagonal_recurrent_tensors
            => "diagonal_recurrent_tensors",
        3 if has_int8_gates(op, F32) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        2 if has_int8_gates(op, F32) => "a hybrid layer with int8 weights",
    }
    unidirectional_sequence_rnn {
        3 if is_hybrid_rnn(op) && op.quantizes_asymmetrically()
            => "asymmetric quantization of the input",
        2 if is_hybrid_rnn(op) => "a hybrid layer with int8 weights",
    }
    unpack {
        6 if op.stored_input(0).is_any(FLOAT8) => "float8 input",
        5 if op.stored_input(0).is_any(&[F16, Bf16]) => "float16 or bfloat16 input",
        4 if op.keeps(I16) => "int16 input and output",
        3 if op.stored_input(0).is(Bool) => "bool input",
        2 if op.stored_input(0).is_any(&[I8, U8]) => "int8 or uint8 input",
    }
    where_ {
        2 if !op.stored_input(0).is(Bool) => "a condition that is not bool",
    }
}
