//! An operator's options, as its kernel sees them: without a table, each is zero.

use super::op::Op;
use super::violation::{Step, fault};
use crate::model::flexbuffer::{self, Value};
use crate::model::options::{ActivationFunctionType, ElementType, OptionField, OptionTable};
use crate::model::schema::Table;

impl<'a> Op<'a> {
    /// The options as a struct, such as `Conv2DOptions`.
    #[inline]
    pub fn options<T: OptionTable>(&self) -> T {
        self.operator.options_as()
    }

    /// The table that the op's row names, if the operator has it.
    #[inline]
    pub fn options_table(&self) -> Option<&'a Table> {
        self.operator.options_table().filter(|table| Some(table.def()) == self.def.options)
    }

    /// The options of a custom op that keeps them in a flexbuffer.
    pub fn custom_options(&self) -> Step<Value> {
        let bytes = self.operator.custom_options().map(|data| data.bytes()).unwrap_or_default();
        flexbuffer::decode(&bytes).map_err(|_| fault!(Option, "its options are no flexbuffer"))
    }

    /// The indices of the subgraphs that it runs.
    pub fn subgraph_indices(&self) -> Vec<i64> {
        let Some(table) = self.options_table() else { return Vec::new() };
        self.def.calls.iter().flat_map(|call| call.indices(table)).collect()
    }

    /// An option that the tables of several ops have under one name. `None` if this op's has not.
    pub(super) fn shared<T: OptionField>(&self, name: &'static str) -> Option<T> {
        let slot = self.def.options?.field(name)?.slot;
        Some(self.options_table().map_or_else(|| T::zero(name), |table| T::read(table, slot)))
    }
}

/// The options that a family of ops has in common, each in a table of its own.
impl Op<'_> {
    /// `None` for an op that cannot have a fused activation.
    pub fn activation_option(&self) -> Option<ActivationFunctionType> {
        self.shared("fused_activation_function")
    }

    /// The fused activation, if it has one.
    pub fn activation(&self) -> Option<ActivationFunctionType> {
        self.activation_option().filter(|&activation| activation != ActivationFunctionType::None)
    }

    /// The type that a layer names for its bias. `FLOAT32` means that it names none.
    pub fn bias_type(&self) -> ElementType {
        self.shared("quantized_bias_type").unwrap_or_default()
    }

    /// Whether a hybrid layer gives its input a zero point.
    pub fn quantizes_asymmetrically(&self) -> bool {
        self.shared("asymmetric_quantize_inputs").unwrap_or_default()
    }

    /// Whether `ADD` or `SUB` shifts `INT16` where the scales are powers of two.
    pub fn shifts_int16(&self) -> bool {
        self.shared("pot_scale_int16").unwrap_or_default()
    }

    /// The type of the result of `ARG_MAX` or `ARG_MIN`.
    pub fn position_type(&self) -> ElementType {
        self.shared("output_type").unwrap_or_default()
    }

    pub fn aligns_corners(&self) -> bool {
        self.shared("align_corners").unwrap_or_default()
    }

    pub fn has_half_pixel_centers(&self) -> bool {
        self.shared("half_pixel_centers").unwrap_or_default()
    }

    /// `None` for a recurrent op that takes a single step.
    pub fn is_time_major(&self) -> Option<bool> {
        self.shared("time_major")
    }

    pub fn merges_outputs(&self) -> bool {
        self.shared("merge_outputs").unwrap_or_default()
    }

    /// The bound of an LSTM's cell, or 0 for none.
    pub fn cell_clip(&self) -> f32 {
        self.shared("cell_clip").unwrap_or_default()
    }

    /// The bound of an LSTM's projection, or 0 for none.
    pub fn projection_clip(&self) -> f32 {
        self.shared("proj_clip").unwrap_or_default()
    }
}
