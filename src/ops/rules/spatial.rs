//! Ops that resize an image, or trade its size for channels or batches.

use super::options::positive;
use crate::model::options::{DepthToSpaceOptions, SpaceToDepthOptions};
use crate::ops::view::{Arg, Int, Ints, Judged, Step, refuse_if, volume};

pub fn resize_nearest_neighbor(op: &mut Judged<'_>) -> Step {
    let [input, size] = op.inputs()?;
    let [batch, _, _, channels] = input.sizes()?;
    size.has_shape(&[2.into()])?;
    op.gives(&[batch, size.value_at(0), size.value_at(1), channels])
}

pub fn resize_bilinear(op: &mut Judged<'_>) -> Step {
    let [_, size] = op.inputs()?;
    refuse_if!(
        op.aligns_corners() && op.has_half_pixel_centers(),
        Option,
        "align_corners and half_pixel_centers exclude each other"
    )?;
    resize_nearest_neighbor(op)?;
    let values = size.values()?;
    let is_empty = values.iter().any(|value| value.is(0));
    refuse_if!(is_empty, Value(size), "{size} is {values:?}, but must be positive")
}

pub fn depth_to_space(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let [batch, height, width, channels] = input.sizes()?;
    let block = positive("block_size", op.options::<DepthToSpaceOptions>().block_size)?;
    refuse_if!(
        (channels % (block * block)).differs(0),
        Shape(input),
        "{input} has {channels} channels, which do not fill blocks of {block} by {block}"
    )?;
    op.gives(&[batch, height * block, width * block, channels / block / block])
}

pub fn space_to_depth(op: &mut Judged<'_>) -> Step {
    let [input] = op.inputs()?;
    let [batch, height, width, channels] = input.sizes()?;
    let block = positive("block_size", op.options::<SpaceToDepthOptions>().block_size)?;
    refuse_if!(
        (height % block).differs(0) || (width % block).differs(0),
        Shape(input),
        "{}, which does not divide into blocks of {block} by {block}",
        input.with_shape()
    )?;
    op.gives(&[batch, height / block, width / block, channels * block * block])
}

pub fn space_to_batch(op: &mut Judged<'_>) -> Step {
    let [input, block_shape, paddings] = op.inputs()?;
    let (blocks, amounts) = blocks_and_edges(input, block_shape, paddings)?;
    let mut shape = input.shape()?;
    for (axis, (&block, pair)) in (1..).zip(blocks.iter().zip(amounts.chunks_exact(2))) {
        let length = shape[axis] + pair[0] + pair[1];
        refuse_if!(
            (length % block).differs(0),
            Shape(input),
            "dimension {axis} of {input} is {length} with its padding, which is no multiple of {block}"
        )?;
        shape[axis] = length / block;
    }
    shape[0] = shape[0] * volume(&blocks);
    op.gives(&shape)
}

pub fn batch_to_space(op: &mut Judged<'_>) -> Step {
    let [input, block_shape, crops] = op.inputs()?;
    let (blocks, amounts) = blocks_and_edges(input, block_shape, crops)?;
    let is_negative = amounts.iter().any(|amount| amount.is_below(0));
    refuse_if!(is_negative, Value(crops), "{crops} is {amounts:?}, but must not be negative")?;
    let mut shape = input.shape()?;
    let (batch, per_image) = (shape[0], volume(&blocks));
    refuse_if!(
        (batch % per_image).differs(0),
        Shape(input),
        "{input} has a batch of {batch}, which is no multiple of the {per_image} in a block"
    )?;
    shape[0] = batch / per_image;
    for (axis, (&block, pair)) in (1..).zip(blocks.iter().zip(amounts.chunks_exact(2))) {
        shape[axis] = shape[axis] * block - pair[0] - pair[1];
    }
    op.gives(&shape)
}

/// The size of a block in each spatial dimension, and two amounts for the edges of each.
fn blocks_and_edges(input: Arg<'_>, block_shape: Arg<'_>, edges: Arg<'_>) -> Step<(Ints, Ints)> {
    input.has_rank(3..=4)?;
    let spatial = Int::from(input.shape()?.len() - 2);
    block_shape.has_shape(&[spatial])?;
    edges.has_shape(&[spatial, 2.into()])?;
    let blocks = block_shape.values_as_int32()?;
    let is_invalid = blocks.iter().any(|block| block.is_below(1));
    refuse_if!(
        is_invalid,
        Value(block_shape),
        "{block_shape} is {blocks:?}, but must be positive"
    )?;
    Ok((blocks, edges.values_as_int32()?))
}

pub fn rfft_2d(op: &mut Judged<'_>) -> Step {
    let [input, fft_length] = op.inputs()?;
    input.has_least_rank(2)?;
    fft_length.has_shape(&[2.into()])?;
    let lengths = [fft_length.value_at(0), fft_length.value_at(1)];
    let is_odd =
        |length: &Int| length.is_known() && !length.index().is_some_and(usize::is_power_of_two);
    refuse_if!(
        lengths.iter().any(is_odd),
        Value(fft_length),
        "{fft_length} is {lengths:?}, but must be powers of two"
    )?;
    let mut shape = input.shape()?;
    shape.truncate(shape.len() - 2);
    shape.extend([lengths[0], lengths[1] / 2 + 1]);
    op.gives(&shape)
}
