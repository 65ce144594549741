//! Lifting custom ops, editing them as text, and exporting them again.

use std::collections::BTreeMap;

use tflir::flexbuffer::{Layout, Value};
use tflir::ir::Operation;
use tflir::{Model, Module};

fn model(name: &str) -> Module {
    tflir::read(format!("testdata/models/{name}.tflite")).unwrap()
}

fn parse(text: &str) -> Module {
    Module::parse(text.as_bytes().to_vec()).unwrap()
}

fn export(module: &Module) -> Vec<u8> {
    let (model, warnings) = module.export().unwrap();
    assert_eq!(warnings, []);
    model.to_bytes().unwrap()
}

/// What a reader of the exported file finds.
fn reimport(module: &Module) -> Module {
    Model::decode(export(module)).unwrap().import().unwrap()
}

fn lifted_text(mut module: Module) -> String {
    assert_eq!(module.lift(), []);
    module.to_text().unwrap()
}

fn edit(module: Module, old: &str, new: &str) -> Module {
    let text = lifted_text(module);
    assert!(text.contains(old), "{text}");
    reimport(&parse(&text.replacen(old, new, 1)))
}

fn custom_op<'a>(module: &'a Module, code: &str) -> &'a Operation {
    let main = module.entry().unwrap();
    let has_code = |op: &&Operation| op.attribute("custom_code") == Some(&code.into());
    main.walk().map(|op| main.op(op)).find(has_code).unwrap()
}

fn options(module: &Module, code: &str) -> Value {
    custom_op(module, code).custom_options().unwrap()
}

/// A model of StableHLO custom ops, one of which has no inputs.
fn stablehlo_model() -> Module {
    reimport(&parse(
        r#"func.func @main(%x: tensor<2x2xi64>) -> tensor<2x2xi64> {
          %0 = "tfl.custom"() {custom_code = "stablehlo.constant",
            custom_option = {value = array<i16: 1, 2, 3, 400>}} : () -> tensor<2x2xi64>
          %1 = "tfl.custom"(%0) {custom_code = "stablehlo.transpose",
            custom_option = {permutation = array<i8: 0, 1>}} : (tensor<2x2xi64>) -> tensor<2x2xi64>
          %2 = "tfl.custom"(%1) {custom_code = "stablehlo.reverse",
            custom_option = {dimensions = array<i32: 1>}} : (tensor<2x2xi64>) -> tensor<2x2xi64>
          %3 = "tfl.custom"(%2, %x) {custom_code = "stablehlo.add",
            custom_option = {}} : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
          return %3 : tensor<2x2xi64>
        }"#,
    ))
}

#[test]
fn lifted_text_exports_to_the_same_bytes() {
    for (module, expected) in [
        (model("flex_matrix_inverse_bool_attr"), "<{adjoint = true}> {T = f32}"),
        (model("flex_buffer_offset_large_custom_options"), "\"tf."),
        (model("flex_in_cond_branch"), "\"tf.Erf\""),
        (model("flex_mutable_hashtable"), "\"tf.MutableHashTableV2\"()"),
        (model("flex_quantize_v2_quint8"), "x!tf_type.quint8>"),
        (model("flex_user_op_scalar_lists"), "[#tf_type.shape<*>, #tf_type.shape<?>, "),
        (model("flex_user_op_tensor"), "splat = dense<1.500000e+00> : tensor<3xf32>"),
        (model("custom_audio_spectrogram_mfcc"), "magnitude_squared = "),
        (model("odd_custom_options_every_flexbuffer_kind"), "big = 1099511627776 : i64"),
        (stablehlo_model(), "stablehlo.constant dense<[[1, 2], [3, 400]]>"),
    ] {
        let (bytes, text) = (export(&module), lifted_text(module));
        assert!(text.contains(expected) && !text.contains("custom_code = \"Flex"), "{text}");
        assert!(export(&parse(&text)) == bytes, "{text}");
    }
}

#[test]
fn an_edited_flex_attribute_reaches_the_file() {
    let edited = edit(model("flex_matrix_inverse_bool_attr"), "adjoint = true", "adjoint = false");
    let options = options(&edited, "FlexMatrixInverse");
    let node_def = options.as_items().unwrap()[1].as_bytes().unwrap();
    assert!(memchr::memmem::find(node_def, b"adjoint\x12\x02\x28\x00").is_some(), "{options}");
}

#[test]
fn an_edited_stablehlo_attribute_reaches_the_file() {
    let edited = edit(stablehlo_model(), "dims = [0, 1]", "dims = [1, 0]");
    assert_eq!(options(&edited, "stablehlo.transpose").to_string(), "{permutation: [1, 0]}");
}

#[test]
fn an_edited_option_reaches_the_file_and_the_others_stay() {
    let original = model("odd_custom_options_every_flexbuffer_kind");
    let (before, edited) = (options(&original, "Vendor"), edit(original, "i = -3", "i = 77"));
    let after = options(&edited, "Vendor");
    assert_eq!(after.get("i").and_then(Value::as_i64), Some(77));
    for key in ["b", "big", "blob", "f", "m", "s", "v"] {
        assert_eq!(after.get(key), before.get(key), "{key}");
    }
}

#[test]
fn every_kind_of_attr_value_survives_a_file() {
    let attributes = r#"{a = "\FF\00", b = [1, -2], c = !tf_type.quint8, d = #tf_type.shape<?x0>, e, f = #tf_type.func<@f, {g = [@g], p = #tf_type.placeholder<"T">}>, h = dense<[1, 2]> : tensor<2x!tf_type.qint8>, i = [dense<true> : tensor<3xi1>]}"#;
    let module = parse(&format!(
        r#"func.func @main() -> tensor<f32> {{
          %0 = "tf.Mine"() {attributes} : () -> tensor<f32>
          return %0 : tensor<f32>
        }}"#
    ));
    let text = lifted_text(reimport(&module));
    assert!(text.contains(&format!("\"tf.Mine\"() {attributes}")), "{text}");
}

#[test]
fn a_wrapped_op_becomes_a_custom_op_of_its_own_name() {
    let module = reimport(&parse(
        r#"func.func @main(%a: tensor<f32>, %b: tensor<i32>) -> tensor<f32> {
          %0 = "tfl.custom_tf"(%a, %b) ({
          ^bb0(%x: tensor<f32>, %y: tensor<i32>):
            %1 = "tf.Mine"(%y, %x) {T = i32, sizes = [1, 2]} : (tensor<i32>, tensor<f32>) -> tensor<f32>
            "tfl.yield"(%1) : (tensor<f32>) -> ()
          }) : (tensor<f32>, tensor<i32>) -> tensor<f32>
          return %0 : tensor<f32>
        }"#,
    ));
    assert_eq!(options(&module, "Mine").to_string(), "{T: 2, sizes: [1, 2]}");
    let main = module.entry().unwrap();
    let &[a, b] = main.arguments(main.body()) else { panic!("two arguments") };
    assert_eq!(custom_op(&module, "Mine").operands(), [b, a]);
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Blur {
    radius: u8,
    sigma: f32,
    strides: Vec<i32>,
    names: Vec<String>,
    border: Option<Border>,
}

#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Border {
    Mirror,
    Fill { value: i64 },
}

#[test]
fn typed_options_come_back_and_have_the_layout_that_kernels_read() {
    for border in [None, Some(Border::Mirror), Some(Border::Fill { value: i64::MIN })] {
        let names = vec!["a".into(), String::new()];
        let blur = Blur { radius: 3, sigma: 0.1, strides: vec![1, -300], names, border };
        let mut function = tflir::ir::Function::new("main");
        let state = tflir::ir::OperationState::custom_with("Blur", &blur).unwrap();
        let op = function.append(function.body(), state).unwrap();
        assert_eq!(function.op(op).custom_options_as::<Blur>().unwrap(), blur);
        let options = function.op(op).custom_options().unwrap();
        assert!(matches!(options.get("strides"), Some(Value::Vector(Layout::Typed(_), ..))));
    }
}

#[test]
fn typed_options_are_read_from_a_model_whether_it_is_lifted_or_not() {
    #[derive(serde::Deserialize)]
    struct Spectrogram {
        window_size: i64,
    }
    let mut module = model("custom_audio_spectrogram_mfcc");
    let stored = options(&module, "AudioSpectrogram").get("window_size").unwrap().as_i64();
    for _ in 0..2 {
        let typed: Spectrogram =
            custom_op(&module, "AudioSpectrogram").custom_options_as().unwrap();
        assert_eq!(Some(typed.window_size), stored);
        assert_eq!(module.lift(), []);
    }
}

#[test]
fn an_option_that_does_not_fit_its_type_is_named() {
    let refusal =
        |key: &str, value| Value::map([(key, value)]).to_typed::<Blur>().unwrap_err().to_string();
    assert!(refusal("radius", Value::int(300)).starts_with("option `radius`: invalid value"));
    let not_text = Value::vector([Value::string(&b"\xFF"[..])]);
    assert!(refusal("names", not_text).starts_with("option `names[0]`"));
    assert!(refusal("radius", Value::int(3)).contains("missing field `sigma`"));
}

#[test]
fn keys_that_no_flexbuffer_holds_are_refused() {
    #[derive(serde::Serialize)]
    struct Extended {
        radius: i32,
        #[serde(flatten)]
        more: BTreeMap<&'static str, i32>,
    }
    let with_key = |key| Value::from_typed(&Extended { radius: 1, more: [(key, 2)].into() });
    assert!(with_key("radius").unwrap_err().message().contains("\"radius\" is given twice"));
    assert!(with_key("a\0b").unwrap_err().message().contains("zero byte"));
    assert_eq!(with_key("radius\n").unwrap().get("radius\n"), Some(&Value::int(2)));
    assert!(Value::from_typed(&BTreeMap::from([(1, 2)])).is_err());
}
