//! `Module::infer_shapes` and `Module::set_input_shapes`.

use serde_json::{Value as Json, json};
use tflir::{Input, Module, WarningKind};

use crate::support::{chain, from_json, open, to_json};
use crate::{edge, errors, items, numbers, written};

fn parsed(path: &str) -> Module {
    written(&Module::parse(Input::map(path).unwrap()).unwrap()).import().unwrap()
}

fn all_shapes(model: &Json) -> Vec<Vec<usize>> {
    let tensors = items(&model["subgraphs"]).iter().flat_map(|graph| items(&graph["tensors"]));
    tensors.map(|tensor| numbers(&tensor["shape"])).collect()
}

fn erase_result_shapes(model: &mut Json) {
    for graph in model["subgraphs"].as_array_mut().unwrap() {
        let results = items(&graph["operators"]).iter().flat_map(|op| numbers(&op["outputs"]));
        for index in results.collect::<Vec<_>>() {
            let tensor = graph["tensors"][index].as_object_mut().unwrap();
            tensor.retain(|key, _| !["shape", "shape_signature", "has_rank"].contains(&&**key));
        }
    }
}

#[test]
fn erased_shapes_come_back() {
    for name in
        ["quant_int8_full", "quant_keras2_lstm_fused_int8", "control_cond", "control_while_nested"]
    {
        let original = to_json(&open(name));
        let mut blank = original.clone();
        erase_result_shapes(&mut blank);
        assert_ne!(all_shapes(&blank), all_shapes(&original), "{name}");
        let mut module = from_json(&blank).unwrap().import().unwrap();
        assert_eq!(module.infer_shapes().unwrap(), [], "{name}");
        assert_eq!(all_shapes(&to_json(&written(&module))), all_shapes(&original), "{name}");
    }
}

#[test]
fn right_shapes_are_left_alone() {
    for name in ["quant_int8_full", "control_while_nested", "state_variables_call_once"] {
        let mut module = open(name).import().unwrap();
        module.infer_shapes().unwrap();
        assert_eq!(written(&module).diff(&open(name)), [], "{name}");
    }
}

#[test]
fn a_new_shape_spreads_through_loops_and_branches() {
    for (name, inputs) in [("while_inline", &["@1"][..]), ("if_regions", &["@1", "@2"])] {
        let mut module = parsed(&format!("testdata/text/accepted/{name}.mlir"));
        let old = all_shapes(&to_json(&written(&module)));
        let shapes: Vec<_> = inputs.iter().map(|&input| (input, &[5, 7][..])).collect();
        assert_eq!(module.set_input_shapes(&shapes).unwrap(), [], "{name}");
        let expected = old.into_iter().map(|shape| if shape == [2] { vec![5, 7] } else { shape });
        assert_eq!(all_shapes(&to_json(&written(&module))), Vec::from_iter(expected), "{name}");
        assert_eq!(errors(&written(&module)), [""; 0], "{name}");
    }
}

#[test]
fn dynamic_dimensions_stay_dynamic() {
    let model = open("shape_dynamic_batch_and_spatial");
    let (old, mut module) = (to_json(&model), model.import().unwrap());
    let channels = numbers(&edge(&old, "inputs", "shape")[0])[3] as i32;
    module.set_input_shapes(&[("@0", &[2, 32, 48, channels])]).unwrap();
    let new = to_json(&written(&module));
    assert_eq!(edge(&new, "inputs", "shape"), json!([[2, 32, 48, channels]]));
    for side in ["inputs", "outputs"] {
        assert_eq!(edge(&new, side, "shape_signature"), edge(&old, side, "shape_signature"));
    }
}

#[test]
fn a_new_shape_gets_past_an_unknown_op_only_by_force() {
    let mut module = parsed("testdata/shapes/refused_custom_op.mlir");
    let warnings = module.set_input_shapes(&[("@0", &[1, 9])]).unwrap();
    assert_eq!(Vec::from_iter(warnings.iter().map(|it| it.kind())), [WarningKind::Shape]);
    assert!(warnings[0].to_string().contains("Denoise"), "{}", warnings[0]);
    assert_eq!(module.export().unwrap_err().kind(), tflir::ErrorKind::Broken);
    let forced = crate::support::force(&module).unwrap().0;
    assert_eq!(all_shapes(&to_json(&forced)), [[1, 9], [1, 2]]);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let model = from_json(&chain(2)).unwrap();
    let mut module = model.import().unwrap();
    let before = written(&module).to_bytes().unwrap();
    let mut refuses = |shapes: &[(&str, &[i32])], reason: &str| {
        let error = module.set_input_shapes(shapes).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
        assert!(written(&module).to_bytes().unwrap() == before, "{error}");
    };
    refuses(&[("sum0", &[3])], "operator 0 (ADD)");
    refuses(&[("sum1", &[2])], "is no input of the model");
    refuses(&[("sum0", &[0, 2])], "sizes must be positive");
    refuses(&[("sum0", &[4, 2]), ("@1", &[5, 2])], "is given two shapes");
    refuses(&[("sum0", &[1; 65])], "past the limit");
    refuses(&[("sum0", &[i32::MAX, i32::MAX, i32::MAX, 2])], "impossible shape");
}

#[test]
fn a_dense_layer_that_widens_its_rows_takes_more_of_them() {
    let text = r#"func.func @main(%x: tensor<1x1x2xf32>) -> tensor<1x1x5xf32> {
      %w = arith.constant dense<1.0> : tensor<5x2xf32>
      %none = "tfl.no_value"() {value} : () -> none
      %y = "tfl.fully_connected"(%x, %w, %none) {keep_num_dims = true, weights_format = "DEFAULT",
        fused_activation_function = "NONE"} : (tensor<1x1x2xf32>, tensor<5x2xf32>, none) -> tensor<1x1x5xf32>
      return %y : tensor<1x1x5xf32>
    }"#;
    let mut module = written(&Module::parse(text).unwrap()).import().unwrap();
    module.set_input_shapes(&[("@0", &[1, 3, 2])]).unwrap();
    assert_eq!(edge(&to_json(&written(&module)), "outputs", "shape"), json!([[1, 3, 5]]));
}

/// A model that pools an image of 4x4x2 with a window of `window`, and reshapes that to `target`.
fn pooled(window: i32, target: &[i32], result: &str) -> Module {
    let (side, rank) = (4 / window, target.len());
    let text = format!(
        r#"func.func @main(%x: tensor<1x4x4x2xf32>) -> tensor<{result}xf32> {{
          %pooled = "tfl.average_pool_2d"(%x) {{filter_height = {window} : i32, filter_width = {window} : i32,
            stride_h = {window} : i32, stride_w = {window} : i32, padding = "VALID", fused_activation_function = "NONE"}}
            : (tensor<1x4x4x2xf32>) -> tensor<1x{side}x{side}x2xf32>
          %target = arith.constant dense<{target:?}> : tensor<{rank}xi32>
          %rows = "tfl.reshape"(%pooled, %target) : (tensor<1x{side}x{side}x2xf32>, tensor<{rank}xi32>) -> tensor<{result}xf32>
          %y = "tfl.tanh"(%rows) : (tensor<{result}xf32>) -> tensor<{result}xf32>
          return %y : tensor<{result}xf32>
        }}"#
    );
    written(&Module::parse(text.into_bytes()).unwrap()).import().unwrap()
}

#[test]
fn a_size_that_is_built_in_is_refused() {
    let refusal = |mut module: Module, shape: [i32; 4]| {
        module.set_input_shapes(&[("@0", &shape)]).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(pooled(4, &[-1, 2], "1x2"), [1, 8, 8, 2]),
        "subgraph 0, operator 1 (RESHAPE): it has the old size built in: it would make [4, 2] of \
         shape [1, 2, 2, 2], where it made [1, 2], and so change the number of samples; operator 0 \
         (AVERAGE_POOL_2D) no longer reduces its input to one element a channel"
    );
    for (module, shape) in [
        (pooled(2, &[-1, 8], "1x8"), [1, 8, 4, 2]),
        (pooled(2, &[1, -1, 4], "1x2x4"), [1, 4, 8, 2]),
        (pooled(2, &[1, 4, -1], "1x4x2"), [1, 8, 4, 2]),
        (pooled(2, &[1, 2, -1], "1x2x4"), [3, 4, 4, 2]),
    ] {
        assert!(refusal(module, shape).contains("mix up the elements"), "{shape:?}");
    }
}

#[test]
fn an_open_size_may_take_up_its_own_dimensions() {
    for (mut module, shape, output) in [
        (pooled(2, &[1, -1, 2], "1x4x2"), [1, 8, 6, 2], json!([[1, 12, 2]])),
        (pooled(2, &[1, -1, 4], "1x2x4"), [1, 8, 4, 2], json!([[1, 4, 4]])),
        (pooled(2, &[-1, 2], "4x2"), [1, 8, 8, 2], json!([[16, 2]])),
        (pooled(4, &[-1, 2], "1x2"), [3, 4, 4, 2], json!([[3, 2]])),
    ] {
        module.set_input_shapes(&[("@0", &shape)]).unwrap();
        assert_eq!(edge(&to_json(&written(&module)), "outputs", "shape"), output);
    }
}
