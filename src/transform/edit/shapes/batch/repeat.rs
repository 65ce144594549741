//! Makes a copy of a constant for each sample, as the model is written.

use super::placement::{Batch, Placement};
use crate::base::{Payload, Result, invalid, limits};
use crate::ir::{Elements, Type};
use crate::model::TensorType;

/// How many bytes are compared at once.
const PIECE: usize = 1 << 16;

/// The constant for the new batch size, or `None` if its elements are no whole bytes.
pub fn constant(
    batch: Batch,
    elements: &Elements,
    shape: &[i32],
    to: Placement,
) -> Result<Option<Elements>> {
    let bits = elements.ty().storage().and_then(TensorType::bits).filter(|bits| bits % 8 == 0);
    let fits = elements.fits() && elements.ty().shape() == Some(shape);
    let Some((bits, stride)) = bits.zip(to.stride(shape)) else { return Ok(None) };
    if !fits {
        return Ok(None);
    }
    let (data, turn) = (elements.data.clone(), stride as usize * (bits / 8));
    if !is_same_for_all(&data, turn, batch.old as usize) {
        return Err(invalid!("it has other elements for each of the {} samples", batch.old));
    }
    let ty = elements.ty().with_shape(&batch.resized(shape, to)?);
    Ok(Some(Elements::unchecked(ty, repeated(batch, data, turn)?)))
}

/// The indices by which `GATHER` makes a copy for each sample, where there was a single one.
pub fn indices(batch: Batch, shape: &[i32], to: Placement) -> Result<Elements> {
    const WIDTH: usize = size_of::<i32>();
    let counting = |start: usize, out: &mut [u8]| {
        for (at, byte) in (start..).zip(out) {
            *byte = ((at / WIDTH) as i32).to_le_bytes()[at % WIDTH];
        }
    };
    let once = Payload::computed(shape[to.axis] as usize * WIDTH, counting);
    let ty = Type::tensor(TensorType::I32, &[batch.resized(shape, to)?[to.axis]]);
    Ok(Elements::unchecked(ty, repeated(batch, once, to.run as usize * WIDTH)?))
}

/// In `data` the samples take turns, each for `turn` bytes. All get what the first one has.
fn repeated(batch: Batch, data: Payload, turn: usize) -> Result<Payload> {
    let (old, new) = (batch.old as usize, batch.new as usize);
    let len = ((data.len() / old) as u64).saturating_mul(new as u64);
    limits::BATCHED_CONSTANT_BYTES.check(len)?;
    Ok(data.converted(len as usize, move |data, mut start, mut out| {
        while !out.is_empty() {
            let (round, offset) = (start / turn / new, start % turn);
            let (part, rest) = out.split_at_mut(out.len().min(turn - offset));
            data.read(round * old * turn + offset, part);
            (start, out) = (start + part.len(), rest);
        }
    }))
}

fn is_same_for_all(data: &Payload, turn: usize, samples: usize) -> bool {
    // Each byte of a round equals the one a turn later, if all turns are the same.
    let (round, compared) = (turn * samples, turn * (samples - 1));
    let is_periodic = |start: usize| {
        (start..start + compared).step_by(PIECE).all(|from| {
            let to = (from + PIECE).min(start + compared);
            data.range(from, to) == data.range(from + turn, to + turn)
        })
    };
    samples == 1 || (0..data.len()).step_by(round).all(is_periodic)
}
