//! The types of values.

use std::fmt;
use std::sync::Arc;

use crate::base::{ByteString, Result, invalid, limits};
use crate::model::{Dimensions, F32, Quantization, TensorType};

/// The type of a value: nearly always a tensor. Cloning it copies nothing.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Type(Option<Arc<TypeKind>>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeKind {
    None,
    /// The token by which a `tfl.control_node` orders operations.
    Control,
    /// An element on its own, as an attribute may name it.
    Scalar(ElementRepr),
    /// A tensor, whose rank is unknown if it has no shape.
    Tensor(Option<Dimensions>, ElementRepr),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ElementRepr {
    Plain(TensorType),
    Uniform(Uniform),
    /// A float with the range that calibration saw.
    Calibrated {
        expressed: TensorType,
        min: F32,
        max: F32,
    },
    /// A variant or a resource, with the types of what it holds.
    Handle(TensorType, Arc<[Type]>),
    /// A type that a file has no exact name for, such as `!tf_type.quint8`, and what stores it.
    Named(ByteString, Option<TensorType>),
}

/// Integers that stand for `scale * (stored - zero_point)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Uniform {
    pub storage: TensorType,
    pub range: (i64, i64),
    pub expressed: TensorType,
    pub per_axis: bool,
    /// It has one zero point for each scale, and a dimension. Its other fields are empty.
    pub parameters: Arc<Quantization>,
}

impl ElementRepr {
    pub fn storage(&self) -> Option<TensorType> {
        match *self {
            Self::Plain(storage)
            | Self::Uniform(Uniform { storage, .. })
            | Self::Calibrated { expressed: storage, .. }
            | Self::Handle(storage, _) => Some(storage),
            Self::Named(_, storage) => storage,
        }
    }
}

impl Type {
    /// The size of a dimension that is known only at run time.
    pub const DYNAMIC: i32 = -1;

    pub(crate) fn new(kind: TypeKind) -> Self {
        Self((kind != TypeKind::None).then(|| Arc::new(kind)))
    }

    /// The type of an optional argument that is left out.
    pub fn none() -> Self {
        Self(None)
    }

    /// A tensor of known rank. Any negative size is [`Type::DYNAMIC`].
    pub fn tensor(element: TensorType, shape: &[i32]) -> Self {
        let shape = shape.iter().map(|&size| size.max(Self::DYNAMIC)).collect();
        Self::new(TypeKind::Tensor(Some(shape), ElementRepr::Plain(element)))
    }

    /// A tensor of unknown rank.
    pub fn unranked(element: TensorType) -> Self {
        Self::new(TypeKind::Tensor(None, ElementRepr::Plain(element)))
    }

    /// An element type on its own, for attributes such as `key_dtype`.
    pub fn scalar(element: TensorType) -> Self {
        Self::new(TypeKind::Scalar(ElementRepr::Plain(element)))
    }

    /// This tensor of integers with one scale and zero point, or one for each index of `dimension`.
    pub fn quantized(&self, parameters: &[(f32, i64)], dimension: Option<u32>) -> Result<Self> {
        let Some(storage) = self.storage().filter(|storage| storage.is_integer()) else {
            return Err(invalid!("only integers can be quantized"));
        };
        if parameters.is_empty() || dimension.is_none() && parameters.len() > 1 {
            return Err(invalid!("{} scales need a dimension to run along", parameters.len()));
        }
        limits::RANK.check(dimension.unwrap_or(0))?;
        let parameters = Arc::new(Quantization {
            scale: parameters.iter().map(|&(scale, _)| F32(scale)).collect(),
            zero_point: parameters.iter().map(|&(_, zero_point)| zero_point).collect(),
            dimension: dimension.unwrap_or(0) as i32,
            ..Quantization::default()
        });
        let (range, expressed, per_axis) = (storage.range(), TensorType::F32, dimension.is_some());
        Ok(self.with_element(ElementRepr::Uniform(Uniform {
            storage,
            range,
            expressed,
            per_axis,
            parameters,
        })))
    }

    #[inline]
    pub(crate) fn kind(&self) -> &TypeKind {
        self.0.as_deref().unwrap_or(&TypeKind::None)
    }

    /// Equal for clones, and cheaper to hash than the type.
    #[inline]
    pub(crate) fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |kind| Arc::as_ptr(kind).addr())
    }

    /// Whether this is [`Type::none`].
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// Whether this is a tensor, of known rank or not.
    pub fn is_tensor(&self) -> bool {
        matches!(self.kind(), TypeKind::Tensor(..))
    }

    /// The dimensions of a tensor of known rank.
    #[inline]
    pub fn shape(&self) -> Option<&[i32]> {
        match self.kind() {
            TypeKind::Tensor(shape, _) => shape.as_deref(),
            _ => None,
        }
    }

    /// The number of elements of a tensor whose dimensions are all known, unless it overflows.
    pub fn element_count(&self) -> Option<u64> {
        self.shape()?.iter().try_fold(1u64, |count, &size| count.checked_mul(size.try_into().ok()?))
    }

    #[inline]
    pub(crate) fn element(&self) -> Option<&ElementRepr> {
        match self.kind() {
            TypeKind::Tensor(_, element) | TypeKind::Scalar(element) => Some(element),
            TypeKind::None | TypeKind::Control => None,
        }
    }

    /// The type that a file stores the elements as.
    #[inline]
    pub fn storage(&self) -> Option<TensorType> {
        self.element()?.storage()
    }

    pub(crate) fn uniform(&self) -> Option<&Uniform> {
        match self.element()? {
            ElementRepr::Uniform(uniform) => Some(uniform),
            _ => None,
        }
    }

    /// The scales and zero points of a quantized type; none for any other.
    pub fn quantization(&self) -> impl Iterator<Item = (f32, i64)> {
        let parameters = self.uniform().into_iter().map(|uniform| &uniform.parameters);
        parameters.flat_map(|p| p.scale.iter().zip(p.zero_point.iter()).map(|(s, &z)| (s.0, z)))
    }

    /// The dimension that the scales of a per-axis type run along.
    pub fn quantized_dimension(&self) -> Option<u32> {
        self.uniform().filter(|uniform| uniform.per_axis)?.parameters.dimension.try_into().ok()
    }

    /// A tensor of this one's elements, in another shape. Any negative size is [`Type::DYNAMIC`].
    #[must_use]
    pub fn with_shape(&self, shape: &[i32]) -> Self {
        let Some(element) = self.element() else { return self.clone() };
        let shape = shape.iter().map(|&size| size.max(Self::DYNAMIC)).collect();
        Self::new(TypeKind::Tensor(Some(shape), element.clone()))
    }

    pub(crate) fn with_element(&self, element: ElementRepr) -> Self {
        Self::new(match self.kind() {
            TypeKind::Tensor(shape, _) => TypeKind::Tensor(shape.clone(), element),
            _ => TypeKind::Scalar(element),
        })
    }

    /// A tensor of this one's shape, with the elements of `other`.
    pub(crate) fn with_element_of(&self, other: &Self) -> Self {
        other.element().map_or_else(|| self.clone(), |element| self.with_element(element.clone()))
    }

    /// The size of this tensor's buffer, if that is fixed and does not overflow.
    pub(crate) fn buffer_size(&self) -> Option<u64> {
        self.storage()?.buffer_size(self.element_count()?)
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
