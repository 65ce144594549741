//! Edits of the shapes that a module stores.

use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::transform::edit::shapes;
use crate::transform::optimize;

/// # Shapes
///
/// LiteRT infers shapes as it loads a model, but TFLite Micro and most compilers go by the stored
/// ones. These edits store the shape of every tensor, in loops and branches too. A dynamic dimension
/// stays dynamic until [`Self::make_static`]. Each edit returns a warning for the ops after which
/// nothing could be inferred, and leaves the module as it was if it fails.
impl Module {
    /// Stores the shapes that follow from those of the inputs.
    pub fn infer_shapes(&mut self) -> Result<Vec<Warning>> {
        self.transaction(shapes::infer_shapes)
    }

    /// Gives inputs other shapes, and stores the shapes that follow. An input is named as for
    /// [`Self::cut`].
    ///
    /// No constant changes, so it is an error if an operator has the old size built in. If a new
    /// shape reaches an op whose results cannot be inferred, export needs
    /// [force](crate::ExportOptions::force).
    ///
    /// ```
    /// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
    /// let error = module.set_input_shapes(&[("@0", &[1, 64, 64, 8])]).unwrap_err();
    /// assert!(error.to_string().contains("(RESHAPE)"));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn set_input_shapes(&mut self, shapes: &[(&str, &[i32])]) -> Result<Vec<Warning>> {
        self.transaction(|module| shapes::set_input_shapes(module, shapes))
    }

    /// Makes the model take `size` samples at once, along the first dimension of its inputs.
    ///
    /// Each sample gets the results that it got before. Constants, state and variables that have
    /// the old size built in are rewritten. It is an error, which names the operator, if samples
    /// would mix or if they reach an op that is not known to keep them apart.
    ///
    /// ```
    /// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
    /// module.set_batch(8)?;
    /// let output = module.entry()?.output_tensors().flatten().next().unwrap();
    /// assert_eq!(output.ty().shape().unwrap()[0], 8);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn set_batch(&mut self, size: u32) -> Result<Vec<Warning>> {
        self.transaction(|module| shapes::set_batch(module, size))
    }

    /// Fixes each dynamic dimension at its stored size, and makes constants of what computes shapes.
    ///
    /// A warning names each tensor whose size depends on data or cannot be inferred. If there is
    /// one, export needs [force](crate::ExportOptions::force).
    pub fn make_static(&mut self) -> Result<Vec<Warning>> {
        self.transaction(optimize::make_static)
    }
}
