//! A tensor through which values enter or leave a run, and the real numbers that they stand for.

use std::fmt;
use std::sync::Arc;

use crate::base::ByteString;
use crate::eval::{Element, Value};
use crate::model::array::bits_in;
use crate::model::constant::{Affine, Encoding};
use crate::model::{Quantization, Subgraph, TensorType};

/// `Display` gives its type, as in `FLOAT32[?, 10]`.
#[derive(Clone)]
pub struct Port {
    /// The index of the tensor in its subgraph.
    pub tensor: usize,
    /// `@INDEX` if it has none.
    pub name: ByteString,
    pub ty: TensorType,
    /// The sizes that the model stores.
    pub shape: Vec<usize>,
    /// For each dimension, whether it may have any other size.
    pub is_dynamic: Vec<bool>,
    /// Only for integers that have scales.
    pub quantization: Option<Arc<Quantization>>,
    /// The means and the deviations that the model's metadata gives for an input.
    pub normalization: Option<(Vec<f32>, Vec<f32>)>,
}

impl Port {
    pub fn of(subgraph: &Subgraph, index: usize) -> Self {
        let tensor = &subgraph.tensors[index];
        let name = if tensor.name.is_empty() {
            format!("@{index}").into()
        } else {
            tensor.name.abridged_tensor_name()
        };
        let is_dynamic = |axis| tensor.dimensions().get(axis).is_some_and(|&size: &i32| size < 0);
        // Converters write a scale of 0 for a tensor that is not quantized.
        let has_scales = |found: &Arc<Quantization>| found.scale.iter().any(|scale| scale.0 != 0.0);
        Self {
            tensor: index,
            name,
            ty: tensor.ty,
            shape: tensor.shape.iter().map(|&size| size.try_into().unwrap_or(1)).collect(),
            is_dynamic: (0..tensor.shape.len()).map(is_dynamic).collect(),
            quantization: (tensor.quantization.clone())
                .filter(|found| tensor.ty.is_integer() && has_scales(found)),
            normalization: None,
        }
    }

    pub fn has_shape(&self, shape: &[usize]) -> bool {
        let fits = |axis: usize| self.is_dynamic[axis] || self.shape[axis] == shape[axis];
        shape.len() == self.shape.len() && (0..shape.len()).all(fits)
    }

    /// The bytes of a value of the stored shape.
    pub fn bytes(&self) -> usize {
        self.shape.iter().fold(self.ty.size(), |bytes, &size| bytes.saturating_mul(size))
    }

    /// Whether its elements are measurements, unlike indices, counts and flags.
    pub fn is_real(&self) -> bool {
        self.ty.is_float() || self.quantization.is_some()
    }

    /// The scale and the zero point, if all elements share them.
    pub fn encoding(&self) -> Option<Encoding> {
        let quantization = self.quantization.as_ref()?;
        let [scale] = *quantization.scale else { return None };
        let zero_point = quantization.zero_point.first().copied().unwrap_or(0);
        Some(Encoding { scale: scale.0, zero_point })
    }

    /// The encoding of each element of a value of `shape`, by its index.
    pub fn encodings(&self, shape: &[usize]) -> Option<impl Fn(usize) -> Encoding + use<>> {
        let affine = Affine::listed(self.quantization.as_ref()?, shape)?;
        let encodings = affine.encodings();
        Some(move |index| match encodings[..] {
            [only] => only,
            _ => encodings[affine.channel(index)],
        })
    }

    /// The numbers that `value` stands for: two for each complex element, and none for a string.
    pub fn reals(&self, value: &Value) -> Vec<f64> {
        let mut reals = numbers(value);
        if let Some(encoding) = self.encodings(value.shape()).filter(|_| value.ty().is_integer()) {
            for (index, real) in reals.iter_mut().enumerate() {
                *real = dequantized(*real, encoding(index));
            }
        }
        reals
    }

    /// The lowest and the highest of [`Self::reals`], if all elements share an encoding.
    pub fn range(&self) -> Option<(f64, f64)> {
        let (encoding, (lowest, highest)) = (self.encoding()?, self.ty.range());
        Some((dequantized(lowest as f64, encoding), dequantized(highest as f64, encoding)))
    }
}

/// `DEQUANTIZE` rounds to 32 bits, and a tensor must equal its dequantized twin.
fn dequantized(stored: f64, Encoding { scale, zero_point }: Encoding) -> f64 {
    f64::from((f64::from(scale) * (stored - zero_point as f64)) as f32)
}

fn numbers(value: &Value) -> Vec<f64> {
    fn widened<T: Element + Into<f64>>(value: &Value) -> Vec<f64> {
        value.words::<T>().iter().map(|&number| number.into()).collect()
    }
    match value.ty().part() {
        TensorType::F32 => widened::<f32>(value),
        TensorType::I8 => widened::<i8>(value),
        TensorType::U8 => widened::<u8>(value),
        ty if ty.bits().is_none() => Vec::new(),
        ty => bits_in(ty.size(), value.words::<u8>().into()).map(|bits| ty.real(bits)).collect(),
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |(size, &is_dynamic): (&usize, &bool)| {
            if is_dynamic { "?".to_owned() } else { size.to_string() }
        };
        let sizes: Vec<_> = self.shape.iter().zip(&self.is_dynamic).map(size).collect();
        write!(f, "{}[{}]", self.ty, sizes.join(", "))
    }
}
