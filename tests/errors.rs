//! What is wrong with an input is said with its place, and what is merely odd is kept.

mod support;

use std::fs;

use serde_json::{Value as Json, json};
use tflir::{ErrorKind, Model, Module, Result};

#[track_caller]
fn assert_says<T>(result: Result<T>, expected: &str) {
    let error = result.map(drop).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

/// A small model in which the table at `pointer` has other fields.
fn changed(pointer: &str, fields: Json) -> Json {
    let mut model = support::chain(2);
    let table = model.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
    table.extend(fields.as_object().unwrap().clone());
    model
}

fn export(text: impl AsRef<[u8]>) -> Result<Vec<u8>> {
    Module::parse(text.as_ref())?.export()?.0.to_bytes()
}

#[track_caller]
fn assert_round_trips(model: &Json) {
    let model = support::from_json(model).unwrap();
    let file = export(model.import().unwrap().to_text().unwrap()).unwrap();
    assert_eq!(model.diff(&Model::decode(file).unwrap()), []);
}

fn sample() -> Vec<u8> {
    fs::read(support::path("control_while_nested")).unwrap()
}

#[test]
fn a_file_of_another_kind_is_recognized() {
    let kinds: [(&[u8], &str); 5] = [
        (b"", "the file is empty"),
        (b"PK\x03\x04\x14\0\0\0\0\0", "a zip archive"),
        (b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"),
        (b"\n<!DOCTYPE html>\n<html>", "a web page"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0", "gzip"),
    ];
    for (bytes, kind) in kinds {
        assert_says(Model::decode(bytes), kind);
        assert_says(Module::parse(bytes), kind);
    }
    assert_says(Module::parse(sample()), "it is a .tflite model");
    assert_says(Model::decode("module {\n}\n"), "it looks like MLIR text");
}

#[test]
fn a_truncated_file_is_refused_wherever_it_ends() {
    let file = sample();
    for len in (1..file.len() - 16).step_by(7) {
        assert_says(Model::decode(&file[..len]), "is the download complete?");
    }
}

#[test]
fn an_index_out_of_range_is_placed() {
    let (operator, tensor) = ("/subgraphs/0/operators/1", "/subgraphs/0/tensors/2");
    let refused = |table, fields, expected| {
        assert_says(support::from_json(&changed(table, fields)), expected);
    };
    refused(operator, json!({ "opcode_index": 7 }), "operator 1: it has op code entry 7, but");
    refused(
        operator,
        json!({ "inputs": [0, 412] }),
        "operator 1 (ADD): input 1 is tensor 412, but",
    );
    refused(operator, json!({ "outputs": [-2] }), "operator 1 (ADD): output 0 is tensor -2, but");
    refused(tensor, json!({ "buffer": 9 }), "subgraph 0, tensor 2: its data is buffer 9, but");
    refused("/subgraphs/0", json!({ "outputs": [4] }), "subgraph 0: output 0 is tensor 4, but");
}

/// Subgraph `n` is a loop whose condition and body are subgraph `callees[n]`.
fn loops(callees: &[usize]) -> Json {
    let subgraph = |callee| {
        let options = json!({ "cond_subgraph_index": callee, "body_subgraph_index": callee });
        let operator = json!({
            "inputs": [0],
            "outputs": [1],
            "builtin_options_type": "WhileOptions",
            "builtin_options": options,
        });
        json!({ "tensors": [{}, {}], "inputs": [0], "outputs": [1], "operators": [operator] })
    };
    let subgraphs: Json = callees.iter().map(subgraph).collect();
    json!({ "operator_codes": [{ "builtin_code": "WHILE" }], "subgraphs": subgraphs })
}

#[test]
fn a_call_of_a_missing_subgraph_is_placed() {
    let imported = support::from_json(&loops(&[5])).unwrap().import();
    assert_says(imported, "subgraph 0, operator 0 (WHILE): it calls subgraph 5, but");
}

#[test]
fn subgraphs_that_call_each_other_round_trip() {
    assert_round_trips(&loops(&[0]));
    assert_round_trips(&loops(&[1, 2, 1]));
}

#[test]
fn an_offset_and_a_size_that_wrap_are_refused() {
    const SIZE: usize = 0x1235;
    let model = json!({ "buffers": [{}, { "data": vec![1; SIZE], "offset": 1 }] });
    let mut file = support::from_json(&model).unwrap().to_bytes().unwrap();
    let size = file.windows(8).position(|bytes| bytes == (SIZE as u64).to_le_bytes()).unwrap();
    file[size..][..8].fill(0xFF);
    assert_says(Model::decode(file), "buffer 1: the data ends at byte 184467440737095");
}

#[test]
fn impossible_dimensions_round_trip_and_fail_the_check() {
    for shape in [json!([-7, 2]), json!([i32::MAX, i32::MAX, i32::MAX])] {
        for tensor in ["/subgraphs/0/tensors/0", "/subgraphs/0/tensors/2"] {
            let model = changed(tensor, json!({ "shape": shape }));
            assert_round_trips(&model);
            let findings = support::from_json(&model).unwrap().check(&Default::default());
            assert!(findings.iter().any(|found| found.message.contains("has no size")));
        }
    }
    assert_says(export("func.func @main(%x: tensor<4294967296xf32>) {}"), "line 1, column 28");
}

#[test]
fn a_custom_op_without_a_code_round_trips_and_fails_the_check() {
    let model = changed("/operator_codes/0", json!({ "builtin_code": "CUSTOM" }));
    assert_round_trips(&model);
    let findings = support::from_json(&model).unwrap().check(&Default::default());
    let finding = findings.iter().find(|found| found.message == "a custom op has no name");
    assert_eq!(finding.unwrap().site.operator, Some(0));
}

#[test]
fn a_newer_schema_is_refused_by_name() {
    for (name, part) in [("unknown_field", "a field in slot"), ("unknown_options_table", "has tag")]
    {
        let error = Model::open(format!("testdata/refused/{name}.tflite")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(part), "{error}");
    }
}

#[test]
fn json_without_buffers_has_an_empty_one() {
    assert_round_trips(&json!({ "subgraphs": [{ "tensors": [{}], "inputs": [0] }] }));
}

#[test]
fn a_file_that_ends_in_a_tensor_gains_no_trailer() {
    let model = support::from_json(&json!({ "subgraphs": [{ "tensors": [{}] }] })).unwrap();
    let file = model.to_bytes().unwrap();
    assert_eq!(Model::decode(&*file).unwrap().to_bytes().unwrap(), file);
}

#[test]
fn an_input_that_is_an_output_keeps_its_name_beside_one_with_a_comma() {
    let tensors = json!([{ "name": "a,b" }, { "name": "c" }]);
    let subgraph = json!({ "tensors": tensors, "inputs": [0, 1], "outputs": [1] });
    assert_round_trips(&json!({ "subgraphs": [subgraph] }));
}

#[test]
fn printing_text_without_records_renames_no_tensor() {
    let text = r#"
        func.func @main(%x: tensor<2xf32>) -> tensor<f32>
            attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
          %0:2 = "tfl.unpack"(%x) {axis = 0 : i32, num = 2 : i32}
            : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
          return %0#1 : tensor<f32>
        }"#;
    let printed = Module::parse(text).unwrap().to_text().unwrap();
    assert!(export(&printed).unwrap() == export(text).unwrap(), "{printed}");
}

#[test]
fn a_convolution_whose_dimensions_clash_round_trips() {
    let code = json!({ "builtin_code": "STABLEHLO_CONVOLUTION" });
    let mut model = changed("/operator_codes/0", code);
    let operator = &mut model["subgraphs"][0]["operators"][0];
    operator["builtin_options_2_type"] = json!("StablehloConvolutionOptions");
    operator["builtin_options_2"] = json!({ "input_feature_dimension": 5 });
    assert_round_trips(&model);
}

#[test]
fn printing_keeps_the_index_of_a_tensor_without_a_name() {
    let text = r#"module attributes {tflir.format = 1} {
        func.func @main(%x: tensor<f32> loc(fused<{tflir.tensor = 0}>[unknown])) {
          %0 = tfl.add %x, %x : tensor<f32> loc(fused<{tflir.tensor = 1}>["sum"])
          return
        }}"#;
    let printed = Module::parse(text).unwrap().to_text().unwrap();
    assert!(export(&printed).unwrap() == export(text).unwrap(), "{printed}");
}

#[test]
fn printing_keeps_the_buffers_that_a_stale_convention_gives() {
    let text = r#"module attributes {tflir.format = 1} {
        func.func @main(%x: tensor<f32>) {
          %0 = "tfl.pseudo_const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32> loc("w")
          return loc(fused<{tflir.first_buffer = -1}>[unknown])
        }}"#;
    let printed = Module::parse(text).unwrap().to_text().unwrap();
    assert!(export(&printed).unwrap() == export(text).unwrap(), "{printed}");
}

#[test]
fn text_as_people_save_it_gives_the_same_model() {
    let text = Model::decode(sample()).unwrap().import().unwrap().to_text().unwrap();
    let expected = export(&text).unwrap();
    for saved in [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace("  ", "\t"),
        format!("// caf\u{e9} \"\n{}", text.replace('\n', " // a note, with } and \"\n")),
        format!("\n\n{}", text.replace('\n', "\n  \n\n")),
        text.trim_end().to_owned(),
    ] {
        assert!(export(&saved).unwrap() == expected, "{saved}");
    }
}

#[test]
fn awkward_names_stay_text() {
    // JSON spells the byte FF, which is not UTF-8, as U+10FEFF.
    let name = "a\"b\\c\nd\x1b[2J\u{10feff}";
    let json = changed("/subgraphs/0/tensors/1", json!({ "name": name }));
    assert_round_trips(&json);
    let model = support::from_json(&json).unwrap();
    assert!(model.import().unwrap().to_text().unwrap().contains(r#""a\22b\\c\0Ad\1B[2J\FF""#));
    let shown = model.inspect().subgraphs[0].inputs[0].site.name.to_string();
    assert_eq!(shown, r#"a"b\c\nd\u{1b}[2J\xff"#);
}

#[test]
fn text_that_is_no_file_reads_no_file() {
    let size = fs::metadata("Cargo.toml").unwrap().len();
    let fields = format!(r#"tflir.size = {size}, tflir.fingerprint = "0000000000000000""#);
    let text = format!("#tflir_weights = {{tflir.file = \"Cargo.toml\", {fields}}}\nmodule {{}}");
    assert_says(export(text), "outside the folder of the text");
}

#[test]
fn an_entry_point_without_names_stays_one_when_printed() {
    let text = r#"
        func.func private @other() { return }
        func.func @run(%x: tensor<f32>) -> tensor<f32> attributes {tf.entry_function = {inputs = ""}} {
          return %x : tensor<f32>
        }"#;
    let printed = Module::parse(text).unwrap().to_text().unwrap();
    assert_eq!(Module::parse(printed).unwrap().entry().unwrap().name(), "run");
}
