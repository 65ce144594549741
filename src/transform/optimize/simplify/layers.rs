//! Moves arithmetic with constants, and padding, into the layer beside it.

use super::Clamp;
use crate::ir::{OperationState, Operator, Tensor};
use crate::model::options::Padding;
use crate::model::schema::tflite::BuiltinOperator::*;
use crate::ops::{Axis, SlidingWindow};
use crate::transform::optimize::patch::{Patch, Wire, float_elements};
use crate::transform::optimize::rule::{Rule, simplifying};
use crate::transform::reading::{require, same_numbers};

const SUMS: &[&str] = &["tfl.add", "tfl.sub"];
const PRODUCTS: &[&str] = &["tfl.mul", "tfl.div"];
const ARITHMETIC: &[&str] = &["tfl.add", "tfl.sub", "tfl.mul", "tfl.div"];
const CONVOLUTIONS: &[&str] = &["tfl.conv_2d", "tfl.depthwise_conv_2d"];
const LAYERS: &[&str] = &["tfl.conv_2d", "tfl.depthwise_conv_2d", "tfl.fully_connected"];

pub const RULES: &[Rule] = &[
    simplifying("drop-neutral", ARITHMETIC, drop_neutral),
    simplifying("fuse-bias", SUMS, fuse_bias).rounding_floats(),
    simplifying("fuse-factor", PRODUCTS, fuse_factor).rounding_floats(),
    simplifying("merge-factors", PRODUCTS, merge_factors).rounding_floats(),
    simplifying("fuse-input-factor", LAYERS, fuse_input_factor).rounding_floats(),
    simplifying("fuse-padding", CONVOLUTIONS, fuse_padding),
];

/// Arithmetic of floats with a constant that has one number, or one for each channel.
struct ByChannel<'a> {
    input: Tensor<'a>,
    /// Whether it multiplies by `numbers`. Otherwise it adds them.
    multiplies: bool,
    numbers: Vec<f32>,
    clamp: Clamp,
}

impl<'a> ByChannel<'a> {
    fn of(op: Operator<'a>) -> Option<Self> {
        let (multiplies, operand): (_, fn(f32) -> f32) = match op.def.code? {
            ADD => (false, |number| number),
            SUB => (false, |number| -number),
            MUL => (true, |number| number),
            DIV => (true, f32::recip),
            _ => return None,
        };
        let [input, constant] = op.with_constant()?;
        require(constant.sizes()?.iter().rev().skip(1).all(|&size| size == 1))?;
        require(input.ty().shape()? == op.output(0)?.ty().shape()?)?;
        let numbers: Vec<_> = constant.floats()?.into_iter().map(operand).collect();
        require(!numbers.is_empty() && numbers.iter().all(|number| number.is_finite()))?;
        Some(Self { input, multiplies, numbers, clamp: Clamp::fused_in(op)? })
    }

    fn at(&self, channel: usize) -> f32 {
        self.numbers[channel % self.numbers.len()]
    }
}

/// An operator that multiplies by a filter, adds a bias, and gives floats.
struct Layer<'a> {
    op: Operator<'a>,
    filter: Tensor<'a>,
    bias_position: usize,
    channels: usize,
    /// How many adjacent elements of the filter belong to one channel of the output.
    run: usize,
    clamp: Clamp,
}

const FILTER: usize = 1;

impl<'a> Layer<'a> {
    fn of(op: Operator<'a>) -> Option<Self> {
        let axis = op.def.quantizing.channel_axis.filter(|_| op.def.multiplies)?;
        let filter = op.input(FILTER).filter(|_| op.outputs().len() == 1)?;
        let (&channels, inner) = filter.sizes()?.get(axis..)?.split_first()?;
        require(op.output(0)?.is_float() && filter.ty().element_count()? > 0)?;
        Some(Self {
            op,
            filter,
            bias_position: op.def.operands.position("bias")?,
            channels: channels as usize,
            run: inner.iter().map(|&size| size as usize).product(),
            clamp: Clamp::fused_in(op)?,
        })
    }

    /// The layer that writes a tensor for one operator alone.
    fn behind(tensor: Tensor<'a>) -> Option<Self> {
        Self::of(tensor.source().filter(|_| tensor.has_one_user())?)
    }

    /// The bias with `change` of each channel and its number.
    fn bias<'p>(
        &self,
        patch: &'p Patch<'_>,
        change: impl Fn(usize, f32) -> f32,
    ) -> Option<Wire<'p>> {
        let old = self.op.input(self.bias_position);
        let biases = old.map_or(Some(vec![0.0; self.channels]), Tensor::floats)?;
        let biases = biases.into_iter().enumerate().map(|(channel, bias)| change(channel, bias));
        require(biases.len() == self.channels)?;
        Some(patch.successor(old, float_elements(&[self.channels as i32], biases)))
    }

    /// The filter, with each element multiplied by the `factor` of its index.
    fn scaled_filter<'p>(
        &self,
        patch: &'p Patch<'_>,
        factor: impl Fn(usize) -> f32,
    ) -> Option<Wire<'p>> {
        let mut weights = self.filter.floats()?;
        weights.iter_mut().enumerate().for_each(|(index, weight)| *weight *= factor(index));
        require(weights.iter().all(|weight| weight.is_finite()))?;
        Some(patch.successor(Some(self.filter), float_elements(self.filter.sizes()?, weights)))
    }
}

fn drop_neutral(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let (input, number) = op.with_scalar()?;
    require(number == if op.is(ADD) || op.is(SUB) { 0.0 } else { 1.0 })?;
    patch.replace([Clamp::fused_in(op)?.apply(patch.wire(input))?])
}

fn fuse_bias(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let sum = ByChannel::of(op)?;
    let layer = Layer::behind(sum.input).filter(|layer| layer.clamp == Clamp::NONE)?;
    let mut inputs = patch.inputs_of(layer.op);
    *inputs.get_mut(layer.bias_position)? =
        layer.bias(patch, |channel, bias| bias + sum.at(channel))?;
    patch.replace(patch.add_typed(sum.clamp.fuse_into(patch.like(layer.op))?, &inputs))
}

fn fuse_factor(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let product = ByChannel::of(op)?;
    let layer = Layer::behind(product.input)?;
    let is_positive = product.numbers.iter().all(|&factor| factor > 0.0);
    require(layer.clamp == Clamp::NONE || layer.clamp == Clamp::RELU && is_positive)?;
    let mut inputs = patch.inputs_of(layer.op);
    inputs[FILTER] = layer.scaled_filter(patch, |index| product.at(index / layer.run))?;
    if layer.op.input(layer.bias_position).is_some() {
        inputs[layer.bias_position] =
            layer.bias(patch, |channel, bias| bias * product.at(channel))?;
    }
    let state = layer.clamp.and(product.clamp).fuse_into(patch.like(layer.op))?;
    patch.replace(patch.add_typed(state, &inputs))
}

/// A factor before a layer commutes with its padding, which a sum does not.
fn fuse_input_factor(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let input = op.input(0).filter(|input| input.has_one_user())?;
    let (layer, product) = (Layer::of(op)?, ByChannel::of(input.source()?)?);
    let depth = *layer.filter.sizes()?.last()? as usize;
    require(
        product.multiplies
            && product.clamp == Clamp::NONE
            && [1, depth].contains(&product.numbers.len()),
    )?;
    let mut inputs = patch.inputs_of(op);
    (inputs[0], inputs[FILTER]) =
        (patch.wire(product.input), layer.scaled_filter(patch, |index| product.at(index))?);
    patch.replace(patch.add_typed(patch.like(op), &inputs))
}

/// Only factors are merged. Two sums may be there to cancel digits, as in rounding by a large number.
fn merge_factors(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let second = ByChannel::of(op)?;
    let first = ByChannel::of(second.input.source()?)?;
    require(first.multiplies && second.multiplies && first.clamp == Clamp::NONE)?;
    let count = first.numbers.len().max(second.numbers.len());
    let both: Vec<_> = (0..count).map(|channel| first.at(channel) * second.at(channel)).collect();
    require(both.iter().all(|factor| factor.is_normal()))?;
    let shape: &[i32] = if count == 1 { &[] } else { &[count as i32] };
    let state = second.clamp.fuse_into(OperationState::new("tfl.mul"))?;
    patch.replace([patch.add(state, &[patch.wire(first.input), patch.floats(shape, both)])])
}

/// A `PAD` can go if it adds just what `SAME` padding would.
fn fuse_padding(op: Operator<'_>, patch: &Patch<'_>) -> Option<()> {
    let ([padded, filter], options) = (op.operands()?, op.options().ok()?);
    let pad = padded.made_by(PAD).filter(|pad| pad.input(2).is_none())?;
    let [image, paddings] = pad.operands()?;
    let &[0, 0, top, _, left, _, 0, 0] = &paddings.integers()?[..] else { return None };
    require(options.case("padding")? == "VALID" && same_numbers(image.ty(), padded.ty()))?;
    for (axis, position, before) in [(Axis::Height, 1, top), (Axis::Width, 2, left)] {
        let size = |tensor: Tensor<'_>| {
            Some(i64::from(*tensor.ty().shape()?.get(position)?)).filter(|&it| it > 0)
        };
        let [stride, dilation] =
            axis.option_names().map(|name| options.int(name).filter(|&it| it > 0));
        let window = SlidingWindow::unpadded(size(filter)?, stride?, dilation?);
        let (same, length, places) = (
            SlidingWindow { padding: Padding::Same, ..window },
            size(image)?,
            size(op.output(0)?)?,
        );
        require(same.places(length).is(places) && same.overhang(length, places)[0] == before)?;
    }
    let mut inputs = patch.inputs_of(op);
    inputs[0] = patch.wire(image);
    patch.replace(patch.add_typed(patch.like(op).attribute("padding", "SAME"), &inputs))
}
