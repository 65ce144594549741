//! Whether the target has a kernel for each op, in the version that it needs.

use super::Findings;
use crate::analysis::graph::Graph;
use crate::analysis::runtime;
use crate::model::{Model, OperatorCode};
use crate::ops::version::{self, Version};
use crate::report::{FindingKind, Severity, Site, Target};
use crate::schema::tflite;

type Problem = (Severity, FindingKind, String);

pub fn check(model: &Model, target: &Target, findings: &mut Findings) {
    let mut is_used = vec![false; model.operator_codes.len()];
    for graph in Graph::all(model) {
        for (position, operator) in graph.subgraph.operators.iter().enumerate() {
            is_used[operator.opcode_index as usize] = true;
            let (code, needed) = (model.code(operator), runtime::needed_version(graph, operator));
            let problems =
                [missing(code, target), too_new(code, Some(needed), target), too_low(code, needed)];
            for (severity, kind, message) in problems.into_iter().flatten() {
                findings.add(severity, kind, graph.operator_site(position), message);
            }
        }
    }

    // A runtime looks up every builtin entry as it loads, and a custom one only when it is used.
    let codes = model.operator_codes.iter().enumerate();
    for (entry, code) in codes.filter(|&(entry, code)| !is_used[entry] && !code.is_custom()) {
        if let Some((severity, kind, message)) =
            missing(code, target).or(too_new(code, None, target))
        {
            let message = format!("op code entry {entry}, which no operator uses: {message}");
            findings.add(severity, kind, Site::default(), message);
        }
    }
}

fn missing(code: &OperatorCode, target: &Target) -> Option<Problem> {
    let error = |kind, message| (Severity::Error, kind, message);
    let unknown = |message| Some(error(FindingKind::UnknownOp, message));
    if code.is_flex() {
        return target
            .no_flex
            .then(|| error(FindingKind::FlexOp, format!("{code} needs the Flex delegate")));
    }
    if code.is_custom() && code.custom.is_empty() {
        return unknown("a custom op has no name".to_owned());
    }
    if code.is_custom() {
        let message = || format!("{code} needs a custom kernel");
        return target.no_custom.then(|| error(FindingKind::CustomOp, message()));
    }
    if tflite::BuiltinOperator.name_of(code.builtin).is_none() {
        return unknown(format!(
            "{code} is unknown; the model is damaged, or newer than this tflir"
        ));
    }
    let Some(released) = version::released_versions(code.builtin) else {
        return unknown(format!("no runtime has a kernel for {code}"));
    };
    (!released.contains(&code.version)).then(|| {
        // A runtime that is newer than this crate may have it, unless one was named.
        let may_exist = code.version > *released.end() && target.runtime.is_none();
        let severity = if may_exist { Severity::Warning } else { Severity::Error };
        (severity, FindingKind::UnknownOp, format!("no known runtime has {code} v{}", code.version))
    })
}

/// Goes by the version that an operator needs, where that is higher than the one that it has.
fn too_new(code: &OperatorCode, needed: Option<Version>, target: &Target) -> Option<Problem> {
    let runtime = target.runtime?;
    let is_late = |version| {
        version::first_runtime(code.builtin, version)
            .filter(|&first| first > runtime)
            .map(|first| (version, first))
    };
    let higher = needed.map(|needed| needed.number).filter(|&number| number > code.version);
    let (version, first) = higher.and_then(is_late).or_else(|| is_late(code.version))?;
    let explanation = match needed {
        Some(Version { number, reason }) if number == version && !reason.is_empty() => {
            format!(", because of {reason}")
        }
        _ => String::new(),
    };
    Some((
        Severity::Error,
        FindingKind::TooNew,
        format!("{code} v{version} needs {first}{explanation}"),
    ))
}

fn too_low(code: &OperatorCode, Version { number, reason }: Version) -> Option<Problem> {
    (number > code.version && !reason.is_empty()).then(|| {
        let message =
            format!("{code} is marked v{}, but is v{number} because of {reason}", code.version);
        (Severity::Warning, FindingKind::LowVersion, message)
    })
}
