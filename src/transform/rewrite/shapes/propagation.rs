//! Follows a change from operator to operator, for as long as it changes shapes.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::outline::{Outline, positions};
use super::store::{Shapes, StoredShape, store};
use crate::base::{Result, Warning, invalid, warning};
use crate::ir::calls::CallGraph;
use crate::ir::{BlockId, OpId, Operator, Tensor, ValueId, dialect};
use crate::ops::infer::{self, InferOptions, StoredShapes};
use crate::ops::{self, Fault};
use crate::transform::rewrite::Rewriter;

/// The most operators that are run again to learn the computed operands of one, such as the target
/// of a `RESHAPE`. Past that, the sizes which depend on those operands become dynamic.
const MOST_COMPUTING: usize = 64;

/// Operators, each with the position of its function.
type Sites = BTreeSet<(usize, OpId)>;

impl Rewriter<'_> {
    /// Gives the outputs of `operators` the shapes that their rules infer, and goes on to the
    /// readers of each tensor that changes: into loops and branches, and out to the callers.
    ///
    /// It takes time in proportion to the operators that it reaches. One that its new inputs break
    /// keeps its outputs, and gives a warning. A custom op without a rule keeps them silently.
    ///
    /// ```
    /// let mut module = tflir::read("testdata/models/shape_dynamic_batch_and_spatial.tflite")?;
    /// module.rewrite_function("main", |rewriter| {
    ///     let input = rewriter.function().input_tensors().flatten().next().unwrap();
    ///     let readers: Vec<_> = input.users().map(|reader| reader.id()).collect();
    ///     let (input, ty) = (input.id(), input.ty().with_shape(&[5, 16, 16, 3]));
    ///     rewriter.set_type(input, ty)?;
    ///     rewriter.infer_shapes(&readers)
    /// })?;
    /// let output = module.entry()?.output_tensors().flatten().next().unwrap();
    /// assert_eq!(output.ty().shape().unwrap()[0], 5);
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn infer_shapes(&mut self, operators: &[OpId]) -> Result<Vec<Warning>> {
        let site = |&op| Ok((self.position, self.operator(op)?.id()));
        let mut sites: Sites = operators.iter().map(site).collect::<Result<_>>()?;
        let mut warnings = Vec::new();
        while !sites.is_empty() {
            sites = self.settle(sites, &mut warnings);
        }
        Ok(warnings)
    }

    /// Follows the changes at `sites` to the ends of their subgraphs, in the order in which the
    /// operators run. Gives the operators that run a subgraph whose outputs have changed.
    fn settle(&mut self, sites: Sites, warnings: &mut Vec<Warning>) -> Sites {
        let mut pending = BTreeSet::new();
        pending.extend(sites.into_iter().filter_map(|(function, op)| self.turn_of(function, op)));
        let mut changed_subgraphs = FxHashSet::default();
        while let Some((position, block, _, op)) = pending.pop_first() {
            let inferred = self.infer_outputs(position, op);
            let function = &self.module.functions[position];
            let changed = inferred.unwrap_or_else(|error| {
                warnings.push(warning!(Rule, "{error}").within(dialect::describe(function, op)));
                Vec::new()
            });
            let tensors = changed.into_iter().filter_map(|value| function.tensor(value));
            for (_, reader) in tensors.flat_map(Tensor::readers) {
                let mut around = function.enclosing_ops(reader);
                let reader = around.find(|&op| function.op(op).parent() == Some(block));
                if reader == function.terminator(block) {
                    changed_subgraphs.insert((position, block));
                }
                pending.extend(reader.and_then(|reader| self.turn_of(position, reader)));
            }
        }
        let callers = |(function, block)| self.callers(function, block);
        changed_subgraphs.into_iter().flat_map(callers).collect()
    }

    /// A key by which the operators of a subgraph sort in the order in which they run.
    fn turn_of(&self, position: usize, op: OpId) -> Option<(usize, BlockId, u64, OpId)> {
        let function = &self.module.functions[position];
        let operator = function.operator(op)?;
        Some((
            position,
            operator.block()?,
            function.place_in_block(operator.outer()),
            operator.id(),
        ))
    }

    fn callers(&self, position: usize, block: BlockId) -> Sites {
        let function = &self.module.functions[position];
        if let Some(owner) = function.parent_op(block) {
            return Sites::from([(position, owner)]);
        }
        // This spares most passes the walk that finds the calls.
        if function.is_entry {
            return Sites::new();
        }
        let calls = self.call_graph().calls_to(position).iter();
        let operators = calls.filter_map(|call| {
            let operator = Operator::around(&self.module.functions[call.caller], call.op)?;
            Some((call.caller, operator.id()))
        });
        operators.collect()
    }

    fn call_graph(&self) -> &CallGraph<OpId> {
        self.calls.get_or_init(|| CallGraph::of_module(self.module))
    }

    /// Stores the shapes that follow from an operator's inputs, in its subgraphs too. Gives the
    /// outputs from which their readers may now infer something else.
    fn infer_outputs(&mut self, position: usize, op: OpId) -> Result<Vec<ValueId>> {
        let Some(operator) = self.module.functions[position].operator(op) else {
            return Ok(vec![]);
        };
        let outline = Outline::of_operators(self.module, position, &with_computations(operator))?;
        let mut all_shapes = inferred_shapes(&outline)?;
        let outputs = outline.model.subgraphs[0].operators.last().map_or(&[][..], |it| &it.outputs);
        let outputs: BTreeSet<_> = positions(outputs).collect();
        all_shapes[0].retain(|tensor, _| outputs.contains(tensor));
        // A function that others call too is not this operator's to change.
        for (shapes, origin) in all_shapes.iter_mut().zip(&outline.origins) {
            if origin.function != position && self.call_graph().calls_to(origin.function).len() > 1
            {
                shapes.clear();
            }
        }

        let values = &outline.origins[0].values;
        let resized = all_shapes[0].keys().filter_map(|&tensor| values[tensor]);
        let computed = operator.outputs().flatten().filter(|&output| is_computed(output));
        let changed = resized.chain(computed.map(Tensor::id)).collect();
        store(self.module, &outline, &all_shapes)?;
        Ok(changed)
    }
}

/// Whether inference may know the elements of a tensor that an operator writes.
fn is_computed(tensor: Tensor<'_>) -> bool {
    let (ty, producer) = (tensor.ty(), tensor.producer());
    producer.is_some_and(|producer| producer.def.values.is_some())
        && ty.storage().zip(ty.element_count()).is_some_and(|(ty, count)| ops::computes(ty, count))
}

/// The operators of its subgraph that compute the operands of `operator`, and then itself.
fn with_computations(operator: Operator<'_>) -> Vec<Operator<'_>> {
    let (mut operators, mut next) = (vec![operator], 0);
    while let Some(reader) = operators.get(next) {
        let computed = reader.inputs().flatten().filter(|&input| is_computed(input));
        for producer in computed.filter_map(Tensor::producer) {
            let is_new = operators.len() <= MOST_COMPUTING && !operators.contains(&producer);
            if is_new && producer.block() == operator.block() {
                operators.push(producer);
            }
        }
        next += 1;
    }
    operators.sort_by_key(|it| it.function.place_in_block(it.outer()));
    operators
}

/// For each subgraph, the shapes that differ from the stored ones. It fails if a rule is broken.
fn inferred_shapes(outline: &Outline) -> Result<Vec<Shapes>> {
    let (model, stored_shapes) = (&outline.model, StoredShapes::Ignored);
    let options = InferOptions { stored_shapes, keeps_dynamic_sizes: true, ..Default::default() };
    let (dimensions, sizes) = (infer::infer(model, options), outline.infer(stored_shapes));
    let mut violations = dimensions.violations().map(|(.., violation)| violation);
    if let Some(broken) = violations.find(|it| it.is_fatal() || it.fault == Fault::Shape) {
        return Err(invalid!("{}", broken.message));
    }
    let shape = |subgraph, tensor| {
        let old = outline.tensor(subgraph, tensor);
        let dimensions = dimensions.tensor(subgraph, tensor).shape?;
        let sizes = sizes.tensor(subgraph, tensor).shape.filter(|it| it.len() == dimensions.len());
        let sizes = StoredShape::inferred(old, sizes.unwrap_or(dimensions)).sizes;
        let new = StoredShape { sizes, dimensions: dimensions.into() };
        (!new.is_stored_in(old)).then_some((tensor, new))
    };
    let of_subgraph = |subgraph: usize| {
        let graph = &model.subgraphs[subgraph];
        let results = graph.operators.iter().flat_map(|operator| positions(&operator.outputs));
        positions(&graph.inputs).chain(results).filter_map(|it| shape(subgraph, it)).collect()
    };
    Ok((0..model.subgraphs.len()).map(of_subgraph).collect())
}
