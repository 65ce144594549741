//! Building and changing a function. No step takes time in proportion to the whole of it.

use super::function::Block;
use super::value::{Owner, ValueData};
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
        if self.op(op).results().any(|result| self.each_user(result).next().is_some()) {
            return Err(invalid!(
                "{} cannot be erased while its results are used",
                self.op(op).name()
            ));
        }
        self.remove(op);
        Ok(())
    }

    /// Makes one operand of an operation another value.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<()> {
        let mut operands = self.op(op).operands().to_vec();
        let Some(operand) = operands.get_mut(index) else {
            return Err(invalid!("{} has no operand {index}", self.op(op).name()));
        };
        *operand = value;
        self.set_operands(op, &operands);
        Ok(())
    }

    /// Makes every user of `old` use `new` instead, except the operation that defines `new`.
    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        let definition = self.definition(new);
        for op in self.users(old).into_iter().filter(|&op| Some(op) != definition) {
            self.replace_operand(op, old, new);
        }
    }

    pub(crate) fn replace_operand(&mut self, op: OpId, old: ValueId, new: ValueId) {
        let positions = self.lookup.get_mut().map(|lookup| lookup.move_use(op, old, new));
        let operands = &mut self.op_mut(op).operands;
        match positions.filter(|positions| !positions.is_empty()) {
            Some(positions) => positions.into_iter().for_each(|position| operands[position] = new),
            None => operands.iter_mut().filter(|one| **one == old).for_each(|one| *one = new),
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
    #[inline]
    pub(crate) fn push(&mut self, block: BlockId, state: OperationState) -> OpId {
        self.insert(block, None, state)
    }

    /// Builds an operation in `block`, before `next` or else at the end.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        block: BlockId,
        next: Option<OpId>,
        mut state: OperationState,
    ) -> OpId {
        let id = OpId::new(self.operations.len());
        let first_result = self.values.len() as u32;
        for ty in &mut state.result_types {
            self.add_value(std::mem::take(ty), Owner::Result(id));
        }
        state.regions.iter().for_each(|&region| self.block_mut(region).parent = Some(id));
        self.operations.push(Operation::new(state, first_result..self.values.len() as u32));
        self.attach(id, block, next);
        self.note_uses(id);
        id
    }

    /// Moves an operation into `block`, before `next` or else to the end.
    pub(crate) fn relocate(&mut self, op: OpId, block: BlockId, next: Option<OpId>) {
        if next != Some(op) {
            self.detach(op);
            self.attach(op, block, next);
        }
    }

    /// The operation after this one in its block.
    pub(crate) fn next_op(&self, op: OpId) -> Option<OpId> {
        self.op(op).next
    }

    /// [`Self::erase`] for callers that remove the users as well.
    pub(crate) fn remove(&mut self, op: OpId) {
        self.detach(op);
        for erased in self.walk_op(op).collect::<Vec<_>>() {
            self.forget_uses(erased);
            self.op_mut(erased).parent = None;
        }
    }

    /// Drops the regions of an operation, and all that is in them.
    pub(crate) fn clear_regions(&mut self, op: OpId) {
        for region in self.op_mut(op).take_regions() {
            self.ops(region).collect::<Vec<_>>().into_iter().for_each(|op| self.remove(op));
        }
    }

    pub(crate) fn set_operands(&mut self, op: OpId, operands: &[ValueId]) {
        self.forget_uses(op);
        self.op_mut(op).operands = operands.into();
        self.note_uses(op);
    }

    /// Reorders or drops the arguments of a block.
    pub(crate) fn set_arguments(&mut self, block: BlockId, arguments: Vec<ValueId>) {
        self.block_mut(block).arguments = arguments;
    }

    /// Marks an argument as dropped, once no block lists it any more.
    pub(crate) fn retire_argument(&mut self, value: ValueId) {
        self.value_mut(value).set_owner(Owner::Nobody);
    }

    /// Drops the indices of subgraphs and of their debug metadata, which were true only of the
    /// model that the function came from.
    pub(crate) fn forget_place_in_file(&mut self) {
        for block in self.blocks().collect::<Vec<_>>() {
            let record = &mut self.block_mut(block).record;
            (record.index, record.debug_metadata_index) = (None, None);
        }
    }

    pub(crate) fn reserve(&mut self, operations: usize, values: usize) {
        self.operations.reserve(operations);
        self.values.reserve(values);
    }

    #[inline]
    fn attach(&mut self, op: OpId, block: BlockId, next: Option<OpId>) {
        let previous = next.map_or(self.block(block).last, |next| self.op(next).previous);
        let operation = self.op_mut(op);
        (operation.parent, operation.previous, operation.next) = (Some(block), previous, next);
        self.set_next(block, previous, Some(op));
        self.set_previous(block, next, Some(op));
        if self.lookup.get().is_some()
            && let Some(mut lookup) = self.lookup.take()
        {
            lookup.label(self, op);
            self.lookup = lookup.into();
        }
    }

    fn detach(&mut self, op: OpId) {
        if let Operation { parent: Some(block), previous, next, .. } = *self.op(op) {
            self.set_next(block, previous, next);
            self.set_previous(block, next, previous);
        }
    }

    /// Makes `next` follow `op`. If `op` is `None`, `next` becomes the first of `block`.
    #[inline]
    fn set_next(&mut self, block: BlockId, op: Option<OpId>, next: Option<OpId>) {
        match op {
            Some(op) => self.op_mut(op).next = next,
            None => self.block_mut(block).first = next,
        }
    }

    /// Makes `previous` precede `op`. If `op` is `None`, `previous` becomes the last of `block`.
    #[inline]
    fn set_previous(&mut self, block: BlockId, op: Option<OpId>, previous: Option<OpId>) {
        match op {
            Some(op) => self.op_mut(op).previous = previous,
            None => self.block_mut(block).last = previous,
        }
    }

    #[inline]
    fn add_value(&mut self, ty: Type, owner: Owner) -> ValueId {
        self.values.push(ValueData::new(ty, owner));
        ValueId::new(self.values.len() - 1)
    }

    #[inline]
    fn note_uses(&mut self, id: OpId) {
        let op = &self.operations[id.index()];
        if let (Some(lookup), Some(_)) = (self.lookup.get_mut(), op.parent) {
            lookup.add_uses(id, op);
        }
    }

    fn forget_uses(&mut self, id: OpId) {
        if let Some(lookup) = self.lookup.get_mut() {
            lookup.remove_uses(id, &self.operations[id.index()]);
        }
    }
}
