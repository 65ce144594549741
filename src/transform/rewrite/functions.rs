//! Adds, removes and renames the functions of a module.

use super::shapes::Outline;
use crate::base::string::Printable;
use crate::base::{ByteString, Result, invalid};
use crate::ir::calls::{CallGraph, CallSite};
use crate::ir::dialect;
use crate::ir::{Attribute, EntryPoint, Function, Module};

impl Module {
    /// Like [`Module::add_function`], but it fails and changes nothing unless the function is sound,
    /// its name is free, and the functions that it calls are there.
    pub fn try_add_function(&mut self, function: Function) -> Result<()> {
        if self.function(&function.name).is_some() {
            return Err(invalid!("there already is a function @{}", function.name));
        }
        self.transaction(|module| {
            module.add_function(function);
            Outline::of_function(module, module.functions.len() - 1).map(drop)
        })
    }

    /// Takes out a function that nothing calls, and that is neither the entry point nor a signature's.
    pub fn remove_function(&mut self, name: impl AsRef<[u8]>) -> Result<Function> {
        self.touch();
        let position = self.position_of(name.as_ref())?;
        let name = &self.functions[position].name;
        let entry = EntryPoint::Function(name.clone());
        if self.entry_index() == Some(position) && self.functions.len() > 1 {
            return Err(invalid!("@{name} cannot be removed: it is the entry point"));
        }
        if let Some(signature) = self.signatures.iter().find(|signature| signature.entry == entry) {
            return Err(invalid!(
                "@{name} cannot be removed: the signature \"{}\" runs it",
                signature.key
            ));
        }
        let calls = CallGraph::of_module(self);
        if let Some(site) = calls.calls_to(position).iter().find(|site| site.caller != position) {
            let caller = &self.functions[site.caller].name;
            return Err(invalid!("@{name} cannot be removed: @{caller} calls it"));
        }
        Ok(self.functions.remove(position))
    }

    /// Renames a function, and its subgraph, wherever operators and signatures refer to it.
    ///
    /// A subgraph that a Flex op calls keeps its name, since the op's options hold that.
    pub fn rename_function(
        &mut self,
        old: impl AsRef<[u8]>,
        new: impl Into<ByteString>,
    ) -> Result<()> {
        let (position, new) = (self.position_of(old.as_ref())?, new.into());
        let old = self.functions[position].name.clone();
        if new.is_empty() {
            return Err(invalid!("the new name for @{old} is empty"));
        }
        if new != old && self.function(&new).is_some() {
            return Err(invalid!("there already is a function @{new}"));
        }
        let (calls, entry) = (CallGraph::of_module(self), self.entry_index());
        let (flex, builtin): (Vec<_>, Vec<_>) =
            calls.calls_to(position).iter().partition(|site| site.is_flex);
        for &CallSite { caller, op, .. } in builtin {
            let op = self.functions[caller].op_mut(op);
            for name in op.def().into_iter().flat_map(dialect::callee_attributes) {
                if let Some(renamed) = op.attribute(name).map(|value| renamed(value, &old, &new)) {
                    op.attributes.set(name, renamed);
                }
            }
        }
        let named = EntryPoint::Function(old);
        for signature in self.signatures.iter_mut().filter(|signature| signature.entry == named) {
            signature.entry = EntryPoint::Function(new.clone());
        }
        let function = &mut self.functions[position];
        let kept = (!flex.is_empty()).then(|| function.subgraph_name().clone());
        function.block_mut(function.body()).record.name = kept;
        function.name = new;
        // Without a record, the function named `main` is the entry point.
        if let Some(entry) = entry.filter(|&entry| self.entry_index() != Some(entry)) {
            self.use_records();
            self.make_first(entry);
        }
        Ok(())
    }

    pub(crate) fn position_of(&self, name: &[u8]) -> Result<usize> {
        let position = self.functions.iter().position(|function| function.name == name);
        position.ok_or_else(|| invalid!("there is no function @{}", Printable(name)))
    }
}

fn renamed(attribute: &Attribute, old: &ByteString, new: &ByteString) -> Attribute {
    match attribute {
        Attribute::Symbol(name) if name == old => Attribute::Symbol(new.clone()),
        Attribute::String(name) if name == old => Attribute::String(new.clone()),
        Attribute::Array(items) => items.iter().map(|item| renamed(item, old, new)).collect(),
        other => other.clone(),
    }
}
