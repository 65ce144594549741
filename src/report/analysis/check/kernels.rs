//! Whether the target has a kernel for each op, in the version that it needs.

use super::{Findings, Reach};
use crate::model::schema::tflite;
use crate::model::{OperatorCode, StoredModel};
use crate::ops::Provider;
use crate::ops::version::{self, Version};
use crate::ops::{self, OpDef};
use crate::report::analysis::graph::Graph;
use crate::report::analysis::runtime;
use crate::report::{CheckOptions, FindingKind, Severity, Site, Target};

type Problem = (Severity, FindingKind, String);

pub fn check(model: &StoredModel, options: &CheckOptions, reach: &Reach, findings: &mut Findings) {
    let target = &options.target;
    let mut is_used = vec![false; model.operator_codes.len()];
    for graph in Graph::all(model) {
        for (position, operator) in graph.subgraph.operators.iter().enumerate() {
            is_used[operator.opcode_index as usize] = true;
            let code = model.code(operator);
            let def = ops::for_kernel(code, &operator.options);
            let problems = if code.is_custom() {
                let once_prepared = reach.once_prepared(graph.index);
                [missing_custom(code, def, options, once_prepared), None, None]
            } else if target.micro {
                [missing_on_micro(code, def), None, None]
            } else {
                let needed = runtime::needed_version(graph, operator);
                let too_new = target.runtime.and_then(|release| {
                    let need =
                        runtime::need(graph, operator).filter(|need| need.release > release)?;
                    Some(error(FindingKind::TooNew, need.explain(code)))
                });
                [
                    missing_builtin(code, target),
                    too_new,
                    needed.and_then(|needed| too_low(code, needed)),
                ]
            };
            for (severity, kind, message) in problems.into_iter().flatten() {
                findings.add(severity, kind, graph.operator_site(position), message);
            }
        }
    }

    // LiteRT looks up every entry as it loads, though it can do without an unused custom kernel.
    let codes = model.operator_codes.iter().enumerate();
    for (entry, code) in codes.filter(|&(entry, _)| !is_used[entry] && !target.micro) {
        let problem = if code.is_custom() { nameless(code) } else { missing_builtin(code, target) };
        let too_new = || {
            let need = runtime::need_of_code(code)?;
            (need.release > target.runtime?).then(|| error(FindingKind::TooNew, need.explain(code)))
        };
        if let Some((severity, kind, message)) = problem.or_else(too_new) {
            let message = format!("op code entry {entry}, which no operator uses: {message}");
            findings.add(severity, kind, Site::default(), message);
        }
    }
}

fn error(kind: FindingKind, message: String) -> Problem {
    (Severity::Error, kind, message)
}

fn nameless(code: &OperatorCode) -> Option<Problem> {
    code.custom.is_empty().then(|| error(FindingKind::UnknownOp, "a custom op has no name".into()))
}

/// A runtime misses a custom kernel only once it prepares an operator that needs it.
fn missing_custom(
    code: &OperatorCode,
    def: &OpDef,
    CheckOptions { target, allow_custom, .. }: &CheckOptions,
    once_prepared: Option<Severity>,
) -> Option<Problem> {
    if let Some(problem) = nameless(code) {
        return Some(problem);
    }
    if allow_custom.contains(&code.custom) {
        return None;
    }
    let once_prepared = once_prepared?;
    let is_banned = if code.is_flex() { target.no_flex || target.micro } else { target.no_custom };
    let (is_stock, since) = match def.provider {
        Provider::Stock(since) => (true, since),
        _ => (false, None),
    };
    let shipped_later = since.filter(|&since| target.runtime.is_some_and(|r| r < since));
    let is_shipped = if target.micro {
        def.micro.is_some() && !def.provider.is_accelerator()
    } else {
        is_stock && shipped_later.is_none()
    };
    let severity = if is_banned {
        Severity::Error
    } else if is_shipped {
        return None;
    } else if target.stock {
        once_prepared
    } else {
        Severity::Warning
    };
    let name = code.custom.abridged();
    Some(if code.is_flex() {
        (severity, FindingKind::FlexOp, format!("{name} needs the Flex delegate"))
    } else {
        let lack = match shipped_later {
            _ if is_shipped => String::new(),
            _ if target.micro && is_stock => ", which TFLite Micro lacks".to_owned(),
            Some(since) => format!(" before {since}"),
            None => ", which no stock runtime has".to_owned(),
        };
        (severity, FindingKind::CustomOp, format!("{name} needs a custom kernel{lack}"))
    })
}

/// TFLite Micro pays no heed to versions.
fn missing_on_micro(code: &OperatorCode, def: &OpDef) -> Option<Problem> {
    let message = || format!("TFLite Micro has no kernel for {code}");
    def.micro.is_none().then(|| error(FindingKind::UnknownOp, message()))
}

fn missing_builtin(code: &OperatorCode, target: &Target) -> Option<Problem> {
    let unknown = |message| Some(error(FindingKind::UnknownOp, message));
    if tflite::BuiltinOperator.name_of(code.builtin).is_none() {
        return unknown(format!(
            "{code} is unknown; the model is damaged, or newer than this tflir"
        ));
    }
    let Some(registered) = version::registered_versions(code.builtin) else {
        return unknown(format!("no runtime has a kernel for {code}"));
    };
    (!registered.contains(&code.version)).then(|| {
        // A runtime that is newer than this crate may have this version. That is no help if the
        // target names a release, or has only stock kernels.
        let may_exist =
            code.version > *registered.end() && target.runtime.is_none() && !target.stock;
        let severity = if may_exist { Severity::Warning } else { Severity::Error };
        (severity, FindingKind::UnknownOp, format!("no known runtime has {code} v{}", code.version))
    })
}

fn too_low(code: &OperatorCode, Version { number, reason }: Version) -> Option<Problem> {
    (number > code.version && !reason.is_empty()).then(|| {
        let message =
            format!("{code} is marked v{}, but is v{number} because of {reason}", code.version);
        (Severity::Warning, FindingKind::LowVersion, message)
    })
}
