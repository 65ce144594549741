//! `tflir check`

mod budgets;
#[path = "../fuzzing/mod.rs"]
mod fuzzing;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod targets;

// The generated descriptors look for their types at the root of the crate.
use fuzzing::schema;

use serde_json::{Value as Json, json};
use support::{chain, expect, from_json, open, push};
use tflir::Model;
use tflir::report::{Finding, FindingKind, Target};

fn runtime(version: &str) -> Target {
    let mut target = Target::default();
    target.runtime = version.parse().ok();
    target
}

fn errors(model: &Model, target: &Target) -> Vec<String> {
    let findings = model.check(target).into_iter().filter(Finding::is_error);
    findings.map(|finding| finding.to_string()).collect()
}

/// Sets the field at a path such as `tensors/0/shape`, in the model or else in its subgraph.
fn set(model: &mut Json, path: &str, value: Json) {
    let in_subgraph = ["tensors", "operators", "outputs"].iter().any(|key| path.starts_with(key));
    let root = if in_subgraph { &mut model["subgraphs"][0] } else { model };
    *path.split('/').fold(root, |json, key| match key.parse::<usize>() {
        Ok(index) => &mut json[index],
        Err(_) => &mut json[key],
    }) = value;
}

#[test]
fn a_sound_model_has_no_findings() {
    assert_eq!(from_json(&chain(2)).unwrap().check(&runtime("1.5")), []);
}

#[test]
fn each_fault_is_found_in_its_place() {
    let scales = |scale, zero_point, axis| json!({ "scale": scale, "zero_point": zero_point, "quantized_dimension": axis });
    let signature = |subgraph, tensor| {
        let inputs = json!([{ "name": "x", "tensor_index": tensor }]);
        json!({ "signature_key": "run", "subgraph_index": subgraph, "inputs": inputs })
    };
    let blocks = json!({ "scales": 9, "zero_points": -1, "block_size": 2 });
    let faults = [
        ("version", json!(2)),
        ("subgraphs", json!([])),
        ("tensors/0/shape", json!([3])),
        ("tensors/0/shape", json!([1])),
        ("tensors/2/shape", json!([-1])),
        ("tensors/2/shape", json!([i32::MAX, i32::MAX, i32::MAX])),
        ("tensors/0/type", json!("STRING")),
        ("tensors/0/is_variable", json!(true)),
        ("tensors/0/buffer", json!(0)),
        ("tensors/2/external_buffer", json!(4)),
        ("tensors/1/type", json!("INT8")),
        ("tensors/0/quantization", scales(json!([1, 1, 1]), json!([0, 0, 0]), 0)),
        ("tensors/0/quantization", scales(json!([1, 1]), json!([0]), 0)),
        ("tensors/0/quantization", scales(json!([1, 1]), json!([0, 0]), 1)),
        ("tensors/0/quantization", scales(json!([1, 0]), json!([0, 0]), 0)),
        (
            "tensors/0/quantization",
            json!({ "details_type": "BlockwiseQuantization", "details": blocks }),
        ),
        ("operators/0/inputs", json!([1])),
        ("operators/0/inputs", json!([1, -1])),
        ("operators/0/inputs", json!([3, 0])),
        ("operators/1/outputs", json!([2])),
        ("operators/0/outputs", json!([2, 3])),
        ("operator_codes/0/builtin_code", json!(400)),
        ("operator_codes/0/builtin_code", json!("CUSTOM")),
        ("operator_codes/0/builtin_code", json!("STABLEHLO_OR")),
        ("operator_codes/0/version", json!(0)),
        ("operator_codes/0/version", json!(99)),
        ("signature_defs", json!([signature(1, 1)])),
        ("signature_defs", json!([signature(0, 9)])),
        ("signature_defs", json!([signature(0, 2)])),
        ("signature_defs", json!([signature(0, 1), signature(0, 1)])),
    ];
    let mut transcript = String::new();
    for (path, value) in faults {
        transcript += &format!("{path} = {value}\n");
        let mut model = chain(2);
        set(&mut model, path, value);
        let findings = from_json(&model).unwrap().check(&Target::default());
        assert!(!findings.is_empty(), "{transcript}");
        for finding in findings {
            transcript += &format!("  {} [{}] {finding}\n", finding.severity, finding.kind.name());
        }
    }
    expect("check_faults.txt", &transcript);
}

#[test]
fn a_fault_is_an_error_only_in_a_subgraph_that_runs() {
    let mut model = chain(1);
    let mut faulty = model["subgraphs"][0].clone();
    faulty["operators"][0]["inputs"] = json!([0]);
    (faulty["inputs"], faulty["outputs"]) = (json!([]), json!([]));
    push(&mut model["subgraphs"], faulty);
    let errors_with_callee = |callee: Option<i32>| {
        let mut model = model.clone();
        if let Some(callee) = callee {
            let code = push(&mut model["operator_codes"], json!({ "builtin_code": "CALL_ONCE" }));
            let call = json!({
                "opcode_index": code,
                "builtin_options_type": "CallOnceOptions",
                "builtin_options": { "init_subgraph_index": callee },
            });
            push(&mut model["subgraphs"][0]["operators"], call);
        }
        errors(&from_json(&model).unwrap(), &Target::default()).concat()
    };
    assert_eq!(errors_with_callee(None), "");
    assert_eq!(
        errors_with_callee(Some(1)),
        "subgraph 1, operator 0 (ADD): it has 1 input, but takes 2"
    );
    assert!(errors_with_callee(Some(2)).ends_with("it runs subgraph 2, but there are only 2"));
}

#[test]
fn an_old_runtime_refuses_appended_data_and_unused_op_codes() {
    let appended = open("flex_buffer_offset_large_custom_options");
    assert_eq!(
        errors(&appended, &runtime("2.13")),
        ["data stored after the flatbuffer needs 2.14.0"]
    );
    assert!(errors(&appended, &runtime("2.14")).is_empty());

    let mut model = chain(1);
    push(&mut model["operator_codes"], json!({ "builtin_code": "GELU" }));
    assert_eq!(
        errors(&from_json(&model).unwrap(), &runtime("2.8")),
        ["op code entry 1, which no operator uses: GELU v1 needs 2.9.0"]
    );
}

#[test]
fn flex_and_custom_ops_are_refused_apart() {
    let (mut no_flex, mut no_custom) = (Target::default(), Target::default());
    (no_flex.no_flex, no_custom.no_custom) = (true, true);
    let (flex, custom) = (open("flex_in_cond_branch"), open("custom_attrs_extract_patches"));
    assert_eq!(
        errors(&flex, &no_flex),
        ["subgraph 2, operator 0 (FlexErf): FlexErf needs the Flex delegate"]
    );
    assert_eq!(errors(&custom, &no_custom).len(), 1);
    assert!(errors(&flex, &no_custom).is_empty() && errors(&custom, &no_flex).is_empty());
}

#[test]
fn writing_cures_misalignment() {
    let is_misaligned = |model: &Model| {
        model.check(&Target::default()).iter().any(|finding| finding.kind == FindingKind::Alignment)
    };
    let model = open("quant_16x8");
    assert!(is_misaligned(&model));
    assert!(!is_misaligned(&Model::decode(model.to_bytes().unwrap()).unwrap()));
}

#[cfg(feature = "cli")]
mod command {
    use super::*;
    use crate::support::{path, tflir};

    #[test]
    fn every_model_is_reported_even_after_one_that_is_unreadable() {
        let (model, bundle) = (path("quant_aeq_dynamic_int8"), "testdata/bundles/nested.task");
        let args = ["check", "LICENSE", &model, bundle, "--runtime", "2.14.0"];
        let (text, json) = (tflir(&args), tflir(&[&args[..], &["--json"]].concat()));
        assert_eq!((text.status, json.status), (1, 1));
        expect("check.txt", &text.stdout);
        expect("check.json", &json.stdout);
    }

    #[test]
    fn warnings_pass_and_a_bad_version_is_wrong_usage() {
        let model = path("quant_aeq_dynamic_int8");
        assert_eq!(tflir(&["check", &model]).status, 0);
        assert_eq!(tflir(&["check", &model, "--runtime", "latest"]).status, 2);
    }

    #[test]
    fn a_message_is_repeated_ten_times_at_most() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        from_json(&chain(25)).unwrap().write(&file).unwrap();
        let text = tflir(&["check", file.to_str().unwrap(), "--runtime", "1.4"]).stdout;
        assert_eq!(text.lines().count(), 11);
        assert!(text.ends_with(
            "as in 15 later places [too-new]\nfailed: 1 model, 25 errors, 0 warnings\n"
        ));
    }
}
