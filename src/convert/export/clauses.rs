//! Gathers the clauses that metadata entries are made from, by the indices that export has given.

use super::source::{BufferContent, TensorSource};
use super::subgraph::Draft;
use crate::base::{Payload, Result};
use crate::convert::indexed::{self, Clauses};
use crate::ir::Function;
use crate::ir::clauses::TensorClauses;
use crate::model::StoredTensor;

/// The clauses of `source` that still hold for its `tensor` and `content`.
pub fn of_tensor(
    function: &Function,
    source: TensorSource<'_>,
    tensor: &StoredTensor,
    content: Option<&BufferContent>,
) -> Result<Option<TensorClauses>> {
    let clauses = match source {
        TensorSource::Spare(spare) => Some(&spare.clauses),
        _ => source.value().and_then(|value| Some(&function.overrides(value)?.clauses)),
    };
    let Some(mut clauses) = clauses.filter(|clauses| !clauses.is_empty()).cloned() else {
        return Ok(None);
    };
    if let Some(palette) = &clauses.palette {
        let data = content.map_or_else(Payload::default, |content| content.data.clone());
        if !indexed::is_compressed(palette, tensor, &data)? {
            clauses.palette = None;
        }
    }
    Ok(Some(clauses))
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
