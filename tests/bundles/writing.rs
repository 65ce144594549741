//! Models that go back into their bundles, and zips that move with their models.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use tflir::report::{CheckOptions, FindingKind};
use tflir::{BufferLayout, Input, Model};

use super::{LITERTLM, TASK, task_with};

const TWO_MODELS: &str = "testdata/bundles/two_models.task";

fn member(bundle: impl AsRef<Path>, name: &str) -> Model {
    Model::decode(Input::map(bundle).unwrap().member(name).unwrap()).unwrap()
}

/// The model with a file attached, which makes it `growth` bytes larger, and then some.
fn grown(model: &Model, growth: usize) -> Model {
    let mut module = model.import().unwrap();
    module.attach_files(&[("filler", &vec![7; growth])]).unwrap();
    module.export().unwrap().0
}

pub fn contents(bundle: &Input) -> Vec<(String, Vec<u8>)> {
    let content =
        |one: &tflir::Member| (one.name().to_string(), one.input().unwrap().as_bytes().to_vec());
    bundle.members().unwrap().unwrap().iter().map(content).collect()
}

#[test]
fn each_model_can_be_replaced_and_the_other_members_stay() {
    let folder = tempfile::tempdir().unwrap();
    for (path, alignment) in [(TASK, 64), (TWO_MODELS, 64), (LITERTLM, 16 << 10)] {
        let old = Input::map(path).unwrap();
        let output = folder.path().join(Path::new(path).file_name().unwrap());
        for (position, one) in old.members().unwrap().unwrap().iter().enumerate() {
            if !one.is_model() {
                continue;
            }
            let model = grown(&Model::decode(one.input().unwrap()).unwrap(), 100_000);
            model.write(&output).unwrap();

            let (new, mut expected) = (Input::map(&output).unwrap(), contents(&old));
            expected[position].1 = model.to_bytes().unwrap();
            assert!(contents(&new) == expected, "{path}: {}", one.name());
            let replaced = new.member(one.name()).unwrap();
            let start = replaced.as_bytes().as_ptr().addr() - new.as_bytes().as_ptr().addr();
            assert!(start < new.as_bytes().len() && start % alignment == 0, "{}", one.name());
        }
    }
}

#[test]
fn another_reader_finds_every_member_stored_aligned_and_sound() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.task");
    member(TASK, "detector.tflite").write(&output).unwrap();
    let mut archive = zip::ZipArchive::new(fs::File::open(output).unwrap()).unwrap();
    assert_eq!(archive.len(), zip::ZipArchive::new(fs::File::open(TASK).unwrap()).unwrap().len());
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        assert_eq!(file.compression(), zip::CompressionMethod::Stored);
        assert!(file.is_dir() || file.data_start().unwrap().is_multiple_of(64));
        // Reading to the end tests the checksum.
        file.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn two_members_can_be_saved_into_their_file_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.task");
    fs::copy(TWO_MODELS, &path).unwrap();
    let names = ["first.tflite", "second.tflite"];
    let models =
        names.map(|name| grown(&member(&path, name), 1).with_buffers(BufferLayout::Inline));
    models.iter().for_each(|model| model.write(&path).unwrap());
    for name in names {
        assert_eq!(member(&path, name).attached_files().unwrap().len(), 1, "{name}");
    }
}

#[test]
fn a_bundle_is_never_lost_to_one_model_or_to_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.task");
    fs::copy(TWO_MODELS, &path).unwrap();
    let encrypted = Model::decode(task_with(8, &[1]).member("detector.tflite").unwrap()).unwrap();
    for (model, reason) in [
        (crate::support::open("quant_int8_full"), "would replace this whole bundle"),
        (member(LITERTLM, "tf_lite_embedder"), "another kind of bundle"),
        (encrypted, "member DEFLATED: it is encrypted"),
    ] {
        let error = model.write(&path).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert!(Input::map(&path).unwrap().member("first.tflite").unwrap().write(&path).is_err());
    assert!(fs::read(path).unwrap() == fs::read(TWO_MODELS).unwrap());
}

#[test]
fn a_model_with_the_name_of_a_bundle_can_keep_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("web.task");
    fs::copy(crate::support::path("quant_int8_full"), &path).unwrap();
    Model::open(&path).unwrap().write(&path).unwrap();
    assert!(Input::map(path).unwrap().members().unwrap().is_none());
}

#[test]
#[cfg(feature = "cli")]
fn every_command_that_writes_a_model_writes_its_bundle() {
    use crate::support::{folder_with, run_in, succeed};

    let folder = folder_with("quant_int8_full");
    let path = folder.path().join("b.task");
    for command in
        ["edit b.task --strip", "convert b.task", "join model.tflite b.task --side-by-side"]
    {
        fs::copy(TWO_MODELS, &path).unwrap();
        let line = |output| format!("{command} --member first.tflite -o {output}");
        let alone = run_in(&folder, &line("-"), b"").stdout;
        assert!(run_in(&folder, &line("b.task"), b"").status.success(), "{command}");
        let mut expected = contents(&Input::map(TWO_MODELS).unwrap());
        expected[0].1 = alone;
        assert!(contents(&Input::map(&path).unwrap()) == expected, "{command}");
        succeed(&folder, "check b.task", b"");
    }
}

#[test]
fn check_fails_a_bundle_that_mediapipe_refuses_until_it_is_written_anew() {
    const DEFLATED: &str = "testdata/bundles/deflated.task";
    let errors = |model: &Model, options: &CheckOptions| {
        let findings = model.check_with(options).into_iter();
        findings.filter(|found| found.is_error() && found.kind == FindingKind::Bundle).count()
    };
    let name = &contents(&Input::map(DEFLATED).unwrap())[0].0;
    let mut options = CheckOptions::default();
    assert_eq!(errors(&member(DEFLATED, name), &options), 1);
    // One compressed member makes MediaPipe refuse the stored ones too.
    assert_eq!(errors(&member(TASK, "detector.tflite"), &options), 1);

    let folder = tempfile::tempdir().unwrap();
    let [stored, archive] = ["b.task", "models.zip"].map(|name| folder.path().join(name));
    member(DEFLATED, name).import().unwrap().write(&stored).unwrap();
    assert_eq!(errors(&member(stored, name), &options), 0);
    fs::copy(DEFLATED, &archive).unwrap();
    assert_eq!(errors(&member(archive, name), &options), 0);
    options.allow.push(FindingKind::Bundle);
    assert_eq!(errors(&member(DEFLATED, name), &options), 0);
}

#[test]
fn the_offsets_of_a_zip64_follow_an_edit() {
    let old = Model::open("testdata/bundles/zip64_labels.tflite").unwrap();
    let mut module = old.import().unwrap();
    module.strip().unwrap();
    let parsed = tflir::Module::parse(module.to_text().unwrap()).unwrap();
    for module in [module, parsed] {
        let bytes = module.export().unwrap().0.to_bytes().unwrap();
        let new = Model::decode(&*bytes).unwrap();
        assert_eq!(new.attached_files().unwrap(), old.attached_files().unwrap());

        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert_eq!(archive.offset(), 0, "the reader had to correct the offsets");
        let labels = std::io::read_to_string(archive.by_name("labels.txt").unwrap()).unwrap();
        assert_eq!(labels, "cat\ndog\nfox\nowl\n");
    }
}
