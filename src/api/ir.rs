//! What the IR can do only with the op table's help.

use crate::base::{Result, Warning};
use crate::convert::export::ExportOptions;
use crate::ir::dialect;
use crate::ir::{Function, Module};

impl Function {
    /// Checks that each value is defined before it is used, and that each block ends in a return.
    pub fn verify(&self) -> Result<()> {
        dialect::verify(self)
    }
}

impl Module {
    /// Checks all that export does: the structure, the attributes of each op, and the references
    /// between functions. Whether each op can compute what it says is for [`Module::check`] to say.
    pub fn verify(&self) -> Result<()> {
        self.export().map(drop)
    }

    /// [Verifies](Module::verify) the module, and holds each operator and tensor to its rules:
    /// types, shapes, options and scales.
    ///
    /// Each broken rule is a warning of the kind [`Rule`](crate::WarningKind::Rule), with its line
    /// if the module was parsed. Export's own warnings come too. Which runtimes have the ops is for
    /// [`Model::check`](crate::Model::check) to say.
    pub fn check(&self) -> Result<Vec<Warning>> {
        Ok(self.export_with(&ExportOptions { check: true, ..ExportOptions::default() })?.1)
    }
}
