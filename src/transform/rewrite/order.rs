//! The order of operators: their places, and the control dependencies between them.

use super::ranges::swap_identities;
use super::{Operator, Rewriter};
use crate::base::{Result, invalid};
use crate::ir::{Function, OpId, OperationState, Type, TypeKind, ValueId};
use crate::ops::{OpRole, names};

impl Rewriter<'_> {
    /// Moves an operator to right before another of its subgraph.
    ///
    /// It fails if that would break the order that tensors or control dependencies demand.
    pub fn move_before(&mut self, op: OpId, next: OpId) -> Result<()> {
        let (operator, next) = (self.operator(op)?, self.operator(next)?);
        let Some(block) = operator.block().filter(|&block| Some(block) == next.block()) else {
            return Err(invalid!(
                "{} and {} are in different subgraphs",
                operator.name(),
                next.name()
            ));
        };
        if operator == next {
            return Ok(());
        }
        let (function, next) = (self.function(), next.outer());
        let ranges = operator.outputs().flatten().flat_map(|output| output.range_ops());
        let ranges = ranges.filter(|&op| function.op(op).parent() == Some(block));
        let moved: Vec<_> = std::iter::once(operator.outer()).chain(ranges).collect();

        let needed = operands_from(function, operator);
        needed.iter().try_for_each(|&value| self.require_visible(value, next))?;
        let results = moved.iter().flat_map(|&op| function.op(op).results());
        for user in results.flat_map(|result| function.each_user(result)) {
            let mut enclosing = function.enclosing_ops(user);
            let user =
                enclosing.find(|&op| function.op(op).parent() == Some(block)).unwrap_or(user);
            if !moved.contains(&user)
                && function.place_in_block(user) < function.place_in_block(next)
            {
                return Err(invalid!(
                    "{} must run before an operator that it would follow",
                    operator.name()
                ));
            }
        }
        needed.into_iter().for_each(|value| self.move_up(value, next));
        moved.into_iter().for_each(|op| self.function_mut().relocate(op, block, Some(next)));
        Ok(())
    }
}

/// The values of its own subgraph that an operator or its regions read, control tokens included.
fn operands_from(function: &Function, operator: Operator<'_>) -> Vec<ValueId> {
    let operands = function.walk_op(operator.outer()).flat_map(|op| function.op(op).operands());
    operands.copied().filter(|&value| function.block_of(value) == operator.block()).collect()
}

/// The result by which others are ordered after `op`, if that is a control node.
fn token(function: &Function, op: OpId) -> Option<ValueId> {
    let op = function.op(op);
    if op.role() == OpRole::ControlNode { op.results().next_back() } else { None }
}

/// Keeps the control dependencies that run through `leaving`, which is about to be removed.
///
/// The last of its predecessors and its `replacements` waits for the others, and its successors
/// wait for that one. An edge from each predecessor to each successor could square their number.
pub(super) fn hand_on(function: &mut Function, leaving: OpId, replacements: &[OpId]) {
    let Some(own_token) = token(function, leaving) else { return };
    let is_earlier = |op: &OpId| {
        function.op(*op).parent() == function.op(leaving).parent()
            && function.place_in_block(*op) < function.place_in_block(leaving)
    };
    let predecessors = function.op(leaving).operands().iter();
    let predecessors = predecessors.filter_map(|&token| function.definition(token));
    let mut earlier: Vec<_> =
        predecessors.chain(replacements.iter().copied().filter(is_earlier)).collect();
    earlier.sort_by_key(|&op| function.place_in_block(op));
    earlier.dedup();
    let successors = function.users(own_token);
    if successors.is_empty() && (replacements.is_empty() || earlier.len() < 2) {
        return;
    }

    let nodes: Vec<_> = earlier.into_iter().map(|op| wrapped(function, op)).collect();
    let mut tokens: Vec<_> = nodes.iter().filter_map(|&node| token(function, node)).collect();
    let last_token = tokens.pop();
    if let Some(&last) = nodes.last() {
        wait_for(function, last, tokens, None);
    }
    for successor in successors {
        wait_for(function, successor, last_token, Some(own_token));
    }
}

/// Makes a control node wait for `tokens` too, and no longer for `dropped`.
fn wait_for(
    function: &mut Function,
    node: OpId,
    tokens: impl IntoIterator<Item = ValueId>,
    dropped: Option<ValueId>,
) {
    let kept = function.op(node).operands().iter().copied().filter(|&token| Some(token) != dropped);
    let mut operands: Vec<_> = kept.chain(tokens).collect();
    operands.sort_unstable();
    operands.dedup();
    function.set_operands(node, &operands);
}

/// The control node around `op`, which is built if `op` is not one itself.
fn wrapped(function: &mut Function, op: OpId) -> OpId {
    if token(function, op).is_some() {
        return op;
    }
    let Some(block) = function.op(op).parent() else { return op };
    let (results, location) = (function.op(op).results(), function.op(op).location().clone());
    let types = results.clone().map(|result| function.type_of(result).clone());
    let node = OperationState::new(names::CONTROL_NODE).location(location.clone());
    let node = node.result_types(types.chain([Type::new(TypeKind::Control)]));
    let region = function.add_block();
    let node = function.insert(block, Some(op), node.region(region));
    function.relocate(op, region, None);
    for (inner, outer) in results.clone().zip(function.op(node).results()) {
        swap_identities(function, inner, outer);
        function.replace_all_uses(inner, outer);
    }
    function.push(region, OperationState::new(names::YIELD).operands(results).location(location));
    node
}

/// Restores the control dependencies of the body after many operators were removed at once.
pub(super) fn mend(function: &mut Function) {
    let nodes = function.ops(function.body()).filter(|&op| token(function, op).is_some());
    let nodes: Vec<_> = nodes.collect();
    let mut tokens = nodes.iter().flat_map(|&node| function.op(node).operands());
    if tokens.all(|&token| function.block_of(token).is_some()) {
        return;
    }
    // Linking each predecessor of a removed node to each successor could square the number of
    // edges. So each node waits for the one before it, which implies all the old edges.
    let mut previous = None;
    for node in nodes {
        function.set_operands(node, previous.as_slice());
        previous = token(function, node);
    }
}
