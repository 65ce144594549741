//! Edits of how an application calls a model.

use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::model::TensorType;
use crate::transform::edit;

/// # Types and signatures
///
/// An edit that fails leaves the module as it was.
impl Module {
    /// Makes the inputs and outputs of every entry point `F32`, `I8` or `U8`, by adding, removing or
    /// changing the conversions at the edges. Tensors and signatures keep their names.
    ///
    /// This quantizes no model. An input or output for which the model has no scale, such as an
    /// index, stays as it is with a warning. It is an error if that is true of them all.
    ///
    /// ```
    /// use tflir::TensorType;
    ///
    /// let mut module = tflir::read("testdata/models/quant_int8_float_io.tflite")?;
    /// module.set_io_type(TensorType::I8)?;
    /// assert!(module.entry()?.operators().all(|op| op.name() != "tfl.dequantize"));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn set_io_type(&mut self, ty: TensorType) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::set_io_type(module, ty))
    }

    /// Offers subgraph 0 under a signature that names each input and output after its tensor.
    ///
    /// If it has a signature already, the new one has the same names, and a warning says so.
    /// [`Self::add_signature`] takes any function and any names.
    pub fn add_entry_signature(&mut self, key: &str) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::add_entry_signature(module, key))
    }
}
