//! Works on every sample of a feed, side by side and in memory that their number does not change.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Feed, Origin, Sample};
use crate::base::{Context, Result};
use crate::eval::Value;

/// What the samples that are read ahead and their results may take together, if each thread has one.
const WAVE_BYTES: usize = 16 << 20;
/// With this many samples for each thread, the wait for a wave's last one no longer matters.
const LONGEST_TURN: usize = 256;

pub struct Series<'a> {
    pub feed: &'a Feed<'a>,
    /// Whether state links the samples, so that they must run one after the other.
    pub is_linked: bool,
    /// About the bytes of the result for one sample.
    pub result_bytes: usize,
    /// Is told the number of samples that are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Series<'_> {
    /// Calls `work` on what [`Feed::load`] gives for each sample, and `consume` on the results.
    ///
    /// `start` makes what a thread keeps between samples, such as a session. Results arrive in
    /// order, and the error is that of the first sample that fails, on any number of threads.
    pub fn run<S, T: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Origin<'_>, Vec<Value>) -> Result<T> + Sync,
        consume: impl FnMut(Origin<'_>, T) -> Result<()>,
    ) -> Result<()> {
        self.run_on(self.feed.samples(), start, work, consume)
    }

    /// Like [`Self::run`], on some of the feed's samples.
    pub fn run_on<'s, S, T: Send>(
        &self,
        mut samples: impl Iterator<Item = Result<Sample<'s>>>,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Origin<'_>, Vec<Value>) -> Result<T> + Sync,
        mut consume: impl FnMut(Origin<'_>, T) -> Result<()>,
    ) -> Result<()> {
        let (feed, done) = (self.feed, AtomicU64::new(0));
        let step = |state: &mut S, sample: &Sample<'_>| {
            let result = work(state, sample.origin, feed.load(sample)?);
            (self.progress)(done.fetch_add(1, Relaxed) + 1);
            if feed.count() > 1 { result.within(|| sample.origin) } else { result }
        };
        if self.is_linked || feed.count() == 1 || rayon::current_num_threads() == 1 {
            let mut state = start();
            return samples.try_for_each(|sample| {
                let sample = sample?;
                consume(sample.origin, step(&mut state, &sample)?)
            });
        }
        loop {
            let mut wave = Vec::new();
            let read = samples
                .by_ref()
                .take(self.wave_length())
                .try_for_each(|sample| sample.map(|sample| wave.push(sample)));
            let results: Vec<_> = wave.par_iter().map_init(&start, &step).collect();
            for (sample, result) in wave.iter().zip(results) {
                consume(sample.origin, result?)?;
            }
            if read.is_err() || wave.is_empty() {
                return read;
            }
        }
    }

    fn wave_length(&self) -> usize {
        let threads = rayon::current_num_threads();
        let bytes = self.feed.sample_bytes().saturating_add(self.result_bytes).max(1);
        threads * (WAVE_BYTES / bytes / threads).clamp(1, LONGEST_TURN)
    }
}
