//! What choosing scales for an op needs to know of it, beyond its [`Scaling`](super::Scaling).

use crate::model::TensorType;
use crate::model::constant::Encoding;

#[derive(Clone, Copy, Debug)]
pub struct Quantizing {
    /// The dimension of the second operand that has a scale for each of its indices.
    pub channel_axis: Option<usize>,
    /// The reals that an 8-bit result must span. The upper end lies one step past the last integer.
    pub fixed_range: Option<[f32; 2]>,
    /// The values of the input that the result can tell apart.
    pub sensitivity: Sensitivity,
    /// Why its integer kernel is not to be used.
    pub objection: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub enum Sensitivity {
    All,
    /// It passes on what lies in this range, and the nearer end for all else.
    Clamps([f32; 2]),
    /// It averages, so that it needs more of its input than its result spans.
    Averages,
    /// It is flat below this.
    Above(f32),
    /// It nears its two ends as `exp(-slope * |x|)` does.
    Saturates {
        slope: f32,
    },
    /// A value that is far below the highest of its row does not count.
    NearRowPeak,
    /// The least change of an operand can move the result by a whole step.
    Jumps,
    /// It is infinite where its last operand is zero.
    HasPole,
}

impl Quantizing {
    pub(super) const PLAIN: Self = Self {
        channel_axis: None,
        fixed_range: None,
        sensitivity: Sensitivity::All,
        objection: None,
    };

    /// The scale and the zero point that the kernel demands of a result of type `ty`.
    pub fn fixed_encoding(self, ty: TensorType) -> Option<Encoding> {
        let [lowest, highest] = self.fixed_range?;
        if ty == TensorType::I16 {
            return Some(Encoding { scale: highest.max(-lowest) / 32768.0, zero_point: 0 });
        }
        let scale = (highest - lowest) / 256.0;
        Some(Encoding { scale, zero_point: ty.range().0 - (lowest / scale) as i64 })
    }
}
