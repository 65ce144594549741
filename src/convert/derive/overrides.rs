//! Where a stored tensor differs from the derived one, in groups that go stale together.

use crate::base::Result;
use crate::base::digest::{Digest, Fingerprint};
use crate::ir::record::{Patch, TensorOverrides, TensorRecord};
use crate::model::schema::Table;
use crate::model::schema::tflite::{self, Tensor as T};
use crate::model::{Quantization, StoredTensor, TensorType};

const SHAPE: [u16; 3] = [T::SHAPE, T::SHAPE_SIGNATURE, T::HAS_RANK];
const STORAGE: [u16; 4] = [T::TYPE, T::IS_VARIABLE, T::SPARSITY, T::VARIANT_TENSORS];

fn basis(table: &Table, slots: impl IntoIterator<Item = u16>) -> Fingerprint {
    let mut digest = Digest::default();
    slots.into_iter().for_each(|slot| table.get(slot).digest(&mut digest));
    digest.finish()
}

fn shape_basis(derived: &Table) -> Fingerprint {
    basis(derived, SHAPE)
}

fn storage_basis(derived: &Table) -> Fingerprint {
    basis(derived, STORAGE)
}

fn quantization_basis(derived: &Table) -> Fingerprint {
    basis(derived, [T::TYPE, T::QUANTIZATION])
}

fn quantization_table(tensor: &StoredTensor) -> Table {
    tensor
        .quantization
        .as_ref()
        .map_or(Table::new(&tflite::QuantizationParameters), |q| q.to_table())
}

/// Applies the two records that are flags. A tensor with an empty shape keeps `has_rank` unless it
/// is a constant, since it would otherwise have an unknown rank.
#[inline]
fn apply_flags(
    tensor: &mut StoredTensor,
    unflagged_rank: bool,
    is_widened: bool,
    is_constant: bool,
) {
    if unflagged_rank && (is_constant || !tensor.shape.is_empty()) {
        tensor.has_rank = false;
    }
    if is_widened && is_constant && narrow_size(tensor.ty).is_some() {
        tensor.ty = TensorType::I64;
    }
}

/// The size in bytes of `ty`, if it is a type in which the dialect may show a 64-bit constant.
pub fn narrow_size(ty: TensorType) -> Option<usize> {
    match ty {
        TensorType::I8 => Some(1),
        TensorType::I16 => Some(2),
        TensorType::I32 => Some(4),
        _ => None,
    }
}

/// Whether the file leaves `has_rank` unset where export would set it.
#[inline]
pub fn is_rank_unflagged(derived_has_rank: bool, stored: &StoredTensor) -> bool {
    derived_has_rank && !stored.has_rank
}

/// The patches that turn `derived` into `stored`, or `None` if the flags alone do that.
#[inline]
pub fn between(
    derived: &mut StoredTensor,
    stored: &StoredTensor,
    is_widened: bool,
    is_constant: bool,
) -> Option<Box<TensorOverrides>> {
    let unflagged_rank = is_rank_unflagged(derived.has_rank, stored);
    apply_flags(derived, unflagged_rank, is_widened, is_constant);
    let same = derived.ty == stored.ty
        && derived.has_rank == stored.has_rank
        && derived.is_variable == stored.is_variable
        && derived.shape == stored.shape
        && derived.shape_signature == stored.shape_signature
        && derived.sparsity() == stored.sparsity()
        && derived.variant_tensors() == stored.variant_tensors()
        && derived.quantization == stored.quantization;
    (!same).then(|| patches(derived, stored))
}

fn patches(derived: &StoredTensor, stored: &StoredTensor) -> Box<TensorOverrides> {
    let (from, to) = (derived.to_table(), stored.to_table());
    let slots = tflite::QuantizationParameters.fields.iter().map(|field| field.slot);
    let (old, new) = (quantization_table(derived), quantization_table(stored));
    Box::new(TensorOverrides {
        shape: Patch::between(&from, &to, SHAPE, |_| shape_basis(&from)),
        storage: Patch::between(&from, &to, STORAGE, |_| storage_basis(&from)),
        quantization: Patch::between(&old, &new, slots, |_| quantization_basis(&from)),
        ..TensorOverrides::default()
    })
}

/// Applies each part of a value's record that is not stale to its derived tensor.
#[inline]
pub fn apply(
    tensor: &mut StoredTensor,
    record: TensorRecord,
    overrides: Option<&TensorOverrides>,
    is_constant: bool,
) -> Result<()> {
    let is_widened = overrides.is_some_and(|overrides| overrides.widened);
    apply_flags(tensor, record.unflagged_rank, is_widened, is_constant);
    if let Some(overrides) = overrides {
        *tensor = patched(tensor, overrides)?;
    }
    Ok(())
}

fn patched(derived: &StoredTensor, overrides: &TensorOverrides) -> Result<StoredTensor> {
    let TensorOverrides { shape, quantization, storage, .. } = overrides;
    let from = derived.to_table();
    let current = |patch: &&Patch, basis: fn(&Table) -> Fingerprint| patch.basis == basis(&from);
    let mut table = from.clone();
    if let Some(patch) = shape.as_ref().filter(|patch| current(patch, shape_basis)) {
        patch.apply(&mut table);
    }
    if let Some(patch) = storage.as_ref().filter(|patch| current(patch, storage_basis)) {
        patch.apply(&mut table);
    }
    let mut tensor = StoredTensor::from_table(&table)?;
    if let Some(patch) = quantization.as_ref().filter(|patch| current(patch, quantization_basis)) {
        let mut parameters = quantization_table(derived);
        patch.apply(&mut parameters);
        tensor.quantization = Quantization::from_table(&parameters).shared();
    }
    Ok(tensor)
}
