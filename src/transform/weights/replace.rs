//! From named arrays to a module's constants.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::{Constant, constants};
use super::requantize::requantize;
use super::safetensors::Arrays;
use super::scales::Rescaling;
use super::store::{self, store};
use crate::base::typo::nearest;
use crate::base::{Context, Result, Warning, invalid, unsupported};
use crate::ir::{Module, OpId, Operator, Tensor};
use crate::model::constant::Packing;
use crate::model::{Array, TensorType};
use crate::ops;
use crate::transform::rewrite::Rewriter;

pub fn replace(module: &mut Module, arrays: &Arrays, rescaling: Rescaling) -> Result<Vec<Warning>> {
    let mut known = constants(module)?;
    let mut outdated = Vec::new();
    let (mut warnings, mut reals, mut changed) =
        (Vec::new(), BTreeMap::new(), FxHashSet::default());
    for (position, given) in match_up(&known, &arrays.named)? {
        let constant = &known[position];
        if constant.scaling.affine().is_some() && given.ty().is_float() {
            reals.insert(position, given);
            continue;
        }
        let new = converted(constant, &given).within(|| constant.label())?;
        if constant.array()?.parts() != new {
            warnings.extend(store(module, constant, &new).within(|| constant.label())?);
            changed.insert(constant.key.clone());
            outdated.extend(shaped_by(module, constant));
        }
    }
    for (function, readers) in outdated {
        // An operator that the new values break is for export to refuse.
        Rewriter::new(module, function).infer_shapes(&readers)?;
    }
    if !changed.is_empty() && !reals.is_empty() {
        // What was stored may be the scales of blocks, or a bias that has to follow its filter.
        known = constants(module)?;
    }
    // Floats that equal the old real values change nothing. Quantizing them again could change a
    // bias, since a float cannot hold every 32-bit integer.
    reals.retain(|&position, given| {
        known[position].reals() != Some(given.rounded_to(TensorType::F32))
    });
    for (&position, given) in &reals {
        require_finite(&known[position], given).within(|| known[position].label())?;
    }
    warnings.extend(requantize(module, &known, reals, rescaling, &changed)?);
    Ok(warnings)
}

/// The operators whose results may get their shapes from `constant`, and their function.
fn shaped_by(module: &Module, constant: &Constant) -> Option<(usize, Vec<OpId>)> {
    let count = constant.array().ok()?.count();
    let holds_sizes =
        constant.scaling.affine().is_none() && ops::computes(constant.tensor.ty, count as u64);
    let function = &module.functions[constant.listed.function];
    let tensors = constant.listed.values.iter().filter_map(|&value| function.tensor(value));
    let readers = tensors.flat_map(Tensor::users).map(Operator::id);
    holds_sizes.then(|| (constant.listed.function, readers.collect()))
}

/// The arrays that are for constants, each with the position of its constant.
fn match_up(constants: &[Constant], arrays: &[(String, Array)]) -> Result<Vec<(usize, Array)>> {
    let positions: FxHashMap<_, _> =
        constants.iter().map(|one| one.key.as_str()).zip(0..).collect();
    let parameters: FxHashMap<_, _> = constants.iter().flat_map(Constant::parameters).collect();
    let mut matched = Vec::new();
    for (key, given) in arrays {
        let given = given.parts();
        let fits = match (positions.get(key.as_str()), parameters.get(key)) {
            (Some(&position), _) => {
                matched.push((position, given.clone()));
                require_shape(&constants[position], &given)
            }
            (None, Some(own)) if (own.ty(), own.data()) == (given.ty(), given.data()) => Ok(()),
            (None, Some(_)) => Err(unsupported!(
                "it differs from the model's, and quantization parameters cannot be changed; \
                 give the real values as floats, and new ones are chosen"
            )),
            (None, None) => {
                let hint = nearest(key, positions.keys());
                return Err(invalid!("no constant is named \"{key}\"{hint}"));
            }
        };
        fits.within(|| format!("array \"{key}\""))?;
    }
    Ok(matched)
}

fn require_shape(constant: &Constant, given: &Array) -> Result<()> {
    let old = constant.array()?.parts();
    if given.shape() == old.shape() {
        return Ok(());
    }
    Err(invalid!("its shape is {:?}, but the tensor's is {:?}", given.shape(), old.shape()))
}

fn require_finite(constant: &Constant, given: &Array) -> Result<()> {
    if let Packing::Encoded = constant.packing {
        return Err(store::encoded());
    }
    match given.reals().filter(|&real| !(real as f32).is_finite()).count() {
        0 => Ok(()),
        count => Err(invalid!(
            "{count} of {} values are NaN or infinite, which a quantized tensor cannot hold",
            given.count()
        )),
    }
}

/// `given` in the type of the constant's own array.
fn converted(constant: &Constant, given: &Array) -> Result<Array> {
    let (old, ty) = (constant.array()?.parts(), constant.tensor.ty);
    if given.ty() == old.ty() || given.ty() == ty {
        let (lowest, highest) = ty.range();
        let outside = || given.integers().filter(|n| !(lowest..=highest).contains(n)).count();
        // A packed type has a byte for each element here, which can hold more than the type does.
        return match if ty.bits() < Some(8) { outside() } else { 0 } {
            0 => Ok(given.reinterpreted(old.ty())),
            count => {
                Err(invalid!("{count} values are outside {lowest} to {highest}, the range of {ty}"))
            }
        };
    }
    if !given.ty().is_float() || !old.ty().is_float() {
        return Err(invalid!("its type is {}, but the tensor takes {}", given.ty(), old.ty()));
    }
    // A round trip through wider floats need not keep the bits of a NaN.
    if old.widened() == *given {
        return Ok(old);
    }
    let ty = old.ty();
    let is_lost = |&real: &f64| {
        ty.overflows(real) || real.is_infinite() && ty.float(ty.float_bits(real)) != real
    };
    match given.reals().filter(is_lost).count() {
        0 => Ok(given.rounded_to(ty)),
        count => Err(invalid!("{count} of {} values are too large for {ty}", given.count())),
    }
}
