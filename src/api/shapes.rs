//! Edits of the shapes that a module stores.

use crate::base::{Result, Warning};
use crate::edit::shapes;
use crate::ir::Module;

/// # Shapes
///
/// LiteRT infers shapes as it loads a model, but TFLite Micro and most compilers go by the stored
/// ones. These edits store the shape of every tensor, in loops and branches too. A dynamic dimension
/// stays dynamic. Each returns a warning for the ops after which nothing could be inferred, and
/// leaves the module as it was if it fails.
impl Module {
    /// Stores the shapes that follow from those of the inputs.
    pub fn infer_shapes(&mut self) -> Result<Vec<Warning>> {
        self.transaction(shapes::infer_shapes)
    }

    /// Gives inputs other shapes, and stores the shapes that follow. An input is named as for
    /// [`Self::cut`].
    ///
    /// No constant changes, so it is an error if an operator has the old size built in.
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
}
