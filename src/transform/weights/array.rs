//! Numbers of whole bytes each, in a shape.

use super::constant::is_narrow_float;
use crate::base::Payload;
use crate::model::{Numbers, TensorType};

/// The data holds exactly the elements of the shape, which are real numbers of whole bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightArray {
    pub ty: TensorType,
    pub shape: Vec<u64>,
    pub data: Payload,
}

/// The bytes that one element takes.
pub fn size_of(ty: TensorType) -> usize {
    ty.bits().unwrap_or(8).div_ceil(8)
}

impl WeightArray {
    pub fn from_stored(ty: TensorType, shape: Vec<u64>, stored: impl Iterator<Item = u64>) -> Self {
        let bytes = stored.flat_map(|stored| stored.to_le_bytes().into_iter().take(size_of(ty)));
        Self { ty, shape, data: bytes.collect::<Vec<_>>().into() }
    }

    pub fn len(&self) -> usize {
        self.data.len() / size_of(self.ty)
    }

    /// The number that an element's stored bits stand for.
    pub fn value(&self) -> impl Fn(u64) -> f64 + Copy + use<> {
        let numbers = Numbers::of(self.ty);
        move |stored| numbers.map_or(f64::NAN, |numbers| numbers.value(stored))
    }

    /// The element at `index`, which must exist.
    pub fn get(&self, index: usize) -> f64 {
        let mut bytes = [0; 8];
        self.data.read(index * size_of(self.ty), &mut bytes[..size_of(self.ty)]);
        self.value()(u64::from_le_bytes(bytes))
    }

    /// How many elements pass `test`, which gets the index and the stored bits of each.
    pub fn count(&self, test: impl Fn(usize, u64) -> bool) -> usize {
        let (mut first, mut count) = (0, 0);
        for chunk in self.data.chunks() {
            let elements = (first..).zip(stored(self.ty, &chunk));
            count += elements.filter(|&(index, stored)| test(index, stored)).count();
            first += chunk.len() / size_of(self.ty);
        }
        count
    }

    /// The same values as 32-bit floats, if they are narrower floats.
    pub fn widened(&self) -> Option<Self> {
        let value = self.value();
        let widen = move |_, bits| TensorType::F32.float_bits(value(bits));
        is_narrow_float(self.ty).then(|| self.map(TensorType::F32, widen))
    }

    /// An array of `ty` whose stored bits `convert` makes from these, whenever they are read.
    pub fn map(
        &self,
        ty: TensorType,
        convert: impl Fn(usize, u64) -> u64 + Send + Sync + 'static,
    ) -> Self {
        let (source, from, to) = (self.clone(), size_of(self.ty), size_of(ty));
        let data = Payload::computed(self.len() * to, move |start: usize, out: &mut [u8]| {
            let (first, end) = (start / to, (start + out.len()).div_ceil(to));
            let old = source.data.range(first * from, end * from);
            let mut new = Vec::with_capacity((end - first) * to + 8);
            for (index, stored) in (first..).zip(stored(source.ty, &old)) {
                // A copy of a fixed size is much faster than one of `to` bytes.
                new.extend_from_slice(&convert(index, stored).to_le_bytes());
                new.truncate(new.len() - 8 + to);
            }
            out.copy_from_slice(&new[start % to..][..out.len()]);
        });
        Self { ty, shape: self.shape.clone(), data }
    }

    /// The data of `count` elements: for each index, the one of these that `choose` gives, or zero.
    pub fn pick(
        &self,
        count: usize,
        choose: impl Fn(usize) -> Option<usize> + Send + Sync + 'static,
    ) -> Payload {
        let (data, size) = (self.data.clone(), size_of(self.ty));
        Payload::computed(count * size, move |start: usize, out: &mut [u8]| {
            let (first, end) = (start / size, (start + out.len()).div_ceil(size));
            let mut whole = vec![0; (end - first) * size];
            for (index, element) in (first..).zip(whole.chunks_mut(size)) {
                if let Some(chosen) = choose(index) {
                    data.read(chosen * size, element);
                }
            }
            out.copy_from_slice(&whole[start % size..][..out.len()]);
        })
    }
}

fn stored(ty: TensorType, chunk: &[u8]) -> impl Iterator<Item = u64> {
    Numbers::of(ty).into_iter().flat_map(move |numbers| numbers.stored(chunk))
}

#[test]
fn a_mapped_array_can_be_read_from_the_middle_of_an_element() {
    let bytes = WeightArray::from_stored(TensorType::U8, vec![3], [1, 2, 3].into_iter());
    let words = bytes.map(TensorType::U16, |index, stored| (index as u64) << 8 | stored);
    assert_eq!(*words.data.range(1, 5), [0, 2, 1, 3]);
}
