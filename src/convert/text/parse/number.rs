//! Numbers, whose type may be known only after them.

use super::parser::Parser;
use crate::base::{Error, Result, invalid, warning};
use crate::model::{Number, TensorType};

#[derive(Clone, Copy)]
pub struct NumberLiteral {
    kind: LiteralKind,
    at: usize,
}

#[derive(Clone, Copy)]
enum LiteralKind {
    Integer(i128),
    /// The bits of a float, or an integer.
    Hex(i128),
    Float(f64),
}

impl Parser<'_, '_> {
    #[inline]
    pub fn literal(&mut self) -> Result<NumberLiteral> {
        let (at, rest) = (self.at, self.rest());
        let sign = usize::from(self.peek() == b'-');
        let digits = |from: usize, radix: u32| {
            from + rest
                .get(from..)
                .unwrap_or_default()
                .iter()
                .take_while(|&&byte| char::from(byte).is_digit(radix))
                .count()
        };
        let text = |from, to| std::str::from_utf8(&rest[from..to]).unwrap_or_default();
        let signed = |number: i128| if sign == 1 { -number } else { number };
        let whole = digits(sign, 10);
        let (kind, end) = match &rest[sign..] {
            _ if whole == sign => return Err(self.expected("a number")),
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                let end = digits(sign + 2, 16);
                let magnitude = u64::from_str_radix(text(sign + 2, end), 16).ok();
                (magnitude.map(|number| LiteralKind::Hex(signed(number.into()))), end)
            }
            _ if !matches!(rest.get(whole), Some(b'.' | b'e' | b'E')) => {
                let magnitude = rest[sign..whole].iter().try_fold(0u64, |sum, digit| {
                    sum.checked_mul(10)?.checked_add((digit - b'0').into())
                });
                (magnitude.map(|number| LiteralKind::Integer(signed(number.into()))), whole)
            }
            _ => match fast_float2::parse_partial(rest) {
                Ok((value, end)) => (Some(LiteralKind::Float(value)), end),
                Err(_) => (None, whole),
            },
        };
        let kind = kind.ok_or_else(|| invalid!("the number is malformed or too large").at(at))?;
        self.advance(end);
        Ok(NumberLiteral { kind, at })
    }

    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let NumberLiteral { kind, at } = self.literal()?;
        match kind {
            LiteralKind::Integer(number) | LiteralKind::Hex(number) => {
                number.try_into().map_err(|_| invalid!("{number} is out of range").at(at))
            }
            LiteralKind::Float(_) => Err(invalid!("expected an integer").at(at)),
        }
    }

    /// `[1, 2]`
    pub fn integers(&mut self) -> Result<Vec<i64>> {
        self.collect("[", "]", Self::integer)
    }

    /// The stored bits of an element that is not complex.
    #[inline]
    pub fn element_bits(&mut self, ty: TensorType) -> Result<u64> {
        match self.peek() {
            b't' if ty == TensorType::Bool && self.eat_keyword("true") => Ok(1),
            b'f' if ty == TensorType::Bool && self.eat_keyword("false") => Ok(0),
            _ if self.is_unsigned && ty.is_integer() => self.literal()?.into_bits().bits(ty),
            _ => self.literal().and_then(|literal| self.stored_bits(literal, ty)),
        }
    }

    /// The bits of `literal` in `ty`. Rounding is silent, but a number that rounds to zero gets a
    /// warning.
    #[inline]
    pub fn stored_bits(&self, literal: NumberLiteral, ty: TensorType) -> Result<u64> {
        let bits = literal.bits(ty)?;
        if let LiteralKind::Float(number) = literal.kind
            && number != 0.0
            && ty.float(bits) == 0.0
        {
            let name = ty.mlir_name();
            let warning = warning!(Clipped, "a number is too small for {name}, and became zero");
            self.source.remarks.add(literal.at, warning);
        }
        Ok(bits)
    }
}

impl NumberLiteral {
    /// The type of a number that names none.
    pub fn default_type(self) -> TensorType {
        if matches!(self.kind, LiteralKind::Float(_)) { TensorType::F64 } else { TensorType::I64 }
    }

    /// The same number, treated like hex: it may then also set the sign bit of a signed type.
    fn into_bits(self) -> Self {
        match self.kind {
            LiteralKind::Integer(number) => Self { kind: LiteralKind::Hex(number), ..self },
            _ => self,
        }
    }

    /// The stored bits in `ty`. A number outside the range of `ty` is refused. Hex gives the bits
    /// themselves, so it may set the sign bit.
    #[inline]
    pub fn bits(self, ty: TensorType) -> Result<u64> {
        let width = if ty == TensorType::Bool { 1 } else { ty.bits().unwrap_or(0).min(64) };
        let (span, mask) = (1i128 << width, ((1u128 << width) - 1) as u64);
        let nearest =
            |value: f64| (value.is_finite() && !ty.overflows(value)).then(|| ty.float_bits(value));
        let bits = match (ty.number(), self.kind) {
            (Number::Float { .. }, LiteralKind::Float(value)) => nearest(value),
            (Number::Float { .. }, LiteralKind::Integer(number)) => nearest(number as f64),
            (Number::Signed, LiteralKind::Integer(number)) => {
                (-span / 2..span / 2).contains(&number).then_some(number as u64 & mask)
            }
            (Number::Signed, LiteralKind::Hex(number)) => {
                (-span / 2..span).contains(&number).then_some(number as u64 & mask)
            }
            (Number::Complex(_) | Number::Opaque, _) | (_, LiteralKind::Float(_)) => None,
            (_, LiteralKind::Integer(number) | LiteralKind::Hex(number)) => {
                (0..span).contains(&number).then_some(number as u64)
            }
        };
        bits.ok_or_else(|| self.misfit(ty))
    }

    #[cold]
    fn misfit(self, ty: TensorType) -> Error {
        let (name, (lowest, highest)) = (ty.mlir_name(), ty.range());
        match self.kind {
            LiteralKind::Integer(number) if ty.number() == Number::Signed => {
                invalid!("{number} is no value of type {name}, which holds {lowest} to {highest}")
            }
            _ => invalid!("the number is no value of type {name}"),
        }
        .at(self.at)
    }
}
