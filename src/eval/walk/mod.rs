//! Goes through the operators of a model, and hands each to its kernel.
//!
//! No shape is inferred ahead. An operator is prepared when it first meets inputs of some shapes,
//! so dynamic dimensions and shapes that depend on data need no handling of their own.
//!
//! | Part | Its job |
//! |---|---|
//! | `refusal` | Name all that cannot run, before any work starts |
//! | `plan`, `constants` | What holds for every sample: constants, and the last use of each tensor |
//! | `run`, `frame` | Run subgraphs, loops and branches, and hold the live tensors |
//! | `budget` | Stop a sample that would not end |
//! | `state` | Variables and hash tables |
//! | `cache`, `prepare`, `excerpt` | Find the kernel for an operator and its shapes |

mod budget;
mod cache;
mod constants;
mod excerpt;
mod frame;
mod plan;
mod prepare;
mod refusal;
mod run;
mod state;

pub use plan::Plan;
pub use run::{Walk, Watch};
pub use state::State;
