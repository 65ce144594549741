//! The blocks inside an operation: its subgraphs, or the operator that a control node wraps.

use super::{ImportTarget, SubgraphImporter, import};
use crate::base::{ByteString, Result};
use crate::convert::derive;
use crate::convert::import::tensor::TypeCache;
use crate::ir::calls::indices_in;
use crate::ir::{Attribute, BlockId, Location, OpId, OperationState, Type, TypeKind};
use crate::model::StoredOperator;
use crate::ops::Regions;
use crate::ops::names::{self, attribute};
use crate::ops::{OpDef, Shown};

impl SubgraphImporter<'_> {
    pub(super) fn regions(
        &mut self,
        def: &OpDef,
        operator: &StoredOperator,
        state: &mut OperationState,
    ) -> Result<()> {
        if def.calls.is_empty() && def.dialect.regions != Regions::Empty {
            return Ok(());
        }
        if def.dialect.regions == Regions::Empty {
            state.regions.push(self.function.add_block());
        }
        let calls = def
            .calls
            .iter()
            .filter(|call| matches!(call.1, Shown::CallingRegion | Shown::Region | Shown::Regions));
        let callees: Vec<_> = calls.flat_map(|&call| indices_in(def, call, operator)).collect();
        let own = state.operands.len().min(*def.operands.count().start());
        let captured: Option<Vec<_>> = (def.dialect.captures() && !callees.is_empty())
            .then(|| state.operands.drain(own..).collect());
        for index in callees.into_iter().map(|index| index as usize) {
            let block = self.function.add_block();
            let derived_name = def.code.map(|code| derive::region_name(code, index));
            let terminator = self.plan.op_name(def.terminator());
            let target = ImportTarget {
                index,
                block,
                terminator,
                derived_name,
                captured: captured.as_deref(),
            };
            match &self.plan.graphs[index].name {
                Some(callee) => self.call(callee, target, &state.location),
                None => import(self.plan, self.function, self.origins, target)?,
            }
            state.regions.push(block);
        }
        Ok(())
    }

    /// Fills a region with a call of the function that holds its subgraph.
    fn call(&mut self, callee: &ByteString, target: ImportTarget<'_>, location: &Location) {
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
