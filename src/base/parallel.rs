//! Work in batches on `rayon`. Small inputs stay on the calling thread, so no pool is started.

use std::ops::Range;

use rayon::prelude::*;

use super::error::Result;

/// How many tensors or operators are worth a task of their own.
pub const BATCH: usize = 2048;

/// `0..len` in consecutive ranges of at most `size`.
pub fn ranges(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(size).map(move |start| start..len.min(start + size))
}

/// Maps `items` in order, side by side if `worthwhile`.
pub fn map<T: Send, U: Send>(
    items: Vec<T>,
    worthwhile: bool,
    work: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    if worthwhile && items.len() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

/// Like [`map`]. The error is always that of the first item that fails, however the tasks ran.
pub fn try_map<T: Send, U: Send>(
    items: Vec<T>,
    worthwhile: bool,
    work: impl Fn(T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    map(items, worthwhile, work).into_iter().collect()
}

/// Computes `len` items in order. The items of a batch share a state, such as a cache.
pub fn build<S, U: Send + Default>(
    len: usize,
    state: impl Fn() -> S + Send + Sync,
    item: impl Fn(&mut S, usize) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    if len <= BATCH {
        let mut state = state();
        return (0..len).map(|index| item(&mut state, index)).collect();
    }
    // Filling in place spares a copy, and the page faults that go with it.
    let mut items: Vec<U> = (0..len).into_par_iter().map(|_| U::default()).collect();
    try_map(items.chunks_mut(BATCH).enumerate().collect(), true, |(batch, slots)| {
        let mut state = state();
        for (index, slot) in (batch * BATCH..).zip(slots) {
            *slot = item(&mut state, index)?;
        }
        Ok(())
    })?;
    Ok(items)
}

/// Runs both, side by side if `worthwhile`.
pub fn join<A: Send, B: Send>(
    worthwhile: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if worthwhile { rayon::join(first, second) } else { (first(), second()) }
}
