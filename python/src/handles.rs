//! The handles of functions, operators and tensors, and how each finds what it stands for.

use pyo3::prelude::*;
use tflir::ir::{self, BlockId, OpId, ValueId};
use tflir::rewrite::{Operator, Rewriter, Tensor};

use crate::errors::{Failure, Result};
use crate::state::{FunctionKey, Shared, State};

#[pyclass(frozen, eq, hash, from_py_object, module = "tflir._native")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Function {
    pub shared: Shared,
    pub key: FunctionKey,
}

#[pyclass(frozen, eq, hash, from_py_object, module = "tflir._native")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Op {
    #[pyo3(get)]
    pub function: Function,
    pub id: OpId,
}

#[pyclass(frozen, eq, hash, from_py_object, module = "tflir._native")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    #[pyo3(get)]
    pub function: Function,
    pub id: ValueId,
}

/// The inputs, the ops and the outputs of a region.
pub type Region = (Vec<Option<Value>>, Vec<Op>, Vec<Option<Value>>);

impl Function {
    pub fn read<T>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&ir::Function) -> Result<T>,
    ) -> Result<T> {
        read(self.shared.snapshot(py).function(self.key)?)
    }

    pub fn step<T>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&mut Rewriter<'_>) -> Result<T>,
    ) -> Result<T> {
        self.shared.change(py, |state| state.step(self.key, step))
    }

    pub fn op(&self, operator: Operator<'_>) -> Op {
        Op { function: self.clone(), id: operator.id() }
    }

    pub fn value(&self, id: ValueId) -> Value {
        Value { function: self.clone(), id }
    }

    pub fn values<'a>(&self, all: impl Iterator<Item = Option<Tensor<'a>>>) -> Vec<Option<Value>> {
        all.map(|tensor| Some(self.value(tensor?.id()))).collect()
    }

    pub fn region(&self, function: &ir::Function, block: BlockId) -> Region {
        let values = |ids: &[ValueId]| self.values(ids.iter().map(|&id| function.tensor(id)));
        let ops = function.ops(block).filter_map(|op| function.operator(op));
        let ops = ops.map(|operator| self.op(operator)).collect();
        (values(function.arguments(block)), ops, values(function.outputs(block)))
    }

    /// Fails unless `owner`, the function of an op or a value, is this one. Call it before each use
    /// of an id, since the same id means something else in another function.
    pub fn require_same(&self, owner: &Self, noun: &str) -> Result<()> {
        if self == owner {
            return Ok(());
        }
        let other = if self.shared == owner.shared { "function" } else { "model" };
        Err(Failure::handle(format!("the {noun} belongs to another {other}")))
    }

    /// The operand for a value of this function, or for an input that is left out.
    pub fn operand(&self, rewriter: &mut Rewriter<'_>, value: Option<&Value>) -> Result<ValueId> {
        match value {
            Some(value) => value.id_in(self, rewriter),
            None => Ok(rewriter.left_out()),
        }
    }
}

impl Op {
    pub fn find<'a>(&self, function: &'a ir::Function) -> Result<Operator<'a>> {
        function.operator(self.id).ok_or_else(|| Failure::handle("the op was erased"))
    }

    /// The id, if this is still an op of `function`, which `rewriter` works on.
    pub fn id_in(&self, function: &Function, rewriter: &Rewriter<'_>) -> Result<OpId> {
        function.require_same(&self.function, "op")?;
        Ok(self.find(rewriter.function())?.id())
    }

    pub fn read<T>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(Operator<'_>) -> Result<T>,
    ) -> Result<T> {
        self.function.read(py, |function| read(self.find(function)?))
    }

    pub fn step(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&mut Rewriter<'_>, OpId) -> Result<()>,
    ) -> Result<()> {
        self.function.step(py, |rewriter| step(rewriter, self.id_in(&self.function, rewriter)?))
    }
}

impl Value {
    pub fn find<'a>(&self, function: &'a ir::Function) -> Result<Tensor<'a>> {
        function.tensor(self.id).ok_or_else(|| Failure::handle("the value was erased"))
    }

    /// The tensor, in the state of this value's own model.
    pub fn in_state<'a>(&self, state: &'a State) -> Result<Tensor<'a>> {
        self.find(state.function(self.function.key)?)
    }

    /// The id, if this is still a value of `function`, which `rewriter` works on.
    pub fn id_in(&self, function: &Function, rewriter: &Rewriter<'_>) -> Result<ValueId> {
        function.require_same(&self.function, "value")?;
        Ok(self.find(rewriter.function())?.id())
    }

    pub fn read<T>(&self, py: Python<'_>, read: impl FnOnce(Tensor<'_>) -> T) -> Result<T> {
        self.function.read(py, |function| self.find(function).map(read))
    }

    pub fn step(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&mut Rewriter<'_>, ValueId) -> Result<()>,
    ) -> Result<()> {
        self.function.step(py, |rewriter| step(rewriter, self.id_in(&self.function, rewriter)?))
    }
}
