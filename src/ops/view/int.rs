//! Arithmetic on sizes and small values that may be unknown.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, Div, Mul, Rem, Sub};

use smallvec::SmallVec;

/// An integer that may be unknown before the model runs.
///
/// What is computed from an unknown is unknown, and so is a division by zero. Sums and products
/// saturate, far beyond any size that a tensor can have. Every comparison with an unknown is
/// false, so a rule asks whether something is known to be wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Int(i64);

/// A shape, or the elements of a small tensor.
pub type Ints = SmallVec<[Int; 6]>;

impl Int {
    pub const UNKNOWN: Self = Self(i64::MIN);
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    /// A size as a file stores it, with -1 for a dynamic one.
    pub fn from_size(size: i32) -> Self {
        if size < 0 { Self::UNKNOWN } else { Self(size.into()) }
    }

    pub fn get(self) -> Option<i64> {
        self.is_known().then_some(self.0)
    }

    /// The value, if it is known and not negative.
    pub fn index(self) -> Option<usize> {
        usize::try_from(self.0).ok()
    }

    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    pub fn is(self, other: impl Into<Self>) -> bool {
        self.is_known() && self == other.into()
    }

    pub fn differs(self, other: impl Into<Self>) -> bool {
        self.both(other).is_some_and(|(a, b)| a != b)
    }

    pub fn is_below(self, other: impl Into<Self>) -> bool {
        self.both(other).is_some_and(|(a, b)| a < b)
    }

    pub fn is_above(self, other: impl Into<Self>) -> bool {
        self.both(other).is_some_and(|(a, b)| a > b)
    }

    /// Of two numbers that must be equal, the one that is known.
    pub fn or(self, other: Self) -> Self {
        if self.is_known() { self } else { other }
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        self.combine(other, |a, b| Some(a.min(b)))
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        self.combine(other, |a, b| Some(a.max(b)))
    }

    /// 0 for zero, and 1 for any other number.
    pub(in crate::ops) fn truth(self) -> Self {
        self.get().map_or(Self::UNKNOWN, |number| Self((number != 0).into()))
    }

    /// Divides a number that is not negative by a positive one, and rounds up.
    pub fn div_ceil(self, divisor: impl Into<Self>) -> Self {
        let divisor = divisor.into();
        (self + divisor - 1) / divisor
    }

    pub fn combine(self, other: impl Into<Self>, f: impl Fn(i64, i64) -> Option<i64>) -> Self {
        self.both(other).and_then(|(a, b)| f(a, b)).map_or(Self::UNKNOWN, Self::from)
    }

    fn both(self, other: impl Into<Self>) -> Option<(i64, i64)> {
        self.get().zip(other.into().get())
    }
}

impl From<i64> for Int {
    fn from(number: i64) -> Self {
        Self(number.max(-i64::MAX))
    }
}

impl From<i32> for Int {
    fn from(number: i32) -> Self {
        Self(number.into())
    }
}

impl From<usize> for Int {
    fn from(number: usize) -> Self {
        Self(number.try_into().unwrap_or(i64::MAX))
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident = $compute:expr;)*) => {$(
        impl<T: Into<Int>> $operator<T> for Int {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.combine(other, $compute)
            }
        }
    )*};
}

arithmetic! {
    Add add = |a, b| Some(a.saturating_add(b));
    Sub sub = |a, b| Some(a.saturating_sub(b));
    Mul mul = |a, b| Some(a.saturating_mul(b));
    Div div = i64::checked_div;
    Rem rem = i64::checked_rem;
}

impl Sum for Int {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Int {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

/// The number of elements in a shape.
pub fn volume(shape: &[Int]) -> Int {
    shape.iter().copied().product()
}

/// The shape that two shapes broadcast to, if they do.
pub fn broadcast_shapes(left: &[Int], right: &[Int]) -> Option<Ints> {
    let (long, short) = if left.len() < right.len() { (right, left) } else { (left, right) };
    let mut shape = Ints::from_slice(long);
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        if size.is(1) {
            *size = other;
        } else if !other.is(1) {
            if size.differs(other) {
                return None;
            }
            *size = size.or(other);
        }
    }
    Some(shape)
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(number) => number.fmt(f),
            None => f.write_str("?"),
        }
    }
}

/// As `Display`, so that a shape prints as `[?, 3]`.
impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[test]
fn unknown_stays_unknown_and_nothing_overflows() {
    let (unknown, huge) = (Int::UNKNOWN, Int::from(i64::MAX));
    assert_eq!([unknown + 1, unknown * Int::ZERO, huge / 0, huge % 0], [unknown; 4]);
    assert!(!unknown.differs(1) && !unknown.is_below(1) && !unknown.is(unknown));
    assert_eq!(huge * huge, huge);
    assert!((Int::ZERO - huge - huge).is_below(0));
}
