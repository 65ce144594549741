//! Leads from the indices of an exported model back into its module.

use crate::ir::{Module, OpId, ValueId};

/// Where the parts of one subgraph came from.
#[derive(Default)]
pub struct SubgraphOrigins {
    /// The position of the function that it is, or is a region of.
    pub function: usize,
    pub operators: Vec<OpId>,
    /// For each tensor, its value. A spare tensor has none.
    pub tensors: Vec<Option<ValueId>>,
}

impl SubgraphOrigins {
    /// The offset of `operator` in the module's text. Without an operator, it is the offset of the
    /// operation that defines `tensor`, or of one that uses it if it is an input.
    pub fn text_offset(
        &self,
        module: &Module,
        operator: Option<usize>,
        tensor: Option<usize>,
    ) -> Option<usize> {
        let function = &module.functions[self.function];
        let of_tensor = || {
            let value = self.tensors.get(tensor?).copied().flatten()?;
            function.definition(value).or_else(|| function.each_user(value).next())
        };
        let op = operator.and_then(|operator| self.operators.get(operator).copied());
        function.text_offsets.get(op.or_else(of_tensor)?.index()).copied()
    }
}
