//! `tflir run` and `tflir compare`

use std::fs;

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::models::{TWIN, identity};
use crate::support::{expect, fail, folder_with, run_in, succeed};

/// Has `model.tflite`, its twin `float.tflite`, and samples for both in `in.npy`.
fn folder() -> TempDir {
    let folder = folder_with("quant_int8_full");
    fs::copy(TWIN, folder.path().join("float.tflite")).unwrap();
    fs::copy("testdata/samples/features.npy", folder.path().join("in.npy")).unwrap();
    folder
}

#[test]
fn the_reports_are_as_expected() {
    let folder = folder();
    succeed(&folder, "edit model.tflite -o cut.tflite --outputs @12", b"");
    let lines = [
        "run model.tflite --tensors all",
        "run model.tflite --data in.npy --runtime micro",
        "run model.tflite --json",
        "compare float.tflite model.tflite --data in.npy",
        "compare model.tflite cut.tflite",
        "compare cut.tflite model.tflite --min-snr inf --json",
    ];
    let report = |line| {
        format!("$ tflir {line}\n{}", String::from_utf8(succeed(&folder, line, b"")).unwrap())
    };
    expect("running.txt", &lines.map(report).join("\n"));
}

#[test]
fn the_gate_sets_the_exit_status_and_still_reports() {
    let folder = folder();
    let line = "compare float.tflite model.tflite --data in.npy --json --min-snr";
    for (lowest, status) in [("-3", 0), ("20", 0), ("60", 1), ("inf", 1)] {
        let output = run_in(&folder, &format!("{line} {lowest}"), b"");
        let report: Json = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), &report["passed"]),
            (Some(status), &(status == 0).into())
        );
        assert_eq!(output.stderr.starts_with(b"error: the output \"output_0\" has"), status == 1);
    }
    fail(&folder, &format!("{line} nan"), b"", 1, "must be a number");
}

#[test]
fn streams_stand_for_files() {
    let folder = folder();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    succeed(&folder, "run model.tflite --data in.npy -o out.npz", b"");
    assert_eq!(
        succeed(&folder, "run model.tflite --data - -o -", &read("in.npy")),
        read("out.npz")
    );
    assert_eq!(
        succeed(&folder, "run - --data in.npy -o -", &read("model.tflite")),
        read("out.npz")
    );
    assert!(
        String::from_utf8(run_in(&folder, "run model.tflite -o -", b"").stderr)
            .unwrap()
            .contains("noise")
    );

    fail(&folder, "run - --data -", b"", 1, "standard input");
    fail(&folder, "compare - model.tflite --data -", b"", 1, "standard input");
    fail(&folder, "run model.tflite -o - --json", b"", 1, "not both");
    fail(&folder, "run model.tflite --threads 0", b"", 2, "--threads");
    fail(&folder, "run model.tflite --runtime 2.14", b"", 2, "micro");
}

#[test]
fn no_output_replaces_a_sample() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    identity("2x3xf32").write(at("model.tflite")).unwrap();
    let original = fs::read("testdata/samples/arrays/stored.npz").unwrap();
    fs::create_dir(at("data")).unwrap();
    fs::write(at("data/in.npz"), &original).unwrap();
    let mut outputs = vec!["data/in.npz", "data/../data/in.npz"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("data/in.npz", at("soft.npz")).unwrap();
        fs::hard_link(at("data/in.npz"), at("hard.npz")).unwrap();
        outputs.extend(["soft.npz", "hard.npz"]);
    }
    for (data, output) in
        outputs.iter().flat_map(|output| [("data", output), ("data/in.npz", output)])
    {
        let line = format!("run model.tflite --data {data} -o {output}");
        fail(&folder, &line, b"", 1, "would replace the input");
    }
    assert_eq!(fs::read(at("data/in.npz")).unwrap(), original);
}

#[test]
fn either_flag_of_the_normalization_can_stand_alone() {
    let folder = tempfile::tempdir().unwrap();
    identity("1x2x2x3xf32").write(folder.path().join("model.tflite")).unwrap();
    let image = fs::read("testdata/samples/orange.png").unwrap();
    for (flags, red) in [("--mean -1,0,0", 256.0), ("--std 5", 51.0), ("--mean 5 --std 2", 125.0)] {
        let report = succeed(&folder, &format!("run model.tflite --data - --json {flags}"), &image);
        let report: Json = serde_json::from_slice(&report).unwrap();
        assert_eq!(report["outputs"][0]["first_numbers"][0], red);
    }
}

#[cfg(unix)]
#[test]
fn a_header_compiles_as_c_and_as_cpp() {
    for [language, standard] in [["c", "-std=c99"], ["c++", "-std=c++11"]] {
        let mut compiler = std::process::Command::new("cc");
        compiler.args(["-x", language, standard, "-pedantic-errors", "-fsyntax-only"]);
        let output = compiler.arg("testdata/expected/vectors.h").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        // A C compiler need not have a C++ one beside it.
        assert!(output.status.success() || said.contains("cc1plus"), "{said}");
    }
}
