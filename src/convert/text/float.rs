//! Floats as MLIR prints them, digit for digit.
//!
//! MLIR tries six digits, and if they do not read back, as many as the type could need. Its digits
//! are not correctly rounded: it first cuts the exact expansion to about the right length, which
//! can leave no digit to round by. That is why 1e-6 prints as `9.99999997E-7`.

use std::io::Write;

use crate::model::{Number, TensorType};

const SHORT: u32 = 6;

/// `digits * 10^exponent`, without trailing zeros in `digits`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u64,
    exponent: i32,
}

/// Writes the float whose stored bits are `bits`. Returns whether that took hex.
pub fn write(out: &mut Vec<u8>, ty: TensorType, bits: u64) -> bool {
    let value = ty.float(bits);
    let start = out.len();
    if value.is_finite() {
        if value.is_sign_negative() {
            out.push(b'-');
        }
        let exact = Exact::of(value.abs());
        let short = exact.decimal(SHORT);
        if ty.float_bits(short.value().copysign(value)) == bits {
            short.write_padded(out);
            return false;
        }
        if exact.decimal(precision(ty)).write_natural(out, precision(ty)) {
            return false;
        }
    }
    out.truncate(start);
    let _ = write!(out, "{bits:#X}");
    true
}

/// The number of digits that tells any two floats of a type apart.
fn precision(ty: TensorType) -> u32 {
    let Number::Float { exponent } = ty.number() else { return SHORT };
    2 + (ty.bits().unwrap_or(64) as u32 - exponent) * 59 / 196
}

const POWERS_OF_FIVE: [u128; 56] = {
    let mut powers = [1; 56];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 5;
        index += 1;
    }
    powers
};

/// `mantissa * 2^exponent`, with an odd mantissa.
struct Exact {
    value: f64,
    mantissa: u64,
    exponent: i32,
    /// The length in bits of the integer that all decimal digits of `value` make, without the
    /// point.
    length: i32,
}

impl Exact {
    fn of(value: f64) -> Self {
        let (biased, fraction) =
            ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let mantissa = if biased == 0 { fraction } else { fraction | 1 << 52 };
        let zeros = mantissa.trailing_zeros() % 64;
        let (mantissa, exponent) = (mantissa >> zeros, biased.max(1) - 1075 + zeros as i32);
        let length = match times_power_of_five(mantissa, -exponent) {
            _ if exponent >= 0 => 64 - mantissa.leading_zeros() as i32 + exponent,
            Some(all) => 128 - all.leading_zeros() as i32,
            None => ((mantissa as f64).log2() - f64::from(exponent) * 5f64.log2()) as i32 + 1,
        };
        Self { value, mantissa, exponent, length }
    }

    fn decimal(&self, precision: u32) -> Decimal {
        if self.mantissa == 0 {
            return Decimal { digits: 0, exponent: 0 };
        }
        // 59 / 196 is about log10(2), so it turns bits into decimal digits.
        let spare_bits = self.length - (precision as i32 * 196 + 58) / 59;
        let cut = spare_bits.max(0) * 59 / 196;
        let mut exponent = cut + self.exponent.min(0);
        let mut digits = match times_power_of_five(self.mantissa, -exponent) {
            Some(all) if self.exponent < 0 && cut < 128 => (all >> cut) as u64,
            _ => self.digits_down_to(exponent),
        };
        let limit = 10u64.pow(precision);
        if digits >= limit {
            while digits >= 10 * limit {
                digits /= 10;
                exponent += 1;
            }
            digits = (digits + 5) / 10;
            exponent += 1;
        }
        while digits != 0 && digits.is_multiple_of(10) {
            digits /= 10;
            exponent += 1;
        }
        Decimal { digits, exponent }
    }

    /// The digits whose place is worth at least `10^lowest`.
    #[cold]
    fn digits_down_to(&self, lowest: i32) -> u64 {
        let all = format!("{:.*}", (-self.exponent).max(0) as usize, self.value);
        let whole = all.find('.').unwrap_or(all.len()) as i32;
        let digits = all.bytes().filter(u8::is_ascii_digit).take((whole - lowest) as usize);
        digits.fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))
    }
}

#[inline]
fn times_power_of_five(number: u64, power: i32) -> Option<u128> {
    POWERS_OF_FIVE.get(usize::try_from(power).ok()?)?.checked_mul(number.into())
}

impl Decimal {
    fn value(self) -> f64 {
        // A power of ten up to 10^22 is exact in an `f64`, so the result is rounded only once.
        let power = |exponent: u32| {
            POWERS_OF_FIVE[exponent as usize] as u64 as f64 * f64::from(1 << exponent)
        };
        match self.exponent {
            0..=22 => self.digits as f64 * power(self.exponent as u32),
            -22..0 => self.digits as f64 / power(self.exponent.unsigned_abs()),
            _ => format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN),
        }
    }

    /// `1.250000e-01`
    fn write_padded(self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits).as_bytes();
        out.extend([digits[0], b'.']);
        out.extend(&digits[1..]);
        out.resize(out.len() + SHORT as usize + 1 - digits.len(), b'0');
        let exponent = self.exponent + digits.len() as i32 - 1;
        out.extend([b'e', if exponent < 0 { b'-' } else { b'+' }]);
        if exponent.abs() < 10 {
            out.push(b'0');
        }
        out.extend(buffer.format(exponent.abs()).as_bytes());
    }

    /// `0.00123` or `1.23E-7`. Gives up on a whole number, which would read back as an integer.
    fn write_natural(self, out: &mut Vec<u8>, precision: u32) -> bool {
        const MOST_ZEROS: i32 = 3;
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits).as_bytes();
        let whole = self.exponent + digits.len() as i32;
        match self.exponent {
            0..=MOST_ZEROS if whole <= precision as i32 => return false,
            ..0 if whole > 0 => {
                let (before, after) = digits.split_at(whole as usize);
                [before, b".", after].iter().for_each(|part| out.extend_from_slice(part));
            }
            ..0 if whole > -MOST_ZEROS => {
                out.extend_from_slice(&b"0.00"[..(2 - whole) as usize]);
                out.extend_from_slice(digits);
            }
            _ => {
                out.extend([digits[0], b'.']);
                out.extend_from_slice(if digits.len() > 1 { &digits[1..] } else { b"0" });
                out.extend([b'E', if whole < 1 { b'-' } else { b'+' }]);
                out.extend_from_slice(buffer.format((whole - 1).abs()).as_bytes());
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(ty: TensorType, bits: u64) -> String {
        let mut out = Vec::new();
        write(&mut out, ty, bits);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn floats_are_spelled_as_in_mlir() {
        let f32s = [
            (-0.0, "-0.000000e+00"),
            (0.125, "1.250000e-01"),
            (1e-6, "9.99999997E-7"),
            (1e-45, "1.401300e-45"),
            (0.028_584_689, "0.0285846889"),
            (-3.919_356_3, "-3.91935635"),
            (1.234_567_8e20, "1.23456781E+20"),
            (16_777_216.0, "0x4B800000"),
            (f32::NEG_INFINITY, "0xFF800000"),
        ];
        for (value, expected) in f32s {
            assert_eq!(text(TensorType::F32, f32::to_bits(value).into()), expected);
        }
        assert_eq!(text(TensorType::F64, f64::from(2.6e-7f32).to_bits()), "2.6000000730164174E-7");
        assert_eq!(text(TensorType::F16, TensorType::F16.float_bits(0.1)), "9.997550e-02");
    }

    #[test]
    fn a_spread_of_bit_patterns_reads_back() {
        for ty in [TensorType::F16, TensorType::Bf16, TensorType::F32, TensorType::F64] {
            for step in 0..20_000u64 {
                let bits = step.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - ty.bits().unwrap());
                let text = text(ty, bits);
                let read = match text.strip_prefix("0x") {
                    Some(hex) => u64::from_str_radix(hex, 16).unwrap(),
                    None => ty.float_bits(text.parse().unwrap()),
                };
                assert_eq!(read, bits, "{ty} {text}");
            }
        }
    }
}
