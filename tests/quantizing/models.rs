//! What `quantize` promises of whole models.

use tflir::report::{Quantized, Target};
use tflir::{Array, ErrorKind, Model, Module, QuantizeOptions, Samples, Scheme, TensorType};

use crate::support::{export, files, open};
use crate::{FLOAT, SAMPLES, with};

fn quantize(scheme: Scheme, choose: impl FnOnce(&mut QuantizeOptions)) -> (Model, Quantized) {
    let mut options = with(Samples::open(SAMPLES).unwrap());
    choose(&mut options);
    let (result, report, warnings) =
        Model::open(FLOAT).unwrap().quantize_with(scheme, &options).unwrap();
    assert_eq!(warnings, []);
    (result, report)
}

fn names(model: &Model) -> serde_json::Value {
    let summary = model.inspect();
    let ends = summary.subgraphs[0].inputs.iter().chain(&summary.subgraphs[0].outputs);
    let ends: Vec<_> = ends.map(|end| (&end.site.name, &end.shape)).collect();
    let ports = summary.signatures.iter().flat_map(|it| it.inputs.iter().chain(&it.outputs));
    let ports: Vec<_> = ports.map(|(name, _)| name).collect();
    serde_json::json!([ends, ports, summary.attached_files])
}

/// Two dense layers, between which the second channel is a thousand times as narrow as the first.
fn unlike_channels() -> Model {
    let text = r#"func.func @main(%x: tensor<256x2xf32>) -> tensor<256x2xf32> {
      %n = "tfl.no_value"() {value} : () -> none
      %v = arith.constant dense<[[1.0, 0.5], [-0.0005, 0.001]]> : tensor<2x2xf32>
      %h = "tfl.fully_connected"(%x, %v, %n) : (tensor<256x2xf32>, tensor<2x2xf32>, none) -> tensor<256x2xf32>
      %w = arith.constant dense<[[1.0, 0.0], [0.0, 50.0]]> : tensor<2x2xf32>
      %y = "tfl.fully_connected"(%h, %w, %n) : (tensor<256x2xf32>, tensor<2x2xf32>, none) -> tensor<256x2xf32>
      return %y : tensor<256x2xf32>
    }"#;
    export(&Module::parse(text).unwrap())
}

#[test]
fn each_scheme_has_the_quality_of_its_bits() {
    use Scheme::*;
    let schemes =
        [(Int8, 30.0), (Int16x8, 40.0), (DynamicInt8, 38.0), (DynamicInt4, 15.0), (Float16, 60.0)];
    for (scheme, least) in schemes {
        let (result, report) = quantize(scheme, |_| {});
        assert!(report.outputs[0].snr > least, "{report:?}");
        assert!(report.after.bytes < report.before.bytes * 3 / 4, "{report:?}");
        assert_eq!((report.fitted_samples, report.measured_samples), (28, 4));
        assert_eq!(report.after.bytes, result.to_bytes().unwrap().len() as u64);
    }
}

#[test]
fn any_model_is_refused_or_keeps_its_interface_and_its_runtimes() {
    let (mut micro, mut done) = (Target::default(), 0);
    micro.micro = true;
    for path in files("testdata/models", "tflite") {
        let model = Model::open(&path).unwrap();
        for scheme in [Scheme::Int8, Scheme::DynamicInt4, Scheme::Float32] {
            let samples = scheme.needs_samples().then(|| Samples::noise(8));
            let Ok((result, ..)) = model.quantize(scheme, samples.as_ref()) else { continue };
            assert_eq!(names(&result), names(&model), "{path:?}, {scheme}");
            let ran_in_micro = scheme.needs_samples() && model.require_working(&micro).is_ok();
            assert!(!ran_in_micro || result.require_working(&micro).is_ok(), "{path:?}, {scheme}");
            done += 1;
        }
    }
    assert!(done > 120, "only {done} were quantized");
}

#[test]
fn the_way_back_leaves_only_floats() {
    let kinds = [
        "int8_full",
        "16x8",
        "float16",
        "aeq_dynamic_int8",
        "aeq_blockwise32_int4",
        "sparse_block_1x4",
        "keras2_lstm_fused_int8",
    ];
    for kind in kinds {
        let (result, report, _) =
            open(&format!("quant_{kind}")).quantize(Scheme::Float32, None).unwrap();
        assert!(report.outputs.iter().all(|output| output.snr > 20.0), "{kind}: {report:?}");
        for op in result.inspect_operators() {
            let mut tensors = op.inputs.iter().chain(&op.outputs).flatten();
            let is_plain = tensors.all(|it| {
                matches!(it.ty, TensorType::F32 | TensorType::I32 | TensorType::Bool)
                    && it.quantization.is_none()
            });
            assert!(is_plain && op.site.name != "DENSIFY", "{kind}: {op:?}");
        }
    }
}

#[test]
fn threads_change_no_byte() {
    let bytes = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| quantize(Scheme::Int8, |_| {}).0.to_bytes().unwrap())
    };
    assert!(bytes(1) == bytes(3));
}

#[test]
fn signatures_that_share_weights_still_do() {
    let model = open("signature_multi_shared_weights");
    let (result, ..) = model.quantize(Scheme::Int8, Some(&Samples::noise(16))).unwrap();
    let [before, after] = [&model, &result].map(|it| it.cost().unwrap().weight_bytes);
    assert!(after < before * 2 / 5, "{before} bytes became {after}");
}

#[test]
fn a_narrow_channel_keeps_its_steps_and_compare_sees_through_that() {
    let (model, samples) = (unlike_channels(), Samples::noise(16));
    let (result, ..) = model.quantize(Scheme::Int8, Some(&samples)).unwrap();
    let (arrays, _) = result.import().unwrap().dequantized_arrays().unwrap();
    let first: Vec<f32> = arrays[0].1.to_vec().unwrap();
    assert!((first[0] - 1.0).abs() < 0.02 && first[3] > 0.008, "{first:?}");

    let (comparison, _) = model.compare(&result, &samples).unwrap();
    assert_eq!(comparison.parting, None, "{comparison:?}");
}

#[test]
fn samples_make_four_bits_round_better() {
    // Each sample is one number in all places, so a channel's errors can cancel.
    let rows: Vec<f32> = (0..64).flat_map(|row| [(row % 7) as f32 / 3.0 - 1.0; 512]).collect();
    let samples = Samples::from(Array::from_slice(&[64, 8, 8, 8], &rows).unwrap());
    let model = Model::open(FLOAT).unwrap();
    let snr = |given| {
        let (result, ..) = model.quantize(Scheme::DynamicInt4, given).unwrap();
        model.compare(&result, &samples).unwrap().0.outputs[0].snr
    };
    let (with, without) = (snr(Some(&samples)), snr(None));
    assert!(with > without + 6.0, "{with} dB and {without} dB");
}

#[test]
fn a_lowest_ratio_keeps_only_some_layers_finer() {
    let plain = quantize(Scheme::DynamicInt4, |_| {}).1.outputs[0].snr;
    let (_, report) = quantize(Scheme::DynamicInt4, |options| options.min_snr = Some(plain + 1.0));
    assert!(report.outputs[0].snr >= plain + 1.0);
    let kept: Vec<_> = report.kept.iter().map(|layer| (&*layer.scheme, &layer.name)).collect();
    assert_eq!(kept, [("dynamic-int8", &report.losses[0].names[0])]);
}

#[test]
fn a_layer_is_skipped_by_its_op_or_its_weights() {
    let skip = ["SOFTMAX", "sequential/fc/MatMul"].map(String::from);
    let (_, report) = quantize(Scheme::Int8, |options| options.skip = skip.into());
    let kept: Vec<_> = report.kept.iter().map(|layer| (&*layer.op, &*layer.scheme)).collect();
    assert_eq!(kept, [("FULLY_CONNECTED", "float32"), ("SOFTMAX", "float32")]);
}

#[test]
fn the_edges_can_be_integers() {
    let (result, report) = quantize(Scheme::Int8, |options| options.io_type = Some(TensorType::I8));
    assert!(result.inspect().ops.iter().all(|op| !op.name.to_string().contains("QUANTIZE")));
    assert!(report.outputs[0].snr > 30.0);
}

#[test]
fn noise_is_refused_unless_it_is_forced() {
    // One output is the small difference of two large numbers.
    let text = r#"func.func @main(%x: tensor<64xf32>) -> (tensor<64xf32>, tensor<64xf32>) {
      %large = arith.constant dense<10000.0> : tensor<f32>
      %sum = tfl.add(%x, %large) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
      %y = tfl.sub(%sum, %large) : (tensor<64xf32>, tensor<f32>) -> tensor<64xf32>
      return %sum, %y : tensor<64xf32>, tensor<64xf32>
    }"#;
    let (model, mut options) = (export(&Module::parse(text).unwrap()), with(Samples::noise(16)));
    assert_eq!(model.quantize_with(Scheme::Int8, &options).unwrap_err().kind(), ErrorKind::Broken);
    options.force = true;
    let (.., warnings) = model.quantize_with(Scheme::Int8, &options).unwrap();
    assert!(warnings[0].message().contains("mostly noise"), "{warnings:?}");
}

#[test]
fn the_first_axis_counts_the_samples_though_the_batch_is_dynamic() {
    let text = "func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
      %y = tfl.add %x, %x : tensor<?x2xf32>
      return %y : tensor<?x2xf32>
    }";
    let values: Vec<_> = (0..32).map(|at| (at as f32).sin()).collect();
    let samples = Array::from_slice(&[16, 2], &values).unwrap().into();
    let model = export(&Module::parse(text).unwrap());
    let (result, report, _) = model.quantize(Scheme::Int8, Some(&samples)).unwrap();
    assert_eq!((report.fitted_samples, report.measured_samples), (14, 2));
    assert_eq!(names(&result), names(&model));
}

#[test]
fn integer_edges_meet_the_inside_without_floats() {
    let (result, ..) =
        open("quant_int8_full").quantize(Scheme::Int8, Some(&Samples::noise(16))).unwrap();
    assert!(result.inspect().ops.iter().all(|op| op.name != "DEQUANTIZE"));
}

#[test]
fn poor_samples_are_named() {
    let said = |count: usize, value: fn(usize) -> f32| {
        let values: Vec<_> = (0..count * 512).map(value).collect();
        let samples = Array::from_slice(&[count, 8, 8, 8], &values).unwrap().into();
        match Model::open(FLOAT).unwrap().quantize(Scheme::Int8, Some(&samples)) {
            Ok((.., warnings)) => warnings[0].to_string(),
            Err(error) => error.to_string(),
        }
    };
    assert!(said(3, |at| (at as f32).sin()).contains("3 samples cannot show"));
    assert!(said(16, |at| (at % 512) as f32 / 512.0).contains("all alike"));
    assert!(
        said(16, |at| if at == 2600 { f32::NAN } else { 0.5 })
            .contains("sample 5: input keras_tensor holds NaN")
    );
}

#[test]
fn no_sum_of_16_bits_gets_only_powers_of_two_for_its_scales() {
    let text = r#"func.func @main(%x: tensor<256xf32>) -> tensor<256xf32> {
      %y = "tfl.logistic"(%x) : (tensor<256xf32>) -> tensor<256xf32>
      %doubled = tfl.add %y, %y {fused_activation_function = "RELU_N1_TO_1"} : tensor<256xf32>
      return %doubled : tensor<256xf32>
    }"#;
    let model = export(&Module::parse(text).unwrap());
    let (result, ..) = model.quantize_with(Scheme::Int16x8, &with(Samples::noise(16))).unwrap();
    let module = result.import().unwrap();
    let sum = module.entry().unwrap().operators().find(|op| op.name() == "tfl.add").unwrap();
    let (scale, _) = sum.output(0).unwrap().ty().quantization().next().unwrap();
    assert!((0.001..0.01).contains(&(scale.log2() + 15.0)), "{scale}");
}

#[test]
fn compare_passes_over_clipping_that_the_next_op_cannot_see() {
    let model = Model::open("examples/firmware/shapes.tflite").unwrap();
    let samples = Samples::open("examples/firmware/samples.npy").unwrap();
    let (result, ..) = model.quantize(Scheme::Int8, Some(&samples)).unwrap();
    let (comparison, _) = model.compare(&result, &samples).unwrap();
    let low = comparison.layers.iter().filter(|layer| layer.snr < comparison.threshold);
    let low: Vec<_> = low.map(|layer| (layer.first.name.to_string(), layer.is_clipped)).collect();
    assert_eq!(low, [("conv2".into(), true), ("logits".into(), true)]);
    assert_eq!(comparison.parting, None);
}

#[test]
fn the_edges_become_integers_beside_a_float_layer_too() {
    let (result, report) = quantize(Scheme::Int8, |options| {
        options.io_type = Some(TensorType::I8);
        options.skip = ["CONV_2D", "SOFTMAX"].map(String::from).into();
    });
    let main = &result.inspect().subgraphs[0];
    assert!(main.inputs.iter().chain(&main.outputs).all(|end| end.ty == TensorType::I8));
    assert_eq!(names(&result), names(&Model::open(FLOAT).unwrap()));
    assert!(report.outputs[0].snr > 30.0);
}

#[test]
fn samples_may_fit_only_a_later_signature() {
    let model = open("signature_multi_shared_weights");
    let values: Vec<_> = (0..16 * 32).map(|at| (at as f32).sin()).collect();
    let samples = Samples::from(Array::from_slice(&[16, 1, 32], &values).unwrap());
    let mut for_one = QuantizeOptions::default();
    for_one.signature_samples.push(("encode".into(), samples.clone()));
    for options in [for_one, with(samples)] {
        let (_, report, _) = model.quantize_with(Scheme::Int8, &options).unwrap();
        assert!(report.outputs.iter().all(|it| it.signature.as_ref().unwrap() == "encode"));
    }
}

#[test]
fn an_empty_array_is_no_sample() {
    let samples = Array::from_slice::<f32>(&[0, 32, 32, 1], &[]).unwrap().into();
    let model = Model::open("examples/firmware/shapes.tflite").unwrap();
    let error = model.quantize(Scheme::Int8, Some(&samples)).unwrap_err();
    assert!(error.message().contains("no samples"), "{error}");
}

#[test]
fn inputs_are_rounded_symmetrically_where_the_sum_of_a_channel_would_wrap() {
    for (depth, is_asymmetric) in [(2048, true), (2112, false)] {
        let text = format!(
            r#"func.func @main(%x: tensor<1x{depth}xf32>) -> tensor<1x2xf32> {{
              %n = "tfl.no_value"() {{value}} : () -> none
              %w = arith.constant dense<1.0> : tensor<2x{depth}xf32>
              %y = "tfl.fully_connected"(%x, %w, %n) : (tensor<1x{depth}xf32>, tensor<2x{depth}xf32>, none) -> tensor<1x2xf32>
              return %y : tensor<1x2xf32>
            }}"#
        );
        let model = export(&Module::parse(text).unwrap());
        let module = model.quantize(Scheme::DynamicInt8, None).unwrap().0.import().unwrap();
        let options = module.entry().unwrap().operators().next().unwrap().options().unwrap();
        assert_eq!(options.flag("asymmetric_quantize_inputs"), Some(is_asymmetric));
    }
}

#[test]
fn an_output_that_turns_infinite_on_a_fitted_sample_is_refused() {
    let text = r#"func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %size = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %log = "tfl.log"(%size) : (tensor<2xf32>) -> tensor<2xf32>
      return %log : tensor<2xf32>
    }"#;
    let values: Vec<_> = [1e-9].into_iter().chain((1..32).map(|at| at as f32)).collect();
    let samples = Array::from_slice(&[16, 2], &values).unwrap().into();
    let model = export(&Module::parse(text).unwrap());
    assert_eq!(model.quantize(Scheme::Int8, Some(&samples)).unwrap_err().kind(), ErrorKind::Broken);
}
