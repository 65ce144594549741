//! The flags, and what a refusal leaves behind.

use std::fs;

use crate::fuzzing::notation;
use crate::support::{fail, folder_with, from_json, open, run_in, succeed};

/// The line that declares `@main`, for a test model and some flags.
fn declaration(model: &str, flags: &str) -> String {
    let text = succeed(folder_with(model), &format!("stablehlo model.tflite {flags}"), b"");
    let text = String::from_utf8(text).unwrap();
    text.lines().find(|line| line.contains("@main(")).unwrap().to_owned()
}

#[test]
fn a_signature_becomes_main() {
    const MODEL: &str = "signature_multi_shared_weights";
    let signatures = open(MODEL).inspect().signatures;
    let of = |index: usize| declaration(MODEL, &format!("--signature {}", signatures[index].key));
    assert_ne!(of(0), of(1));
    assert!((0..signatures.len()).any(|index| of(index) == declaration(MODEL, "")));
    let line = "stablehlo model.tflite --signature other";
    fail(folder_with(MODEL), line, b"", 1, "there is no signature \"other\"");
}

#[test]
fn inputs_can_be_resized() {
    let model = notation::case("+ NEG f32[1,3] -> f32[1,3]").model;
    let file = from_json(&model).unwrap().to_bytes().unwrap();
    for (flags, shape) in [("", "1x3"), ("--batch 5", "5x3"), ("--input-shape @0=2x7", "2x7")] {
        let text = String::from_utf8(succeed(".", &format!("stablehlo - {flags}"), &file)).unwrap();
        assert!(text.contains(&format!("-> tensor<{shape}xf32> {{")), "{text}");
    }
}

#[test]
fn a_refusal_writes_nothing_and_offers_a_cut_that_converts() {
    let folder = tempfile::tempdir().unwrap();
    let case = notation::case("- NEG f32[2] -> a:f32[2] ; Own a -> b:f32[2] ; ABS b -> f32[2]");
    from_json(&case.model).unwrap().write(folder.path().join("model.tflite")).unwrap();
    fs::write(folder.path().join("out.mlir"), "old").unwrap();

    let refused = run_in(&folder, "stablehlo model.tflite -o out.mlir", b"");
    let written = || fs::read_to_string(folder.path().join("out.mlir")).unwrap();
    assert_eq!((refused.status.code(), &*written()), (Some(1), "old"));

    let message = String::from_utf8(refused.stderr).unwrap();
    let cut = message.split('`').nth(1).unwrap().strip_prefix("tflir ").unwrap();
    succeed(&folder, &format!("{cut} model.tflite -o cut.tflite"), b"");
    succeed(&folder, "stablehlo cut.tflite -o out.mlir", b"");
    assert!(written().contains("stablehlo.negate"));
}
