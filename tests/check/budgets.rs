//! Budgets, and several targets at once.

use std::fs;

use tflir::report::{CheckOptions, FindingKind};
use tflir::{Input, Model};

use crate::runtime;
use crate::support::{open, path};

fn said(model: &Model, choose: impl FnOnce(&mut CheckOptions)) -> Vec<String> {
    let mut options = CheckOptions::default();
    choose(&mut options);
    model.check_with(&options).iter().map(|it| format!("{}: {it}", it.severity)).collect()
}

#[test]
fn a_budget_holds_to_the_byte() {
    let (model, size) =
        (open("quant_int8_full"), fs::metadata(path("quant_int8_full")).unwrap().len());
    let arena = model.cost().unwrap().micro_arena_bytes.unwrap();
    assert!(said(&model, |it| (it.max_size, it.max_arena) = (Some(size), Some(arena))).is_empty());
    assert_eq!(
        said(&model, |it| (it.max_size, it.max_arena) = (Some(size - 1), Some(arena - 1))),
        [
            format!("error: the file takes {size} bytes, and the budget is {}", size - 1),
            format!(
                "error: TFLite Micro's arena takes {arena} bytes, and the budget is {}",
                arena - 1
            ),
        ]
    );
}

#[test]
fn a_member_counts_with_its_bundle() {
    let bundle = Input::map("testdata/bundles/two_models.litertlm").unwrap();
    let model = Model::decode(bundle.member("tf_lite_embedder").unwrap()).unwrap();
    let size = bundle.as_bytes().len() as u64;
    assert!(said(&model, |it| it.max_size = Some(size - 1))[0].contains("the bundle takes"));
}

#[test]
fn a_model_that_micro_refuses_meets_no_arena() {
    let findings = said(&open("quant_float16"), |it| it.max_arena = Some(u64::MAX));
    assert!(
        findings[0].starts_with("error") && findings[0].ends_with("(for TFLite Micro)"),
        "{findings:?}"
    );
}

#[test]
fn each_op_that_is_not_listed_is_named_once() {
    let model = open("quant_int8_full");
    let plain = "CONV_2D\nDEPTHWISE_CONV_2D\nMAX_POOL_2D\nRESHAPE\nTANH\nSOFTMAX\n";
    let typed = "\u{feff}# not FULLY_CONNECTED\r\n\r\nCONV_2D, DEPTHWISE_CONV_2D,\r\n\tMAX_POOL_2D # pools\rRESHAPE TANH SOFTMAX";
    for list in [plain, typed] {
        assert_eq!(
            said(&model, |it| it.allow_listed_ops(list.as_bytes())),
            [
                "error: subgraph 0, operator 4 (FULLY_CONNECTED): FULLY_CONNECTED is not among the allowed ops; it has 2 operators"
            ]
        );
    }
    assert_eq!(said(&model, |it| it.allow_listed_ops(b"")).len(), 7);
}

#[test]
fn a_finding_names_its_targets_unless_it_holds_for_all() {
    let several = |it: &mut CheckOptions| {
        (it.target, it.other_targets) = (runtime("2.14"), vec![runtime("1.5"), runtime("2.14")]);
    };
    let findings = said(&open("quant_int8_full"), several);
    assert_eq!(
        findings.len(),
        said(&open("quant_int8_full"), |it| it.target = runtime("1.5")).len()
    );
    assert!(
        findings.iter().all(|finding| finding.ends_with(" (for LiteRT 1.5.0)")),
        "{findings:?}"
    );
    let broken = Model::open("testdata/cases/refused/add_not_broadcastable.tflite").unwrap();
    assert_eq!(said(&broken, several), said(&broken, |_| {}));
}

#[test]
fn all_warnings_can_be_denied_but_for_those_that_are_allowed() {
    let mut model = crate::support::chain(1);
    model["operator_codes"][0] =
        serde_json::json!({ "builtin_code": "CUSTOM", "custom_code": "Mine" });
    let model = crate::support::from_json(&model).unwrap();
    assert!(said(&model, |_| {})[0].starts_with("warning"));
    assert!(said(&model, |it| it.deny_warnings = true)[0].starts_with("error"));
    assert!(
        said(&model, |it| (it.deny_warnings, it.allow) = (true, vec![FindingKind::CustomOp]))
            .is_empty()
    );
}

#[cfg(feature = "cli")]
#[test]
fn the_command_takes_sizes_with_units() {
    let status = |flags: &str| {
        let line = format!("check examples/firmware/shapes.tflite {flags}");
        crate::support::run_in(".", &line, b"").status.code().unwrap()
    };
    // The file has 26.1 KiB, which is 26.7 kB.
    let sizes = ["26.5KiB", "26.5kB", "2MB", "26000", "much"];
    assert_eq!(sizes.map(|size| status(&format!("--max-size {size}"))), [0, 1, 0, 1, 2]);
    assert_eq!(status("--runtime 2.14.0 --deny warnings"), 0);
    assert_eq!(status("--runtime 2.14.0 --runtime micro"), 1);
    assert_eq!(status("--max-arena 2MB"), 1);
    assert_eq!(status("--allow-ops -"), 1);
}
