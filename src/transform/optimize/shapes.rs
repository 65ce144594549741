//! Makes the stored shapes true, since rules go by them.

use rustc_hash::FxHashSet;

use crate::base::Result;
use crate::ir::{Module, ValueId};
use crate::model::StoredTensor;
use crate::ops::infer::{self, InferOptions, StoredShapes};
use crate::transform::rewrite::shapes::{Outline, Shapes, StoredShape, positions, store};

/// Fills in missing shapes and corrects stale ones. With `fixes`, each dynamic dimension becomes a
/// static one of its stored size.
///
/// Gives, for each function, the tensors whose types may still claim more than is known.
pub fn settle(module: &mut Module, fixes: bool) -> Result<Vec<FxHashSet<ValueId>>> {
    let outline = Outline::of(module)?;
    let stored_shapes = if fixes { StoredShapes::OfOpaqueOps } else { StoredShapes::Ignored };
    let options = InferOptions { stored_shapes, keeps_dynamic_sizes: !fixes, ..Default::default() };
    let (sizes, dimensions) = (outline.infer(stored_shapes), infer::infer(&outline.model, options));
    let mut uncertain = vec![FxHashSet::default(); module.functions.len()];
    let mut all_shapes = Vec::new();
    for (subgraph, (graph, origin)) in
        outline.model.subgraphs.iter().zip(&outline.origins).enumerate()
    {
        let mut shapes = Shapes::new();
        let results = graph.operators.iter().flat_map(|operator| positions(&operator.outputs));
        let state = (0..graph.tensors.len()).filter(|&at| fixes && graph.tensors[at].is_variable);
        for tensor in positions(&graph.inputs).chain(results).chain(state) {
            let old = &graph.tensors[tensor];
            let [sizes, open] = [&sizes, &dimensions].map(|it| it.tensor(subgraph, tensor).shape);
            let known = sizes.zip(open).filter(|(sizes, open)| sizes.len() == open.len());
            let new = known.map(|(sizes, open)| (settled(old, sizes, open, fixes), open));
            let is_certain = new.as_ref().is_some_and(|(new, open)| {
                new.dimensions.iter().zip(*open).all(|(&stored, &known)| stored < 0 || known >= 0)
            });
            uncertain[origin.function].extend(origin.values[tensor].filter(|_| !is_certain));
            let changed = new.filter(|(new, _)| !new.is_stored_in(old));
            shapes.extend(changed.map(|(new, _)| (tensor, new)));
        }
        all_shapes.push(shapes);
    }
    store(module, &outline, &all_shapes).map(|()| uncertain)
}

/// `open` is `sizes` with -1 wherever another size of an input would change one.
fn settled(old: &StoredTensor, sizes: &[i32], open: &[i32], fixes: bool) -> StoredShape {
    let new = StoredShape::inferred(old, sizes);
    if fixes || old.shape.len() != sizes.len() {
        StoredShape { dimensions: open.into(), ..new }
    } else {
        new
    }
}
