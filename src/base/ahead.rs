//! A list that other cores make while one thread is already using it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::parallel::{self, BATCH};

type Make<'a, T> = &'a (dyn Fn(Range<usize>) -> Vec<Option<T>> + Sync);

/// The list as the thread that uses it sees it. That thread makes a batch of items itself if no
/// other core has made it yet.
pub struct Ahead<'a, T> {
    len: usize,
    make: Make<'a, T>,
    shared: &'a [Mutex<BatchState<T>>],
    /// For each batch that has been asked for, its items and how many of them are left.
    fetched: Vec<Option<(Vec<Option<T>>, usize)>>,
}

enum BatchState<T> {
    Pending,
    Made(Vec<Option<T>>),
    Fetched,
}

/// Runs `user` on a list of `len` items. `make` builds the items for a range of indices.
pub fn with<T: Send, R: Send, I: Iterator<Item = T>>(
    len: usize,
    make: impl Fn(Range<usize>) -> I + Sync,
    user: impl FnOnce(Ahead<'_, T>) -> R + Send,
) -> R {
    let make = |range| make(range).map(Some).collect();
    let ranges = || parallel::ranges(len, BATCH);
    let shared: Vec<_> = ranges().map(|_| Mutex::new(BatchState::Pending)).collect();
    let fetched = ranges().map(|_| None).collect();
    let list = Ahead { len, make: &make, shared: &shared, fetched };
    let work_ahead = || {
        for (batch, range) in shared.iter().zip(ranges()) {
            // If a batch is locked, `user` is fetching or making it, so it is skipped here.
            if let Ok(mut batch) = batch.try_lock()
                && matches!(*batch, BatchState::Pending)
            {
                *batch = BatchState::Made(make(range));
            }
        }
    };
    parallel::join(len > BATCH, || user(list), work_ahead).0
}

impl<T> Ahead<'_, T> {
    /// The item at `index`, unless it was taken before. A batch is freed with its last item.
    #[inline]
    pub fn take(&mut self, index: usize) -> Option<T> {
        let batch = index / BATCH;
        if self.fetched[batch].is_none() {
            self.fetch(batch);
        }
        let (items, left) = self.fetched[batch].as_mut()?;
        let item = items.get_mut(index % BATCH)?.take()?;
        *left -= 1;
        if *left == 0 {
            *items = Vec::new();
        }
        Some(item)
    }

    #[cold]
    fn fetch(&mut self, batch: usize) {
        let mut shared = self.shared[batch].lock().unwrap_or_else(PoisonError::into_inner);
        let range = batch * BATCH..self.len.min((batch + 1) * BATCH);
        let items = match std::mem::replace(&mut *shared, BatchState::Fetched) {
            BatchState::Made(items) => items,
            _ => (self.make)(range.clone()),
        };
        self.fetched[batch] = Some((items, range.len()));
    }
}

#[test]
fn each_item_is_made_and_taken_once_in_whatever_order_it_is_used() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    let (len, made) = (5 * BATCH + 7, AtomicUsize::new(0));
    let make = |range: Range<usize>| range.inspect(|_| _ = made.fetch_add(1, Relaxed));
    let twice_backwards = (0..len).rev().chain((0..len).rev());
    let items: Vec<_> =
        with(len, make, |mut list| twice_backwards.filter_map(|index| list.take(index)).collect());
    assert!(items.into_iter().eq((0..len).rev()));
    assert_eq!(made.into_inner(), len);
}
