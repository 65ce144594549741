//! Errors that say where and why, and warnings.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::string::Printable;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason that an input was refused or an output was not written, and the place.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, thiserror::Error)]
#[error("{place}{}{}", Printable(message.as_bytes()), Excerpt(place))]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Place,
}

/// The broad reason for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The operating system refused a read or a write.
    Io(io::ErrorKind),
    /// The input is damaged, or the request does not fit it.
    Invalid,
    /// The input may be sound, but this release cannot keep or express all of it.
    Unsupported,
    /// The input is past one of the documented limits.
    Limit,
}

/// Where an [`Error`] arose. Each part is present as far as it is known.
#[derive(Clone, Debug, Default)]
pub struct Place {
    file: Option<PathBuf>,
    path: Vec<String>,
    offset: Option<usize>,
    line: Option<SourceLine>,
}

#[derive(Clone, Debug)]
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
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), place: Place::default() }))
    }

    /// The broad reason.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.place.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Sets the position in the input, unless a more exact one is known.
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.place.offset.get_or_insert(offset);
        self
    }

    /// Adds the part of the model that encloses those named so far.
    pub(crate) fn within(mut self, part: impl Into<Part>) -> Self {
        let Part { name, offset } = part.into();
        self.0.place.path.insert(0, name);
        self.0.place.offset = self.0.place.offset.or(offset);
        self
    }

    /// Turns the offset into a line and a column of `text`.
    pub(crate) fn in_text(mut self, text: &[u8]) -> Self {
        // A line can hold megabytes of hex.
        const REACH: usize = 60;
        let Some(offset) = self.0.place.offset else { return self };
        let (before, after) = text.split_at(offset.min(text.len()));
        let column = before.len() - memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let left = Printable(&before[before.len() - column.min(REACH)..]).to_string();
        let right = after.iter().take(REACH).take_while(|byte| !b"\r\n".contains(byte)).count();
        self.0.place.line = Some(SourceLine {
            number: memchr::memchr_iter(b'\n', before).count() + 1,
            column: column + 1,
            excerpt: format!("{left}{}", Printable(&after[..right])),
            caret: left.chars().count(),
        });
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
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

struct Excerpt<'a>(&'a Place);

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

/// Adds a place to the error of a [`Result`].
pub trait Context<T> {
    /// See [`Error::within`].
    fn within<D: Into<Part>>(self, part: impl FnOnce() -> D) -> Result<T>;
    /// See [`Error::in_file`].
    fn in_file(self, file: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn within<D: Into<Part>>(self, part: impl FnOnce() -> D) -> Result<T> {
        self.map_err(|error| error.into().within(part()))
    }

    fn in_file(self, file: impl AsRef<Path>) -> Result<T> {
        self.map_err(|error| error.into().in_file(file))
    }
}

/// An [`ErrorKind::Invalid`] error with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => {
        $crate::base::Error::new($crate::base::ErrorKind::Invalid, format!($($message)*))
    };
}

/// An [`ErrorKind::Unsupported`] error with a formatted message.
macro_rules! unsupported {
    ($($message:tt)*) => {
        $crate::base::Error::new($crate::base::ErrorKind::Unsupported, format!($($message)*))
    };
}

pub(crate) use {invalid, unsupported};

/// Something that did not stop the work but that a person should know, such as dropped metadata.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl Warning {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printable(self.0.as_bytes()).fmt(f)
    }
}
