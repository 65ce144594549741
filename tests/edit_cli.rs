//! `tflir edit` and `tflir weights`.
#![cfg(feature = "cli")]

mod support;

use std::fs;

use support::{export, fail, files, folder_with, path, succeed, tflir};

#[test]
fn a_compiled_model_is_cut_with_its_plan_or_not_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("testdata/edits/vela_two_programs.tflite", folder.path().join("model.tflite"))
        .unwrap();
    succeed(&folder, "edit model.tflite -o integer.tflite --inputs @1 --outputs @8", &[]);
    let summary = String::from_utf8(succeed(&folder, "inspect integer.tflite", &[])).unwrap();
    assert!(summary.contains("OfflineMemoryAllocation"), "{summary}");

    let line = "edit model.tflite -o debug.tflite --add-output tfl.quantize";
    fail(&folder, line, &[], 1, "edit the model before it is compiled");
    assert!(!folder.path().join("debug.tflite").exists());
}

#[test]
fn a_comma_in_a_name_can_be_escaped() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.tflite");
    let (model, out) = (path("quant_int8_float_io"), out.to_str().unwrap());
    assert_eq!(tflir(&["edit", &model, "-o", out, "--rename", r"@9=a,b\=c"]).status, 0);
    assert_eq!(tflir(&["edit", out, "-o", out, "--outputs", r"a\,b=c,@10"]).status, 0);
    let module = tflir::read(out).unwrap();
    let main = module.entry().unwrap();
    assert_eq!(main.name_of(main.outputs(main.body())[0]).unwrap(), "a,b=c");
}

#[test]
fn added_outputs_are_a_list_unless_one_tensor_has_that_name() {
    let folder = folder_with("quant_int8_float_io");
    let renames = "--rename @9=a,b --rename @10=a --rename @11=b --rename @12=c";
    succeed(&folder, &format!("edit model.tflite -o model.tflite {renames}"), &[]);
    let added = |list: &str| {
        succeed(&folder, &format!("edit model.tflite -o out.tflite --add-output {list}"), &[]);
        let module = tflir::read(folder.path().join("out.tflite")).unwrap();
        let main = module.entry().unwrap();
        let names = main.outputs(main.body())[1..].iter().map(|&value| main.name_of(value));
        names.map(|name| name.unwrap().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(added("a,b"), ["a,b"]);
    assert_eq!(added("b,a --add-output c"), ["b", "a", "c"]);
    assert_eq!(added(r"a\,b,@12"), ["a,b", "c"]);
    fail(&folder, "edit model.tflite -o out.tflite --add-output a,", &[], 1, "no tensor is named");
}

#[test]
fn stripping_makes_no_file_larger_and_leaves_no_inner_name() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.tflite");
    let mut kept_in_place = 0;
    for path in files("testdata/models", "tflite") {
        let Ok(mut module) = tflir::read(&path) else { continue };
        let run = tflir(&["edit", path.to_str().unwrap(), "-o", out.to_str().unwrap(), "--strip"]);
        let [before, after] = [&path, &out].map(|path| fs::metadata(path).unwrap().len());
        assert!(run.status == 0 && after <= before, "{path:?}: {before} to {after} bytes");
        kept_in_place += usize::from(after == before);

        module.strip().unwrap();
        let differences = export(&module).diff(&tflir::Model::open(&out).unwrap());
        assert!(
            differences.is_empty() || run.stderr.contains("grown"),
            "{path:?}: {differences:?}"
        );
    }
    assert!(kept_in_place > 0);
}

#[test]
fn an_edit_beside_stripping_is_made_even_if_the_file_grows() {
    let folder = folder_with("odd_label_file_appended");
    succeed(&folder, "edit model.tflite -o out.tflite --rename @0=renamed --strip", &[]);
    let summary = succeed(&folder, "inspect out.tflite", &[]);
    assert!(String::from_utf8(summary).unwrap().contains("renamed"));
}

#[test]
fn the_help_says_that_plain_text_loses_inner_names() {
    assert!(tflir(&["import", "-h"]).stdout.contains("renames"));
}

#[test]
fn nothing_is_written_on_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.tflite");
    let edit = |args: &[&str]| {
        tflir(
            &[&["edit", &path("quant_int8_float_io"), "-o", out.to_str().unwrap()], args].concat(),
        )
    };
    let refused = edit(&["--outputs", "@10", "--rename", "@11=late"]);
    assert_eq!(refused.status, 1);
    assert!(refused.stderr.contains("there is no tensor 11 in subgraph 0"), "{}", refused.stderr);
    assert_eq!(edit(&["--rename", "alone"]).status, 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn weights_that_break_an_operator_are_written_only_by_force() {
    let folder = folder_with("quant_int8_full");
    let target = [1i32, 63].map(i32::to_le_bytes).concat();
    let array = tflir::Array::new(tflir::TensorType::I32, &[2], target).unwrap();
    let weights = tflir::Safetensors::from_iter([("arith.constant2".to_owned(), array)]);
    weights.write(folder.path().join("new.safetensors")).unwrap();

    let line = "edit model.tflite -o out.tflite --set-weights new.safetensors";
    let cause = "subgraph 0, operator 3 (RESHAPE): input has 64 elements";
    support::fail(&folder, line, b"", 1, cause);
    assert!(!folder.path().join("out.tflite").exists());
    let forced = support::run_in(&folder, &format!("{line} --force"), &[]);
    assert!(forced.status.success() && String::from_utf8_lossy(&forced.stderr).contains(cause));
}

#[test]
fn new_values_for_a_shape_reach_the_stored_shapes() {
    let folder = folder_with("quant_int8_full");
    let target = [4i32, 16].map(i32::to_le_bytes).concat();
    let array = tflir::Array::new(tflir::TensorType::I32, &[2], target).unwrap();
    let weights = tflir::Safetensors::from_iter([("arith.constant2".to_owned(), array)]);
    weights.write(folder.path().join("new.safetensors")).unwrap();

    let cut = "edit model.tflite -o model.tflite --outputs sequential/flatten/Reshape";
    support::succeed(&folder, cut, b"");
    support::succeed(&folder, "edit model.tflite -o out.tflite --set-weights new.safetensors", b"");
    let summary = tflir::Model::open(folder.path().join("out.tflite")).unwrap().inspect();
    assert_eq!(summary.subgraphs[0].outputs[0].shape, [4, 16]);
}
