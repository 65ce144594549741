//! The attributes of a module, a function or an argument, and the warnings about those not used.

use super::source::SourceText;
use crate::base::{ByteString, Warning, WarningKind, warning};
use crate::ir::Attributes;
use crate::ir::dialect;

/// Where the attributes of a module or a function stand in the text.
#[derive(Clone, Copy)]
pub struct HeadingPlaces<'a> {
    pub source: &'a SourceText<'a>,
    /// The name of the function, if it is one.
    pub function: Option<&'a ByteString>,
    pub at: usize,
}

impl HeadingPlaces<'_> {
    /// Gives a warning about the attribute `name`.
    pub fn warn(self, name: impl AsRef<[u8]>, warning: Warning) {
        let warning = match self.function {
            Some(function) => warning.within(format!("function @{}", function.abridged())),
            None => warning,
        };
        self.source.remarks.add(self.source.find(name.as_ref(), self.at), warning);
    }

    pub fn warn_of_type(self, name: &str, expected: &str) {
        self.warn(name, warning!(Attribute, "`{name}` was ignored, since it is not {expected}"));
    }

    /// Warns of each of `attributes` that is none of those `known` here.
    pub fn warn_of_unknown(self, attributes: &Attributes, known: &[&str]) {
        for (name, _) in attributes.iter() {
            if !known.iter().any(|known| name == known) && !dialect::is_converter_note(name) {
                let message = dialect::unknown_attribute(name, known.iter().copied());
                self.warn(name, Warning::new(WarningKind::Attribute, message));
            }
        }
    }
}
