//! The names that code needs: of dialects, of the ops that import and text create themselves, and
//! of the attributes that are not options.

pub const CONST: &str = "tfl.pseudo_const";
pub const QUANTIZED_CONST: &str = "tfl.pseudo_qconst";
pub const SPARSE_CONST: &str = "tfl.pseudo_sparse_const";
pub const SPARSE_QUANTIZED_CONST: &str = "tfl.pseudo_sparse_qconst";
pub const EXTERNAL_CONST: &str = "tfl.external_const";
pub const STABLEHLO_CONST: &str = "stablehlo.constant";
pub const NO_VALUE: &str = "tfl.no_value";
pub const STATS: &str = "quantfork.stats";
pub const CONTROL_NODE: &str = "tfl.control_node";
pub const QUANTIZE: &str = "tfl.quantize";
pub const DEQUANTIZE: &str = "tfl.dequantize";
pub const CUSTOM: &str = "tfl.custom";
pub const UNKNOWN: &str = "tfl.unknown";
pub const CALL: &str = "func.call";
pub const RETURN: &str = "func.return";
pub const YIELD: &str = "tfl.yield";
pub const STABLEHLO_RETURN: &str = "stablehlo.return";

/// What the names of a dialect's ops and attributes start with.
pub mod prefix {
    pub const TFL: &str = "tfl.";
    pub const STABLEHLO: &str = "stablehlo.";
    pub const VHLO: &str = "vhlo.";
}

#[inline]
pub fn is_tfl(name: &[u8]) -> bool {
    name.starts_with(prefix::TFL.as_bytes())
}

#[inline]
pub fn is_stablehlo(name: &[u8]) -> bool {
    name.starts_with(prefix::STABLEHLO.as_bytes())
}

/// Whether `name` belongs to VHLO, the versioned form of StableHLO.
#[inline]
pub fn is_vhlo(name: &[u8]) -> bool {
    name.starts_with(prefix::VHLO.as_bytes())
}

pub mod attribute {
    pub const VALUE: &str = "value";
    pub const QUANT_SPEC: &str = "tfl.quant_spec";
    pub const QUANTIZED_TYPE: &str = "qtype";
    pub const IS_VARIABLE: &str = "tfl.is_variable";
    pub const SPARSITY: &str = "s_param";
    pub const COMPRESSED_DATA: &str = "compressed_data";
    pub const EXTERNAL_BUFFER: &str = "external_buffer";
    pub const BUFFER_INDEX: &str = "buffer_index";
    pub const LAYER_STATS: &str = "layerStats";
    pub const AXIS_STATS: &str = "axisStats";
    pub const AXIS: &str = "axis";
    pub const CUSTOM_CODE: &str = "custom_code";
    pub const CUSTOM_OPTION: &str = "custom_option";
    pub const BUILTIN_CODE: &str = "builtin_code";
    pub const CALLEE: &str = "callee";
    pub const IS_STATELESS: &str = "is_stateless";
    pub const ACTIVATION: &str = "fused_activation_function";
    pub const TOLERANCE: &str = "tolerance";
    pub const LOG_IF_FAILED: &str = "log_if_failed";

    /// What a custom call of StableHLO can say, and its options cannot.
    pub const LAYOUTS_AND_ALIASES: &[&str] =
        &["operand_layouts", "output_operand_aliases", "result_layouts"];

    /// The types of an LSTM's intermediate tensors, in the order of the file.
    pub const INTERMEDIATES: &[&str] = &[
        "input_to_input_intermediate",
        "input_to_forget_intermediate",
        "input_to_cell_intermediate",
        "input_to_output_intermediate",
        "effective_hidden_scale_intermediate",
    ];
}
