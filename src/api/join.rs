//! Makes one model of two.

use std::borrow::Cow;
use std::path::Path;

use super::Model;
use crate::base::{Result, Warning};
use crate::convert::export::ExportOptions;
use crate::file::external;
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
        self.join_by(second, |first, second| join::chain(first, second, connections))
    }

    /// Adds the entry points of `second`, each under its signature.
    ///
    /// A model without a signature gets one with the key `first` or `second`. A key that both have
    /// gets a number in `second`, as in `serving_default_2`.
    pub fn join_side_by_side(&mut self, second: &Self) -> Result<Vec<Warning>> {
        self.join_by(second, join::side_by_side)
    }

    /// Takes the content that `join` gives, and remembers where both models came from.
    fn join_by(
        &mut self,
        second: &Self,
        join: impl FnOnce(&Self, &Self) -> Result<(Self, Vec<Warning>)>,
    ) -> Result<Vec<Warning>> {
        let (sources, mut warnings) = (self.sources.joined(&second.sources), Vec::new());
        let (joined, of_join) = join(
            &*self.moved_to(sources.folder(), &mut warnings)?,
            &*second.moved_to(sources.folder(), &mut warnings)?,
        )?;
        *self = Self { baseline: self.baseline.joined(&second.baseline), sources, ..joined };
        Ok([warnings, of_join].concat())
    }

    /// The module with the external weights in it that it would not find in `folder`.
    fn moved_to(
        &self,
        folder: Option<&Path>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Cow<'_, Self>> {
        if self.record.external_buffer_groups.is_empty() || self.sources.folder() == folder {
            return Ok(Cow::Borrowed(self));
        }
        let (tables, of_export, _) = self.export_unjudged(&ExportOptions::default())?;
        if external::files(&tables, self.sources.folder()).is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        warnings.extend(of_export);
        let model = Model::new(tables, None).made_from(self.sources.clone());
        model.with_external_weights()?.import().map(Cow::Owned)
    }
}
