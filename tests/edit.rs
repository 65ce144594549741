//! Edits through the library.

mod support;

use serde_json::{Value as Json, json};
use support::{chain, from_json, open, push, to_json};
use tflir::report::Target;
use tflir::{Model, Module};

fn import(model: &Json) -> Module {
    from_json(model).unwrap().import().unwrap()
}

fn export(module: &Module) -> Json {
    let model = Model::decode(module.export().unwrap().0.to_bytes().unwrap()).unwrap();
    let mut findings = model.check(&Target::default());
    findings.retain(|finding| finding.is_error());
    assert!(findings.is_empty(), "{findings:?}");
    to_json(&model)
}

fn read(model: &str) -> Module {
    open(model).import().unwrap()
}

/// The names of the inputs or the outputs of the first signature.
fn ports(model: &Json, side: &str) -> Json {
    let ports = model["signature_defs"][0][side].as_array().into_iter().flatten();
    ports.map(|port| port["name"].clone()).collect()
}

/// The names of the operations in each function, without constants and returns.
fn ops(module: &Module) -> Vec<Vec<String>> {
    let names = |function: &tflir::ir::Function| {
        let names = function.walk().map(|op| function.op(op).name().to_string());
        names.filter(|name| !name.contains("const") && name != "func.return").collect()
    };
    module.functions().iter().map(names).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: tflir::Result<T>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(part), "{message}");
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

#[test]
fn a_cut_keeps_the_signature_and_the_names_of_what_stays() {
    let mut tail = read("quant_int8_float_io");
    tail.cut(&["sequential/flatten/Reshape"], &[]).unwrap();
    let model = export(&tail);
    assert_eq!(model["signature_defs"][0]["signature_key"], "serving_default");
    assert_eq!(ports(&model, "inputs"), json!(["sequential/flatten/Reshape"]));
    assert_eq!(ports(&model, "outputs"), json!(["output_0"]));
    assert_eq!(count(&model["subgraphs"][0]["operators"]), 5);
    assert!(!model.to_string().contains("sequential/conv"));
}

#[test]
fn a_cut_names_the_input_that_it_lacks_and_changes_nothing() {
    let mut module = read("signature_multi_shared_weights");
    let before = export(&module);
    assert_refused(module.cut(&["MatMul2"], &["decode:x"]), "not listed: \"decode_k:0\" (@0)");
    assert_eq!(export(&module), before);
}

#[test]
fn a_cut_keeps_just_the_state_that_it_reads() {
    let mut module = read("state_variables_call_once");
    let warnings = module.cut(&[], &["n"]).unwrap();
    assert!(warnings[0].to_string().contains("serving_default_x:0"));
    let [handle, read, assign] = ["tfl.var_handle", "tfl.read_variable", "tfl.assign_variable"];
    let main = vec!["tfl.call_once", handle, read, "tfl.add", assign, read];
    assert_eq!(ops(&module), [main, vec![handle, assign]]);
    export(&module);

    module.cut(&["@4"], &["@5"]).unwrap();
    assert_eq!(ops(&module), [["tfl.add"]]);
}

#[test]
fn a_cut_keeps_the_updates_that_another_signature_reads() {
    let mut module = read("state_on_device_training");
    module.cut(&[], &["loss"]).unwrap();
    assert_eq!(ops(&module), ops(&read("state_on_device_training")));
}

#[test]
fn pruning_keeps_what_only_records_and_flex_ops_refer_to() {
    for name in [
        "flex_dataset_map_reduce_func_attr",
        "quant_aeq_blockwise32_int4",
        "quant_keras2_lstm_fused_int8",
        "control_while_nested",
    ] {
        let mut module = read(name);
        module.prune();
        assert_eq!(open(name).diff(&module.export().unwrap().0), [], "{name}");
    }
}

#[test]
fn a_control_edge_does_not_keep_an_operator() {
    for output in ["y", "z"] {
        let mut module = read("format_control_dependencies");
        module.cut(&[], &[output]).unwrap();
        let model = export(&module);
        assert_eq!((count(&model["subgraphs"][0]["operators"]), count(&model["metadata"])), (1, 0));
    }
}

#[test]
fn a_constant_becomes_an_input_of_its_stored_type() {
    let mut module = read("quant_16x8");
    module.cut(&["keras_tensor", "arith.constant1"], &[]).unwrap();
    let model = export(&module);
    let graph = &model["subgraphs"][0];
    let bias = &graph["tensors"][graph["inputs"][1].as_u64().unwrap() as usize];
    assert_eq!(bias["type"], "INT64");
    assert_eq!(model["buffers"][bias["buffer"].as_u64().unwrap() as usize], json!({}));
}

#[test]
fn a_subgraph_that_is_called_keeps_its_interface() {
    let mut model = chain(2);
    let code = push(&mut model["operator_codes"], json!({ "builtin_code": "CALL" }));
    let call = json!({
        "opcode_index": code, "inputs": [0], "outputs": [1],
        "builtin_options_type": "CallOptions", "builtin_options": { "subgraph": 0 },
    });
    let tensors = json!([{ "name": "a", "shape": [2] }, { "name": "b", "shape": [2] }]);
    let caller = json!({ "name": "outer", "tensors": tensors, "inputs": [0], "outputs": [1], "operators": [call] });
    push(&mut model["subgraphs"], caller);
    assert_refused(import(&model).cut(&["sum1"], &[]), "that \"outer\" calls");
    assert_refused(import(&model).add_outputs(&["a"]), "no entry point");
}

#[test]
fn a_long_chain_is_cut_on_a_small_stack() {
    let mut module = import(&chain(10_000));
    let cut = move || module.cut(&["sum1"], &["sum9999"]).map(|_| ops(&module)[0].len());
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(cut).unwrap();
    assert_eq!(thread.join().unwrap().unwrap(), 9_998);
}

#[test]
fn an_added_output_comes_last_and_in_the_signature() {
    let mut module = read("quant_int8_float_io");
    let warnings = module.add_outputs(&["9", "output_0"]).unwrap();
    assert!(warnings[0].to_string().contains("already is an output"));
    let model = export(&module);
    assert_eq!(names(&model, "outputs"), json!(["StatefulPartitionedCall_1:0", "tfl.quantize"]));
    assert_eq!(ports(&model, "outputs"), json!(["output_0", "tfl.quantize"]));
}

#[test]
fn an_unclear_name_gets_candidates() {
    let mut module = read("signature_multi_shared_weights");
    assert_refused(module.add_outputs(&["matmul_2"]), "the nearest names are \"MatMul2\"");
    assert_refused(module.add_outputs(&["x"]), "decode:output:x, encode:input:x");
    assert_refused(module.add_outputs(&["@1:40"]), "no tensor 40 in subgraph 1");
    assert_refused(module.keep_signatures(&["encoder"]), "the nearest names are \"encode\"");
}

#[test]
fn names_can_trade_places_but_not_clash() {
    let mut module = read("signature_multi_shared_weights");
    assert_refused(module.rename(&[("MatMul2", "MatMul")]), "taken by the tensor \"MatMul\" (@2)");
    assert_refused(module.rename(&[("k", "z")]), "taken by an input of the signature \"decode\"");
    module.rename(&[("k", "z"), ("decode:z", "k"), ("decode_k:0", "gain")]).unwrap();
    let model = export(&module);
    assert_eq!(ports(&model, "inputs"), json!(["z", "k"]));
    assert_eq!(names(&model, "inputs"), json!(["gain", "decode_z:0"]));
}

#[test]
fn a_kept_signature_comes_first_with_its_initializer() {
    let mut module = read("state_on_device_training");
    let before = ops(&module);
    module.keep_signatures(&["train"]).unwrap();
    assert_eq!(ops(&module), before[1..]);
    let model = export(&module);
    assert_eq!(count(&model["signature_defs"]), 1);
    assert_eq!(model["signature_defs"][0]["subgraph_index"], Json::Null);
    assert_eq!(count(&model["subgraphs"][0]["inputs"]), 2);
}

#[test]
fn stripping_merges_buffers_and_drops_what_is_unused() {
    let mut model = chain(3);
    let step = model["buffers"][1].clone();
    let copy = push(&mut model["buffers"], step);
    push(&mut model["buffers"], json!({ "data": [1, 2, 3] }));
    let graph = &mut model["subgraphs"][0];
    let again =
        push(&mut graph["tensors"], json!({ "name": "again", "shape": [2], "buffer": copy }));
    push(&mut graph["tensors"], json!({ "name": "unused" }));
    graph["operators"][1]["inputs"][1] = json!(again);

    let mut module = import(&model);
    module.strip().unwrap();
    let stripped = export(&module);
    assert_eq!(stripped["buffers"], json!([{}, model["buffers"][1]]));
    let tensors = stripped["subgraphs"][0]["tensors"].as_array().unwrap();
    let names: Json = tensors.iter().map(|tensor| tensor["name"].clone()).collect();
    assert_eq!(names, json!(["", "sum0", "", "", "sum3", ""]));
}

#[test]
fn stripping_drops_debug_data_and_keeps_labels() {
    let mut module = read("format_debug_metadata_variables");
    assert!(export(&module).to_string().contains("debug_metadata"));
    module.strip().unwrap();
    let model = export(&module).to_string();
    assert!(!model.contains("debug_metadata") && model.contains("min_runtime_version"));

    let mut module = read("odd_label_file_appended");
    module.strip().unwrap();
    let bytes = module.export().unwrap().0.to_bytes().unwrap();
    assert_eq!(zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap().len(), 1);
}

#[test]
fn a_rename_by_index_reaches_as_far_as_one_by_name() {
    let renamed = |is_stripped: bool, pairs: &[(&str, &str)]| {
        let mut module = read("quant_int8_float_io");
        if is_stripped {
            module.strip().unwrap();
        }
        module.cut(&[], &["@9"]).unwrap();
        module.rename(pairs).unwrap();
        let model = export(&module);
        (names(&model, "outputs"), ports(&model, "outputs"))
    };
    let both = (json!(["x"]), json!(["x"]));
    assert_eq!(renamed(false, &[("tfl.quantize", "x")]), both);
    assert_eq!(renamed(false, &[("@9", "x")]), both);
    assert_eq!(renamed(true, &[("@9", "x")]), both);
    let apart = [("@9", "x"), ("serving_default:tfl.quantize", "y")];
    assert_eq!(renamed(false, &apart), (json!(["x"]), json!(["y"])));
}

#[test]
fn the_options_that_find_a_program_stay_in_the_flatbuffer() {
    let appended = |path: &str| {
        let model = Model::open(path).unwrap().with_buffers(tflir::BufferLayout::Appended);
        let mut dump = Vec::new();
        Model::decode(model.to_bytes().unwrap()).unwrap().dump(&mut dump).unwrap();
        String::from_utf8(dump).unwrap().contains("large_custom_options_offset")
    };
    assert!(!appended("testdata/format-v1/program.tflite"));
    assert!(appended("testdata/edits/vela_float_io.tflite"));
}
