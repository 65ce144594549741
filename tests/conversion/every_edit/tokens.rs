//! Finds the literals and attribute names in a text, knowing nothing of how it is parsed.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Name,
    Bool,
    Integer,
    Dimension,
    Float,
    String,
    Hex,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// The op on its line.
    pub op: String,
    /// What each bracket around it belongs to, such as `["loc", "fused", "tflir.tensor"]`.
    pub path: Vec<String>,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut scanner = Scanner { text, at: 0, brackets: Vec::new(), tokens: Vec::new() };
    for line in text.split_inclusive('\n') {
        scanner.line(line);
    }
    scanner.tokens
}

/// The `tensor<…>` that `token` stands in.
pub fn tensor_type(text: &str, token: &Token) -> Option<Range<usize>> {
    if !token.path.iter().any(|part| part == "tensor") {
        return None;
    }
    let start = text[..token.range.start].rfind("tensor<")?;
    let mut depth = 0;
    let length = text[start..].find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == '>' && depth == 0
    })?;
    Some(start..start + length + 1).filter(|ty| ty.end > token.range.end)
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    brackets: Vec<Bracket<'a>>,
    tokens: Vec<Token>,
}

struct Bracket<'a> {
    opening: u8,
    /// The word right before it.
    owner: &'a str,
    /// The name of the entry that is being read in it.
    key: &'a str,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$".contains(c)
}

fn op_of(line: &str) -> &str {
    let line = line.trim_start();
    let rest =
        if line.starts_with('%') { line.split_once("= ").unwrap_or_default().1 } else { line };
    rest.trim_start_matches('"').split(|c| !is_word(c)).next().unwrap_or_default()
}

impl<'a> Scanner<'a> {
    fn line(&mut self, line: &str) {
        let (end, mut word) = (self.at + line.len(), "");
        // A region, unlike a dictionary, does not end on the line where it starts.
        self.brackets.clear();
        while self.at < end {
            let start = self.at;
            let owner = std::mem::take(&mut word);
            let kind = match self.text.as_bytes()[start] {
                b'"' => Some(self.string()),
                b'-' if self.rest().starts_with("->") => self.skip(2),
                b'-' | b'0'..=b'9' => Some(self.number()),
                b'%' | b'^' | b'@' | b'#' | b'!' => {
                    self.at += 1;
                    word = self.take(is_word);
                    None
                }
                byte if is_word(byte.into()) => {
                    word = self.take(is_word);
                    self.classify(word, start)
                }
                byte => self.punctuation(byte, owner),
            };
            let Some(kind) = kind else { continue };
            let parts = self.brackets.iter().flat_map(|bracket| [bracket.owner, bracket.key]);
            let path = parts.filter(|part| !part.is_empty()).map(str::to_owned).collect();
            let op = op_of(line).to_owned();
            self.tokens.push(Token { kind, range: start..self.at, op, path });
            if kind == Kind::Dimension {
                self.at += 1;
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, length: usize) -> Option<Kind> {
        self.at += length;
        None
    }

    fn take(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let taken = self.rest().split(|c| !accept(c)).next().unwrap();
        self.at += taken.len();
        taken
    }

    fn punctuation(&mut self, byte: u8, owner: &'a str) -> Option<Kind> {
        match byte {
            b'(' | b'[' | b'{' | b'<' => {
                self.brackets.push(Bracket { opening: byte, owner, key: "" })
            }
            b')' | b']' | b'}' | b'>' => drop(self.brackets.pop()),
            _ => {}
        }
        self.skip(1)
    }

    fn classify(&mut self, word: &'a str, start: usize) -> Option<Kind> {
        let (before, after) = (&self.text[..start], self.rest());
        let bracket = self.brackets.last_mut();
        let is_flag = bracket.as_ref().is_some_and(|bracket| bracket.opening == b'{')
            && (before.ends_with('{') || before.ends_with(", "))
            && after.starts_with([',', '}']);
        if is_flag || after.starts_with(" = ") {
            bracket.into_iter().for_each(|bracket| bracket.key = word);
            return Some(Kind::Name);
        }
        matches!(word, "true" | "false").then_some(Kind::Bool)
    }

    fn string(&mut self) -> Kind {
        let is_hex = self.rest().starts_with("\"0x");
        self.at += 1;
        while !self.rest().starts_with('"') {
            self.at += if self.rest().starts_with('\\') { 2 } else { 1 };
        }
        self.at += 1;
        if is_hex { Kind::Hex } else { Kind::String }
    }

    fn number(&mut self) -> Kind {
        let is_shape = self.brackets.last().is_some_and(|bracket| bracket.owner == "tensor");
        if self.rest().starts_with("0x") && !is_shape {
            self.take(is_word);
            return Kind::Float;
        }
        let number = self.take(|c| c.is_ascii_digit() || "+-.eE".contains(c));
        match self.rest().starts_with('x') {
            true => Kind::Dimension,
            false if number.contains('.') => Kind::Float,
            false => Kind::Integer,
        }
    }
}
