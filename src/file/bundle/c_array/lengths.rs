//! The lengths that C source states for its arrays. One that is wrong shows that elements were lost
//! or repeated, which shifts all weights after them.

use rustc_hash::FxHashMap;

use super::lexer::{CLexer, CToken, number};
use crate::base::string::Printable;
use crate::base::{Result, invalid};

/// What generators add to the name of an array to name its length.
const SUFFIXES: [&[u8]; 6] = [b"_len", b"_length", b"_size", b"Len", b"Length", b"Size"];

/// An array's name, and the number between its brackets.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a [u8],
    pub length: Option<Length>,
}

#[derive(Clone, Copy)]
pub struct Length {
    value: u64,
    /// Its position in the text.
    at: usize,
}

/// The variables that hold a length, by the name of their array.
#[derive(Default)]
pub struct StatedLengths<'a>(FxHashMap<&'a [u8], Vec<Length>>);

impl<'a> Declaration<'a> {
    /// `rest` stands after the opening bracket.
    pub fn before(name: &'a [u8], rest: CLexer<'a>) -> Self {
        Self { name, length: Length::up_to(b']', rest) }
    }
}

impl Length {
    /// `None` for a macro or an expression.
    fn up_to(end: u8, mut lexer: CLexer<'_>) -> Option<Self> {
        let at = lexer.position();
        let CToken::Word(word) = lexer.take() else { return None };
        lexer.eat(end).then_some(Self { value: number(word)?, at })
    }
}

impl<'a> StatedLengths<'a> {
    /// Remembers `name` if it is a length that `rest` gives a value to.
    pub fn note(&mut self, name: &'a [u8], mut rest: CLexer<'a>) {
        if rest.eat(b'=')
            && let Some(array) = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(*suffix))
        {
            self.0.entry(array).or_default().extend(Length::up_to(b';', rest));
        }
    }

    /// Fails if the text states another length than `size`. That of a string may count its zero.
    pub fn verify(&self, array: Declaration<'_>, size: u64, is_string: bool) -> Result<()> {
        let fits = |length: &Length| length.value == size || is_string && length.value == size + 1;
        // Arrays in different namespaces can share a name, so one variable that fits is enough.
        let variables = self.0.get(array.name).filter(|all| !all.iter().any(fits));
        let wrong = array.length.filter(|length| !fits(length));
        let Some(wrong) = wrong.or_else(|| variables?.first().copied()) else { return Ok(()) };
        let error = invalid!(
            "the array {} has {size} bytes, but its length is given as {}; if it is whole, \
             correct that number",
            Printable(array.name),
            wrong.value
        );
        Err(error.at(wrong.at))
    }
}
