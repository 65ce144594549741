//! In a random graph, a batch gives each sample its own result, or is refused.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value as Json, json};

use crate::interpreter::{Array, evaluate, run, with};
use crate::support::{from_json, push, to_json};
use crate::{errors, written};

const CODES: [&str; 10] = [
    "RESHAPE",
    "TRANSPOSE",
    "SUB",
    "MUL",
    "CONCATENATION",
    "SLICE",
    "TILE",
    "GATHER",
    "SUM",
    "CUMSUM",
];
const CASES: u32 = 200;
const MOST_ELEMENTS: usize = 200;

/// A supply of small random numbers, which shrinks as one integer.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        let rolled = self.0 % count as u64;
        self.0 /= count as u64;
        rolled as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Builds a model, and runs each operator as it is added to learn its shape.
struct Builder {
    model: Json,
    arrays: Vec<Array>,
    /// The tensors that depend on the input.
    results: Vec<usize>,
}

impl Builder {
    fn new(input: Array) -> Self {
        let model = json!({
            "version": 3,
            "operator_codes": CODES.map(|code| json!({ "builtin_code": code })),
            "subgraphs": [{ "tensors": [], "operators": [], "inputs": [0] }],
            "buffers": [{}],
        });
        let mut builder = Self { model, arrays: Vec::new(), results: vec![0] };
        builder.tensor(input, 0);
        builder
    }

    fn tensor(&mut self, array: Array, buffer: usize) -> usize {
        let tensor = json!({ "type": "INT32", "shape": array.shape, "buffer": buffer });
        self.arrays.push(array);
        push(&mut self.model["subgraphs"][0]["tensors"], tensor)
    }

    fn constant(&mut self, array: Array) -> usize {
        let data: Vec<_> = array.elements.iter().flat_map(|it| it.to_le_bytes()).collect();
        let buffer = push(&mut self.model["buffers"], json!({ "data": data }));
        self.tensor(array, buffer)
    }

    fn vector(&mut self, items: impl IntoIterator<Item = usize>) -> usize {
        let elements: Vec<_> = items.into_iter().map(|item| item as i32).collect();
        self.constant(Array { shape: vec![elements.len()], elements })
    }

    fn last(&self) -> usize {
        self.results[self.results.len() - 1]
    }

    /// Adds nothing if the operands do not fit.
    fn operator(&mut self, code: &str, operands: &[usize], axis: usize) {
        let inputs: Vec<_> = operands.iter().map(|&index| &self.arrays[index]).collect();
        let result = evaluate(code, &inputs, axis);
        let Some(result) = result.filter(|it| it.elements.len() <= MOST_ELEMENTS) else { return };
        let output = self.tensor(result, 0);
        let index = CODES.iter().position(|&known| known == code);
        let mut op = json!({ "opcode_index": index, "inputs": operands, "outputs": [output] });
        let options = match code {
            "CONCATENATION" => Some(("ConcatenationOptions", json!({ "axis": axis }))),
            "GATHER" => Some(("GatherOptions", json!({ "axis": axis }))),
            "SUM" => Some(("ReducerOptions", json!({ "keep_dims": true }))),
            _ => None,
        };
        if let Some((table, fields)) = options {
            (op["builtin_options_type"], op["builtin_options"]) = (json!(table), fields);
        }
        push(&mut self.model["subgraphs"][0]["operators"], op);
        self.results.push(output);
    }

    fn step(&mut self, dice: &mut Dice) {
        let (code, x) = (dice.pick(&CODES), self.last());
        let shape = self.arrays[x].shape.clone();
        let axis = dice.below(shape.len());
        let others = match code {
            "RESHAPE" => vec![self.constant(target(shape.iter().product(), dice))],
            "TRANSPOSE" => {
                let mut order = Vec::from_iter(0..shape.len());
                order.swap(axis, dice.below(shape.len()));
                vec![self.vector(order)]
            }
            "SUB" | "MUL" | "CONCATENATION" => {
                let constant = self.constant(distinct(with(&shape, axis, 1 + dice.below(2)), 7));
                let earlier = dice.pick(&self.results);
                vec![dice.pick(&[constant, earlier])]
            }
            "SLICE" => {
                let begin = dice.below(shape[axis]);
                let size = with(&shape, axis, 1 + dice.below(shape[axis] - begin));
                vec![self.vector(with(&vec![0; shape.len()], axis, begin)), self.vector(size)]
            }
            "TILE" => vec![self.vector(with(&vec![1; shape.len()], axis, 2))],
            "GATHER" => vec![self.vector((0..shape[axis]).rev())],
            _ => vec![self.constant(Array { shape: Vec::new(), elements: vec![axis as i32] })],
        };
        self.operator(code, &[&[x], &others[..]].concat(), axis);
    }

    /// Ends in a single row, so that a batch must have one for each sample.
    fn finish(mut self) -> Json {
        let row = self.constant(Array { shape: vec![2], elements: vec![1, -1] });
        self.operator("RESHAPE", &[self.last(), row], 0);
        self.model["subgraphs"][0]["outputs"] = json!([self.last()]);
        self.model
    }
}

/// A shape for so many elements, in which one size may be left to the kernel.
fn target(mut count: usize, dice: &mut Dice) -> Array {
    let mut sizes = Vec::new();
    for _ in 0..dice.below(4) {
        let size =
            dice.pick(&Vec::from_iter((1..=count).filter(|&size| count.is_multiple_of(size))));
        sizes.push(size as i32);
        count /= size;
    }
    sizes.insert(dice.below(sizes.len() + 1), dice.pick(&[count as i32, -1]));
    Array { shape: vec![sizes.len()], elements: sizes }
}

/// An array whose elements differ from each other, and from those for another seed.
fn distinct(shape: Vec<usize>, seed: i32) -> Array {
    let mut state = seed;
    Array::from_fn(shape, |_| {
        state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        state
    })
}

fn stacked(samples: &[Array]) -> Array {
    let elements = samples.iter().flat_map(|sample| sample.elements.clone()).collect();
    Array { shape: with(&samples[0].shape, 0, samples.len()), elements }
}

#[test]
fn each_sample_gets_the_result_that_it_gets_alone() {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = Config { cases: CASES, rng_seed, failure_persistence, ..Config::default() };
    let sizes = prop::collection::vec(1..4usize, 1..4);
    let steps = prop::collection::vec(any::<u64>(), 1..7);
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config).run(&(sizes, steps), |(sizes, steps)| {
        let inputs = [1, 2, 3].map(|seed| distinct([&[1], &sizes[..]].concat(), seed));
        let mut builder = Builder::new(inputs[0].clone());
        steps.into_iter().for_each(|step| builder.step(&mut Dice(step)));
        let model = builder.finish();
        let outputs = inputs.each_ref().map(|input| run(&model, input));

        let mut module = from_json(&model).unwrap().import().unwrap();
        for size in [3, 2, 1] {
            let before = written(&module).to_bytes().unwrap();
            if let Err(error) = module.set_batch(size as u32) {
                prop_assert!(error.to_string().contains("operator"), "{error}");
                prop_assert!(written(&module).to_bytes().unwrap() == before);
                return Ok(());
            }
            let batched = written(&module);
            prop_assert_eq!(errors(&batched), [""; 0]);
            let output = run(&to_json(&batched), &stacked(&inputs[..size]));
            prop_assert_eq!(output, stacked(&outputs[..size]));
        }
        accepted.set(accepted.get() + 1);
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > CASES / 2, "only {} graphs were batched", accepted.get());
}
