//! What is to change among the members of one bundle.

use rustc_hash::FxHashMap;

use crate::base::ByteString;
use crate::base::output::Content;

#[derive(Default)]
pub struct Edits<'a> {
    /// By position.
    pub replaced: FxHashMap<usize, NewMember<'a>>,
    /// By name. They follow the old members.
    pub added: Vec<(&'a ByteString, NewMember<'a>)>,
}

#[derive(Clone, Copy)]
pub struct NewMember<'a> {
    pub content: Content<'a>,
    /// The kind of section that it is in a `.litertlm`, if that is new.
    pub kind: Option<i32>,
}
