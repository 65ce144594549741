//! `TFLITE_METADATA`, the card that describes a model's inputs and outputs to applications, and the
//! files that it names.

mod card;
mod extract;
mod files;
pub mod fit;
mod labels;
pub mod mediapipe;
mod ports;
mod text;
mod version;

pub use card::{Card, INPUTS, OUTPUTS, SideSlots, image, label_files, normalization, refusal};
pub use extract::extract;
pub use files::{Files, attach};
pub use labels::plain_lines;
pub use ports::{NewPort, named, rearrange};
pub use text::{from_json, to_json};
