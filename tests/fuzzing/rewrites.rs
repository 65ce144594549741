//! Random calls of the rewriter. Each leaves a module that exports, or fails and changes nothing.

use tflir::ir::{Elements, Function, OpId, OperationState, Type, ValueId};
use tflir::rewrite::Rewriter;
use tflir::{Model, Module, Result, TensorType};

use super::generator::choices::Choices;
use super::support::{force, is_excused};

/// The choices of calls are the last bytes of the input.
const CHOICE_BYTES: usize = 96;

/// Gives how many calls succeeded.
pub fn rewrite(input: &[u8]) -> Result<usize> {
    let choices = &input[input.len().saturating_sub(CHOICE_BYTES)..];
    let module = Model::decode(input)?.import()?;
    rewrite_module(module, &mut Choices::new(choices))
}

pub fn rewrite_module(mut module: Module, choices: &mut Choices<'_>) -> Result<usize> {
    const STEPS: usize = 12;
    let (mut handles, mut succeeded) = (Handles::default(), 0);
    let mut before = module.to_text()?;
    for _ in 0..STEPS {
        let result = match module.functions().len() {
            0 => break,
            count => {
                let name = module.functions()[choices.below(count)].name().to_vec();
                step(&mut module, &name, choices, &mut handles)
            }
        };
        let after = module.to_text().unwrap_or_else(|error| panic!("{error}\n{before}"));
        match result {
            Err(error) => assert!(after == before, "{error}\n{before}\n{after}"),
            Ok(()) if module.verify().is_err_and(|error| is_excused(&error)) => break,
            Ok(()) => {
                assert_sound(&module, &after);
                succeeded += 1;
            }
        }
        before = after;
    }
    Ok(succeeded)
}

/// The module exports, its text exports to the same operators, and that model imports.
fn assert_sound(module: &Module, text: &str) {
    let export = |module: &Module| force(module).unwrap_or_else(|e| panic!("{e}\n{text}"));
    let parsed = Module::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let operators = |model: Model| -> Vec<_> {
        model.import().unwrap_or_else(|error| panic!("{error}\n{text}"));
        // Subgraphs that record no index may be numbered otherwise.
        let operators = model.inspect_operators();
        let mut operators: Vec<_> =
            operators.map(|op| (op.site.operator, op.site.name, op.inputs.len())).collect();
        operators.sort();
        operators
    };
    assert_eq!(operators(export(module)), operators(export(&parsed)), "{text}");
}

/// Handles of any function and of any time, so that some are stale or foreign.
#[derive(Default)]
struct Handles {
    ops: Vec<OpId>,
    values: Vec<ValueId>,
}

impl Handles {
    fn gather(&mut self, function: &Function) {
        const KEPT: usize = 2;
        self.ops.truncate(KEPT);
        self.values.truncate(KEPT);
        self.values.extend(function.arguments(function.body()));
        for op in function.walk() {
            self.ops.push(op);
            self.values.extend(function.op(op).results());
        }
    }
}

fn step(
    module: &mut Module,
    name: &[u8],
    choices: &mut Choices<'_>,
    handles: &mut Handles,
) -> Result<()> {
    let function = module.function(name).expect("the name was just read");
    handles.gather(function);
    match choices.below(16) {
        1 => module.rename_function(name, choices.name()),
        2 => module.remove_function(name).map(drop),
        3 => {
            let mut other = module.clone();
            other.rename_function(name, "copy")?;
            module.try_add_function(other.function("copy").expect("it was renamed").clone())
        }
        _ if handles.values.is_empty() => Ok(()),
        // A pass that goes on after a refusal must find that the call has changed nothing.
        4 => module.rewrite_function(name, |rewriter| {
            let before = rewriter.module().to_text()?;
            let (value, op) = (choices.pick(&handles.values), choices.pick(&handles.ops));
            if call(rewriter, choices, op, value, value).is_err() {
                assert_eq!(rewriter.module().to_text()?, before);
            }
            Ok(())
        }),
        _ => module.rewrite_function(name, |rewriter| {
            for _ in 0..=choices.below(2) {
                let op = choices.pick(&handles.ops);
                let value = match choices.below(8) {
                    0 => rewriter.left_out(),
                    1 => rewriter.constant(Elements::from_f32(&[2], &[0.5, -1.0])?)?,
                    _ => choices.pick(&handles.values),
                };
                let other = choices.pick(&handles.values);
                call(rewriter, choices, op, value, other)?;
            }
            Ok(())
        }),
    }
}

fn call(
    rewriter: &mut Rewriter<'_>,
    choices: &mut Choices<'_>,
    op: OpId,
    value: ValueId,
    other: ValueId,
) -> Result<()> {
    let ty = match choices.below(4) {
        0 => Type::tensor(TensorType::I8, &[2, -1]).quantized(&[(0.5, 3)], None)?,
        1 if choices.one_in(4) => Type::none(),
        _ => rewriter.tensor(other)?.ty().with_shape(&[2]),
    };
    let names = ["tfl.relu", "tfl.add", "tfl.quantize", "tfl.conv_2d", "tfl.while", "tf.Erf", "x"];
    let name = choices.pick(&names);
    let operands = [value, other].into_iter().take(if name == "tfl.add" { 2 } else { 1 });
    let state = OperationState::new(name).operands(operands).result_types([ty.clone()]);
    match choices.below(12) {
        0 => rewriter.insert_before(op, state).map(drop),
        1 => rewriter.insert_after(op, state).map(drop),
        2 => rewriter.append(state).map(drop),
        3 => rewriter.replace_op(op, state).map(drop),
        4 => rewriter.replace(op, &[value]),
        5 => {
            let input = rewriter.operator(op)?.input(0).map_or(value, |input| input.id());
            rewriter.replace(op, &[input])
        }
        6 => rewriter.erase(op),
        7 => {
            let next = rewriter.tensor(value)?.producer().map_or(op, |producer| producer.id());
            rewriter.move_before(op, next)
        }
        8 => rewriter.replace_uses(other, value),
        9 => rewriter.set_input(op, choices.below(3), value),
        10 => {
            let names = ["fused_activation_function", "stride_h", "then_branch", "custom_code"];
            rewriter.set_attribute(op, choices.pick(&names), choices.pick(&["RELU", "main"]))
        }
        _ if choices.one_in(2) => rewriter.set_name(value, choices.name()),
        _ => rewriter.set_type(value, ty),
    }
}
