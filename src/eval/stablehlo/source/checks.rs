//! Where a kernel stops with an error, because of the numbers that it gets.
//!
//! StableHLO cannot fail while it runs, so only a program for the interpreter has these checks.

use super::SourceTensor;
use crate::eval::stablehlo::build::HloValue;
use crate::model::TensorType::I64;

impl<'a> SourceTensor<'a> {
    /// Fails at the first element of which `holds` is false. `reason` follows that element in the
    /// message.
    pub fn require(self, reason: &str, holds: impl FnOnce(HloValue<'a>) -> HloValue<'a>) {
        if self.builder().is_for_interpreter() {
            let numbers = self.value();
            holds(numbers).require(numbers.convert(I64), &self.to_string(), reason);
        }
    }

    /// Requires each element to be an index below a size. With several `sizes`, the last dimension
    /// lists an index for each.
    pub fn require_indices(self, sizes: &[i64]) {
        let reason = match sizes {
            [size] => format!("but the dimension has size {size}"),
            _ => format!("but the dimensions have the sizes {sizes:?}"),
        };
        self.require(&reason, |indices| {
            let (indices, builder) = (indices.convert(I64), self.builder());
            let ends = match *sizes {
                [size] => builder.scalar(I64, size),
                _ => builder.list(I64, sizes.iter().copied()),
            };
            indices.compare("GE", 0) & indices.compare("LT", ends)
        });
    }

    pub fn require_divisor(self) {
        let zero = self.zero_point();
        let reason = if zero == 0 {
            "and nothing can be divided by that"
        } else {
            "which is a divisor of 0"
        };
        self.require(reason, |numbers| numbers.compare("NE", zero));
    }

    /// Requires that no integer stands for a negative number.
    pub fn require_not_negative(self) {
        if self.ty.is_integer() {
            let (zero, reason) = (self.zero_point(), "which stands for a negative number");
            self.require(reason, |numbers| numbers.convert(I64).compare("GE", zero));
        }
    }
}
