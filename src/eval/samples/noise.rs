//! Inputs for a run without data. They are the same every time.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::convert::of_bits;
use crate::base::{Context, Result, limits, unsupported};
use crate::eval::Value;
use crate::eval::entry::{Entry, Port};
use crate::model::{Number, TensorType};
use crate::ops::{self, Flow};

const PLAIN_INTEGERS: RangeInclusive<u64> = 1..=100;

/// `steering` is what [`steering`] gave.
pub fn sample(seed: usize, inputs: &[Port], steering: &[bool]) -> Result<Vec<Value>> {
    let mut random = Rng::with_seed(seed as u64);
    let noise = |input: &Port| {
        value(&mut random, input, steering[input.tensor]).within(|| format!("input {}", input.name))
    };
    inputs.iter().map(noise).collect()
}

/// For each tensor, whether it may lead to an index, a size or the condition of a loop.
pub fn steering(entry: &Entry<'_>) -> Vec<bool> {
    let tensors = &entry.subgraph().tensors;
    let mut steers = vec![false; tensors.len()];
    for operator in entry.subgraph().operators.iter().rev() {
        let def = ops::for_kernel(entry.model.code(operator), &operator.options);
        let mut results = operator.outputs.iter().filter_map(|&it| steers.get(it as usize));
        let result_steers = results.any(|&steers| steers);
        for (position, &index) in operator.inputs.iter().enumerate() {
            let Some(tensor) = tensors.get(index as usize) else { continue };
            let is_data = tensor.ty.is_float()
                || def.broadcasts
                || def.flow == Flow::Plain && def.operands.name(position) == Some("input");
            steers[index as usize] |= result_steers || !is_data;
        }
    }
    steers
}

fn value(random: &mut Rng, input: &Port, steers: bool) -> Result<Value> {
    let Port { ty, shape, .. } = input;
    limits::SAMPLE_BYTES.check(input.bytes())?;
    let count = input.bytes() / ty.part().size();
    let (lowest, highest) = ty.range();
    let is_plain = ty.size() > 2 && !input.is_real();
    let mut bits = || match ty.number() {
        Number::Float { .. } | Number::Complex(_) => ty.part().float_bits(2.0 * random.f64() - 1.0),
        // For an index or a size, 1 is the safest guess.
        _ if is_plain && steers => 1,
        _ if is_plain => random.u64(PLAIN_INTEGERS),
        _ => random.i64(lowest..=highest) as u64,
    };
    match ty {
        TensorType::String => Value::from_strings(shape, &vec!["word"; count]),
        _ if ty.bits().is_none() => Err(unsupported!("no sample can hold a {ty}")),
        _ => of_bits(ty.unpacked(), shape, repeat_with(&mut bits).take(count)),
    }
}
