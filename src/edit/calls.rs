//! Which operations call which functions.

use rustc_hash::FxHashMap;

use crate::base::ByteString;
use crate::ir::{Function, Module, OpId};
use crate::{custom, dialect, ops};

/// An operation that stands directly in the body of the function at this position.
pub type Site = (usize, OpId);

pub struct Calls {
    callees: FxHashMap<Site, Vec<usize>>,
    /// For each function.
    pub callers: Vec<Vec<Site>>,
}

impl Calls {
    pub fn of(module: &Module) -> Self {
        let by_symbol = super::interface::positions(module);
        // TensorFlow finds a function by the name of its subgraph.
        let recorded = |function: &Function| function.block(function.body()).record.name.clone();
        let by_subgraph: FxHashMap<ByteString, usize> = (module.functions.iter().zip(0..))
            .filter_map(|(function, at)| Some((recorded(function)?, at)))
            .collect();
        let callers = vec![Vec::new(); module.functions.len()];
        let mut calls = Self { callees: FxHashMap::default(), callers };
        for (position, function) in module.functions.iter().enumerate() {
            for outer in function.ops(function.body()) {
                for id in nested(function, outer) {
                    let op = function.op(id);
                    let mut names = dialect::referenced_functions(op);
                    names.extend(custom::flex_functions(function, id));
                    let is_foreign =
                        dialect::for_op(op).is_none_or(|def| def.role == ops::OpRole::Custom);
                    for name in &names {
                        let subgraph = by_subgraph.get(name).filter(|_| is_foreign);
                        for &callee in by_symbol.get(name).into_iter().chain(subgraph) {
                            calls.callees.entry((position, outer)).or_default().push(callee);
                            calls.callers[callee].push((position, outer));
                        }
                    }
                }
            }
        }
        calls
    }

    pub fn callees(&self, site: Site) -> &[usize] {
        self.callees.get(&site).map_or(&[], Vec::as_slice)
    }
}

/// An operation, and all that is in its regions.
pub fn nested(function: &Function, op: OpId) -> impl Iterator<Item = OpId> {
    let inner = function.op(op).regions().iter().flat_map(|&region| function.walk_block(region));
    std::iter::once(op).chain(inner)
}
