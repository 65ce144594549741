//! One operator as a rule sees it, whether it stands in a `Model` or in a `Module`.

use super::operands::Operands;
use crate::base::Payload;
use crate::model::{Buffer, Operator, Subgraph, Tensor};
use crate::schema::{Table, TableDef};

/// An operator's inputs, outputs and options. Making one copies nothing.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The names of the inputs.
    pub operands: &'a Operands,
    operator: &'a Operator,
    tensors: &'a dyn Tensors,
}

/// Says what is known of the tensors that an operator's indices refer to.
pub trait Tensors {
    /// `None` for the index of an input that is left out.
    fn operand(&self, index: i32) -> Option<Operand<'_>>;
}

/// An input or an output.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    /// Its type, shape, quantization and sparsity, as a file stores them.
    pub tensor: &'a Tensor,
    /// Its data, if that is known before the model runs.
    pub data: Option<&'a Payload>,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn new(operands: &'a Operands, operator: &'a Operator, tensors: &'a dyn Tensors) -> Self {
        Self { operands, operator, tensors }
    }

    /// `None` for an input that is left out, or beyond the last.
    #[inline]
    pub fn input(self, position: usize) -> Option<Operand<'a>> {
        self.tensors.operand(*self.operator.inputs.get(position)?)
    }

    #[inline]
    pub fn output(self, position: usize) -> Option<Operand<'a>> {
        self.tensors.operand(*self.operator.outputs.get(position)?)
    }

    /// Counts the inputs that are marked as left out too.
    pub fn input_count(self) -> usize {
        self.operator.inputs.len()
    }

    /// The options, if they are a table of this type.
    pub fn options(self, def: &TableDef) -> Option<&'a Table> {
        self.operator.options_table().filter(|table| table.def() == def)
    }

    /// An option as the runtime sees it: without a table it is zero, whatever its default.
    pub fn option(self, def: &TableDef, slot: u16) -> i64 {
        self.options(def).map_or(0, |table| table.int(slot))
    }
}

/// The tensors of a subgraph as they are stored, with the buffers that they refer to.
#[derive(Clone, Copy)]
pub struct StoredTensors<'a> {
    pub subgraph: &'a Subgraph,
    pub buffers: &'a [Buffer],
}

impl Tensors for StoredTensors<'_> {
    #[inline]
    fn operand(&self, index: i32) -> Option<Operand<'_>> {
        let tensor = self.subgraph.tensor(index)?;
        // A runtime takes buffer 0 as empty, whatever it holds.
        let buffer = self.buffers.get(tensor.buffer as usize).filter(|_| tensor.buffer != 0);
        let data = buffer.map(|buffer| &buffer.data).filter(|data| !data.is_empty());
        Some(Operand { tensor, data })
    }
}
