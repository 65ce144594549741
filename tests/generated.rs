//! Valid models of every shape keep all promises. The fuzz target `generated` goes further.

mod fuzzing;

use std::collections::BTreeSet;

// The generated descriptors look for their types at the root of the crate.
use fuzzing::schema;
use fuzzing::{edits, generator, optimizing, properties, quantizing, running};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use schema::generated::model::{BuiltinOptions, BuiltinOptions2, QuantizationDetails};

fn choices(count: usize) -> impl Iterator<Item = [u8; 2048]> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    (0..count).map(move |_| {
        let mut bytes = [0; 2048];
        random.fill_bytes(&mut bytes);
        bytes
    })
}

#[test]
fn generated_models_round_trip() {
    choices(100).for_each(|bytes| properties::generated(&bytes).unwrap());
}

#[test]
fn a_large_model_round_trips() {
    choices(2).for_each(|bytes| properties::large_model(&bytes).unwrap());
}

#[test]
fn edits_leave_the_case_of_any_op_sound() {
    let edited = choices(500).filter(|bytes| edits::edit_case(bytes).is_ok()).count();
    assert!(edited > 250, "only {edited} cases could be edited");
}

#[test]
fn generated_models_run_or_are_refused() {
    let ran = choices(1000).filter(|bytes| running::runs_or_is_refused(bytes).is_ok()).count();
    assert!(ran > 150, "only {ran} models ran");
}

#[test]
fn random_graphs_keep_their_results_when_optimized() {
    let changed = choices(300).filter(|bytes| optimizing::keeps_results(bytes) > 0).count();
    assert!(changed > 250, "only {changed} graphs were changed");
}

#[test]
fn generated_models_are_optimized_or_refused() {
    let done = choices(600).filter(|it| optimizing::is_optimized_or_refused(it).is_ok()).count();
    assert!(done > 200, "only {done} models were optimized");
}

#[test]
fn random_graphs_keep_their_runtimes_when_quantized() {
    let close = choices(40).filter(|bytes| quantizing::keeps_runtimes(bytes) > 25.0).count();
    assert!(close > 36, "only {close} graphs came close");
}

#[test]
fn generated_models_are_quantized_or_refused() {
    let inputs =
        choices(600).zip(2000..).map(|(bytes, length)| bytes[..2000 + length % 6].to_vec());
    let done = inputs.filter(|bytes| quantizing::is_quantized_or_refused(bytes).is_ok()).count();
    assert!(done > 100, "only {done} models were quantized");
}

#[test]
fn the_generator_reaches_every_table_of_options_and_of_quantization() {
    let unions = [&BuiltinOptions, &BuiltinOptions2, &QuantizationDetails];
    let tables = unions.into_iter().flat_map(|union| union.members);
    let mut missing: BTreeSet<_> = tables.map(|table| table.name).collect();
    for bytes in choices(600) {
        generator::model(&bytes).to_string().split('"').for_each(|word| _ = missing.remove(word));
    }
    assert_eq!(missing, BTreeSet::new());
}
