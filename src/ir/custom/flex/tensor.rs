//! A `TensorProto` as the value of a constant, and back.

use prost::Message;

use super::dtype::DataType;
use super::proto::{self, TensorProto, TensorShape};
use crate::base::{Payload, Result, invalid, limits, little_endian, unsupported};
use crate::ir::{Elements, ElementsForm, Type};
use crate::model::{TensorType, strings};

/// `None` for a tensor that a constant cannot show, such as a variant.
pub fn decode(bytes: &[u8]) -> Result<Option<Elements>> {
    Ok(elements(proto::decode(bytes)?, limits::filled_tensor(bytes.len()).max))
}

fn elements(mut tensor: TensorProto, most_bytes: u64) -> Option<Elements> {
    let dtype = DataType::for_code(tensor.dtype)?;
    let shape = tensor.shape.take().unwrap_or_default();
    limits::RANK.check(shape.dimensions.len()).ok()?;
    let shape: Vec<_> = shape.sizes()?.map(|size| size.try_into().ok()).collect::<Option<_>>()?;
    let ty = Type::tensor(dtype.storage, &shape).with_element(dtype.element());
    let count = usize::try_from(ty.element_count()?).ok()?;
    // The last value that is given fills the rest of the tensor.
    let can_fill = |given: usize, size: usize| {
        count.checked_sub(given).is_some_and(|rest| rest.saturating_mul(size) as u64 <= most_bytes)
    };

    if dtype.storage == TensorType::String {
        if !tensor.content.is_empty() {
            return None;
        }
        let mut values = tensor.strings;
        let last = values.last().cloned().unwrap_or_default();
        if !can_fill(values.len(), last.len() + size_of::<u32>()) {
            return None;
        }
        values.resize(count, last);
        return Some(Elements::unchecked(ty, strings::encode(&values).ok()?.into()));
    }

    let bits = dtype.storage.bits()?;
    let size = bits.div_ceil(8);
    let is_typed = tensor.content.is_empty();
    let mut bytes =
        if is_typed { read_typed(&tensor, dtype.storage, size) } else { tensor.content };
    if dtype.storage == TensorType::Bool {
        bytes.iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
    }
    if Some(bytes.len()) != count.checked_mul(size) {
        if !is_typed || bytes.len() % size != 0 {
            return None;
        }
        let given = bytes.len() / size;
        let last = bytes.rchunks(size).next().map_or_else(|| vec![0; size], <[u8]>::to_vec);
        if given <= 1 && count > 0 {
            return Elements::splat(ty, last).ok();
        }
        if !can_fill(given, size) {
            return None;
        }
        bytes.extend(last.repeat(count - given));
    }
    let data = Payload::from(bytes);
    Some(Elements::unchecked(ty, if bits < 8 { data.pack(bits) } else { data }))
}

/// The values in the field for `storage`, each in `size` little-endian bytes.
fn read_typed(tensor: &TensorProto, storage: TensorType, size: usize) -> Vec<u8> {
    let narrow = |values: &[i32]| {
        values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(size)).collect()
    };
    let words = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let doubles = |values: &[u64]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    match storage {
        TensorType::F32 => words(&tensor.floats),
        TensorType::Complex64 => words(&tensor.complex_floats),
        TensorType::U32 => words(&tensor.uint32s),
        TensorType::F64 => doubles(&tensor.doubles),
        TensorType::Complex128 => doubles(&tensor.complex_doubles),
        TensorType::U64 => doubles(&tensor.uint64s),
        TensorType::I64 => tensor.int64s.iter().flat_map(|value| value.to_le_bytes()).collect(),
        TensorType::Bool => tensor.bools.iter().copied().map(u8::from).collect(),
        TensorType::F8E4M3Fn | TensorType::F8E5M2 => tensor.float8s.clone(),
        TensorType::F16 | TensorType::Bf16 => narrow(&tensor.halves),
        _ => narrow(&tensor.ints),
    }
}

/// Writes a splat as one typed value and any other tensor as content, as TensorFlow does.
pub fn encode(elements: &Elements) -> Result<Vec<u8>> {
    let dtype = elements.ty().element().and_then(DataType::for_element);
    let dtype = dtype.ok_or_else(|| unsupported!("TensorFlow has no such element type"))?;
    let misfit = || invalid!("the tensor's data is missing or does not fit its type");
    let sizes = elements.ty().shape().ok_or_else(misfit)?.iter().map(|&size| size.into());
    let shape = Some(TensorShape::ranked(sizes));
    let mut tensor = TensorProto { dtype: dtype.code, shape, ..TensorProto::default() };
    if dtype.storage == TensorType::String {
        tensor.strings = elements.strings().ok_or_else(misfit)?;
        return Ok(tensor.encode_to_vec());
    }
    if !elements.fits() {
        return Err(misfit());
    }
    let size = dtype.storage.bits().ok_or_else(misfit)?.div_ceil(8);
    let data = elements.unpacked();
    if !data.is_empty() {
        let first = data.range(0, size);
        let repeats = |chunk: &[u8]| chunk.chunks(size).all(|element| *element == *first);
        if elements.form == ElementsForm::Splat || data.chunks().all(|chunk| repeats(&chunk)) {
            write_typed(&mut tensor, dtype.storage, &first);
        } else {
            tensor.content = data.bytes().into_owned();
        }
    }
    Ok(tensor.encode_to_vec())
}

fn write_typed(tensor: &mut TensorProto, storage: TensorType, element: &[u8]) {
    let words = || element.chunks(4).map(|word| little_endian::read(word) as u32).collect();
    let doubles = || element.chunks(8).map(little_endian::read).collect();
    let integer = storage.integer(little_endian::read(element));
    match storage {
        TensorType::F32 => tensor.floats = words(),
        TensorType::Complex64 => tensor.complex_floats = words(),
        TensorType::U32 => tensor.uint32s = words(),
        TensorType::F64 => tensor.doubles = doubles(),
        TensorType::Complex128 => tensor.complex_doubles = doubles(),
        TensorType::U64 => tensor.uint64s = doubles(),
        TensorType::I64 => tensor.int64s = vec![integer],
        TensorType::Bool => tensor.bools = vec![integer != 0],
        TensorType::F8E4M3Fn | TensorType::F8E5M2 => tensor.float8s = element.to_vec(),
        TensorType::F16 | TensorType::Bf16 => tensor.halves = vec![integer as i32],
        _ => tensor.ints = vec![integer as i32],
    }
}
