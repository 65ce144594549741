//! The greater or the lesser of numbers, as the kernels pick them.
//!
//! StableHLO's `maximum` and `minimum` give NaN if either operand is one. A kernel compares instead,
//! and each comparison with NaN is false, so which operand it keeps depends on their order.

use crate::eval::stablehlo::build::{HloValue, Literal};
use crate::eval::stablehlo::source::Bounds;

#[derive(Clone, Copy)]
pub enum Extreme {
    Greatest,
    Least,
}

impl Extreme {
    /// The op that picks among numbers that are not NaN.
    pub fn op(self) -> &'static str {
        match self {
            Self::Greatest => "stablehlo.maximum",
            Self::Least => "stablehlo.minimum",
        }
    }

    fn beats<'a>(self, challenger: HloValue<'a>, holder: HloValue<'a>) -> HloValue<'a> {
        match self {
            Self::Greatest => challenger.compare("GT", holder),
            Self::Least => challenger.compare("LT", holder),
        }
    }

    /// Keeps `holder` unless `challenger` beats it. So if either is NaN, it gives `holder`.
    pub fn pick<'a>(self, challenger: HloValue<'a>, holder: HloValue<'a>) -> HloValue<'a> {
        if !holder.element().is_float() {
            return challenger.zip(self.op(), holder);
        }
        self.beats(challenger, holder).select(challenger, holder)
    }

    /// Clamps floats as the kernels that turn NaN into the lower bound do.
    pub fn clamp(numbers: HloValue<'_>, Bounds(lowest, highest): Bounds) -> HloValue<'_> {
        let raised = Self::Greatest.pick(numbers, numbers.filled(lowest));
        if highest.is_finite() { raised.min(highest) } else { raised }
    }

    /// The number that a kernel's search starts from. It is finite, also for floats.
    pub fn start(self, of: HloValue<'_>) -> Literal {
        let [lowest, highest] = Literal::finite_extremes(of.element());
        match self {
            Self::Greatest => lowest,
            Self::Least => highest,
        }
    }

    /// Replaces what would not beat [`Self::start`], NaN among it, with that number. After that,
    /// [`Self::op`] finds what the kernel finds, in any order.
    pub fn contenders(self, numbers: HloValue<'_>) -> HloValue<'_> {
        if !numbers.element().is_float() {
            return numbers;
        }
        self.pick(numbers, numbers.filled(self.start(numbers)))
    }
}
