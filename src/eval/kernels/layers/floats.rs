//! Layers that give floats. Those with integer weights first round their input to 8 bits, and then
//! go on in floats too.

use std::borrow::Cow;

use super::layer::{FILTER, Layer};
use crate::base::Result;
use crate::eval::kernel::{Kernel, Task};
use crate::eval::kernels::loops::convolution::{FloatInput, FloatSums, Packed};
use crate::eval::kernels::loops::vectors::{clamp, fold, greater, lesser, update, vectorized};
use crate::eval::stablehlo::{RowSpread, fused_bounds};
use crate::eval::value::Value;
use crate::model::TensorType::{F32, I8, U8};

pub fn prepare(layer: Layer, task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    let (op, filter) = (task.op, task.op.optional(FILTER)?);
    if op.optional(layer.input)?.ty != F32
        || op.optional(layer.bias).is_some_and(|bias| bias.ty != F32)
    {
        return None;
    }
    let (scales, rounding) = match filter.ty.unpacked() {
        F32 => (Vec::new(), None),
        I8 | U8 => (layer.scales(filter)?, Some(layer.rounding?)),
        _ => return None,
    };
    let bounds = match op.activation_option() {
        Some(_) => fused_bounds(&op).ok()?.finite(),
        None => [f32::NEG_INFINITY, f32::INFINITY],
    };
    layer.into_kernel(
        task,
        move |layer, filter, bias| pack(layer, filter, bias, &scales),
        move |layer, packed, mut input| {
            if let Some((spread, length)) = rounding {
                input.words_mut().chunks_mut(length).for_each(|row| round_to_bytes(row, spread));
            }
            let input = FloatInput { elements: input.words(), bounds };
            let mut sums = Vec::with_capacity(layer.product.room());
            layer.product.run(packed, input, &mut sums, &mut |_| {});
            Value::new(&layer.shape, sums)
        },
    )
}

/// `scales` is empty for a filter of floats.
fn pack(
    layer: &Layer,
    filter: &Value,
    bias: Option<&Value>,
    scales: &[f32],
) -> Result<Packed<FloatSums>> {
    let weights = if scales.is_empty() {
        Cow::Borrowed(filter.elements()?)
    } else {
        // The bytes are signed, whatever the type says.
        let runs =
            filter.words::<i8>().chunks(layer.channel_run(filter)).zip(scales.iter().cycle());
        runs.flat_map(|(run, scale)| run.iter().map(move |&weight| f32::from(weight) * scale))
            .collect()
    };
    Ok(layer.product.pack(&weights, bias.map_or(Ok(&[][..]), Value::elements)?))
}

/// Rounds each float to the nearest value that its row can hold in 8 bits.
fn round_to_bytes(row: &mut [f32], spread: RowSpread) {
    let or_one = |span: f32| if span == 0.0 { 1.0 } else { span };
    vectorized!({
        let (lowest, highest) = (fold(row, 0.0, lesser), fold(row, 0.0, greater));
        match spread {
            RowSpread::Symmetric => {
                let reach = or_one(greater(highest, -lowest));
                let (inverse, scale) = (127.0 / reach, reach / 127.0);
                update(row, |real| (real * inverse).round() * scale);
            }
            RowSpread::Asymmetric => {
                let scale = or_one(highest - lowest) / 255.0;
                let (inverse, zero_point) = (1.0 / scale, (-lowest / scale - 128.0).round());
                update(row, |real| {
                    (clamp((real * inverse + zero_point).round(), [-128.0, 127.0]) - zero_point)
                        * scale
                });
            }
        }
    });
}
