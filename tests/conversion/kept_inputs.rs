//! No output takes the place of an input, unless both are the same kind of container.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tflir::{Input, Model, Module, PrintOptions, Safetensors};

use crate::support::{export, fail, folder_with, open, succeed};

const MODEL: &str = "quant_int8_full";
const REASON: &str = "would replace the input";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

#[track_caller]
fn assert_kept(folder: &TempDir, line: &str) {
    let before = contents(folder.path());
    fail(folder, line, b"", 1, REASON);
    assert!(contents(folder.path()) == before, "{line}");
}

#[test]
fn no_command_writes_something_else_over_its_model() {
    let folder = folder_with(MODEL);
    let at = |name| folder.path().join(name);
    // The name promises nothing, so that only being the input protects the file.
    fs::rename(at("model.tflite"), at("m")).unwrap();
    fs::create_dir(at("sub")).unwrap();
    let mut spellings = vec!["m", "./m", "sub/../m"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("m", at("soft")).unwrap();
        fs::hard_link(at("m"), at("hard")).unwrap();
        spellings.extend(["soft", "hard"]);
    }
    let commands =
        ["import", "stablehlo", "weights", "graph", "translate -tflite-flatbuffer-to-mlir"];
    for other in spellings {
        for command in commands {
            assert_kept(&folder, &format!("{command} m -o {other}"));
        }
        assert_kept(&folder, &format!("import {other} -o m"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_an_input_through_a_redirection_too() {
    let folder = folder_with(MODEL);
    let model = folder.path().join("m");
    fs::rename(folder.path().join("model.tflite"), &model).unwrap();
    let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_tflir"));
    import.args(["import", "-", "-o"]).arg(&model).stdin(fs::File::open(&model).unwrap());
    assert!(String::from_utf8(import.output().unwrap().stderr).unwrap().contains(REASON));
}

#[test]
fn no_model_replaces_an_input_of_another_kind() {
    let folder = folder_with(MODEL);
    let write = |name, content| fs::write(folder.path().join(name), content).unwrap();
    write("text", succeed(&folder, "import model.tflite", b""));
    write("json", succeed(&folder, "dump model.tflite --json", b""));
    write("array", succeed(&folder, "embed model.tflite -o -", b""));
    write("weights", succeed(&folder, "weights model.tflite -o -", b""));
    write("card", b"{}".to_vec());
    write("labels", b"cat".to_vec());
    write("bundle", fs::read("testdata/bundles/two_models.task").unwrap());
    write("parts", b"// -----\n".to_vec());
    for line in [
        "export text -o text",
        "export json -o json",
        "translate -mlir-to-tflite-flatbuffer text -o text",
        "translate -tfl-lift-tflite-flex-ops text -o text",
        "translate -tfl-lift-tflite-flex-ops -split-input-file parts -o parts",
        "convert array -o array",
        "edit array --strip -o array",
        "edit array --buffers inline -o array",
        "join model.tflite array --side-by-side -o array",
        "join array model.tflite --side-by-side -o array",
        "edit model.tflite --set-weights weights -o weights",
        "edit model.tflite --set-metadata card -o card",
        "edit model.tflite --attach labels -o labels",
        "edit bundle --member first.tflite --strip -o bundle",
    ] {
        let output = crate::support::run_in(&folder, line, b"");
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && stderr.contains(REASON), "{line}: {stderr}");
    }
}

#[test]
fn a_model_may_replace_a_model() {
    let folder = folder_with(MODEL);
    fs::copy(folder.path().join("model.tflite"), folder.path().join("second.tflite")).unwrap();
    succeed(&folder, "convert model.tflite -o model.tflite", b"");
    succeed(&folder, "edit model.tflite --strip -o ./model.tflite", b"");
    let join = "join model.tflite second.tflite --side-by-side -o second.tflite";
    assert!(crate::support::run_in(&folder, join, b"").status.success());
    assert_eq!(
        Model::open(folder.path().join("second.tflite")).unwrap().inspect().subgraphs.len(),
        2
    );
}

#[test]
fn external_weights_count_as_an_input() {
    let folder = folder_with("format_external_buffer");
    fs::write(folder.path().join("weights.bin"), [0; 80]).unwrap();
    assert_kept(&folder, "convert model.tflite -o weights.bin");
    succeed(&folder, "import model.tflite -o model.mlir", b"");
    assert_kept(&folder, "export model.mlir -o weights.bin");
}

#[test]
fn an_attached_file_does_not_replace_its_model() {
    let folder = tempfile::tempdir().unwrap();
    let mut module = open(MODEL).import().unwrap();
    module.attach_files(&[("first.txt", b"a"), ("model.tflite", b"b")]).unwrap();
    export(&module).write(folder.path().join("model.tflite")).unwrap();
    assert_kept(&folder, "metadata model.tflite --extract .");
}

#[test]
fn the_library_knows_the_sources_of_what_it_writes() {
    let folder = folder_with(MODEL);
    let [model, text, weights] =
        ["model.tflite", "model.mlir", "weights"].map(|name| folder.path().join(name));
    let mut module = Model::decode(Input::read(&model).unwrap()).unwrap().import().unwrap();
    let options = PrintOptions::default();
    // The file is a new one afterwards, and still the only copy of the model.
    module.write(&model).unwrap();
    assert!(module.write_text(&model, &options).is_err());

    module.weights().unwrap().0.write(&weights).unwrap();
    module.set_weights(&Safetensors::open(&weights).unwrap()).unwrap();
    assert!(module.write(&weights).is_err());

    module.write_text(&text, &options).unwrap();
    let parsed = Module::parse(Input::map(&text).unwrap()).unwrap();
    parsed.write_text(&text, &options).unwrap();
    let mut lossy = PrintOptions::default();
    lossy.weights = tflir::Weights::Elided;
    assert!(parsed.write_text(&text, &lossy).is_err());
    assert!(parsed.to_stablehlo().unwrap().0.write_text(&text, &options).is_err());
}

#[test]
fn external_weights_are_not_left_behind() {
    let folder = folder_with("format_external_buffer");
    fs::write(folder.path().join("weights.bin"), (0..80).collect::<Vec<u8>>()).unwrap();
    fs::create_dir(folder.path().join("other")).unwrap();
    let results = |name| {
        let run = crate::support::run_in(&folder, &format!("run {name} --json"), b"");
        assert!(run.status.success());
        run.stdout
    };
    for command in ["convert", "edit --strip", "optimize"] {
        let line = format!("{command} model.tflite -o other/moved.tflite");
        assert!(crate::support::run_in(&folder, &line, b"").status.success(), "{command}");
        assert_eq!(results("other/moved.tflite"), results("model.tflite"), "{command}");
    }
    succeed(&folder, "convert model.tflite -o beside.tflite", b"");
    let beside = succeed(&folder, "dump beside.tflite --json", b"");
    assert!(String::from_utf8(beside).unwrap().contains("weights.bin"));
}

#[test]
fn a_missing_file_of_weights_is_a_finding() {
    let folder = folder_with("format_external_buffer");
    let check =
        || Model::open(folder.path().join("model.tflite")).unwrap().check(&Default::default());
    assert!(check()[0].message.contains("\"weights.bin\" is not in the folder"));
    fs::write(folder.path().join("weights.bin"), [0; 80]).unwrap();
    assert_eq!(check(), []);
}
