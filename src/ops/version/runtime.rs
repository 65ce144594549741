//! The first release of the runtime that has each version of each op.

use std::ops::RangeInclusive;

use crate::model::OperatorCode;
use crate::model::schema::tflite::BuiltinOperator;
use crate::ops::RuntimeVersion;

/// The first runtime with this version of a builtin op, if any is known to have it.
pub fn first_runtime(builtin: i32, version: i32) -> Option<RuntimeVersion> {
    let (lowest, runtimes) = history(builtin)?;
    runtimes.get(usize::try_from(version.checked_sub(lowest)?).ok()?).copied()
}

/// The versions of a builtin op that some runtime has, unless none has a kernel for it.
pub fn released_versions(builtin: i32) -> Option<RangeInclusive<i32>> {
    history(builtin).map(|(lowest, runtimes)| lowest..=lowest + runtimes.len() as i32 - 1)
}

/// The first runtime with all of `codes`, leaving out those that [`first_runtime`] does not know.
pub fn minimum_runtime<'a>(
    codes: impl IntoIterator<Item = &'a OperatorCode>,
) -> Option<RuntimeVersion> {
    codes.into_iter().filter_map(|code| first_runtime(code.builtin, code.version)).max()
}

/// A row lists the first runtime of versions 1, 2, 3 and so on, unless it starts `from` another.
macro_rules! histories {
    (@or $default:literal) => { $default };
    (@or $default:literal $given:literal) => { $given };
    ($(
        $op:ident $(from $lowest:literal)?: $(($major:literal, $minor:literal $(, $patch:literal)?))+;
    )*) => {
        /// The lowest version of an op, and the first runtime of each version from there on.
        fn history(builtin: i32) -> Option<(i32, &'static [RuntimeVersion])> {
            match builtin {
                $(BuiltinOperator::$op => Some((
                    histories!(@or 1 $($lowest)?),
                    const { &[$(RuntimeVersion::new($major, $minor, histories!(@or 0 $($patch)?))),+] },
                )),)*
                _ => None,
            }
        }
    };
}

histories! {
    ABS: (1, 13) (2, 4) (2, 5) (2, 6) (2, 12);
    ADD: (1, 5) (1, 14) (2, 4) (2, 6) (2, 13) (2, 23);
    ADD_N: (1, 14);
    ARG_MAX: (1, 9) (1, 14) (2, 9);
    ARG_MIN: (1, 9) (1, 14) (2, 9);
    ASSIGN_VARIABLE: (2, 6);
    ATAN2: (2, 10);
    AVERAGE_POOL_2D: (1, 5) (1, 14) (2, 3);
    BATCH_MATMUL: (2, 3) (2, 3) (2, 4) (2, 5);
    BATCH_TO_SPACE_ND: (1, 6) (1, 14) (2, 3) (2, 12);
    BIDIRECTIONAL_SEQUENCE_LSTM: (1, 14) (1, 14) (1, 14);
    BIDIRECTIONAL_SEQUENCE_RNN: (1, 14) (1, 14) (2, 3);
    BITCAST: (2, 13);
    BITWISE_XOR: (2, 13);
    BROADCAST_ARGS: (2, 6);
    BROADCAST_TO from 2: (2, 5) (2, 5) (2, 23);
    BUCKETIZE: (2, 8);
    CALL_ONCE: (2, 5);
    CAST: (1, 5) (2, 7) (2, 8) (2, 9) (2, 12) (2, 15) (2, 17) (2, 21) (2, 23);
    CEIL: (1, 14);
    COMPLEX_ABS: (2, 5);
    CONCATENATION: (1, 5) (1, 14) (2, 3) (2, 14) (2, 21) (2, 23) (2, 23);
    CONV_2D: (1, 5) (1, 14) (1, 14) (2, 3) (2, 4) (2, 9) (2, 11) (2, 15);
    CONV_3D: (2, 5);
    CONV_3D_TRANSPOSE: (2, 6);
    COS: (1, 14) (2, 23);
    CUMSUM: (2, 4);
    DENSIFY: (2, 2);
    DEPTHWISE_CONV_2D: (1, 5) (1, 12) (1, 14) (2, 2) (2, 3) (2, 3) (2, 11);
    DEPTH_TO_SPACE: (2, 1) (2, 5);
    DEQUANTIZE: (1, 13, 1) (1, 14) (1, 15) (2, 2) (2, 7) (2, 18) (2, 21) (2, 22) (2, 23);
    DILATE: (2, 15);
    DIV: (1, 6) (2, 3);
    DYNAMIC_UPDATE_SLICE: (2, 9) (2, 17) (2, 19) (2, 20) (2, 21) (2, 22);
    ELU: (1, 14);
    EMBEDDING_LOOKUP: (1, 13) (1, 14) (1, 14) (2, 18) (2, 21);
    EMBEDDING_LOOKUP_SPARSE: (1, 5);
    EQUAL: (1, 14) (1, 14) (2, 3) (2, 13) (2, 21);
    EXP: (1, 7) (2, 12);
    EXPAND_DIMS: (1, 10);
    FAKE_QUANT: (1, 5) (1, 10);
    FILL: (1, 13) (2, 3) (2, 5) (2, 12) (2, 23);
    FLOOR: (1, 9);
    FLOOR_DIV: (1, 14) (1, 14) (2, 13);
    FLOOR_MOD: (1, 13) (2, 13);
    FULLY_CONNECTED: (1, 5) (1, 10) (1, 14) (1, 14) (2, 0) (2, 1) (2, 3) (2, 3) (2, 3) (2, 11)
        (2, 15) (2, 17) (2, 18) (2, 21);
    GATHER: (1, 6) (1, 14) (1, 15) (2, 4) (2, 5) (2, 13) (2, 15) (2, 23);
    GATHER_ND: (1, 14) (2, 3) (2, 5) (2, 13) (2, 16) (2, 23);
    GELU: (2, 9) (2, 9) (2, 23);
    GREATER: (1, 14) (1, 14);
    GREATER_EQUAL: (1, 14) (1, 14) (2, 13);
    HARD_SWISH: (1, 15);
    HASHTABLE: (2, 5);
    HASHTABLE_FIND: (2, 5);
    HASHTABLE_IMPORT: (2, 5);
    HASHTABLE_LOOKUP: (1, 5);
    HASHTABLE_SIZE: (2, 5);
    IF: (1, 15);
    IMAG: (2, 5);
    L2_NORMALIZATION: (1, 5) (1, 14);
    L2_POOL_2D: (1, 5);
    LEAKY_RELU: (1, 13, 1) (2, 3);
    LESS: (1, 14) (1, 14) (2, 13);
    LESS_EQUAL: (1, 14) (1, 14);
    LOCAL_RESPONSE_NORMALIZATION: (1, 5);
    LOG: (1, 14) (2, 15);
    LOGICAL_AND: (1, 11);
    LOGICAL_NOT: (1, 11);
    LOGICAL_OR: (1, 11);
    LOGISTIC: (1, 14) (1, 14) (2, 3);
    LOG_SOFTMAX: (1, 14) (1, 14);
    LSH_PROJECTION: (1, 5);
    LSTM: (1, 7) (1, 10) (1, 14) (2, 3);
    MATRIX_DIAG: (1, 14);
    MATRIX_SET_DIAG: (1, 14);
    MAXIMUM: (1, 14) (1, 14) (2, 3) (2, 3);
    MAX_POOL_2D: (1, 5) (1, 14) (2, 3);
    MEAN: (1, 6) (1, 14) (2, 4);
    MINIMUM: (1, 14) (1, 14) (2, 3) (2, 3);
    MIRROR_PAD: (1, 13, 1) (2, 3) (2, 12);
    MUL: (1, 5) (1, 14) (1, 15) (2, 3) (2, 6) (2, 11) (2, 13) (2, 23);
    MULTINOMIAL: (2, 8);
    NEG: (1, 9);
    NON_MAX_SUPPRESSION_V4: (2, 1);
    NON_MAX_SUPPRESSION_V5: (2, 1);
    NOT_EQUAL: (1, 14) (1, 14) (2, 3) (2, 21);
    ONE_HOT: (1, 11);
    PACK: (1, 11) (1, 14) (2, 3) (2, 13) (2, 23);
    PAD: (1, 5) (1, 14) (2, 4) (2, 6) (2, 20) (2, 23);
    PADV2: (1, 9) (1, 14) (2, 4) (2, 6) (2, 20) (2, 23);
    POW: (1, 10);
    PRELU: (1, 8);
    QUANTIZE: (1, 14) (1, 15) (2, 7) (2, 21) (2, 21) (2, 21);
    RANDOM_STANDARD_NORMAL: (2, 8);
    RANDOM_UNIFORM: (2, 8);
    RANGE: (1, 13) (2, 14);
    RANK: (1, 14);
    READ_VARIABLE: (2, 6);
    REAL: (2, 5);
    REDUCE_ALL: (2, 6);
    REDUCE_ANY: (1, 11);
    REDUCE_MAX: (1, 11) (1, 14) (2, 5);
    REDUCE_MIN: (1, 11) (1, 14) (2, 5);
    REDUCE_PROD: (1, 11) (2, 6);
    REDUCE_WINDOW: (2, 15);
    RELU: (1, 5) (2, 1) (2, 5);
    RELU6: (1, 5) (1, 14) (2, 5);
    RELU_0_TO_1: (2, 10);
    RELU_N1_TO_1: (1, 5);
    RESHAPE: (1, 5);
    RESIZE_BILINEAR: (1, 7) (1, 14) (2, 2) (2, 5);
    RESIZE_NEAREST_NEIGHBOR: (1, 13, 1) (1, 14) (2, 3) (2, 4);
    REVERSE_SEQUENCE: (1, 14);
    REVERSE_V2: (1, 14) (2, 2) (2, 5) (2, 23);
    RFFT2D: (2, 5);
    RIGHT_SHIFT: (2, 13);
    RNN: (1, 5) (1, 14) (2, 3);
    ROUND: (1, 14);
    RSQRT: (1, 10) (2, 5) (2, 15);
    SCATTER_ND: (2, 1);
    SEGMENT_SUM: (2, 2);
    SELECT: (1, 14) (1, 14) (2, 12) (2, 12);
    SELECT_V2: (2, 2) (2, 12);
    SHAPE: (1, 10);
    SIGN: (2, 11) (2, 12);
    SIN: (1, 9) (2, 23);
    SKIP_GRAM: (1, 5);
    SLICE: (1, 14) (1, 14) (1, 14) (2, 4) (2, 5) (2, 14) (2, 21) (2, 23);
    SOFTMAX: (1, 5) (1, 14) (2, 3) (2, 23);
    SPACE_TO_BATCH_ND: (1, 6) (1, 14) (2, 3) (2, 12);
    SPACE_TO_DEPTH: (1, 5) (1, 14);
    SPARSE_TO_DENSE: (1, 9) (1, 14) (1, 15);
    SPLIT: (1, 5) (1, 14) (1, 14) (2, 3) (2, 23);
    SPLIT_V: (1, 13, 1) (2, 3) (2, 23);
    SQRT: (1, 10) (2, 21);
    SQUARE: (1, 12);
    SQUARED_DIFFERENCE: (1, 13, 1) (2, 5);
    SQUEEZE: (1, 6) (2, 5);
    STABLEHLO_ADD: (2, 16);
    STABLEHLO_AND: (2, 17);
    STABLEHLO_CASE: (2, 17);
    STABLEHLO_CBRT: (2, 17);
    STABLEHLO_COMPOSITE: (2, 17);
    STABLEHLO_GATHER: (2, 16);
    STABLEHLO_MAXIMUM: (2, 16);
    STABLEHLO_MINIMUM: (2, 16);
    STABLEHLO_MULTIPLY: (2, 16);
    STABLEHLO_PAD: (2, 16);
    STABLEHLO_REDUCE_WINDOW: (2, 16);
    STABLEHLO_RNG_BIT_GENERATOR: (2, 15);
    STABLEHLO_SCATTER: (2, 15);
    STABLEHLO_SHIFT_LEFT: (2, 17);
    STRIDED_SLICE: (1, 6) (1, 14) (2, 1) (2, 2) (2, 5) (2, 6) (2, 14) (2, 14);
    SUB: (1, 6) (1, 14) (2, 3) (2, 4) (2, 4);
    SUM: (1, 10) (1, 15);
    SVDF: (1, 5) (1, 14) (2, 2) (2, 3);
    TANH: (1, 14) (1, 14) (2, 3);
    TILE: (1, 10, 1) (2, 2) (2, 8);
    TOPK_V2: (1, 7) (1, 14) (2, 13);
    TRANSPOSE: (1, 6) (1, 14) (1, 15) (2, 3) (2, 4) (2, 12) (2, 14, 4) (2, 22) (2, 23);
    TRANSPOSE_CONV: (1, 9) (2, 2) (2, 3) (2, 13) (2, 15);
    UNIDIRECTIONAL_SEQUENCE_LSTM: (1, 13, 1) (1, 14) (2, 3) (2, 12);
    UNIDIRECTIONAL_SEQUENCE_RNN: (1, 14) (1, 14) (2, 3);
    UNIQUE: (1, 14);
    UNPACK: (1, 11) (1, 14) (2, 2) (2, 3) (2, 22) (2, 23);
    UNSORTED_SEGMENT_MAX: (2, 10);
    UNSORTED_SEGMENT_MIN: (2, 11);
    UNSORTED_SEGMENT_PROD: (2, 10);
    UNSORTED_SEGMENT_SUM: (2, 10);
    VAR_HANDLE: (2, 6);
    WHERE: (1, 14) (2, 8);
    WHILE: (1, 15);
    ZEROS_LIKE: (1, 12);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(builtin: i32, version: i32) -> Option<String> {
        first_runtime(builtin, version).map(|runtime| runtime.to_string())
    }

    #[test]
    fn a_row_counts_from_its_lowest_version() {
        assert_eq!(first(BuiltinOperator::FULLY_CONNECTED, 12).unwrap(), "2.17.0");
        assert_eq!(first(BuiltinOperator::TILE, 1).unwrap(), "1.10.1");
        assert_eq!(first(BuiltinOperator::BROADCAST_TO, 2).unwrap(), "2.5.0");
        for version in [i32::MIN, 0, 1, 5, i32::MAX] {
            assert_eq!(first(BuiltinOperator::BROADCAST_TO, version), None);
        }
    }

    #[test]
    fn the_minimum_compares_numbers_and_skips_the_unknown() {
        let code = |builtin, version| OperatorCode { builtin, version, ..Default::default() };
        let unknown = [code(BuiltinOperator::CUSTOM, 1), code(BuiltinOperator::ADD, 99)];
        let known = [code(BuiltinOperator::CONV_2D, 6), code(BuiltinOperator::CONV_2D, 7)];
        assert_eq!(minimum_runtime(&unknown), None);
        assert_eq!(minimum_runtime(known.iter().chain(&unknown)), "2.11".parse().ok());
    }

    #[test]
    fn only_two_or_three_numbers_parse() {
        for text in ["", "2", "2.", "2.x", "2.14.0.1", "2.14.0-rc1", "2.99999"] {
            assert!(text.parse::<RuntimeVersion>().is_err(), "{text}");
        }
    }
}
