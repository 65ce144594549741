//! Gives each tensor of a subgraph its index.

use rustc_hash::FxHashMap;

use super::plan::PlannedFunction;
use super::scan::Scan;
use super::source::{Position, TensorSource};
use crate::base::Result;
use crate::convert::derive::tensor::constant;
use crate::ir::record::{UNRECORDED, ValueRole};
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
    pub fn new(planned: PlannedFunction<'_>, block: BlockId, scan: &Scan<'_>) -> Result<Self> {
        let repeats = repeats(planned, block, scan)?;
        let recorded = |position: Position| {
            scan.sources[position as usize].index(planned.function).unwrap_or(UNRECORDED)
        };
        let all = 0..scan.sources.len() as Position;
        let mut positions: Vec<_> =
            all.filter(|position| !repeats.contains_key(position)).collect();
        let keys: Vec<_> = (0..scan.sources.len() as Position).map(recorded).collect();
        // Spares are listed first, so of two tensors with one recorded index the spare keeps it.
        positions.sort_by_key(|&position| keys[position as usize]);
        let recorded = positions.iter().map(|&position| keys[position as usize]).collect();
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

    /// The new index of the tensor that had the index `recorded`, or `None` if that tensor is gone.
    /// An index that is negative or beyond the last tensor is returned as it is.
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
    planned: PlannedFunction<'_>,
    block: BlockId,
    scan: &Scan<'_>,
) -> Result<FxHashMap<Position, Position>> {
    let function = planned.function;
    let values = (0..).zip(&scan.sources).filter_map(|(position, source)| match source {
        TensorSource::Value(value) => Some((position, *value, &function.value(*value).record)),
        _ => None,
    });
    let mut repeats = FxHashMap::default();
    if !scan.has_repeats {
        return Ok(repeats);
    }

    let lifetimes = Lifetimes::of(planned, block);
    let made = |value: ValueId| -> Result<_> {
        let source = TensorSource::Value(value);
        let tensor = source.tensor(planned)?;
        let data = source.content(planned, &tensor)?.map(|content| content.data);
        Ok((data.unwrap_or_default(), tensor))
    };
    // For each recorded index: the first value, and when the tensor is last read.
    let mut tensors: FxHashMap<u32, (Position, ValueId, usize)> = FxHashMap::default();
    for (position, value, record) in values {
        let Some(index) = record.index() else { continue };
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
    fn of(PlannedFunction { function, usage, .. }: PlannedFunction<'_>, block: BlockId) -> Self {
        let mut times: FxHashMap<_, (usize, usize)> = FxHashMap::default();
        for (time, id) in (1..).zip(function.ops(block)) {
            let op = function.op(id);
            // An op that only gives a tensor's calibrated range does not read it.
            let is_stats = op.result(0).is_some_and(|result| usage.source(result) != result);
            if !is_stats {
                for &operand in function.walk_op(id).flat_map(|op| function.op(op).operands()) {
                    times.entry(usage.source(operand)).or_default().1 = time;
                }
            }
            times.extend(op.results().map(|result| (result, (time, 0))));
        }
        Self(times)
    }

    fn of_value(&self, value: ValueId) -> (usize, usize) {
        self.0.get(&value).copied().unwrap_or_default()
    }
}
