//! Scales each narrow channel up in the layer that writes it, and back in the layers that read it.
//!
//! All channels of a tensor share one scale, so a narrow one gets few steps. No channel is scaled past
//! the range that its tensor had. So a `RELU6` can stay: it clips nothing that the samples have shown.

mod channels;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bench::{Bench, Share, Trial};
use super::filters::Layer;
use super::snapshot::{OpAt, Snapshot, TensorAt, operators};
use crate::base::Result;
use crate::eval::Value;
use crate::eval::kernels::loops::vectors::{accumulate, greater, lesser};
use crate::ir::{Module, Operator, Tensor};
use crate::transform::optimize::float_elements;
use crate::transform::rewrite::Rewriter;
use channels::{Channels, PINNED};

/// A factor is this power of a channel's room. The rest is left for other samples, and spares the
/// weights that read the channel.
const STRENGTH: f32 = 0.7;
const MOST_ROOM: f32 = 32.0;
/// With this many values of a channel, its range is half trusted.
const TELLING_COUNT: f32 = 100.0;

/// The lowest and the highest value of each channel, with zero between them.
struct Extents {
    lowest: Vec<f32>,
    highest: Vec<f32>,
    /// How many values of each channel were seen.
    count: usize,
}

impl Extents {
    fn of(values: &[f32], channels: usize) -> Self {
        let (mut lowest, mut highest) = (vec![0.0; channels], vec![0.0; channels]);
        for row in values.chunks(channels) {
            accumulate(&mut lowest, row, lesser);
            accumulate(&mut highest, row, greater);
        }
        Self { lowest, highest, count: values.len() / channels }
    }

    fn add(&mut self, other: &Self) {
        accumulate(&mut self.lowest, &other.lowest, lesser);
        accumulate(&mut self.highest, &other.highest, greater);
        self.count += other.count;
    }

    /// By how much each channel can be scaled within the range of all. It is infinite for a silent one.
    fn room(&self) -> impl Iterator<Item = f32> {
        let ends = [&self.lowest, &self.highest]
            .map(|it| it.iter().fold(0.0, |end, it| it.abs().max(end)));
        let room = |end: f32, own: f32| if own == 0.0 { f32::INFINITY } else { end / own.abs() };
        let channels = self.lowest.iter().zip(&self.highest);
        channels.map(move |(&lowest, &highest)| room(ends[0], lowest).min(room(ends[1], highest)))
    }
}

pub fn equalize(module: &mut Module, bench: &Bench<'_>, skipped: &FxHashSet<OpAt>) -> Result<()> {
    let mut layers = Layer::all(module);
    layers.retain(|at, layer| layer.keeps_channels_apart() && !skipped.contains(at));
    let mut channels = Channels::of(module, &layers);
    let extents = measure(module, &channels, bench)?;
    let factors = factors(&mut channels, &extents);
    let original = module.clone();
    for (at, op) in operators(&original) {
        let Some(layer) = layers.get(&at) else { continue };
        let [inner, outer] = [op.input_named("input"), op.output(0)].map(|tensor| {
            &factors[tensor.map(|it| channels.of_tensor((at.0, it.id()))).unwrap_or_default()]
        });
        if inner.iter().chain(outer).any(|&factor| factor != 1.0) {
            Rewriter::run(module, at.0, |rewriter| scale(rewriter, op, layer, [inner, outer]))?;
        }
    }
    Ok(())
}

fn measure(
    module: &Module,
    channels: &Channels,
    bench: &Bench<'_>,
) -> Result<FxHashMap<TensorAt, Extents>> {
    let (snapshot, mut all) = (Snapshot::of(module)?, FxHashMap::<_, Extents>::default());
    let look = |trial: &mut Trial<'_, '_>| {
        let mut seen = FxHashMap::<_, Extents>::default();
        trial.run(0, &mut |subgraph, tensor, value: &Value| {
            let at = snapshot.tensor_at(subgraph, tensor);
            if let Some((&at, numbers)) = at.and_then(|at| channels.numbers.get_key_value(&at)) {
                let extents = Extents::of(value.words(), numbers.len());
                seen.entry(at).and_modify(|it| it.add(&extents)).or_insert(extents);
            }
        })?;
        Ok(seen)
    };
    let bytes = channels.partition.count() * size_of::<[f32; 2]>();
    bench.run(&[&snapshot.tables], (Share::FITTED, bytes), look, |_, seen| {
        for (at, extents) in seen {
            all.entry(at).and_modify(|it| it.add(&extents)).or_insert(extents);
        }
    })?;
    Ok(all)
}

/// The factor of each channel, by its number.
fn factors(channels: &mut Channels, extents: &FxHashMap<TensorAt, Extents>) -> Vec<f32> {
    let Channels { numbers, partition } = channels;
    let mut groups = vec![(f32::INFINITY, 0); partition.count()];
    for (at, numbers) in &*numbers {
        let mut rooms = extents.get(at).into_iter().flat_map(Extents::room);
        for number in numbers.clone() {
            let (room, count) = &mut groups[partition.leader(number)];
            *room = room.min(rooms.next().unwrap_or(1.0));
            *count = extents.get(at).map_or(0, |it| it.count).max(*count);
        }
    }
    groups[PINNED].0 = 1.0;
    let factor = |(room, count): (f32, usize)| {
        // The fewer values were seen, the more room is left for others.
        let strength = STRENGTH * count as f32 / (count as f32 + TELLING_COUNT);
        if room.is_finite() { libm::powf(room.min(MOST_ROOM), strength) } else { 1.0 }
    };
    (0..groups.len()).map(|number| factor(groups[partition.leader(number)])).collect()
}

/// `inner` has the factors of the input's channels, and `outer` those of the output's, or none.
fn scale(
    rewriter: &mut Rewriter<'_>,
    op: Operator<'_>,
    layer: &Layer,
    [inner, outer]: [&[f32]; 2],
) -> Result<()> {
    let (filter, at) =
        (&layer.filter, |factors: &[f32], index| *factors.get(index).unwrap_or(&1.0));
    let mut weights = filter.floats(0, filter.units * filter.depth());
    for (index, weight) in weights.iter_mut().enumerate() {
        let place = filter.place(index);
        *weight *= at(outer, place.0) / at(inner, layer.input_channel(place));
    }
    let bias = layer.bias.iter().enumerate().map(|(unit, bias)| bias * at(outer, unit)).collect();
    for (name, floats) in [("filter", weights), ("bias", bias)] {
        let (position, old) = (op.def.operands.position(name), op.input_named(name));
        if let Some((position, shape)) = position.zip(old.and_then(Tensor::sizes)) {
            let new = rewriter.successor(old.map(Tensor::id), float_elements(shape, floats))?;
            rewriter.set_input(op.id(), position, new)?;
        }
    }
    Ok(())
}
