//! Each op's rule, on the cases in `testdata/rules`.

use std::collections::BTreeSet;
use std::fmt::Write;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};
use tflir::report::{CheckOptions, Finding, FindingKind};

use crate::fuzzing::notation::{self, Case, FAMILIES, Verdict};
use crate::fuzzing::rules::spoiled_models_are_judged;
use crate::schema::generated::model::BuiltinOperator;
use crate::support::{expect, from_json};

/// What the rules find. Whether any runtime has a kernel is another matter.
fn findings(case: &Case, model: &Json) -> Vec<Finding> {
    let mut options = CheckOptions::default();
    options.target.micro = case.is_micro;
    options.allow = vec![FindingKind::UnknownOp, FindingKind::LowVersion, FindingKind::CustomOp];
    from_json(model).unwrap_or_else(|error| panic!("{}: {error}", case.line)).check_with(&options)
}

/// Whether a wrong size in any dimension of the last operator's outputs would be noticed.
fn infers_shapes(case: &Case) -> bool {
    let outputs = case.model["subgraphs"][0]["outputs"].as_array().unwrap();
    outputs.iter().all(|output| {
        let path = format!("/subgraphs/0/tensors/{output}/shape");
        let shape = case.model.pointer(&path).unwrap().as_array().unwrap();
        (0..shape.len().max(1)).all(|axis| {
            let mut model = case.model.clone();
            let mut wrong = shape.clone();
            wrong.resize(shape.len().max(1), json!(0));
            wrong[axis] = json!(wrong[axis].as_i64().unwrap() + 1);
            *model.pointer_mut(&path).unwrap() = json!(wrong);
            !findings(case, &model).is_empty()
        })
    })
}

fn verdict(case: &Case, found: &[Finding]) -> Option<Verdict> {
    match found.iter().filter(|finding| finding.is_error()).count() {
        0 if !found.is_empty() => Some(Verdict::Doubtful),
        0 if infers_shapes(case) => Some(Verdict::Inferred),
        0 => Some(Verdict::Open),
        1 => Some(Verdict::Refused),
        _ => None,
    }
}

#[test]
fn each_case_gets_its_verdict_and_its_messages() {
    let (mut transcript, mut misjudged) = (String::new(), String::new());
    for case in FAMILIES.iter().flat_map(|(_, text)| notation::lines(text)).map(notation::case) {
        let found = findings(&case, &case.model);
        let verdict = verdict(&case, &found);
        if verdict != Some(case.verdict) {
            let messages: Vec<_> = found.iter().map(Finding::to_string).collect();
            writeln!(misjudged, "{}\n  {verdict:?} {messages:?}", case.line).unwrap();
        }
        for finding in found {
            writeln!(transcript, "{} [{}] {finding}", finding.severity, finding.kind.name())
                .unwrap();
        }
    }
    assert!(misjudged.is_empty(), "\n{misjudged}");
    expect("check_rules.txt", &transcript);
}

#[test]
fn each_case_has_a_summary_and_a_cost_however_broken() {
    for case in FAMILIES.iter().flat_map(|(_, text)| notation::lines(text)).map(notation::case) {
        let model = from_json(&case.model).unwrap();
        let subgraphs = model.inspect().subgraphs.len();
        assert_eq!(model.cost().unwrap().subgraphs.len(), subgraphs, "{}", case.line);
    }
}

#[test]
fn the_last_element_of_a_constant_that_claims_to_be_huge_is_not_read() {
    let mut case =
        notation::case("- SLICE i32[4]=1 i32[3]=1073741823,1073741823,3 i32[3]=1 -> i32[1,1,1]");
    case.model["subgraphs"][0]["tensors"][0]["shape"] = json!([1 << 30, 1 << 30, 4]);
    assert!(findings(&case, &case.model).iter().any(Finding::is_error));
}

#[test]
fn every_builtin_op_is_accepted_once_and_refused_once() {
    const RESERVED: [&str; 2] = ["DELEGATE", "PLACEHOLDER_FOR_GREATER_OP_CODES"];
    let cases = FAMILIES.iter().flat_map(|(_, text)| notation::lines(text)).map(notation::case);
    let cases = cases.filter(|case| !case.is_micro && case.verdict != Verdict::Doubtful);
    let covered: BTreeSet<_> =
        cases.map(|case| (case.op, case.verdict == Verdict::Refused)).collect();
    let ops = BuiltinOperator.members.iter().filter(|&&op| op != "CUSTOM");
    let wanted = ops.flat_map(|&op| [(op, true), (op, RESERVED.contains(&op))]);
    let missing: Vec<_> = wanted.filter(|pair| !covered.contains(pair)).collect();
    assert!(missing.is_empty(), "no case for these ops and refusals: {missing:?}");
}

#[test]
fn spoiled_cases_are_judged_without_a_panic() {
    judge_spoiled_cases(4000);
}

#[test]
#[ignore = "takes minutes"]
fn many_spoiled_cases_are_judged_without_a_panic() {
    judge_spoiled_cases(300_000);
}

fn judge_spoiled_cases(rounds: usize) {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let is_judged = |_: &usize| {
        let mut choices = [0; 64];
        random.fill_bytes(&mut choices);
        spoiled_models_are_judged(&choices).is_ok()
    };
    // A number that does not fit its field makes no model.
    assert!((0..rounds).filter(is_judged).count() > rounds * 3 / 4);
}
