//! Reads the data of a constant as numbers, a chunk at a time.

use super::{Number, TensorType};
use crate::base::{little_endian, packed};

/// How numbers are packed in a buffer. A complex element is two of them.
///
/// No number straddles two of a payload's chunks, so each chunk can be read alone.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    ty: TensorType,
    bits: usize,
    per_element: u64,
}

impl Numbers {
    /// `None` for strings, resources and variants.
    pub fn of(element: TensorType) -> Option<Self> {
        let (ty, per_element) = match element.number() {
            Number::Complex(part) => (part, 2),
            _ => (element, 1),
        };
        Some(Self { ty, bits: ty.bits()?, per_element })
    }

    /// The multiple of bytes that a processor wants each number to start at.
    pub fn alignment(self) -> usize {
        self.bits.div_ceil(8)
    }

    /// How many numbers make up `elements` elements.
    pub fn in_elements(self, elements: u64) -> u64 {
        elements.saturating_mul(self.per_element)
    }

    /// How many whole numbers fit in `bytes` bytes.
    pub fn in_bytes(self, bytes: usize) -> u64 {
        (bytes as u64).saturating_mul(8) / self.bits as u64
    }

    /// The stored bits of each number in `chunk`. Padding in the last byte counts as numbers too.
    pub fn stored(self, chunk: &[u8]) -> impl Iterator<Item = u64> {
        chunk.chunks_exact(self.alignment()).flat_map(move |bytes| {
            let word = little_endian::read(bytes);
            (0..8).step_by(self.bits).map(move |start| packed::get(word, self.bits, start))
        })
    }

    /// The number that `stored` bits stand for, rounded if it is an integer beyond 2^53.
    pub fn value(self, stored: u64) -> f64 {
        match self.ty.number() {
            Number::Float { .. } => self.ty.float(stored),
            Number::Signed => self.ty.integer(stored) as f64,
            _ => stored as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(ty: TensorType, chunk: &[u8]) -> Vec<f64> {
        let numbers = Numbers::of(ty).unwrap();
        numbers.stored(chunk).map(|stored| numbers.value(stored)).collect()
    }

    #[test]
    fn packed_numbers_start_in_the_lowest_bits() {
        assert_eq!(values(TensorType::I4, &[0x7F, 0x08]), [-1.0, 7.0, -8.0, 0.0]);
        assert_eq!(values(TensorType::U4, &[0x7F]), [15.0, 7.0]);
        assert_eq!(values(TensorType::I2, &[0b11_10_01_00]), [0.0, 1.0, -2.0, -1.0]);
    }

    #[test]
    fn wide_numbers_are_little_endian_and_a_stray_byte_is_left() {
        assert_eq!(values(TensorType::F16, &[0x00, 0xC0, 0x55]), [-2.0]);
        assert_eq!(values(TensorType::I64, &(-3i64).to_le_bytes()), [-3.0]);
        assert_eq!(values(TensorType::U64, &[0xFF; 8]), [u64::MAX as f64]);
        let complex = [1.5f32, -0.25].map(f32::to_le_bytes).concat();
        assert_eq!(values(TensorType::Complex64, &complex), [1.5, -0.25]);
    }
}
