//! Writes the inputs and the results of a run as arrays for a test in C99 or C++11.

use std::io::Write;

use super::runner::Role;
use super::stack::{Stack, Stacks};
use crate::base::{Result, unsupported};
use crate::model::{Number, TensorType};

pub const BANNER: &str = "// Written by `tflir run`. Run that again instead of editing this file.";
const LINE_WIDTH: usize = 100;

/// Every identifier starts with `name`.
pub fn write(stacks: &Stacks<'_>, name: &str, samples: usize, out: &mut impl Write) -> Result<()> {
    let prefix = name.to_ascii_uppercase();
    write!(
        out,
        "{BANNER}

#ifndef {prefix}_SAMPLES_H_
#define {prefix}_SAMPLES_H_

#include <math.h>
#include <stdint.h>

// Each array has a row for each sample. A model with state needs them in this order.
#define {prefix}_SAMPLE_COUNT {samples}
"
    )?;
    for (role, noun) in [(Role::Input, "input"), (Role::Output, "output"), (Role::Inner, "tensor")]
    {
        for (position, stack) in stacks.iter().filter(|stack| stack.role == role).enumerate() {
            let number = if role == Role::Inner { stack.port.tensor } else { position };
            let row = declare(stack, &format!("{name}_{noun}_{number}"), &prefix, out)?;
            write_rows(stacks, stack, row, out)?;
        }
    }
    Ok(writeln!(out, "\n#endif  // {prefix}_SAMPLES_H_")?)
}

/// Writes all up to the first element, and gives the length of a row.
fn declare(stack: &Stack<'_>, name: &str, prefix: &str, out: &mut impl Write) -> Result<usize> {
    let (port, ty, shape) = (stack.port, stack.element_type(), &stack.shape()[1..]);
    if stack.string_length().is_some() {
        return Err(unsupported!("{} holds strings, which only an .npz file can take", port.name));
    }
    let row = shape.iter().product::<usize>() * (ty.size() / ty.part().size());
    let constant = name.to_ascii_uppercase();
    // The name is escaped and quoted, so that it cannot end the comment or continue its line.
    writeln!(out, "\n// {:?}, {}{shape:?}", port.name, port.ty)?;
    writeln!(out, "#define {constant}_SIZE {row}")?;
    if let Some(encoding) = port.encoding() {
        let scale = literal(TensorType::F32, encoding.scale.to_bits().into());
        writeln!(out, "#define {constant}_SCALE {scale}")?;
        writeln!(out, "#define {constant}_ZERO_POINT ({})", encoding.zero_point)?;
    }
    // C has no arrays of length 0.
    let length = if row == 0 { "1".to_owned() } else { format!("{constant}_SIZE") };
    let element = c_type(ty.part());
    writeln!(out, "static const {element} {name}[{prefix}_SAMPLE_COUNT][{length}] = {{")?;
    Ok(row)
}

fn write_rows(
    stacks: &Stacks<'_>,
    stack: &Stack<'_>,
    row: usize,
    out: &mut impl Write,
) -> Result<()> {
    if row == 0 {
        return Ok(writeln!(out, "  {{0}},\n}};")?);
    }
    let mut line = String::new();
    stacks.read(stack, |part| {
        let part = part.parts();
        for (index, bits) in part.bits().enumerate() {
            let number = literal(part.ty(), bits);
            if index % row == 0 {
                line.push_str("  {");
            } else if line.len() + number.len() + 3 > LINE_WIDTH {
                writeln!(out, "{line}")?;
                line.replace_range(.., "   ");
            } else {
                line.push(' ');
            }
            line.push_str(&number);
            if (index + 1) % row == 0 {
                writeln!(out, "{}}},", std::mem::take(&mut line))?;
            } else {
                line.push(',');
            }
        }
        Ok(())
    })?;
    Ok(writeln!(out, "}};")?)
}

/// A bool is a byte, and a float that C lacks is its bits.
fn c_type(ty: TensorType) -> String {
    match (ty, ty.number()) {
        (TensorType::F32, _) => "float".to_owned(),
        (TensorType::F64, _) => "double".to_owned(),
        (_, Number::Signed) => format!("int{}_t", 8 * ty.size()),
        _ => format!("uint{}_t", 8 * ty.size()),
    }
}

/// What a compiler reads back as these very bits, but for those of a NaN.
fn literal(ty: TensorType, bits: u64) -> String {
    let real = ty.real(bits);
    match ty {
        TensorType::F32 | TensorType::F64 if real.is_nan() => "NAN".to_owned(),
        TensorType::F32 | TensorType::F64 if real.is_infinite() => {
            if real < 0.0 { "-INFINITY" } else { "INFINITY" }.to_owned()
        }
        TensorType::F32 => format!("{:?}f", real as f32),
        TensorType::F64 => format!("{real:?}"),
        // C reads a minus sign as an operator, and the number after this one would be too large.
        TensorType::I64 if ty.integer(bits) == i64::MIN => "INT64_MIN".to_owned(),
        TensorType::U64 => format!("{bits}u"),
        _ if ty.number() == Number::Signed => ty.integer(bits).to_string(),
        _ => bits.to_string(),
    }
}
