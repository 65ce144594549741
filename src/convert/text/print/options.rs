//! What a caller can choose about the text.

use crate::base::output::Progress;

/// Choices for printing a module. The defaults give text that exports to the same model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Leave out the records and the names of inner tensors, as LiteRT's converter does.
    pub plain: bool,
    /// With `plain`, print each operation's location, as `--mlir-print-debuginfo` does.
    pub locations: bool,
    /// Print every operation in MLIR's generic form.
    pub generic: bool,
    /// What becomes of constants of more than 100 elements.
    pub weights: Weights,
    /// Leave out each constant of more elements than this, unless they are all equal, as
    /// `--mlir-elide-elementsattrs-if-larger` does. Such text cannot be exported.
    pub elide_larger_than: Option<u64>,
    /// Spell each location where it is used, with no aliases, as `--mlir-print-local-scope` does.
    pub local_scope: bool,
    pub(crate) progress: Progress,
}

/// How text holds large constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weights {
    /// In hex.
    #[default]
    Inline,
    /// As ranges of the model's file, which must stay as it is.
    Linked,
    /// Not at all. Such text is for reading, and cannot be exported.
    Elided,
}
