//! What a caller can choose about an export.

/// Choices for [`Module::export_with`](crate::Module::export_with).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Refuse the kinds of op that this does not allow, as flatbuffer_translate does.
    pub allowed_ops: Option<AllowedOps>,
    /// Give equal constants a buffer each. An imported model keeps its sharing either way.
    pub separate_buffers: bool,
    /// Number the tensors that have no name, instead of naming them after their locations.
    pub numbered_names: bool,
    /// Write the location of each operator into the model's debug metadata.
    pub debug_metadata: bool,
    /// Also warn of each operator and tensor that breaks a rule but does not stop the export: the
    /// model had that error before, or it runs all the same.
    pub check: bool,
    /// Export a model that has new errors, with a warning for each.
    pub force: bool,
}

/// The kinds of op that an export may write. The default allows none.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AllowedOps {
    /// The ops of the TFL dialect.
    pub builtin: bool,
    /// The `tf.*` ops on LiteRT's allowlist, as Flex ops.
    pub flex: bool,
    /// Any other `tf.*` op, as a custom op.
    pub custom: bool,
    /// The StableHLO ops that LiteRT's own runtime has no kernel for.
    pub stablehlo: bool,
}
