//! A list that other cores make while one thread is already using it.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::parallel::{self, BATCH};

type Make<'a, T> = &'a (dyn Fn(Range<usize>) -> Vec<T> + Sync);

/// The list as the thread that uses it sees it. That thread makes a batch of items itself if no
/// other core has made it yet.
pub struct Ahead<'a, T> {
    len: usize,
    make: Make<'a, T>,
    shared: &'a [Mutex<BatchState<T>>],
    /// Empty for each batch that has not been asked for.
    taken: Vec<Vec<T>>,
}

enum BatchState<T> {
    Pending,
    Made(Vec<T>),
    Taken,
}

/// Runs `user` on a list of `len` items. `make` builds the items for a range of indices.
pub fn with<T: Send, R: Send>(
    len: usize,
    make: impl Fn(Range<usize>) -> Vec<T> + Sync,
    user: impl FnOnce(Ahead<'_, T>) -> R + Send,
) -> R {
    let ranges = || parallel::ranges(len, BATCH);
    let shared: Vec<_> = ranges().map(|_| Mutex::new(BatchState::Pending)).collect();
    let taken = ranges().map(|_| Vec::new()).collect();
    let list = Ahead { len, make: &make, shared: &shared, taken };
    let work_ahead = || {
        for (batch, range) in shared.iter().zip(ranges()) {
            // If a batch is locked, `user` is taking or making it, so it is skipped here.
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
    #[inline]
    pub fn item(&mut self, index: usize) -> &mut T {
        let batch = index / BATCH;
        if self.taken[batch].is_empty() {
            self.take(batch);
        }
        &mut self.taken[batch][index % BATCH]
    }

    #[cold]
    fn take(&mut self, batch: usize) {
        let mut shared = self.shared[batch].lock().unwrap_or_else(PoisonError::into_inner);
        self.taken[batch] = match std::mem::replace(&mut *shared, BatchState::Taken) {
            BatchState::Made(items) => items,
            _ => (self.make)(batch * BATCH..self.len.min((batch + 1) * BATCH)),
        };
    }
}

#[test]
fn each_item_is_made_once_in_whatever_order_it_is_used() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    let (len, made) = (5 * BATCH + 7, AtomicUsize::new(0));
    let make = |range: Range<usize>| {
        made.fetch_add(range.len(), Relaxed);
        range.collect()
    };
    let items: Vec<usize> = with(len, make, |mut list| {
        (0..len).rev().for_each(|index| *list.item(index) += 1);
        (0..len).map(|index| *list.item(index)).collect()
    });
    assert!(items.into_iter().eq(1..=len));
    assert_eq!(made.into_inner(), len);
}
