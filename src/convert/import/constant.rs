//! The operations that define the tensors that no operator writes, and those that give ranges.

use super::plan::ImportPlan;
use super::tensor::TypeCache;
use crate::base::{ByteString, Payload};
use crate::convert::derive::constant::{placeholder, signless};
use crate::convert::derive::sparsity;
use crate::ir::{
    Attribute, Attributes, ElementRepr, Elements, OperationState, Type, Uniform, ValueId,
};
use crate::model::{Dimensions, StoredTensor, TensorType};
use crate::ops::names::{self, attribute};
use crate::ops::{self, Spelling};

/// A constant's operation. It has no name for a tensor that is no constant.
#[derive(Default)]
pub struct ConstantOperation {
    pub name: Option<Spelling>,
    pub attributes: Attributes,
    /// Whether the file stores each element in 64 bits.
    pub is_widened: bool,
}

/// The operation that defines `tensor`. For a 64-bit bias, `ty` is changed to narrower storage.
///
/// A variable's buffer is not its value, so each of its elements is shown as `variable_number`.
pub fn constant(
    plan: &ImportPlan<'_>,
    types: &mut TypeCache,
    tensor: &StoredTensor,
    ty: &mut Type,
    variable_number: usize,
) -> ConstantOperation {
    let mut data = plan.model.data(tensor).clone();
    let external = match plan.external.attribute(tensor.external_buffer()) {
        Some(buffer) => Some((attribute::EXTERNAL_BUFFER, buffer.clone())),
        None => plan
            .options
            .external_constants
            .then(|| (attribute::BUFFER_INDEX, (tensor.buffer as i32).into())),
    };
    if let Some(entry) = external {
        return ConstantOperation::new(names::EXTERNAL_CONST, [Some(entry)]);
    }

    let is_dense = tensor.sparsity().is_none() && !tensor.is_variable;
    let is_widened = is_dense && narrow(ty, &mut data);
    let storage = ty.uniform().map_or(tensor.ty, |uniform| signless(uniform.storage));
    let held = types.plain(storage, ty.shape().map(Dimensions::from));
    let qtype = ty.uniform().map(|_| (attribute::QUANTIZED_TYPE, ty.clone().into()));
    let value = |elements: Elements| Some((attribute::VALUE, elements.into()));
    let constant = match (tensor.sparsity(), qtype.is_some()) {
        (Some(parameters), is_quantized) => {
            let name =
                if is_quantized { names::SPARSE_QUANTIZED_CONST } else { names::SPARSE_CONST };
            let is_shown_as_bytes = is_quantized || storage.bits().is_none_or(|bits| bits < 8);
            let storage = if is_shown_as_bytes { TensorType::I8 } else { storage };
            let count = i32::try_from(data.len() / (storage.bits().unwrap_or(8) / 8))
                .unwrap_or(Type::DYNAMIC);
            let compressed = Elements::unchecked(Type::tensor(storage, &[count]), data);
            let parameters = Some((attribute::SPARSITY, sparsity::to_attribute(parameters)));
            ConstantOperation::new(
                name,
                [
                    qtype,
                    value(placeholder(held, 0)),
                    parameters,
                    Some((attribute::COMPRESSED_DATA, compressed.into())),
                ],
            )
        }
        (None, true) if tensor.is_variable => ConstantOperation::new(
            names::QUANTIZED_CONST,
            [qtype, value(placeholder(held, variable_number))],
        ),
        (None, true) => ConstantOperation::new(
            names::QUANTIZED_CONST,
            [qtype, value(Elements::unchecked(held, data))],
        ),
        (None, false) if tensor.is_variable => ConstantOperation::new(
            names::CONST,
            [
                Some((attribute::IS_VARIABLE, Attribute::Unit)),
                value(placeholder(held, variable_number)),
            ],
        ),
        (None, false) => {
            let name = if plan.stablehlo_constants { names::STABLEHLO_CONST } else { names::CONST };
            let constant = ConstantOperation::new(name, [value(Elements::unchecked(held, data))]);
            ConstantOperation { name: constant.name.map(|name| plan.spelled(name)), ..constant }
        }
    };
    ConstantOperation { is_widened, ..constant }
}

impl ConstantOperation {
    fn new<const N: usize>(
        name: &'static str,
        entries: [Option<(&'static str, Attribute)>; N],
    ) -> Self {
        let entries = entries
            .into_iter()
            .flatten()
            .map(|(name, value)| (ByteString::from_static(name), value));
        Self {
            name: ops::spelling(name.as_bytes()),
            attributes: entries.collect(),
            is_widened: false,
        }
    }
}

/// The same 8-bit constant with the full range of its type, in place of the narrow one of weights.
pub fn with_full_range(mut state: OperationState) -> OperationState {
    for ty in &mut state.result_types {
        if let Some(uniform) = ty.uniform() {
            *ty = ty.with_element(ElementRepr::Uniform(Uniform {
                range: uniform.storage.range(),
                ..uniform.clone()
            }));
            state.attributes.set(attribute::QUANTIZED_TYPE, ty.clone());
        }
    }
    state
}

/// The operation that gives the calibrated range of a float tensor, if it has one.
pub fn stats(tensor: &StoredTensor, value: ValueId, ty: &Type) -> Option<OperationState> {
    let q = tensor.quantization.as_ref()?;
    if !tensor.ty.is_float() || q.min.is_empty() || q.min.len() != q.max.len() {
        return None;
    }
    let count = i32::try_from(q.min.len()).ok()?;
    let pairs = q
        .min
        .iter()
        .zip(&q.max)
        .flat_map(|(min, max)| [min, max])
        .map(|float| float.0.to_bits().into());
    let state = OperationState::new(names::STATS).operands([value]).result_types([ty.clone()]);
    let state = state.attribute(
        attribute::LAYER_STATS,
        Elements::from_raw(TensorType::F32, &[2], pairs.clone().take(2)),
    );
    Some(match count {
        1 => state,
        _ => state
            .attribute(
                attribute::AXIS_STATS,
                Elements::from_raw(TensorType::F32, &[count, 2], pairs),
            )
            .attribute(attribute::AXIS, i64::from(q.dimension)),
    })
}

/// The dialect's quantized types store at most 32 bits, so a 64-bit bias is shown in the fewest
/// bits that hold it. Returns whether it was narrowed.
fn narrow(ty: &mut Type, data: &mut Payload) -> bool {
    let Some(uniform) = ty.uniform() else { return false };
    if uniform.storage != TensorType::I64 || ty.buffer_size() != Some(data.len() as u64) {
        return false;
    }
    let bytes = data.bytes();
    let values = bytes.as_chunks().0.iter().map(|bytes| i64::from_le_bytes(*bytes));
    let holds =
        |ty: &TensorType| values.clone().all(|value| ty.range().0 < value && value < ty.range().1);
    let Some(storage) = [TensorType::I8, TensorType::I16, TensorType::I32].into_iter().find(holds)
    else {
        return false;
    };
    let range = (storage.range().0 + i64::from(storage == TensorType::I8), storage.range().1);
    let narrowed = Elements::from_raw(storage, &[], values).data;
    *ty = ty.with_element(ElementRepr::Uniform(Uniform { storage, range, ..uniform.clone() }));
    *data = narrowed;
    true
}
