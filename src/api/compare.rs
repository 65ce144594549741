//! How close the results of two models are.

use std::num::NonZeroUsize;

use super::run::on_threads;
use super::{Model, Samples};
use crate::base::output::Progress;
use crate::base::typo::listing;
use crate::base::{Result, Warning, invalid, warning};
use crate::eval::entry::Entry;
use crate::ops::Runtime;
use crate::report::Comparison;
use crate::report::compare::Comparer;

/// Choices for [`Model::compare_with`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The key of the signature to run in both models, in place of the first one's subgraph 0.
    pub signature: Option<String>,
    /// The signal-to-noise ratio in decibels that each output needs for [`Comparison::passed`].
    pub min_snr: Option<f64>,
    /// The number of samples to work on at once. It never changes a result.
    pub threads: Option<NonZeroUsize>,
    progress: Progress,
}

impl CompareOptions {
    /// Has a comparison call `report` with the samples that are done and the samples in all.
    pub fn on_progress(&mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) {
        self.progress = Progress::new(report);
    }
}

impl Model {
    /// Runs this model and `second` on the same samples, and measures how far apart their outputs
    /// and their layers are. Arrays are named after this model's inputs.
    ///
    /// Tensors are matched by signature, by name or by their place in the graph.
    ///
    /// ```
    /// let model = tflir::Model::open("testdata/models/quant_int8_full.tflite")?;
    /// let mut module = model.import()?;
    /// module.strip()?;
    /// let (stripped, _warnings) = module.export()?;
    ///
    /// let (comparison, _warnings) = model.compare(&stripped, &tflir::Samples::noise(4))?;
    /// assert_eq!(comparison.outputs[0].snr, f64::INFINITY);
    /// assert_eq!((comparison.first_difference, comparison.unmatched_layers), (None, 0));
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn compare(&self, second: &Self, samples: &Samples) -> Result<(Comparison, Vec<Warning>)> {
        self.compare_with(second, samples, &CompareOptions::default())
    }

    /// Like [`Model::compare`], with options.
    pub fn compare_with(
        &self,
        second: &Self,
        samples: &Samples,
        options: &CompareOptions,
    ) -> Result<(Comparison, Vec<Warning>)> {
        if options.min_snr.is_some_and(f64::is_nan) {
            return Err(invalid!("the lowest signal-to-noise ratio must be a number"));
        }
        on_threads(options.threads, || {
            let tables = [self.tables_to_run()?, second.tables_to_run()?];
            let asked = options.signature.as_deref().map(str::as_bytes);
            let first = self.entry(&tables[0], asked, Runtime::LiteRt)?;
            // An edit may have moved the signature to another subgraph.
            let is_shared =
                |key: &&[u8]| tables[1].signatures.iter().any(|other| other.key == *key);
            let key = asked.or(first.signature.map(|own| &*own.key).filter(is_shared));
            let second = second.entry(&tables[1], key, Runtime::LiteRt)?;

            let comparer = Comparer::new(&first, &second, &samples.source)?;
            let comparison = comparer.compare(options.min_snr, &options.progress)?;
            let mut warnings = comparer.feed.warnings();
            warnings.extend(other_signatures(&first).filter(|_| asked.is_none()));
            Ok((comparison, warnings))
        })
    }
}

fn other_signatures(entry: &Entry<'_>) -> Option<Warning> {
    let others =
        entry.model.signatures.iter().filter(|other| other.subgraph as usize != entry.index);
    let keys: Vec<_> = others.map(|other| format!("\"{}\"", other.key.abridged())).collect();
    let keys = Some(listing(keys.into_iter())).filter(|keys| !keys.is_empty())?;
    Some(warning!(Signature, "only one signature was compared; `--signature` chooses {keys}"))
}
