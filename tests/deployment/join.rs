//! `tflir join`.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use tflir::report::{Finding, Target};
use tflir::{Model, Module, Warning};

use crate::support::{self, chain, export, from_json, open, push, to_json};

/// It counts on the indices of its own model, so the second model of a join cannot have it.
const DEBUG: &str = "debug_metadata";

fn module(json: &Json) -> Module {
    from_json(json).unwrap().import().unwrap()
}

fn read(model: &str) -> Module {
    open(model).import().unwrap()
}

/// The model as it reads back from its file.
fn stored(module: &Module) -> Model {
    Model::decode(export(module).to_bytes().unwrap()).unwrap()
}

fn passes_check(model: &Model) -> bool {
    !model.check(&Target::default()).iter().any(Finding::is_error)
}

fn messages(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

fn operators(module: &Module) -> Vec<String> {
    module.entry().unwrap().operators().map(|op| op.name().to_string()).collect()
}

/// The names of the inputs of subgraph 0, and those of its outputs.
fn edges(module: &Module) -> [Vec<String>; 2] {
    let entry = module.entry().unwrap();
    let name = |tensor: Option<tflir::rewrite::Tensor>| tensor.unwrap().name().unwrap().to_string();
    [entry.input_tensors().map(name).collect(), entry.output_tensors().map(name).collect()]
}

fn keys(module: &Module) -> Vec<String> {
    module.signatures().map(|signature| signature.key().to_string()).collect()
}

/// A model whose outputs `x` and `y` are the sum and the product of its inputs `a` and `b`.
fn sum_and_product() -> Json {
    let tensors = ["a", "b", "x", "y"].map(|name| json!({ "name": name, "shape": [2] }));
    json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "ADD" }, { "builtin_code": "MUL" }],
        "subgraphs": [{
            "tensors": tensors,
            "inputs": [0, 1],
            "outputs": [2, 3],
            "operators": [
                { "inputs": [0, 1], "outputs": [2] },
                { "opcode_index": 1, "inputs": [0, 1], "outputs": [3] },
            ],
        }],
        "buffers": [{}],
    })
}

/// [`chain`] of one step, with these fields in each tensor.
fn adder(fields: Json) -> Json {
    let mut model = chain(1);
    for tensor in model["subgraphs"][0]["tensors"].as_array_mut().unwrap() {
        tensor.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    }
    model
}

fn quantized_adder(scale: f32) -> Module {
    let quantization = json!({ "scale": [scale], "zero_point": [0] });
    let mut model = adder(json!({ "type": "INT8", "quantization": quantization }));
    model["buffers"][1]["data"] = json!([1, 2]);
    module(&model)
}

#[test]
fn the_halves_of_a_model_join_to_the_whole() {
    let mut joins = 0;
    for name in ["quant_int8_float_io", "quant_16x8", "quant_float16", "quant_aeq_blockwise32_int4"]
        .into_iter()
        .chain(["quant_calibrate_only_min_max", "quant_keras2_lstm_fused_int8", "quant_qat_int8"])
    {
        let (whole, json) = (open(name), to_json(&open(name)));
        let input = format!("@{}", json["subgraphs"][0]["inputs"][0]);
        for operator in json["subgraphs"][0]["operators"].as_array().unwrap() {
            let seam = format!("@{}", operator["outputs"][0]);
            let (mut head, mut tail) = (read(name), read(name));
            // Where another tensor passes by the seam, one half needs more inputs.
            if head.cut(&[&input], &[&seam]).is_err() || tail.cut(&[&seam], &[]).is_err() {
                continue;
            }
            assert_eq!(head.join(&tail, &[]).unwrap(), [], "{name} at {seam}");
            let mut differences = whole.diff(&stored(&head));
            // An operator that unpacks weights goes with the half that reads them.
            differences.retain(|difference| difference.field != "order");
            assert!(differences.is_empty(), "{name} at {seam}: {differences:#?}");
            joins += 1;
        }
    }
    assert!(joins > 30, "{joins}");
}

#[test]
fn any_model_can_stand_beside_itself() {
    for path in support::files("testdata/models", "tflite") {
        let model = Model::open(&path).unwrap();
        let (alone, mut both) = (model.import().unwrap(), model.import().unwrap());
        if let Err(error) = both.join_side_by_side(&alone) {
            let cause = if alone.metadata(DEBUG).is_some() { DEBUG } else { "stablehlo.case" };
            assert!(error.message().contains(cause), "{path:?}: {error}");
            continue;
        }
        let joined = stored(&both);
        assert_eq!(joined.inspect_operators().count(), 2 * model.inspect_operators().count());
        assert_eq!(passes_check(&joined), passes_check(&model), "{path:?}");
        let distinct = BTreeSet::from_iter(keys(&both)).len();
        assert_eq!(distinct, 2 * keys(&alone).len().max(1), "{path:?}");
    }
}

#[test]
fn a_case_op_is_kept_from_the_subgraphs_of_another_model() {
    let mut plain = adder(json!({ "shape": [2, 4] }));
    plain["buffers"][1]["data"] = json!(vec![0; 32]);
    let (mut case, plain) = (read("stablehlo_case"), module(&plain));
    let refusals = [
        case.clone().join_side_by_side(&plain),
        plain.clone().join_side_by_side(&case),
        case.clone().join(&case, &[("out0", "in1")]),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap_err().to_string().contains("has stablehlo.case"));
    }
    assert_eq!(case.join(&plain, &[]).unwrap(), []);
}

#[test]
fn whatever_the_second_model_holds_survives_a_chain() {
    for path in support::files("testdata/models", "tflite") {
        let model = Model::open(&path).unwrap();
        let second = model.import().unwrap();
        let inputs = to_json(&model)["subgraphs"][0]["inputs"].take();
        let inputs: Vec<_> =
            inputs.as_array().into_iter().flatten().map(|i| format!("@{i}")).collect();
        let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
        let mut passage = second.clone();
        if second.metadata(DEBUG).is_some() {
            continue;
        }
        if inputs.is_empty() || keys(&second).len() > 1 || passage.cut(&inputs, &inputs).is_err() {
            continue;
        }
        // A cut leaves the operators that set state.
        if operators(&passage).is_empty() {
            passage.join(&second, &[]).unwrap_or_else(|error| panic!("{path:?}: {error}"));
            let mut differences = model.diff(&stored(&passage));
            // An output with the name of an input is renamed, since they come from different models.
            differences.retain(|one| one.field != "name" && !one.to_string().contains("metadata"));
            assert!(differences.is_empty(), "{path:?}: {differences:#?}");
        }
    }
}

#[test]
fn what_is_not_connected_stays_open() {
    let (mut first, mut second) = (module(&sum_and_product()), module(&sum_and_product()));
    first.add_entry_signature("front").unwrap();
    second.add_entry_signature("back").unwrap();
    let warnings = messages(&first.join(&second, &[("y", "a")]).unwrap());
    assert_eq!(edges(&first), [["a", "b", "b_2"], ["x_2", "y", "x"]]);
    assert!(warnings.contains("tensor \"b\" is now \"b_2\""), "{warnings}");
    assert!(warnings.contains("key \"back\" was dropped"), "{warnings}");

    let json = to_json(&stored(&first));
    let (graph, signature) = (&json["subgraphs"][0], &json["signature_defs"][0]);
    assert_eq!(graph["operators"][2]["inputs"], json!([3, graph["inputs"][2]]));
    assert_eq!(keys(&first), ["front"]);
    let port = |side: &str, at: usize| &signature[side][at];
    assert_eq!(*port("inputs", 2), json!({ "name": "b_2", "tensor_index": graph["inputs"][2] }));
    assert_eq!(*port("outputs", 2), json!({ "name": "x", "tensor_index": graph["outputs"][2] }));
}

#[test]
fn the_chain_has_the_second_models_key_if_the_first_has_none() {
    let (mut first, mut second) = (module(&chain(1)), module(&chain(2)));
    second.add_entry_signature("run").unwrap();
    assert_eq!(first.join(&second, &[]).unwrap(), []);
    assert_eq!(edges(&first), [["sum0"], ["sum2"]]);
    assert_eq!(keys(&stored(&first).import().unwrap()), ["run"]);
}

#[test]
fn another_scale_gets_a_requantization() {
    for (scale, expected) in [(0.5, "tfl.add tfl.add"), (0.25, "tfl.add tfl.quantize tfl.add")] {
        let mut first = quantized_adder(0.5);
        assert_eq!(first.join(&quantized_adder(scale), &[]).unwrap(), []);
        assert_eq!(operators(&first).join(" "), expected);
        let last = first.entry().unwrap().operators().last().unwrap();
        assert!(last.inputs().all(|input| input.unwrap().ty().quantization().eq([(scale, 0)])));
        assert!(passes_check(&stored(&first)));
    }
}

#[test]
fn a_size_that_was_dynamic_spreads_through_the_second_model() {
    let relu = |shape: Json, signature: Json| {
        let mut model = adder(json!({ "shape": shape, "shape_signature": signature }));
        model["operator_codes"][0]["builtin_code"] = json!("RELU");
        model["subgraphs"][0]["operators"][0]["inputs"] = json!([1]);
        model["buffers"][1] = json!({});
        module(&model)
    };
    let mut first = relu(json!([4, 2]), json!([4, 2]));
    first.join(&relu(json!([1, 2]), json!([-1, 2])), &[]).unwrap();
    let graph = to_json(&stored(&first))["subgraphs"][0].take();
    let output = graph["outputs"][0].as_u64().unwrap() as usize;
    assert_eq!(graph["tensors"][output]["shape"], json!([4, 2]));
}

#[test]
fn a_misfit_is_refused_with_both_sides_named_and_changes_nothing() {
    let pair = module(&sum_and_product());
    let cases: [(_, &[_], _); 6] = [
        (
            quantized_adder(0.5),
            &[],
            "output \"sum1\" of the first model is FLOAT32 [2], \
             but input \"sum0\" of the second is quantized INT8 [2]",
        ),
        (module(&adder(json!({ "shape": [1, 2] }))), &[], "is FLOAT32 [1, 2]"),
        (pair.clone(), &[], "has 1 output (\"sum1\"), and the second has 2 inputs (\"a\", \"b\")"),
        (
            pair.clone(),
            &[("sum1", "a"), ("sum1", "a")],
            "\"a\" of the second model is connected twice",
        ),
        (pair.clone(), &[("sum0", "a")], "the first model: the tensor \"sum0\" (@1) is no output"),
        (pair, &[("sum1", "c")], "the second model: no tensor is named \"c\""),
    ];
    for (second, connections, reason) in cases {
        let mut first = module(&chain(1));
        let error = first.join(&second, connections).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(to_json(&export(&first)), to_json(&export(&module(&chain(1)))));
    }
}

#[test]
fn models_side_by_side_share_equal_weights_and_no_others() {
    let mut other = chain(1);
    other["buffers"][1]["data"] = json!(vec![9; 8]);
    for (second, expected) in [(chain(2), 1), (other, 2)] {
        let mut both = module(&chain(1));
        assert_eq!(both.join_side_by_side(&module(&second)).unwrap(), []);
        assert_eq!(keys(&both), ["first", "second"]);
        let json = to_json(&stored(&both));
        let buffers = json["buffers"].as_array().unwrap();
        assert_eq!(buffers.iter().filter(|one| one["data"].is_array()).count(), expected);
        let step = json["subgraphs"][1]["tensors"][0]["buffer"].as_u64().unwrap() as usize;
        assert_eq!(buffers[step]["data"], second["buffers"][1]["data"]);
    }
}

/// The distinct values of an option among the operators of each subgraph.
fn options(model: &Json, name: &str) -> Vec<BTreeSet<String>> {
    let of_subgraph = |subgraph: &Json| {
        let operators = subgraph["operators"].as_array().into_iter().flatten();
        operators.filter_map(|op| Some(op["builtin_options"].get(name)?.to_string())).collect()
    };
    model["subgraphs"].as_array().unwrap().iter().map(of_subgraph).collect()
}

#[test]
fn variables_and_their_initializers_are_kept_apart() {
    let mut both = read("state_variables_call_once");
    both.join_side_by_side(&both.clone()).unwrap();
    let json = to_json(&stored(&both));
    let names = options(&json, "shared_name");
    let (first, second) = names.split_at(names.len() / 2);
    let all = |half: &[BTreeSet<String>]| BTreeSet::from_iter(half.iter().flatten().cloned());
    assert!(!all(first).is_empty() && all(first).is_disjoint(&all(second)));
    assert_eq!(all(first).len(), all(second).len());
    let initializers = options(&json, "init_subgraph_index");
    assert_ne!(initializers[0], initializers[first.len()]);
}

#[test]
fn a_table_gets_an_id_that_no_other_table_and_no_variable_has() {
    let mut model = chain(1);
    let code = push(&mut model["operator_codes"], json!({ "builtin_code": "HASHTABLE" }));
    let graph = &mut model["subgraphs"][0];
    let handle = push(&mut graph["tensors"], json!({ "type": "RESOURCE", "shape": [1] }));
    let table = json!({
        "opcode_index": code,
        "outputs": [handle],
        "builtin_options_type": "HashtableOptions",
        "builtin_options": { "table_id": 0, "key_dtype": "INT64", "value_dtype": "STRING" },
    });
    push(&mut graph["operators"], table);

    let mut all = module(&model);
    all.join_side_by_side(&module(&model)).unwrap();
    all.join_side_by_side(&read("state_variables_call_once")).unwrap();
    let json = to_json(&stored(&all));
    let variables = BTreeSet::from_iter(options(&json, "shared_name").into_iter().flatten()).len();
    let ids = options(&json, "table_id").into_iter().flatten().map(|id| id.parse().unwrap());
    let ids: BTreeSet<usize> = ids.collect();
    assert!(ids.len() == 2 && ids.iter().all(|&id| id >= variables), "{ids:?}");
}

#[test]
fn a_flex_op_follows_its_function_to_a_new_name() {
    let mut both = read("flex_dataset_map_reduce_func_attr");
    both.join_side_by_side(&both.clone()).unwrap();
    let count = both.functions().len();
    both.keep_signatures(&[keys(&both).last().unwrap()]).unwrap();
    assert_eq!(both.functions().len(), count / 2);
    assert!(both.functions().iter().all(|function| function.name().ends_with(b"_2")));
}

fn described(name: &str, labels: &[u8]) -> Module {
    let normalization =
        json!({ "options_type": "NormalizationOptions", "options": { "mean": [1], "std": [2] } });
    let file = json!({ "name": "labels.txt", "type": "TENSOR_AXIS_LABELS" });
    let card = json!({
        "name": name,
        "subgraph_metadata": [{
            "input_tensor_metadata": [{ "name": format!("{name} in"), "process_units": [normalization] }],
            "output_tensor_metadata": [{ "name": format!("{name} out"), "associated_files": [file] }],
        }],
    });
    let mut module = module(&chain(1));
    module.set_metadata_json(card.to_string(), &[("labels.txt", labels)]).unwrap();
    module
}

fn card(model: &Model) -> Json {
    serde_json::from_str(&model.metadata_json().unwrap().unwrap().0).unwrap()
}

#[test]
fn a_chain_describes_the_firsts_inputs_and_the_seconds_outputs() {
    let mut first = described("one", b"a\nb\n");
    let warnings = messages(&first.join(&described("two", b"c\nd\n"), &[]).unwrap());
    support::expect("join/metadata-warnings.txt", &warnings);

    let model = stored(&first);
    let subgraph = card(&model)["subgraph_metadata"][0].take();
    assert_eq!(subgraph["input_tensor_metadata"][0]["name"], "one in");
    assert_eq!(subgraph["output_tensor_metadata"][0]["name"], "two out");
    let labels = &subgraph["output_tensor_metadata"][0]["associated_files"][0];
    assert_eq!(labels["name"], "labels_2.txt");
    let files = [("labels.txt", b"a\nb\n"), ("labels_2.txt", b"c\nd\n")];
    assert_eq!(
        model.attached_files().unwrap(),
        files.map(|(name, text)| (name.into(), text.into()))
    );
    assert!(model.check(&Target::default()).is_empty());
}

#[test]
fn side_by_side_each_description_stands_at_its_subgraph() {
    let mut both = module(&chain(1));
    both.join_side_by_side(&described("two", b"c\nd\n")).unwrap();
    let model = stored(&both);
    let subgraphs = card(&model)["subgraph_metadata"].take();
    assert_eq!(subgraphs[0], json!({}));
    assert_eq!(subgraphs[1]["input_tensor_metadata"][0]["name"], "two in");
    assert_eq!(model.attached_files().unwrap().len(), 1);
}

#[test]
fn other_metadata_is_kept_if_it_can_stay_true() {
    let (mut first, mut second) = (module(&chain(1)), module(&chain(1)));
    first.set_metadata("owner", b"one".into());
    first.set_metadata("reduced_precision_support", b"fp16accfp32".into());
    second.set_metadata("owner", b"two".into());
    second.set_metadata("note", b"kept".into());
    let error = first.join(&second, &[]).unwrap_err();
    assert!(error.message().contains("--drop-metadata reduced_precision_support"), "{error}");

    first.remove_metadata("reduced_precision_support").unwrap();
    let warnings = messages(&first.join(&second, &[]).unwrap());
    support::expect("join/entry-warnings.txt", &warnings);
    let joined = stored(&first).import().unwrap();
    let entries = ["owner", "owner_2", "note"].map(|name| joined.metadata(name));
    assert_eq!(entries, ["one", "two", "kept"].map(|data| Some(data.as_bytes().into())));
}

#[test]
fn a_second_model_whose_compression_is_not_understood_is_refused() {
    let mut second = chain(1);
    let buffer = push(&mut second["buffers"], json!({ "data": [1, 2, 3, 4] }));
    second["metadata"] = json!([{ "name": "COMPRESSION_METADATA", "buffer": buffer }]);
    let error = module(&chain(1)).join(&module(&second), &[]).unwrap_err();
    assert!(error.to_string().contains("COMPRESSION_METADATA"), "{error}");
}

#[test]
#[cfg(feature = "cli")]
fn the_command_joins_and_refuses() {
    use support::{fail, succeed};

    let folder = support::folder_with("quant_int8_float_io");
    succeed(&folder, "edit model.tflite -o head.tflite --outputs tfl.quantize", b"");
    succeed(&folder, "edit model.tflite -o tail.tflite --inputs tfl.quantize", b"");
    succeed(&folder, "join head.tflite tail.tflite -o a.tflite", b"");
    let line = "join head.tflite tail.tflite -o b.tflite --connect tfl.quantize=tfl.quantize";
    succeed(&folder, line, b"");
    for joined in ["a", "b"] {
        succeed(&folder, &format!("diff model.tflite {joined}.tflite"), b"");
    }

    fail(&folder, "join tail.tflite head.tflite -o c.tflite", b"", 1, "of the second is FLOAT32");
    let line = "join head.tflite tail.tflite -o c.tflite --side-by-side";
    fail(&folder, &format!("{line} --connect a=b"), b"", 2, "cannot be used with");
    assert!(!folder.path().join("c.tflite").exists());
    assert!(support::run_in(&folder, line, b"").status.success());
    let both = tflir::read(folder.path().join("c.tflite")).unwrap();
    assert_eq!(keys(&both), ["serving_default", "serving_default_2"]);
}

#[test]
fn a_call_of_a_missing_subgraph_does_not_reach_the_other_model() {
    let mut model = chain(1);
    let code = push(&mut model["operator_codes"], json!({ "builtin_code": "CALL_ONCE" }));
    let options = json!({ "init_subgraph_index": 2 });
    let call = json!({
        "opcode_index": code, "builtin_options_type": "CallOnceOptions", "builtin_options": options,
    });
    push(&mut model["subgraphs"], json!({ "operators": [call] }));
    let error = module(&model).join_side_by_side(&module(&chain(1))).unwrap_err();
    assert!(error.message().contains("calls subgraph 2, which it lacks"), "{error}");
}

#[test]
fn each_model_keeps_the_external_weights_of_its_own_folder() {
    let folders = [1, 2].map(|byte| {
        let folder = support::folder_with("format_external_buffer");
        std::fs::write(folder.path().join("weights.bin"), [byte; 80]).unwrap();
        folder
    });
    let [mut first, second] =
        folders.each_ref().map(|folder| tflir::read(folder.path().join("model.tflite")).unwrap());
    assert_eq!(first.join(&second, &[]).unwrap(), []);
    let joined = to_json(&Model::decode(export(&first).embed("m").unwrap().source).unwrap());
    let buffers = joined["buffers"].as_array().unwrap();
    for byte in [1, 2] {
        assert!(buffers.iter().any(|buffer| buffer["data"] == json!(vec![byte; 16])), "{byte}");
    }
}
