//! Weights out to safetensors, and back in.

mod support;

use serde_json::{Value as Json, json};
use support::{chain, from_json, open, push, to_json};
use tflir::{Array, Model, Module, Safetensors};

fn bytes(weights: &Safetensors) -> Vec<u8> {
    let mut file = Vec::new();
    weights.write_to(&mut file).unwrap();
    file
}

/// The header's entry for `key`, and the data.
fn array(weights: &Safetensors, key: &str) -> (Json, Vec<u8>) {
    let file = bytes(weights);
    safetensors::SafeTensors::deserialize(&file).expect("the format's own reader takes it");
    let (length, rest) = file.split_first_chunk().unwrap();
    let (header, data) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let entry = serde_json::from_slice::<Json>(header).unwrap()[key].take();
    let [start, end] = [0, 1].map(|side| entry["data_offsets"][side].as_u64().unwrap() as usize);
    (entry, data[start..end].to_vec())
}

fn file(key: &str, dtype: &str, shape: &[usize], data: &[u8]) -> Vec<u8> {
    let entry = json!({ "dtype": dtype, "shape": shape, "data_offsets": [0, data.len()] });
    let header = json!({ key: entry }).to_string();
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

fn set(module: &mut Module, file: Vec<u8>) -> Result<Vec<String>, String> {
    let result = Safetensors::decode(file).and_then(|weights| module.set_weights(&weights));
    Ok(result.map_err(|error| error.to_string())?.iter().map(ToString::to_string).collect())
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn export(module: &Module) -> Model {
    module.export().unwrap().0
}

/// A module whose constant `step` has these fields and this data.
fn with_step(fields: Json, data: &[u8]) -> Module {
    let mut model = chain(1);
    let step = model["subgraphs"][0]["tensors"][0].as_object_mut().unwrap();
    step.extend(fields.as_object().unwrap().clone());
    model["buffers"][1]["data"] = json!(data);
    from_json(&model).unwrap().import().unwrap()
}

fn step_data(module: &Module) -> Vec<u8> {
    serde_json::from_value(to_json(&export(module))["buffers"][1]["data"].take()).unwrap()
}

#[test]
fn unchanged_weights_give_the_same_file() {
    for entry in std::fs::read_dir("testdata/models").unwrap() {
        let path = entry.unwrap().path();
        let Ok(mut module) = tflir::read(&path) else { continue };
        let before = export(&module).to_bytes().unwrap();
        for (weights, _) in [module.weights().unwrap(), module.dequantized_weights().unwrap()] {
            assert_eq!(set(&mut module, bytes(&weights)), Ok(vec![]), "{path:?}");
            assert!(export(&module).to_bytes().unwrap() == before, "{path:?}");
        }
    }
}

#[test]
fn a_changed_tensor_leaves_its_shared_buffer() {
    let old = open("signature_multi_shared_weights");
    let mut module = old.import().unwrap();
    set(&mut module, file("MatMul", "F32", &[32, 32], &floats(&[0.5; 1024]))).unwrap();
    let differences = old.diff(&export(&module));
    assert_eq!(differences.len(), 1, "{differences:?}");
    assert_eq!(array(&module.weights().unwrap().0, "MatMul").1, floats(&[0.5; 1024]));
}

#[test]
fn floats_are_quantized_with_the_parameters_of_their_channel() {
    let quantization =
        json!({ "scale": [0.5, 2.0], "zero_point": [1, -1], "quantized_dimension": 1 });
    let fields = json!({ "type": "INT8", "shape": [2, 2], "quantization": quantization });
    let mut module = with_step(fields, &[3, 3, 0, 0]);
    let (stored, real) = (module.weights().unwrap().0, module.dequantized_weights().unwrap().0);
    assert_eq!(array(&stored, "step:scale").0["shape"], json!([1, 2]));
    assert_eq!(array(&real, "step").1, floats(&[1.0, 8.0, -0.5, 2.0]));

    set(&mut module, file("step", "F32", &[2, 2], &floats(&[1.25, -254.0, 63.0, 6.0]))).unwrap();
    assert_eq!(step_data(&module), [4, 0x80, 0x7F, 2]);
    let given = floats(&[0.0, f32::NAN, f32::INFINITY, 0.0]);
    let refusal = set(&mut module, file("step", "F32", &[2, 2], &given));
    assert!(refusal.unwrap_err().contains("2 of 4 values are NaN or infinite"));
    assert_eq!(step_data(&module), [4, 0x80, 0x7F, 2]);
    let refusal = set(&mut module, file("step:scale", "F32", &[1, 2], &floats(&[1.0, 2.0])));
    assert!(refusal.unwrap_err().contains("cannot be changed"));
}

#[test]
fn symmetric_weights_leave_the_lowest_value_unused() {
    let (mut module, key) =
        (open("quant_int8_float_io").import().unwrap(), "sequential/head/MatMul");
    set(&mut module, file(key, "F32", &[4, 32], &floats(&[-1e9; 128]))).unwrap();
    assert_eq!(array(&module.weights().unwrap().0, key).1, [-127i8 as u8; 128]);
}

#[test]
fn packed_integers_get_a_byte_each() {
    let mut module = with_step(json!({ "type": "INT4", "shape": [3] }), &[0x7F, 0x08]);
    assert_eq!(array(&module.weights().unwrap().0, "step").1, [0xFF, 7, 0xF8]);
    assert!(
        set(&mut module, file("step", "I8", &[3], &[8, 0, 0])).unwrap_err().contains("-8 to 7")
    );
    set(&mut module, file("step", "I8", &[3], &[1, 0xFE, 3])).unwrap();
    assert_eq!(step_data(&module), [0xE1, 0x03]);
}

#[test]
fn blockwise_weights_are_scaled_by_their_block() {
    let module = open("quant_aeq_blockwise32_int4").import().unwrap();
    let (key, real) =
        ("sequential/dense/Tensordot/MatMul1", module.dequantized_weights().unwrap().0);
    let scales = array(&real, &format!("{key}_scales")).1;
    let scale = |index: usize| f32::from_le_bytes(scales.as_chunks().0[index / 32]);
    let stored = array(&module.weights().unwrap().0, key).1.into_iter().enumerate();
    let expected: Vec<_> =
        stored.map(|(index, byte)| f32::from(byte as i8) * scale(index)).collect();
    assert_eq!(array(&real, key).1, floats(&expected));
}

#[test]
fn a_wide_bias_takes_values_beyond_its_old_ones() {
    let quantization = json!({ "scale": [1.0], "zero_point": [0] });
    let mut module = with_step(json!({ "type": "INT64", "quantization": quantization }), &[0; 16]);
    for values in [[-70_000i64, 1], [i64::MAX, -2], [3, 4]] {
        let data = values.map(i64::to_le_bytes).concat();
        set(&mut module, file("step", "I64", &[2], &data)).unwrap();
        assert_eq!(step_data(&module), data);
    }
}

#[test]
fn a_half_takes_floats_and_refuses_those_that_overflow() {
    let mut module = with_step(json!({ "type": "FLOAT16" }), &[0; 4]);
    let refusal = set(&mut module, file("step", "F32", &[2], &floats(&[1.0, -1e9])));
    assert!(refusal.unwrap_err().contains("1 of 2 values are too large for FLOAT16"));
    set(&mut module, file("step", "F32", &[2], &floats(&[1.0, f32::NEG_INFINITY]))).unwrap();
    assert_eq!(step_data(&module), [0x00, 0x3C, 0x00, 0xFC]);
}

#[test]
fn a_float_without_infinity_refuses_it_and_keeps_nan() {
    let mut module = with_step(json!({ "type": "FLOAT8_E4M3FN" }), &[0; 2]);
    assert!(set(&mut module, file("step", "F32", &[2], &floats(&[f32::INFINITY, 0.0]))).is_err());
    set(&mut module, file("step", "F32", &[2], &floats(&[448.0, f32::NAN]))).unwrap();
    assert_eq!(step_data(&module), [0x7E, 0x7F]);
}

#[test]
fn a_float_tensor_takes_floats_of_any_width() {
    let doubles = |values: [f64; 2]| values.map(f64::to_le_bytes).concat();
    for (dtype, data) in [
        ("F16", vec![0x00, 0x3C, 0x00, 0xC0]),
        ("BF16", vec![0x80, 0x3F, 0x00, 0xC0]),
        ("F64", doubles([1.0, -2.0])),
    ] {
        let mut module = with_step(json!({}), &[0; 8]);
        assert_eq!(set(&mut module, file("step", dtype, &[2], &data)), Ok(vec![]));
        assert_eq!(step_data(&module), floats(&[1.0, -2.0]));
        assert!(set(&mut module, file("step", "F64", &[2], &doubles([1e300, 0.0]))).is_err());
    }
}

#[test]
fn a_sparse_tensor_is_written_dense_and_takes_values_in_its_pattern() {
    let mut module = tflir::read("testdata/edits/sparse_weights.tflite").unwrap();
    let (weights, warnings) = module.weights().unwrap();
    let (entry, data) = array(&weights, "w");
    assert_eq!((&entry["shape"], data), (&json!([2, 2]), floats(&[0., 1., 2., 0.])));
    assert_eq!(warnings, []);

    set(&mut module, file("w", "F32", &[2, 2], &floats(&[-0., 3., 4., 0.]))).unwrap();
    assert_eq!(step_data(&module), floats(&[3., 4.]));
    let refusal = set(&mut module, file("w", "F32", &[2, 2], &floats(&[5., 3., 4., 0.])));
    assert!(refusal.unwrap_err().contains("1 values are not zero"));
}

/// A 4 by 4 tensor of bytes in blocks of 2 by 2, which are listed by column and read by column.
fn blocks(segments: [u8; 3], indices: [u8; 3]) -> Module {
    let rows = json!({
        "format": "SPARSE_CSR",
        "array_segments_type": "Uint8Vector", "array_segments": { "values": segments },
        "array_indices_type": "Uint8Vector", "array_indices": { "values": indices },
    });
    let two = json!({ "dense_size": 2 });
    let sparsity = json!({
        "traversal_order": [1, 0, 3, 2], "block_map": [0, 1], "dim_metadata": [two, rows, two, two],
    });
    let data: Vec<u8> = (1..=12).collect();
    with_step(json!({ "type": "INT8", "shape": [4, 4], "sparsity": sparsity }), &data)
}

#[test]
fn sparse_blocks_may_stand_in_any_order() {
    let mut module = blocks([0, 2, 3], [1, 0, 1]);
    let dense = [5, 7, 0, 0, 6, 8, 0, 0, 1, 3, 9, 11, 2, 4, 10, 12];
    assert_eq!(array(&module.weights().unwrap().0, "step").1, dense);
    set(&mut module, file("step", "I8", &[4, 4], &dense.map(|value| 2 * value))).unwrap();
    assert_eq!(step_data(&module), (1..=12).map(|value| 2 * value).collect::<Vec<u8>>());
}

#[test]
fn a_pattern_that_does_not_fit_is_skipped() {
    for (segments, indices, reason) in [
        ([0, 2, 3], [1, 2, 1], "has index 2"),
        ([0, 4, 3], [1, 0, 1], "do not ascend"),
        ([0, 2, 3], [1; 3], "lists a place twice"),
    ] {
        let (_, warnings) = blocks(segments, indices).weights().unwrap();
        assert!(warnings[0].message().contains(reason), "{warnings:?}");
    }
}

#[test]
fn the_scratch_memory_of_an_accelerator_is_no_weight() {
    let module = tflir::read("testdata/edits/accelerator_scratch.tflite").unwrap();
    let (weights, warnings) = module.weights().unwrap();
    assert_eq!((array(&weights, "flash").1, warnings), (vec![1; 16], vec![]));
}

#[test]
fn tensors_of_one_name_are_told_apart_by_index() {
    let mut model = chain(1);
    push(
        &mut model["subgraphs"][0]["tensors"],
        json!({ "name": "step", "shape": [2], "buffer": 1 }),
    );
    let (weights, _) = from_json(&model).unwrap().import().unwrap().weights().unwrap();
    assert_eq!(array(&weights, "step@0").1, array(&weights, "step@3").1);
}

#[test]
fn what_no_array_can_hold_is_skipped_with_the_reason() {
    for (model, reason) in [
        ("type_string_gather_equal", "it holds strings"),
        ("format_external_buffer", "not in the model's file"),
    ] {
        let (_, warnings) = open(model).import().unwrap().weights().unwrap();
        assert!(warnings[0].to_string().ends_with(reason), "{warnings:?}");
    }
}

#[test]
fn a_wrong_name_shape_or_type_is_refused() {
    let mut module = with_step(json!({}), &[0; 8]);
    let mut refusal = |file| set(&mut module, file).unwrap_err();
    assert!(refusal(file("stop", "F32", &[2], &[1; 8])).contains("nearest names are \"step\""));
    assert!(refusal(file("step", "F32", &[1, 2], &[1; 8])).contains("the tensor's is [2]"));
    assert!(refusal(file("step", "I32", &[2], &[1; 8])).contains("takes FLOAT32"));
    assert!(refusal(file("step", "F32", &[usize::MAX, 2], &[1; 8])).contains("do not hold"));
    assert_eq!(step_data(&module), [0; 8]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let whole = file("step", "F32", &[2], &[1; 8]);
    assert!((0..whole.len()).all(|length| Safetensors::decode(&whole[..length]).is_err()));
    assert!(Safetensors::decode(vec![0xFF; 64]).is_err());
}

/// The constant `step` holds 1 to 4 in two blocks, whose scales in `scales` are 1.
fn in_blocks(details: Json) -> Module {
    let mut model = chain(1);
    let ones = push(&mut model["buffers"], json!({ "data": floats(&[1.0, 1.0]) }));
    let zero = push(&mut model["buffers"], json!({ "data": [0] }));
    model["buffers"][1]["data"] = json!([1, 2, 3, 4]);
    let tensors = &mut model["subgraphs"][0]["tensors"];
    let quantization = json!({ "details_type": "BlockwiseQuantization", "details": details });
    tensors[0] = json!({
        "name": "step", "type": "INT8", "shape": [2, 2], "buffer": 1, "quantization": quantization,
    });
    push(tensors, json!({ "name": "scales", "shape": [2, 1], "buffer": ones }));
    push(tensors, json!({ "name": "zero", "type": "INT8", "shape": [1, 1], "buffer": zero }));
    model["operator_codes"][0]["builtin_code"] = json!("DEQUANTIZE");
    model["subgraphs"][0]["operators"][0]["inputs"] = json!([0]);
    from_json(&model).unwrap().import().unwrap()
}

fn named_floats(arrays: &[(&str, [usize; 2], &[f32])]) -> Safetensors {
    let array = |shape: &[usize], values| Array::from_slice(shape, values).unwrap();
    arrays.iter().map(|(key, shape, values)| (key.to_string(), array(shape, values))).collect()
}

#[test]
fn floats_are_rounded_to_the_block_scales_that_come_with_them() {
    let mut module = in_blocks(json!({ "scales": 3, "zero_points": -1, "block_size": 2 }));
    let real = [4.0, 8.0, 12.0, 16.0];
    let weights = named_floats(&[("step", [2, 2], &real), ("scales", [2, 1], &[2.0, 4.0])]);
    assert_eq!(module.set_weights(&weights).unwrap(), []);
    assert_eq!(array(&module.weights().unwrap().0, "step").1, [2, 4, 3, 4]);
}

#[test]
fn blocks_that_share_one_zero_point_get_new_scales() {
    let mut module = in_blocks(json!({ "scales": 3, "zero_points": 4, "block_shape": [1, 2] }));
    let weights = named_floats(&[("step", [2, 2], &[2.0, 254.0, 4.0, 508.0])]);
    assert_eq!(module.set_weights_requantized(&weights).unwrap(), []);
    assert_eq!(array(&module.weights().unwrap().0, "scales").1, floats(&[2.0, 4.0]));
}
