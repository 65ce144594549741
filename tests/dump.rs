//! `tflir dump`: the text of `flatbuffer_to_string`.

use tflir::Model;

fn dump(model: &Model) -> String {
    let mut text = Vec::new();
    model.dump(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn dump_of(name: &str) -> String {
    dump(&Model::open(format!("testdata/models/{name}.tflite")).unwrap())
}

#[test]
#[cfg(feature = "cli")]
fn the_command_prints_the_stored_fields() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_tflir"))
        .args(["dump", "testdata/models/odd_name_not_utf8.tflite"])
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    let expected = r#"{
  version: 3,
  operator_codes: [ {

  } ],
  subgraphs: [ {
    tensors: [ {
      shape: [ 4 ],
      name: "x",
      has_rank: true
    }, {
      shape: [ 4 ],
      buffer: 1,
      name: "caf\xE9 \xFF",
      has_rank: true
    }, {
      shape: [ 4 ],
      name: "y",
      has_rank: true
    } ],
    inputs: [ 0 ],
    outputs: [ 2 ],
    operators: [ {
      inputs: [ 0, 1 ],
      outputs: [ 2 ],
      builtin_options_type: AddOptions,
      builtin_options: {

      }
    } ],
    name: "main"
  } ],
  buffers: [ {

  }, {
    data: [ 0, 0, 0, 0, 0, 0, 128, 63, 0, 0, 0, 64, 0, 0, 64, 64 ]
  } ]
}

"#;
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn floats_have_up_to_six_places() {
    let scales = "[0.0078125, 100, 2.6e-7, -0.5, nan, -inf]";
    let json = format!("{{subgraphs: [{{tensors: [{{quantization: {{scale: {scales}}}}}]}}]}}");
    let text = dump(&Model::from_json(json.as_str()).unwrap());
    assert!(text.contains("scale: [ 0.007812, 100.0, 0.0, -0.5, nan, -inf ]\n"), "{text}");
    assert!(text.contains("shape: [  ],\n"), "{text}");
}

#[test]
fn names_cannot_act_on_a_terminal() {
    let text = dump(&Model::from_json(r#"{description: "\u001b[2J\n\"é😀"}"#).unwrap());
    assert!(text.contains(r#"description: "\u001B[2J\n\"\u00E9\uD83D\uDE00""#), "{text}");
}

#[test]
fn a_tag_without_a_table_stands_alone() {
    assert!(dump_of("odd_options_tag_without_table").contains("_type: AddOptions\n    } ]"));
}

#[test]
fn data_after_the_flatbuffer_shows_as_its_place() {
    let text = dump_of("flex_buffer_offset_large_custom_options");
    assert!(text.contains(",\n    size: 32\n  }"), "{text}");
}
