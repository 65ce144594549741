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

/// Builds a list of `len` items in batches. `batch` gets the slots to fill and the index of the
/// first one. Returns the list, and what each call of `batch` returned.
pub fn build<U: Send + Default, T: Send>(
    len: usize,
    batch: impl Fn(&mut [U], usize) -> Result<T> + Send + Sync,
) -> Result<(Vec<U>, Vec<T>)> {
    // Filling in place spares a copy, and the page faults that go with it.
    let mut items = defaults(len);
    let batches = items.chunks_mut(BATCH).zip((0..).step_by(BATCH));
    let results = try_map(batches.collect(), true, |(slots, first)| batch(slots, first))?;
    Ok((items, results))
}

/// Maps `items` in order, side by side if there are many.
pub fn map_slice<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    match items.len() {
        ..=BATCH => items.iter().map(work).collect(),
        _ => items.par_iter().with_min_len(BATCH).map(work).collect(),
    }
}

/// The sum of a number for each item.
pub fn sum<T: Sync>(items: &[T], number: impl Fn(&T) -> u64 + Send + Sync) -> u64 {
    match items.len() {
        ..=BATCH => items.iter().map(number).sum(),
        _ => items.par_iter().with_min_len(BATCH).map(number).sum(),
    }
}

/// The items that few of `len` indices have, in order. Those of a batch share a state, such as a cache.
pub fn gather<S, U: Send>(
    len: usize,
    state: impl Fn() -> S + Send + Sync,
    item: impl Fn(&mut S, usize) -> Result<Option<U>> + Send + Sync,
) -> Result<impl Iterator<Item = U>> {
    let batches = try_map(ranges(len, BATCH).collect(), true, |batch| {
        let mut state = state();
        batch.filter_map(|index| item(&mut state, index).transpose()).collect::<Result<Vec<_>>>()
    })?;
    Ok(batches.into_iter().flatten())
}

fn defaults<T: Send + Default>(len: usize) -> Vec<T> {
    match len {
        ..=BATCH => std::iter::repeat_with(T::default).take(len).collect(),
        _ => (0..len).into_par_iter().map(|_| T::default()).collect(),
    }
}

/// Runs `make` on the jobs side by side, and gives the results to `consume` in order. `consume`
/// runs on the calling thread.
///
/// A few jobs are made ahead while the last few are consumed, which bounds the memory in use.
pub fn pipeline<J: Send, T: Send, E>(
    mut jobs: impl Iterator<Item = J>,
    make: impl Fn(J) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const WAVE: usize = 8;
    let mut wave: Vec<_> = jobs.by_ref().take(WAVE).collect();
    if wave.len() < 3 {
        return wave.into_iter().try_for_each(|job| consume(make(job)));
    }
    let mut made = Vec::new();
    while !wave.is_empty() {
        let ready = std::mem::take(&mut made);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = wave.into_par_iter().map(&make).collect());
            ready.into_iter().try_for_each(&mut consume)
        })?;
        wave = jobs.by_ref().take(WAVE).collect();
    }
    made.into_iter().try_for_each(consume)
}

/// Runs both, side by side if `worthwhile`.
pub fn join<A: Send, B: Send>(
    worthwhile: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if worthwhile { rayon::join(first, second) } else { (first(), second()) }
}
