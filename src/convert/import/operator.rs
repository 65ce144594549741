//! The name and the attributes of an operator.

use rustc_hash::FxHashMap;

use super::plan::ImportPlan;
use super::{calls, tensor};
use crate::base::ByteString;
use crate::ir::calls::indices_in;
use crate::ir::dialect::options::{self, Named};
use crate::ir::dialect_attribute::DialectAttributeForm;
use crate::ir::record::OperatorRecord;
use crate::ir::{Attribute, Attributes, Function, OpName, OperationState, ValueId};
use crate::model::schema::Field;
use crate::model::{StoredOperator, Subgraph};
use crate::ops;
use crate::ops::names::attribute;
use crate::ops::{OpDef, OpRole, Shown, Spelling};

/// Lets operators with equal options share their attributes, and look their names up once.
#[derive(Default)]
pub struct Shared<'a>(FxHashMap<(u32, &'a Field), (&'static OpDef, OpName, Attributes)>);

/// The op that `operator` is shown as. One that calls a missing subgraph is shown as an unknown
/// builtin, since no symbol or region can stand for that subgraph.
fn definition(plan: &ImportPlan<'_>, operator: &StoredOperator) -> &'static OpDef {
    let def = ops::for_operator(plan.model.code(operator), &operator.options);
    if calls::calls_missing(plan.model, def, operator) { &ops::UNKNOWN } else { def }
}

impl ImportPlan<'_> {
    /// The name of an op, in VHLO if that is asked for and it has one there.
    pub fn spelled(&self, name: Spelling) -> Spelling {
        if !self.options.vhlo {
            return name;
        }
        name.def().vhlo_name().and_then(|versioned| ops::spelling(&versioned)).unwrap_or(name)
    }

    pub fn op_name(&self, name: &str) -> OpName {
        match OpName::new(name) {
            OpName::Known(name) => OpName::Known(self.spelled(name)),
            other => other,
        }
    }
}

impl<'a> Shared<'a> {
    /// Gives `state` the name and the attributes of `operator`, and returns its op.
    #[inline]
    pub fn start(
        &mut self,
        plan: &ImportPlan<'_>,
        graph: &Subgraph,
        operator: &'a StoredOperator,
        state: &mut OperationState,
    ) -> &'static OpDef {
        let build = || {
            let def = definition(plan, operator);
            (def, plan.op_name(def.name), build(plan, graph, operator).into_iter().collect())
        };
        let (def, name, attributes) = match operator.extras {
            None => {
                &*self.0.entry((operator.opcode_index, &operator.options)).or_insert_with(build)
            }
            Some(_) => &build(),
        };
        (state.name, state.attributes) = (name.clone(), attributes.clone());
        def
    }
}

fn build(plan: &ImportPlan<'_>, graph: &Subgraph, operator: &StoredOperator) -> Vec<Named> {
    let (def, code) = (definition(plan, operator), plan.model.code(operator));
    let mut attributes = options::to_attributes(def, &operator.options, plan.options.vhlo);
    let mut add = |name, value: Attribute| attributes.push((ByteString::from_static(name), value));
    match def.role {
        OpRole::Custom => {
            add(attribute::CUSTOM_CODE, code.custom.clone().into());
            add(
                attribute::CUSTOM_OPTION,
                DialectAttributeForm::Bytes(operator.custom_options().cloned().unwrap_or_default())
                    .into(),
            );
        }
        OpRole::UnknownBuiltin => add(attribute::BUILTIN_CODE, code.builtin.into()),
        _ => {}
    }
    for &call in def.calls {
        let callees = indices_in(def, call, operator).into_iter();
        let mut callees =
            callees.filter_map(|index| plan.graphs[index as usize].name.clone()).peekable();
        match (call.1, callees.peek().cloned()) {
            (Shown::Symbol(name), Some(callee)) if !(plan.options.vhlo && def.is_stablehlo()) => {
                add(name, Attribute::Symbol(callee))
            }
            (Shown::Symbol(name) | Shown::Name(name), Some(callee)) => add(name, callee.into()),
            (Shown::Symbols(name), Some(_)) => add(name, callees.map(Attribute::Symbol).collect()),
            _ => {}
        }
    }
    if let Some(name) = def.dialect.demands_flag {
        add(name, false.into());
    }
    if def.storage.has_intermediates
        && operator.intermediates().len() == attribute::INTERMEDIATES.len()
    {
        let tensors = attribute::INTERMEDIATES.iter().zip(operator.intermediates());
        let tensors = tensors.filter_map(|(&name, &index)| Some((name, graph.tensor(index)?)));
        tensors.for_each(|(name, tensor)| add(name, tensor::intermediate(tensor).into()));
    }
    attributes
}

/// LiteRT shows the constant operands of a TFL op that commutes after the others. Returns the
/// record that restores their order, if any moved.
pub fn constants_last(
    plan: &ImportPlan<'_>,
    function: &Function,
    def: &OpDef,
    state: &mut OperationState,
) -> Option<Box<OperatorRecord>> {
    // LiteRT moves them in the pass that turns VHLO into StableHLO, so they stay if VHLO is kept.
    if !def.commutes || def.is_stablehlo() || plan.options.vhlo {
        return None;
    }
    let is_constant = |&value: &ValueId| {
        let op = function.definition(value).map(|op| function.op(op));
        op.and_then(crate::ir::Operation::def).is_some_and(|def| def.dialect.shown_last)
    };
    if state.operands.is_sorted_by_key(is_constant) {
        return None;
    }
    let mut input_order: Vec<u32> = (0..state.operands.len() as u32).collect();
    input_order.sort_by_key(|&input| is_constant(&state.operands[input as usize]));
    state.operands = input_order.iter().map(|&input| state.operands[input as usize]).collect();
    OperatorRecord { input_order, ..OperatorRecord::default() }.boxed()
}
