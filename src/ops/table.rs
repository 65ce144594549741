//! The op table. An ordinary new op takes its entry in the schema and one row here.

use super::calls::Call;
use super::calls::Shown::{CallingRegion, Name, Region, Regions, Symbol, Symbols};
use super::definition::Count::{Any, Exactly};
use super::definition::Inference::{Bool, SameElement};
use super::definition::{CustomDefault, OpDef, OpRole, ProgramKeys};
use super::names::attribute::*;
use super::names::{self};
use super::syntax::Syntax::{self, Keywords, SameTypeOrFunction, SameTypeOrGeneric};
use super::version::rules;
use crate::schema::tflite::BuiltinOperator::*;
use crate::schema::tflite::*;

const fn op(code: i32, name: &'static str) -> OpDef {
    OpDef::new(name, OpRole::Builtin).code(code)
}

const fn constant(name: &'static str, attributes: &'static [&'static str]) -> OpDef {
    OpDef::new(name, OpRole::Constant).attributes(attributes)
}

const fn terminator(name: &'static str) -> OpDef {
    OpDef::new(name, OpRole::Terminator).variadic("results").results(Exactly(0))
}

const fn custom(code: &'static str) -> OpDef {
    OpDef::new(code, OpRole::Custom).variadic("inputs").results(Any)
}

/// Stands for every builtin code that has no row.
pub static UNKNOWN: OpDef = OpDef::new(names::UNKNOWN, OpRole::UnknownBuiltin)
    .variadic("inputs")
    .results(Any)
    .attributes(&[BUILTIN_CODE]);

/// Of two rows with one code, import takes the first.
#[rustfmt::skip]
pub static OPS: &[OpDef] = &[
    op(ABS, "tfl.abs").operands(&["input"]).version(rules::abs),
    op(ADD, "tfl.add").operands(&["lhs", "rhs"]).commutes().options(&AddOptions).version(rules::add).syntax(SameTypeOrGeneric).inference(SameElement),
    op(ADD_N, "tfl.add_n").variadic("inputs").commutes(),
    op(ARG_MAX, "tfl.arg_max").operands(&["input", "axis"]).options(&ArgMaxOptions).version(rules::arg_max),
    op(ARG_MIN, "tfl.arg_min").operands(&["input", "axis"]).options(&ArgMinOptions).version(rules::arg_min),
    op(ASSIGN_VARIABLE, "tfl.assign_variable").operands(&["resource", "value"]).results(Exactly(0)).writes_resource(),
    op(ATAN2, "tfl.atan2").operands(&["y", "x"]),
    op(AVERAGE_POOL_2D, "tfl.average_pool_2d").operands(&["input"]).options(&Pool2DOptions).version(rules::average_pool_2d),
    op(BATCH_MATMUL, "tfl.batch_matmul").operands(&["lhs", "rhs"]).options(&BatchMatMulOptions).version(rules::batch_matmul),
    op(BATCH_TO_SPACE_ND, "tfl.batch_to_space_nd").operands(&["input", "block_shape", "crops"]).version(rules::batch_to_space_nd),
    op(BIDIRECTIONAL_SEQUENCE_LSTM, "tfl.bidirectional_sequence_lstm").operands(&BIDIRECTIONAL_LSTM_OPERANDS).optional(&BIDIRECTIONAL_LSTM_OPTIONAL).state(&["fw_output_state", "fw_cell_state", "bw_output_state", "bw_cell_state"]).options(&BidirectionalSequenceLSTMOptions).version(rules::bidirectional_sequence_lstm).results(Any).result_names(&["fw_output", "bw_output"]),
    op(BIDIRECTIONAL_SEQUENCE_RNN, "tfl.bidirectional_sequence_rnn").operands(&["input", "fw_weights", "fw_recurrent_weights", "fw_bias", "fw_hidden_state", "bw_weights", "bw_recurrent_weights", "bw_bias", "bw_hidden_state", "aux_input", "fw_aux_weights", "bw_aux_weights"]).optional(&["aux_input", "fw_aux_weights", "bw_aux_weights"]).state(&["fw_hidden_state", "bw_hidden_state"]).options(&BidirectionalSequenceRNNOptions).version(rules::bidirectional_sequence_rnn).results(Any),
    op(BITCAST, "tfl.bitcast").operands(&["input"]),
    op(BITWISE_XOR, "tfl.bitwise_xor").operands(&["lhs", "rhs"]).commutes().inference(SameElement),
    op(BROADCAST_ARGS, "tfl.broadcast_args").operands(&["lhs_shape", "rhs_shape"]),
    op(BROADCAST_TO, "tfl.broadcast_to").operands(&["input", "shape"]).version(rules::broadcast_to),
    op(BUCKETIZE, "tfl.bucketize").operands(&["input"]).options(&BucketizeOptions),
    op(CALL, "tfl.call").variadic("inputs").options(&CallOptions).results(Any).calls(&[Call(CallOptions::SUBGRAPH, Symbol("subgraph"))]),
    op(CALL_ONCE, "tfl.call_once").options(&CallOnceOptions).results(Exactly(0)).calls(&[Call(CallOnceOptions::INIT_SUBGRAPH_INDEX, Name("session_init_function"))]),
    op(CAST, "tfl.cast").operands(&["input"]).version(rules::cast),
    op(CEIL, "tfl.ceil").operands(&["input"]),
    op(COMPLEX_ABS, "tfl.complex_abs").operands(&["input"]),
    op(CONCATENATION, "tfl.concatenation").variadic("values").options(&ConcatenationOptions).version(rules::concatenation),
    op(CONCAT_EMBEDDINGS, "tfl.concat_embeddings").variadic("inputs").options(&ConcatEmbeddingsOptions),
    op(CONV_2D, "tfl.conv_2d").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&Conv2DOptions).version(rules::conv_2d),
    op(CONV_3D, "tfl.conv_3d").operands(&["input", "filter", "bias"]).optional(&["bias"]).options(&Conv3DOptions),
    op(CONV_3D_TRANSPOSE, "tfl.conv_3d_transpose").operands(&["output_shape", "filter", "input", "bias"]).optional(&["bias"]).options(&Conv3DOptions),
    op(COS, "tfl.cos").operands(&["input"]).version(rules::cos),
    op(CUMSUM, "tfl.cumsum").operands(&["input", "axis"]).options(&CumsumOptions),
    op(DELEGATE, "tfl.delegate").variadic("inputs").results(Any),
    op(DENSIFY, "tfl.densify").operands(&["input"]),
    op(DEPTHWISE_CONV_2D, "tfl.depthwise_conv_2d").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&DepthwiseConv2DOptions).version(rules::depthwise_conv_2d),
    op(DEPTH_TO_SPACE, "tfl.depth_to_space").operands(&["input"]).options(&DepthToSpaceOptions).version(rules::depth_to_space),
    op(DEQUANTIZE, "tfl.dequantize").operands(&["input"]).version(rules::dequantize),
    op(DILATE, "tfl.dilate").operands(&["input", "dilations", "padding_value"]),
    op(DIV, "tfl.div").operands(&["lhs", "rhs"]).options(&DivOptions).version(rules::div).syntax(SameTypeOrGeneric).inference(SameElement),
    op(DYNAMIC_UPDATE_SLICE, "tfl.dynamic_update_slice").operands(&["input", "update", "start_indices"]).version(rules::dynamic_update_slice),
    op(ELU, "tfl.elu").operands(&["input"]),
    op(EMBEDDING_LOOKUP, "tfl.embedding_lookup").operands(&["lookup", "value"]).narrow_weights("value").version(rules::embedding_lookup),
    op(EMBEDDING_LOOKUP_SPARSE, "tfl.embedding_lookup_sparse").operands(&["ids", "indices", "dense_shape", "weights", "value"]).options(&EmbeddingLookupSparseOptions),
    op(EQUAL, "tfl.equal").operands(&["lhs", "rhs"]).commutes().version(rules::equal).inference(Bool),
    op(EXP, "tfl.exp").operands(&["input"]).options(&ExpOptions).version(rules::exp),
    op(EXPAND_DIMS, "tfl.expand_dims").operands(&["input", "axis"]).options(&ExpandDimsOptions),
    op(FAKE_QUANT, "tfl.fake_quant").operands(&["input"]).options(&FakeQuantOptions).version(rules::fake_quant),
    op(FILL, "tfl.fill").operands(&["dims", "value"]).version(rules::fill),
    op(FLOOR, "tfl.floor").operands(&["input"]),
    op(FLOOR_DIV, "tfl.floor_div").operands(&["lhs", "rhs"]).version(rules::floor_div).syntax(SameTypeOrGeneric).inference(SameElement),
    op(FLOOR_MOD, "tfl.floor_mod").operands(&["lhs", "rhs"]).version(rules::floor_mod).inference(SameElement),
    op(FULLY_CONNECTED, "tfl.fully_connected").operands(&["input", "filter", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&FullyConnectedOptions).version(rules::fully_connected).results(Any),
    op(GATHER, "tfl.gather").operands(&["params", "indices"]).options(&GatherOptions).version(rules::gather),
    op(GATHER_ND, "tfl.gather_nd").operands(&["params", "indices"]).version(rules::gather_nd),
    op(GELU, "tfl.gelu").operands(&["input"]).options(&GeluOptions).version(rules::gelu),
    op(GREATER, "tfl.greater").operands(&["lhs", "rhs"]).version(rules::greater).syntax(SameTypeOrGeneric).inference(Bool),
    op(GREATER_EQUAL, "tfl.greater_equal").operands(&["lhs", "rhs"]).version(rules::greater_equal).syntax(SameTypeOrGeneric).inference(Bool),
    op(HARD_SWISH, "tfl.hard_swish").operands(&["input"]),
    op(HASHTABLE, "tfl.hashtable").options(&HashtableOptions).opens_resource(),
    op(HASHTABLE_FIND, "tfl.hashtable_find").operands(&["table", "keys", "default_value"]),
    op(HASHTABLE_IMPORT, "tfl.hashtable_import").operands(&["table", "keys", "values"]).results(Exactly(0)).writes_resource(),
    op(HASHTABLE_LOOKUP, "tfl.hashtable_lookup").operands(&["lookup", "keys", "values"]).results(Exactly(2)),
    op(HASHTABLE_SIZE, "tfl.hashtable_size").operands(&["table"]),
    op(IF, "tf.If").operands(&["condition"]).variadic("inputs").options(&IfOptions).results(Any).attributes(&[IS_STATELESS]).demands_flag(IS_STATELESS)
        .calls(&[Call(IfOptions::THEN_SUBGRAPH_INDEX, Symbol("then_branch")), Call(IfOptions::ELSE_SUBGRAPH_INDEX, Symbol("else_branch"))]),
    op(IMAG, "tfl.imag").operands(&["input"]),
    op(L2_NORMALIZATION, "tfl.l2_normalization").operands(&["input"]).options(&L2NormOptions).version(rules::l2_normalization),
    op(L2_POOL_2D, "tfl.l2_pool_2d").operands(&["input"]).options(&Pool2DOptions),
    op(LEAKY_RELU, "tfl.leaky_relu").operands(&["input"]).options(&LeakyReluOptions).version(rules::leaky_relu),
    op(LESS, "tfl.less").operands(&["lhs", "rhs"]).version(rules::less).syntax(SameTypeOrGeneric).inference(Bool),
    op(LESS_EQUAL, "tfl.less_equal").operands(&["lhs", "rhs"]).version(rules::less_equal).syntax(SameTypeOrGeneric).inference(Bool),
    op(LOCAL_RESPONSE_NORMALIZATION, "tfl.local_response_normalization").operands(&["input"]).options(&LocalResponseNormalizationOptions),
    op(LOG, "tfl.log").operands(&["input"]).version(rules::log),
    op(LOGICAL_AND, "tfl.logical_and").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement),
    op(LOGICAL_NOT, "tfl.logical_not").operands(&["input"]),
    op(LOGICAL_OR, "tfl.logical_or").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement),
    op(LOGISTIC, "tfl.logistic").operands(&["input"]).version(rules::logistic),
    op(LOG_SOFTMAX, "tfl.log_softmax").operands(&["input"]).options(&LogSoftmaxOptions).version(rules::log_softmax),
    op(LSH_PROJECTION, "tfl.lsh_projection").operands(&["hash", "input", "weight"]).optional(&["weight"]).options(&LSHProjectionOptions),
    op(LSTM, "tfl.lstm").operands(&LSTM_OPERANDS).optional(&LSTM_OPTIONAL).state(&["output_state", "cell_state"]).options(&LSTMOptions).version(rules::lstm).intermediates().empty_region().variant("tfl.basic_lstm"),
    op(MATRIX_DIAG, "tfl.matrix_diag").operands(&["diagonal"]),
    op(MATRIX_SET_DIAG, "tfl.matrix_set_diag").operands(&["input", "diagonal"]),
    op(MAXIMUM, "tfl.maximum").operands(&["lhs", "rhs"]).commutes().version(rules::maximum).inference(SameElement),
    op(MAX_POOL_2D, "tfl.max_pool_2d").operands(&["input"]).options(&Pool2DOptions).version(rules::max_pool_2d),
    op(MEAN, "tfl.mean").operands(&["input", "axes"]).options(&ReducerOptions).version(rules::mean),
    op(MINIMUM, "tfl.minimum").operands(&["lhs", "rhs"]).commutes().version(rules::minimum).inference(SameElement),
    op(MIRROR_PAD, "tfl.mirror_pad").operands(&["input", "paddings"]).options(&MirrorPadOptions).version(rules::mirror_pad),
    op(MUL, "tfl.mul").operands(&["lhs", "rhs"]).commutes().options(&MulOptions).version(rules::mul).syntax(SameTypeOrGeneric).inference(SameElement),
    op(MULTINOMIAL, "tfl.multinomial").operands(&["logits", "num_samples"]).options(&RandomOptions),
    op(NEG, "tfl.neg").operands(&["input"]).options(&NegOptions),
    op(NON_MAX_SUPPRESSION_V4, "tfl.non_max_suppression_v4").operands(&["boxes", "scores", "max_output_size", "iou_threshold", "score_threshold"]).results(Exactly(2)).result_names(&["selected_indices", "valid_outputs"]),
    op(NON_MAX_SUPPRESSION_V5, "tfl.non_max_suppression_v5").operands(&["boxes", "scores", "max_output_size", "iou_threshold", "score_threshold", "soft_nms_sigma"]).results(Exactly(3)).result_names(&["selected_indices", "selected_scores", "valid_outputs"]),
    op(NOT_EQUAL, "tfl.not_equal").operands(&["lhs", "rhs"]).commutes().version(rules::not_equal).syntax(SameTypeOrGeneric).inference(Bool),
    op(ONE_HOT, "tfl.one_hot").operands(&["indices", "depth", "on_value", "off_value"]).options(&OneHotOptions),
    op(PACK, "tfl.pack").variadic("values").options(&PackOptions).version(rules::pack),
    op(PAD, "tfl.pad").operands(&["input", "paddings"]).options(&PadOptions).version(rules::pad),
    op(PADV2, "tfl.padv2").operands(&["input", "paddings", "constant_values"]).options(&PadV2Options).version(rules::padv2),
    op(PLACEHOLDER_FOR_GREATER_OP_CODES, "tfl.placeholder_for_greater_op_codes").variadic("inputs").results(Any),
    op(POW, "tfl.pow").operands(&["lhs", "rhs"]).syntax(SameTypeOrGeneric).inference(SameElement),
    op(PRELU, "tfl.prelu").operands(&["input", "alpha"]).narrow_weights("alpha").inference(SameElement),
    op(QUANTIZE, "tfl.quantize").operands(&["input"]).version(rules::quantize).attributes(&[QUANTIZED_TYPE]).repeats_result_type_in(QUANTIZED_TYPE),
    op(RANDOM_STANDARD_NORMAL, "tfl.random_standard_normal").operands(&["shape"]).options(&RandomOptions),
    op(RANDOM_UNIFORM, "tfl.random_uniform").operands(&["shape"]).options(&RandomOptions),
    op(RANGE, "tfl.range").operands(&["start", "limit", "delta"]).version(rules::range),
    op(RANK, "tfl.rank").operands(&["input"]),
    op(READ_VARIABLE, "tfl.read_variable").operands(&["resource"]),
    op(REAL, "tfl.real").operands(&["input"]),
    op(REDUCE_ALL, "tfl.reduce_all").operands(&["input", "axes"]).options(&ReducerOptions),
    op(REDUCE_ANY, "tfl.reduce_any").operands(&["input", "axes"]).options(&ReducerOptions),
    op(REDUCE_MAX, "tfl.reduce_max").operands(&["input", "axes"]).options(&ReducerOptions).version(rules::reduce_max),
    op(REDUCE_MIN, "tfl.reduce_min").operands(&["input", "axes"]).options(&ReducerOptions).version(rules::reduce_min),
    op(REDUCE_PROD, "tfl.reduce_prod").operands(&["input", "axes"]).options(&ReducerOptions).version(rules::reduce_prod),
    op(REDUCE_WINDOW, "tfl.reduce_window").operands(&["input", "init_value", "window_shape", "window_strides", "window_dilations"]).options(&ReduceWindowOptions),
    op(RELU, "tfl.relu").operands(&["input"]).version(rules::relu),
    op(RELU6, "tfl.relu6").operands(&["input"]).version(rules::relu6),
    op(RELU_0_TO_1, "tfl.relu_0_to_1").operands(&["input"]),
    op(RELU_N1_TO_1, "tfl.relu_n1_to_1").operands(&["input"]),
    op(RESHAPE, "tfl.reshape").operands(&["input", "shape"]).operand_in_options((&ReshapeOptions, ReshapeOptions::NEW_SHAPE)),
    op(RESIZE_BILINEAR, "tfl.resize_bilinear").operands(&["input", "size"]).options(&ResizeBilinearOptions).version(rules::resize_bilinear),
    op(RESIZE_NEAREST_NEIGHBOR, "tfl.resize_nearest_neighbor").operands(&["input", "size"]).options(&ResizeNearestNeighborOptions).version(rules::resize_nearest_neighbor),
    op(REVERSE_SEQUENCE, "tfl.reverse_sequence").operands(&["input", "seq_lengths"]).options(&ReverseSequenceOptions),
    op(REVERSE_V2, "tfl.reverse_v2").operands(&["input", "axes"]).version(rules::reverse_v2),
    op(RFFT2D, "tfl.rfft2d").operands(&["input", "fft_length"]),
    op(RIGHT_SHIFT, "tfl.right_shift").operands(&["lhs", "rhs"]).inference(SameElement),
    op(RNN, "tfl.rnn").operands(&["input", "weights", "recurrent_weights", "bias", "hidden_state"]).state(&["hidden_state"]).options(&RNNOptions).version(rules::rnn),
    op(ROUND, "tfl.round").operands(&["input"]),
    op(RSQRT, "tfl.rsqrt").operands(&["input"]).version(rules::rsqrt),
    op(SCATTER_ND, "tfl.scatter_nd").operands(&["indices", "updates", "shape"]).options(&ScatterNdOptions),
    op(SEGMENT_SUM, "tfl.segment_sum").operands(&["input", "segment_ids"]),
    op(SELECT, "tfl.select").operands(&["condition", "x", "y"]).options(&SelectOptions).version(rules::select),
    op(SELECT_V2, "tfl.select_v2").operands(&["condition", "x", "y"]).options(&SelectV2Options).version(rules::select_v2),
    op(SHAPE, "tfl.shape").operands(&["input"]).options(&ShapeOptions),
    op(SIGN, "tfl.sign").operands(&["input"]).version(rules::sign),
    op(SIN, "tfl.sin").operands(&["input"]).version(rules::sin),
    op(SKIP_GRAM, "tfl.skip_gram").operands(&["input"]).options(&SkipGramOptions),
    op(SLICE, "tfl.slice").operands(&["input", "begin", "size"]).version(rules::slice),
    op(SOFTMAX, "tfl.softmax").operands(&["input"]).options(&SoftmaxOptions).version(rules::softmax),
    op(SPACE_TO_BATCH_ND, "tfl.space_to_batch_nd").operands(&["input", "block_shape", "paddings"]).version(rules::space_to_batch_nd),
    op(SPACE_TO_DEPTH, "tfl.space_to_depth").operands(&["input"]).options(&SpaceToDepthOptions).version(rules::space_to_depth),
    op(SPARSE_TO_DENSE, "tfl.sparse_to_dense").operands(&["indices", "output_shape", "values", "default_value"]).version(rules::sparse_to_dense),
    op(SPLIT, "tfl.split").operands(&["axis", "input"]).options(&SplitOptions).version(rules::split).results(Any),
    op(SPLIT_V, "tfl.split_v").operands(&["input", "size_splits", "axis"]).options(&SplitVOptions).version(rules::split_v).results(Any),
    op(SQRT, "tfl.sqrt").operands(&["input"]).version(rules::sqrt),
    op(SQUARE, "tfl.square").operands(&["input"]).options(&SquareOptions),
    op(SQUARED_DIFFERENCE, "tfl.squared_difference").operands(&["lhs", "rhs"]).version(rules::squared_difference).syntax(SameTypeOrGeneric).inference(SameElement),
    op(SQUEEZE, "tfl.squeeze").operands(&["input"]).options(&SqueezeOptions).version(rules::squeeze),
    op(STRIDED_SLICE, "tfl.strided_slice").operands(&["input", "begin", "end", "strides"]).options(&StridedSliceOptions).version(rules::strided_slice),
    op(SUB, "tfl.sub").operands(&["lhs", "rhs"]).options(&SubOptions).version(rules::sub).syntax(SameTypeOrGeneric).inference(SameElement),
    op(SUM, "tfl.sum").operands(&["input", "axes"]).options(&ReducerOptions).version(rules::sum),
    op(SVDF, "tfl.svdf").operands(&["input", "feature_weights", "time_weights", "bias", "activation_state"]).optional(&["bias"]).state(&["activation_state"]).options(&SVDFOptions).version(rules::svdf),
    op(TANH, "tfl.tanh").operands(&["input"]).version(rules::tanh),
    op(TILE, "tfl.tile").operands(&["input", "multiples"]).version(rules::tile),
    op(TOPK_V2, "tfl.topk_v2").operands(&["input", "k"]).options(&TopKV2Options).version(rules::topk_v2).results(Exactly(2)).result_names(&["values", "indices"]),
    op(TRANSPOSE, "tfl.transpose").operands(&["input", "perm"]).version(rules::transpose),
    op(TRANSPOSE_CONV, "tfl.transpose_conv").operands(&["output_shape", "filter", "input", "bias"]).optional(&["bias"]).narrow_weights("filter").options(&TransposeConvOptions).version(rules::transpose_conv).omits_absent_last(),
    op(UNIDIRECTIONAL_SEQUENCE_LSTM, "tfl.unidirectional_sequence_lstm").operands(&LSTM_OPERANDS).optional(&LSTM_OPTIONAL).state(&["output_state", "cell_state"]).options(&UnidirectionalSequenceLSTMOptions).version(rules::unidirectional_sequence_lstm).intermediates(),
    op(UNIDIRECTIONAL_SEQUENCE_RNN, "tfl.unidirectional_sequence_rnn").operands(&["input", "weights", "recurrent_weights", "bias", "hidden_state"]).state(&["hidden_state"]).options(&SequenceRNNOptions).version(rules::unidirectional_sequence_rnn),
    op(UNIQUE, "tfl.unique").operands(&["input"]).options(&UniqueOptions).results(Exactly(2)).result_names(&["output", "idx"]),
    op(UNPACK, "tfl.unpack").operands(&["input"]).options(&UnpackOptions).version(rules::unpack).results(Any),
    op(UNSORTED_SEGMENT_MAX, "tfl.unsorted_segment_max").operands(&["input", "segment_ids", "num_segments"]),
    op(UNSORTED_SEGMENT_MIN, "tfl.unsorted_segment_min").operands(&["input", "segment_ids", "num_segments"]),
    op(UNSORTED_SEGMENT_PROD, "tfl.unsorted_segment_prod").operands(&["input", "segment_ids", "num_segments"]),
    op(UNSORTED_SEGMENT_SUM, "tfl.unsorted_segment_sum").operands(&["input", "segment_ids", "num_segments"]),
    op(VAR_HANDLE, "tfl.var_handle").options(&VarHandleOptions).opens_resource(),
    op(WHERE, "tfl.where").operands(&["condition"]).version(rules::where_),
    op(WHILE, "tfl.while").variadic("inputs").options(&WhileOptions).attributes(&[IS_STATELESS]).results(Any)
        .calls(&[Call(WhileOptions::COND_SUBGRAPH_INDEX, CallingRegion), Call(WhileOptions::BODY_SUBGRAPH_INDEX, CallingRegion)]),
    op(ZEROS_LIKE, "tfl.zeros_like").operands(&["input"]).options(&ZerosLikeOptions),

    op(STABLEHLO_ABS, "stablehlo.abs").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_ADD, "stablehlo.add").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_AND, "stablehlo.and").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_BROADCAST_IN_DIM, "stablehlo.broadcast_in_dim").operands(&["input"]).options(&StablehloBroadcastInDimOptions).syntax(Keywords(&[("dims", "broadcast_dimensions")])),
    op(STABLEHLO_CASE, "stablehlo.case").operands(&["index"]).variadic("inputs").ungated().options(&StablehloCaseOptions).results(Any).captures()
        .calls(&[Call(StablehloCaseOptions::BRANCH_SUBGRAPH_INDICES, Regions)]),
    op(STABLEHLO_CBRT, "stablehlo.cbrt").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_CLAMP, "stablehlo.clamp").operands(&["min", "input", "max"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_COMPARE, "stablehlo.compare").operands(&["lhs", "rhs"]).options(&StablehloCompareOptions).syntax(Syntax::Compare),
    op(STABLEHLO_COMPOSITE, "stablehlo.composite").variadic("inputs").ungated().options(&StableHLOCompositeOptions).results(Any).syntax(Syntax::Composite)
        .calls(&[Call(StableHLOCompositeOptions::DECOMPOSITION_SUBGRAPH_INDEX, Symbol("decomposition"))]),
    op(STABLEHLO_CONCATENATE, "stablehlo.concatenate").operands(&["input"]).variadic("inputs").options(&StablehloConcatenateOptions).syntax(Keywords(&[("dim", "dimension")])),
    op(STABLEHLO_CONVERT, "stablehlo.convert").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_CONVOLUTION, "stablehlo.convolution").operands(&["lhs", "rhs"]).options(&StablehloConvolutionOptions).syntax(Syntax::Convolution),
    op(STABLEHLO_COSINE, "stablehlo.cosine").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_CUSTOM_CALL, "stablehlo.custom_call").variadic("inputs").options(&StablehloCustomCallOptions).results(Any).syntax(Syntax::Call("call_target_name"))
        .attributes(&["operand_layouts", "output_operand_aliases", "result_layouts"])
        .calls(&[Call(StablehloCustomCallOptions::CALLED_COMPUTATIONS, Symbols("called_computations"))]),
    op(STABLEHLO_DIVIDE, "stablehlo.divide").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_DOT_GENERAL, "stablehlo.dot_general").operands(&["lhs", "rhs"]).options(&StablehloDotGeneralOptions).syntax(Syntax::DotGeneral),
    op(STABLEHLO_DYNAMIC_SLICE, "stablehlo.dynamic_slice").operands(&["input"]).variadic("start_indices").options(&StablehloDynamicSliceOptions).syntax(Keywords(&[("sizes", "slice_sizes")])),
    op(STABLEHLO_DYNAMIC_UPDATE_SLICE, "stablehlo.dynamic_update_slice").operands(&["input", "update"]).variadic("start_indices").syntax(Keywords(&[])),
    op(STABLEHLO_EXPONENTIAL, "stablehlo.exponential").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_FLOOR, "stablehlo.floor").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_GATHER, "stablehlo.gather").operands(&["input", "start_indices"]).ungated().options(&StablehloGatherOptions),
    op(STABLEHLO_IOTA, "stablehlo.iota").options(&StablehloIotaOptions).syntax(Keywords(&[("dim", "iota_dimension")])),
    op(STABLEHLO_LOG, "stablehlo.log").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_LOGISTIC, "stablehlo.logistic").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_MAXIMUM, "stablehlo.maximum").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_MINIMUM, "stablehlo.minimum").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_MULTIPLY, "stablehlo.multiply").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_NEGATE, "stablehlo.negate").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_OR, "stablehlo.or").operands(&["lhs", "rhs"]).commutes().ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_PAD, "stablehlo.pad").operands(&["input", "padding_value"]).ungated().options(&StablehloPadOptions)
        .syntax(Keywords(&[("low", "edge_padding_low"), ("high", "edge_padding_high"), ("interior", "interior_padding")])),
    op(STABLEHLO_POWER, "stablehlo.power").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_REDUCE, "stablehlo.reduce").operands(&["input", "init_value"]).variadic("others").options(&StablehloReduceOptions).results(Any).syntax(Syntax::Reduce)
        .calls(&[Call(StablehloReduceOptions::BODY_SUBGRAPH_INDEX, Region)]),
    op(STABLEHLO_REDUCE_WINDOW, "stablehlo.reduce_window").operands(&["input", "init_value"]).variadic("others").ungated().options(&StablehloReduceWindowOptions).results(Any)
        .calls(&[Call(StablehloReduceWindowOptions::BODY_SUBGRAPH_INDEX, Region)]),
    op(STABLEHLO_REMAINDER, "stablehlo.remainder").operands(&["lhs", "rhs"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_RESHAPE, "stablehlo.reshape").operands(&["input"]).syntax(Keywords(&[])),
    op(STABLEHLO_RNG_BIT_GENERATOR, "stablehlo.rng_bit_generator").operands(&["initial_state"]).ungated().options(&StablehloRngBitGeneratorOptions).results(Exactly(2)).result_names(&["output_state", "output"])
        .syntax(Keywords(&[("algorithm", "rng_algorithm")])),
    op(STABLEHLO_RSQRT, "stablehlo.rsqrt").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_SCATTER, "stablehlo.scatter").operands(&["input", "scatter_indices", "updates"]).variadic("others").ungated().options(&StablehloScatterOptions).results(Any)
        .calls(&[Call(StablehloScatterOptions::UPDATE_COMPUTATION_SUBGRAPH_INDEX, Region)]),
    op(STABLEHLO_SELECT, "stablehlo.select").operands(&["condition", "on_true", "on_false"]).syntax(Syntax::Select),
    op(STABLEHLO_SHIFT_LEFT, "stablehlo.shift_left").operands(&["lhs", "rhs"]).ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_SLICE, "stablehlo.slice").operands(&["input"]).options(&StablehloSliceOptions).syntax(Syntax::Slice),
    op(STABLEHLO_SORT, "stablehlo.sort").operands(&["input"]).variadic("inputs").options(&StablehloSortOptions).results(Any)
        .calls(&[Call(StablehloSortOptions::COMPARATOR_SUBGRAPH_INDEX, Region)]),
    op(STABLEHLO_SUBTRACT, "stablehlo.subtract").operands(&["lhs", "rhs"]).ungated().syntax(SameTypeOrFunction),
    op(STABLEHLO_TANH, "stablehlo.tanh").operands(&["input"]).syntax(SameTypeOrFunction),
    op(STABLEHLO_TRANSPOSE, "stablehlo.transpose").operands(&["input"]).options(&StablehloTransposeOptions).syntax(Keywords(&[("dims", "permutation")])),
    op(STABLEHLO_WHILE, "stablehlo.while").variadic("inputs").options(&StablehloWhileOptions).results(Any).syntax(Syntax::While)
        .calls(&[Call(StablehloWhileOptions::COND_SUBGRAPH_INDEX, Region), Call(StablehloWhileOptions::BODY_SUBGRAPH_INDEX, Region)]),

    op(LSTM, "tfl.basic_lstm").operands(&["input", "previous_output", "weights", "bias", "previous_state"]).options(&LSTMOptions).version(rules::lstm).undeclared("asymmetric_quantize_inputs")
        .when((LSTMOptions::KERNEL_TYPE, LSTMKernelType::BASIC))
        .defaults(&[(LSTMOptions::FUSED_ACTIVATION_FUNCTION, ActivationFunctionType::TANH)]).intermediates()
        .results(Exactly(4)).result_names(&["activ_output", "state_output", "concat_temp", "activ_temp"]),
    op(IF, "tfl.if").operands(&["condition"]).options(&IfOptions).results(Any).captures()
        .calls(&[Call(IfOptions::THEN_SUBGRAPH_INDEX, CallingRegion), Call(IfOptions::ELSE_SUBGRAPH_INDEX, CallingRegion)]),

    OpDef::new(names::CUSTOM, OpRole::Custom).variadic("inputs").code(CUSTOM).results(Any).attributes(&[CUSTOM_CODE, CUSTOM_OPTION]),
    OpDef::new("tfl.NumericVerify", OpRole::NamedCustom).operands(&["input", "reference"]).attributes(&[TOLERANCE, LOG_IF_FAILED])
        .written_as("NumericVerify", &[(TOLERANCE, CustomDefault::Float(0.1)), (LOG_IF_FAILED, CustomDefault::Bool(false))]),
    OpDef::new("tfl.custom_tf", OpRole::CustomTf).variadic("inputs").results(Any),
    OpDef::new(names::NO_VALUE, OpRole::NoValue).attributes(&[VALUE]),
    OpDef::new(names::STATS, OpRole::Stats).operands(&["input"]).attributes(&[LAYER_STATS, AXIS_STATS, AXIS]),
    OpDef::new(names::CONTROL_NODE, OpRole::ControlNode).variadic("tokens").results(Any).syntax(Syntax::ControlNode),
    OpDef::new(names::CALL, OpRole::Call).variadic("inputs").results(Any).attributes(&[CALLEE]).syntax(Syntax::Call(CALLEE)),
    OpDef::new(names::EXTERNAL_CONST, OpRole::ExternalConstant).attributes(&[BUFFER_INDEX, EXTERNAL_BUFFER]),

    constant(names::CONST, &[VALUE]).shown_last().complex_as_proto(),
    constant(names::QUANTIZED_CONST, &[QUANTIZED_TYPE, VALUE]),
    constant(names::SPARSE_CONST, &[VALUE, SPARSITY, COMPRESSED_DATA]),
    constant(names::SPARSE_QUANTIZED_CONST, &[QUANTIZED_TYPE, VALUE, SPARSITY, COMPRESSED_DATA]),
    constant(names::STABLEHLO_CONST, &[VALUE]).shown_last().syntax(Syntax::Constant),
    constant("arith.constant", &[VALUE]).syntax(Syntax::Constant),
    constant("tf.Const", &[VALUE]),

    terminator(names::RETURN).syntax(Syntax::Return),
    terminator(names::STABLEHLO_RETURN).syntax(Syntax::Return),
    terminator(names::YIELD),
];

/// The custom ops that anything is known about, by their codes. The IR shows each as `tfl.custom`.
#[rustfmt::skip]
pub static CUSTOM_OPS: &[OpDef] = &[
    custom("DISPATCH_OP").program(ProgramKeys { offset: "bytecode_offset", size: "bytecode_size" }),

    // StableHLO ops that have no builtin code.
    custom("stablehlo.all_reduce").needs_regions(),
    custom("stablehlo.dynamic_conv").options(&StablehloConvolutionOptions),
    custom("stablehlo.dynamic_gather").options(&StablehloGatherOptions),
    custom("stablehlo.if").needs_regions(),
    custom("stablehlo.map").needs_regions(),
    custom("stablehlo.reduce_scatter").needs_regions(),
    custom("stablehlo.select_and_scatter").needs_regions(),
];

#[rustfmt::skip]
const BIDIRECTIONAL_LSTM_OPERANDS: [&str; 48] = [
    "input", "fw_input_to_input_weights", "fw_input_to_forget_weights",
    "fw_input_to_cell_weights", "fw_input_to_output_weights",
    "fw_recurrent_to_input_weights", "fw_recurrent_to_forget_weights",
    "fw_recurrent_to_cell_weights", "fw_recurrent_to_output_weights",
    "fw_cell_to_input_weights", "fw_cell_to_forget_weights", "fw_cell_to_output_weights",
    "fw_input_gate_bias", "fw_forget_gate_bias", "fw_cell_bias", "fw_output_gate_bias",
    "fw_projection_weights", "fw_projection_bias", "bw_input_to_input_weights",
    "bw_input_to_forget_weights", "bw_input_to_cell_weights", "bw_input_to_output_weights",
    "bw_recurrent_to_input_weights", "bw_recurrent_to_forget_weights",
    "bw_recurrent_to_cell_weights", "bw_recurrent_to_output_weights",
    "bw_cell_to_input_weights", "bw_cell_to_forget_weights", "bw_cell_to_output_weights",
    "bw_input_gate_bias", "bw_forget_gate_bias", "bw_cell_bias", "bw_output_gate_bias",
    "bw_projection_weights", "bw_projection_bias", "fw_output_state", "fw_cell_state",
    "bw_output_state", "bw_cell_state", "aux_input", "fw_aux_input_to_input_weights",
    "fw_aux_input_to_forget_weights", "fw_aux_input_to_cell_weights",
    "fw_aux_input_to_output_weights", "bw_aux_input_to_input_weights",
    "bw_aux_input_to_forget_weights", "bw_aux_input_to_cell_weights",
    "bw_aux_input_to_output_weights",
];

#[rustfmt::skip]
const BIDIRECTIONAL_LSTM_OPTIONAL: [&str; 25] = [
    "fw_input_to_input_weights", "fw_recurrent_to_input_weights", "fw_cell_to_input_weights",
    "fw_cell_to_forget_weights", "fw_cell_to_output_weights", "fw_input_gate_bias",
    "fw_projection_weights", "fw_projection_bias", "bw_input_to_input_weights",
    "bw_recurrent_to_input_weights", "bw_cell_to_input_weights", "bw_cell_to_forget_weights",
    "bw_cell_to_output_weights", "bw_input_gate_bias", "bw_projection_weights",
    "bw_projection_bias", "aux_input", "fw_aux_input_to_input_weights",
    "fw_aux_input_to_forget_weights", "fw_aux_input_to_cell_weights",
    "fw_aux_input_to_output_weights", "bw_aux_input_to_input_weights",
    "bw_aux_input_to_forget_weights", "bw_aux_input_to_cell_weights",
    "bw_aux_input_to_output_weights",
];

#[rustfmt::skip]
const LSTM_OPERANDS: [&str; 24] = [
    "input", "input_to_input_weights", "input_to_forget_weights", "input_to_cell_weights",
    "input_to_output_weights", "recurrent_to_input_weights", "recurrent_to_forget_weights",
    "recurrent_to_cell_weights", "recurrent_to_output_weights", "cell_to_input_weights",
    "cell_to_forget_weights", "cell_to_output_weights", "input_gate_bias",
    "forget_gate_bias", "cell_bias", "output_gate_bias", "projection_weights",
    "projection_bias", "output_state", "cell_state", "input_layer_norm_coefficients",
    "forget_layer_norm_coefficients", "cell_layer_norm_coefficients",
    "output_layer_norm_coefficients",
];

#[rustfmt::skip]
const LSTM_OPTIONAL: [&str; 12] = [
    "input_to_input_weights", "recurrent_to_input_weights", "cell_to_input_weights",
    "cell_to_forget_weights", "cell_to_output_weights", "input_gate_bias",
    "projection_weights", "projection_bias", "input_layer_norm_coefficients",
    "forget_layer_norm_coefficients", "cell_layer_norm_coefficients",
    "output_layer_norm_coefficients",
];
