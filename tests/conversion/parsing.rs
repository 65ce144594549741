//! Text as people write it. Each file in `testdata/text/accepted` has its dump in
//! `testdata/expected/dumps`, and each in `testdata/text/refused` ends in its error.

use std::{env, fs};

use tflir::report::{FindingKind, Target};
use tflir::{Input, Model, Module};

use crate::support::{expect, export_broken, files, print};

#[test]
fn accepted_text_exports_as_expected() {
    for path in files("testdata/text/accepted", "mlir") {
        let name = path.file_stem().unwrap().display();
        let module = Module::parse(Input::map(&path).unwrap()).unwrap();
        let model = Model::decode(export_broken(&module).to_bytes().unwrap()).unwrap();
        // No runtime has a kernel for most StableHLO ops.
        let mut findings = model.check(&Target::default());
        findings.retain(|finding| finding.kind != FindingKind::UnknownOp);
        assert_eq!(findings, [], "{name}");
        let mut dump = Vec::new();
        model.dump(&mut dump).unwrap();
        expect(&format!("dumps/{name}.txt"), &String::from_utf8(dump).unwrap());
    }
}

#[test]
fn accepted_text_means_the_same_once_printed() {
    for path in files("testdata/text/accepted", "mlir") {
        let module = Module::parse(Input::map(&path).unwrap()).unwrap();
        for generic in [false, true] {
            let text = print(&module, |options| options.generic = generic);
            let again = Module::parse(text.as_str()).unwrap();
            assert_eq!(
                export_broken(&module).diff(&export_broken(&again)),
                [],
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn refused_text_gives_the_error_at_its_end() {
    for path in files("testdata/text/refused", "mlir") {
        let file = fs::read_to_string(&path).unwrap();
        let text = file.split("\n// error: ").next().unwrap();
        let input = Input::from(text).named(path.file_name().unwrap());
        let Err(error) = Module::parse(input).and_then(|module| module.export()) else {
            panic!("{} was accepted", path.display());
        };
        let error = format!("error: {error}");
        let comment: String = error.lines().map(|line| format!("// {line}\n")).collect();
        let actual = format!("{text}\n{comment}");
        if env::var_os("BLESS").is_some() {
            fs::write(&path, actual).unwrap();
        } else {
            assert!(file == actual, "{}: rerun with BLESS=1 if right:\n{error}", path.display());
        }
    }
}

#[test]
fn an_error_exposes_its_place() {
    let text = "func.func @main() {\n  \"tfl.nothing\"() : () -> ()\n  return\n}";
    let error = Module::parse(Input::from(text).named("a.mlir")).unwrap().verify().unwrap_err();
    let place = error.place();
    assert_eq!(place.file(), Some("a.mlir".as_ref()));
    assert_eq!((place.line(), place.column()), (Some(2), Some(3)));
    assert_eq!(place.path(), ["function @main", "operation 0 (tfl.nothing)"]);
}
