//! The function that holds a patch, and its way into the graph.

use rustc_hash::FxHashMap;

use crate::base::Result;
use crate::convert::derive;
use crate::ir::{Function, Module, OpId, OperationState, Operator, Tensor, Type, ValueId};
use crate::ops::OpRole;
use crate::transform::reading::same_numbers;
use crate::transform::rewrite::Rewriter;

pub struct Draft {
    /// It has one function, with no return.
    pub module: Module,
    /// The value that stands for each tensor of the graph, and the way back.
    pub(super) stand_ins: FxHashMap<ValueId, ValueId>,
    pub(super) originals: FxHashMap<ValueId, ValueId>,
    pub(super) results: Vec<ValueId>,
    pub(super) is_spoiled: bool,
}

impl Default for Draft {
    fn default() -> Self {
        let module = Module { functions: vec![Function::new("patch")], ..Module::new() };
        let (stand_ins, originals, results) = Default::default();
        Self { module, stand_ins, originals, results, is_spoiled: false }
    }
}

impl Draft {
    pub(super) fn function(&self) -> &Function {
        &self.module.functions[0]
    }

    pub(super) fn function_mut(&mut self) -> &mut Function {
        &mut self.module.functions[0]
    }

    pub fn operators(&self) -> Vec<Operator<'_>> {
        self.function().operators().collect()
    }

    pub(super) fn append(&mut self, state: OperationState) -> Vec<ValueId> {
        let function = self.function_mut();
        let op = function.insert(function.body(), None, state);
        function.op(op).results().collect()
    }

    /// A constant stands for itself, since inference reads axes and sizes from it.
    pub(super) fn stand_in(&mut self, tensor: Tensor<'_>) -> ValueId {
        if let Some(&known) = self.stand_ins.get(&tensor.id()) {
            return known;
        }
        let (ty, body) = (tensor.ty().clone(), self.function().body());
        let value = match tensor.constant() {
            Some(elements) => {
                self.append(derive::constant::dense(elements.clone().with_type(ty)))[0]
            }
            None => self.function_mut().add_argument(body, ty),
        };
        if tensor.function.overrides(tensor.id()).is_some_and(|overrides| overrides.widened) {
            self.function_mut().change_overrides(value, |overrides| overrides.widened = true);
        }
        self.stand_ins.insert(tensor.id(), value);
        self.originals.insert(value, tensor.id());
        value
    }

    /// Removes the operations and the stand-ins that no result needs.
    pub(super) fn drop_unused(&mut self) {
        let function = &mut self.module.functions[0];
        let mut is_needed = vec![false; function.values.len()];
        self.results.iter().for_each(|result| is_needed[result.index()] = true);
        for op in function.walk().collect::<Vec<_>>().into_iter().rev() {
            if function.op(op).results().any(|result| is_needed[result.index()]) {
                function.op(op).operands().iter().for_each(|it| is_needed[it.index()] = true);
            } else {
                function.remove(op);
            }
        }
        self.stand_ins.retain(|_, value| is_needed[value.index()]);
    }

    /// Whether the results have the types of the outputs of `op`, and can take over their names.
    pub(super) fn fits(&self, op: Operator<'_>) -> bool {
        let fits = |(old, &new): (Option<Tensor<'_>>, &ValueId)| {
            let (old, new) = (old?, self.function().tensor(new)?);
            let original = self.originals.get(&new.id()).and_then(|&it| op.function.tensor(it));
            let has_type = same_numbers(old.ty(), new.ty())
                && match original {
                    Some(_) => old.ty().shape() == new.ty().shape(),
                    None => could_be_equal(old.ty(), new.ty()),
                };
            let can_be_output = || match original {
                Some(it) => it.producer().is_some() && it.block() == old.block() && !it.is_output(),
                // A loop or a branch cannot always hand on a constant.
                None => {
                    new.producer().is_some()
                        || op.function.is_entry && old.block() == op.function.body()
                }
            };
            Some(has_type && (!old.is_output() || can_be_output()))
        };
        !self.is_spoiled
            && op.outputs().len() == self.results.len()
            && op.outputs().zip(&self.results).all(|pair| fits(pair) == Some(true))
    }

    /// Puts the patch in the place of `op`, and gives the new operators. If it fails, it leaves none.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Result<Vec<OpId>> {
        let (mut values, mut added) = (self.originals.clone(), Vec::new());
        let copied = self.copy(rewriter, op, &mut values, &mut added);
        let replaced = copied.and_then(|()| self.hand_over(rewriter, op, &values));
        if replaced.is_err() {
            added.iter().rev().try_for_each(|&new| rewriter.erase(new))?;
        }
        replaced.map(|()| added)
    }

    fn copy(
        &self,
        rewriter: &mut Rewriter<'_>,
        next: OpId,
        values: &mut FxHashMap<ValueId, ValueId>,
        added: &mut Vec<OpId>,
    ) -> Result<()> {
        let (function, location) =
            (self.function(), rewriter.operator(next)?.op.location().clone());
        for op in function.walk().map(|op| function.op(op)) {
            let Some(first) = op.result(0).filter(|first| !values.contains_key(first)) else {
                continue;
            };
            let ty = |value| function.type_of(value).clone();
            let constant = function.tensor(first).and_then(Tensor::constant);
            let results = if let Some(elements) = constant {
                vec![rewriter.constant(elements.clone().with_type(ty(first)))?]
            } else if op.role() == OpRole::NoValue {
                vec![rewriter.left_out()]
            } else {
                let state = OperationState::new(op.name().clone())
                    .operands(op.operands().iter().map(|operand| values[operand]))
                    .result_types(op.results().map(ty))
                    .attributes(op.attributes().clone());
                let new = rewriter.insert_before(next, state.location(location.clone()))?;
                added.push(new);
                rewriter.operator(new)?.results().collect()
            };
            if let Some(name) = function.name_of(first) {
                rewriter.set_name(results[0], name.clone())?;
            }
            values.extend(op.results().zip(results));
        }
        Ok(())
    }

    /// Gives the new results the types, the readers and the names of the old ones.
    fn hand_over(
        &self,
        rewriter: &mut Rewriter<'_>,
        op: OpId,
        values: &FxHashMap<ValueId, ValueId>,
    ) -> Result<()> {
        let outputs = rewriter.operator(op)?.outputs().flatten();
        let outputs = outputs.map(|old| (old.ty().clone(), old.name().cloned(), old.is_output()));
        let (mut results, mut names) = (Vec::new(), Vec::new());
        for ((ty, name, is_output), result) in
            outputs.collect::<Vec<_>>().into_iter().zip(&self.results)
        {
            let (new, is_fresh) = (values[result], !self.originals.contains_key(result));
            if is_fresh && ty.shape().is_some() && rewriter.tensor(new)?.producer().is_some() {
                rewriter.set_type(new, ty)?;
            }
            names.extend(name.filter(|_| is_fresh || is_output).map(|name| (new, name)));
            results.push(new);
        }
        rewriter.replace(op, &results)?;
        names.into_iter().try_for_each(|(new, name)| rewriter.set_name(new, name))
    }
}

fn could_be_equal(old: &Type, new: &Type) -> bool {
    let fit = |(&old, &new): (&i32, &i32)| old == new || old < 0 || new < 0;
    let (Some(old), Some(new)) = (old.shape(), new.shape()) else { return true };
    old.len() == new.len() && old.iter().zip(new).all(fit)
}
