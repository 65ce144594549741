//! Keeps apart what both models call by one name: subgraphs, functions, and Flex ops' resources.

use rustc_hash::FxHashMap;

use super::walk::{change_operators, operators};
use crate::base::{ByteString, Payload, Result};
use crate::ir::custom::{self, FlexNames};
use crate::ir::dialect;
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::{Attribute, EntryPoint, Function, Module, Operation, Operator};
use crate::model::OperatorCode;
use crate::ops::names::attribute::CUSTOM_OPTION;
use crate::transform::edit::fresh::{Renames, renames};

pub fn separate(modules: &mut [Module; 2]) -> Result<()> {
    let [first, second] = modules;
    let subgraphs = renames(subgraph_names(first), subgraph_names(second));
    for function in &mut second.functions {
        function.block_mut(function.body()).record.name = Some(function.subgraph_name().clone());
        for block in function.blocks().collect::<Vec<_>>() {
            let name = &mut function.block_mut(block).record.name;
            name.iter_mut().for_each(|name| apply(&subgraphs, name));
        }
    }

    let resources = renames(flex_resources(first), flex_resources(second));
    let flex_names = FlexNames { functions: &subgraphs, resources: &resources };
    let mut renamed = FxHashMap::default();
    for options in operators(second).filter_map(flex_options) {
        renamed.insert(options.identity(), flex_names.apply(&options.bytes())?.map(Payload::from));
    }
    change_operators(second, CUSTOM_OPTION, |op| {
        let new = renamed.get(&custom_options(op)?.identity())?.clone()?;
        Some(DialectAttributeForm::Bytes(new).into())
    });

    separate_functions(modules);
    Ok(())
}

/// Renames the second module's functions that clash. The subgraphs have distinct names by now, but
/// import calls the entry point of each model `main`.
fn separate_functions([first, second]: &mut [Module; 2]) {
    let names = |module: &Module| module.functions.iter().map(|one| one.name.clone()).collect();
    let renames = renames(names(first), names(second));
    for function in &mut second.functions {
        let subgraph_name = function.subgraph_name().clone();
        apply(&renames, &mut function.name);
        let recorded = (subgraph_name != function.name).then_some(subgraph_name);
        function.block_mut(function.body()).record.name = recorded;
        for op in function.walk().collect::<Vec<_>>() {
            for name in function.op(op).def().into_iter().flat_map(dialect::callee_attributes) {
                if let Some(old) = function.op(op).attribute(name) {
                    let new = with_callees_renamed(old, &renames);
                    function.op_mut(op).attributes.set(name, new);
                }
            }
        }
    }
    for signature in &mut second.signatures {
        if let EntryPoint::Function(name) = &mut signature.entry {
            apply(&renames, name);
        }
    }
}

fn with_callees_renamed(attribute: &Attribute, renames: &Renames) -> Attribute {
    let mut attribute = attribute.clone();
    match &mut attribute {
        Attribute::Symbol(name) | Attribute::String(name) => apply(renames, name),
        Attribute::Array(items) => {
            *items = items.iter().map(|item| with_callees_renamed(item, renames)).collect();
        }
        _ => {}
    }
    attribute
}

fn apply(renames: &Renames, name: &mut ByteString) {
    if let Some(new) = renames.get(name) {
        *name = new.clone();
    }
}

fn subgraph_names(module: &Module) -> Vec<ByteString> {
    let of = |function: &Function| {
        let regions = function.blocks().filter(|&block| block != function.body());
        let of_regions = regions.filter_map(|block| function.block(block).record.name.clone());
        of_regions.chain([function.subgraph_name().clone()]).collect::<Vec<_>>()
    };
    module.functions.iter().flat_map(of).filter(|name| !name.is_empty()).collect()
}

fn flex_resources(module: &Module) -> Vec<ByteString> {
    let options = operators(module).filter_map(flex_options);
    options.filter_map(|options| custom::flex_resource(&options.bytes())).collect()
}

fn flex_options(operator: Operator<'_>) -> Option<&Payload> {
    let options = custom_options(operator.operation())?;
    operator.code().as_ref().is_ok_and(OperatorCode::is_flex).then_some(options)
}

fn custom_options(op: &Operation) -> Option<&Payload> {
    op.attribute(CUSTOM_OPTION)?.as_payload()
}
