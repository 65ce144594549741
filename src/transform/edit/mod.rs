//! Changes to a whole module. What an edit does not concern stays as it was.
//!
//! An edit may stop half done, so its caller runs it in a transaction.

mod card;
pub mod catalog;
mod cut;
mod describe;
mod elements;
mod fresh;
mod in_place;
mod interface;
mod io_type;
pub mod join;
mod labels;
mod liveness;
mod offer;
mod pixels;
mod prune;
mod rename;
mod select;
pub mod shapes;
mod signatures;
mod state;
mod strip;

pub use cut::{add_outputs, cut, set_inputs, set_outputs};
pub use describe::{describe, remove_metadata};
pub use elements::covering;
pub use in_place::strip_in_place;
pub use interface::entries;
pub use io_type::set_io_type;
pub use labels::set_labels;
pub use offer::add_entry_signature;
pub use pixels::{ChannelOrder, take_pixels};
pub use prune::prune;
pub use rename::rename;
pub use select::{Names, has_tensor, spell};
pub use signatures::keep_signatures;
pub use strip::strip;

/// The inputs or the outputs, of a function or of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

impl Side {
    const BOTH: [Self; 2] = [Self::Input, Self::Output];

    fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
        }
    }
}
