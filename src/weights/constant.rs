//! The constants of a module, each with its key and its data as an array.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Array;
use super::affine::Affine;
use super::safetensors::NOTES;
use crate::base::{Context, Payload, Result};
use crate::edit::catalog::{self, Listed};
use crate::ir::Module;
use crate::model::{Number, Tensor, TensorType};
use crate::schema::tflite::{self, BlockwiseQuantization as Blockwise};

/// What follows the key of a constant in the keys of its scales and of its zero points.
pub const PARAMETER_SUFFIXES: [&str; 2] = [":scale", ":zero_point"];

pub struct Constant {
    pub key: String,
    pub listed: Listed,
    pub tensor: Tensor,
    /// The elements as they are stored, or why no array can hold them.
    pub array: Result<Array, &'static str>,
    pub scaling: Scaling,
    /// Whether another tensor or a metadata entry has the same buffer.
    pub is_shared: bool,
}

pub enum Scaling {
    None,
    Listed(Affine),
    /// With the size of a block, and the keys of the scales and any zero points.
    Blockwise(Affine, usize, Vec<String>),
    /// The parameters do not fit the shape, or are of a kind without a known formula.
    Unknown,
}

impl Scaling {
    pub fn affine(&self) -> Option<&Affine> {
        match self {
            Self::Listed(affine) | Self::Blockwise(affine, ..) => Some(affine),
            Self::None | Self::Unknown => None,
        }
    }
}

pub fn constants(module: &Module) -> Result<Vec<Constant>> {
    let tensors = catalog::tensors(module);
    let mut claims: FxHashMap<u32, usize> = FxHashMap::default();
    let buffers = tensors.iter().map(|listed| listed.buffer(module));
    let buffers = buffers.chain(module.metadata.iter().map(|entry| entry.buffer));
    buffers.flatten().for_each(|buffer| *claims.entry(buffer).or_default() += 1);

    let mut constants = Vec::new();
    for listed in tensors.into_iter().filter(|listed| listed.is_constant(module)) {
        let (tensor, data) = listed.stored(module).within(|| format!("tensor {listed}"))?;
        if tensor.is_variable || listed.spare.is_some() && data.is_empty() {
            continue;
        }
        let is_shared = listed.buffer(module).is_some_and(|buffer| claims[&buffer] > 1);
        let array = array(&tensor, data);
        let (key, scaling) = (String::new(), Scaling::None);
        constants.push(Constant { key, listed, tensor, array, scaling, is_shared });
    }
    constants.sort_by_key(|constant| constant.listed.address);
    assign_keys(&mut constants);
    assign_scalings(&mut constants);
    Ok(constants)
}

/// Packed integers get a byte each, and a complex number becomes a last dimension of two.
fn array(tensor: &Tensor, data: Payload) -> Result<Array, &'static str> {
    let (ty, count) = (tensor.ty, tensor.element_count().ok_or("its shape is not known")?);
    if tensor.sparsity().is_some() {
        return Err("it is sparse");
    }
    let bits = ty.bits().ok_or(match ty {
        TensorType::String => "it holds strings",
        _ => "it holds handles",
    })?;
    if ty.buffer_size(count) != Some(data.len() as u64) {
        return Err(if data.is_empty() {
            "its data is not in the model's file"
        } else {
            "its data does not fit its shape"
        });
    }
    let mut shape: Vec<_> = tensor.shape.iter().map(|&size| size as u64).collect();
    Ok(match ty.number() {
        Number::Complex(part) => {
            shape.push(2);
            Array { ty: part, shape, data }
        }
        number if bits < 8 => {
            let is_signed = number == Number::Signed;
            let ty = if is_signed { TensorType::I8 } else { TensorType::U8 };
            Array { ty, shape, data: data.unpack(bits, count as usize, is_signed) }
        }
        _ => Array { ty, shape, data },
    })
}

/// A key is the tensor's name, followed by its indices where the name alone would not do.
fn assign_keys(constants: &mut [Constant]) {
    let mut counts: FxHashMap<_, usize> = FxHashMap::default();
    constants
        .iter()
        .for_each(|constant| *counts.entry(constant.listed.name.clone()).or_default() += 1);
    let is_free = |name: &&str| {
        let mut owners = PARAMETER_SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix));
        !["", NOTES].contains(name)
            && counts[name.as_bytes()] == 1
            && !owners.any(|owner| counts.contains_key(owner.as_bytes()))
    };
    let mut taken = FxHashSet::default();
    for constant in constants.iter_mut() {
        if let Some(name) = constant.listed.name.to_str().filter(is_free) {
            constant.key = name.to_owned();
            taken.insert(name.to_owned());
            taken.extend(
                PARAMETER_SUFFIXES.iter().filter_map(|s| name.strip_suffix(s)).map(str::to_owned),
            );
        }
    }
    for (position, Constant { key, listed, .. }) in constants.iter_mut().enumerate() {
        let place = || listed.address.map_or_else(|| format!("#{position}"), |at| at.to_string());
        if key.is_empty() {
            *key = format!("{}{}", String::from_utf8_lossy(&listed.name), place());
            while !taken.insert(key.clone()) {
                key.push_str(&place());
            }
        }
    }
}

fn assign_scalings(constants: &mut [Constant]) {
    let place = |listed: &Listed, index| (listed.function, listed.block, index);
    let by_index: FxHashMap<_, _> = (constants.iter())
        .filter_map(|one| Some((place(&one.listed, one.listed.address?.tensor), one)))
        .collect();
    let scaling = |constant: &Constant| {
        let (Some(parameters), Ok(array)) = (&constant.tensor.quantization, &constant.array) else {
            return Some(Scaling::None);
        };
        let Some(details) = parameters.details.as_table() else {
            if parameters.scale.is_empty() || !array.ty.is_integer() {
                return Some(Scaling::None);
            }
            return Affine::listed(parameters, &array.shape).map(Scaling::Listed);
        };
        (details.def() == &tflite::BlockwiseQuantization && array.ty.is_integer()).then_some(())?;
        let indices = [Blockwise::SCALES, Blockwise::ZERO_POINTS].map(|slot| details.int(slot));
        let holder = |index: i64| by_index.get(&place(&constant.listed, index.try_into().ok()?));
        let mut holders = vec![*holder(indices[0])?];
        if indices[1] >= 0 {
            holders.push(holder(indices[1])?);
        }
        let mut arrays = holders.iter().map(|holder| holder.array.clone().ok());
        let (scales, zero_points) =
            (arrays.next()??, arrays.next().map_or(Some(None), |a| a.map(Some))?);
        let size = usize::try_from(details.int(Blockwise::BLOCK_SIZE)).ok()?;
        let affine = Affine::blockwise(array.len(), size, scales, zero_points)?;
        Some(Scaling::Blockwise(affine, size, holders.iter().map(|one| one.key.clone()).collect()))
    };
    let scalings: Vec<_> = constants.iter().map(scaling).collect();
    for (constant, scaling) in constants.iter_mut().zip(scalings) {
        constant.scaling = scaling.unwrap_or(Scaling::Unknown);
    }
}

impl Constant {
    /// The scales and the zero points that the tensor lists itself, with their keys.
    pub fn parameters(&self) -> impl Iterator<Item = (String, &Array)> {
        let arrays = match &self.scaling {
            Scaling::Listed(affine) => [Some(&affine.scales), affine.zero_points.as_ref()],
            _ => [None, None],
        };
        let named = PARAMETER_SUFFIXES.iter().zip(arrays);
        named.filter_map(|(suffix, array)| Some((format!("{}{suffix}", self.key), array?)))
    }

    /// The real numbers that `stored` stands for, if it is quantized or a float of under 32 bits.
    pub fn dequantized(&self, stored: &Array) -> Option<Array> {
        let value = stored.value();
        match self.scaling.affine() {
            Some(affine) => Some(affine.dequantize(stored)),
            None => is_narrow_float(stored.ty).then(|| {
                stored.map(TensorType::F32, move |_, bits| TensorType::F32.float_bits(value(bits)))
            }),
        }
    }
}

pub fn is_narrow_float(ty: TensorType) -> bool {
    ty.is_float() && ty.bits() < Some(32)
}
