//! A compressed constant keeps its palette through each edit.

use serde_json::json;
use tflir::report::Target;
use tflir::{Model, Module, Safetensors, TensorType};

use super::{
    COMPRESSION, assert_refused, case, edited, entry, export_warning, import, with_entry,
    without_records,
};
use crate::support::{export, to_json};

/// The elements of the only array of a module, if it is of bytes.
fn elements(module: &Module) -> Vec<u8> {
    let (mut file, (weights, warnings)) = (Vec::new(), module.weights().unwrap());
    assert_eq!(warnings, []);
    weights.write_to(&mut file).unwrap();
    let arrays = safetensors::SafeTensors::deserialize(&file).unwrap();
    let mut bytes = arrays.iter().filter(|(_, array)| array.dtype() == safetensors::Dtype::I8);
    bytes.next().unwrap().1.data().to_vec()
}

const UNPACKED: [u8; 8] = [10, 20, 30, 40, 40, 30, 20, 10];

#[track_caller]
fn assert_compressed(module: &Module) {
    let model = Model::decode(export(module).to_bytes().unwrap()).unwrap();
    assert_eq!(model.check(&Target::default()), []);
    assert_eq!(elements(&model.import().unwrap()), UNPACKED);
}

#[test]
fn a_compressed_tensor_keeps_its_table_through_each_edit() {
    let mut module = case("micro_compressed");
    assert_compressed(&module);
    let before = entry(&export(&module), COMPRESSION);
    module.cut(&["a"], &[]).unwrap();
    assert_compressed(&module);
    assert_ne!(entry(&export(&module), COMPRESSION), before);
    module.strip().unwrap();
    assert_compressed(&module);
    assert_compressed(&edited(&module, &[]));
}

#[test]
fn a_compressed_tensor_is_found_after_a_line_is_added_before_it() {
    let ty = "tensor<1x4x!quant.uniform<i8:f32, 1.000000e+00>>";
    let line = format!("%new = \"tfl.relu\"(%arg0) : ({ty}) -> {ty} loc(\"new\")\n%0 = ");
    let changes = [("(%arg0) :", "(%new) :"), ("%0 = ", &line)];
    assert_compressed(&edited(&case("micro_compressed"), &changes));
}

#[test]
fn a_function_takes_its_tables_into_another_module() {
    let mut module = Module::new();
    module.add_function(case("micro_compressed").functions()[0].clone());
    let (model, warning) = export_warning(&module);
    assert!(warning.contains("was added"), "{warning}");
    assert_eq!(elements(&model.import().unwrap()), UNPACKED);
}

#[test]
fn the_entry_and_the_table_go_with_the_last_compressed_tensor() {
    for (inputs, outputs) in [(&[][..], &["a"][..]), (&["x", "w"], &[])] {
        let mut module = case("micro_compressed");
        module.cut(inputs, outputs).unwrap();
        let model = export(&module);
        assert_eq!(entry(&model, COMPRESSION), None);
        assert!(!to_json(&model)["buffers"].to_string().contains("data"));
    }
}

#[test]
fn new_weights_replace_a_compressed_tensor_whole() {
    let set = |module: &mut Module, data: &[u8]| {
        let view = safetensors::tensor::TensorView::new(safetensors::Dtype::I8, vec![2, 4], data);
        let file = safetensors::serialize([("w", view.unwrap())], None).unwrap();
        module.set_weights(&Safetensors::decode(file).unwrap()).unwrap()
    };
    let mut module = case("micro_compressed");
    assert_eq!(set(&mut module, &UNPACKED), []);
    assert!(entry(&export(&module), COMPRESSION).is_some());
    assert!(set(&mut module, &[7; 8])[0].message().contains("no longer compressed"));
    let model = export(&module);
    assert_eq!(
        (entry(&model, COMPRESSION), elements(&model.import().unwrap())),
        (None, vec![7; 8])
    );
}

#[test]
fn each_channel_has_its_share_of_the_table() {
    for (axis, table, expected) in [
        (0, (0..8).collect::<Vec<u8>>(), [0, 1, 2, 3, 7, 6, 5, 4]),
        (1, (0..16).collect(), [0, 5, 10, 15, 3, 6, 9, 12]),
    ] {
        let mut model = to_json(&export(&case("micro_compressed")));
        let channels = table.len() / 4;
        model["subgraphs"][0]["tensors"][2]["quantization"] = json!({
            "scale": vec![1.0; channels], "zero_point": vec![0; channels], "quantized_dimension": axis,
        });
        model["buffers"][2]["data"] = json!(table);
        assert_eq!(elements(&import(&model)), expected);
    }
}

#[test]
fn positions_that_are_padded_to_the_size_of_their_tensor_are_no_elements() {
    let mut model = to_json(&export(&case("micro_compressed")));
    model["buffers"][1]["data"] = json!([0x1B, 0xE4, 0, 0, 0, 0, 0, 0]);
    assert_eq!(elements(&import(&model)), UNPACKED);
    let replaced = edited(&import(&model), &[("[27, -28,", "[1, 2,")]);
    assert_eq!(entry(&export(&replaced), COMPRESSION), None);
}

#[test]
fn a_compressed_tensor_cannot_be_reshaped_or_returned() {
    let mut module = case("micro_compressed");
    assert_refused(&edited(&module, &[("tensor<2x4x", "tensor<4x2x")]), "it is compressed");
    assert!(module.add_outputs(&["w"]).unwrap_err().message().contains("it is compressed"));
}

#[test]
fn a_compressed_tensor_serves_a_batch_unless_each_sample_needs_a_copy() {
    let mut module = case("micro_compressed");
    module.set_batch(3).unwrap();
    assert_compressed(&module);

    let mut model = to_json(&export(&case("micro_compressed")));
    model["operator_codes"][1] = json!({ "builtin_code": "CONCATENATION" });
    model["subgraphs"][0]["tensors"][3]["shape"] = json!([3, 4]);
    model["subgraphs"][0]["operators"][1] =
        json!({ "opcode_index": 1, "inputs": [1, 2], "outputs": [3] });
    let error = import(&model).set_batch(3).unwrap_err();
    assert!(error.message().contains("it is compressed"), "{error}");
}

#[test]
fn compression_that_is_not_understood_allows_no_index_to_change() {
    let model = to_json(&export(&case("micro_compressed")));
    let mut module = import(&with_entry(model, COMPRESSION, vec![1, 2, 3]));
    module.strip().unwrap();
    assert_eq!(to_json(&export(&module))["buffers"][2]["data"], json!([10, 20, 30, 40]));
    module.cut(&["@1"], &[]).unwrap();
    assert_refused(&module, "its compressed constants cannot do without it");
}

#[test]
fn positions_are_not_written_without_their_palette() {
    assert_refused(&without_records(&case("micro_compressed")), "no record of a palette");
}

#[test]
fn a_compressed_tensor_keeps_its_table_in_a_join_and_with_other_edges() {
    let mut head = case("micro_compressed");
    head.cut(&[], &["a"]).unwrap();
    head.join(&case("micro_compressed"), &[]).unwrap();
    assert_compressed(&head);
    head.set_io_type(TensorType::F32).unwrap();
    assert_compressed(&head);

    let mut twice = case("micro_compressed");
    twice.join_side_by_side(&case("micro_compressed")).unwrap();
    assert_compressed(&twice);
}
