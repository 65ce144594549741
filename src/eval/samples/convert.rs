//! Gives the numbers of a sample the type of their input, where that keeps their meaning.

use crate::base::{Result, invalid};
use crate::eval::Value;
use crate::eval::entry::Port;
use crate::model::array::bits_in;
use crate::model::{Array, Number, TensorType};

/// Fails unless `input` takes elements of the type `given`.
pub fn check_type(given: TensorType, input: &Port) -> Result<()> {
    let own = input.ty.unpacked();
    let (fits, others) = match own.number() {
        _ if input.quantization.is_some() => (given.is_float(), ", or floats to quantize"),
        Number::Float { .. } => (given.is_float(), " or other floats"),
        Number::Signed | Number::Unsigned => (given.is_integer(), " or other integers"),
        Number::Complex(_) => (given.part() != given, ""),
        Number::Bool | Number::Opaque => (false, ""),
    };
    if given == own || fits {
        return Ok(());
    }
    Err(invalid!("the array holds {given}, but the input takes {own}{others}"))
}

/// `given` as a value for `input`, and how many of its elements were clipped to the input's range.
///
/// `given` has floats, or else it is what `meant_for` takes.
pub fn convert(given: &Value, meant_for: &Port, input: &Port) -> Result<(Value, usize)> {
    let is_same_scale = meant_for.quantization == input.quantization;
    if given.ty() == input.ty && (is_same_scale || given.ty().is_float()) {
        return Ok((given.clone(), 0));
    }
    if is_same_scale && given.ty().is_integer() && input.ty.is_integer() {
        return Ok((narrowed(given, input.ty)?, 0));
    }
    let is_real = given.ty().is_float() || meant_for.quantization.is_some();
    check_type(if is_real { TensorType::F32 } else { given.ty() }, input)?;
    let reals = meant_for.reals(given);
    if input.quantization.is_some() {
        return quantized(&reals, given.shape(), input);
    }
    let ty = input.ty.part();
    if let Some(real) = reals.iter().find(|&&real| ty.overflows(real)) {
        return Err(invalid!("{ty} cannot hold {real:?}"));
    }
    Ok((of_bits(input.ty, given.shape(), reals.iter().map(|&real| ty.float_bits(real)))?, 0))
}

fn narrowed(given: &Value, ty: TensorType) -> Result<Value> {
    let (own, (lowest, highest)) = (given.ty(), ty.range());
    let all_bits = || bits_in(own.size(), given.words::<u8>().into());
    let number = |bits: u64| match own.number() {
        Number::Signed => i128::from(own.integer(bits)),
        _ => i128::from(bits),
    };
    let range = i128::from(lowest)..=i128::from(highest);
    if let Some(number) = all_bits().map(number).find(|number| !range.contains(number)) {
        return Err(invalid!("{ty} cannot hold {number}"));
    }
    of_bits(ty.unpacked(), given.shape(), all_bits().map(|bits| number(bits) as u64))
}

fn quantized(reals: &[f64], shape: &[usize], input: &Port) -> Result<(Value, usize)> {
    let encoding = (input.encodings(shape))
        .ok_or_else(|| invalid!("the scales of the input do not fit the shape {shape:?}"))?;
    if reals.iter().any(|real| real.is_nan()) {
        return Err(invalid!("NaN cannot be quantized"));
    }
    let (lowest, highest) = input.ty.range();
    let mut clipped = 0;
    let integers = reals.iter().enumerate().map(|(index, &real)| {
        let nearest = encoding(index).nearest(real as f32);
        let integer = nearest.clamp(lowest, highest);
        // A range such as -1 to 1 ends one step past the last integer.
        clipped += usize::from(nearest.abs_diff(integer) > 1);
        integer as u64
    });
    let value = of_bits(input.ty.unpacked(), shape, integers)?;
    Ok((value, clipped))
}

/// A value with the low bits of each of `bits`, of which a complex element takes two.
pub fn of_bits(ty: TensorType, shape: &[usize], bits: impl Iterator<Item = u64>) -> Result<Value> {
    let count = shape.iter().product::<usize>() * (ty.size() / ty.part().size());
    Value::from_payload(ty, shape, Array::from_bits(ty.part(), &[count], bits)?.data())
}
