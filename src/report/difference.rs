//! How two models differ.

use std::fmt;

use serde::Serialize;

use super::{Site, json};

/// One way in which a new model differs from an old one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Whether something came, went or changed.
    pub change: Change,
    /// The place in the old model, unless that is a subgraph, operator or tensor that was added.
    pub old: Option<Site>,
    /// The place in the new model, unless that is one that was removed.
    pub new: Option<Site>,
    /// What differs there, such as `options.stride_w`. Empty where the place itself came or went.
    pub field: String,
    /// How it differs, on one line that is safe to print.
    pub message: String,
    /// For weights of the same type and size, how far apart they are.
    pub elements: Option<ElementChanges>,
}

/// What happened to the subject of a [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Change {
    /// Only the new model has it.
    Added,
    /// Only the old model has it.
    Removed,
    /// Both have it, in different forms.
    Changed,
    /// One model or both have it, but this release could not read it, and so cannot compare it.
    Unknown,
}

/// How the elements of a constant changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ElementChanges {
    /// The number of elements whose bits differ. A complex number counts as two.
    pub changed: u64,
    /// The number of all elements.
    pub total: u64,
    /// The largest distance between two stored values, which is infinite if one is not a number.
    #[serde(serialize_with = "json::float")]
    pub largest_difference: f64,
}

impl Change {
    /// `added`, `removed`, `changed` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Changed => "changed",
            Self::Unknown => "unknown",
        }
    }
}

/// The place, in the new model if it is there, the field and the message.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let site = self.new.as_ref().or(self.old.as_ref());
        if let Some(site) = site.filter(|site| site.subgraph.is_some()) {
            write!(f, "{site}: ")?;
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}
