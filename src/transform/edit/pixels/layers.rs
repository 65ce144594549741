//! The operators that lead from RGB bytes to what the model took before.
//!
//! One convolution of 1 by 1 reorders and normalizes the channels. Every runtime and accelerator has
//! that op, while TFLite Micro does nothing with `UINT8` but convert it.

use super::ChannelOrder;
use super::picture::{Picture, TO_PLANES};
use crate::base::{Result, unsupported};
use crate::ir::{Elements, OpId, OperationState, Operator, Type, ValueId};
use crate::model::TensorType::{self, F32, I8, I16, I32, I64, U8};
use crate::report::Normalization;
use crate::transform::edit::elements::{covering, is_float, parameters};
use crate::transform::edit::fresh::FreshNames;
use crate::transform::rewrite::Rewriter;

/// The shares of red, green and blue in grey, by ITU-R BT.601.
const LUMA: [f32; 3] = [0.299, 0.587, 0.114];

/// One channel of the model is `(shares · pixel - mean) / std`.
struct Channel {
    shares: [f32; 3],
    mean: f32,
    std: f32,
}

/// Gives the new type of the input.
pub fn insert(
    rewriter: &mut Rewriter<'_>,
    picture: &Picture,
    order: ChannelOrder,
    normalization: &Normalization,
) -> Result<Type> {
    let (Picture { input, feed, .. }, function) = (picture, rewriter.function());
    if rewriter.tensor(*input)?.is_output() {
        return Err(unsupported!("it is an output too, which must keep its type"));
    }
    let channel = |index: usize| {
        let color = if order == ChannelOrder::Bgr { 2 - index } else { index };
        let one_color = std::array::from_fn(|share| f32::from(share == color));
        let (mean, std) = normalization.of_channel(index);
        Channel { shares: if picture.channels() == 1 { LUMA } else { one_color }, mean, std }
    };
    let channels: Vec<_> = (0..picture.channels()).map(channel).collect();
    let keeps_colors = order == ChannelOrder::Rgb && channels.len() == 3;
    let scaled = scaled_pixels(&feed.ty, &channels).filter(|_| keeps_colors);
    let pixels = scaled.clone().map_or_else(|| levels(U8, 0), Ok)?;

    let names = function.values_in(function.body()).filter_map(|value| function.name_of(value));
    let names = FreshNames::besides(names.cloned());
    let next = function.operators_in(function.body()).next().map(Operator::id);
    let mut chain = Chain {
        names,
        next,
        value: *input,
        sizes: picture.sizes,
        dimensions: picture.dimensions,
        rewriter,
    };
    chain.rewriter.set_elements_like(*input, &pixels)?;
    chain.set_channels(3)?;
    if scaled.is_none() {
        chain.normalize(&channels, &feed.ty)?;
    }
    if feed.is_planar {
        let signed = covering(&feed.ty, I8).filter(|_| feed.ty.storage() == Some(U8));
        chain.convert(signed.as_ref().unwrap_or(&feed.ty))?;
        chain.make_planes()?;
    }
    chain.convert(&feed.ty)?;
    let prepared = chain.value;
    if prepared != feed.value {
        rewriter.replace_uses(feed.value, prepared)?;
    }
    feed.bypassed.iter().rev().try_for_each(|&op| rewriter.erase(op))?;
    Ok(pixels)
}

/// Integers that stand for the levels 0 to 255 themselves.
fn levels(storage: TensorType, zero_point: i64) -> Result<Type> {
    Type::unranked(storage).quantized(&[(1.0, zero_point)], None)
}

/// The type of bytes whose scale and zero point alone normalize them for `feed`, if there is one.
fn scaled_pixels(feed: &Type, channels: &[Channel]) -> Option<Type> {
    /// A mean of 127.5 puts every level halfway between two steps, and either is as near.
    const MOST_STEPS: f32 = 0.501;
    let Channel { mean, std, .. } = *channels.first()?;
    let (candidate, most_steps) = match (feed.storage()?, parameters(feed)) {
        (U8, None) => return Some(feed.clone()),
        (I8 | U8, Some(_)) => (covering(feed, U8)?, MOST_STEPS),
        (_, None) if (0.0..=255.0).contains(&mean) => {
            (Type::unranked(U8).quantized(&[(1.0 / std, mean as i64)], None).ok()?, 1e-4)
        }
        _ => return None,
    };
    let (scale, zero_point) = parameters(&candidate)?;
    let is_kept = |Channel { mean, std, .. }: &Channel, level: f32| {
        let stored = (level - mean) / std / scale + zero_point as f32;
        let stored = if parameters(feed).is_some() { stored.clamp(0.0, 255.0) } else { stored };
        (stored - level).abs() <= most_steps
    };
    let keeps_all = |channel| (0..=u8::MAX).all(|level| is_kept(channel, level.into()));
    channels.iter().all(keeps_all).then_some(candidate)
}

/// Adds one operator after another, before those that the function had.
struct Chain<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    names: FreshNames,
    next: Option<OpId>,
    /// The latest tensor, and its shape as stored and with -1 where it is dynamic.
    value: ValueId,
    sizes: [i32; 4],
    dimensions: [i32; 4],
}

impl Chain<'_, '_> {
    fn ty(&self) -> Type {
        self.rewriter.function().type_of(self.value).clone()
    }

    fn set_channels(&mut self, count: i32) -> Result<()> {
        (self.sizes[3], self.dimensions[3]) = (count, count);
        self.rewriter.set_shape(self.value, &self.sizes, &self.dimensions)
    }

    /// Adds an operator on the latest tensor and `constants`, whose result has the elements of `like`.
    fn add(&mut self, state: OperationState, constants: Vec<Elements>, like: &Type) -> Result<()> {
        let mut operands = vec![self.value];
        for elements in constants {
            operands.push(self.rewriter.constant(elements)?);
        }
        let state = state.operands(operands).result_types([like.with_shape(&self.dimensions)]);
        let op = match self.next {
            Some(next) => self.rewriter.insert_before(next, state)?,
            None => self.rewriter.append(state)?,
        };
        let operator = self.rewriter.operator(op)?;
        let name = self.names.claim(&[b"pixels/", &operator.name()[b"tfl.".len()..]].concat());
        self.value = operator.results().next().unwrap_or(self.value);
        self.rewriter.set_name(self.value, name)?;
        self.rewriter.set_shape(self.value, &self.sizes, &self.dimensions)
    }

    /// Gives the same real values the elements of `like`.
    fn convert(&mut self, like: &Type) -> Result<()> {
        let now = self.ty();
        let op = match (parameters(&now), parameters(like)) {
            (old, new) if old == new && now.storage() == like.storage() => return Ok(()),
            (_, Some(_)) => "tfl.quantize",
            (Some(_), None) if is_float(like) => "tfl.dequantize",
            (Some(_), None) => {
                return self.convert(&Type::unranked(F32)).and_then(|()| self.convert(like));
            }
            (None, None) => "tfl.cast",
        };
        self.add(OperationState::new(op), Vec::new(), like)
    }

    fn normalize(&mut self, channels: &[Channel], feed: &Type) -> Result<()> {
        let (constants, result) = match (parameters(feed), feed.storage()) {
            (None, _) => {
                self.convert(&Type::unranked(F32))?;
                (float_weights(channels)?, Type::unranked(F32))
            }
            (_, Some(I16)) => {
                self.convert(&levels(I8, -128)?)?;
                self.convert(&levels(I16, 0)?)?;
                (integer_weights(channels, I64)?, feed.clone())
            }
            _ => {
                self.convert(&levels(I8, -128)?)?;
                (integer_weights(channels, I32)?, covering(feed, I8).unwrap_or_default())
            }
        };
        let steps = ["stride_h", "stride_w", "dilation_h_factor", "dilation_w_factor"];
        let state = OperationState::new("tfl.conv_2d")
            .attribute("padding", "VALID")
            .attribute("fused_activation_function", "NONE");
        let state = steps.into_iter().fold(state, |state, name| state.attribute(name, 1));
        (self.sizes[3], self.dimensions[3]) = (channels.len() as i32, channels.len() as i32);
        self.add(state, constants, &result)
    }

    fn make_planes(&mut self) -> Result<()> {
        let permutation = Elements::from_i32(&[4], &TO_PLANES.map(|axis| axis as i32))?;
        [self.sizes, self.dimensions] =
            [self.sizes, self.dimensions].map(|shape| TO_PLANES.map(|axis| shape[axis]));
        self.add(OperationState::new("tfl.transpose"), vec![permutation], &self.ty())
    }
}

/// A filter and a bias.
fn float_weights(channels: &[Channel]) -> Result<Vec<Elements>> {
    let count = channels.len() as i32;
    let filter: Vec<_> =
        channels.iter().flat_map(|it| it.shares.map(|share| share / it.std)).collect();
    let bias: Vec<_> = channels.iter().map(|it| -it.mean / it.std).collect();
    Ok(vec![Elements::from_f32(&[count, 1, 1, 3], &filter)?, Elements::from_f32(&[count], &bias)?])
}

fn integer_weights(channels: &[Channel], bias_type: TensorType) -> Result<Vec<Elements>> {
    // The integer that stands for a share of 1. A mean of two decimals is exact with 100, and the
    // shares of grey are nearly so with 194.
    let (count, one) = (channels.len() as i32, if channels.len() == 1 { 194.0 } else { 100.0 });
    let integer =
        |value: f32, channel: &Channel| (value * one * channel.std.signum()).round() as i64;
    let filter = channels.iter().flat_map(|it| it.shares.map(|share| integer(share, it)));
    let (lowest, highest) = I32.range();
    let bias = channels.iter().map(|it| integer(-it.mean, it).clamp(lowest, highest));
    let scales: Vec<_> = channels.iter().map(|it| (1.0 / (one * it.std.abs()), 0)).collect();
    let scaled = |elements: Elements| {
        let ty = elements.ty().quantized(&scales, Some(0))?;
        Ok(elements.with_type(ty))
    };
    let filter = Elements::from_raw(I8, &[count, 1, 1, 3], filter);
    [filter, Elements::from_raw(bias_type, &[count], bias)].into_iter().map(scaled).collect()
}
