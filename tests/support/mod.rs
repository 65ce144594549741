//! What several test files share.

// Each test file is a crate of its own, and uses only some of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::{Value as Json, json};
use tflir::{ExportOptions, Model, Module, PrintOptions, Warning};

/// Compares `actual` with `testdata/expected/NAME`, or writes it there if `BLESS` is set.
#[track_caller]
pub fn expect(name: &str, actual: &str) {
    let path = Path::new("testdata/expected").join(name);
    if env::var_os("BLESS").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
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

/// Like [`to_json`], without the empty tables, lists and strings that mean the same as absent ones.
pub fn content(model: &Model) -> Json {
    fn without_blanks(value: Json) -> Json {
        let is_blank = |value: &Json| [json!({}), json!([]), json!("")].contains(value);
        match value {
            Json::Array(items) => items.into_iter().map(without_blanks).collect(),
            Json::Object(fields) => {
                let fields = fields.into_iter().map(|(key, value)| (key, without_blanks(value)));
                fields.filter(|(_, value)| !is_blank(value)).collect()
            }
            other => other,
        }
    }
    without_blanks(to_json(model))
}

/// The [`content`] of a file from another writer, which may store a field that has its default.
pub fn content_as_written(model: &Model) -> Json {
    content(&Model::decode(model.to_bytes().unwrap()).unwrap())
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

/// The files in `folder` with this extension, in order. There must be some.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    assert!(!paths.is_empty(), "{folder} has no .{extension} file");
    paths.sort();
    paths
}

/// The model that a module exports to, without a warning.
#[track_caller]
pub fn export(module: &Module) -> Model {
    let (model, warnings) = module.export().unwrap_or_else(|error| panic!("{error}"));
    assert!(warnings.is_empty(), "{warnings:?}");
    model
}

/// Exports a module whatever errors it has.
pub fn force(module: &Module) -> tflir::Result<(Model, Vec<Warning>)> {
    let mut options = ExportOptions::default();
    options.force = true;
    module.export_with(&options)
}

pub fn print(module: &Module, choose: impl FnOnce(&mut PrintOptions)) -> String {
    let (mut text, mut options) = (Vec::new(), PrintOptions::default());
    choose(&mut options);
    module.print(&mut text, &options).unwrap();
    String::from_utf8(text).unwrap()
}

/// Runs `tflir` in `folder` with `stdin`, on arguments that hold no spaces.
#[cfg(feature = "cli")]
pub fn run_in(folder: impl AsRef<Path>, line: &str, stdin: &[u8]) -> std::process::Output {
    use std::io::{Seek, Write};

    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin).and_then(|()| input.rewind()).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tflir"));
    command.current_dir(&folder).args(line.split_whitespace()).stdin(input).output().unwrap()
}

/// The standard output of a run that must succeed and say nothing else.
#[cfg(feature = "cli")]
#[track_caller]
pub fn succeed(folder: impl AsRef<Path>, line: &str, stdin: &[u8]) -> Vec<u8> {
    let output = run_in(folder, line, stdin);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && stderr.is_empty(), "tflir {line}: {stderr}");
    output.stdout
}

/// Checks that a run ends with `status`, gives `reason`, and prints no result.
#[cfg(feature = "cli")]
#[track_caller]
pub fn fail(folder: impl AsRef<Path>, line: &str, stdin: &[u8], status: i32, reason: &str) {
    let output = run_in(folder, line, stdin);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "tflir {line}: {stderr}");
    assert!(stderr.contains(reason) && output.stdout.is_empty(), "tflir {line}: {stderr}");
}

/// A new folder with a copy of `model`, named `model.tflite`.
pub fn folder_with(model: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(path(model), folder.path().join("model.tflite")).unwrap();
    folder
}

/// The model that a module exports to, whatever errors it has, and without any other warning.
#[track_caller]
pub fn export_broken(module: &Module) -> Model {
    let (model, warnings) = force(module).unwrap_or_else(|error| panic!("{error}"));
    assert!(warnings.iter().all(|one| one.kind() == tflir::WarningKind::Rule), "{warnings:?}");
    model
}
