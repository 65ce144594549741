//! Numbers in a shape: the form in which constants are read, computed with and replaced.

use std::borrow::Cow;

use super::{Number, TensorType};
use crate::base::{Payload, Result, invalid, little_endian, unsupported};

/// Numbers of one type in a shape, the last dimension fastest. Cloning it copies nothing.
///
/// The elements stay in the model's file, or are computed piece by piece as they are read. So only
/// [`Array::to_vec`] and [`Array::bytes`] can take memory for all of them.
///
/// ```
/// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
/// let key = "sequential/head/MatMul".to_owned();
/// let (arrays, _skipped) = module.dequantized_arrays()?;
/// let (_, old) = arrays.iter().find(|(name, _)| *name == key).unwrap();
///
/// let doubled: Vec<f32> = old.values::<f32>()?.map(|value| 2.0 * value).collect();
/// let new = tflir::Array::from_slice(old.shape(), &doubled)?;
/// module.set_weights(&[(key, new)].into_iter().collect())?;
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    ty: TensorType,
    shape: Vec<usize>,
    /// Exactly the elements of the shape, little-endian and of whole bytes each.
    data: Payload,
}

/// A Rust type that the elements of an [`Array`] can be read as: `f32`, `f64`, an integer or `bool`.
pub trait Element: Copy + sealed::Bits {
    /// The type of an array of these.
    const TYPE: TensorType;
}

mod sealed {
    pub trait Bits {
        fn from_stored(bits: u64) -> Self;
        fn to_stored(self) -> u64;
    }
}

macro_rules! elements {
    ($($rust:ty: $ty:ident, $from:expr, $to:expr;)*) => {$(
        impl Element for $rust {
            const TYPE: TensorType = TensorType::$ty;
        }

        impl sealed::Bits for $rust {
            #[inline]
            fn from_stored(bits: u64) -> Self {
                $from(bits)
            }

            #[inline]
            fn to_stored(self) -> u64 {
                $to(self)
            }
        }
    )*};
    ($($rust:ty: $ty:ident),*) => {
        elements!($($rust: $ty, |bits| bits as $rust, |integer| integer as u64;)*);
    };
}

elements!(i8: I8, i16: I16, i32: I32, i64: I64, u8: U8, u16: U16, u32: U32, u64: U64);
elements! {
    bool: Bool, |bits| bits != 0, u64::from;
    f32: F32, |bits| f32::from_bits(bits as u32), |float: f32| u64::from(float.to_bits());
    f64: F64, f64::from_bits, f64::to_bits;
}

impl Array {
    /// An array whose little-endian `bytes` hold exactly the elements of `shape`.
    pub fn new(ty: TensorType, shape: &[usize], bytes: Vec<u8>) -> Result<Self> {
        Self::from_payload(ty, shape, bytes.into())
    }

    /// An array with a copy of `values`, which are as many as `shape` has places.
    pub fn from_slice<T: Element>(shape: &[usize], values: &[T]) -> Result<Self> {
        Self::from_bits(T::TYPE, shape, values.iter().map(|value| value.to_stored()))
    }

    /// The type of the elements. Those that a file packs, such as `INT4`, have a byte each.
    pub fn ty(&self) -> TensorType {
        self.ty
    }

    /// The dimensions.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The elements. They are borrowed from the model's file, unless they have to be computed.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.data.bytes()
    }

    /// The elements in order. It fails unless they are of the type `T`.
    pub fn values<T: Element>(&self) -> Result<impl Iterator<Item = T>> {
        if self.ty != T::TYPE {
            return Err(invalid!("the array holds {}, not {}", self.ty, T::TYPE));
        }
        Ok(self.data.chunks().flat_map(|chunk| bits_in(size_of::<T>(), chunk)).map(T::from_stored))
    }

    /// All of [`Array::values`].
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        let values = self.values()?;
        let mut all = Vec::with_capacity(self.count());
        values.for_each(|value| all.push(value));
        Ok(all)
    }

    /// This array, with floats of under 32 bits as `FLOAT32`.
    #[must_use]
    pub fn widened(&self) -> Self {
        let is_narrow = self.ty.is_float() && self.ty.size() < size_of::<f32>();
        if is_narrow { self.rounded_to(TensorType::F32) } else { self.clone() }
    }
}

/// Arrays whose type is only known at run time.
impl Array {
    pub(crate) fn from_payload(ty: TensorType, shape: &[usize], data: Payload) -> Result<Self> {
        if ty.bits() < Some(8) {
            return Err(unsupported!("an array has whole bytes for each element, unlike {ty}"));
        }
        if volume(shape).and_then(|count| count.checked_mul(ty.size())) != Some(data.len()) {
            return Err(invalid!("{} bytes do not hold {ty} in the shape {shape:?}", data.len()));
        }
        Ok(Self { ty, shape: shape.to_vec(), data })
    }

    /// An array of the low bits of each of `bits`.
    pub(crate) fn from_bits(
        ty: TensorType,
        shape: &[usize],
        bits: impl IntoIterator<Item = u64>,
    ) -> Result<Self> {
        let bytes =
            bits.into_iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(ty.size()));
        Self::new(ty, shape, bytes.collect())
    }

    /// The elements that a buffer starts with, where packed ones get a byte each. `None` if the
    /// buffer is too short, or `ty` has no fixed size.
    pub(crate) fn of_buffer(ty: TensorType, shape: &[usize], data: Payload) -> Option<Self> {
        let (count, bits) = (volume(shape)?, ty.bits()?);
        let size = ty.buffer_size(count as u64).filter(|&size| size <= data.len() as u64)? as usize;
        let data = if bits < 8 {
            data.unpack(bits, count, ty.number() == Number::Signed)
        } else if size < data.len() {
            data.converted(size, Payload::read)
        } else {
            data
        };
        Some(Self { ty: ty.unpacked(), shape: shape.to_vec(), data })
    }

    pub(crate) fn data(&self) -> &Payload {
        &self.data
    }

    pub(crate) fn count(&self) -> usize {
        self.data.len() / self.ty.size()
    }

    /// This array, with each complex number as a last dimension of two floats.
    pub(crate) fn parts(&self) -> Self {
        let Number::Complex(ty) = self.ty.number() else { return self.clone() };
        Self { ty, shape: [&self.shape[..], &[2]].concat(), data: self.data.clone() }
    }

    /// The same bytes as elements of `ty`, which has the same size.
    pub(crate) fn reinterpreted(&self, ty: TensorType) -> Self {
        debug_assert_eq!(ty.size(), self.ty.size());
        Self { ty, ..self.clone() }
    }

    /// The stored bits of each element.
    pub(crate) fn bits(&self) -> impl Iterator<Item = u64> {
        self.data.chunks().flat_map(|chunk| bits_in(self.ty.size(), chunk))
    }

    /// The elements of an array of integers or bools.
    pub(crate) fn integers(&self) -> impl Iterator<Item = i64> {
        self.bits().map(|bits| self.ty.integer(bits))
    }

    /// The elements of an array that is not complex.
    pub(crate) fn reals(&self) -> impl Iterator<Item = f64> {
        self.bits().map(|bits| self.ty.real(bits))
    }

    /// One of [`Self::reals`], or NaN beyond the last.
    pub(crate) fn real_at(&self, index: usize) -> f64 {
        bits_at(self.ty, &self.data, index).map_or(f64::NAN, |bits| self.ty.real(bits))
    }

    /// The nearest floats of type `ty`.
    pub(crate) fn rounded_to(&self, ty: TensorType) -> Self {
        let own = self.ty;
        self.map(ty, move |_, bits| ty.float_bits(own.real(bits)))
    }

    /// An array of `ty`, whose stored bits `convert` makes from the index and the stored bits of
    /// each of these elements, whenever they are read.
    pub(crate) fn map(
        &self,
        ty: TensorType,
        convert: impl Fn(usize, u64) -> u64 + Send + Sync + 'static,
    ) -> Self {
        let (source, from, to) = (self.data.clone(), self.ty.size(), ty.size());
        let data = Payload::computed(self.count() * to, move |start: usize, out: &mut [u8]| {
            let (first, end) = (start / to, (start + out.len()).div_ceil(to));
            let mut new = Vec::with_capacity((end - first) * to + 8);
            for (index, bits) in
                (first..).zip(bits_in(from, source.range(first * from, end * from)))
            {
                // A copy of a fixed size is much faster than one of `to` bytes.
                new.extend_from_slice(&convert(index, bits).to_le_bytes());
                new.truncate(new.len() - 8 + to);
            }
            out.copy_from_slice(&new[start % to..][..out.len()]);
        });
        Self { ty, shape: self.shape.clone(), data }
    }

    /// An array that has, at each index, the one of these elements that `choose` gives, or zero.
    /// `None` if no memory could hold the shape.
    pub(crate) fn pick(
        &self,
        shape: &[usize],
        choose: impl Fn(usize) -> Option<usize> + Send + Sync + 'static,
    ) -> Option<Self> {
        let (source, size) = (self.data.clone(), self.ty.size());
        let length = volume(shape)?.checked_mul(size)?;
        let data = Payload::computed(length, move |start: usize, out: &mut [u8]| {
            let (first, end) = (start / size, (start + out.len()).div_ceil(size));
            let mut whole = vec![0; (end - first) * size];
            for (index, element) in (first..).zip(whole.chunks_mut(size)) {
                if let Some(chosen) = choose(index) {
                    source.read(chosen * size, element);
                }
            }
            out.copy_from_slice(&whole[start % size..][..out.len()]);
        });
        Some(Self { ty: self.ty, shape: shape.to_vec(), data })
    }
}

/// The number of elements in a shape, unless it overflows.
pub fn volume(shape: &[usize]) -> Option<usize> {
    shape.iter().copied().try_fold(1, usize::checked_mul)
}

/// The stored bits of each element of `size` bytes.
#[inline]
pub fn bits_in(size: usize, bytes: Cow<'_, [u8]>) -> impl Iterator<Item = u64> {
    (0..bytes.len() / size).map(move |index| little_endian::read(&bytes[index * size..][..size]))
}

/// The stored bits of one element of a buffer, if it is there and takes one to eight bytes.
pub fn bits_at(ty: TensorType, data: &Payload, index: usize) -> Option<u64> {
    let size = ty.bits().filter(|bits| (8..=64).contains(bits))? / 8;
    let mut bytes = [0; 8];
    (index < data.len() / size).then(|| {
        data.read(index * size, &mut bytes[..size]);
        u64::from_le_bytes(bytes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reals(ty: TensorType, count: usize, buffer: &[u8]) -> Vec<f64> {
        Array::of_buffer(ty, &[count], buffer.to_vec().into()).unwrap().parts().reals().collect()
    }

    #[test]
    fn packed_numbers_start_in_the_lowest_bits() {
        assert_eq!(reals(TensorType::I4, 3, &[0x7F, 0x08]), [-1.0, 7.0, -8.0]);
        assert_eq!(reals(TensorType::U4, 2, &[0x7F]), [15.0, 7.0]);
        assert_eq!(reals(TensorType::I2, 4, &[0b11_10_01_00]), [0.0, 1.0, -2.0, -1.0]);
    }

    #[test]
    fn wide_numbers_are_little_endian_and_a_stray_byte_is_left() {
        assert_eq!(reals(TensorType::F16, 1, &[0x00, 0xC0, 0x55]), [-2.0]);
        assert_eq!(reals(TensorType::U64, 1, &[0xFF; 8]), [u64::MAX as f64]);
        let complex = [1.5f32, -0.25].map(f32::to_le_bytes).concat();
        assert_eq!(reals(TensorType::Complex64, 1, &complex), [1.5, -0.25]);
    }

    #[test]
    fn values_come_back_in_their_own_type_only() {
        let array = Array::from_slice(&[2], &[-3i16, 258]).unwrap();
        assert_eq!(*array.bytes(), [0xFD, 0xFF, 2, 1]);
        assert_eq!(array.to_vec::<i16>().unwrap(), [-3, 258]);
        assert!(array.to_vec::<u16>().is_err());
        assert!(Array::from_slice(&[3], &[1f32, 2.0]).is_err());
    }

    #[test]
    fn a_mapped_array_can_be_read_from_the_middle_of_an_element() {
        let bytes = Array::from_slice(&[3], &[1u8, 2, 3]).unwrap();
        let words = bytes.map(TensorType::U16, |index, bits| (index as u64) << 8 | bits);
        assert_eq!(*words.data.range(1, 5), [0, 2, 1, 3]);
    }
}
