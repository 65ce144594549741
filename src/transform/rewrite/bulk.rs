//! The steps of edits that cut a whole function. A step may leave the function broken, so the
//! caller must make sure that it is sound after the last one.

use rustc_hash::FxHashSet;

use super::ranges::swap_identities;
use super::{Rewriter, Tensor, order};
use crate::base::Result;
use crate::ir::record::ValueRole;
use crate::ir::{ElementRepr, OpId, Uniform, ValueId};
use crate::ops::OpRole;

impl Rewriter<'_> {
    /// Erases operators of the body, whose users are all among them.
    pub(crate) fn erase_all(&mut self, operators: &[OpId]) {
        let function = self.function();
        let operators = operators.iter().filter_map(|&op| function.operator(op));
        let ops: Vec<_> = operators
            .flat_map(|operator| {
                let ranges = operator.outputs().flatten().flat_map(Tensor::range_ops);
                ranges.chain([operator.outer()])
            })
            .collect();
        let function = self.function_mut();
        ops.into_iter().for_each(|op| function.remove(op));
        order::mend(function);
    }

    /// Erases the constants of the body that are not `needed`, and the markers that nothing reads.
    /// Returns whether there were any.
    pub(crate) fn erase_constants(&mut self, needed: impl Fn(Tensor<'_>) -> bool) -> bool {
        let function = self.function();
        let is_unneeded = |&value: &ValueId| match function.tensor(value) {
            Some(tensor) => tensor.defining_constant().is_some() && !needed(tensor),
            None => {
                let op = function.definition(value).map(|op| function.op(op));
                op.is_some_and(|op| op.role() == OpRole::NoValue)
                    && function.each_user(value).next().is_none()
            }
        };
        let unneeded: Vec<_> = function.values_in(function.body()).filter(is_unneeded).collect();
        self.remove_definitions(&unneeded);
        !unneeded.is_empty()
    }

    /// Adds an argument that takes the place of a tensor of the body, without any data.
    ///
    /// The operator that wrote the tensor may have to stay, and then writes a nameless one.
    pub(crate) fn make_input(&mut self, value: ValueId) -> Result<ValueId> {
        let tensor = self.tensor(value)?;
        let (value, stored) = (tensor.id(), tensor.stored()?);
        let has_data = !tensor.data(&stored)?.is_empty() || tensor.defining_constant().is_some();
        let ty = match tensor.ty().uniform() {
            // A 64-bit bias is shown in fewer bits only while it is a constant.
            Some(uniform) if uniform.storage != stored.ty => {
                let wide =
                    Uniform { storage: stored.ty, range: stored.ty.range(), ..uniform.clone() };
                tensor.ty().with_element(ElementRepr::Uniform(wide))
            }
            _ => tensor.ty().clone(),
        };
        let range = self.take_range(value);
        let (readers, values) =
            (self.tensor(value)?.readers().collect(), self.tensor(value)?.values());

        let function = self.function_mut();
        let argument = function.add_argument(function.body(), ty);
        swap_identities(function, value, argument);
        let record = &mut function.value_mut(argument).record;
        record.role = ValueRole::Own;
        if has_data {
            record.set_buffer(None);
        }
        function.change_overrides(argument, |overrides| {
            (overrides.data, overrides.external_buffer, overrides.widened) = (None, None, false);
            overrides.clauses.palette = None;
        });
        self.redirect(readers, argument);
        self.remove_definitions(&values[1..]);
        self.put_range(argument, range);
        Ok(argument)
    }

    /// Reorders or drops the arguments of the function.
    pub(crate) fn set_inputs(&mut self, arguments: &[ValueId]) {
        let (function, kept) = (self.function(), FxHashSet::from_iter(arguments));
        let old = function.arguments(function.body()).iter();
        for dropped in old.filter(|old| !kept.contains(old)).copied().collect::<Vec<_>>() {
            self.take_range(dropped);
            self.function_mut().retire_argument(dropped);
        }
        let function = self.function_mut();
        function.set_arguments(function.body(), arguments.to_vec());
    }

    /// Makes these values of the body the outputs of the function.
    pub(crate) fn set_outputs(&mut self, values: &[ValueId]) {
        let Some(end) = self.function().terminator(self.function().body()) else { return };
        let operands: Vec<_> = values.iter().map(|&value| self.readable(value, end)).collect();
        self.function_mut().set_operands(end, &operands);
    }
}
