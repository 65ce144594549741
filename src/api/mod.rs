//! The entry points of the library. Each method hands its work to one of the layers below.

mod analysis;
mod arrays;
mod bundle;
mod compare;
mod convert;
mod custom;
mod draw;
mod dump;
mod edit;
mod embed;
mod input;
mod interface;
mod ir;
mod join;
mod metadata;
mod model;
mod optimize;
mod quantize;
pub mod rewrite;
mod run;
mod samples;
mod shapes;
mod stablehlo;
mod text;
mod weights;

pub use bundle::Member;
pub use compare::CompareOptions;
pub use convert::read;
pub use embed::Embedded;
pub use input::Input;
pub use model::Model;
pub use optimize::OptimizeOptions;
pub use quantize::QuantizeOptions;
pub use run::RunOptions;
pub use samples::Samples;
pub use weights::Safetensors;
