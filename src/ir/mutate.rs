//! Building and changing a function. No step takes time in proportion to the whole of it.

use super::function::{Block, Owner, Value};
use super::record::TensorRecord;
use super::{BlockId, Function, OpId, Operation, OperationState, Type, ValueId};
use crate::base::{ByteString, Result, invalid};

impl Function {
    /// Adds an empty block, to be filled and then given to [`OperationState::region`].
    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId::new(self.blocks.len() - 1)
    }

    /// Adds an argument after the others of a block.
    pub fn add_argument(&mut self, block: BlockId, ty: Type) -> ValueId {
        let value = self.add_value(ty, Owner::Argument(block));
        self.block_mut(block).arguments.push(value);
        value
    }

    /// Builds an operation at the end of a block.
    pub fn append(&mut self, block: BlockId, state: OperationState) -> Result<OpId> {
        self.check(block, &state)?;
        Ok(self.push(block, state))
    }

    /// Builds an operation right before another one.
    pub fn insert_before(&mut self, next: OpId, state: OperationState) -> Result<OpId> {
        let block = self.op(next).parent.ok_or_else(|| invalid!("the operation was erased"))?;
        self.check(block, &state)?;
        Ok(self.insert(block, Some(next), state))
    }

    /// Removes an operation whose results nothing uses, and all that is in its regions.
    pub fn erase(&mut self, op: OpId) -> Result<()> {
        if self.op(op).results().any(|result| !self.users(result).is_empty()) {
            return Err(invalid!(
                "{} cannot be erased while its results are used",
                self.op(op).name
            ));
        }
        self.remove(op);
        Ok(())
    }

    /// Makes one operand of an operation another value.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<()> {
        let operation = &mut self.operations[op.index()];
        let Some(operand) = operation.operands.get_mut(index) else {
            return Err(invalid!("{} has no operand {index}", operation.name));
        };
        *operand = value;
        self.note_use(value, op);
        Ok(())
    }

    /// Makes every user of `old` use `new` instead, except the operation that defines `new`.
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        let definition = self.definition(new);
        for op in self.users(old).into_iter().filter(|&op| Some(op) != definition) {
            let operands = self.operations[op.index()].operands.iter_mut();
            operands.filter(|operand| **operand == old).for_each(|operand| *operand = new);
            self.note_use(new, op);
        }
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.value_mut(value).ty = ty;
    }

    /// Names a value's tensor.
    pub fn set_name(&mut self, value: ValueId, name: impl Into<ByteString>) {
        self.value_mut(value).name = Some(name.into());
    }

    fn check(&self, block: BlockId, state: &OperationState) -> Result<()> {
        if state.operands.iter().any(|operand| operand.index() >= self.values.len()) {
            return Err(invalid!("an operand of {} is a value of another function", state.name));
        }
        let enclosing = std::iter::successors(Some(block), |&b| self.op(self.parent_op(b)?).parent);
        let outermost = enclosing.last();
        let is_free = |(position, &region): (usize, &BlockId)| {
            self.blocks.get(region.index()).is_some_and(|block| block.parent.is_none())
                && region != self.body()
                && Some(region) != outermost
                && !state.regions[..position].contains(&region)
        };
        if !state.regions.iter().enumerate().all(is_free) {
            return Err(invalid!("each region of {} needs a new block of its own", state.name));
        }
        Ok(())
    }

    /// [`Self::append`] for callers whose ids are right by construction.
    pub(crate) fn push(&mut self, block: BlockId, state: OperationState) -> OpId {
        self.insert(block, None, state)
    }

    fn insert(&mut self, block: BlockId, next: Option<OpId>, state: OperationState) -> OpId {
        let id = OpId::new(self.operations.len());
        let first_result = self.values.len() as u32;
        for ty in state.result_types {
            self.add_value(ty, Owner::Result(id));
        }
        state.operands.iter().for_each(|&operand| self.note_use(operand, id));
        state.regions.iter().for_each(|&region| self.block_mut(region).parent = Some(id));
        let previous = next.map_or(self.block(block).last, |next| self.op(next).previous);
        self.operations.push(Operation {
            name: state.name,
            operands: state.operands,
            results: first_result..self.values.len() as u32,
            attributes: state.attributes,
            regions: state.regions.into(),
            location: state.location,
            record: None,
            offset: None,
            parent: Some(block),
            previous,
            next,
        });
        self.link(block, previous, Some(id));
        self.link(block, Some(id), next);
        id
    }

    /// [`Self::erase`] for callers that remove the users as well.
    pub(crate) fn remove(&mut self, op: OpId) {
        let Operation { parent: Some(block), previous, next, .. } = *self.op(op) else { return };
        self.link(block, previous, next);
        let nested = self.op(op).regions.iter().flat_map(|&region| self.walk_block(region));
        for erased in nested.chain([op]).collect::<Vec<_>>() {
            self.op_mut(erased).parent = None;
        }
    }

    /// Drops the regions of an operation, and all that is in them.
    pub(crate) fn clear_regions(&mut self, op: OpId) {
        for region in std::mem::take(&mut self.op_mut(op).regions) {
            self.ops(region).collect::<Vec<_>>().into_iter().for_each(|op| self.remove(op));
        }
    }

    pub(crate) fn set_operands(&mut self, op: OpId, operands: &[ValueId]) {
        self.op_mut(op).operands = operands.into();
        operands.iter().for_each(|&operand| self.note_use(operand, op));
    }

    /// Reorders or drops the arguments of a block.
    pub(crate) fn set_arguments(&mut self, block: BlockId, arguments: Vec<ValueId>) {
        self.block_mut(block).arguments = arguments;
    }

    pub(crate) fn reserve(&mut self, operations: usize, values: usize) {
        self.operations.reserve(operations);
        self.values.reserve(values);
    }

    fn link(&mut self, block: BlockId, previous: Option<OpId>, next: Option<OpId>) {
        match previous {
            Some(previous) => self.op_mut(previous).next = next,
            None => self.block_mut(block).first = next,
        }
        match next {
            Some(next) => self.op_mut(next).previous = previous,
            None => self.block_mut(block).last = previous,
        }
    }

    fn add_value(&mut self, ty: Type, owner: Owner) -> ValueId {
        self.values.push(Value { ty, owner, name: None, record: TensorRecord::default() });
        ValueId::new(self.values.len() - 1)
    }

    #[inline]
    fn note_use(&mut self, value: ValueId, user: OpId) {
        if let Some(users) = self.users.get_mut() {
            users.resize_with(users.len().max(value.index() + 1), Vec::new);
            users[value.index()].push(user);
        }
    }
}
