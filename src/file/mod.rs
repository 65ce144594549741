//! The container: bytes to a [`StoredModel`](crate::model::StoredModel) and back.

pub mod bundle;
mod dispatch;
pub mod dump;
pub mod json;
mod layout;
pub mod metadata;
mod read;
mod trailer;
mod write;

pub use dispatch::drop_unused_programs;
pub use layout::{BufferLayout, move_buffers};
pub use read::{
    Defaults, FilePart, blank_names, lacks_buffers, lacks_main_interface, read, read_known,
    read_leniently, read_root, usage,
};
pub use trailer::is_movable;
pub use write::{Image, encode_root};
