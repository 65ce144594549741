//! Whether a model stays within the size, the arena and the ops that its product can afford.

use rustc_hash::{FxHashMap, FxHashSet};

use super::arena;
use super::graph::{Graph, op_name};
use crate::base::ByteString;
use crate::ir::calls::CallGraph;
use crate::model::StoredModel;
use crate::model::schema::tflite::ExternalBuffer;
use crate::ops::counted;
use crate::report::{CheckOptions, Finding, FindingKind, Severity, Site};

/// `file` gives a noun for what holds the model, and its size unless it cannot be written.
pub fn check(
    model: &StoredModel,
    file: impl FnOnce() -> (&'static str, Option<u64>),
    options: &CheckOptions,
) -> Vec<Finding> {
    let size = options.max_size.and_then(|most| oversize(model, file(), most));
    let arena = options.max_arena.and_then(|most| match arena::bytes(model) {
        Some(bytes) => excess("TFLite Micro's arena", bytes, most),
        None => Some("the size of TFLite Micro's arena is unknown".to_owned()),
    });
    let whole = [(FindingKind::Size, size), (FindingKind::Arena, arena)];
    let whole =
        whole.into_iter().filter_map(|(kind, message)| Some((kind, Site::default(), message?)));
    let unlisted = options.allow_ops.iter().flat_map(|list| unlisted_ops(model, list, options));
    let error = |(kind, site, message)| Finding { severity: Severity::Error, kind, site, message };
    whole.chain(unlisted).map(error).filter_map(|finding| options.weigh(finding)).collect()
}

fn oversize(model: &StoredModel, (noun, bytes): (&str, Option<u64>), most: u64) -> Option<String> {
    let Some(bytes) = bytes else { return Some(format!("the size of {noun} is unknown")) };
    let external = model.external_buffers.iter().map(|place| place.int(ExternalBuffer::LENGTH));
    match external.map(i64::cast_unsigned).fold(0, u64::saturating_add) {
        0 => excess(noun, bytes, most),
        more => {
            excess(&format!("{noun} with its external weights"), bytes.saturating_add(more), most)
        }
    }
}

fn excess(noun: &str, bytes: u64, most: u64) -> Option<String> {
    (bytes > most).then(|| format!("{noun} takes {bytes} bytes, and the budget is {most}"))
}

/// One finding for each op, at its first operator.
fn unlisted_ops(
    model: &StoredModel,
    list: &[ByteString],
    options: &CheckOptions,
) -> Vec<(FindingKind, Site, String)> {
    let listed: FxHashSet<_> = list.iter().chain(&options.allow_custom).collect();
    let names: Vec<_> = model.operator_codes.iter().map(op_name).collect();
    let is_listed: Vec<_> = names.iter().map(|name| listed.contains(name)).collect();
    let signature = model.signatures.iter().find(|it| Some(&it.key) == options.signature.as_ref());
    let is_run = signature.map(|it| CallGraph::of_model(model).reachable([it.subgraph as usize]));

    let mut uses = FxHashMap::default();
    for graph in Graph::all(model).filter(|graph| is_run.as_ref().is_none_or(|is| is[graph.index]))
    {
        for (position, operator) in graph.subgraph.operators.iter().enumerate() {
            let code = operator.opcode_index as usize;
            if !is_listed[code] {
                let first = || (graph.operator_site(position), 0);
                uses.entry(names[code].abridged()).or_insert_with(first).1 += 1;
            }
        }
    }
    let mut uses: Vec<_> = uses.into_values().collect();
    uses.sort_by_key(|(site, _)| (site.subgraph, site.operator));
    let finding = |(site, count): (Site, usize)| {
        let users = counted(count, "operator");
        let message = format!("{} is not among the allowed ops; it has {users}", site.name);
        (FindingKind::UnlistedOp, site, message)
    };
    uses.into_iter().map(finding).collect()
}
