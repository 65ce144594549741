//! `tflir metadata`, `edit --set-metadata` and `--attach`, and what `inspect` and `check` add.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value as Json, json};
use tflir::report::{FindingKind, Target};
use tflir::{ErrorKind, Input, Model, Module, Warning};
use zip::write::SimpleFileOptions;

use crate::support::{chain, export, force, from_json, open};

const CARD: &str = include_str!("../../testdata/metadata/classifier.json");
const LABELS: (&str, &[u8]) = ("labels.txt", b"cat\ndog\n");

fn bare() -> Module {
    from_json(&chain(2)).unwrap().import().unwrap()
}

/// The model as it reads back from its file.
fn stored(module: &Module) -> Model {
    Model::decode(export(module).to_bytes().unwrap()).unwrap()
}

/// The message with which export refuses the module.
#[track_caller]
fn refusal(module: &Module) -> String {
    let error = module.export().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Broken);
    error.message().to_owned()
}

fn classifier() -> Module {
    let mut module = bare();
    assert_eq!(module.set_metadata_json(CARD, &[LABELS]).unwrap(), []);
    module
}

fn card_with(pointer: &str, value: Json) -> String {
    let mut card: Json = serde_json::from_str(CARD).unwrap();
    *card.pointer_mut(pointer).unwrap() = value;
    card.to_string()
}

fn messages(warnings: &[Warning]) -> Vec<&str> {
    warnings.iter().map(Warning::message).collect()
}

fn findings(model: &Model) -> Vec<String> {
    let findings = model.check(&Target::default()).into_iter();
    findings.filter(|finding| finding.kind == FindingKind::Metadata).map(|f| f.message).collect()
}

fn with_zip_of(names: &[&str]) -> Model {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(b"content").unwrap();
    }
    let model = export(&bare()).to_bytes().unwrap();
    Model::decode([model, writer.finish().unwrap().into_inner()].concat()).unwrap()
}

#[test]
fn what_is_set_comes_back() {
    let model = stored(&classifier());
    assert_eq!(model.metadata_json().unwrap(), Some((CARD.to_owned(), Vec::new())));
    assert_eq!(model.attached_files().unwrap(), [(LABELS.0.into(), LABELS.1.to_vec())]);
    assert!(findings(&model).is_empty());
    assert_eq!(stored(&bare()).metadata_json().unwrap(), None);
}

#[test]
fn a_card_as_windows_saves_it_gives_the_same_model() {
    let mut module = bare();
    module.set_metadata_json(format!("\u{feff}{}", CARD.replace('\n', "\r\n")), &[LABELS]).unwrap();
    assert_eq!(stored(&module).diff(&stored(&classifier())), []);
}

#[test]
fn the_parser_version_is_filled_in_where_the_first_will_not_do() {
    let mut module = bare();
    module.set_metadata_json(card_with("/min_parser_version", Json::Null), &[LABELS]).unwrap();
    assert_eq!(stored(&module).metadata_json().unwrap().unwrap().0, CARD);
}

#[test]
fn a_float_that_six_places_would_change_is_printed_in_full() {
    let std = "/subgraph_metadata/0/input_tensor_metadata/0/process_units/0/options/std/0";
    let mut module = bare();
    module.set_metadata_json(card_with(std, json!(0.003921569)), &[LABELS]).unwrap();
    let (text, warnings) = stored(&module).metadata_json().unwrap().unwrap();
    assert!(text.contains("0.003921569\n") && warnings.is_empty());
    let (text, warnings) = stored(&module).exact_metadata_json().unwrap().unwrap();
    assert!(text.contains("[0.003921569]") && warnings.is_empty());
}

#[test]
fn each_misfit_stops_the_edit_and_is_a_warning_of_check() {
    let input = "input_tensor_metadata/0";
    let options = format!("{input}/process_units/0/options");
    let image = |properties| json!({ "content_properties_type": "ImageProperties", "content_properties": properties });
    let size = json!({ "default_size": { "width": 2, "height": 8 } });
    for (pointer, value, expected) in [
        (format!("{input}/dimension_names"), json!(["a", "b"]), "2 names of dimensions"),
        (format!("{options}/mean"), json!([1, 2, 3]), "input 0 3 means, and its shape is [2]"),
        (format!("{options}/std"), json!([0]), "a deviation of 0"),
        (format!("{input}/content"), image(json!({ "color_space": "RGB" })), "RGB pixels"),
        (format!("{input}/content"), image(size), "a size of 2 x 8"),
        ("output_tensor_metadata/0/name".into(), json!("x"), "puts \"scores\" in a group"),
        ("output_tensor_metadata/0/associated_files/0/name".into(), json!("x"), "not attached"),
    ] {
        let mut module = classifier();
        let card = card_with(&format!("/subgraph_metadata/0/{pointer}"), value);
        module.set_metadata_json(card, &[]).unwrap();
        assert!(refusal(&module).contains(expected), "{}", refusal(&module));
        let (model, warnings) = force(&module).unwrap();
        assert_eq!(findings(&model), messages(&warnings));
    }
}

#[test]
fn labels_need_a_named_output() {
    let output = json!({ "associated_files": [{ "name": "labels.txt", "type": 2 }] });
    let card = card_with("/subgraph_metadata/0", json!({ "output_tensor_metadata": [output] }));
    let mut module = bare();
    module.set_metadata_json(card, &[LABELS]).unwrap();
    assert!(refusal(&module).contains("output 0 labels and no name"));
}

#[test]
fn labels_are_stored_alike_however_they_were_saved() {
    let text = "\u{feff}cat\r\ndog\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for saved in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let mut module = classifier();
        module.attach_files(&[("labels.txt", &saved)]).unwrap();
        assert_eq!(stored(&module).attached_files().unwrap()[0].1, LABELS.1);
    }
    // Without a byte order mark nothing tells the encoding.
    let mut module = classifier();
    module.attach_files(&[("labels.txt", &utf16(u16::to_le_bytes)[2..])]).unwrap();
    assert!(refusal(&module).contains("not UTF-8"));
}

#[test]
fn what_mediapipe_refuses_is_flagged_and_is_not_written() {
    for (name, reason) in [
        ("card_without_normalization", "no normalization for its floats"),
        ("card_channels_first", "not [1, height, width, 3 or 4]"),
        ("card_without_inputs", "describes no input"),
    ] {
        let model = Model::open(format!("testdata/metadata/{name}.tflite")).unwrap();
        assert!(findings(&model).concat().contains(reason), "{name}: {:?}", findings(&model));
        // The model's own fault blocks no edit.
        let mut module = model.import().unwrap();
        module.strip().unwrap();
        export(&module);
        module.set_metadata_json(model.metadata_json().unwrap().unwrap().0, &[]).unwrap();
        assert!(refusal(&module).contains(reason), "{name}");
    }
}

#[test]
fn descriptions_follow_outputs_that_were_swapped_in_text_or_export_refuses() {
    let unrecorded = Input::map("testdata/metadata/outputs_swapped.mlir").unwrap();
    assert!(refusal(&Module::parse(unrecorded).unwrap()).contains("which is output 1"));

    let mut module = classifier();
    module.add_outputs(&["sum1"]).unwrap();
    let text = stored(&module).import().unwrap().to_text().unwrap();
    let swapped = text.replace("return %2, %1", "return %1, %2").replace("sum2,sum1", "sum1,sum2");
    let model = stored(&Module::parse(swapped).unwrap());
    let outputs = model.inspect().card.unwrap().outputs;
    let outputs: Vec<_> = outputs.iter().map(|it| (it.name.to_string(), it.labels.len())).collect();
    assert_eq!(outputs, [("sum1".to_owned(), 0), ("scores".to_owned(), 1)]);
}

#[test]
fn check_finds_other_outputs_and_damage() {
    let model = Model::open("testdata/metadata/metadata_for_other_outputs.tflite").unwrap();
    assert_eq!(findings(&model), ["TFLITE_METADATA describes 4 outputs, and there is 1"]);
    let mut module = bare();
    module.set_metadata("TFLITE_METADATA", b"not a card".to_vec());
    let (model, _) = force(&module).unwrap();
    assert!(findings(&model)[0].contains("cannot be read") && model.metadata_json().is_err());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let two_outputs = card_with("/subgraph_metadata/0/output_tensor_metadata", json!([{}, {}]));
    let new: (&str, &[u8]) = ("new.txt", b"");
    for (card, files, reason) in [
        (&two_outputs[..], &[new][..], "describes 2 outputs, and there is 1"),
        (r#"{ "nmae": "x" }"#, &[new], "no field `nmae`"),
        ("{}", &[new, new], "two of the files"),
        ("{}", &[("../up.txt", b"")], "could lead out"),
    ] {
        let mut module = classifier();
        let error = module.set_metadata_json(card, files).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
        assert_eq!(stored(&module).to_bytes().unwrap(), stored(&classifier()).to_bytes().unwrap());
    }
}

#[test]
fn attaching_keeps_other_files_and_replaces_a_namesake() {
    let mut module = open("odd_label_file_appended").import().unwrap();
    assert_eq!(module.attach_files(&[("vocab.txt", b"a")]).unwrap(), []);
    module.attach_files(&[("vocab.txt", b"b")]).unwrap();
    let old = open("odd_label_file_appended").attached_files().unwrap().remove(0);
    assert_eq!(stored(&module).attached_files().unwrap(), [old, ("vocab.txt".into(), b"b".into())]);

    let mut module = classifier();
    module.attach_files(&[("labels.txt", b"a\nb\nc")]).unwrap();
    assert!(refusal(&module).contains("output 0 the 3 labels in \"labels.txt\""));
}

#[test]
fn bytes_after_the_model_are_never_dropped_for_a_zip() {
    let model = export(&bare()).to_bytes().unwrap();
    let mut module = Model::decode([&model[..], b"signed"].concat()).unwrap().import().unwrap();
    module.attach_files(&[LABELS]).unwrap();
    let mut module = stored(&module).import().unwrap();
    module.attach_files(&[("more.txt", b"")]).unwrap();
    assert_eq!(stored(&module).attached_files().unwrap().len(), 2);
    assert!(memchr::memmem::find(&export(&module).to_bytes().unwrap(), b"signedPK").is_some());
}

#[test]
fn a_cut_names_the_labels_that_it_leaves_behind() {
    let warnings = classifier().cut(&[], &["sum1"]).unwrap();
    assert!(messages(&warnings).iter().any(|message| message.contains("\"labels.txt\" belonged")));

    let mut undescribed = bare();
    undescribed.attach_files(&[LABELS]).unwrap();
    assert_eq!(undescribed.add_outputs(&["sum1"]).unwrap(), []);
    let warnings = undescribed.cut(&[], &["sum1"]).unwrap();
    assert!(warnings[0].message().contains("\"labels.txt\" may hold the labels"));
}

#[test]
fn extraction_stays_inside_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("inner");
    let absolute = outer.path().join("absolute").display().to_string();
    for name in ["../up", "a/../../up", &absolute, r"..\up", "C:up", "fine/below"] {
        assert!(with_zip_of(&["fine", name]).extract_files(&folder).is_err(), "{name}");
        assert_eq!(fs::read_dir(&outer).unwrap().count(), 0, "{name}");
    }
    let paths = with_zip_of(&["a", "b/c"]).extract_files(&folder).unwrap();
    assert_eq!(paths, [folder.join("a"), folder.join("b/c")]);
    assert_eq!(fs::read(&paths[1]).unwrap(), b"content");
}

#[test]
fn extraction_replaces_no_other_content() {
    let (folder, model) = (tempfile::tempdir().unwrap(), with_zip_of(&["a", "b"]));
    let [a, b] = ["a", "b"].map(|name| folder.path().join(name));
    fs::write(&b, "mine").unwrap();
    assert!(model.extract_files(&folder).unwrap_err().message().contains("other content"));
    assert!(!a.exists() && fs::read(&b).unwrap() == b"mine");
    fs::write(&b, "content").unwrap();
    assert_eq!(model.extract_files(&folder).unwrap(), [a, b]);
}

#[test]
#[cfg(unix)]
fn extraction_follows_no_link() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(&elsewhere, folder.path().join("folder")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("x"), folder.path().join("file")).unwrap();
    for name in ["folder/x", "file"] {
        let error = with_zip_of(&[name]).extract_files(&folder).unwrap_err();
        assert!(error.message().contains("links are not followed"), "{error}");
    }
    assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 0);
}

#[test]
#[cfg(feature = "cli")]
fn the_commands_carry_metadata_from_model_to_model() {
    use crate::support::{expect, fail, succeed};

    let folder = tempfile::tempdir().unwrap();
    export(&bare()).write(folder.path().join("bare.tflite")).unwrap();
    export(&classifier()).write(folder.path().join("old.tflite")).unwrap();
    fail(&folder, "metadata bare.tflite", b"", 1, "has no TFLITE_METADATA");

    let card = succeed(&folder, "metadata old.tflite --extract files", b"");
    let edit = "edit bare.tflite -o new.tflite --set-metadata - --attach files/labels.txt";
    succeed(&folder, edit, &card);
    succeed(&folder, "diff old.tflite new.tflite", b"");
    let summary = succeed(&folder, "inspect new.tflite", b"");
    expect("inspect_card.txt", &String::from_utf8(summary).unwrap());

    let line = "inspect testdata/metadata/metadata_with_normalization.tflite --json";
    let report: Json = serde_json::from_slice(&succeed(".", line, b"")).unwrap();
    let normalization = &report["models"][0]["card"]["inputs"][0]["normalization"];
    assert_eq!(*normalization, json!({ "mean": [127.5], "std": [127.5] }));
}
