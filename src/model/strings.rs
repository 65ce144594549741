//! The buffer of a string tensor: a count, `count + 1` offsets, and the bytes.

use crate::base::{Result, limits};

pub fn encode<S: AsRef<[u8]>>(strings: &[S]) -> Result<Vec<u8>> {
    let header = 4 * (strings.len() + 2);
    let size = header + strings.iter().map(|string| string.as_ref().len()).sum::<usize>();
    limits::FLATBUFFER_BYTES.check(size)?;
    let mut buffer = Vec::with_capacity(size);
    buffer.extend((strings.len() as u32).to_le_bytes());
    let mut offset = header;
    for string in strings {
        buffer.extend((offset as u32).to_le_bytes());
        offset += string.as_ref().len();
    }
    buffer.extend((offset as u32).to_le_bytes());
    strings.iter().for_each(|string| buffer.extend(string.as_ref()));
    Ok(buffer)
}

/// The strings in `buffer`, or `None` if it is damaged.
pub fn decode(buffer: &[u8]) -> Option<Vec<&[u8]>> {
    let word = |index: usize| {
        let bytes = buffer.get(index.checked_mul(4)?..)?.first_chunk()?;
        Some(u32::from_le_bytes(*bytes) as usize)
    };
    (1..=word(0)?).map(|index| buffer.get(word(index)?..word(index + 1)?)).collect()
}
