//! Runs StableHLO programs, and so every op that has a StableHLO rule.
//!
//! A program is compiled once into steps, which checks its attributes and computes what follows
//! from constants alone. The steps follow the specification: they clamp an index, and give some
//! number for a division by zero.
//!
//! | Part | Its job |
//! |---|---|
//! | `compile`, `actions`, `operation` | Turn operations into steps, and inline calls |
//! | `steps` | Run the steps, and drop each value after its last use |
//! | `words`, `functions`, `formula` | Compute with elements, which are all widened to 64 bits |
//! | `strided`, `layout`, `indexing` | Move elements, whatever their type |
//! | `products`, `reductions`, `complex` | The other primitives |

mod actions;
mod compile;
mod complex;
mod formula;
mod functions;
mod indexing;
mod layout;
mod operation;
mod products;
mod reductions;
mod steps;
mod strided;
mod words;

pub use compile::compile;
pub use strided::View;
