//! The oldest runtime for a model.

use super::graph::Graph;
use crate::model::{Model, Operator};
use crate::ops;
use crate::ops::version::{self, RuntimeVersion, Version};
use crate::ops::{Format, Node, StoredTensors};

/// The first runtime that looks for data after the flatbuffer.
const APPENDED_DATA: RuntimeVersion = RuntimeVersion::new(2, 14, 0);
/// The first runtime that knows of weights in other files.
const EXTERNAL_BUFFERS: RuntimeVersion = RuntimeVersion::new(2, 21, 0);

/// Each way of storing data that the model uses and that not every runtime has.
pub fn storage_needs(model: &Model) -> impl Iterator<Item = (&'static str, RuntimeVersion)> {
    let mut extras = model.operators().filter_map(|operator| operator.extras.as_deref());
    let appends = model.buffers.iter().any(|buffer| buffer.appended)
        || extras.any(|extras| extras.custom_options_appended);
    let needs = [
        appends.then_some(("data stored after the flatbuffer", APPENDED_DATA)),
        (!model.external_buffers.is_empty()).then_some(("an external buffer", EXTERNAL_BUFFERS)),
    ];
    needs.into_iter().flatten()
}

/// The version that the types and options of `operator` call for.
pub fn needed_version(graph: Graph<'_>, operator: &Operator) -> Version {
    let def = ops::for_operator(graph.model.code(operator), &operator.options);
    let tensors = StoredTensors { subgraph: graph.subgraph, buffers: &graph.model.buffers };
    def.version_of(Node::new(&def.operands, operator, &tensors), Format::CURRENT)
}

/// A runtime looks up every entry in the table of op codes, even one that no operator uses. Some
/// quantizers change an operator's types and leave its version, so that alone is not enough.
pub fn oldest(model: &Model) -> Option<RuntimeVersion> {
    let operators = Graph::all(model).flat_map(|graph| {
        graph.subgraph.operators.iter().filter_map(move |operator| {
            let (code, needed) = (model.code(operator), needed_version(graph, operator).number);
            version::first_runtime(code.builtin, needed).filter(|_| needed > code.version)
        })
    });
    let storage = storage_needs(model).map(|(_, runtime)| runtime);
    operators.chain(storage).chain(version::minimum_runtime(&model.operator_codes)).max()
}
