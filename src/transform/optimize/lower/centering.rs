//! Takes the zero point out of a `UINT8` filter, since `INT8` kernels ignore it.
//!
//! Less its zero point, a weight may lie beyond ±127. It is then either rounded or split in two.

use crate::ir::{Elements, OperationState, Operator, Tensor};
use crate::model::TensorType::{I8, I32};
use crate::model::options::Padding;
use crate::model::schema::tflite::BuiltinOperator::{DEPTHWISE_CONV_2D, TRANSPOSE_CONV};
use crate::ops::{Axis, SlidingWindow};
use crate::transform::optimize::patch::Wire;
use crate::transform::reading::{encoding, require};

/// Changes the inputs of a layer, and gives the operator that takes them.
pub type Centering = fn(Operator<'_>, OperationState, &mut [Wire<'_>]) -> Option<OperationState>;

const LARGEST: i64 = i8::MAX as i64;
const FILTER: usize = 1;

/// The weights less their zero point.
fn centered(filter: Tensor<'_>) -> Option<Vec<i64>> {
    let (_, zero_point) = encoding(filter.ty())?;
    Some(filter.array().ok()??.integers().map(|weight| weight - zero_point).collect())
}

/// Gives each channel that does not fit a coarser scale.
pub fn round(
    op: Operator<'_>,
    state: OperationState,
    inputs: &mut [Wire<'_>],
) -> Option<OperationState> {
    let (filter, patch) = (op.input(FILTER)?, inputs.first()?.patch);
    let (weights, shape, scale) = (centered(filter)?, filter.sizes()?, encoding(filter.ty())?.0);
    let axis = op.def.quantizing.channel_axis?;
    let (&channels, inner) = shape.get(axis..)?.split_first()?;
    let run = inner.iter().map(|&size| size as usize).product::<usize>();
    let channel_of = |index: usize| index / run % channels as usize;
    let mut by_channel = vec![Vec::new(); channels as usize];
    for (index, &weight) in weights.iter().enumerate() {
        by_channel[channel_of(index)].push(weight as f64);
    }
    let factors: Vec<_> = by_channel.iter().map(|weights| best_factor(weights)).collect();
    let quantized = |elements: Elements, scale: f32, axis: usize| {
        let scales = Vec::from_iter(factors.iter().map(|by| ((f64::from(scale) * by) as f32, 0)));
        let ty = if factors.iter().all(|&factor| factor == 1.0) {
            elements.ty().quantized(scales.get(..1)?, None)
        } else {
            elements.ty().quantized(&scales, Some(axis as u32))
        };
        Some(elements.with_type(ty.ok()?))
    };

    let weights = weights.iter().enumerate();
    let rounded = weights.map(|(at, &it)| coarsened(it as f64, factors[channel_of(at)]) as i64);
    let elements = quantized(Elements::from_raw(I8, shape, rounded), scale, axis)?;
    inputs[FILTER] = patch.successor(Some(filter), elements);
    if let Some(bias) = op.input_named("bias") {
        let (old, input_scale) = (bias.array().ok()??, encoding(op.input_named("input")?.ty())?.0);
        let biases = old.integers().zip(&factors).map(|(it, by)| (it as f64 / by).round() as i64);
        let elements = Elements::from_raw(I32, &[channels], biases);
        inputs[op.def.operands.position("bias")?] =
            patch.successor(Some(bias), quantized(elements, input_scale * scale, 0)?);
    }
    Some(state)
}

fn coarsened(weight: f64, by: f64) -> f64 {
    (weight / by).round().clamp(-LARGEST as f64, LARGEST as f64)
}

/// The factor on a channel's scale that changes its weights the least. It may clip a lone one.
fn best_factor(weights: &[f64]) -> f64 {
    /// A short channel is tried with more factors, since a lucky one fits all of it well.
    const TRIED_WEIGHTS: usize = 1 << 13;
    const FEWEST_FACTORS: usize = 64;
    let needed = weights.iter().fold(0.0, |most, weight| weight.abs().max(most)) / LARGEST as f64;
    if needed <= 1.0 {
        return 1.0;
    }
    let error = |by: f64| {
        let errors = weights.iter().map(|&weight| coarsened(weight, by) * by - weight);
        // Inputs mostly have one sign, so the sum of the errors counts too.
        errors.clone().map(|error| error * error).sum::<f64>() + errors.sum::<f64>().powi(2)
    };
    let count = FEWEST_FACTORS.max(TRIED_WEIGHTS / weights.len());
    let factors = (0..count).map(|step| 1.0 + (1.5 * needed - 1.0) * step as f64 / count as f64);
    let errors = factors.map(|by| (error(by), by));
    errors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(needed, |(_, by)| by)
}

/// Repeats each channel of the input that has such a weight, and gives the copy the excess.
pub fn split(
    op: Operator<'_>,
    mut state: OperationState,
    inputs: &mut [Wire<'_>],
) -> Option<OperationState> {
    let (filter, patch) = (op.input(FILTER)?, inputs.first()?.patch);
    let (weights, mut shape) = (centered(filter)?, filter.sizes()?.to_vec());
    let (depth, is_depthwise) = (*shape.last()?, op.is(DEPTHWISE_CONV_2D));
    require(!op.is(TRANSPOSE_CONV) && op.input(0)?.sizes()?.last() == Some(&depth) && depth > 0)?;
    require(weights.iter().all(|weight| weight.abs() <= 2 * LARGEST))?;
    let rows = weights.chunks(depth as usize);
    let exceeds = |&at: &i32| rows.clone().any(|row| row[at as usize].abs() > LARGEST);
    let mut repeated: Vec<_> = (0..depth).filter(exceeds).collect();
    require(!repeated.is_empty())?;

    if is_depthwise {
        // It sums no channels, so each copy becomes a column of the image.
        (inputs[0], repeated) = (with_columns_twice(op, inputs[0])?, (0..depth).collect());
        let stride = op.options().ok()?.int("stride_w")? as i32;
        state = state.attribute("padding", "VALID").attribute("stride_w", 2 * stride);
        *shape.get_mut(2)? *= 2;
    } else {
        let axis = op.input(0)?.rank()? as i32 - 1;
        let gather = OperationState::new("tfl.gather").attribute("axis", axis);
        let copies = patch.add(gather, &[inputs[0], patch.list(&repeated)]);
        inputs[0] = Wire::concatenation(&[inputs[0], copies], axis)?;
        *shape.last_mut()? += repeated.len() as i32;
    }
    let fitting = |weight: &i64| *weight.clamp(&-LARGEST, &LARGEST);
    let both = rows.flat_map(|row| {
        let excess = repeated.iter().map(|&at| row[at as usize] - fitting(&row[at as usize]));
        row.iter().map(fitting).chain(excess)
    });
    let elements = Elements::from_raw(I8, &shape, both);
    let ty = elements.ty().quantized(&[(encoding(filter.ty())?.0, 0)], None).ok()?;
    inputs[FILTER] = patch.successor(Some(filter), elements.with_type(ty));
    Some(state)
}

/// The image of a convolution with its padding added, and then each column repeated.
fn with_columns_twice<'p>(op: Operator<'_>, mut image: Wire<'p>) -> Option<Wire<'p>> {
    let (options, mut paddings) = (op.options().ok()?, [0; 8]);
    require(options.int("dilation_w_factor") == Some(1))?;
    for (axis, position) in [(Axis::Height, 1), (Axis::Width, 2)] {
        let size = |tensor: Option<Tensor<'_>>| Some(i64::from(*tensor?.sizes()?.get(position)?));
        let [stride, dilation] = axis.option_names().map(|name| options.int(name));
        let window = SlidingWindow::unpadded(size(op.input(FILTER))?, stride?, dilation?);
        let window = SlidingWindow { padding: Padding::Same, ..window };
        if options.case("padding")? == "SAME" {
            let sides = window.overhang(size(op.input(0))?, size(op.output(0))?);
            paddings[2 * position..][..2].copy_from_slice(&sides.map(|side| side.max(0) as i32));
        }
    }
    if paddings != [0; 8] {
        image = image.with("tfl.pad", image.patch.integers(&[4, 2], paddings));
    }
    let &[batch, height, width, depth] = image.ty().shape()? else { return None };
    Some(Wire::concatenation(&[image, image], 3)?.reshape(&[batch, height, 2 * width, depth]))
}
