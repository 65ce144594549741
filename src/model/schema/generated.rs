//! Generated from `schema/*.fbs` by `cargo run --example generate-schema`. Do not edit.

// Names are spelled as in the schema, which declares more than any one reader needs.
#![allow(dead_code, non_snake_case, non_upper_case_globals)]

pub mod model {
    use super::super::descriptor::*;

    pub static TensorType: EnumDef = EnumDef { name: "TensorType", storage: Scalar::I8, members: &[
        "FLOAT32",
        "FLOAT16",
        "INT32",
        "UINT8",
        "INT64",
        "STRING",
        "BOOL",
        "INT16",
        "COMPLEX64",
        "INT8",
        "FLOAT64",
        "COMPLEX128",
        "UINT64",
        "RESOURCE",
        "VARIANT",
        "UINT32",
        "UINT16",
        "INT4",
        "BFLOAT16",
        "INT2",
        "UINT4",
        "FLOAT8_E4M3FN",
        "FLOAT8_E5M2",
    ] };
    pub mod TensorType {
        pub const FLOAT32: i32 = 0;
        pub const FLOAT16: i32 = 1;
        pub const INT32: i32 = 2;
        pub const UINT8: i32 = 3;
        pub const INT64: i32 = 4;
        pub const STRING: i32 = 5;
        pub const BOOL: i32 = 6;
        pub const INT16: i32 = 7;
        pub const COMPLEX64: i32 = 8;
        pub const INT8: i32 = 9;
        pub const FLOAT64: i32 = 10;
        pub const COMPLEX128: i32 = 11;
        pub const UINT64: i32 = 12;
        pub const RESOURCE: i32 = 13;
        pub const VARIANT: i32 = 14;
        pub const UINT32: i32 = 15;
        pub const UINT16: i32 = 16;
        pub const INT4: i32 = 17;
        pub const BFLOAT16: i32 = 18;
        pub const INT2: i32 = 19;
        pub const UINT4: i32 = 20;
        pub const FLOAT8_E4M3FN: i32 = 21;
        pub const FLOAT8_E5M2: i32 = 22;
    }

    pub static CustomQuantization: TableDef = TableDef { name: "CustomQuantization", fields: &[
        FieldDef { name: "custom", slot: 0, kind: Kind::Scalars(Scalar::U8), default: 0, align: 16 },
    ] };
    pub mod CustomQuantization {
        pub const CUSTOM: u16 = 0;
    }

    pub static QuantizationDetails: UnionDef = UnionDef { name: "QuantizationDetails", members: &[
        &CustomQuantization,
        &BlockwiseQuantization,
        &MultiAxisQuantization,
    ] };

    pub static BlockwiseQuantization: TableDef = TableDef { name: "BlockwiseQuantization", fields: &[
        FieldDef { name: "scales", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "zero_points", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "block_size", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "block_shape", slot: 3, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod BlockwiseQuantization {
        pub const SCALES: u16 = 0;
        pub const ZERO_POINTS: u16 = 1;
        pub const BLOCK_SIZE: u16 = 2;
        pub const BLOCK_SHAPE: u16 = 3;
    }

    pub static MultiAxisQuantization: TableDef = TableDef { name: "MultiAxisQuantization", fields: &[
        FieldDef { name: "scales", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "zero_points", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "block_size", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "quantized_dimensions", slot: 3, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod MultiAxisQuantization {
        pub const SCALES: u16 = 0;
        pub const ZERO_POINTS: u16 = 1;
        pub const BLOCK_SIZE: u16 = 2;
        pub const QUANTIZED_DIMENSIONS: u16 = 3;
    }

    pub static QuantizationParameters: TableDef = TableDef { name: "QuantizationParameters", fields: &[
        FieldDef { name: "min", slot: 0, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "max", slot: 1, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "scale", slot: 2, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "zero_point", slot: 3, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "details", slot: 5, kind: Kind::Union(&QuantizationDetails), default: 0, align: 1 },
        FieldDef { name: "quantized_dimension", slot: 6, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod QuantizationParameters {
        pub const MIN: u16 = 0;
        pub const MAX: u16 = 1;
        pub const SCALE: u16 = 2;
        pub const ZERO_POINT: u16 = 3;
        pub const DETAILS: u16 = 5;
        pub const QUANTIZED_DIMENSION: u16 = 6;
    }

    pub static DimensionType: EnumDef = EnumDef { name: "DimensionType", storage: Scalar::I8, members: &[
        "DENSE",
        "SPARSE_CSR",
    ] };
    pub mod DimensionType {
        pub const DENSE: i32 = 0;
        pub const SPARSE_CSR: i32 = 1;
    }

    pub static Int32Vector: TableDef = TableDef { name: "Int32Vector", fields: &[
        FieldDef { name: "values", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod Int32Vector {
        pub const VALUES: u16 = 0;
    }

    pub static Uint16Vector: TableDef = TableDef { name: "Uint16Vector", fields: &[
        FieldDef { name: "values", slot: 0, kind: Kind::Scalars(Scalar::U16), default: 0, align: 4 },
    ] };
    pub mod Uint16Vector {
        pub const VALUES: u16 = 0;
    }

    pub static Uint8Vector: TableDef = TableDef { name: "Uint8Vector", fields: &[
        FieldDef { name: "values", slot: 0, kind: Kind::Scalars(Scalar::U8), default: 0, align: 4 },
    ] };
    pub mod Uint8Vector {
        pub const VALUES: u16 = 0;
    }

    pub static SparseIndexVector: UnionDef = UnionDef { name: "SparseIndexVector", members: &[
        &Int32Vector,
        &Uint16Vector,
        &Uint8Vector,
    ] };

    pub static DimensionMetadata: TableDef = TableDef { name: "DimensionMetadata", fields: &[
        FieldDef { name: "format", slot: 0, kind: Kind::Enum(&DimensionType), default: 0, align: 1 },
        FieldDef { name: "dense_size", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "array_segments", slot: 3, kind: Kind::Union(&SparseIndexVector), default: 0, align: 1 },
        FieldDef { name: "array_indices", slot: 5, kind: Kind::Union(&SparseIndexVector), default: 0, align: 1 },
    ] };
    pub mod DimensionMetadata {
        pub const FORMAT: u16 = 0;
        pub const DENSE_SIZE: u16 = 1;
        pub const ARRAY_SEGMENTS: u16 = 3;
        pub const ARRAY_INDICES: u16 = 5;
    }

    pub static SparsityParameters: TableDef = TableDef { name: "SparsityParameters", fields: &[
        FieldDef { name: "traversal_order", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "block_map", slot: 1, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "dim_metadata", slot: 2, kind: Kind::Tables(&DimensionMetadata), default: 0, align: 1 },
    ] };
    pub mod SparsityParameters {
        pub const TRAVERSAL_ORDER: u16 = 0;
        pub const BLOCK_MAP: u16 = 1;
        pub const DIM_METADATA: u16 = 2;
    }

    pub static VariantSubType: TableDef = TableDef { name: "VariantSubType", fields: &[
        FieldDef { name: "shape", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "type", slot: 1, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
        FieldDef { name: "has_rank", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod VariantSubType {
        pub const SHAPE: u16 = 0;
        pub const TYPE: u16 = 1;
        pub const HAS_RANK: u16 = 2;
    }

    pub static Tensor: TableDef = TableDef { name: "Tensor", fields: &[
        FieldDef { name: "shape", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "type", slot: 1, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
        FieldDef { name: "buffer", slot: 2, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "name", slot: 3, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "quantization", slot: 4, kind: Kind::Table(&QuantizationParameters), default: 0, align: 1 },
        FieldDef { name: "is_variable", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "sparsity", slot: 6, kind: Kind::Table(&SparsityParameters), default: 0, align: 1 },
        FieldDef { name: "shape_signature", slot: 7, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "has_rank", slot: 8, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "variant_tensors", slot: 9, kind: Kind::Tables(&VariantSubType), default: 0, align: 1 },
        FieldDef { name: "external_buffer", slot: 10, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod Tensor {
        pub const SHAPE: u16 = 0;
        pub const TYPE: u16 = 1;
        pub const BUFFER: u16 = 2;
        pub const NAME: u16 = 3;
        pub const QUANTIZATION: u16 = 4;
        pub const IS_VARIABLE: u16 = 5;
        pub const SPARSITY: u16 = 6;
        pub const SHAPE_SIGNATURE: u16 = 7;
        pub const HAS_RANK: u16 = 8;
        pub const VARIANT_TENSORS: u16 = 9;
        pub const EXTERNAL_BUFFER: u16 = 10;
    }

    pub static BuiltinOperator: EnumDef = EnumDef { name: "BuiltinOperator", storage: Scalar::I32, members: &[
        "ADD",
        "AVERAGE_POOL_2D",
        "CONCATENATION",
        "CONV_2D",
        "DEPTHWISE_CONV_2D",
        "DEPTH_TO_SPACE",
        "DEQUANTIZE",
        "EMBEDDING_LOOKUP",
        "FLOOR",
        "FULLY_CONNECTED",
        "HASHTABLE_LOOKUP",
        "L2_NORMALIZATION",
        "L2_POOL_2D",
        "LOCAL_RESPONSE_NORMALIZATION",
        "LOGISTIC",
        "LSH_PROJECTION",
        "LSTM",
        "MAX_POOL_2D",
        "MUL",
        "RELU",
        "RELU_N1_TO_1",
        "RELU6",
        "RESHAPE",
        "RESIZE_BILINEAR",
        "RNN",
        "SOFTMAX",
        "SPACE_TO_DEPTH",
        "SVDF",
        "TANH",
        "CONCAT_EMBEDDINGS",
        "SKIP_GRAM",
        "CALL",
        "CUSTOM",
        "EMBEDDING_LOOKUP_SPARSE",
        "PAD",
        "UNIDIRECTIONAL_SEQUENCE_RNN",
        "GATHER",
        "BATCH_TO_SPACE_ND",
        "SPACE_TO_BATCH_ND",
        "TRANSPOSE",
        "MEAN",
        "SUB",
        "DIV",
        "SQUEEZE",
        "UNIDIRECTIONAL_SEQUENCE_LSTM",
        "STRIDED_SLICE",
        "BIDIRECTIONAL_SEQUENCE_RNN",
        "EXP",
        "TOPK_V2",
        "SPLIT",
        "LOG_SOFTMAX",
        "DELEGATE",
        "BIDIRECTIONAL_SEQUENCE_LSTM",
        "CAST",
        "PRELU",
        "MAXIMUM",
        "ARG_MAX",
        "MINIMUM",
        "LESS",
        "NEG",
        "PADV2",
        "GREATER",
        "GREATER_EQUAL",
        "LESS_EQUAL",
        "SELECT",
        "SLICE",
        "SIN",
        "TRANSPOSE_CONV",
        "SPARSE_TO_DENSE",
        "TILE",
        "EXPAND_DIMS",
        "EQUAL",
        "NOT_EQUAL",
        "LOG",
        "SUM",
        "SQRT",
        "RSQRT",
        "SHAPE",
        "POW",
        "ARG_MIN",
        "FAKE_QUANT",
        "REDUCE_PROD",
        "REDUCE_MAX",
        "PACK",
        "LOGICAL_OR",
        "ONE_HOT",
        "LOGICAL_AND",
        "LOGICAL_NOT",
        "UNPACK",
        "REDUCE_MIN",
        "FLOOR_DIV",
        "REDUCE_ANY",
        "SQUARE",
        "ZEROS_LIKE",
        "FILL",
        "FLOOR_MOD",
        "RANGE",
        "RESIZE_NEAREST_NEIGHBOR",
        "LEAKY_RELU",
        "SQUARED_DIFFERENCE",
        "MIRROR_PAD",
        "ABS",
        "SPLIT_V",
        "UNIQUE",
        "CEIL",
        "REVERSE_V2",
        "ADD_N",
        "GATHER_ND",
        "COS",
        "WHERE",
        "RANK",
        "ELU",
        "REVERSE_SEQUENCE",
        "MATRIX_DIAG",
        "QUANTIZE",
        "MATRIX_SET_DIAG",
        "ROUND",
        "HARD_SWISH",
        "IF",
        "WHILE",
        "NON_MAX_SUPPRESSION_V4",
        "NON_MAX_SUPPRESSION_V5",
        "SCATTER_ND",
        "SELECT_V2",
        "DENSIFY",
        "SEGMENT_SUM",
        "BATCH_MATMUL",
        "PLACEHOLDER_FOR_GREATER_OP_CODES",
        "CUMSUM",
        "CALL_ONCE",
        "BROADCAST_TO",
        "RFFT2D",
        "CONV_3D",
        "IMAG",
        "REAL",
        "COMPLEX_ABS",
        "HASHTABLE",
        "HASHTABLE_FIND",
        "HASHTABLE_IMPORT",
        "HASHTABLE_SIZE",
        "REDUCE_ALL",
        "CONV_3D_TRANSPOSE",
        "VAR_HANDLE",
        "READ_VARIABLE",
        "ASSIGN_VARIABLE",
        "BROADCAST_ARGS",
        "RANDOM_STANDARD_NORMAL",
        "BUCKETIZE",
        "RANDOM_UNIFORM",
        "MULTINOMIAL",
        "GELU",
        "DYNAMIC_UPDATE_SLICE",
        "RELU_0_TO_1",
        "UNSORTED_SEGMENT_PROD",
        "UNSORTED_SEGMENT_MAX",
        "UNSORTED_SEGMENT_SUM",
        "ATAN2",
        "UNSORTED_SEGMENT_MIN",
        "SIGN",
        "BITCAST",
        "BITWISE_XOR",
        "RIGHT_SHIFT",
        "STABLEHLO_LOGISTIC",
        "STABLEHLO_ADD",
        "STABLEHLO_DIVIDE",
        "STABLEHLO_MULTIPLY",
        "STABLEHLO_MAXIMUM",
        "STABLEHLO_RESHAPE",
        "STABLEHLO_CLAMP",
        "STABLEHLO_CONCATENATE",
        "STABLEHLO_BROADCAST_IN_DIM",
        "STABLEHLO_CONVOLUTION",
        "STABLEHLO_SLICE",
        "STABLEHLO_CUSTOM_CALL",
        "STABLEHLO_REDUCE",
        "STABLEHLO_ABS",
        "STABLEHLO_AND",
        "STABLEHLO_COSINE",
        "STABLEHLO_EXPONENTIAL",
        "STABLEHLO_FLOOR",
        "STABLEHLO_LOG",
        "STABLEHLO_MINIMUM",
        "STABLEHLO_NEGATE",
        "STABLEHLO_OR",
        "STABLEHLO_POWER",
        "STABLEHLO_REMAINDER",
        "STABLEHLO_RSQRT",
        "STABLEHLO_SELECT",
        "STABLEHLO_SUBTRACT",
        "STABLEHLO_TANH",
        "STABLEHLO_SCATTER",
        "STABLEHLO_COMPARE",
        "STABLEHLO_CONVERT",
        "STABLEHLO_DYNAMIC_SLICE",
        "STABLEHLO_DYNAMIC_UPDATE_SLICE",
        "STABLEHLO_PAD",
        "STABLEHLO_IOTA",
        "STABLEHLO_DOT_GENERAL",
        "STABLEHLO_REDUCE_WINDOW",
        "STABLEHLO_SORT",
        "STABLEHLO_WHILE",
        "STABLEHLO_GATHER",
        "STABLEHLO_TRANSPOSE",
        "DILATE",
        "STABLEHLO_RNG_BIT_GENERATOR",
        "REDUCE_WINDOW",
        "STABLEHLO_COMPOSITE",
        "STABLEHLO_SHIFT_LEFT",
        "STABLEHLO_CBRT",
        "STABLEHLO_CASE",
    ] };
    pub mod BuiltinOperator {
        pub const ADD: i32 = 0;
        pub const AVERAGE_POOL_2D: i32 = 1;
        pub const CONCATENATION: i32 = 2;
        pub const CONV_2D: i32 = 3;
        pub const DEPTHWISE_CONV_2D: i32 = 4;
        pub const DEPTH_TO_SPACE: i32 = 5;
        pub const DEQUANTIZE: i32 = 6;
        pub const EMBEDDING_LOOKUP: i32 = 7;
        pub const FLOOR: i32 = 8;
        pub const FULLY_CONNECTED: i32 = 9;
        pub const HASHTABLE_LOOKUP: i32 = 10;
        pub const L2_NORMALIZATION: i32 = 11;
        pub const L2_POOL_2D: i32 = 12;
        pub const LOCAL_RESPONSE_NORMALIZATION: i32 = 13;
        pub const LOGISTIC: i32 = 14;
        pub const LSH_PROJECTION: i32 = 15;
        pub const LSTM: i32 = 16;
        pub const MAX_POOL_2D: i32 = 17;
        pub const MUL: i32 = 18;
        pub const RELU: i32 = 19;
        pub const RELU_N1_TO_1: i32 = 20;
        pub const RELU6: i32 = 21;
        pub const RESHAPE: i32 = 22;
        pub const RESIZE_BILINEAR: i32 = 23;
        pub const RNN: i32 = 24;
        pub const SOFTMAX: i32 = 25;
        pub const SPACE_TO_DEPTH: i32 = 26;
        pub const SVDF: i32 = 27;
        pub const TANH: i32 = 28;
        pub const CONCAT_EMBEDDINGS: i32 = 29;
        pub const SKIP_GRAM: i32 = 30;
        pub const CALL: i32 = 31;
        pub const CUSTOM: i32 = 32;
        pub const EMBEDDING_LOOKUP_SPARSE: i32 = 33;
        pub const PAD: i32 = 34;
        pub const UNIDIRECTIONAL_SEQUENCE_RNN: i32 = 35;
        pub const GATHER: i32 = 36;
        pub const BATCH_TO_SPACE_ND: i32 = 37;
        pub const SPACE_TO_BATCH_ND: i32 = 38;
        pub const TRANSPOSE: i32 = 39;
        pub const MEAN: i32 = 40;
        pub const SUB: i32 = 41;
        pub const DIV: i32 = 42;
        pub const SQUEEZE: i32 = 43;
        pub const UNIDIRECTIONAL_SEQUENCE_LSTM: i32 = 44;
        pub const STRIDED_SLICE: i32 = 45;
        pub const BIDIRECTIONAL_SEQUENCE_RNN: i32 = 46;
        pub const EXP: i32 = 47;
        pub const TOPK_V2: i32 = 48;
        pub const SPLIT: i32 = 49;
        pub const LOG_SOFTMAX: i32 = 50;
        pub const DELEGATE: i32 = 51;
        pub const BIDIRECTIONAL_SEQUENCE_LSTM: i32 = 52;
        pub const CAST: i32 = 53;
        pub const PRELU: i32 = 54;
        pub const MAXIMUM: i32 = 55;
        pub const ARG_MAX: i32 = 56;
        pub const MINIMUM: i32 = 57;
        pub const LESS: i32 = 58;
        pub const NEG: i32 = 59;
        pub const PADV2: i32 = 60;
        pub const GREATER: i32 = 61;
        pub const GREATER_EQUAL: i32 = 62;
        pub const LESS_EQUAL: i32 = 63;
        pub const SELECT: i32 = 64;
        pub const SLICE: i32 = 65;
        pub const SIN: i32 = 66;
        pub const TRANSPOSE_CONV: i32 = 67;
        pub const SPARSE_TO_DENSE: i32 = 68;
        pub const TILE: i32 = 69;
        pub const EXPAND_DIMS: i32 = 70;
        pub const EQUAL: i32 = 71;
        pub const NOT_EQUAL: i32 = 72;
        pub const LOG: i32 = 73;
        pub const SUM: i32 = 74;
        pub const SQRT: i32 = 75;
        pub const RSQRT: i32 = 76;
        pub const SHAPE: i32 = 77;
        pub const POW: i32 = 78;
        pub const ARG_MIN: i32 = 79;
        pub const FAKE_QUANT: i32 = 80;
        pub const REDUCE_PROD: i32 = 81;
        pub const REDUCE_MAX: i32 = 82;
        pub const PACK: i32 = 83;
        pub const LOGICAL_OR: i32 = 84;
        pub const ONE_HOT: i32 = 85;
        pub const LOGICAL_AND: i32 = 86;
        pub const LOGICAL_NOT: i32 = 87;
        pub const UNPACK: i32 = 88;
        pub const REDUCE_MIN: i32 = 89;
        pub const FLOOR_DIV: i32 = 90;
        pub const REDUCE_ANY: i32 = 91;
        pub const SQUARE: i32 = 92;
        pub const ZEROS_LIKE: i32 = 93;
        pub const FILL: i32 = 94;
        pub const FLOOR_MOD: i32 = 95;
        pub const RANGE: i32 = 96;
        pub const RESIZE_NEAREST_NEIGHBOR: i32 = 97;
        pub const LEAKY_RELU: i32 = 98;
        pub const SQUARED_DIFFERENCE: i32 = 99;
        pub const MIRROR_PAD: i32 = 100;
        pub const ABS: i32 = 101;
        pub const SPLIT_V: i32 = 102;
        pub const UNIQUE: i32 = 103;
        pub const CEIL: i32 = 104;
        pub const REVERSE_V2: i32 = 105;
        pub const ADD_N: i32 = 106;
        pub const GATHER_ND: i32 = 107;
        pub const COS: i32 = 108;
        pub const WHERE: i32 = 109;
        pub const RANK: i32 = 110;
        pub const ELU: i32 = 111;
        pub const REVERSE_SEQUENCE: i32 = 112;
        pub const MATRIX_DIAG: i32 = 113;
        pub const QUANTIZE: i32 = 114;
        pub const MATRIX_SET_DIAG: i32 = 115;
        pub const ROUND: i32 = 116;
        pub const HARD_SWISH: i32 = 117;
        pub const IF: i32 = 118;
        pub const WHILE: i32 = 119;
        pub const NON_MAX_SUPPRESSION_V4: i32 = 120;
        pub const NON_MAX_SUPPRESSION_V5: i32 = 121;
        pub const SCATTER_ND: i32 = 122;
        pub const SELECT_V2: i32 = 123;
        pub const DENSIFY: i32 = 124;
        pub const SEGMENT_SUM: i32 = 125;
        pub const BATCH_MATMUL: i32 = 126;
        pub const PLACEHOLDER_FOR_GREATER_OP_CODES: i32 = 127;
        pub const CUMSUM: i32 = 128;
        pub const CALL_ONCE: i32 = 129;
        pub const BROADCAST_TO: i32 = 130;
        pub const RFFT2D: i32 = 131;
        pub const CONV_3D: i32 = 132;
        pub const IMAG: i32 = 133;
        pub const REAL: i32 = 134;
        pub const COMPLEX_ABS: i32 = 135;
        pub const HASHTABLE: i32 = 136;
        pub const HASHTABLE_FIND: i32 = 137;
        pub const HASHTABLE_IMPORT: i32 = 138;
        pub const HASHTABLE_SIZE: i32 = 139;
        pub const REDUCE_ALL: i32 = 140;
        pub const CONV_3D_TRANSPOSE: i32 = 141;
        pub const VAR_HANDLE: i32 = 142;
        pub const READ_VARIABLE: i32 = 143;
        pub const ASSIGN_VARIABLE: i32 = 144;
        pub const BROADCAST_ARGS: i32 = 145;
        pub const RANDOM_STANDARD_NORMAL: i32 = 146;
        pub const BUCKETIZE: i32 = 147;
        pub const RANDOM_UNIFORM: i32 = 148;
        pub const MULTINOMIAL: i32 = 149;
        pub const GELU: i32 = 150;
        pub const DYNAMIC_UPDATE_SLICE: i32 = 151;
        pub const RELU_0_TO_1: i32 = 152;
        pub const UNSORTED_SEGMENT_PROD: i32 = 153;
        pub const UNSORTED_SEGMENT_MAX: i32 = 154;
        pub const UNSORTED_SEGMENT_SUM: i32 = 155;
        pub const ATAN2: i32 = 156;
        pub const UNSORTED_SEGMENT_MIN: i32 = 157;
        pub const SIGN: i32 = 158;
        pub const BITCAST: i32 = 159;
        pub const BITWISE_XOR: i32 = 160;
        pub const RIGHT_SHIFT: i32 = 161;
        pub const STABLEHLO_LOGISTIC: i32 = 162;
        pub const STABLEHLO_ADD: i32 = 163;
        pub const STABLEHLO_DIVIDE: i32 = 164;
        pub const STABLEHLO_MULTIPLY: i32 = 165;
        pub const STABLEHLO_MAXIMUM: i32 = 166;
        pub const STABLEHLO_RESHAPE: i32 = 167;
        pub const STABLEHLO_CLAMP: i32 = 168;
        pub const STABLEHLO_CONCATENATE: i32 = 169;
        pub const STABLEHLO_BROADCAST_IN_DIM: i32 = 170;
        pub const STABLEHLO_CONVOLUTION: i32 = 171;
        pub const STABLEHLO_SLICE: i32 = 172;
        pub const STABLEHLO_CUSTOM_CALL: i32 = 173;
        pub const STABLEHLO_REDUCE: i32 = 174;
        pub const STABLEHLO_ABS: i32 = 175;
        pub const STABLEHLO_AND: i32 = 176;
        pub const STABLEHLO_COSINE: i32 = 177;
        pub const STABLEHLO_EXPONENTIAL: i32 = 178;
        pub const STABLEHLO_FLOOR: i32 = 179;
        pub const STABLEHLO_LOG: i32 = 180;
        pub const STABLEHLO_MINIMUM: i32 = 181;
        pub const STABLEHLO_NEGATE: i32 = 182;
        pub const STABLEHLO_OR: i32 = 183;
        pub const STABLEHLO_POWER: i32 = 184;
        pub const STABLEHLO_REMAINDER: i32 = 185;
        pub const STABLEHLO_RSQRT: i32 = 186;
        pub const STABLEHLO_SELECT: i32 = 187;
        pub const STABLEHLO_SUBTRACT: i32 = 188;
        pub const STABLEHLO_TANH: i32 = 189;
        pub const STABLEHLO_SCATTER: i32 = 190;
        pub const STABLEHLO_COMPARE: i32 = 191;
        pub const STABLEHLO_CONVERT: i32 = 192;
        pub const STABLEHLO_DYNAMIC_SLICE: i32 = 193;
        pub const STABLEHLO_DYNAMIC_UPDATE_SLICE: i32 = 194;
        pub const STABLEHLO_PAD: i32 = 195;
        pub const STABLEHLO_IOTA: i32 = 196;
        pub const STABLEHLO_DOT_GENERAL: i32 = 197;
        pub const STABLEHLO_REDUCE_WINDOW: i32 = 198;
        pub const STABLEHLO_SORT: i32 = 199;
        pub const STABLEHLO_WHILE: i32 = 200;
        pub const STABLEHLO_GATHER: i32 = 201;
        pub const STABLEHLO_TRANSPOSE: i32 = 202;
        pub const DILATE: i32 = 203;
        pub const STABLEHLO_RNG_BIT_GENERATOR: i32 = 204;
        pub const REDUCE_WINDOW: i32 = 205;
        pub const STABLEHLO_COMPOSITE: i32 = 206;
        pub const STABLEHLO_SHIFT_LEFT: i32 = 207;
        pub const STABLEHLO_CBRT: i32 = 208;
        pub const STABLEHLO_CASE: i32 = 209;
    }

    pub static BuiltinOptions: UnionDef = UnionDef { name: "BuiltinOptions", members: &[
        &Conv2DOptions,
        &DepthwiseConv2DOptions,
        &ConcatEmbeddingsOptions,
        &LSHProjectionOptions,
        &Pool2DOptions,
        &SVDFOptions,
        &RNNOptions,
        &FullyConnectedOptions,
        &SoftmaxOptions,
        &ConcatenationOptions,
        &AddOptions,
        &L2NormOptions,
        &LocalResponseNormalizationOptions,
        &LSTMOptions,
        &ResizeBilinearOptions,
        &CallOptions,
        &ReshapeOptions,
        &SkipGramOptions,
        &SpaceToDepthOptions,
        &EmbeddingLookupSparseOptions,
        &MulOptions,
        &PadOptions,
        &GatherOptions,
        &BatchToSpaceNDOptions,
        &SpaceToBatchNDOptions,
        &TransposeOptions,
        &ReducerOptions,
        &SubOptions,
        &DivOptions,
        &SqueezeOptions,
        &SequenceRNNOptions,
        &StridedSliceOptions,
        &ExpOptions,
        &TopKV2Options,
        &SplitOptions,
        &LogSoftmaxOptions,
        &CastOptions,
        &DequantizeOptions,
        &MaximumMinimumOptions,
        &ArgMaxOptions,
        &LessOptions,
        &NegOptions,
        &PadV2Options,
        &GreaterOptions,
        &GreaterEqualOptions,
        &LessEqualOptions,
        &SelectOptions,
        &SliceOptions,
        &TransposeConvOptions,
        &SparseToDenseOptions,
        &TileOptions,
        &ExpandDimsOptions,
        &EqualOptions,
        &NotEqualOptions,
        &ShapeOptions,
        &PowOptions,
        &ArgMinOptions,
        &FakeQuantOptions,
        &PackOptions,
        &LogicalOrOptions,
        &OneHotOptions,
        &LogicalAndOptions,
        &LogicalNotOptions,
        &UnpackOptions,
        &FloorDivOptions,
        &SquareOptions,
        &ZerosLikeOptions,
        &FillOptions,
        &BidirectionalSequenceLSTMOptions,
        &BidirectionalSequenceRNNOptions,
        &UnidirectionalSequenceLSTMOptions,
        &FloorModOptions,
        &RangeOptions,
        &ResizeNearestNeighborOptions,
        &LeakyReluOptions,
        &SquaredDifferenceOptions,
        &MirrorPadOptions,
        &AbsOptions,
        &SplitVOptions,
        &UniqueOptions,
        &ReverseV2Options,
        &AddNOptions,
        &GatherNdOptions,
        &CosOptions,
        &WhereOptions,
        &RankOptions,
        &ReverseSequenceOptions,
        &MatrixDiagOptions,
        &QuantizeOptions,
        &MatrixSetDiagOptions,
        &HardSwishOptions,
        &IfOptions,
        &WhileOptions,
        &DepthToSpaceOptions,
        &NonMaxSuppressionV4Options,
        &NonMaxSuppressionV5Options,
        &ScatterNdOptions,
        &SelectV2Options,
        &DensifyOptions,
        &SegmentSumOptions,
        &BatchMatMulOptions,
        &CumsumOptions,
        &CallOnceOptions,
        &BroadcastToOptions,
        &Rfft2dOptions,
        &Conv3DOptions,
        &HashtableOptions,
        &HashtableFindOptions,
        &HashtableImportOptions,
        &HashtableSizeOptions,
        &VarHandleOptions,
        &ReadVariableOptions,
        &AssignVariableOptions,
        &RandomOptions,
        &BucketizeOptions,
        &GeluOptions,
        &DynamicUpdateSliceOptions,
        &UnsortedSegmentProdOptions,
        &UnsortedSegmentMaxOptions,
        &UnsortedSegmentMinOptions,
        &UnsortedSegmentSumOptions,
        &ATan2Options,
        &SignOptions,
        &BitcastOptions,
        &BitwiseXorOptions,
        &RightShiftOptions,
    ] };

    pub static BuiltinOptions2: UnionDef = UnionDef { name: "BuiltinOptions2", members: &[
        &StablehloConcatenateOptions,
        &StablehloBroadcastInDimOptions,
        &StablehloSliceOptions,
        &StablehloConvolutionOptions,
        &StablehloCustomCallOptions,
        &StablehloReduceOptions,
        &StablehloScatterOptions,
        &StablehloCompareOptions,
        &StablehloDynamicSliceOptions,
        &StablehloPadOptions,
        &StablehloIotaOptions,
        &StablehloDotGeneralOptions,
        &StablehloReduceWindowOptions,
        &StablehloSortOptions,
        &StablehloWhileOptions,
        &StablehloGatherOptions,
        &StablehloTransposeOptions,
        &DilateOptions,
        &StablehloRngBitGeneratorOptions,
        &ReduceWindowOptions,
        &StableHLOCompositeOptions,
        &StablehloShiftLeftOptions,
        &StablehloCaseOptions,
    ] };

    pub static StablehloGatherOptions: TableDef = TableDef { name: "StablehloGatherOptions", fields: &[
        FieldDef { name: "offset_dims", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "collapsed_slice_dims", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "start_index_map", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "index_vector_dim", slot: 3, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "slice_sizes", slot: 4, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "indices_are_sorted", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod StablehloGatherOptions {
        pub const OFFSET_DIMS: u16 = 0;
        pub const COLLAPSED_SLICE_DIMS: u16 = 1;
        pub const START_INDEX_MAP: u16 = 2;
        pub const INDEX_VECTOR_DIM: u16 = 3;
        pub const SLICE_SIZES: u16 = 4;
        pub const INDICES_ARE_SORTED: u16 = 5;
    }

    pub static StablehloTransposeOptions: TableDef = TableDef { name: "StablehloTransposeOptions", fields: &[
        FieldDef { name: "permutation", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloTransposeOptions {
        pub const PERMUTATION: u16 = 0;
    }

    pub static StablehloPrecisionConfig: EnumDef = EnumDef { name: "StablehloPrecisionConfig", storage: Scalar::U32, members: &[
        "DEFAULT",
        "HIGH",
        "HIGHEST",
    ] };
    pub mod StablehloPrecisionConfig {
        pub const DEFAULT: i32 = 0;
        pub const HIGH: i32 = 1;
        pub const HIGHEST: i32 = 2;
    }

    pub static StablehloDotGeneralOptions: TableDef = TableDef { name: "StablehloDotGeneralOptions", fields: &[
        FieldDef { name: "lhs_batching_dimensions", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "rhs_batching_dimensions", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "lhs_contracting_dimensions", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "rhs_contracting_dimensions", slot: 3, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "precision_config", slot: 4, kind: Kind::Enums(&StablehloPrecisionConfig), default: 0, align: 1 },
    ] };
    pub mod StablehloDotGeneralOptions {
        pub const LHS_BATCHING_DIMENSIONS: u16 = 0;
        pub const RHS_BATCHING_DIMENSIONS: u16 = 1;
        pub const LHS_CONTRACTING_DIMENSIONS: u16 = 2;
        pub const RHS_CONTRACTING_DIMENSIONS: u16 = 3;
        pub const PRECISION_CONFIG: u16 = 4;
    }

    pub static StablehloReduceWindowOptions: TableDef = TableDef { name: "StablehloReduceWindowOptions", fields: &[
        FieldDef { name: "window_dimensions", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "window_strides", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "base_dilations", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "window_dilations", slot: 3, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "padding", slot: 4, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "body_subgraph_index", slot: 5, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloReduceWindowOptions {
        pub const WINDOW_DIMENSIONS: u16 = 0;
        pub const WINDOW_STRIDES: u16 = 1;
        pub const BASE_DILATIONS: u16 = 2;
        pub const WINDOW_DILATIONS: u16 = 3;
        pub const PADDING: u16 = 4;
        pub const BODY_SUBGRAPH_INDEX: u16 = 5;
    }

    pub static StablehloWhileOptions: TableDef = TableDef { name: "StablehloWhileOptions", fields: &[
        FieldDef { name: "cond_subgraph_index", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "body_subgraph_index", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloWhileOptions {
        pub const COND_SUBGRAPH_INDEX: u16 = 0;
        pub const BODY_SUBGRAPH_INDEX: u16 = 1;
    }

    pub static StablehloSortOptions: TableDef = TableDef { name: "StablehloSortOptions", fields: &[
        FieldDef { name: "dimension", slot: 0, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "is_stable", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "comparator_subgraph_index", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloSortOptions {
        pub const DIMENSION: u16 = 0;
        pub const IS_STABLE: u16 = 1;
        pub const COMPARATOR_SUBGRAPH_INDEX: u16 = 2;
    }

    pub static StablehloConcatenateOptions: TableDef = TableDef { name: "StablehloConcatenateOptions", fields: &[
        FieldDef { name: "dimension", slot: 0, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloConcatenateOptions {
        pub const DIMENSION: u16 = 0;
    }

    pub static StablehloBroadcastInDimOptions: TableDef = TableDef { name: "StablehloBroadcastInDimOptions", fields: &[
        FieldDef { name: "broadcast_dimensions", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloBroadcastInDimOptions {
        pub const BROADCAST_DIMENSIONS: u16 = 0;
    }

    pub static StablehloComparisonDirection: EnumDef = EnumDef { name: "StablehloComparisonDirection", storage: Scalar::U32, members: &[
        "STABLEHLO_COMPARISON_DIRECTION_EQ",
        "STABLEHLO_COMPARISON_DIRECTION_NE",
        "STABLEHLO_COMPARISON_DIRECTION_GE",
        "STABLEHLO_COMPARISON_DIRECTION_GT",
        "STABLEHLO_COMPARISON_DIRECTION_LE",
        "STABLEHLO_COMPARISON_DIRECTION_LT",
    ] };
    pub mod StablehloComparisonDirection {
        pub const STABLEHLO_COMPARISON_DIRECTION_EQ: i32 = 0;
        pub const STABLEHLO_COMPARISON_DIRECTION_NE: i32 = 1;
        pub const STABLEHLO_COMPARISON_DIRECTION_GE: i32 = 2;
        pub const STABLEHLO_COMPARISON_DIRECTION_GT: i32 = 3;
        pub const STABLEHLO_COMPARISON_DIRECTION_LE: i32 = 4;
        pub const STABLEHLO_COMPARISON_DIRECTION_LT: i32 = 5;
    }

    pub static StablehloComparisonType: EnumDef = EnumDef { name: "StablehloComparisonType", storage: Scalar::U32, members: &[
        "STABLEHLO_COMPARISON_TYPE_NOTYPE",
        "STABLEHLO_COMPARISON_TYPE_FLOAT",
        "STABLEHLO_COMPARISON_TYPE_FLOAT_TOTAL_ORDER",
        "STABLEHLO_COMPARISON_TYPE_SIGNED",
        "STABLEHLO_COMPARISON_TYPE_UNSIGNED",
    ] };
    pub mod StablehloComparisonType {
        pub const STABLEHLO_COMPARISON_TYPE_NOTYPE: i32 = 0;
        pub const STABLEHLO_COMPARISON_TYPE_FLOAT: i32 = 1;
        pub const STABLEHLO_COMPARISON_TYPE_FLOAT_TOTAL_ORDER: i32 = 2;
        pub const STABLEHLO_COMPARISON_TYPE_SIGNED: i32 = 3;
        pub const STABLEHLO_COMPARISON_TYPE_UNSIGNED: i32 = 4;
    }

    pub static StablehloCompareOptions: TableDef = TableDef { name: "StablehloCompareOptions", fields: &[
        FieldDef { name: "comparison_direction", slot: 0, kind: Kind::Enum(&StablehloComparisonDirection), default: 0, align: 1 },
        FieldDef { name: "compare_type", slot: 1, kind: Kind::Enum(&StablehloComparisonType), default: 0, align: 1 },
    ] };
    pub mod StablehloCompareOptions {
        pub const COMPARISON_DIRECTION: u16 = 0;
        pub const COMPARE_TYPE: u16 = 1;
    }

    pub static StablehloDynamicSliceOptions: TableDef = TableDef { name: "StablehloDynamicSliceOptions", fields: &[
        FieldDef { name: "slice_sizes", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloDynamicSliceOptions {
        pub const SLICE_SIZES: u16 = 0;
    }

    pub static StablehloPadOptions: TableDef = TableDef { name: "StablehloPadOptions", fields: &[
        FieldDef { name: "edge_padding_low", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "edge_padding_high", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "interior_padding", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloPadOptions {
        pub const EDGE_PADDING_LOW: u16 = 0;
        pub const EDGE_PADDING_HIGH: u16 = 1;
        pub const INTERIOR_PADDING: u16 = 2;
    }

    pub static StablehloIotaOptions: TableDef = TableDef { name: "StablehloIotaOptions", fields: &[
        FieldDef { name: "iota_dimension", slot: 0, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloIotaOptions {
        pub const IOTA_DIMENSION: u16 = 0;
    }

    pub static StablehloCustomCallOptions: TableDef = TableDef { name: "StablehloCustomCallOptions", fields: &[
        FieldDef { name: "call_target_name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "has_side_effect", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "backend_config", slot: 2, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "api_version", slot: 3, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "called_computations", slot: 4, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "custom_attributes", slot: 5, kind: Kind::Scalars(Scalar::U8), default: 0, align: 1 },
    ] };
    pub mod StablehloCustomCallOptions {
        pub const CALL_TARGET_NAME: u16 = 0;
        pub const HAS_SIDE_EFFECT: u16 = 1;
        pub const BACKEND_CONFIG: u16 = 2;
        pub const API_VERSION: u16 = 3;
        pub const CALLED_COMPUTATIONS: u16 = 4;
        pub const CUSTOM_ATTRIBUTES: u16 = 5;
    }

    pub static StablehloReduceOptions: TableDef = TableDef { name: "StablehloReduceOptions", fields: &[
        FieldDef { name: "dimensions", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "body_subgraph_index", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloReduceOptions {
        pub const DIMENSIONS: u16 = 0;
        pub const BODY_SUBGRAPH_INDEX: u16 = 1;
    }

    pub static StablehloSliceOptions: TableDef = TableDef { name: "StablehloSliceOptions", fields: &[
        FieldDef { name: "start_indices", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "limit_indices", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "strides", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod StablehloSliceOptions {
        pub const START_INDICES: u16 = 0;
        pub const LIMIT_INDICES: u16 = 1;
        pub const STRIDES: u16 = 2;
    }

    pub static StablehloConvolutionOptions: TableDef = TableDef { name: "StablehloConvolutionOptions", fields: &[
        FieldDef { name: "window_strides", slot: 0, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "padding", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "lhs_dilation", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "rhs_dilation", slot: 3, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "window_reversal", slot: 4, kind: Kind::Scalars(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "input_batch_dimension", slot: 5, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "input_feature_dimension", slot: 6, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "input_spatial_dimensions", slot: 7, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "kernel_input_feature_dimension", slot: 8, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "kernel_output_feature_dimension", slot: 9, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "kernel_spatial_dimensions", slot: 10, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "output_batch_dimension", slot: 11, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "output_feature_dimension", slot: 12, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "output_spatial_dimensions", slot: 13, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "feature_group_count", slot: 14, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "batch_group_count", slot: 15, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "precision_config", slot: 16, kind: Kind::Enums(&StablehloPrecisionConfig), default: 0, align: 1 },
    ] };
    pub mod StablehloConvolutionOptions {
        pub const WINDOW_STRIDES: u16 = 0;
        pub const PADDING: u16 = 1;
        pub const LHS_DILATION: u16 = 2;
        pub const RHS_DILATION: u16 = 3;
        pub const WINDOW_REVERSAL: u16 = 4;
        pub const INPUT_BATCH_DIMENSION: u16 = 5;
        pub const INPUT_FEATURE_DIMENSION: u16 = 6;
        pub const INPUT_SPATIAL_DIMENSIONS: u16 = 7;
        pub const KERNEL_INPUT_FEATURE_DIMENSION: u16 = 8;
        pub const KERNEL_OUTPUT_FEATURE_DIMENSION: u16 = 9;
        pub const KERNEL_SPATIAL_DIMENSIONS: u16 = 10;
        pub const OUTPUT_BATCH_DIMENSION: u16 = 11;
        pub const OUTPUT_FEATURE_DIMENSION: u16 = 12;
        pub const OUTPUT_SPATIAL_DIMENSIONS: u16 = 13;
        pub const FEATURE_GROUP_COUNT: u16 = 14;
        pub const BATCH_GROUP_COUNT: u16 = 15;
        pub const PRECISION_CONFIG: u16 = 16;
    }

    pub static StablehloScatterOptions: TableDef = TableDef { name: "StablehloScatterOptions", fields: &[
        FieldDef { name: "indices_are_sorted", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "update_window_dims", slot: 1, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "inserted_window_dims", slot: 2, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "scatter_dims_to_operand_dims", slot: 3, kind: Kind::Scalars(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "index_vector_dim", slot: 4, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "unique_indices", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "update_computation_subgraph_index", slot: 6, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloScatterOptions {
        pub const INDICES_ARE_SORTED: u16 = 0;
        pub const UPDATE_WINDOW_DIMS: u16 = 1;
        pub const INSERTED_WINDOW_DIMS: u16 = 2;
        pub const SCATTER_DIMS_TO_OPERAND_DIMS: u16 = 3;
        pub const INDEX_VECTOR_DIM: u16 = 4;
        pub const UNIQUE_INDICES: u16 = 5;
        pub const UPDATE_COMPUTATION_SUBGRAPH_INDEX: u16 = 6;
    }

    pub static StablehloCaseOptions: TableDef = TableDef { name: "StablehloCaseOptions", fields: &[
        FieldDef { name: "branch_subgraph_indices", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StablehloCaseOptions {
        pub const BRANCH_SUBGRAPH_INDICES: u16 = 0;
    }

    pub static RngAlgorithm: EnumDef = EnumDef { name: "RngAlgorithm", storage: Scalar::I8, members: &[
        "DEFAULT",
        "PHILOX",
        "THREEFRY",
    ] };
    pub mod RngAlgorithm {
        pub const DEFAULT: i32 = 0;
        pub const PHILOX: i32 = 1;
        pub const THREEFRY: i32 = 2;
    }

    pub static StablehloRngBitGeneratorOptions: TableDef = TableDef { name: "StablehloRngBitGeneratorOptions", fields: &[
        FieldDef { name: "algorithm", slot: 0, kind: Kind::Enum(&RngAlgorithm), default: 0, align: 1 },
    ] };
    pub mod StablehloRngBitGeneratorOptions {
        pub const ALGORITHM: u16 = 0;
    }

    pub static Padding: EnumDef = EnumDef { name: "Padding", storage: Scalar::I8, members: &[
        "SAME",
        "VALID",
    ] };
    pub mod Padding {
        pub const SAME: i32 = 0;
        pub const VALID: i32 = 1;
    }

    pub static ActivationFunctionType: EnumDef = EnumDef { name: "ActivationFunctionType", storage: Scalar::I8, members: &[
        "NONE",
        "RELU",
        "RELU_N1_TO_1",
        "RELU6",
        "TANH",
        "SIGN_BIT",
    ] };
    pub mod ActivationFunctionType {
        pub const NONE: i32 = 0;
        pub const RELU: i32 = 1;
        pub const RELU_N1_TO_1: i32 = 2;
        pub const RELU6: i32 = 3;
        pub const TANH: i32 = 4;
        pub const SIGN_BIT: i32 = 5;
    }

    pub static Conv2DOptions: TableDef = TableDef { name: "Conv2DOptions", fields: &[
        FieldDef { name: "padding", slot: 0, kind: Kind::Enum(&Padding), default: 0, align: 1 },
        FieldDef { name: "stride_w", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_h", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 3, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "dilation_w_factor", slot: 4, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "dilation_h_factor", slot: 5, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "quantized_bias_type", slot: 6, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod Conv2DOptions {
        pub const PADDING: u16 = 0;
        pub const STRIDE_W: u16 = 1;
        pub const STRIDE_H: u16 = 2;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 3;
        pub const DILATION_W_FACTOR: u16 = 4;
        pub const DILATION_H_FACTOR: u16 = 5;
        pub const QUANTIZED_BIAS_TYPE: u16 = 6;
    }

    pub static Conv3DOptions: TableDef = TableDef { name: "Conv3DOptions", fields: &[
        FieldDef { name: "padding", slot: 0, kind: Kind::Enum(&Padding), default: 0, align: 1 },
        FieldDef { name: "stride_d", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_w", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_h", slot: 3, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 4, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "dilation_d_factor", slot: 5, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "dilation_w_factor", slot: 6, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "dilation_h_factor", slot: 7, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
    ] };
    pub mod Conv3DOptions {
        pub const PADDING: u16 = 0;
        pub const STRIDE_D: u16 = 1;
        pub const STRIDE_W: u16 = 2;
        pub const STRIDE_H: u16 = 3;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 4;
        pub const DILATION_D_FACTOR: u16 = 5;
        pub const DILATION_W_FACTOR: u16 = 6;
        pub const DILATION_H_FACTOR: u16 = 7;
    }

    pub static Pool2DOptions: TableDef = TableDef { name: "Pool2DOptions", fields: &[
        FieldDef { name: "padding", slot: 0, kind: Kind::Enum(&Padding), default: 0, align: 1 },
        FieldDef { name: "stride_w", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_h", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "filter_width", slot: 3, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "filter_height", slot: 4, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 5, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
    ] };
    pub mod Pool2DOptions {
        pub const PADDING: u16 = 0;
        pub const STRIDE_W: u16 = 1;
        pub const STRIDE_H: u16 = 2;
        pub const FILTER_WIDTH: u16 = 3;
        pub const FILTER_HEIGHT: u16 = 4;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 5;
    }

    pub static DepthwiseConv2DOptions: TableDef = TableDef { name: "DepthwiseConv2DOptions", fields: &[
        FieldDef { name: "padding", slot: 0, kind: Kind::Enum(&Padding), default: 0, align: 1 },
        FieldDef { name: "stride_w", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_h", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "depth_multiplier", slot: 3, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 4, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "dilation_w_factor", slot: 5, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "dilation_h_factor", slot: 6, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
    ] };
    pub mod DepthwiseConv2DOptions {
        pub const PADDING: u16 = 0;
        pub const STRIDE_W: u16 = 1;
        pub const STRIDE_H: u16 = 2;
        pub const DEPTH_MULTIPLIER: u16 = 3;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 4;
        pub const DILATION_W_FACTOR: u16 = 5;
        pub const DILATION_H_FACTOR: u16 = 6;
    }

    pub static ConcatEmbeddingsOptions: TableDef = TableDef { name: "ConcatEmbeddingsOptions", fields: &[
        FieldDef { name: "num_channels", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "num_columns_per_channel", slot: 1, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "embedding_dim_per_channel", slot: 2, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod ConcatEmbeddingsOptions {
        pub const NUM_CHANNELS: u16 = 0;
        pub const NUM_COLUMNS_PER_CHANNEL: u16 = 1;
        pub const EMBEDDING_DIM_PER_CHANNEL: u16 = 2;
    }

    pub static LSHProjectionType: EnumDef = EnumDef { name: "LSHProjectionType", storage: Scalar::I8, members: &[
        "UNKNOWN",
        "SPARSE",
        "DENSE",
    ] };
    pub mod LSHProjectionType {
        pub const UNKNOWN: i32 = 0;
        pub const SPARSE: i32 = 1;
        pub const DENSE: i32 = 2;
    }

    pub static LSHProjectionOptions: TableDef = TableDef { name: "LSHProjectionOptions", fields: &[
        FieldDef { name: "type", slot: 0, kind: Kind::Enum(&LSHProjectionType), default: 0, align: 1 },
    ] };
    pub mod LSHProjectionOptions {
        pub const TYPE: u16 = 0;
    }

    pub static SVDFOptions: TableDef = TableDef { name: "SVDFOptions", fields: &[
        FieldDef { name: "rank", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 1, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod SVDFOptions {
        pub const RANK: u16 = 0;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 1;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 2;
    }

    pub static RNNOptions: TableDef = TableDef { name: "RNNOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod RNNOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 1;
    }

    pub static SequenceRNNOptions: TableDef = TableDef { name: "SequenceRNNOptions", fields: &[
        FieldDef { name: "time_major", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 1, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod SequenceRNNOptions {
        pub const TIME_MAJOR: u16 = 0;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 1;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 2;
    }

    pub static BidirectionalSequenceRNNOptions: TableDef = TableDef { name: "BidirectionalSequenceRNNOptions", fields: &[
        FieldDef { name: "time_major", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 1, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "merge_outputs", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod BidirectionalSequenceRNNOptions {
        pub const TIME_MAJOR: u16 = 0;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 1;
        pub const MERGE_OUTPUTS: u16 = 2;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 3;
    }

    pub static FullyConnectedOptionsWeightsFormat: EnumDef = EnumDef { name: "FullyConnectedOptionsWeightsFormat", storage: Scalar::I8, members: &[
        "DEFAULT",
        "SHUFFLED4x16INT8",
    ] };
    pub mod FullyConnectedOptionsWeightsFormat {
        pub const DEFAULT: i32 = 0;
        pub const SHUFFLED4x16INT8: i32 = 1;
    }

    pub static FullyConnectedOptions: TableDef = TableDef { name: "FullyConnectedOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "weights_format", slot: 1, kind: Kind::Enum(&FullyConnectedOptionsWeightsFormat), default: 0, align: 1 },
        FieldDef { name: "keep_num_dims", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "quantized_bias_type", slot: 4, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
        FieldDef { name: "quant_spec", slot: 5, kind: Kind::Scalars(Scalar::U8), default: 0, align: 1 },
    ] };
    pub mod FullyConnectedOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const WEIGHTS_FORMAT: u16 = 1;
        pub const KEEP_NUM_DIMS: u16 = 2;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 3;
        pub const QUANTIZED_BIAS_TYPE: u16 = 4;
        pub const QUANT_SPEC: u16 = 5;
    }

    pub static SoftmaxOptions: TableDef = TableDef { name: "SoftmaxOptions", fields: &[
        FieldDef { name: "beta", slot: 0, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod SoftmaxOptions {
        pub const BETA: u16 = 0;
    }

    pub static ConcatenationOptions: TableDef = TableDef { name: "ConcatenationOptions", fields: &[
        FieldDef { name: "axis", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 1, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
    ] };
    pub mod ConcatenationOptions {
        pub const AXIS: u16 = 0;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 1;
    }

    pub static AddOptions: TableDef = TableDef { name: "AddOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "pot_scale_int16", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 1, align: 1 },
    ] };
    pub mod AddOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const POT_SCALE_INT16: u16 = 1;
    }

    pub static MulOptions: TableDef = TableDef { name: "MulOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
    ] };
    pub mod MulOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
    }

    pub static L2NormOptions: TableDef = TableDef { name: "L2NormOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
    ] };
    pub mod L2NormOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
    }

    pub static LocalResponseNormalizationOptions: TableDef = TableDef { name: "LocalResponseNormalizationOptions", fields: &[
        FieldDef { name: "radius", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "bias", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "alpha", slot: 2, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "beta", slot: 3, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod LocalResponseNormalizationOptions {
        pub const RADIUS: u16 = 0;
        pub const BIAS: u16 = 1;
        pub const ALPHA: u16 = 2;
        pub const BETA: u16 = 3;
    }

    pub static LSTMKernelType: EnumDef = EnumDef { name: "LSTMKernelType", storage: Scalar::I8, members: &[
        "FULL",
        "BASIC",
    ] };
    pub mod LSTMKernelType {
        pub const FULL: i32 = 0;
        pub const BASIC: i32 = 1;
    }

    pub static LSTMOptions: TableDef = TableDef { name: "LSTMOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "cell_clip", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "proj_clip", slot: 2, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "kernel_type", slot: 3, kind: Kind::Enum(&LSTMKernelType), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 4, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod LSTMOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const CELL_CLIP: u16 = 1;
        pub const PROJ_CLIP: u16 = 2;
        pub const KERNEL_TYPE: u16 = 3;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 4;
    }

    pub static UnidirectionalSequenceLSTMOptions: TableDef = TableDef { name: "UnidirectionalSequenceLSTMOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "cell_clip", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "proj_clip", slot: 2, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "time_major", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 4, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "diagonal_recurrent_tensors", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod UnidirectionalSequenceLSTMOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const CELL_CLIP: u16 = 1;
        pub const PROJ_CLIP: u16 = 2;
        pub const TIME_MAJOR: u16 = 3;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 4;
        pub const DIAGONAL_RECURRENT_TENSORS: u16 = 5;
    }

    pub static BidirectionalSequenceLSTMOptions: TableDef = TableDef { name: "BidirectionalSequenceLSTMOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "cell_clip", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "proj_clip", slot: 2, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "merge_outputs", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "time_major", slot: 4, kind: Kind::Scalar(Scalar::Bool), default: 1, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod BidirectionalSequenceLSTMOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const CELL_CLIP: u16 = 1;
        pub const PROJ_CLIP: u16 = 2;
        pub const MERGE_OUTPUTS: u16 = 3;
        pub const TIME_MAJOR: u16 = 4;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 5;
    }

    pub static ResizeBilinearOptions: TableDef = TableDef { name: "ResizeBilinearOptions", fields: &[
        FieldDef { name: "new_height", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "new_width", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "align_corners", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "half_pixel_centers", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod ResizeBilinearOptions {
        pub const NEW_HEIGHT: u16 = 0;
        pub const NEW_WIDTH: u16 = 1;
        pub const ALIGN_CORNERS: u16 = 2;
        pub const HALF_PIXEL_CENTERS: u16 = 3;
    }

    pub static ResizeNearestNeighborOptions: TableDef = TableDef { name: "ResizeNearestNeighborOptions", fields: &[
        FieldDef { name: "align_corners", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "half_pixel_centers", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod ResizeNearestNeighborOptions {
        pub const ALIGN_CORNERS: u16 = 0;
        pub const HALF_PIXEL_CENTERS: u16 = 1;
    }

    pub static CallOptions: TableDef = TableDef { name: "CallOptions", fields: &[
        FieldDef { name: "subgraph", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod CallOptions {
        pub const SUBGRAPH: u16 = 0;
    }

    pub static PadOptions: TableDef = TableDef { name: "PadOptions", fields: &[] };

    pub static PadV2Options: TableDef = TableDef { name: "PadV2Options", fields: &[] };

    pub static ReshapeOptions: TableDef = TableDef { name: "ReshapeOptions", fields: &[
        FieldDef { name: "new_shape", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod ReshapeOptions {
        pub const NEW_SHAPE: u16 = 0;
    }

    pub static SpaceToBatchNDOptions: TableDef = TableDef { name: "SpaceToBatchNDOptions", fields: &[] };

    pub static BatchToSpaceNDOptions: TableDef = TableDef { name: "BatchToSpaceNDOptions", fields: &[] };

    pub static SkipGramOptions: TableDef = TableDef { name: "SkipGramOptions", fields: &[
        FieldDef { name: "ngram_size", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "max_skip_size", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "include_all_ngrams", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod SkipGramOptions {
        pub const NGRAM_SIZE: u16 = 0;
        pub const MAX_SKIP_SIZE: u16 = 1;
        pub const INCLUDE_ALL_NGRAMS: u16 = 2;
    }

    pub static SpaceToDepthOptions: TableDef = TableDef { name: "SpaceToDepthOptions", fields: &[
        FieldDef { name: "block_size", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod SpaceToDepthOptions {
        pub const BLOCK_SIZE: u16 = 0;
    }

    pub static DepthToSpaceOptions: TableDef = TableDef { name: "DepthToSpaceOptions", fields: &[
        FieldDef { name: "block_size", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod DepthToSpaceOptions {
        pub const BLOCK_SIZE: u16 = 0;
    }

    pub static SubOptions: TableDef = TableDef { name: "SubOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "pot_scale_int16", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 1, align: 1 },
    ] };
    pub mod SubOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
        pub const POT_SCALE_INT16: u16 = 1;
    }

    pub static DivOptions: TableDef = TableDef { name: "DivOptions", fields: &[
        FieldDef { name: "fused_activation_function", slot: 0, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
    ] };
    pub mod DivOptions {
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 0;
    }

    pub static TopKV2Options: TableDef = TableDef { name: "TopKV2Options", fields: &[] };

    pub static CombinerType: EnumDef = EnumDef { name: "CombinerType", storage: Scalar::I8, members: &[
        "SUM",
        "MEAN",
        "SQRTN",
    ] };
    pub mod CombinerType {
        pub const SUM: i32 = 0;
        pub const MEAN: i32 = 1;
        pub const SQRTN: i32 = 2;
    }

    pub static EmbeddingLookupSparseOptions: TableDef = TableDef { name: "EmbeddingLookupSparseOptions", fields: &[
        FieldDef { name: "combiner", slot: 0, kind: Kind::Enum(&CombinerType), default: 0, align: 1 },
    ] };
    pub mod EmbeddingLookupSparseOptions {
        pub const COMBINER: u16 = 0;
    }

    pub static GatherOptions: TableDef = TableDef { name: "GatherOptions", fields: &[
        FieldDef { name: "axis", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "batch_dims", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod GatherOptions {
        pub const AXIS: u16 = 0;
        pub const BATCH_DIMS: u16 = 1;
    }

    pub static TransposeOptions: TableDef = TableDef { name: "TransposeOptions", fields: &[] };

    pub static ExpOptions: TableDef = TableDef { name: "ExpOptions", fields: &[] };

    pub static CosOptions: TableDef = TableDef { name: "CosOptions", fields: &[] };

    pub static ReducerOptions: TableDef = TableDef { name: "ReducerOptions", fields: &[
        FieldDef { name: "keep_dims", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod ReducerOptions {
        pub const KEEP_DIMS: u16 = 0;
    }

    pub static SqueezeOptions: TableDef = TableDef { name: "SqueezeOptions", fields: &[
        FieldDef { name: "squeeze_dims", slot: 0, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod SqueezeOptions {
        pub const SQUEEZE_DIMS: u16 = 0;
    }

    pub static SplitOptions: TableDef = TableDef { name: "SplitOptions", fields: &[
        FieldDef { name: "num_splits", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod SplitOptions {
        pub const NUM_SPLITS: u16 = 0;
    }

    pub static SplitVOptions: TableDef = TableDef { name: "SplitVOptions", fields: &[
        FieldDef { name: "num_splits", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod SplitVOptions {
        pub const NUM_SPLITS: u16 = 0;
    }

    pub static StridedSliceOptions: TableDef = TableDef { name: "StridedSliceOptions", fields: &[
        FieldDef { name: "begin_mask", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "end_mask", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "ellipsis_mask", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "new_axis_mask", slot: 3, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "shrink_axis_mask", slot: 4, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "offset", slot: 5, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod StridedSliceOptions {
        pub const BEGIN_MASK: u16 = 0;
        pub const END_MASK: u16 = 1;
        pub const ELLIPSIS_MASK: u16 = 2;
        pub const NEW_AXIS_MASK: u16 = 3;
        pub const SHRINK_AXIS_MASK: u16 = 4;
        pub const OFFSET: u16 = 5;
    }

    pub static LogSoftmaxOptions: TableDef = TableDef { name: "LogSoftmaxOptions", fields: &[] };

    pub static CastOptions: TableDef = TableDef { name: "CastOptions", fields: &[
        FieldDef { name: "in_data_type", slot: 0, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
        FieldDef { name: "out_data_type", slot: 1, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod CastOptions {
        pub const IN_DATA_TYPE: u16 = 0;
        pub const OUT_DATA_TYPE: u16 = 1;
    }

    pub static DequantizeOptions: TableDef = TableDef { name: "DequantizeOptions", fields: &[] };

    pub static MaximumMinimumOptions: TableDef = TableDef { name: "MaximumMinimumOptions", fields: &[] };

    pub static TileOptions: TableDef = TableDef { name: "TileOptions", fields: &[] };

    pub static ArgMaxOptions: TableDef = TableDef { name: "ArgMaxOptions", fields: &[
        FieldDef { name: "output_type", slot: 0, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod ArgMaxOptions {
        pub const OUTPUT_TYPE: u16 = 0;
    }

    pub static ArgMinOptions: TableDef = TableDef { name: "ArgMinOptions", fields: &[
        FieldDef { name: "output_type", slot: 0, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod ArgMinOptions {
        pub const OUTPUT_TYPE: u16 = 0;
    }

    pub static GreaterOptions: TableDef = TableDef { name: "GreaterOptions", fields: &[] };

    pub static GreaterEqualOptions: TableDef = TableDef { name: "GreaterEqualOptions", fields: &[] };

    pub static LessOptions: TableDef = TableDef { name: "LessOptions", fields: &[] };

    pub static LessEqualOptions: TableDef = TableDef { name: "LessEqualOptions", fields: &[] };

    pub static NegOptions: TableDef = TableDef { name: "NegOptions", fields: &[] };

    pub static SelectOptions: TableDef = TableDef { name: "SelectOptions", fields: &[] };

    pub static SliceOptions: TableDef = TableDef { name: "SliceOptions", fields: &[] };

    pub static TransposeConvOptions: TableDef = TableDef { name: "TransposeConvOptions", fields: &[
        FieldDef { name: "padding", slot: 0, kind: Kind::Enum(&Padding), default: 0, align: 1 },
        FieldDef { name: "stride_w", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "stride_h", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "fused_activation_function", slot: 3, kind: Kind::Enum(&ActivationFunctionType), default: 0, align: 1 },
        FieldDef { name: "quantized_bias_type", slot: 4, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod TransposeConvOptions {
        pub const PADDING: u16 = 0;
        pub const STRIDE_W: u16 = 1;
        pub const STRIDE_H: u16 = 2;
        pub const FUSED_ACTIVATION_FUNCTION: u16 = 3;
        pub const QUANTIZED_BIAS_TYPE: u16 = 4;
    }

    pub static ExpandDimsOptions: TableDef = TableDef { name: "ExpandDimsOptions", fields: &[] };

    pub static SparseToDenseOptions: TableDef = TableDef { name: "SparseToDenseOptions", fields: &[
        FieldDef { name: "validate_indices", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod SparseToDenseOptions {
        pub const VALIDATE_INDICES: u16 = 0;
    }

    pub static EqualOptions: TableDef = TableDef { name: "EqualOptions", fields: &[] };

    pub static NotEqualOptions: TableDef = TableDef { name: "NotEqualOptions", fields: &[] };

    pub static ShapeOptions: TableDef = TableDef { name: "ShapeOptions", fields: &[
        FieldDef { name: "out_type", slot: 0, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod ShapeOptions {
        pub const OUT_TYPE: u16 = 0;
    }

    pub static RankOptions: TableDef = TableDef { name: "RankOptions", fields: &[] };

    pub static PowOptions: TableDef = TableDef { name: "PowOptions", fields: &[] };

    pub static FakeQuantOptions: TableDef = TableDef { name: "FakeQuantOptions", fields: &[
        FieldDef { name: "min", slot: 0, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "max", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "num_bits", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "narrow_range", slot: 3, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod FakeQuantOptions {
        pub const MIN: u16 = 0;
        pub const MAX: u16 = 1;
        pub const NUM_BITS: u16 = 2;
        pub const NARROW_RANGE: u16 = 3;
    }

    pub static PackOptions: TableDef = TableDef { name: "PackOptions", fields: &[
        FieldDef { name: "values_count", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "axis", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod PackOptions {
        pub const VALUES_COUNT: u16 = 0;
        pub const AXIS: u16 = 1;
    }

    pub static LogicalOrOptions: TableDef = TableDef { name: "LogicalOrOptions", fields: &[] };

    pub static OneHotOptions: TableDef = TableDef { name: "OneHotOptions", fields: &[
        FieldDef { name: "axis", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod OneHotOptions {
        pub const AXIS: u16 = 0;
    }

    pub static AbsOptions: TableDef = TableDef { name: "AbsOptions", fields: &[] };

    pub static HardSwishOptions: TableDef = TableDef { name: "HardSwishOptions", fields: &[] };

    pub static LogicalAndOptions: TableDef = TableDef { name: "LogicalAndOptions", fields: &[] };

    pub static LogicalNotOptions: TableDef = TableDef { name: "LogicalNotOptions", fields: &[] };

    pub static UnpackOptions: TableDef = TableDef { name: "UnpackOptions", fields: &[
        FieldDef { name: "num", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "axis", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod UnpackOptions {
        pub const NUM: u16 = 0;
        pub const AXIS: u16 = 1;
    }

    pub static FloorDivOptions: TableDef = TableDef { name: "FloorDivOptions", fields: &[] };

    pub static SquareOptions: TableDef = TableDef { name: "SquareOptions", fields: &[] };

    pub static ZerosLikeOptions: TableDef = TableDef { name: "ZerosLikeOptions", fields: &[] };

    pub static FillOptions: TableDef = TableDef { name: "FillOptions", fields: &[] };

    pub static FloorModOptions: TableDef = TableDef { name: "FloorModOptions", fields: &[] };

    pub static RangeOptions: TableDef = TableDef { name: "RangeOptions", fields: &[] };

    pub static LeakyReluOptions: TableDef = TableDef { name: "LeakyReluOptions", fields: &[
        FieldDef { name: "alpha", slot: 0, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod LeakyReluOptions {
        pub const ALPHA: u16 = 0;
    }

    pub static SquaredDifferenceOptions: TableDef = TableDef { name: "SquaredDifferenceOptions", fields: &[] };

    pub static MirrorPadMode: EnumDef = EnumDef { name: "MirrorPadMode", storage: Scalar::I8, members: &[
        "REFLECT",
        "SYMMETRIC",
    ] };
    pub mod MirrorPadMode {
        pub const REFLECT: i32 = 0;
        pub const SYMMETRIC: i32 = 1;
    }

    pub static MirrorPadOptions: TableDef = TableDef { name: "MirrorPadOptions", fields: &[
        FieldDef { name: "mode", slot: 0, kind: Kind::Enum(&MirrorPadMode), default: 0, align: 1 },
    ] };
    pub mod MirrorPadOptions {
        pub const MODE: u16 = 0;
    }

    pub static UniqueOptions: TableDef = TableDef { name: "UniqueOptions", fields: &[
        FieldDef { name: "idx_out_type", slot: 0, kind: Kind::Enum(&TensorType), default: 2, align: 1 },
    ] };
    pub mod UniqueOptions {
        pub const IDX_OUT_TYPE: u16 = 0;
    }

    pub static ReverseV2Options: TableDef = TableDef { name: "ReverseV2Options", fields: &[] };

    pub static AddNOptions: TableDef = TableDef { name: "AddNOptions", fields: &[] };

    pub static GatherNdOptions: TableDef = TableDef { name: "GatherNdOptions", fields: &[] };

    pub static WhereOptions: TableDef = TableDef { name: "WhereOptions", fields: &[] };

    pub static ReverseSequenceOptions: TableDef = TableDef { name: "ReverseSequenceOptions", fields: &[
        FieldDef { name: "seq_dim", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "batch_dim", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod ReverseSequenceOptions {
        pub const SEQ_DIM: u16 = 0;
        pub const BATCH_DIM: u16 = 1;
    }

    pub static MatrixDiagOptions: TableDef = TableDef { name: "MatrixDiagOptions", fields: &[] };

    pub static QuantizeOptions: TableDef = TableDef { name: "QuantizeOptions", fields: &[] };

    pub static MatrixSetDiagOptions: TableDef = TableDef { name: "MatrixSetDiagOptions", fields: &[] };

    pub static IfOptions: TableDef = TableDef { name: "IfOptions", fields: &[
        FieldDef { name: "then_subgraph_index", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "else_subgraph_index", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod IfOptions {
        pub const THEN_SUBGRAPH_INDEX: u16 = 0;
        pub const ELSE_SUBGRAPH_INDEX: u16 = 1;
    }

    pub static CallOnceOptions: TableDef = TableDef { name: "CallOnceOptions", fields: &[
        FieldDef { name: "init_subgraph_index", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod CallOnceOptions {
        pub const INIT_SUBGRAPH_INDEX: u16 = 0;
    }

    pub static WhileOptions: TableDef = TableDef { name: "WhileOptions", fields: &[
        FieldDef { name: "cond_subgraph_index", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "body_subgraph_index", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod WhileOptions {
        pub const COND_SUBGRAPH_INDEX: u16 = 0;
        pub const BODY_SUBGRAPH_INDEX: u16 = 1;
    }

    pub static NonMaxSuppressionV4Options: TableDef = TableDef { name: "NonMaxSuppressionV4Options", fields: &[] };

    pub static NonMaxSuppressionV5Options: TableDef = TableDef { name: "NonMaxSuppressionV5Options", fields: &[] };

    pub static ScatterNdOptions: TableDef = TableDef { name: "ScatterNdOptions", fields: &[] };

    pub static SelectV2Options: TableDef = TableDef { name: "SelectV2Options", fields: &[] };

    pub static DensifyOptions: TableDef = TableDef { name: "DensifyOptions", fields: &[] };

    pub static SegmentSumOptions: TableDef = TableDef { name: "SegmentSumOptions", fields: &[] };

    pub static BatchMatMulOptions: TableDef = TableDef { name: "BatchMatMulOptions", fields: &[
        FieldDef { name: "adj_x", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "adj_y", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "asymmetric_quantize_inputs", slot: 2, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod BatchMatMulOptions {
        pub const ADJ_X: u16 = 0;
        pub const ADJ_Y: u16 = 1;
        pub const ASYMMETRIC_QUANTIZE_INPUTS: u16 = 2;
    }

    pub static CumsumOptions: TableDef = TableDef { name: "CumsumOptions", fields: &[
        FieldDef { name: "exclusive", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "reverse", slot: 1, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod CumsumOptions {
        pub const EXCLUSIVE: u16 = 0;
        pub const REVERSE: u16 = 1;
    }

    pub static BroadcastToOptions: TableDef = TableDef { name: "BroadcastToOptions", fields: &[] };

    pub static Rfft2dOptions: TableDef = TableDef { name: "Rfft2dOptions", fields: &[] };

    pub static HashtableOptions: TableDef = TableDef { name: "HashtableOptions", fields: &[
        FieldDef { name: "table_id", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "key_dtype", slot: 1, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
        FieldDef { name: "value_dtype", slot: 2, kind: Kind::Enum(&TensorType), default: 0, align: 1 },
    ] };
    pub mod HashtableOptions {
        pub const TABLE_ID: u16 = 0;
        pub const KEY_DTYPE: u16 = 1;
        pub const VALUE_DTYPE: u16 = 2;
    }

    pub static HashtableFindOptions: TableDef = TableDef { name: "HashtableFindOptions", fields: &[] };

    pub static HashtableImportOptions: TableDef = TableDef { name: "HashtableImportOptions", fields: &[] };

    pub static HashtableSizeOptions: TableDef = TableDef { name: "HashtableSizeOptions", fields: &[] };

    pub static VarHandleOptions: TableDef = TableDef { name: "VarHandleOptions", fields: &[
        FieldDef { name: "container", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "shared_name", slot: 1, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod VarHandleOptions {
        pub const CONTAINER: u16 = 0;
        pub const SHARED_NAME: u16 = 1;
    }

    pub static ReadVariableOptions: TableDef = TableDef { name: "ReadVariableOptions", fields: &[] };

    pub static AssignVariableOptions: TableDef = TableDef { name: "AssignVariableOptions", fields: &[] };

    pub static RandomOptions: TableDef = TableDef { name: "RandomOptions", fields: &[
        FieldDef { name: "seed", slot: 0, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
        FieldDef { name: "seed2", slot: 1, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod RandomOptions {
        pub const SEED: u16 = 0;
        pub const SEED2: u16 = 1;
    }

    pub static BucketizeOptions: TableDef = TableDef { name: "BucketizeOptions", fields: &[
        FieldDef { name: "boundaries", slot: 0, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod BucketizeOptions {
        pub const BOUNDARIES: u16 = 0;
    }

    pub static GeluOptions: TableDef = TableDef { name: "GeluOptions", fields: &[
        FieldDef { name: "approximate", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod GeluOptions {
        pub const APPROXIMATE: u16 = 0;
    }

    pub static DynamicUpdateSliceOptions: TableDef = TableDef { name: "DynamicUpdateSliceOptions", fields: &[] };

    pub static UnsortedSegmentProdOptions: TableDef = TableDef { name: "UnsortedSegmentProdOptions", fields: &[] };

    pub static UnsortedSegmentMaxOptions: TableDef = TableDef { name: "UnsortedSegmentMaxOptions", fields: &[] };

    pub static UnsortedSegmentSumOptions: TableDef = TableDef { name: "UnsortedSegmentSumOptions", fields: &[] };

    pub static ATan2Options: TableDef = TableDef { name: "ATan2Options", fields: &[] };

    pub static UnsortedSegmentMinOptions: TableDef = TableDef { name: "UnsortedSegmentMinOptions", fields: &[] };

    pub static SignOptions: TableDef = TableDef { name: "SignOptions", fields: &[] };

    pub static BitcastOptions: TableDef = TableDef { name: "BitcastOptions", fields: &[] };

    pub static BitwiseXorOptions: TableDef = TableDef { name: "BitwiseXorOptions", fields: &[] };

    pub static RightShiftOptions: TableDef = TableDef { name: "RightShiftOptions", fields: &[] };

    pub static DilateOptions: TableDef = TableDef { name: "DilateOptions", fields: &[] };

    pub static ReduceWindowFunction: EnumDef = EnumDef { name: "ReduceWindowFunction", storage: Scalar::I32, members: &[
        "UNSUPPORTED",
        "ADD",
        "MUL",
        "MINIMUM",
        "MAXIMUM",
        "ALL",
        "ANY",
    ] };
    pub mod ReduceWindowFunction {
        pub const UNSUPPORTED: i32 = 0;
        pub const ADD: i32 = 1;
        pub const MUL: i32 = 2;
        pub const MINIMUM: i32 = 3;
        pub const MAXIMUM: i32 = 4;
        pub const ALL: i32 = 5;
        pub const ANY: i32 = 6;
    }

    pub static ReduceWindowOptions: TableDef = TableDef { name: "ReduceWindowOptions", fields: &[
        FieldDef { name: "reduce_function", slot: 0, kind: Kind::Enum(&ReduceWindowFunction), default: 0, align: 1 },
    ] };
    pub mod ReduceWindowOptions {
        pub const REDUCE_FUNCTION: u16 = 0;
    }

    pub static OperatorCode: TableDef = TableDef { name: "OperatorCode", fields: &[
        FieldDef { name: "deprecated_builtin_code", slot: 0, kind: Kind::Scalar(Scalar::I8), default: 0, align: 1 },
        FieldDef { name: "custom_code", slot: 1, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "version", slot: 2, kind: Kind::Scalar(Scalar::I32), default: 1, align: 1 },
        FieldDef { name: "builtin_code", slot: 3, kind: Kind::Enum(&BuiltinOperator), default: 0, align: 1 },
    ] };
    pub mod OperatorCode {
        pub const DEPRECATED_BUILTIN_CODE: u16 = 0;
        pub const CUSTOM_CODE: u16 = 1;
        pub const VERSION: u16 = 2;
        pub const BUILTIN_CODE: u16 = 3;
    }

    pub static CustomOptionsFormat: EnumDef = EnumDef { name: "CustomOptionsFormat", storage: Scalar::I8, members: &[
        "FLEXBUFFERS",
    ] };
    pub mod CustomOptionsFormat {
        pub const FLEXBUFFERS: i32 = 0;
    }

    pub static StableHLOCompositeOptions: TableDef = TableDef { name: "StableHLOCompositeOptions", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "decomposition_subgraph_index", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "composite_attributes", slot: 2, kind: Kind::Scalars(Scalar::U8), default: 0, align: 1 },
        FieldDef { name: "composite_attributes_format", slot: 3, kind: Kind::Enum(&CustomOptionsFormat), default: 0, align: 1 },
        FieldDef { name: "version", slot: 4, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod StableHLOCompositeOptions {
        pub const NAME: u16 = 0;
        pub const DECOMPOSITION_SUBGRAPH_INDEX: u16 = 1;
        pub const COMPOSITE_ATTRIBUTES: u16 = 2;
        pub const COMPOSITE_ATTRIBUTES_FORMAT: u16 = 3;
        pub const VERSION: u16 = 4;
    }

    pub static StablehloShiftLeftOptions: TableDef = TableDef { name: "StablehloShiftLeftOptions", fields: &[] };

    pub static Operator: TableDef = TableDef { name: "Operator", fields: &[
        FieldDef { name: "opcode_index", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "inputs", slot: 1, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "outputs", slot: 2, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "builtin_options", slot: 4, kind: Kind::Union(&BuiltinOptions), default: 0, align: 1 },
        FieldDef { name: "custom_options", slot: 5, kind: Kind::Scalars(Scalar::U8), default: 0, align: 1 },
        FieldDef { name: "custom_options_format", slot: 6, kind: Kind::Enum(&CustomOptionsFormat), default: 0, align: 1 },
        FieldDef { name: "mutating_variable_inputs", slot: 7, kind: Kind::Scalars(Scalar::Bool), default: 0, align: 1 },
        FieldDef { name: "intermediates", slot: 8, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "large_custom_options_offset", slot: 9, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "large_custom_options_size", slot: 10, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "builtin_options_2", slot: 12, kind: Kind::Union(&BuiltinOptions2), default: 0, align: 1 },
        FieldDef { name: "debug_metadata_index", slot: 13, kind: Kind::Scalar(Scalar::I32), default: -1, align: 1 },
    ] };
    pub mod Operator {
        pub const OPCODE_INDEX: u16 = 0;
        pub const INPUTS: u16 = 1;
        pub const OUTPUTS: u16 = 2;
        pub const BUILTIN_OPTIONS: u16 = 4;
        pub const CUSTOM_OPTIONS: u16 = 5;
        pub const CUSTOM_OPTIONS_FORMAT: u16 = 6;
        pub const MUTATING_VARIABLE_INPUTS: u16 = 7;
        pub const INTERMEDIATES: u16 = 8;
        pub const LARGE_CUSTOM_OPTIONS_OFFSET: u16 = 9;
        pub const LARGE_CUSTOM_OPTIONS_SIZE: u16 = 10;
        pub const BUILTIN_OPTIONS_2: u16 = 12;
        pub const DEBUG_METADATA_INDEX: u16 = 13;
    }

    pub static SubGraph: TableDef = TableDef { name: "SubGraph", fields: &[
        FieldDef { name: "tensors", slot: 0, kind: Kind::Tables(&Tensor), default: 0, align: 1 },
        FieldDef { name: "inputs", slot: 1, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "outputs", slot: 2, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "operators", slot: 3, kind: Kind::Tables(&Operator), default: 0, align: 1 },
        FieldDef { name: "name", slot: 4, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "debug_metadata_index", slot: 5, kind: Kind::Scalar(Scalar::I32), default: -1, align: 1 },
    ] };
    pub mod SubGraph {
        pub const TENSORS: u16 = 0;
        pub const INPUTS: u16 = 1;
        pub const OUTPUTS: u16 = 2;
        pub const OPERATORS: u16 = 3;
        pub const NAME: u16 = 4;
        pub const DEBUG_METADATA_INDEX: u16 = 5;
    }

    pub static Buffer: TableDef = TableDef { name: "Buffer", fields: &[
        FieldDef { name: "data", slot: 0, kind: Kind::Scalars(Scalar::U8), default: 0, align: 16 },
        FieldDef { name: "offset", slot: 1, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "size", slot: 2, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
    ] };
    pub mod Buffer {
        pub const DATA: u16 = 0;
        pub const OFFSET: u16 = 1;
        pub const SIZE: u16 = 2;
    }

    pub static ExternalBufferGroup: TableDef = TableDef { name: "ExternalBufferGroup", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod ExternalBufferGroup {
        pub const NAME: u16 = 0;
    }

    pub static ExternalBuffer: TableDef = TableDef { name: "ExternalBuffer", fields: &[
        FieldDef { name: "id", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "group", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "offset", slot: 2, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "length", slot: 3, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "packing", slot: 4, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod ExternalBuffer {
        pub const ID: u16 = 0;
        pub const GROUP: u16 = 1;
        pub const OFFSET: u16 = 2;
        pub const LENGTH: u16 = 3;
        pub const PACKING: u16 = 4;
    }

    pub static Metadata: TableDef = TableDef { name: "Metadata", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "buffer", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod Metadata {
        pub const NAME: u16 = 0;
        pub const BUFFER: u16 = 1;
    }

    pub static TensorMap: TableDef = TableDef { name: "TensorMap", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "tensor_index", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod TensorMap {
        pub const NAME: u16 = 0;
        pub const TENSOR_INDEX: u16 = 1;
    }

    pub static SignatureDef: TableDef = TableDef { name: "SignatureDef", fields: &[
        FieldDef { name: "inputs", slot: 0, kind: Kind::Tables(&TensorMap), default: 0, align: 1 },
        FieldDef { name: "outputs", slot: 1, kind: Kind::Tables(&TensorMap), default: 0, align: 1 },
        FieldDef { name: "signature_key", slot: 2, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "deprecated_tag", slot: 3, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "subgraph_index", slot: 4, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod SignatureDef {
        pub const INPUTS: u16 = 0;
        pub const OUTPUTS: u16 = 1;
        pub const SIGNATURE_KEY: u16 = 2;
        pub const DEPRECATED_TAG: u16 = 3;
        pub const SUBGRAPH_INDEX: u16 = 4;
    }

    pub static Model: TableDef = TableDef { name: "Model", fields: &[
        FieldDef { name: "version", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "operator_codes", slot: 1, kind: Kind::Tables(&OperatorCode), default: 0, align: 1 },
        FieldDef { name: "subgraphs", slot: 2, kind: Kind::Tables(&SubGraph), default: 0, align: 1 },
        FieldDef { name: "description", slot: 3, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "buffers", slot: 4, kind: Kind::Tables(&Buffer), default: 0, align: 1 },
        FieldDef { name: "metadata_buffer", slot: 5, kind: Kind::Scalars(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "metadata", slot: 6, kind: Kind::Tables(&Metadata), default: 0, align: 1 },
        FieldDef { name: "signature_defs", slot: 7, kind: Kind::Tables(&SignatureDef), default: 0, align: 1 },
        FieldDef { name: "external_buffer_groups", slot: 8, kind: Kind::Tables(&ExternalBufferGroup), default: 0, align: 1 },
        FieldDef { name: "external_buffers", slot: 9, kind: Kind::Tables(&ExternalBuffer), default: 0, align: 1 },
    ] };
    pub mod Model {
        pub const VERSION: u16 = 0;
        pub const OPERATOR_CODES: u16 = 1;
        pub const SUBGRAPHS: u16 = 2;
        pub const DESCRIPTION: u16 = 3;
        pub const BUFFERS: u16 = 4;
        pub const METADATA_BUFFER: u16 = 5;
        pub const METADATA: u16 = 6;
        pub const SIGNATURE_DEFS: u16 = 7;
        pub const EXTERNAL_BUFFER_GROUPS: u16 = 8;
        pub const EXTERNAL_BUFFERS: u16 = 9;
    }
}

pub mod debug_metadata {
    use super::super::descriptor::*;

    pub static DictItem: TableDef = TableDef { name: "DictItem", fields: &[
        FieldDef { name: "key", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "val", slot: 1, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod DictItem {
        pub const KEY: u16 = 0;
        pub const VAL: u16 = 1;
    }

    pub static CallSiteLoc: TableDef = TableDef { name: "CallSiteLoc", fields: &[
        FieldDef { name: "callee_index", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "caller_index", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod CallSiteLoc {
        pub const CALLEE_INDEX: u16 = 0;
        pub const CALLER_INDEX: u16 = 1;
    }

    pub static FileLineColLoc: TableDef = TableDef { name: "FileLineColLoc", fields: &[
        FieldDef { name: "filename", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "line", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "column", slot: 2, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod FileLineColLoc {
        pub const FILENAME: u16 = 0;
        pub const LINE: u16 = 1;
        pub const COLUMN: u16 = 2;
    }

    pub static FusedLoc: TableDef = TableDef { name: "FusedLoc", fields: &[
        FieldDef { name: "location_indexes", slot: 0, kind: Kind::Scalars(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod FusedLoc {
        pub const LOCATION_INDEXES: u16 = 0;
    }

    pub static NameLoc: TableDef = TableDef { name: "NameLoc", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "child_index", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod NameLoc {
        pub const NAME: u16 = 0;
        pub const CHILD_INDEX: u16 = 1;
    }

    pub static OpaqueLoc: TableDef = TableDef { name: "OpaqueLoc", fields: &[
        FieldDef { name: "identifier", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "fallback_location_index", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod OpaqueLoc {
        pub const IDENTIFIER: u16 = 0;
        pub const FALLBACK_LOCATION_INDEX: u16 = 1;
    }

    pub static UnknownLoc: TableDef = TableDef { name: "UnknownLoc", fields: &[] };

    pub static LocationType: UnionDef = UnionDef { name: "LocationType", members: &[
        &CallSiteLoc,
        &FileLineColLoc,
        &FusedLoc,
        &NameLoc,
        &OpaqueLoc,
        &UnknownLoc,
    ] };

    pub static Location: TableDef = TableDef { name: "Location", fields: &[
        FieldDef { name: "location", slot: 1, kind: Kind::Union(&LocationType), default: 0, align: 1 },
    ] };
    pub mod Location {
        pub const LOCATION: u16 = 1;
    }

    pub static Attribute: UnionDef = UnionDef { name: "Attribute", members: &[
        &Location,
        &DictItem,
    ] };

    pub static OperatorDebugMetadata: TableDef = TableDef { name: "OperatorDebugMetadata", fields: &[
        FieldDef { name: "attribute_metadata_indexes", slot: 0, kind: Kind::Scalars(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod OperatorDebugMetadata {
        pub const ATTRIBUTE_METADATA_INDEXES: u16 = 0;
    }

    pub static SubgraphDebugMetadata: TableDef = TableDef { name: "SubgraphDebugMetadata", fields: &[
        FieldDef { name: "operators_debug_metadata", slot: 0, kind: Kind::Tables(&OperatorDebugMetadata), default: 0, align: 1 },
    ] };
    pub mod SubgraphDebugMetadata {
        pub const OPERATORS_DEBUG_METADATA: u16 = 0;
    }

    pub static ConversionDebugMetadata: TableDef = TableDef { name: "ConversionDebugMetadata", fields: &[
        FieldDef { name: "subgraphs_debug_metadata", slot: 0, kind: Kind::Tables(&SubgraphDebugMetadata), default: 0, align: 1 },
        FieldDef { name: "attributes", slot: 2, kind: Kind::Unions(&Attribute), default: 0, align: 1 },
    ] };
    pub mod ConversionDebugMetadata {
        pub const SUBGRAPHS_DEBUG_METADATA: u16 = 0;
        pub const ATTRIBUTES: u16 = 2;
    }

    pub static DebugMetadataType: UnionDef = UnionDef { name: "DebugMetadataType", members: &[
        &ConversionDebugMetadata,
    ] };

    pub static DebugMetadata: TableDef = TableDef { name: "DebugMetadata", fields: &[
        FieldDef { name: "debug_metadata", slot: 1, kind: Kind::Unions(&DebugMetadataType), default: 0, align: 1 },
    ] };
    pub mod DebugMetadata {
        pub const DEBUG_METADATA: u16 = 1;
    }
}

pub mod model_metadata {
    use super::super::descriptor::*;

    pub static AssociatedFileType: EnumDef = EnumDef { name: "AssociatedFileType", storage: Scalar::I8, members: &[
        "UNKNOWN",
        "DESCRIPTIONS",
        "TENSOR_AXIS_LABELS",
        "TENSOR_VALUE_LABELS",
        "TENSOR_AXIS_SCORE_CALIBRATION",
        "VOCABULARY",
        "SCANN_INDEX_FILE",
    ] };
    pub mod AssociatedFileType {
        pub const UNKNOWN: i32 = 0;
        pub const DESCRIPTIONS: i32 = 1;
        pub const TENSOR_AXIS_LABELS: i32 = 2;
        pub const TENSOR_VALUE_LABELS: i32 = 3;
        pub const TENSOR_AXIS_SCORE_CALIBRATION: i32 = 4;
        pub const VOCABULARY: i32 = 5;
        pub const SCANN_INDEX_FILE: i32 = 6;
    }

    pub static AssociatedFile: TableDef = TableDef { name: "AssociatedFile", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "description", slot: 1, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "type", slot: 2, kind: Kind::Enum(&AssociatedFileType), default: 0, align: 1 },
        FieldDef { name: "locale", slot: 3, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "version", slot: 4, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod AssociatedFile {
        pub const NAME: u16 = 0;
        pub const DESCRIPTION: u16 = 1;
        pub const TYPE: u16 = 2;
        pub const LOCALE: u16 = 3;
        pub const VERSION: u16 = 4;
    }

    pub static FeatureProperties: TableDef = TableDef { name: "FeatureProperties", fields: &[] };

    pub static ColorSpaceType: EnumDef = EnumDef { name: "ColorSpaceType", storage: Scalar::I8, members: &[
        "UNKNOWN",
        "RGB",
        "GRAYSCALE",
    ] };
    pub mod ColorSpaceType {
        pub const UNKNOWN: i32 = 0;
        pub const RGB: i32 = 1;
        pub const GRAYSCALE: i32 = 2;
    }

    pub static ImageSize: TableDef = TableDef { name: "ImageSize", fields: &[
        FieldDef { name: "width", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "height", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod ImageSize {
        pub const WIDTH: u16 = 0;
        pub const HEIGHT: u16 = 1;
    }

    pub static ImageProperties: TableDef = TableDef { name: "ImageProperties", fields: &[
        FieldDef { name: "color_space", slot: 0, kind: Kind::Enum(&ColorSpaceType), default: 0, align: 1 },
        FieldDef { name: "default_size", slot: 1, kind: Kind::Table(&ImageSize), default: 0, align: 1 },
    ] };
    pub mod ImageProperties {
        pub const COLOR_SPACE: u16 = 0;
        pub const DEFAULT_SIZE: u16 = 1;
    }

    pub static BoundingBoxType: EnumDef = EnumDef { name: "BoundingBoxType", storage: Scalar::I8, members: &[
        "UNKNOWN",
        "BOUNDARIES",
        "UPPER_LEFT",
        "CENTER",
    ] };
    pub mod BoundingBoxType {
        pub const UNKNOWN: i32 = 0;
        pub const BOUNDARIES: i32 = 1;
        pub const UPPER_LEFT: i32 = 2;
        pub const CENTER: i32 = 3;
    }

    pub static CoordinateType: EnumDef = EnumDef { name: "CoordinateType", storage: Scalar::I8, members: &[
        "RATIO",
        "PIXEL",
    ] };
    pub mod CoordinateType {
        pub const RATIO: i32 = 0;
        pub const PIXEL: i32 = 1;
    }

    pub static BoundingBoxProperties: TableDef = TableDef { name: "BoundingBoxProperties", fields: &[
        FieldDef { name: "index", slot: 0, kind: Kind::Scalars(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "type", slot: 1, kind: Kind::Enum(&BoundingBoxType), default: 0, align: 1 },
        FieldDef { name: "coordinate_type", slot: 2, kind: Kind::Enum(&CoordinateType), default: 0, align: 1 },
    ] };
    pub mod BoundingBoxProperties {
        pub const INDEX: u16 = 0;
        pub const TYPE: u16 = 1;
        pub const COORDINATE_TYPE: u16 = 2;
    }

    pub static AudioProperties: TableDef = TableDef { name: "AudioProperties", fields: &[
        FieldDef { name: "sample_rate", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "channels", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod AudioProperties {
        pub const SAMPLE_RATE: u16 = 0;
        pub const CHANNELS: u16 = 1;
    }

    pub static ContentProperties: UnionDef = UnionDef { name: "ContentProperties", members: &[
        &FeatureProperties,
        &ImageProperties,
        &BoundingBoxProperties,
        &AudioProperties,
    ] };

    pub static ValueRange: TableDef = TableDef { name: "ValueRange", fields: &[
        FieldDef { name: "min", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "max", slot: 1, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod ValueRange {
        pub const MIN: u16 = 0;
        pub const MAX: u16 = 1;
    }

    pub static Content: TableDef = TableDef { name: "Content", fields: &[
        FieldDef { name: "content_properties", slot: 1, kind: Kind::Union(&ContentProperties), default: 0, align: 1 },
        FieldDef { name: "range", slot: 2, kind: Kind::Table(&ValueRange), default: 0, align: 1 },
    ] };
    pub mod Content {
        pub const CONTENT_PROPERTIES: u16 = 1;
        pub const RANGE: u16 = 2;
    }

    pub static NormalizationOptions: TableDef = TableDef { name: "NormalizationOptions", fields: &[
        FieldDef { name: "mean", slot: 0, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "std", slot: 1, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod NormalizationOptions {
        pub const MEAN: u16 = 0;
        pub const STD: u16 = 1;
    }

    pub static ScoreTransformationType: EnumDef = EnumDef { name: "ScoreTransformationType", storage: Scalar::I8, members: &[
        "IDENTITY",
        "LOG",
        "INVERSE_LOGISTIC",
    ] };
    pub mod ScoreTransformationType {
        pub const IDENTITY: i32 = 0;
        pub const LOG: i32 = 1;
        pub const INVERSE_LOGISTIC: i32 = 2;
    }

    pub static ScoreCalibrationOptions: TableDef = TableDef { name: "ScoreCalibrationOptions", fields: &[
        FieldDef { name: "score_transformation", slot: 0, kind: Kind::Enum(&ScoreTransformationType), default: 0, align: 1 },
        FieldDef { name: "default_score", slot: 1, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod ScoreCalibrationOptions {
        pub const SCORE_TRANSFORMATION: u16 = 0;
        pub const DEFAULT_SCORE: u16 = 1;
    }

    pub static ScoreThresholdingOptions: TableDef = TableDef { name: "ScoreThresholdingOptions", fields: &[
        FieldDef { name: "global_score_threshold", slot: 0, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod ScoreThresholdingOptions {
        pub const GLOBAL_SCORE_THRESHOLD: u16 = 0;
    }

    pub static BertTokenizerOptions: TableDef = TableDef { name: "BertTokenizerOptions", fields: &[
        FieldDef { name: "vocab_file", slot: 0, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
    ] };
    pub mod BertTokenizerOptions {
        pub const VOCAB_FILE: u16 = 0;
    }

    pub static SentencePieceTokenizerOptions: TableDef = TableDef { name: "SentencePieceTokenizerOptions", fields: &[
        FieldDef { name: "sentencePiece_model", slot: 0, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
        FieldDef { name: "vocab_file", slot: 1, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
    ] };
    pub mod SentencePieceTokenizerOptions {
        pub const SENTENCEPIECE_MODEL: u16 = 0;
        pub const VOCAB_FILE: u16 = 1;
    }

    pub static RegexTokenizerOptions: TableDef = TableDef { name: "RegexTokenizerOptions", fields: &[
        FieldDef { name: "delim_regex_pattern", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "vocab_file", slot: 1, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
    ] };
    pub mod RegexTokenizerOptions {
        pub const DELIM_REGEX_PATTERN: u16 = 0;
        pub const VOCAB_FILE: u16 = 1;
    }

    pub static ProcessUnitOptions: UnionDef = UnionDef { name: "ProcessUnitOptions", members: &[
        &NormalizationOptions,
        &ScoreCalibrationOptions,
        &ScoreThresholdingOptions,
        &BertTokenizerOptions,
        &SentencePieceTokenizerOptions,
        &RegexTokenizerOptions,
    ] };

    pub static ProcessUnit: TableDef = TableDef { name: "ProcessUnit", fields: &[
        FieldDef { name: "options", slot: 1, kind: Kind::Union(&ProcessUnitOptions), default: 0, align: 1 },
    ] };
    pub mod ProcessUnit {
        pub const OPTIONS: u16 = 1;
    }

    pub static Stats: TableDef = TableDef { name: "Stats", fields: &[
        FieldDef { name: "max", slot: 0, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
        FieldDef { name: "min", slot: 1, kind: Kind::Scalars(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod Stats {
        pub const MAX: u16 = 0;
        pub const MIN: u16 = 1;
    }

    pub static TensorGroup: TableDef = TableDef { name: "TensorGroup", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "tensor_names", slot: 1, kind: Kind::Strings, default: 0, align: 1 },
    ] };
    pub mod TensorGroup {
        pub const NAME: u16 = 0;
        pub const TENSOR_NAMES: u16 = 1;
    }

    pub static TensorMetadata: TableDef = TableDef { name: "TensorMetadata", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "description", slot: 1, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "dimension_names", slot: 2, kind: Kind::Strings, default: 0, align: 1 },
        FieldDef { name: "content", slot: 3, kind: Kind::Table(&Content), default: 0, align: 1 },
        FieldDef { name: "process_units", slot: 4, kind: Kind::Tables(&ProcessUnit), default: 0, align: 1 },
        FieldDef { name: "stats", slot: 5, kind: Kind::Table(&Stats), default: 0, align: 1 },
        FieldDef { name: "associated_files", slot: 6, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
    ] };
    pub mod TensorMetadata {
        pub const NAME: u16 = 0;
        pub const DESCRIPTION: u16 = 1;
        pub const DIMENSION_NAMES: u16 = 2;
        pub const CONTENT: u16 = 3;
        pub const PROCESS_UNITS: u16 = 4;
        pub const STATS: u16 = 5;
        pub const ASSOCIATED_FILES: u16 = 6;
    }

    pub static CustomMetadata: TableDef = TableDef { name: "CustomMetadata", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "data", slot: 1, kind: Kind::Scalars(Scalar::U8), default: 0, align: 16 },
    ] };
    pub mod CustomMetadata {
        pub const NAME: u16 = 0;
        pub const DATA: u16 = 1;
    }

    pub static SubGraphMetadata: TableDef = TableDef { name: "SubGraphMetadata", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "description", slot: 1, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "input_tensor_metadata", slot: 2, kind: Kind::Tables(&TensorMetadata), default: 0, align: 1 },
        FieldDef { name: "output_tensor_metadata", slot: 3, kind: Kind::Tables(&TensorMetadata), default: 0, align: 1 },
        FieldDef { name: "associated_files", slot: 4, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
        FieldDef { name: "input_process_units", slot: 5, kind: Kind::Tables(&ProcessUnit), default: 0, align: 1 },
        FieldDef { name: "output_process_units", slot: 6, kind: Kind::Tables(&ProcessUnit), default: 0, align: 1 },
        FieldDef { name: "input_tensor_groups", slot: 7, kind: Kind::Tables(&TensorGroup), default: 0, align: 1 },
        FieldDef { name: "output_tensor_groups", slot: 8, kind: Kind::Tables(&TensorGroup), default: 0, align: 1 },
        FieldDef { name: "custom_metadata", slot: 9, kind: Kind::Tables(&CustomMetadata), default: 0, align: 1 },
    ] };
    pub mod SubGraphMetadata {
        pub const NAME: u16 = 0;
        pub const DESCRIPTION: u16 = 1;
        pub const INPUT_TENSOR_METADATA: u16 = 2;
        pub const OUTPUT_TENSOR_METADATA: u16 = 3;
        pub const ASSOCIATED_FILES: u16 = 4;
        pub const INPUT_PROCESS_UNITS: u16 = 5;
        pub const OUTPUT_PROCESS_UNITS: u16 = 6;
        pub const INPUT_TENSOR_GROUPS: u16 = 7;
        pub const OUTPUT_TENSOR_GROUPS: u16 = 8;
        pub const CUSTOM_METADATA: u16 = 9;
    }

    pub static ModelMetadata: TableDef = TableDef { name: "ModelMetadata", fields: &[
        FieldDef { name: "name", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "description", slot: 1, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "version", slot: 2, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "subgraph_metadata", slot: 3, kind: Kind::Tables(&SubGraphMetadata), default: 0, align: 1 },
        FieldDef { name: "author", slot: 4, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "license", slot: 5, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "associated_files", slot: 6, kind: Kind::Tables(&AssociatedFile), default: 0, align: 1 },
        FieldDef { name: "min_parser_version", slot: 7, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod ModelMetadata {
        pub const NAME: u16 = 0;
        pub const DESCRIPTION: u16 = 1;
        pub const VERSION: u16 = 2;
        pub const SUBGRAPH_METADATA: u16 = 3;
        pub const AUTHOR: u16 = 4;
        pub const LICENSE: u16 = 5;
        pub const ASSOCIATED_FILES: u16 = 6;
        pub const MIN_PARSER_VERSION: u16 = 7;
    }
}

pub mod compression_metadata {
    use super::super::descriptor::*;

    pub static LutTensor: TableDef = TableDef { name: "LutTensor", fields: &[
        FieldDef { name: "tensor", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
        FieldDef { name: "value_buffer", slot: 1, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
        FieldDef { name: "index_bitwidth", slot: 2, kind: Kind::Scalar(Scalar::U8), default: 0, align: 1 },
    ] };
    pub mod LutTensor {
        pub const TENSOR: u16 = 0;
        pub const VALUE_BUFFER: u16 = 1;
        pub const INDEX_BITWIDTH: u16 = 2;
    }

    pub static Subgraph: TableDef = TableDef { name: "Subgraph", fields: &[
        FieldDef { name: "lut_tensors", slot: 0, kind: Kind::Tables(&LutTensor), default: 0, align: 1 },
    ] };
    pub mod Subgraph {
        pub const LUT_TENSORS: u16 = 0;
    }

    pub static Metadata: TableDef = TableDef { name: "Metadata", fields: &[
        FieldDef { name: "schema_version", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 1, align: 1 },
        FieldDef { name: "subgraphs", slot: 1, kind: Kind::Tables(&Subgraph), default: 0, align: 1 },
    ] };
    pub mod Metadata {
        pub const SCHEMA_VERSION: u16 = 0;
        pub const SUBGRAPHS: u16 = 1;
    }
}

pub mod litertlm_header {
    use super::super::descriptor::*;

    pub static UInt8: TableDef = TableDef { name: "UInt8", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U8), default: 0, align: 1 },
    ] };
    pub mod UInt8 {
        pub const VALUE: u16 = 0;
    }

    pub static Int8: TableDef = TableDef { name: "Int8", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::I8), default: 0, align: 1 },
    ] };
    pub mod Int8 {
        pub const VALUE: u16 = 0;
    }

    pub static UInt16: TableDef = TableDef { name: "UInt16", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U16), default: 0, align: 1 },
    ] };
    pub mod UInt16 {
        pub const VALUE: u16 = 0;
    }

    pub static Int16: TableDef = TableDef { name: "Int16", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U16), default: 0, align: 1 },
    ] };
    pub mod Int16 {
        pub const VALUE: u16 = 0;
    }

    pub static UInt32: TableDef = TableDef { name: "UInt32", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U32), default: 0, align: 1 },
    ] };
    pub mod UInt32 {
        pub const VALUE: u16 = 0;
    }

    pub static Int32: TableDef = TableDef { name: "Int32", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::I32), default: 0, align: 1 },
    ] };
    pub mod Int32 {
        pub const VALUE: u16 = 0;
    }

    pub static Float32: TableDef = TableDef { name: "Float32", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::F32), default: 0, align: 1 },
    ] };
    pub mod Float32 {
        pub const VALUE: u16 = 0;
    }

    pub static Bool: TableDef = TableDef { name: "Bool", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::Bool), default: 0, align: 1 },
    ] };
    pub mod Bool {
        pub const VALUE: u16 = 0;
    }

    pub static UInt64: TableDef = TableDef { name: "UInt64", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
    ] };
    pub mod UInt64 {
        pub const VALUE: u16 = 0;
    }

    pub static Int64: TableDef = TableDef { name: "Int64", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::I64), default: 0, align: 1 },
    ] };
    pub mod Int64 {
        pub const VALUE: u16 = 0;
    }

    pub static Double: TableDef = TableDef { name: "Double", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
    ] };
    pub mod Double {
        pub const VALUE: u16 = 0;
    }

    pub static StringValue: TableDef = TableDef { name: "StringValue", fields: &[
        FieldDef { name: "value", slot: 0, kind: Kind::String, default: 0, align: 1 },
    ] };
    pub mod StringValue {
        pub const VALUE: u16 = 0;
    }

    pub static VData: UnionDef = UnionDef { name: "VData", members: &[
        &UInt8,
        &Int8,
        &UInt16,
        &Int16,
        &UInt32,
        &Int32,
        &Float32,
        &Bool,
        &StringValue,
        &UInt64,
        &Int64,
        &Double,
    ] };

    pub static KeyValuePair: TableDef = TableDef { name: "KeyValuePair", fields: &[
        FieldDef { name: "key", slot: 0, kind: Kind::String, default: 0, align: 1 },
        FieldDef { name: "value", slot: 2, kind: Kind::Union(&VData), default: 0, align: 1 },
    ] };
    pub mod KeyValuePair {
        pub const KEY: u16 = 0;
        pub const VALUE: u16 = 2;
    }

    pub static AnySectionDataType: EnumDef = EnumDef { name: "AnySectionDataType", storage: Scalar::U8, members: &[
        "NONE",
        "GenericBinaryData",
        "Deprecated",
        "TFLiteModel",
        "SP_Tokenizer",
        "LlmMetadataProto",
        "HF_Tokenizer_Zlib",
        "TFLiteWeights",
    ] };
    pub mod AnySectionDataType {
        pub const NONE: i32 = 0;
        pub const GenericBinaryData: i32 = 1;
        pub const Deprecated: i32 = 2;
        pub const TFLiteModel: i32 = 3;
        pub const SP_Tokenizer: i32 = 4;
        pub const LlmMetadataProto: i32 = 5;
        pub const HF_Tokenizer_Zlib: i32 = 6;
        pub const TFLiteWeights: i32 = 7;
    }

    pub static SectionObject: TableDef = TableDef { name: "SectionObject", fields: &[
        FieldDef { name: "items", slot: 0, kind: Kind::Tables(&KeyValuePair), default: 0, align: 1 },
        FieldDef { name: "begin_offset", slot: 1, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "end_offset", slot: 2, kind: Kind::Scalar(Scalar::U64), default: 0, align: 1 },
        FieldDef { name: "data_type", slot: 3, kind: Kind::Enum(&AnySectionDataType), default: 0, align: 1 },
    ] };
    pub mod SectionObject {
        pub const ITEMS: u16 = 0;
        pub const BEGIN_OFFSET: u16 = 1;
        pub const END_OFFSET: u16 = 2;
        pub const DATA_TYPE: u16 = 3;
    }

    pub static SectionMetadata: TableDef = TableDef { name: "SectionMetadata", fields: &[
        FieldDef { name: "objects", slot: 0, kind: Kind::Tables(&SectionObject), default: 0, align: 1 },
    ] };
    pub mod SectionMetadata {
        pub const OBJECTS: u16 = 0;
    }

    pub static SystemMetadata: TableDef = TableDef { name: "SystemMetadata", fields: &[
        FieldDef { name: "entries", slot: 0, kind: Kind::Tables(&KeyValuePair), default: 0, align: 1 },
    ] };
    pub mod SystemMetadata {
        pub const ENTRIES: u16 = 0;
    }

    pub static LiteRTLMMetaData: TableDef = TableDef { name: "LiteRTLMMetaData", fields: &[
        FieldDef { name: "system_metadata", slot: 0, kind: Kind::Table(&SystemMetadata), default: 0, align: 1 },
        FieldDef { name: "section_metadata", slot: 1, kind: Kind::Table(&SectionMetadata), default: 0, align: 1 },
    ] };
    pub mod LiteRTLMMetaData {
        pub const SYSTEM_METADATA: u16 = 0;
        pub const SECTION_METADATA: u16 = 1;
    }
}
