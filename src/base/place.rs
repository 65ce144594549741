//! Where an error or a warning arose.

use std::fmt;
use std::path::{Path, PathBuf};

use super::string::Printable;

/// Where an [`Error`](crate::Error) or a [`Warning`](crate::Warning) arose. Each part is present
/// as far as it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    file: Option<PathBuf>,
    path: Vec<String>,
    offset: Option<usize>,
    line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SourceLine {
    number: usize,
    column: usize,
    excerpt: String,
    caret: usize,
}

impl Place {
    /// The file that was being read or written.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The parts of the model, outermost first, such as `subgraph 0` and `operator 12 (CONV_2D)`.
    pub fn path(&self) -> &[String] {
        &self.path
    }

    /// The position in the input, in bytes.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// The line of a text input, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line.as_ref().map(|line| line.number)
    }

    /// The column of a text input, in bytes and counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.line.as_ref().map(|line| line.column)
    }

    /// Names the file, unless one is named already.
    pub(super) fn name_file(&mut self, file: &Path) {
        self.file.get_or_insert_with(|| file.to_owned());
    }

    /// Sets the position in the input, unless a more exact one is known.
    pub(super) fn suggest_offset(&mut self, offset: Option<usize>) {
        self.offset = self.offset.or(offset);
    }

    pub(super) fn enclose(&mut self, Part { name, offset }: Part) {
        self.path.insert(0, name);
        self.suggest_offset(offset);
    }

    /// Turns the offset into a line and a column.
    pub(super) fn locate(&mut self, lines: &mut Lines<'_>) {
        if let Some(offset) = self.offset {
            self.line = Some(lines.at(offset));
        }
    }
}

/// Finds the lines of ascending offsets in one pass over a text.
pub(super) struct Lines<'a> {
    text: &'a [u8],
    searched: usize,
    number: usize,
    line_start: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, searched: 0, number: 1, line_start: 0 }
    }

    fn at(&mut self, offset: usize) -> SourceLine {
        // The excerpt has this many bytes on each side at most: a line can hold megabytes of hex.
        const REACH: usize = 60;
        let (before, after) = self.text.split_at(offset.clamp(self.searched, self.text.len()));
        let unsearched = &before[self.searched..];
        self.number += memchr::memchr_iter(b'\n', unsearched).count();
        if let Some(line_break) = memchr::memrchr(b'\n', unsearched) {
            self.line_start = self.searched + line_break + 1;
        }
        self.searched = before.len();

        let column = before.len() - self.line_start;
        let left = Printable(&before[before.len() - column.min(REACH)..]).to_string();
        let right = after.iter().take(REACH).take_while(|byte| !b"\r\n".contains(byte)).count();
        SourceLine {
            number: self.number,
            column: column + 1,
            excerpt: format!("{left}{}", Printable(&after[..right])),
            caret: left.chars().count(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| Printable(file.as_os_str().as_encoded_bytes()));
        match (file, &self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{}:{}: ", line.number, line.column)?,
            (None, Some(line)) => write!(f, "line {}, column {}: ", line.number, line.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, None) => {}
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", Printable(self.path.join(", ").as_bytes()))?;
        }
        Ok(())
    }
}

/// Shows the line of a place, or else its offset.
pub(super) struct Excerpt<'a>(pub &'a Place);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.line, self.0.offset) {
            (Some(line), _) => write!(f, "\n  | {}\n  | {:2$}^", line.excerpt, "", line.caret),
            (None, Some(offset)) => write!(f, " (at byte {offset})"),
            (None, None) => Ok(()),
        }
    }
}

/// A part of a model, and where it stands in the input.
pub struct Part {
    pub name: String,
    pub offset: Option<usize>,
}

impl<T: fmt::Display> From<T> for Part {
    fn from(name: T) -> Self {
        Self { name: name.to_string(), offset: None }
    }
}
