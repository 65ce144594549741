//! Where an operator finds its tensors: in a file's tables, or in what inference has found.

use super::int::{Int, Ints};
use crate::base::Payload;
use crate::model::{Buffer, StoredTensor, Subgraph, TensorType, array};

/// The most elements of a tensor that inference computes. That is enough for a shape, and for the
/// tensors that a shape is computed from.
pub const MOST_COMPUTED: usize = 64;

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
        let (ty, shape) = (self.tensor.ty, self.tensor.dimensions());
        if self.data.is_none()
            || !matches!(ty, TensorType::I32 | TensorType::I64 | TensorType::Bool)
        {
            return None;
        }
        let count: Int = shape.iter().map(|&size| Int::from_size(size)).product();
        let count = count.index().filter(|&count| count <= MOST_COMPUTED)?;
        Some((0..count).map(|index| self.integer(ty, index)).collect())
    }

    /// One element of a constant, read as an integer of type `ty`.
    pub(super) fn integer(self, ty: TensorType, index: usize) -> Int {
        if !ty.is_integer() && ty != TensorType::Bool {
            return Int::UNKNOWN;
        }
        self.bits(ty, index).map_or(Int::UNKNOWN, |bits| ty.integer(bits).into())
    }

    pub(super) fn bits(self, ty: TensorType, index: usize) -> Option<u64> {
        array::bits_at(ty, self.data.filter(|_| self.tensor.sparsity().is_none())?, index)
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
