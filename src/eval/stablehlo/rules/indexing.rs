//! Ops that read or write at positions which a tensor gives.

use smallvec::smallvec;

use super::hybrid;
use crate::base::{Result, invalid, unsupported};
use crate::eval::stablehlo::build::{HloValue, Values, volume};
use crate::eval::stablehlo::source::Lowering;
use crate::model::TensorType::{I16, I32, U8};
use crate::model::options::{GatherOptions, OneHotOptions};

pub fn gather<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, indices] = op.inputs()?;
    let (axis, shape) = (input.axis(op.options::<GatherOptions>().axis)?, input.shape());
    indices.require_indices(&[shape[axis]]);
    let batch_rank = match op.options::<GatherOptions>().batch_dims {
        0 => return Ok(input.value().take(axis, indices.value())),
        number if number < 0 => indices.axis(number)?,
        number => number as usize,
    };
    let (batch, outer) = shape[..axis]
        .split_at_checked(batch_rank)
        .ok_or_else(|| invalid!("its axis is part of the batch"))?;
    // Each sample has indices of its own, so each index is paired with the number of its sample.
    let (batch, outer, inner) = (volume(batch), volume(outer), volume(&shape[axis + 1..]));
    let plane = [batch, indices.count().checked_div(batch).unwrap_or(0), 1];
    // There can be more samples than 16 bits count.
    let ty = if indices.ty == I16 { I32 } else { indices.ty };
    let pairs = [op.builder.iota(ty, &plane, 0), indices.value().convert(ty).reshape(&plane)];
    let samples = input.value().reshape(&[batch, outer, shape[axis], inner]);
    Ok(samples.gather(op.builder.concatenate(&pairs, 2), &[0, 2], &[1, 3]).reshape(&op.shape()))
}

pub fn gather_nd<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [input, indices] = op.values()?;
    let outer = indices.rank().saturating_sub(1);
    let indexed: Vec<_> = (0..input.rank()).take(indices.size(outer) as usize).collect();
    op.input(1)?.require_indices(&input.shape()[..indexed.len()]);
    Ok(input.gather(indices, &indexed, &(outer..op.shape().len()).collect::<Vec<_>>()))
}

pub fn scatter_nd<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let [indices, updates] = op.values()?;
    let depth = indices.size(indices.rank().saturating_sub(1)) as usize;
    op.input(0)?.require_indices(&op.shape().into_iter().take(depth).collect::<Vec<_>>());
    let zeros = op.builder.splat(&op.output()?.program_type()?, 0);
    Ok(zeros.scatter(indices, updates, Some("stablehlo.add")))
}

pub fn sparse_to_dense<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([indices, _, values, default], shape) = (op.inputs()?, op.shape());
    indices.require_indices(&shape);
    let count = indices.shape().first().copied().unwrap_or(1);
    let indices = indices.value().reshape(&[count, shape.len() as i64]);
    let blank = default.value().reshape(&[]).broadcast(&shape);
    Ok(blank.scatter(indices, values.value().broadcast(&[count]), None))
}

pub fn one_hot<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([indices, _, on, off], output) = (op.inputs()?, op.output()?);
    let axis = output.axis(op.options::<OneHotOptions>().axis)?;
    let is_on = indices
        .value()
        .expand(axis)
        .compare("EQ", op.builder.iota(indices.ty, &output.shape(), axis));
    Ok(is_on.select(on.value().reshape(&[]), off.value().reshape(&[])))
}

pub fn embedding_lookup<'a>(op: &Lowering<'a>) -> Result<HloValue<'a>> {
    let ([ids, table], output) = (op.inputs()?, op.output()?);
    ids.require_indices(&[table.shape().first().copied().unwrap_or(0)]);
    if table.ty == output.ty {
        return Ok(table.value().take(0, ids.value()));
    }
    let row_bits = volume(table.shape().get(1..).unwrap_or_default())
        .saturating_mul(table.ty.bits().unwrap_or(8) as i64);
    if row_bits % 8 != 0 {
        return Err(unsupported!("the kernel misreads rows of {table} that start inside a byte"));
    }
    // The rows are looked up first, so that the table never exists as floats.
    let [integers, scales] = table.integers_and_scales()?;
    let scales = match scales.rank() {
        0 => scales,
        rank if rank == integers.rank() => scales.take(0, ids.value()),
        _ => return Err(unsupported!("the scales of {table} must run along its rows")),
    };
    Ok(hybrid::scaled([integers.take(0, ids.value()), scales])
        .reshape(&op.shape())
        .convert(output.ty))
}

/// Gives the row for each wanted key, or zeros if the table lacks it, and which keys were found.
pub fn hashtable_lookup<'a>(op: &Lowering<'a>) -> Result<Values<'a>> {
    let [wanted, keys, rows] = op.values()?;
    // An unrolled binary search. Once a key is found, neither bound moves, so `middle` stays on it.
    let (mut low, mut high) = (wanted.filled(0), wanted.filled(keys.size(0)));
    for _ in 0..keys.size(0).max(1).ilog2() {
        let middle = (low + high) >> 1;
        let key = keys.take(0, middle);
        low = key.compare("LT", wanted).select(middle + 1, low);
        high = key.compare("GT", wanted).select(middle, high);
    }
    let middle = (low + high) >> 1;
    let hits = low.compare("LT", high) & keys.take(0, middle).compare("EQ", wanted);
    let found = rows.take(0, middle);
    Ok(smallvec![hits.broadcast_along(&[0], &found.shape()).select(found, 0), hits.convert(U8)])
}
