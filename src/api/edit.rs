//! Edits of a whole module. Each is done in full or not at all.

use super::Model;
use crate::base::sniff::Looks;
use crate::base::{Result, Warning};
use crate::ir::Module;
use crate::transform::edit;
use crate::transform::rewrite::Tensor;

/// # Editing
///
/// An edit that fails leaves the module as it was. One that succeeds returns what a person should
/// know, such as metadata that had to be dropped.
///
/// A tensor is given in one of these ways, which are tried in order:
///
/// | Spelling | Meaning |
/// |---|---|
/// | `@12`, `@3:12` | tensor 12 of subgraph 0, or of subgraph 3, in the imported file |
/// | `logits` | a tensor's name, or a signature's name for an input or output |
/// | `KEY:logits`, `KEY:input:x`, `KEY:output:x` | an input or output of the signature `KEY` |
/// | `12`, `3:12` | as with `@`, for which `#` can stand too |
///
/// New inputs and outputs go to the entry point that holds them, and to each of its signatures.
impl Module {
    /// Whether an edit would take `spelling` for a tensor, or find it ambiguous.
    pub fn has_tensor(&self, spelling: &str) -> bool {
        edit::has_tensor(self, spelling)
    }

    /// For each tensor of this module, a spelling that means it and no other.
    ///
    /// It fails for a tensor that was not imported and that has no name of its own.
    pub fn spell(&self, tensors: &[Tensor<'_>]) -> Result<Vec<String>> {
        edit::spell(self, tensors)
    }

    /// Keeps only what computes `outputs` from `inputs`, with the state and initializers it needs.
    ///
    /// With no `outputs`, the old ones stay. With no `inputs`, those that are still needed stay.
    /// It is an error if the result needs an input that is not listed.
    ///
    /// ```
    /// let mut module = tflir::read("testdata/models/quant_int8_float_io.tflite")?;
    /// module.cut(&[], &["tfl.quantize"])?;
    /// let (head, _warnings) = module.export()?;
    /// assert_eq!(head.inspect_operators().count(), 1);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn cut(&mut self, inputs: &[&str], outputs: &[&str]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::cut(module, inputs, outputs))
    }

    /// Makes these tensors the only inputs, and removes the operations that depend on other ones.
    ///
    /// It is an error if an output is among those, so [set the outputs](Self::set_outputs) first.
    pub fn set_inputs(&mut self, tensors: &[&str]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::set_inputs(module, tensors))
    }

    /// Makes these tensors the only outputs. No operation is removed; [`Self::prune`] does that.
    pub fn set_outputs(&mut self, tensors: &[&str]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::set_outputs(module, tensors))
    }

    /// Adds these tensors after the old outputs.
    pub fn add_outputs(&mut self, tensors: &[&str]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::add_outputs(module, tensors))
    }

    /// Removes the operations, tensors and functions that no entry point needs. Inputs stay.
    ///
    /// An operation that sets a variable or fills a table stays as long as another one uses that.
    pub fn prune(&mut self) {
        self.touch();
        edit::prune(self);
    }

    /// Gives each tensor, or input or output of a signature, the second name of its pair.
    ///
    /// A name that a tensor and a signature both use for it changes in both, also where the
    /// tensor is given by index. It is an error if a new name is taken in the same subgraph or
    /// signature once all pairs are applied.
    pub fn rename(&mut self, pairs: &[(&str, &str)]) -> Result<()> {
        self.transaction(|module| edit::rename(module, pairs))
    }

    /// Keeps the signatures with these keys, and only the subgraphs and weights that they use.
    pub fn keep_signatures(&mut self, keys: &[&str]) -> Result<Vec<Warning>> {
        self.transaction(|module| edit::keep_signatures(module, keys))
    }

    /// Drops the names of inner tensors, debug data, unused tensors and orphan buffers, and lets
    /// constants with equal data share a buffer. See also [`Model::no_larger_than`].
    pub fn strip(&mut self) -> Result<()> {
        self.transaction(edit::strip)
    }
}

impl Model {
    /// Keeps a [stripped](Module::strip) model from growing past the file of `original`.
    ///
    /// Writing aligns each buffer, which can cost a small model more than stripping saves. If so,
    /// the result is the original file with its inner names erased where they stand. A model that
    /// was edited in any other way is returned as it is.
    pub fn no_larger_than(self, original: &Self) -> Result<(Self, Vec<Warning>)> {
        let size = self.size()?;
        let file = original.source.as_ref().map(|source| &source.bytes);
        // A file without the identifier is written anew, which adds it.
        let file = file.filter(|file| size > file.len() as u64 && Looks::of(file) == Looks::Model);
        let Some(file) = file else { return Ok((self, Vec::new())) };
        let mut module = original.import()?;
        let stripped = module.strip().and_then(|()| module.export_unjudged(&Default::default()));
        if !stripped.is_ok_and(|(stripped, ..)| stripped == self.tables) {
            return Ok((self, Vec::new()));
        }
        let (bytes, tables, warnings) = edit::strip_in_place(file, &original.tables, &self.tables);
        let mut model = Self::new(tables, None).made_from(self.sources);
        model.verbatim = Some(bytes);
        Ok((model, warnings))
    }
}
