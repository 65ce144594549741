//! Adds inputs and outputs to a function that is being built.

use super::{Rewriter, validation};
use crate::base::{Result, invalid};
use crate::ir::calls::CallGraph;
use crate::ir::{EntryPoint, Type, ValueId};

impl Rewriter<'_> {
    /// Adds an input after the others, unless a signature or an operator runs the function.
    pub fn add_input(&mut self, ty: Type) -> Result<ValueId> {
        self.require_unused()?;
        validation::check_type(&ty)?;
        let function = self.function_mut();
        Ok(function.add_argument(function.body(), ty))
    }

    /// Adds an output after the others, unless a signature or an operator runs the function.
    ///
    /// [`Module::add_outputs`](crate::Module::add_outputs) extends the signatures too.
    pub fn add_output(&mut self, value: ValueId) -> Result<()> {
        self.require_unused()?;
        let (value, end) = (self.tensor(value)?.id(), self.end(self.function().body())?);
        self.require_visible(value, end)?;
        let mut outputs = self.function().op(end).operands().to_vec();
        outputs.push(self.readable(value, end));
        self.function_mut().set_operands(end, &outputs);
        Ok(())
    }

    /// Whatever runs the function counts on the inputs and outputs that it has.
    fn require_unused(&self) -> Result<()> {
        let (module, name) = (self.module(), &self.function().name);
        let entry = EntryPoint::Function(name.clone());
        let signature = module.signatures.iter().find(|signature| signature.entry == entry);
        let calls = CallGraph::of_module(module);
        let user = match (signature, calls.calls_to(module.position_of(name)?).first()) {
            (Some(signature), _) => format!("the signature \"{}\"", signature.key),
            (None, Some(site)) => format!("@{}", module.functions[site.caller].name),
            (None, None) => return Ok(()),
        };
        Err(invalid!("@{name} must keep its inputs and outputs, since {user} runs it"))
    }
}
