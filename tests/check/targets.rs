//! Models that real runtimes have judged, and the options that say where a model has to run.

use std::fmt::Write;

use serde_json::{Value as Json, json};
use tflir::Model;
use tflir::report::{CheckOptions, Finding, FindingKind, Severity, Target};

use crate::fuzzing::notation;
use crate::support::{chain, expect, files, from_json, open, push, to_json};
use crate::{errors, runtime, set};

fn case(name: &str) -> Model {
    Model::open(format!("testdata/cases/other/{name}.tflite")).unwrap()
}

fn line(text: &'static str) -> Model {
    from_json(&notation::case(text).model).unwrap()
}

fn target(micro: bool, stock: bool) -> Target {
    let mut target = Target::default();
    (target.micro, target.stock) = (micro, stock);
    target
}

fn kinds(findings: &[Finding]) -> Vec<(Severity, &'static str)> {
    findings.iter().map(|finding| (finding.severity, finding.kind.name())).collect()
}

#[test]
fn what_litert_refuses_or_miscomputes_has_one_error_and_the_rest_has_none() {
    let mut transcript = String::new();
    for (folder, error_count) in [("refused", 1), ("runs", 0), ("wrong-numbers", 1)] {
        for path in files(&format!("testdata/cases/{folder}"), "tflite") {
            let findings = Model::open(&path).unwrap().check(&Target::default());
            assert_eq!(
                findings.iter().filter(|found| found.is_error()).count(),
                error_count,
                "{path:?}"
            );
            writeln!(transcript, "{folder}/{}", path.file_name().unwrap().display()).unwrap();
            for found in findings {
                writeln!(transcript, "  {} [{}] {found}", found.severity, found.kind.name())
                    .unwrap();
            }
        }
    }
    expect("check_cases.txt", &transcript);
}

#[test]
fn a_stale_shape_stops_only_tflite_micro() {
    let model = case("micro_stale_output_shape");
    assert_eq!(kinds(&model.check(&Target::default())), [(Severity::Warning, "stored-shape")]);
    assert_eq!(kinds(&model.check(&target(true, false))), [(Severity::Error, "stored-shape")]);
}

#[test]
fn scratch_memory_and_compressed_weights_are_no_faults() {
    let mut options = CheckOptions::from(target(true, true));
    options.allow_custom.push("ethos-u".into());
    let scratch = case("accelerator_scratch");
    assert_eq!(scratch.check_with(&options), []);
    assert_eq!(kinds(&scratch.check(&Target::default())), [(Severity::Warning, "custom-op")]);
    assert_eq!(case("micro_compressed").check(&target(true, true)), []);
    assert_eq!(case("micro_compressed").check(&Target::default()), []);
}

#[test]
fn a_stock_runtime_has_only_the_custom_ops_that_it_ships() {
    let unknown = case("unresolved_custom_op");
    assert_eq!(kinds(&unknown.check(&Target::default())), [(Severity::Warning, "custom-op")]);
    assert_eq!(kinds(&unknown.check(&target(false, true))), [(Severity::Error, "custom-op")]);
    let mut options = CheckOptions::from(target(false, true));
    options.allow_custom.push("VendorKernel".into());
    assert_eq!(unknown.check_with(&options), []);

    let shipped = line("+ Mfcc f32[1,2,9] i32[]=8000 -> f32[1,2,5] Map dct_coefficient_count=5");
    assert_eq!(shipped.check(&target(false, true)), []);
    assert_eq!(kinds(&shipped.check(&target(true, true))), [(Severity::Error, "custom-op")]);
    assert_eq!(
        errors(&line("+ GELU f32[2] -> f32[2]"), &target(true, false)),
        ["subgraph 0, operator 0 (GELU): TFLite Micro has no kernel for GELU"]
    );
}

#[test]
fn an_old_release_lacks_a_custom_op_that_was_shipped_later() {
    let model = line("+ aeq.hadamard_rotation f32[1,4] -> f32[1,4] Map hadamard_size=4");
    let stock_errors = |release| {
        let mut target = runtime(release);
        target.stock = true;
        errors(&model, &target).concat()
    };
    assert!(stock_errors("2.19").ends_with("needs a custom kernel before 2.20.0"));
    assert_eq!(stock_errors("2.20"), "");
}

#[test]
fn a_signature_is_judged_by_what_it_runs() {
    let mut model = notation::case("+ RELU f32[2] -> f32[2] | RELU i32[2] -> i32[2]").model;
    let signature = |key, subgraph| json!({ "signature_key": key, "subgraph_index": subgraph });
    model["signature_defs"] = json!([signature("infer", 0), signature("train", 1)]);
    let model = from_json(&model).unwrap();
    let check = |key: Option<&str>| {
        let mut options = CheckOptions::default();
        options.signature = key.map(Into::into);
        kinds(&model.check_with(&options))
    };
    assert_eq!(check(Some("infer")), []);
    assert_eq!(check(Some("train")), [(Severity::Error, "type")]);
    assert_eq!(check(None), [(Severity::Error, "type")]);
    assert_eq!(check(Some("serve")), [(Severity::Error, "signature")]);
}

#[test]
fn the_oldest_runtime_is_the_first_that_check_passes() {
    let matmul = line("+ BATCH_MATMUL i16[1,2]@1 i8[2,2]@1=1 -> i16[1,2]@1");
    let models = [
        (open("quant_aeq_blockwise32_int4"), "2.20.0"),
        (case("quant_aeq_dynamic_int4"), "2.19.0"),
        (case("quant_sparse_block_1x16_int8"), "2.16.0"),
        (matmul, "2.21.0"),
        (case("hybrid_dense_with_one_unit"), "2.3.0"),
        (open("quant_16x8"), "2.14.0"),
        (line("+ RANK bfloat16[2] -> i32[]"), "2.17.0"),
        (line("+ DIV i8[2]@1 i8[2]@1 -> i8[2]@1"), "2.20.0"),
        (line("+ DIV i16[2]@1 i16[2]@1 -> i16[2]@1"), "2.21.0"),
        (line("+ PAD f16[2] i32[1,2]=1 -> f16[4]"), "2.20.0"),
        (line("+ TILE i16[2]@1 i32[1]=2 -> i16[4]@1"), "2.23.0"),
        (line("+ QUANTIZE i8[2]@1 -> i16[2]@1"), "2.23.0"),
    ];
    for (model, oldest) in models {
        assert_eq!(model.inspect().minimum_runtime.unwrap().to_string(), oldest);
        assert!(errors(&model, &runtime(oldest)).is_empty());
        let minor: u16 = oldest.split('.').nth(1).unwrap().parse().unwrap();
        assert!(!errors(&model, &runtime(&format!("2.{}", minor - 1))).is_empty());
    }
}

#[test]
fn an_old_release_aborts_on_a_broadcast_in_too_many_dimensions() {
    let cases = [
        ("+ MUL f32[2,1,2,1,2] f32[1,2,1,2,1] -> f32[2,2,2,2,2]", Some("2.15.0")),
        ("+ ADD f32[2,1,2,1,2] f32[1,2,1,2,1] -> f32[2,2,2,2,2]", None),
        ("+ MUL f32[2,3,4,4,2] f32[2,3,1,1,2] -> f32[2,3,4,4,2]", None),
        ("+ MUL f32[2,1,4,4,2] f32[2,3,4,1,2] -> f32[2,3,4,4,2]", None),
        ("+ MUL i32[2,3,4,4,2] i32[] -> i32[2,3,4,4,2]", Some("2.15.0")),
        ("+ LESS f32[1,1,1,1,2] f32[1,1,1,1,2] -> bool[1,1,1,1,2]", None),
        ("+ LESS f32[1,1,1,1,2] f32[1,1,1,2] -> bool[1,1,1,1,2]", Some("2.23.0")),
        ("+ PRELU f32[2,3,4,4,2] f32[2]=1 -> f32[2,3,4,4,2]", None),
        ("+ PRELU f32[2,3,4,4,2] f32[4,1,2]=1 -> f32[2,3,4,4,2]", Some("2.23.0")),
        ("+ POW f32[1,1,1,1,2] f32[]=2 -> f32[1,1,1,1,2]", None),
        ("+ POW f32[1,1,1,1,2] f32[]=0.5 -> f32[1,1,1,1,2]", Some("2.23.0")),
    ];
    for (text, needed) in cases {
        let (model, tail) = (line(text), ", because of a broadcast in 5 dimensions");
        let found = errors(&model, &runtime("2.14"));
        let named = found.first().and_then(|error| error.strip_suffix(tail)?.rsplit(' ').next());
        assert_eq!((found.len(), named), (needed.iter().len(), needed), "{text}");
        assert!(errors(&model, &runtime(needed.unwrap_or("2.14"))).is_empty(), "{text}");
    }
}

#[test]
fn tflite_micro_never_reads_appended_weights() {
    let model = open("format_buffer_offset_dynamic_range");
    assert!(model.require_working(&Target::default()).is_ok());
    assert!(kinds(&model.check(&target(true, false))).contains(&(Severity::Error, "too-new")));
}

#[test]
fn wrong_numbers_do_not_hide_a_later_fault() {
    let model = line("- MAXIMUM i8[2]@1 i8[2]@3 -> m:i8[2]@1 ; ADD m i8[3]@1 -> i8[3]@1");
    let found = kinds(&model.check(&Target::default()));
    assert_eq!(found, [(Severity::Error, "rescale"), (Severity::Error, "shape")]);
}

#[test]
fn what_the_loader_refuses_is_an_error_in_a_subgraph_that_nothing_runs() {
    let operators = [
        "CAST f32[2] -> i32[2] CastOptions in_data_type=99",
        "ARG_MAX f32[2] i32[] -> i32[] ArgMaxOptions output_type=99",
        "SHAPE f32[2] -> i32[1] ShapeOptions out_type=99",
        "FULLY_CONNECTED f32[1,2] f32[2,2] _ -> f32[1,2] FullyConnectedOptions quantized_bias_type=99",
        "BUCKETIZE f32[2] -> i32[2] BucketizeOptions",
        "LSTM f32[2] -> f32[2]",
        "SQUEEZE f32[2] f32[2] -> f32[2] SqueezeOptions squeeze_dims=[0,0,0,0,0,0,0,0,0]",
        "REDUCE_WINDOW f32[2] -> f32[2] ReduceWindowOptions",
        "STABLEHLO_PAD f32[2] f32[] -> f32[2] StablehloPadOptions edge_padding_low=[0]",
        "STABLEHLO_CASE i32[] -> f32[2]",
        "STABLEHLO_GATHER f32[2] i32[1] -> f32[2] StablehloGatherOptions offset_dims=[0,0,0,0,0,0,0,0,0]",
        "STABLEHLO_REDUCE_WINDOW f32[2] f32[] -> f32[2] StablehloReduceWindowOptions",
        "STABLEHLO_REDUCE_WINDOW f32[2] f32[] -> f32[2] StablehloReduceWindowOptions window_dimensions=[1] padding=[0]",
        "RANK string[1]! -> i32[]",
    ];
    let mut transcript = String::new();
    for operator in operators {
        let model = line(format!("- RELU f32[2] -> f32[2] | {operator}").leak());
        let [error] = &errors(&model, &Target::default())[..] else { panic!("{operator}") };
        writeln!(transcript, "{error}").unwrap();
    }
    expect("check_loading.txt", &transcript);
}

#[test]
fn only_some_kernels_work_in_place() {
    let severity = |text| line(text).check(&Target::default()).first().map(|found| found.severity);
    assert_eq!(severity("~ RELU x:f32[2] -> x"), Some(Severity::Warning));
    assert_eq!(severity("- CAST x:f32[2] -> x"), Some(Severity::Error));
    assert_eq!(severity("- TRANSPOSE x:f32[2,2] i32[2]=1,0 -> x"), Some(Severity::Error));
}

#[test]
fn a_type_that_a_kernel_gained_later_is_named() {
    assert_eq!(
        errors(&line("+ GATHER f16[2] i32[1] -> f16[1]"), &runtime("2.19")),
        ["subgraph 0, operator 0 (GATHER): GATHER needs 2.20.0, because of FLOAT16 params"]
    );
}

#[test]
fn tflite_micro_needs_lists_of_inputs_and_outputs() {
    let model = case("no_interface");
    assert_eq!(model.check(&Target::default()), []);
    assert_eq!(kinds(&model.check(&target(true, false))), [(Severity::Error, "format")]);
}

#[test]
fn a_version_that_only_the_newest_runtime_registers_is_known() {
    let newest = [
        ("BATCH_MATMUL", 5),
        ("BROADCAST_TO", 5),
        ("CAST", 10),
        ("DEQUANTIZE", 10),
        ("EMBEDDING_LOOKUP", 6),
        ("FULLY_CONNECTED", 15),
        ("FULLY_CONNECTED", 16),
        ("GREATER", 3),
    ];
    let check = |op: &str, version: i32, target: &Target| {
        let mut model = chain(1);
        push(&mut model["operator_codes"], json!({ "builtin_code": op, "version": version }));
        kinds(&from_json(&model).unwrap().check(target))
    };
    for (op, version) in newest {
        assert_eq!(check(op, version, &target(false, true)), [], "{op}");
        assert_eq!(check(op, version, &runtime("2.20")), [(Severity::Error, "too-new")], "{op}");
        assert_eq!(check(op, version + 2, &target(false, true)), [(Severity::Error, "unknown-op")]);
    }
}

#[test]
fn each_fault_of_a_sparse_tensor_is_found() {
    let sound = to_json(&case("sparse_weights"));
    let tensors = sound["subgraphs"][0]["tensors"].as_array().unwrap();
    let sparse = tensors.iter().position(|tensor| tensor.get("sparsity").is_some()).unwrap();
    let faults = [
        ("traversal_order", json!([0, 0])),
        ("traversal_order", json!([0])),
        ("block_map", json!([0, 1, 0, 1, 0])),
        ("dim_metadata/0/dense_size", json!(3)),
        ("dim_metadata/1/format", json!(5)),
        ("dim_metadata/1/format", json!("DENSE")),
        ("dim_metadata/1/array_segments/values", json!([0, 2])),
        ("dim_metadata/1/array_segments/values", json!([0, 3, 2])),
        ("dim_metadata/1/array_indices/values", json!([1, 2])),
    ];
    let found = |model: &Json| {
        let findings = from_json(model).unwrap().check(&Target::default()).into_iter();
        findings.filter(|finding| finding.kind == FindingKind::Sparsity).collect::<Vec<_>>()
    };
    assert_eq!(found(&sound), []);
    let mut spoiled: Vec<_> = (faults.into_iter())
        .map(|(path, value)| (format!("tensors/{sparse}/sparsity/{path}"), value))
        .collect();
    spoiled.push((format!("buffers/{}/data", tensors[sparse]["buffer"]), json!([0, 0])));
    let mut transcript = String::new();
    for (path, value) in spoiled {
        let mut model = sound.clone();
        set(&mut model, &path, value);
        let [finding] = &found(&model)[..] else { panic!("{path}") };
        writeln!(transcript, "{}: {}", finding.severity, finding.message).unwrap();
    }
    expect("check_sparsity.txt", &transcript);
}

#[test]
fn a_long_key_is_not_repeated_in_full() {
    let path = "testdata/long-names/long_signature_key.tflite";
    let findings = Model::open(path).unwrap().check(&Target::default());
    assert!(!findings.is_empty() && findings.iter().all(|finding| finding.message.len() < 500));
}

#[test]
fn one_cause_gives_one_finding() {
    let mut model = chain(20);
    set(&mut model, "tensors/1/shape", json!([3, 2]));
    let findings = from_json(&model).unwrap().check(&Target::default());
    assert_eq!(kinds(&findings), [(Severity::Warning, "stored-shape")]);

    set(&mut model, "tensors/1/shape", json!([3]));
    let findings = from_json(&model).unwrap().check(&Target::default());
    assert_eq!(kinds(&findings), [(Severity::Error, "shape")]);
}

#[test]
fn a_broken_tensor_does_not_fail_its_operator_too_unless_it_is_allowed() {
    let model = line("- FULLY_CONNECTED i8[1,2]@1 i8[3,2]@1,1=1 -> i8[1,3]@1");
    let [finding] = &model.check(&Target::default())[..] else { panic!("one cause") };
    assert_eq!(finding.message, "it has 2 scales, but dimension 0 of [3, 2] is 3");

    let model = line("- FULLY_CONNECTED i8[1,2]@1 i8[3,2]@1,1=1 i32[4]=0 -> i8[1,3]@1");
    let mut options = CheckOptions::default();
    options.allow.push(FindingKind::Quantization);
    assert_eq!(kinds(&model.check_with(&options)), [(Severity::Error, "shape")]);
}

#[test]
fn a_broken_tensor_does_not_fail_the_reader_of_its_result() {
    let text = "- DEQUANTIZE u8[3]@1,1=1 -> w:f32[3] ; FULLY_CONNECTED f32[1,3] w _ -> f32[1,1]";
    assert_eq!(kinds(&line(text).check(&Target::default())), [(Severity::Error, "quantization")]);
}

#[test]
fn a_scale_that_stops_a_kernel_is_not_warned_of_too() {
    let model = line("- ADD i8[2]@0 i8[2]@1 -> i8[2]@1");
    assert_eq!(kinds(&model.check(&Target::default())), [(Severity::Error, "quantization")]);
}

#[test]
fn calls_that_nest_deeply_and_fan_out_take_no_stack_and_little_time() {
    const DEPTH: usize = 5000;
    let mut model = notation::case("+ IF bool[] -> IfOptions").model;
    let mut subgraph = model["subgraphs"][0].take();
    subgraph["operators"][0]["inputs"] = json!([0, 0]);
    let call = subgraph["operators"][0].take();
    model["subgraphs"] = json!([]);
    for next in 1..=DEPTH {
        let mut call = call.clone();
        call["builtin_options"] =
            json!({ "then_subgraph_index": next, "else_subgraph_index": next });
        subgraph["operators"] = if next < DEPTH { json!([call, call]) } else { json!([]) };
        push(&mut model["subgraphs"], subgraph.clone());
    }
    assert_eq!(from_json(&model).unwrap().check(&Target::default()), []);
}

#[cfg(feature = "cli")]
#[test]
fn flags_choose_the_target_and_the_severities() {
    let status = |name: &str, flags: &str| {
        let path = format!("testdata/cases/{name}.tflite");
        let words = ["check", &path].into_iter().chain(flags.split_whitespace());
        crate::support::tflir(&words.collect::<Vec<_>>()).status
    };
    assert_eq!(status("wrong-numbers/maximum_scales_differ", ""), 1);
    assert_eq!(status("runs/scores_squashed_by_boxes", ""), 0);
    assert_eq!(status("runs/scores_squashed_by_boxes", "--deny rescale"), 1);
    assert_eq!(status("runs/dense_of_rank_7", "--deny xnnpack"), 1);
    assert_eq!(status("runs/mul_broadcast_5d", "--runtime 2.14.0"), 1);
    assert_eq!(status("refused/add_not_broadcastable", "--allow shape"), 0);
    assert_eq!(status("refused/add_not_broadcastable", "--allow shape --deny shape"), 2);
    assert_eq!(status("refused/add_not_broadcastable", "--allow shapes"), 2);
    assert_eq!(status("other/micro_stale_output_shape", "--runtime micro"), 1);
    assert_eq!(status("other/unresolved_custom_op", "--stock"), 1);
    assert_eq!(status("other/unresolved_custom_op", "--stock --allow-custom VendorKernel"), 0);
    assert_eq!(status("runs/pad_three", "--signature serve"), 1);
}
