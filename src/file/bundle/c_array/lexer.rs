//! The tokens of C, in just enough detail to find arrays of bytes.

use crate::base::sniff::{comment_length, without_bom};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CToken<'a> {
    /// A name, a keyword or a number.
    Word(&'a [u8]),
    /// What stands between double quotes, with its escapes.
    String(&'a [u8]),
    /// What stands between single quotes, with its escapes.
    Character(&'a [u8]),
    /// Any other character. A line for the preprocessor counts as just its `#`.
    Mark(u8),
    End,
}

/// A position in the text. It always stands at a token, or at the end.
#[derive(Clone, Copy)]
pub struct CLexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> CLexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut lexer = Self { text, at: 0 };
        lexer.advance(text.len() - without_bom(text).len());
        lexer
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn peek(&self) -> CToken<'a> {
        self.token().0
    }

    pub fn take(&mut self) -> CToken<'a> {
        let (token, length) = self.token();
        self.advance(length);
        token
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.text.get(self.at) == Some(&mark);
        if is_there {
            self.advance(1);
        }
        is_there
    }

    /// The next token, and the number of bytes that it takes.
    fn token(&self) -> (CToken<'a>, usize) {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let rest = &self.text[self.at..];
        match rest {
            [] => (CToken::End, 0),
            [first, ..] if is_word(first) => {
                let length = rest.iter().take_while(|byte| is_word(byte)).count();
                (CToken::Word(&rest[..length]), length)
            }
            [b'"', inner @ ..] => {
                let content = up_to(b'"', inner);
                (CToken::String(content), content.len() + 2)
            }
            [b'\'', inner @ ..] => {
                let content = up_to(b'\'', inner);
                (CToken::Character(content), content.len() + 2)
            }
            [b'#', ..] => (CToken::Mark(b'#'), directive_length(rest)),
            [mark, ..] => (CToken::Mark(*mark), 1),
        }
    }

    /// Moves on by `length`, and then past white space and comments.
    fn advance(&mut self, length: usize) {
        let mut rest = self.text.get(self.at + length..).unwrap_or_default();
        loop {
            rest = rest.trim_ascii_start();
            rest = match (rest, comment_length(rest)) {
                (_, Some(length)) => &rest[length..],
                ([b'\\', b'\r' | b'\n', next_line @ ..], None) => next_line,
                (_, None) => break,
            };
        }
        self.at = self.text.len() - rest.len();
    }
}

/// The value of a word that is an integer.
pub fn number(word: &[u8]) -> Option<u64> {
    let word = str::from_utf8(word).ok()?.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16),
        [b'0', b'b' | b'B', ..] => (&word[2..], 2),
        [b'0', ..] => (word, 8),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok()
}

/// `text` up to the first `quote` that has no backslash, or else to the end of the line.
fn up_to(quote: u8, text: &[u8]) -> &[u8] {
    let mut at = 0;
    while at < text.len() && ![quote, b'\n', b'\r'].contains(&text[at]) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    &text[..at.min(text.len())]
}

/// The length of the directive that `text` begins with. It ends with its line, or at a `/*`, since
/// that comment may run over several lines.
fn directive_length(text: &[u8]) -> usize {
    let is_end = |&at: &usize| text[at] != b'/' || text[at..].starts_with(b"/*");
    memchr::memchr3_iter(b'\n', b'\r', b'/', text).find(is_end).unwrap_or(text.len())
}
