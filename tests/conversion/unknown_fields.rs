//! A model of a newer schema can be looked at, and nothing that can be written is made of it.

use std::fs;

use flatbuffers::FlatBufferBuilder;
use tflir::report::{Change, FindingKind, Target};
use tflir::{BufferLayout, ErrorKind, Model, WarningKind};

const CASES: [(&str, &str); 2] = [
    ("unknown_field", "table AddOptions has a field in slot 5"),
    ("unknown_options_table", "union BuiltinOptions has tag 250"),
];

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("testdata/newer-schema/{name}.tflite")).unwrap()
}

/// A model whose root has a string in each of `slots`, which the schema lacks.
fn with_new_strings(slots: std::ops::Range<u16>, text: &str) -> Model {
    let mut builder = FlatBufferBuilder::new();
    let text = builder.create_string(text);
    let root = builder.start_table();
    slots.for_each(|slot| builder.push_slot_always(4 + 2 * slot, text));
    let root = builder.end_table(root);
    builder.finish(root, Some("TFL3"));
    Model::decode_lenient(builder.finished_data()).unwrap()
}

#[test]
fn the_part_is_named_and_the_rest_is_read() {
    for (name, part) in CASES {
        let model = Model::decode_lenient(file(name)).unwrap();
        let [warning] = &model.warnings()[..] else { panic!("{:?}", model.warnings()) };
        assert!(warning.kind() == WarningKind::UnknownField && warning.message().contains(part));
        assert_eq!(model.inspect().ops[0].name, "ADD");
        assert!(model.cost().is_ok() && model.weights().is_ok());

        let findings = model.check(&Target::default());
        assert!(!findings.iter().any(|finding| finding.is_error()), "{findings:?}");
        let finding = findings.iter().find(|finding| finding.kind == FindingKind::UnknownField);
        assert!(finding.unwrap().message.contains(part));

        let embedded = Model::decode_lenient(model.embed("m").unwrap().source).unwrap();
        assert_eq!(model.diff(&embedded), [], "the array holds the very bytes");
    }
}

#[test]
fn no_way_leads_to_a_model_without_the_part() {
    for (name, part) in CASES {
        let model = Model::decode_lenient(file(name)).unwrap();
        let moved = model.clone().with_buffers(BufferLayout::Appended);
        for error in [
            model.to_bytes().unwrap_err(),
            model.import().unwrap_err(),
            moved.to_bytes().unwrap_err(),
            moved.import().unwrap_err(),
            moved.embed("m").unwrap_err(),
        ] {
            assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(part));
        }
        let mut json = Vec::new();
        model.dump_json(&mut json).unwrap();
        assert!(String::from_utf8_lossy(&json).contains(part));
        assert_eq!(Model::from_json(json).unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_lenient_read_of_a_known_schema_is_an_ordinary_model() {
    let model = Model::decode_lenient(file("new_quant_spec")).unwrap();
    assert!(model.warnings().is_empty() && model.import().is_ok() && model.to_bytes().is_ok());
}

#[test]
fn models_that_differ_only_in_an_unknown_field_are_not_called_equal() {
    let differences = with_new_strings(40..41, "old").diff(&with_new_strings(40..41, "new"));
    let changes: Vec<_> = differences.iter().map(|difference| difference.change).collect();
    assert_eq!(changes, [Change::Unknown; 2], "and the strings are no trailer");
    assert!(differences[0].message.contains("Model has a field in slot 40"));
}

#[test]
fn each_unknown_field_is_named_until_there_are_too_many() {
    assert_eq!(with_new_strings(40..48, "").warnings().len(), 8);
    let warnings = with_new_strings(40..90, "").warnings();
    assert!(warnings.len() == 9 && warnings[8].message().contains("further parts"));
}

#[cfg(feature = "cli")]
#[test]
fn commands_that_look_warn_and_commands_that_write_refuse() {
    use crate::support::{fail, run_in};

    for (name, part) in CASES {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("m.tflite"), file(name)).unwrap();
        for command in [
            "inspect --operators --cost",
            "inspect --json",
            "check",
            "dump",
            "dump --json",
            "diff m.tflite",
            "weights -o -",
            "graph -o -",
            "embed -o -",
        ] {
            let output = run_in(&folder, &format!("{command} m.tflite"), b"");
            let said = if command == "check" { &output.stdout } else { &output.stderr };
            let said = String::from_utf8_lossy(said);
            assert!(output.status.success(), "{command}: {said}");
            assert!(said.contains(&format!("warning: m.tflite: {part}")), "{command}: {said}");
        }
        fail(&folder, "metadata m.tflite", b"", 1, "it has no TFLITE_METADATA");
        for command in ["convert", "import", "edit --strip"] {
            fail(&folder, &format!("{command} m.tflite -o out"), b"", 1, part);
            assert!(!folder.path().join("out").exists());
        }
    }
}
