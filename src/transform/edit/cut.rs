//! Makes other tensors the inputs and the outputs of entry points.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::liveness::Liveness;
use super::select::Names;
use super::{Side, catalog, interface, prune};
use crate::base::typo::listing;
use crate::base::{Result, Warning, invalid, unsupported, warning};
use crate::ir::calls::CallGraph;
use crate::ir::{Function, Module, ValueId};
use crate::transform::rewrite::Rewriter;

/// The values of one tensor, of which there is at least one.
type TensorValues = SmallVec<[ValueId; 1]>;
/// The tensors that were named, by the position of their function.
type Choice = BTreeMap<usize, Vec<TensorValues>>;

/// Sets the inputs and the outputs, where any are named, and removes all that is then not needed.
pub fn cut(module: &mut Module, inputs: &[&str], outputs: &[&str]) -> Result<Vec<Warning>> {
    let [inputs, outputs] = choose(module, [inputs, outputs])?;
    let mut warnings = replace_outputs(module, &outputs, false)?;
    let arguments = detach_all(module, &inputs, &mut warnings)?;
    let liveness = Liveness::of(module, |at| inputs.contains_key(&at) || outputs.contains_key(&at));
    for (&position, arguments) in &arguments {
        require_listed(module, &liveness, position, arguments)?;
        warnings.extend(interface::replace(module, position, Side::Input, arguments)?);
    }
    for &position in outputs.keys().filter(|position| !inputs.contains_key(position)) {
        let function = &module.functions[position];
        let is_needed = |&value: &ValueId| liveness.functions[position].tensor(value);
        let (kept, lost): (Vec<_>, Vec<_>) =
            Side::Input.values(function).iter().copied().partition(is_needed);
        if !lost.is_empty() {
            let lost = named(function, &lost);
            warnings.push(warning!(Interface, "inputs that nothing needs were dropped: {lost}"));
        }
        warnings.extend(interface::replace(module, position, Side::Input, &kept)?);
    }
    prune::sweep(module, &liveness);
    Ok(warnings)
}

/// Sets the inputs, and removes only the operations that depend on the old ones.
pub fn set_inputs(module: &mut Module, names: &[&str]) -> Result<Vec<Warning>> {
    let [inputs] = choose(module, [names])?;
    let mut warnings = Vec::new();
    let arguments = detach_all(module, &inputs, &mut warnings)?;
    let liveness = Liveness::of(module, |position| inputs.contains_key(&position));
    for (&position, arguments) in &arguments {
        let unlisted = require_listed(module, &liveness, position, arguments)?;
        prune::remove_dependents(&mut Rewriter::new(module, position), &unlisted);
        warnings.extend(interface::replace(module, position, Side::Input, arguments)?);
    }
    Ok(warnings)
}

pub fn set_outputs(module: &mut Module, names: &[&str]) -> Result<Vec<Warning>> {
    let [outputs] = choose(module, [names])?;
    replace_outputs(module, &outputs, false)
}

pub fn add_outputs(module: &mut Module, names: &[&str]) -> Result<Vec<Warning>> {
    let [outputs] = choose(module, [names])?;
    replace_outputs(module, &outputs, true)
}

/// Looks all lists up at once, since an edit takes names out of the signatures.
fn choose<const N: usize>(module: &Module, lists: [&[&str]; N]) -> Result<[Choice; N]> {
    let (names, calls) = (Names::of(module), CallGraph::of_module(module));
    let mut choices = [const { Choice::new() }; N];
    for (list, choice) in lists.into_iter().zip(&mut choices) {
        let mut seen = FxHashSet::default();
        for name in list {
            let found = names.find(name)?[0].tensor;
            let tensor = &names.tensors[found];
            if !seen.insert(found) {
                return Err(invalid!("the tensor {tensor} is listed twice"));
            } else if !names.is_in_entry(found) {
                return Err(invalid!(
                    "the tensor {tensor} is in a subgraph that is no entry point"
                ));
            } else if tensor.values.is_empty() {
                return Err(invalid!("no operator reads or writes the tensor {tensor}"));
            } else if let Some(site) = calls.calls_to(tensor.function).first() {
                let caller = module.functions[site.caller].name();
                return Err(unsupported!(
                    "the tensor {tensor} is in a subgraph that \"{caller}\" calls, \
                     so its inputs and outputs must stay as they are"
                ));
            }
            choice.entry(tensor.function).or_default().push(tensor.values.clone());
        }
    }
    Ok(choices)
}

fn replace_outputs(module: &mut Module, choice: &Choice, keep_old: bool) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    for (&position, tensors) in choice {
        let function = &module.functions[position];
        let mut outputs =
            if keep_old { Side::Output.values(function).to_vec() } else { Vec::new() };
        let old: FxHashSet<_> =
            outputs.iter().filter_map(|&value| Some(function.tensor(value)?.id())).collect();
        for value in tensors.iter().map(|values| last_written(function, values)) {
            if old.contains(&value) {
                let name = named(function, &[value]);
                warnings.push(warning!(Interface, "{name} already is an output"));
            } else if function.overrides(value).is_some_and(|own| own.clauses.palette.is_some()) {
                let name = named(function, &[value]);
                return Err(unsupported!("{name} cannot be an output: it is compressed"));
            } else {
                outputs.push(value);
            }
        }
        warnings.extend(interface::replace(module, position, Side::Output, &outputs)?);
    }
    Ok(warnings)
}

/// The value that the tensor's last writer gives, or its first value if no operator writes it.
fn last_written(function: &Function, values: &TensorValues) -> ValueId {
    let is_written = |&value: &ValueId| function.tensor(value).and_then(|t| t.producer()).is_some();
    values.iter().copied().rfind(is_written).unwrap_or(values[0])
}

/// Makes an argument for each chosen tensor, and returns those by the position of their function.
/// The function's list of arguments stays as it was.
fn detach_all(
    module: &mut Module,
    choice: &Choice,
    warnings: &mut Vec<Warning>,
) -> Result<BTreeMap<usize, Vec<ValueId>>> {
    let mut all = BTreeMap::new();
    for (&position, tensors) in choice {
        let old = Side::Input.values(&module.functions[position]).to_vec();
        let mut rewriter = Rewriter::new(module, position);
        let arguments = tensors.iter().map(|values| detach(&mut rewriter, values, warnings));
        all.insert(position, arguments.collect::<Result<_>>()?);
        // The caller puts the new arguments into the list, once it knows that the old ones can go.
        let function = &mut module.functions[position];
        function.set_arguments(function.body(), old);
    }
    Ok(all)
}

/// The argument that a tensor is, or that now takes its place.
fn detach(
    rewriter: &mut Rewriter<'_>,
    values: &TensorValues,
    warnings: &mut Vec<Warning>,
) -> Result<ValueId> {
    if rewriter.tensor(values[0])?.is_input() {
        return Ok(values[0]);
    }
    let function = rewriter.function();
    let value = last_written(function, values);
    let (tensor, name) = (rewriter.tensor(value)?, named(function, &[value]));
    let stored = tensor.stored()?;
    if stored.is_variable || stored.sparsity().is_some() {
        let what = if stored.is_variable { "state that operators update" } else { "sparse" };
        return Err(unsupported!("{name} cannot be an input: it is {what}"));
    }
    if tensor.ty().shape().is_none() {
        warnings.push(warning!(Interface, "the model gives no shape for the input {name}"));
    }
    rewriter.make_input(value)
}

/// The old arguments that are not `listed`, none of which may be needed.
fn require_listed(
    module: &Module,
    liveness: &Liveness,
    position: usize,
    listed: &[ValueId],
) -> Result<Vec<ValueId>> {
    let (function, listed) = (&module.functions[position], FxHashSet::from_iter(listed));
    let unlisted = Side::Input.values(function).iter().filter(|value| !listed.contains(value));
    let (needed, unneeded): (Vec<_>, Vec<_>) =
        unlisted.partition(|&&value| liveness.functions[position].tensor(value));
    if needed.is_empty() {
        return Ok(unneeded);
    }
    Err(invalid!("the cut still needs inputs that are not listed: {}", named(function, &needed)))
}

fn named(function: &Function, values: &[ValueId]) -> String {
    let subgraph = function.block(function.body()).record.index;
    listing(values.iter().map(|&value| {
        let value = function.value(value);
        let address = subgraph.zip(value.record.index());
        let address = address.map(|(subgraph, tensor)| catalog::Address { subgraph, tensor });
        catalog::label(&value.name.clone().unwrap_or_default(), address)
    }))
}
