//! The offset that each tensor of an edited model asks for.

use std::collections::BTreeMap;

use super::timeline::Timeline;
use super::{accelerated, operands};
use crate::convert::indexed::{Clauses, IndexPair, Obstacle};
use crate::ir::clauses::Allocation;
use crate::model::StoredModel;

/// A tensor in the arena. Scratch memory is one tenant for each operator that works in it.
pub struct Tenant {
    pub tensor: IndexPair,
    /// The allocations that plans made for it at its offset. A tensor that connects two joined
    /// models has one from each model's plan.
    pub planned: Vec<Allocation>,
    pub now: Allocation,
    /// Whether a program has its offset built in.
    pub is_fixed: bool,
    pub is_scratch: bool,
}

/// The tenants of the arena. A tensor of an accelerator's op stands where the op's program expects
/// it. Any other keeps the offset in its clause.
pub fn gather(
    model: &StoredModel,
    clauses: &Clauses,
    timeline: &Timeline<'_>,
) -> Result<Vec<Tenant>, Obstacle> {
    let (mut tenants, mut scratch) = (BTreeMap::new(), Vec::new());
    for (site, tensor, then) in expectations(model, clauses)? {
        let now = timeline.place_for(site, tensor, then.offset);
        let own = clauses.tensors.get(&tensor).and_then(|own| own.allocation.as_deref());
        if let Some(reason) = misfit(then, now, own) {
            return Err(Obstacle::of_tensor(tensor, reason));
        }
        let is_scratch = timeline.is_scratch(tensor);
        let new = |now, planned| Tenant { tensor, planned, now, is_fixed: true, is_scratch };
        let whole_run = || new(timeline.place(tensor, then.offset), Vec::new());
        let tenant = tenants.entry(tensor).or_insert_with(whole_run);
        if tenant.now.offset != then.offset {
            return Err(Obstacle::of_tensor(tensor, "would have to stand at two addresses"));
        } else if is_scratch {
            scratch.push(new(now, vec![then]));
        } else {
            tenant.add(then);
        }
    }
    for (&tensor, own) in &clauses.tensors {
        let Some(&then) = own.allocation.as_deref() else { continue };
        let tenant = tenants.entry(tensor).or_insert_with(|| {
            let now = timeline.place(tensor, then.offset);
            Tenant { tensor, planned: Vec::new(), now, is_fixed: false, is_scratch: false }
        });
        if tenant.now.offset == then.offset {
            tenant.add(then);
        }
    }
    Ok(tenants.into_values().chain(scratch).collect())
}

impl Tenant {
    fn add(&mut self, then: Allocation) {
        if self.planned.last() != Some(&then) {
            self.planned.push(then);
        }
    }
}

/// For each operand of each accelerator's op: the op, the tensor that it has now, and the
/// allocation that its program expects.
fn expectations(
    model: &StoredModel,
    clauses: &Clauses,
) -> Result<Vec<(IndexPair, IndexPair, Allocation)>, Obstacle> {
    let mut expectations = Vec::new();
    for (site, op) in accelerated(model) {
        let addresses = clauses.addresses.get(&site);
        let addresses = addresses.filter(|all| all.len() == operands(site.0, op).count());
        let addresses =
            addresses.ok_or_else(|| Obstacle::new("the addresses of its tensors are not known"))?;
        for (tensor, then) in operands(site.0, op).zip(addresses) {
            let Some(then) = *then else { continue };
            let tensor = tensor.ok_or_else(|| Obstacle::new("one of its tensors is left out"))?;
            expectations.push((site, tensor, then));
        }
    }
    Ok(expectations)
}

/// Why a tensor, whose own clause is `own`, cannot stand where a program expects `then`.
fn misfit(then: Allocation, now: Allocation, own: Option<&Allocation>) -> Option<String> {
    let is_moved =
        |own: &Allocation| *own != then && Allocation { offset: then.offset, ..*own } == then;
    if now.lifetime.is_none() {
        Some("is a constant, and the program reads it from the arena".into())
    } else if now.size != then.size {
        Some(format!("has {} bytes, and the program is for {}", now.size, then.size))
    } else if own.is_some_and(is_moved) {
        Some(format!("was moved, and the program has it at offset {}", then.offset))
    } else {
        None
    }
}
