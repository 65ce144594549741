//! Weights and other bulk data, left in whatever form they came in until someone reads them.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use super::bytes::Bytes;
use super::digest::{Digest, Fingerprint};
use super::{packed, parallel};

/// The size of the pieces in which a payload is read. A piece stays in the cache between being
/// decoded and being used. Changing the size would change the fingerprints that texts store.
pub const CHUNK: usize = 256 << 10;

/// A run of bytes as a `.tflite` file stores them. Cloning it copies nothing.
#[derive(Clone)]
pub struct Payload(PayloadRepr);

#[derive(Clone)]
enum PayloadRepr {
    Plain(Bytes),
    Computed(Arc<Computed>),
}

struct Computed {
    len: usize,
    /// Whether every chunk but the last is like the first, so that few need to be read.
    is_splat: bool,
    recipe: Box<dyn Recipe>,
}

/// Produces any part of a payload on demand.
pub trait Recipe: Send + Sync + 'static {
    /// Fills `out` with the bytes from `start` on. The range lies inside the payload.
    fn read(&self, start: usize, out: &mut [u8]);
}

impl<F: Fn(usize, &mut [u8]) + Send + Sync + 'static> Recipe for F {
    fn read(&self, start: usize, out: &mut [u8]) {
        self(start, out);
    }
}

impl Payload {
    pub fn computed(len: usize, recipe: impl Recipe) -> Self {
        Self::with_recipe(len, false, recipe)
    }

    /// A payload that `recipe` makes of this one, element by element.
    pub fn converted(
        self,
        len: usize,
        recipe: impl Fn(&Self, usize, &mut [u8]) + Send + Sync + 'static,
    ) -> Self {
        let is_splat = self.is_splat();
        Self::with_recipe(len, is_splat, move |start: usize, out: &mut [u8]| {
            recipe(&self, start, out)
        })
    }

    fn with_recipe(len: usize, is_splat: bool, recipe: impl Recipe) -> Self {
        Self(PayloadRepr::Computed(Arc::new(Computed { len, is_splat, recipe: Box::new(recipe) })))
    }

    /// The bytes that `digits` spell. The caller has checked that they are pairs of hex digits.
    pub fn from_hex(digits: Bytes) -> Self {
        Self::computed(digits.len() / 2, move |start: usize, out: &mut [u8]| {
            // This fails only if the mapped file was changed, and then no content is right.
            let _ = const_hex::decode_to_slice(&digits[2 * start..][..2 * out.len()], out);
        })
    }

    /// `pattern`, which is not empty, over and over for `len` bytes.
    pub fn repeat(pattern: Vec<u8>, len: usize) -> Self {
        let is_splat = CHUNK.is_multiple_of(pattern.len());
        Self::with_recipe(len, is_splat, move |start: usize, out: &mut [u8]| {
            let mut filled = pattern.len().min(out.len());
            for (offset, byte) in out[..filled].iter_mut().enumerate() {
                *byte = pattern[(start + offset) % pattern.len()];
            }
            while filled < out.len() {
                let count = filled.min(out.len() - filled);
                out.copy_within(..count, filled);
                filled += count;
            }
        })
    }

    /// Takes the low `bits` of each byte and packs them, the first into the lowest place.
    pub fn pack(self, bits: usize) -> Self {
        let per_byte = 8 / bits;
        let len = self.len().div_ceil(per_byte);
        self.converted(len, move |source, start, out| {
            let end = source.len().min((start + out.len()) * per_byte);
            let elements = source.range((start * per_byte).min(end), end);
            for (byte, group) in out.iter_mut().zip(elements.chunks(per_byte)) {
                *byte = packed::join(group, bits);
            }
        })
    }

    /// The reverse of [`Self::pack`], for the first `count` elements, which must exist.
    pub fn unpack(self, bits: usize, count: usize, is_signed: bool) -> Self {
        let per_byte = 8 / bits;
        Self::computed(count, move |start: usize, out: &mut [u8]| {
            let bytes = self.range(start / per_byte, (start + out.len()).div_ceil(per_byte));
            for (index, byte) in (start % per_byte..).zip(out) {
                let bit = index * bits;
                let stored = packed::get(bytes[bit / 8].into(), bits, bit % 8);
                *byte = if is_signed { packed::signed(stored, bits) as u8 } else { stored as u8 };
            }
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            PayloadRepr::Plain(bytes) => bytes.len(),
            PayloadRepr::Computed(computed) => computed.len,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the payload is known to repeat one element. It then takes no memory, however long.
    pub fn is_splat(&self) -> bool {
        matches!(&self.0, PayloadRepr::Computed(computed) if computed.is_splat)
    }

    /// The bytes, if they are stored and need not be computed.
    pub fn as_plain(&self) -> Option<&Bytes> {
        match &self.0 {
            PayloadRepr::Plain(bytes) => Some(bytes),
            PayloadRepr::Computed(_) => None,
        }
    }

    /// All the bytes as a shared handle. A computed payload is computed in full for this.
    pub fn to_plain(&self) -> Bytes {
        self.as_plain().cloned().unwrap_or_else(|| self.bytes().into_owned().into())
    }

    /// Fills `out` with the bytes from `start` on. The range must lie inside the payload.
    pub fn read(&self, start: usize, out: &mut [u8]) {
        match &self.0 {
            PayloadRepr::Plain(bytes) => out.copy_from_slice(&bytes[start..][..out.len()]),
            PayloadRepr::Computed(computed) => computed.recipe.read(start, out),
        }
    }

    /// The bytes from `start` to `end`, which must lie inside the payload.
    pub fn range(&self, start: usize, end: usize) -> Cow<'_, [u8]> {
        if let Some(bytes) = self.as_plain() {
            return Cow::Borrowed(&bytes[start..end]);
        }
        let mut out = vec![0; end - start];
        self.read(start, &mut out);
        Cow::Owned(out)
    }

    /// All the bytes at once. For weights, prefer [`Self::chunks`].
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.range(0, self.len())
    }

    /// The bytes in pieces of [`CHUNK`], so that no element of a tensor is split.
    pub fn chunks(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        let len = self.len();
        (0..len).step_by(CHUNK).map(move |start| self.range(start, len.min(start + CHUNK)))
    }

    /// A fingerprint of the content, taken on all cores.
    pub fn fingerprint(&self) -> Fingerprint {
        let part = |part: Range<usize>| {
            Digest::default().bytes(&self.range(part.start, part.end)).finish().0 as i64
        };
        let ranges: Vec<_> = parallel::ranges(self.len(), CHUNK).collect();
        let parts = match &ranges[..] {
            [first, .., last] if self.is_splat() => {
                [vec![part(first.clone()); ranges.len() - 1], vec![part(last.clone())]].concat()
            }
            _ => parallel::map(ranges, self.len() > 16 * CHUNK, part),
        };
        Digest::default().numbers(parts).finish()
    }

    /// A key that is equal for clones and for handles on the same range. No data is read for it.
    pub fn identity(&self) -> (usize, usize) {
        match &self.0 {
            PayloadRepr::Plain(bytes) => (bytes.as_ptr().addr(), bytes.len()),
            PayloadRepr::Computed(computed) => (Arc::as_ptr(computed).addr(), computed.len),
        }
    }
}

impl Default for Payload {
    fn default() -> Self {
        Bytes::default().into()
    }
}

impl From<Bytes> for Payload {
    fn from(bytes: Bytes) -> Self {
        Self(PayloadRepr::Plain(bytes))
    }
}

impl From<Vec<u8>> for Payload {
    fn from(bytes: Vec<u8>) -> Self {
        Bytes::from(bytes).into()
    }
}

impl PartialEq for Payload {
    fn eq(&self, other: &Self) -> bool {
        let len = self.len();
        let agree = |start, end| self.range(start, end) == other.range(start, end);
        if len != other.len() {
            false
        } else if len == 0 || self.identity() == other.identity() {
            true
        } else if len > CHUNK && self.is_splat() && other.is_splat() {
            agree(0, CHUNK) && agree(len - CHUNK, len)
        } else {
            self.chunks().eq(other.chunks())
        }
    }
}

impl Eq for Payload {}

impl Hash for Payload {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.chunks().for_each(|chunk| state.write(&chunk));
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} bytes: {:02x?}>", self.len(), self.range(0, self.len().min(16)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_puts_the_first_element_lowest_and_pads_with_zero() {
        let packed = Payload::from(vec![0x01, 0xFE, 0x03]).pack(4);
        assert_eq!(*packed.bytes(), [0xE1, 0x03]);
        assert_eq!(*packed.unpack(4, 3, true).range(1, 3), [0xFE, 0x03]);
    }

    #[test]
    fn a_pattern_repeats_from_any_offset() {
        assert_eq!(*Payload::repeat(vec![1, 2, 3], 9).range(2, 9), [3, 1, 2, 3, 1, 2, 3]);
    }

    #[test]
    fn a_splat_compares_like_its_bytes() {
        let splat = |element| Payload::repeat(vec![element], 6 * CHUNK + 1).pack(4);
        let plain = Payload::from(splat(3).bytes().into_owned());
        assert_eq!((splat(3), splat(3).fingerprint()), (splat(3), plain.fingerprint()));
        assert_ne!(splat(3), Payload::repeat(vec![0x33], plain.len()));
    }

    #[test]
    fn equality_is_by_content() {
        let hex = Payload::from_hex(b"01fF".to_vec().into());
        assert_eq!(hex, Payload::from(vec![1, 255]));
        assert_ne!(hex, Payload::from(vec![1, 254]));
    }
}
