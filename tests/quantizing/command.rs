//! `tflir quantize`

use std::fs;

use serde_json::Value as Json;

use crate::support::{expect, fail, folder_with, succeed};
use crate::{FLOAT, SAMPLES};

fn folder() -> tempfile::TempDir {
    let folder = folder_with("signature_multi_shared_weights");
    fs::copy(FLOAT, folder.path().join("float.tflite")).unwrap();
    fs::copy(SAMPLES, folder.path().join("in.npy")).unwrap();
    folder
}

#[test]
fn the_report_says_what_was_lost_and_what_was_kept() {
    let line = "quantize float.tflite -o out.tflite --to int8 --data in.npy --skip TANH";
    let report = String::from_utf8(succeed(folder(), line, b"")).unwrap();
    // The ratios, and so the order of the layers, depend on the processor's last digits.
    let lines = report.lines().filter(|line| !line.contains(" dB") || line.contains("output_0"));
    let lines = lines.map(|line| line.split_once(" dB").map_or(line, |(_, rest)| rest));
    expect("quantize/report.txt", &Vec::from_iter(lines).join("\n"));
}

#[test]
fn json_has_the_whole_report() {
    let (folder, line) = (folder(), "quantize float.tflite -o out.tflite --to float16 --json");
    let report: Json = serde_json::from_slice(&succeed(&folder, line, b"")).unwrap();
    assert_eq!(
        report["after"]["bytes"],
        fs::metadata(folder.path().join("out.tflite")).unwrap().len()
    );
    assert_eq!((&report["is_noise"], &report["fitted_samples"]), (&true.into(), &0.into()));
}

#[test]
fn samples_for_a_signature_must_fit_it() {
    let folder = folder();
    let line = "quantize model.tflite -o out.tflite --to int8 --data-for encode=in.npy";
    fail(&folder, line, b"", 1, "in.npy");
    fail(&folder, &line.replace("encode=", "recode="), b"", 1, "no signature \"recode\"");
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing() {
    let folder = folder();
    for (flags, reason) in [
        ("--to int8", "as in `--data photos/`"),
        ("--to float16 --runtime micro", "use int8 or int16x8"),
        ("--to int8 --data in.npy --min-snr 200", "keep 200 dB"),
        ("--to int8 --data in.npy --skip sequential/fc/MatMil", "sequential/fc/MatMul"),
    ] {
        fail(&folder, &format!("quantize float.tflite -o out.tflite {flags}"), b"", 1, reason);
    }
    assert!(!folder.path().join("out.tflite").exists());
}

#[test]
fn the_samples_are_never_replaced() {
    let folder = folder();
    fs::rename(folder.path().join("in.npy"), folder.path().join("in")).unwrap();
    fail(&folder, "quantize float.tflite -o in --to int8 --data in", b"", 1, "input");
    assert!(fs::read(folder.path().join("in")).unwrap() == fs::read(SAMPLES).unwrap());
}
