//! Sums up a model from its tables alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, op_kind, op_name};
use super::{card, runtime, values};
use crate::base::ByteString;
use crate::file::zip;
use crate::model::{
    Metadata, OperatorCode, SignatureDef, StoredModel, StoredOperator, TensorMap, keys,
};
use crate::ops::infer::{self, Certainty};
use crate::ops::version::first_to_register;
use crate::report::{
    Attachment, OpUsage, OperatorInfo, SignatureInfo, SubgraphInfo, Summary, TensorInfo, Value,
    WeightUsage,
};

const LARGEST_TENSORS: usize = 5;

pub fn summary(model: &StoredModel, file: Option<&[u8]>) -> Summary {
    let entry = |entry: &Metadata| Attachment {
        name: entry.name.clone(),
        bytes: model.buffers.get(entry.buffer as usize).map_or(0, |found| found.data.len() as u64),
    };
    let (weights, largest_tensors) = weights(model);
    Summary {
        description: model.description.clone().unwrap_or_default(),
        file_bytes: file.map(|bytes| bytes.len() as u64),
        minimum_runtime: runtime::oldest(model),
        claimed_runtime: claimed_runtime(model),
        subgraphs: Graph::all(model).map(subgraph).collect(),
        signatures: model.signatures.iter().map(|def| signature(model, def)).collect(),
        ops: ops(model),
        weights,
        largest_tensors,
        metadata: model.stored_metadata().iter().map(entry).collect(),
        attached_files: attached_files(model),
        card: card::summary(model),
        dynamic_tensors: dynamic_tensors(model),
    }
}

pub fn operators(model: &StoredModel) -> impl Iterator<Item = OperatorInfo> {
    Graph::all(model).flat_map(|graph| {
        let operators = graph.subgraph.operators.iter().enumerate();
        operators.map(move |(position, operator)| operator_info(graph, position, operator))
    })
}

fn operator_info(graph: Graph<'_>, position: usize, operator: &StoredOperator) -> OperatorInfo {
    let code = graph.model.code(operator);
    let tensors = |indices: &[i32]| indices.iter().map(|&index| graph.tensor_info(index)).collect();
    OperatorInfo {
        site: graph.operator_site(position),
        kind: op_kind(code),
        version: code.version,
        inputs: tensors(&operator.inputs),
        outputs: tensors(&operator.outputs),
        options: operator.options_table().map_or(Value::Null, values::table),
        custom_options: values::flex_attributes(code, operator)
            .unwrap_or_else(|| values::custom_options(operator)),
    }
}

fn claimed_runtime(model: &StoredModel) -> Option<ByteString> {
    const LONGEST: usize = 64;
    let data = model.metadata(keys::MIN_RUNTIME_VERSION)?;
    let padded = data.range(0, data.len().min(LONGEST));
    padded.split(|&byte| byte == 0).next().filter(|text| !text.is_empty()).map(Into::into)
}

fn subgraph(graph: Graph<'_>) -> SubgraphInfo {
    let tensors =
        |indices: &[i32]| indices.iter().filter_map(|&at| graph.tensor_info(at)).collect();
    SubgraphInfo {
        name: graph.subgraph.name.clone(),
        operators: graph.subgraph.operators.len(),
        tensors: graph.subgraph.tensors.len(),
        inputs: tensors(&graph.subgraph.inputs),
        outputs: tensors(&graph.subgraph.outputs),
    }
}

fn signature(model: &StoredModel, def: &SignatureDef) -> SignatureInfo {
    let graph = Graph::get(model, def.subgraph as usize);
    let entry = |entry: &TensorMap| {
        (entry.name.clone(), graph.and_then(|graph| graph.tensor_info(entry.tensor)))
    };
    SignatureInfo {
        key: def.key.clone(),
        subgraph: def.subgraph as usize,
        inputs: def.inputs.iter().map(entry).collect(),
        outputs: def.outputs.iter().map(entry).collect(),
    }
}

fn ops(model: &StoredModel) -> Vec<OpUsage> {
    let mut uses = vec![0; model.operator_codes.len()];
    model.operators().for_each(|operator| uses[operator.opcode_index as usize] += 1);
    // The table of op codes may list one op twice.
    let mut counts = FxHashMap::<&OperatorCode, usize>::default();
    for (code, uses) in model.operator_codes.iter().zip(uses).filter(|&(_, uses)| uses > 0) {
        *counts.entry(code).or_default() += uses;
    }
    let usage = |(code, count): (&OperatorCode, usize)| OpUsage {
        name: op_name(code),
        kind: op_kind(code),
        version: code.version,
        count,
        first_runtime: first_to_register(code.builtin, code.version),
    };
    let mut ops: Vec<_> = counts.into_iter().map(usage).collect();
    ops.sort_by_key(|op| (Reverse(op.count), op.name.clone(), op.version, op.kind));
    ops
}

fn weights(model: &StoredModel) -> (Vec<WeightUsage>, Vec<TensorInfo>) {
    let (mut by_type, mut seen, mut sizes) = (BTreeMap::new(), FxHashSet::default(), Vec::new());
    for graph in Graph::all(model) {
        for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
            let Some(data) = graph.constant(tensor) else { continue };
            let ty = tensor.ty;
            let usage = by_type.entry(ty).or_insert(WeightUsage { ty, tensors: 0, bytes: 0 });
            usage.tensors += 1;
            if seen.insert(data.identity()) {
                usage.bytes += data.len() as u64;
                sizes.push((data.len(), graph, position));
            }
        }
    }
    let mut usages: Vec<_> = by_type.into_values().collect();
    usages.sort_by_key(|usage| Reverse(usage.bytes));
    sizes.sort_by_key(|&(size, ..)| Reverse(size));
    let largest = sizes.into_iter().take(LARGEST_TENSORS);
    (usages, largest.filter_map(|(_, graph, position)| graph.tensor_info(position)).collect())
}

fn dynamic_tensors(model: &StoredModel) -> Vec<TensorInfo> {
    let inference = infer::infer(model, infer::InferOptions::default());
    let mut found = Vec::new();
    for graph in Graph::all(model) {
        for (position, tensor) in graph.subgraph.tensors.iter().enumerate() {
            let inferred = inference.tensor(graph.index, position);
            if inferred.certainty == Certainty::DependsOnData {
                let shape = inferred.shape.unwrap_or(tensor.dimensions()).to_vec();
                found.extend(graph.tensor_info(position).map(|info| TensorInfo { shape, ..info }));
            }
        }
    }
    found
}

fn attached_files(model: &StoredModel) -> Vec<Attachment> {
    let files = model.trailer.iter().flat_map(zip::attached_files);
    files.map(|(name, bytes)| Attachment { name, bytes }).collect()
}
