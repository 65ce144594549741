//! Builds a model of one dense layer without a bias, prints it and writes it.
//!
//! `cargo run --example build_model -- out.tflite`

use std::env;

use anyhow::{Context, Result};
use tflir::ir::{Attribute, Elements, Function, OperationState, Type, ValueId};
use tflir::{Module, TensorType};

fn main() -> Result<()> {
    let path = env::args().nth(1).context("usage: build_model OUT")?;
    let batch_of = |size| Type::tensor(TensorType::F32, &[Type::DYNAMIC, size]);

    let mut main = Function::new("main");
    let features = main.add_argument(main.body(), batch_of(3));
    main.set_name(features, "features");

    let values = Elements::from_f32(&[2, 3], &[1.0, 0.0, -1.0, 0.5, 0.5, 0.5])?;
    let weights = OperationState::new("tfl.pseudo_const").result_types([values.ty().clone()]);
    let weights = append(&mut main, "weights", weights.attribute("value", values))?;

    let no_bias = OperationState::new("tfl.no_value")
        .attribute("value", Attribute::Unit)
        .result_types([Type::none()]);
    let no_bias = append(&mut main, "no_bias", no_bias)?;

    let layer = OperationState::new("tfl.fully_connected")
        .operands([features, weights, no_bias])
        .attribute("fused_activation_function", "RELU")
        .attribute("keep_num_dims", false)
        .attribute("weights_format", "DEFAULT")
        .result_types([batch_of(2)]);
    let scores = append(&mut main, "scores", layer)?;
    main.append(main.body(), OperationState::new("func.return").operands([scores]))?;

    let mut module = Module::new();
    module.add_function(main);
    module.add_signature("serving_default", "main", &["features"], &["scores"])?;
    print!("{}", module.to_text()?);
    for warning in module.write(path)? {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

/// Appends an op, and names its one result.
fn append(function: &mut Function, name: &str, state: OperationState) -> Result<ValueId> {
    let op = function.append(function.body(), state)?;
    let result = function.op(op).result(0).context("the op has no result")?;
    function.set_name(result, name);
    Ok(result)
}
