//! Which values an operation may read.

use super::Rewriter;
use crate::base::{Result, invalid};
use crate::ir::{Function, OpId, ValueId};
use crate::ops::OpRole;

/// Whether an operation can read a value, and if not, why.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Visible,
    /// It is defined too late, but is a constant or a marker, and so can be moved up.
    Movable,
    TooLate,
    /// It belongs to another subgraph, or was erased.
    Elsewhere,
}

/// Whether an operation right before `reader`, or `reader` itself, can read `value`.
pub(super) fn visibility(function: &Function, value: ValueId, reader: OpId) -> Visibility {
    if value.index() >= function.values.len() {
        return Visibility::Elsewhere;
    }
    let Some(block) = function.block_of(value) else { return Visibility::Elsewhere };
    let tensor = function.tensor(value);
    let is_marker =
        function.definition(value).map(|op| function.op(op).role()) == Some(OpRole::NoValue);
    let is_movable = is_marker || tensor.is_some_and(|tensor| tensor.defining_constant().is_some());
    // Export gives a region its own copy of a constant, which would not do for a variable.
    let is_copied = || is_movable && !tensor.is_some_and(|tensor| tensor.is_variable());

    for op in function.enclosing_ops(reader) {
        let def = function.op(op).def();
        let lets_in =
            def.is_some_and(|def| def.dialect.captures() || def.role == OpRole::ControlNode);
        if op != reader && !lets_in && !is_copied() {
            break;
        }
        if function.op(op).parent() == Some(block) {
            let definition = function.definition(value);
            let is_earlier = |other| function.place_in_block(other) < function.place_in_block(op);
            return match definition.is_none_or(is_earlier) {
                true => Visibility::Visible,
                false if is_movable => Visibility::Movable,
                false => Visibility::TooLate,
            };
        }
    }
    Visibility::Elsewhere
}

impl Rewriter<'_> {
    /// Fails unless `reader` can be [made to read](Self::readable) `value`.
    pub(super) fn require_visible(&self, value: ValueId, reader: OpId) -> Result<()> {
        let function = self.function();
        let name = || match function.tensor(value).and_then(|tensor| tensor.name()) {
            Some(name) => format!("\"{name}\""),
            None => format!("{value:?}"),
        };
        match visibility(function, value, reader) {
            Visibility::Visible | Visibility::Movable => Ok(()),
            Visibility::TooLate => Err(invalid!("{} would be read before it is written", name())),
            Visibility::Elsewhere => {
                Err(invalid!("{} was erased, or belongs to another subgraph", name()))
            }
        }
    }

    /// Moves a constant or a marker to the start of its block, if `reader` comes before it.
    pub(super) fn move_up(&mut self, value: ValueId, reader: OpId) {
        let function = self.function_mut();
        if visibility(function, value, reader) != Visibility::Movable {
            return;
        }
        let only = || [value].into_iter().collect();
        for value in function.tensor(value).map_or_else(only, |t| t.values()).into_iter().rev() {
            if let Some((op, block)) = function.definition(value).zip(function.block_of(value)) {
                let first = function.ops(block).next();
                function.relocate(op, block, first);
            }
        }
    }

    /// The operand by which `reader` reads the tensor `value`: the one with its calibrated range.
    pub(super) fn readable(&mut self, value: ValueId, reader: OpId) -> ValueId {
        self.move_up(value, reader);
        let function = self.function();
        let range = function.tensor(value).and_then(|tensor| tensor.range_ops().last().copied());
        let ranged = range.and_then(|op| function.op(op).result(0));
        let is_visible =
            |&ranged: &ValueId| visibility(function, ranged, reader) == Visibility::Visible;
        ranged.filter(is_visible).unwrap_or(value)
    }
}
