//! What a run returns and writes.

use std::fs::{self, File};
use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tflir::{Input, Model, RunOptions, Samples, Tensors};

use crate::models::{QUARTERS, TWIN, array, assert_refused, binary, identity, output, parse};
use crate::support::{expect, export, open, path};

fn options(choose: impl FnOnce(&mut RunOptions)) -> RunOptions {
    let mut options = RunOptions::default();
    choose(&mut options);
    options
}

fn on_threads(count: usize) -> RunOptions {
    options(|options| options.threads = NonZeroUsize::new(count))
}

#[test]
fn results_do_not_depend_on_the_threads() {
    for model in
        [open("quant_int8_full"), Model::open(TWIN).unwrap(), open("state_variables_call_once")]
    {
        let run = |threads| model.run_with(&Samples::noise(9), &on_threads(threads)).unwrap();
        assert_eq!(run(1), run(4));
    }
}

#[test]
fn the_error_names_the_first_sample_that_fails_and_its_op() {
    let mut divisors = [1; 2000];
    (divisors[1301], divisors[1500]) = (0, 0);
    let arrays = [("a", array(&[1000, 2], &[6; 2000])), ("b", array(&[1000, 2], &divisors))];
    let samples = Samples::from_arrays(arrays);
    for threads in [1, 2] {
        let result = binary("div", "i32").run_with(&samples, &on_threads(threads));
        assert_refused(result, "sample 650, subgraph 0, operator 0 (DIV)");
    }
}

#[test]
fn state_carries_over_within_a_call_only() {
    let model = open("state_variables_call_once");
    for _ in 0..2 {
        let (outputs, _) = model.run_with(&Samples::noise(3), &on_threads(3)).unwrap();
        assert_eq!((&*outputs[1].name, &outputs[1].array), ("n", &array(&[3], &[1, 2, 3])));
    }
}

#[test]
fn progress_reaches_the_number_of_samples() {
    let (done, mut options) = (Arc::new(AtomicU64::new(0)), on_threads(2));
    let seen = Arc::clone(&done);
    options.on_progress(move |done, total| {
        assert_eq!(total, 7);
        seen.fetch_max(done, Relaxed);
    });
    identity("2xf32").run_with(&Samples::noise(7), &options).unwrap();
    assert_eq!(done.load(Relaxed), 7);
}

#[test]
fn an_inner_tensor_is_what_a_cut_there_gives() {
    let (model, name) = (open("quant_int8_full"), "sequential/flatten/Reshape");
    let run = |tensors| model.run_with(&Samples::noise(2), &options(|all| all.tensors = tensors));
    let mut cut = model.import().unwrap();
    cut.cut(&[], &[name]).unwrap();
    let (results, _) = run(Tensors::Named(vec!["@12".into(), name.into()])).unwrap();
    assert_eq!((results.len(), &*results[1].name), (2, name));
    assert_eq!(results[1].array, output(&export(&cut), Samples::noise(2)));

    assert_eq!(run(Tensors::All).unwrap().0.len(), 8);
    assert_refused(run(Tensors::Named(vec!["flatten".into()])), name);
    assert_refused(run(Tensors::Named(vec!["@1".into()])), "is not computed from the inputs");
}

#[test]
fn a_signature_chooses_the_subgraph() {
    let model = open("signature_multi_shared_weights");
    let run = |key: &str| {
        model.run_with(&Samples::noise(1), &options(|all| all.signature = Some(key.into())))
    };
    assert_eq!(run("encode").unwrap().0[0].name, "z");
    assert_refused(run("encoder"), "the nearest names are \"encode\"");
}

#[test]
fn what_cannot_be_computed_is_refused_first() {
    assert_refused(open("flex_in_cond_branch").run(&Samples::noise(1)), "FlexErf");
    let micro = options(|options| options.micro = true);
    assert_refused(open("quant_float16").run_with(&Samples::noise(1), &micro), "Micro");
    let newer =
        Model::decode_lenient(Input::map("testdata/newer-schema/unknown_field.tflite").unwrap());
    assert_refused(newer.unwrap().run(&Samples::noise(1)), "slot 5");
}

#[test]
fn a_summary_has_real_numbers_and_labels() {
    let mut module = identity(&format!("1x4x{QUARTERS}")).import().unwrap();
    let card = Input::map("testdata/metadata/labelled.json").unwrap();
    module
        .set_metadata_json(
            card,
            &[("labels.txt", b"\xEF\xBB\xBFrock\r\npaper\r\nscissors\r\nnone")],
        )
        .unwrap();
    let samples = array(&[2, 4], &[0_i8, 8, 4, 8, -8, -12, -9, -10]).into();
    let (summary, _) = export(&module).summarize_run(&samples, &RunOptions::default()).unwrap();
    let scores = &summary.outputs[0];
    assert_eq!((summary.samples, scores.min, scores.max), (2, -2.0, 3.0));
    let labels = |sample: usize| -> Vec<_> {
        let classes = scores.rankings[sample].classes.iter();
        classes.map(|class| class.label.as_ref().unwrap().to_string()).collect()
    };
    assert_eq!(labels(0), ["paper", "none", "scissors", "rock"]);
    assert_eq!(labels(1), ["rock", "scissors", "none", "paper"]);
}

#[test]
fn an_npz_file_has_the_arrays_of_a_run_however_large() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.npz");
    let large = parse(
        r#"func.func @main(%a: tensor<1000000xf64>, %b: tensor<3xi8>) -> (tensor<3xi8>, tensor<1000000xf64>) {
             return %b, %a : tensor<3xi8>, tensor<1000000xf64>
           }"#,
    );
    for model in [large, open("signature_passthrough_duplicate_const_outputs")] {
        model.write_run(&file, &Samples::noise(3), &RunOptions::default()).unwrap();
        let mut archive = zip::ZipArchive::new(File::open(&file).unwrap()).unwrap();
        let (results, _) = model.run(&Samples::noise(3)).unwrap();
        assert_eq!(archive.len(), results.len());
        for result in results {
            let mut bytes = Vec::new();
            archive
                .by_name(&format!("{}.npy", result.name))
                .unwrap()
                .read_to_end(&mut bytes)
                .unwrap();
            assert!(bytes.starts_with(b"\x93NUMPY") && bytes.ends_with(&result.array.bytes()));
        }
    }
}

#[test]
fn a_header_has_inputs_and_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("vectors.h");
    let model = parse(&format!(
        r#"func.func @main(%x: tensor<4x{QUARTERS}>, %y: tensor<3xf32>) -> (tensor<4xf32>, tensor<3xf32>)
             attributes {{tf.entry_function = {{inputs = "x,y\0A#error\\", outputs = "real,y\0A#error\\"}}}} {{
           %real = "tfl.dequantize"(%x) : (tensor<4x{QUARTERS}>) -> tensor<4xf32>
           return %real, %y : tensor<4xf32>, tensor<3xf32>
        }}"#
    ));
    let x = array(&[2, 4], &[-128_i8, -4, 0, 127, 1, 2, 3, 4]);
    let y = array(&[2, 3], &[f32::NAN, f32::NEG_INFINITY, -0.0, 1e-45, 0.1, 3e38]);
    let samples = Samples::from_arrays([("arr_0", x), ("arr_1", y)]);
    model.write_run(&file, &samples, &RunOptions::default()).unwrap();
    expect("vectors.h", &fs::read_to_string(&file).unwrap());
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let zeros = Samples::from_arrays(["a", "b"].map(|name| (name, array(&[2], &[0, 0]))));
    let cases =
        [("out.npz", "(DIV)"), ("mine.h", "did not write this file"), ("out.npy", "must end in")];
    for (name, reason) in cases {
        let file = folder.path().join(name);
        fs::write(&file, "old").unwrap();
        assert_refused(
            binary("div", "i32").write_run(&file, &zeros, &RunOptions::default()),
            reason,
        );
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), cases.len());

    let own = folder.path().join("model.npz");
    fs::copy(path("quant_int8_full"), &own).unwrap();
    let result =
        Model::open(&own).unwrap().write_run(&own, &Samples::noise(1), &RunOptions::default());
    assert_refused(result, "would replace the input");
}

#[test]
fn micro_cannot_follow_a_computed_size() {
    let model = parse(
        r#"func.func @main(%size: tensor<1xi32>) -> tensor<2xf32> {
          %x = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
          %begin = arith.constant dense<0> : tensor<1xi32>
          %y = "tfl.slice"(%x, %begin, %size) : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
          return %y : tensor<2xf32>
        }"#,
    );
    let micro = options(|options| options.micro = true);
    let run = |size: i32| model.run_with(&array(&[1], &[size]).into(), &micro);
    assert_eq!(run(2).unwrap().0[0].array, array(&[1, 2], &[1.0_f32, 2.0]));
    assert_refused(run(3), "goes by the stored one");
}

#[test]
fn noise_varies_the_integers_that_are_no_indices() {
    let model = parse(
        r#"func.func @main(%data: tensor<8xi32>, %index: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
          %table = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
          %doubled = tfl.add %index, %index : tensor<8xi32>
          %picked = "tfl.gather"(%table, %doubled) {axis = 0 : i32} : (tensor<3xi32>, tensor<8xi32>) -> tensor<8xi32>
          %sum = tfl.add %data, %data : tensor<8xi32>
          return %sum, %picked : tensor<8xi32>, tensor<8xi32>
        }"#,
    );
    let (outputs, _) = model.run(&Samples::noise(1)).unwrap();
    let [sums, picked] = [0, 1].map(|at| outputs[at].array.to_vec::<i32>().unwrap());
    assert!(sums.iter().any(|&sum| sum != sums[0]), "{sums:?}");
    assert_eq!(picked, [7; 8]);
}
