//! Adds operators and constants, and changes an operator's inputs and attributes.

use super::{Rewriter, validation};
use crate::base::{ByteString, Result, invalid};
use crate::convert::derive;
use crate::ir::{Attribute, BlockId, Elements, OpId, OperationState, Type, ValueId};
use crate::ops::OpRole;
use crate::ops::Regions;

impl Rewriter<'_> {
    /// Adds an operator right before another. Its operands are tensors, or [`Self::left_out`].
    pub fn insert_before(&mut self, next: OpId, state: OperationState) -> Result<OpId> {
        self.insert(self.operator(next)?.outer(), state)
    }

    /// Adds an operator right after another.
    pub fn insert_after(&mut self, previous: OpId, state: OperationState) -> Result<OpId> {
        let function = self.function();
        let later = std::iter::successors(Some(self.operator(previous)?.outer()), |&op| {
            function.next_op(op)
        });
        let next = later.skip(1).find(|&op| function.op(op).role() != OpRole::Stats);
        self.insert(next.ok_or_else(|| invalid!("the block does not end in a return"))?, state)
    }

    /// Adds an operator after all others of the function.
    pub fn append(&mut self, state: OperationState) -> Result<OpId> {
        self.append_to(self.function().body(), state)
    }

    /// Adds an operator after all others of a subgraph.
    pub(crate) fn append_to(&mut self, block: BlockId, state: OperationState) -> Result<OpId> {
        self.insert(self.end(block)?, state)
    }

    /// The return of a subgraph.
    pub(super) fn end(&self, block: BlockId) -> Result<OpId> {
        let function = self.function();
        let end = function.terminator(block);
        let end = end.filter(|&end| function.op(end).role() == OpRole::Terminator);
        end.ok_or_else(|| invalid!("@{} does not end in a return", function.name))
    }

    /// Adds a constant that any operator of the function can read. Its type may be quantized.
    pub fn constant(&mut self, elements: Elements) -> Result<ValueId> {
        validation::check_type(elements.ty())?;
        let value = self.insert_first(derive::constant::dense(elements));
        let function = self.function();
        let op = function.definition(value).map(|op| function.op(op));
        op.map(|op| derive::tensor::data(op, function.type_of(value))).transpose()?;
        Ok(value)
    }

    /// Like [`Self::constant`], with the name of `old`. Constants that shared a buffer still do if
    /// their successors are equal.
    pub(crate) fn successor(
        &mut self,
        old: Option<ValueId>,
        elements: Elements,
    ) -> Result<ValueId> {
        let new = self.constant(elements)?;
        let Some(old) = old else { return Ok(new) };
        let (name, function) = (self.tensor(old)?.name().cloned(), self.function_mut());
        let buffer = function.value(old).record.buffer().filter(|&buffer| buffer != 0);
        function.value_mut(new).record.set_buffer(buffer);
        name.into_iter().for_each(|name| function.set_name(new, name));
        Ok(new)
    }

    /// The operand for an optional input that is left out.
    pub fn left_out(&mut self) -> ValueId {
        self.insert_first(derive::constant::no_value())
    }

    /// Makes one input of an operator another tensor, or [`Self::left_out`].
    pub fn set_input(&mut self, op: OpId, position: usize, value: ValueId) -> Result<()> {
        let operator = self.operator(op)?;
        let (op, name) = (operator.id(), operator.name());
        let Some(&old) = operator.operation().operands().get(position) else {
            return Err(invalid!("{name} has no input {position}"));
        };
        let value = self.operand(value)?;
        self.require_visible(value, op)?;
        let value = self.readable(value, op);
        self.maybe_unused.push(old);
        self.function_mut().set_operand(op, position, value)
    }

    /// Sets an attribute of an operator, which is how its options are changed.
    pub fn set_attribute(
        &mut self,
        op: OpId,
        name: impl Into<ByteString>,
        value: impl Into<Attribute>,
    ) -> Result<()> {
        let (operator, name) = (self.operator(op)?, name.into());
        validation::check_name(operator.operation().def(), &name)?;
        let (op, old) = (operator.id(), operator.operation().attributes().clone());
        self.function_mut().op_mut(op).attributes.set(name, value);
        self.check_attributes(op).inspect_err(|_| self.function_mut().op_mut(op).attributes = old)
    }

    /// Names a tensor.
    pub fn set_name(&mut self, value: ValueId, name: impl Into<ByteString>) -> Result<()> {
        let (values, name) = (self.tensor(value)?.values(), name.into());
        let function = self.function_mut();
        for (position, value) in values.into_iter().enumerate() {
            // Of the tensor's other values, only those that already have a name get the new one.
            if position == 0 || function.name_of(value).is_some() {
                function.set_name(value, name.clone());
            }
        }
        Ok(())
    }

    /// Builds an operator before `next`, which stands directly in a subgraph.
    pub(super) fn insert(&mut self, next: OpId, mut state: OperationState) -> Result<OpId> {
        let def = state.name.def();
        if let Some(def) = def {
            validation::check_counts(def, state.operands.len(), state.result_types.len())?;
        }
        if !state.regions.is_empty() {
            return Err(invalid!("{} cannot be given regions here", state.name));
        }
        state.attributes.iter().try_for_each(|(name, _)| validation::check_name(def, name))?;
        state.result_types.iter().try_for_each(validation::check_type)?;
        for operand in &mut state.operands {
            *operand = self.operand(*operand)?;
            self.require_visible(*operand, next)?;
        }

        let function = self.function_mut();
        if def.is_some_and(|def| def.dialect.regions == Regions::Empty) {
            state.regions.push(function.add_block());
        }
        if let Some(name) = def.and_then(|def| def.dialect.repeats_result_type_in) {
            state.attributes.set(name, state.result_types.first().cloned().unwrap_or_default());
        }
        let mut operands = state.operands.to_vec();
        let op = function.insert_before(next, state)?;
        self.check_attributes(op).inspect_err(|_| self.function_mut().remove(op))?;

        // The dialect has a place for each optional input.
        let bounded = def.filter(|def| *def.operands.count().end() < usize::MAX);
        let count = bounded.map_or(0, |def| def.padded_operands());
        if operands.len() < count {
            operands.resize(count, self.left_out());
        }
        operands.iter_mut().for_each(|operand| *operand = self.readable(*operand, op));
        self.function_mut().set_operands(op, &operands);
        Ok(op)
    }

    /// The value that an operator takes for a handle: a tensor's own, or a marker.
    fn operand(&self, value: ValueId) -> Result<ValueId> {
        let is_marker =
            self.function().values.get(value.index()).is_some_and(|v| v.ty == Type::none());
        if is_marker { Ok(value) } else { Ok(self.tensor(value)?.id()) }
    }

    fn insert_first(&mut self, state: OperationState) -> ValueId {
        let function = self.function_mut();
        let (body, value) = (function.body(), ValueId::new(function.values.len()));
        let first = function.ops(body).next();
        function.insert(body, first, state);
        self.maybe_unused.push(value);
        value
    }
}
