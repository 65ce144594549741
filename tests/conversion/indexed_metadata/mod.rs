//! Metadata that names tensors and buffers by index follows every change, or the change is refused.

mod compression;
mod plans;
mod random_plans;

use serde_json::{Value as Json, json};
use tflir::{Model, Module};

use crate::support::{export, from_json, print, push, to_json};

const PLAN: &str = "OfflineMemoryAllocation";
const COMPRESSION: &str = "COMPRESSION_METADATA";

fn case(name: &str) -> Module {
    tflir::read(format!("testdata/edits/{name}.tflite")).unwrap()
}

fn import(model: &Json) -> Module {
    from_json(model).unwrap().import().unwrap()
}

fn text(module: &Module) -> String {
    print(module, |_| {})
}

#[track_caller]
fn edited(module: &Module, changes: &[(&str, &str)]) -> Module {
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old} is not in {text}");
        text.replace(old, new)
    };
    Module::parse(changes.iter().fold(text(module), change)).unwrap()
}

/// The module after the records of its tensors and operators are deleted from its text.
fn without_records(module: &Module) -> Module {
    let mut text = text(module);
    let end_of_functions = |text: &str| text.find("\n}").unwrap();
    while let Some(start) = text[..end_of_functions(&text)].find("fused<") {
        let records = start + "fused".len();
        let end = records + text[records..].find("}>[").unwrap() + "}>".len();
        text.replace_range(records..end, "");
    }
    Module::parse(text).unwrap()
}

#[track_caller]
fn assert_refused(module: &Module, reason: &str) {
    let error = module.export().unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

/// The model, and the one warning that exporting it gives.
#[track_caller]
fn export_warning(module: &Module) -> (Model, String) {
    let (model, warnings) = module.export().unwrap();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    (model, warnings[0].to_string())
}

fn entry(model: &Model, key: &str) -> Option<Vec<u8>> {
    model.import().unwrap().metadata(key).map(|data| data.to_vec())
}

/// The offset of each planned tensor, by name.
fn offsets(model: &Model) -> Json {
    let (data, json) = (entry(model, PLAN).unwrap(), to_json(model));
    let words: Vec<_> = data.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word)).collect();
    let graphs = json["subgraphs"].as_array().unwrap();
    let tensors: Vec<_> = graphs.iter().flat_map(|g| g["tensors"].as_array().unwrap()).collect();
    assert_eq!([words[2] as usize, words.len() - 3], [tensors.len(); 2]);
    let planned = tensors.iter().zip(&words[3..]).filter(|(_, offset)| **offset != -1);
    planned.map(|(tensor, offset)| (tensor["name"].as_str().unwrap_or(""), json!(offset))).collect()
}

fn with_entry(mut model: Json, key: &str, data: Vec<u8>) -> Json {
    let buffer = push(&mut model["buffers"], json!({ "data": data }));
    model["metadata"] = json!([{ "name": key, "buffer": buffer }]);
    model
}

fn with_plan(model: Json, offsets: &[i32]) -> Json {
    let words = [&[0, 1, offsets.len() as i32], offsets].concat();
    with_entry(model, PLAN, words.iter().flat_map(|word| word.to_le_bytes()).collect())
}

#[test]
fn without_an_edit_each_entry_keeps_its_bytes() {
    for (name, key) in [("vela_float_io", PLAN), ("micro_compressed", COMPRESSION)] {
        let module = case(name);
        let original = Model::open(format!("testdata/edits/{name}.tflite")).unwrap();
        for module in [&module, &edited(&module, &[])] {
            let exported = export(module);
            assert_eq!(entry(&exported, key).unwrap(), entry(&original, key).unwrap());
            assert_eq!(original.diff(&exported), []);
        }
    }
}
