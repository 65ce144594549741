//! What the IR can do only with the op table's help.

use crate::base::Result;
use crate::dialect;
use crate::ir::{Function, Module, OperationState};

impl OperationState {
    /// Adds the result type of a binary op whose operands broadcast, such as `tfl.add` or
    /// `tfl.less`. Shapes that do not broadcast are an error.
    pub fn infer_result_type(self, function: &Function) -> Result<Self> {
        let ty = dialect::result_type(function, &self)?;
        Ok(self.result_types([ty]))
    }
}

impl Function {
    /// Checks that each value is defined before it is used, and that each block ends in a return.
    pub fn verify(&self) -> Result<()> {
        dialect::verify(self)
    }
}

impl Module {
    /// Checks all that export does: the structure, the attributes of each op, and the references
    /// between functions. Whether a runtime would run the model is for [`Model::check`] to say.
    ///
    /// [`Model::check`]: crate::Model::check
    pub fn verify(&self) -> Result<()> {
        self.export().map(drop)
    }
}
