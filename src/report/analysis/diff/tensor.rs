//! Compares two tensors, and their data.

use rustc_hash::FxHashMap;

use super::log::Log;
use super::weights::{self, Divergence};
use crate::base::{ByteString, Payload};
use crate::model::schema::tflite::{self, ExternalBuffer, ExternalBufferGroup};
use crate::model::schema::{Field, Table};
use crate::model::{StoredModel, StoredTensor, TensorType};
use crate::report::Value;
use crate::report::analysis::graph::Graph;
use crate::report::analysis::values;

/// Two payloads, and how they are read.
type DataKey = ([(usize, usize); 2], TensorType, Option<u64>);

pub struct Comparer {
    /// Weights that many tensors share are read once.
    data: FxHashMap<DataKey, Option<Divergence>>,
    /// For each model, where the data with each external id is.
    external: [FxHashMap<i64, Value>; 2],
}

impl Comparer {
    pub fn new(old: &StoredModel, new: &StoredModel) -> Self {
        Self { data: FxHashMap::default(), external: [old, new].map(external_places) }
    }

    /// Compares all of two tensors except their names and the indices of the tensors that hold
    /// their quantization parameters. The caller compares those.
    pub fn compare(
        &mut self,
        graphs: [Graph<'_>; 2],
        [old, new]: [&StoredTensor; 2],
        log: &mut Log<'_>,
    ) {
        let [before, after] = [old, new].map(without_numbering);
        if before != after {
            log.values("", &values::table(&table(&before)), &values::table(&table(&after)));
        }
        if old.external_buffer() != 0 || new.external_buffer() != 0 {
            log.values(
                "external_buffer",
                &self.external_place(0, old),
                &self.external_place(1, new),
            );
        }

        let empty = Payload::default();
        let before = graphs[0].constant(old).unwrap_or(&empty);
        let after = graphs[1].constant(new).unwrap_or(&empty);
        if before.is_empty() && after.is_empty() {
            return;
        }
        let divergence = if old.ty == new.ty {
            let key = ([before.identity(), after.identity()], new.ty, new.element_count());
            self.data.entry(key).or_insert_with(|| weights::elements(new, before, after))
        } else {
            let key = ([before.identity(), after.identity()], TensorType::Variant, None);
            self.data.entry(key).or_insert_with(|| weights::bytes(before, after))
        };
        log.data("data", divergence.clone());
    }

    fn external_place(&self, side: usize, tensor: &StoredTensor) -> Value {
        match tensor.external_buffer() {
            0 => Value::Null,
            id => self.external[side].get(&id.into()).cloned().unwrap_or(Value::Int(id.into())),
        }
    }
}

fn without_numbering(tensor: &StoredTensor) -> StoredTensor {
    let mut tensor = tensor.clone();
    tensor.name = ByteString::default();
    tensor.buffer = 0;
    tensor.omits_empty_quantization = false;
    tensor.renumber_parameter_tensors(|_| 0);
    if let Some(mut extras) = tensor.extras.take() {
        extras.external_buffer = 0;
        tensor.extras = extras.boxed();
    }
    tensor
}

/// The tensor as a table, leaving out an empty quantization table. A tensor that becomes quantized
/// then gives one difference, and not one for each field.
fn table(tensor: &StoredTensor) -> Table {
    let table = tensor.to_table();
    match tensor.quantization {
        Some(_) => table,
        None => table.with(tflite::Tensor::QUANTIZATION, Field::Absent),
    }
}

fn external_places(model: &StoredModel) -> FxHashMap<i64, Value> {
    let place = |buffer: &Table| {
        let group = buffer.int(ExternalBuffer::GROUP);
        let name = model.external_buffer_groups.get(group as usize);
        let name = name.map(|group| Value::from_text(group.bytes(ExternalBufferGroup::NAME)));
        let number = |slot| Value::Int((buffer.int(slot) as u64).into());
        let fields = [
            ("group", name.unwrap_or(Value::Int(group.into()))),
            ("offset", number(ExternalBuffer::OFFSET)),
            ("length", number(ExternalBuffer::LENGTH)),
            ("packing", Value::from_text(buffer.bytes(ExternalBuffer::PACKING))),
        ];
        (
            buffer.int(ExternalBuffer::ID),
            Value::Map(fields.map(|(key, value)| (key.into(), value)).into()),
        )
    };
    model.external_buffers.iter().rev().map(place).collect()
}
