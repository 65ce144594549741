//! Functions of one quantized number, as tables that are filled now and looked up by the program.

use std::sync::LazyLock;

use crate::base::Result;
use crate::eval::stablehlo::build::{Builder, HloValue};
use crate::eval::stablehlo::fixed::Wide;
use crate::eval::stablehlo::source::SourceTensor;
use crate::model::TensorType;
use crate::model::constant::Encoding;

/// Looks each byte of `input` up in a table. `centered` computes an entry: it takes an input less
/// its zero point, and gives the output less its zero point.
pub fn of_bytes<'a>(
    input: SourceTensor<'a>,
    output: SourceTensor<'a>,
    centered: impl Fn(i64) -> Wide<'a>,
) -> HloValue<'a> {
    let (lowest, highest) = input.ty.range();
    let entries = (lowest..=highest).map(|stored| {
        let entry = centered(stored - input.zero_point()) + output.zero_point();
        entry.saturate(output.ty).known().unwrap_or_default()
    });
    let table = input.builder().table(output.ty, &[highest - lowest + 1], entries);
    table.take(0, input.value().convert(TensorType::I32) - lowest)
}

/// Applies a real function to quantized numbers of 8 or 16 bits.
pub fn of_function<'a>(
    input: SourceTensor<'a>,
    output: SourceTensor<'a>,
    function: impl Fn(f32) -> f32,
) -> Result<HloValue<'a>> {
    let (from, to) = (input.encoding()?, output.encoding()?);
    if input.ty == TensorType::I16 {
        let table = Segments::in_single_precision(from, to, function);
        return Ok(output.narrow(table.look_up(input.builder(), input.value().into())));
    }
    let steps = |centered: i64| (function(from.scale * centered as f32) * (1.0 / to.scale)).round();
    Ok(of_bytes(input, output, |centered| i64::from(steps(centered) as i32).into()))
}

/// `function` for `f32`. It is computed in `f64` and then rounded, so that every machine gives the
/// same result.
pub fn rounded(function: fn(f64) -> f64) -> impl Fn(f32) -> f32 + Copy {
    move |x| function(x.into()) as f32
}

/// A function of 16 bits, as the ends of 512 straight segments.
pub struct Segments(Vec<i64>);

impl Segments {
    const COUNT: u16 = 512;

    fn in_single_precision(from: Encoding, to: Encoding, function: impl Fn(f32) -> f32) -> Self {
        let [from, to] = [from, to].map(|side| (side.scale.into(), side.zero_point));
        Self::new(from, to, |x| function(x as f32).into(), |x| (x as f32).into())
    }

    /// `from` and `to` are the scale and the zero point of the input and of the output. `precision`
    /// rounds each intermediate result to the float type that the kernel fills its table in.
    pub fn new(
        from: (f64, i64),
        to: (f64, i64),
        function: impl Fn(f64) -> f64,
        precision: fn(f64) -> f64,
    ) -> Self {
        let ends = |(scale, zero_point): (f64, i64)| {
            [-32768, 32767].map(|stored| precision(scale * (stored - zero_point) as f64))
        };
        let ([first, last], [lowest, highest]) = (ends(from), ends(to));
        let width = precision(last - first) / f64::from(Self::COUNT);
        let steps_per_unit = precision(65536.0 / precision(highest - lowest));
        let at = |x: f64| precision(function(precision(x)) * steps_per_unit);
        let start = |index: u16| precision(first + precision(f64::from(index) * width));
        // Each start is moved by half the error in the middle of its segment.
        let starts = (0..Self::COUNT).map(|index| {
            let own = at(start(index)).round();
            let middle = (precision(at(start(index + 1)) + own) / 2.0).round();
            own - (precision(middle - at(start(index) + width / 2.0).round()) / 2.0).round()
        });
        Self(starts.chain([at(last).round()]).map(|end| i64::from(end as i16)).collect())
    }

    pub fn look_up<'a>(&self, builder: &'a Builder, numbers: Wide<'a>) -> Wide<'a> {
        let (start, rise) = segment(builder, &self.0, (numbers >> 7) + 256);
        start + (rise.wrap(16) * (numbers & 0x7F)).shift_rounding_up(7)
    }
}

/// An entry of a table, and the difference to the next one.
fn segment<'a>(builder: &'a Builder, table: &[i64], index: Wide<'a>) -> (Wide<'a>, Wide<'a>) {
    let table = builder.list(TensorType::I32, table.iter().copied());
    let [start, end] = [index, index + 1].map(|at| Wide::from(table.take(0, at.value(builder))));
    (start, end - start)
}

/// The table of the logistic function that 16-bit kernels use. Its inputs are 1/24 apart, and its
/// entries have 16 bits of fraction. Each entry is shifted a little, to lessen the error of
/// interpolating along a straight line to its neighbors.
static LOGISTIC: LazyLock<Vec<i64>> = LazyLock::new(|| {
    let exact = |index: i32| 65536.0 / (1.0 + libm::exp(-f64::from(index) / 24.0));
    let bend = |index| exact(index - 1) - 2.0 * exact(index) + exact(index + 1);
    let entries = (0..255).map(|index| (exact(index) - bend(index) / 16.0).round() as i64);
    entries.chain([0xFFFF]).collect()
});

/// The logistic function of `magnitude`, whose lowest `bits` bits interpolate between two entries
/// of the table. The result has `16 + bits` bits of fraction, and is `limit` beyond the table.
pub fn logistic<'a>(builder: &'a Builder, magnitude: Wide<'a>, bits: i64, limit: i64) -> Wide<'a> {
    let index = magnitude >> bits;
    let (start, rise) = segment(builder, &LOGISTIC, index.min(254));
    (index - 255).if_negative((start << bits) + rise * (magnitude & ((1 << bits) - 1)), limit)
}
