//! The constants of a model as arrays in memory.

use std::borrow::Cow;

use super::Model;
use crate::base::{Result, Warning, invalid, limits, unsupported};
use crate::ir::Module;
use crate::model::{Number, TensorType};
use crate::transform::rewrite::Tensor;
use crate::transform::weights::{self, Precision};

type KeyedArray = (String, Array);

/// Little-endian numbers of whole bytes each, in a shape. Cloning it copies nothing.
///
/// ```
/// let mut module = tflir::read("testdata/models/quant_int8_full.tflite")?;
/// let (arrays, _skipped) = module.arrays()?;
/// let (key, old) = &arrays[0];
/// let zeros = tflir::Array::new(old.ty(), old.shape(), vec![0; old.bytes().len()])?;
/// module.set_weights(&[(key.clone(), zeros.clone())].into_iter().collect())?;
/// assert_eq!(module.arrays()?.0[0].1, zeros);
/// # Ok::<(), tflir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    ty: TensorType,
    /// Here a complex number is a last dimension of two.
    pub(super) numbers: weights::WeightArray,
}

impl Array {
    /// An array whose `bytes` hold exactly the elements of `shape`, the last dimension fastest.
    pub fn new(ty: TensorType, shape: &[u64], bytes: Vec<u8>) -> Result<Self> {
        if ty.bits() < Some(8) {
            return Err(unsupported!("an array has whole bytes for each element, unlike {ty}"));
        }
        let element = weights::size_of(ty) as u64;
        let size = shape.iter().try_fold(element, |size, &count| size.checked_mul(count));
        if size != Some(bytes.len() as u64) {
            return Err(invalid!("{} bytes do not hold {ty} in the shape {shape:?}", bytes.len()));
        }
        let (part, shape) = match ty.number() {
            Number::Complex(part) => (part, [shape, &[2]].concat()),
            _ => (ty, shape.to_vec()),
        };
        Ok(Self { ty, numbers: weights::WeightArray { ty: part, shape, data: bytes.into() } })
    }

    fn of_tensor(tensor_type: TensorType, numbers: weights::WeightArray) -> Self {
        let is_complex = matches!(tensor_type.number(), Number::Complex(_));
        Self { ty: if is_complex { tensor_type } else { numbers.ty }, numbers }
    }

    /// The type of the elements. Those that a file packs, such as `INT4`, have a byte each.
    pub fn ty(&self) -> TensorType {
        self.ty
    }

    /// The dimensions.
    pub fn shape(&self) -> &[u64] {
        let shape = &self.numbers.shape;
        let is_complex = self.ty != self.numbers.ty;
        if is_complex { &shape[..shape.len() - 1] } else { shape }
    }

    /// The elements. They are borrowed from the model's file, unless they have to be computed.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.numbers.data.bytes()
    }

    /// This array, with floats of under 32 bits as `FLOAT32`.
    #[must_use]
    pub fn widened(&self) -> Self {
        self.numbers.widened().map_or_else(|| self.clone(), |wide| Self::of_tensor(self.ty, wide))
    }
}

impl Model {
    /// [`Module::arrays`] of this model, even of one that is too new to import.
    pub fn arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.import_known()?.arrays()
    }

    /// [`Module::dequantized_arrays`] of this model, even of one that is too new to import.
    pub fn dequantized_arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.import_known()?.dequantized_arrays()
    }
}

impl Module {
    /// The constants of [`Module::weights`] by their keys, without their scales and zero points.
    pub fn arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.arrays_in(Precision::Stored)
    }

    /// The constants of [`Module::dequantized_weights`] by their keys.
    pub fn dequantized_arrays(&self) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        self.arrays_in(Precision::Dequantized)
    }

    fn arrays_in(&self, precision: Precision) -> Result<(Vec<KeyedArray>, Vec<Warning>)> {
        let (extracted, warnings) = weights::extract_constants(self, precision)?;
        let named = extracted
            .into_iter()
            .map(|one| (one.constant.key, Array::of_tensor(one.constant.tensor.ty, one.array)));
        Ok((named.collect(), warnings))
    }
}

impl Tensor<'_> {
    /// The data of a constant as [`Module::arrays`] has it, or `None` for any other tensor.
    ///
    /// It fails for a constant that no array can hold, such as one of strings.
    pub fn array(self) -> Result<Option<Array>> {
        if self.defining_constant().is_none() || self.is_variable() {
            return Ok(None);
        }
        let stored = self.stored()?;
        let overrides = self.function.overrides(self.id());
        let palette = overrides.and_then(|overrides| overrides.clauses.palette.as_deref());
        match weights::unpack(&stored, self.data(&stored)?, palette) {
            Ok((numbers, _)) => {
                if stored.sparsity().is_some() {
                    limits::SPREAD_BYTES.check(numbers.data.len())?;
                }
                Ok(Some(Array::of_tensor(stored.ty, numbers)))
            }
            Err(reason) => Err(unsupported!("\"{}\" is no array: {reason}", stored.name)),
        }
    }
}
