//! Prints JSON that is safe to show on a terminal.

use std::fmt::{self, Write as _};
use std::io;

use serde_json::Value as Json;

use crate::cli::terminal;

pub fn print(document: &Json) -> io::Result<()> {
    terminal::print_plain(|out| writeln!(out, "{}", Inert(document)))
}

/// Prints a document with escapes for each character that a terminal would act on, or that changes
/// the direction of text.
///
/// JSON itself demands an escape only for the control characters below the space.
struct Inert<'a>(&'a Json);

impl fmt::Display for Inert<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaper(f), "{:#}", self.0)
    }
}

/// Escapes those characters. They can occur only inside JSON strings, so it need not parse.
struct Escaper<'a, 'f>(&'a mut fmt::Formatter<'f>);

impl fmt::Write for Escaper<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_hidden = |character: char| character > '~' && character.escape_debug().len() > 1;
        let mut written = 0;
        for (at, hidden) in text.match_indices(is_hidden) {
            self.0.write_str(&text[written..at])?;
            hidden.encode_utf16().try_for_each(|unit| write!(self.0, "\\u{unit:04x}"))?;
            written = at + hidden.len();
        }
        self.0.write_str(&text[written..])
    }
}
