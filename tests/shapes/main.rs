//! `--infer-shapes`, `--input-shape`, `--batch` and `--static`.

mod batch;
#[cfg(feature = "cli")]
mod command;
mod interpreter;
mod pass;
mod property;
mod resize;
mod static_shapes;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value as Json;
use tflir::report::Target;
use tflir::{Model, Module};

/// The model as a reader of the written file finds it.
fn written(module: &Module) -> Model {
    Model::decode(module.export().unwrap().0.to_bytes().unwrap()).unwrap()
}

/// The errors that `check` finds.
fn errors(model: &Model) -> Vec<String> {
    let findings = model.check(&Target::default());
    findings.iter().filter(|finding| finding.is_error()).map(ToString::to_string).collect()
}

/// The elements of a JSON array, which a model may leave out if it is empty.
fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn numbers(list: &Json) -> Vec<usize> {
    items(list).iter().map(|number| number.as_u64().unwrap() as usize).collect()
}

/// One field of each of the main subgraph's `"inputs"` or `"outputs"`.
fn edge(model: &Json, side: &str, field: &str) -> Json {
    let graph = &model["subgraphs"][0];
    numbers(&graph[side]).into_iter().map(|index| graph["tensors"][index][field].clone()).collect()
}
