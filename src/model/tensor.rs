//! A tensor and its quantization.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Dimensions, TensorType};
use crate::base::{ByteString, Result, limits, unsupported};
use crate::model::schema::tflite::{self, QuantizationParameters as Q, Tensor as T};
use crate::model::schema::{Field, Scalar, Table};

/// A float that is compared by its bits, so that a NaN equals itself and -0 does not equal 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct F32(pub f32);

impl PartialEq for F32 {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for F32 {}

impl Hash for F32 {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredTensor {
    pub name: ByteString,
    pub ty: TensorType,
    pub shape: Dimensions,
    /// Empty, or the shape with -1 for each dynamic dimension.
    pub shape_signature: Dimensions,
    pub has_rank: bool,
    pub is_variable: bool,
    pub buffer: u32,
    /// `None` for a table that is absent or says nothing.
    pub quantization: Option<Arc<Quantization>>,
    /// Most files give every tensor a quantization table, even an empty one.
    pub omits_empty_quantization: bool,
    pub extras: Option<Box<TensorExtras>>,
}

/// The fields that few tensors have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TensorExtras {
    pub sparsity: Option<Table>,
    pub variant_tensors: Vec<Table>,
    /// The id of an entry of `Model::external_buffers`, or 0.
    pub external_buffer: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quantization {
    pub min: Box<[F32]>,
    pub max: Box<[F32]>,
    pub scale: Box<[F32]>,
    pub zero_point: Arc<[i64]>,
    pub dimension: i32,
    /// A member of the union `QuantizationDetails`.
    pub details: Field,
}

impl TensorExtras {
    pub fn boxed(self) -> Option<Box<Self>> {
        (self != Self::default()).then(|| Box::new(self))
    }
}

impl StoredTensor {
    /// `dimensions` is `shape` with -1 for each dynamic size.
    pub fn set_shape(&mut self, shape: &[i32], dimensions: &[i32]) {
        // Older converters leave `has_rank` unset. It stays unset unless the old or the new shape
        // is empty, since an empty shape without the flag means an unknown rank.
        self.has_rank |= self.shape.is_empty() || shape.is_empty();
        self.shape = shape.into();
        self.shape_signature = if dimensions == shape { &[][..] } else { dimensions }.into();
    }

    pub fn sparsity(&self) -> Option<&Table> {
        self.extras.as_ref()?.sparsity.as_ref()
    }

    pub fn variant_tensors(&self) -> &[Table] {
        self.extras.as_ref().map_or(&[], |extras| &extras.variant_tensors)
    }

    pub fn external_buffer(&self) -> u32 {
        self.extras.as_ref().map_or(0, |extras| extras.external_buffer)
    }

    /// The dimensions, with -1 for a dynamic one.
    pub fn dimensions(&self) -> &[i32] {
        if self.shape_signature.is_empty() { &self.shape } else { &self.shape_signature }
    }

    /// The number of elements, unless a dimension is negative or the product overflows.
    pub fn element_count(&self) -> Option<u64> {
        self.shape.iter().try_fold(1u64, |count, &size| count.checked_mul(size.try_into().ok()?))
    }

    /// Whether `parameter`, an input of a subgraph, can take this tensor as it is.
    pub fn stands_for(&self, parameter: &Self) -> bool {
        let is_unranked = parameter.shape.is_empty() && !parameter.has_rank;
        (self.ty, &self.quantization) == (parameter.ty, &parameter.quantization)
            && (is_unranked || self.dimensions() == parameter.dimensions())
    }

    /// The tensors that hold the scales and zero points of blockwise or multi-axis quantization.
    #[inline]
    pub fn parameter_tensors(&self) -> impl Iterator<Item = i32> {
        let details = self.quantization.as_ref().and_then(|q| q.details.as_table());
        let slots =
            details.into_iter().flat_map(|table| parameter_slots(table).map(move |s| (table, s)));
        slots.map(|(table, slot)| table.int(slot) as i32)
    }

    pub fn has_block_shape(&self) -> bool {
        self.quantization.as_ref().is_some_and(|found| found.block_shape().next().is_some())
    }

    /// Rewrites the indices that [`Self::parameter_tensors`] gives.
    pub fn renumber_parameter_tensors(&mut self, renumber: impl FnMut(i32) -> i32) {
        let Some(quantization) = self.quantization.as_mut().filter(|q| !q.details.is_absent())
        else {
            return;
        };
        if let Field::Table(table) = &mut Arc::make_mut(quantization).details {
            renumber_parameters(table, renumber);
        }
    }

    pub fn to_table(&self) -> Table {
        let dimensions = |sizes: &[i32]| {
            (!sizes.is_empty()).then(|| Field::vector(Scalar::I32, sizes.iter().copied()))
        };
        let quantization = match &self.quantization {
            Some(quantization) => Some(quantization.to_table()),
            None if self.omits_empty_quantization => None,
            None => Some(Table::new(&tflite::QuantizationParameters)),
        };
        let variants = Some(self.variant_tensors().to_vec()).filter(|tables| !tables.is_empty());
        Table::new(&tflite::Tensor)
            .with(T::SHAPE, dimensions(&self.shape))
            .with(T::TYPE, self.ty.code())
            .with(T::BUFFER, self.buffer)
            .with(T::NAME, Some(self.name.as_bytes()).filter(|name| !name.is_empty()))
            .with(T::QUANTIZATION, quantization)
            .with(T::IS_VARIABLE, self.is_variable)
            .with(T::SPARSITY, self.sparsity().cloned())
            .with(T::SHAPE_SIGNATURE, dimensions(&self.shape_signature))
            .with(T::HAS_RANK, self.has_rank)
            .with(T::VARIANT_TENSORS, variants)
            .with(T::EXTERNAL_BUFFER, self.external_buffer())
    }

    pub fn from_table(table: &Table) -> Result<Self> {
        let dimensions = |slot| -> Result<Dimensions> {
            limits::RANK.check(table.ints(slot).len())?;
            Ok(table.ints(slot).map(|size| size as i32).collect())
        };
        let quantization = table.get(T::QUANTIZATION).as_table();
        let extras = TensorExtras {
            sparsity: table.get(T::SPARSITY).as_table().cloned(),
            variant_tensors: table.tables(T::VARIANT_TENSORS).to_vec(),
            external_buffer: table.int(T::EXTERNAL_BUFFER) as u32,
        };
        Ok(Self {
            name: table.bytes(T::NAME).into(),
            ty: Self::known_type(table.int(T::TYPE))?,
            shape: dimensions(T::SHAPE)?,
            shape_signature: dimensions(T::SHAPE_SIGNATURE)?,
            has_rank: table.int(T::HAS_RANK) != 0,
            is_variable: table.int(T::IS_VARIABLE) != 0,
            buffer: table.int(T::BUFFER) as u32,
            quantization: quantization.and_then(|table| Quantization::from_table(table).shared()),
            omits_empty_quantization: quantization.is_none(),
            extras: extras.boxed(),
        })
    }

    #[inline]
    pub fn known_type(code: i64) -> Result<TensorType> {
        TensorType::from_code(code).ok_or_else(|| {
            unsupported!(
                "element type {code} is unknown; the model is damaged, or newer than this tflir"
            )
        })
    }
}

fn parameter_slots(details: &Table) -> impl Iterator<Item = u16> + use<> {
    let def = details.def();
    ["scales", "zero_points"].into_iter().filter_map(move |name| Some(def.field(name)?.slot))
}

/// Rewrites the indices of the tensors that hold the scales and zero points of `details`.
pub fn renumber_parameters(details: &mut Table, mut renumber: impl FnMut(i32) -> i32) {
    for slot in parameter_slots(details) {
        details.set(slot, renumber(details.int(slot) as i32));
    }
}

impl Quantization {
    /// The extent of a block in each dimension, where the file gives a block by its shape.
    pub fn block_shape(&self) -> impl Iterator<Item = i64> {
        let details = self.details.as_table();
        let blockwise = details.filter(|table| *table.def() == tflite::BlockwiseQuantization);
        blockwise
            .into_iter()
            .flat_map(|table| table.ints(tflite::BlockwiseQuantization::BLOCK_SHAPE))
    }

    /// These parameters as [`StoredTensor::quantization`] holds them: `None` if all are empty.
    pub fn shared(self) -> Option<Arc<Self>> {
        let Self { min, max, scale, zero_point, dimension, details } = &self;
        let has_lists = min.len() + max.len() + scale.len() + zero_point.len() > 0;
        (has_lists || *dimension != 0 || !details.is_absent()).then(|| Arc::new(self))
    }

    pub fn to_table(&self) -> Table {
        let floats = |floats: &[F32]| {
            let bits = floats.iter().map(|float| float.0.to_bits());
            (!floats.is_empty()).then(|| Field::vector(Scalar::F32, bits))
        };
        let zero_point = Some(&self.zero_point).filter(|points| !points.is_empty());
        Table::new(&tflite::QuantizationParameters)
            .with(Q::MIN, floats(&self.min))
            .with(Q::MAX, floats(&self.max))
            .with(Q::SCALE, floats(&self.scale))
            .with(Q::ZERO_POINT, zero_point.map(|p| Field::vector(Scalar::I64, p.iter().copied())))
            .with(Q::DETAILS, self.details.clone())
            .with(Q::QUANTIZED_DIMENSION, self.dimension)
    }

    pub fn from_table(table: &Table) -> Self {
        let floats = |slot| table.ints(slot).map(|bits| F32(f32::from_bits(bits as u32))).collect();
        Self {
            min: floats(Q::MIN),
            max: floats(Q::MAX),
            scale: floats(Q::SCALE),
            zero_point: table.ints(Q::ZERO_POINT).collect(),
            dimension: table.int(Q::QUANTIZED_DIMENSION) as i32,
            details: table.get(Q::DETAILS).clone(),
        }
    }
}
