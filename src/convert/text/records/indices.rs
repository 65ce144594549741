//! Leaves most recorded indices out of the text, which gives only those that break a pattern.
//!
//! A named value that gives no tensor index takes the lowest one that is still free in its
//! subgraph. One that gives no buffer follows the subgraph's [`Conventions`].

use rustc_hash::FxHashSet;

use super::tensor::Explicit;
use crate::convert::derive::tensor::constant;
use crate::ir::record::ValueRole;
use crate::ir::{BlockId, EntryPoint, Function, Module, PortTarget, ValueId};

#[derive(Clone, Copy, Default)]
pub struct Conventions {
    /// The buffer of tensor 0, if not 1. Each later tensor has the next one.
    pub first_buffer: Option<i64>,
    /// The buffer that all tensors other than constants share instead.
    pub empty_buffer: Option<u32>,
    pub unflagged_rank: bool,
}

impl Conventions {
    fn buffer(self, index: u32, is_constant: bool) -> Option<u32> {
        match self.empty_buffer {
            Some(shared) if !is_constant => Some(shared),
            _ => self.first_buffer.unwrap_or(1).checked_add(index.into())?.try_into().ok(),
        }
    }
}

/// A named value of a block.
#[derive(Clone, Copy)]
struct NamedValue {
    id: ValueId,
    is_constant: bool,
    /// Whether `has_rank` can be left unset without changing the type.
    may_be_unflagged: bool,
}

fn members(function: &Function, block: BlockId) -> impl Iterator<Item = NamedValue> + Clone {
    function
        .values_in(block)
        .filter(|&id| {
            function.value(id).name.is_some() && function.value(id).record.role != ValueRole::Added
        })
        .map(|id| {
            let is_constant = constant(function, id).is_some();
            let may_be_unflagged =
                function.type_of(id).shape().is_some_and(|shape| is_constant || !shape.is_empty());
            NamedValue { id, is_constant, may_be_unflagged }
        })
}

/// The names of the functions that have a signature which refers to a tensor by its index.
pub fn pinned_functions(module: &Module) -> FxHashSet<&[u8]> {
    let pinned = module.signatures.iter().filter(|signature| {
        signature
            .inputs
            .iter()
            .chain(&signature.outputs)
            .any(|port| matches!(port.slot, PortTarget::Tensor(_)))
    });
    pinned
        .filter_map(|signature| {
            if let EntryPoint::Function(name) = &signature.entry { Some(&**name) } else { None }
        })
        .collect()
}

/// Chooses the conventions of a block. It also notes in `explicit`, which is indexed by value, what
/// each value's record must still say.
///
/// An index that the text leaves out can shift when the text is edited. So if any record refers to
/// a tensor of the block by its index, every index is printed.
pub fn choose(
    function: &Function,
    block: BlockId,
    is_pinned: bool,
    explicit: &mut [Explicit],
) -> Conventions {
    let members: Vec<_> = members(function, block).collect();
    let record = |member: &NamedValue| &function.value(member.id).record;
    let spares = &function.block(block).record.spares;
    let refers = |member: &NamedValue| {
        let patch =
            function.overrides(member.id).and_then(|overrides| overrides.quantization.as_ref());
        record(member).role == ValueRole::Again
            || patch.is_some_and(|patch| patch.fields.iter().any(|(_, f)| f.as_table().is_some()))
    };
    let passes = || function.ops(block).any(|op| !function.op(op).regions().is_empty());
    let mut seen = vec![false; members.len() + spares.len()];
    let mut indices = members
        .iter()
        .map(|member| record(member).index())
        .chain(spares.iter().map(|spare| Some(spare.index)));
    let is_dense = indices.all(|index| {
        index
            .and_then(|i| seen.get_mut(i as usize))
            .is_some_and(|seen| !std::mem::replace(seen, true))
    });
    let is_referred_to = || members.iter().any(refers) || function.block_count() > 1 && passes();
    let may_shift = is_dense && !is_pinned && !is_referred_to();
    let ascends = members.is_sorted_by_key(|member| record(member).index());

    let mut buffers = members
        .iter()
        .filter(|member| !member.is_constant)
        .filter_map(|member| record(member).buffer());
    let empty_buffer = match (buffers.next(), buffers.next()) {
        (Some(first), Some(second)) if first == second => Some(first),
        (Some(0), None) => Some(0),
        _ => None,
    };
    let with_own =
        members.iter().find(|member| member.is_constant || empty_buffer.is_none()).map(record);
    let first_buffer =
        with_own.and_then(|record| Some(i64::from(record.buffer()?) - i64::from(record.index()?)));
    let unflagged_rank = members
        .iter()
        .find(|member| member.may_be_unflagged)
        .is_some_and(|m| record(m).unflagged_rank);
    let conventions = Conventions {
        first_buffer: first_buffer.filter(|&first| first != 1),
        empty_buffer,
        unflagged_rank,
    };

    let mut last_implied = None;
    for member in &members {
        let record = record(member);
        // Converters number the constants apart from the other tensors. So if the indices do not
        // all ascend, those of the constants are printed and the others can be implied.
        let is_implied =
            may_shift && (ascends || !member.is_constant) && record.index() > last_implied;
        if is_implied {
            last_implied = record.index();
        }
        explicit[member.id.index()] = Explicit {
            index: !is_implied,
            buffer: record.buffer()
                != record.index().and_then(|index| conventions.buffer(index, member.is_constant)),
            rank: record.unflagged_rank != (unflagged_rank && member.may_be_unflagged),
        };
    }
    conventions
}

/// Fills in what the records of a block's values leave unsaid. The values in `settled` have a
/// `tflir.has_rank` of their own, which the convention must not override.
pub fn fill(
    function: &mut Function,
    block: BlockId,
    conventions: Conventions,
    settled: &FxHashSet<ValueId>,
) {
    let members: Vec<_> = members(function, block).collect();
    let spares = function.block(block).record.spares.iter().map(|spare| spare.index);
    let given =
        members.iter().filter_map(|member| function.value(member.id).record.index()).chain(spares);
    let mut free = free_indices(given.collect());
    for member in members {
        let record = &mut function.value_mut(member.id).record;
        record.set_index(record.index().or_else(|| free.next()));
        // After an edit, the convention can give a negative buffer index. Buffer 0 is used then: a
        // record needs a buffer to be printed, and export moves data that claims buffer 0 to
        // another.
        let implied = |index| conventions.buffer(index, member.is_constant).unwrap_or(0);
        record.set_buffer(record.buffer().or(record.index().map(implied)));
        record.unflagged_rank |=
            conventions.unflagged_rank && member.may_be_unflagged && !settled.contains(&member.id);
    }
}

/// The indices that are not among `taken`, ascending.
pub fn free_indices(mut taken: Vec<u32>) -> impl Iterator<Item = u32> {
    taken.sort_unstable();
    taken.dedup();
    let mut taken = taken.into_iter().peekable();
    (0..u32::MAX).filter(move |index| taken.next_if_eq(index).is_none())
}
