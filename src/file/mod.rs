//! The container: bytes to a [`StoredModel`](crate::model::StoredModel) and back.

pub mod bundle;
mod dispatch;
pub mod dump;
pub mod external;
pub mod image;
pub mod json;
mod layout;
mod member;
pub mod metadata;
pub mod npy;
mod read;
mod save;
mod sources;
mod trailer;
mod write;
pub mod zip;

pub use dispatch::drop_unused_programs;
pub use layout::{BufferLayout, has_appended, move_buffers};
pub use member::{StoredMember, stream};
pub use read::{
    Defaults, FilePart, blank_names, lacks_buffers, lacks_main_interface, read, read_known,
    read_leniently, read_root, usage,
};
pub use save::save;
pub use sources::{Container, Membership, Sources};
pub use trailer::is_movable;
pub use write::{Image, encode_root};
