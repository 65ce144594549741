//! Runs two models on each sample, and reports on their pairs of tensors.

use rustc_hash::FxHashMap;

use super::pairs::{Pair, Pairs, Probe};
use super::tally::Tally;
use super::{lockstep, ports};
use crate::base::output::Progress;
use crate::base::{Result, invalid};
use crate::eval::entry::{Entry, Port};
use crate::eval::samples::{Feed, Origin, Series, Source};
use crate::eval::{Session, Value};
use crate::report::{ComparedTensor, Comparison, TensorComparison};

/// Noise of a tenth of the signal, which sound 8-bit layers mostly stay under.
const PARTING_SNR: f64 = 20.0;
/// Up to this size, all tensors of the first model are kept until the second has run.
const MOST_HELD_BYTES: usize = 16 << 20;

pub struct Comparer<'a> {
    first: &'a Entry<'a>,
    second: &'a Entry<'a>,
    pub feed: Feed<'a>,
    /// For each input of the first model, the position of its counterpart.
    input_positions: Vec<usize>,
    pairs: Pairs,
}

/// Which pairs wait for each probe.
struct Index<'a> {
    in_first: FxHashMap<Probe, usize>,
    in_second: FxHashMap<Probe, Vec<(usize, &'a Pair)>>,
    /// The size of the first model's side of all pairs, for inputs of the stored shapes.
    bytes: usize,
}

impl<'a> Comparer<'a> {
    pub fn new(first: &'a Entry<'a>, second: &'a Entry<'a>, source: &'a Source) -> Result<Self> {
        let (input_positions, inputs): (Vec<_>, _) =
            ports::inputs(first, second)?.into_iter().unzip();
        let pairs = Pairs::of(first, second, &input_positions);
        if pairs.outputs.is_empty() && pairs.layers.len() == input_positions.len() {
            return Err(invalid!("the models have no output and no layer in common"));
        }
        let feed = Feed::for_inputs(source, first, inputs)?;
        Ok(Self { first, second, feed, input_positions, pairs })
    }

    /// Measures the outputs alone, which is faster.
    pub fn without_layers(mut self) -> Self {
        self.pairs.layers.clear();
        self
    }

    pub fn compare(&self, min_snr: Option<f64>, progress: &Progress) -> Result<Comparison> {
        let (index, entries) = (Index::of(&self.pairs), [self.first, self.second]);
        let mut totals = vec![Tally::default(); self.pairs.iter().count()];
        let series = Series {
            feed: &self.feed,
            is_linked: entries.iter().any(|entry| entry.evaluator.has_state()),
            result_bytes: size_of_val(&totals[..])
                + self.pairs.iter().map(gain_bytes).sum::<usize>(),
            progress: &|done| progress.report(done, self.feed.count() as u64),
        };
        series.run(
            || entries.map(|entry| entry.evaluator.session()),
            |sessions, origin, loaded| {
                self.measure(&index, sessions, self.inputs(origin, &loaded)?)
            },
            |_, tallies| {
                totals.iter_mut().zip(&tallies).for_each(|(total, tally)| total.add(tally));
                Ok(())
            },
        )?;
        let mut outputs = self.pairs.outputs.iter().zip(&totals);
        let unmeasured = outputs.find(|(_, tally)| tally.has_nan && !tally.has_numbers);
        if let Some((pair, _)) = unmeasured.filter(|_| min_snr.is_some()) {
            return Err(invalid!(
                "the first model's output {} is all NaN on these samples, so there is nothing to \
                 measure",
                pair.first.port.name
            ));
        }
        Ok(self.report(&totals, min_snr))
    }

    /// One sample for each model, in the order of its inputs.
    fn inputs(&self, origin: Origin<'_>, loaded: &[Value]) -> Result<[Vec<Value>; 2]> {
        let twins = self.input_positions.iter().map(|&position| &self.second.inputs[position]);
        let fitted = self.feed.fit(origin, loaded, twins)?;
        let mut placed: Vec<_> = self.input_positions.iter().zip(fitted).collect();
        placed.sort_by_key(|&(position, _)| position);
        let second = placed.into_iter().map(|(_, value)| value).collect();
        Ok([self.feed.fit(origin, loaded, &self.first.inputs)?, second])
    }

    /// The tally of each pair for one sample.
    fn measure(
        &self,
        index: &Index<'_>,
        [first_session, second_session]: &mut [Session<'_>; 2],
        [first_inputs, second_inputs]: [Vec<Value>; 2],
    ) -> Result<Vec<Tally>> {
        // The tensors of a model with dynamic inputs grow with those.
        let growth =
            |(value, port): (&Value, &Port)| value.words::<u8>().len() / port.bytes().max(1);
        let growth = first_inputs.iter().zip(&self.first.inputs).map(growth).fold(1, usize::max);
        let can_hold_all = index.bytes.saturating_mul(growth) <= MOST_HELD_BYTES;

        let produce = |send: &mut dyn FnMut((Probe, Value))| {
            watch(self.first, first_session, first_inputs, &mut |probe, value| {
                if index.in_first.contains_key(&probe) {
                    send((probe, value.clone()));
                }
            })
        };
        lockstep::run(can_hold_all, produce, |arrivals| {
            let mut waiting = Waiting { arrivals, arrived: FxHashMap::default(), index };
            let mut tallies = vec![None; self.pairs.iter().count()];
            watch(self.second, second_session, second_inputs, &mut |probe, value| {
                for &(position, pair) in index.in_second.get(&probe).into_iter().flatten() {
                    if tallies[position].is_none()
                        && let Some(expected) = waiting.take(pair.first.probe)
                    {
                        let (first, second) =
                            ((&pair.first.port, &expected), (&pair.second.port, value));
                        tallies[position] = Some(Tally::of(first, second, pair.is_classifier));
                    }
                }
            })?;
            Ok(tallies.into_iter().map(Option::unwrap_or_default).collect())
        })
    }

    fn report(&self, totals: &[Tally], min_snr: Option<f64>) -> Comparison {
        let [first, second] = [self.first, self.second].map(describer);
        let row = |(pair, tally): (&Pair, &Tally)| TensorComparison {
            first: first(&pair.first.port),
            second: second(&pair.second.port),
            snr: tally.snr(),
            largest_error: tally.largest_error,
            top_class_agreement: tally.top_class_agreement(),
            shapes_differ: tally.shapes_differed,
            is_rescaled: false,
            is_clipped: tally.is_mostly_clipped(),
        };
        let layer = |(pair, tally): (&Pair, &Tally)| match tally.rescaled_snr() {
            Some(snr) => TensorComparison { snr, is_rescaled: true, ..row((pair, tally)) },
            None => row((pair, tally)),
        };
        let (of_outputs, of_layers) = totals.split_at(self.pairs.outputs.len());
        let (seen, unseen): (Vec<_>, Vec<_>) = (self.pairs.outputs.iter().zip(of_outputs))
            .partition(|(_, tally)| tally.shapes_agreed || tally.shapes_differed);
        let outputs: Vec<_> = seen.into_iter().map(row).collect();
        let missing = self
            .pairs
            .missing_outputs
            .iter()
            .chain(unseen.iter().map(|(pair, _)| &pair.first.port));
        let missing_outputs: Vec<_> = missing.map(&first).collect();
        // Two layers that never had one shape were paired by mistake.
        let layers =
            self.pairs.layers.iter().zip(of_layers).filter(|(_, tally)| tally.shapes_agreed);
        let layers: Vec<_> = layers.map(layer).collect();

        let threshold = min_snr.unwrap_or(PARTING_SNR);
        let is_close = missing_outputs.is_empty() && outputs.iter().all(|row| row.snr >= threshold);
        Comparison {
            samples: self.feed.count(),
            passed: is_close || min_snr.is_none(),
            outputs,
            missing_outputs,
            unmatched_layers: self.pairs.layer_count - layers.len(),
            first_difference: layers.iter().position(|row| row.largest_error > 0.0),
            parting: parting(&layers, threshold),
            layers,
            threshold,
        }
    }
}

impl<'a> Index<'a> {
    fn of(pairs: &'a Pairs) -> Self {
        let mut index =
            Self { in_first: FxHashMap::default(), in_second: FxHashMap::default(), bytes: 0 };
        for (position, pair) in pairs.iter().enumerate() {
            *index.in_first.entry(pair.first.probe).or_default() += 1;
            index.in_second.entry(pair.second.probe).or_default().push((position, pair));
            index.bytes = index.bytes.saturating_add(pair.first.port.bytes());
        }
        index
    }
}

/// The values of the first model, each kept until its last counterpart has come.
struct Waiting<'a> {
    arrivals: &'a mut dyn Iterator<Item = (Probe, Value)>,
    /// Each with the number of pairs that still need it.
    arrived: FxHashMap<Probe, (Option<Value>, usize)>,
    index: &'a Index<'a>,
}

impl Waiting<'_> {
    /// `None` if the run ended without it.
    fn take(&mut self, wanted: Probe) -> Option<Value> {
        while !self.arrived.contains_key(&wanted) {
            let (probe, value) = self.arrivals.next()?;
            self.arrived.entry(probe).or_insert((Some(value), self.index.in_first[&probe]));
        }
        let (value, uses) = self.arrived.get_mut(&wanted)?;
        *uses -= 1;
        if *uses == 0 { value.take() } else { value.clone() }
    }
}

/// A quantizer clips what the next op cannot tell apart, such as scores far below the best. So a
/// clipped layer counts only if the next one does not recover.
fn parting(layers: &[TensorComparison], threshold: f64) -> Option<usize> {
    let is_close = |at: usize| layers.get(at).is_some_and(|row| row.snr >= threshold);
    (0..layers.len()).find(|&at| !(is_close(at) || layers[at].is_clipped && is_close(at + 1)))
}

fn gain_bytes(pair: &Pair) -> usize {
    pair.second.port.shape.last().map_or(0, |channels| channels * size_of::<[f64; 3]>())
}

/// Runs a model, and shows `see` each tensor that is written and then each output.
fn watch(
    entry: &Entry<'_>,
    session: &mut Session<'_>,
    inputs: Vec<Value>,
    see: &mut dyn FnMut(Probe, &Value),
) -> Result<()> {
    let outputs =
        entry.run(session, inputs, &mut |tensor, value| see(Probe::Tensor(tensor), value))?;
    outputs.iter().enumerate().for_each(|(position, value)| see(Probe::Output(position), value));
    Ok(())
}

fn describer(entry: &Entry<'_>) -> impl Fn(&Port) -> ComparedTensor {
    let mut writers = FxHashMap::default();
    for (operator, tensor) in entry.written() {
        writers.entry(tensor).or_insert(operator);
    }
    move |port| {
        let operator = writers.get(&port.tensor).copied();
        let op = operator.map(|at| entry.model.code(&entry.subgraph().operators[at]).to_string());
        ComparedTensor { name: port.name.clone(), tensor: port.tensor, operator, op }
    }
}
