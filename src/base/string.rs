//! A model's own text, which need not be UTF-8.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

const INLINE: usize = 22;

/// An immutable string of any bytes that is cheap to clone.
///
/// Names in a model are usually UTF-8, but nothing demands it. `Display` escapes control
/// characters and stray bytes, so that a name cannot act on a terminal.
#[derive(Clone)]
pub struct ByteString(StringRepr);

#[derive(Clone)]
enum StringRepr {
    Static(&'static [u8]),
    Inline(u8, [u8; INLINE]),
    Shared(Arc<[u8]>),
    /// The length and the start of this string in a buffer that it shares with other strings.
    Part(u16, u32, Arc<[u8]>),
}

impl ByteString {
    pub(crate) const fn from_static(text: &'static str) -> Self {
        Self(StringRepr::Static(text.as_bytes()))
    }

    /// One string for each of `parts`. Those of medium length share one allocation.
    pub(crate) fn sharing_memory(parts: &[&[u8]]) -> impl Iterator<Item = Self> {
        const LONGEST_PART: usize = 1024;
        let is_part = |bytes: &[u8]| (INLINE + 1..=LONGEST_PART).contains(&bytes.len());
        let shared: Vec<_> = parts.iter().copied().filter(|bytes| is_part(bytes)).collect();
        let (whole, mut end): (Arc<[u8]>, usize) = (shared.concat().into(), 0);
        parts.iter().map(move |&bytes| match u32::try_from(end) {
            Ok(start) if is_part(bytes) => {
                end += bytes.len();
                Self(StringRepr::Part(bytes.len() as u16, start, Arc::clone(&whole)))
            }
            _ => bytes.into(),
        })
    }

    /// The bytes as they are stored.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            StringRepr::Static(bytes) => bytes,
            StringRepr::Inline(len, bytes) => &bytes[..usize::from(*len)],
            StringRepr::Shared(bytes) => bytes,
            StringRepr::Part(len, start, bytes) => &bytes[*start as usize..][..usize::from(*len)],
        }
    }

    /// The text, if it is UTF-8.
    pub fn to_str(&self) -> Option<&str> {
        std::str::from_utf8(self).ok()
    }
}

impl Default for ByteString {
    fn default() -> Self {
        Self::from_static("")
    }
}

impl From<&[u8]> for ByteString {
    fn from(bytes: &[u8]) -> Self {
        if bytes.len() > INLINE {
            return Self(StringRepr::Shared(bytes.into()));
        }
        let mut inline = [0; INLINE];
        inline[..bytes.len()].copy_from_slice(bytes);
        Self(StringRepr::Inline(bytes.len() as u8, inline))
    }
}

impl From<Vec<u8>> for ByteString {
    fn from(bytes: Vec<u8>) -> Self {
        bytes.as_slice().into()
    }
}

impl From<&str> for ByteString {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<String> for ByteString {
    fn from(text: String) -> Self {
        text.as_bytes().into()
    }
}

impl Deref for ByteString {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl AsRef<[u8]> for ByteString {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Borrow<[u8]> for ByteString {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl<T: AsRef<[u8]> + ?Sized> PartialEq<T> for ByteString {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        let (own, other) = (self.as_bytes(), other.as_ref());
        // An empty slice may point at no page, which costs `memcmp` with AVX-512 hundreds of cycles.
        own.len() == other.len() && (own.is_empty() || own == other)
    }
}

impl Eq for ByteString {}

impl PartialOrd for ByteString {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for ByteString {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_bytes().cmp(other)
    }
}

impl Hash for ByteString {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl fmt::Display for ByteString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Printable(self).to_string())
    }
}

impl fmt::Debug for ByteString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}

/// Shows any bytes on one line, with nothing in them that a terminal would act on.
pub struct Printable<'a>(pub &'a [u8]);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '"' | '\'' | '\\' => f.write_char(character)?,
                    _ => character.escape_debug().fmt(f)?,
                }
            }
            chunk.invalid().escape_ascii().fmt(f)?;
        }
        Ok(())
    }
}

#[test]
fn display_escapes_what_a_terminal_would_act_on() {
    let name = ByteString::from(&b"a\"\xC3\xA9\n\x1b[2J\xFF\xE2\x80\xAE"[..]);
    assert_eq!(name.to_string(), "a\"\u{e9}\\n\\u{1b}[2J\\xff\\u{202e}");
}

#[test]
#[cfg(target_pointer_width = "64")]
fn strings_that_share_memory_equal_their_parts() {
    let parts: [&[u8]; 5] = [&[1; 30], b"short", &[2; 2000], &[3; 23], b""];
    assert!(ByteString::sharing_memory(&parts).eq(parts));
    assert_eq!(size_of::<ByteString>(), 3 * size_of::<u64>());
}
