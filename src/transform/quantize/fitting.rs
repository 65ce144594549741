//! The passes over the samples that ranges and weights are fitted to.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::{Bench, Share, Trial};
use super::filters::{Layer, Moments, Rows};
use super::plan::Plan;
use super::quantizer::Quantizer;
use super::ranges::Spread;
use super::snapshot::{OpAt, Snapshot, operators, reals};
use crate::base::Result;
use crate::eval::Value;
use crate::ir::{Module, Tensor};
use crate::model::TensorType;
use crate::ops::Sensitivity;

/// Each stage of refitting runs both models again, so both numbers are bounded.
const MOST_STAGES: usize = 32;
const REFITTED_SAMPLES: usize = 64;

/// Gathers what some layers read in one model.
struct Taps<'a> {
    snapshot: &'a Snapshot,
    layers: &'a [(OpAt, Layer)],
    /// The positions of the layers that read each tensor, by its subgraph and its index.
    readers: FxHashMap<(usize, usize), Vec<usize>>,
}

impl<'a> Taps<'a> {
    fn new(snapshot: &'a Snapshot, layers: &'a [(OpAt, Layer)]) -> Self {
        let positions: FxHashMap<_, _> = layers.iter().map(|(at, _)| *at).zip(0..).collect();
        let mut readers = FxHashMap::<_, Vec<_>>::default();
        for (at, graph, operator) in snapshot.operators() {
            if let Some((&layer, input)) =
                positions.get(&at).zip(graph.positions(&operator.inputs).next())
            {
                readers.entry((graph.index, input)).or_default().push(layer);
            }
        }
        Self { snapshot, layers, readers }
    }

    fn bytes(&self) -> usize {
        self.layers.iter().map(|(_, layer)| layer.most_gathered() * size_of::<f32>()).sum()
    }

    /// Runs the model at `position`, and gives the rows of each layer. `see` is shown every tensor.
    fn run(
        &self,
        trial: &mut Trial<'_, '_>,
        position: usize,
        mut see: impl FnMut(usize, usize, &Value),
    ) -> Result<Vec<Vec<f32>>> {
        let (mut rows, seed) = (vec![Vec::new(); self.layers.len()], trial.origin.index);
        trial.run(position, &mut |subgraph, tensor, value| {
            see(subgraph, tensor, value);
            let Some(readers) = self.readers.get(&(subgraph, tensor)) else { return };
            let stored = &self.snapshot.tables.subgraphs[subgraph].tensors[tensor];
            let Some(input) = reals(stored, value) else { return };
            for &layer in readers {
                self.layers[layer].1.gather(value.shape(), &input, seed, &mut rows[layer]);
            }
        })?;
        Ok(rows)
    }
}

impl Quantizer<'_> {
    /// Learns what each layer reads in the float model and, `with_ranges`, how far each tensor reaches.
    pub fn calibrate(&mut self, bench: &Bench<'_>, with_ranges: bool) -> Result<()> {
        let snapshot = Snapshot::of(&self.float)?;
        let mut layers = Vec::from_iter(Layer::all(&self.float));
        layers.retain(|(_, layer)| layer.has_windows());
        let ranks_rows = |op: &_| matches!(op, Sensitivity::NearRowPeak);
        let ranking =
            operators(&self.float).filter(|(_, op)| ranks_rows(&op.def.quantizing.sensitivity));
        let ranked: FxHashSet<_> =
            ranking.filter_map(|(at, op)| Some((at.0, op.input(0)?.id()))).collect();

        let taps = Taps::new(&snapshot, &layers);
        let look = |trial: &mut Trial<'_, '_>| {
            let mut spreads = FxHashMap::<_, Spread>::default();
            let rows = taps.run(trial, 0, |subgraph, tensor, value| {
                let at = snapshot.tensor_at(subgraph, tensor);
                if let Some(at) = at.filter(|_| with_ranges && value.ty() == TensorType::F32) {
                    let length = value.shape().last().copied().unwrap_or(1);
                    let spread = Spread::of(value.words(), length, ranked.contains(&at));
                    spreads.entry(at).and_modify(|known| known.add(&spread)).or_insert(spread);
                }
            })?;
            Ok((spreads, rows.into_iter().map(|seen| Rows { seen, errors: Vec::new() }).collect()))
        };
        let mut moments: Vec<_> = layers.iter().map(|(_, layer)| Moments::new(layer)).collect();
        let bytes = taps.bytes() + snapshot.tables.weight() * size_of::<Spread>();
        bench.run(&[&snapshot.tables], (Share::FITTED, bytes), look, |_, (spreads, rows)| {
            spreads.into_iter().for_each(|(at, spread)| self.ranges.add(at, spread));
            add_rows(&mut moments, rows);
        })?;
        self.learn(layers, moments);
        Ok(())
    }

    /// The module of `plan`, in which some layers make up for the errors of those before them.
    pub fn refitted(&mut self, plan: &Plan) -> Result<Module> {
        let (float, local) = (Snapshot::of(&self.float)?, self.roundings.clone());
        for layers in self.stages(plan) {
            let (Some(bench), narrow) = (self.bench, Snapshot::of(&self.build(plan)?)?) else {
                break;
            };
            let wanted: FxHashSet<_> = layers.iter().map(|(at, _)| *at).collect();
            let [float, narrow] = [float.clone(), narrow].map(|whole| whole.up_to(&wanted));
            let taps = [&float, &narrow].map(|snapshot| Taps::new(snapshot, &layers));
            let look = |trial: &mut Trial<'_, '_>| {
                let wanted = taps[0].run(trial, 0, |_, _, _| {})?;
                let pair = |(mut errors, seen): (Vec<f32>, Vec<f32>)| {
                    errors.iter_mut().zip(&seen).for_each(|(wanted, seen)| *wanted -= seen);
                    // A loop may have run for another number of steps.
                    if errors.len() == seen.len() { Rows { seen, errors } } else { Rows::default() }
                };
                Ok(wanted.into_iter().zip(taps[1].run(trial, 1, |_, _, _| {})?).map(pair).collect())
            };
            let mut moments: Vec<_> = layers.iter().map(|(_, layer)| Moments::new(layer)).collect();
            let share = (Share::FITTED.first(REFITTED_SAMPLES), 2 * taps[0].bytes());
            bench.run(&[&float.tables, &narrow.tables], share, look, |_, rows| {
                add_rows(&mut moments, rows)
            })?;
            self.learn(layers, moments);
        }
        let module = self.build(plan)?;
        // What a layer makes up for holds for this plan alone.
        self.roundings = local;
        if self.objections(&module, plan)?.is_empty() { Ok(module) } else { self.build(plan) }
    }

    fn learn(&mut self, layers: Vec<(OpAt, Layer)>, moments: Vec<Moments>) {
        for ((at, layer), moments) in layers.into_iter().zip(moments) {
            self.roundings.learn(at, layer, moments);
        }
    }

    /// Sets of layers, from the inputs to the outputs. Those of one set have equally many layers
    /// behind them, so none reads another. The last layers are always among them.
    fn stages(&self, plan: &Plan) -> Vec<Vec<(OpAt, Layer)>> {
        let (mut heights, mut levels) = (FxHashMap::default(), BTreeMap::<usize, Vec<_>>::new());
        for (at, op) in operators(&self.float).collect::<Vec<_>>().into_iter().rev() {
            let height_of = |tensor: Tensor<'_>| heights.get(&(at.0, tensor.id())).copied();
            let mut height = op.outputs().flatten().filter_map(height_of).max().unwrap_or(0);
            let is_refitted = plan.form(at).is_some() && op.function.is_entry;
            if let Some(layer) = self.roundings.layer(at).filter(|_| is_refitted) {
                levels.entry(height).or_default().push((at, layer.clone()));
                height += 1;
            }
            for input in op.reads() {
                heights
                    .entry((at.0, input.id()))
                    .and_modify(|it: &mut usize| *it = height.max(*it))
                    .or_insert(height);
            }
        }
        let step = levels.len().div_ceil(MOST_STAGES).max(1);
        let mut stages: Vec<_> = levels.into_values().step_by(step).collect();
        stages.reverse();
        stages
    }
}

fn add_rows(moments: &mut [Moments], rows: Vec<Rows>) {
    moments.par_iter_mut().zip(rows).for_each(|(moments, rows)| moments.add(rows));
}
