//! `tflir embed`

use std::fs;

use serde_json::json;
use tflir::{BufferLayout, Model, Warning};

use crate::support::{chain, expect, export, folder_with, from_json, open, path, push, to_json};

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
fn only_files_of_our_own_are_replaced() {
    let (folder, model) = (tempfile::tempdir().unwrap(), open("quant_int8_full"));
    let [source, header] = ["main.cc", "main.h"].map(|name| folder.path().join(name));
    fs::write(&header, "// mine").unwrap();
    let error = model.write_embedded(&source, None).unwrap_err();
    assert!(error.to_string().contains("main.h: the header needs this name"), "{error}");
    assert!(!source.exists() && fs::read(&header).unwrap() == b"// mine");

    fs::rename(&header, &source).unwrap();
    let error = model.write_embedded(&source, None).unwrap_err();
    assert!(error.to_string().contains("main.cc: `tflir embed` did not write"), "{error}");
    assert!(!header.exists() && fs::read(&source).unwrap() == b"// mine");
    fs::remove_file(&source).unwrap();

    // The first line of release 0.1.0, as an editor on Windows saves it.
    let released =
        "\u{feff}// Written by `tflir embed`. Run that again instead of editing this file.\r\n";
    fs::write(&header, released).unwrap();
    for _ in 0..2 {
        assert_eq!(model.write_embedded(&source, None).unwrap(), []);
    }
    assert_eq!(model.diff(&Model::open(&source).unwrap()), []);
}

#[test]
fn source_that_holds_the_model_is_replaced_only_if_it_is_our_own() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("firmware.cc");
    let code = open("quant_int8_full").embed("m").unwrap().source;
    for (text, is_own) in [(format!("int main() {{}}\n{code}"), false), (code, true)] {
        fs::write(&source, text).unwrap();
        assert_eq!(Model::open(&source).unwrap().write_embedded(&source, None).is_ok(), is_own);
    }
}

#[test]
fn appended_weights_go_into_the_flatbuffer() {
    let inline = open("quant_int8_full");
    let appended = inline.clone().with_buffers(BufferLayout::Appended);
    for model in [Model::decode(appended.to_bytes().unwrap()).unwrap(), appended] {
        let embedded = Model::decode(model.embed("m").unwrap().source).unwrap();
        assert_eq!(
            to_json(&embedded)["buffers"],
            to_json(&export(&inline.import().unwrap()))["buffers"]
        );
    }
}

#[test]
fn external_weights_go_into_the_flatbuffer() {
    let folder = folder_with("format_external_buffer");
    let embed = || Model::open(folder.path().join("model.tflite")).unwrap().embed("m");
    assert!(embed().unwrap_err().message().contains("\"weights.bin\" is not in the folder"));
    let file: Vec<u8> = (0..80).collect();
    fs::write(folder.path().join("weights.bin"), &file[..79]).unwrap();
    assert!(embed().unwrap_err().message().contains("no 16 bytes at byte 64"));

    fs::write(folder.path().join("weights.bin"), &file).unwrap();
    let embedded = to_json(&Model::decode(embed().unwrap().source).unwrap());
    let weights = &embedded["subgraphs"][0]["tensors"][1];
    assert_eq!(
        embedded["buffers"][weights["buffer"].as_u64().unwrap() as usize]["data"],
        json!(file[64..])
    );
    assert!(weights["external_buffer"].is_null() && embedded["external_buffers"].is_null());
}

#[test]
fn external_weights_are_taken_only_from_the_folder_of_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("inner/model.tflite");
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(folder.path().join("weights.bin"), [0; 80]).unwrap();
    let mut model = to_json(&open("format_external_buffer"));
    model["external_buffer_groups"][0]["name"] = json!("../weights.bin");
    from_json(&model).unwrap().write(&path).unwrap();
    assert!(
        Model::open(path).unwrap().embed("m").unwrap_err().message().contains("not in the folder")
    );
}

#[test]
fn the_header_counts_each_resource_variable_once() {
    let handle = |name| {
        format!(
            r#""tfl.var_handle"() {{container = "", shared_name = "{name}"}} : () -> tensor<!tf_type.resource>"#
        )
    };
    let [a, b] = ["a", "b"].map(handle);
    let text = format!(
        "func.func @main() {{\n%0 = {a}\n%1 = {b}\nreturn\n}}\n\
         func.func private @other() {{\n%0 = {a}\nreturn\n}}"
    );
    let (model, _) = tflir::Module::parse(text).unwrap().export().unwrap();
    assert!(model.embed("m").unwrap().header.contains("int m_resource_variable_count = 2;"));
}

#[test]
#[cfg(feature = "cli")]
fn the_command_writes_what_diff_finds_equal() {
    use crate::support::succeed;

    let folder = folder_with("quant_int8_full");
    succeed(&folder, "embed model.tflite -o kws-2.cc", b"");
    succeed(&folder, "diff kws-2.cc model.tflite", b"");
    assert!(
        fs::read_to_string(folder.path().join("kws-2.h")).unwrap().contains("kws_2_register_ops")
    );
    let whole = succeed(&folder, "embed model.tflite -o - --name kws", b"");
    succeed(&folder, "diff - model.tflite", &whole);
}
