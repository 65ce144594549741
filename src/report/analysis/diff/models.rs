//! The two models, and what holds between them throughout a comparison.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::pairing::Pairing;
use super::weights::{self, Divergence};
use crate::model::{StoredModel, keys};

pub struct Models<'a> {
    pub old: &'a StoredModel,
    pub new: &'a StoredModel,
    pub subgraphs: Pairing,
    /// Whether an index into the debug metadata means the same in both.
    pub share_debug_metadata: bool,
    /// The result for each pair of accelerator programs, cached since many operators may run one.
    programs: RefCell<FxHashMap<[usize; 2], Option<Divergence>>>,
}

impl<'a> Models<'a> {
    pub fn new(old: &'a StoredModel, new: &'a StoredModel) -> Self {
        let mut subgraphs = Pairing::new(old.subgraphs.len(), new.subgraphs.len());
        // The first subgraph is the main one, whatever it is called.
        subgraphs.join(0, 0);
        subgraphs
            .join_equal(|at| Some(&old.subgraphs[at].name), |at| Some(&new.subgraphs[at].name));
        subgraphs.join_rest();
        let [before, after] = [old, new].map(|model| model.metadata(keys::DEBUG_METADATA));
        let share_debug_metadata = before == after;
        Self { old, new, subgraphs, share_debug_metadata, programs: RefCell::default() }
    }

    /// The new model's index for a subgraph that the old one names. A stray index stays as it is.
    pub fn renumber_subgraph(&self, old: i64) -> i64 {
        let new = usize::try_from(old).ok().and_then(|old| self.subgraphs.new_of(old));
        new.map_or(old, |new| new as i64)
    }

    /// Compares two accelerator programs, given by their positions in the models' lists.
    pub fn compare_programs(&self, [old, new]: [usize; 2]) -> Option<Divergence> {
        let compare = || weights::bytes(&self.old.programs[old].data, &self.new.programs[new].data);
        self.programs.borrow_mut().entry([old, new]).or_insert_with(compare).clone()
    }
}
