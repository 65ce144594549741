//! Gives each tensor of a subgraph its index.

use rustc_hash::FxHashMap;

use super::plan::Scope;
use super::scan::Scan;
use super::source::{Position, Source};
use crate::base::Result;
use crate::derive::tensor::constant;
use crate::ir::record::ValueRole;
use crate::ir::{BlockId, ValueId};
use crate::model::ABSENT;

pub struct Order {
    /// For each tensor, the position of its source.
    pub positions: Vec<Position>,
    /// For each position, the index of its tensor.
    indices: Vec<i32>,
    /// For each tensor, its recorded index. They ascend, and those without one come last.
    recorded: Vec<u32>,
}

impl Order {
    pub fn new(scope: Scope<'_>, block: BlockId, scan: &Scan<'_>) -> Result<Self> {
        let repeats = repeats(scope, block, scan)?;
        let recorded = |position: Position| {
            scan.sources[position as usize].index(scope.function).unwrap_or(u32::MAX)
        };
        let positions =
            (0..scan.sources.len() as Position).filter(|position| !repeats.contains_key(position));
        // Spares are listed first, so of two tensors with one recorded index the spare keeps it.
        let mut keyed: Vec<_> = positions.map(|position| (recorded(position), position)).collect();
        keyed.sort_unstable();
        let (recorded, positions): (Vec<_>, Vec<_>) = keyed.into_iter().unzip();
        let mut indices = vec![ABSENT; scan.sources.len()];
        for (index, &position) in (0..).zip(&positions) {
            indices[position as usize] = index;
        }
        for (repeat, first) in repeats {
            indices[repeat as usize] = indices[first as usize];
        }
        Ok(Self { positions, indices, recorded })
    }

    #[inline]
    pub fn index(&self, position: Option<Position>) -> i32 {
        position.map_or(ABSENT, |position| self.indices[position as usize])
    }

    /// The index that a tensor has now. One that was out of range stays so; a lost one gives `None`.
    pub fn renumber(&self, recorded: i32) -> Option<i32> {
        let Ok(wanted) = u32::try_from(recorded) else { return Some(recorded) };
        let index = self.recorded.partition_point(|&other| other < wanted);
        match self.recorded.get(index) {
            Some(&found) if found == wanted => Some(index as i32),
            _ => (wanted as usize >= self.recorded.len()).then_some(recorded),
        }
    }
}

/// For each value that shares the tensor of an earlier one, the positions of both.
fn repeats(
    scope: Scope<'_>,
    block: BlockId,
    scan: &Scan<'_>,
) -> Result<FxHashMap<Position, Position>> {
    let function = scope.function;
    let values = (0..).zip(&scan.sources).filter_map(|(position, source)| match source {
        Source::Value(value) => Some((position, *value, &function.value(*value).record)),
        _ => None,
    });
    let mut repeats = FxHashMap::default();
    if !values.clone().any(|(_, _, record)| record.role == ValueRole::Again) {
        return Ok(repeats);
    }

    let lifetimes = Lifetimes::of(scope, block);
    let made = |value: ValueId| -> Result<_> {
        let tensor = Source::Value(value).tensor(scope)?;
        Ok((Source::Value(value).content(scope, &tensor)?.data, tensor))
    };
    // For each recorded index: the first value, and when the tensor is last read.
    let mut tensors: FxHashMap<u32, (Position, ValueId, usize)> = FxHashMap::default();
    for (position, value, record) in values {
        let Some(index) = record.index else { continue };
        let (born, last_read) = lifetimes.of_value(value);
        let (first, original, busy_until) =
            tensors.entry(index).or_insert((position, value, last_read));
        // After an edit, writing in place could destroy a value that is still to be read.
        let is_safe = match constant(function, value) {
            Some(_) => constant(function, *original).is_some(),
            None => *busy_until <= born,
        };
        if record.role == ValueRole::Again
            && *first != position
            && is_safe
            && made(value)? == made(*original)?
        {
            repeats.insert(position, *first);
            *busy_until = last_read.max(*busy_until);
        }
    }
    Ok(repeats)
}

/// When each value is defined and last read, counted in operations of one block.
struct Lifetimes(FxHashMap<ValueId, (usize, usize)>);

impl Lifetimes {
    fn of(Scope { function, usage, .. }: Scope<'_>, block: BlockId) -> Self {
        let mut times: FxHashMap<_, (usize, usize)> = FxHashMap::default();
        for (time, id) in (1..).zip(function.ops(block)) {
            let op = function.op(id);
            let nested = op
                .regions()
                .iter()
                .flat_map(|&region| function.walk_block(region))
                .map(|op| function.op(op));
            // Giving a range is no read.
            let is_stats = op.result(0).is_some_and(|result| usage.source(result) != result);
            for &operand in nested.chain([op]).filter(|_| !is_stats).flat_map(|op| op.operands()) {
                times.entry(usage.source(operand)).or_default().1 = time;
            }
            times.extend(op.results().map(|result| (result, (time, 0))));
        }
        Self(times)
    }

    fn of_value(&self, value: ValueId) -> (usize, usize) {
        self.0.get(&value).copied().unwrap_or_default()
    }
}
