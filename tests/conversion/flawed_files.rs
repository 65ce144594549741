//! Files with a flaw that does not stop a runtime. LiteRT 2.4.1 or TFLite Micro ran each kind.

use std::fs;

use serde_json::{Value as Json, json};
use tflir::report::{FindingKind, Severity, Target};
use tflir::{BufferLayout, Model, Module};

use crate::support::{chain, content, content_as_written, export, from_json, push, to_json};

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("testdata/flawed/{name}.tflite")).unwrap()
}

fn open(name: &str) -> Model {
    Model::decode(file(name)).unwrap()
}

/// The model after each way around: the IR, text and JSON.
fn round_trips(model: &Model) -> [Model; 3] {
    let module = model.import().unwrap();
    let parsed = Module::parse(module.to_text().unwrap()).unwrap();
    [export(&module), export(&parsed), from_json(&to_json(model)).unwrap()]
}

#[track_caller]
fn assert_kept(written: &Json) -> Model {
    let model = from_json(written).unwrap();
    for copy in round_trips(&model) {
        assert_eq!(content(&copy), content(&model));
        assert_eq!(model.diff(&copy), []);
    }
    model
}

#[track_caller]
fn severity_of(model: &Model, micro: bool, kind: FindingKind, words: &str) -> Severity {
    let mut target = Target::default();
    target.micro = micro;
    let findings = model.check(&target);
    let found = findings.iter().find(|found| found.kind == kind && found.message.contains(words));
    found.unwrap_or_else(|| panic!("{findings:?}")).severity
}

fn passes(model: &Model) -> bool {
    !model.check(&Target::default()).iter().any(|finding| finding.is_error())
}

/// A chain with a copy of its subgraph, which nothing calls.
fn with_uncalled_subgraph() -> Json {
    let mut model = chain(1);
    let copy = model["subgraphs"][0].clone();
    push(&mut model["subgraphs"], copy);
    model
}

#[test]
fn metadata_without_its_buffer_is_kept_and_reported() {
    let model = open("metadata_without_its_buffer");
    for copy in round_trips(&model) {
        assert_eq!(content_as_written(&copy), content_as_written(&model));
        assert_eq!(
            to_json(&copy)["metadata"][2],
            json!({ "name": "left_by_a_stripper", "buffer": 6 })
        );
    }
    let words = "\"left_by_a_stripper\" is buffer 6, which does not exist";
    assert_eq!(severity_of(&model, false, FindingKind::Metadata, words), Severity::Warning);
    assert_eq!(model.inspect().metadata[2].name, "left_by_a_stripper");

    let mut without = to_json(&model);
    without["metadata"].as_array_mut().unwrap().pop();
    assert_eq!(model.diff(&from_json(&without).unwrap()).len(), 1);
}

#[cfg(feature = "cli")]
#[test]
fn every_command_reads_metadata_without_its_buffer() {
    for command in [
        "inspect --cost",
        "check",
        "dump",
        "diff testdata/flawed/metadata_without_its_buffer.tflite",
        "weights -o -",
        "graph -o -",
        "embed -o -",
        "import",
        "convert -o -",
        "edit --strip -o -",
    ] {
        crate::support::succeed(".", &format!("{command} -"), &file("metadata_without_its_buffer"));
    }
}

#[test]
fn entries_without_a_buffer_keep_their_places_and_names_that_mean_something() {
    let mut model = chain(1);
    model["metadata"] = json!([
        { "name": "min_runtime_version", "buffer": u32::MAX },
        { "name": "twice", "buffer": 1 },
        { "name": "twice", "buffer": 2 },
        { "name": "OfflineMemoryAllocation", "buffer": 9 },
        { "name": "last", "buffer": 1 },
    ]);
    let read = assert_kept(&model);
    assert_eq!(to_json(&read)["metadata"], model["metadata"]);
    let severities =
        [false, true].map(|micro| severity_of(&read, micro, FindingKind::Metadata, "Offline"));
    assert_eq!(severities, [Severity::Warning, Severity::Error]);
}

#[test]
fn an_entry_without_a_buffer_never_takes_a_new_one_by_chance() {
    let model = open("metadata_without_its_buffer");
    let mut module = model.import().unwrap();
    module.set_metadata("new", b"data".to_vec());
    for grown in [export(&module), model.with_buffers(BufferLayout::Appended)] {
        let grown = to_json(&grown);
        assert_eq!(grown["metadata"][2]["buffer"], grown["buffers"].as_array().unwrap().len());
    }

    module.set_metadata("left_by_a_stripper", b"back".to_vec());
    let repaired = export(&module).inspect().metadata;
    let entries = repaired.iter().filter(|entry| entry.name == "left_by_a_stripper");
    assert_eq!(entries.map(|entry| entry.bytes).collect::<Vec<_>>(), [4]);
}

#[test]
fn an_index_that_names_no_tensor_is_kept_where_a_runtime_ignores_it() {
    for (table, list, indices) in [
        ("/subgraphs/0/operators/0", "intermediates", json!([9, -2])),
        ("/subgraphs/1/operators/0", "inputs", json!([9, 1])),
        ("/subgraphs/1/operators/0", "inputs", json!([0, 9])),
        ("/subgraphs/1/operators/0", "outputs", json!([9])),
        ("/subgraphs/1", "inputs", json!([1, 9])),
        ("/subgraphs/1", "outputs", json!([-5, 2, 9])),
    ] {
        let mut model = with_uncalled_subgraph();
        model.pointer_mut(table).unwrap()[list] = indices.clone();
        let read = assert_kept(&model);
        assert_eq!(to_json(&read).pointer(table).unwrap()[list], indices);
        let words = "is tensor 9, which does not exist";
        let severities =
            [false, true].map(|micro| severity_of(&read, micro, FindingKind::Reference, words));
        assert_eq!(severities, [Severity::Warning, Severity::Error], "{table} {list}");
        assert!(passes(&read), "{table} {list}");

        let absent: Json = serde_json::from_str(&indices.to_string().replace('9', "-1")).unwrap();
        model.pointer_mut(table).unwrap()[list] = absent;
        assert_ne!(read.diff(&from_json(&model).unwrap()), [], "{table} {list}");
    }
}

#[test]
fn an_index_that_names_no_tensor_is_an_error_once_its_subgraph_can_run() {
    let mut model = with_uncalled_subgraph();
    model["subgraphs"][1]["operators"][0]["inputs"] = json!([1, 9]);
    model["signature_defs"] = json!([{ "signature_key": "second", "subgraph_index": 1 }]);
    let model = assert_kept(&model);
    assert_eq!(severity_of(&model, false, FindingKind::Reference, "tensor 9"), Severity::Error);
}

#[test]
fn an_index_that_names_no_tensor_never_names_a_new_one() {
    let mut model = chain(1);
    model["subgraphs"][0]["operators"][0]["intermediates"] = json!([3]);
    let text = from_json(&model).unwrap().import().unwrap().to_text().unwrap();
    let added = "%new = \"tfl.abs\"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>\n return";
    let grown = to_json(&export(&Module::parse(text.replace("return", added)).unwrap()));
    assert_eq!(grown["subgraphs"][0]["operators"][0]["intermediates"], json!([4]));
}

#[test]
fn a_call_of_a_missing_subgraph_is_kept_in_a_subgraph_that_nothing_calls() {
    for (code, table, options) in [
        ("CALL_ONCE", "CallOnceOptions", json!({ "init_subgraph_index": 9 })),
        ("IF", "IfOptions", json!({ "then_subgraph_index": 1, "else_subgraph_index": 9 })),
        ("WHILE", "WhileOptions", json!({ "cond_subgraph_index": -3, "body_subgraph_index": 9 })),
    ] {
        let mut model = with_uncalled_subgraph();
        push(&mut model["operator_codes"], json!({ "builtin_code": code }));
        let call =
            json!({ "opcode_index": 1, "builtin_options_type": table, "builtin_options": options });
        push(&mut model["subgraphs"][1]["operators"], call);
        assert!(passes(&assert_kept(&model)), "{code}");
    }
}

#[test]
fn what_no_runtime_looks_at_does_not_change_the_model() {
    for name in ["data_and_stale_offset", "data_and_valid_offset", "vtable_size_0"] {
        let model = open(name);
        assert_eq!(model.warnings(), []);
        for copy in round_trips(&model) {
            assert_eq!(
                content(&copy),
                content(&export(&open("sound").import().unwrap())),
                "{name}"
            );
        }
    }
}

#[test]
fn data_past_the_end_is_a_warning_unless_a_tensor_needs_it() {
    for name in ["unused_buffer", "metadata", "buffer0", "large_options"] {
        let model = open(&format!("{name}_past_end"));
        assert!(model.warnings()[0].message().starts_with("the file ends before"), "{name}");
        assert_eq!(
            severity_of(&model, false, FindingKind::Buffer, "ends before"),
            Severity::Warning
        );
        round_trips(&model).iter().for_each(|copy| assert_eq!(model.diff(copy), [], "{name}"));
    }
    let error = Model::decode(file("weights_past_end")).unwrap_err().to_string();
    assert!(error.contains("buffer 1: the data ends at byte"), "{error}");
}

#[test]
fn a_model_without_an_identifier_is_one_that_only_micro_runs() {
    let with_identifier = |identifier: &[u8]| {
        let mut bytes = file("sound");
        bytes[4..8].copy_from_slice(identifier);
        Model::decode(bytes)
    };
    let model = with_identifier(&[0; 4]).unwrap();
    assert_eq!(model.diff(&open("sound")), []);
    let severities =
        [false, true].map(|micro| severity_of(&model, micro, FindingKind::Format, "TFL3"));
    assert_eq!(severities, [Severity::Error, Severity::Warning]);
    assert!(passes(&export(&model.import().unwrap())));

    assert!(with_identifier(b"TFL2").unwrap_err().message().contains("not a .tflite model"));
    assert!(Model::decode(vec![0; 64]).unwrap_err().message().contains("not a .tflite model"));
}
