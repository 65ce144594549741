//! What did not stop the work, but what a person should know.

use std::fmt;
use std::path::Path;

use super::place::{Lines, Part, Place};
use super::string::Printable;

/// Something that did not stop the work but that a person should know, such as dropped metadata.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(WarningParts);

#[derive(Clone, Debug, PartialEq, Eq)]
struct WarningParts {
    kind: WarningKind,
    message: String,
    place: Place,
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// What a [`Warning`] is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum WarningKind {
            $($(#[$doc])* $variant,)*
        }

        impl WarningKind {
            /// A short name that stays the same from release to release, such as `metadata`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

kinds! {
    /// An attribute has no effect on the model.
    Attribute = "attribute",
    /// A number in a text or in a sample did not fit its type.
    Clipped = "clipped",
    /// A custom op was not lifted, or was lowered in a way that may surprise.
    CustomOp = "custom-op",
    /// An input that was given a size still has a dynamic dimension.
    Dynamic = "dynamic",
    /// An embedded model will not run on TFLite Micro as it is, or its header replaced another.
    Embedding = "embedding",
    /// The output's format cannot hold a part of the model, which was left out.
    Incomplete = "incomplete",
    /// The inputs or outputs are not quite those that were asked for.
    Interface = "interface",
    /// A metadata entry, or a part of one, was dropped or no longer fits the model.
    Metadata = "metadata",
    /// A tensor's quantization is not understood, or has lost its scales.
    Quantization = "quantization",
    /// Some samples were skipped, or may not be what the model expects.
    Samples = "samples",
    /// Shapes could not be inferred, so that the stored ones may be missing or stale.
    Shape = "shape",
    /// A signature, or one of its inputs or outputs, was dropped.
    Signature = "signature",
    /// An operator or a tensor breaks a rule, so that the model fails or computes something wrong.
    Rule = "rule",
    /// The model has a field or a table that this release does not know, and skipped.
    UnknownField = "unknown-field",
    /// There were more warnings than were listed. The message counts them.
    Truncated = "truncated",
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self(WarningParts { kind, message: message.into(), place: Place::default() })
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.0.kind
    }

    /// What happened, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it happened.
    pub fn place(&self) -> &Place {
        &self.0.place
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

    /// Names the file that it is about, if that has a name.
    pub(crate) fn in_file(mut self, file: Option<&Path>) -> Self {
        if let Some(file) = file {
            self.0.place.name_file(file);
        }
        self
    }

    /// Gives each warning that has an offset its line and column in `text`, and the file's name.
    pub(crate) fn locate_all(warnings: &mut [Self], text: &[u8], file: Option<&Path>) {
        let places = warnings.iter_mut().map(|warning| &mut warning.0.place);
        let mut places: Vec<_> = places.filter(|place| place.offset().is_some()).collect();
        places.sort_by_key(|place| place.offset());
        let mut lines = Lines::new(text);
        for place in places {
            place.locate(&mut lines);
            if let Some(file) = file {
                place.name_file(file);
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.place, Printable(self.0.message.as_bytes()))
    }
}

/// A [`Warning`] of a [`WarningKind`], with a formatted message.
macro_rules! warning {
    ($kind:ident, $($message:tt)*) => {
        $crate::base::Warning::new($crate::base::WarningKind::$kind, format!($($message)*))
    };
}

pub(crate) use warning;
