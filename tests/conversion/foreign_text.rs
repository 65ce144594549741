//! What other tools put in their text, and a model has no use for or spells another way.

use std::fs;

use serde_json::json;
use tflir::ir::Attribute;
use tflir::{Model, Module};

use crate::support::to_json;

fn case(name: &str) -> String {
    fs::read_to_string(format!("testdata/foreign-text/{name}.mlir")).unwrap()
}

fn export(text: &str) -> Model {
    let exported = Module::parse(text).and_then(|module| module.export());
    exported.unwrap_or_else(|error| panic!("{error}")).0
}

/// The text exports as it does with each first string replaced by the second.
#[track_caller]
fn assert_same_as(text: &str, replacements: &[(&str, &str)]) {
    let mut simple = text.to_owned();
    for (foreign, plain) in replacements {
        assert!(simple.contains(foreign), "{foreign}");
        simple = simple.replace(foreign, plain);
    }
    assert!(export(text).to_bytes().unwrap() == export(&simple).to_bytes().unwrap(), "{text}");
}

#[test]
fn what_a_model_has_no_place_for_changes_nothing() {
    assert_same_as(&case("affine_map_alias"), &[("affine_map<(d0) -> (d0)>", "1"), ("::@b", "")]);
    assert_same_as(&case("distinct_location"), &[("<distinct[0]<unit>>", "<unit>")]);
    for encoding in ["#stablehlo.bounds<4>", "\"x\"", "{a = 1}", "affine_map<(d0) -> (d0)>"] {
        let text = case("tensor_encoding").replace("#stablehlo.bounds<4>", encoding);
        assert_same_as(&text, &[(&format!(", {encoding}"), "")]);
    }
}

#[test]
fn builtin_attributes_are_kept_as_they_were_written() {
    for text in [
        "affine_map<(d0)[s0] -> (d0 floordiv 2, s0)>",
        "affine_set<(d0) : (d0 >= 0, d0 <= 4)>",
        "strided<[1], offset: ?>",
        "sparse<[[0]], [1.0]> : tensor<4xf32>",
        "distinct[1]<\"a>\">",
        "loc(callsite(\"a)\" at \"b\":1:2))",
        "memref<?x4xf32>",
        "tuple<i32, vector<4xf32>>",
        "dense<[1, 2]> : vector<2xi32>",
        "i3",
        "-1.0e+2 : tf32",
        "@a::@\"b c\"",
        "#mine.thing<1> : i32",
        "#tf_type<unknown<1>>",
        "tensor<2x!quant<any<i8>>>",
    ] {
        let attribute: Attribute = text.parse().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(attribute.to_string(), text);
    }
    for text in ["affine_map", "affine_map<(d0)", "distinct<>", "loc(", "@a::", "!quant<uniform>"] {
        let parsed = text.parse::<Attribute>().map(|attribute| attribute.to_string());
        assert!(parsed.is_err(), "{parsed:?}");
    }
}

#[test]
fn the_opaque_form_means_what_the_dotted_one_does() {
    let replacements = [("!quant<uniform<i8:f32, 0.5>>", "!quant.uniform<i8:f32, 0.5>")];
    assert_same_as(&case("opaque_quant_type"), &replacements);
    for (opaque, dotted) in [
        ("!tf_type<string>", "!tf_type.string"),
        ("!tf_type<qint8>", "!tf_type.qint8"),
        ("!tf_type<variant<tensor<f32>>>", "!tf_type.variant<tensor<f32>>"),
        ("!quant<calibrated<f32<-1.0:1.0>>>", "!quant.calibrated<f32<-1.0:1.0>>"),
        ("#tf_type<shape<1x?>>", "#tf_type.shape<1x?>"),
        ("#stablehlo<gather<offset_dims = [1]>>", "#stablehlo.gather<offset_dims = [1]>"),
    ] {
        assert_eq!(opaque.parse::<Attribute>().unwrap(), dotted.parse().unwrap());
    }
}

#[test]
fn a_resource_holds_narrow_elements_packed_or_a_byte_each() {
    for (ty, blob, stored) in [
        ("4xi4", "F132", json!([0xF1, 0x32])),
        ("4xi4", "010F0203", json!([0xF1, 0x32])),
        ("4xui4", "F132", json!([0xF1, 0x32])),
        ("3xi4", "F102", json!([0xF1, 0x02])),
        ("2xi4", "F1", json!([0xF1])),
        ("8xi2", "E41B", json!([0xE4, 0x1B])),
    ] {
        let text = case("packed_int4_resource").replace("4xi4", ty).replace("F132", blob);
        for text in [text.replace("\n{-#", " {-#"), text] {
            assert_eq!(to_json(&export(&text))["buffers"][1]["data"], stored, "{text}");
        }
    }
}

#[test]
fn a_declaration_is_left_out_unless_it_is_needed() {
    const DECLARATION: &str = "func.func private @ext(tensor<4xf32>) -> tensor<4xf32>";
    const GENERIC: &str = r#""func.func"() <{function_type = () -> (), sym_name = "ext",
        sym_visibility = "private"}> ({}) : () -> ()"#;
    let text = case("function_declaration");
    assert_same_as(&text, &[(DECLARATION, "")]);
    assert_same_as(&format!("{GENERIC}\n{}", text.replace(DECLARATION, "")), &[(GENERIC, "")]);

    let called = text.replace("\"tfl.abs\"(%0)", "func.call @ext(%0)");
    for (text, reason) in [(called, "refers to it"), (text.replace("private ", ""), "is public")] {
        let error = Module::parse(text).unwrap_err();
        assert!(error.message().contains(reason) && error.place().line() == Some(6), "{error}");
    }
}

/// The data of a constant whose `tensor_proto` has these fields, or why it is refused.
fn proto_data(ty: &str, dtype: &str, count: usize, values: &str) -> Result<Vec<u8>, String> {
    let proto =
        format!("tftensor$dtype: {dtype} tensor_shape {{ dim {{ size: {count} }} }} {values}");
    let (hex, ty) = (const_hex::encode(proto), format!("tensor<{count}x{ty}>"));
    let module = Module::parse(format!(
        r#"func.func @main() -> {ty} {{
          %0 = "tfl.pseudo_const"() {{value = #tf_type<tensor_proto : "0x{hex}"> : {ty}}} : () -> {ty}
          return %0 : {ty}
        }}"#
    ));
    let module = module.map_err(|error| error.message().to_owned())?;
    let output = module.entry().unwrap().output_tensors().flatten().next().unwrap();
    Ok(output.constant().unwrap().bytes().into_owned())
}

#[test]
fn the_last_value_of_a_tensor_proto_fills_it() {
    assert_eq!(proto_data("i8", "DT_INT8", 3, "int_val: 1 int_val: -2").unwrap(), [1, 254, 254]);
    assert_eq!(proto_data("i4", "DT_INT4", 4, "int_val: 1 int_val: -2").unwrap(), [0xE1, 0xEE]);
    let strings = proto_data("!tf_type.string", "DT_STRING", 2, r#"string_val: "ab""#);
    assert!(strings.unwrap().ends_with(b"abab"));
}

#[test]
fn a_tensor_proto_that_its_type_cannot_hold_is_refused() {
    for (ty, dtype, values, reason) in [
        ("i8", "DT_INT8", "int_val: 300", "no value of type i8"),
        ("f32", "DT_FLOAT", "float_val: true", "no value of type f32"),
        ("complex<f32>", "DT_COMPLEX64", "scomplex_val: 1e50", "no value of type f32"),
        ("f32", "DT_INT32", "int_val: 1", "`DT_INT32` is out of place"),
        ("i8", "DT_INT8", "int_val: 1 int_val: 2", "more values"),
    ] {
        let message = proto_data(ty, dtype, 1, values).unwrap_err();
        assert!(message.contains(reason), "{message}");
    }
}
