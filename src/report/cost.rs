//! What a model takes to run and to store.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{FilePart, Site};

/// What one run of a model takes, at the input shapes that it stores.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// The multiply-accumulates of all operators. A loop's body and each branch count once.
    pub macs: u64,
    /// The size of the constants that operators read. Data that they share counts once.
    pub weight_bytes: u64,
    /// The largest [`OperatorCost::live_bytes`].
    pub peak_activation_bytes: u64,
    /// The first operator at which that many bytes are alive.
    pub peak: Option<Site>,
    /// An arena of this size is enough for TFLite Micro with its reference kernels. `None` if it
    /// would refuse the model. A vendor's kernels, and those of custom ops, can need more.
    pub micro_arena_bytes: Option<u64>,
    /// The number of operators whose multiply-accumulates are unknown, and are left out.
    pub uncounted_operators: usize,
    /// The number of tensors whose size is unknown, so that the peak may be higher.
    pub unsized_tensors: usize,
    /// The same figures for each subgraph.
    #[serde(flatten, serialize_with = "subgraphs_and_operators")]
    pub subgraphs: Vec<SubgraphCost>,
    /// The bytes of each part of the file, the largest first. They add up to the file's size.
    ///
    /// It is empty if the model was not decoded from a file.
    #[serde(serialize_with = "bytes_by_name")]
    pub file_parts: Vec<(FilePart, u64)>,
}

/// What one run of a subgraph takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SubgraphCost {
    /// The multiply-accumulates of its own operators.
    pub macs: u64,
    /// The largest [`OperatorCost::live_bytes`] among them.
    pub peak_activation_bytes: u64,
    /// Its operators in order.
    #[serde(skip)]
    pub operators: Vec<OperatorCost>,
}

/// What one operator takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OperatorCost {
    /// Its indices and the name of its op.
    #[serde(flatten, serialize_with = "Site::indexed")]
    pub site: Site,
    /// Its multiply-accumulates, unless the op or a size is unknown.
    pub macs: Option<u64>,
    /// The size of the constants that it reads.
    pub weight_bytes: u64,
    /// The size of all tensors but constants that are alive while it runs.
    ///
    /// That includes its inputs and outputs, and the highest peak of a subgraph that it calls.
    pub live_bytes: u64,
}

/// The operators of all subgraphs stand in one list.
fn subgraphs_and_operators<S: Serializer>(
    subgraphs: &[SubgraphCost],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let operators: Vec<_> = subgraphs.iter().flat_map(|subgraph| &subgraph.operators).collect();
    let mut keys = serializer.serialize_map(Some(2))?;
    keys.serialize_entry("subgraphs", subgraphs)?;
    keys.serialize_entry("operators", &operators)?;
    keys.end()
}

fn bytes_by_name<S: Serializer>(
    parts: &[(FilePart, u64)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parts.iter().map(|(part, bytes)| (part.name(), bytes)))
}
