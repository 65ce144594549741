//! The regions that hold no subgraph: a call of a function, or the operator in a control node.

use super::importer::{ImportTarget, SubgraphImporter};
use crate::base::ByteString;
use crate::convert::import::tensor::TypeCache;
use crate::ir::{Attribute, BlockId, Location, OpId, OperationState, Type, TypeKind};
use crate::ops::names::{self, attribute};

impl SubgraphImporter<'_> {
    /// Fills a region with a call of the function that holds its subgraph.
    pub(super) fn call(
        &mut self,
        callee: &ByteString,
        target: ImportTarget<'_>,
        location: &Location,
    ) {
        let (graph, uses) =
            (&self.plan.model.subgraphs[target.index], &self.plan.graphs[target.index].uses);
        let mut types = TypeCache::default();
        let mut type_of = |&index: &i32| {
            let is_constant =
                || uses.get(index as usize).is_constant && !uses.get(index as usize).is_written;
            graph.tensor(index).map_or(Type::none(), |tensor| types.of(tensor, is_constant()))
        };
        let arguments = match target.captured {
            Some(captured) => captured.to_vec(),
            None => graph
                .inputs
                .iter()
                .map(|index| self.function.add_argument(target.block, type_of(index)))
                .collect(),
        };
        let call = OperationState::new(names::CALL)
            .attribute(attribute::CALLEE, Attribute::Symbol(callee.clone()));
        let call = call.operands(arguments).result_types(graph.outputs.iter().map(type_of));
        let call = self.function.push(target.block, call.location(location.clone()));
        let end =
            OperationState::named(target.terminator).operands(self.function.op(call).results());
        self.function.push(target.block, end.location(location.clone()));
    }

    /// Wraps `op`, which stands alone in `block`, in a control node. The node waits for the
    /// operators that have a control edge to the one at `position`.
    pub(super) fn control_node(&mut self, position: u32, block: BlockId, op: OpId) -> OpId {
        let results = self.function.op(op).results();
        let location = self.function.op(op).location().clone();
        self.function.push(
            block,
            OperationState::new(names::YIELD).operands(results.clone()).location(location.clone()),
        );
        let edges = &self.plan.edges[self.index];
        let edges = edges[edges.partition_point(|&(_, to)| to < position)..]
            .iter()
            .take_while(|&&(_, to)| to == position);
        let types = results.map(|result| self.function.type_of(result).clone());
        let node = OperationState::new(names::CONTROL_NODE)
            .operands(edges.filter_map(|(from, _)| *self.tokens.get(from)?))
            .result_types(types.chain([Type::new(TypeKind::Control)]))
            .region(block);
        let node = self.function.push(self.block, node.location(location));
        self.tokens.insert(position, self.function.op(node).results().next_back());
        node
    }
}
