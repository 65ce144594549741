//! Decisions, drawn from a fuzzer's bytes.

use arbitrary::{Arbitrary, Unstructured};

/// When the bytes run out, each decision is the plainest one, so any bytes make a model.
pub struct Choices<'a>(Unstructured<'a>);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.choose_index(end).unwrap_or(0)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn repeat<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| item(self)).collect()
    }

    pub fn up_to<T>(&mut self, most: usize, item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = self.below(most + 1);
        self.repeat(count, item)
    }

    /// Mostly a name that others have too, or that means something in the text.
    pub fn name(&mut self) -> String {
        const AWKWARD: &[&str] =
            &["", "main", "x", "y", "a,b", "a;b", "x:0", " x", "\"", "\\", "\n", "\x1b[2J", "é"];
        match self.one_in(8) {
            true => self.up_to(6, |choices| char::from(choices.any::<u8>())).into_iter().collect(),
            false => self.pick(AWKWARD).to_owned(),
        }
    }

    /// A float as the JSON of a model spells it.
    pub fn float(&mut self) -> String {
        const EDGES: &[&str] = &["1", "0.5", "0", "-0.0", "-3", "1e-45", "inf", "-inf", "nan"];
        match f32::from_bits(self.any()) {
            float if float.is_finite() && self.one_in(2) => format!("{float:e}"),
            _ => self.pick(EDGES).to_owned(),
        }
    }
}
