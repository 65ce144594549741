//! The operator for an operation: what is derived, with each current record applied.

use super::options::AllowedOps;
use super::order::Order;
use super::plan::PlannedFunction;
use super::scan::{Intermediates, OperatorStep, Scan};
use crate::base::{Context, Result, unsupported};
use crate::convert::derive::calls::{self, Callee};
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Function;
use crate::ir::dialect;
use crate::model::{OperatorCode, OperatorExtras, StoredOperator, Subgraph};
use crate::ops;
use crate::ops::{OpRole, StoredTensors};

/// Makes a blank `operator` that of `step`, but for its code.
#[inline]
pub fn fill(
    operator: &mut StoredOperator,
    planned: PlannedFunction<'_>,
    scan: &Scan<'_>,
    order: &Order,
    step: &OperatorStep,
    known: &mut KnownOptions,
) -> Result<()> {
    let (site, record) = (step.site(planned), step.record(planned));
    let index = |value| order.index(scan.position(value));
    let passed = step.rare.as_ref().map_or(&[][..], |rare| &rare.passed);
    let inputs = site.op.operands()[..step.inputs as usize].iter().chain(passed).copied();
    operator.inputs = inputs.map(index).collect();
    operator.outputs = site.results().map(index).collect();
    operator.options =
        site.options_with(record.and_then(|record| record.options.as_ref()), known)?.0;
    operator.debug_metadata_index = site.op.record().and_then(|record| record.debug_metadata_index);
    if site.def.commutes
        && let Some(record) = record
    {
        restore_order(&mut operator.inputs, &record.input_order);
    }
    if !site.def.calls.is_empty() {
        calls::link(site, &mut operator.options, |callee| match callee {
            Callee::Function(name) => planned.plan.index_of(name),
            Callee::Region(block) => Ok(planned.plan.index(planned.position, block)),
        })?;
    }
    if record.is_some() || step.rare.is_some() || site.def.role != OpRole::Builtin {
        operator.extras = extras(planned, order, step)?.boxed();
    }
    Ok(())
}

/// The code of the `operator` of `step`. Its version depends on the tensors of `subgraph`.
#[inline]
pub fn code(
    operator: &StoredOperator,
    planned: PlannedFunction<'_>,
    subgraph: &Subgraph,
    step: &OperatorStep,
) -> Result<OperatorCode> {
    let (site, record) = (step.site(planned), step.record(planned));
    // No version depends on the data of a tensor.
    let tensors = StoredTensors { subgraph, buffers: &[] };
    let mut code = site.code()?;
    let derived = site.def.version_of(operator, &tensors).number;
    let recorded =
        record.and_then(|record| record.version).filter(|version| version.derived == derived);
    code.version = recorded.map_or(derived, |version| version.stored);
    if !code.is_custom()
        && let Some(record) = record
    {
        code.custom = record.custom_code.clone();
    }
    Ok(code)
}

/// Puts the inputs back into the file's order, unless `order` is no longer a permutation of them.
fn restore_order(inputs: &mut [i32], order: &[u32]) {
    let mut placed: Vec<_> = order.iter().copied().zip(inputs.iter().copied()).collect();
    placed.sort_unstable();
    if order.len() == inputs.len()
        && placed.iter().map(|&(place, _)| place as usize).eq(0..inputs.len())
    {
        inputs.iter_mut().zip(placed).for_each(|(input, (_, tensor))| *input = tensor);
    }
}

fn extras(
    planned: PlannedFunction<'_>,
    order: &Order,
    step: &OperatorStep,
) -> Result<OperatorExtras> {
    let mut extras = step.record(planned).map(|record| record.extras.clone()).unwrap_or_default();
    if let Some(options) = step.site(planned).custom_options()? {
        extras.custom_options = options;
    }
    extras.missing_tensors.iter_mut().for_each(|one| one.keep_past(order.positions.len()));
    extras.custom_options_appended &= !extras.custom_options.is_empty();
    extras.intermediates = match step.rare.as_ref().map(|rare| &rare.intermediates) {
        // LiteRT's converter writes the list even if it is empty.
        Some(Intermediates::Derived(positions))
            if !positions.is_empty() || !planned.plan.is_imported =>
        {
            Some(positions.iter().map(|&position| order.index(Some(position))).collect())
        }
        Some(Intermediates::Derived(_)) => None,
        _ => {
            let recorded = step.record(planned).and_then(|record| record.intermediates.as_ref());
            let count = order.positions.len() as i32;
            let renumber = |&index: &i32| order.renumber(index).filter(|&index| index < count);
            recorded.and_then(|(indices, _)| indices.iter().map(renumber).collect())
        }
    };
    Ok(extras)
}

/// Refuses the first op of a kind that is not allowed. Lowering does so for the `tf.*` ops.
pub fn check_allowed(function: &Function, allowed: AllowedOps) -> Result<()> {
    for op in function.walk() {
        let Some(def) = ops::for_name(function.op(op).name()) else { continue };
        let is_operator =
            matches!(def.role, OpRole::Builtin | OpRole::Custom | OpRole::NamedCustom);
        if !is_operator {
            continue;
        }
        let flag = if def.is_tfl() && !allowed.builtin {
            "-emit-builtin-tflite-ops"
        } else if def.is_stablehlo() && !def.storage.ungated && !allowed.stablehlo {
            "-emit-stablehlo-ops"
        } else {
            continue;
        };
        let refusal: Result<()> =
            Err(unsupported!("ops of this kind are not allowed; {flag} allows them"));
        return refusal.within(|| dialect::describe(function, op));
    }
    Ok(())
}
