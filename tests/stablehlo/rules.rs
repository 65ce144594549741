//! Each op's rule, on the cases in `testdata/stablehlo`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::fuzzing::notation::{self, Case, STABLEHLO_FAMILIES, Verdict};
use crate::fuzzing::stablehlo::converts_or_is_refused;
use crate::outcome;
use crate::schema::generated::model::BuiltinOperator;
use crate::support::{expect, from_json};

fn cases(text: &'static str) -> impl Iterator<Item = Case> {
    notation::lines(text).map(notation::case)
}

/// The models stay in `target/tmp/stablehlo`, where their programs can be held against LiteRT.
#[test]
fn each_case_gives_its_program_or_its_refusal() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stablehlo");
    fs::create_dir_all(&folder).unwrap();
    let mut misjudged = String::new();
    for (family, text) in STABLEHLO_FAMILIES {
        let mut transcripts = Vec::new();
        for (number, case) in cases(text).enumerate() {
            let model = from_json(&case.model).unwrap_or_else(|e| panic!("{}: {e}", case.line));
            let outcome = outcome(&model);
            let is_refused = outcome.is_err();
            let transcript = format!("// {}\n{}", case.line, outcome.unwrap_or_else(|why| why));
            if is_refused != (case.verdict == Verdict::Refused) {
                misjudged += &transcript;
            } else if !is_refused {
                model.write(folder.join(format!("{family}_{number}_{}.tflite", case.op))).unwrap();
            }
            transcripts.push(transcript);
        }
        expect(&format!("stablehlo/{family}.mlir"), &transcripts.join("\n// -----\n\n"));
    }
    assert!(misjudged.is_empty(), "\n{misjudged}");
}

#[test]
fn every_op_converts_in_some_case_or_is_documented_as_refused() {
    let all = STABLEHLO_FAMILIES.iter().flat_map(|(_, text)| cases(text));
    let converted = all.filter(|case| case.verdict != Verdict::Refused);
    let converted: BTreeSet<_> = converted.flat_map(|case| case.line.split(' ')).collect();
    let page = include_str!("../../docs/reference/stablehlo.md");
    let (_, table) = page.split_once("| Ops | Why |").unwrap();
    let table = table.lines().skip(1).take_while(|line| line.starts_with('|'));
    let refused: BTreeSet<_> = table.flat_map(|row| row.split('`')).collect();
    let is_wrong = |op: &&&str| converted.contains(*op) == refused.contains(*op);
    let wrong: Vec<_> = BuiltinOperator.members.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "these ops are in neither list, or in both: {wrong:?}");
}

#[test]
fn spoiled_cases_convert_or_are_refused() {
    const ROUNDS: usize = 3000;
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let converts = |_: &usize| {
        let mut choices = [0; 64];
        random.fill_bytes(&mut choices);
        converts_or_is_refused(&choices).is_ok()
    };
    assert!((0..ROUNDS).filter(converts).count() > ROUNDS / 20);
}
