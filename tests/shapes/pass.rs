//! `Rewriter::infer_shapes`, by which a pass learns the shapes that follow from its change.

use tflir::ir::{OperationState, Type};
use tflir::{Module, TensorType, Warning};

use crate::support::{files, open, print, to_json};
use crate::{edge, errors, written};

fn case(path: &str) -> Module {
    Module::parse(tflir::Input::map(format!("testdata/{path}.mlir")).unwrap()).unwrap()
}

/// Gives some inputs of a function another shape, as a pass would.
fn resize(module: &mut Module, function: &str, inputs: &[usize], shape: &[i32]) -> Vec<Warning> {
    let pass = module.rewrite_function(function, |rewriter| {
        let mut readers = Vec::new();
        for &position in inputs {
            let input = rewriter.function().input_tensors().nth(position).flatten().unwrap();
            readers.extend(input.users().map(|reader| reader.id()));
            // A reader in a region is reached through the operator that has the region.
            let owners = rewriter.function().operators();
            readers
                .extend(owners.filter(|op| !op.operation().regions().is_empty()).map(|op| op.id()));
            let (input, ty) = (input.id(), input.ty().with_shape(shape));
            rewriter.set_type(input, ty)?;
        }
        rewriter.infer_shapes(&readers)
    });
    pass.unwrap()
}

fn output_type(module: &Module) -> String {
    module.entry().unwrap().output_tensors().flatten().next().unwrap().ty().to_string()
}

#[test]
fn a_pass_gets_the_shapes_that_the_whole_edit_stores() {
    for (name, inputs) in [("while_inline", &[1][..]), ("if_regions", &[1, 2])] {
        let parsed = case(&format!("text/accepted/{name}"));
        // Import makes functions of the regions.
        for module in [written(&parsed).import().unwrap(), parsed] {
            let (mut by_pass, mut by_edit) = (module.clone(), written(&module).import().unwrap());
            assert_eq!(resize(&mut by_pass, "main", inputs, &[5, 7]), [], "{name}");
            let names: Vec<_> = inputs.iter().map(|position| format!("@{position}")).collect();
            let shapes: Vec<_> = names.iter().map(|name| (&**name, &[5, 7][..])).collect();
            by_edit.set_input_shapes(&shapes).unwrap();
            assert_eq!(written(&by_pass).diff(&written(&by_edit)), [], "{name}");
            assert_eq!(
                edge(&to_json(&written(&by_pass)), "outputs", "shape")
                    .to_string()
                    .matches("[5,7]")
                    .count(),
                1
            );
        }
    }
}

const FLATTEN: &str = r#"
func.func @main(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %axis = arith.constant dense<0> : tensor<1xi32>
  %shape = "tfl.shape"(%x) : (tensor<2x3xf32>) -> tensor<2xi32>
  %count = "tfl.reduce_prod"(%shape, %axis) {keep_dims = true} : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
  %flat = "tfl.reshape"(%x, %count) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %y = "tfl.tanh"(%flat) : (tensor<6xf32>) -> tensor<6xf32>
  return %y : tensor<6xf32>
}"#;

#[test]
fn computed_and_dynamic_sizes_follow() {
    for (shape, output) in [([4, 5], "tensor<20xf32>"), ([-1, 5], "tensor<?xf32>")] {
        let mut module = Module::parse(FLATTEN.as_bytes()).unwrap();
        assert_eq!(resize(&mut module, "main", &[0], &shape), []);
        assert_eq!(output_type(&module), output);
        assert_eq!(errors(&written(&module)), [""; 0]);
    }
}

#[test]
fn only_what_follows_from_the_change_is_looked_at() {
    let stale = FLATTEN.replace(
        "-> tensor<6xf32>
  return %y : tensor<6xf32>",
        "-> tensor<9xf32>
  return %y : tensor<9xf32>",
    );
    let mut module =
        Module::parse(stale.replacen("tensor<6xf32>", "tensor<9xf32>", 1).into_bytes()).unwrap();
    // The `RESHAPE` keeps its result, so the stale result after it is not reached.
    assert_eq!(resize(&mut module, "main", &[0], &[3, 2]), []);
    assert_eq!(output_type(&module), "tensor<9xf32>");
}

#[test]
fn a_change_in_a_callee_reaches_its_caller() {
    let mut module = written(&case("text/accepted/if_regions")).import().unwrap();
    let branches: Vec<_> = module.functions()[1..].iter().map(|it| it.name().clone()).collect();
    for branch in branches {
        let pass = module.rewrite_function(branch, |rewriter| {
            let old = rewriter.function().operators().next().unwrap();
            let (old, input) = (old.id(), old.input(0).unwrap().id());
            let twice = OperationState::new("tfl.concatenation").operands([input, input]);
            let twice = twice.attribute("axis", 0).attribute("fused_activation_function", "NONE");
            let new =
                rewriter.replace_op(old, twice.result_types([Type::unranked(TensorType::F32)]))?;
            rewriter.infer_shapes(&[new])
        });
        assert_eq!(pass.unwrap(), []);
    }
    assert_eq!(output_type(&module), "tensor<4xf32>");
}

#[test]
fn a_broken_rule_is_a_warning_and_the_results_stay() {
    let mut module = case("shapes/refused_rows");
    let warnings = resize(&mut module, "main", &[0], &[3, 2]);
    assert!(
        warnings.len() == 1 && warnings[0].message().contains("do not broadcast"),
        "{warnings:?}"
    );
    assert_eq!(output_type(&module), "tensor<2x2xf32>");
}

#[test]
fn right_static_shapes_are_left_alone() {
    for name in ["quant_int8_full", "quant_keras2_lstm_fused_int8", "state_variables_call_once"] {
        let mut module = open(name).import().unwrap();
        let before = print(&module, |_| {});
        infer_all(&mut module);
        assert_eq!(print(&module, |_| {}), before, "{name}");
    }
}

#[test]
fn no_model_gains_an_error() {
    for path in files("testdata/models", "tflite") {
        let mut module = tflir::read(&path).unwrap();
        let before = errors(&written(&module)).len();
        infer_all(&mut module);
        assert!(errors(&written(&module)).len() <= before, "{}", path.display());
    }
}

fn infer_all(module: &mut Module) {
    let pass = module.rewrite(|rewriter| {
        let all: Vec<_> = rewriter.function().operators().map(|op| op.id()).collect();
        rewriter.infer_shapes(&all).map(drop)
    });
    pass.unwrap();
}
