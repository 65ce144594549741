//! The calls between subgraphs or functions, whether a builtin op or a Flex op makes them.

use super::SymbolTable;
use crate::base::ByteString;
use crate::ir::custom;
use crate::ir::dialect;
use crate::ir::{Attribute, Module, OpId, Operation};
use crate::model::schema::Table;
use crate::model::{StoredModel, StoredOperator};
use crate::ops::names::attribute;
use crate::ops::{self, Call, OpDef, OpRole};

/// The calls among subgraphs or functions. `Op` identifies the op that makes a call: its position
/// in a subgraph, or its id in a function.
pub struct CallGraph<Op> {
    /// For each function, the calls that it makes, in order.
    made: Vec<Vec<CallSite<Op>>>,
    /// For each function, the calls that lead to it.
    received: Vec<Vec<CallSite<Op>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct CallSite<Op> {
    pub caller: usize,
    pub op: Op,
    pub callee: usize,
    /// Whether TensorFlow makes the call, and so finds the callee by its subgraph's name.
    pub is_flex: bool,
}

impl<Op: Copy> CallGraph<Op> {
    fn new(count: usize) -> Self {
        Self { made: vec![Vec::new(); count], received: vec![Vec::new(); count] }
    }

    /// A call that leads nowhere is left out.
    fn add(&mut self, caller: usize, op: Op, callee: Option<usize>, is_flex: bool) {
        if let Some(callee) = callee.filter(|&callee| callee < self.received.len()) {
            let site = CallSite { caller, op, callee, is_flex };
            self.made[caller].push(site);
            self.received[callee].push(site);
        }
    }

    pub fn calls_from(&self, caller: usize) -> &[CallSite<Op>] {
        &self.made[caller]
    }

    pub fn calls_to(&self, callee: usize) -> &[CallSite<Op>] {
        &self.received[callee]
    }

    /// For each function, whether it is among `roots` or is called from one, however indirectly.
    pub fn reachable(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut reached = vec![false; self.made.len()];
        let mut pending: Vec<_> = roots.into_iter().collect();
        while let Some(position) = pending.pop() {
            if reached.get(position) == Some(&false) {
                reached[position] = true;
                pending.extend(self.made[position].iter().map(|site| site.callee));
            }
        }
        reached
    }
}

impl CallGraph<usize> {
    /// Each call is made by the operator at a position in its subgraph.
    pub fn of_model(model: &StoredModel) -> Self {
        let mut graph = Self::new(model.subgraphs.len());
        let symbols = SymbolTable::of_model(model);
        let may_call: Vec<_> = (model.operator_codes.iter())
            .map(|code| {
                code.is_flex()
                    || ops::for_code(code.builtin).is_some_and(|def| !def.calls.is_empty())
            })
            .collect();
        if !may_call.contains(&true) {
            return graph;
        }
        for (caller, subgraph) in model.subgraphs.iter().enumerate() {
            let operators = subgraph.operators.iter().enumerate();
            for (op, operator) in operators.filter(|(_, op)| may_call[op.opcode_index as usize]) {
                let code = model.code(operator);
                let def = ops::for_operator(code, &operator.options);
                for index in def.calls.iter().flat_map(|&call| indices_in(def, call, operator)) {
                    graph.add(caller, op, usize::try_from(index).ok(), false);
                }
                let options = operator.custom_options();
                let names = options.map(|options| custom::flex_functions(&code.custom, options));
                for name in names.unwrap_or_default() {
                    graph.add(caller, op, symbols.subgraph(&name), true);
                }
            }
        }
        graph
    }
}

impl CallGraph<OpId> {
    /// Each call is made by an operation, which may stand in a region.
    pub fn of_module(module: &Module) -> Self {
        let mut graph = Self::new(module.functions.len());
        let symbols = SymbolTable::of_module(module);
        for (caller, function) in module.functions.iter().enumerate() {
            for id in function.walk() {
                let op = function.op(id);
                let is_flex = matches!(op.role(), OpRole::Custom | OpRole::Undeclared);
                for name in names_in(op) {
                    let callee =
                        if is_flex { symbols.subgraph(&name) } else { symbols.function(&name) };
                    graph.add(caller, id, callee, is_flex);
                }
            }
        }
        graph
    }
}

/// The subgraph indices in one field of an operator's options. A lone -1 means no subgraph, if the
/// dialect shows the field as an attribute.
pub fn indices_in(def: &OpDef, call: Call, operator: &StoredOperator) -> Vec<i64> {
    let Some(table_def) = def.options else { return Vec::new() };
    let stored = operator.options_table().filter(|table| table.def() == table_def);
    let mut indices = call.indices(stored.unwrap_or(&Table::new(table_def)));
    if call.attribute().is_some() && indices == [-1] {
        indices.clear();
    }
    indices
}

/// The names by which an operation refers to functions.
fn names_in(op: &Operation) -> Vec<ByteString> {
    let mut names = Vec::new();
    match op.def() {
        None => op.attributes().iter().for_each(|(_, value)| value.collect_symbols(&mut names)),
        Some(def) if def.role == OpRole::Custom => {
            let code = op.attribute(attribute::CUSTOM_CODE).and_then(Attribute::as_string);
            let options = op.attribute(attribute::CUSTOM_OPTION).and_then(Attribute::as_payload);
            if let Some((code, options)) = code.zip(options) {
                names = custom::flex_functions(code, options);
            }
        }
        Some(def) => {
            let attributes = dialect::callee_attributes(def);
            names.extend(attributes.flat_map(|name| dialect::callee_names(op, name)));
        }
    }
    names
}
