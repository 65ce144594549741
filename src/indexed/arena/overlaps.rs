//! Finds the tensors that an edit has made unsafe at their offsets.
//!
//! A planner overlaps tensors on purpose: an op may write over its input, and an accelerator's
//! scratch memory spans tensors that its program leaves alone. So an overlap is a fault only if it
//! goes further than it did in the graph that was planned.

use std::collections::BTreeSet;

use super::{IndexPair, label};
use crate::base::{Result, limits, unsupported};
use crate::ir::clauses::Allocation;
use crate::model::Model;

/// A tensor in the arena. One of an accelerator is listed for each operator that has it.
pub struct Tenant {
    pub tensor: IndexPair,
    /// As it was planned.
    pub then: Allocation,
    pub now: Allocation,
    /// Whether a program has its offset built in.
    pub is_fixed: bool,
    pub is_scratch: bool,
}

/// How long a value is still needed when something is written over its bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    None,
    /// The op that writes is the last to read it.
    DuringWrite,
    AfterWrite,
}

/// The tensors that must give up their offsets for the rest to be safe.
pub fn evictions(model: &Model, mut tenants: Vec<Tenant>) -> Result<BTreeSet<IndexPair>> {
    let mut evicted = BTreeSet::new();
    if tenants.iter().all(|tenant| tenant.now == tenant.then) {
        return Ok(evicted);
    }
    tenants.retain(|tenant| tenant.now.lifetime.is_some());
    tenants.sort_by_key(|tenant| tenant.now.lifetime.map(|lifetime| lifetime.first));
    let mut comparisons = 0;
    for (position, earlier) in tenants.iter().enumerate() {
        let end = earlier.now.lifetime.map(|lifetime| lifetime.last);
        let rest = &tenants[position + 1..];
        let count = rest.partition_point(|later| later.now.lifetime.map(|own| own.first) <= end);
        comparisons += count as u64;
        limits::PLANNED_PAIRS.check(comparisons)?;
        for later in &rest[..count] {
            // Two that are written in one step endanger each other.
            for (victim, written) in [(earlier, later), (later, earlier)] {
                if destroys(written, victim)
                    && !evicted.contains(&victim.tensor)
                    && !evicted.contains(&written.tensor)
                {
                    evicted.insert(choose(model, victim, written)?);
                }
            }
        }
    }
    Ok(evicted)
}

fn destroys(written: &Tenant, victim: &Tenant) -> bool {
    let actual = exposure(victim.now, written.now);
    !victim.is_scratch && victim.tensor != written.tensor && actual > foreseen(victim, written)
}

/// The exposure that the planner knew of, and so found harmless.
fn foreseen(victim: &Tenant, written: &Tenant) -> Exposure {
    // Equal allocations are copies of one tensor, which the planner saw only once.
    let were_planned_together =
        victim.then.graph == written.then.graph && victim.then != written.then;
    if were_planned_together && !victim.is_resized() && !written.writes_otherwise() {
        exposure(victim.then, written.then)
    } else {
        Exposure::None
    }
}

fn exposure(victim: Allocation, written: Allocation) -> Exposure {
    let end = |allocation: Allocation| allocation.size.saturating_add(allocation.offset.into());
    let share_bytes = i64::from(victim.offset.max(written.offset)) < end(victim).min(end(written));
    let Some((needed, write)) = victim.lifetime.zip(written.lifetime) else {
        return Exposure::None;
    };
    if !share_bytes || !(needed.first..=needed.last).contains(&write.first) {
        Exposure::None
    } else if write.first == needed.last {
        Exposure::DuringWrite
    } else {
        Exposure::AfterWrite
    }
}

/// Which of the two gives way: the one that the edit changed, if it can move.
fn choose(model: &Model, victim: &Tenant, written: &Tenant) -> Result<IndexPair> {
    let order = if written.writes_otherwise() { [written, victim] } else { [victim, written] };
    let movable = order.into_iter().find(|tenant| !tenant.is_fixed);
    movable.map(|tenant| tenant.tensor).ok_or_else(|| {
        let [victim, written] = [victim, written].map(|tenant| label(model, tenant.tensor));
        unsupported!(
            "{victim} would still be needed when {written} is written over it, and the program \
             fixes both addresses; edit the model before it is compiled"
        )
    })
}

impl Tenant {
    /// Shrinking counts too: an op that broadcasts an input cannot write over it.
    fn is_resized(&self) -> bool {
        self.now.size != self.then.size
    }

    /// Whether it has another size, or another kind of op writes it.
    fn writes_otherwise(&self) -> bool {
        let writer = |allocation: Allocation| allocation.lifetime.map(|lifetime| lifetime.writer);
        self.is_resized() || writer(self.now) != writer(self.then)
    }
}
