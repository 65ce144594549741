//! What `optimize` promises of whole models.

use serde_json::json;
use tflir::ir::OperationState;
use tflir::rewrite::{Operator, Patch, Rule};
use tflir::{ErrorKind, Model, Module, OptimizeOptions, WarningKind};

use crate::options_for;
use crate::support::{chain, export, files, from_json, open};

const TANH: &str = r#"func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}"#;

fn interface(model: &Model) -> serde_json::Value {
    let summary = model.inspect();
    let ends = summary.subgraphs[0].inputs.iter().chain(&summary.subgraphs[0].outputs);
    let ends: Vec<_> = ends.map(|end| json!([end.site.name, end.ty, end.quantization])).collect();
    let keys: Vec<_> = summary.signatures.iter().map(|signature| &signature.key).collect();
    json!([ends, keys, summary.card, summary.attached_files])
}

fn with_rule(apply: fn(Operator<'_>, &Patch<'_>) -> Option<()>) -> tflir::Error {
    let mut options = OptimizeOptions::default();
    options.rules.push(Rule::new("own", &["tfl.tanh"], apply));
    export(&Module::parse(TANH).unwrap()).optimize_with(&options).unwrap_err()
}

#[test]
fn any_model_settles_keeps_its_interface_and_does_not_grow() {
    for path in files("testdata/models", "tflite") {
        let model = Model::open(&path).unwrap();
        let (result, report, _) = model.optimize().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(interface(&result), interface(&model), "{path:?}");
        assert!(report.after.bytes <= report.before.bytes, "{path:?}");
        assert_eq!(result.optimize().unwrap().1.rules, [], "{path:?}");
    }
}

#[test]
fn any_model_is_repaired_or_refused() {
    let mut repaired = 0;
    for runtime in ["micro", "2.14.0"] {
        let options = options_for(Some(runtime));
        for path in files("testdata/models", "tflite") {
            let model = Model::open(&path).unwrap();
            match model.optimize_with(&options) {
                Ok((result, ..)) => {
                    result.require_working(&options.target).unwrap();
                    assert_eq!(interface(&result), interface(&model), "{path:?}");
                    repaired += usize::from(model.require_working(&options.target).is_err());
                }
                Err(error) => assert!(!model.can_be_repaired(&options.target), "{error}"),
            }
        }
    }
    assert!(repaired >= 10, "only {repaired} models were repaired");
}

#[test]
fn a_stored_version_is_lowered_to_what_the_options_need() {
    let mut tables = chain(2);
    tables["operator_codes"][0]["version"] = 4.into();
    let (model, options) = (from_json(&tables).unwrap(), options_for(Some("2.3.0")));
    assert!(model.require_working(&options.target).is_err());
    let (result, report, _) = model.optimize_with(&options).unwrap();
    assert_eq!((&*report.rules[0].name, result.inspect().ops[0].version), ("lower-version", 1));
}

#[test]
fn a_model_for_an_npu_is_left_alone() {
    let path = "testdata/edits/vela_two_programs.tflite";
    let (result, ..) = Model::open(path).unwrap().optimize().unwrap();
    assert!(result.to_bytes().unwrap() == std::fs::read(path).unwrap());
}

#[test]
fn a_result_that_cannot_be_run_is_called_unproven() {
    let mut module = open("flex_matrix_inverse_bool_attr").import().unwrap();
    let add_dead_op = |rewriter: &mut tflir::rewrite::Rewriter<'_>| {
        let input = rewriter.function().input_tensors().flatten().next().unwrap();
        let state = OperationState::new("tfl.neg").operands([input.id()]);
        rewriter.append(state.result_types([input.ty().clone()])).map(drop)
    };
    module.rewrite(add_dead_op).unwrap();
    let (_, report, warnings) = export(&module).optimize().unwrap();
    assert!(report.proof.unproven.unwrap().contains("FlexMatrixInverse"));
    assert_eq!(warnings[0].kind(), WarningKind::Incomplete);
}

#[test]
fn a_wrong_rule_fails_the_proof() {
    let error = with_rule(|op, patch| patch.replace([patch.wire(op.input(0)?) * 0.9]));
    assert!(error.message().contains("allow no less than 60"), "{error}");
}

#[test]
fn a_rule_that_never_settles_ends_at_a_limit() {
    let error = with_rule(|op, patch| {
        patch.replace([patch.add(OperationState::new("tfl.tanh"), &[patch.wire(op.input(0)?)])])
    });
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn a_fault_in_how_the_file_is_written_is_repaired_too() {
    let (model, micro) = (
        Model::open("testdata/cases/other/no_interface.tflite").unwrap(),
        options_for(Some("micro")),
    );
    assert!(model.require_working(&micro.target).is_err());
    let repaired = model.optimize_with(&micro).unwrap().0.to_bytes().unwrap();
    Model::decode(repaired).unwrap().require_working(&micro.target).unwrap();
}

#[test]
fn what_micro_cannot_compute_is_not_called_repaired() {
    let bytes = "tensor<4x!quant.uniform<u8:f32, 1.0>>";
    // A cast reads the stored integers, which are others in `INT8`.
    let cast = format!(
        r#"func.func @main(%x: {bytes}) -> tensor<4xi1> {{
          %y = "tfl.cast"(%x) : ({bytes}) -> tensor<4xi1>
          return %y : tensor<4xi1>
        }}"#
    );
    let slice = r#"func.func @main(%x: tensor<8xf32>, %size: tensor<1xi32>) -> tensor<?xf32> {
      %begin = arith.constant dense<0> : tensor<1xi32>
      %y = "tfl.slice"(%x, %begin, %size) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
      return %y : tensor<?xf32>
    }"#;
    for (text, reason) in [(&*cast, "CAST (1 operator)"), (slice, "depends on data")] {
        let model = export(&Module::parse(text).unwrap());
        let error = model.optimize_with(&options_for(Some("micro"))).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
}
