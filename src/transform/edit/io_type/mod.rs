//! Gives the inputs and outputs of entry points another type. The operators between them stay.

mod card;
mod edges;

use super::{Side, interface};
use crate::base::typo::listing;
use crate::base::{Result, Warning, invalid, unsupported, warning};
use crate::ir::calls::CallGraph;
use crate::ir::{Function, Module, Type};
use crate::model::TensorType;
use crate::transform::rewrite::Rewriter;

pub fn set_io_type(module: &mut Module, target: TensorType) -> Result<Vec<Warning>> {
    if ![TensorType::F32, TensorType::I8, TensorType::U8].contains(&target) {
        return Err(unsupported!(
            "inputs and outputs can be made FLOAT32, INT8 or UINT8, but not {target}"
        ));
    }
    module.entry()?;
    let (entries, calls) = (interface::entries(module), CallGraph::of_module(module));
    let described = module.entry_index();
    let (mut warnings, mut unconverted, mut has_any) = (Vec::new(), Vec::new(), false);
    for position in (0..module.functions.len()).filter(|&position| entries[position]) {
        let old = edge_types(&module.functions[position]);
        warnings.extend(edges::convert(&mut Rewriter::new(module, position), target)?);
        let function = &module.functions[position];
        let new = edge_types(function);
        has_any |= new.iter().flatten().any(|ty| ty.storage() == Some(target));
        unconverted.extend(edges_of_other_types(function, target));
        if new == old {
            continue;
        }
        interface::require_uncalled(module, &calls, position)?;
        if described == Some(position) {
            warnings.extend(card::follow(module, &old, &new)?);
        }
    }

    if !unconverted.is_empty() {
        let edges = listing(unconverted.into_iter());
        if !has_any {
            return Err(invalid!(
                "nothing can be made {target}, as the model has no scale to convert by: {edges}"
            ));
        }
        warnings.push(warning!(Interface, "without a scale to convert by, these stay: {edges}"));
    }
    Ok(warnings)
}

/// The types of the inputs, and those of the outputs.
type EdgeTypes = [Vec<Type>; 2];

fn edge_types(function: &Function) -> EdgeTypes {
    let type_of = |&value| function.type_of(value).clone();
    Side::BOTH.map(|side| side.values(function).iter().map(type_of).collect())
}

fn edges_of_other_types(function: &Function, target: TensorType) -> Vec<String> {
    let mut edges = Vec::new();
    for side in Side::BOTH {
        for tensor in side.values(function).iter().filter_map(|&value| function.tensor(value)) {
            if let Some(storage) = tensor.ty().storage().filter(|&storage| storage != target) {
                edges.push(format!("{} ({storage})", side.mention(tensor)));
            }
        }
    }
    edges
}
