//! Zip archives: a MediaPipe bundle, or the files that are attached to a model.

mod offsets;
mod read;
mod write;

pub use offsets::moved;
pub use read::{Archive, attached_files, begins, is_archive};
pub use write::Writer;
