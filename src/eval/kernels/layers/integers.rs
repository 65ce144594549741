//! Layers whose input, weights and output are quantized.

use super::layer::{FILTER, Layer};
use crate::base::Result;
use crate::eval::kernel::{Kernel, Task};
use crate::eval::kernels::loops::convolution::{IntegerInput, IntegerSums, Packed};
use crate::eval::kernels::loops::integers::{Stored, Target};
use crate::eval::kernels::loops::rescale::Rescale;
use crate::eval::kernels::quantized::{Quantized, factor, stored};
use crate::eval::stablehlo::{Multiplier, fused_bounds};
use crate::eval::value::Value;
use crate::model::TensorType::{I8, I16, I32, I64, U8};

/// The most products of a byte and a weight of 9 bits whose sum always fits 32 bits.
const MOST_TERMS: usize = 1 << 15;

pub fn prepare(layer: Layer, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, filter) = (task.op, task.op.optional(FILTER)?);
    let (input, output) =
        (Quantized::of(op.optional(layer.input)?)?, Quantized::of(op.output(0)?)?);
    let (least, most) = filter.ty.unpacked().range();
    let has_byte_weights = matches!(filter.ty.unpacked(), I8 | U8)
        && (least..=most).contains(&layer.filter_zero_point);
    if input.ty != output.ty || !has_byte_weights {
        return None;
    }
    let real_factor = |scale| f64::from(input.scale) * f64::from(scale) / f64::from(output.scale);
    let factors: Vec<_> = layer.scales(filter)?.into_iter().map(real_factor).collect();
    if !factors.iter().all(|factor| factor.is_finite() && *factor >= 0.0) {
        return None;
    }
    let target = output.target(fused_bounds(&op).ok()?)?;
    let bias_type = op.optional(layer.bias).map(|bias| bias.ty);
    if input.ty == I16 {
        let has_short_sums = bias_type.map_or(op.bias_type() == I32, |ty| ty == I32);
        let is_usual = input.zero_point == 0
            && matches!(bias_type, None | Some(I32 | I64))
            && layer.product.terms() <= MOST_TERMS;
        let rescale = LongRescale::new(&layer, &factors, has_short_sums).filter(|_| is_usual)?;
        return of_shorts(layer, task, rescale, output, target);
    }
    if !matches!(bias_type, None | Some(I32)) {
        return None;
    }
    let rescale = if layer.rescales_in_floats {
        Rescale::in_floats(&factors)
    } else {
        Rescale::fixed(&factors.into_iter().map(factor).collect::<Option<Vec<_>>>()?)
    };
    layer.into_kernel(task, pack, move |layer, packed, image| {
        let input = IntegerInput { stored: stored(&image), zero_point: input.zero_point };
        output.collect(&layer.shape, |result| {
            layer.product.run(packed, input, &mut Vec::new(), &mut |sums| {
                rescale.apply(sums);
                target.store(sums, result);
                sums.clear();
            });
        })
    })
}

fn pack(layer: &Layer, filter: &Value, bias: Option<&Value>) -> Result<Packed<IntegerSums>> {
    let (mut weights, zero_point) = (vec![0; filter.count()], layer.filter_zero_point as i32);
    stored(filter).read(0, &mut weights, |weight| (weight - zero_point) as i16);
    Ok(layer.product.pack(&weights, bias.map_or(Ok(&[][..]), Value::elements)?))
}

/// Sums of 16-bit inputs may need 64 bits. So the high and the low bytes are summed apart.
fn of_shorts(
    layer: Layer,
    task: &Task<'_>,
    rescale: LongRescale,
    output: Quantized,
    target: Target,
) -> Option<Box<dyn Kernel>> {
    let pack_apart = |layer: &Layer, filter: &Value, bias: Option<&Value>| {
        let bias = match bias {
            Some(bias) if bias.ty() == I64 => bias.words::<i64>().to_vec(),
            Some(bias) => bias.elements::<i32>()?.iter().map(|&bias| bias.into()).collect(),
            None => vec![0; layer.channels()],
        };
        Ok((pack(layer, filter, None)?, bias))
    };
    layer.into_kernel(task, pack_apart, move |layer, (packed, bias), image| {
        let shorts = image.words::<i16>().iter();
        let (high, low): (Vec<_>, Vec<_>) =
            shorts.map(|&short| ((short >> 8) as i8, short as u8)).unzip();
        let [mut results, low_sums] = [Stored::I8(&high), Stored::U8(&low)].map(|stored| {
            let mut sums = Vec::with_capacity(layer.product.room());
            layer.product.run(
                packed,
                IntegerInput { stored, zero_point: 0 },
                &mut sums,
                &mut |_| {},
            );
            sums
        });
        for (results, low_sums) in results.chunks_mut(bias.len()).zip(low_sums.chunks(bias.len())) {
            for (channel, (result, &low)) in results.iter_mut().zip(low_sums).enumerate() {
                let sum = ((i64::from(*result) << 8) + i64::from(low)).wrapping_add(bias[channel]);
                *result = rescale.apply(sum, channel);
            }
        }
        if let LongRescale::Short(rescale) = &rescale {
            rescale.apply(&mut results);
        }
        output.collect(&layer.shape, |result| target.store(&results, result))
    })
}

/// How the sums of 16-bit inputs get to the scale of the output.
enum LongRescale {
    /// They wrap in 32 bits, and go on as those of bytes do.
    Short(Rescale),
    /// For each channel, a fraction of 15 bits and the bits to shift down after the product.
    Fixed(Vec<(i64, u32)>),
    InFloats(Vec<f64>),
}

impl LongRescale {
    fn new(layer: &Layer, factors: &[f64], has_short_sums: bool) -> Option<Self> {
        let each = factors.iter().copied().cycle().take(layer.channels());
        Some(match (has_short_sums, layer.rescales_in_floats) {
            (true, true) => Self::Short(Rescale::in_floats(factors)),
            (true, false) => {
                Self::Short(Rescale::fixed(&each.map(factor).collect::<Option<Vec<_>>>()?))
            }
            (false, true) => Self::InFloats(each.collect()),
            (false, false) => Self::Fixed(each.map(Multiplier::long_parts).collect::<Option<_>>()?),
        })
    }

    /// For [`Self::Short`] this only wraps the sum.
    fn apply(&self, sum: i64, channel: usize) -> i32 {
        match self {
            Self::Short(_) => sum as i32,
            Self::Fixed(parts) => {
                let (fraction, bits) = parts[channel];
                let scaled = sum.wrapping_mul(fraction).wrapping_add(1 << (bits - 1)) >> bits;
                scaled.clamp(i32::MIN.into(), i32::MAX.into()) as i32
            }
            Self::InFloats(factors) => (sum as f64 * factors[channel]).round() as i32,
        }
    }
}
