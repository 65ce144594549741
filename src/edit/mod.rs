//! Changes to a whole module. What an edit does not concern stays as it was.
//!
//! An edit may stop half done, so its caller works on a copy.

mod calls;
mod card;
mod catalog;
mod cut;
mod interface;
mod liveness;
mod prune;
mod select;
mod spares;
mod state;

pub use cut::{add_outputs, cut, set_inputs, set_outputs};
pub use prune::prune;

/// The inputs or the outputs, of a function or of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Side {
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
