//! An index of which operations use a value, and of which operation comes first in a block.
//!
//! Passes need it and a round trip does not. So it is built on first use, and from then on each
//! change keeps it up to date.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::record::ValueRole;
use super::{Attribute, BlockId, Function, OpId, Operation, ValueId};
use crate::ops::OpRole;
use crate::ops::names::attribute;

/// The distance between the labels of neighbours, until something is inserted between them.
const SPACING: u64 = 1 << 30;

/// An operation with more operands than this is not searched for one of them.
const WIDE: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Lookup {
    uses: BTreeSet<(ValueId, OpId)>,
    /// The few uses that say something about the tensor: that it is state, or what its range is.
    telling_uses: BTreeSet<(ValueId, OpId)>,
    /// The uses by wide operations, each with the position of the operand.
    wide_uses: BTreeSet<(ValueId, OpId, usize)>,
    /// For each operation, a number that ascends along its block.
    labels: Vec<u64>,
    /// Maps a constant that repeats an earlier one's tensor with another type to that earlier one.
    originals: FxHashMap<ValueId, ValueId>,
    /// The same pairs, the other way round.
    repeats: BTreeSet<(ValueId, ValueId)>,
}

impl Lookup {
    fn of(function: &Function) -> Self {
        let ops = (0..function.op_count()).map(OpId::new);
        let present = ops.filter(|&op| function.op(op).parent.is_some());
        let telling = |op| telling_operands(function.op(op)).map(move |value| (value, op));
        let telling_uses = present.clone().flat_map(telling).collect();
        let wide_uses = present.clone().flat_map(|op| wide_uses(op, function.op(op))).collect();
        let uses = present.flat_map(|op| function.op(op).operands().iter().map(move |&v| (v, op)));
        let (mut labels, mut originals) = (vec![0; function.op_count()], FxHashMap::default());
        for block in (0..function.block_count()).map(BlockId::new) {
            for (count, op) in (1..).zip(function.ops(block)) {
                labels[op.index()] = count * SPACING;
            }
            originals.extend(repeated_constants(function, block));
        }
        let repeats = originals.iter().map(|(&repeat, &original)| (original, repeat)).collect();
        Self { uses: uses.collect(), telling_uses, wide_uses, labels, originals, repeats }
    }

    pub fn add_uses(&mut self, id: OpId, op: &Operation) {
        self.uses.extend(op.operands().iter().map(|&value| (value, id)));
        self.telling_uses.extend(telling_operands(op).map(|value| (value, id)));
        self.wide_uses.extend(wide_uses(id, op));
    }

    pub fn remove_uses(&mut self, id: OpId, op: &Operation) {
        for &value in op.operands() {
            self.uses.remove(&(value, id));
            self.telling_uses.remove(&(value, id));
        }
        for wide_use in wide_uses(id, op) {
            self.wide_uses.remove(&wide_use);
        }
    }

    /// Returns the positions of `old` among the operands if `op` is wide, and else none.
    pub fn move_use(&mut self, op: OpId, old: ValueId, new: ValueId) -> Vec<usize> {
        for uses in [&mut self.uses, &mut self.telling_uses] {
            if uses.remove(&(old, op)) {
                uses.insert((new, op));
            }
        }
        let moved = self.wide_uses.range((old, op, 0)..=(old, op, usize::MAX));
        let positions: Vec<_> = moved.map(|&(.., position)| position).collect();
        for &position in &positions {
            self.wide_uses.remove(&(old, op, position));
            self.wide_uses.insert((new, op, position));
        }
        positions
    }

    /// Gives `op`, which has just been put into its block, a label between its neighbours'.
    pub fn label(&mut self, function: &Function, op: OpId) {
        self.labels.resize(function.op_count(), 0);
        let start = function.op(op).previous.map_or(0, |previous| self.labels[previous.index()]);
        // The operations after `op` get new labels too, until the gap that `count` operations share
        // is larger than `count` squared. That keeps an insertion logarithmic on average.
        let (mut count, mut end) = (1, function.op(op).next);
        while let Some(next) = end
            && self.labels[next.index()] - start <= count * count
        {
            (count, end) = (count + 1, function.op(next).next);
        }
        let step = end.map_or(SPACING, |end| (self.labels[end.index()] - start) / (count + 1));
        let ops = std::iter::successors(Some(op), |&op| function.op(op).next);
        for (number, op) in (1..=count).zip(ops) {
            self.labels[op.index()] = start + number * step;
        }
    }
}

fn wide_uses(id: OpId, op: &Operation) -> impl Iterator<Item = (ValueId, OpId, usize)> {
    let operands = if op.operands().len() > WIDE { op.operands() } else { &[] };
    operands.iter().enumerate().map(move |(position, &value)| (value, id, position))
}

fn telling_operands(op: &Operation) -> impl Iterator<Item = ValueId> {
    let is_telling = |position| {
        op.def().is_some_and(|def| def.role == OpRole::Stats || def.operands.is_state(position))
    };
    (0..).zip(op.operands()).filter(move |&(position, _)| is_telling(position)).map(|(_, &v)| v)
}

fn users_in(
    uses: &BTreeSet<(ValueId, OpId)>,
    value: ValueId,
) -> impl Iterator<Item = OpId> + Clone {
    uses.range((value, OpId::FIRST)..=(value, OpId::LAST)).map(|&(_, op)| op)
}

/// Pairs of a constant that repeats an earlier one of `block`, and that earlier one.
fn repeated_constants(function: &Function, block: BlockId) -> Vec<(ValueId, ValueId)> {
    let content = |value: ValueId| {
        let held = function.op(function.definition(value)?).attribute(attribute::VALUE);
        let scales = function.type_of(value).uniform().map(|uniform| &uniform.parameters);
        Some((&held.and_then(Attribute::as_elements)?.data, scales))
    };
    let constants = function.ops(block).filter(|&op| function.op(op).role() == OpRole::Constant);
    let (mut by_index, mut pairs) = (FxHashMap::default(), Vec::new());
    for value in constants.filter_map(|op| function.op(op).result(0)) {
        let record = function.value(value).record;
        let Some(index) = record.index() else { continue };
        let original = *by_index.entry(index).or_insert(value);
        if record.role == ValueRole::Again
            && original != value
            && content(value) == content(original)
        {
            pairs.push((value, original));
        }
    }
    pairs
}

impl Function {
    fn lookup(&self) -> &Lookup {
        self.lookup.get_or_init(|| Box::new(Lookup::of(self)))
    }

    /// The operations that use a value, each once, in the order in which they were created.
    ///
    /// The first call takes time in proportion to the function, later ones to their answer.
    pub fn users(&self, value: ValueId) -> Vec<OpId> {
        self.each_user(value).collect()
    }

    pub(crate) fn each_user(&self, value: ValueId) -> impl Iterator<Item = OpId> + Clone {
        users_in(&self.lookup().uses, value)
    }

    pub(crate) fn is_used_by(&self, value: ValueId, op: OpId) -> bool {
        self.lookup().uses.contains(&(value, op))
    }

    /// The operations that give a calibrated range to `value` itself.
    pub(crate) fn range_ops_on(&self, value: ValueId) -> impl Iterator<Item = OpId> {
        let users = users_in(&self.lookup().telling_uses, value);
        users.filter(|&op| self.op(op).role() == OpRole::Stats)
    }

    /// Whether an operator updates `value` in place.
    pub(crate) fn is_used_as_state(&self, value: ValueId) -> bool {
        users_in(&self.lookup().telling_uses, value).any(|op| self.op(op).role() != OpRole::Stats)
    }

    /// A number that is higher for each later operation of the same block.
    pub(crate) fn place_in_block(&self, op: OpId) -> u64 {
        self.lookup().labels[op.index()]
    }

    /// The earlier constant that `value` repeats. The dialect sometimes needs one tensor of the
    /// file under two types, and the IR then has a constant for each.
    pub(crate) fn original_of(&self, value: ValueId) -> Option<ValueId> {
        if self.value(value).record.role != ValueRole::Again {
            return None;
        }
        let original = *self.lookup().originals.get(&value)?;
        self.block_of(original).map(|_| original)
    }

    /// The values that have `value` as their [original](Self::original_of).
    pub(crate) fn repeats_of(&self, value: ValueId) -> impl Iterator<Item = ValueId> + Clone {
        let pairs = self.lookup().repeats.range((value, ValueId::FIRST)..=(value, ValueId::LAST));
        let repeats = pairs.map(|&(_, repeat)| repeat);
        repeats.filter(move |&repeat| {
            self.block_of(repeat).is_some() && self.original_of(repeat) == Some(value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::OperationState;

    #[test]
    fn labels_ascend_however_operations_are_inserted() {
        let mut function = Function::new("main");
        let last = function.push(function.body(), OperationState::new("last"));
        function.place_in_block(last);
        let mut first = last;
        for _ in 0..500 {
            first = function.insert_before(first, OperationState::new("early")).unwrap();
            function.insert_before(last, OperationState::new("late")).unwrap();
        }
        let labels = function.ops(function.body()).map(|op| function.place_in_block(op));
        assert!(labels.is_sorted_by(|a, b| a < b));
    }
}
