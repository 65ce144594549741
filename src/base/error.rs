//! Errors that say where and why.

use std::io;
use std::path::Path;

use super::place::{Excerpt, Lines, Part, Place};
use super::string::Printable;
use super::warnings::Warning;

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
    os_code: Option<i32>,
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
    /// The result would not work, and so was not written. A forced write lets it pass.
    Broken,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (message, place) = (message.into(), Place::default());
        Self(Box::new(Details { kind, message, place, os_code: None }))
    }

    /// The refusal of a result that has `count` faults, of which `first` is one.
    pub(crate) fn broken(first: Warning, count: usize) -> Self {
        let more =
            if count > 1 { format!(" (the first of {count} faults)") } else { String::new() };
        let message = format!(
            "{}{more}; nothing is written, but `--force` writes it all the same",
            first.message()
        );
        let mut error = Self::new(ErrorKind::Broken, message);
        error.0.place = first.place().clone();
        error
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

    /// The operating system's code for an [`ErrorKind::Io`], if it gave one.
    pub fn raw_os_error(&self) -> Option<i32> {
        self.0.os_code
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.place.name_file(file.as_ref());
        self
    }

    /// Sets the position in the input, unless a more exact one is known.
    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.place.suggest_offset(Some(offset));
        self
    }

    /// Adds the part of the model that encloses those named so far.
    pub(crate) fn within(mut self, part: impl Into<Part>) -> Self {
        self.0.place.enclose(part.into());
        self
    }

    /// Adds a remark that helps to understand the message.
    pub(crate) fn remarking(mut self, remark: &str) -> Self {
        self.0.message = format!("{}; {remark}", self.0.message);
        self
    }

    /// Turns the offset into a line and a column of `text`.
    pub(crate) fn in_text(mut self, text: &[u8]) -> Self {
        self.0.place.locate(&mut Lines::new(text));
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let mut converted = Self::new(ErrorKind::Io(error.kind()), error.to_string());
        converted.0.os_code = error.raw_os_error();
        converted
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

pub(crate) use invalid;
pub(crate) use unsupported;
