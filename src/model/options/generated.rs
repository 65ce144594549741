//! Generated from `schema/model.fbs` by `cargo run --example generate-schema`. Do not edit.

// The schema declares more than the rules read.
#![allow(dead_code)]

use super::field::{ElementType, List, enums, tables};
use crate::base::Bytes;

tables! {
    Conv2DOptions { 0 padding: Padding, 1 stride_w: i64, 2 stride_h: i64, 3 fused_activation_function: ActivationFunctionType, 4 dilation_w_factor: i64, 5 dilation_h_factor: i64, 6 quantized_bias_type: ElementType }
    DepthwiseConv2DOptions { 0 padding: Padding, 1 stride_w: i64, 2 stride_h: i64, 3 depth_multiplier: i64, 4 fused_activation_function: ActivationFunctionType, 5 dilation_w_factor: i64, 6 dilation_h_factor: i64 }
    ConcatEmbeddingsOptions { 0 num_channels: i64, 1 num_columns_per_channel: List<i64>, 2 embedding_dim_per_channel: List<i64> }
    LSHProjectionOptions { 0 r#type: LSHProjectionType }
    Pool2DOptions { 0 padding: Padding, 1 stride_w: i64, 2 stride_h: i64, 3 filter_width: i64, 4 filter_height: i64, 5 fused_activation_function: ActivationFunctionType }
    SVDFOptions { 0 rank: i64, 1 fused_activation_function: ActivationFunctionType, 2 asymmetric_quantize_inputs: bool }
    RNNOptions { 0 fused_activation_function: ActivationFunctionType, 1 asymmetric_quantize_inputs: bool }
    FullyConnectedOptions { 0 fused_activation_function: ActivationFunctionType, 1 weights_format: FullyConnectedOptionsWeightsFormat, 2 keep_num_dims: bool, 3 asymmetric_quantize_inputs: bool, 4 quantized_bias_type: ElementType, 5 quant_spec: Option<Bytes> }
    SoftmaxOptions { 0 beta: f32 }
    ConcatenationOptions { 0 axis: i64, 1 fused_activation_function: ActivationFunctionType }
    AddOptions { 0 fused_activation_function: ActivationFunctionType, 1 pot_scale_int16: bool }
    L2NormOptions { 0 fused_activation_function: ActivationFunctionType }
    LocalResponseNormalizationOptions { 0 radius: i64, 1 bias: f32, 2 alpha: f32, 3 beta: f32 }
    LSTMOptions { 0 fused_activation_function: ActivationFunctionType, 1 cell_clip: f32, 2 proj_clip: f32, 3 kernel_type: LSTMKernelType, 4 asymmetric_quantize_inputs: bool }
    ResizeBilinearOptions { 0 new_height: i64, 1 new_width: i64, 2 align_corners: bool, 3 half_pixel_centers: bool }
    CallOptions { 0 subgraph: i64 }
    ReshapeOptions { 0 new_shape: List<i64> }
    SkipGramOptions { 0 ngram_size: i64, 1 max_skip_size: i64, 2 include_all_ngrams: bool }
    SpaceToDepthOptions { 0 block_size: i64 }
    EmbeddingLookupSparseOptions { 0 combiner: CombinerType }
    MulOptions { 0 fused_activation_function: ActivationFunctionType }
    GatherOptions { 0 axis: i64, 1 batch_dims: i64 }
    ReducerOptions { 0 keep_dims: bool }
    SubOptions { 0 fused_activation_function: ActivationFunctionType, 1 pot_scale_int16: bool }
    DivOptions { 0 fused_activation_function: ActivationFunctionType }
    SqueezeOptions { 0 squeeze_dims: List<i64> }
    SequenceRNNOptions { 0 time_major: bool, 1 fused_activation_function: ActivationFunctionType, 2 asymmetric_quantize_inputs: bool }
    StridedSliceOptions { 0 begin_mask: i64, 1 end_mask: i64, 2 ellipsis_mask: i64, 3 new_axis_mask: i64, 4 shrink_axis_mask: i64, 5 offset: bool }
    SplitOptions { 0 num_splits: i64 }
    CastOptions { 0 in_data_type: ElementType, 1 out_data_type: ElementType }
    ArgMaxOptions { 0 output_type: ElementType }
    TransposeConvOptions { 0 padding: Padding, 1 stride_w: i64, 2 stride_h: i64, 3 fused_activation_function: ActivationFunctionType, 4 quantized_bias_type: ElementType }
    SparseToDenseOptions { 0 validate_indices: bool }
    ShapeOptions { 0 out_type: ElementType }
    ArgMinOptions { 0 output_type: ElementType }
    FakeQuantOptions { 0 min: f32, 1 max: f32, 2 num_bits: i64, 3 narrow_range: bool }
    PackOptions { 0 values_count: i64, 1 axis: i64 }
    OneHotOptions { 0 axis: i64 }
    UnpackOptions { 0 num: i64, 1 axis: i64 }
    BidirectionalSequenceLSTMOptions { 0 fused_activation_function: ActivationFunctionType, 1 cell_clip: f32, 2 proj_clip: f32, 3 merge_outputs: bool, 4 time_major: bool, 5 asymmetric_quantize_inputs: bool }
    BidirectionalSequenceRNNOptions { 0 time_major: bool, 1 fused_activation_function: ActivationFunctionType, 2 merge_outputs: bool, 3 asymmetric_quantize_inputs: bool }
    UnidirectionalSequenceLSTMOptions { 0 fused_activation_function: ActivationFunctionType, 1 cell_clip: f32, 2 proj_clip: f32, 3 time_major: bool, 4 asymmetric_quantize_inputs: bool, 5 diagonal_recurrent_tensors: bool }
    ResizeNearestNeighborOptions { 0 align_corners: bool, 1 half_pixel_centers: bool }
    LeakyReluOptions { 0 alpha: f32 }
    MirrorPadOptions { 0 mode: MirrorPadMode }
    SplitVOptions { 0 num_splits: i64 }
    UniqueOptions { 0 idx_out_type: ElementType }
    ReverseSequenceOptions { 0 seq_dim: i64, 1 batch_dim: i64 }
    IfOptions { 0 then_subgraph_index: i64, 1 else_subgraph_index: i64 }
    WhileOptions { 0 cond_subgraph_index: i64, 1 body_subgraph_index: i64 }
    DepthToSpaceOptions { 0 block_size: i64 }
    BatchMatMulOptions { 0 adj_x: bool, 1 adj_y: bool, 2 asymmetric_quantize_inputs: bool }
    CumsumOptions { 0 exclusive: bool, 1 reverse: bool }
    CallOnceOptions { 0 init_subgraph_index: i64 }
    Conv3DOptions { 0 padding: Padding, 1 stride_d: i64, 2 stride_w: i64, 3 stride_h: i64, 4 fused_activation_function: ActivationFunctionType, 5 dilation_d_factor: i64, 6 dilation_w_factor: i64, 7 dilation_h_factor: i64 }
    HashtableOptions { 0 table_id: i64, 1 key_dtype: ElementType, 2 value_dtype: ElementType }
    VarHandleOptions { 0 container: Option<Bytes>, 1 shared_name: Option<Bytes> }
    RandomOptions { 0 seed: i64, 1 seed2: i64 }
    BucketizeOptions { 0 boundaries: List<f32> }
    GeluOptions { 0 approximate: bool }
    StablehloConcatenateOptions { 0 dimension: i64 }
    StablehloBroadcastInDimOptions { 0 broadcast_dimensions: List<i64> }
    StablehloSliceOptions { 0 start_indices: List<i64>, 1 limit_indices: List<i64>, 2 strides: List<i64> }
    StablehloConvolutionOptions { 0 window_strides: List<i64>, 1 padding: List<i64>, 2 lhs_dilation: List<i64>, 3 rhs_dilation: List<i64>, 4 window_reversal: List<i64>, 5 input_batch_dimension: i64, 6 input_feature_dimension: i64, 7 input_spatial_dimensions: List<i64>, 8 kernel_input_feature_dimension: i64, 9 kernel_output_feature_dimension: i64, 10 kernel_spatial_dimensions: List<i64>, 11 output_batch_dimension: i64, 12 output_feature_dimension: i64, 13 output_spatial_dimensions: List<i64>, 14 feature_group_count: i64, 15 batch_group_count: i64, 16 precision_config: List<i64> }
    StablehloCustomCallOptions { 0 call_target_name: Option<Bytes>, 1 has_side_effect: bool, 2 backend_config: Option<Bytes>, 3 api_version: i64, 4 called_computations: List<i64>, 5 custom_attributes: Option<Bytes> }
    StablehloReduceOptions { 0 dimensions: List<i64>, 1 body_subgraph_index: i64 }
    StablehloScatterOptions { 0 indices_are_sorted: bool, 1 update_window_dims: List<i64>, 2 inserted_window_dims: List<i64>, 3 scatter_dims_to_operand_dims: List<i64>, 4 index_vector_dim: i64, 5 unique_indices: bool, 6 update_computation_subgraph_index: i64 }
    StablehloCompareOptions { 0 comparison_direction: StablehloComparisonDirection, 1 compare_type: StablehloComparisonType }
    StablehloDynamicSliceOptions { 0 slice_sizes: List<i64> }
    StablehloPadOptions { 0 edge_padding_low: List<i64>, 1 edge_padding_high: List<i64>, 2 interior_padding: List<i64> }
    StablehloIotaOptions { 0 iota_dimension: i64 }
    StablehloDotGeneralOptions { 0 lhs_batching_dimensions: List<i64>, 1 rhs_batching_dimensions: List<i64>, 2 lhs_contracting_dimensions: List<i64>, 3 rhs_contracting_dimensions: List<i64>, 4 precision_config: List<i64> }
    StablehloReduceWindowOptions { 0 window_dimensions: List<i64>, 1 window_strides: List<i64>, 2 base_dilations: List<i64>, 3 window_dilations: List<i64>, 4 padding: List<i64>, 5 body_subgraph_index: i64 }
    StablehloSortOptions { 0 dimension: i64, 1 is_stable: bool, 2 comparator_subgraph_index: i64 }
    StablehloWhileOptions { 0 cond_subgraph_index: i64, 1 body_subgraph_index: i64 }
    StablehloGatherOptions { 0 offset_dims: List<i64>, 1 collapsed_slice_dims: List<i64>, 2 start_index_map: List<i64>, 3 index_vector_dim: i64, 4 slice_sizes: List<i64>, 5 indices_are_sorted: bool }
    StablehloTransposeOptions { 0 permutation: List<i64> }
    StablehloRngBitGeneratorOptions { 0 algorithm: RngAlgorithm }
    ReduceWindowOptions { 0 reduce_function: ReduceWindowFunction }
    StableHLOCompositeOptions { 0 name: Option<Bytes>, 1 decomposition_subgraph_index: i64, 2 composite_attributes: Option<Bytes>, 3 composite_attributes_format: CustomOptionsFormat, 4 version: i64 }
    StablehloCaseOptions { 0 branch_subgraph_indices: List<i64> }
}

enums! {
    ActivationFunctionType { None = 0, Relu = 1, ReluN1To1 = 2, Relu6 = 3, Tanh = 4, SignBit = 5 }
    CombinerType { Sum = 0, Mean = 1, Sqrtn = 2 }
    CustomOptionsFormat { Flexbuffers = 0 }
    FullyConnectedOptionsWeightsFormat { Default = 0, Shuffled4x16int8 = 1 }
    LSHProjectionType { Unknown = 0, Sparse = 1, Dense = 2 }
    LSTMKernelType { Full = 0, Basic = 1 }
    MirrorPadMode { Reflect = 0, Symmetric = 1 }
    Padding { Same = 0, Valid = 1 }
    ReduceWindowFunction { Unsupported = 0, Add = 1, Mul = 2, Minimum = 3, Maximum = 4, All = 5, Any = 6 }
    RngAlgorithm { Default = 0, Philox = 1, Threefry = 2 }
    StablehloComparisonDirection { StablehloComparisonDirectionEq = 0, StablehloComparisonDirectionNe = 1, StablehloComparisonDirectionGe = 2, StablehloComparisonDirectionGt = 3, StablehloComparisonDirectionLe = 4, StablehloComparisonDirectionLt = 5 }
    StablehloComparisonType { StablehloComparisonTypeNotype = 0, StablehloComparisonTypeFloat = 1, StablehloComparisonTypeFloatTotalOrder = 2, StablehloComparisonTypeSigned = 3, StablehloComparisonTypeUnsigned = 4 }
}
