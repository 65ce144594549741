//! The range of each computed tensor, and the encoding that spans a range.

mod spread;

use rustc_hash::FxHashMap;

pub use spread::Spread;

use super::snapshot::TensorAt;
use crate::ir::{Operator, Tensor};
use crate::model::TensorType::{self, I16};
use crate::model::constant::Encoding;
use crate::model::schema::tflite::BuiltinOperator::CONCATENATION;
use crate::ops;

pub const UNBOUNDED: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];
/// Sharing a scale with a range this many times as wide costs a tensor three of its bits.
const UNLIKE: f32 = 8.0;

/// The weight of clipping in an inner tensor. Later layers amplify the noise of rounding more than they
/// do a clipped peak.
const INNER_CLIPPING: f64 = 0.4;

/// What calibration saw of each float tensor.
#[derive(Default)]
pub struct Ranges {
    spreads: FxHashMap<TensorAt, Spread>,
    /// By the tensor, its type, and the bits of what is needed of it.
    best: FxHashMap<(TensorAt, TensorType, [u32; 2]), [f32; 2]>,
}

impl Ranges {
    pub fn add(&mut self, at: TensorAt, spread: Spread) {
        self.spreads.entry(at).and_modify(|known| known.add(&spread)).or_insert(spread);
    }

    /// Why one of `tensors` has no range.
    pub fn objection<'a>(
        &self,
        function: usize,
        mut tensors: impl Iterator<Item = Tensor<'a>>,
    ) -> Option<&'static str> {
        tensors.find_map(|tensor| match self.spreads.get(&(function, tensor.id())) {
            None => Some("no sample reaches it"),
            Some(spread) => {
                (!spread.is_finite).then_some("a sample makes its numbers infinite or NaN")
            }
        })
    }

    /// Whether `op` makes an output of tensors that cannot share 8 bits, such as boxes and scores.
    pub fn joins_unlike(&self, function: usize, op: Operator<'_>) -> bool {
        if !op.is(CONCATENATION) || !op.output(0).is_some_and(Tensor::is_output) {
            return false;
        }
        let width = |tensor: Tensor<'_>| {
            let spread = self.spreads.get(&(function, tensor.id()))?;
            let [lowest, highest] = spread.best_range(UNBOUNDED, 255.0, false, 1.0);
            Some(highest - lowest).filter(|&width| width > 0.0)
        };
        let whole = op.output(0).and_then(width).unwrap_or(0.0);
        op.inputs().flatten().filter_map(width).any(|part| part * UNLIKE < whole)
    }

    pub fn spread(&self, at: TensorAt) -> Option<&Spread> {
        self.spreads.get(&at)
    }

    /// The range for `tensor`, of which readers tell apart only what is `needed`.
    pub fn best(
        &mut self,
        (at, ty): (TensorAt, TensorType),
        tensor: Tensor<'_>,
        needed: [f32; 2],
    ) -> [f32; 2] {
        let weight = if tensor.is_output() { 1.0 } else { INNER_CLIPPING };
        let Some(spread) = self.spreads.get(&at) else { return [0.0; 2] };
        let choose = || spread.best_range(needed, steps(ty), ty == I16, weight);
        *self.best.entry((at, ty, needed.map(f32::to_bits))).or_insert_with(choose)
    }
}

/// The float operands and results that are no constants and no state.
pub fn computed_floats(op: Operator<'_>) -> impl Iterator<Item = Tensor<'_>> {
    op.inputs().chain(op.outputs()).flatten().filter(|&tensor| is_computed_float(tensor))
}

pub fn is_computed_float(tensor: Tensor<'_>) -> bool {
    tensor.is_float() && tensor.defining_constant().is_none()
}

pub fn steps(ty: TensorType) -> f32 {
    (ty.range().1 - ty.range().0) as f32
}

/// The least range that has zero and all of `reals`.
pub fn extent(reals: impl IntoIterator<Item = f32>) -> [f32; 2] {
    reals.into_iter().fold([0.0; 2], |range, real| hull(range, [real; 2]))
}

pub fn hull(first: [f32; 2], second: [f32; 2]) -> [f32; 2] {
    [first[0].min(second[0]), first[1].max(second[1])]
}

/// The finest encoding of a range with zero in it. `INT16` has no zero point.
pub fn spanning([lowest, highest]: [f32; 2], ty: TensorType) -> Encoding {
    /// Keeps the product of two scales a normal float.
    const NARROWEST: f32 = 1e-12;
    if highest - lowest < NARROWEST {
        return spanning([-1.0, 1.0], ty);
    } else if ty == I16 {
        // If all scales of an `ADD` or a `SUB` are nearly powers of two, LiteRT only shifts.
        let scale = highest.max(-lowest) / f32::from(i16::MAX);
        let widening = if ops::power_of_two(scale).is_some() { 1.002 } else { 1.0 };
        return Encoding { scale: scale * widening, zero_point: 0 };
    }
    let scale = highest / steps(ty) - lowest / steps(ty);
    Encoding { scale, zero_point: ty.range().0 - (lowest / scale).round() as i64 }
}
