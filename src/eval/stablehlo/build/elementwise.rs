//! Operations on each element. Operands broadcast as in NumPy.

use std::ops;

use super::{HloValue, Literal, Shape, operation};
use crate::ir::Attribute;
use crate::model::TensorType;
use crate::ops::{Int, Ints, broadcast_shapes};

/// An operand after the first: a tensor, or a plain number.
#[derive(Clone, Copy)]
pub enum Term<'b> {
    Tensor(HloValue<'b>),
    Number(Literal),
}

impl<'b> From<HloValue<'b>> for Term<'b> {
    fn from(value: HloValue<'b>) -> Self {
        Self::Tensor(value)
    }
}

impl<T: Into<Literal>> From<T> for Term<'_> {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

/// Implements Rust's operators. With the `neutral` integer as its right operand, an operator emits
/// nothing.
macro_rules! operators {
    ($($operator:ident $method:ident $name:literal, neutral $neutral:expr;)*) => {$(
        impl<'b, T: Into<Term<'b>>> ops::$operator<T> for HloValue<'b> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                match other.into() {
                    Term::Number(Literal::Integer(number)) if Some(number) == $neutral => self,
                    other => self.zip($name, other),
                }
            }
        }
    )*};
}

operators! {
    Add add "stablehlo.add", neutral Some(0);
    Sub sub "stablehlo.subtract", neutral Some(0);
    Mul mul "stablehlo.multiply", neutral Some(1);
    Div div "stablehlo.divide", neutral Some(1);
    Rem rem "stablehlo.remainder", neutral None;
    BitAnd bitand "stablehlo.and", neutral None;
    Shl shl "stablehlo.shift_left", neutral Some(0);
    Shr shr "stablehlo.shift_right_arithmetic", neutral Some(0);
}

impl ops::Neg for HloValue<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.map("stablehlo.negate")
    }
}

impl<'b> HloValue<'b> {
    /// Applies an op with one operand, whose result has the same type.
    pub fn map(self, name: &'static str) -> Self {
        self.builder.emit_one(operation(name, &[self]), self.ty())
    }

    /// Applies an op with one operand, whose result has the element type `element`.
    pub fn map_to(self, name: &'static str, element: TensorType) -> Self {
        self.builder.emit_one(operation(name, &[self]), self.builder.ty(element, &self.shape()))
    }

    /// Applies an op with two operands of the type of its result.
    pub fn zip(self, name: &'static str, other: impl Into<Term<'b>>) -> Self {
        let operands = self.paired(other.into());
        self.builder.emit_one(operation(name, &operands), operands[0].ty())
    }

    /// Both operands, broadcast to one shape. Their element types must agree.
    fn paired(self, other: Term<'b>) -> [Self; 2] {
        match other {
            Term::Number(number) => [self, self.filled(number)],
            Term::Tensor(other) if other.has_type(&self.ty()) => [self, other],
            Term::Tensor(other) if other.element() == self.element() => {
                let shape = broadcast(&self.shape(), &other.shape());
                [self, other].map(|operand| operand.broadcast(&shape))
            }
            Term::Tensor(other) => [other.misfit("the type of another operand"); 2],
        }
    }

    pub fn min(self, other: impl Into<Term<'b>>) -> Self {
        self.zip("stablehlo.minimum", other)
    }

    pub fn max(self, other: impl Into<Term<'b>>) -> Self {
        self.zip("stablehlo.maximum", other)
    }

    pub fn clamp(self, lowest: impl Into<Literal>, highest: impl Into<Literal>) -> Self {
        let operands = [self.scalar(lowest), self, self.scalar(highest)];
        self.builder.emit_one(operation("stablehlo.clamp", &operands), self.ty())
    }

    pub fn abs(self) -> Self {
        self.map("stablehlo.abs")
    }

    pub fn exp(self) -> Self {
        self.map("stablehlo.exponential")
    }

    pub fn sqrt(self) -> Self {
        self.map("stablehlo.sqrt")
    }

    pub fn tanh(self) -> Self {
        self.map("stablehlo.tanh")
    }

    /// Rounds halves away from zero.
    pub fn round(self) -> Self {
        self.map("stablehlo.round_nearest_afz")
    }

    /// Divides by a constant. Compilers would multiply by its reciprocal instead, which rounds
    /// differently. So the divisor is first broadcast, and then hidden behind a barrier.
    pub fn divide_exactly(self, divisor: Self) -> Self {
        let [dividend, divisor] = self.paired(divisor.into());
        dividend / divisor.map("stablehlo.optimization_barrier")
    }

    pub fn convert(self, element: TensorType) -> Self {
        if self.element() == element { self } else { self.map_to("stablehlo.convert", element) }
    }

    /// Compares by a direction such as `LT` or `EQ`.
    pub fn compare(self, direction: &str, other: impl Into<Term<'b>>) -> Self {
        const NAME: &str = "comparison_direction";
        let operands = self.paired(other.into());
        let state = operation("stablehlo.compare", &operands)
            .attribute(NAME, Attribute::enumeration("stablehlo", NAME, direction));
        self.builder.emit_one(state, self.builder.ty(TensorType::Bool, &operands[0].shape()))
    }

    /// Takes `chosen` where this tensor of bools is true.
    pub fn select(self, chosen: Self, otherwise: impl Into<Term<'b>>) -> Self {
        let [chosen, otherwise] = chosen.paired(otherwise.into());
        let shape = broadcast(&self.shape(), &chosen.shape());
        let operands = [self, chosen, otherwise].map(|operand| operand.broadcast(&shape));
        self.builder.emit_one(operation("stablehlo.select", &operands), operands[1].ty())
    }
}

/// The shape that two shapes broadcast to. If they do not, it is the left one, and the builder
/// fails when the right operand is brought to it.
fn broadcast(left: &[i64], right: &[i64]) -> Shape {
    let sizes = |shape: &[i64]| shape.iter().copied().map(Int::from).collect::<Ints>();
    match broadcast_shapes(&sizes(left), &sizes(right)) {
        Some(shape) => shape.into_iter().filter_map(Int::get).collect(),
        None => left.into(),
    }
}
