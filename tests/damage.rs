//! Damaged input ends in a result or an error. The fuzz targets of the same names go further.

mod fuzzing;

use std::cell::Cell;
use std::fs;

// The generated descriptors look for their types at the root of the crate.
use fuzzing::schema;
use fuzzing::{edits, properties, seeds};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

#[derive(Clone, Debug)]
enum Damage {
    Set(Index, u8),
    FlipBit(Index, u8),
    Remove(Index, usize),
    Repeat(Index, usize),
    Truncate(Index),
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let (place, byte) = (any::<Index>, prop::sample::select(&b"\0\x01\x7f\xff09-\"["[..]));
        prop_oneof![
            4 => (place(), byte).prop_map(|(at, byte)| Self::Set(at, byte)),
            4 => (place(), 0..8u8).prop_map(|(at, bit)| Self::FlipBit(at, bit)),
            1 => (place(), 1..16usize).prop_map(|(at, len)| Self::Remove(at, len)),
            1 => (place(), 1..16usize).prop_map(|(at, len)| Self::Repeat(at, len)),
            1 => place().prop_map(Self::Truncate),
        ]
    }

    fn apply(&self, bytes: &mut Vec<u8>) {
        let size = bytes.len();
        let span = |at: Index, len: usize| at.index(size)..size.min(at.index(size) + len);
        match *self {
            _ if size == 0 => {}
            Self::Set(at, byte) => *at.get_mut(bytes) = byte,
            Self::FlipBit(at, bit) => *at.get_mut(bytes) ^= 1 << bit,
            Self::Remove(at, len) => _ = bytes.drain(span(at, len)),
            Self::Repeat(at, len) => {
                *bytes = [&bytes[..span(at, len).end], &bytes[at.index(size)..]].concat();
            }
            Self::Truncate(at) => bytes.truncate(at.index(size)),
        }
    }
}

fn files(folder: &str) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| fs::read(path).unwrap()).collect();
    files.sort();
    files
}

fn seeds_for(target: &str) -> Vec<Vec<u8>> {
    static ALL: std::sync::LazyLock<Vec<(&str, Vec<u8>)>> = std::sync::LazyLock::new(|| {
        let models = files("testdata/models").into_iter().filter(|file| file.len() < 10_000);
        models.filter_map(|file| seeds::of(&file).ok()).flatten().collect()
    });
    ALL.iter().filter(|(name, _)| *name == target).map(|(_, seed)| seed.clone()).collect()
}

fn survives(property: fn(&[u8]) -> tflir::Result<()>, seeds: &[Vec<u8>]) {
    let config = Config { cases: 250, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let cases = (0..seeds.len(), prop::collection::vec(Damage::any(), 1..3));
    let accepted = Cell::new(0);
    let outcome = TestRunner::new_with_rng(config, random).run(&cases, |(seed, damages)| {
        let mut bytes = seeds[seed].clone();
        damages.iter().for_each(|damage| damage.apply(&mut bytes));
        match property(&bytes) {
            Ok(()) => accepted.set(accepted.get() + 1),
            Err(error) => {
                let shown = error.to_string();
                prop_assert!(!error.message().is_empty());
                prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
    // A property says nothing of an input that is refused.
    assert!(accepted.get() > 0, "every damaged input was refused");
}

macro_rules! targets {
    ($module:ident: $($target:ident),*) => {$(
        #[test]
        fn $target() {
            survives($module::$target, &seeds_for(stringify!($target)));
        }
    )*};
}

targets!(properties: read, model_round_trip, parse, text_round_trip, long_text, linked);
targets!(properties: custom_options, json);
targets!(edits: safetensors, edit);

#[test]
fn metadata() {
    survives(edits::metadata, &[fs::read("testdata/metadata/classifier.json").unwrap()]);
}

#[test]
fn bundle() {
    survives(properties::bundle, &files("testdata/bundles"));
}

#[test]
fn stablehlo() {
    survives(fuzzing::stablehlo::converts_or_is_refused, &seeds_for("stablehlo"));
}

#[test]
fn run() {
    survives(fuzzing::running::runs_or_is_refused, &seeds_for("run"));
}

#[test]
fn samples() {
    let seeds = [files("testdata/samples/arrays"), files("testdata/samples/images")].concat();
    survives(fuzzing::running::samples_are_read_or_refused, &seeds);
}
