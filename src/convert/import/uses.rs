//! How a subgraph uses each of its tensors.

use crate::model::{StoredModel, Subgraph};
use crate::ops;

pub struct Uses {
    tensors: Vec<Use>,
    pub constants: usize,
    /// How many of the constants are variables.
    pub variables: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Use {
    pub is_input: bool,
    pub is_written: bool,
    /// It is read before anything gives it a value.
    pub is_constant: bool,
    /// How often it is read as a constant.
    pub reads: u32,
    /// The last operator and input that reads the constant as something other than weights.
    pub last_plain_read: Option<(u32, u32)>,
}

impl Uses {
    pub fn of(model: &StoredModel, graph: &Subgraph) -> Self {
        let tensors = vec![Use::default(); graph.tensors.len()];
        let mut uses = Self { tensors, constants: 0, variables: 0 };
        uses.mark(&graph.inputs, |tensor| tensor.is_input = true);
        for (position, operator) in (0..).zip(&graph.operators) {
            let operands = ops::for_code(model.code(operator).builtin).map(|def| &def.operands);
            for (input, &index) in (0..).zip(&operator.inputs) {
                let is_weights =
                    operands.is_some_and(|operands| operands.is_narrow_weights(input as usize));
                uses.read(index, (!is_weights).then_some((position, input)));
            }
            uses.mark(&operator.outputs, |tensor| tensor.is_written = true);
        }
        graph.outputs.iter().for_each(|&index| uses.read(index, None));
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

    fn read(&mut self, index: i32, plain_read: Option<(u32, u32)>) {
        let tensor = self.tensors.get_mut(index as usize);
        if let Some(tensor) = tensor.filter(|tensor| !tensor.is_input && !tensor.is_written) {
            tensor.is_constant = true;
            tensor.reads = tensor.reads.saturating_add(1);
            tensor.last_plain_read = plain_read.or(tensor.last_plain_read);
        }
    }
}
