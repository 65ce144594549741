//! Each rule on a text in `testdata/optimize`, and the text that it leaves.

use std::collections::BTreeSet;

use tflir::Module;

use crate::options_for;
use crate::support::{expect, export, print};

const FAMILIES: [(&str, &str); 2] = [
    ("simplify", include_str!("../../testdata/optimize/simplify.mlir")),
    ("lower", include_str!("../../testdata/optimize/lower.mlir")),
];

/// Its first line is `// RULE` or `// nothing`, which `for RUNTIME` and any remark may follow.
struct Case {
    text: &'static str,
    heading: &'static str,
    rule: Option<&'static str>,
    runtime: Option<&'static str>,
}

fn cases(family: &'static str) -> impl Iterator<Item = Case> {
    family.split("// -----\n").map(|text| {
        let heading = text.lines().next().unwrap();
        let words: Vec<_> = heading.split([' ', ',']).collect();
        let runtime = words.get(3).copied().filter(|_| words[2] == "for");
        Case { text, heading, rule: Some(words[1]).filter(|&rule| rule != "nothing"), runtime }
    })
}

#[test]
fn each_case_gets_its_rule_and_keeps_its_results() {
    for (name, family) in FAMILIES {
        let mut transcript = String::new();
        for Case { text, heading, rule, runtime } in cases(family) {
            let (model, options) = (export(&Module::parse(text).unwrap()), options_for(runtime));
            let (result, report, warnings) =
                model.optimize_with(&options).unwrap_or_else(|error| panic!("{heading}: {error}"));
            let applied: Vec<_> = report.rules.iter().map(|rule| rule.name.as_str()).collect();
            assert!(rule.map_or(applied.is_empty(), |rule| applied.contains(&rule)), "{heading}");
            assert_eq!((warnings, result.check(&options.target)), (vec![], vec![]), "{heading}");
            if rule.is_some() {
                assert!(report.proof.samples > 0, "{heading}");
                let after = print(&result.import().unwrap(), |options| options.plain = true);
                let lines = after.lines().filter(|line| line.starts_with("    "));
                transcript += &format!("{heading}\n// applied: {}\n", applied.join(", "));
                transcript.extend(lines.map(|line| format!("{}\n", line.trim_start())));
                transcript.push('\n');
            }
        }
        expect(&format!("optimize/{name}.txt"), &transcript);
    }
}

#[test]
fn the_manual_lists_the_rules_that_have_cases() {
    let rows =
        include_str!("../../docs/guides/optimizing.md").lines().filter(|it| it.starts_with("| `"));
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let listed: BTreeSet<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let tested = FAMILIES.iter().flat_map(|(_, family)| cases(family)).filter_map(|case| case.rule);
    // Text has no op versions, so that rule is tested on a file.
    assert_eq!(listed, tested.chain(["lower-version"]).collect());
}
