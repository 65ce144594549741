//! A place in a model.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::ByteString;

/// A subgraph, an operator or a tensor, by its indices in the file. With no index, the model.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// The index of the subgraph.
    pub subgraph: Option<usize>,
    /// The index of the operator in its subgraph.
    pub operator: Option<usize>,
    /// The index of the tensor in its subgraph.
    pub tensor: Option<usize>,
    /// The name of the operator's op, of the tensor or of the subgraph. It may be empty.
    ///
    /// A name that is far longer than those of real models is abridged, since many sites can share
    /// it.
    pub name: ByteString,
}

impl Site {
    /// The keys by which a tensor or an operator says in JSON where it is.
    pub(super) fn indexed<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Indexed<'a> {
            subgraph: Option<usize>,
            index: Option<usize>,
            name: &'a ByteString,
        }

        let index = self.operator.or(self.tensor);
        Indexed { subgraph: self.subgraph, index, name: &self.name }.serialize(serializer)
    }
}

/// As in `subgraph 0, operator 12 (CONV_2D)`.
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(subgraph) = self.subgraph else { return f.write_str("model") };
        write!(f, "subgraph {subgraph}")?;
        if let Some(operator) = self.operator {
            write!(f, ", operator {operator}")?;
        }
        if let Some(tensor) = self.tensor {
            write!(f, ", tensor {tensor}")?;
        }
        if self.name.is_empty() { Ok(()) } else { write!(f, " ({})", self.name) }
    }
}
