//! Finds the tensors that an edit has made unsafe at their offsets.
//!
//! A planner overlaps tensors on purpose: an op may write over its input, and an accelerator's
//! scratch memory spans tensors that its program leaves alone. So an overlap is a fault only if it
//! goes further than it did in the graph that was planned.

use std::collections::BTreeSet;

use super::tenants::Tenant;
use crate::base::limits;
use crate::convert::indexed::{IndexPair, Obstacle, label};
use crate::ir::clauses::Allocation;
use crate::model::StoredModel;

/// How long a value is still needed when something is written over its bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    None,
    /// The op that writes is the last to read it.
    DuringWrite,
    AfterWrite,
}

/// The tensors that must give up their offsets for the rest to be safe.
pub fn evictions(
    model: &StoredModel,
    mut tenants: Vec<Tenant>,
) -> Result<BTreeSet<IndexPair>, Obstacle> {
    let mut evicted = BTreeSet::new();
    if tenants.iter().all(|tenant| tenant.planned.iter().all(|&then| then == tenant.now)) {
        return Ok(evicted);
    }
    tenants.retain(|tenant| tenant.now.lifetime.is_some());
    tenants.sort_by_key(|tenant| tenant.now.lifetime.map(|lifetime| lifetime.first));
    let mut comparisons = 0;
    for (position, earlier) in tenants.iter().enumerate() {
        let end = earlier.now.lifetime.map(|lifetime| lifetime.last);
        let rest = &tenants[position + 1..];
        let count = rest.partition_point(|later| later.now.lifetime.map(|own| own.first) <= end);
        for later in &rest[..count] {
            comparisons += earlier.planned.len() as u64 * later.planned.len() as u64;
            limits::PLANNED_PAIRS.check(comparisons)?;
            // If both are written in the same step, either one can overwrite the other.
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
    let is_at_risk = !victim.is_scratch && victim.tensor != written.tensor;
    is_at_risk && actual != Exposure::None && actual > foreseen(victim, written)
}

/// The worst exposure of `victim` to `written` that the plan already had. The planner allowed it,
/// so it is taken to be harmless.
fn foreseen(victim: &Tenant, written: &Tenant) -> Exposure {
    let mut worst = Exposure::None;
    // The plan holds only for the size that it was made for. Even a smaller input is unsafe, since
    // an op that broadcasts an input cannot write over it.
    for &needed in victim.planned.iter().filter(|then| then.size == victim.now.size) {
        for write in same_writes(written) {
            // Equal allocations are copies of one tensor, which the planner saw only once.
            if needed.plan == write.plan && needed != write {
                worst = worst.max(exposure(needed, write));
            }
        }
    }
    worst
}

/// Those of the tenant's planned allocations whose size and writing op are what it has now.
fn same_writes(tenant: &Tenant) -> impl Iterator<Item = Allocation> {
    let write = |one: Allocation| (one.size, one.lifetime.map(|lifetime| lifetime.writer));
    tenant.planned.iter().copied().filter(move |&then| write(then) == write(tenant.now))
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

/// Picks the tensor that loses its offset: `written` if the edit changed it, and else `victim`. If
/// a program fixes the address of that one, the other is picked.
fn choose(model: &StoredModel, victim: &Tenant, written: &Tenant) -> Result<IndexPair, Obstacle> {
    let is_changed = same_writes(written).next().is_none();
    let order = if is_changed { [written, victim] } else { [victim, written] };
    let movable = order.into_iter().find(|tenant| !tenant.is_fixed);
    movable.map(|tenant| tenant.tensor).ok_or_else(|| {
        let reason = format!(
            "would still be needed when {} is written over it, and the program fixes both \
             addresses; edit the model before it is compiled",
            label(model, written.tensor)
        );
        Obstacle::of_tensor(victim.tensor, reason)
    })
}
