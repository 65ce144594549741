//! Runs models on the samples of each entry point. Some samples are held out, to measure results on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::output::Progress;
use crate::base::{Context, Result, Warning, invalid, warning};
use crate::eval::entry::{Entry, Port};
use crate::eval::samples::{Feed, Origin, Sample, Series, Source};
use crate::eval::{Session, Value, Watch};
use crate::model::StoredModel;
use crate::model::constant::Encoding;
use crate::ops::{Runtime, counted};
use crate::report::OutputQuality;
use crate::report::compare::Tally;
use crate::report::run::classes;

/// One sample in this many is held out.
const HELD_OUT_SHARE: usize = 8;
const NOISE_DAMPING: f32 = 8.0;
const FEWEST_SAMPLES: usize = 16;
const RECHECKED_SAMPLES: usize = 64;
/// Samples are alike if none is further from the first than this share of their size.
const LIKENESS: f64 = 0.01;

/// Some of the samples of each entry point.
#[derive(Clone, Copy)]
pub struct Share {
    is_held_out: bool,
    most: usize,
}

impl Share {
    pub const FITTED: Self = Self { is_held_out: false, most: usize::MAX };
    pub const HELD_OUT: Self = Self { is_held_out: true, most: usize::MAX };

    /// For work that is repeated for each layer.
    pub const fn first(self, most: usize) -> Self {
        Self { most, ..self }
    }
}

/// The entry points of `model` that have samples: their own, or else `common` if those fit.
pub fn entries<'a>(
    model: &'a StoredModel,
    common: Option<&'a Source>,
    own: &[(&str, &'a Source)],
) -> Result<Vec<(Entry<'a>, &'a Source)>> {
    let entry = |key| Entry::new(model, key, Runtime::LiteRt);
    let own = own.iter().map(|&(key, source)| Ok((entry(Some(key.as_bytes()))?, source)));
    let mut entries = own.collect::<Result<Vec<_>>>()?;
    let (Some(common), own_count) = (common, entries.len()) else { return Ok(entries) };
    let has = |entries: &[(Entry<'_>, _)], index| entries.iter().any(|(it, _)| it.index == index);
    let fits = |other: &Entry<'_>| Feed::new(common, other).is_ok();
    for signature in model.signatures.iter().filter(|signature| signature.subgraph != 0) {
        if !has(&entries, signature.subgraph as usize) {
            let other = entry(Some(&signature.key)).ok().filter(|it| !it.inputs.is_empty());
            entries.extend(other.filter(fits).map(|it| (it, common)));
        }
    }
    if !has(&entries, 0) {
        // Samples that fit nothing are refused in the terms of subgraph 0.
        let main = entry(None)?;
        if entries.len() == own_count || fits(&main) {
            entries.insert(0, (main, common));
        }
    }
    Ok(entries)
}

pub struct Bench<'a> {
    /// The model that the samples were given for.
    original: &'a StoredModel,
    feeds: Vec<(&'a Entry<'a>, Feed<'a>)>,
    /// Whether noise stands in for samples. Nothing is fitted to that.
    pub is_noise: bool,
    progress: &'a Progress,
    runs: AtomicU64,
}

/// One sample, and the models to run on it.
pub struct Trial<'t, 'e> {
    entries: &'e [Entry<'e>],
    sessions: &'t mut [Session<'e>],
    feed: &'t Feed<'t>,
    pub origin: Origin<'t>,
    loaded: Vec<Value>,
}

impl Trial<'_, '_> {
    /// Runs the model at `position`, and gives its outputs.
    pub fn run(&mut self, position: usize, watch: Watch<'_>) -> Result<Vec<Value>> {
        let inputs = self.feed.fit(self.origin, &self.loaded, &self.entries[position].inputs)?;
        self.sessions[position].run_watching_all(inputs, watch)
    }
}

impl<'a> Bench<'a> {
    /// `entries` is what [`entries`] gave.
    pub fn new(
        entries: &'a [(Entry<'a>, &'a Source)],
        is_noise: bool,
        progress: &'a Progress,
    ) -> Result<Self> {
        let feeds = entries.iter().map(|(entry, source)| Ok((entry, feed(source, entry)?)));
        let (original, feeds) = (entries[0].0.model, feeds.collect::<Result<_>>()?);
        Ok(Self { original, feeds, is_noise, progress, runs: AtomicU64::new(0) })
    }

    /// Fails for a sample that is not finite, and says what else is amiss with them.
    pub fn vet(&self) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        for (entry, feed) in self.feeds.iter().filter(|_| !self.is_noise) {
            let (mut first, mut are_alike) = (None, feed.count() > 1);
            for sample in feed.samples() {
                let sample = sample?;
                let mut reals = Vec::new();
                for (input, value) in entry.inputs.iter().zip(feed.load(&sample)?) {
                    let numbers = input.reals(&value);
                    if let Some(odd) = numbers.iter().find(|number| !number.is_finite()) {
                        let error = invalid!("input {} holds {odd}", input.name);
                        return Err(error).within(|| sample.origin);
                    }
                    reals.extend(numbers);
                }
                if reals.is_empty() && entry.inputs.iter().any(Port::is_real) {
                    return Err(invalid!("it has no elements")).within(|| sample.origin);
                }
                let first: &Vec<f64> = first.get_or_insert_with(|| reals.clone());
                let distance: f64 = first.iter().zip(&reals).map(|(a, b)| (a - b).powi(2)).sum();
                are_alike &= distance <= first.iter().map(|a| (a * LIKENESS).powi(2)).sum();
            }
            warnings.extend(feed.warnings());
            if are_alike {
                warnings
                    .push(warning!(Samples, "the samples are all alike, so others may be clipped"));
            } else if feed.count() < FEWEST_SAMPLES {
                let count = counted(feed.count(), "sample");
                warnings.push(warning!(
                    Samples,
                    "{count} cannot show the range of all others; give {FEWEST_SAMPLES} or more"
                ));
            }
        }
        Ok(warnings)
    }

    /// A lone sample is in both shares.
    fn has(&self, share: Share, index: usize, count: usize) -> bool {
        let period = count.min(HELD_OUT_SHARE);
        let is_held_out = self.is_noise || index % period == period - 1;
        count == 1 || is_held_out == share.is_held_out
    }

    /// How many samples the first entry point has in a share.
    pub fn count(&self, share: Share) -> usize {
        let count = self.feeds[0].1.count();
        (0..count).filter(|&index| self.has(share, index, count)).take(share.most).count()
    }

    /// Calls `work` on each sample of `share`, and `consume` on the results, in order and after the
    /// position of their entry point. A result takes about `result_bytes`.
    pub fn run<T: Send>(
        &self,
        models: &[&StoredModel],
        (share, result_bytes): (Share, usize),
        work: impl Fn(&mut Trial<'_, '_>) -> Result<T> + Sync,
        mut consume: impl FnMut(usize, T),
    ) -> Result<()> {
        for (position, (entry, feed)) in self.feeds.iter().enumerate() {
            let key = entry.signature.filter(|_| entry.index > 0).map(|it| &*it.key);
            let entries = models.iter().map(|model| Entry::new(model, key, Runtime::LiteRt));
            let entries = entries.collect::<Result<Vec<_>>>()?;
            let is_wanted = |it: &Sample<'_>| self.has(share, it.origin.index, feed.count());
            let samples = feed.samples().filter(|sample| sample.as_ref().map_or(true, is_wanted));
            let is_linked = entries.iter().any(|entry| entry.evaluator.has_state());
            let progress = |_| self.progress.report(self.runs.fetch_add(1, Relaxed) + 1, 0);
            Series { feed, is_linked, result_bytes, progress: &progress }.run_on(
                samples.take(share.most),
                || Vec::from_iter(entries.iter().map(|entry| entry.evaluator.session())),
                |sessions, origin, mut loaded| {
                    if self.is_noise {
                        loaded = entry.inputs.iter().zip(loaded).map(softened).collect();
                    }
                    work(&mut Trial { entries: &entries, sessions, feed, origin, loaded })
                },
                |_, result| {
                    consume(position, result);
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// The quality on the samples that are held out. An output that turns infinite or NaN on others
    /// counts as all noise.
    pub fn final_quality(&self, model: &StoredModel) -> Result<Vec<OutputQuality>> {
        let outputs = self.quality(model, Share::HELD_OUT)?.into_iter();
        let fitted = self.quality(model, Share::FITTED.first(RECHECKED_SAMPLES))?;
        let worse = |(held_out, fitted): (_, OutputQuality)| {
            if fitted.snr == f64::NEG_INFINITY { fitted } else { held_out }
        };
        Ok(outputs.zip(fitted).map(worse).collect())
    }

    /// How close each output of `model` is to the original's.
    pub fn quality(&self, model: &StoredModel, share: Share) -> Result<Vec<OutputQuality>> {
        let zeros = |(entry, _): &(&Entry<'_>, _)| vec![Tally::default(); entry.outputs.len()];
        let mut totals: Vec<_> = self.feeds.iter().map(zeros).collect();
        let measure = |trial: &mut Trial<'_, '_>| {
            let values = [trial.run(0, &mut |_, _, _| {})?, trial.run(1, &mut |_, _, _| {})?];
            let [expected, actual] =
                [0, 1].map(|it| trial.entries[it].outputs.iter().zip(&values[it]));
            let tally = |((expected, actual), classifier): (_, Option<_>)| {
                Tally::of(expected, actual, classifier.is_some())
            };
            let pairs = expected.zip(actual).zip(classes::classifiers(&trial.entries[0]));
            Ok(pairs.map(tally).collect::<Vec<_>>())
        };
        self.run(&[self.original, model], (share, 0), measure, |position, tallies| {
            totals[position].iter_mut().zip(&tallies).for_each(|(total, tally)| total.add(tally));
        })?;
        let mut outputs = Vec::new();
        for ((entry, _), totals) in self.feeds.iter().zip(totals) {
            outputs.extend(entry.outputs.iter().zip(totals).map(|(port, tally)| OutputQuality {
                signature: entry.signature.map(|signature| signature.key.clone()),
                name: port.name.clone(),
                snr: tally.snr(),
                top_class_agreement: tally.top_class_agreement(),
            }));
        }
        Ok(outputs)
    }
}

/// Where the batch is dynamic, an array's first axis still counts the samples if it can.
fn feed<'a>(source: &'a Source, entry: &'a Entry<'a>) -> Result<Feed<'a>> {
    let mut inputs = entry.inputs.clone();
    inputs.iter_mut().filter_map(|input| input.is_dynamic.first_mut()).for_each(|it| *it = false);
    Feed::for_inputs(source, entry, inputs).or_else(|_| Feed::new(source, entry))
}

/// Noise that fills the range of a quantized input makes a model clip, as real inputs do not.
fn softened((input, noise): (&Port, Value)) -> Value {
    let Some(Encoding { scale, .. }) = input.encoding() else { return noise };
    let soften = |real: &f64| (*real as f32 / scale / NOISE_DAMPING).round() * scale;
    Value::new(noise.shape(), input.reals(&noise).iter().map(soften).collect())
}
