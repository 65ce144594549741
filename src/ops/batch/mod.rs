//! How the samples of a batch pass through each op.
//!
//! A row says only what an op's rule cannot: along which dimensions of its operands the op treats
//! each index on its own. Where those end up in the results follows from the rule, by judging the
//! operator with both batch sizes.

mod lanes;

pub use lanes::{Dimension, Lane};

use super::view::{Op, Step};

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
}

/// Any dimension of the data may hold the samples. If the op works along that dimension, the shape
/// of the result shows it.
pub const ANYWHERE: Batching = Batching::new(lanes::any);
/// The operands go together element by element, or are laid side by side.
pub const ALIGNED: Batching = Batching::new(lanes::aligned);
pub const BROADCAST: Batching =
    Batching { broadcasts: true, ..Batching::new(lanes::aligned_at_end) };
pub const IMAGES: Batching = Batching::new(lanes::first);
pub const IMAGES_OF_GIVEN_SHAPE: Batching =
    Batching { repeats_size_in: Some(("output_shape", lanes::same_axis)), ..IMAGES };
pub const ROWS: Batching = Batching::new(lanes::all_but_last::<1>);
pub const FLAT_ROWS: Batching = Batching { passage: Passage::Flattens, ..ANYWHERE };
pub const MATRICES: Batching = Batching::new(lanes::all_but_last::<2>);
pub const MATRIX_PRODUCT: Batching = Batching { lanes: lanes::matrix_product, ..BROADCAST };
pub const SEQUENCES: Batching = Batching::new(lanes::recurrent);
pub const RESHAPED: Batching = Batching { passage: Passage::Reshapes, ..ANYWHERE };
pub const UNNAMED_AXES: Batching = Batching::new(lanes::all_but_named);
pub const UNSLICED: Batching = Batching {
    repeats_size_in: Some(("size", lanes::same_axis)),
    ..Batching::new(lanes::unsliced)
};
pub const UNCUT: Batching =
    Batching { repeats_size_in: Some(("end", lanes::entry_of_cut)), ..Batching::new(lanes::uncut) };
pub const WHOLLY_UPDATED: Batching = Batching::new(lanes::wholly_updated);
pub const GATHERED: Batching = Batching::new(lanes::gather);
pub const GATHERED_ND: Batching = Batching::new(lanes::gather_nd);
pub const KEYS: Batching = Batching::new(lanes::keys);
pub const BROADCAST_TO_SHAPE: Batching = Batching {
    repeats_size_in: Some(("shape", lanes::broadcast_axis)),
    repeats_data_by: Some("shape"),
    ..ANYWHERE
};
pub const TILED: Batching = Batching { repeats_data_by: Some("multiples"), ..ANYWHERE };
pub const FILLED: Batching =
    Batching { repeats_data_by: Some("dims"), ..Batching::new(lanes::none) };
pub const RANDOM: Batching =
    Batching { passage: Passage::Random, repeats_data_by: Some("shape"), ..FILLED };
pub const MEASURED: Batching =
    Batching { passage: Passage::Measures, ..Batching::new(lanes::none) };
