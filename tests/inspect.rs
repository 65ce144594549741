//! `tflir inspect`

mod support;

use serde_json::json;
use support::{chain, from_json, open, push};
use tflir::report::Value;
use tflir::{Model, RuntimeVersion};

#[test]
fn shared_weights_count_once() {
    let mut model = chain(1);
    push(&mut model["subgraphs"][0]["tensors"], json!({ "shape": [2], "buffer": 1 }));
    let summary = from_json(&model).unwrap().inspect();
    assert_eq!((summary.weights[0].tensors, summary.weights[0].bytes), (2, 8));
    assert_eq!(summary.largest_tensors.len(), 1);
}

#[test]
fn the_oldest_runtime_follows_from_the_operators_and_the_storage() {
    let oldest = |model| open(model).inspect().minimum_runtime.unwrap();
    // Its quantizer left FULLY_CONNECTED at version 1.
    assert_eq!(oldest("quant_aeq_dynamic_int8"), RuntimeVersion::new(2, 17, 0));
    assert_eq!(oldest("flex_buffer_offset_large_custom_options"), RuntimeVersion::new(2, 14, 0));
}

#[test]
fn attached_files_are_listed() {
    let files = open("odd_label_file_appended").inspect().attached_files;
    assert_eq!((files.len(), files[0].name.to_str(), files[0].bytes), (1, Some("labels.txt"), 8));
}

#[test]
fn custom_options_that_are_no_flexbuffer_stay_bytes() {
    let mut model = chain(1);
    model["subgraphs"][0]["operators"][0]["custom_options"] = json!([7, 4, 1]);
    let model: Model = from_json(&model).unwrap();
    let options: Vec<_> = model.inspect_operators().map(|op| op.custom_options).collect();
    assert_eq!(options, [Value::Bytes(vec![7, 4, 1])]);
}

#[cfg(feature = "cli")]
mod command {
    use std::process::Command;

    use super::*;
    use crate::support::{expect, path, tflir};

    #[test]
    fn the_summary_fits_a_screen() {
        expect("inspect.txt", &tflir(&["inspect", &path("quant_int8_full")]).stdout);
    }

    #[test]
    fn operators_are_listed_with_decoded_options() {
        let model = path("custom_attrs_extract_patches");
        expect("inspect_operators.txt", &tflir(&["inspect", &model, "--operators"]).stdout);
        expect("inspect.json", &tflir(&["inspect", &model, "--operators", "--json"]).stdout);
    }

    #[test]
    fn each_model_of_a_bundle_is_shown_unless_one_is_named() {
        let members = |more: &[&str]| {
            let run =
                tflir(&[&["inspect", "testdata/bundles/nested.task", "--json"], more].concat());
            let document: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
            let models = document["models"].as_array().unwrap().iter();
            models.map(|model| model["member"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert!(members(&[]).len() > 1);
        assert_eq!(members(&["--member", "detector.tflite"]), ["detector.tflite"]);
    }

    #[test]
    fn names_cannot_act_on_a_terminal() {
        let mut model = chain(1);
        model["subgraphs"][0]["tensors"][1]["name"] = json!("a\u{1b}[2J\nb");
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        from_json(&model).unwrap().write(&file).unwrap();
        let file = file.to_str().unwrap();
        assert!(tflir(&["inspect", file]).stdout.contains(r"a\u{1b}[2J\nb"));
        assert!(tflir(&["inspect", file, "--json"]).stdout.contains(r#""a\u001b[2J\nb""#));
    }

    #[test]
    fn no_color_wins_over_forced_colour() {
        let is_styled = |no_color| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_tflir"));
            command.args(["inspect", &path("quant_int8_full")]);
            command.envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color)]);
            command.output().unwrap().stdout.contains(&0x1B)
        };
        assert_eq!([is_styled(""), is_styled("1")], [true, false]);
    }
}
