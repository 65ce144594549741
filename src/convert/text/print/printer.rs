//! A piece of text under construction, and the smallest things that go into it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::options::PrintOptions;
use crate::base::Payload;
use crate::base::digest::Fingerprint;
use crate::convert::text::link::LinkedFile;
use crate::ir::Type;

/// Hex of at least this many bytes is not made until it is written.
pub const DEFERRED: usize = 32 << 10;

/// Text in which large payloads are still to be spelled out.
#[derive(Default)]
pub struct Piece {
    pub text: Vec<u8>,
    /// Where in the text the hex of each payload belongs.
    pub holes: Vec<(usize, Payload)>,
    /// The data that the resources at the end of the text must hold.
    pub resources: BTreeMap<Fingerprint, Payload>,
}

pub struct Printer<'a> {
    pub options: &'a PrintOptions,
    /// The file that weights are linked to.
    pub linked: Option<&'a LinkedFile>,
    pub piece: Piece,
    /// Where the text of each type already stands. The type is held so that its identity lasts.
    pub(super) types: FxHashMap<usize, (Range<usize>, Type)>,
    /// Records leave the `: i64` off their integers.
    pub(super) in_record: bool,
}

impl<'a> Printer<'a> {
    pub fn new(options: &'a PrintOptions, linked: Option<&'a LinkedFile>) -> Self {
        Self {
            options,
            linked,
            piece: Piece::default(),
            types: FxHashMap::default(),
            in_record: false,
        }
    }

    #[inline]
    pub fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.piece.text.extend_from_slice(text.as_ref());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    /// Starts a new line, `depth` levels in.
    pub fn line(&mut self, depth: usize) -> &mut Self {
        let text = &mut self.piece.text;
        text.push(b'\n');
        text.resize(text.len() + 2 * depth, b' ');
        self
    }

    /// Prints `items` with a comma and a space between them.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            print(self, item);
        }
        self
    }

    /// `[1, 2]`
    pub fn numbers(&mut self, numbers: &[i64]) -> &mut Self {
        self.put("[").list(numbers, |out, &number| out.number(number)).put("]")
    }

    /// A string in quotes. Whatever is not printable ASCII is escaped.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
        self.put("\"");
        for run in bytes.split_inclusive(|byte| !is_plain(byte)) {
            match run.split_last() {
                Some((b'\\', plain)) => self.put(plain).put("\\\\"),
                Some((&last, plain)) if !is_plain(&last) => {
                    self.put(plain).put("\\").digits(&[last])
                }
                _ => self.put(run),
            };
        }
        self.put("\"")
    }

    /// A name, in quotes only if it needs them.
    pub fn keyword(&mut self, name: &[u8]) -> &mut Self {
        let is_bare =
            name.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'_')
                && name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte));
        if is_bare { self.put(name) } else { self.string(name) }
    }

    pub fn symbol(&mut self, name: &[u8]) -> &mut Self {
        self.put("@").keyword(name)
    }

    fn digits(&mut self, bytes: &[u8]) -> &mut Self {
        let (start, text) = (self.piece.text.len(), &mut self.piece.text);
        text.resize(start + 2 * bytes.len(), 0);
        // The lengths agree, which is all that could be wrong.
        let _ = const_hex::encode_to_slice_upper(bytes, &mut text[start..]);
        self
    }

    /// `"0x00FF"`, with `prefix` as its first digits.
    pub fn hex(&mut self, prefix: &str, data: &Payload) -> &mut Self {
        self.put("\"0x").put(prefix);
        if data.len() < DEFERRED {
            self.digits(&data.bytes());
        } else {
            self.piece.holes.push((self.piece.text.len(), data.clone()));
        }
        self.put("\"")
    }

    /// Takes back all that was printed since the text had length `mark`.
    pub fn rewind(&mut self, mark: usize) {
        self.piece.text.truncate(mark);
        self.piece.holes.retain(|&(at, _)| at < mark);
        self.types.retain(|_, (range, _)| range.end <= mark);
    }
}
