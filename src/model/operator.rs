//! An operator and its entry in the table of op codes.

use super::options::OptionTable;
use std::fmt;

use super::{MissingTensor, TensorIndices};
use crate::base::{ByteString, Payload};
use crate::model::schema::tflite::{self, BuiltinOperator};
use crate::model::schema::{Field, Table};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct OperatorCode {
    /// A member of `BuiltinOperator`, or a number that the schema does not know.
    pub builtin: i32,
    pub custom: ByteString,
    pub version: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredOperator {
    pub opcode_index: u32,
    pub inputs: TensorIndices,
    pub outputs: TensorIndices,
    /// A member of the union `BuiltinOptions` or of `BuiltinOptions2`.
    pub options: Field,
    pub debug_metadata_index: Option<i32>,
    pub extras: Option<Box<OperatorExtras>>,
}

/// The fields that few operators have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OperatorExtras {
    pub custom_options: Payload,
    /// Whether the custom options stand after the flatbuffer instead of in it.
    pub custom_options_appended: bool,
    pub custom_options_format: i8,
    /// One byte an input, or none.
    pub mutating_variable_inputs: Vec<u8>,
    pub intermediates: Option<Vec<i32>>,
    /// The member of `BuiltinOptions2`, where a file fills both unions.
    pub second_options: Field,
    pub missing_tensors: Vec<MissingTensor>,
}

impl OperatorCode {
    /// What the code of a custom op starts with if TensorFlow's kernels run it.
    pub const FLEX_PREFIX: &str = "Flex";

    pub fn is_custom(&self) -> bool {
        self.builtin == BuiltinOperator::CUSTOM
    }

    pub fn is_flex(&self) -> bool {
        self.is_custom() && self.custom.starts_with(Self::FLEX_PREFIX.as_bytes())
    }
}

/// The name that a person knows the op by: `CONV_2D`, or a custom op's own.
impl fmt::Display for OperatorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match tflite::BuiltinOperator.name_of(self.builtin) {
            _ if self.is_custom() && !self.custom.is_empty() => self.custom.abridged().fmt(f),
            Some(name) => f.pad(name),
            None => f.pad(&format!("op code {}", self.builtin)),
        }
    }
}

impl OperatorExtras {
    pub fn boxed(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}

impl StoredOperator {
    /// The options as a runtime sees them: all zeros, unless they are a table of this type.
    #[inline]
    pub fn options_as<T: OptionTable>(&self) -> T {
        let table = self.options_table().filter(|table| table.def() == T::def());
        table.map_or_else(T::default, T::read)
    }

    pub fn options_table(&self) -> Option<&Table> {
        self.options.as_table()
    }

    pub fn custom_options(&self) -> Option<&Payload> {
        self.extras.as_ref().map(|extras| &extras.custom_options).filter(|data| !data.is_empty())
    }

    #[inline]
    pub fn missing_tensors(&self) -> &[MissingTensor] {
        self.extras.as_ref().map_or(&[], |extras| &extras.missing_tensors)
    }

    pub fn intermediates(&self) -> &[i32] {
        self.extras.as_ref().and_then(|extras| extras.intermediates.as_deref()).unwrap_or_default()
    }
}
