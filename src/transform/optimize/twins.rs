//! Finds operators that compute what another one does.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::base::Payload;
use crate::ir::{OpId, Operator, Tensor, Type, ValueId};

/// Up to this size, equal constants count as one operand.
const MOST_COMPARED_BYTES: usize = 1024;

/// The pure operators that were met so far, by a hash of what they compute.
#[derive(Default)]
pub struct Twins(FxHashMap<u64, OpId>);

#[derive(PartialEq, Hash)]
enum Operand<'a> {
    Tensor(ValueId),
    Constant(&'a Type, &'a Payload),
}

impl Twins {
    /// Another operator of the same subgraph that equals `op`. Of the two, the earlier is remembered.
    pub fn meet<'a>(&mut self, op: Operator<'a>) -> Option<Operator<'a>> {
        let mut hasher = FxHasher::default();
        (op.name(), op.block(), op.op.attributes()).hash(&mut hasher);
        operands(op).for_each(|operand| operand.hash(&mut hasher));
        let known = self.0.entry(hasher.finish()).or_insert(op.id());
        let twin =
            op.function.operator(*known).filter(|&known| known != op && are_equal(known, op));
        if twin.is_none_or(|twin| op.precedes(twin)) {
            *known = op.id();
        }
        twin
    }
}

impl Operator<'_> {
    /// Both must stand in one subgraph.
    pub(super) fn precedes(self, other: Self) -> bool {
        self.function.place_in_block(self.outer()) < self.function.place_in_block(other.outer())
    }
}

fn operands(op: Operator<'_>) -> impl Iterator<Item = Option<Operand<'_>>> {
    op.inputs().map(|input| {
        let input = input?;
        Some(match input.constant().filter(|it| it.data.len() <= MOST_COMPARED_BYTES) {
            // Only a record has the scales of a constant that is quantized in blocks.
            Some(elements) if !input.has_parameter_tensors() => {
                Operand::Constant(input.ty(), &elements.data)
            }
            _ => Operand::Tensor(input.id()),
        })
    })
}

fn are_equal(first: Operator<'_>, second: Operator<'_>) -> bool {
    let types = [first, second].map(|op| op.outputs().map(|output| output.map(Tensor::ty)));
    let [own_types, other_types] = types;
    (first.name(), first.block()) == (second.name(), second.block())
        && operands(first).eq(operands(second))
        && own_types.eq(other_types)
        && first.op.attributes() == second.op.attributes()
        && first.options().ok() == second.options().ok()
}

impl Tensor<'_> {
    fn has_parameter_tensors(self) -> bool {
        let is_narrow = self.storage().is_some_and(|ty| ty.size() == 1);
        is_narrow && self.stored().is_ok_and(|stored| stored.parameter_tensors().next().is_some())
    }
}
