//! From named arrays to a module's constants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::{Constant, constants, is_narrow_float};
use super::sparse::Pattern;
use super::storage::StoredElements;
use super::{Arrays, WeightArray};
use crate::base::typo::nearest;
use crate::base::{Context, Payload, Result, Warning, invalid, unsupported, warning};
use crate::ir::{Attribute, ElementRepr, Elements, Function, Module, Type, Uniform, ValueId};
use crate::model::TensorType;
use crate::ops::names::attribute;

pub fn replace(module: &mut Module, arrays: &Arrays) -> Result<Vec<Warning>> {
    let mut known = constants(module)?;
    let holders: FxHashSet<_> = known.iter().flat_map(|one| one.scaling.holders()).collect();
    let (block_parameters, others): (Vec<_>, Vec<_>) =
        arrays.named.iter().partition(|(key, _)| holders.contains(key));
    let mut warnings = Vec::new();
    // Floats must be rounded to the scales that their blocks will have, so those are set first.
    if !block_parameters.is_empty() {
        warnings = replace_each(module, &known, &block_parameters)?;
        known = constants(module)?;
    }
    warnings.extend(replace_each(module, &known, &others)?);
    Ok(warnings)
}

fn replace_each(
    module: &mut Module,
    constants: &[Constant],
    arrays: &[&(String, WeightArray)],
) -> Result<Vec<Warning>> {
    let by_key: FxHashMap<_, _> = constants.iter().map(|one| (one.key.as_str(), one)).collect();
    let parameters: FxHashMap<_, _> = constants.iter().flat_map(Constant::parameters).collect();
    let mut warnings = Vec::new();
    for (key, given) in arrays {
        let result = match (by_key.get(key.as_str()), parameters.get(key)) {
            (Some(constant), _) => replace_one(module, constant, given, &mut warnings),
            (None, Some(own)) if (own.ty, &own.data) == (given.ty, &given.data) => Ok(()),
            (None, Some(_)) => Err(unsupported!(
                "it differs from the model's, and quantization parameters cannot be changed"
            )),
            (None, None) => {
                return Err(invalid!(
                    "no constant is named \"{key}\"{}",
                    nearest(key, by_key.keys())
                ));
            }
        };
        result.within(|| format!("array \"{key}\""))?;
    }
    Ok(warnings)
}

fn replace_one(
    module: &mut Module,
    constant: &Constant,
    given: &WeightArray,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let old = constant.array.as_ref();
    let old = old.map_err(|reason| unsupported!("the tensor cannot be replaced: {reason}"))?;
    if given.shape != old.shape {
        return Err(invalid!(
            "its shape is {:?}, but the tensor's is {:?}",
            given.shape,
            old.shape
        ));
    }
    // Floats that equal the old real values change nothing. Quantizing them again could change a
    // bias, since a float cannot hold every 32-bit integer.
    if constant.dequantized(old).is_some_and(|real| real == *given) {
        return Ok(());
    }
    if constant.scaling.affine().is_some() {
        require_numbers(given)?;
    }
    let (new, clipped) = converted(module, constant, old, given)?;
    if clipped > 0 {
        let (key, count) = (&constant.key, given.len());
        warnings.push(warning!(
            Clipped,
            "\"{key}\": {clipped} of {count} values are out of the tensor's range, and were clipped"
        ));
    }
    if new != *old {
        let stored = match &constant.storage {
            StoredElements::Dense => new,
            StoredElements::Compressed => {
                let key = &constant.key;
                warnings.push(warning!(Metadata, "\"{key}\" is no longer compressed"));
                constant.listed.change_palette(module, |palette| *palette = None);
                new
            }
            StoredElements::Sparse(pattern) => gathered(pattern, &new)?,
        };
        store(module, constant, stored);
    }
    Ok(())
}

/// No integer stands for NaN.
fn require_numbers(given: &WeightArray) -> Result<()> {
    let (value, all) = (given.value(), given.len());
    if !given.ty.is_float() {
        return Ok(());
    }
    match given.count(|_, stored| value(stored).is_nan()) {
        0 => Ok(()),
        count => {
            Err(invalid!("{count} of {all} values are NaN, which a quantized tensor cannot hold"))
        }
    }
}

/// The elements of `new` that a sparse tensor stores. All others must be zero.
fn gathered(pattern: &Pattern, new: &WeightArray) -> Result<WeightArray> {
    let value = new.value();
    match new.count(|index, stored| value(stored) != 0.0 && pattern.find(index).is_none()) {
        0 => Ok(pattern.gather(new)),
        count => Err(unsupported!(
            "{count} values are not zero where the sparse tensor stores none, \
             and its pattern cannot be changed"
        )),
    }
}

/// `given` in the type of `old`, and how many of its values were clipped.
fn converted(
    module: &Module,
    constant: &Constant,
    old: &WeightArray,
    given: &WeightArray,
) -> Result<(WeightArray, usize)> {
    let ty = constant.tensor.ty;
    if given.ty == old.ty {
        let (lowest, highest) = ty.range();
        let is_outside = |_, stored| !(lowest..=highest).contains(&given.ty.integer(stored));
        // A packed type has a byte for each element here, which can hold more than the type does.
        let outside = if ty.bits() < Some(8) { given.count(is_outside) } else { 0 };
        return match outside {
            0 => Ok((given.clone(), 0)),
            count => {
                Err(invalid!("{count} values are outside {lowest} to {highest}, the range of {ty}"))
            }
        };
    }
    match constant.scaling.affine() {
        Some(affine) if given.ty.is_float() => {
            let (lowest, highest) = ty.range();
            // Kernels rely on symmetric weights of 8 bits to leave -128 unused.
            let function = &module.functions[constant.listed.function];
            let is_weights = |&value: &ValueId| {
                function.type_of(value).uniform().is_some_and(|uniform| uniform.range.0 > lowest)
            };
            let is_narrow = ty == TensorType::I8
                && constant.listed.values.iter().any(is_weights)
                && affine.is_symmetric()
                && old.count(|_, stored| ty.integer(stored) == lowest) == 0;
            Ok(affine.quantize(given, old.ty, (lowest + i64::from(is_narrow), highest)))
        }
        None if given.ty == TensorType::F32 && is_narrow_float(ty) => Ok(narrowed(given, ty)),
        _ => Err(invalid!("its type is {}, but the tensor takes {}", given.ty, old.ty)),
    }
}

/// The nearest floats of type `ty`, and how many were too large for it.
fn narrowed(given: &WeightArray, ty: TensorType) -> (WeightArray, usize) {
    let value = given.value();
    // A value overflows if it would become infinite, or NaN in a type that has no infinity.
    let overflows = move |real: f64| {
        let nearest = ty.float(ty.float_bits(real));
        !real.is_nan() && !nearest.is_finite() && nearest != real
    };
    // The bits of the largest finite float are one less than those that an overflow gives.
    let nearest = move |real| ty.float_bits(real) - u64::from(overflows(real));
    let clipped = given.count(|_, stored| overflows(value(stored)));
    (given.map(ty, move |_, stored| nearest(value(stored))), clipped)
}

fn store(module: &mut Module, constant: &Constant, new: WeightArray) {
    let listed = &constant.listed;
    if constant.is_shared || listed.buffer(module) == Some(0) {
        listed.set_buffer(module, None);
    }
    let data = match constant.tensor.ty.bits() {
        Some(bits @ ..8) => new.data.clone().pack(bits),
        _ => new.data.clone(),
    };
    let function = &mut module.functions[listed.function];
    if let Some(at) = listed.spare {
        function.block_mut(listed.block).record.spares[at].data = data.clone();
    }
    for &value in &listed.values {
        let overrides = function.overrides(value);
        match overrides.is_some_and(|overrides| overrides.widened) && new.ty == TensorType::I64 {
            true => store_wide(function, value, &new),
            false => set_elements(function, value, None, data.clone()),
        }
    }
}

/// Stores a 64-bit bias. The IR shows one in only as many bits as its old values needed, so the
/// type has to change with the values.
fn store_wide(function: &mut Function, value: ValueId, new: &WeightArray) {
    let fits = new.count(|_, stored| i32::try_from(stored as i64).is_err()) == 0;
    let new = if fits { new.map(TensorType::I32, |_, stored| stored) } else { new.clone() };
    let old = function.type_of(value);
    let Some(uniform) = old.uniform() else { return };
    let uniform = Uniform { storage: new.ty, range: new.ty.range(), ..uniform.clone() };
    let ty = old.with_element(ElementRepr::Uniform(uniform));
    if let Some(op) = function.definition(value) {
        function.op_mut(op).attributes.set(attribute::QUANTIZED_TYPE, ty.clone());
    }
    function.set_type(value, ty);
    function.change_overrides(value, |overrides| overrides.widened = fits);
    set_elements(function, value, Some(new.ty), new.data);
}

fn set_elements(
    function: &mut Function,
    value: ValueId,
    storage: Option<TensorType>,
    data: Payload,
) {
    let Some(op) = function.definition(value) else { return };
    let sparse = function.op(op).attribute(attribute::COMPRESSED_DATA);
    if let Some(ty) = sparse.and_then(Attribute::as_elements).map(|held| held.ty().clone()) {
        let elements = Elements::unchecked(ty, data);
        function.op_mut(op).attributes.set(attribute::COMPRESSED_DATA, elements);
        return;
    }
    let held = function.op(op).attribute(attribute::VALUE).and_then(Attribute::as_elements);
    let Some(held) = held.map(Elements::ty) else { return };
    // The old attribute may be one scalar for the whole tensor, so prefer the value's own shape.
    let whole = Some(function.type_of(value)).filter(|ty| ty.element_count().is_some());
    let shape = whole.unwrap_or(held).shape().unwrap_or_default();
    let ty = Type::tensor(storage.or(held.storage()).unwrap_or_default(), shape);
    function.op_mut(op).attributes.set(attribute::VALUE, Elements::unchecked(ty, data));
}
