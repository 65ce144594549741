//! The structure that a function must have to be printed or exported.
//!
//! Whether a runtime would run it is another question, which `analysis` answers.

use crate::base::place::Part;
use crate::base::{Context, Result, invalid, limits};
use crate::ir::{Attribute, Attributes, BlockId, Function, OpId, TypeKind, ValueId};
use crate::ops::OpRole;

/// Names an operation for a message.
pub fn describe(function: &Function, op: OpId) -> Part {
    let operation = function.op(op);
    let position =
        operation.parent().and_then(|block| function.ops(block).position(|other| other == op));
    let result = operation.results().next().and_then(|result| function.name_of(result));
    let result = result
        .filter(|name| !name.is_empty())
        .map(|name| format!(" \"{name}\""))
        .unwrap_or_default();
    let name = format!("operation {} ({}{result})", position.unwrap_or(0), operation.name());
    Part { name, offset: function.text_offsets.get(op.index()).copied() }
}

/// Names the operation that defines a value, for a message.
pub fn describe_value(function: &Function, value: Option<ValueId>) -> Part {
    let op = value.and_then(|value| function.definition(value));
    op.map_or_else(|| "an argument".into(), |op| describe(function, op))
}

/// Names a function for a message.
pub fn describe_function(function: &Function) -> Part {
    Part { name: format!("function @{}", function.name.abridged()), offset: function.text_start }
}

/// Checks that each value is defined before it is used, and that each block ends as it should.
pub fn verify(function: &Function) -> Result<()> {
    let mut verifier = Verifier { function, in_scope: vec![false; function.values.len()] };
    verifier.block(function.body(), 0).within(|| describe_function(function))
}

struct Verifier<'a> {
    function: &'a Function,
    in_scope: Vec<bool>,
}

impl Verifier<'_> {
    fn block(&mut self, block: BlockId, depth: usize) -> Result<()> {
        limits::REGION_DEPTH.check(depth)?;
        let function = self.function;
        let arguments = function.arguments(block).iter().copied();
        arguments.clone().try_for_each(|argument| self.define(argument))?;
        for op in function.ops(block) {
            self.op(op, Some(op) == function.terminator(block), depth)
                .within(|| describe(function, op))?;
        }
        if depth > 0 {
            let results = function.ops(block).flat_map(|op| function.op(op).results());
            arguments.chain(results).for_each(|value| self.in_scope[value.index()] = false);
        } else if function.terminator(block).is_none() {
            return Err(invalid!("the body is empty; it must end in func.return"));
        }
        Ok(())
    }

    fn op(&mut self, id: OpId, is_last: bool, depth: usize) -> Result<()> {
        let op = self.function.op(id);
        if let Some(index) =
            op.operands().iter().position(|operand| !self.in_scope[operand.index()])
        {
            return Err(invalid!("operand {index} is not defined before this operation"));
        }
        verify_attributes(op.attributes())?;
        match (op.role(), is_last) {
            (OpRole::Terminator, false) => {
                return Err(invalid!("it must be the last of its block"));
            }
            (OpRole::Terminator, true) | (_, false) => {}
            (OpRole::Undeclared, true) if depth > 0 => {}
            (_, true) => return Err(invalid!("a block must end in a return or a yield")),
        }
        op.regions().iter().try_for_each(|&region| self.block(region, depth + 1))?;
        op.results().try_for_each(|result| self.define(result))
    }

    fn define(&mut self, value: ValueId) -> Result<()> {
        if let TypeKind::Tensor(Some(shape), _) = self.function.type_of(value).kind() {
            limits::RANK.check(shape.len())?;
        }
        self.in_scope[value.index()] = true;
        Ok(())
    }
}

/// Checks how deeply attributes nest, since all code that walks them recurses. The parser checks
/// this too, but a module can also be built through the API.
pub fn verify_attributes(attributes: &Attributes) -> Result<()> {
    attributes.iter().try_for_each(|(_, value)| nesting(value, 0))
}

fn nesting(attribute: &Attribute, depth: usize) -> Result<()> {
    limits::ATTRIBUTE_DEPTH.check(depth)?;
    let inner = |item| nesting(item, depth + 1);
    match attribute {
        Attribute::Array(items) => items.iter().try_for_each(inner),
        Attribute::Dictionary(entries) => entries.iter().map(|(_, item)| item).try_for_each(inner),
        _ => Ok(()),
    }
}
