//! The parts of a constant that its tensor and its buffer do not come from.

use crate::base::Payload;
use crate::convert::derive::constant::signless;
use crate::convert::derive::{Usage, stored};
use crate::ir::{Attribute, ElementRepr, Elements, ElementsForm, Function, Operation, Type};
use crate::model::TensorType;
use crate::ops::names::attribute::{COMPRESSED_DATA, VALUE};

pub fn check(function: &Function, usage: &Usage, op: &Operation, messages: &mut Vec<String>) {
    let Some(result) = op.result(0) else { return };
    let (ty, value) = (function.type_of(result), op.attribute(VALUE));
    let has_recorded_data = function.overrides(result).is_some_and(|record| record.data.is_some());
    let is_variable = || {
        stored::tensor(function, usage.of_tensor(result), result)
            .is_ok_and(|tensor| tensor.is_variable)
    };
    if has_recorded_data && !is_variable() {
        messages.push("`tflir.data` was ignored, since a constant has data of its own".into());
    }
    check_storage(op, ty, messages);
    let Some(compressed) = op.attribute(COMPRESSED_DATA).and_then(Attribute::as_elements) else {
        if value.and_then(Attribute::as_elements).is_some_and(|value| !has_shape(value, ty)) {
            messages.push(format!("`{VALUE}` and the result differ in shape; change both"));
        }
        return;
    };
    let is_faithful = |value: &Elements| {
        value.ty().storage().map(signless) == ty.storage().map(signless)
            && has_shape(value, ty)
            && agrees(value, compressed)
    };
    if value.is_some_and(|value| !value.as_elements().is_some_and(is_faithful)) {
        messages.push(format!(
            "`{VALUE}` was ignored, since a sparse constant has its data in `{COMPRESSED_DATA}`"
        ));
    }
}

/// The bits of the data are stored as they are, so 200 in a `ui8` is -56 in a result of `i8`.
fn check_storage(op: &Operation, ty: &Type, messages: &mut Vec<String>) {
    let is_sparse = op.attribute(COMPRESSED_DATA).is_some();
    let name = if is_sparse { COMPRESSED_DATA } else { VALUE };
    let data = op.attribute(name).and_then(Attribute::as_elements);
    let (Some(held), Some(stored)) = (data.and_then(|data| data.ty().storage()), ty.storage())
    else {
        return;
    };
    let is_plain = matches!(ty.element(), Some(ElementRepr::Plain(_)));
    // The dialect gives quantized data no sign, and shows it as bytes if it is sparse.
    let is_bytes = is_sparse && held == TensorType::I8 && (!is_plain || stored.bits() < Some(8));
    if held == stored || is_bytes || !is_plain && held == signless(stored) {
        return;
    }
    let (held, stored) = (held.mlir_name(), stored.mlir_name());
    messages.push(format!("the {held} of `{name}` was ignored, and its bits taken as {stored}"));
}

/// Whether `value` has the sizes that `ty` gives. A scalar fills any shape.
fn has_shape(value: &Elements, ty: &Type) -> bool {
    let (Some(held @ [_, ..]), Some(shown)) = (value.ty().shape(), ty.shape()) else { return true };
    held.len() == shown.len()
        && held.iter().zip(shown).all(|(held, shown)| held == shown || *shown == Type::DYNAMIC)
}

/// Whether the `value` of a sparse constant is zero, as import gives it, or has the same bytes as
/// `compressed` between its zeros, as it has in a converter's text.
fn agrees(value: &Elements, compressed: &Elements) -> bool {
    let counts = count_nonzero_bytes(&value.data);
    value.form == ElementsForm::Elided
        || counts.iter().all(|&count| count == 0)
        || counts == count_nonzero_bytes(&compressed.data)
}

/// How often each byte occurs, which does not depend on the order that a sparse format has.
fn count_nonzero_bytes(data: &Payload) -> [usize; 256] {
    let mut counts = [0; 256];
    // A splat may claim gigabytes, and is the same all over.
    let chunks = data.chunks().take(if data.is_splat() { 1 } else { usize::MAX });
    for chunk in chunks {
        chunk.iter().filter(|&&byte| byte != 0).for_each(|&byte| counts[usize::from(byte)] += 1);
    }
    counts
}
