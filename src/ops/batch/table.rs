//! The ops that can keep the samples of a batch apart, by family.

use super::{Batching, Passage, lanes};
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::{OpDef, Syntax};

/// `None` for an op that is not known to keep samples apart.
#[rustfmt::skip]
pub fn batching(def: &OpDef) -> Option<Batching> {
    let row = Batching::new;
    // The rows of these two families already say that they work element by element.
    if def.inference.is_some() {
        return Some(row(lanes::aligned_at_end).broadcasts());
    }
    if matches!(def.syntax, Syntax::SameTypeOrFunction) {
        return Some(row(lanes::aligned));
    }
    let Some(code) = def.code else {
        return match def.name {
            "NumericVerify" => Some(row(lanes::aligned)),
            "aeq.hadamard_rotation" => Some(row(lanes::all_but_last::<1>)),
            _ => None,
        };
    };
    Some(match code {
        // Functions of one element.
        ABS | BITCAST | BUCKETIZE | CAST | CEIL | COMPLEX_ABS | COS | DEQUANTIZE | ELU | EXP
        | FAKE_QUANT | FLOOR | GELU | HARD_SWISH | IMAG | LEAKY_RELU | LOG | LOGICAL_NOT | LOGISTIC
        | NEG | QUANTIZE | REAL | RELU | RELU6 | RELU_0_TO_1 | RELU_N1_TO_1 | ROUND | RSQRT | SIGN
        | SIN | SQRT | SQUARE | TANH | ZEROS_LIKE => row(lanes::any),

        // These need no list of the dimensions that they work along. If they work along the batch,
        // the shape of the result shows it.
        ARG_MAX | ARG_MIN | DILATE | EMBEDDING_LOOKUP | EXPAND_DIMS | HASHTABLE_LOOKUP | MEAN
        | MIRROR_PAD | ONE_HOT | PAD | PADV2 | REDUCE_ALL | REDUCE_ANY | REDUCE_MAX | REDUCE_MIN
        | REDUCE_PROD | SPLIT | SPLIT_V | STABLEHLO_TRANSPOSE | SUM | TRANSPOSE | UNPACK => row(lanes::any),

        // Their operands go together element by element, or are laid side by side.
        ADD_N | ATAN2 | CONCATENATION | PACK | SELECT | STABLEHLO_COMPARE | STABLEHLO_CONCATENATE
        | STABLEHLO_SELECT => row(lanes::aligned),
        SELECT_V2 => row(lanes::aligned_at_end).broadcasts(),

        // Ops on images.
        AVERAGE_POOL_2D | BATCH_TO_SPACE_ND | CONV_2D | CONV_3D | DEPTHWISE_CONV_2D | DEPTH_TO_SPACE
        | L2_POOL_2D | MAX_POOL_2D | RESIZE_BILINEAR | RESIZE_NEAREST_NEIGHBOR | SPACE_TO_BATCH_ND
        | SPACE_TO_DEPTH => row(lanes::first),
        CONV_3D_TRANSPOSE | TRANSPOSE_CONV => row(lanes::first).repeats_size_in("output_shape", lanes::same_axis),

        // Ops on rows and on matrices.
        L2_NORMALIZATION | LOCAL_RESPONSE_NORMALIZATION | LOG_SOFTMAX | MATRIX_DIAG | MULTINOMIAL
        | SOFTMAX | TOPK_V2 => row(lanes::all_but_last::<1>),
        RFFT2D => row(lanes::all_but_last::<2>),
        FULLY_CONNECTED => row(lanes::any).passage(Passage::Flattens),
        BATCH_MATMUL => row(lanes::matrix_product).broadcasts(),

        BIDIRECTIONAL_SEQUENCE_LSTM | BIDIRECTIONAL_SEQUENCE_RNN | LSTM | RNN | SVDF
        | UNIDIRECTIONAL_SEQUENCE_LSTM | UNIDIRECTIONAL_SEQUENCE_RNN => row(lanes::recurrent),

        // Ops that pick or move elements.
        RESHAPE | SQUEEZE => row(lanes::any).passage(Passage::Reshapes),
        CUMSUM | REVERSE_V2 => row(lanes::all_but_named),
        SLICE => row(lanes::unsliced).repeats_size_in("size", lanes::same_axis),
        STRIDED_SLICE => row(lanes::uncut).repeats_size_in("end", lanes::entry_of_cut),
        DYNAMIC_UPDATE_SLICE => row(lanes::wholly_updated),
        GATHER => row(lanes::gather),
        GATHER_ND => row(lanes::gather_nd),
        HASHTABLE_FIND => row(lanes::keys),

        // Ops that make a tensor from a shape, or a shape from a tensor.
        BROADCAST_TO => row(lanes::any).repeats_size_in("shape", lanes::broadcast_axis).repeats_data_by("shape"),
        TILE => row(lanes::any).repeats_data_by("multiples"),
        FILL => row(lanes::none).repeats_data_by("dims"),
        RANDOM_STANDARD_NORMAL | RANDOM_UNIFORM => row(lanes::none).passage(Passage::Random).repeats_data_by("shape"),
        RANK | SHAPE => row(lanes::none).passage(Passage::Measures),
        _ => return None,
    })
}

#[test]
fn rows_name_operands_that_their_ops_have() {
    for def in crate::ops::all() {
        let Some(row) = batching(def) else { continue };
        let names =
            row.repeats_size_in.map(|(name, _)| name).into_iter().chain(row.repeats_data_by);
        for name in names {
            assert!(def.operands.position(name).is_some(), "{} has no {name}", def.name);
        }
    }
}
