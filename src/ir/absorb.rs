//! Copies the body of one function into another.

use rustc_hash::FxHashMap;

use super::{BlockId, Function, OpId, OpName, OperationState, ValueId};

impl Function {
    /// Makes this function do the work of `other` too, after its own. The arguments and the results
    /// of `other` follow its own.
    ///
    /// Records are copied as they are, so the two bodies must have recorded different tensor indices.
    pub(crate) fn absorb(&mut self, other: &Self) {
        let body = self.body();
        let Some(end) = self.terminator(body) else { return };
        // The lookup finds repeated constants only while it is built, so it must be built anew.
        self.lookup.take();

        let mut copier = Copier { from: other, to: self, copies: FxHashMap::default() };
        copier.arguments(other.body(), body);
        let other_end = other.terminator(other.body());
        for op in other.ops(other.body()).filter(|&op| Some(op) != other_end) {
            copier.op(op, body, Some(end));
        }
        let outputs = other.outputs(other.body()).iter().map(|output| copier.copies[output]);
        let outputs: Vec<_> = copier.to.outputs(body).iter().copied().chain(outputs).collect();
        self.set_operands(end, &outputs);
        let spares = &other.block(other.body()).record.spares;
        self.block_mut(body).record.spares.extend_from_slice(spares);
    }
}

/// `from` is verified, so each value is copied before its first use.
struct Copier<'a> {
    from: &'a Function,
    to: &'a mut Function,
    copies: FxHashMap<ValueId, ValueId>,
}

impl Copier<'_> {
    fn arguments(&mut self, block: BlockId, target: BlockId) {
        for &argument in self.from.arguments(block) {
            let copy = self.to.add_argument(target, self.from.type_of(argument).clone());
            self.value(argument, copy);
        }
    }

    /// Recurses no deeper than regions may nest.
    fn op(&mut self, id: OpId, target: BlockId, next: Option<OpId>) {
        let op = self.from.op(id);
        let state = OperationState {
            name: OpName::new(op.name().clone()),
            regions: op.regions().iter().map(|&region| self.region(region)).collect(),
            operands: op.operands().iter().map(|operand| self.copies[operand]).collect(),
            result_types: op.results().map(|result| self.from.type_of(result).clone()).collect(),
            attributes: op.attributes().clone(),
            location: op.location().clone(),
        };
        let copy = self.to.insert(target, next, state);
        self.to.op_mut(copy).set_record(op.record().cloned().map(Box::new));
        for (result, copy) in op.results().zip(self.to.op(copy).results()) {
            self.value(result, copy);
        }
    }

    fn region(&mut self, block: BlockId) -> BlockId {
        let copy = self.to.add_block();
        self.to.block_mut(copy).record = self.from.block(block).record.clone();
        self.arguments(block, copy);
        self.from.ops(block).for_each(|op| self.op(op, copy, None));
        copy
    }

    fn value(&mut self, original: ValueId, copy: ValueId) {
        let (from, to) = (self.from.value(original), self.to.value_mut(copy));
        (to.name, to.record) = (from.name.clone(), from.record);
        if let Some(overrides) = self.from.overrides(original) {
            self.to.change_overrides(copy, |copied| copied.clone_from(overrides));
        }
        self.copies.insert(original, copy);
    }
}
