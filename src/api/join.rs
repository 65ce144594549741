//! Makes one model of two.

use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::transform::edit::join;

/// # Joining
///
/// Subgraphs, variables, tables, tensors and attached files that have one name in both models are
/// kept apart, and equal weights are stored once. The warnings name what an application will find
/// under another name, and what could not be kept.
///
/// A join that fails leaves the module as it was. After one that succeeds, the module is as if the
/// joined model had just been imported: earlier handles mean nothing, and no op is lifted.
impl Module {
    /// Makes this model feed `second`.
    ///
    /// Each connection names an output of this model and an input of `second`, as for
    /// [`Self::cut`]. Without any, all outputs feed all inputs in order. What is not connected
    /// stays an input or an output, after this model's inputs and after the outputs of `second`.
    ///
    /// Another scale gets a requantization. It is an error if types or shapes differ.
    ///
    /// ```
    /// let mut head = tflir::read("testdata/models/quant_int8_float_io.tflite")?;
    /// let mut tail = head.clone();
    /// head.cut(&[], &["tfl.quantize"])?;
    /// tail.cut(&["tfl.quantize"], &[])?;
    ///
    /// let warnings = head.join(&tail, &[])?;
    /// assert!(warnings.is_empty());
    /// assert_eq!(head.entry()?.operators().count(), 1 + tail.entry()?.operators().count());
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn join(&mut self, second: &Self, connections: &[(&str, &str)]) -> Result<Vec<Warning>> {
        let (joined, warnings) = join::chain(self, second, connections)?;
        self.become_joined(joined, second);
        Ok(warnings)
    }

    /// Adds the entry points of `second`, each under its signature.
    ///
    /// A model without a signature gets one with the key `first` or `second`. A key that both have
    /// gets a number in `second`, as in `serving_default_2`.
    pub fn join_side_by_side(&mut self, second: &Self) -> Result<Vec<Warning>> {
        let (joined, warnings) = join::side_by_side(self, second)?;
        self.become_joined(joined, second);
        Ok(warnings)
    }

    /// Takes the content of `joined`, and remembers where both models came from.
    fn become_joined(&mut self, joined: Self, second: &Self) {
        let baseline = self.baseline.joined(&second.baseline);
        *self = Self { baseline, sources: self.sources.joined(&second.sources), ..joined };
    }
}
