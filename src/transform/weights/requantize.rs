//! Replaces quantized constants with scales that fit their new values.
//!
//! This module only chooses the scales. [`replace`] then rounds the values to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constant::{Constant, Scaling, constants};
use super::readers::{Bias, Freedom, Readers};
use super::scales::{self, Parameters};
use super::{Arrays, WeightArray, replace};
use crate::base::{Result, Warning, warning};
use crate::ir::{ElementRepr, Module, Uniform};
use crate::model::{F32, Quantization, TensorType};
use crate::ops::names::attribute;

pub fn requantize(module: &mut Module, arrays: &Arrays) -> Result<Vec<Warning>> {
    let (floats, others) = changed_floats(&constants(module)?, arrays);
    let mut warnings = replace(module, &named(others))?;

    let constants = constants(module)?;
    let readers = Readers::new(&constants);
    let mut job = Job { module, constants: &constants, floats, block_scales: Vec::new() };
    for (position, constant) in constants.iter().enumerate() {
        let outcome = match readers.freedom(job.module, constant) {
            Freedom::Free(biases) => job.rescale(position, &biases),
            Freedom::Follows => continue,
            Freedom::Bound(reason) => Err(reason),
        };
        if let Err(reason) = outcome
            && job.floats.contains_key(&position)
        {
            let key = &constant.key;
            warnings.push(warning!(Quantization, "\"{key}\" keeps its scales: {reason}"));
        }
    }

    let Job { floats, block_scales, .. } = job;
    warnings.extend(replace(module, &named(block_scales))?);
    let floats = floats.into_iter().map(|(at, array)| (constants[at].key.clone(), array));
    warnings.extend(replace(module, &named(floats.collect()))?);
    Ok(warnings)
}

fn named(named: Vec<(String, WeightArray)>) -> Arrays {
    Arrays { named, ..Arrays::default() }
}

/// Real values, by the position of the quantized constant that is to hold them.
type Floats = BTreeMap<usize, WeightArray>;

/// The arrays that give a quantized constant other real values, and all the rest.
fn changed_floats(constants: &[Constant], arrays: &Arrays) -> (Floats, Vec<(String, WeightArray)>) {
    let positions: FxHashMap<_, _> = constants.iter().map(|one| &one.key).zip(0..).collect();
    let (mut floats, mut others) = (Floats::new(), Vec::new());
    for (key, given) in &arrays.named {
        let changes = |&position: &usize| {
            let old = real_values(&constants[position]);
            given.ty.is_float() && old.is_some_and(|old| old.shape == given.shape && old != *given)
        };
        match positions.get(key).copied().filter(changes) {
            Some(position) => drop(floats.insert(position, given.clone())),
            None => others.push((key.clone(), given.clone())),
        }
    }
    (floats, others)
}

fn real_values(constant: &Constant) -> Option<WeightArray> {
    Some(constant.scaling.affine()?.dequantize(constant.array.as_ref().ok()?))
}

struct Job<'a> {
    module: &'a mut Module,
    constants: &'a [Constant],
    floats: Floats,
    /// New content for the tensors that hold the scales of blocks.
    block_scales: Vec<(String, WeightArray)>,
}

impl Job<'_> {
    /// Gives one constant and its biases new scales if any of them has new values, or says why not.
    fn rescale(&mut self, position: usize, biases: &[Bias]) -> Result<(), String> {
        let constant = &self.constants[position];
        let is_changed = |position| self.floats.contains_key(&position);
        let Some(affine) = constant.scaling.affine() else { return Ok(()) };
        if !is_changed(position) && !biases.iter().any(|bias| is_changed(bias.position)) {
            return Ok(());
        }
        let is_blockwise = matches!(constant.scaling, Scaling::Blockwise(..));
        if is_blockwise && !(affine.is_symmetric() && biases.is_empty()) {
            return Err("its blocks have zero points or a quantized bias".into());
        }
        let old = scales::current(affine);
        let mut new = match self.floats.get(&position) {
            Some(values) => scales::fitting(affine, values, constant.tensor.ty),
            None => old.clone(),
        };
        for bias in biases {
            let ty = self.constants[bias.position].tensor.ty;
            let values = self.values(bias.position).ok_or("its bias has no scale")?;
            scales::make_room(&mut new, &values, ty, bias.input_scale)
                .ok_or("its bias does not have a value for each scale")?;
        }
        if !scales::settle(&mut new, &old) {
            return Ok(());
        }

        if let Scaling::Blockwise(.., holders) = &constant.scaling {
            let bits = new.iter().map(|(scale, _)| scale.to_bits().into());
            let array =
                WeightArray::from_stored(TensorType::F32, affine.scales.shape.clone(), bits);
            self.block_scales.push((holders[0].clone(), array));
            return Ok(());
        }
        self.set_parameters(position, &new, None);
        for bias in biases {
            let products: Vec<_> =
                new.iter().map(|(scale, _)| (scale * bias.input_scale, 0)).collect();
            self.set_parameters(bias.position, &products, Some(0));
        }
        Ok(())
    }

    /// The real values that a constant is to hold.
    fn values(&self, position: usize) -> Option<WeightArray> {
        self.floats.get(&position).cloned().or_else(|| real_values(&self.constants[position]))
    }

    /// Changes the type of a constant, and notes that its values must be rounded anew.
    fn set_parameters(&mut self, position: usize, new: &[Parameters], dimension: Option<i32>) {
        self.floats.extend(self.values(position).map(|values| (position, values)));
        let listed = &self.constants[position].listed;
        let function = &mut self.module.functions[listed.function];
        for &value in &listed.values {
            let Some(old) = function.type_of(value).uniform() else { continue };
            let parameters = Arc::new(Quantization {
                scale: new.iter().map(|&(scale, _)| F32(scale)).collect(),
                zero_point: new.iter().map(|&(_, zero_point)| zero_point).collect(),
                dimension: dimension.unwrap_or(old.parameters.dimension),
                ..Quantization::default()
            });
            let uniform = Uniform { parameters, per_axis: new.len() > 1, ..old.clone() };
            let ty = function.type_of(value).with_element(ElementRepr::Uniform(uniform));
            if let Some(op) = function.definition(value) {
                function.op_mut(op).attributes.set(attribute::QUANTIZED_TYPE, ty.clone());
            }
            function.set_type(value, ty);
        }
    }
}
