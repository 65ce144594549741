//! The parts of a constant that its tensor and its buffer do not come from.

use super::Messages;
use crate::base::Payload;
use crate::derive::constant::signless;
use crate::derive::{Usage, stored};
use crate::ir::{Attribute, Elements, Form, Function, Operation, Type};
use crate::ops::names::attribute::{COMPRESSED_DATA, VALUE};

pub fn check(function: &Function, usage: &Usage, op: &Operation, messages: &mut Messages) {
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
    value.form == Form::Elided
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
