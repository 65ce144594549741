//! Strips a file that would grow if it were written anew.
//!
//! The writer aligns every buffer and pads the end, which can cost a small model more than its
//! names take.

use rustc_hash::FxHashSet;

use crate::base::{ByteString, Bytes, Warning, warning};
use crate::file;
use crate::model::StoredModel;

/// Blanks the names of inner tensors directly in the file `bytes`, which holds `original`.
/// Warns if `stripped`, the fully stripped model, has lost more than those names.
pub fn strip_in_place(
    bytes: &Bytes,
    original: &StoredModel,
    stripped: &StoredModel,
) -> (Bytes, StoredModel, Vec<Warning>) {
    let outer = outer_tensors(original);
    let mut expected = original.clone();
    for (subgraph, graph) in expected.subgraphs.iter_mut().enumerate() {
        let tensors = graph.tensors.iter_mut().enumerate();
        let inner = tensors.filter(|(index, _)| !outer.contains(&(subgraph, *index)));
        inner.for_each(|(_, tensor)| tensor.name = ByteString::default());
    }
    let blanked = file::blank_names(bytes, |subgraph, index| outer.contains(&(subgraph, index)));
    // A file may use one string for a tensor and for something that must stay.
    let is_right = |blanked: &Bytes| file::read(blanked).is_ok_and(|model| model == expected);
    let Some(blanked) = blanked.ok().filter(is_right) else {
        let warning = warning!(Incomplete, "nothing was stripped: the file would have grown");
        return (bytes.clone(), original.clone(), vec![warning]);
    };
    let mut warnings = Vec::new();
    if (stripped.weight(), stripped.metadata.len()) != (original.weight(), original.metadata.len())
    {
        warnings.push(warning!(
            Incomplete,
            "only names were stripped: without the rest, the file would have grown"
        ));
    }
    (blanked, expected, warnings)
}

/// The inputs and outputs of the entry points, by subgraph and index.
fn outer_tensors(model: &StoredModel) -> FxHashSet<(usize, usize)> {
    let offered = model.signatures.iter().map(|signature| signature.subgraph as usize);
    let entries: FxHashSet<_> = offered.chain([0]).collect();
    let graphs = model.subgraphs.iter().enumerate().filter(|(at, _)| entries.contains(at));
    let tensors = graphs.flat_map(|(at, graph)| {
        graph.inputs.iter().chain(&graph.outputs).map(move |&index| (at, index as usize))
    });
    tensors.collect()
}
