//! What several test files share.

// Each test file is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use std::path::Path;
use std::{env, fs};

use serde_json::{Value as Json, json};
use tflir::Model;

/// Compares `actual` with `testdata/expected/NAME`, or writes it there if `BLESS` is set.
#[track_caller]
pub fn expect(name: &str, actual: &str) {
    let path = Path::new("testdata/expected").join(name);
    if env::var_os("BLESS").is_some() {
        return fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    let line = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    assert!(
        expected == actual,
        "{}:{}: output differs; if it is right, rerun with BLESS=1\nexpected: {:?}\n  actual: {:?}",
        path.display(),
        line + 1,
        expected.lines().nth(line),
        actual.lines().nth(line),
    );
}

pub fn path(model: &str) -> String {
    format!("testdata/models/{model}.tflite")
}

pub fn open(model: &str) -> Model {
    Model::open(path(model)).unwrap()
}

/// Every field of a model, for a test to change.
pub fn to_json(model: &Model) -> Json {
    let mut text = Vec::new();
    model.dump_json(&mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

pub fn from_json(model: &Json) -> tflir::Result<Model> {
    Model::from_json(model.to_string().as_str())
}

/// The JSON of a model that adds a constant to its input `length` times over.
pub fn chain(length: usize) -> Json {
    let tensor = |name: String| json!({ "name": name, "shape": [2] });
    let mut tensors = vec![json!({ "name": "step", "shape": [2], "buffer": 1 })];
    tensors.extend((0..=length).map(|index| tensor(format!("sum{index}"))));
    let operator = |index: usize| json!({ "inputs": [index + 1, 0], "outputs": [index + 2] });
    let step = [1f32, 2.0].map(f32::to_le_bytes).concat();
    json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "ADD" }],
        "subgraphs": [{
            "tensors": tensors,
            "inputs": [1],
            "outputs": [length + 1],
            "operators": (0..length).map(operator).collect::<Json>(),
        }],
        "buffers": [{}, { "data": step }],
    })
}

/// Appends `item` to the JSON array `list`, and gives its index.
pub fn push(list: &mut Json, item: Json) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}

/// What a run of `tflir` left behind.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

#[cfg(feature = "cli")]
pub fn tflir(args: &[&str]) -> Run {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tflir"));
    let output = command.args(args).env_remove("CLICOLOR_FORCE").output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
