//! `tflir dump --json` and `Model::from_json`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use tflir::{ErrorKind, Input, Model};

const ADD: &str = r#"{
  "version": 3,
  "operator_codes": [{"builtin_code": "ADD"}],
  "subgraphs": [{
    "tensors": [{"shape": [16], "type": "INT8", "name": "x/y"}],
    "operators": [{
      "inputs": [0, 0],
      "outputs": [0],
      "builtin_options_type": "AddOptions",
      "builtin_options": {"fused_activation_function": "RELU"}
    }]
  }],
  "buffers": [{}]
}"#;

fn open(name: &str) -> Model {
    Model::open(format!("testdata/models/{name}.tflite")).unwrap()
}

fn json(model: &Model) -> String {
    let mut text = Vec::new();
    model.dump_json(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn compiled(text: &str) -> Vec<u8> {
    Model::from_json(text).unwrap().to_bytes().unwrap()
}

/// `text` as another tool passes it on: keys sorted, escapes resolved, floats read as doubles.
fn passed_on(text: &str) -> String {
    let mut value: Value = serde_json::from_str(text).unwrap();
    value.sort_all_objects();
    value.to_string()
}

fn holds(file: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(file, part).is_some()
}

#[test]
fn every_field_comes_back() {
    for name in [
        "flex_buffer_offset_large_custom_options",
        "odd_float_bit_patterns",
        "odd_name_not_utf8",
        "odd_names_with_punctuation",
        "odd_options_absent",
        "odd_options_tag_without_table",
        "odd_tiny_and_zero_scales",
        "odd_unknown_enum_value",
        "odd_unknown_op_code",
        "quant_sparse_block_1x4",
    ] {
        let (model, text) = (open(name), json(&open(name)));
        assert_eq!(compiled(&text), model.to_bytes().unwrap(), "{name}");
        assert_eq!(compiled(&passed_on(&text)), model.to_bytes().unwrap(), "{name}");
    }
}

#[test]
fn what_flatc_and_people_write_means_the_same() {
    let loose = "\u{feff}// An addition.\r\n{ \"$schema\": 'model.json', version: 0x3,\r\n
        operator_codes: [{ builtin_code: ADD, custom_code: null }],
        subgraphs: [{
          tensors: [{ shape: ['16',], type: 9, name: 'x\\x2Fy', is_variable: false, }],
          operators: [{ /* The tag may come last. */
            builtin_options: { fused_activation_function: RELU, pot_scale_int16: 1 },
            builtin_options_type: AddOptions, builtin_options_2_type: NONE,
            inputs: [0, +0], outputs: [0], debug_metadata_index: -1 }] }] } // The end.";
    assert_eq!(compiled(loose), compiled(ADD));
    assert!(Input::from(loose).is_json());
}

#[test]
fn mlir_is_not_taken_for_json() {
    for text in ["", "// {\nmodule {}", "{-# dialect_resources: {} #-}"] {
        assert!(!Input::from(text).is_json(), "{text}");
    }
}

#[test]
fn errors_say_where_and_what() {
    for (old, new, line, column, message) in [
        ("\"shape\"", "\"shap\"", 5, 18, "Tensor has no field `shap`; its fields are shape, type"),
        ("INT8", "INT7", 5, 41, "TensorType has no member `INT7`"),
        ("[16]", "[2147483648]", 5, 28, "is not a signed 32-bit integer"),
        ("[16]", "[1.5]", 5, 28, "`1.5` is not"),
        ("[16]", "[1 6]", 5, 30, "expected `,` or `]`"),
        ("[{}]", "[{data: [256]}]", 13, 23, "from 0 to 255"),
        ("3,", "3, version: 4,", 2, 17, "`version` is given twice"),
        ("x/y\"", "x/y", 5, 57, "this string has no end"),
        ("x/y", "\\ud800", 5, 58, "this escape is not valid"),
        ("\"AddOptions\"", "NONE", 10, 26, "needs `builtin_options_type`"),
        ("AddOptions", "Add", 9, 31, "BuiltinOptions has no member `Add`"),
        ("RELU", "RELU7", 10, 56, "has no member `RELU7`"),
        ("\"type\"", "quantization: {min: [1e39]}, type", 5, 54, "is not a 32-bit float"),
        ("[{}]\n}", "[{}]\n}}", 14, 2, "expected the end of the text"),
        ("[{}]\n}", "[{}] /*", 13, 19, "this comment has no end"),
    ] {
        let error = Model::from_json(ADD.replace(old, new).as_str()).unwrap_err();
        assert!(error.message().contains(message), "{error}");
        let place = error.place();
        assert_eq!((place.line(), place.column()), (Some(line), Some(column)), "{error}");
    }
}

#[test]
fn indices_are_checked_as_in_a_file() {
    let error = Model::from_json(ADD.replace("[0, 0]", "[0, 7]").as_str()).unwrap_err();
    assert!(error.to_string().starts_with("subgraph 0, operator 0"), "{error}");
}

#[test]
fn a_model_is_not_json() {
    let error = Model::from_json(compiled(ADD)).unwrap_err();
    assert!(error.message().contains("it is a .tflite model"), "{error}");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(1_000_000);
    let kind = |old| Model::from_json(ADD.replace(old, &deep).as_str()).unwrap_err().kind();
    assert_eq!(kind("\"RELU\""), ErrorKind::Limit);
    assert_eq!(kind("16"), ErrorKind::Invalid);
}

#[test]
fn data_after_the_flatbuffer_is_in_the_json_and_goes_back_there() {
    let appended = compiled("{buffers: [{}, {data: [7, 8, 9], offset: 1}]}");
    let model = Model::decode(appended).unwrap();
    let mut stored = Vec::new();
    model.dump(&mut stored).unwrap();
    assert!(holds(&stored, b"size: 3") && !holds(&stored, b" data:"));
    let value: Value = serde_json::from_str(&json(&model)).unwrap();
    assert_eq!(value["buffers"][1], serde_json::json!({"data": [7, 8, 9], "offset": 1}));
}

#[test]
fn custom_options_after_the_flatbuffer_go_back_there() {
    let options = "custom_options: [1, 2], large_custom_options_offset: 1, \"inputs\"";
    let file = compiled(&ADD.replace("\"inputs\"", options));
    let model = Model::decode(file.clone()).unwrap();
    let mut stored = Vec::new();
    model.dump(&mut stored).unwrap();
    assert!(holds(&stored, b"large_custom_options_size: 2"));
    assert_eq!(compiled(&json(&model)), file);
}

#[test]
fn a_dispatch_program_is_kept() {
    let mut options = flexbuffers::Builder::default();
    let mut entries = options.start_map();
    entries.push("bytecode_offset", 4096u64);
    entries.push("bytecode_size", 8u64);
    entries.end_map();
    let text = ADD
        .replace("\"ADD\"", "CUSTOM, custom_code: 'DISPATCH_OP'")
        .replace("\"inputs\"", &format!("custom_options: {:?}, inputs", options.view()));
    let mut file = compiled(&text);
    file.resize(4096, 0);
    file.extend(b"NPU code");
    let decoded = Model::decode(file).unwrap();
    // The second is laid out anew, which moves its program.
    for model in [decoded.clone(), decoded.with_buffers(tflir::BufferLayout::Inline)] {
        let mut json = Vec::new();
        model.dump_json(&mut json).unwrap();
        let again = Model::from_json(json).unwrap().to_bytes().unwrap();
        assert!(again == model.to_bytes().unwrap() && again[4096..].starts_with(b"NPU code"));
    }
}

#[test]
fn a_place_without_its_data_is_refused() {
    let error = Model::from_json("{buffers: [{}, {offset: 640, size: 12}]}").unwrap_err();
    assert!(error.to_string().starts_with("buffer 1: its 12 bytes"), "{error}");
}

#[test]
fn what_follows_the_flatbuffer_is_kept() {
    for path in ["models/odd_label_file_appended.tflite", "bundles/zip64_labels.tflite"] {
        let (model, mut json) = (Model::open(format!("testdata/{path}")).unwrap(), Vec::new());
        model.dump_json(&mut json).unwrap();
        let again = Model::decode(Model::from_json(json).unwrap().to_bytes().unwrap()).unwrap();
        assert!(!again.attached_files().unwrap().is_empty());
        assert_eq!(model.diff(&again), []);
    }
}

fn float_bits() -> impl Strategy<Value = u32> {
    let special = prop::sample::select(&[0, 1, 0x7F80_0000, 0x7FC0_0000, 0x7F7F_FFFF][..]);
    let magnitude = prop_oneof![any::<u32>(), 0x7F80_0001..=0x7FFF_FFFFu32, special];
    (magnitude, 0..2u32).prop_map(|(magnitude, sign)| magnitude | sign << 31)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_bit_of_a_float_comes_back(bits in float_bits()) {
        let mut file = compiled("{subgraphs: [{tensors: [{quantization: {scale: [1234.5]}}]}]}");
        let at = memchr::memmem::find(&file, &1234.5f32.to_le_bytes()).unwrap();
        file[at..at + 4].copy_from_slice(&bits.to_le_bytes());
        let text = json(&Model::decode(file.clone())?);
        prop_assert_eq!(&compiled(&text), &file);
        prop_assert_eq!(&compiled(&passed_on(&text)), &file);
    }

    #[test]
    fn every_byte_of_a_name_comes_back(stray: Vec<u8>, text in "(?s).{0,8}[\u{10FE7E}-\u{10FF01}]") {
        let name = [&stray, text.as_bytes()].concat();
        let escaped: String = name.iter().map(|byte| format!("\\x{byte:02x}")).collect();
        let file = compiled(&format!("{{description: '{escaped}'}}"));
        prop_assert!(holds(&file, &name));
        prop_assert_eq!(compiled(&passed_on(&json(&Model::decode(file.clone())?))), file);
    }

    #[test]
    fn damaged_text_gives_a_sound_model_or_a_message(
        place: prop::sample::Index,
        byte in prop::sample::select(&b"{}[]\"'\\,:/*-0x\n\xff"[..]),
        cut: bool,
    ) {
        let (mut text, at) = (ADD.as_bytes().to_vec(), place.index(ADD.len()));
        text[at] = byte;
        text.truncate(if cut { at + 1 } else { ADD.len() });
        match Model::from_json(text) {
            Ok(model) => prop_assert!(Model::decode(model.to_bytes()?).is_ok()),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Invalid),
        }
    }
}
