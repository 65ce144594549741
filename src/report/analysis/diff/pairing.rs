//! A one-to-one correspondence between the items of an old list and of a new one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::report::Change;

pub struct Pairing {
    new_of_old: Vec<Option<usize>>,
    old_of_new: Vec<Option<usize>>,
}

impl Pairing {
    pub fn new(old_len: usize, new_len: usize) -> Self {
        Self { new_of_old: vec![None; old_len], old_of_new: vec![None; new_len] }
    }

    /// Pairs the items of two lists that have equal keys.
    pub fn by_key<'a, T, K: Eq + Hash>(
        old: &'a [T],
        new: &'a [T],
        key: impl Fn(&'a T) -> K,
    ) -> Self {
        let mut pairing = Self::new(old.len(), new.len());
        pairing.join_equal(|at| Some(key(&old[at])), |at| Some(key(&new[at])));
        pairing
    }

    pub fn new_of(&self, old: usize) -> Option<usize> {
        *self.new_of_old.get(old)?
    }

    pub fn old_of(&self, new: usize) -> Option<usize> {
        *self.old_of_new.get(new)?
    }

    /// Pairs two items if both are single, that is, in no pair yet. Returns whether it did.
    pub fn join(&mut self, old: usize, new: usize) -> bool {
        let are_single =
            self.new_of_old.get(old) == Some(&None) && self.old_of_new.get(new) == Some(&None);
        if are_single {
            (self.new_of_old[old], self.old_of_new[new]) = (Some(new), Some(old));
        }
        are_single
    }

    /// Pairs single items whose keys are equal, in order where several share a key.
    pub fn join_equal<K: Eq + Hash>(
        &mut self,
        old_key: impl Fn(usize) -> Option<K>,
        new_key: impl Fn(usize) -> Option<K>,
    ) {
        let mut waiting = FxHashMap::<K, Vec<usize>>::default();
        for new in self.added().rev() {
            if let Some(key) = new_key(new) {
                waiting.entry(key).or_default().push(new);
            }
        }
        for old in self.removed().collect::<Vec<_>>() {
            if let Some(new) = old_key(old).and_then(|key| waiting.get_mut(&key)?.pop()) {
                self.join(old, new);
            }
        }
    }

    /// Pairs the first single item of each list, then the second, and so on.
    pub fn join_rest(&mut self) {
        self.join_equal(|_| Some(()), |_| Some(()));
    }

    /// The pairs, in the order of the old list.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.new_of_old.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?)))
    }

    /// The single items of the old list.
    pub fn removed(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.new_of_old.len()).filter(|&old| self.new_of_old[old].is_none())
    }

    /// The single items of the new list.
    pub fn added(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.old_of_new.len()).filter(|&new| self.old_of_new[new].is_none())
    }

    /// The single items of `old` and `new`, which must be the lists that this pairing was made
    /// from.
    pub fn singles<'a, T>(
        &self,
        old: &'a [T],
        new: &'a [T],
    ) -> impl Iterator<Item = (Change, &'a T)> {
        let removed = self.removed().map(|at| (Change::Removed, &old[at]));
        removed.chain(self.added().map(|at| (Change::Added, &new[at])))
    }

    /// The first pair whose new item comes before that of the pair ahead of it.
    pub fn first_out_of_order(&self) -> Option<(usize, usize)> {
        let mut neighbours = self.pairs().zip(self.pairs().skip(1));
        neighbours.find(|(ahead, pair)| pair.1 < ahead.1).map(|(_, pair)| pair)
    }
}
