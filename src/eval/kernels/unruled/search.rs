//! Ops that find some of the elements of a tensor.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::base::{Result, limits};
use crate::eval::kernel::{Inputs, Kernel, Task, single};
use crate::eval::value::{Value, width};
use crate::model::TensorType::{self, F32, I64};

/// The bits of each element, with those of 0 for -0.
fn keys(numbers: &Value) -> impl Iterator<Item = u64> {
    let is_float = numbers.ty() == F32;
    numbers.words::<u8>().chunks(width(numbers.ty())).map(move |bytes| {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        if is_float && f32::from_bits(bits as u32) == 0.0 { 0 } else { bits }
    })
}

/// The coordinates of each element that is not zero.
pub fn where_true(_: &Task<'_>) -> Result<Box<dyn Kernel>> {
    Ok(single(|inputs| {
        let condition = inputs.get(0)?;
        let (shape, count) = (condition.shape(), keys(condition).filter(|&key| key != 0).count());
        limits::TENSOR_BYTES.check(count * shape.len() * size_of::<i64>())?;
        let mut coordinates = vec![0_i64; count * shape.len()];
        let found = keys(condition).enumerate().filter(|&(_, key)| key != 0);
        for (row, (mut index, _)) in coordinates.chunks_mut(shape.len().max(1)).zip(found) {
            for (coordinate, size) in row.iter_mut().zip(shape).rev() {
                (*coordinate, index) = ((index % size) as i64, index / size);
            }
        }
        Ok(Value::new(&[count, shape.len()], coordinates))
    }))
}

/// The distinct elements in the order of their first use, and the position of each element in those.
pub fn unique(task: &Task<'_>) -> Result<Box<dyn Kernel>> {
    let is_wide = task.op.output(1).is_some_and(|positions| positions.ty == I64);
    Ok(Box::new(move |inputs: &mut Inputs| {
        let input = inputs.get(0)?;
        let (mut known, mut firsts) = (FxHashMap::default(), Vec::new());
        let position = |(index, key)| {
            *known.entry(key).or_insert_with(|| {
                firsts.push(index);
                firsts.len() as i32 - 1
            })
        };
        let positions: Vec<_> = keys(input).enumerate().map(position).collect();
        let positions = if is_wide {
            Value::new(input.shape(), positions.into_iter().map(i64::from).collect())
        } else {
            Value::new(input.shape(), positions)
        };
        Ok(smallvec![picked(input.ty(), input.words(), &firsts), positions])
    }))
}

fn picked(ty: TensorType, bytes: &[u8], indices: &[usize]) -> Value {
    let (mut result, width) = (Value::zeros(ty, &[indices.len()]), width(ty));
    for (element, index) in result.words_mut().chunks_mut(width).zip(indices) {
        element.copy_from_slice(&bytes[index * width..][..width]);
    }
    result
}
