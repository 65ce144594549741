//! What TFLite Micro's `TFLM_DECODE` op makes of its inputs.
//!
//! For each output it takes two constants: the code, and a *key* that says how to read the code. A
//! key has a header of 16 bytes, and then a table.

use super::palette::{Channels, ValueTable, read_bits};
use super::shape_of;
use crate::base::{Bytes, Payload, Result, invalid, unsupported};
use crate::model::array::{bits_at, volume};
use crate::model::{Array, StoredTensor, TensorType};

/// The custom code of the op.
pub const OP: &str = "TFLM_DECODE";

const HEADER_SIZE: usize = 16;

pub struct Decoder {
    method: Method,
    table: Payload,
}

#[derive(Clone, Copy)]
enum Method {
    /// The code has a position in the table for each element.
    LookUp { bits: u8, axis: u8, share: u8 },
    /// The code has a word of varying length for each element. The table is a tree, and its root is
    /// indexed by `root_bits` bits.
    Huffman { root_bits: usize, entry: TensorType },
    /// The code has a bit for each element: whether it is the next in the table, or is zero.
    Pruning,
}

impl Decoder {
    /// The decoder of an output of type `ty`. It fails where the kernel does.
    pub fn new(key: &Payload, ty: TensorType) -> Result<Self> {
        use TensorType::{Bool, F32, I8, I16, I32, I64, U16, U32};
        let key = key.to_plain();
        let Some(table) = key.slice(HEADER_SIZE..key.len()) else {
            return Err(invalid!("its decoding table has no header"));
        };
        let [method, version, method_version, widths, share] = [0, 1, 4, 5, 6].map(|at| key[at]);
        let (method, types): (_, &[_]) = match method {
            0 => (
                Method::LookUp { bits: widths & 7, axis: widths >> 4, share },
                &[Bool, F32, I8, I16, I32, I64],
            ),
            1 => {
                let (root_bits, is_wide) = (usize::from(widths >> 4) + 1, widths & 1 == 1);
                let entry = if is_wide { U32 } else { U16 };
                (Method::Huffman { root_bits, entry }, if is_wide { &[I8, I16] } else { &[I8] })
            }
            2 => (Method::Pruning, &[Bool, F32, I8, I16, I32, I64]),
            _ => return Err(unsupported!("TFLite Micro has no decoder of type {method}")),
        };
        if [version, method_version] != [1, 1] {
            return Err(invalid!("its decoding table is not of version 1"));
        }
        if !types.contains(&ty) {
            return Err(invalid!("its decoder cannot give {ty}"));
        }
        Ok(Self { method, table: table.into() })
    }

    /// The elements of `output`.
    pub fn decode(&self, code: &Payload, output: &StoredTensor) -> Result<Array> {
        let (code, shape) = (code.to_plain(), shape_of(output)?);
        // Each method spends at least a bit on an element.
        let count = volume(&shape).filter(|count| count.div_ceil(8) <= code.len());
        let elements = count.and_then(|count| match self.method {
            Method::LookUp { bits, axis, share } => {
                let table = self.value_table(output, &shape, axis, share.into())?;
                table.expand(output, code, bits).ok()
            }
            Method::Huffman { root_bits, entry } => {
                let symbols = self.symbols(&code, count, root_bits, entry)?;
                Array::from_bits(output.ty, &shape, symbols).ok()
            }
            Method::Pruning => {
                Array::from_bits(output.ty, &shape, self.unpruned(&code, count, output)?).ok()
            }
        });
        elements.ok_or_else(|| invalid!("its code does not fit its shape and its decoding table"))
    }

    fn value_table(
        &self,
        output: &StoredTensor,
        shape: &[usize],
        axis: u8,
        share: usize,
    ) -> Option<ValueTable> {
        const NO_AXIS: u8 = 15;
        let fills_table = |channels: &Channels| {
            channels.count.checked_mul(share * output.ty.size()) == Some(self.table.len())
        };
        let named = Channels::along(shape, axis.into());
        let channels = match axis {
            NO_AXIS => Channels::ONE,
            // Older files leave the axis 0, and have a share for each scale.
            0 => named.filter(fills_table).or_else(|| Channels::of_scales(output))?,
            _ => named?,
        };
        Some(ValueTable { values: self.table.clone(), channels, share })
    }

    /// An entry of the tree has a flag for a leaf, a count of four bits, and a number. A leaf has
    /// a symbol, and counts the bits of its index that belong to the word. Any other entry has the
    /// distance to a subtree, whose index is one bit longer than the count.
    fn symbols(
        &self,
        code: &Bytes,
        count: usize,
        root_bits: usize,
        entry: TensorType,
    ) -> Option<Vec<u64>> {
        let number_bits = entry.size() * 8 - 5;
        let mut start = 0;
        let next_symbol = |_| {
            let (mut tree, mut index_bits) = (0, root_bits);
            loop {
                let place = tree + read_bits(code, start, index_bits);
                let bits = bits_at(entry, &self.table, place)?;
                let is_leaf = bits >> (number_bits + 4) == 1;
                let count = (bits >> number_bits & 15) as usize;
                let number = bits & ((1 << number_bits) - 1);
                start += if is_leaf { count.min(index_bits) } else { index_bits };
                if start > code.len() * 8 {
                    return None;
                }
                if is_leaf {
                    return Some(number);
                }
                (tree, index_bits) = (place + number as usize, count + 1);
            }
        };
        (0..count).map(next_symbol).collect()
    }

    fn unpruned(&self, code: &Bytes, count: usize, output: &StoredTensor) -> Option<Vec<u64>> {
        let channels = Channels::of_scales(output)?;
        let zero_points = output.quantization.as_ref().map_or(&[][..], |q| &q.zero_point);
        let mut kept = (0..).map(|position| bits_at(output.ty, &self.table, position));
        let element = |index| {
            if read_bits(code, index, 1) == 1 {
                return kept.next()?;
            }
            Some(zero_points.get(channels.of_element(index)).map_or(0, |&point| point as u64))
        };
        (0..count).map(element).collect()
    }
}
