//! Kernels with float inputs and integer weights, which round each input to 8 bits as they run.
//!
//! The program rounds the input in the same way, and then goes on in floats.

use crate::base::Result;
use crate::eval::stablehlo::build::HloValue;
use crate::eval::stablehlo::source::SourceTensor;
use crate::model::TensorType::F32;
use crate::ops::Op;

/// How a kernel spreads a row of its input over 8 bits.
#[derive(Clone, Copy)]
pub enum RowSpread {
    /// Around zero, as far as the largest magnitude.
    Symmetric,
    /// From the least element to the greatest.
    Asymmetric,
}

impl RowSpread {
    pub fn of(op: &Op<'_>) -> Self {
        if op.quantizes_asymmetrically() { Self::Asymmetric } else { Self::Symmetric }
    }

    /// Rounds each float to the nearest value that its row can hold in 8 bits.
    pub fn round_rows(self, rows: HloValue<'_>) -> HloValue<'_> {
        match self {
            Self::Symmetric => {
                rows.builder.outlined("round_symmetric", 0, &[rows], |own, _| symmetric(own[0]))
            }
            Self::Asymmetric => {
                rows.builder.outlined("round_asymmetric", 0, &[rows], |own, _| asymmetric(own[0]))
            }
        }
    }
}

fn symmetric(rows: HloValue<'_>) -> HloValue<'_> {
    let reach = or_one(rows.abs().reduce_rows("stablehlo.maximum"));
    (rows * (reach.filled(127) / reach)).round() * (reach / 127)
}

fn asymmetric(rows: HloValue<'_>) -> HloValue<'_> {
    let lowest = rows.reduce_rows("stablehlo.minimum").min(0);
    let scale = or_one(rows.reduce_rows("stablehlo.maximum").max(0) - lowest) / 255;
    let zero_point = (-lowest / scale - 128).round();
    let stored = (rows * (scale.filled(1) / scale) + zero_point).round().clamp(-128, 127);
    (stored - zero_point) * scale
}

/// Replaces the span 0 of a row of zeros with 1, to avoid a division by zero. The row stays zero.
fn or_one(spans: HloValue<'_>) -> HloValue<'_> {
    spans.compare("NE", 0).select(spans, 1)
}

/// The weights as floats. Integer weights are multiplied by their scales.
pub fn float_weights(weights: SourceTensor<'_>) -> Result<HloValue<'_>> {
    if weights.ty.is_float() {
        return Ok(weights.value());
    }
    Ok(scaled(weights.integers_and_scales()?).reshape(&weights.shape()))
}

/// The product of integers and their scales.
pub fn scaled(parts: [HloValue<'_>; 2]) -> HloValue<'_> {
    parts[0].builder.outlined("dequantize", 0, &parts, |own, _| own[0].convert(F32) * own[1])
}
