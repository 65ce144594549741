//! Variables and hash tables.

use super::options::one_of;
use crate::model::TensorType::{I64, String};
use crate::model::options::HashtableOptions;
use crate::ops::view::{Int, Judged, Step, refuse_if};

/// The first input is the handle of a variable. What a read gives is known only from the writes.
pub fn variable(op: &mut Judged<'_>) -> Step {
    op.input(0)?.has_count(1)
}

/// The kernel makes room for one number, and leaves the shape of the handle as it is stored.
pub fn var_handle(op: &mut Judged<'_>) -> Step {
    let stored = op.output(0).and_then(|handle| handle.shape().ok());
    op.gives(&stored.unwrap_or_default())
}

pub fn hashtable(op: &mut Judged<'_>) -> Step {
    let options: HashtableOptions = op.options();
    let key = one_of("key_dtype", options.key_dtype, &[I64, String])?;
    let value = one_of("value_dtype", options.value_dtype, &[I64, String])?;
    refuse_if!(
        key == value,
        Option,
        "one of key_dtype and value_dtype must be STRING, and one INT64"
    )?;
    op.gives(&[Int::ONE])
}

pub fn hashtable_find(op: &mut Judged<'_>) -> Step {
    let [table, keys] = op.inputs()?;
    table.has_shape(&[Int::ONE])?;
    op.gives(&keys.shape()?)
}

pub fn hashtable_import(op: &mut Judged<'_>) -> Step {
    let [table, keys, values] = op.inputs()?;
    table.has_shape(&[Int::ONE])?;
    values.has_shape_of(keys)
}

pub fn hashtable_size(op: &mut Judged<'_>) -> Step {
    op.input(0)?.has_shape(&[Int::ONE])?;
    op.gives(&[Int::ONE])
}
