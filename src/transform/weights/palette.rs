//! The elements of a constant that TFLite Micro keeps as positions in a table of values.

use super::WeightArray;
use super::array::size_of;
use crate::base::Payload;
use crate::ir::clauses::Palette;
use crate::model::{Numbers, StoredTensor};

/// Looks up each of the `count` elements in the table, by its packed position in `positions`.
/// `None` if the table does not fit the tensor, or if a position is outside it.
pub fn expand(
    palette: &Palette,
    tensor: &StoredTensor,
    count: usize,
    positions: &Payload,
) -> Option<WeightArray> {
    if Numbers::of(tensor.ty).is_none() || tensor.ty.bits() < Some(8) {
        return None;
    }
    let shape: Vec<_> = tensor.shape.iter().map(|&size| size as u64).collect();
    let table =
        WeightArray { ty: tensor.ty, shape: Vec::new(), data: palette.values.to_plain().into() };
    let (channels, run) = channels(tensor)?;
    let share = palette.values.len() / size_of(tensor.ty) / channels;

    let (positions, bits) = (positions.to_plain(), usize::from(palette.bits));
    let position = move |index: usize| {
        // The high bits come first, and a position can span two bytes.
        let (byte, skipped) = (index * bits / 8, index * bits % 8);
        let pair = [byte, byte + 1].map(|at| positions.get(at).copied().unwrap_or(0));
        usize::from(u16::from_be_bytes(pair) << skipped >> (16 - bits))
    };
    if share < 1 << bits && (0..count).any(|index| position(index) >= share) {
        return None;
    }
    let choose = move |index: usize| Some(index / run % channels * share + position(index));
    Some(WeightArray { ty: tensor.ty, shape, data: table.pick(count, choose) })
}

/// How many channels have a share of the table, and how many elements in a row are of one channel.
fn channels(tensor: &StoredTensor) -> Option<(usize, usize)> {
    let Some(quantization) = tensor.quantization.as_ref().filter(|q| q.scale.len() > 1) else {
        return Some((1, 1));
    };
    let (count, axis) = (quantization.scale.len(), usize::try_from(quantization.dimension).ok()?);
    let (&size, inner) = tensor.shape.get(axis..)?.split_first()?;
    let run = inner.iter().try_fold(1usize, |run, &size| run.checked_mul(size as usize))?;
    (size as usize == count).then_some((count, run.max(1)))
}
