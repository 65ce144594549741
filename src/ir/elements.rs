//! The value of a constant tensor.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::Type;
use crate::base::{Payload, Result, invalid, limits};
use crate::model::{Array, TensorType};

/// A tensor's worth of elements, held as a `.tflite` buffer holds them. Cloning copies nothing.
///
/// Numbers are little-endian, and those narrower than a byte are packed. An imported constant has
/// whatever bytes its file has, even if they do not fit its type.
#[derive(Clone, Debug)]
pub struct Elements {
    ty: Type,
    pub(crate) data: Payload,
    pub(crate) form: ElementsForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElementsForm {
    Dense,
    /// Known to be one element over and over, so that nobody needs to scan it.
    Splat,
    /// Left out of the text, so that there is nothing to export.
    Elided,
}

impl Elements {
    pub(crate) const MODEST_SPLAT: usize = limits::ATTRIBUTE_SPLAT_BYTES.max as usize;

    /// Elements of type `ty`, which must have a static shape that `bytes` fit.
    pub fn new(ty: Type, bytes: Vec<u8>) -> Result<Self> {
        let elements = Self::unchecked(ty, bytes.into());
        let fits = match elements.ty.storage() {
            Some(TensorType::String) => elements.strings().is_some(),
            _ => elements.fits(),
        };
        if fits {
            return Ok(elements);
        }
        match elements.ty.element_count() {
            Some(count) => {
                Err(invalid!("{} bytes do not hold {count} elements", elements.data.len()))
            }
            None => Err(invalid!("a constant needs a tensor type with a static shape")),
        }
    }

    /// A tensor of `FLOAT32`.
    pub fn from_f32(shape: &[i32], values: &[f32]) -> Result<Self> {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self::new(Type::tensor(TensorType::F32, shape), bytes)
    }

    /// A tensor of `INT32`.
    pub fn from_i32(shape: &[i32], values: &[i32]) -> Result<Self> {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self::new(Type::tensor(TensorType::I32, shape), bytes)
    }

    pub(crate) fn unchecked(ty: Type, data: Payload) -> Self {
        Self { ty, data, form: ElementsForm::Dense }
    }

    /// Elements from data with at least a byte for each.
    pub(crate) fn from_unpacked(ty: Type, data: Payload) -> Self {
        match ty.storage().and_then(TensorType::bits) {
            Some(bits @ ..8) => Self::unchecked(ty, data.pack(bits)),
            _ => Self::unchecked(ty, data),
        }
    }

    /// Elements of whole bytes each, given by their stored bits.
    pub(crate) fn from_raw(
        storage: TensorType,
        shape: &[i32],
        raw: impl IntoIterator<Item = i64>,
    ) -> Self {
        let size = storage.bits().unwrap_or(0) / 8;
        let bytes: Vec<u8> =
            raw.into_iter().flat_map(|raw| raw.to_le_bytes().into_iter().take(size)).collect();
        Self::unchecked(Type::tensor(storage, shape), bytes.into())
    }

    /// A tensor of type `ty` that repeats `element`. An element of under 8 bits is given as a byte.
    pub(crate) fn splat(ty: Type, element: Vec<u8>) -> Result<Self> {
        if ty.storage().and_then(TensorType::bits).is_none() {
            return Err(invalid!("a splat needs elements of a fixed size"));
        }
        let size = ty.element_count().and_then(|count| count.checked_mul(element.len() as u64));
        let size = size.ok_or_else(|| limits::SPLAT_BYTES.exceeded())?;
        limits::SPLAT_BYTES.check(size)?;
        Ok(Self {
            form: ElementsForm::Splat,
            ..Self::from_unpacked(ty, Payload::repeat(element, size as usize))
        })
    }

    /// The same data, read as another type.
    pub(crate) fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    /// The tensor type.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// The bytes of the buffer. They are borrowed, unless they have to be decoded from text.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.data.bytes()
    }

    /// Whether the elements have a fixed size, and the data holds exactly all of them.
    pub(crate) fn fits(&self) -> bool {
        self.form != ElementsForm::Elided && self.ty.buffer_size() == Some(self.data.len() as u64)
    }

    /// Whether the data is safe to read all at once. One line of text can claim a splat of
    /// gigabytes.
    pub(crate) fn is_modest(&self) -> bool {
        self.form == ElementsForm::Dense
            || self.form == ElementsForm::Splat && self.data.len() <= Self::MODEST_SPLAT
    }

    /// The elements as one list, if the data [fits](Self::fits).
    fn list(&self) -> Option<Array> {
        let count = self.ty.element_count().filter(|_| self.fits())?;
        Array::of_buffer(self.ty.storage()?, &[count.try_into().ok()?], self.data.clone())
    }

    /// The data with at least a byte for each element. It must [fit](Self::fits).
    pub(crate) fn unpacked(&self) -> Payload {
        self.list().map_or_else(|| self.data.clone(), |list| list.data().clone())
    }

    /// The stored bits of each element, for a small tensor of numbers up to 64 bits wide.
    pub(crate) fn raw(&self) -> Option<Vec<u64>> {
        let list = self.list().filter(|list| list.ty().size() <= 8 && self.is_modest())?;
        Some(list.bits().collect())
    }

    /// The values of a small tensor of integers or bools.
    pub(crate) fn integers(&self) -> Option<Vec<i64>> {
        let storage = self.ty.storage().filter(|&ty| ty.is_integer() || ty == TensorType::Bool)?;
        Some(self.raw()?.into_iter().map(|raw| storage.integer(raw)).collect())
    }

    /// The elements of a string tensor, if its data is sound and has the right count.
    pub(crate) fn strings(&self) -> Option<Vec<Vec<u8>>> {
        let count = self.ty.element_count()?;
        if self.data.is_empty() {
            return (count == 0).then(Vec::new);
        }
        let bytes = self.bytes();
        let strings = crate::model::strings::decode(&bytes)?;
        (strings.len() as u64 == count).then(|| strings.into_iter().map(<[u8]>::to_vec).collect())
    }
}

impl PartialEq for Elements {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.data == other.data
    }
}

impl Eq for Elements {}

impl Hash for Elements {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ty.hash(state);
    }
}
