//! Edits of how an application calls a model.

use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::model::TensorType;
use crate::report::Normalization;
use crate::transform::edit::{self, ChannelOrder};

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

    /// Makes each image input take `UINT8` pixels, as height by width by red, green and blue.
    ///
    /// The model then puts them into the `order` of its training, and normalizes them. The numbers
    /// of `normalization` are in that order too. Without them, those of the metadata count, and a
    /// `UINT8` input keeps its levels. A grey model gets the brightness of each pixel.
    ///
    /// ```
    /// use tflir::{ChannelOrder, report::Normalization};
    ///
    /// let mut module = tflir::read("examples/firmware/shapes.tflite")?;
    /// module.take_pixels(ChannelOrder::Rgb, Some(&Normalization::new(&[0.0], &[255.0])))?;
    /// let input = module.entry()?.input_tensors().flatten().next().unwrap();
    /// assert_eq!(input.ty().storage(), Some(tflir::TensorType::U8));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn take_pixels(
        &mut self,
        order: ChannelOrder,
        normalization: Option<&Normalization>,
    ) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::take_pixels(module, order, normalization))
    }

    /// Offers subgraph 0 under a signature that names each input and output after its tensor.
    ///
    /// If it has a signature already, the new one has the same names, and a warning says so.
    /// [`Self::add_signature`] takes any function and any names.
    pub fn add_entry_signature(&mut self, key: &str) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::add_entry_signature(module, key))
    }
}
