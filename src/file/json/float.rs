//! Floats as text that gives back every bit.

use std::io::{self, Write};

const SIGN: u32 = 1 << 31;
const EXPONENT: u32 = 0xFF << 23;
const FRACTION: u32 = (1 << 23) - 1;
const QUIET: u32 = 1 << 22;

/// Writes a number, or a string for what JSON has no number for.
pub fn write(out: &mut impl Write, float: f32) -> io::Result<()> {
    let sign = if float.is_sign_negative() { "-" } else { "" };
    match float.to_bits() & FRACTION {
        _ if float.is_finite() => out.write_all(digits(float).as_bytes()),
        0 => write!(out, "\"{sign}inf\""),
        QUIET => write!(out, "\"{sign}nan\""),
        fraction => write!(out, "\"{sign}nan({fraction:#x})\""),
    }
}

/// The shortest digits that give `float` back even if they are read as a double and then rounded to
/// a float, as most JSON tools do. A few floats need the digits of the double for that.
fn digits(float: f32) -> String {
    let shortest = format!("{float:?}");
    match shortest.parse::<f64>() {
        Ok(double) if double as f32 == float => shortest,
        _ => format!("{:?}", f64::from(float)),
    }
}

/// The bits of the float that `text` spells, unless it is too large for one.
pub fn parse(text: &str) -> Option<u32> {
    let sign = if text.starts_with('-') { SIGN } else { 0 };
    let magnitude = text.strip_prefix(['-', '+']).unwrap_or(text);
    if let Some(payload) = magnitude.strip_prefix("nan(0x") {
        let fraction = u32::from_str_radix(payload.strip_suffix(')')?, 16).ok()?;
        return (1..=FRACTION).contains(&fraction).then_some(sign | EXPONENT | fraction);
    }
    match text.parse::<f32>().ok()? {
        float if float.is_nan() => Some(sign | EXPONENT | QUIET),
        float if float.is_infinite() && !magnitude.starts_with(['i', 'I']) => None,
        float => Some(float.to_bits()),
    }
}

#[test]
fn a_float_survives_being_read_as_a_double() {
    let rounds_twice = f32::from_bits(0x15AE_43FD);
    assert_ne!(format!("{rounds_twice:?}").parse::<f64>().unwrap() as f32, rounds_twice);
    assert_eq!(digits(rounds_twice).parse::<f64>().unwrap() as f32, rounds_twice);
}
