//! Chooses scales and zero points for real values.

use std::ops::RangeInclusive;

use crate::model::constant::{Affine, Encoding};
use crate::model::{Array, TensorType};

/// Which channels of a tensor get the scale that fits their new values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rescaling {
    All,
    /// Those whose values would be clipped, or would use fewer than half of the bits.
    WhereNeeded,
    /// Only those whose values would be clipped.
    WhereClipped,
}

/// The integers that a constant's values are rounded to.
pub struct Steps {
    /// Those that the kernels are made for.
    pub usual: RangeInclusive<i64>,
    /// Those, and any others that the constant already uses.
    pub allowed: RangeInclusive<i64>,
}

/// An encoding for each channel of `affine`, under which `steps` hold `values`.
pub fn choose(
    affine: &Affine,
    values: &Array,
    steps: &Steps,
    rescaling: Rescaling,
) -> Vec<Encoding> {
    /// A quotient of 32 bits could round past the end of a wider range.
    const WIDEST: i64 = 1 << 30;
    let (lowest, highest) = ((*steps.usual.start()).max(-WIDEST), (*steps.usual.end()).min(WIDEST));
    let is_symmetric = lowest < 0 && affine.is_symmetric();
    let choose = |((least, most), old): ((f32, f32), Encoding)| {
        if least == most && steps.allowed.contains(&old.zero_point) {
            return old;
        }
        let new = if is_symmetric {
            Encoding { scale: most.max(-least) / highest as f32, zero_point: 0 }
        } else {
            spanning(least.into(), most.into(), lowest as f64, highest as f64)
        };
        let holds = [least, most].iter().all(|&end| steps.allowed.contains(&old.nearest(end)));
        let is_fine = old.scale.abs() <= new.scale * (highest as f32).sqrt();
        let is_kept = match rescaling {
            Rescaling::All => false,
            Rescaling::WhereNeeded => holds && is_fine,
            Rescaling::WhereClipped => holds,
        };
        if is_kept { old } else { Encoding { scale: new.scale.max(SMALLEST), ..new } }
    };
    extremes(affine, values).into_iter().zip(affine.encodings()).map(choose).collect()
}

/// Large enough that its product with an input's scale is still a normal float.
const SMALLEST: f32 = 1e-20;

/// The finest encoding of the reals from `least` to `most`, which include zero, in the integers
/// from `lowest` to `highest`.
fn spanning(least: f64, most: f64, lowest: f64, highest: f64) -> Encoding {
    /// If the zero point is at an end, a value beyond it must round to it.
    const UNDER_HALF_A_STEP: f64 = 0.499;
    let share_below_zero = if least == 0.0 { 0.0 } else { -least / (most - least) };
    let zero_point = (lowest + share_below_zero * (highest - lowest)).round();
    let step = |value: f64, end: f64| value.abs() / (end - zero_point).abs().max(UNDER_HALF_A_STEP);
    let scale = step(least, lowest).max(step(most, highest));
    Encoding { scale: scale as f32, zero_point: zero_point as i64 }
}

/// For each scale, the least and the most of zero and its values.
fn extremes(affine: &Affine, values: &Array) -> Vec<(f32, f32)> {
    let mut extremes = vec![(0f32, 0f32); affine.scales.count()];
    values.reals().enumerate().for_each(|(index, value)| {
        let (least, most) = &mut extremes[affine.channel(index)];
        (*least, *most) = (least.min(value as f32), most.max(value as f32));
    });
    extremes
}

/// Raises the scales of a filter until its `bias`, whose scales follow from them, fits in integers
/// of type `ty`. Gives `None` if the filter has several scales and the bias has another length.
pub fn make_room(
    filter: &mut [Encoding],
    bias: &Array,
    ty: TensorType,
    input_scale: f32,
) -> Option<()> {
    /// Kernels rescale sums of at most 48 bits.
    const WIDEST_SUM: i64 = 1 << 47;
    if filter.len() > 1 && filter.len() != bias.count() {
        return None;
    }
    // The other half of the sum's range is left for the products.
    let room = (ty.range().1.min(WIDEST_SUM) / 2) as f64;
    for (index, real) in bias.reals().enumerate() {
        let needed = (real.abs() / f64::from(input_scale) / room) as f32;
        let channel = &mut filter[index % filter.len()];
        if needed > channel.scale {
            channel.scale = needed.max(SMALLEST);
        }
    }
    Some(())
}

/// Restores each old scale from which the new one differs only by a rounding error.
pub fn settle(new: &mut [Encoding], old: &[Encoding]) {
    for (new, old) in new.iter_mut().zip(old) {
        if new.zero_point == old.zero_point && (new.scale - old.scale).abs() <= 1e-6 * old.scale {
            *new = *old;
        }
    }
}

/// The bits of the least float of type `ty` that is not below `scale`. The nearest one could be
/// zero, or so much finer that values no longer fit.
pub fn rounded_up(scale: f32, ty: TensorType) -> u64 {
    let nearest = ty.float_bits(scale.into());
    nearest + u64::from(ty.float(nearest) < scale.into())
}
