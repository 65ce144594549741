//! The named operands of an op.

use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug)]
pub struct Operands {
    pub(in crate::ops) names: &'static [&'static str],
    /// The name for any number of further operands.
    pub(in crate::ops) variadic: Option<&'static str>,
    pub(in crate::ops) optional: Positions,
    /// Tensors that the op updates in place, and that live from one run to the next.
    pub(in crate::ops) state: Positions,
    /// Weights that quantizers keep from using the lowest value of their type.
    pub(in crate::ops) narrow_weights: Positions,
    /// Operands that TFLite Micro reads as it prepares, and so needs as constants.
    pub(in crate::ops) constant_on_micro: Positions,
    /// The least and the most inputs that the kernel takes, where the names say otherwise.
    pub(in crate::ops) accepted: Option<(usize, usize)>,
}

/// An input or an output of an operator, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Port {
    Input(usize),
    Output(usize),
}

/// A set of operands, with a bit for each position.
#[derive(Clone, Copy, Debug)]
pub(in crate::ops) struct Positions(u64);

impl Positions {
    const NONE: Self = Self(0);

    #[inline]
    fn contains(self, position: usize) -> bool {
        position < u64::BITS as usize && self.0 >> position & 1 == 1
    }
}

impl Operands {
    pub(in crate::ops) const NONE: Self = Self {
        names: &[],
        variadic: None,
        optional: Positions::NONE,
        state: Positions::NONE,
        narrow_weights: Positions::NONE,
        constant_on_micro: Positions::NONE,
        accepted: None,
    };

    /// The positions of the `wanted` operands. A name that the op lacks fails at compile time.
    pub(in crate::ops) const fn positions(&self, mut wanted: &[&str]) -> Positions {
        let mut bits = 0;
        while let [name, rest @ ..] = wanted {
            let mut position = 0;
            while !is_same(self.names[position].as_bytes(), name.as_bytes()) {
                position += 1;
            }
            bits |= 1 << position;
            wanted = rest;
        }
        Positions(bits)
    }

    /// How many inputs the kernel takes.
    pub fn accepted(&self) -> RangeInclusive<usize> {
        self.accepted.map_or_else(|| self.count(), |(least, most)| least..=most)
    }

    /// How many inputs the names provide for.
    pub fn count(&self) -> RangeInclusive<usize> {
        let last_required = (0..self.names.len()).rfind(|&position| !self.is_optional(position));
        let most = if self.variadic.is_some() { usize::MAX } else { self.names.len() };
        last_required.map_or(0, |position| position + 1)..=most
    }

    /// How many operands the dialect declares. The variadic ones together count as one.
    #[inline]
    pub fn declared(&self) -> usize {
        self.names.len() + usize::from(self.variadic.is_some())
    }

    /// The position of the operand with this name. The variadic name gives the first such operand.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().chain(&self.variadic).position(|known| *known == name)
    }

    /// The name of an operand. All variadic operands share one name.
    pub fn name(&self, position: usize) -> Option<&'static str> {
        self.names.get(position).copied().or(self.variadic)
    }

    /// An operand as a message calls it: `filter`, `values[2]`, or `input 7` for one too many.
    pub fn label(&self, position: usize) -> impl fmt::Display + use<> {
        Label { operands: *self, position }
    }

    /// Whether a file may mark this input as left out.
    pub fn is_optional(&self, position: usize) -> bool {
        position >= self.names.len() || self.optional.contains(position)
    }

    pub fn is_variadic(&self, position: usize) -> bool {
        position >= self.names.len() && self.variadic.is_some()
    }

    pub fn is_constant_on_micro(&self, position: usize) -> bool {
        self.constant_on_micro.contains(position)
    }

    #[inline]
    pub fn has_state(&self) -> bool {
        self.state.0 != 0
    }

    #[inline]
    pub fn is_state(&self, position: usize) -> bool {
        self.state.contains(position)
    }

    #[inline]
    pub fn is_narrow_weights(&self, position: usize) -> bool {
        self.narrow_weights.contains(position)
    }
}

/// Compares two byte strings by hand, because `==` on slices cannot be used in a `const fn`.
const fn is_same(mut one: &[u8], mut other: &[u8]) -> bool {
    while let ([first, one_rest @ ..], [second, other_rest @ ..]) = (one, other)
        && *first == *second
    {
        (one, other) = (one_rest, other_rest);
    }
    one.is_empty() && other.is_empty()
}

struct Label {
    operands: Operands,
    position: usize,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { operands: Operands { names, variadic, .. }, position } = *self;
        match (names.get(position), variadic) {
            (Some(name), _) => f.write_str(name),
            (None, Some(name)) => write!(f, "{name}[{}]", position - names.len()),
            (None, None) => write!(f, "input {position}"),
        }
    }
}
