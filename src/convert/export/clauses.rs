//! Gathers the clauses that metadata entries are made from, by the indices that export has given.

use super::draft::Draft;
use super::source::BufferContent;
use crate::base::{Payload, Result};
use crate::convert::indexed::{self, Clauses};
use crate::ir::clauses::TensorClauses;
use crate::model::StoredTensor;

/// Those of `clauses` that still hold for their `tensor` and its `content`.
pub fn still_true(
    clauses: &TensorClauses,
    tensor: &StoredTensor,
    content: Option<&BufferContent<'_>>,
) -> Result<TensorClauses> {
    let mut clauses = clauses.clone();
    if let Some(palette) = &clauses.palette {
        let data = content.map_or_else(Payload::default, |content| content.data.clone());
        if !indexed::is_compressed(palette, tensor, &data)? {
            clauses.palette = None;
        }
    }
    Ok(clauses)
}

pub fn collect(drafts: &mut [Draft<'_>]) -> Clauses {
    let mut clauses = Clauses::default();
    for (subgraph, draft) in drafts.iter_mut().enumerate() {
        clauses
            .tensors
            .extend(draft.clauses.drain(..).map(|(index, own)| ((subgraph, index), own)));
        let addresses = draft.addresses.iter();
        clauses.addresses.extend(addresses.map(|&(index, own)| ((subgraph, index), own.to_vec())));
    }
    clauses
}
