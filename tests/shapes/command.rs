//! The flags of `tflir edit` that change shapes.

use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};
use tflir::Model;

use crate::edge;
use crate::support::{fail, folder_with, succeed, to_json};

fn shapes(folder: &Path, side: &str) -> Json {
    edge(&to_json(&Model::open(folder.join("out.tflite")).unwrap()), side, "shape")
}

#[test]
fn the_batch_is_set_after_the_cut_and_the_input_shape() {
    let folder = folder_with("quant_int8_full");
    let flags = "--batch 4 --input-shape @0=1x16x12x8 --outputs @10";
    succeed(&folder, &format!("edit model.tflite -o out.tflite {flags}"), b"");
    assert_eq!(shapes(folder.path(), "inputs"), json!([[4, 16, 12, 8]]));
    assert_eq!(shapes(folder.path(), "outputs"), json!([[4, 12, 8, 16]]));
    succeed(&folder, "check out.tflite", b"");
}

#[test]
fn inferring_right_shapes_gives_the_same_file() {
    let folder = folder_with("quant_int8_full");
    let [batched, inferred] = ["--batch 1", "--infer-shapes"]
        .map(|flag| succeed(&folder, &format!("edit model.tflite -o - {flag}"), b""));
    let original = Model::open(folder.path().join("model.tflite")).unwrap();
    assert!(batched == inferred);
    assert_eq!(Model::decode(inferred).unwrap().diff(&original), []);
}

#[test]
fn a_refusal_leaves_the_file_whole() {
    let folder = folder_with("quant_int8_full");
    let before = fs::read(folder.path().join("model.tflite")).unwrap();
    for (flags, status, reason) in [
        ("--input-shape @0=1x64x64x8", 1, "operator 3 (RESHAPE)"),
        ("--input-shape image=1x8x8x8", 1, "image"),
        ("--input-shape @0=1xax8", 2, "as in image=1x320x320x3"),
        ("--input-shape 1x8x8x8", 2, "as in image=1x320x320x3"),
        ("--batch 0", 2, "--batch"),
        ("--batch 3000000000", 1, "a batch size must be from 1"),
    ] {
        fail(&folder, &format!("edit model.tflite -o model.tflite {flags}"), b"", status, reason);
        assert!(fs::read(folder.path().join("model.tflite")).unwrap() == before, "{flags}");
    }
}
