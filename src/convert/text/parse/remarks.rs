//! The warnings from all the parsers that work on one text.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::{Shortlist, Warning};

/// Each warning by its message, with the lowest offset at which it was given.
///
/// Parsers cache types and dictionaries, so how often a warning recurs depends on how the text was
/// divided among them. Keeping only the first makes the result independent of that.
#[derive(Default)]
pub struct Remarks(Mutex<FxHashMap<String, (usize, Warning)>>);

impl Remarks {
    #[cold]
    pub fn add(&self, at: usize, warning: Warning) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (first, _) = all.entry(warning.to_string()).or_insert((at, warning));
        *first = at.min(*first);
    }

    /// The warnings in the order of the text.
    pub fn finish(self) -> Vec<Warning> {
        let all = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut all: Vec<_> = all.into_iter().collect();
        all.sort_by(|(a, (a_at, _)), (b, (b_at, _))| (a_at, a).cmp(&(b_at, b)));
        let mut list = Shortlist::default();
        all.into_iter().for_each(|(_, (at, warning))| list.add(|| warning.at(at)));
        list.finish()
    }
}
