//! What the IR can do only with the op table's help.

use crate::base::Result;
use crate::ir::Function;
use crate::ir::dialect;

impl Function {
    /// Checks that each value is defined before it is used, and that each block ends in a return.
    pub fn verify(&self) -> Result<()> {
        dialect::verify(self)
    }
}
