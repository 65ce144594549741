//! A [`StoredModel`] to the IR. No operator is folded, merged or reordered, and no weight is copied.

mod buffers;
mod calls;
mod constant;
mod debug;
mod location;
mod operator;
mod options;
mod plan;
mod records;
mod signature;
mod subgraph;
mod tensor;
mod uses;

pub use options::ImportOptions;
use plan::ImportPlan;

use rustc_hash::FxHashSet;

use crate::base::{Result, parallel};
use crate::convert::derive::metadata::GraphFacts;
use crate::convert::indexed;
use crate::ir::record::ModelRecord;
use crate::ir::{Arrangement, Function, MetadataEntry, Module};
use crate::model::{OperatorCode, StoredModel};

pub fn import(model: &StoredModel, options: &ImportOptions) -> Result<Module> {
    model.unread.refuse_unknown()?;
    import_known(model, options)
}

/// Like [`import`], but also takes a model in which the reader skipped unknown fields. Nothing in
/// the module says that those are missing, so it must not reach a caller who could write it.
pub fn import_known(model: &StoredModel, options: &ImportOptions) -> Result<Module> {
    let plan = ImportPlan::new(model, options)?;
    let roots = (0..model.subgraphs.len()).filter(|&index| plan.graphs[index].name.is_some());
    let functions =
        || parallel::try_map(roots.collect(), plan.is_large, |index| function(&plan, index));
    let tables = || (operator_codes(model), buffers::orphans(model, &plan.clauses));
    let (functions, (operator_codes, orphans)) = parallel::join(plan.is_large, functions, tables);
    let functions = functions?;
    let facts = GraphFacts::new(model, &plan.edges);
    let indexed_basis = indexed::EntryBases::new(model);
    let metadata = model.metadata.iter().map(|entry| MetadataEntry {
        name: entry.name.clone(),
        data: model.buffers[entry.buffer as usize].data.clone(),
        buffer: Some(entry.buffer),
        basis: facts.basis(&entry.name).or_else(|| indexed_basis.of(&entry.name)),
        split: (plan.split.iter().find(|&&name| entry.name == name))
            .and_then(|name| Some(model.metadata(name)?.fingerprint())),
    });
    Ok(Module {
        functions,
        signatures: model.signatures.iter().map(|def| signature::import(&plan, def)).collect(),
        metadata: metadata.collect(),
        description: model.description.clone(),
        schema_version: Some(model.version),
        layout: Arrangement::Recorded,
        record: ModelRecord {
            operator_codes,
            orphans,
            appended: buffers::appended(model),
            metadata_buffer: model.metadata_buffer.clone(),
            missing_metadata: model.missing_metadata.clone(),
            external_buffer_groups: model.external_buffer_groups.clone(),
            external_buffers: model.external_buffers.clone(),
            programs: model.programs.clone(),
            trailer: model.trailer.clone(),
        },
        location: plan.locations.base(),
        ..Module::new()
    })
}

fn function(plan: &ImportPlan<'_>, index: usize) -> Result<Function> {
    let graph = &plan.graphs[index];
    let mut function = Function::new(graph.name.clone().unwrap_or_default());
    function.is_entry = graph.is_entry;
    function.is_private = !graph.is_entry;
    function.location = plan.locations.function(&function.name)?;
    let mut origins = records::FunctionOrigins::default();
    let body = function.body();
    subgraph::import(
        plan,
        &mut function,
        &mut origins,
        subgraph::ImportTarget::function(index, body),
    )?;
    records::add(plan, &mut function, &origins)?;
    Ok(function)
}

/// The table of op codes for the record, each with whether it is unused.
///
/// It is empty if export would derive the same table: the used codes, in the order of first use.
fn operator_codes(model: &StoredModel) -> Vec<(OperatorCode, bool)> {
    let mut unused = vec![true; model.operator_codes.len()];
    let (mut in_order_of_use, mut seen) = (Vec::new(), FxHashSet::default());
    for index in model.operators().map(|operator| operator.opcode_index as usize) {
        let code = &model.operator_codes[index];
        if std::mem::take(&mut unused[index]) && seen.insert(code) {
            in_order_of_use.push(code);
        }
    }
    // Of equal entries that are in use, export keeps only the first.
    let entries = model.operator_codes.iter().zip(unused);
    let kept: Vec<_> =
        entries.filter(|&(code, is_unused)| is_unused || seen.remove(code)).collect();
    if kept.iter().map(|&(code, _)| code).eq(in_order_of_use) {
        return Vec::new();
    }
    kept.into_iter().map(|(code, is_unused)| (code.clone(), is_unused)).collect()
}
