//! Building and changing the IR through the public API.

use serde_json::json;
use tflir::flexbuffer::Value;
use tflir::ir::{Attribute, Elements, Function, OpId, OperationState, Type, ValueId};
use tflir::report::Target;
use tflir::{Model, Module, TensorType};

use crate::support::{export, open, to_json};

fn floats(shape: &[i32]) -> Type {
    Type::tensor(TensorType::F32, shape)
}

fn unary(name: &str, operand: ValueId) -> OperationState {
    OperationState::new(name).operands([operand]).result_types([floats(&[2])])
}

fn append(function: &mut Function, state: OperationState) -> (OpId, ValueId) {
    let op = function.append(function.body(), state).unwrap();
    (op, function.op(op).result(0).unwrap())
}

fn finish(function: &mut Function, value: ValueId) -> OpId {
    function.append(function.body(), OperationState::new("func.return").operands([value])).unwrap()
}

fn names(function: &Function) -> Vec<String> {
    function.walk().map(|op| function.op(op).name().to_string()).collect()
}

/// A function of one argument, with nothing in its body yet.
fn start() -> (Function, ValueId) {
    let mut function = Function::new("main");
    let x = function.add_argument(function.body(), floats(&[2]));
    (function, x)
}

#[test]
fn a_model_from_nothing_keeps_its_absent_input() {
    let mut main = Function::new("main");
    let x = main.add_argument(main.body(), floats(&[1, 2]));
    let values = Elements::from_f32(&[1, 2], &[0.5, -1.0]).unwrap();
    let constant = OperationState::new("tfl.pseudo_const").attribute("value", values.clone());
    let (_, weights) = append(&mut main, constant.result_types([floats(&[1, 2])]));
    let marker = OperationState::new("tfl.no_value").attribute("value", Attribute::Unit);
    let (_, no_bias) = append(&mut main, marker.result_types([Type::none()]));
    let layer = OperationState::new("tfl.fully_connected")
        .operands([x, weights, no_bias])
        .attribute("fused_activation_function", "RELU")
        .attribute("keep_num_dims", false)
        .attribute("weights_format", "DEFAULT")
        .result_types([floats(&[1, 1])]);
    let (_, y) = append(&mut main, layer);
    main.set_name(y, "y");
    finish(&mut main, y);
    let mut module = Module::new();
    module.add_function(main);
    module.add_signature("run", "main", &["in"], &["out"]).unwrap();

    let model = Model::decode(export(&module).to_bytes().unwrap()).unwrap();
    assert_eq!(model.check(&Target::default()), []);
    assert_eq!(model.inspect().signatures[0].key, "run");
    assert_eq!(to_json(&model)["subgraphs"][0]["operators"][0]["inputs"], json!([0, 1, -1]));

    let module = model.import().unwrap();
    let main = module.entry().unwrap();
    let defining = |value| main.op(main.definition(value).unwrap());
    let y = main.outputs(main.body())[0];
    let &[x, weights, bias] = defining(y).operands() else { panic!("three operands") };
    assert_eq!(main.name_of(y).unwrap(), "y");
    assert_eq!(defining(y).attribute("fused_activation_function"), Some(&"RELU".into()));
    assert_eq!(main.arguments(main.body()), [x]);
    assert_eq!(defining(weights).attribute("value").unwrap().as_elements(), Some(&values));
    assert!(defining(bias).name() == "tfl.no_value" && main.type_of(bias).is_none());
}

#[test]
fn users_follow_every_change() {
    let (mut function, x) = start();
    let (abs, magnitude) = append(&mut function, unary("tfl.abs", x));
    let (max, y) = append(&mut function, unary("tfl.maximum", x).operands([x]));
    let end = finish(&mut function, y);
    assert_eq!(function.users(x), [abs, max]);

    function.set_operand(max, 0, magnitude).unwrap();
    assert_eq!((function.users(x), function.users(magnitude)), (vec![abs, max], vec![max]));
    function.replace_all_uses(x, magnitude);
    assert_eq!(function.users(x), [abs], "the op that defines the new value keeps the old one");
    assert_eq!(function.op(max).operands(), [magnitude; 2]);

    function.replace_all_uses(y, x);
    function.erase(max).unwrap();
    assert_eq!((function.users(x), function.users(magnitude)), (vec![abs, end], vec![]));
    assert!(function.set_operand(abs, 1, x).is_err());
    function.verify().unwrap();
}

#[test]
fn ops_are_inserted_and_erased_in_place() {
    let (mut function, x) = start();
    let (abs, y) = append(&mut function, unary("tfl.abs", x));
    let end = finish(&mut function, y);
    let sin = function.insert_before(abs, unary("tfl.sin", x)).unwrap();
    function.insert_before(end, unary("tfl.cos", x)).unwrap();
    assert_eq!(names(&function), ["tfl.sin", "tfl.abs", "tfl.cos", "func.return"]);

    assert!(function.erase(abs).unwrap_err().message().contains("results are used"));
    function.erase(sin).unwrap();
    assert_eq!(names(&function), ["tfl.abs", "tfl.cos", "func.return"]);
    assert_eq!(function.op(sin).parent(), None);
    assert!(function.insert_before(sin, unary("tfl.exp", x)).is_err());
}

#[test]
fn a_region_is_walked_and_erased_with_its_op() {
    let (mut function, x) = start();
    let block = function.add_block();
    let inner = function.append(block, OperationState::new("tfl.yield").operands([x])).unwrap();
    let (outer, _) = append(&mut function, unary("tfl.while", x).region(block));
    assert!(function.append(function.body(), unary("tfl.while", x).region(block)).is_err());
    let end = finish(&mut function, x);
    assert_eq!(function.walk().collect::<Vec<_>>(), [outer, inner, end]);
    function.erase(outer).unwrap();
    assert_eq!(function.users(x), [end]);
}

#[test]
fn verify_finds_a_missing_return_and_a_use_before_its_definition() {
    let (mut function, x) = start();
    let (abs, y) = append(&mut function, unary("tfl.abs", x));
    assert!(function.verify().unwrap_err().message().contains("must end in a return"));
    finish(&mut function, y);
    function.verify().unwrap();
    function.insert_before(abs, unary("tfl.sin", y)).unwrap();
    let error = function.verify().unwrap_err();
    assert_eq!(error.place().path(), ["function @main", "operation 0 (tfl.sin)"]);
    assert_eq!(error.message(), "operand 0 is not defined before this operation");
}

#[test]
fn attributes_are_set_and_removed_on_one_op_only() {
    let mut module = open("format_control_dependencies").import().unwrap();
    let main = module.entry_mut().unwrap();
    let adds: Vec<_> = main.walk().filter(|&op| main.op(op).name() == "tfl.add").collect();
    const NAME: &str = "fused_activation_function";
    main.op_mut(adds[0]).attributes_mut().set(NAME, "RELU");
    assert_eq!(main.op(adds[0]).attribute(NAME), Some(&"RELU".into()));
    assert_eq!(main.op_mut(adds[1]).attributes_mut().remove(NAME), Some("NONE".into()));
    assert_eq!(main.op(adds[1]).attribute(NAME), None);
    main.op_mut(adds[1]).attributes_mut().set(NAME, "RELU7");
    assert!(module.verify().unwrap_err().message().contains(NAME));
}

fn infer(name: &str, left: &str, right: &str) -> tflir::Result<String> {
    let mut function = Function::new("main");
    let operands = [left, right].map(|ty| format!("tensor<{ty}>").parse().unwrap());
    let operands = operands.map(|ty| function.add_argument(function.body(), ty));
    let state = OperationState::new(name).operands(operands).infer_result_types(&function)?;
    let (_, result) = append(&mut function, state);
    Ok(function.type_of(result).to_string())
}

#[test]
fn result_types_are_inferred_by_broadcasting() {
    for (name, left, right, result) in [
        ("tfl.add", "2x1x3xf32", "4x1xf32", "tensor<2x4x3xf32>"),
        ("tfl.mul", "i32", "0x5xi32", "tensor<0x5xi32>"),
        ("tfl.sub", "?x?x1xf32", "1x7x?xf32", "tensor<?x7x?xf32>"),
        ("tfl.div", "*xf32", "3xf32", "tensor<*xf32>"),
        ("tfl.less", "2x1xf32", "3xf32", "tensor<2x3xi1>"),
    ] {
        assert_eq!(infer(name, left, right).unwrap(), result);
    }
}

#[test]
fn inference_says_why_it_fails() {
    for (name, left, right, reason) in [
        ("tfl.add", "2x3xf32", "4xf32", "rhs has shape [4], which do not broadcast"),
        ("tfl.add", "2xf32", "2xi32", "rhs is INT32, but lhs is FLOAT32"),
        ("tf.Add", "2xf32", "2xf32", "it has no rule"),
    ] {
        let error = infer(name, left, right).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
}

#[test]
fn metadata_is_read_added_and_replaced() {
    let mut module = open("control_cond").import().unwrap();
    assert!(module.metadata("min_runtime_version").unwrap().starts_with(b"1.15.0"));
    assert_eq!(module.metadata("release"), None);
    module.set_metadata("release", b"one".to_vec());
    module.set_metadata("release", b"two".to_vec());
    let model = export(&Module::parse(module.to_text().unwrap()).unwrap());
    assert_eq!(model.inspect().metadata.len(), 3);
    assert_eq!(*model.import().unwrap().metadata("release").unwrap(), *b"two");
}

#[test]
fn a_custom_op_is_built_with_its_options() {
    let options = Value::map([("radius", Value::int(3)), ("wrap", Value::bool(true))]);
    assert_eq!(Value::decode(&options.encode().unwrap()).unwrap(), options);
    let (mut main, x) = start();
    let blur = OperationState::custom("Blur", options.encode().unwrap());
    let (_, y) = append(&mut main, blur.operands([x]).result_types([floats(&[2])]));
    finish(&mut main, y);
    let mut module = Module::new();
    module.add_function(main);

    let model = export(&module);
    assert_eq!(model.inspect().ops[0].name, "Blur");
    let mut module = model.import().unwrap();
    let main = module.function_mut("main").unwrap();
    let read = main.op(main.walk().next().unwrap()).custom_options().unwrap();
    assert_eq!(read.get("wrap").and_then(Value::as_bool), Some(true));
}

/// Fails to compile otherwise.
const _: () = {
    const fn crosses_threads<T: Send + Sync + 'static>() {}
    crosses_threads::<(Model, Module, Function, OperationState, tflir::Input, tflir::Error)>();
    crosses_threads::<(tflir::PrintOptions, tflir::report::Summary, tflir::Warning)>();
};
