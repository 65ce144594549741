//! A long function is built while it is parsed, and written while it is laid out.

use std::fs;

use tflir::{Model, Module};

use crate::support::{chain, export, from_json};

const LENGTH: usize = 4_000;

/// A chain of TANH ops, each on the line after its position and with a number that `number` gives.
fn text(number: fn(usize) -> usize, suffix: fn(usize) -> &'static str) -> String {
    let mut text = String::from("module { func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {\n");
    let mut last = "x".to_owned();
    for position in 0..LENGTH {
        let (name, suffix) = (number(position), suffix(position));
        text += &format!(
            "  %{name} = \"tfl.tanh\"(%{last}) : (tensor<4xf32>) -> tensor<4xf32> {suffix}\n"
        );
        last = name.to_string();
    }
    text + &format!("  return %{last} : tensor<4xf32>\n}} }}\n")
}

fn exported(text: String) -> Model {
    export(&Module::parse(text).unwrap())
}

#[test]
fn the_numbers_of_values_need_no_order() {
    let in_order = exported(text(|position| position, |_| "")).to_bytes().unwrap();
    let others: [fn(usize) -> usize; 2] = [|at| LENGTH - at, |at| at * 7 % LENGTH];
    for number in others {
        assert!(exported(text(number, |_| "")).to_bytes().unwrap() == in_order);
    }
}

#[test]
fn a_number_that_is_defined_again_far_below_is_noticed() {
    let text = text(|position| if position == 0 { LENGTH - 1 } else { position }, |_| "");
    let error = Module::parse(text).unwrap_err().to_string();
    assert!(
        error.contains(&format!("line {}, column 3: %3999 is defined twice", LENGTH + 1)),
        "{error}"
    );
}

#[test]
fn a_location_may_be_defined_after_the_module() {
    let late = text(|at| at, |at| if at == LENGTH / 2 { "loc(#named)" } else { "" });
    let inline = text(|at| at, |at| if at == LENGTH / 2 { "loc(\"middle\")" } else { "" });
    let late = exported(late + "#named = loc(\"middle\")\n");
    assert!(late.to_bytes().unwrap() == exported(inline).to_bytes().unwrap());
}

#[test]
fn a_function_without_a_body_cannot_be_used_at_the_start() {
    let text = text(|position| position, |_| "")
        .replacen("(%x) :", "(%x) {callee = @outside} :", 1)
        .replacen("module {", "module { func.func private @outside()", 1);
    let error = Module::parse(text).unwrap_err();
    assert!(error.message().contains("@outside needs a body"), "{error}");
}

#[test]
fn a_file_gets_the_bytes_of_a_stream() {
    let model = from_json(&chain(20_000)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.tflite");
    model.write(&path).unwrap();
    assert!(fs::read(path).unwrap() == model.to_bytes().unwrap());
}
