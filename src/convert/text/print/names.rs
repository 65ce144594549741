//! What text calls each value, by MLIR's rules.

use crate::ir::{BlockId, Function, OpId, ValueId};
use crate::ops;
use crate::ops::{OpRole, Syntax};

/// `%3`, `%arg1`, `%cst_0` or `%3#1`.
#[derive(Clone, Copy, Default)]
pub struct PrintedName {
    pub stem: &'static str,
    pub number: Option<u32>,
    /// The position in a group of results that share the name, and the size of the group.
    pub member: u32,
    pub group: u32,
}

pub const ARGUMENT: &str = "arg";

/// The next free number of each kind, and the stems in use.
#[derive(Clone, Default)]
pub struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
    stems: Vec<&'static str>,
}

/// The name of each value of `function`.
///
/// The values in a region are named only once all values of the enclosing block have names. Sibling
/// regions reuse the same numbers. In the generic form they do not: there the counters in `generic`
/// run on through the whole module, from its last function to its first.
pub fn assign(function: &Function, generic: Option<&mut Counters>) -> Vec<PrintedName> {
    let mut namer = Namer {
        function,
        names: vec![PrintedName::default(); function.values.len()],
        is_generic: generic.is_some(),
    };
    let mut pending = vec![(function.body(), Counters::default())];
    let mut running = generic;
    while let Some((block, mut inherited)) = pending.pop() {
        let counters = running.as_deref_mut().unwrap_or(&mut inherited);
        namer.block(block, counters);
        if function.block_count() > 1 {
            let regions = function.ops(block).flat_map(|op| function.op(op).regions());
            pending.extend(regions.map(|&region| (region, counters.clone())));
        }
    }
    namer.names
}

struct Namer<'a> {
    function: &'a Function,
    names: Vec<PrintedName>,
    is_generic: bool,
}

impl Namer<'_> {
    fn block(&mut self, block: BlockId, counters: &mut Counters) {
        let function = self.function;
        let parent = function.parent_op(block).map(|op| function.op(op));
        let is_loop = parent.is_some_and(|op| {
            !ops::names::is_vhlo(op.name())
                && op.def().is_some_and(|def| def.dialect.syntax == Syntax::While)
        });
        for &argument in function.arguments(block) {
            let stem = if is_loop && !self.is_generic { "iterArg" } else { ARGUMENT };
            self.group([argument].into_iter(), stem, counters);
        }
        function.ops(block).for_each(|op| self.results(op, counters));
    }

    fn results(&mut self, id: OpId, counters: &mut Counters) {
        let op = self.function.op(id);
        let results = op.results();
        // Only constants and ops with several results have names of their own.
        let may_be_named = !self.is_generic
            && (results.len() > 1 || op.operands().is_empty() || !op.regions().is_empty());
        let def = if may_be_named { op.def() } else { None };
        match def {
            Some(def) if def.role == OpRole::ControlNode && results.len() > 0 => {
                self.group(results.clone().take(results.len() - 1), "outputs", counters);
                self.group(results.rev().take(1), "control", counters);
            }
            Some(def) if def.dialect.syntax == Syntax::Constant && op.name() == def.name => {
                let storage =
                    op.result(0).and_then(|result| self.function.type_of(result).storage());
                let is_integer = def.is_stablehlo()
                    && storage
                        .is_some_and(|ty| ty.is_integer() || ty == crate::model::TensorType::Bool);
                self.group(results, if is_integer { "c" } else { "cst" }, counters);
            }
            Some(def) if def.result_names.len() == results.len() => {
                results
                    .zip(def.result_names)
                    .for_each(|(result, stem)| self.group([result].into_iter(), stem, counters));
            }
            _ => self.group(results, "", counters),
        }
    }

    fn group(
        &mut self,
        values: impl ExactSizeIterator<Item = ValueId>,
        stem: &'static str,
        counters: &mut Counters,
    ) {
        let group = values.len() as u32;
        let counter = match stem {
            _ if group == 0 => return,
            "" => Some(&mut counters.value),
            ARGUMENT => Some(&mut counters.argument),
            _ if counters.stems.contains(&stem) => Some(&mut counters.conflict),
            _ => {
                counters.stems.push(stem);
                None
            }
        };
        let number = counter.map(|counter| std::mem::replace(counter, *counter + 1));
        (0..).zip(values).for_each(|(member, value)| {
            self.names[value.index()] = PrintedName { stem, number, member, group }
        });
    }
}
