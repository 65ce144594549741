//! The size of the arena that TFLite Micro needs, with its reference kernels on a 64-bit host.
//!
//! The interpreter keeps its own structures at one end of the arena, and places tensors and scratch
//! buffers at the other. Before it places them, it uses that room to prepare each operator, and
//! then to plan. So the arena must hold the structures and the largest of those three.

mod lifetimes;
mod placement;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::convert::indexed::planned_offsets;
use crate::model::{StoredModel, StoredOperator, StoredTensor, keys};
use crate::ops::{self, Buffers, Flow, Int, aligned};
use placement::Tenant;

/// The sizes of the interpreter's structures, in bytes.
mod size {
    /// The allocator, the planner, and the padding that aligns the arena and its parts.
    pub const INTERPRETER: i64 = 640;
    pub const SUBGRAPH: i64 = 24;
    pub const OPERATOR: i64 = 64;
    pub const TENSOR: i64 = 24;
    /// A tensor as kernels see it while they prepare, and as the application sees it.
    pub const FULL_TENSOR: i64 = 72;
    pub const QUANTIZATION: i64 = 32;
    pub const ZERO_POINT: i64 = 4;
    pub const VARIABLE: i64 = 56;
    pub const COMPRESSED_TENSOR: i64 = 64;
    pub const POINTER: i64 = 8;
    /// A kernel's request for scratch memory. There is always room for 12 more.
    pub const REQUEST: i64 = 16;
    /// What the planner notes of each tensor, and then of each that it places.
    pub const LIFETIME: i64 = 32;
    pub const PLACE: i64 = 40;
    /// Some kernels look at a few full tensors while they run.
    pub const WHILE_RUNNING: i64 = 256;
}

/// `None` if TFLite Micro lacks a builtin op, or if a size is unknown.
pub fn bytes(model: &StoredModel) -> Option<u64> {
    let graphs = || Graph::all(model);
    let buffers = graphs().map(|graph| {
        graph.subgraph.operators.iter().map(|operator| buffers(graph, operator)).collect()
    });
    let buffers: Vec<Vec<Buffers>> = buffers.collect::<Option<_>>()?;
    let requests = Int::from(buffers.iter().flatten().map(|it| it.scratch.len()).sum::<usize>());
    let tenants = tenants(model, &buffers)?;

    let structures = graphs().map(structures).sum::<Int>()
        + buffers.iter().flatten().map(|it| it.kept).sum::<Int>()
        + requests * size::POINTER
        + variables(model)
        + interface(Graph::get(model, 0)?)
        + size::INTERPRETER;
    let tensors: Int = graphs().map(|graph| Int::from(graph.subgraph.tensors.len())).sum();
    let planning = (tensors + requests) * size::LIFETIME + Int::from(tenants.len()) * size::PLACE;
    let setup = graphs().map(preparing).fold(planning, Int::max) + (requests + 12) * size::REQUEST;
    let running = Int::from(placement::height(tenants)) + size::WHILE_RUNNING;
    aligned(structures + setup.max(running)).get()?.try_into().ok()
}

fn buffers(graph: Graph<'_>, operator: &StoredOperator) -> Option<Buffers> {
    let code = graph.model.code(operator);
    if !code.is_custom() {
        ops::for_kernel(code, &operator.options).micro?;
    }
    let mut buffers = graph.micro_buffers(operator)?;
    let inputs = graph.positions(&operator.inputs).map(|input| &graph.subgraph.tensors[input]);
    buffers.scratch.extend(inputs.filter(|input| is_compressed(graph, input)).map(tensor_bytes));
    Some(buffers)
}

/// Such a constant is unpacked into scratch memory whenever it is read.
fn is_compressed(graph: Graph<'_>, tensor: &StoredTensor) -> bool {
    let whole = tensor.element_count().and_then(|count| tensor.ty.buffer_size(count));
    let stored = graph.constant(tensor).map(|data| data.len() as u64);
    stored.is_some() && stored < whole && graph.model.metadata(keys::COMPRESSION).is_some()
}

/// Elements of fewer than 8 bits take a byte each.
fn tensor_bytes(tensor: &StoredTensor) -> Int {
    tensor.shape.iter().map(|&size| Int::from_size(size)).product::<Int>() * tensor.ty.size()
}

/// The tensors and then the scratch buffers that the planner places, in its order.
fn tenants(model: &StoredModel, buffers: &[Vec<Buffers>]) -> Option<Vec<Tenant>> {
    let lifetimes = lifetimes::of(model)?;
    let (mut offsets, mut tenants) = (planned_offsets(model).into_iter(), Vec::new());
    let size = |bytes| aligned(bytes).get().filter(|&bytes| bytes >= 0);
    for (graph, lifetimes) in Graph::all(model).zip(&lifetimes) {
        for (tensor, &lifetime) in graph.subgraph.tensors.iter().zip(&lifetimes.tensors) {
            let offset = offsets.next().flatten().map(i64::from);
            let is_placed =
                if tensor.is_variable { offset.is_some() } else { !graph.is_weights(tensor) };
            if is_placed && !tensor_bytes(tensor).is(0) {
                tenants.push(Tenant { size: size(tensor_bytes(tensor))?, lifetime, offset });
            }
        }
    }
    for (buffers, lifetimes) in buffers.iter().zip(&lifetimes) {
        for (buffers, &lifetime) in buffers.iter().zip(&lifetimes.operators) {
            for &bytes in &buffers.scratch {
                tenants.push(Tenant { size: size(bytes)?, lifetime, offset: None });
            }
        }
    }
    Some(tenants)
}

/// What is kept for the tensors and operators of a subgraph, with the state of recurrent ops.
fn structures(graph: Graph<'_>) -> Int {
    let (tensors, operators) = (&graph.subgraph.tensors, &graph.subgraph.operators);
    let state = tensors.iter().filter(|tensor| tensor.is_variable);
    let compression = match tensors.iter().filter(|tensor| is_compressed(graph, tensor)).count() {
        0 => Int::ZERO,
        count => {
            Int::from(count) * size::COMPRESSED_TENSOR + Int::from(tensors.len()) * size::POINTER
        }
    };
    Int::from(tensors.len()) * size::TENSOR
        + Int::from(operators.len()) * size::OPERATOR
        + state.map(|tensor| aligned(tensor_bytes(tensor))).sum::<Int>()
        + compression
        + size::SUBGRAPH
}

/// What is kept for resource variables, each of which has the size of what is assigned to it.
fn variables(model: &StoredModel) -> Int {
    let (mut by_name, mut passed) = (FxHashMap::default(), Int::ZERO);
    for graph in Graph::all(model) {
        let mut names = FxHashMap::default();
        for operator in &graph.subgraph.operators {
            let flow = ops::for_kernel(model.code(operator), &operator.options).flow;
            match (flow, &operator.inputs[..], &operator.outputs[..]) {
                (Flow::NamesVariable, _, &[handle]) => {
                    names.insert(handle, operator.variable_name());
                    by_name.entry(operator.variable_name()).or_insert(Int::ZERO);
                }
                (Flow::WritesVariable, &[handle, value], _) => {
                    let bytes =
                        aligned(graph.subgraph.tensor(value).map_or(Int::ZERO, tensor_bytes));
                    match names.get(&handle).and_then(|name| by_name.get_mut(name)) {
                        Some(known) => *known = bytes.max(*known),
                        // A handle that comes from a caller may be on any variable.
                        None => passed = passed + bytes,
                    }
                }
                _ => {}
            }
        }
    }
    by_name.into_values().map(|bytes| bytes + size::VARIABLE).sum::<Int>() + passed
}

/// The full tensors that the application gets for the inputs and outputs.
fn interface(main: Graph<'_>) -> Int {
    full_tensors(main, &main.subgraph.inputs) + full_tensors(main, &main.subgraph.outputs)
}

/// The most that one operator of a subgraph borrows while it prepares. A kernel may ask for each
/// of its tensors twice, and what it gives back is not free until it is done.
fn preparing(graph: Graph<'_>) -> Int {
    let borrowed = |operator: &StoredOperator| {
        (full_tensors(graph, &operator.inputs) + full_tensors(graph, &operator.outputs)) * 2
    };
    graph.subgraph.operators.iter().map(borrowed).fold(Int::ZERO, Int::max)
}

fn full_tensors(graph: Graph<'_>, indices: &[i32]) -> Int {
    let full = |position: usize| {
        let quantization = graph.subgraph.tensors[position].quantization.as_ref();
        match quantization.map_or(0, |quantization| quantization.scale.len()) {
            0 => Int::from(size::FULL_TENSOR),
            scales => Int::from(scales) * size::ZERO_POINT + size::QUANTIZATION + size::FULL_TENSOR,
        }
    };
    graph.positions(indices).map(full).sum()
}
