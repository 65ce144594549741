//! `TFLITE_METADATA`, the card that describes a model's inputs and outputs to applications, and the
//! files that it names.

mod card;
mod describing;
mod extract;
mod files;
pub mod fit;
mod labels;
pub mod mediapipe;
mod ports;
mod text;
mod version;

pub use card::{Card, INPUTS, OUTPUTS, SideSlots, image, label_files, normalization, refusal};
pub use describing::{
    describe_features, describe_image, floats, require_normalization, set_normalization,
};
pub use extract::{extract, relative_path};
pub use files::{Files, attach};
pub use labels::{Labels, plain_lines};
pub use ports::{NewPort, named, rearrange};
pub use text::{from_json, to_json};
