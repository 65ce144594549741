//! Refuses an operator that export could not write.

use super::Rewriter;
use crate::base::string::Printable;
use crate::base::{Context, Result, invalid, limits, unsupported};
use crate::convert::derive;
use crate::convert::derive::operator::KnownOptions;
use crate::ir::Operator;
use crate::ir::custom;
use crate::ir::dialect;
use crate::ir::{OpId, Operation, Type};
use crate::ops::{Count, OpDef, OpRole};

impl Rewriter<'_> {
    /// Checks the attributes of an operator that stands in the function.
    pub(super) fn check_attributes(&mut self, id: OpId) -> Result<()> {
        if self.function().op(id).def().is_some_and(|def| !def.calls.is_empty()) {
            self.calls.take();
        }
        let (function, op) = (self.function(), self.function().op(id));
        let check = || {
            dialect::verify_attributes(op.attributes())?;
            let Some(def) = op.def().filter(|_| !custom::is_lifted(op)) else {
                return custom::lowered(function, id).map(drop);
            };
            let site = Operator::new(function, id, id);
            site.code()?;
            site.custom_options()?;
            site.intermediates_basis()?;
            site.options_with(None, &mut KnownOptions::default())?;
            self.check_callees(def, op)
        };
        check().within(|| op.name())
    }

    fn check_callees(&self, def: &OpDef, op: &Operation) -> Result<()> {
        for call in def.calls {
            let Some(attribute) = call.attribute() else { continue };
            let names = dialect::callee_names(op, attribute);
            if names.len() != 1 && !call.is_list() {
                return Err(invalid!("the attribute `{attribute}` must name one function"));
            }
            names.iter().try_for_each(|name| self.module.position_of(name).map(drop))?;
        }
        Ok(())
    }
}

/// Checks that an op of this kind can be added with so many inputs and outputs.
pub(super) fn check_counts(def: &OpDef, inputs: usize, outputs: usize) -> Result<()> {
    let name = def.name;
    match def.role {
        OpRole::Builtin | OpRole::UnknownBuiltin | OpRole::Custom | OpRole::NamedCustom => {}
        _ => return Err(invalid!("{name} is no operator")),
    }
    if def.has_regions() {
        return Err(unsupported!("{name} needs regions; build it with the methods of `Function`"));
    }
    if !def.operands.count().contains(&inputs) {
        let most = def.operands.declared();
        let names: Vec<_> = (0..most).map(|at| def.operands.label(at).to_string()).collect();
        return Err(invalid!("{name} takes ({}), but is given {inputs} inputs", names.join(", ")));
    }
    match def.results {
        Count::Exactly(count) if count != outputs => {
            Err(invalid!("{name} has {count} outputs, but is given {outputs} result types"))
        }
        _ => Ok(()),
    }
}

/// Checks that a model can hold a tensor of this type.
pub(super) fn check_type(ty: &Type) -> Result<()> {
    limits::RANK.check(ty.shape().map_or(0, <[i32]>::len))?;
    derive::tensor::of_type(ty).map(drop)
}

/// A misspelled attribute would otherwise leave its option at the default.
pub(super) fn check_name(def: Option<&OpDef>, attribute: &[u8]) -> Result<()> {
    match def {
        Some(def) if !dialect::takes_attribute(def, attribute) => {
            let attribute = Printable(attribute);
            Err(invalid!("{} has no attribute `{attribute}`", def.name))
        }
        _ => Ok(()),
    }
}
