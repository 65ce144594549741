//! Refuses a small file that expands to a huge output, because it refers to one part many times.
//!
//! The IR, the text and the reports spell a part out wherever it is used. Checking once here
//! spares each of them a budget of its own.

use crate::base::{Context, Result, limits, parallel};
use crate::model::schema::tflite::{ExternalBuffer, ExternalBufferGroup};
use crate::model::schema::{Field, Table};
use crate::model::{StoredModel, StoredOperator, StoredTensor, Subgraph, TensorType};
use crate::ops;

/// `input_bytes` is the size of what `model` was read from.
pub fn check(model: &StoredModel, input_bytes: usize) -> Result<()> {
    let (most, most_data) = (limits::repetition(input_bytes), limits::shared_data(input_bytes));
    let external = external_size(model);
    let sizes: Vec<_> =
        model.subgraphs.iter().map(|graph| MentionSizes::of(model, graph, external)).collect();
    let interface = |index: u64| sizes.get(index as usize).map_or(0, |sizes| sizes.interface);

    let metadata = model.metadata.iter().map(|entry| &model.buffers[entry.buffer as usize]);
    let mut total: u64 = metadata.map(|buffer| buffer.data.len() as u64).sum();
    total += external * model.external_buffers.len() as u64;
    for signature in &model.signatures {
        let ports = signature.inputs.iter().chain(&signature.outputs);
        let own = sizes.get(signature.subgraph as usize);
        let tensors = ports.filter_map(|port| own?.tensors.get(port.tensor as usize));
        total += interface(signature.subgraph.into()) + tensors.sum::<u64>();
    }
    most.check(total)?;

    let mut data = 0;
    for (index, (graph, sizes)) in model.subgraphs.iter().zip(&sizes).enumerate() {
        let place = || format!("subgraph {index}");
        total += sizes.interface + sizes.tensors.iter().sum::<u64>();
        // The text shows a tensor's data again for each subgraph input and operator output that is
        // that tensor.
        let data_of = |tensor| model.data(tensor).len() as u64;
        let data_in = |indices: &[i32]| -> u64 {
            indices.iter().filter_map(|&index| graph.tensor(index)).map(data_of).sum()
        };
        data += parallel::sum(&graph.tensors, |tensor| model.data(tensor).len() as u64);
        data += data_in(&graph.inputs);
        data += parallel::sum(&graph.operators, |operator| data_in(&operator.outputs));
        total += parallel::sum(&graph.operators, |operator| {
            let called: u64 = callees(model, operator).map(interface).sum();
            model.code(operator).custom.len() as u64 + sizes.of_operator(operator) + called
        });
        most.check(total).and_then(|()| most_data.check(data)).within(place)?;
    }
    Ok(())
}

/// About how many bytes it takes to mention the parts of a subgraph.
struct MentionSizes {
    tensors: Vec<u64>,
    /// The name, the inputs and the outputs.
    interface: u64,
}

impl MentionSizes {
    fn of(model: &StoredModel, graph: &Subgraph, external: u64) -> Self {
        // The notes of `tflir weights` name the tensors that hold a tensor's scales.
        let holder_names = |tensor: &StoredTensor| -> u64 {
            let holders = tensor.parameter_tensors().filter_map(|index| graph.tensor(index));
            holders.map(|holder| holder.name.len() as u64).sum()
        };
        let size = |tensor: &StoredTensor| size(model, tensor, external) + holder_names(tensor);
        let tensors = parallel::map_slice(&graph.tensors, size);
        let sizes = Self { tensors, interface: 0 };
        let interface = sizes.sum(&graph.inputs) + sizes.sum(&graph.outputs);
        // A longer name is abridged wherever it is repeated.
        let name = limits::REPEATED_NAME_BYTES.max.min(graph.name.len() as u64);
        Self { interface: interface + name, ..sizes }
    }

    fn sum(&self, indices: &[i32]) -> u64 {
        const MENTION: u64 = 16;
        indices.iter().map(|&index| MENTION + self.tensors.get(index as usize).unwrap_or(&0)).sum()
    }

    fn of_operator(&self, operator: &StoredOperator) -> u64 {
        self.sum(&operator.inputs)
            + self.sum(&operator.outputs)
            + self.sum(operator.intermediates())
    }
}

fn size(model: &StoredModel, tensor: &StoredTensor, external: u64) -> u64 {
    /// A scale and a zero point, in decimal.
    const PARAMETER: usize = 16;
    let mut size = (tensor.name.len() + 4 * tensor.dimensions().len()) as u64;
    if let Some(q) = &tensor.quantization {
        let count = q.scale.len().max(q.zero_point.len()) + q.min.len().max(q.max.len());
        size += (PARAMETER * count) as u64 + q.details.encoded_size();
    }
    if let Some(extras) = &tensor.extras {
        let tables = extras.sparsity.iter().chain(&extras.variant_tensors);
        size +=
            external + tables.map(|table| Field::from(table.clone()).encoded_size()).sum::<u64>();
    }
    // The data of these two kinds is decoded into memory, so it counts. Other data is streamed.
    let is_wide_bias = tensor.ty == TensorType::I64 && tensor.quantization.is_some();
    if is_wide_bias || tensor.ty == TensorType::String {
        size += model.data(tensor).len() as u64;
    }
    size
}

/// An upper bound on the bytes that it takes to mention one external buffer.
fn external_size(model: &StoredModel) -> u64 {
    let longest = |tables: &[Table], slot| tables.iter().map(|t| t.bytes(slot).len() as u64).max();
    longest(&model.external_buffer_groups, ExternalBufferGroup::NAME).unwrap_or(0)
        + longest(&model.external_buffers, ExternalBuffer::PACKING).unwrap_or(0)
}

fn callees(model: &StoredModel, operator: &StoredOperator) -> impl Iterator<Item = u64> {
    let def = ops::for_code(model.code(operator).builtin).filter(|def| !def.calls.is_empty());
    let indices = def.map(|def| match operator.options_table().map(Table::def) == def.options {
        true => ops::callees(&operator.options),
        // Without its options, each field has its default.
        false => vec![0; def.calls.len()],
    });
    indices.into_iter().flatten().map(|index| index as u64)
}
