//! Edits through the library.

mod support;

use serde_json::{Value as Json, json};
use support::{chain, from_json, to_json};
use tflir::Module;

fn import(model: &Json) -> Module {
    from_json(model).unwrap().import().unwrap()
}

fn export(module: &Module) -> Json {
    to_json(&module.export().unwrap().0)
}

/// The names of the inputs or the outputs of subgraph 0.
fn names(model: &Json, side: &str) -> Json {
    let graph = &model["subgraphs"][0];
    let name = |index: &Json| graph["tensors"][index.as_u64().unwrap() as usize]["name"].clone();
    graph[side].as_array().unwrap().iter().map(name).collect()
}

fn count(list: &Json) -> usize {
    list.as_array().map_or(0, Vec::len)
}

#[test]
fn setting_outputs_removes_nothing_until_the_module_is_pruned() {
    let mut module = import(&chain(4));
    module.set_outputs(&["sum3", "sum0"]).unwrap();
    assert_eq!(count(&export(&module)["subgraphs"][0]["operators"]), 4);
    module.set_outputs(&["sum3"]).unwrap();
    module.set_inputs(&["sum1"]).unwrap();
    module.prune();
    let model = export(&module);
    assert_eq!(
        (names(&model, "inputs"), names(&model, "outputs")),
        (json!(["sum1"]), json!(["sum3"]))
    );
    assert_eq!(count(&model["subgraphs"][0]["operators"]), 2);
    assert_eq!(count(&model["subgraphs"][0]["tensors"]), 4);
}
