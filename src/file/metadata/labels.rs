//! Attached files that hold one item a line, such as labels.

use std::borrow::Cow;

use crate::base::ByteString;
use crate::base::sniff::without_bom;

/// A file read as one label a line.
#[derive(Clone)]
pub struct Labels {
    pub count: usize,
    pub first: Vec<ByteString>,
    /// Applications read no other encoding.
    pub is_utf8: bool,
}

impl Labels {
    pub fn of(text: &[u8]) -> Self {
        const SHOWN: usize = 3;
        const LONGEST: usize = 48;
        // Applications count an empty line as a label, so it counts here too.
        let lines = || without_bom(text).split_inclusive(|&byte| byte == b'\n');
        let shown = |line: &[u8]| {
            let label = String::from_utf8_lossy(line.trim_ascii_end());
            label.chars().take(LONGEST).collect::<String>().into()
        };
        Self {
            count: lines().count(),
            first: lines().take(SHOWN).map(shown).collect(),
            // Latin letters in UTF-16 are valid UTF-8, with a zero after each.
            is_utf8: str::from_utf8(text).is_ok() && !text.contains(&0),
        }
    }
}

/// `text` as applications expect it: UTF-8 without a byte order mark, and `\n` after each line.
/// They would take a mark or a `\r` for a part of a label. Text of unknown encoding stays as it is.
pub fn plain_lines(text: &[u8]) -> Cow<'_, [u8]> {
    let decoded = match text {
        [0xFF, 0xFE, units @ ..] => from_utf16(units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => from_utf16(units, u16::from_be_bytes),
        _ => String::from_utf8(without_bom(text).to_vec()).ok(),
    };
    decoded.map_or(text.into(), |text| text.replace("\r\n", "\n").into_bytes().into())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

#[test]
fn labels_are_counted_however_the_file_was_saved() {
    for text in ["cat\ndog\n", "cat\ndog", "\u{feff}cat\r\ndog\r\n"] {
        let labels = Labels::of(text.as_bytes());
        assert_eq!((labels.count, labels.first), (2, vec!["cat".into(), "dog".into()]), "{text:?}");
    }
}
