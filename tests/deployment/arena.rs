//! The size of TFLite Micro's arena.

use serde_json::json;
use tflir::Model;

use crate::support::{chain, from_json, open, push};

fn arena(model: &Model) -> Option<u64> {
    model.cost().unwrap().micro_arena_bytes
}

/// `tools/check_arena.py` prints these sizes.
#[test]
fn it_is_a_little_above_the_least_that_the_real_runtime_needs() {
    let listed = include_str!("../../testdata/arenas.txt").lines();
    for (path, least) in listed.map(|line| line.split_once(' ').unwrap()) {
        let least: u64 = least.parse().unwrap();
        let bytes = arena(&Model::open(path).unwrap()).unwrap();
        assert!((least..least + least / 10 + 2048).contains(&bytes), "{path}: {bytes} for {least}");
    }
}

#[test]
fn a_model_that_micro_refuses_has_none() {
    assert_eq!(arena(&open("quant_float16")), None);
}

#[test]
fn a_tensor_that_nothing_uses_is_planned_beside_the_others_like_it() {
    let mut model = chain(2);
    let mut with_one_more = || {
        push(&mut model["subgraphs"][0]["tensors"], json!({ "shape": [25_000] }));
        arena(&from_json(&model).unwrap()).unwrap() / 100_000
    };
    assert_eq!([with_one_more(), with_one_more()], [1, 2]);
}

#[test]
fn the_header_has_it() {
    let model = open("quant_int8_full");
    let constant = format!("constexpr unsigned int kws_arena_bytes = {};", arena(&model).unwrap());
    assert!(model.embed("kws").unwrap().header.contains(&constant));
}
