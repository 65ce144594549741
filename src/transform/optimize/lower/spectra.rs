//! Computes the parts of a Fourier transform by dense layers, without complex numbers.

use std::f64::consts::TAU;

use crate::ir::Operator;
use crate::model::schema::tflite::BuiltinOperator::{IMAG, REAL, RFFT2D};
use crate::transform::optimize::patch::Patch;
use crate::transform::optimize::rule::{Rule, lowering};
use crate::transform::reading::require;

pub const RULES: &[Rule] =
    &[lowering("expand-spectrum", &["tfl.complex_abs", "tfl.real", "tfl.imag"], spectrum)
        .rounding_floats()];

/// The weights grow with the square of a frame's length. At this one they take 8 MiB for each part.
const LONGEST_FRAME: i64 = 2048;

/// Takes a transform of single rows, which is how converters write one of sound.
fn spectrum(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let mut complex = op.input(0)?;
    while let Some(reshape) =
        complex.source().filter(|it| ["tfl.reshape", "tfl.squeeze"].contains(&it.def.name))
    {
        complex = reshape.input(0)?;
    }
    let [frames, lengths] = complex.made_by(RFFT2D)?.operands()?;
    let (&[.., 1, given], &[1, length @ 2..=LONGEST_FRAME]) =
        (frames.sizes()?, &lengths.integers()?[..])
    else {
        return None;
    };
    require(i64::from(given) <= length)?;
    let (rows, bins) = (patch.wire(frames).reshape(&[-1, given]), length as i32 / 2 + 1);
    let part = |wave: fn(f64) -> f64| {
        let weight = |index: i32| {
            wave(-TAU * f64::from(index / given * (index % given)) / length as f64) as f32
        };
        rows.dense(patch.floats(&[bins, given], (0..bins * given).map(weight)), patch.left_out())
    };
    let result = match op.def.code? {
        REAL => part(libm::cos),
        IMAG => part(libm::sin),
        _ => {
            (part(libm::cos).map("tfl.square") + part(libm::sin).map("tfl.square")).map("tfl.sqrt")
        }
    };
    patch.replace([result.reshape(op.output(0)?.sizes()?)])
}
