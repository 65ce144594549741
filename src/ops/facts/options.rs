//! How the dialects show each field of an options table.

use super::names::attribute;
use crate::model::schema::{FieldDef, TableDef, tflite};

/// How one field of one table becomes an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionDef {
    pub presence: Presence,
    pub form: Form,
    /// The attribute's name, where it is not the field's.
    pub name: Option<&'static str>,
}

/// When the attribute is there.
///
/// A field that is added to an existing table must not be required, since stored text lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// Text may leave it out.
    Defaulted,
    /// Text may leave it out, and an operator without an options table does not show it.
    Optional,
    /// Text leaves it out if it has this value. A list is left out if every element has it.
    Unsaid(i64),
    /// It is no attribute of its own. Where it differs from what export derives, a record keeps it.
    Hidden,
    /// It is no attribute, since it is the element type of this result.
    ResultType(usize),
}

/// What the attribute looks like, beyond what the field's type says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// A list with an entry for each dimension of the window. Export gives the same number of
    /// dimensions to the op's other lists, where text leaves them out.
    Window,
    /// A matrix with a low and a high number for each dimension of the window.
    Pairs,
    /// A number that VHLO spells as an enum.
    ApiVersion,
    /// A dictionary with the entries of a flexbuffer map.
    Dictionary,
}

const REQUIRED: OptionDef = present(Presence::Required);
const DEFAULTED: OptionDef = present(Presence::Defaulted);
const OPTIONAL: OptionDef = present(Presence::Optional);
pub(super) const HIDDEN: OptionDef = present(Presence::Hidden);

const fn present(presence: Presence) -> OptionDef {
    OptionDef { presence, form: Form::Plain, name: None }
}

const fn unsaid(value: i64) -> OptionDef {
    present(Presence::Unsaid(value))
}

const fn result_type(index: usize) -> OptionDef {
    present(Presence::ResultType(index))
}

impl OptionDef {
    const fn form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    const fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// The name of the attribute that shows `field`, which this describes.
    pub fn attribute(self, field: &FieldDef) -> &'static str {
        self.name.unwrap_or(field.name)
    }
}

macro_rules! option_defs {
    ($($table:ident { $($field:ident: $def:expr),+ $(,)? })*) => {
        /// A field that is not listed is required, and has the plain form.
        pub(super) fn option_def(table: &TableDef, field: &FieldDef) -> OptionDef {
            use Form::*;
            $(if *table == tflite::$table {
                return match field.slot {
                    $(tflite::$table::$field => $def,)+
                    _ => REQUIRED,
                };
            })*
            REQUIRED
        }
    };
}

option_defs! {
    AddOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED, POT_SCALE_INT16: HIDDEN }
    ArgMaxOptions { OUTPUT_TYPE: result_type(0) }
    ArgMinOptions { OUTPUT_TYPE: result_type(0) }
    BatchMatMulOptions { ADJ_X: OPTIONAL, ADJ_Y: OPTIONAL, ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL }
    BidirectionalSequenceLSTMOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        CELL_CLIP: OPTIONAL,
        PROJ_CLIP: OPTIONAL,
        MERGE_OUTPUTS: DEFAULTED,
        TIME_MAJOR: DEFAULTED,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
    }
    BidirectionalSequenceRNNOptions {
        TIME_MAJOR: DEFAULTED,
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        MERGE_OUTPUTS: DEFAULTED,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
    }
    BucketizeOptions { BOUNDARIES: DEFAULTED }
    ConcatEmbeddingsOptions {
        NUM_COLUMNS_PER_CHANNEL: DEFAULTED,
        EMBEDDING_DIM_PER_CHANNEL: DEFAULTED,
    }
    ConcatenationOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED }
    Conv2DOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        DILATION_W_FACTOR: DEFAULTED,
        DILATION_H_FACTOR: DEFAULTED,
        QUANTIZED_BIAS_TYPE: HIDDEN,
    }
    Conv3DOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        DILATION_D_FACTOR: DEFAULTED,
        DILATION_W_FACTOR: DEFAULTED,
        DILATION_H_FACTOR: DEFAULTED,
    }
    CumsumOptions { EXCLUSIVE: OPTIONAL, REVERSE: OPTIONAL }
    DepthwiseConv2DOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        DILATION_W_FACTOR: DEFAULTED,
        DILATION_H_FACTOR: DEFAULTED,
    }
    DivOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED }
    FakeQuantOptions { NARROW_RANGE: DEFAULTED }
    FullyConnectedOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        WEIGHTS_FORMAT: DEFAULTED,
        KEEP_NUM_DIMS: DEFAULTED,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
        QUANTIZED_BIAS_TYPE: HIDDEN,
        QUANT_SPEC: unsaid(0).form(Dictionary).named(attribute::QUANT_SPEC),
    }
    GatherOptions { BATCH_DIMS: OPTIONAL }
    GeluOptions { APPROXIMATE: OPTIONAL }
    L2NormOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED }
    LSTMOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        CELL_CLIP: OPTIONAL,
        PROJ_CLIP: OPTIONAL,
        KERNEL_TYPE: OPTIONAL,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
    }
    MulOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED }
    Pool2DOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED }
    RNNOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED, ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL }
    RandomOptions { SEED: OPTIONAL, SEED2: OPTIONAL }
    ReducerOptions { KEEP_DIMS: DEFAULTED }
    ResizeBilinearOptions {
        NEW_HEIGHT: HIDDEN,
        NEW_WIDTH: HIDDEN,
        ALIGN_CORNERS: DEFAULTED,
        HALF_PIXEL_CENTERS: OPTIONAL,
    }
    ResizeNearestNeighborOptions { ALIGN_CORNERS: DEFAULTED, HALF_PIXEL_CENTERS: OPTIONAL }
    SVDFOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED, ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL }
    SequenceRNNOptions {
        TIME_MAJOR: DEFAULTED,
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
    }
    ShapeOptions { OUT_TYPE: result_type(0) }
    SkipGramOptions { INCLUDE_ALL_NGRAMS: DEFAULTED }
    SqueezeOptions { SQUEEZE_DIMS: OPTIONAL }
    StableHLOCompositeOptions {
        COMPOSITE_ATTRIBUTES: HIDDEN,
        COMPOSITE_ATTRIBUTES_FORMAT: HIDDEN,
        VERSION: unsaid(0),
    }
    StablehloCompareOptions { COMPARE_TYPE: unsaid(0) }
    StablehloConvolutionOptions {
        WINDOW_STRIDES: unsaid(1),
        PADDING: unsaid(0).form(Pairs),
        LHS_DILATION: unsaid(1),
        RHS_DILATION: unsaid(1),
        WINDOW_REVERSAL: unsaid(0),
        INPUT_SPATIAL_DIMENSIONS: REQUIRED.form(Window),
        PRECISION_CONFIG: unsaid(0),
    }
    StablehloCustomCallOptions {
        HAS_SIDE_EFFECT: unsaid(0),
        BACKEND_CONFIG: unsaid(0),
        API_VERSION: unsaid(1).form(ApiVersion),
        CUSTOM_ATTRIBUTES: HIDDEN,
    }
    StablehloDotGeneralOptions { PRECISION_CONFIG: unsaid(0) }
    StablehloGatherOptions { INDICES_ARE_SORTED: unsaid(0) }
    StablehloReduceWindowOptions {
        WINDOW_DIMENSIONS: REQUIRED.form(Window),
        WINDOW_STRIDES: unsaid(1),
        BASE_DILATIONS: unsaid(1),
        WINDOW_DILATIONS: unsaid(1),
        PADDING: unsaid(0).form(Pairs),
    }
    StablehloRngBitGeneratorOptions { ALGORITHM: REQUIRED.named("rng_algorithm") }
    StablehloScatterOptions { INDICES_ARE_SORTED: unsaid(0), UNIQUE_INDICES: unsaid(0) }
    StablehloSortOptions { DIMENSION: unsaid(-1), IS_STABLE: unsaid(0) }
    StridedSliceOptions { OFFSET: DEFAULTED }
    SubOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED, POT_SCALE_INT16: HIDDEN }
    TransposeConvOptions { FUSED_ACTIVATION_FUNCTION: DEFAULTED, QUANTIZED_BIAS_TYPE: HIDDEN }
    UnidirectionalSequenceLSTMOptions {
        FUSED_ACTIVATION_FUNCTION: DEFAULTED,
        CELL_CLIP: OPTIONAL,
        PROJ_CLIP: OPTIONAL,
        TIME_MAJOR: DEFAULTED,
        ASYMMETRIC_QUANTIZE_INPUTS: OPTIONAL,
        DIAGONAL_RECURRENT_TENSORS: OPTIONAL,
    }
    UniqueOptions { IDX_OUT_TYPE: result_type(1) }
    VarHandleOptions { CONTAINER: DEFAULTED, SHARED_NAME: DEFAULTED }
}
