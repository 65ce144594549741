//! The oldest runtime for a model.

use std::borrow::Cow;

use super::graph::Graph;
use crate::model::{OperatorCode, StoredModel, StoredOperator, TensorType};
use crate::ops;
use crate::ops::version::{self, Feature, RuntimeVersion, Version};
use crate::ops::{Op, StoredTensors};

/// The first runtime that looks for data after the flatbuffer.
const APPENDED_DATA: RuntimeVersion = RuntimeVersion::new(2, 14, 0);
/// The first runtime that knows of weights in other files.
const EXTERNAL_BUFFERS: RuntimeVersion = RuntimeVersion::new(2, 21, 0);

/// Each way of storing data that the model uses and that not every runtime has.
pub fn storage_needs(model: &StoredModel) -> impl Iterator<Item = (&'static str, RuntimeVersion)> {
    let mut extras = model.operators().filter_map(|operator| operator.extras.as_deref());
    let appends = model.buffers.iter().any(|buffer| buffer.appended)
        || extras.any(|extras| extras.custom_options_appended);
    let needs = [
        appends.then_some(("data stored after the flatbuffer", APPENDED_DATA)),
        (!model.external_buffers.is_empty()).then_some(("an external buffer", EXTERNAL_BUFFERS)),
    ];
    needs.into_iter().flatten()
}

/// Each element type in the model that not every runtime loads.
pub fn type_needs(model: &StoredModel) -> Vec<(TensorType, RuntimeVersion)> {
    let mut needs = Vec::new();
    for tensor in model.subgraphs.iter().flat_map(|subgraph| &subgraph.tensors) {
        let need = version::first_to_load(tensor.ty).map(|release| (tensor.ty, release));
        needs.extend(need.filter(|need| !needs.contains(need)));
    }
    needs
}

fn tensors(graph: Graph<'_>) -> StoredTensors<'_> {
    StoredTensors { subgraph: graph.subgraph, buffers: &graph.model.buffers }
}

/// The version that the types and options of `operator` call for. `None` where the converter's rule
/// is known to ask for a newer runtime than the operator needs.
pub fn needed_version(graph: Graph<'_>, operator: &StoredOperator) -> Option<Version> {
    let def = ops::for_operator(graph.model.code(operator), &operator.options);
    let tensors = tensors(graph);
    let is_overrated = version::overrated_feature(&Op::new(def, operator, &tensors)).is_some();
    (!is_overrated).then(|| def.version_of(operator, &tensors))
}

/// The oldest runtime for an operator, and why no older one will do.
pub struct Need {
    pub release: RuntimeVersion,
    /// The version of the op that came with that release, if a version is the cause.
    version: Option<i32>,
    reason: Cow<'static, str>,
}

impl Need {
    pub fn explain(&self, code: &OperatorCode) -> String {
        let version = self.version.map(|number| format!(" v{number}")).unwrap_or_default();
        let because = if self.reason.is_empty() { "" } else { ", because of " };
        format!("{code}{version} needs {}{because}{}", self.release, self.reason)
    }
}

pub fn need_of_code(code: &OperatorCode) -> Option<Need> {
    let release = version::first_to_register(code.builtin, code.version)?;
    Some(Need { release, version: Some(code.version), reason: "".into() })
}

/// The oldest runtime for `operator`. Its stored version is not enough to tell, since some
/// quantizers change an operator's types and leave its version as it was.
pub fn need(graph: Graph<'_>, operator: &StoredOperator) -> Option<Need> {
    let code = graph.model.code(operator);
    let of_version = needed_version(graph, operator).and_then(|Version { number, reason }| {
        let release = version::first_to_register(code.builtin, number)?;
        let reason = reason.into();
        (number >= code.version).then_some(Need { release, version: Some(number), reason })
    });
    let tensors = tensors(graph);
    let op = Op::new(ops::for_operator(code, &operator.options), operator, &tensors);
    let features = [
        version::overrated_feature(&op),
        version::unversioned_feature(&op),
        version::broadcast_feature(&op),
        version::later_input_type(&op),
    ];
    let of_feature = |Feature { since, name }| Need { release: since, version: None, reason: name };
    let needs = features.into_iter().flatten().map(of_feature);
    needs.chain(need_of_code(code)).chain(of_version).max_by_key(|need| need.release)
}

/// LiteRT looks up every entry in the table of op codes, even one that no operator uses.
pub fn oldest(model: &StoredModel) -> Option<RuntimeVersion> {
    let operators = Graph::all(model).flat_map(|graph| {
        graph.subgraph.operators.iter().filter_map(move |operator| need(graph, operator))
    });
    let needs = operators.chain(model.operator_codes.iter().filter_map(need_of_code));
    let of_storage = storage_needs(model).map(|(_, release)| release);
    let of_types = type_needs(model).into_iter().map(|(_, release)| release);
    needs.map(|need| need.release).chain(of_storage).chain(of_types).max()
}
