//! The promise that text from the first release exports for good.
//!
//! Nothing here can be blessed: each text in `testdata/format-v1*` must give the model beside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tflir::report::Target;
use tflir::{ErrorKind, Input, Model, Module};

use crate::support::{content, export, export_broken, files};

const FOLDER: &str = "testdata/format-v1";

fn frozen_texts() -> Vec<PathBuf> {
    ["", "-ops", "-additions"].map(|suffix| files(&format!("{FOLDER}{suffix}"), "mlir")).concat()
}

/// Both sides go through today's writer, so the layout of a file may change and nothing else.
#[test]
fn each_text_exports_to_the_model_beside_it() {
    for path in frozen_texts() {
        let module = Module::parse(Input::map(&path).unwrap());
        let module = module.unwrap_or_else(|error| panic!("{error}"));
        let expected = Model::open(path.with_extension("tflite")).unwrap().to_bytes().unwrap();
        let expected = Model::decode(expected).unwrap();
        // Only the text of a model that `check` fails may need force.
        let works = expected.require_working(&Target::default()).is_ok();
        let actual = if works { export(&module) } else { export_broken(&module) };
        assert_eq!(expected.diff(&actual), [], "{}", path.display());
        assert!(content(&expected) == content(&actual), "{}", path.display());
        // What follows the flatbuffer is no field.
        let converted = export(&expected.import().unwrap());
        assert!(converted.to_bytes().unwrap() == actual.to_bytes().unwrap(), "{}", path.display());
    }
}

#[test]
fn each_record_occurs_in_some_text() {
    let mut known = BTreeSet::new();
    declared_in(Path::new("src"), &mut known);
    assert!(known.contains("tflir.version"), "the search for records is broken");
    for path in frozen_texts() {
        let text = fs::read_to_string(path).unwrap();
        for word in text.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)) {
            known.remove(word);
        }
    }
    assert!(known.is_empty(), "add a frozen text with {known:?}");
}

/// Collects each string constant below `path` that names a record.
fn declared_in(path: &Path, names: &mut BTreeSet<String>) {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.for_each(|entry| declared_in(&entry.unwrap().path(), names));
    }
    let source = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let values = source.split(": &str = \"").skip(1).filter_map(|rest| rest.split('"').next());
    names.extend(values.filter(|value| value.starts_with("tflir.")).map(str::to_owned));
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    // In the generic form, the version stands after all that it governs.
    for name in ["quantized", "generic"] {
        let text = fs::read_to_string(format!("{FOLDER}/{name}.mlir")).unwrap();
        let newer = text.replace("tflir.format = 1", "tflir.format = 1000");
        let error = Module::parse(newer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains("format version 1000"), "{error}");
    }
}
