//! `TFLITE_METADATA`, the card that describes a model's inputs and outputs to applications, and the
//! files that it names.

mod card;

pub use card::{Card, INPUTS, OUTPUTS, SideSlots};
