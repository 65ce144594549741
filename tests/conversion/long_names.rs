//! A model's names in output: never repeated at great length, and never acting on a terminal.

use std::fs;

use serde_json::{Value as Json, json};
use tflir::flexbuffer::Value;

use crate::support::{chain, from_json, push, run_in, succeed};

const LENGTH: usize = 20_000;
const USES: usize = 300;

fn long() -> String {
    "n".repeat(LENGTH)
}

/// Two models that share a long name, and differ at each of its many uses.
fn pair(build: impl Fn(&mut Json, usize)) -> [Vec<u8>; 2] {
    [0, 1].map(|side| {
        let mut model = chain(1);
        build(&mut model, side);
        from_json(&model).unwrap().to_bytes().unwrap()
    })
}

/// Runs each command, and checks that the long name costs no more than a few mentions.
#[track_caller]
fn assert_output_is_bounded([old, new]: [Vec<u8>; 2]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), &old).unwrap();
    fs::write(folder.path().join("new"), &new).unwrap();
    for (line, status) in [
        ("diff old new", 1),
        ("diff new old --json", 1),
        ("inspect new --operators", 0),
        ("inspect new --operators --json", 0),
        ("import new", 0),
        ("import new --lift", 0),
        ("import new --plain", 0),
        ("edit new --outputs sum0 -o cut", 0),
        ("weights new -o weights", 0),
    ] {
        let output = run_in(&folder, line, b"");
        let size = output.stdout.len() + output.stderr.len();
        assert!(size < 8 * LENGTH + 1500 * USES, "{line}: {size} bytes");
        assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
    }
    let text = succeed(&folder, "import new", b"");
    // These models break the rules of their ops, which export warns of.
    let exported = run_in(&folder, "export - -o -", &text).stdout;
    assert_eq!(succeed(&folder, "diff new -", &exported), b"");
}

#[test]
fn a_signature_key_is_not_repeated_for_each_port() {
    assert_output_is_bounded(pair(|model, side| {
        let port = |index| json!({ "name": format!("{side}_{index}"), "tensor_index": 2 });
        let ports: Json = (0..USES).map(port).collect();
        model["signature_defs"] = json!([{ "signature_key": long(), "outputs": ports }]);
    }));
    let file = fs::read("testdata/long-names/long_signature_key.tflite").unwrap();
    let mut other = crate::support::to_json(&tflir::Model::decode(&*file).unwrap());
    other["signature_defs"][0]["inputs"] = json!([]);
    other["signature_defs"][0]["outputs"] = json!([]);
    let differences = tflir::Model::decode(&*file).unwrap().diff(&from_json(&other).unwrap());
    let size: usize = differences.iter().map(|difference| difference.to_string().len()).sum();
    assert!(!differences.is_empty() && size < 8 * file.len(), "{size}");
}

#[test]
fn a_custom_code_is_not_repeated_for_each_operand() {
    assert_output_is_bounded(pair(|model, side| {
        model["operator_codes"][0] = json!({ "builtin_code": "CUSTOM", "custom_code": long() });
        model["subgraphs"][0]["operators"][0]["inputs"] = json!(vec![1; 1 + side * USES]);
    }));
}

#[test]
fn the_key_of_an_option_is_not_repeated_for_each_entry_below_it() {
    assert_output_is_bounded(pair(|model, side| {
        let entries = (0..USES).map(|index| (index.to_string(), Value::int(side as i64)));
        let options = Value::map([(long(), Value::map(entries))]).encode().unwrap();
        model["operator_codes"][0] = json!({ "builtin_code": "CUSTOM", "custom_code": "Op" });
        model["subgraphs"][0]["operators"][0]["custom_options"] = json!(options);
    }));
}

#[test]
fn the_name_of_a_tensor_is_not_repeated_for_each_reader() {
    assert_output_is_bounded(pair(|model, side| {
        model["subgraphs"][0]["tensors"][0]["name"] = json!(long());
        model["subgraphs"][0]["operators"][0]["inputs"] = json!(vec![0; 1 + side * USES]);
    }));
}

#[test]
fn the_name_of_a_subgraph_is_not_repeated_for_each_call_or_output() {
    assert_output_is_bounded(pair(|model, side| {
        let outputs = vec![0; side * USES / 10];
        let named = json!({ "name": long(), "tensors": [{}], "inputs": [0], "outputs": outputs });
        push(&mut model["subgraphs"], named);
        let code = push(&mut model["operator_codes"], json!({ "builtin_code": "CALL_ONCE" }));
        let call = json!({
            "opcode_index": code,
            "builtin_options_type": "CallOnceOptions",
            "builtin_options": { "init_subgraph_index": 1 },
        });
        for _ in 0..USES {
            push(&mut model["subgraphs"][0]["operators"], call.clone());
        }
    }));
}

#[test]
fn json_escapes_control_and_direction_characters() {
    let name = "caf\u{e9}\u{1b}\u{7f}\u{9b}\u{202e}\u{2066}\u{200f}\u{2028}\u{e0041}\\";
    let [old, new] = pair(|model, side| {
        model["subgraphs"][0]["tensors"][1]["name"] = json!(format!("{name}{side}"));
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), old).unwrap();
    for line in ["inspect - --operators --json", "diff old - --json", "dump - --json"] {
        let printed = String::from_utf8(run_in(&folder, line, &new).stdout).unwrap();
        assert!(printed.chars().all(|c| matches!(c, '\n' | ' '..='~' | '\u{e9}')), "{printed}");
        let document: Json = serde_json::from_str(&printed).unwrap();
        assert!(document.to_string().contains(&json!(format!("{name}1")).to_string()), "{line}");
    }
}
