//! Small models and samples for the other tests.

use std::fmt::Debug;

use tflir::{Array, Element, Model, Module, Samples};

use crate::support::export;

/// Integers from -128 to 127 that stand for -31 to 32.75.
pub const QUARTERS: &str = "!quant.uniform<i8:f32, 0.25:-4>";
pub const TWIN: &str = "testdata/samples/float_twin.tflite";

#[track_caller]
pub fn parse(text: &str) -> Model {
    export(&Module::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

/// A model that gives back its input `x`, whose type is `tensor<TYPE>`.
pub fn identity(ty: &str) -> Model {
    parse(&format!(
        r#"func.func @main(%x: tensor<{ty}>) -> tensor<{ty}>
             attributes {{tf.entry_function = {{inputs = "x", outputs = "x"}}}} {{
           return %x : tensor<{ty}>
        }}"#
    ))
}

/// A model that applies `op` to its inputs `a` and `b`, of two elements each.
pub fn binary(op: &str, element: &str) -> Model {
    let ty = format!("tensor<2x{element}>");
    parse(&format!(
        r#"func.func @main(%a: {ty}, %b: {ty}) -> {ty}
             attributes {{tf.entry_function = {{inputs = "a,b", outputs = "y"}}}} {{
           %y = tfl.{op} %a, %b : {ty}
           return %y : {ty}
        }}"#
    ))
}

pub fn array<T: Element>(shape: &[usize], values: &[T]) -> Array {
    Array::from_slice(shape, values).unwrap()
}

/// The first output of a run that gives no warning.
#[track_caller]
pub fn output(model: &Model, samples: impl Into<Samples>) -> Array {
    let (mut outputs, warnings) =
        model.run(&samples.into()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(warnings, []);
    outputs.remove(0).array
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: tflir::Result<T>, reason: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}
