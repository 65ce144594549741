//! Infers every shape from those of the inputs, and decides what is stored for each tensor.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::base::{Warning, warning};
use crate::ops::Flow;
use crate::ops::infer::{
    self, Certainty, InferOptions, Inference, InferredTensor, InputShape, StoredShapes, is_static,
};
use crate::transform::rewrite::shapes::{OperatorIndex, Outline, Shapes, StoredShape, positions};

/// What follows if the inputs have `input_shapes`, and each other its stored shape.
pub fn infer_sizes<'a>(outline: &'a Outline, input_shapes: &[InputShape]) -> Inference<'a> {
    infer::infer(&outline.model, options(input_shapes))
}

fn options(input_shapes: &[InputShape]) -> InferOptions<'_> {
    // What a custom op has stored for its outputs holds only for the inputs that it had.
    let stored_shapes =
        if input_shapes.is_empty() { StoredShapes::OfOpaqueOps } else { StoredShapes::Ignored };
    InferOptions { input_shapes, stored_shapes, ..InferOptions::default() }
}

/// The shapes to store in each subgraph, and a warning for the ops after which none was inferred.
/// `sizes` is what [`infer_sizes`] gave for `input_shapes`.
pub fn shapes_to_store(
    outline: &Outline,
    input_shapes: &[InputShape],
    sizes: &Inference<'_>,
) -> (Vec<Shapes>, Vec<Warning>) {
    let is_resized = !input_shapes.is_empty();
    // Only a tensor whose rank is new needs this walk, and most models have none.
    let dimensions = LazyCell::new(|| {
        let dynamic = |input: &InputShape| {
            let old = outline.tensor(input.subgraph, input.tensor);
            InputShape { shape: StoredShape::inferred(old, &input.shape).dimensions, ..*input }
        };
        let inputs: Vec<_> = input_shapes.iter().map(dynamic).collect();
        infer::infer(&outline.model, InferOptions { keeps_dynamic_sizes: true, ..options(&inputs) })
    });
    let (mut all_shapes, mut dead_ends) = (Vec::new(), Vec::new());
    for (subgraph, graph) in outline.model.subgraphs.iter().enumerate() {
        let mut walk = SubgraphWalk {
            outline,
            subgraph,
            sizes,
            dimensions: &|tensor| dimensions.tensor(subgraph, tensor).shape,
            is_affected: vec![false; graph.tensors.len()],
            shapes: Shapes::default(),
        };
        positions(&graph.inputs).for_each(|input| walk.tensor(input, is_resized, None));
        for at in outline.operators_in(subgraph) {
            let is_affected = walk.operator(at);
            if (is_affected || !is_resized) && walk.is_dead_end(at) {
                dead_ends.push(at);
            }
        }
        all_shapes.push(walk.shapes);
    }
    (all_shapes, dead_end_warnings(outline, &dead_ends))
}

/// One warning for each kind of op, at the first of its operators.
fn dead_end_warnings(outline: &Outline, dead_ends: &[OperatorIndex]) -> Vec<Warning> {
    let mut kinds = FxHashMap::default();
    for &at in dead_ends {
        let (_, count) = kinds.entry(outline.operator(at).opcode_index).or_insert((at, 0));
        *count += 1;
    }
    let mut kinds: Vec<(OperatorIndex, usize)> = kinds.into_values().collect();
    kinds.sort_unstable();
    let warn = |(at, count): (OperatorIndex, usize)| {
        let others = match count - 1 {
            0 => String::new(),
            others => format!(", nor those of {others} more like it"),
        };
        let warning = warning!(
            Shape,
            "the shapes of its outputs cannot be inferred{others}; what is stored for them, and \
             for the tensors that depend on them, is kept and may be stale"
        );
        outline.warning_at(at, warning)
    };
    kinds.into_iter().map(warn).collect()
}

/// Goes through one subgraph in the order of its operators.
struct SubgraphWalk<'a> {
    outline: &'a Outline,
    subgraph: usize,
    /// What inference finds if each dynamic dimension of an input has its stored size.
    sizes: &'a Inference<'a>,
    /// A tensor's shape if those dimensions are unknown, which tells the sizes that are dynamic.
    dimensions: &'a dyn Fn(usize) -> Option<&'a [i32]>,
    /// For each tensor, whether the edit may have changed a shape that is computed from it.
    is_affected: Vec<bool>,
    shapes: Shapes,
}

impl<'a> SubgraphWalk<'a> {
    fn inferred(&self, tensor: usize) -> InferredTensor<'a> {
        self.sizes.tensor(self.subgraph, tensor)
    }

    /// Decides on the shapes of an operator's outputs. Returns whether the edit affects its inputs.
    fn operator(&mut self, at: OperatorIndex) -> bool {
        let (operator, flow) = (self.outline.operator(at), self.outline.def(at).flow);
        let is_affected = positions(&operator.inputs).any(|input| self.is_affected[input]);
        for (slot, &output) in operator.outputs.iter().enumerate() {
            let Ok(output) = usize::try_from(output) else { continue };
            // The kernel resizes its output only if that is stored without a shape.
            if flow == Flow::ReadsVariable && !self.inferred(output).shape.is_some_and(is_static) {
                continue;
            }
            // Until a loop runs, each of its results has the shape of the input that it starts as.
            let start = if flow == Flow::Loop { operator.inputs.get(slot) } else { None };
            let start = start.and_then(|&input| self.inferred(input.try_into().ok()?).shape);
            self.tensor(output, is_affected, start);
        }
        is_affected
    }

    /// Decides on the shape of one tensor. `estimate` stands in for the sizes that are unknown.
    fn tensor(&mut self, tensor: usize, follows_change: bool, estimate: Option<&[i32]>) {
        let (old, inferred) = (self.outline.tensor(self.subgraph, tensor), self.inferred(tensor));
        let Some(sizes) = inferred.shape else {
            self.is_affected[tensor] = follows_change;
            return;
        };
        let mut new = StoredShape::inferred(old, sizes);
        let had_shape = !old.shape.is_empty();
        let may_differ = !is_static(sizes) || inferred.values.is_some();
        self.is_affected[tensor] =
            had_shape && *new.sizes != *old.shape || follows_change && may_differ;

        let is_new = old.shape.len() != sizes.len();
        let is_outdated = follows_change && inferred.certainty == Certainty::DependsOnData;
        let dimensions = if is_new { (self.dimensions)(tensor) } else { None };
        let dimensions = dimensions.filter(|dimensions| dimensions.len() == sizes.len());
        for (axis, &size) in sizes.iter().enumerate() {
            if size < 0 && (is_new || is_outdated) {
                new.dimensions[axis] = -1;
                if let Some(&estimate @ 0..) = estimate.and_then(|shape| shape.get(axis)) {
                    new.sizes[axis] = estimate;
                }
            } else if is_new && dimensions.is_none_or(|dimensions| dimensions[axis] < 0) {
                new.dimensions[axis] = -1;
            }
        }
        if !new.is_stored_in(old) {
            self.shapes.insert(tensor, new);
        }
    }

    /// Whether inference knows the operator's inputs, and loses track at its outputs.
    fn is_dead_end(&self, at: OperatorIndex) -> bool {
        let is_lost = |tensor: usize| {
            let inferred = self.inferred(tensor);
            inferred.shape.is_none() || inferred.certainty == Certainty::Unknown
        };
        let (operator, has_rule) = (self.outline.operator(at), self.outline.def(at).rule.is_some());
        let mut outputs = positions(&operator.outputs);
        outputs.any(|output| !has_rule || is_lost(output))
            && !positions(&operator.inputs).any(is_lost)
    }
}
