//! MediaPipe `.task` and `.litertlm` bundles.

mod members;
#[path = "../support/mod.rs"]
mod support;
mod writing;

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tflir::{Error, ErrorKind, Input, Model};
use zip::write::SimpleFileOptions;

const TASK: &str = "testdata/bundles/nested.task";
const LITERTLM: &str = "testdata/bundles/two_models.litertlm";

fn listing(bundle: &Input) -> Vec<String> {
    let line = |member: &tflir::Member| {
        let kind = if member.is_model() { "model" } else { "file" };
        format!("{kind} {} {}", member.name(), member.size())
    };
    bundle.members().unwrap().unwrap().iter().map(line).collect()
}

fn assert_member_is(bundle: &str, member: &str, model: &str) {
    let member = Model::decode(Input::map(bundle).unwrap().member(member).unwrap()).unwrap();
    let model = Model::open(format!("testdata/models/{model}.tflite")).unwrap();
    assert_eq!(member.to_bytes().unwrap(), model.to_bytes().unwrap());
}

fn zip_of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(&content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The test bundle with a field changed in the directory entry of its deflated model.
fn task_with(field: usize, value: &[u8]) -> Input {
    let mut bytes = fs::read(TASK).unwrap();
    let entry = memchr::memmem::rfind(&bytes, b"DEFLATED").unwrap() - 46;
    bytes[entry + field..][..value.len()].copy_from_slice(value);
    bytes.into()
}

fn refusal(bundle: impl Into<Input>) -> Error {
    bundle.into().members().unwrap_err()
}

#[test]
fn a_task_has_stored_deflated_and_nested_members() {
    assert_eq!(
        listing(&Input::map(TASK).unwrap()),
        [
            "model detector.tflite 404",
            "model DEFLATED 420",
            "file labels.txt 8",
            "model hands.task/embedder.tflite 424"
        ]
    );
    assert_member_is(TASK, "detector.tflite", "odd_options_absent");
    assert_member_is(TASK, "DEFLATED", "odd_float_bit_patterns");
    assert_member_is(TASK, "hands.task/embedder.tflite", "odd_name_not_utf8");
}

#[test]
fn the_models_of_a_litertlm_are_named_by_their_type() {
    assert_eq!(
        listing(&Input::map(LITERTLM).unwrap()),
        ["model tf_lite_prefill_decode 404", "model tf_lite_embedder 424", "file tokenizer 4"]
    );
    assert_member_is(LITERTLM, "tf_lite_embedder", "odd_name_not_utf8");
}

#[test]
fn sections_without_a_type_get_distinct_names() {
    let mut bytes = fs::read(LITERTLM).unwrap();
    while let Some(at) = memchr::memmem::find(&bytes, b"model_type") {
        bytes[at] = b'_';
    }
    assert_eq!(listing(&bytes.into())[..2], ["model model 404", "model model.1 424"]);
}

#[test]
fn members_of_one_name_are_all_shown_and_each_can_be_chosen() {
    let files = [("a.tflite", "1"), ("b.tflite", "22"), ("a.tflite.0", "333")];
    let mut bytes = zip_of(files.map(|(name, content)| (name.into(), content.into())));
    while let Some(at) = memchr::memmem::find(&bytes, b"b.tflite") {
        bytes[at] = b'a';
    }
    let bundle = Input::from(bytes);
    assert_eq!(listing(&bundle), ["model a.tflite.0.0 1", "model a.tflite 2", "file a.tflite.0 3"]);
    assert!(bundle.member("a.tflite.0.0").is_ok());
}

#[test]
fn a_model_with_label_files_is_no_bundle() {
    let model = Input::map("testdata/models/odd_label_file_appended.tflite").unwrap();
    assert!(model.members().unwrap().is_none());
    assert!(model.member("labels.txt").unwrap_err().message().contains("not a bundle"));
}

#[test]
fn errors_name_the_bundle_and_the_member() {
    let bundle = Input::from(zip_of([("a.tflite".into(), b"<html> 404".to_vec())])).named("b.task");
    assert_eq!(listing(&bundle), ["model a.tflite 10"]);
    let error = Model::decode(bundle.member("a.tflite").unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("b.task:a.tflite: not a .tflite model"), "{error}");
    let error = bundle.member("c").unwrap_err();
    assert_eq!(error.to_string(), "b.task: the bundle has no member c; its models are a.tflite");
}

#[test]
fn a_member_that_cannot_be_unpacked_does_not_hide_the_others() {
    let (flags, method, checksum, size) = (8, 10, 16, 24);
    for (field, value, reason) in [
        (flags, 1, "encrypted"),
        (method, 12, "not deflated"),
        (checksum, 0, "damaged"),
        (size, 0, "damaged"),
    ] {
        let bundle = task_with(field, &[value]);
        assert!(bundle.member("DEFLATED").unwrap_err().message().contains(reason), "{reason}");
        assert!(bundle.member("detector.tflite").is_ok());
    }
}

#[test]
fn limits_are_named() {
    let nested = (0..5).fold(b"x".to_vec(), |inner, _| zip_of([("in.task".into(), inner)]));
    let many = zip_of((0..5000).map(|index| (index.to_string(), Vec::new())));
    for (bundle, limit) in [
        (nested.into(), "nesting of bundles"),
        (many.into(), "number of entries"),
        (zip_of([("n".repeat(2000), Vec::new())]).into(), "member's name"),
        (task_with(24, &(1u32 << 30).to_le_bytes()), "unpacked size"),
    ] {
        let error = refusal(bundle);
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
    }
}

#[test]
fn a_cut_bundle_is_refused() {
    for path in [TASK, LITERTLM] {
        let bytes = fs::read(path).unwrap();
        let error = refusal(&bytes[..bytes.len() / 2]);
        assert!(error.message().ends_with("is the download complete?"), "{error}");
    }
}

#[test]
fn another_major_version_is_refused() {
    let mut bytes = fs::read(LITERTLM).unwrap();
    bytes[8] = 2;
    assert_eq!(refusal(bytes).kind(), ErrorKind::Unsupported);
}

#[test]
#[cfg(feature = "cli")]
fn a_command_takes_a_member_and_else_lists_them() {
    let dump = |args: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tflir"));
        command.arg("dump").args(args).output().unwrap()
    };
    let refused = dump(&[TASK]);
    assert_eq!(refused.status.code(), Some(1));
    let names = "--member NAME:\n  detector.tflite\n  DEFLATED\n  hands.task/embedder.tflite\n";
    assert!(refused.stdout.is_empty() && refused.stderr.ends_with(names.as_bytes()));

    let member = dump(&[TASK, "--member", "detector.tflite"]);
    assert!(member.status.success());
    assert_eq!(member, dump(&["testdata/models/odd_options_absent.tflite"]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damage_is_never_taken_for_a_failing_disk(
        (path, structure) in prop::sample::select(&[(TASK, usize::MAX), (LITERTLM, 640)][..]),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = fs::read(path)?;
        let structure = structure.min(bytes.len());
        changes.iter().for_each(|(place, byte)| bytes[place.index(structure)] = *byte);
        let read_all = || {
            let members = Input::from(bytes).members()?.unwrap_or_default();
            members.iter().try_for_each(|member| member.input().map(drop))
        };
        prop_assert!(!matches!(read_all().map_err(|error| error.kind()), Err(ErrorKind::Io(_))));
    }
}
