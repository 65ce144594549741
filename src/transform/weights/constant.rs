//! The constants of a module, each with its key and its data as an array.

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoded::Decodings;
use super::safetensors::NOTES;
use crate::base::{Context, Result, limits, unsupported};
use crate::convert::indexed;
use crate::eval::constant::unpack;
use crate::ir::{Attribute, MetadataEntry, Module, Operator};
use crate::model::constant::{Affine, Packing};
use crate::model::schema::tflite::{self, BlockwiseQuantization as Blockwise};
use crate::model::{Array, StoredTensor, TensorType, keys};
use crate::ops::names::attribute;
use crate::ops::{self, OpRole};
use crate::transform::edit::catalog::{self, Listed};

/// What follows the key of a constant in the keys of its scales and of its zero points.
pub const PARAMETER_SUFFIXES: [&str; 2] = [":scale", ":zero_point"];

#[derive(Clone)]
pub struct Constant {
    pub key: String,
    pub listed: Listed,
    pub tensor: StoredTensor,
    /// Every element, in the type that kernels read, or why no array can hold them.
    pub array: Result<Array, String>,
    pub packing: Packing,
    pub scaling: Scaling,
    /// Whether another tensor or a metadata entry has the same buffer.
    pub is_shared: bool,
}

#[derive(Clone)]
pub enum Scaling {
    None,
    /// The tensor's own quantization table lists the scales and zero points.
    Listed(Affine),
    /// Other constants hold the parameters. The keys are those of the scales and of any zero
    /// points.
    Blockwise(Affine, ScaleBlock, Vec<String>),
    /// The parameters do not fit the shape, or are of a kind without a known formula.
    Unknown,
}

/// The elements that share a scale.
#[derive(Clone)]
pub enum ScaleBlock {
    /// A run of this many.
    Size(usize),
    /// A box with an extent in each dimension.
    Shape(Vec<i64>),
}

impl Scaling {
    /// The keys of the constants that hold the parameters.
    pub fn holders(&self) -> &[String] {
        if let Self::Blockwise(.., keys) = self { keys } else { &[] }
    }

    pub fn affine(&self) -> Option<&Affine> {
        match self {
            Self::Listed(affine) | Self::Blockwise(affine, ..) => Some(affine),
            Self::None | Self::Unknown => None,
        }
    }
}

pub fn constants(module: &Module) -> Result<Vec<Constant>> {
    let is_unread =
        |entry: &MetadataEntry| entry.name == keys::COMPRESSION && indexed::is_opaque(entry);
    if module.metadata.iter().any(is_unread) {
        return Err(unsupported!(
            "the metadata \"{}\" is not understood, so any constant may be compressed",
            keys::COMPRESSION
        ));
    }
    let decodings: Vec<_> = module.functions.iter().map(Decodings::of).collect();
    let tensors = catalog::tensors(module);
    let mut claims: FxHashMap<u32, usize> = FxHashMap::default();
    let buffers = tensors.iter().map(|listed| listed.buffer(module));
    let buffers = buffers.chain(module.metadata.iter().map(|entry| entry.buffer));
    buffers.flatten().for_each(|buffer| *claims.entry(buffer).or_default() += 1);

    let (mut constants, mut spread_bytes) = (Vec::new(), 0u64);
    for listed in tensors.into_iter().filter(|listed| listed.is_constant(module)) {
        let (mut tensor, data) = listed.stored(module).within(|| format!("tensor {listed}"))?;
        let is_unset = data.is_empty() && (listed.spare.is_some() || is_scratch(module, &listed));
        let (decodings, value) = (&decodings[listed.function], listed.values.first().copied());
        if tensor.is_variable || is_unset || value.is_some_and(|id| decodings.is_table(id)) {
            continue;
        }
        let is_shared = listed.buffer(module).is_some_and(|buffer| claims[&buffer] > 1);
        let unpacked = match value.and_then(|id| decodings.decode(id, &data)) {
            Some(decoded) => decoded.map(|(output, array)| {
                tensor = output;
                (array, Packing::Encoded)
            }),
            None => unpack(&tensor, data, listed.palette(module)),
        };
        let (array, packing) = match unpacked {
            Ok((array, packing)) => (Ok(array), packing),
            Err(why) => (Err(why.message().to_owned()), Packing::Dense),
        };
        if let (Ok(array), Packing::Sparse(_) | Packing::Encoded) = (&array, &packing) {
            spread_bytes = spread_bytes.saturating_add(array.data().len() as u64);
            limits::SPREAD_BYTES.check(spread_bytes)?;
        }
        let (key, scaling) = (String::new(), Scaling::None);
        constants.push(Constant { key, listed, tensor, array, packing, scaling, is_shared });
    }
    constants.sort_by_key(|constant| constant.listed.address);
    assign_keys(&mut constants);
    assign_scalings(&mut constants);
    constants.iter_mut().for_each(|constant| read_hybrid_as_signed(module, constant));
    Ok(constants)
}

/// Kernels that combine floats with `UINT8` weights read the bytes as signed, without a zero point.
fn read_hybrid_as_signed(module: &Module, constant: &mut Constant) {
    let Constant { listed, tensor, array: Ok(array), scaling, .. } = constant else { return };
    let (TensorType::U8, Scaling::Listed(affine)) = (tensor.ty, &mut *scaling) else { return };
    let function = &module.functions[listed.function];
    let tensors = listed.values.iter().filter_map(|&value| function.tensor(value));
    let is_hybrid = |user: Operator<'_>| gives_floats(user) && user.inputs().len() > 1;
    let kinds: Vec<_> = tensors.flat_map(|tensor| tensor.users()).map(is_hybrid).collect();
    match (kinds.contains(&true), kinds.contains(&false)) {
        (true, false) => {
            *array = array.reinterpreted(TensorType::I8);
            affine.zero_points = Some(affine.scales.map(TensorType::I64, |_, _| 0));
        }
        (true, true) => *scaling = Scaling::Unknown,
        (false, _) => {}
    }
}

/// Whether this is a builtin op that computes floats itself, and so dequantizes what it reads.
pub fn gives_floats(operator: Operator<'_>) -> bool {
    let def = operator.operation().def();
    let result = operator.output(0).and_then(|result| result.ty().storage());
    def.is_some_and(|def| def.role == OpRole::Builtin && def.calls.is_empty())
        && result.is_some_and(TensorType::is_float)
}

/// Whether an accelerator takes this tensor without data, as memory to work in.
fn is_scratch(module: &Module, listed: &Listed) -> bool {
    let function = &module.functions[listed.function];
    let tensor = listed.values.first().and_then(|&value| function.tensor(value));
    tensor.into_iter().flat_map(|tensor| tensor.users()).any(|user| {
        let code =
            user.operation().attribute(attribute::CUSTOM_CODE).and_then(Attribute::as_string);
        code.and_then(|code| ops::for_custom_code(code))
            .is_some_and(|def| def.provider.is_accelerator())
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
            // A generated key must not be one whose parameters would get this name.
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
            if parameters.scale.is_empty() || !array.ty().is_integer() {
                return Some(Scaling::None);
            }
            return Affine::listed(parameters, array.shape()).map(Scaling::Listed);
        };
        if details.def() != &tflite::BlockwiseQuantization || !array.ty().is_integer() {
            return None;
        }
        let indices = [Blockwise::SCALES, Blockwise::ZERO_POINTS].map(|slot| details.int(slot));
        let holder = |index: i64| by_index.get(&place(&constant.listed, index.try_into().ok()?));
        let mut holders = vec![*holder(indices[0])?];
        if indices[1] >= 0 {
            holders.push(holder(indices[1])?);
        }
        let scales = holders[0].array.clone().ok().filter(|scales| scales.ty().is_float())?;
        let zero_points = holders.get(1).map(|holder| holder.array.clone()).transpose().ok()?;
        let extents: Vec<_> = details.ints(Blockwise::BLOCK_SHAPE).collect();
        let (affine, block) = if extents.is_empty() {
            let size = usize::try_from(details.int(Blockwise::BLOCK_SIZE)).ok()?;
            (Affine::blockwise(array.count(), size, scales, zero_points)?, ScaleBlock::Size(size))
        } else {
            (
                Affine::grid(array.shape(), &extents, scales, zero_points)?,
                ScaleBlock::Shape(extents),
            )
        };
        Some(Scaling::Blockwise(affine, block, holders.iter().map(|one| one.key.clone()).collect()))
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

    pub fn array(&self) -> Result<&Array> {
        self.array.as_ref().map_err(|why| unsupported!("the tensor cannot be replaced: {why}"))
    }

    /// The real numbers that it stands for, if it is quantized.
    pub fn reals(&self) -> Option<Array> {
        Some(self.scaling.affine()?.dequantize(self.array.as_ref().ok()?))
    }

    /// Names it in an error.
    pub fn label(&self) -> String {
        format!("array \"{}\"", self.key)
    }
}
