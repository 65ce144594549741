//! Writes new elements and new scales into the IR.

use std::sync::Arc;

use super::constant::Constant;
use crate::base::{Error, Payload, Result, Warning, invalid, unsupported, warning};
use crate::ir::{
    Attribute, ElementRepr, Elements, Function, Module, OpId, OperationState, Type, Uniform,
    ValueId,
};
use crate::model::constant::{Affine, Encoding, Packing, SparseLayout};
use crate::model::{Array, F32, Quantization, TensorType};
use crate::ops::names::attribute;
use crate::transform::edit::catalog::Listed;

/// Makes `new`, which has every element, the content of a constant.
pub fn store(module: &mut Module, constant: &Constant, new: &Array) -> Result<Option<Warning>> {
    let (listed, mut warning) = (&constant.listed, None);
    let stored = match &constant.packing {
        Packing::Dense => new.clone(),
        Packing::Sparse(layout) => gathered(layout, new)?,
        Packing::Palette => {
            warning = Some(warning!(Metadata, "\"{}\" is no longer compressed", constant.key));
            listed.change_palette(module, |palette| *palette = None);
            new.clone()
        }
        Packing::Encoded => return Err(encoded()),
    };
    if constant.is_shared || listed.buffer(module) == Some(0) {
        listed.set_buffer(module, None);
    }
    let data = match constant.tensor.ty.bits() {
        Some(bits @ ..8) => stored.data().clone().pack(bits),
        _ => stored.data().clone(),
    };
    let function = &mut module.functions[listed.function];
    if let Some(at) = listed.spare {
        function.block_mut(listed.block).record.spares[at].data = data.clone();
    }
    for &value in &listed.values {
        if is_widened(function, value) && stored.ty() == TensorType::I64 {
            store_wide(function, value, &stored);
        } else {
            set_elements(function, value, None, data.clone());
        }
    }
    Ok(warning)
}

pub fn encoded() -> Error {
    unsupported!("TFLM_DECODE unpacks the tensor, so set the weights before compressing the model")
}

/// The elements of `new` that a sparse tensor stores. All others must be zero.
fn gathered(layout: &SparseLayout, new: &Array) -> Result<Array> {
    let is_lost = |&(index, real): &(usize, f64)| real != 0.0 && layout.find(index).is_none();
    match new.reals().enumerate().filter(is_lost).count() {
        0 => layout.gather(new),
        count => Err(unsupported!(
            "{count} values are not zero where the sparse tensor stores none, \
             and its pattern cannot be changed"
        )),
    }
}

/// Gives a constant other scales and zero points, along `dimension` if that changes too. Its
/// elements stay as they are.
pub fn set_encodings(
    module: &mut Module,
    constant: &Constant,
    new: &[Encoding],
    dimension: Option<i32>,
) -> Result<Affine> {
    let old_dimension = constant.tensor.quantization.as_ref().map_or(0, |old| old.dimension);
    let parameters = Arc::new(Quantization {
        scale: new.iter().map(|one| F32(one.scale)).collect(),
        zero_point: new.iter().map(|one| one.zero_point).collect(),
        dimension: dimension.unwrap_or(old_dimension),
        ..Quantization::default()
    });
    let function = &mut module.functions[constant.listed.function];
    for &value in &constant.listed.values {
        let (parameters, per_axis) = (Arc::clone(&parameters), new.len() > 1);
        change_uniform(function, value, |old| Uniform { parameters, per_axis, ..old });
    }
    Affine::listed(&parameters, constant.array()?.shape())
        .ok_or_else(|| invalid!("{} scales do not fit its shape", new.len()))
}

/// A new constant like this one, which the given operands read in its place. It is named `key`, and
/// has no valid content until something is stored in it.
pub fn split_off(
    module: &mut Module,
    constant: &Constant,
    key: String,
    operands: impl IntoIterator<Item = (OpId, usize)>,
) -> Result<Constant> {
    let (listed, old) = (&constant.listed, constant.listed.values[0]);
    let function = &mut module.functions[listed.function];
    let definition = function.definition(old).ok_or_else(|| invalid!("it is no constant"))?;
    let op = function.op(definition);
    let state = OperationState::new(op.name().clone())
        .attributes(op.attributes().clone())
        .result_types([function.type_of(old).clone()]);
    let copy = function.insert_before(definition, state)?;
    let value = function.op(copy).result(0).ok_or_else(|| invalid!("it has no value"))?;
    function.set_name(value, key.clone());
    if is_widened(function, old) {
        function.change_overrides(value, |overrides| overrides.widened = true);
    }
    operands.into_iter().try_for_each(|(op, slot)| function.set_operand(op, slot, value))?;
    let listed = Listed {
        address: None,
        name: key.clone().into(),
        values: [value].into(),
        ..listed.clone()
    };
    Ok(Constant { key, listed, packing: Packing::Dense, ..constant.clone() })
}

/// Whether this is a 64-bit bias that the IR shows in only as many bits as its values need.
fn is_widened(function: &Function, value: ValueId) -> bool {
    function.overrides(value).is_some_and(|overrides| overrides.widened)
}

/// Stores such a bias, whose type has to change with the values.
fn store_wide(function: &mut Function, value: ValueId, new: &Array) {
    let fits = new.integers().all(|integer| i32::try_from(integer).is_ok());
    let new = if fits { new.map(TensorType::I32, |_, bits| bits) } else { new.clone() };
    let storage = new.ty();
    change_uniform(function, value, |old| Uniform { storage, range: storage.range(), ..old });
    function.change_overrides(value, |overrides| overrides.widened = fits);
    set_elements(function, value, Some(storage), new.data().clone());
}

fn change_uniform(
    function: &mut Function,
    value: ValueId,
    change: impl FnOnce(Uniform) -> Uniform,
) {
    let old = function.type_of(value);
    let Some(uniform) = old.uniform() else { return };
    let ty = old.with_element(ElementRepr::Uniform(change(uniform.clone())));
    if let Some(op) = function.definition(value) {
        function.op_mut(op).attributes.set(attribute::QUANTIZED_TYPE, ty.clone());
    }
    function.set_type(value, ty);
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
