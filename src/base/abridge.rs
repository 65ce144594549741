//! Shortens a very long name, so that a report may repeat it.

use super::limits::{self, Limit};
use super::string::ByteString;

impl ByteString {
    /// This key, op code or function name, with its middle cut out if it is very long. A report may
    /// repeat the result any number of times.
    pub(crate) fn abridged(&self) -> Self {
        self.abridged_past(&limits::REPEATED_NAME_BYTES)
    }

    /// Like [`Self::abridged`], for the name of a tensor.
    pub(crate) fn abridged_tensor_name(&self) -> Self {
        self.abridged_past(&limits::REPEATED_TENSOR_NAME_BYTES)
    }

    fn abridged_past(&self, limit: &Limit) -> Self {
        const KEPT_AT_EACH_END: usize = 24;
        if self.len() as u64 <= limit.max {
            return self.clone();
        }
        let character_start = |at: usize| {
            let is_continuation = |at: &usize| self[*at] & 0xC0 == 0x80;
            at + (at..at + 3).take_while(is_continuation).count()
        };
        let start = &self[..character_start(KEPT_AT_EACH_END)];
        let end = &self[character_start(self.len() - KEPT_AT_EACH_END)..];
        [start, format!("...({} bytes)...", self.len()).as_bytes(), end].concat().into()
    }
}

#[test]
fn a_long_name_is_abridged_between_characters() {
    let name = ByteString::from(format!("a{}z", "\u{e9}".repeat(200)));
    let expected = format!("a{}...(402 bytes)...{}z", "\u{e9}".repeat(12), "\u{e9}".repeat(11));
    assert_eq!(name.abridged(), expected);
    assert_eq!(name.abridged_tensor_name(), name);
}
