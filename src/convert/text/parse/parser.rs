//! A position in the text, and the tokens at it.
//!
//! There is no separate lexer: `4x8xf32` and megabytes of hex both depend on what is expected.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::source::{Alias, SourceText};
use crate::base::string::Printable;
use crate::base::{ByteString, Error, Result, invalid, limits};
use crate::ir::{Attributes, Type};

/// A position in the text. Between calls, it stands at the start of a token, or at the end.
pub struct Parser<'s, 't> {
    pub source: &'s SourceText<'t>,
    pub text: &'t [u8],
    pub at: usize,
    /// How deep it is in attributes and types, and how deep it has been.
    depth: usize,
    pub deepest: usize,
    pub region_depth: usize,
    /// How many bytes aliases and splats of strings have stood for.
    pub expanded: usize,
    /// When parsing ahead on a guess: where to give up.
    pub horizon: Option<usize>,
    /// Whether the module's text is this crate's own, if its heading has said so already.
    pub is_imported: Option<bool>,
    /// The bodies that were begun while they were parsed, each with the offset of its function.
    pub bodies: Vec<(usize, Body<'t>)>,
    /// The tensor types parsed so far, by their text, so that equal ones are parsed once and
    /// shared.
    pub types: FxHashMap<&'t [u8], Type>,
    /// The zero points of the last quantized type. The next one mostly has the same, and shares
    /// them.
    pub zero_points: Arc<[i64]>,
    pub dictionaries: FxHashMap<&'t [u8], Attributes>,
    /// Whether the elements that are being read are unsigned, whatever their type says.
    pub is_unsigned: bool,
}

#[inline]
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

impl<'s, 't> Parser<'s, 't> {
    pub fn new(source: &'s SourceText<'t>, at: usize) -> Self {
        let (types, dictionaries) = Default::default();
        let text = &**source.bytes;
        let mut parser = Self {
            source,
            text,
            at,
            depth: 0,
            deepest: 0,
            region_depth: 0,
            expanded: 0,
            horizon: None,
            is_imported: None,
            bodies: Vec::new(),
            types,
            zero_points: Arc::default(),
            dictionaries,
            is_unsigned: false,
        };
        parser.advance(0);
        parser
    }

    #[inline]
    pub fn rest(&self) -> &'t [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// The next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }

    /// Moves past `count` bytes, and past the white space and comments after them.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.at += count;
        loop {
            match self.peek() {
                b' ' | b'\n' | b'\t' | b'\r' => self.at += 1,
                b'/' if self.skip_comment() => {}
                _ => return,
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self) -> bool {
        let is_comment = self.is_at("//");
        if is_comment {
            self.at += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
        }
        is_comment
    }

    /// The first byte mostly decides, so this compares bytes itself and calls no `memcmp`.
    #[inline]
    fn is_at(&self, token: &str) -> bool {
        (self.at..).zip(token.as_bytes()).all(|(at, byte)| self.text.get(at) == Some(byte))
    }

    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.missing(token)) }
    }

    #[inline]
    pub fn is_at_keyword(&self, keyword: &str) -> bool {
        let next = || self.text.get(self.at + keyword.len());
        self.is_at(keyword) && !next().is_some_and(|&byte| is_word(byte))
    }

    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.is_at_keyword(keyword) && self.eat(keyword)
    }

    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.missing(keyword)) }
    }

    /// The longest run of such bytes at the current position.
    #[inline]
    pub fn run(&self, accept: impl Fn(u8) -> bool) -> &'t [u8] {
        let rest = self.rest();
        &rest[..rest.iter().position(|&byte| !accept(byte)).unwrap_or(rest.len())]
    }

    #[inline]
    pub fn word(&mut self, what: &str) -> Result<&'t [u8]> {
        let word = self.run(is_word);
        if word.first().is_none_or(u8::is_ascii_digit) {
            return Err(self.expected(what));
        }
        self.advance(word.len());
        Ok(word)
    }

    /// The name after a `%`, `#`, `!` or `^`.
    #[inline]
    pub fn sigil_name(&mut self, sigil: u8, what: &str) -> Result<&'t [u8]> {
        let start = self.at;
        self.at += 1;
        let name = self.run(|byte| is_word(byte) || byte == b'-');
        if self.text.get(start) != Some(&sigil) || name.is_empty() {
            self.at = start;
            return Err(self.expected(what));
        }
        self.advance(name.len());
        Ok(name)
    }

    /// A word, or a string for a name that is none.
    pub fn name(&mut self, what: &str) -> Result<ByteString> {
        if self.peek() == b'"' { self.string() } else { self.word(what).map(Into::into) }
    }

    pub fn symbol(&mut self) -> Result<ByteString> {
        self.expect("@")?;
        self.name("a name")
    }

    pub fn string(&mut self) -> Result<ByteString> {
        let start = self.at;
        let mut rest = self.rest().strip_prefix(b"\"").ok_or_else(|| self.expected("a string"))?;
        let mut unescaped = Vec::new();
        loop {
            let stop =
                memchr::memchr3(b'"', b'\\', b'\n', rest).filter(|&stop| rest[stop] != b'\n');
            let (plain, after) = rest.split_at(
                stop.ok_or_else(|| invalid!("the string does not end on its line").at(start))?,
            );
            let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|digit| digit as u8);
            let (byte, length) = match after {
                [b'"', ..] => {
                    self.at = self.text.len() - after.len();
                    self.advance(1);
                    return Ok(if unescaped.is_empty() {
                        plain.into()
                    } else {
                        [&unescaped, plain].concat().into()
                    });
                }
                [_, b'n', ..] => (Some(b'\n'), 2),
                [_, b't', ..] => (Some(b'\t'), 2),
                [_, byte @ (b'"' | b'\\'), ..] => (Some(*byte), 2),
                [_, high, low, ..] => {
                    (digit(high).zip(digit(low)).map(|(high, low)| high << 4 | low), 3)
                }
                _ => (None, 0),
            };
            let unknown = || {
                invalid!("unknown escape; write a byte as `\\` and two hex digits")
                    .at(self.text.len() - after.len())
            };
            unescaped.extend_from_slice(plain);
            unescaped.push(byte.ok_or_else(unknown)?);
            rest = &after[length..];
        }
    }

    /// Items between commas up to `close`, whose opening bracket has been taken.
    #[inline]
    pub fn list(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(",") {
                return if self.eat(close) {
                    Ok(())
                } else {
                    Err(self.expected(&format!("`,` or `{close}`")))
                };
            }
        }
    }

    /// A whole list, from `open` to `close`.
    pub fn collect<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect(open)?;
        self.list(close, |parser| item(parser).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Parses one level deeper, so that no input can exhaust the stack.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(1)?;
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[inline]
    fn reach(&mut self, levels: usize) -> Result<()> {
        self.deepest = self.deepest.max(self.depth + levels);
        limits::ATTRIBUTE_DEPTH.check(self.depth + levels).map_err(|error| error.at(self.at))
    }

    /// Counts `bytes` against the budget. They are what an alias or a splat expands to.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.expanded = self.expanded.saturating_add(bytes);
        self.source.budget.check(self.expanded).map_err(|error| error.at(self.at))
    }

    pub fn expand<T: Clone>(&mut self, alias: &Alias<T>) -> Result<T> {
        self.reach(alias.depth)?;
        self.spend(alias.size).map(|()| alias.value.clone())
    }

    /// `dialect<name…>` is another way to write `dialect.name…`. If that stands here, this moves
    /// past the name and gives it in full. The caller takes the outer `>`.
    pub fn opaque_form(&mut self, dialect: &[u8]) -> Option<Vec<u8>> {
        const UNDERSTOOD: [&[u8]; 5] = [b"quant", b"stablehlo", b"tf_type", b"tfl", b"vhlo"];
        let start = self.at;
        if UNDERSTOOD.contains(&dialect)
            && self.eat("<")
            && let Ok(name) = self.word("a name")
            && matches!(self.peek(), b'<' | b'>')
        {
            return Some([dialect, b".", name].concat());
        }
        self.at = start;
        None
    }

    /// Moves past a `<…>` whose content need not be understood, and gives all text from `start` on.
    pub fn skip_brackets(&mut self, start: usize) -> Result<ByteString> {
        self.skip_group(start, *b"<>")
    }

    /// Like [`Self::skip_brackets`], for any pair of brackets.
    pub fn skip_group(&mut self, start: usize, [opening, closing]: [u8; 2]) -> Result<ByteString> {
        let expected = |parser: &Self, mark| parser.expected(&format!("`{}`", char::from(mark)));
        if self.peek() != opening {
            return Err(expected(self, opening));
        }
        let (mut open, mut text) = (0usize, self.text[start..self.at].trim_ascii_end().to_vec());
        loop {
            let token = self.at;
            let length = match self.rest() {
                [b'"', ..] => self.string().map(|_| 0)?,
                [b'-', b'>', ..] => 2,
                // A comparison in an affine set. Any other `>=` is a bracket and an `=`.
                [b'<' | b'>', b'=', ..] if text.starts_with(b"affine_set") => 2,
                [byte, ..] if *byte == opening => {
                    open += 1;
                    1
                }
                [byte, ..] if *byte == closing => {
                    open -= 1;
                    1
                }
                [b'!'..=b'~', ..] => 1,
                _ => return Err(expected(self, closing)),
            };
            self.advance(length);
            // Comments and line breaks become one space, so that the text can be printed on a line.
            let end = if length == 0 {
                token + string_length(&self.text[token..])
            } else {
                token + length
            };
            text.extend(self.text[token..end].iter().flat_map(|&byte| match byte {
                b' '..=b'~' => vec![byte],
                _ => format!("\\{byte:02X}").into_bytes(),
            }));
            if open == 0 {
                return Ok(text.into());
            }
            if end != self.at {
                text.push(b' ');
            }
        }
    }

    #[cold]
    fn missing(&self, token: &str) -> Error {
        self.expected(&format!("`{token}`"))
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let word = self.run(is_word);
        let next = self.rest()[..self.rest().len().min(4)]
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next());
        let found = match (word, next) {
            _ if self.rest().is_empty() => "the end of the text".to_owned(),
            ([], Some(character)) => format!("`{}`", character.escape_debug()),
            ([], None) => "a byte that is not UTF-8".to_owned(),
            _ => format!("`{}`", Printable(&word[..word.len().min(40)])),
        };
        invalid!("expected {what}, found {found}").at(self.at)
    }
}

/// The length, with both quotes, of the sound string that `text` starts with.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text.get(at).is_some_and(|&byte| byte != b'"') {
        at += 1 + usize::from(text[at] == b'\\');
    }
    (at + 1).min(text.len())
}
