//! The safetensors format: the length of a JSON header, the header, and the data without gaps.
//!
//! The `safetensors` crate serves only to test this. Its writer wants each array whole in memory,
//! where we dequantize and unpack a chunk at a time, and it orders the notes differently in each
//! run. Its reader builds a tree of the whole header before it looks at any entry, which can take
//! 16 times the header's size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use crate::base::output::{Output, Progress};
use crate::base::{Bytes, Context, Result, invalid, limits, unsupported};
use crate::model::{Array, TensorType};

/// The key of the header's free text.
pub const NOTES: &str = "__metadata__";
/// The size of the header's length, and the multiple of bytes at which the data starts.
const WORD: usize = 8;

const TYPES: &[(TensorType, &str)] = &[
    (TensorType::Bool, "BOOL"),
    (TensorType::I8, "I8"),
    (TensorType::I16, "I16"),
    (TensorType::I32, "I32"),
    (TensorType::I64, "I64"),
    (TensorType::U8, "U8"),
    (TensorType::U16, "U16"),
    (TensorType::U32, "U32"),
    (TensorType::U64, "U64"),
    (TensorType::F8E4M3Fn, "F8_E4M3"),
    (TensorType::F8E5M2, "F8_E5M2"),
    (TensorType::F16, "F16"),
    (TensorType::Bf16, "BF16"),
    (TensorType::F32, "F32"),
    (TensorType::F64, "F64"),
];

/// What a safetensors file holds.
#[derive(Clone, Debug, Default)]
pub struct Arrays {
    pub named: Vec<(String, Array)>,
    /// The free text of the header. It is written for people and scripts, and never read back.
    pub notes: Vec<(String, String)>,
}

pub fn read(file: &Bytes) -> Result<Arrays> {
    let length = file.first_chunk().map(|bytes| u64::from_le_bytes(*bytes));
    let header = length.and_then(|length| file.slice_at(WORD as u64, length));
    let header =
        header.ok_or_else(|| invalid!("this is no safetensors file, or only the start of one"))?;
    limits::SAFETENSORS_HEADER_BYTES.check(header.len())?;
    let entries: BTreeMap<String, &RawValue> = serde_json::from_slice(&header)
        .map_err(|error| invalid!("the safetensors header is damaged: {error}"))?;
    let data = file.slice(WORD + header.len()..file.len()).unwrap_or_default();
    let named = entries.into_iter().filter(|(key, _)| key != NOTES).map(|(key, entry)| {
        let array = array(entry.get(), &data).within(|| format!("array \"{key}\""))?;
        Ok((key, array))
    });
    Ok(Arrays { named: named.collect::<Result<_>>()?, notes: Vec::new() })
}

fn array(entry: &str, data: &Bytes) -> Result<Array> {
    limits::SAFETENSORS_ENTRY_BYTES.check(entry.len())?;
    let entry: Json = serde_json::from_str(entry).map_err(|error| invalid!("{error}"))?;
    let numbers = |field: &str| -> Result<Vec<usize>> {
        serde_json::from_value(entry[field].clone())
            .map_err(|_| invalid!("`{field}` must be a list of sizes"))
    };
    let name = entry["dtype"].as_str().ok_or_else(|| invalid!("`dtype` must be a string"))?;
    let ty = TYPES.iter().find(|(_, known)| *known == name).map(|&(ty, _)| ty);
    let ty = ty.ok_or_else(|| unsupported!("no tensor takes the type {name}"))?;
    let shape = numbers("shape")?;
    let [start, end] = numbers("data_offsets")?[..] else {
        return Err(invalid!("`data_offsets` must be a start and an end"));
    };
    let data = data.slice(start..end).ok_or_else(|| invalid!("its data lies outside the file"))?;
    Array::from_payload(ty, &shape, data.into())
}

pub fn write(arrays: &Arrays, out: &mut Output<'_>, progress: &Progress) -> Result<()> {
    // With the widest elements first, each array is aligned.
    let mut named: Vec<_> = arrays.named.iter().map(|(key, array)| (key, array.parts())).collect();
    named.sort_by_key(|(_, array)| Reverse(array.ty().size()));

    let notes: Json = arrays.notes.iter().cloned().collect();
    let mut header = format!("{{\"{NOTES}\":{notes}");
    let mut start = 0;
    for (key, array) in &named {
        let (ty, shape, data) = (array.ty(), array.shape(), array.data());
        let name = TYPES.iter().find(|(known, _)| *known == ty).map(|(_, name)| name);
        let name = name.ok_or_else(|| unsupported!("safetensors has no type {ty}"))?;
        let end = start + data.len() as u64;
        let entry = json!({ "dtype": name, "shape": shape, "data_offsets": [start, end] });
        header += &format!(",{}:{entry}", json!(key));
        start = end;
    }
    header.push('}');
    header += &" ".repeat(header.len().next_multiple_of(WORD) - header.len());
    limits::SAFETENSORS_HEADER_BYTES.check(header.len())?;

    out.expect((WORD + header.len()) as u64 + start, progress);
    out.write_all(&(header.len() as u64).to_le_bytes())?;
    out.write_all(header.as_bytes())?;
    Ok(named.iter().try_for_each(|(_, array)| out.payload(array.data()))?)
}
