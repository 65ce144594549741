//! `tflir translate`: how its flags are spelled, and what they allow.

use std::fs;

use tflir::Model;

use crate::support::{fail, path, run_in, succeed, to_json};

const TO_TEXT: &str = "translate -tflite-flatbuffer-to-mlir";
const TO_MODEL: &str = "translate -mlir-to-tflite-flatbuffer";

fn to_text(flags: &str, model: &str) -> String {
    String::from_utf8(succeed(".", &format!("{TO_TEXT} {flags} {}", path(model)), b"")).unwrap()
}

fn to_model(flags: &str, text: &[u8]) -> Model {
    Model::decode(succeed(".", &format!("{TO_MODEL} {flags}"), text)).unwrap()
}

fn one_op(name: &str) -> Vec<u8> {
    let attributes = if name.starts_with("tf.") { "{T = f32}" } else { "" };
    let text = format!(
        r#"func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
             %0 = "{name}"(%x) {attributes} : (tensor<2xf32>) -> tensor<2xf32> loc("result")
             return %0 : tensor<2xf32>
           }}"#
    );
    text.into_bytes()
}

#[test]
fn a_flag_takes_one_dash_or_two_and_a_truth_value() {
    let model = fs::read(path("control_cond")).unwrap();
    let plain = succeed(".", "import - --plain", &model);
    for flags in [
        "-tflite-flatbuffer-to-mlir",
        "--tflite-flatbuffer-to-mlir - -o -",
        "-o=- -tflite-flatbuffer-to-mlir=true -mlir-to-tflite-flatbuffer=false",
        "--tflite-flatbuffer-to-mlir=1 -mlir-print-debuginfo --mlir-print-debuginfo=false",
    ] {
        assert!(succeed(".", &format!("translate {flags}"), &model) == plain, "{flags}");
    }
}

#[test]
fn wrong_flags_are_wrong_usage() {
    for (line, reason) in [
        ("translate".to_owned(), "tflite-flatbuffer-to-mlir"),
        (format!("{TO_TEXT} -make-it-fast"), "make-it-fast"),
        (format!("{TO_TEXT} -emit-custom-ops=perhaps"), "perhaps"),
        (format!("{TO_TEXT}=false"), "one direction"),
        (format!("{TO_TEXT} -mlir-to-tflite-flatbuffer"), "one direction"),
    ] {
        fail(".", &line, b"", 2, reason);
    }
}

#[test]
fn an_op_is_refused_with_the_flag_that_would_allow_it() {
    for (op, without, flag, code) in [
        ("tf.Erf", "", "emit-select-tf-ops", "FlexErf"),
        ("tf.Homemade", "-emit-select-tf-ops", "emit-custom-ops", "Homemade"),
        ("stablehlo.tanh", "", "emit-stablehlo-ops", "STABLEHLO_TANH"),
        ("tfl.tanh", "-emit-builtin-tflite-ops=false", "emit-builtin-tflite-ops", "TANH"),
    ] {
        for reason in [op, flag] {
            fail(".", &format!("{TO_MODEL} {without}"), &one_op(op), 1, reason);
        }
        let written = run_in(".", &format!("{TO_MODEL} -{flag}"), &one_op(op)).stdout;
        assert_eq!(Model::decode(written).unwrap().inspect().ops[0].name, code);
    }
}

#[test]
fn an_op_that_would_not_run_is_written_with_a_warning() {
    let text = br#"func.func @main(%x: tensor<4xf32>, %y: tensor<3xf32>) -> tensor<4xf32> {
        %0 = tfl.add(%x, %y) : (tensor<4xf32>, tensor<3xf32>) -> tensor<4xf32>
        return %0 : tensor<4xf32>
    }"#;
    let output = run_in(".", TO_MODEL, text);
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.contains(":2:9: ") && warnings.contains("do not broadcast"), "{warnings}");
    assert_eq!(Model::decode(output.stdout).unwrap().inspect().ops[0].name, "ADD");
}

#[test]
fn export_writes_any_tf_op_as_a_flex_op() {
    let model = Model::decode(succeed(".", "export - -o -", &one_op("tf.Homemade"))).unwrap();
    assert_eq!(model.inspect().ops[0].name, "FlexHomemade");
}

#[test]
fn the_flags_for_text_change_it() {
    for (flag, model, mark) in [
        ("-mlir-print-debuginfo", "control_cond", "loc("),
        ("-mlir-print-op-generic", "control_cond", "\"func.return\""),
        ("-use-external-constant", "control_cond", "tfl.external_const"),
        ("-disable-vhlo-to-stablehlo", "stablehlo_reduce", "vhlo.reduce_v1"),
    ] {
        assert!(
            to_text(flag, model).contains(mark) && !to_text("", model).contains(mark),
            "{flag}"
        );
    }
}

#[test]
fn the_flags_for_a_model_change_it() {
    let text = br#"func.func @main() -> tensor<2xf32> {
      %0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32> loc("first")
      %1 = "tfl.pseudo_const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
      %2 = "tfl.maximum"(%0, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("y")
      return %2 : tensor<2xf32>
    }"#;
    let tensors = |flags| to_json(&to_model(flags, text))["subgraphs"][0]["tensors"].take();
    let (shared, separate) = (tensors(""), tensors("-disable-buffer-deduping"));
    assert_eq!(shared[0]["buffer"], shared[1]["buffer"]);
    assert_ne!(separate[0]["buffer"], separate[1]["buffer"]);
    assert_eq!(shared[0]["name"], "first");
    assert_ne!(tensors("-strip-debug-info")[0]["name"], "first");

    let dump = |flags| {
        let model = succeed(".", &format!("{TO_MODEL} {flags}"), text);
        String::from_utf8(succeed(".", "dump -", &model)).unwrap()
    };
    for (flag, mark) in
        [("-use-buffer-offset", " offset: "), ("-serialize-debug-metadata", "\"debug_metadata\"")]
    {
        assert!(dump(flag).contains(mark) && !dump("").contains(mark), "{flag}");
    }
}

#[test]
fn the_array_flags_cut_the_graph() {
    const PRUNE: &str = "-experimental-prune-unreachable-nodes-unconditionally";
    const INPUT: &str = "-input-arrays=sequential/fc/MatMul1";
    const OUTPUT: &str = "-output-arrays=sequential/fc/Tanh";
    let model = "quant_int8_float_io";
    assert!(to_text(OUTPUT, model).contains("tfl.softmax"));
    let cut = to_text(&format!("{PRUNE} {INPUT} {OUTPUT}"), model);
    assert!(cut.matches("\"tfl.").count() == 1 && cut.contains("\"tfl.tanh\""), "{cut}");
    fail(".", &format!("{TO_TEXT} {INPUT} {}", path(model)), b"", 1, PRUNE);
    fail(".", &format!("{TO_TEXT} -output-arrays=nowhere {}", path(model)), b"", 1, "nowhere");
}

const TEXT_TO_TEXT: &str = "translate -tfl-lift-tflite-flex-ops";

fn reprinted(flags: &str, text: &str) -> String {
    String::from_utf8(succeed(".", &format!("{TEXT_TO_TEXT} {flags}"), text.as_bytes())).unwrap()
}

#[test]
fn each_part_of_a_split_file_is_translated_on_its_own() {
    let [abs, neg] = ["tfl.abs", "tfl.neg"].map(|name| String::from_utf8(one_op(name)).unwrap());
    let both = format!("{abs}\r\n\r\n// -----\r\n{neg}");
    let expected = format!("{}// -----\n{}", reprinted("", &abs), reprinted("", &neg));
    assert_eq!(reprinted("-split-input-file", &both), expected);
    assert_eq!(reprinted("-split-input-file", &abs), reprinted("", &abs));

    let models = [&abs, &neg].map(|text| succeed(".", TO_MODEL, text.as_bytes()));
    let output = run_in(".", &format!("{TO_MODEL} --split-input-file"), both.as_bytes());
    assert!(output.status.success() && output.stdout == models.concat());
    assert!(output.stderr.starts_with(b"warning: "));
}

#[test]
fn a_part_that_fails_stops_no_other_and_leaves_no_file() {
    let sound = String::from_utf8(one_op("tfl.abs")).unwrap();
    let text = format!("\n// -----\n\nfunc.func main\n// -----\n{sound}");
    let folder = tempfile::tempdir().unwrap();
    let output = run_in(&folder, &format!("{TEXT_TO_TEXT} -split-input-file"), text.as_bytes());
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stdout.ends_with(reprinted("", &sound).as_bytes()));
    let line = format!("{TEXT_TO_TEXT} -split-input-file -o out.mlir");
    fail(&folder, &line, text.as_bytes(), 1, "<stdin> (the part from line 3):2:11: ");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn ops_of_an_unknown_dialect_are_kept() {
    let text = String::from_utf8(one_op("mine.blur")).unwrap();
    assert!(reprinted("-allow-unregistered-dialect", &text).contains("\"mine.blur\"(%arg0)"));
}

#[test]
fn local_scope_spells_locations_in_place_within_a_limit() {
    const FLAGS: &str = "-mlir-print-debuginfo -mlir-print-local-scope";
    let text = String::from_utf8(one_op("tfl.abs")).unwrap();
    let printed = reprinted(FLAGS, &text);
    assert!(printed.contains("-> tensor<2xf32> loc(\"result\")\n") && !printed.contains("#loc"));

    let shared = format!("#long = loc(\"{}\")\n", "n".repeat(100_000));
    let ops = "\"a.b\"() : () -> () loc(#long)\n".repeat(1000);
    let text = format!("{shared}func.func @main() {{\n{ops}return\n}}");
    fail(".", &format!("{TEXT_TO_TEXT} {FLAGS}"), text.as_bytes(), 1, "past the limit");
}

#[test]
fn constants_past_a_size_are_elided_unless_all_elements_are_equal() {
    let text = r#"func.func @main() {
        "a.b"() {a = dense<[1, 2, 3]> : tensor<3xi8>, b = dense<[1, 2]> : tensor<2xi8>,
          c = dense<[7, 7, 7]> : tensor<3xi4>, d = array<i32: 1, 2, 3>,
          e = dense<["x", "y", "z"]> : tensor<3x!tf_type.string>} : () -> ()
        return
    }"#;
    let expected = "{a = dense_resource<__elided__> : tensor<3xi8>, b = dense<[1, 2]> : tensor<2xi8>, \
        c = dense<7> : tensor<3xi4>, d = array<i32: 1, 2, 3>, \
        e = dense_resource<__elided__> : tensor<3x!tf_type.string>}";
    for flag in ["-mlir-elide-elementsattrs-if-larger=2", "--mlir-elide-elementsattrs-if-larger 2"]
    {
        let printed = reprinted(flag, text);
        assert!(printed.contains(expected), "{printed}");
    }
}
