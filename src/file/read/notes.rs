//! Notes on the parts of a file that were skipped, which readers on any thread can add to.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// Enough to tell a person what is amiss, however much a damaged file has.
const LISTED: usize = 8;

/// The first few notes in alphabetical order, so that the order of the threads does not show.
#[derive(Default)]
pub struct Notes(Mutex<BTreeSet<String>>);

impl Notes {
    #[cold]
    pub fn add(&self, note: String) {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        notes.insert(note);
        if notes.len() > LISTED + 1 {
            notes.pop_last();
        }
    }

    /// Each note once. If there were too many, the list ends in `rest`.
    pub fn finish(self, rest: &str) -> Vec<String> {
        let mut notes = Vec::from_iter(self.0.into_inner().unwrap_or_else(PoisonError::into_inner));
        if let Some(surplus) = notes.get_mut(LISTED) {
            rest.clone_into(surplus);
        }
        notes
    }
}
