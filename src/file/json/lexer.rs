//! The tokens of JSON and of what `flatc` adds: comments, bare words and `\x` escapes.

use std::borrow::Cow;

use crate::base::sniff::without_bom;
use crate::base::{Error, Result, invalid, limits};
use crate::file::dump::quote;

/// Whether `text` opens with a JSON object, after any comments.
pub fn begins(text: &[u8]) -> bool {
    let mut lexer = JsonLexer::new(text);
    // MLIR's section of resources opens with `{-#`.
    lexer.eat(b'{') && !lexer.eat(b'-')
}

/// A position in the text. It always stands at a token, or at the end.
#[derive(Clone, Copy)]
pub struct JsonLexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> JsonLexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut lexer = Self { text, at: 0 };
        lexer.advance(text.len() - without_bom(text).len());
        lexer
    }

    pub fn position(&self) -> usize {
        self.at
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline]
    pub fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == Some(punctuation);
        if found {
            self.advance(1);
        }
        found
    }

    pub fn expect(&mut self, punctuation: u8) -> Result<()> {
        match self.eat(punctuation) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{}`", char::from(punctuation)))),
        }
    }

    pub fn eat_null(&mut self) -> bool {
        let found = self.word() == b"null";
        if found {
            self.advance(4);
        }
        found
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        match self.rest() {
            [] => invalid!("expected {what}, but the text ends"),
            [b'/', b'*', ..] => invalid!("this comment has no end"),
            _ => invalid!("expected {what}"),
        }
        .at(self.at)
    }

    /// Calls `item` for each item between the brackets. A comma may follow the last.
    #[inline]
    pub fn list(
        &mut self,
        &[open, close]: &[u8; 2],
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        while !self.eat(close) {
            item(self)?;
            if !self.eat(b',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(())
    }

    /// A key, a number or a name, with or without quotes.
    #[inline]
    pub fn atom(&mut self, what: &str) -> Result<Cow<'a, [u8]>> {
        match self.word() {
            [] if matches!(self.peek(), Some(b'"' | b'\'')) => self.string().map(Cow::Owned),
            [] => Err(self.expected(what)),
            word => {
                self.advance(word.len());
                Ok(Cow::Borrowed(word))
            }
        }
    }

    pub fn string(&mut self) -> Result<Vec<u8>> {
        let Some(delimiter @ (b'"' | b'\'')) = self.peek() else {
            return Err(self.expected("a string"));
        };
        let start = self.at;
        self.at += 1;
        let mut bytes = Vec::new();
        loop {
            let end = memchr::memchr3(delimiter, b'\\', b'\n', self.rest());
            let end = end.filter(|&end| self.rest()[end] != b'\n');
            let end = end.ok_or_else(|| invalid!("this string has no end").at(start))?;
            for chunk in self.rest()[..end].utf8_chunks() {
                chunk.valid().chars().for_each(|character| push(&mut bytes, character));
                bytes.extend(chunk.invalid());
            }
            self.at += end;
            if self.eat(delimiter) {
                return Ok(bytes);
            }
            let len = escape(self.rest(), &mut bytes);
            self.at += len.ok_or_else(|| invalid!("this escape is not valid").at(self.at))?;
        }
    }

    /// Passes over a value, checking little more than its brackets.
    pub fn skip_value(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            limits::JSON_DEPTH.check(depth).map_err(|error| error.at(self.at))?;
            match self.peek() {
                Some(b'{' | b'[') => depth += 1,
                Some(b'}' | b']') if depth > 0 => depth -= 1,
                Some(b',' | b':') if depth > 0 => {}
                _ if depth == 0 => return self.atom("a value").map(drop),
                _ => {
                    self.atom("a value")?;
                    continue;
                }
            }
            self.advance(1);
            if depth == 0 {
                return Ok(());
            }
        }
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline]
    fn word(&self) -> &'a [u8] {
        let belongs =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-' | b'+');
        &self.rest()[..self.rest().iter().take_while(belongs).count()]
    }

    /// Moves past `len` bytes, and past the spaces and comments after them.
    #[inline]
    fn advance(&mut self, len: usize) {
        self.at += len;
        loop {
            self.at += match self.rest() {
                [b' ' | b'\n' | b'\r' | b'\t', ..] => 1,
                line @ [b'/', b'/', ..] => memchr::memchr(b'\n', line).unwrap_or(line.len()),
                [b'/', b'*', body @ ..] => match memchr::memmem::find(body, b"*/") {
                    Some(len) => len + 4,
                    None => return,
                },
                _ => return,
            };
        }
    }
}

fn push(bytes: &mut Vec<u8>, character: char) {
    match quote::stood_in_for(character) {
        Some(byte) => bytes.push(byte),
        None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
    }
}

/// Adds what the escape at the start of `text` means, and gives its length.
fn escape(text: &[u8], bytes: &mut Vec<u8>) -> Option<usize> {
    let (byte, len) = match *text.get(1)? {
        literal @ (b'"' | b'\'' | b'\\' | b'/') => (literal, 2),
        b'n' => (b'\n', 2),
        b'r' => (b'\r', 2),
        b't' => (b'\t', 2),
        b'b' => (0x08, 2),
        b'f' => (0x0C, 2),
        b'x' => (hex(text.get(2..4)?)? as u8, 4),
        _ => {
            let unit = |at| hex(text.get(at..at + 6)?.strip_prefix(b"\\u")?);
            let character = char::decode_utf16([0, 6].into_iter().map_while(unit)).next()?.ok()?;
            push(bytes, character);
            return Some(6 * character.len_utf16());
        }
    };
    bytes.push(byte);
    Some(len)
}

fn hex(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0, |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)? as u16))
}
