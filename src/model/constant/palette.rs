//! Constants that TFLite Micro keeps as positions in a table of values.

use super::shape_of;
use crate::base::{Bytes, Payload, Result, invalid};
use crate::model::array::volume;
use crate::model::{Array, StoredTensor};

/// How the elements of a tensor are dealt to channels.
#[derive(Clone, Copy)]
pub struct Channels {
    pub count: usize,
    /// How many elements in a row are of one channel.
    run: usize,
}

impl Channels {
    pub const ONE: Self = Self { count: 1, run: 1 };

    pub fn along(shape: &[usize], axis: usize) -> Option<Self> {
        let (&count, inner) = shape.get(axis..)?.split_first()?;
        Some(Self { count: count.max(1), run: volume(inner)?.max(1) })
    }

    /// A channel for each scale of the tensor.
    pub fn of_scales(tensor: &StoredTensor) -> Option<Self> {
        let Some(quantization) = tensor.quantization.as_ref().filter(|q| q.scale.len() > 1) else {
            return Some(Self::ONE);
        };
        let channels =
            Self::along(&shape_of(tensor).ok()?, quantization.dimension.try_into().ok()?);
        channels.filter(|channels| channels.count == quantization.scale.len())
    }

    pub fn of_element(self, index: usize) -> usize {
        index / self.run % self.count
    }
}

/// A table of values, of which each channel has its share.
pub struct ValueTable {
    pub values: Payload,
    pub channels: Channels,
    /// The number of values in a share.
    pub share: usize,
}

impl ValueTable {
    /// The table of a tensor that has an equal share for each of its scales.
    pub fn by_scales(tensor: &StoredTensor, values: Payload) -> Option<Self> {
        let channels = Channels::of_scales(tensor)?;
        Some(Self { share: values.len() / tensor.ty.size() / channels.count, values, channels })
    }

    /// Looks up each element of `tensor` by its position, which takes `bits` bits of `positions`.
    pub fn expand(&self, tensor: &StoredTensor, positions: Bytes, bits: u8) -> Result<Array> {
        let Self { channels, share, .. } = *self;
        let (shape, bits) = (shape_of(tensor)?, usize::from(bits));
        let misfit = || invalid!("it is compressed, and does not fit its table of values");
        let table =
            Array::of_buffer(tensor.ty, &[channels.count, share], self.values.to_plain().into());
        let table = table.filter(|table| table.ty() == tensor.ty).ok_or_else(misfit)?;
        let has_positions =
            |&count: &usize| (1..=8).contains(&bits) && count <= positions.len() * 8 / bits;
        let count = volume(&shape).filter(has_positions).ok_or_else(misfit)?;
        let position = move |index: usize| read_bits(&positions, index * bits, bits);
        if share < 1 << bits && (0..count).any(|index| position(index) >= share) {
            return Err(misfit());
        }
        let choose = move |index| Some(channels.of_element(index) * share + position(index));
        table.pick(&shape, choose).ok_or_else(misfit)
    }
}

/// The number in up to 24 bits from bit `start` on, the high bits first. Zeros follow the bytes.
pub(super) fn read_bits(bytes: &[u8], start: usize, count: usize) -> usize {
    let word = std::array::from_fn(|at| bytes.get(start / 8 + at).copied().unwrap_or(0));
    (u32::from_be_bytes(word) << (start % 8) >> (32 - count)) as usize
}
