//! `tflir optimize`, and the hint of `tflir check`.

use serde_json::Value as Json;

use crate::support::{expect, fail, folder_with, run_in, succeed};

#[test]
fn the_command_that_check_names_repairs_the_model() {
    let folder = folder_with("quant_float16");
    let said = run_in(&folder, "check model.tflite --runtime micro", b"").stdout;
    let said = String::from_utf8(said).unwrap();
    let hints: Vec<_> = said.lines().filter_map(|it| it.strip_prefix("note: `tflir ")).collect();
    assert_eq!(hints.len(), 1, "{said}");
    let command = hints[0].split('`').next().unwrap().replace("OUT", "out.tflite");
    let report = String::from_utf8(succeed(&folder, &command, b"")).unwrap();
    expect("optimize/report.txt", &report);
    succeed(&folder, "check out.tflite --runtime micro --stock", b"");
}

#[test]
fn json_has_the_whole_report() {
    let folder = folder_with("quant_float16");
    let line = "optimize model.tflite -o out.tflite --runtime micro --json";
    let report: Json = serde_json::from_slice(&succeed(&folder, line, b"")).unwrap();
    let size = std::fs::metadata(folder.path().join("out.tflite")).unwrap().len();
    assert_eq!(report["after"]["bytes"], size);
    assert_eq!(report["rules"][0]["name"], "fold-constants");
    assert_eq!(report["proof"]["snr"], "inf");
}

#[test]
fn what_cannot_be_rewritten_is_named_and_nothing_is_written() {
    let folder = folder_with("custom_audio_spectrogram_mfcc");
    let line = "optimize model.tflite -o out.tflite --runtime micro";
    fail(&folder, line, b"", 1, "AudioSpectrogram (1 operator)");
    fail(&folder, line, b"", 1, "Mfcc (1 operator)");
    assert!(!folder.path().join("out.tflite").exists());
    let said = run_in(&folder, "check model.tflite --runtime micro", b"").stdout;
    assert!(!String::from_utf8(said).unwrap().contains("optimize"));
}

#[test]
fn a_stream_gets_the_model_alone() {
    let folder = folder_with("quant_int8_full");
    let model = std::fs::read(folder.path().join("model.tflite")).unwrap();
    assert!(succeed(&folder, "optimize - -o -", &model) == model);
    fail(&folder, "optimize model.tflite -o - --json", b"", 1, "not both");
}

#[test]
fn weights_are_not_put_where_the_runtime_misses_them() {
    let line = "optimize model.tflite -o out.tflite --runtime micro --buffers appended";
    fail(folder_with("quant_int8_full"), line, b"", 1, "TFLite Micro");
}
