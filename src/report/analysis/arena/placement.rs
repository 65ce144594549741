//! Where TFLite Micro's planner puts each buffer: the largest first, into the lowest gap that is
//! free while it lives.

use std::cmp::Reverse;

use super::lifetimes::Lifetime;
use crate::base::limits;

#[derive(Clone, Copy, Debug)]
pub struct Tenant {
    pub size: i64,
    pub lifetime: Lifetime,
    /// Where the model's own plan puts it.
    pub offset: Option<i64>,
}

/// The end of the highest buffer.
pub fn height(mut tenants: Vec<Tenant>) -> i64 {
    // Of two with the same size, the later one is placed first.
    tenants.reverse();
    tenants.sort_by_key(|tenant| (tenant.offset.is_none(), Reverse(tenant.size)));
    let Some(neighbours) = earlier_neighbours(&tenants) else { return stacked(&tenants) };
    let mut places = Vec::<(i64, i64)>::with_capacity(tenants.len());
    for (tenant, neighbours) in tenants.iter().zip(neighbours) {
        let taken = neighbours.iter().map(|&earlier| places[earlier as usize]);
        let start = tenant.offset.unwrap_or_else(|| lowest_gap(taken.collect(), tenant.size));
        places.push((start, start.saturating_add(tenant.size)));
    }
    places.into_iter().map(|(_, end)| end).max().unwrap_or(0)
}

fn lowest_gap(mut taken: Vec<(i64, i64)>, size: i64) -> i64 {
    taken.sort_unstable();
    let mut free = 0;
    for (start, end) in taken {
        if start - free >= size {
            break;
        }
        free = end.max(free);
    }
    free
}

/// For each tenant, those before it that are alive at the same time. `None` if they are too many.
fn earlier_neighbours(tenants: &[Tenant]) -> Option<Vec<Vec<u32>>> {
    let mut arrivals: Vec<_> = (0..tenants.len()).collect();
    arrivals.sort_by_key(|&tenant| tenants[tenant].lifetime.first);
    let (limit, mut pairs) = (limits::planning(tenants.len()), 0);
    let (mut neighbours, mut alive) = (vec![Vec::new(); tenants.len()], Vec::<usize>::new());
    for tenant in arrivals {
        alive.retain(|&other| tenants[other].lifetime.last >= tenants[tenant].lifetime.first);
        pairs += alive.len();
        limit.check(pairs).ok()?;
        for &other in &alive {
            neighbours[tenant.max(other)].push(tenant.min(other) as u32);
        }
        alive.push(tenant);
    }
    Some(neighbours)
}

/// The height if nothing shared its place, which no plan exceeds.
fn stacked(tenants: &[Tenant]) -> i64 {
    let above = |top: i64, tenant: &Tenant| {
        top.max(tenant.offset.unwrap_or(top).saturating_add(tenant.size))
    };
    tenants.iter().fold(0, above)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tenant(size: i64, first: u64, last: u64) -> Tenant {
        Tenant { size, lifetime: Lifetime { first, last }, offset: None }
    }

    #[test]
    fn a_buffer_takes_the_place_of_one_that_has_died() {
        assert_eq!(height(vec![tenant(64, 1, 2), tenant(32, 2, 3), tenant(48, 3, 4)]), 96);
    }

    #[test]
    fn a_gap_that_is_too_small_is_lost() {
        // At most 112 bytes are alive at once, but the two largest both start at 0.
        let chain = [tenant(64, 1, 2), tenant(48, 2, 3), tenant(48, 3, 4), tenant(64, 4, 5)];
        assert_eq!(height(chain.into()), 160);
    }

    #[test]
    fn a_planned_offset_is_kept() {
        let planned = Tenant { offset: Some(16), ..tenant(16, 1, 2) };
        assert_eq!(height(vec![planned, tenant(32, 2, 3), tenant(16, 2, 3)]), 64);
    }

    #[test]
    fn too_many_neighbours_are_stacked() {
        let crowd = [1, 2].into_iter().flat_map(|step| vec![tenant(16, step, step); 4096]);
        assert_eq!(height(crowd.collect()), 2 * 4096 * 16);
    }
}
