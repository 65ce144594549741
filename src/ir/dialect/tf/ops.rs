//! The table of TensorFlow ops: names, operands, results and properties.
//!
//! See [`Segment`](super::Segment) for the notation. Properties are those of LiteRT's `tf` dialect,
//! so an op that the dialect lacks has none.

use super::{Retype, TfOp};

const fn op(
    names: &'static str,
    operands: &'static str,
    results: &'static str,
    properties: &'static str,
) -> TfOp {
    TfOp { names, operands, results, properties, retyped: &[] }
}

const HANDLE_AND_FLOW: &[Retype] = &[Retype::Resource, Retype::Scalar];

#[rustfmt::skip]
pub static OPS: &[TfOp] = &[
    // Element-wise
    op("Abs Acos Acosh Asin Asinh Atan Atanh Ceil Conj Cos Cosh Digamma Elu Erf Erfc Erfinv Exp Expm1
        Floor Identity Inv Invert Lgamma Log Log1p LogSoftmax Ndtri Neg OnesLike Reciprocal Relu Relu6
        Rint Round Rsqrt Selu Sigmoid Sign Sin Sinh Snapshot Softmax Softplus Softsign Sqrt Square
        StopGradient Tan Tanh ZerosLike", "T", "T", ""),
    op("Add AddV2 Atan2 BitwiseAnd BitwiseOr BitwiseXor Div DivNoNan EluGrad FloorDiv FloorMod Igamma
        Igammac LeftShift Maximum Minimum Mod Mul MulNoNan Polygamma Pow RealDiv Relu6Grad ReluGrad
        RightShift RsqrtGrad SigmoidGrad SoftplusGrad SqrtGrad SquaredDifference Sub TanhGrad
        TruncateDiv TruncateMod Xdivy Xlog1py Xlogy Zeta", "T T", "T", ""),
    op("Greater GreaterEqual Less LessEqual", "T T", "_", ""),
    op("Equal NotEqual", "T T", "_", "incompatible_shape_error"),
    op("IsFinite IsInf IsNan", "T", "_", ""),
    op("LogicalAnd LogicalOr", "_ _", "_", ""),
    op("LogicalNot", "_", "_", ""),
    op("AddN AccumulateNV2", "N*T", "T", ""),
    op("Angle ComplexAbs Imag Real", "T", "Tout", ""),
    op("BiasAdd", "T T", "T", "data_format"),
    op("Bucketize", "T", "_", "boundaries"),
    op("Cast", "SrcT", "DstT", "Truncate"),
    op("ClipByValue", "T T T", "T", ""),
    op("Complex", "T T", "Tout", ""),
    op("Dequantize", "T _ _", "dtype", "axis mode narrow_range"),
    op("LeakyRelu", "T", "T", "alpha"),
    TfOp { retyped: &[Retype::Quantized], ..op("QuantizeV2", "_ _ _", "T _ _", "axis ensure_minimum_range mode narrow_range round_mode") },
    op("Select SelectV2", "_ T T", "T", ""),

    // Shapes and layout
    op("BroadcastGradientArgs", "T T", "T T", ""),
    op("ConcatV2", "N*T Tidx", "T", ""),
    op("EnsureShape", "T", "T", "shape"),
    op("Pack", "N*T", "T", "axis"),
    op("Reshape", "T Tshape", "T", ""),
    op("Roll", "T Tshift Taxis", "T", ""),
    op("Split", "_ T", "num_split*T", ""),
    op("StridedSlice", "T Index Index Index", "T", "begin_mask ellipsis_mask end_mask new_axis_mask shrink_axis_mask"),
    op("TensorScatterAdd", "T Tindices T", "T", "bad_indices_policy"),
    op("Transpose", "T Tperm", "T", ""),
    op("Unpack", "T", "num*T", "axis"),

    // Linear algebra, sums and signals
    op("BatchMatMulV2", "T T", "T", "adj_x adj_y grad_x grad_y"),
    op("Cumsum", "T Tidx", "T", "exclusive reverse"),
    op("Einsum", "N*T", "T", "equation"),
    op("FFT IFFT", "Tcomplex", "Tcomplex", ""),
    op("MatMul", "T T", "T", "grad_a grad_b transpose_a transpose_b"),
    op("MatrixBandPart", "T Tindex Tindex", "T", ""),
    op("MatrixInverse", "T", "T", "adjoint"),
    op("Multinomial", "T _", "output_dtype", "seed seed2"),

    // Images and training
    op("CombinedNonMaxSuppression", "_ _ _ _ _ _", "_ _ _ _", ""),
    op("Conv2DBackpropFilter", "T _ T", "T", "data_format dilations explicit_paddings padding strides use_cudnn_on_gpu"),
    op("CropAndResize", "T _ _ _", "_", ""),
    op("DecodeJpeg", "_", "_", "acceptable_fraction channels dct_method fancy_upscaling ratio try_recover_truncated"),
    op("Dilation2D", "T T", "T", ""),
    op("ExtractImagePatches", "T", "T", "ksizes padding rates strides"),
    op("FusedBatchNormGradV3", "T T _ U U U", "T U U _ _", "data_format epsilon is_training"),
    op("FusedBatchNormV3", "T U U U U", "T U U U U U", "data_format epsilon exponential_avg_factor is_training"),
    op("MaxPoolGrad", "T T T", "T", "data_format explicit_paddings ksize padding strides"),

    // Strings
    op("AsString", "T", "_", "fill precision scientific shortest width"),
    op("SentencepieceOp", "", "_", ""),
    op("SentencepieceTokenizeOp", "_ _ _ _ _ _ _", "out_type Tsplits", ""),
    op("StaticRegexReplace StringLower StringStrip StringToHashBucketStrong", "_", "_", ""),
    op("StringFormat", "[T]", "_", "placeholder strtemplate summarize"),
    op("StringJoin", "N*_", "_", "separator"),
    op("StringSplitV2", "_ _", "_ _ _", ""),
    op("StringToHashBucketFast", "_", "_", "num_buckets"),
    op("StringToNumber", "_", "out_type", ""),
    op("UnicodeDecodeWithOffsets", "_", "Tsplits _ _", ""),
    op("UnicodeEncode", "_ Tsplits", "_", ""),
    op("WhitespaceTokenizeWithOffsets", "_ Tsplits", "_ Tsplits _ _ Tsplits", ""),

    // Examples, and ragged and sparse tensors
    op("ParseExample", "_ _ Nsparse*_ Ndense*_ [Tdense]", "Nsparse*_ [sparse_types] Nsparse*_ [Tdense]", "dense_shapes operandSegmentSizes resultSegmentSizes"),
    op("ParseExampleV2", "_ _ _ _ _ [Tdense]", "num_sparse*_ [sparse_types] num_sparse*_ [Tdense] [ragged_value_types] [ragged_split_types]", "dense_shapes num_sparse resultSegmentSizes"),
    op("ParseSingleExample", "_ [Tdense]", "num_sparse*_ [sparse_types] num_sparse*_ [Tdense]", ""),
    op("RaggedRange", "T T T", "Tsplits T", ""),
    op("RaggedTensorToTensor", "Tshape T T num_row_partition_tensors*Tindex", "T", ""),
    op("SparseCross", "N*_ [sparse_types] N*_ [dense_types]", "_ out_type _", ""),

    // Tables, arrays and lists
    op("HashTableV2 MutableHashTableV2", "", "_", "container key_dtype shared_name use_node_name_sharing value_dtype"),
    op("LookupTableFindV2", "_ Tin Tout", "Tout", ""),
    op("LookupTableInsertV2", "_ Tin Tout", "", ""),
    op("TensorArrayGatherV3", "_ _ _", "dtype", "element_shape"),
    TfOp { retyped: HANDLE_AND_FLOW, ..op("TensorArrayGradV3", "_ _", "_ _", "source") },
    op("TensorArrayReadV3", "_ _ _", "dtype", ""),
    op("TensorArraySizeV3", "_ _", "_", ""),
    TfOp { retyped: HANDLE_AND_FLOW, ..op("TensorArrayV3", "_", "_ _", "clear_after_read dtype dynamic_size element_shape identical_element_shapes tensor_array_name") },
    op("TensorArrayWriteV3", "_ _ T _", "_", ""),
    op("TensorListConcatV2", "_ shape_type _", "element_dtype _", ""),
    op("TensorListFromTensor", "element_dtype shape_type", "_", ""),
    op("TensorListGather", "_ _ _", "element_dtype", ""),
    op("TensorListLength", "_", "_", ""),
    op("TensorListPopBack", "_ _", "_ element_dtype", ""),
    op("TensorListPushBack", "_ element_dtype", "_", ""),
    op("TensorListReserve", "shape_type _", "<element_dtype>", ""),
    op("TensorListSetItem", "_ _ element_dtype", "_", "resize_if_index_out_of_bounds"),
    op("TensorListStack", "_ _", "element_dtype", "num_elements"),

    // Datasets
    op("MapDataset", "_ [Targuments]", "_", "f force_synchronous metadata output_shapes output_types preserve_cardinality use_inter_op_parallelism"),
    op("RangeDataset", "_ _ _", "_", "metadata output_shapes output_types replicate_on_split"),
    op("ReduceDataset", "_ [Tstate] [Targuments]", "[output_types]", "Targuments Tstate f output_shapes output_types use_inter_op_parallelism"),
    op("TakeWhileDataset", "_ [Targuments]", "_", "metadata output_shapes output_types predicate"),
    op("TensorSliceDataset", "[Toutput_types]", "_", "is_files metadata output_shapes replicate_on_split"),

    // Checkpoints and diagnostics
    op("Assert", "_ [T]", "", "summarize"),
    op("PrintV2", "_", "", "end output_stream"),
    op("Restore", "_ _", "dt", "preferred_shard"),
    op("RestoreV2", "_ _ _", "[dtypes]", ""),
    op("Save", "_ _ [T]", "", ""),
    op("SaveV2", "_ _ _ [dtypes]", "", ""),
];
