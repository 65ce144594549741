//! Inputs to start from: a model in the form that each target reads.

use std::fs;

use serde_json::Value as Json;
use tflir::{Model, PrintOptions, Result, Weights};

use super::properties::TEXT_FOLLOWS;

/// The targets that read MLIR text.
pub const TEXT_TARGETS: [&str; 3] = ["parse", "text_round_trip", "long_text"];

/// The names of targets, each with an input that is made of the model in `file`.
pub fn of(file: &[u8]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let model = Model::decode(file)?;
    let module = model.import()?;
    let mut seeds = Vec::from(
        ["read", "model_round_trip", "stablehlo", "run", "optimize", "quantize", "linked"]
            .map(|target| (target, file.to_vec())),
    );
    // The choices of edits follow the model.
    let with_choices = [file, &file[file.len() / 2..][..file.len().min(64) / 2]].concat();
    seeds.extend([("edit", with_choices.clone()), ("rewrite", with_choices)]);

    let mut lifted = module.clone();
    let _not_lifted = lifted.lift();
    for (module, plain, generic) in
        [(&module, false, false), (&lifted, false, true), (&lifted, true, false)]
    {
        let (mut text, mut options) = (Vec::new(), PrintOptions::default());
        (options.plain, options.generic) = (plain, generic);
        module.print(&mut text, &options)?;
        seeds.extend(TEXT_TARGETS.map(|target| (target, text.clone())));
    }
    seeds.push(("linked", [file, TEXT_FOLLOWS, &linked_text(file)?].concat()));
    if let Ok(Some((json, _))) = model.metadata_json() {
        seeds.push(("metadata", json.into_bytes()));
    }

    for (weights, _skipped) in [module.weights()?, module.dequantized_weights()?] {
        let mut bytes = Vec::new();
        weights.write_to(&mut bytes)?;
        seeds.push(("safetensors", bytes));
    }

    let mut dump = Vec::new();
    model.dump_json(&mut dump)?;
    let json: Json = serde_json::from_slice(&dump).expect("a dump is JSON");
    seeds.push(("json", json.to_string().into_bytes()));
    seeds.extend(custom_options(&json).map(|input| ("custom_options", input)));
    Ok(seeds)
}

fn linked_text(file: &[u8]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let [model, text] = ["model.tflite", "model.mlir"].map(|name| folder.path().join(name));
    fs::write(&model, file).unwrap();
    let mut options = PrintOptions::default();
    options.weights = Weights::Linked;
    tflir::read(model)?.write_text(&text, &options)?;
    Ok(fs::read(text).unwrap())
}

fn custom_options(model: &Json) -> impl Iterator<Item = Vec<u8>> {
    let operators = items(&model["subgraphs"]).flat_map(|graph| items(&graph["operators"]));
    operators.filter_map(|operator| {
        let index = operator["opcode_index"].as_u64().unwrap_or(0) as usize;
        let code = model["operator_codes"][index]["custom_code"].as_str()?;
        let options = items(&operator["custom_options"]).filter_map(Json::as_u64);
        Some(code.bytes().chain([b'\n']).chain(options.map(|byte| byte as u8)).collect())
    })
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
