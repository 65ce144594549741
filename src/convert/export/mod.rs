//! The IR to a [`StoredModel`]. It sees nothing but the IR, and copies no weight.

mod buffers;
mod clauses;
mod codes;
mod debug;
mod draft;
mod ignored;
mod metadata;
mod names;
mod operator;
mod options;
mod order;
mod origins;
mod plan;
mod scan;
mod signature;
mod source;
mod subgraph;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use draft::Draft;
pub use options::{AllowedOps, ExportOptions};
pub use origins::SubgraphOrigins;
use plan::ExportPlan;

use crate::base::{Context, Result, Warning, parallel};
use crate::convert::derive::Usage;
use crate::convert::derive::external::ExternalBuffers;
use crate::convert::indexed;
use crate::file;
use crate::ir::custom::{self, TfOps};
use crate::ir::dialect;
use crate::ir::{Arrangement, Function, Module};
use crate::model::{SCHEMA_VERSION, StoredModel};

/// What LiteRT's converter says of a model that does not describe itself.
const DESCRIPTION: &str = "MLIR Converted.";

pub fn export(module: &Module, options: &ExportOptions) -> Result<(StoredModel, Vec<Warning>)> {
    export_with_origins(module, options).map(|(model, warnings, _)| (model, warnings))
}

/// Also says where each subgraph came from.
pub fn export_with_origins(
    module: &Module,
    options: &ExportOptions,
) -> Result<(StoredModel, Vec<Warning>, Vec<SubgraphOrigins>)> {
    let is_large = module.weight() > parallel::BATCH;
    let prepare = |function| prepare(function, options);
    let mut prepared = parallel::try_map(module.functions.iter().collect(), is_large, prepare)?;
    let usages = prepared.iter_mut().map(|prepared| std::mem::take(&mut prepared.usage)).collect();
    let functions = prepared.iter().map(|prepared| &*prepared.function).collect();
    let plan = ExportPlan::new(module, functions, usages, options)?;

    // Drafting starts with a walk on one core, which leaves the other free to look for warnings.
    let all = || (0..plan.functions.len()).collect();
    let warnings_of = |position: usize| {
        let PreparedFunction { function, warnings, .. } = &prepared[position];
        [warnings.clone(), ignored::in_function(function, &plan.usages[position], module.layout)]
    };
    let (drafts, warnings) = parallel::join(
        is_large,
        || parallel::try_map(all(), is_large, |position| subgraph::export(&plan, position)),
        || parallel::map(all(), is_large, warnings_of),
    );
    let mut warnings: Vec<_> = warnings.into_iter().flatten().flatten().collect();
    let mut drafts: Vec<Draft<'_>> = drafts?.into_iter().flatten().collect();
    drafts.sort_by_key(|draft| draft.index);
    warnings.extend(drafts.iter_mut().flat_map(|draft| std::mem::take(&mut draft.warnings)));
    warnings.extend(ignored::states(&plan, &drafts));
    buffers::check_splats(&drafts)?;
    names::assign(&mut drafts, options);

    let record = &module.record;
    let mut external =
        ExternalBuffers::new(&record.external_buffer_groups, &record.external_buffers);
    drafts.iter_mut().try_for_each(|draft| buffers::link_external(&plan, draft, &mut external))?;
    let debug_metadata =
        options.debug_metadata.then(|| debug::serialize(&mut drafts)).transpose()?;
    let recorded_version = if plan.is_imported { module.schema_version } else { None };
    let mut model = StoredModel {
        version: recorded_version.unwrap_or(SCHEMA_VERSION),
        operator_codes: codes::assign(&mut drafts, plan.is_imported.then_some(record)),
        description: module.description.clone().or((!plan.is_imported).then(|| DESCRIPTION.into())),
        signatures: signature::export(&plan, &drafts, &mut warnings),
        subgraphs: drafts.iter_mut().map(|draft| std::mem::take(&mut draft.subgraph)).collect(),
        external_buffer_groups: external.groups,
        external_buffers: external.buffers,
        programs: record.programs.clone(),
        trailer: record.trailer.clone(),
        ..StoredModel::default()
    };
    file::drop_unused_programs(&mut model);
    let metadata = metadata::current(module, &model, &drafts, debug_metadata);
    model.missing_metadata = metadata::still_missing(record, &metadata);
    let mut clauses = clauses::collect(&mut drafts);
    match module.layout {
        Arrangement::Recorded => {
            buffers::as_recorded(&mut model, &drafts, metadata, &mut clauses, record)
        }
        Arrangement::Converter => {
            buffers::in_order(&mut model, &drafts, metadata, !options.separate_buffers);
            buffers::append_tables(&mut model, &mut clauses);
        }
    }
    let text_offset = |(subgraph, tensor): (usize, usize)| {
        drafts[subgraph].origins.text_offset(module, None, Some(tensor))
    };
    indexed::restore(&mut model, &clauses, module, text_offset, &mut warnings)?;
    Ok((model, warnings, drafts.into_iter().map(|draft| draft.origins).collect()))
}

/// A function that is verified, and has only such ops as a model can hold.
struct PreparedFunction<'a> {
    function: Cow<'a, Function>,
    usage: Usage,
    warnings: Vec<Warning>,
}

fn prepare<'a>(function: &'a Function, options: &ExportOptions) -> Result<PreparedFunction<'a>> {
    let is_large = function.op_count() > parallel::BATCH;
    let survey =
        || (function.walk().any(|op| custom::is_lifted(function.op(op))), Usage::of(function));
    let (verified, (is_lifted, usage)) =
        parallel::join(is_large, || dialect::verify(function), survey);
    verified?;
    let place = || dialect::describe_function(function);
    if let Some(allowed) = options.allowed_ops {
        operator::check_allowed(function, allowed).within(place)?;
    }
    let mut warnings = Vec::new();
    if !is_lifted {
        return Ok(PreparedFunction { function: Cow::Borrowed(function), usage, warnings });
    }
    let restricted = |AllowedOps { flex, custom, .. }| TfOps::Restricted { flex, custom };
    let tf_ops = options.allowed_ops.map_or(TfOps::Flex, restricted);
    let mut function = function.clone();
    custom::lower(&mut function, tf_ops, &mut warnings).within(place)?;
    Ok(PreparedFunction { usage: Usage::of(&function), function: Cow::Owned(function), warnings })
}
