//! Whole models: their weights, their state, and their size.

use std::fs;

use serde_json::json;
use tflir::ErrorKind;

use crate::fuzzing::stablehlo::converts_or_is_refused;
use crate::outcome;
use crate::support::{chain, expect, files, from_json, open};

#[test]
fn models_give_their_programs() {
    for name in [
        "control_while_nested",
        "quant_aeq_blockwise32_int4",
        "quant_float16",
        "quant_keras2_lstm_fused_int8",
        "quant_sparse_block_1x4",
        "state_variables_call_once",
    ] {
        expect(&format!("stablehlo/{name}.mlir"), &outcome(&open(name)).unwrap());
    }
}

#[test]
fn every_test_model_converts_or_is_refused() {
    let mut transcript = String::new();
    for path in files("testdata/models", "tflite") {
        if let Err(error) = converts_or_is_refused(&fs::read(&path).unwrap()) {
            transcript += &format!("{}: {error}\n", path.file_stem().unwrap().display());
        }
    }
    expect("stablehlo/refused_models.txt", &transcript);
}

#[test]
fn the_text_grows_linearly() {
    let lines = |length| outcome(&from_json(&chain(length)).unwrap()).unwrap().lines().count();
    assert_eq!(lines(3000) - lines(2000), lines(2000) - lines(1000));
}

#[test]
fn calls_nest_up_to_the_limit() {
    let nested = |depth: usize| {
        let subgraph = |index: usize| {
            let call = json!({
                "inputs": [0],
                "outputs": [1],
                "builtin_options_2_type": "StableHLOCompositeOptions",
                "builtin_options_2": {
                    "name": "own",
                    "composite_attributes": [0, 0, 1, 0, 36, 1],
                    "decomposition_subgraph_index": index + 1,
                },
            });
            let negation = json!({ "opcode_index": 1, "inputs": [0], "outputs": [1] });
            let operator = if index + 1 < depth { call } else { negation };
            let tensor = json!({ "shape": [2] });
            json!({ "tensors": [tensor, tensor], "inputs": [0], "outputs": [1], "operators": [operator] })
        };
        let codes = ["STABLEHLO_COMPOSITE", "NEG"].map(|code| json!({ "builtin_code": code }));
        let subgraphs: Vec<_> = (0..depth).map(subgraph).collect();
        let model = json!({ "version": 3, "operator_codes": codes, "subgraphs": subgraphs });
        from_json(&model).unwrap().import().unwrap().to_stablehlo().map(drop)
    };
    nested(60).unwrap();
    assert_eq!(nested(70).unwrap_err().kind(), ErrorKind::Limit);
}
