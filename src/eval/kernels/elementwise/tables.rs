//! A function of one quantized number is a table, which the op's StableHLO rule fills.

use bytemuck::Pod;

use crate::eval::kernel::{Kernel, Task, single};
use crate::eval::kernels::quantized::Quantized;
use crate::eval::value::{Value, width};

pub fn unary(task: &Task<'_>) -> Option<Box<dyn Kernel>> {
    if task.op.input_count() != 1 {
        return None;
    }
    let (input, output) =
        (Quantized::of(task.op.optional(0)?)?, Quantized::of(task.op.output(0)?)?);
    match (width(input.ty), width(output.ty)) {
        (1, 1) => tabulated::<u8, u8>(task, input, (0..=u8::MAX).collect()),
        (1, _) => tabulated::<u8, u16>(task, input, (0..=u8::MAX).collect()),
        // So long a table is only worth its making, and its memory, for a large tensor.
        _ if task.output_shape()?.iter().product::<usize>() < 1 << 14 => None,
        (_, 1) => tabulated::<u16, u8>(task, input, (0..=u16::MAX).collect()),
        (_, _) => tabulated::<u16, u16>(task, input, (0..=u16::MAX).collect()),
    }
}

/// `keys` are all the bits that an input can have, in ascending order.
fn tabulated<Key, Entry>(
    task: &Task<'_>,
    input: Quantized,
    keys: Vec<Key>,
) -> Option<Box<dyn Kernel>>
where
    Key: Pod + Into<usize> + Send + Sync,
    Entry: Pod + Send + Sync,
{
    let table = (task.by_rule)(Value::from_words(input.ty, &[keys.len()], keys))?;
    Some(single(move |inputs| {
        // With this length the compiler sees that each key is in range.
        let (keys, entries) =
            (inputs.get(0)?, &table.words::<Entry>()[..1 << (8 * size_of::<Key>())]);
        let results = keys.words::<Key>().iter().map(|&key| entries[key.into()]).collect();
        Ok(Value::from_words(table.ty(), keys.shape(), results))
    }))
}
