//! `quant_spec` and `block_shape`. The expected bytes, text and numbers are LiteRT 2.4.1's.

use std::fs;

use serde_json::{Value as Json, json};
use tflir::report::{FindingKind, Target};
use tflir::{Model, Module};

use crate::support::{content_as_written, export, from_json, print, push, to_json};

const SPEC: &str = r#"{spec = "cint2_fp32_int4_e8m0_drq", act_dilation = 0.0 : f32}"#;

fn open(name: &str) -> Model {
    Model::open(format!("testdata/newer-schema/new_{name}.tflite")).unwrap()
}

fn through_text(model: &Model) -> Model {
    export(&Module::parse(model.import().unwrap().to_text().unwrap()).unwrap())
}

fn foreign_text() -> String {
    fs::read_to_string("testdata/foreign-text/quant_spec.mlir").unwrap()
}

fn options(model: &Model) -> Json {
    to_json(model)["subgraphs"][0]["operators"][0]["builtin_options"].clone()
}

fn errors(model: &Model, target: &Target) -> Vec<FindingKind> {
    let findings = model.check(target).into_iter();
    findings.filter(|finding| finding.is_error()).map(|finding| finding.kind).collect()
}

#[test]
fn both_fields_round_trip_and_pass_the_check() {
    for name in ["quant_spec", "block_shape"] {
        let model = open(name);
        assert!(to_json(&model).to_string().contains(name));
        let converted = export(&model.import().unwrap());
        for copy in [converted, through_text(&model), from_json(&to_json(&model)).unwrap()] {
            assert_eq!(content_as_written(&copy), content_as_written(&model), "{name}");
        }
        let mut dump = Vec::new();
        model.dump(&mut dump).unwrap();
        assert!(String::from_utf8_lossy(&dump).contains(name));
        assert_eq!(errors(&model, &Target::default()), [], "{name}");
    }
}

#[test]
fn quant_spec_prints_as_a_dictionary_after_the_properties() {
    let module = open("quant_spec").import().unwrap();
    let expected = r#""DEFAULT"}> {tfl.quant_spec = {act_dilation = 0.000000e+00 : f32, spec = "cint2_fp32_int4_e8m0_drq"}} :"#;
    assert!(print(&module, |options| options.plain = true).contains(expected));
    let text = module.to_text().unwrap();
    assert!(!text.contains("tflir.options") && !text.contains("tflir.version"), "{text}");
}

#[test]
fn quant_spec_from_elsewhere_gives_the_converters_bytes_and_versions() {
    let module = Module::parse(foreign_text()).unwrap();
    let model = export(&module);
    assert_eq!(options(&model), options(&open("quant_spec")));
    assert_eq!(to_json(&model)["operator_codes"][0]["version"], 15);
    let runtime = model.import().unwrap().metadata("min_runtime_version").unwrap().to_vec();
    assert!(runtime.starts_with(b"2.23.0\0"));

    let without = export(&Module::parse(foreign_text().replace(SPEC, "{}")).unwrap());
    assert_eq!(options(&without).get("quant_spec"), None);
    assert_eq!(to_json(&without)["operator_codes"][0]["version"], 14);
}

#[test]
fn a_quant_spec_that_cannot_be_stored_is_reported() {
    let exported = |text: String| Module::parse(text).unwrap().export();
    for (spec, reason) in [("\"x\"", "must be a dictionary"), ("{a = {b = 1}}", "`a` in")] {
        let error = exported(foreign_text().replace(SPEC, spec)).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
    let (_, warnings) = exported(foreign_text().replace("tfl.quant_spec", "quant_spec")).unwrap();
    assert!(warnings[0].message().contains("`quant_spec`"), "{warnings:?}");
}

#[test]
fn a_quant_spec_that_text_cannot_show_is_kept_and_fails_the_check() {
    let double = Module::parse(foreign_text().replace(SPEC, "{a = 0.1 : f64}")).unwrap();
    let double = crate::support::export_broken(&double);
    for bytes in
        [json!(b"junk"), json!([0, 0, 1, 0, 0, 36, 1]), options(&double)["quant_spec"].take()]
    {
        let mut model = to_json(&open("quant_spec"));
        model["subgraphs"][0]["operators"][0]["builtin_options"]["quant_spec"] = bytes.clone();
        let model = from_json(&model).unwrap();
        assert_eq!(options(&through_text(&model))["quant_spec"], bytes);
        assert_eq!(errors(&model, &Target::default()), [FindingKind::Option]);
    }
}

#[test]
fn a_quant_spec_is_checked_as_the_kernel_does() {
    for (from, to, expected) in [
        ("\"cint2_", "\"int2_", None),
        ("0.0 : f32", "1", None),
        ("\"cint2_", "\"int3_", Some(FindingKind::Option)),
        ("0.0 : f32", "-1.0 : f32", Some(FindingKind::Option)),
        ("act_dilation", "dilation", Some(FindingKind::Option)),
        (":0, {0.5,0.25}", ", 0.5", Some(FindingKind::Quantization)),
    ] {
        let module = Module::parse(foreign_text().replace(from, to)).unwrap();
        let (model, _) = crate::support::force(&module).unwrap();
        assert_eq!(errors(&model, &Target::default()), expected.as_slice(), "{to}");
    }
}

#[test]
fn an_edit_to_either_field_takes_effect_and_shows_in_a_diff() {
    for (name, from, to, field) in [
        ("quant_spec", "act_dilation = 0.0", "act_dilation = 2.0", "quant_spec.act_dilation"),
        ("block_shape", "block_shape = [1, 32]", "block_shape = [2, 16]", "block_shape"),
    ] {
        let text = open(name).import().unwrap().to_text().unwrap();
        assert!(text.contains(from), "{text}");
        let edited = export(&Module::parse(text.replace(from, to)).unwrap());
        let differences = open(name).diff(&edited);
        assert!(matches!(&differences[..], [one] if one.field.contains(field)), "{differences:?}");
    }
}

/// A dense layer whose weights, all 3, have the shape 3x4 and these blocks.
fn with_blocks(block: &[i32], scale_shape: &[usize], zero_points: Option<[i32; 2]>) -> Model {
    let scales = (1..=scale_shape.iter().product()).flat_map(|n: usize| (n as f32).to_le_bytes());
    let mut model = json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "FULLY_CONNECTED" }],
        "subgraphs": [{
            "tensors": [
                { "name": "x", "shape": [1, 4] },
                { "name": "s", "shape": scale_shape, "buffer": 1 },
                { "name": "w", "shape": [3, 4], "type": "INT8", "buffer": 2 },
                { "name": "y", "shape": [1, 3] },
            ],
            "inputs": [0],
            "outputs": [3],
            "operators": [{ "inputs": [0, 2, -1], "outputs": [3] }],
        }],
        "buffers": [{}, { "data": scales.collect::<Json>() }, { "data": vec![3; 12] }],
    });
    let mut details = json!({ "scales": 1, "zero_points": -1, "block_shape": block });
    if let Some(points) = zero_points {
        push(&mut model["buffers"], json!({ "data": points.map(i32::to_le_bytes).concat() }));
        let tensor = json!({ "name": "z", "shape": [2, 1], "type": "INT32", "buffer": 3 });
        details["zero_points"] = json!(push(&mut model["subgraphs"][0]["tensors"], tensor));
    }
    model["subgraphs"][0]["tensors"][2]["quantization"] =
        json!({ "details_type": "BlockwiseQuantization", "details": details });
    from_json(&model).unwrap()
}

fn real_weights(model: &Model) -> Vec<i32> {
    let (weights, warnings) = model.dequantized_weights().unwrap();
    assert_eq!(warnings, []);
    let mut file = Vec::new();
    weights.write_to(&mut file).unwrap();
    let (size, rest) = file.split_first_chunk().unwrap();
    let (header, data) = rest.split_at(u64::from_le_bytes(*size) as usize);
    let header: Json = serde_json::from_slice(header).unwrap();
    let [start, end] = [0, 1].map(|at| header["w"]["data_offsets"][at].as_u64().unwrap() as usize);
    data[start..end].as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes) as i32).collect()
}

#[test]
fn weights_are_scaled_by_the_block_that_they_stand_in() {
    let grid = with_blocks(&[2, 3], &[2, 2], None);
    assert_eq!(real_weights(&grid), [3, 3, 3, 6, 3, 3, 3, 6, 9, 9, 9, 12]);
    let broadcast = with_blocks(&[2, 2], &[1, 2], Some([1, 2]));
    assert_eq!(real_weights(&broadcast), [2, 2, 4, 4, 2, 2, 4, 4, 1, 1, 2, 2]);

    let (_, warnings) = with_blocks(&[2, 2], &[4], None).dequantized_weights().unwrap();
    assert!(warnings[0].message().contains("not understood"), "{warnings:?}");
}

#[test]
fn a_block_shape_must_fit_its_tensor_and_the_runtime() {
    let mut target = Target::default();
    assert_eq!(errors(&with_blocks(&[2, 2], &[2, 2], None), &target), []);
    for block in [&[2][..], &[2, 0]] {
        assert_eq!(
            errors(&with_blocks(block, &[2, 2], None), &target),
            [FindingKind::Quantization]
        );
    }
    target.runtime = Some("2.21".parse().unwrap());
    assert_eq!(errors(&with_blocks(&[2, 2], &[2, 2], None), &target), [FindingKind::TooNew]);
    assert_eq!(errors(&open("block_shape"), &target), []);
}
