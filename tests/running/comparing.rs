//! How two models are matched and measured.

use std::num::NonZeroUsize;

use tflir::report::Comparison;
use tflir::{CompareOptions, Model, Module, Samples, TensorType, WarningKind};

use crate::models::{QUARTERS, TWIN, array, assert_refused, binary, identity, parse};
use crate::support::{chain, export, from_json, open, to_json};

fn edited(model: &Model, edit: impl FnOnce(&mut Module)) -> Model {
    let mut module = model.import().unwrap();
    edit(&mut module);
    export(&module)
}

fn stripped(model: &Model) -> Model {
    edited(model, |module| module.strip().unwrap())
}

#[track_caller]
fn gate(first: &Model, second: &Model, samples: &Samples, min_snr: f64) -> Comparison {
    let mut options = CompareOptions::default();
    options.min_snr = Some(min_snr);
    first.compare_with(second, samples, &options).unwrap_or_else(|error| panic!("{error}")).0
}

/// Asks for equal outputs on noise.
#[track_caller]
fn compare(first: &Model, second: &Model) -> Comparison {
    gate(first, second, &Samples::noise(3), f64::INFINITY)
}

/// A model of unnamed layers on four floats. `T` stands for their type, and `%c` is a constant.
fn layers(body: &str) -> Model {
    let text = format!(
        "func.func @main(%x: T) -> T {{
           %c = arith.constant dense<[1.0, -2.0, 0.5, 4.0]> : T
           {body}
           return %y : T
        }}"
    );
    stripped(&parse(
        &text
            .replace(": T", ": tensor<4xf32>")
            .replace("> T", "> tensor<4xf32>")
            .replace("(T)", "(tensor<4xf32>)"),
    ))
}

#[test]
fn the_figures_are_those_of_the_real_numbers() {
    let (floats, integers) = (identity("1x2xf32"), identity(&format!("1x2x{QUARTERS}")));
    // The second row becomes [1, 1], whose first class wins.
    let samples = array(&[2, 2], &[3.0, 4.0625, 0.9375, 1.09375]).into();
    let comparison = gate(&floats, &integers, &samples, 32.0);
    let signal: f64 = [3.0, 4.0625, 0.9375, 1.09375].iter().map(|x| x * x).sum();
    let noise = 2.0 * 0.0625 * 0.0625 + 0.09375 * 0.09375;
    let output = &comparison.outputs[0];
    assert!((output.snr - 10.0 * (signal / noise).log10()).abs() < 1e-9);
    assert_eq!((output.largest_error, output.top_class_agreement), (0.09375, Some(0.5)));
    assert!(comparison.passed && !gate(&floats, &integers, &samples, 33.0).passed);
}

#[test]
fn stored_integers_serve_a_float_twin_too() {
    let (floats, integers) = (identity("2xf32"), identity(&format!("2x{QUARTERS}")));
    assert!(gate(&floats, &integers, &array(&[2], &[-128_i8, 9]).into(), f64::INFINITY).passed);
}

#[test]
fn a_model_equals_itself_without_its_names() {
    let names = [
        "control_while_nested",
        "quant_float16",
        "quant_int8_float_io",
        "signature_passthrough_duplicate_const_outputs",
        "state_variables_call_once",
    ];
    for name in names {
        let comparison = compare(&open(name), &stripped(&open(name)));
        let found = (comparison.passed, comparison.first_difference, comparison.unmatched_layers);
        assert_eq!(found, (true, None, 0), "{name}");
    }
}

#[test]
fn the_layer_with_a_poor_scale_is_named() {
    let float = Model::open(TWIN).unwrap();
    let sound = open("quant_int8_full");
    let mut tables = to_json(&sound);
    tables["subgraphs"][0]["tensors"][13]["quantization"]["scale"][0] = 0.002.into();
    let spoiled = from_json(&tables).unwrap();
    let with_float_io =
        edited(&stripped(&spoiled), |module| _ = module.set_io_type(TensorType::F32).unwrap());

    let samples = Samples::open("testdata/samples/features.npy").unwrap();
    let comparison = gate(&float, &sound, &samples, 20.0);
    assert_eq!((comparison.passed, comparison.parting, comparison.layers.len()), (true, None, 9));
    for second in [spoiled, with_float_io] {
        let comparison = gate(&float, &second, &samples, 20.0);
        let layer = &comparison.layers[comparison.parting.unwrap()];
        assert_eq!(
            layer.first.to_string(),
            r#""sequential/fc/MatMul1" from operator 4 (FULLY_CONNECTED)"#
        );
        assert_eq!((comparison.passed, comparison.unmatched_layers), (false, 0));
    }
}

#[test]
fn merged_ops_are_compared_at_their_end() {
    let apart = layers(
        r#"%0 = tfl.mul %x, %c : T
           %1 = "tfl.relu"(%0) : (T) -> T
           %2 = "tfl.tanh"(%1) : (T) -> T
           %3 = tfl.sub %2, %x : T
           %y = "tfl.relu"(%3) : (T) -> T"#,
    );
    let merged = layers(
        r#"%1 = tfl.mul %x, %c {fused_activation_function = "RELU"} : T
           %2 = "tfl.tanh"(%1) : (T) -> T
           %y = tfl.sub %2, %x {fused_activation_function = "RELU"} : T"#,
    );
    for (first, second, unmatched) in [(&apart, &merged, 0), (&merged, &apart, 2)] {
        let comparison = compare(first, second);
        let found =
            (comparison.layers.len(), comparison.unmatched_layers, comparison.first_difference);
        assert_eq!(found, (4, unmatched, None));
    }
}

#[test]
fn branches_are_told_apart_in_any_order() {
    let (left, right) = ("%a = tfl.mul %x, %c : T", "%b = tfl.mul %x, %d : T");
    let [first, second] = [[left, right], [right, left]].map(|[one, other]| {
        layers(&format!(
            "%d = arith.constant dense<3.0> : T\n{one}\n{other}\n%y = tfl.sub %a, %b : T"
        ))
    });
    let comparison = compare(&first, &second);
    assert_eq!((comparison.layers.len(), comparison.first_difference), (4, None));
}

#[test]
fn inputs_and_outputs_go_by_name_before_position() {
    for model in [binary("sub", "f32"), open("signature_multi_shared_weights")] {
        let mut tables = to_json(&model);
        for side in ["inputs", "outputs"] {
            tables["subgraphs"][0][side].as_array_mut().unwrap().reverse();
        }
        assert!(compare(&model, &from_json(&tables).unwrap()).passed);
    }
}

#[test]
fn a_cut_is_found_in_its_model_but_lacks_the_output() {
    let whole = open("quant_int8_full");
    let cut = edited(&whole, |module| _ = module.cut(&[], &["@12"]).unwrap());
    assert!(compare(&cut, &whole).passed);
    let comparison = compare(&whole, &cut);
    assert_eq!(comparison.missing_outputs[0].name, "output_0");
    assert_eq!((comparison.passed, comparison.first_difference), (false, None));
}

#[test]
fn outputs_that_cannot_be_measured_fail_any_gate() {
    let root = layers(r#"%y = "tfl.sqrt"(%x) : (T) -> T"#);
    let absolute = layers(r#"%y = "tfl.abs"(%x) : (T) -> T"#);
    assert!(compare(&root, &root).passed);
    assert!(!gate(&absolute, &root, &Samples::noise(3), -100.0).passed);

    let doubled = parse(
        r#"func.func @main(%x: tensor<4xf32>) -> tensor<8xf32> {
             %y = "tfl.concatenation"(%x, %x) {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
             return %y : tensor<8xf32>
           }"#,
    );
    let comparison = gate(&absolute, &doubled, &Samples::noise(1), -100.0);
    assert!(comparison.outputs[0].shapes_differ && !comparison.passed);
}

#[test]
fn models_need_inputs_that_one_sample_fits() {
    assert!(compare(&identity("?x3xf32"), &identity("5x?xf32")).passed);
    for other in [identity("3xf32"), identity("2xi32"), identity("1x2xf32"), binary("add", "f32")] {
        let result = identity("2xf32").compare(&other, &Samples::noise(1));
        assert_refused(result, r#"the first takes "x" (@0, FLOAT32[2]), and the second"#);
    }
}

#[test]
fn a_signature_is_found_in_another_subgraph() {
    let both = open("signature_multi_shared_weights");
    let encoder = edited(&both, |module| _ = module.keep_signatures(&["encode"]).unwrap());
    assert!(compare(&encoder, &both).passed);
    let (_, warnings) = both.compare(&both, &Samples::noise(1)).unwrap();
    assert_eq!(warnings[0].kind(), WarningKind::Signature);
}

#[test]
fn large_models_give_the_same_report_on_any_threads() {
    // Together their layers are too large to be held.
    let [first, second] = [1_f32, 1.5].map(|step| {
        let mut tables = chain(9);
        let tensors = tables["subgraphs"][0]["tensors"].as_array_mut().unwrap();
        tensors.iter_mut().skip(1).for_each(|tensor| tensor["shape"] = [250_000, 2].into());
        tables["buffers"][1]["data"] = [1.0, step].map(f32::to_le_bytes).concat().into();
        from_json(&tables).unwrap()
    });
    let samples = array(&[2, 250_000, 2], &vec![0.0_f32; 1_000_000]).into();
    let [alone, together] = [1, 2].map(|threads| {
        let mut options = CompareOptions::default();
        options.threads = NonZeroUsize::new(threads);
        first.compare_with(&second, &samples, &options).unwrap().0
    });
    assert_eq!(alone, together);
    let errors: Vec<_> = alone.layers.iter().map(|layer| layer.largest_error).collect();
    assert_eq!(errors, [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5]);
}

#[test]
fn integers_that_no_float_tells_apart_still_differ() {
    let adding = |term: i64| {
        parse(&format!(
            "func.func @main(%x: tensor<i64>) -> tensor<i64> {{
               %term = arith.constant dense<{term}> : tensor<i64>
               %y = tfl.add %x, %term : tensor<i64>
               return %y : tensor<i64>
            }}"
        ))
    };
    let zero = array::<i64>(&[], &[0]).into();
    assert!(!gate(&adding(1 << 60), &adding((1 << 60) + 1), &zero, f64::INFINITY).passed);
}

#[test]
fn a_gate_needs_something_to_measure() {
    let model = parse(
        r#"func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
             %y = "tfl.neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
             return %y : tensor<?xf32>
           }"#,
    );
    let mut options = CompareOptions::default();
    options.min_snr = Some(30.0);
    let compare = |numbers: &[f32]| {
        let samples = Samples::from_arrays([("arr_0", array(&[numbers.len()], numbers))]);
        model.compare_with(&model, &samples, &options).map(|(comparison, _)| comparison.passed)
    };
    assert!(compare(&[]).unwrap_err().message().contains("no samples"));
    assert!(compare(&[f32::NAN]).unwrap_err().message().contains("all NaN"));
    assert!(compare(&[f32::NAN, 1.0]).unwrap());
}
