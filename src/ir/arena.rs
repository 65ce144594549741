//! A list that only grows, and that can take back all changes since a checkpoint.

use std::ops::{Deref, Index, IndexMut};

use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub(crate) struct Arena<T> {
    items: Vec<T>,
    checkpoint: Option<Box<ArenaCheckpoint<T>>>,
}

#[derive(Clone, Debug)]
struct ArenaCheckpoint<T> {
    len: usize,
    /// Each item as it was before its first change.
    originals: FxHashMap<usize, T>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { items: Vec::new(), checkpoint: None }
    }
}

impl<T> Arena<T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub fn reserve(&mut self, additional: usize) {
        self.items.reserve(additional);
    }

    pub fn set_checkpoint(&mut self) {
        let checkpoint = ArenaCheckpoint { len: self.items.len(), originals: FxHashMap::default() };
        self.checkpoint = Some(Box::new(checkpoint));
    }

    pub fn commit(&mut self) {
        self.checkpoint = None;
    }

    pub fn roll_back(&mut self) {
        let Some(checkpoint) = self.checkpoint.take() else { return };
        self.items.truncate(checkpoint.len);
        for (index, original) in checkpoint.originals {
            self.items[index] = original;
        }
    }
}

impl<T> Deref for Arena<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.items[index]
    }
}

/// This is the only way to change an item, so no change can escape the checkpoint.
impl<T: Clone> IndexMut<usize> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let item = &mut self.items[index];
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.remember(index, item);
        }
        item
    }
}

impl<T: Clone> ArenaCheckpoint<T> {
    /// Saves `item` before its first change. This is cold so that import and parsing, which have no
    /// checkpoint, do not get its code inlined.
    #[cold]
    fn remember(&mut self, index: usize, item: &T) {
        if index < self.len {
            self.originals.entry(index).or_insert_with(|| item.clone());
        }
    }
}
