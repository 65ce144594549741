//! Text that refers to its weights, or leaves them out.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{fail, folder_with, open, path, succeed};

const MODEL: &str = "quant_int8_full";
const EXPORT: &str = "export model.mlir -o -";

fn linked() -> TempDir {
    let folder = folder_with(MODEL);
    succeed(&folder, "import model.tflite -o model.mlir --weights linked", b"");
    folder
}

fn expected() -> Vec<u8> {
    open(MODEL).to_bytes().unwrap()
}

#[test]
fn linked_text_is_smaller_and_exports_the_same() {
    let folder = linked();
    let inline = succeed(&folder, "import model.tflite", b"");
    assert!(fs::read(folder.path().join("model.mlir")).unwrap().len() + 4000 < inline.len());
    assert!(succeed(&folder, EXPORT, b"") == expected());
}

#[test]
fn the_text_and_its_weights_can_move_together() {
    let folder = linked();
    fs::create_dir(folder.path().join("new")).unwrap();
    for name in ["model.mlir", "model.tflite"] {
        fs::rename(folder.path().join(name), folder.path().join("new").join(name)).unwrap();
    }
    assert!(succeed(&folder, "export new/model.mlir -o -", b"") == expected());
}

#[test]
fn weights_that_moved_are_refused_by_name() {
    let folder = linked();
    fs::rename(folder.path().join("model.tflite"), folder.path().join("other.tflite")).unwrap();
    fail(&folder, EXPORT, b"", 1, "\"model.tflite\" cannot be found");
}

#[test]
fn weights_that_changed_are_refused_by_name() {
    let changes: [fn(&mut Vec<u8>); 2] = [|bytes| bytes[4000] ^= 1, |bytes| bytes.push(0)];
    for change in changes {
        let folder = linked();
        let model = folder.path().join("model.tflite");
        let mut bytes = fs::read(&model).unwrap();
        change(&mut bytes);
        fs::write(&model, bytes).unwrap();
        fail(&folder, EXPORT, b"", 1, "\"model.tflite\" have changed");
    }
}

#[test]
fn weights_outside_the_folder_of_the_text_must_be_allowed() {
    let folder = linked();
    let text = fs::read_to_string(folder.path().join("model.mlir")).unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    fs::write(inner.join("model.mlir"), text.replace("\"model.tflite", "\"../model.tflite"))
        .unwrap();
    fail(&inner, EXPORT, b"", 1, "outside the folder of the text");
    fail(&inner, &format!("{EXPORT} --allow-dir ."), b"", 1, "outside the folder of the text");
    assert!(succeed(&inner, &format!("{EXPORT} --allow-dir .."), b"") == expected());

    // Text from a stream has no folder of its own.
    fail(&folder, "export - -o -", text.as_bytes(), 1, "--allow-dir");
    assert!(succeed(&folder, "export - -o - --allow-dir .", text.as_bytes()) == expected());
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_does_not_lead_out_of_the_folder() {
    let (folder, elsewhere) = (linked(), folder_with(MODEL));
    let model = folder.path().join("model.tflite");
    fs::remove_file(&model).unwrap();
    std::os::unix::fs::symlink(elsewhere.path().join("model.tflite"), model).unwrap();
    fail(&folder, EXPORT, b"", 1, "outside the folder of the text");
}

#[test]
fn text_in_another_folder_gets_the_weights_beside_it() {
    let folder = folder_with(MODEL);
    fs::create_dir(folder.path().join("text")).unwrap();
    succeed(&folder, "import model.tflite -o text/model.mlir --weights linked", b"");
    fs::remove_file(folder.path().join("model.tflite")).unwrap();
    assert!(succeed(&folder, "export text/model.mlir -o -", b"") == expected());
}

/// A model of the same layout as [`MODEL`], with one other weight.
fn retrained() -> Vec<u8> {
    let mut bytes = fs::read(path(MODEL)).unwrap();
    bytes[4000] ^= 1;
    bytes
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// The text as the first release spelled it, where only the first line has the fingerprint.
fn untied(text: &str) -> String {
    let (_, rest) = text.split_once("tflir.fingerprint = \"").unwrap();
    text.replace(&format!("_{}", &rest[..16]), "").replace(", tflir.tied", "")
}

#[test]
fn a_function_from_another_linked_text_is_refused() {
    let folder = linked();
    fs::write(folder.path().join("other.tflite"), retrained()).unwrap();
    let own = fs::read_to_string(folder.path().join("model.mlir")).unwrap();
    let other = String::from_utf8(succeed(&folder, "import other.tflite --weights linked", b""));
    let other = other.unwrap();
    let export = "export - -o - --allow-dir .";
    assert!(succeed(&folder, export, untied(&own).as_bytes()) == expected());
    for (top, rest) in [(&own, &other), (&own, &untied(&other)), (&untied(&own), &other)] {
        let pasted =
            format!("{}\n{}", top.lines().next().unwrap(), rest.split_once('\n').unwrap().1);
        fail(&folder, export, pasted.as_bytes(), 1, "linked to another file");
    }
}

/// A text in `text/` with its weights beside it, and another model to import in its place.
fn text_and_successor() -> TempDir {
    let folder = folder_with(MODEL);
    fs::create_dir(folder.path().join("text")).unwrap();
    fs::write(folder.path().join("other.tflite"), retrained()).unwrap();
    succeed(&folder, "import model.tflite -o text/model.mlir --weights linked", b"");
    folder
}

const IMPORT_SUCCESSOR: &str = "import other.tflite -o text/model.mlir --weights linked";

#[test]
fn a_new_import_replaces_the_text_and_its_weights() {
    let folder = text_and_successor();
    succeed(&folder, IMPORT_SUCCESSOR, b"");
    let exported = succeed(&folder, "export text/model.mlir -o -", b"");
    assert!(exported == succeed(&folder, "convert other.tflite -o -", b""));
    assert_eq!(files_in(&folder.path().join("text")).len(), 2);
    assert!(
        fs::read(folder.path().join("model.tflite")).unwrap() == fs::read(path(MODEL)).unwrap()
    );
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_failed_import_leaves_the_old_text_and_its_weights() {
    let folder = text_and_successor();
    let before = files_in(&folder.path().join("text"));
    let script = format!(r#"trap "" XFSZ; ulimit -f 2; exec "$0" {IMPORT_SUCCESSOR}"#);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tflir")]).current_dir(&folder);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert!(files_in(&folder.path().join("text")) == before);
}

#[test]
fn an_unrelated_file_keeps_its_name() {
    let folder = text_and_successor();
    let weights = folder.path().join("text/model.weights.tflite");
    fs::remove_file(&weights).unwrap();
    fs::write(&weights, "a month of training").unwrap();
    let before = files_in(&folder.path().join("text"));
    fail(&folder, IMPORT_SUCCESSOR, b"", 1, "model.weights.tflite: the linked weights need");
    assert!(files_in(&folder.path().join("text")) == before);
}

#[cfg(unix)]
#[test]
fn nothing_is_made_beside_a_stream() {
    let folder = folder_with(MODEL);
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    std::os::unix::fs::symlink("/dev/stdout", inner.join("out.mlir")).unwrap();
    let text = succeed(&folder, "import model.tflite -o inner/out.mlir --weights linked", b"");
    assert_eq!(fs::read_dir(inner).unwrap().count(), 1);
    assert!(text == succeed(&folder, "import model.tflite --weights linked", b""));
}

#[test]
fn neither_a_model_nor_a_text_replaces_the_linked_weights() {
    let folder = linked();
    fail(&folder, "export model.mlir -o model.tflite", b"", 1, "would replace the input");
    fs::rename(folder.path().join("model.tflite"), folder.path().join("m")).unwrap();
    fail(&folder, "import m -o m --weights linked", b"", 1, "would replace the input");
}

#[test]
fn the_original_of_a_sidecar_can_be_replaced() {
    let folder = folder_with(MODEL);
    fs::create_dir(folder.path().join("text")).unwrap();
    succeed(&folder, "import model.tflite -o text/model.mlir --weights linked", b"");
    for _ in 0..2 {
        succeed(&folder, "export text/model.mlir -o model.tflite", b"");
    }
    let line = "export text/model.mlir -o text/model.weights.tflite";
    fail(&folder, line, b"", 1, "would replace the input");
}

#[test]
fn elided_text_is_refused_with_the_reason() {
    let text = succeed(folder_with(MODEL), "import model.tflite --weights elided", b"");
    fail(".", "export - -o -", &text, 1, "elided");
}
