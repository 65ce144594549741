//! `TFLITE_METADATA`, the card that describes a model's inputs and outputs to applications, and the
//! files that it names.

mod card;
mod extract;
mod files;
pub mod fit;
mod text;
mod version;

pub use card::{Card, INPUTS, OUTPUTS, SideSlots, label_files, normalization};
pub use extract::extract;
pub use files::{Files, attach};
pub use text::{from_json, to_json};
