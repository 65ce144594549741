//! What a tensor holds while a model runs.

use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;
use half::{bf16, f16};
use smallvec::SmallVec;

use crate::base::{Bytes, Payload, Result, invalid, unsupported};
use crate::model::{TensorType, strings};

pub type Shape = SmallVec<[usize; 4]>;

/// A Rust number that the elements of a tensor can be read as.
pub trait Element: Pod + PartialOrd + Send + Sync {
    const TYPE: TensorType;
}

macro_rules! elements {
    ($($number:ty => $ty:ident),*) => {
        $(impl Element for $number { const TYPE: TensorType = TensorType::$ty; })*
    };
}

elements!(
    i8 => I8, i16 => I16, i32 => I32, i64 => I64, u8 => U8, u16 => U16, u32 => U32, u64 => U64,
    f16 => F16, bf16 => Bf16, f32 => F32, f64 => F64
);

/// Elements in a shape, the last dimension fastest. Cloning it copies no elements.
///
/// Each element has at least a byte: `INT4` is held as `INT8`, and a bool is a `u8` of 0 or 1.
/// Strings are laid out as in a file.
#[derive(Clone)]
pub struct Value {
    ty: TensorType,
    shape: Shape,
    /// Aligned for `ty`.
    memory: Arc<dyn Memory>,
}

trait Memory: Send + Sync {
    fn bytes(&self) -> &[u8];

    /// `None` for a part of a file.
    fn bytes_mut(&mut self) -> Option<&mut [u8]>;
}

impl<T: Pod + Send + Sync> Memory for Vec<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }

    fn bytes_mut(&mut self) -> Option<&mut [u8]> {
        Some(bytemuck::cast_slice_mut(self))
    }
}

impl Memory for Bytes {
    fn bytes(&self) -> &[u8] {
        self
    }

    fn bytes_mut(&mut self) -> Option<&mut [u8]> {
        None
    }
}

/// Making one.
impl Value {
    /// `elements` must fill `shape`.
    pub fn new<T: Element>(shape: &[usize], elements: Vec<T>) -> Self {
        Self::from_words(T::TYPE, shape, elements)
    }

    /// Elements of `ty`, given as any numbers that are as strictly aligned, such as `u8` for bools.
    pub fn from_words<T: Pod + Send + Sync>(
        ty: TensorType,
        shape: &[usize],
        words: Vec<T>,
    ) -> Self {
        debug_assert_eq!(size_of_val(&words[..]), shape.iter().product::<usize>() * width(ty));
        Self { ty, shape: shape.into(), memory: Arc::new(words) }
    }

    /// Elements as a file stores them, with at least a byte for each. They are only copied if they
    /// are not aligned.
    pub fn from_payload(ty: TensorType, shape: &[usize], data: &Payload) -> Result<Self> {
        let misfit = || invalid!("{} bytes do not hold {ty} in the shape {shape:?}", data.len());
        let count = shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size));
        if ty == TensorType::String {
            let bytes = data.bytes();
            let strings = strings::decode(&bytes).filter(|all| Some(all.len()) == count);
            return Self::from_strings(shape, &strings.ok_or_else(misfit)?);
        }
        if ty.bits() < Some(8) {
            return Err(unsupported!("{ty} has no whole bytes for each element"));
        }
        if count.and_then(|count| count.checked_mul(width(ty))) != Some(data.len()) {
            return Err(misfit());
        }
        if ty == TensorType::Bool {
            let bools = data.bytes().iter().map(|&byte| u8::from(byte != 0)).collect();
            return Ok(Self::from_words::<u8>(ty, shape, bools));
        }
        let is_aligned = |bytes: &&Bytes| bytes.as_ptr().addr().is_multiple_of(width(ty).min(8));
        if let Some(bytes) = data.as_plain().filter(is_aligned) {
            return Ok(Self { ty, shape: shape.into(), memory: Arc::new(bytes.clone()) });
        }
        let mut value = Self::zeros(ty, shape);
        data.read(0, value.words_mut());
        Ok(value)
    }

    /// `strings` must fill `shape`.
    pub fn from_strings(shape: &[usize], strings: &[impl AsRef<[u8]>]) -> Result<Self> {
        let memory = Arc::new(strings::encode(strings)?);
        Ok(Self { ty: TensorType::String, shape: shape.into(), memory })
    }

    /// Numbers with all bits clear.
    pub fn zeros(ty: TensorType, shape: &[usize]) -> Self {
        let size = shape.iter().product::<usize>() * width(ty);
        match width(ty) {
            1 => Self::from_words(ty, shape, vec![0_u8; size]),
            2 => Self::from_words(ty, shape, vec![0_u16; size / 2]),
            4 => Self::from_words(ty, shape, vec![0_u32; size / 4]),
            _ => Self::from_words(ty, shape, vec![0_u64; size / 8]),
        }
    }

    /// The same elements in `shape`, which must have as many.
    pub fn reshaped(self, shape: &[usize]) -> Self {
        debug_assert_eq!(shape.iter().product::<usize>(), self.count());
        Self { shape: shape.into(), ..self }
    }
}

/// Reading and changing it.
impl Value {
    pub fn ty(&self) -> TensorType {
        self.ty
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    /// The size of its elements.
    pub fn bytes(&self) -> usize {
        self.memory.bytes().len()
    }

    /// The elements, if they are of type `T`.
    pub fn elements<T: Element>(&self) -> Result<&[T]> {
        if self.ty != T::TYPE {
            return Err(invalid!("a tensor is {}, but must be {}", self.ty, T::TYPE));
        }
        Ok(self.words())
    }

    /// The bits of the elements, as numbers that are at most as wide. `u8` always fits.
    pub fn words<T: Pod>(&self) -> &[T] {
        match self.memory.bytes() {
            [] => &[],
            bytes => bytemuck::cast_slice(bytes),
        }
    }

    /// [`Self::words`], to change. They are copied first if anything else refers to them.
    pub fn words_mut<T: Pod>(&mut self) -> &mut [T] {
        if !self.is_unshared() {
            let mut copy = Self::zeros(self.ty, &self.shape);
            copy.words_mut::<u8>().copy_from_slice(self.words());
            *self = copy;
        }
        match Arc::get_mut(&mut self.memory).and_then(Memory::bytes_mut) {
            None | Some([]) => &mut [],
            Some(bytes) => bytemuck::cast_slice_mut(bytes),
        }
    }

    /// Whether [`Self::words_mut`] would copy nothing.
    pub fn is_unshared(&mut self) -> bool {
        Arc::get_mut(&mut self.memory).and_then(Memory::bytes_mut).is_some()
    }

    /// The elements, if they are strings.
    pub fn strings(&self) -> Result<Vec<&[u8]>> {
        let strings = (self.ty == TensorType::String).then(|| strings::decode(self.words()));
        strings.flatten().ok_or_else(|| invalid!("a tensor is {}, but must be STRING", self.ty))
    }

    /// The bytes of the elements. They are only copied when they are read.
    pub fn to_payload(&self) -> Payload {
        let memory = Arc::clone(&self.memory);
        Payload::computed(memory.bytes().len(), move |start: usize, out: &mut [u8]| {
            out.copy_from_slice(&memory.bytes()[start..][..out.len()]);
        })
    }
}

/// The bytes that a [`Value`] has for one number of `ty`.
pub fn width(ty: TensorType) -> usize {
    ty.bits().unwrap_or(8).div_ceil(8)
}

/// Values are equal if their bits are.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        (self.ty, &self.shape, self.words::<u8>()) == (other.ty, &other.shape, other.words())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {:?}", self.ty, self.shape, self.to_payload())
    }
}
