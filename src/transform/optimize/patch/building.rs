//! The calls by which a rule builds its patch.

use std::cell::{LazyCell, RefCell};
use std::fmt;

use super::draft::Draft;
use crate::convert::derive;
use crate::ir::{Elements, Module, OperationState, Operator, Tensor, Type, ValueId};
use crate::model::TensorType;

/// The operators that a [`Rule`](crate::rewrite::Rule) puts in the place of one.
///
/// No call fails. If an operator breaks the rule of its op, the patch is not applied.
pub struct Patch<'m> {
    pub(in crate::transform::optimize) module: &'m Module,
    /// The position of the function that the patch is for.
    pub(in crate::transform::optimize) position: usize,
    draft: LazyCell<RefCell<Draft>>,
}

/// A tensor in a [`Patch`]. `+`, `-`, `*` and `/` add an operator, with another wire or a number.
#[derive(Clone, Copy)]
pub struct Wire<'p> {
    pub(in crate::transform::optimize) patch: &'p Patch<'p>,
    id: ValueId,
}

impl<'m> Patch<'m> {
    pub(in crate::transform::optimize) fn new(module: &'m Module, position: usize) -> Self {
        Self { module, position, draft: LazyCell::default() }
    }

    /// A tensor of the graph. It must be written before the operator that is being replaced.
    pub fn wire(&self, tensor: Tensor<'_>) -> Wire<'_> {
        Wire { patch: self, id: self.draft.borrow_mut().stand_in(tensor) }
    }

    /// A new constant.
    pub fn constant(&self, elements: Elements) -> Wire<'_> {
        self.append(derive::constant::dense(elements))[0]
    }

    /// An optional input that is left out.
    pub fn left_out(&self) -> Wire<'_> {
        self.append(derive::constant::no_value())[0]
    }

    /// Adds an operator, and gives its first output. The types of its results are
    /// [inferred](OperationState::infer_result_types).
    pub fn add(&self, state: OperationState, inputs: &[Wire<'_>]) -> Wire<'_> {
        self.add_all(state, inputs).first().copied().unwrap_or_else(|| self.spoil())
    }

    /// Like [`Patch::add`], and gives all outputs.
    pub fn add_all(&self, state: OperationState, inputs: &[Wire<'_>]) -> Vec<Wire<'_>> {
        let state = state.operands(inputs.iter().map(|input| input.id));
        let inferred = state.infer_result_types(self.draft.borrow().function());
        inferred.map_or_else(|_| vec![self.spoil()], |state| self.append(state))
    }

    /// Ends the rule: these wires stand for the outputs of its operator.
    pub fn replace<'p>(&'p self, outputs: impl IntoIterator<Item = Wire<'p>>) -> Option<()> {
        let results = outputs.into_iter().map(|output| output.id).collect();
        self.draft.borrow_mut().results = results;
        Some(())
    }
}

/// For the rules of this crate.
impl Patch<'_> {
    /// The inputs of `op`, those that are left out included.
    pub(crate) fn inputs_of(&self, op: Operator<'_>) -> Vec<Wire<'_>> {
        op.inputs().map(|input| input.map_or_else(|| self.left_out(), |it| self.wire(it))).collect()
    }

    /// The name, the options and the element types of `op`, for an operator like it.
    pub(crate) fn like(&self, op: Operator<'_>) -> OperationState {
        // Only for 16 bits does a record hold options that change a result.
        let has_record = op.op.record().is_some_and(|record| record.options.is_some());
        if has_record && op.inputs().flatten().any(|it| it.storage() == Some(TensorType::I16)) {
            self.spoil();
        }
        let types = op.outputs().flatten().map(|output| output.ty().clone());
        let state = OperationState::new(op.name().clone()).result_types(types);
        state.attributes(op.op.attributes().clone())
    }

    /// A constant with the name of `old`, by which users find their weights.
    pub(crate) fn successor(&self, old: Option<Tensor<'_>>, elements: Elements) -> Wire<'_> {
        let wire = self.constant(elements);
        if let Some(name) = old.and_then(Tensor::name) {
            self.draft.borrow_mut().function_mut().set_name(wire.id, name.clone());
        }
        wire
    }

    /// Adds an operator whose result types are given in full.
    pub(crate) fn add_typed(&self, state: OperationState, inputs: &[Wire<'_>]) -> Vec<Wire<'_>> {
        self.append(state.operands(inputs.iter().map(|input| input.id)))
    }

    /// Keeps the patch from being applied, and gives a wire to go on with.
    pub(crate) fn spoil(&self) -> Wire<'_> {
        self.draft.borrow_mut().is_spoiled = true;
        self.left_out()
    }

    fn append(&self, state: OperationState) -> Vec<Wire<'_>> {
        let results = self.draft.borrow_mut().append(state);
        results.into_iter().map(|id| Wire { patch: self, id }).collect()
    }

    /// `None` unless the patch is sound, and its results can stand for those of `op`.
    pub(in crate::transform::optimize) fn finish(&self, op: Operator<'_>) -> Option<Draft> {
        let mut draft = self.draft.take();
        draft.drop_unused();
        draft.fits(op).then_some(draft)
    }
}

impl Wire<'_> {
    /// The type.
    pub fn ty(self) -> Type {
        self.patch.draft.borrow().function().type_of(self.id).clone()
    }
}

impl fmt::Debug for Patch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patch").finish_non_exhaustive()
    }
}

impl fmt::Debug for Wire<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Wire").field(&self.id).finish()
    }
}
