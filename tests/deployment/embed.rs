//! `tflir embed`

use std::fs;

use serde_json::json;
use tflir::{Model, Warning};

use crate::support::{chain, expect, from_json, open, path, push};

fn methods(header: &str) -> Vec<&str> {
    header.lines().filter_map(|line| line.split_once("resolver.")?.1.strip_suffix("();")).collect()
}

#[test]
fn the_code_holds_the_very_file() {
    let code = open("odd_options_absent").embed("tiny").unwrap();
    expect("embed.h", &code.header);
    expect("embed.cc", &code.source);
    let digits = code.source.split("0x").skip(1).map(|rest| &rest[..2]).collect::<String>();
    assert_eq!(const_hex::decode(digits).unwrap(), fs::read(path("odd_options_absent")).unwrap());
}

#[test]
fn exactly_the_used_ops_are_registered_each_once() {
    let mut model = chain(2);
    push(&mut model["operator_codes"], json!({ "builtin_code": "MUL" }));
    let newer = push(&mut model["operator_codes"], json!({ "builtin_code": "ADD", "version": 2 }));
    model["subgraphs"][0]["operators"][1]["opcode_index"] = json!(newer);
    let code = from_json(&model).unwrap().embed("m").unwrap();
    assert_eq!(methods(&code.header), ["AddAdd"]);
    assert!(code.header.contains("m_op_count = 1;"));

    let header = open("control_while_nested").embed("m").unwrap().header;
    assert_eq!(methods(&header), ["AddAdd", "AddLess", "AddMul", "AddWhile"]);
}

#[test]
fn what_micro_would_refuse_is_embedded_only_by_force() {
    let mut model = chain(3);
    model["operator_codes"][0] = json!({ "builtin_code": "POW" });
    let model = from_json(&model).unwrap();
    assert_eq!(model.embed("m").unwrap_err().kind(), tflir::ErrorKind::Broken);
    let code = model.with_forced_embedding(true).embed("m").unwrap();
    let messages: Vec<_> = code.warnings.iter().map(Warning::message).collect();
    assert!(matches!(messages[..], [only] if only.ends_with("no kernel for POW (3 times in all)")));
    assert!(methods(&code.header).is_empty() && code.header.contains("//   \"POW\"\n"));
}

#[test]
fn a_custom_op_gets_room_and_its_name_stays_in_a_comment() {
    let mut model = chain(2);
    let custom = json!({ "builtin_code": "CUSTOM", "custom_code": "Mine\n#error \u{202e}\\" });
    model["subgraphs"][0]["operators"][1]["opcode_index"] =
        json!(push(&mut model["operator_codes"], custom));
    let code = from_json(&model).unwrap().embed("m").unwrap();
    assert!(code.header.contains("m_op_count = 2;"));
    assert!(code.header.contains(r#"//   "Mine\n#error \xe2\x80\xae\\""#));
    assert!(code.warnings[0].message().contains("no kernel is registered for the custom op Mine"));
}

#[test]
fn a_failure_leaves_both_old_files() {
    let (folder, model) = (tempfile::tempdir().unwrap(), open("quant_int8_full"));
    let source = folder.path().join("model.cc");
    fs::write(&source, "old").unwrap();
    fs::create_dir(folder.path().join("model.h")).unwrap();
    assert!(model.write_embedded(&source, None).is_err());
    assert!(model.write_embedded(folder.path().join("other.cc"), Some("a b")).is_err());
    assert!(model.write_embedded(folder.path().join("other.h"), None).is_err());
    assert_eq!(fs::read(&source).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn replacing_a_header_from_elsewhere_is_a_warning() {
    let (folder, model) = (tempfile::tempdir().unwrap(), open("quant_int8_full"));
    let source = folder.path().join("model.cc");
    fs::write(folder.path().join("model.h"), "// mine").unwrap();
    assert!(
        model.write_embedded(&source, None).unwrap()[0].message().contains("model.h was replaced")
    );
    assert_eq!(model.write_embedded(&source, None).unwrap(), []);
    assert_eq!(model.diff(&Model::open(&source).unwrap()), []);
}

#[test]
#[cfg(feature = "cli")]
fn the_command_writes_what_diff_finds_equal() {
    use crate::support::{folder_with, succeed};

    let folder = folder_with("quant_int8_full");
    succeed(&folder, "embed model.tflite -o kws-2.cc", b"");
    succeed(&folder, "diff kws-2.cc model.tflite", b"");
    assert!(
        fs::read_to_string(folder.path().join("kws-2.h")).unwrap().contains("kws_2_register_ops")
    );
    let whole = succeed(&folder, "embed model.tflite -o - --name kws", b"");
    succeed(&folder, "diff - model.tflite", &whole);
}
