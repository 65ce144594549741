//! Walks a block, and lists its operators and tensors in the order that needs no record.

mod listing;
mod step;

pub use listing::{Intermediates, OperatorStep, Scan};

use super::plan::PlannedFunction;
use super::source::Hint;
use crate::base::{Context, Result, invalid};
use crate::ir::{BlockId, OpId, ValueId, dialect, record};
use crate::ops::{OpDef, OpRole};

impl<'a> Scan<'a> {
    /// `passed` are the values that a region takes as inputs in place of arguments.
    pub fn of(
        planned: PlannedFunction<'a>,
        block: BlockId,
        passed: Option<&[ValueId]>,
    ) -> Result<Self> {
        let function = planned.function;
        let mut scan = Self::new(planned, block);
        for (index, &argument) in function.arguments(block).iter().enumerate() {
            let position = scan.define(argument, || Hint::Argument(index));
            scan.inputs.push(position);
        }
        scan.capture(passed.unwrap_or_default())?;
        for op in function.ops(block) {
            scan.op(op).within(|| dialect::describe(function, op))?;
        }
        Ok(scan)
    }

    fn op(&mut self, id: OpId) -> Result<()> {
        let function = self.planned.function;
        let op = function.op(id);
        let def = self.def(id)?;
        let step = match def.role {
            OpRole::Stats if op.operands().len() == 1 && op.results().len() == 1 => return Ok(()),
            OpRole::Terminator => {
                return op.operands().iter().try_for_each(|&output| self.read(output));
            }
            OpRole::Constant
                if op.results().all(|result| {
                    function.value(result).record.role == record::ValueRole::Added
                }) =>
            {
                return Ok(());
            }
            OpRole::Constant | OpRole::ExternalConstant
                if op.operands().is_empty() && op.results().len() == 1 =>
            {
                None
            }
            OpRole::NoValue if op.results().all(|result| function.type_of(result).is_none()) => {
                None
            }
            OpRole::ControlNode => Some(self.control_node(id)?),
            _ => Some(self.step(id, id)?),
        };
        let named = step.as_ref().map_or(op, |step| function.op(step.inner));
        let verified = match (def.role, named.operands().first()) {
            (OpRole::NamedCustom, Some(&operand)) => self.position(operand),
            _ => None,
        };
        for (index, result) in op.results().take(named.results().len()).enumerate() {
            if !function.type_of(result).is_tensor() && !function.type_of(result).is_none() {
                return Err(invalid!("result {index} is not a tensor"));
            }
            self.define(result, || {
                verified
                    .map_or(Hint::Result(named, index), |position| Hint::Verified(named, position))
            });
        }
        if step.is_some() && !named.regions().is_empty() {
            self.steps_with_regions.push(self.steps.len());
        }
        self.steps.extend(step);
        Ok(())
    }

    #[inline]
    fn def(&self, id: OpId) -> Result<&'static OpDef> {
        self.planned.function.op(id).def().ok_or_else(|| invalid!("no such op is known"))
    }

    fn control_node(&mut self, id: OpId) -> Result<OperatorStep> {
        let (function, node) = (self.planned.function, self.planned.function.op(id));
        let inner = node.regions().first().and_then(|&block| function.wrapped(block));
        let inner =
            inner.filter(|&inner| function.op(inner).results().len() + 1 == node.results().len());
        let inner =
            inner.ok_or_else(|| invalid!("it must wrap one operation, and yield its results"))?;
        let position = self.steps.len() as u32;
        for token in node.operands() {
            let from = self
                .tokens
                .get(token)
                .ok_or_else(|| invalid!("an operand is no control token of this block"))?;
            self.edges.push((*from, position));
        }
        self.tokens.extend(node.results().next_back().map(|token| (token, position)));
        self.def(inner)?;
        self.step(id, inner)
    }
}
