//! `edit --io-type` and `--add-signature`.

use serde_json::{Value as Json, json};
use tflir::TensorType::{self, F32, I8, I16, U8};
use tflir::report::{Finding, Target};
use tflir::rewrite::Tensor;
use tflir::{Module, Warning};

use crate::support::{self, chain, export, force, from_json, open, push, to_json};

fn read(model: &str) -> Module {
    open(model).import().unwrap()
}

fn messages(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

fn operators(module: &Module) -> String {
    let names = module.entry().unwrap().operators().map(|op| op.name().to_string());
    names.collect::<Vec<_>>().join(" ").replace("tfl.", "")
}

/// The inputs of subgraph 0, and then its outputs.
fn edges(module: &Module) -> Vec<Tensor<'_>> {
    let entry = module.entry().unwrap();
    entry.input_tensors().chain(entry.output_tensors()).flatten().collect()
}

/// The names that an application sees: those of the tensors, and those in the signatures.
fn names(module: &Module) -> Vec<String> {
    let mut names: Vec<_> = edges(module).iter().map(|edge| format!("{:?}", edge.name())).collect();
    for signature in module.signatures() {
        let ports = signature.inputs().chain(signature.outputs());
        names.extend(ports.map(|(name, tensor)| format!("{name} {:?}", tensor.map(Tensor::name))));
    }
    names
}

fn passes_check(module: &Module) -> bool {
    !module.export().unwrap().0.check(&Target::default()).iter().any(Finding::is_error)
}

fn tensor(name: &str, ty: &str, scale: f32, zero_point: i64) -> Json {
    let quantization = json!({ "scale": [scale], "zero_point": [zero_point] });
    json!({ "name": name, "type": ty, "shape": [1, 1, 1, 3], "quantization": quantization })
}

/// A model that applies `RELU` to `x`, for `y`.
fn relu(ty: &str, scale: f32, zero_point: i64) -> Json {
    json!({
        "version": 3,
        "operator_codes": [{ "builtin_code": "RELU" }],
        "subgraphs": [{
            "tensors": [tensor("x", ty, scale, zero_point), tensor("y", ty, scale, zero_point)],
            "inputs": [0],
            "outputs": [1],
            "operators": [{ "inputs": [0], "outputs": [1] }],
        }],
        "buffers": [{}],
    })
}

fn converted(model: &Json, types: &[TensorType]) -> (Module, String) {
    let (mut module, mut warnings) = (from_json(model).unwrap().import().unwrap(), String::new());
    for &ty in types {
        warnings += &messages(&module.set_io_type(ty).unwrap());
    }
    assert!(passes_check(&module));
    (module, warnings)
}

#[test]
fn conversions_are_added_changed_and_removed() {
    let cases: [(&[_], _, &[_]); 5] = [
        (&[I8], "relu", &[(0.5, -3)]),
        (&[F32], "quantize relu dequantize", &[]),
        (&[U8], "quantize relu quantize", &[(0.5, 125)]),
        (&[U8, F32], "quantize relu dequantize", &[]),
        (&[F32, U8, I8], "relu", &[(0.5, -3)]),
    ];
    for (types, expected, parameters) in cases {
        let (module, warnings) = converted(&relu("INT8", 0.5, -3), types);
        assert_eq!((&*operators(&module), &*warnings), (expected, ""));
        for (edge, name) in edges(&module).into_iter().zip(["x", "y"]) {
            assert_eq!(edge.name().unwrap(), name);
            assert_eq!(edge.ty().storage().as_ref(), types.last());
            assert_eq!(edge.ty().quantization().collect::<Vec<_>>(), parameters);
        }
    }
}

#[test]
fn any_model_is_converted_soundly_or_left_as_it_was() {
    let mut changed = 0;
    for path in support::files("testdata/models", "tflite") {
        let original = tflir::read(&path).unwrap();
        for ty in [F32, I8, U8] {
            let mut module = original.clone();
            let outcome = module.set_io_type(ty);
            let is_changed = to_json(&export(&module)) != to_json(&export(&original));
            changed += usize::from(is_changed);
            let Ok(warnings) = outcome else {
                assert!(!is_changed, "{path:?}");
                continue;
            };
            let has_type = edges(&module).iter().all(|edge| edge.ty().storage() == Some(ty));
            assert!(has_type || !warnings.is_empty(), "{path:?} {ty}");
            assert_eq!(names(&module), names(&original), "{path:?} {ty}");
            assert_eq!(passes_check(&module), passes_check(&original), "{path:?} {ty}");
        }
    }
    assert!(changed >= 8, "{changed}");
}

#[test]
fn a_16_bit_model_keeps_its_range_and_warns_of_the_lost_bits() {
    let model = relu("INT16", 0.25, 0);
    let (module, warnings) = converted(&model, &[F32]);
    assert_eq!((&*operators(&module), &*warnings), ("quantize relu dequantize", ""));

    let (module, warnings) = converted(&model, &[U8]);
    assert_eq!(operators(&module), "quantize relu quantize quantize");
    assert!(edges(&module).iter().all(|edge| edge.ty().quantization().eq([(64.0, 128)])));
    assert_eq!(warnings.matches("keeps 8 of the 16 bits").count(), 2);
    assert!(module.clone().set_io_type(I16).is_err());
}

#[test]
fn an_index_stays_with_a_warning_and_a_float_model_is_refused() {
    let mut model = relu("INT8", 0.5, 0);
    let graph = &mut model["subgraphs"][0];
    let index = push(&mut graph["tensors"], json!({ "name": "i", "type": "INT32", "shape": [1] }));
    push(&mut graph["inputs"], json!(index));
    let (_, warnings) = converted(&model, &[F32]);
    assert_eq!(warnings, "without a scale to convert by, these stay: input \"i\" (INT32)\n");

    let error = from_json(&chain(1)).unwrap().import().unwrap().set_io_type(I8).unwrap_err();
    assert!(error.to_string().contains("input \"sum0\" (FLOAT32)"), "{error}");
}

#[test]
fn an_output_that_is_an_input_or_is_read_again_keeps_its_name() {
    let mut model = relu("INT8", 0.5, 0);
    let graph = &mut model["subgraphs"][0];
    let last = push(&mut graph["tensors"], tensor("z", "INT8", 0.5, 0));
    push(&mut graph["operators"], json!({ "inputs": [1], "outputs": [last] }));
    graph["outputs"] = json!([0, 1, 1, last]);
    for types in [&[F32][..], &[U8], &[U8, F32]] {
        let (module, _) = converted(&model, types);
        let names: Vec<_> =
            edges(&module).iter().map(|edge| edge.name().unwrap().to_string()).collect();
        assert_eq!(names, ["x", "x", "y", "y", "z"]);
        assert!(edges(&module).iter().all(|edge| edge.ty().storage().as_ref() == types.last()));
    }
}

#[test]
fn the_stored_size_of_a_dynamic_dimension_stays() {
    let mut model = relu("INT8", 0.5, 0);
    for tensor in model["subgraphs"][0]["tensors"].as_array_mut().unwrap() {
        (tensor["shape"], tensor["shape_signature"]) = (json!([8, 3]), json!([-1, 3]));
    }
    let tensors = to_json(&export(&converted(&model, &[F32]).0))["subgraphs"][0]["tensors"].take();
    let shapes: Vec<_> = tensors.as_array().unwrap().iter().map(|one| &one["shape"]).collect();
    assert_eq!(shapes, [&json!([8, 3]); 4]);
}

#[test]
fn every_signature_is_converted() {
    let mut module = read("quant_int8_full");
    module.join_side_by_side(&read("quant_int8_float_io")).unwrap();
    module.set_io_type(U8).unwrap();
    let ports = module.signatures().flat_map(|one| one.inputs().chain(one.outputs()));
    let types: Vec<_> = ports.map(|(_, tensor)| tensor.unwrap().ty().storage().unwrap()).collect();
    assert_eq!(types, [U8; 4]);
}

fn normalization(mean: f32, std: f32) -> Json {
    let options = json!({ "mean": [mean], "std": [std] });
    json!([{ "options_type": "NormalizationOptions", "options": options }])
}

fn image_card(steps: Json) -> String {
    let rgb = json!({ "color_space": "RGB" });
    let content =
        json!({ "content_properties_type": "ImageProperties", "content_properties": rgb });
    let stats = json!({ "max": [255], "min": [0] });
    let input = json!({ "content": content, "process_units": steps, "stats": stats });
    json!({ "subgraph_metadata": [{ "input_tensor_metadata": [input] }] }).to_string()
}

/// A model from one image to another, as it reads back once it has `card`.
fn image_model(ty: &str, scale: f32, zero_point: i64, card: &str) -> Module {
    let mut model = relu(ty, scale, zero_point);
    for tensor in model["subgraphs"][0]["tensors"].as_array_mut().unwrap() {
        tensor["shape"] = json!([1, 2, 2, 3]);
    }
    let mut module = from_json(&model).unwrap().import().unwrap();
    module.set_metadata_json(card, &[]).unwrap();
    force(&module).unwrap().0.import().unwrap()
}

/// The description of the first tensor of `side`.
fn described(module: &Module, side: &str) -> Json {
    let card = force(module).unwrap().0.metadata_json().unwrap().unwrap().0;
    let mut card: Json = serde_json::from_str(&card).unwrap();
    card["subgraph_metadata"][0][format!("{side}_tensor_metadata")][0].take()
}

/// The description of an image input of `UINT8` after it has had these types, and the warnings.
fn image_after(types: &[TensorType], steps: Json) -> (Json, String) {
    let mut module = image_model("UINT8", 1.0 / 128.0, 128, &image_card(steps));
    let mut warnings: Vec<_> =
        types.iter().flat_map(|&ty| module.set_io_type(ty).unwrap()).collect();
    warnings.extend(module.export().unwrap().1);
    (described(&module, "input"), messages(&warnings))
}

#[test]
fn an_image_that_becomes_floats_is_normalized_as_its_pixels_were() {
    let (input, warnings) = image_after(&[F32], json!([]));
    assert_eq!(input["process_units"][0]["options"], json!({ "mean": [128.0], "std": [128.0] }));
    assert_eq!(input["stats"], json!({ "max": [0.9921875], "min": [-1.0] }));
    assert_eq!(warnings, "");

    assert_eq!(image_after(&[F32], normalization(127.5, 127.5)).1, "");
    for types in [&[F32][..], &[I8, F32]] {
        let (corrected, warnings) = image_after(types, normalization(0.0, 1.0));
        assert_eq!(corrected, input);
        assert!(warnings.contains("it was replaced"), "{warnings}");
    }
    assert!(image_after(&[I8], json!([])).1.contains("MediaPipe refuses"));
}

#[test]
fn a_highest_probability_of_1_holds_for_any_type() {
    let output = json!({ "stats": { "max": [1], "min": [0] } });
    let card = json!({ "subgraph_metadata": [{ "output_tensor_metadata": [output] }] });
    let mut module = image_model("UINT8", 1.0 / 256.0, 0, &card.to_string());
    for ty in [I8, F32, U8] {
        module.set_io_type(ty).unwrap();
        assert_eq!(described(&module, "output")["stats"], json!({ "max": [1.0], "min": [0.0] }));
    }
}

#[test]
fn pixels_that_would_bypass_a_normalization_are_refused() {
    for (mean, std, is_bypassed) in [(127.5, 127.5, false), (0.0, 255.0, true)] {
        let mut module = image_model("INT8", 1.0 / 128.0, 0, &image_card(normalization(mean, std)));
        assert_eq!(module.set_io_type(U8).is_err(), is_bypassed);
    }
}

#[test]
fn a_new_signature_names_each_edge_once() {
    let mut model = chain(1);
    model["subgraphs"][0]["tensors"][1]["name"] = json!("");
    model["subgraphs"][0]["outputs"] = json!([2, 2]);
    let mut module = from_json(&model).unwrap().import().unwrap();
    assert_eq!(module.add_entry_signature("run").unwrap(), []);
    let port = |name, index| json!({ "name": name, "tensor_index": index });
    let signature = to_json(&export(&module))["signature_defs"][0].take();
    assert_eq!(signature["inputs"], json!([port("input_0", 1)]));
    assert_eq!(signature["outputs"], json!([port("sum1", 2), port("sum1_1", 2)]));

    assert!(module.add_entry_signature("run").is_err() && module.add_entry_signature("").is_err());
    assert!(
        messages(&module.add_entry_signature("also").unwrap()).contains("\"run\" runs the same")
    );
}

#[test]
#[cfg(feature = "cli")]
fn the_flags_apply_after_a_cut_and_before_a_rename() {
    let folder = tempfile::tempdir().unwrap();
    from_json(&relu("INT8", 0.5, 0)).unwrap().write(folder.path().join("a.tflite")).unwrap();
    let line = "edit a.tflite -o b.tflite --rename x=image --add-signature run --io-type float32";
    support::succeed(&folder, &format!("{line} --outputs y"), b"");
    let module = tflir::read(folder.path().join("b.tflite")).unwrap();
    let (name, input) = module.signatures().next().unwrap().inputs().next().unwrap();
    assert_eq!((name.to_str(), input.unwrap().ty().storage()), (Some("image"), Some(F32)));
    support::fail(
        &folder,
        "edit a.tflite -o c.tflite --io-type int4",
        b"",
        2,
        "float32, int8, uint8",
    );
}

#[test]
fn an_output_that_nothing_writes_is_not_converted() {
    let mut model = to_json(&open("quant_int8_full"));
    model["subgraphs"][0]["operators"].as_array_mut().unwrap().pop();
    let error = from_json(&model).unwrap().import().unwrap().set_io_type(F32).unwrap_err();
    assert!(error.message().starts_with("nothing writes it"), "{error}");
}
