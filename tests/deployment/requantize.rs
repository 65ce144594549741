//! New scales for new weights, with `edit --requantize` and without.

use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde_json::{Value as Json, json};
use tflir::report::Target;
use tflir::{Element, Module, Safetensors};

use crate::support::{self, export, from_json, open, to_json};

type Arrays = BTreeMap<String, (Vec<usize>, Vec<f32>)>;

fn real_weights(module: &Module) -> Arrays {
    let mut file = Vec::new();
    module.dequantized_weights().unwrap().0.write_to(&mut file).unwrap();
    let arrays = SafeTensors::deserialize(&file).unwrap().tensors().into_iter();
    let floats = |view: &TensorView<'_>| {
        view.data().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
    };
    let arrays = arrays.filter(|(_, view)| view.dtype() == Dtype::F32);
    arrays.map(|(name, view)| (name, (view.shape().to_vec(), floats(&view)))).collect()
}

fn file(arrays: &Arrays) -> Vec<u8> {
    let bytes = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect();
    let data: Vec<Vec<u8>> = arrays.values().map(|(_, values)| bytes(values)).collect();
    let views = arrays.iter().zip(&data).map(|((name, (shape, _)), data)| {
        (name, TensorView::new(Dtype::F32, shape.clone(), data).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

fn requantize(module: &mut Module, arrays: &Arrays) -> Vec<String> {
    let warnings = module.set_weights_requantized(&Safetensors::decode(file(arrays)).unwrap());
    warnings.unwrap().iter().map(ToString::to_string).collect()
}

fn set(module: &mut Module, arrays: &Arrays) -> Result<(), String> {
    let warnings = module.set_weights(&Safetensors::decode(file(arrays)).unwrap());
    warnings.map(|warnings| assert_eq!(warnings, [])).map_err(|error| error.to_string())
}

fn integers<T: Element>(module: &Module, key: &str) -> Vec<T> {
    let (arrays, _) = export(module).arrays().unwrap();
    arrays.iter().find(|(own, _)| own == key).unwrap().1.to_vec().unwrap()
}

fn assert_near(found: &[f32], wanted: &[f32], slack: f32) {
    assert_eq!(found.len(), wanted.len());
    let is_near = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= slack);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

fn one(name: &str, shape: &[usize], values: &[f32]) -> Arrays {
    [(name.to_owned(), (shape.to_vec(), values.to_vec()))].into()
}

/// A dense layer with two units. `w` has the scales 1/2 and 1/4, and `b` is `[10, 20]`.
fn dense() -> Json {
    let tensor = |name: &str, ty: &str, shape: &[i32], scales: &[f32], buffer: u32| {
        let quantization = json!({ "scale": scales, "zero_point": vec![0; scales.len()] });
        json!({ "name": name, "type": ty, "shape": shape, "quantization": quantization, "buffer": buffer })
    };
    json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "FULLY_CONNECTED" }],
        "subgraphs": [{
            "tensors": [
                tensor("x", "INT8", &[1, 2], &[0.5], 0),
                tensor("w", "INT8", &[2, 2], &[0.5, 0.25], 1),
                tensor("b", "INT32", &[2], &[0.25, 0.125], 2),
                tensor("y", "INT8", &[1, 2], &[1.0], 0),
            ],
            "inputs": [0],
            "outputs": [3],
            "operators": [{ "inputs": [0, 1, 2], "outputs": [3] }],
        }],
        "buffers": [{}, { "data": [127, 1, 127, 2] }, { "data": [40, 0, 0, 0, 160, 0, 0, 0] }],
    })
}

fn module(json: &Json) -> Module {
    from_json(json).unwrap().import().unwrap()
}

fn quantization(module: &Module, tensor: usize) -> Json {
    to_json(&export(module))["subgraphs"][0]["tensors"][tensor]["quantization"].take()
}

#[test]
fn each_channel_gets_the_scale_that_fits_and_the_bias_follows() {
    let (mut module, values) = (module(&dense()), [-254.0, 4.0, 31.75, 0.5]);
    assert!(requantize(&mut module, &one("w", &[2, 2], &values)).is_empty());
    assert_eq!(quantization(&module, 1)["scale"], json!([2.0, 0.25]));
    assert_eq!(quantization(&module, 2)["scale"], json!([1.0, 0.125]));
    let weights = real_weights(&module);
    assert_eq!((&*weights["w"].1, &*weights["b"].1), (&values[..], &[10.0, 20.0][..]));
}

#[test]
fn a_bias_that_would_overflow_coarsens_its_filter() {
    let (mut module, large) = (module(&dense()), 2f32.powi(30));
    assert!(requantize(&mut module, &one("b", &[2], &[large, 20.0])).is_empty());
    assert_eq!(quantization(&module, 1)["scale"], json!([2.0, 0.25]));
    let weights = real_weights(&module);
    assert_eq!(weights["b"].1, [large, 20.0]);
    assert_eq!(weights["w"].1, [64.0, 0.0, 31.75, 0.5]);
}

#[test]
fn unsigned_weights_get_a_zero_point_that_clips_neither_end() {
    let mut model = dense();
    for (at, tensor) in
        model["subgraphs"][0]["tensors"].as_array_mut().unwrap().iter_mut().enumerate()
    {
        let (ty, scale) = if at == 2 { ("INT32", 0.25) } else { ("UINT8", 0.5) };
        tensor["type"] = json!(ty);
        tensor["quantization"] = json!({ "scale": [scale], "zero_point": [0] });
    }
    let mut module = module(&model);
    assert!(requantize(&mut module, &one("w", &[2, 2], &[-254.0, 254.0, 0.0, 2.0])).is_empty());
    assert_eq!(quantization(&module, 1), json!({ "scale": [2.0], "zero_point": [128] }));
    assert_eq!(quantization(&module, 2)["scale"], json!([1.0]));

    set(&mut module, &one("w", &[2, 2], &[-1000.0, 0.0, -1.0, 16.0])).unwrap();
    assert_eq!(integers::<u8>(&module, "w"), [1, 251, 251, 255]);
}

#[test]
fn by_default_only_the_channels_that_do_not_fit_get_new_scales() {
    for (values, scales) in [
        ([10.0, 4.0, 8.0, 0.5], [0.5, 0.25]),
        ([-254.0, 4.0, 8.0, 0.5], [2.0, 0.25]),
        ([10.0, 4.0, 127.0 / 1024.0, 0.0], [0.5, 1.0 / 1024.0]),
    ] {
        let mut module = module(&dense());
        set(&mut module, &one("w", &[2, 2], &values)).unwrap();
        let found: Vec<f32> =
            serde_json::from_value(quantization(&module, 1)["scale"].take()).unwrap();
        assert_eq!(found, scales);
        let weights = real_weights(&module);
        assert_eq!((&*weights["w"].1, &*weights["b"].1), (&values[..], &[10.0, 20.0][..]));
    }
}

#[test]
fn a_shared_bias_is_copied_for_the_filter_that_changes() {
    let mut model = dense();
    let graph = &mut model["subgraphs"][0];
    for (original, name) in [(1, "v"), (3, "z")] {
        let mut tensor = graph["tensors"][original].clone();
        tensor["name"] = json!(name);
        support::push(&mut graph["tensors"], tensor);
    }
    support::push(&mut graph["operators"], json!({ "inputs": [0, 4, 2], "outputs": [5] }));
    graph["outputs"] = json!([3, 5]);

    let mut module = module(&model);
    let mut wanted = one("w", &[2, 2], &[-254.0, 4.0, 31.75, 0.5]);
    wanted.extend(one("b", &[2], &[12.0, 20.0]));
    set(&mut module, &wanted).unwrap();
    assert_eq!(integers::<i32>(&module, "b_for_w"), [12, 160]);
    assert_eq!(integers::<i32>(&module, "b"), [48, 160]);
    assert_eq!(integers::<i8>(&module, "v"), [127, 1, 127, 2]);
    assert!(export(&module).check(&Target::default()).iter().all(|one| !one.is_error()));
}

#[test]
fn the_time_weights_of_svdf_leave_room_in_its_sum() {
    let mut module = tflir::read("testdata/edits/integer_svdf.tflite").unwrap();
    let mut wanted = real_weights(&module);
    wanted.retain(|key, _| key == "wt");
    for factor in [3.0, 0.01] {
        wanted.values_mut().flat_map(|(_, values)| values).for_each(|value| *value *= factor);
        set(&mut module, &wanted).unwrap();
        assert_eq!(integers::<i16>(&module, "wt").iter().map(|n| n.abs()).max(), Some(512));
        assert_near(&real_weights(&module)["wt"].1, &wanted["wt"].1, 0.003);
    }
}

#[test]
fn hybrid_kernels_read_unsigned_weights_as_signed() {
    let mut module = tflir::read("testdata/edits/hybrid_uint8_weights.tflite").unwrap();
    assert_near(&real_weights(&module)["w"].1, &[-1.0, 0.5, 0.2, -0.01], 1e-7);
    set(&mut module, &one("w", &[2, 2], &[-254.0, 4.0, 0.0, 100.0])).unwrap();
    assert_eq!(quantization(&module, 1), json!({ "scale": [2.0], "zero_point": [0] }));
    assert_eq!(to_json(&export(&module))["buffers"][1]["data"], json!([129, 2, 0, 50]));
}

#[test]
fn a_half_float_scale_is_never_zero_or_infinite() {
    let key = "sequential/dense/Tensordot/MatMul1";
    let mut module = open("quant_aeq_blockwise32_int4").import().unwrap();
    let (shape, values) = real_weights(&module).remove(key).unwrap();
    let all = |value: f32| one(key, &shape, &vec![value; values.len()]);
    set(&mut module, &all(1.2e-7)).unwrap();
    assert_near(&real_weights(&module)[key].1, &all(1.2e-7)[key].1, 1e-9);
    assert!(set(&mut module, &all(1e6)).unwrap_err().contains("too large for FLOAT16"));
}

#[test]
fn a_scale_that_an_operator_relies_on_stays_and_values_beyond_it_are_refused() {
    let mut model = dense();
    model["operator_codes"][0]["builtin_code"] = json!("CONCATENATION");
    model["subgraphs"][0]["operators"][0]["inputs"] = json!([0, 1]);
    let mut module = module(&model);
    let warnings = requantize(&mut module, &one("w", &[2, 2], &[-25.0, 4.0, 31.75, 0.5]));
    assert_eq!(warnings, ["\"w\" keeps its scales: tfl.concatenation relies on them"]);
    let refusal = set(&mut module, &one("w", &[2, 2], &[-254.0, 4.0, 31.75, 0.5])).unwrap_err();
    assert!(refusal.contains("1 of 4 values") && refusal.contains("relies on them"), "{refusal}");
    assert_eq!(quantization(&module, 1)["scale"], json!([0.5, 0.25]));
}

#[test]
fn larger_weights_are_not_clipped_and_equal_ones_change_nothing() {
    let names = ["quant_int8_full", "quant_16x8", "quant_aeq_dynamic_int8", "quant_qat_int8"];
    for (name, steps) in
        names.map(|name| (name, 250.0)).into_iter().chain([("quant_aeq_blockwise32_int4", 13.0)])
    {
        let mut module = open(name).import().unwrap();
        let mut wanted = real_weights(&module);
        assert!(requantize(&mut module, &wanted).is_empty());
        assert_eq!(open(name).diff(&export(&module)), []);

        wanted.retain(|key, (shape, _)| shape.len() > 1 && !key.contains("scale"));
        wanted.values_mut().flat_map(|(_, values)| values).for_each(|value| *value *= 3.0);
        assert_eq!(requantize(&mut module, &wanted), [""; 0], "{name}");
        let found = real_weights(&module);
        for (key, (_, values)) in &wanted {
            let slack = values.iter().fold(0.0, |most, value| value.abs().max(most)) / steps;
            let mut pairs = values.iter().zip(&found[key].1);
            assert!(pairs.all(|(a, b)| (a - b).abs() <= slack), "{name}: {key}");
        }
        let findings = |module: &Module| export(module).check(&Target::default());
        assert_eq!(findings(&module), findings(&open(name).import().unwrap()), "{name}");
    }
}

#[test]
fn the_bias_of_an_lstm_gate_follows_the_weights_of_its_input() {
    let mut module = open("quant_keras2_lstm_fused_int8").import().unwrap();
    let scales = |module: &Module| -> Vec<f32> {
        let mut operators = module.entry().unwrap().operators();
        let lstm = operators.find(|op| op.input_named("cell_bias").is_some()).unwrap();
        let scale = |name| lstm.input_named(name).unwrap().ty().quantization().next().unwrap().0;
        let names = ["input_to_cell_weights", "recurrent_to_cell_weights", "cell_bias"];
        names.map(scale).into()
    };
    let (old, mut wanted) = (scales(&module), real_weights(&module));
    wanted.retain(|key, (shape, _)| shape.len() > 1 && !key.contains("scale"));
    wanted.values_mut().flat_map(|(_, values)| values).for_each(|value| *value *= 4.0);
    assert_eq!(requantize(&mut module, &wanted), [""; 0]);
    for (new, old) in scales(&module).into_iter().zip(old) {
        assert!((new / old - 4.0).abs() < 1e-4, "{new} {old}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_flag_goes_with_set_weights() {
    let folder = tempfile::tempdir().unwrap();
    from_json(&dense()).unwrap().write(folder.path().join("a.tflite")).unwrap();
    let weights = file(&one("w", &[2, 2], &[-254.0, 4.0, 31.75, 0.5]));
    support::succeed(&folder, "edit a.tflite -o b.tflite --set-weights - --requantize", &weights);
    support::fail(&folder, "edit a.tflite -o c.tflite --requantize", b"", 2, "--set-weights");
}
