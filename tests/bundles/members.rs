//! `tflir edit --set-member`

use std::fs;
use std::io::Read;

use tflir::{Bundle, ErrorKind, Input, Model, Samples};

use super::writing::contents;
use super::{LITERTLM, TASK};
use crate::support::{folder_with, path};

fn with(bundle: impl Into<Input>, members: &[(&str, &[u8])]) -> tflir::Result<Input> {
    let (mut bundle, mut bytes) = (Bundle::new(bundle)?, Vec::new());
    for &(name, content) in members {
        bundle.set_member(name, content)?;
    }
    bundle.write_to(&mut bytes)?;
    Ok(bytes.into())
}

fn model() -> Vec<u8> {
    fs::read(path("quant_int8_full")).unwrap()
}

#[test]
fn every_model_is_replaced_at_once_and_new_members_follow() {
    for (bundle, names, alignment) in [
        (TASK, ["new.tflite", "folder/notes"], 64),
        (LITERTLM, ["tf_lite_aux", "tf_lite_aux.weights"], 16 << 10),
    ] {
        let (old, model) = (Input::map(bundle).unwrap(), model());
        let mut expected = contents(&old);
        let models = expected.iter_mut().filter(|(_, content)| content.get(4..8) == Some(b"TFL3"));
        let mut changes: Vec<_> = models
            .map(|member| {
                member.1 = model.clone();
                member.clone()
            })
            .collect();
        let added = [(names[0].to_owned(), model), (names[1].to_owned(), b"seven".to_vec())];
        changes.extend(added.clone());
        expected.extend(added);

        let changes: Vec<_> = changes.iter().map(|(name, content)| (&**name, &**content)).collect();
        let new = with(old, &changes).unwrap();
        assert!(contents(&new) == expected, "{bundle}");
        for member in new.members().unwrap().unwrap() {
            let start =
                member.input().unwrap().as_bytes().as_ptr().addr() - new.as_bytes().as_ptr().addr();
            assert!(start % alignment == 0 || member.size() == 0, "{}", member.name());
        }
    }
}

#[test]
fn a_nested_bundle_gains_a_member_or_is_replaced_whole() {
    let old = Input::map(TASK).unwrap();
    let names =
        |bundle: &Input| contents(bundle).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    let nested = names(&old)
        .iter()
        .find_map(|name| Some(format!("{}.task", name.split_once(".task/")?.0)))
        .unwrap();
    let (notes, other) =
        (format!("{nested}/notes"), fs::read("testdata/bundles/two_models.task").unwrap());

    let gained = with(old.clone(), &[(&notes, b"seven")]).unwrap();
    assert_eq!(gained.member(&notes).unwrap().as_bytes(), b"seven");
    let replaced = names(&with(gained, &[(&nested, &other)]).unwrap());
    assert!(replaced.contains(&format!("{nested}/first.tflite")) && !replaced.contains(&notes));

    let twice = with(old.clone(), &[(&notes, b"seven"), (&nested, &other)]).unwrap_err();
    assert!(twice.message().contains("set twice"), "{twice}");
    for content in [&b"seven"[..], &model()] {
        let error = with(old.clone(), &[(&nested, content)]).unwrap_err();
        assert!(error.message().contains("no bundle"), "{error}");
    }
}

#[test]
fn a_tokenizer_in_json_is_packed_as_the_runtime_reads_it() {
    const JSON: &[u8] = br#"{"version": "1.0"}"#;
    let new = with(Input::map(LITERTLM).unwrap(), &[("tokenizer", JSON)]).unwrap();
    let stored = new.member("tokenizer").unwrap();
    let (size, packed) = stored.as_bytes().split_at(8);
    let mut json = Vec::new();
    flate2::read::ZlibDecoder::new(packed).read_to_end(&mut json).unwrap();
    assert_eq!((size, &*json), (&(JSON.len() as u64).to_le_bytes()[..], JSON));
    let again = with(new.clone(), &[("tokenizer", stored.as_bytes())]).unwrap();
    assert!(again.as_bytes() == new.as_bytes());
}

#[test]
fn what_would_break_the_bundle_is_refused() {
    let (model, broken) =
        (model(), fs::read("testdata/cases/refused/add_not_broadcastable.tflite").unwrap());
    for (bundle, name, content, reason) in [
        (TASK, "detector.tflite", &model[..100], ""),
        (TASK, "detector.tflite", b"seven", ""),
        (TASK, "detector.tflite", &broken, "do not broadcast"),
        (TASK, "../notes", b"seven", "lead out of a folder"),
        (LITERTLM, "embedder.tflite", &model, "goes by its model_type"),
        (LITERTLM, "notes.txt", b"seven", "goes by tokenizer"),
        (LITERTLM, "tokenizer", b"seven", "neither a SentencePiece model"),
        (LITERTLM, "metadata", b"max_num_tokens: 7", "no binary protobuf"),
        (&path("quant_int8_full"), "notes", b"seven", "--attach"),
    ] {
        let error = with(Input::map(bundle).unwrap(), &[(name, content)]).unwrap_err();
        assert!(error.message().contains(reason), "{name}: {error}");
        assert_eq!(error.kind() == ErrorKind::Broken, content == broken, "{name}: {error}");
    }
    let mut forced = Bundle::new(Input::map(TASK).unwrap()).unwrap().with_force(true);
    assert_eq!(forced.set_member("detector.tflite", broken).unwrap(), []);
}

#[cfg(feature = "cli")]
#[test]
fn the_command_writes_over_its_bundle_and_over_no_other_input() {
    use crate::support::{fail, folder_with, run_in, succeed};

    let folder = folder_with("quant_int8_full");
    fs::copy("testdata/bundles/two_models.task", folder.path().join("b.task")).unwrap();
    succeed(&folder, "edit b.task -o b.task --set-member first.tflite=model.tflite", b"");
    succeed(&folder, "diff model.tflite b.task --member first.tflite", b"");
    for (rest, status, reason) in [
        ("-o out.tflite --set-member a=model.tflite", 1, "would hold a bundle"),
        ("-o out.litertlm --set-member a=model.tflite", 1, "another kind of bundle"),
        ("-o out.task --set-member model.tflite", 2, "a member and a file"),
        ("-o out.task --set-member a=model.tflite --strip", 2, "--strip"),
    ] {
        fail(&folder, &format!("edit b.task {rest}"), b"", status, reason);
    }
    fs::copy("testdata/bundles/two_models.task", folder.path().join("inner.task")).unwrap();
    fail(
        &folder,
        "edit b.task -o inner.task --set-member a.task=inner.task",
        b"",
        1,
        "would replace the input",
    );
    let typo = run_in(&folder, "edit b.task -o - --set-member frist.tflite=model.tflite", b"");
    assert!(String::from_utf8(typo.stderr).unwrap().contains("did you mean first.tflite?"));
}

#[test]
fn a_new_member_is_made_readable_in_place() {
    let folder = folder_with("format_external_buffer");
    fs::write(folder.path().join("weights.bin"), [0; 80]).unwrap();
    let (mut bundle, mut bytes) = (Bundle::new(Input::map(TASK).unwrap()).unwrap(), Vec::new());
    bundle
        .set_member("new.tflite", Input::map(folder.path().join("model.tflite")).unwrap())
        .unwrap();
    bundle.set_member("inner.task", Input::map("testdata/bundles/deflated.task").unwrap()).unwrap();
    bundle.write_to(&mut bytes).unwrap();

    let model = Model::decode(Input::from(bytes).member("new.tflite").unwrap()).unwrap();
    assert_eq!(model.check(&Default::default()), []);
    model.run(&Samples::noise(1)).unwrap();
}
