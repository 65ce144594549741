//! The entry points of the library. Each method hands its work to one of the layers below.

mod bundle;
mod custom;
mod dump;
mod input;
mod model;

pub use bundle::Member;
pub use input::Input;
pub use model::Model;
