//! One operator as a rule sees it, whether it stands in a `Model` or in a `Module`.

use super::{Int, Ints};
use crate::base::Payload;
use crate::model::schema::{Table, TableDef};
use crate::model::{Buffer, StoredOperator, StoredTensor, Subgraph, TensorType};

/// An operator's inputs, outputs and options. Making one copies nothing.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    operator: &'a StoredOperator,
    tensors: &'a dyn Tensors,
}

/// Says what is known of the tensors that an operator's indices refer to.
pub trait Tensors {
    /// `None` for the index of an input that is left out.
    fn operand(&self, index: i32) -> Option<Operand<'_>>;

    /// What inference has found of an input. Without this, rules go by what is stored.
    fn inferred(&self, _index: i32) -> Option<Known<'_>> {
        None
    }
}

/// The type, the shape and the computed elements that a tensor has when the model runs.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub ty: TensorType,
    /// With -1 for an unknown size, or `None` for an unknown rank.
    pub shape: Option<&'a [i32]>,
    pub values: Option<&'a [Int]>,
}

impl<'a> Known<'a> {
    /// What the tensor says of itself, with its dynamic dimensions as unknown.
    #[inline]
    pub fn stored(Operand { tensor, data }: Operand<'a>) -> Self {
        let shape = tensor.dimensions();
        let has_rank = !shape.is_empty() || tensor.has_rank || data.is_some();
        Self { ty: tensor.ty, shape: has_rank.then_some(shape), values: None }
    }
}

/// An input or an output.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    /// Its type, shape, quantization and sparsity, as a file stores them.
    pub tensor: &'a StoredTensor,
    /// Its data, if that is known before the model runs.
    pub data: Option<&'a Payload>,
}

impl Operand<'_> {
    /// The elements of a constant that is small enough for a shape to be computed from it.
    pub fn small_integers(self) -> Option<Ints> {
        super::judge::small_integers(self)
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub fn new(operator: &'a StoredOperator, tensors: &'a dyn Tensors) -> Self {
        Self { operator, tensors }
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

    #[inline]
    pub fn inferred(self, position: usize) -> Option<Known<'a>> {
        self.tensors.inferred(*self.operator.inputs.get(position)?)
    }

    pub fn output_count(self) -> usize {
        self.operator.outputs.len()
    }

    pub fn intermediate_count(self) -> usize {
        self.operator.intermediates().len()
    }

    pub fn custom_options(self) -> Option<&'a Payload> {
        self.operator.custom_options()
    }

    /// The number of inputs, including those that are marked as left out.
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

impl<'a> StoredTensors<'a> {
    #[inline]
    pub fn get(self, index: i32) -> Option<Operand<'a>> {
        let tensor = self.subgraph.tensor(index)?;
        // A runtime takes buffer 0 as empty, whatever it holds.
        let buffer = match tensor.buffer {
            0 => None,
            number => self.buffers.get(number as usize),
        };
        let data = buffer.map(|buffer| &buffer.data).filter(|data| !data.is_empty());
        Some(Operand { tensor, data })
    }
}

impl Tensors for StoredTensors<'_> {
    #[inline]
    fn operand(&self, index: i32) -> Option<Operand<'_>> {
        self.get(index)
    }
}
