//! Sums up the samples of each tensor as they pass.

use std::collections::BTreeMap;

use super::classes::{self, Classifier};
use super::runner::{Kept, Role, Run};
use crate::base::ByteString;
use crate::eval::samples::Origin;
use crate::report::{Class, Ranking, RunSummary, TensorSummary};

const FIRST_ELEMENTS: usize = 8;
const TOP_CLASSES: usize = 5;
/// Rankings are all that a summary keeps for each sample, so there is an end to them.
const MOST_RANKINGS: usize = 1000;

pub struct Summarizer<'a> {
    run: &'a Run<'a>,
    classifiers: Vec<Option<Classifier>>,
    by_slot: BTreeMap<usize, (Role, TensorSummary)>,
}

impl<'a> Summarizer<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, classifiers: classes::classifiers(run.entry), by_slot: BTreeMap::new() }
    }

    pub fn add(&mut self, origin: Origin<'_>, sample: &[Kept<'_>]) {
        let results = sample.iter().filter(|kept| kept.role != Role::Input);
        for (position, kept) in results.enumerate() {
            let (reals, shape) = (kept.port.reals(&kept.value), kept.value.shape());
            let slot = self.by_slot.entry(kept.slot);
            let (_, summary) = slot.or_insert_with(|| (kept.role, first_summary(kept, &reals)));
            summary.shape_varies |= summary.shape != shape;
            summary.min = reals.iter().copied().fold(summary.min, f64::min);
            summary.max = reals.iter().copied().fold(summary.max, f64::max);
            summary.nans += reals.iter().filter(|real| real.is_nan()).count() as u64;

            let classifier = self.classifiers.get(position).and_then(Option::as_ref);
            let Some((classifier, count)) = classifier.zip(classes::class_count(shape)) else {
                continue;
            };
            let room = MOST_RANKINGS - summary.rankings.len();
            for (row, scores) in reals.chunks(count).take(room).enumerate() {
                let is_batch = reals.len() > count;
                let sample =
                    if is_batch { format!("{origin}, row {row}") } else { origin.to_string() };
                summary.rankings.push(Ranking { sample, classes: top_classes(scores, classifier) });
            }
        }
    }

    pub fn finish(self) -> RunSummary {
        let (outputs, tensors) =
            self.by_slot.into_values().partition(|(role, _)| *role == Role::Output);
        let [outputs, tensors] = [outputs, tensors]
            .map(|group: Vec<_>| group.into_iter().map(|(_, summary)| summary).collect());
        let has_state = self.run.entry.evaluator.has_state();
        RunSummary { samples: self.run.feed.count(), has_state, outputs, tensors }
    }
}

fn first_summary(Kept { port, value, .. }: &Kept<'_>, reals: &[f64]) -> TensorSummary {
    let strings = value.strings().unwrap_or_default().into_iter().take(FIRST_ELEMENTS);
    TensorSummary {
        name: port.name.clone(),
        tensor: port.tensor,
        ty: port.ty,
        shape: value.shape().to_vec(),
        shape_varies: false,
        min: f64::NAN,
        max: f64::NAN,
        nans: 0,
        first_numbers: reals.iter().copied().take(FIRST_ELEMENTS).collect(),
        first_strings: strings.map(|text| ByteString::from(text).abridged()).collect(),
        rankings: Vec::new(),
    }
}

fn top_classes(scores: &[f64], Classifier { labels }: &Classifier) -> Vec<Class> {
    let class = |index| Class { index, label: labels.get(index).cloned(), score: scores[index] };
    classes::best(scores, TOP_CLASSES).into_iter().map(class).collect()
}
