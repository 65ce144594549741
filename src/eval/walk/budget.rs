//! What one sample may use, so that no model runs for ever.

use rustc_hash::FxHashSet;

use crate::base::{Result, limits};

/// What it costs to start an operator and to prepare its kernel, in the time of that many products.
pub const START_COST: u64 = 1 << 12;
pub const PREPARATION_COST: u64 = 1 << 20;
/// The same for each byte that an operator reads or writes, unless it only moves them.
pub const COMPUTED_BYTE_COST: u64 = 16;

#[derive(Default)]
pub struct Budget {
    /// For each subgraph that is running, whether it has run before.
    calls: Vec<bool>,
    has_run: FxHashSet<i64>,
    runs: u64,
    repeated_work: u64,
}

impl Budget {
    pub fn enter(&mut self, subgraph: i64) -> Result<()> {
        self.calls.push(!self.has_run.insert(subgraph));
        self.runs += 1;
        limits::CALL_DEPTH.check(self.calls.len())?;
        limits::SUBGRAPH_RUNS.check(self.runs)
    }

    pub fn leave(&mut self) {
        self.calls.pop();
    }

    /// The first run of a subgraph is free, since the size of the model bounds that work.
    pub fn spend(&mut self, work: u64) -> Result<()> {
        if self.calls.last() == Some(&true) {
            self.repeated_work = self.repeated_work.saturating_add(work);
        }
        limits::REPEATED_WORK.check(self.repeated_work)
    }
}
