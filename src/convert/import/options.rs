//! What a caller can choose about an import.

use crate::base::ByteString;

/// Choices for [`Model::import_with`](crate::Model::import_with). The defaults lose nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// Spell StableHLO ops in their versioned form, as `vhlo.add_v1`.
    pub vhlo: bool,
    /// Show each constant as a `tfl.external_const` with its buffer's index. Such a module cannot
    /// be exported.
    pub external_constants: bool,
    /// Give each operation the location that LiteRT's importer would for a file of this name,
    /// with the numbers of its subgraph and operator.
    pub origin: Option<ByteString>,
    /// The module is to be printed with its records. Those list the model's errors, which are then
    /// found during the import, instead of by reading the model again. Only speed depends on this.
    pub for_text: bool,
}
