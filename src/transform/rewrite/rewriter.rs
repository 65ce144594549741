//! Runs a pass, and takes it back if it fails.

use std::cell::OnceCell;
use std::fmt;

use rustc_hash::FxHashSet;

use super::{Operator, Tensor, spares};
use crate::base::{Error, Result, invalid};
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, Function, Module, OpId, ValueId};
use crate::ops::OpRole;

/// Changes the operators of one function.
///
/// Each call either succeeds and leaves a module that exports if it did before, or fails and
/// changes nothing. Control dependencies and calibrated ranges follow what they belong to. A
/// constant is removed when the pass ends, if the pass has left it without users.
///
/// Whether a runtime accepts the new types and shapes is for [`Module::check`] to say.
pub struct Rewriter<'a> {
    pub(super) module: &'a mut Module,
    pub(super) position: usize,
    /// Constants and markers (`tfl.no_value`) that were added or have lost a user.
    pub(super) maybe_unused: Vec<ValueId>,
    /// The tensors that something refers to by their recorded index, with their blocks.
    pub(super) pinned: OnceCell<FxHashSet<(BlockId, u32)>>,
    /// The calls between functions, until an operator that makes one is added or changed.
    pub(super) calls: OnceCell<CallGraph<OpId>>,
}

impl Module {
    /// Runs `pass` on each function. If it fails on any, the whole module stays as it was.
    pub fn rewrite<E>(
        &mut self,
        mut pass: impl FnMut(&mut Rewriter<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.transaction(|module| {
            (0..module.functions.len()).try_for_each(|at| Rewriter::run(module, at, &mut pass))
        })
    }

    /// Runs `pass` on the function with this name. If it fails, the module stays as it was.
    pub fn rewrite_function<T, E: From<Error>>(
        &mut self,
        name: impl AsRef<[u8]>,
        pass: impl FnOnce(&mut Rewriter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let position = self.position_of(name.as_ref())?;
        self.transaction(|module| Rewriter::run(module, position, pass))
    }
}

impl Rewriter<'_> {
    /// Runs `pass` on the function at `position`, within a transaction that the caller has begun.
    pub(crate) fn run<T, E>(
        module: &mut Module,
        position: usize,
        pass: impl FnOnce(&mut Rewriter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut rewriter = Rewriter::new(module, position);
        let result = pass(&mut rewriter)?;
        rewriter.remove_unused_constants();
        Ok(result)
    }

    /// A rewriter for edits that leave no constant behind, or that remove those themselves.
    pub(crate) fn new(module: &mut Module, position: usize) -> Rewriter<'_> {
        Rewriter {
            module,
            position,
            maybe_unused: Vec::new(),
            pinned: OnceCell::new(),
            calls: OnceCell::new(),
        }
    }

    /// The function as it is now, for its [operators](Function::operators) and tensors.
    pub fn function(&self) -> &Function {
        &self.module.functions[self.position]
    }

    /// The module as it is now, for its other functions and its [signatures](Module::signatures).
    pub fn module(&self) -> &Module {
        self.module
    }

    /// The position of the function in the module.
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn function_mut(&mut self) -> &mut Function {
        &mut self.module.functions[self.position]
    }

    /// The operator that a handle stands for. It fails for one that was erased.
    pub fn operator(&self, op: OpId) -> Result<Operator<'_>> {
        let function = self.function();
        function.operator(op).ok_or_else(|| invalid!("{op:?} is no operator of @{}", function.name))
    }

    /// The tensor that a handle stands for. It fails for one that was erased.
    pub fn tensor(&self, value: ValueId) -> Result<Tensor<'_>> {
        let function = self.function();
        function
            .tensor(value)
            .ok_or_else(|| invalid!("{value:?} is no tensor of @{}", function.name))
    }

    /// Whether another tensor's quantization, an operator's record or a signature refers to
    /// `tensor` by its index, so that it is needed even if no operator reads it.
    pub(super) fn is_pinned(&self, tensor: Tensor<'_>) -> bool {
        let function = self.function();
        let pinned = self.pinned.get_or_init(|| {
            let offered = spares::offered(self.module, &function.name);
            spares::referred_to(function, &offered)
        });
        let index = function.value(tensor.id()).record.index();
        index.is_some_and(|index| pinned.contains(&(tensor.block(), index)))
    }

    pub(super) fn remove_unused_constants(&mut self) {
        for value in std::mem::take(&mut self.maybe_unused) {
            let function = self.function();
            let unused = match function.tensor(value) {
                Some(tensor) if tensor.defining_constant().is_none() => continue,
                Some(tensor) if tensor.readers().next().is_some() => continue,
                Some(tensor) if self.is_pinned(tensor) => continue,
                Some(tensor) => tensor.values(),
                None if self.is_unused_marker(value) => [value].into_iter().collect(),
                None => continue,
            };
            self.remove_definitions(&unused);
        }
    }

    fn is_unused_marker(&self, value: ValueId) -> bool {
        let function = self.function();
        function.definition(value).is_some_and(|op| function.op(op).role() == OpRole::NoValue)
            && function.each_user(value).next().is_none()
    }

    pub(super) fn remove_definitions(&mut self, values: &[ValueId]) {
        let function = self.function_mut();
        for &value in values {
            if let Some(op) = function.definition(value) {
                function.remove(op);
            }
        }
    }
}

impl fmt::Debug for Rewriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rewriter").field(self.function().name()).finish()
    }
}
