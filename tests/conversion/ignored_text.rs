//! What a text says takes effect, or export names its line.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};
use tflir::{Input, Module, WarningKind};

use crate::support::{chain, expect, export, export_broken, files, from_json, open, to_json};

fn warnings_of(module: &Module) -> tflir::Result<Vec<tflir::Warning>> {
    let mut options = tflir::ExportOptions::default();
    (options.check, options.force) = (true, true);
    Ok(module.export_with(&options)?.1)
}

/// Each error or warning for each text in a folder. Every text must have one, with a line.
fn diagnostics(folder: &str) -> String {
    let mut all = String::new();
    for path in files(folder, "mlir") {
        let name = Path::new(path.file_name().unwrap());
        let input = Input::from(fs::read_to_string(&path).unwrap()).named(name);
        match Module::parse(input).and_then(|module| warnings_of(&module)) {
            Err(error) => {
                assert!(error.place().line().is_some(), "{error}");
                writeln!(all, "error: {}{}", error.place(), error.message()).unwrap();
            }
            Ok(warnings) => {
                assert!(!warnings.is_empty(), "{} gives no warning", name.display());
                for warning in warnings {
                    assert!(warning.place().line().is_some(), "{warning}");
                    writeln!(all, "{}: {warning}", warning.kind().name()).unwrap();
                }
            }
        }
    }
    all
}

#[test]
fn each_edited_text_is_answered_at_its_line() {
    expect("text/edited.txt", &diagnostics("testdata/text/edited"));
}

#[test]
fn each_part_that_a_model_cannot_hold_is_named() {
    expect("text/warned.txt", &diagnostics("testdata/text/warned"));
}

#[test]
fn unedited_text_gives_no_warning() {
    for path in files("testdata/models", "tflite") {
        let mut module = tflir::read(&path).unwrap();
        export(&Module::parse(module.to_text().unwrap()).unwrap());
        let _ = module.lift();
        export(&Module::parse(module.to_text().unwrap()).unwrap());
    }
}

#[test]
fn a_flaw_that_a_model_has_in_its_signature_is_no_slip() {
    let mut model = chain(1);
    let twice = json!([{ "name": "x", "tensor_index": 1 }]);
    model["signature_defs"] = json!([{ "signature_key": "run", "inputs": twice }]);
    let text = from_json(&model).unwrap().import().unwrap().to_text().unwrap();
    export(&Module::parse(text.as_str()).unwrap());
    let warnings = Module::parse(text.replace(r#"["x"]"#, r#"["y"]"#)).unwrap().export().unwrap().1;
    assert!(warnings[0].message().contains("has 0 of the 1 outputs"), "{warnings:?}");
}

#[test]
fn a_signature_that_only_a_record_has_is_not_lost_in_silence() {
    let mut model = chain(1);
    let signature = |key| {
        let (inputs, outputs) =
            [1, 2].map(|at| json!([{ "name": "x", "tensor_index": at }])).into();
        json!({ "signature_key": key, "inputs": inputs, "outputs": outputs })
    };
    model["signature_defs"] = json!([signature("first"), signature("second")]);
    let text = from_json(&model).unwrap().import().unwrap().to_text().unwrap();
    let edited = Module::parse(text.replace(r#"["second"]"#, r#"["third"]"#)).unwrap();
    let [warning] = edited.parse_warnings() else { panic!("{:?}", edited.parse_warnings()) };
    assert!(warning.message().starts_with("signature \"first\" was dropped"), "{warning}");
}

#[test]
fn warnings_that_are_left_out_are_counted() {
    let op = r#"  "tfl.abs"(%x) {slip} : (tensor<f32>) -> tensor<f32>"#;
    let text = format!("func.func @main(%x: tensor<f32>) {{\n{}\nreturn\n}}", [op; 27].join("\n"));
    let (_, warnings) = Module::parse(text).unwrap().export().unwrap();
    let (last, shown) = warnings.split_last().unwrap();
    let lines: Vec<_> = shown.iter().filter_map(|warning| warning.place().line()).collect();
    assert_eq!(lines, Vec::from_iter(2..22));
    assert_eq!((last.kind(), last.message()), (WarningKind::Truncated, "7 more warnings"));
}

#[test]
fn a_hidden_option_takes_effect_whatever_a_record_says() {
    let options = |stored: Option<Json>, written: bool| {
        let mut model = chain(1);
        if let Some(stored) = stored {
            let operator = &mut model["subgraphs"][0]["operators"][0];
            operator["builtin_options_type"] = json!("AddOptions");
            operator["builtin_options"] = stored;
        }
        let text = from_json(&model).unwrap().import().unwrap().to_text().unwrap();
        let text = text.replace(r#""NONE""#, &format!(r#""NONE", pot_scale_int16 = {written}"#));
        let mut model = to_json(&export(&Module::parse(text).unwrap()));
        model["subgraphs"][0]["operators"][0]["builtin_options"].take()
    };
    for stored in [None, Some(json!({})), Some(json!({ "pot_scale_int16": false }))] {
        assert_eq!(options(stored.clone(), false), json!({ "pot_scale_int16": false }));
        assert_eq!(options(stored, true), json!({}));
    }
}

#[test]
fn a_written_bias_type_wins_over_the_recorded_one() {
    let text = open("quant_16x8").import().unwrap().to_text().unwrap();
    let count = |text: &str, ty: &str| {
        let model = to_json(&export_broken(&Module::parse(text).unwrap())).to_string();
        model.matches(&format!(r#""quantized_bias_type":"{ty}""#)).count()
    };
    let edited = text.replace("keep_num_dims", r#"quantized_bias_type = "INT32", keep_num_dims"#);
    assert_eq!((count(&text, "INT32"), count(&edited, "INT32")), (0, 2));
    assert!(count(&edited, "INT64") < count(&text, "INT64"));
}

#[test]
fn the_value_of_an_unsigned_constant_may_be_written_either_way() {
    let stored = |literal: &str, storage: &str| {
        let ty = format!("tensor<2x!quant.uniform<{storage}:f32, 0.5>>");
        let text = format!(
            r#"func.func @main() -> {ty} {{
              %0 = "tfl.pseudo_qconst"() {{value = dense<{literal}> : tensor<2xi8>, qtype = {ty}}} : () -> {ty}
              return %0 : {ty}
            }}"#
        );
        Module::parse(text)
            .ok()
            .map(|module| to_json(&export(&module))["buffers"][1]["data"].take())
    };
    assert_eq!(stored("[200, -56]", "u8"), Some(json!([200, 200])));
    assert_eq!(stored("[0xC8, -56]", "i8"), Some(json!([200, 200])));
    assert_eq!(stored("[200, -56]", "i8"), None);
    assert_eq!(stored("[256, -56]", "u8"), None);
}
