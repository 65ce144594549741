//! Opening custom ops up, and closing them again.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::{ByteString, Context, Result, Warning};
use crate::ir::custom::{self, CustomKind, TfOps};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Module, Operation, OperationState};
use crate::model::flexbuffer::{self, Value};
use crate::ops::names::{self, attribute};

impl Module {
    /// Decodes the options of every custom op, as `tflir import --lift` does.
    ///
    /// Flex ops become `tf.*` ops, custom ops named `stablehlo.*` become those ops, and any other
    /// whose options are a flexbuffer map gets a dictionary as its `custom_option`. An op that
    /// cannot be decoded stays as it is, and a warning says why. Unless an op is edited, the module
    /// exports to the same bytes as before.
    #[must_use = "the warnings name the ops that were not lifted"]
    pub fn lift(&mut self) -> Vec<Warning> {
        self.touch();
        custom::lift(self, |_| true)
    }

    /// Like [`Module::lift`], for one kind of custom op.
    #[must_use = "the warnings name the ops that were not lifted"]
    pub fn lift_only(&mut self, kind: CustomKind) -> Vec<Warning> {
        self.touch();
        custom::lift(self, |candidate| candidate == kind)
    }

    /// Turns lifted ops, and `tf.*` ops from any source, into `tfl.custom` ops with encoded options.
    ///
    /// Export does this by itself. It fails on an op that no model can hold. The functions before
    /// the one with that op then stay lowered, and the others are unchanged.
    pub fn lower(&mut self) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        for function in self.functions_mut() {
            custom::lower(function, TfOps::Flex, &mut warnings)
                .within(|| format!("function @{}", function.name))?;
        }
        Ok(warnings)
    }
}

impl Operation {
    /// The options of a `tfl.custom`, lifted or not.
    ///
    /// It fails for any other op, and for options that are no flexbuffer.
    pub fn custom_options(&self) -> Result<Value> {
        custom::options(self)
    }

    /// The options of a `tfl.custom` as any type that serde can read. See [`Value::to_typed`].
    pub fn custom_options_as<T: DeserializeOwned>(&self) -> Result<T> {
        self.custom_options()?.to_typed()
    }
}

impl OperationState {
    /// Starts a `tfl.custom`, with the name of its kernel and the bytes that the kernel is given.
    ///
    /// ```
    /// use tflir::flexbuffer::Value;
    /// use tflir::ir::{Function, OperationState};
    ///
    /// let options = Value::map([("radius", Value::int(3))]);
    /// let mut function = Function::new("main");
    /// let blur = function.append(function.body(), OperationState::custom("Blur", options.encode()?))?;
    /// assert_eq!(function.op(blur).custom_options()?, options);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn custom(code: impl Into<ByteString>, options: Vec<u8>) -> Self {
        Self::new(names::CUSTOM)
            .attribute(attribute::CUSTOM_CODE, code.into())
            .attribute(attribute::CUSTOM_OPTION, DialectAttributeForm::Bytes(options.into()))
    }

    /// Starts a `tfl.custom` with any options that serde can write. See [`Value::from_typed`].
    ///
    /// ```
    /// use serde::{Deserialize, Serialize};
    /// use tflir::ir::{Function, OperationState};
    ///
    /// #[derive(Serialize, Deserialize)]
    /// struct Blur {
    ///     radius: i32,
    /// }
    ///
    /// let mut function = Function::new("main");
    /// let state = OperationState::custom_with("Blur", &Blur { radius: 3 })?;
    /// let blur = function.append(function.body(), state)?;
    /// assert_eq!(function.op(blur).custom_options_as::<Blur>()?.radius, 3);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn custom_with<T: Serialize + ?Sized>(
        code: impl Into<ByteString>,
        options: &T,
    ) -> Result<Self> {
        Ok(Self::custom(code, Value::from_typed(options)?.encode()?))
    }
}

impl Value {
    /// Reads a flexbuffer, checking every offset.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        flexbuffer::decode(bytes)
    }

    /// The flexbuffer of this value. It fails for what the format cannot hold.
    pub fn encode(&self) -> Result<Vec<u8>> {
        flexbuffer::encode(self)
    }

    /// Reads this as any type that serde can read. The error names the option that does not fit.
    ///
    /// Widths and layouts do not matter. A string that is not UTF-8 counts as bytes.
    pub fn to_typed<T: DeserializeOwned>(&self) -> Result<T> {
        flexbuffer::deserialize(self)
    }

    /// The value of anything that serde can write.
    ///
    /// A struct is a map, a list of numbers or bools is a typed vector, and a `char` is one byte,
    /// as in C. It fails for a key that is repeated, holds a zero byte or is no string.
    pub fn from_typed<T: Serialize + ?Sized>(typed: &T) -> Result<Self> {
        flexbuffer::serialize(typed)
    }
}
