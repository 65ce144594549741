//! How a subgraph uses each of its tensors.

use rustc_hash::FxHashMap;

use crate::model::{StoredModel, StoredTensor, Subgraph};
use crate::ops;

#[derive(Default)]
pub struct Uses {
    tensors: Vec<Use>,
    pub constants: usize,
    /// How many of the constants are variables.
    pub variables: usize,
    /// For each constant that [`may_be_narrow`], the last operator and input that reads it as
    /// something other than weights.
    pub last_plain_reads: FxHashMap<usize, (u32, u32)>,
}

#[derive(Clone, Copy, Default)]
pub struct Use {
    pub is_input: bool,
    pub is_written: bool,
    /// It is read before anything gives it a value.
    pub is_constant: bool,
    /// It is read as a constant more than once.
    pub is_read_again: bool,
}

impl Uses {
    pub fn of(model: &StoredModel, graph: &Subgraph) -> Self {
        let tensors = vec![Use::default(); graph.tensors.len()];
        let mut uses = Self { tensors, ..Self::default() };
        uses.mark(&graph.inputs, |tensor| tensor.is_input = true);
        for (position, operator) in (0..).zip(&graph.operators) {
            for (input, &index) in (0..).zip(&operator.inputs) {
                let is_weights = || {
                    let def = ops::for_code(model.code(operator).builtin);
                    def.is_some_and(|def| def.operands.is_narrow_weights(input as usize))
                };
                if uses.read(index)
                    && !is_weights()
                    && may_be_narrow(&graph.tensors[index as usize])
                {
                    uses.last_plain_reads.insert(index as usize, (position, input));
                }
            }
            uses.mark(&operator.outputs, |tensor| tensor.is_written = true);
        }
        graph.outputs.iter().for_each(|&index| _ = uses.read(index));
        let constants =
            graph.tensors.iter().zip(&uses.tensors).filter(|(_, tensor)| tensor.is_constant);
        uses.constants = constants.clone().count();
        uses.variables = constants.filter(|(tensor, _)| tensor.is_variable).count();
        uses
    }

    #[inline]
    pub fn get(&self, index: usize) -> Use {
        self.tensors[index]
    }

    fn mark(&mut self, indices: &[i32], mark: impl Fn(&mut Use)) {
        for &index in indices {
            if let Some(tensor) = self.tensors.get_mut(index as usize) {
                mark(tensor);
            }
        }
    }

    /// Notes a read, and says whether it is that of a constant.
    #[inline]
    fn read(&mut self, index: i32) -> bool {
        let tensor = self.tensors.get_mut(index as usize);
        let Some(tensor) = tensor.filter(|tensor| !tensor.is_input && !tensor.is_written) else {
            return false;
        };
        tensor.is_read_again = std::mem::replace(&mut tensor.is_constant, true);
        true
    }
}

/// Whether the dialect may show a constant with 8 bits. It narrows a 64-bit one if it can.
fn may_be_narrow(tensor: &StoredTensor) -> bool {
    tensor.quantization.is_some() && matches!(tensor.ty.bits(), Some(8 | 64))
}
