//! Inputs for a run without data. They are the same every time.

use std::iter::repeat_with;

use fastrand::Rng;

use super::convert::of_bits;
use crate::base::{Context, Result, limits, unsupported};
use crate::eval::Value;
use crate::eval::entry::Port;
use crate::model::{Number, TensorType};

pub fn sample(seed: usize, inputs: &[Port]) -> Result<Vec<Value>> {
    let mut random = Rng::with_seed(seed as u64);
    let noise = |input: &Port| value(&mut random, input).within(|| format!("input {}", input.name));
    inputs.iter().map(noise).collect()
}

fn value(random: &mut Rng, input: &Port) -> Result<Value> {
    let Port { ty, shape, .. } = input;
    limits::SAMPLE_BYTES.check(input.bytes())?;
    let count = input.bytes() / ty.part().size();
    let (lowest, highest) = ty.range();
    let mut bits = || match ty.number() {
        Number::Float { .. } | Number::Complex(_) => ty.part().float_bits(2.0 * random.f64() - 1.0),
        // A wide integer is mostly an index, a size or a divisor, for which 1 is the safest guess.
        _ if ty.size() > 2 && !input.is_real() => 1,
        _ => random.i64(lowest..=highest) as u64,
    };
    match ty {
        TensorType::String => Value::from_strings(shape, &vec!["word"; count]),
        _ if ty.bits().is_none() => Err(unsupported!("no sample can hold a {ty}")),
        _ => of_bits(ty.unpacked(), shape, repeat_with(&mut bits).take(count)),
    }
}
