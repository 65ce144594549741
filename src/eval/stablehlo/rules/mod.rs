//! One rule an op, which builds the values of its outputs from those of its inputs.
//!
//! A rule runs after the op's own rule in `ops` has accepted the operator, and once all its tensors
//! have static shapes. It refuses what it cannot compute as the reference kernel does.

mod activation;
mod arithmetic;
mod builtins;
mod comparison;
mod control;
mod convolution;
mod creation;
mod dense;
mod extreme;
mod hybrid;
mod indexing;
mod layout;
mod lstm;
mod normalization;
mod pooling;
mod quantization;
mod recurrent;
mod reduction;
mod resize;
mod slicing;
mod softmax;
mod spatial;
mod tables;
mod unary;
mod weighted;

pub use self::activation::fused_bounds;
use self::extreme::Extreme::{Greatest, Least};
pub use self::hybrid::RowSpread;
pub use self::resize::ImageSide;
use super::build::{HloValue, Values};
use super::source::Lowering;
use crate::base::{Result, unsupported};
use crate::model::OperatorCode;
use crate::model::schema::tflite::BuiltinOperator::*;

pub enum ConversionRule {
    One(for<'a> fn(&Lowering<'a>) -> Result<HloValue<'a>>),
    /// Gives a value for each output, except for handles of variables.
    Many(for<'a> fn(&Lowering<'a>) -> Result<Values<'a>>),
}

/// The rule of an op, or the reason why it has none.
#[rustfmt::skip]
pub fn find(code: &OperatorCode) -> Result<ConversionRule> {
    use ConversionRule::{Many, One};
    Ok(match code.builtin {
        ADD => One(arithmetic::add),
        SUB => One(arithmetic::sub),
        MUL => One(arithmetic::mul),
        DIV => One(arithmetic::div),
        ADD_N => One(arithmetic::add_n),
        FLOOR_DIV => One(arithmetic::floor_div),
        FLOOR_MOD => One(arithmetic::floor_mod),
        SQUARED_DIFFERENCE => One(arithmetic::squared_difference),
        RIGHT_SHIFT => One(arithmetic::right_shift),
        POW => One(arithmetic::power),
        ATAN2 => One(|op| arithmetic::plain(op, "stablehlo.atan2")),
        MAXIMUM => One(|op| arithmetic::extreme(op, Greatest)),
        MINIMUM => One(|op| arithmetic::extreme(op, Least)),
        BITWISE_XOR => One(|op| arithmetic::plain(op, "stablehlo.xor")),
        LOGICAL_AND => One(|op| arithmetic::plain(op, "stablehlo.and")),
        LOGICAL_OR => One(|op| arithmetic::plain(op, "stablehlo.or")),

        EQUAL => One(|op| comparison::compare(op, "EQ")),
        NOT_EQUAL => One(|op| comparison::compare(op, "NE")),
        LESS => One(|op| comparison::compare(op, "LT")),
        LESS_EQUAL => One(|op| comparison::compare(op, "LE")),
        GREATER => One(|op| comparison::compare(op, "GT")),
        GREATER_EQUAL => One(|op| comparison::compare(op, "GE")),
        SELECT => One(comparison::select),
        SELECT_V2 => One(comparison::select_broadcasting),
        BUCKETIZE => One(comparison::bucketize),

        ABS => One(unary::abs),
        EXP => One(unary::exp),
        LOG => One(unary::log),
        SQRT => One(unary::sqrt),
        RSQRT => One(unary::rsqrt),
        SQUARE => One(unary::square),
        CAST => One(unary::cast),
        BITCAST => One(unary::bitcast),
        CEIL => One(|op| unary::plain(op, "stablehlo.ceil")),
        FLOOR => One(|op| unary::plain(op, "stablehlo.floor")),
        ROUND => One(|op| unary::plain(op, "stablehlo.round_nearest_even")),
        COS => One(|op| unary::plain(op, "stablehlo.cosine")),
        SIN => One(|op| unary::plain(op, "stablehlo.sine")),
        NEG => One(|op| unary::plain(op, "stablehlo.negate")),
        SIGN => One(unary::sign),
        LOGICAL_NOT => One(|op| unary::plain(op, "stablehlo.not")),
        COMPLEX_ABS => One(|op| unary::plain(op, "stablehlo.abs")),
        REAL => One(|op| unary::plain(op, "stablehlo.real")),
        IMAG => One(|op| unary::plain(op, "stablehlo.imag")),

        QUANTIZE => One(quantization::quantize),
        DEQUANTIZE => One(quantization::dequantize),
        FAKE_QUANT => One(quantization::fake_quant),

        RELU => One(|op| activation::rectifier(op, 0.0, f32::INFINITY)),
        RELU6 => One(|op| activation::rectifier(op, 0.0, 6.0)),
        RELU_0_TO_1 => One(|op| activation::rectifier(op, 0.0, 1.0)),
        RELU_N1_TO_1 => One(|op| activation::rectifier(op, -1.0, 1.0)),
        LEAKY_RELU => One(activation::leaky_relu),
        PRELU => One(activation::prelu),
        ELU => One(activation::elu),
        GELU => One(activation::gelu),
        HARD_SWISH => One(activation::hard_swish),
        LOGISTIC => One(activation::logistic),
        TANH => One(activation::tanh),
        SOFTMAX => One(softmax::softmax),
        LOG_SOFTMAX => One(softmax::log_softmax),
        L2_NORMALIZATION => One(normalization::l2),
        LOCAL_RESPONSE_NORMALIZATION => One(normalization::local_response),

        CONV_2D => One(convolution::conv_2d),
        DEPTHWISE_CONV_2D => One(convolution::depthwise_conv_2d),
        TRANSPOSE_CONV => One(convolution::transpose_conv),
        CONV_3D => One(convolution::conv_3d),
        CONV_3D_TRANSPOSE => One(convolution::conv_3d_transpose),
        FULLY_CONNECTED => One(dense::fully_connected),
        BATCH_MATMUL => One(dense::batch_matmul),
        AVERAGE_POOL_2D => One(pooling::average),
        MAX_POOL_2D => One(pooling::maximum),
        L2_POOL_2D => One(pooling::l2),
        REDUCE_WINDOW => One(pooling::reduce_window),

        MEAN => One(reduction::mean),
        SUM => One(reduction::sum),
        REDUCE_PROD => One(reduction::product),
        REDUCE_MAX => One(|op| reduction::extreme(op, Greatest)),
        REDUCE_MIN => One(|op| reduction::extreme(op, Least)),
        REDUCE_ALL => One(|op| reduction::plain(op, "stablehlo.and")),
        REDUCE_ANY => One(|op| reduction::plain(op, "stablehlo.or")),
        ARG_MAX => One(|op| reduction::position_of(op, Greatest)),
        ARG_MIN => One(|op| reduction::position_of(op, Least)),
        CUMSUM => One(reduction::cumsum),
        TOPK_V2 => Many(reduction::top_k),
        SEGMENT_SUM | UNSORTED_SEGMENT_SUM => One(|op| reduction::segments(op, "stablehlo.add")),
        UNSORTED_SEGMENT_PROD => One(|op| reduction::segments(op, "stablehlo.multiply")),
        UNSORTED_SEGMENT_MAX => One(|op| reduction::segment_extremes(op, Greatest)),
        UNSORTED_SEGMENT_MIN => One(|op| reduction::segment_extremes(op, Least)),

        RESHAPE | SQUEEZE | EXPAND_DIMS | DENSIFY => One(layout::reshape),
        TRANSPOSE => One(layout::transpose),
        CONCATENATION => One(layout::concatenation),
        PACK => One(layout::pack),
        UNPACK => Many(layout::unpack),
        SPLIT => Many(|op| layout::split(op, 1, 0)),
        SPLIT_V => Many(|op| layout::split(op, 0, 2)),
        REVERSE_V2 => One(layout::reverse),
        REVERSE_SEQUENCE => One(layout::reverse_sequence),
        SLICE => One(slicing::slice),
        STRIDED_SLICE => One(slicing::strided_slice),
        PAD | PADV2 => One(slicing::pad),
        MIRROR_PAD => One(slicing::mirror_pad),
        DILATE => One(slicing::dilate),
        DYNAMIC_UPDATE_SLICE => One(slicing::dynamic_update_slice),

        DEPTH_TO_SPACE => One(spatial::depth_to_space),
        SPACE_TO_DEPTH => One(spatial::space_to_depth),
        BATCH_TO_SPACE_ND => One(spatial::batch_to_space),
        SPACE_TO_BATCH_ND => One(spatial::space_to_batch),
        RFFT2D => One(spatial::rfft_2d),
        RESIZE_BILINEAR => One(resize::bilinear),
        RESIZE_NEAREST_NEIGHBOR => One(resize::nearest_neighbor),

        GATHER => One(indexing::gather),
        GATHER_ND => One(indexing::gather_nd),
        SCATTER_ND => One(indexing::scatter_nd),
        SPARSE_TO_DENSE => One(indexing::sparse_to_dense),
        ONE_HOT => One(indexing::one_hot),
        EMBEDDING_LOOKUP => One(indexing::embedding_lookup),
        HASHTABLE_LOOKUP => Many(indexing::hashtable_lookup),

        SHAPE => One(creation::shape),
        RANK => One(creation::rank),
        FILL => One(creation::fill),
        ZEROS_LIKE => One(creation::zeros_like),
        RANGE => One(creation::range),
        BROADCAST_ARGS => One(creation::broadcast_args),
        BROADCAST_TO => One(creation::broadcast_to),
        TILE => One(creation::tile),
        MATRIX_DIAG => One(creation::matrix_diag),
        MATRIX_SET_DIAG => One(creation::matrix_set_diag),

        RNN | UNIDIRECTIONAL_SEQUENCE_RNN => One(recurrent::rnn),
        BIDIRECTIONAL_SEQUENCE_RNN => Many(recurrent::bidirectional_rnn),
        SVDF => One(recurrent::svdf),
        LSTM | UNIDIRECTIONAL_SEQUENCE_LSTM => Many(lstm::lstm),
        BIDIRECTIONAL_SEQUENCE_LSTM => Many(lstm::bidirectional),

        IF => Many(control::branch),
        STABLEHLO_CASE => Many(control::case),
        WHILE | STABLEHLO_WHILE => Many(control::while_loop),
        STABLEHLO_COMPOSITE => Many(control::call),
        CALL_ONCE => Many(control::call_once),
        VAR_HANDLE => Many(control::var_handle),
        READ_VARIABLE => One(control::read_variable),
        ASSIGN_VARIABLE => Many(control::assign_variable),

        STABLEHLO_ABS | STABLEHLO_ADD | STABLEHLO_AND | STABLEHLO_BROADCAST_IN_DIM | STABLEHLO_CBRT
        | STABLEHLO_CLAMP | STABLEHLO_COMPARE | STABLEHLO_CONCATENATE | STABLEHLO_CONVERT
        | STABLEHLO_CONVOLUTION | STABLEHLO_COSINE | STABLEHLO_DIVIDE | STABLEHLO_DOT_GENERAL
        | STABLEHLO_DYNAMIC_SLICE | STABLEHLO_DYNAMIC_UPDATE_SLICE | STABLEHLO_EXPONENTIAL
        | STABLEHLO_FLOOR | STABLEHLO_GATHER | STABLEHLO_IOTA | STABLEHLO_LOG | STABLEHLO_LOGISTIC
        | STABLEHLO_MULTIPLY | STABLEHLO_NEGATE | STABLEHLO_OR | STABLEHLO_POWER
        | STABLEHLO_REMAINDER | STABLEHLO_RESHAPE | STABLEHLO_RSQRT | STABLEHLO_SELECT
        | STABLEHLO_SHIFT_LEFT | STABLEHLO_SLICE | STABLEHLO_SUBTRACT | STABLEHLO_TANH
        | STABLEHLO_TRANSPOSE => Many(builtins::same),
        STABLEHLO_MAXIMUM => Many(|op| builtins::extreme(op, Greatest)),
        STABLEHLO_MINIMUM => Many(|op| builtins::extreme(op, Least)),
        STABLEHLO_PAD => Many(builtins::pad),
        STABLEHLO_REDUCE => Many(builtins::reduce),
        STABLEHLO_REDUCE_WINDOW => Many(builtins::reduce_window),
        STABLEHLO_SCATTER => Many(builtins::scatter),
        STABLEHLO_SORT => Many(builtins::sort),

        CUSTOM if code.is_flex() => return Err(unsupported!("only TensorFlow has its kernel")),
        CUSTOM | STABLEHLO_CUSTOM_CALL => return Err(unsupported!("it is a custom op")),
        RANDOM_UNIFORM | RANDOM_STANDARD_NORMAL | MULTINOMIAL | STABLEHLO_RNG_BIT_GENERATOR => {
            return Err(unsupported!("its random numbers are the runtime's own"));
        }
        NON_MAX_SUPPRESSION_V4 | NON_MAX_SUPPRESSION_V5 => {
            return Err(unsupported!("the runtime's C++ library decides between equal scores"));
        }
        WHERE | UNIQUE | EMBEDDING_LOOKUP_SPARSE => {
            return Err(unsupported!("the size of its output depends on the data"));
        }
        _ => return Err(unsupported!("tflir has no rule for this op")),
    })
}
