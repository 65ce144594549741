//! What every kernel is: prepared once for an operator and its shapes, then run for each sample.

use smallvec::{SmallVec, smallvec};

use super::value::{Element, Shape, Value};
use crate::base::{Result, invalid};
use crate::ops::Op;

/// An operator to prepare a kernel for. Its rule in `ops` has accepted it with these shapes, and
/// its outputs are within the limits on memory.
pub struct Task<'a> {
    /// Its inputs have the shapes that they have in this run. Its outputs only have their stored
    /// shapes, which may be stale. `op.runtime` says whose bits to give.
    pub op: Op<'a>,
    /// The shape of each output.
    pub output_shapes: &'a [Shape],
    /// For each input, its elements if they are the same in every run: dense, and unpacked to whole
    /// bytes. That includes what `DEQUANTIZE` and `DENSIFY` make of constants, and the sizes, axes
    /// and paddings that the shapes of the outputs follow from.
    pub constants: &'a [Option<Value>],
    /// For an op with one input: what its StableHLO rule gives for any other, unless that fails.
    pub by_rule: &'a dyn Fn(Value) -> Option<Value>,
}

impl Task<'_> {
    pub fn constant(&self, position: usize) -> Option<&Value> {
        self.constants.get(position)?.as_ref()
    }

    /// `None` for an input that is left out.
    pub fn input_shape(&self, position: usize) -> Option<Shape> {
        self.op.optional(position)?.shape().ok()?.iter().map(|size| size.index()).collect()
    }

    /// The shape of the first output.
    pub fn output_shape(&self) -> Option<Shape> {
        self.output_shapes.first().cloned()
    }
}

pub trait Kernel: Send + Sync {
    /// Computes the outputs from inputs that have the types and shapes it was prepared for.
    fn run(&self, inputs: &mut Inputs) -> Result<Outputs>;
}

impl<F: Fn(&mut Inputs) -> Result<Outputs> + Send + Sync> Kernel for F {
    fn run(&self, inputs: &mut Inputs) -> Result<Outputs> {
        self(inputs)
    }
}

/// A kernel that has one output.
pub fn single(
    compute: impl Fn(&mut Inputs) -> Result<Value> + Send + Sync + 'static,
) -> Box<dyn Kernel> {
    Box::new(move |inputs: &mut Inputs| Ok(smallvec![compute(inputs)?]))
}

pub type Outputs = SmallVec<[Value; 1]>;

/// An operator's inputs by position, constants included, with `None` for one that is left out.
///
/// A kernel that has state puts the new state in the place of the old. If its row says that it
/// remembers a result, the last one of those follows the inputs.
#[derive(Default)]
pub struct Inputs(pub SmallVec<[Option<Value>; 4]>);

impl Inputs {
    pub fn optional(&self, position: usize) -> Option<&Value> {
        self.0.get(position)?.as_ref()
    }

    pub fn get(&self, position: usize) -> Result<&Value> {
        self.optional(position).ok_or_else(|| invalid!("input {position} is left out"))
    }

    pub fn elements<T: Element>(&self, position: usize) -> Result<&[T]> {
        self.get(position)?.elements()
    }

    /// Takes an input, whose memory can then be reused if no later operator reads it.
    pub fn take(&mut self, position: usize) -> Result<Value> {
        let input = self.0.get_mut(position).and_then(Option::take);
        input.ok_or_else(|| invalid!("input {position} is left out"))
    }
}
