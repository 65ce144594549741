//! Rounds a layer's weights for the inputs that it was seen to get, and corrects its bias.

use rayon::prelude::*;

use super::factored::Factored;
use super::filter::{Rounded, best_by, scales_to_try, shared_unless_per_channel};
use super::{Layer, Moments};
use crate::eval::kernels::loops::vectors::vectorized;
use crate::transform::quantize::scheme::Grid;

/// `least_scale` is given the position of a channel.
pub fn fitted(
    layer: &Layer,
    moments: &Moments,
    grid: Grid,
    least_scale: impl Fn(usize) -> f32 + Sync,
) -> Rounded {
    let (filter, count, depth) = (&layer.filter, moments.count as f32, layer.filter.depth());
    let factored: Vec<_> = moments.blocks.par_iter().map(|it| Factored::of(it, count)).collect();
    // Each block of a channel, and the part of the channel's weights that it has.
    let blocks_of = |unit: usize| {
        let (group, length) = (layer.group_of(unit), factored.len() / layer.groups);
        let blocks = moments.blocks.iter().zip(&factored).skip(group * length).take(length);
        blocks.map(move |(block, factored)| {
            (block, factored, block.places.start - group * depth..block.places.end - group * depth)
        })
    };

    let aim = |unit: usize| {
        let mut weights = filter.unit(unit);
        for (_, factored, part) in blocks_of(unit) {
            vectorized!(factored.make_up_for_errors(&mut weights[part.clone()]));
        }
        let scales = scales_to_try(&weights, grid, least_scale(unit));
        (weights, scales)
    };
    let aims: Vec<_> = (0..filter.units).into_par_iter().map(aim).collect();
    let common = shared_unless_per_channel(aims.iter().map(|(_, it)| it[0]).collect(), grid);

    let round = |(unit, (weights, scales)): (usize, (Vec<f32>, Vec<f32>))| {
        let attempt = |&scale: &f32| {
            let (mut integers, mut cost) = (vec![0; depth], 0.0);
            for (_, factored, part) in blocks_of(unit) {
                let (weights, integers) = (&weights[part.clone()], &mut integers[part]);
                cost += vectorized!(factored.round(weights, scale, grid, integers));
            }
            (cost, (integers, scale))
        };
        let scales = if grid.is_per_channel { &scales[..] } else { &common };
        let (integers, scale) = best_by(scales.iter().map(attempt));

        // The bias takes over the mean of what is left of the error.
        let (original, mut bias) =
            (filter.unit(unit), layer.bias.get(unit).map_or(0.0, |&it| f64::from(it)));
        for (block, _, part) in blocks_of(unit) {
            for (place, at) in part.enumerate() {
                let [seen, error] = block.means(place, count);
                let lost = original[at] - f32::from(integers[at]) * scale;
                bias += f64::from(lost * seen + original[at] * error);
            }
        }
        (integers, (scale, bias as f32))
    };
    let (integers, (scales, bias)): (Vec<_>, (Vec<_>, _)) =
        aims.into_par_iter().enumerate().map(round).unzip();
    let places = (0..filter.units * depth).map(|index| filter.place(index));
    let bytes: Vec<_> = places.map(|(unit, at)| integers[unit][at] as u8).collect();
    Rounded {
        integers: bytes.into(),
        scales: shared_unless_per_channel(scales, grid),
        bias: (!layer.bias.is_empty()).then_some(bias),
    }
}
