//! Compares the data of two constants, a chunk at a time.

use crate::base::Payload;
use crate::model::array::bits_in;
use crate::model::{Array, StoredTensor, TensorType, strings};
use crate::report::ElementChanges;

/// How two runs of data differ.
#[derive(Clone)]
pub struct Divergence {
    pub message: String,
    pub elements: Option<ElementChanges>,
}

/// Compares `old` and `new` element by element, reading both with the type and shape of `tensor`.
pub fn elements(tensor: &StoredTensor, old: &Payload, new: &Payload) -> Option<Divergence> {
    if tensor.ty == TensorType::String && old != new {
        return strings(old, new).or_else(|| bytes(old, new));
    }
    if old.len() != new.len() {
        return bytes(old, new);
    }
    let (part, length) = (tensor.ty.part(), old.len());
    let fills_shape = |&count: &u64| tensor.ty.buffer_size(count) == Some(length as u64);
    let total = match (tensor.element_count().filter(fills_shape), part.bits()) {
        // The last byte of packed numbers may hold padding.
        (Some(count), Some(..8)) => count as usize,
        (_, Some(bits)) if length.is_multiple_of(part.size()) => length * 8 / bits,
        _ => return bytes(old, new),
    };
    let changes = changes(part, total, old, new)?;
    let ElementChanges { changed, largest_difference, .. } = changes;
    (changed > 0).then(|| Divergence {
        message: format!(
            "{changed} of {total} values differ, by at most {}",
            rounded(largest_difference)
        ),
        elements: Some(changes),
    })
}

pub fn bytes(old: &Payload, new: &Payload) -> Option<Divergence> {
    let message = if old.len() == new.len() {
        let ElementChanges { changed, total, .. } = changes(TensorType::U8, old.len(), old, new)?;
        format!("{changed} of {total} bytes differ")
    } else {
        format!("{} bytes -> {} bytes", old.len(), new.len())
    };
    Some(Divergence { message, elements: None })
}

fn strings(old: &Payload, new: &Payload) -> Option<Divergence> {
    let (old, new) = (old.bytes(), new.bytes());
    let (old, new) = (strings::decode(&old)?, strings::decode(&new)?);
    let message = match old.iter().zip(&new).filter(|(old, new)| old != new).count() {
        _ if old.len() != new.len() => format!("{} strings -> {} strings", old.len(), new.len()),
        0 => return None,
        changed => format!("{changed} of {} strings differ", old.len()),
    };
    Some(Divergence { message, elements: None })
}

/// Compares the first `total` numbers of type `ty`, unless the data is the same.
fn changes(ty: TensorType, total: usize, old: &Payload, new: &Payload) -> Option<ElementChanges> {
    if old == new {
        return None;
    }
    let [old, new] = [old, new].map(|data| Array::of_buffer(ty, &[total], data.clone()));
    let (old, new) = old.zip(new)?;
    let mut changes = ElementChanges { total: total as u64, ..Default::default() };
    for (old, new) in old.data().chunks().zip(new.data().chunks()).filter(|(old, new)| old != new) {
        let pairs = bits_in(ty.size(), old).zip(bits_in(ty.size(), new));
        for (old, new) in pairs.filter(|(old, new)| old != new) {
            let distance = (ty.real(old) - ty.real(new)).abs();
            let distance = if distance.is_nan() { f64::INFINITY } else { distance };
            changes.changed += 1;
            changes.largest_difference = changes.largest_difference.max(distance);
        }
    }
    Some(changes)
}

/// Six significant digits, with an exponent only where that is shorter.
fn rounded(number: f64) -> String {
    let number = format!("{number:.5e}").parse().unwrap_or(number);
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::payload::CHUNK;

    fn compare(ty: TensorType, count: usize, old: Payload, new: Payload) -> Option<String> {
        let tensor = StoredTensor { ty, shape: [count as i32][..].into(), ..Default::default() };
        elements(&tensor, &old, &new).map(|divergence| divergence.message)
    }

    #[test]
    fn the_padding_of_packed_numbers_means_nothing() {
        let int4 =
            |new: [u8; 2]| compare(TensorType::I4, 3, vec![0x71, 0x02].into(), new.to_vec().into());
        assert_eq!(int4([0x71, 0xF2]), None);
        assert_eq!(int4([0x81, 0xF2]).unwrap(), "1 of 3 values differ, by at most 15");
    }

    #[test]
    fn changes_add_up_across_chunks() {
        let ones = Payload::repeat(1f32.to_le_bytes().into(), 3 * CHUNK);
        let mut changed = ones.bytes().into_owned();
        changed[..4].copy_from_slice(&1.5f32.to_le_bytes());
        changed[3 * CHUNK - 4..].copy_from_slice(&0.25f32.to_le_bytes());
        let message = compare(TensorType::F32, 3 * CHUNK / 4, ones, changed.into());
        assert_eq!(message.unwrap(), "2 of 196608 values differ, by at most 0.75");
    }

    #[test]
    fn a_nan_equals_itself_and_is_infinitely_far_from_a_number() {
        let float = |number: f32| Payload::from(number.to_le_bytes().to_vec());
        let from_nan = |new| compare(TensorType::F32, 1, float(f32::NAN), float(new));
        assert_eq!(from_nan(f32::NAN), None);
        assert_eq!(from_nan(1.0).unwrap(), "1 of 1 values differ, by at most inf");
    }
}
