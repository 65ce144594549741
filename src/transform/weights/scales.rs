//! Chooses scales and zero points for real values.

use super::WeightArray;
use super::affine::Affine;
use crate::model::{Numbers, TensorType};

/// A scale and a zero point.
pub type Parameters = (f32, i64);

/// The zero points must be all zero, or as many as the scales.
pub fn current(affine: &Affine) -> Vec<Parameters> {
    let zero_points =
        affine.zero_points.as_ref().filter(|points| points.len() == affine.scales.len());
    let zero_point = |at| zero_points.map_or(0, |points| points.get(at) as i64);
    (0..affine.scales.len()).map(|at| (affine.scales.get(at) as f32, zero_point(at))).collect()
}

/// The finest parameters under which integers of type `ty` hold `values`, laid out as in `affine`.
/// A channel that is all zeros keeps its own.
pub fn fitting(affine: &Affine, values: &WeightArray, ty: TensorType) -> Vec<Parameters> {
    let (lowest, highest) = ty.range();
    let is_symmetric = lowest < 0 && affine.is_symmetric();
    let (lowest, highest) = (if is_symmetric { -highest } else { lowest } as f64, highest as f64);
    let fit = |((least, most), old): ((f32, f32), Parameters)| {
        let (least, most) = (f64::from(least), f64::from(most));
        if least == most {
            return old;
        }
        let share_below_zero = -least / (most - least);
        let zero_point = if is_symmetric {
            0.0
        } else {
            (lowest + share_below_zero * (highest - lowest)).round()
        };
        // The scale that puts `value` at `end`. If the zero point is at that end, the value is
        // within half a step of zero and sets no bound.
        let step =
            |value: f64, end: f64| if end == zero_point { 0.0 } else { value / (end - zero_point) };
        (step(least, lowest).max(step(most, highest)) as f32, zero_point as i64)
    };
    extremes(affine, values).into_iter().zip(current(affine)).map(fit).collect()
}

/// For each scale, the least and the most of zero and its finite values.
fn extremes(affine: &Affine, values: &WeightArray) -> Vec<(f32, f32)> {
    let mut extremes = vec![(0f32, 0f32); affine.scales.len()];
    let Some(numbers) = Numbers::of(values.ty) else { return extremes };
    let mut indices = 0..;
    for chunk in values.data.chunks() {
        for (stored, index) in numbers.stored(&chunk).zip(&mut indices) {
            let (value, (least, most)) =
                (numbers.value(stored) as f32, &mut extremes[affine.channel(index)]);
            if value.is_finite() {
                (*least, *most) = (least.min(value), most.max(value));
            }
        }
    }
    extremes
}

/// Raises the scales of a filter until its `bias`, whose scales follow from them, fits in integers
/// of type `ty`. Gives `None` if the filter has several scales and the bias has another length.
pub fn make_room(
    filter: &mut [Parameters],
    bias: &WeightArray,
    ty: TensorType,
    input_scale: f32,
) -> Option<()> {
    /// Kernels rescale sums of at most 48 bits.
    const WIDEST_SUM: i64 = 1 << 47;
    if filter.len() > 1 && filter.len() != bias.len() {
        return None;
    }
    // The other half of the sum's range is left for the products.
    let room = (ty.range().1.min(WIDEST_SUM) / 2) as f64;
    for index in 0..bias.len() {
        let needed = (bias.get(index).abs() / f64::from(input_scale) / room) as f32;
        let (scale, _) = &mut filter[index % filter.len()];
        if needed.is_finite() {
            *scale = scale.max(needed);
        }
    }
    Some(())
}

/// Restores each old scale from which the new one differs only by a rounding error, and raises tiny
/// scales to a minimum. Returns whether any parameter really changed.
pub fn settle(new: &mut [Parameters], old: &[Parameters]) -> bool {
    /// Large enough that its product with an input's scale is still a normal float.
    const SMALLEST: f32 = 1e-20;
    for (new, &old) in new.iter_mut().zip(old) {
        if new.1 == old.1 && (new.0 - old.0).abs() <= 1e-6 * old.0 {
            *new = old;
        }
    }
    let has_changed = new != old;
    new.iter_mut().for_each(|(scale, _)| *scale = scale.max(SMALLEST));
    has_changed
}
