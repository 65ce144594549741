//! `tflir inspect --cost`, and the tensors whose size depends on data.

use serde_json::{Value as Json, json};
use tflir::Model;
use tflir::report::{Cost, FilePart};

use crate::support::{chain, files, from_json, open, push};

fn live_bytes(model: &Json) -> Vec<u64> {
    let cost = from_json(model).unwrap().cost().unwrap();
    cost.subgraphs[0].operators.iter().map(|operator| operator.live_bytes).collect()
}

fn part(cost: &Cost, wanted: FilePart) -> u64 {
    cost.file_parts.iter().find(|(part, _)| *part == wanted).map_or(0, |&(_, bytes)| bytes)
}

/// Finds where its input is true, and negates the positions.
pub fn with_dynamic_tensor() -> Model {
    let model = json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "WHERE" }, { "builtin_code": "NEG" }],
        "subgraphs": [{
            "tensors": [
                { "name": "mask", "type": "BOOL", "shape": [1, 4], "shape_signature": [-1, 4] },
                { "name": "found", "type": "INT64", "shape": [1, 2] },
                { "name": "negated", "type": "INT64", "shape": [1, 2] },
            ],
            "inputs": [0],
            "outputs": [2],
            "operators": [
                { "inputs": [0], "outputs": [1] },
                { "opcode_index": 1, "inputs": [1], "outputs": [2] },
            ],
        }],
        "buffers": [{}],
    });
    from_json(&model).unwrap()
}

#[test]
fn arithmetic_is_counted_for_each_operator_and_in_all() {
    let cost = open("quant_int8_full").cost().unwrap();
    let macs: Vec<_> = cost.subgraphs[0].operators.iter().map(|op| op.macs.unwrap()).collect();
    let (convolution, depthwise) = ((6 * 6 * 16) * (3 * 3 * 8), (4 * 4 * 16) * (3 * 3));
    assert_eq!(macs, [convolution, depthwise, 0, 0, 64 * 32, 0, 32 * 4, 0]);
    assert_eq!((cost.macs, cost.uncounted_operators), (macs.iter().sum(), 0));
}

#[test]
fn a_tensor_lives_from_its_writer_to_its_last_reader() {
    let mut model = chain(4);
    assert_eq!(live_bytes(&model), [16, 16, 16, 16]);
    model["subgraphs"][0]["operators"][2]["inputs"][1] = json!(1);
    assert_eq!(live_bytes(&model), [16, 24, 24, 16]);
    let peak = from_json(&model).unwrap().cost().unwrap().peak.unwrap();
    assert_eq!(peak.operator, Some(1));
}

#[test]
fn inputs_live_from_the_start_outputs_to_the_end_and_state_throughout() {
    for (role, expected) in
        [("inputs", [24, 24, 16, 16]), ("outputs", [16, 24, 24, 24]), ("state", [24; 4])]
    {
        let mut model = chain(4);
        let main = &mut model["subgraphs"][0];
        let extra =
            push(&mut main["tensors"], json!({ "shape": [2], "is_variable": role == "state" }));
        main["operators"][1]["inputs"][1] = json!(extra);
        if role != "state" {
            push(&mut main[role], json!(extra));
        }
        assert_eq!(live_bytes(&model), expected, "{role}");
    }
}

#[test]
fn sizes_are_inferred_and_shared_weights_count_once() {
    let mut model = chain(3);
    model["subgraphs"][0]["tensors"][2]["shape"] = json!([100]);
    assert_eq!(live_bytes(&model), [16, 16, 16]);
    let cost = from_json(&model).unwrap().cost().unwrap();
    assert_eq!((cost.weight_bytes, cost.subgraphs[0].operators[2].weight_bytes), (8, 8));
}

#[test]
fn a_loop_holds_the_peak_of_its_body() {
    let cost = open("control_while_nested").cost().unwrap();
    let [main, _, inner_body, _, outer_body] = &cost.subgraphs[..] else { panic!("{cost:?}") };
    assert!(main.peak_activation_bytes > outer_body.peak_activation_bytes);
    assert!(outer_body.peak_activation_bytes > inner_body.peak_activation_bytes);
    assert_eq!(cost.peak.unwrap().name, "WHILE");
}

#[test]
fn what_is_unknown_is_counted_as_such() {
    let cost = open("custom_attrs_extract_patches").cost().unwrap();
    assert_eq!((cost.uncounted_operators, cost.subgraphs[0].operators[0].macs), (1, None));
    assert_eq!(with_dynamic_tensor().cost().unwrap().unsized_tensors, 2);
}

#[test]
fn only_sizes_that_depend_on_data_are_named() {
    let tensors = with_dynamic_tensor().inspect().dynamic_tensors;
    let shown: Vec<_> =
        tensors.iter().map(|tensor| format!("{} {tensor}", tensor.site.name)).collect();
    assert_eq!(shown, ["found INT64[?, 2]", "negated INT64[?, 2]"]);
    for model in ["shape_dynamic_batch_and_spatial", "custom_attrs_extract_patches"] {
        assert_eq!(open(model).inspect().dynamic_tensors, [], "{model}");
    }
}

#[test]
fn every_byte_of_a_written_file_has_a_purpose() {
    for path in files("testdata/models", "tflite") {
        let bytes = Model::open(&path).unwrap().to_bytes().unwrap();
        let cost = Model::decode(&bytes[..]).unwrap().cost().unwrap();
        let sum: u64 = cost.file_parts.iter().map(|(_, bytes)| bytes).sum();
        assert_eq!((sum, part(&cost, FilePart::Unreferenced)), (bytes.len() as u64, 0), "{path:?}");
    }
}

#[test]
fn bytes_go_to_the_part_that_uses_them() {
    let mut model = chain(1);
    let described = push(&mut model["buffers"], json!({ "data": vec![1; 500] }));
    push(&mut model["buffers"], json!({ "data": vec![1; 300] }));
    model["metadata"] = json!([{ "name": "note", "buffer": described }]);
    let file = [from_json(&model).unwrap().to_bytes().unwrap(), vec![1; 70]].concat();
    let cost = Model::decode(file).unwrap().cost().unwrap();
    // Each of the three names has a length, four letters and a zero.
    let parts =
        [FilePart::Weights, FilePart::OtherBuffers, FilePart::AttachedFiles, FilePart::TensorNames];
    assert_eq!(parts.map(|wanted| part(&cost, wanted)), [8, 300, 70, 3 * (4 + 4 + 1)]);
    assert!((500..550).contains(&part(&cost, FilePart::Metadata)));
}

#[test]
#[cfg(feature = "cli")]
fn the_command_shows_a_table_and_json() {
    use crate::support::{expect, path, tflir};

    let model = path("quant_int8_full");
    let text = tflir(&["inspect", &model, "--cost"]).stdout;
    expect("inspect_cost.txt", &text[text.find("Cost of each").unwrap()..]);
    let report: Json =
        serde_json::from_str(&tflir(&["inspect", &model, "--cost", "--json"]).stdout).unwrap();
    let (shown, cost) = (&report["models"][0]["cost"], open("quant_int8_full").cost().unwrap());
    assert_eq!(shown["macs"], cost.macs);
    assert_eq!(shown["peak_activation_bytes"], 8 * 8 * 8 + 6 * 6 * 16);
}
