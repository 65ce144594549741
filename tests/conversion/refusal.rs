//! No model is written that has an error which the given one did not have.

use serde_json::json;
use tflir::report::Target;
use tflir::{ErrorKind, Model, Module, WarningKind};

use crate::support::{chain, export, files, force, from_json, open, to_json};

const MISFIT: &str = r#"func.func @main(%a: tensor<4xf32>, %b: tensor<3x7xi32>) -> tensor<9xi1> {
  %0 = "tfl.abs"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.add"(%0, %b) : (tensor<4xf32>, tensor<3x7xi32>) -> tensor<9xi1>
  %2 = "tfl.logical_not"(%1) : (tensor<9xi1>) -> tensor<9xi1>
  return %2 : tensor<9xi1>
}"#;

/// Four additions, of which the last has an operand that does not broadcast.
fn broken_at_the_end() -> Model {
    let mut model = chain(4);
    let main = &mut model["subgraphs"][0];
    main["tensors"].as_array_mut().unwrap().push(json!({ "name": "odd", "shape": [3] }));
    (main["inputs"], main["operators"][3]["inputs"][1]) = (json!([1, 6]), json!(6));
    Model::decode(from_json(&model).unwrap().to_bytes().unwrap()).unwrap()
}

#[test]
fn text_with_an_error_is_refused_with_its_line_unless_it_is_forced() {
    let module = Module::parse(MISFIT).unwrap();
    let error = module.export().unwrap_err();
    assert_eq!((error.kind(), error.place().line()), (ErrorKind::Broken, Some(3)));
    assert!(error.message().starts_with("rhs is INT32, but lhs is FLOAT32; "), "{error}");
    module.verify().unwrap();

    let (_, warnings) = force(&module).unwrap();
    let [warning] = &warnings[..] else { panic!("one cause is one warning") };
    assert_eq!((warning.kind(), warning.place()), (WarningKind::Rule, error.place()));
    assert_eq!(module.check().unwrap(), warnings);
}

#[test]
fn a_module_and_its_model_have_the_same_findings() {
    for path in files("testdata/cases/refused", "tflite") {
        let module = tflir::read(&path).unwrap();
        let findings = export(&module).check(&Target::default());
        let of_model: Vec<_> = findings.iter().map(ToString::to_string).collect();
        let of_module: Vec<_> = module.check().unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(of_module, of_model, "{}", path.display());
    }
}

#[test]
fn an_error_that_the_model_had_blocks_neither_an_edit_nor_its_text() {
    let mut module = broken_at_the_end().import().unwrap();
    module.cut(&["sum2", "odd"], &[]).unwrap();
    module.rename(&[("odd", "uneven")]).unwrap();
    let [error] = &export(&module).check(&Target::default())[..] else { panic!() };
    assert_eq!(error.site.operator, Some(1));

    let text = module.to_text().unwrap();
    export(&Module::parse(&*text).unwrap());
    // The message changes with the shape, and the error is still the old one.
    export(&Module::parse(text.replace("tensor<3xf32>", "tensor<5xf32>")).unwrap());
}

#[test]
fn a_second_error_of_the_same_kind_is_new_and_is_the_one_that_is_named() {
    let text = broken_at_the_end().import().unwrap().to_text().unwrap();
    let added = "%x = tfl.add(%arg1, %arg0) {fused_activation_function = \"NONE\"} : \
                 (tensor<3xf32>, tensor<2xf32>) -> tensor<2xf32>";
    let mut lines: Vec<_> = text.lines().collect();
    lines.insert(2, added);
    let error = Module::parse(lines.join("\n")).unwrap().export().unwrap_err();
    assert_eq!((error.kind(), error.place().line()), (ErrorKind::Broken, Some(3)), "{error}");
}

#[test]
fn text_that_records_no_faults_needs_force_only_if_no_runtime_accepts_its_model() {
    let without_record = |model: Model| {
        let text = model.import().unwrap().to_text().unwrap();
        let (start, rest) = text.split_once("tflir.faults = [").unwrap();
        let end = rest.split_once(']').unwrap().1.trim_start_matches(", ");
        Module::parse([start, end].concat()).unwrap()
    };
    let miscomputes = "testdata/cases/wrong-numbers/depthwise_filter_zero_point.tflite";
    let (_, warnings) = without_record(Model::open(miscomputes).unwrap()).export().unwrap();
    assert!(warnings[0].message().contains("zero point 5"), "{warnings:?}");
    assert_eq!(without_record(broken_at_the_end()).export().unwrap_err().kind(), ErrorKind::Broken);
}

#[test]
fn an_edit_of_text_that_makes_the_numbers_wrong_is_refused() {
    let model = Model::open("testdata/cases/wrong-numbers/depthwise_filter_zero_point.tflite");
    let mut right = to_json(&model.unwrap());
    right["subgraphs"][0]["tensors"][1]["quantization"]["zero_point"] = json!([0]);
    let text = from_json(&right).unwrap().import().unwrap().to_text().unwrap();
    let filter = text.lines().find_map(|line| line.split("qtype = ").nth(1)).unwrap();
    let filter = &filter[..filter.find(">>").unwrap()];
    let wrong = Module::parse(text.replace(filter, &format!("{filter}:5"))).unwrap();
    assert!(wrong.export().unwrap_err().message().contains("zero point 5"));
}

#[test]
fn an_error_of_either_model_does_not_block_a_join() {
    let mut module = from_json(&chain(2)).unwrap().import().unwrap();
    module.join(&broken_at_the_end().import().unwrap(), &[("sum2", "sum0")]).unwrap();
    assert!(module.export().unwrap().0.require_working(&Target::default()).is_err());
}

#[test]
fn a_change_through_a_handle_is_judged_too() {
    let mut module = open("quant_int8_full").import().unwrap();
    let main = module.entry_mut().unwrap();
    let convolution = main.walk().find(|&op| main.op(op).name() == "tfl.conv_2d").unwrap();
    main.op_mut(convolution).attributes_mut().set("stride_h", 0);
    assert_eq!(module.export().unwrap_err().kind(), ErrorKind::Broken);
}

#[test]
#[cfg(feature = "cli")]
fn export_writes_a_broken_model_only_by_force_and_convert_is_quiet() {
    use crate::support::{fail, run_in, succeed};

    let folder = tempfile::tempdir().unwrap();
    let line = "<stdin>:3:3: subgraph 0, operator 1 (ADD): rhs is INT32";
    fail(&folder, "export - -o broken.tflite", MISFIT.as_bytes(), 1, line);
    fail(&folder, "export - -o broken.tflite", MISFIT.as_bytes(), 1, "--force");
    fail(&folder, "export - -o broken.tflite --force --strict", MISFIT.as_bytes(), 1, line);
    assert!(!folder.path().join("broken.tflite").exists());

    let forced = run_in(&folder, "export - -o broken.tflite --force", MISFIT.as_bytes());
    assert!(forced.status.success() && String::from_utf8_lossy(&forced.stderr).contains(line));
    succeed(&folder, "convert broken.tflite -o again.tflite", b"");
    succeed(&folder, "edit broken.tflite -o again.tflite --strip", b"");
    fail(&folder, "embed broken.tflite -o model.cc", b"", 1, "--force");
    assert!(!folder.path().join("model.cc").exists() && !folder.path().join("model.h").exists());

    let json = succeed(&folder, "dump --json broken.tflite", b"");
    fail(&folder, "export - -o again.tflite", &json, 1, "rhs is INT32");
    assert!(run_in(&folder, "export - -o again.tflite --force", &json).status.success());
}
