//! Random graphs with tight plans, edited at random and then run on an arena of names.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use tflir::Model;

use super::{import, offsets, with_plan};
use crate::support::to_json;

/// The size of each value, and so the distance between two places in the arena.
const SIZE: usize = 16;
/// The places, from the first, that the accelerator's scratch memory spans.
const SCRATCH_PLACES: usize = 3;
/// The tensors before the values: a program, and scratch memory.
const FIRST_VALUE: usize = 2;

/// Value 0 is the input, and step `n` writes value `n + 1`. The last value is the output.
struct Planned {
    steps: Vec<Step>,
    places: Vec<usize>,
}

struct Step {
    is_accelerated: bool,
    reads: [usize; 2],
}

fn name(value: usize) -> String {
    format!("v{value}")
}

impl Planned {
    /// Gives each value the lowest free place, which may be that of an input of its own step.
    fn new(choices: &[(bool, [Index; 2])]) -> Self {
        let steps = choices.iter().enumerate().map(|(at, &(is_accelerated, reads))| Step {
            is_accelerated,
            reads: reads.map(|read| read.index(at + 1)),
        });
        let mut planned = Self { steps: steps.collect(), places: vec![0] };
        for step in 0..choices.len() {
            let taken = planned.places_kept_across(step);
            planned.places.extend((0..).find(|place| !taken.contains(place)));
        }
        planned
    }

    fn places_kept_across(&self, step: usize) -> Vec<usize> {
        let later = self.steps[step + 1..].iter().flat_map(|later| later.reads);
        later.filter(|&value| value <= step).map(|value| self.places[value]).collect()
    }

    fn to_model(&self) -> Json {
        let mut tensors = vec![
            json!({ "name": "program", "shape": [1], "type": "UINT8", "buffer": 1 }),
            json!({ "name": "scratch", "shape": [SCRATCH_PLACES * SIZE], "type": "UINT8" }),
        ];
        let values = 0..self.places.len();
        tensors.extend(values.map(|value| json!({ "name": name(value), "shape": [SIZE / 4] })));
        let operator = |(at, step): (usize, &Step)| {
            let ([a, b], result) =
                (step.reads.map(|read| FIRST_VALUE + read), FIRST_VALUE + at + 1);
            match step.is_accelerated {
                true => {
                    json!({ "opcode_index": 1, "inputs": [0, 0, 1, 1, a, b], "outputs": [result] })
                }
                false => json!({ "inputs": [a, b], "outputs": [result] }),
            }
        };
        let operators: Vec<_> = self.steps.iter().enumerate().map(operator).collect();
        let model = json!({
            "version": 3,
            "operator_codes": [{}, { "builtin_code": "CUSTOM", "custom_code": "ethos-u" }],
            "subgraphs": [{
                "inputs": [FIRST_VALUE], "outputs": [tensors.len() - 1],
                "tensors": tensors, "operators": operators,
            }],
            "buffers": [{}, { "data": [1] }],
        });
        let offsets = self.places.iter().map(|place| (place * SIZE) as i32);
        with_plan(model, &[-1, 0].into_iter().chain(offsets).collect::<Vec<_>>())
    }

    /// Runs an edited model, and asserts that each value is still in its place when it is read.
    fn assert_safe(&self, edited: &Model) {
        let (json, offsets) = (to_json(edited), offsets(edited));
        let graph = &json["subgraphs"][0];
        let values = |indices: &Json| -> Vec<usize> {
            let tensor = |index: &Json| &graph["tensors"][index.as_u64().unwrap() as usize];
            let names = indices.as_array().unwrap().iter().map(|index| &tensor(index)["name"]);
            names.filter_map(|name| name.as_str()?.strip_prefix('v')?.parse().ok()).collect()
        };
        // A value without an offset is one that the runtime keeps clear of all others.
        let place = |value: usize| Some(offsets[name(value)].as_u64()? as usize / SIZE);
        let write = |value: usize| Some((place(value)?, value));
        let mut arena: BTreeMap<_, _> =
            values(&graph["inputs"]).into_iter().filter_map(write).collect();
        let assert_intact = |arena: &BTreeMap<usize, usize>, indices: &Json| {
            for (place, value) in values(indices).into_iter().filter_map(write) {
                assert_eq!(arena.get(&place), Some(&value), "{offsets}");
            }
        };
        for operator in graph["operators"].as_array().into_iter().flatten() {
            assert_intact(&arena, &operator["inputs"]);
            let result = values(&operator["outputs"])[0];
            let step = &self.steps[result - 1];
            if step.is_accelerated {
                for value in step.reads.into_iter().chain([result]) {
                    assert_eq!(place(value), Some(self.places[value]));
                }
                let spared = self.places_kept_across(result - 1);
                arena.retain(|place, _| *place >= SCRATCH_PLACES || spared.contains(place));
            }
            arena.extend(write(result));
        }
        assert_intact(&arena, &graph["outputs"]);
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_edit_lets_a_value_be_overwritten_while_it_is_needed(
        choices in prop::collection::vec((prop::bool::weighted(0.25), any::<[Index; 2]>()), 1..12),
        inputs in prop::collection::vec(any::<Index>(), 0..4),
        outputs in prop::collection::vec(any::<Index>(), 0..3),
        added in prop::collection::vec(any::<Index>(), 0..3),
    ) {
        let planned = Planned::new(&choices);
        let mut module = import(&planned.to_model());
        let names = [inputs, outputs, added].map(|picks| {
            picks.iter().map(|pick| name(pick.index(planned.places.len()))).collect::<Vec<_>>()
        });
        let [inputs, outputs, added] =
            names.each_ref().map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        // Names at random often make no cut, and then the module stays whole.
        module.cut(&inputs, &outputs).ok();
        module.add_outputs(&added).ok();
        match module.export() {
            Ok((edited, _)) => planned.assert_safe(&edited),
            Err(error) => {
                prop_assert!(error.message().contains("fixes both addresses"), "{error}");
                prop_assert!(planned.steps.iter().any(|step| step.is_accelerated));
            }
        }
    }
}
