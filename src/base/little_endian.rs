//! Numbers whose width is known only at run time.

/// The unsigned number in `bytes`. Bytes after the eighth are ignored.
#[inline]
pub fn read(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
