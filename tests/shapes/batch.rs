//! `Module::set_batch`. Each text in `testdata/shapes` has its outcome for three samples in
//! `testdata/expected/shapes`.

use serde_json::{Value as Json, json};
use tflir::{ErrorKind, Input, Model, Module};

use crate::support::{chain, content, expect, files, from_json, open, print, push, to_json};
use crate::{edge, errors, items, written};

fn case(name: &str) -> Module {
    Module::parse(Input::map(format!("testdata/shapes/{name}.mlir")).unwrap()).unwrap()
}

fn batched(mut module: Module, size: u32) -> Model {
    let warnings = module.set_batch(size).unwrap();
    assert!(warnings.iter().all(|one| one.kind() == tflir::WarningKind::Dynamic), "{warnings:?}");
    written(&module)
}

#[test]
fn each_case_is_rewritten_or_refused_as_expected() {
    for path in files("testdata/shapes", "mlir") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut parsed = case(name);
        let mut module = written(&parsed).import().unwrap();
        let outcome = match module.set_batch(3) {
            Ok(warnings) => {
                assert_eq!(errors(&written(&module)), [""; 0], "{name}");
                let lines = warnings.iter().map(|warning| format!("// warning: {warning}\n"));
                lines.chain([print(&module, |options| options.plain = true)]).collect()
            }
            Err(error) => format!("// error: {error}"),
        };
        expect(&format!("shapes/{name}.txt"), &format!("{}\n", outcome.trim_end()));

        // Text has its regions in place, where import makes functions of them.
        assert_eq!(parsed.set_batch(3).is_err(), name.starts_with("refused"), "{name}");
        let outputs = |module| edge(&to_json(&written(module)), "outputs", "shape");
        assert_eq!(outputs(&parsed), outputs(&module), "{name}");
    }
}

#[test]
fn the_samples_of_an_output_lie_along_its_first_dimension() {
    let model = batched(tflir::read("testdata/edits/batch_on_last_axis.tflite").unwrap(), 3);
    assert_eq!(model.inspect().subgraphs[0].outputs[0].shape, [12, 1]);
}

/// What an application goes by, besides shapes.
fn interface(model: &Model) -> Json {
    let json = content(model);
    let names = |list: &Json| Json::from_iter(items(list).iter().map(|it| it["name"].clone()));
    let signature =
        |it: &Json| json!([it["signature_key"], names(&it["inputs"]), names(&it["outputs"])]);
    let edges = ["name", "type", "quantization"]
        .map(|field| [edge(&json, "inputs", field), edge(&json, "outputs", field)]);
    json!({
        "edges": edges,
        "signatures": Json::from_iter(items(&json["signature_defs"]).iter().map(signature)),
        "metadata": names(&json["metadata"]),
        "labels": model.attached_files().ok().map(|files| format!("{files:?}")),
    })
}

#[test]
fn any_model_keeps_its_interface_or_stays_as_it_was() {
    let mut batched = 0;
    for path in ["testdata/models", "testdata/metadata"].map(|it| files(it, "tflite")).concat() {
        let (mut module, name) = (tflir::read(&path).unwrap(), path.display());
        let old = written(&module);
        let result = module.set_batch(5);
        let new = written(&module);
        if result.is_err() {
            assert!(old.to_bytes().unwrap() == new.to_bytes().unwrap(), "{name}");
            continue;
        }
        batched += 1;
        assert_eq!(interface(&old), interface(&new), "{name}");
        assert!(errors(&new).len() <= errors(&old).len(), "{name}: {:?}", errors(&new));
    }
    assert!(batched >= 25, "only {batched} models were batched");
}

#[test]
fn going_back_to_one_sample_restores_the_model() {
    for name in ["quant_int8_full", "quant_16x8", "quant_keras2_lstm_fused_int8"] {
        let model = open(name);
        let larger = batched(model.import().unwrap(), 4);
        assert_eq!(edge(&to_json(&larger), "outputs", "shape")[0][0], 4, "{name}");
        assert_eq!(batched(larger.import().unwrap(), 1).diff(&model), [], "{name}");
    }
}

#[test]
fn the_state_of_an_lstm_gets_a_row_for_each_sample() {
    let model = to_json(&batched(open("quant_keras2_lstm_fused_int8").import().unwrap(), 3));
    let tensors = items(&model["subgraphs"][0]["tensors"]).iter();
    let states = tensors.filter(|tensor| tensor["is_variable"] == true);
    assert_eq!(Json::from_iter(states.map(|it| it["shape"].clone())), json!([[3, 4], [3, 4]]));
}

#[test]
fn a_dynamic_batch_stays_dynamic() {
    let model = open("shape_dynamic_batch_and_spatial");
    let [old, new] = [&model, &batched(model.import().unwrap(), 3)].map(to_json);
    for side in ["inputs", "outputs"] {
        assert_eq!(edge(&new, side, "shape")[0][0], 3);
        assert_eq!(edge(&new, side, "shape_signature"), edge(&old, side, "shape_signature"));
    }
}

#[test]
fn impossible_sizes_are_refused() {
    let refusal = |name, size| case(name).set_batch(size).unwrap_err();
    for size in [0, u32::MAX] {
        assert!(refusal("reshape_targets", size).message().contains("must be from 1 to"));
    }
    assert!(refusal("reshape_targets", 1 << 30).message().contains("cannot grow"));
    assert_eq!(refusal("class_token", 1 << 29).kind(), ErrorKind::Limit);
}

/// A model in which each of `depth` subgraphs hands its input to the next.
fn nested_calls(depth: usize) -> Model {
    let mut model = chain(0);
    model["operator_codes"] = json!([{ "builtin_code": "IF" }]);
    model["subgraphs"] = json!([]);
    let flag = push(&mut model["buffers"], json!({ "data": [1] }));
    let tensors =
        json!([{ "shape": [1, 2] }, { "shape": [1, 2] }, { "type": "BOOL", "buffer": flag }]);
    for next in 1..=depth {
        let call = json!({
            "inputs": [2, 0],
            "outputs": [1],
            "builtin_options_type": "IfOptions",
            "builtin_options": { "then_subgraph_index": next, "else_subgraph_index": next },
        });
        let graph =
            json!({ "tensors": tensors, "inputs": [0], "outputs": [1], "operators": [call] });
        push(&mut model["subgraphs"], graph);
    }
    push(&mut model["subgraphs"], json!({ "tensors": tensors, "inputs": [0], "outputs": [0] }));
    from_json(&model).unwrap()
}

#[test]
fn the_deepest_calls_fit_a_small_stack() {
    let work = || {
        let deepest = to_json(&batched(nested_calls(64).import().unwrap(), 3));
        assert_eq!(deepest["subgraphs"][64]["tensors"][0]["shape"], json!([3, 2]));
        let error = nested_calls(65).import().unwrap().set_batch(3).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}
