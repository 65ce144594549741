//! Ops on the spatial dimensions of an image or a signal.

use super::slicing::edges;
use crate::base::Result;
use crate::eval::stablehlo::build::{HloValue, Shape, array, operation};
use crate::eval::stablehlo::source::Lowering;
use crate::ir::Attribute;
use crate::model::options::{DepthToSpaceOptions, SpaceToDepthOptions};

pub fn depth_to_space<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, block) = (op.input(0)?, op.options::<DepthToSpaceOptions>().block_size);
    let ([batch, height, width, _], [.., depth]) = (input.sizes()?, op.output()?.sizes::<4>()?);
    let blocks = input.value().reshape(&[batch, height, width, block, block, depth]);
    Ok(blocks.transpose(&[0, 1, 3, 2, 4, 5]).reshape(&op.shape()))
}

pub fn space_to_depth<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let (input, block) = (op.input(0)?, op.options::<SpaceToDepthOptions>().block_size);
    let ([.., depth], [batch, height, width, _]) = (input.sizes::<4>()?, op.output()?.sizes()?);
    let blocks = input.value().reshape(&[batch, height, block, width, block, depth]);
    Ok(blocks.transpose(&[0, 1, 3, 2, 4, 5]).reshape(&op.shape()))
}

/// The shape `[batch, rows, block height, columns, block width, depth]`, for any number of spatial
/// dimensions, and the order that moves the dimensions of a block before the batch.
fn split_into_blocks(batch: i64, coarse: &[i64], block: &[i64]) -> (Shape, Vec<usize>) {
    let (space, depth) = (coarse.iter().skip(1), coarse.last().copied());
    let pairs = space.zip(block).flat_map(|(&size, &block)| [size, block]);
    let shape = std::iter::once(batch).chain(pairs).chain(depth).collect();
    let coarse_axes = (0..block.len()).map(|axis| 1 + 2 * axis);
    let block_axes = (0..block.len()).map(|axis| 2 + 2 * axis);
    let depth_axis = 1 + 2 * block.len();
    (shape, block_axes.chain([0]).chain(coarse_axes).chain([depth_axis]).collect())
}

/// Edges for the spatial dimensions, with none for the batch and the depth.
fn around_space(edges: impl IntoIterator<Item = [i64; 3]>) -> Vec<[i64; 3]> {
    [[0; 3]].into_iter().chain(edges).chain([[0; 3]]).collect()
}

pub fn space_to_batch<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, block, paddings], shape) = (op.inputs()?, op.shape());
    let image = input.value();
    let padded =
        image.pad(image.scalar(op.output()?.zero_point()), &around_space(edges(paddings)?));
    let (blocks, order) = split_into_blocks(image.size(0), &shape, &block.integers()?);
    Ok(padded.reshape(&blocks).transpose(&order).reshape(&shape))
}

pub fn batch_to_space<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([input, block, crops], shape) = (op.inputs()?, op.shape());
    let image = input.value();
    let block = block.integers()?;
    let batch = shape.first().copied().unwrap_or(1);
    let (blocks, order) = split_into_blocks(batch, &input.shape(), &block);
    let stacked: Shape = order.iter().filter_map(|&axis| blocks.get(axis).copied()).collect();
    let back: Vec<_> =
        (0..order.len()).filter_map(|axis| order.iter().position(|&to| to == axis)).collect();
    let space = block.iter().enumerate().map(|(axis, block)| image.size(axis + 1) * block);
    let whole: Shape = [batch].into_iter().chain(space).chain(shape.last().copied()).collect();
    let starts: Shape = around_space(edges(crops)?).iter().map(|&[before, ..]| before).collect();
    let image = image.reshape(&stacked).transpose(&back).reshape(&whole);
    Ok(image.slice(&starts, &shape, &vec![1; shape.len()]))
}

/// The last two dimensions are first cut or padded to the lengths of the transform.
pub fn rfft_2d<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, lengths] = op.inputs()?;
    let (signal, lengths) = (input.value(), lengths.integers()?);
    let mut amounts = vec![[0; 3]; input.rank()];
    for (axis, length) in (0..input.rank()).rev().zip(lengths.iter().rev()) {
        amounts[axis][1] = length - signal.size(axis);
    }
    let state = operation("stablehlo.fft", &[signal.pad(signal.scalar(0), &amounts)])
        .attribute("fft_type", Attribute::enumeration("stablehlo", "fft_type", "RFFT"))
        .attribute("fft_length", array(lengths));
    Ok(op.builder.emit_one(state, op.output()?.program_type()?))
}
