//! How the samples of a batch pass through each op.
//!
//! A row says only what an op's rule cannot: along which dimensions of its operands the op treats
//! each index on its own. Where those end up in the results follows from the rule, by judging the
//! operator with both batch sizes.

mod lanes;
mod table;

pub use lanes::{Dimension, Lane};
pub use table::batching;

use super::judge::{Op, Step};

/// The lane of one dimension of an operand, or `None` if the op works along that dimension.
pub type Lanes = fn(&Op<'_>, Dimension) -> Step<Option<Lane>>;

/// In an operand that lists sizes, finds the element that holds the size of a dimension of the
/// data.
pub type SizeEntry = fn(&Op<'_>, Dimension) -> Step<Option<usize>>;

/// What a family of ops does with a batch.
#[derive(Clone, Copy)]
pub struct Batching {
    pub lanes: Lanes,
    pub passage: Passage,
    /// An operand of size 1 in a lane serves every index of that lane.
    pub broadcasts: bool,
    /// The name of an operand that has the batch size built in, and the element that holds it.
    pub repeats_size_in: Option<(&'static str, SizeEntry)>,
    /// The name of an operand whose sizes say how often the op repeats the same data.
    pub repeats_data_by: Option<&'static str>,
}

/// How the samples get from the operands into the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// The dimension that holds the samples goes into each result as it is.
    Plain,
    /// It reads its input as a flat list of rows, and gives a result for each.
    Flattens,
    /// It changes the shape and nothing else.
    Reshapes,
    /// It reads the shape of its input, and no element.
    Measures,
    /// Its result differs from run to run, even though its operands are the same.
    Random,
}

impl Batching {
    const fn new(lanes: Lanes) -> Self {
        Self {
            lanes,
            passage: Passage::Plain,
            broadcasts: false,
            repeats_size_in: None,
            repeats_data_by: None,
        }
    }

    const fn passage(self, passage: Passage) -> Self {
        Self { passage, ..self }
    }

    const fn broadcasts(self) -> Self {
        Self { broadcasts: true, ..self }
    }

    const fn repeats_size_in(self, operand: &'static str, entry: SizeEntry) -> Self {
        Self { repeats_size_in: Some((operand, entry)), ..self }
    }

    const fn repeats_data_by(self, operand: &'static str) -> Self {
        Self { repeats_data_by: Some(operand), ..self }
    }
}
