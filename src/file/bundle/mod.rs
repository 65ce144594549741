//! Files that hold several models: MediaPipe's `.task`, LiteRT-LM's `.litertlm`, and C source.

mod c_array;
mod litertlm;
mod new_member;
mod rewrite;
mod sections;
mod task;

use std::path::Path;

pub use c_array::only_model as model_in_c;
pub use new_member::NewMember;
pub use rewrite::{Slot, write};
use rustc_hash::FxHashSet;
pub use sections::section_for;

use super::member::StoredMember;
use super::zip;
use crate::base::limits::{self, Limit};
use crate::base::{ByteString, Bytes, Context, Result};

/// The bundles that can be written as well as read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Task,
    LiteRtLm,
}

impl Format {
    /// The format of a file that begins with `head`.
    pub fn of(head: &[u8]) -> Option<Self> {
        if litertlm::begins(head) {
            Some(Self::LiteRtLm)
        } else {
            zip::begins(head).then_some(Self::Task)
        }
    }

    /// The format that the name of a file promises.
    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "task" | "zip" => Some(Self::Task),
            "litertlm" => Some(Self::LiteRtLm),
            _ => None,
        }
    }

    fn members(self, bytes: &Bytes) -> Result<Vec<StoredMember>> {
        match self {
            Self::Task => task::members(bytes),
            Self::LiteRtLm => litertlm::members(bytes),
        }
    }
}

pub struct Listing {
    pub members: Vec<StoredMember>,
    /// The first member that cannot be read in place. It may be a nested bundle.
    pub packed: Option<ByteString>,
}

/// The members of a bundle in their stored order, or `None` if `bytes` are no bundle.
///
/// A member that is itself a bundle is replaced by its own members, named `outer/inner`.
pub fn list(bytes: &Bytes) -> Result<Option<Listing>> {
    let members = match Format::of(bytes) {
        Some(format) => format.members(bytes)?,
        None => match c_array::models(bytes)? {
            // C source with only one model is read as that model, and not as a bundle.
            models if models.len() < 2 => return Ok(None),
            models => models,
        },
    };
    let budget = limits::bundle_content(bytes.len());
    let mut walk = MemberSearch { found: Vec::new(), packed: None, count: 0, size: 0, budget };
    walk.add(members, b"", &[])?;
    tell_namesakes_apart(&mut walk.found);
    Ok(Some(Listing { members: walk.found, packed: walk.packed }))
}

/// Makes the names unique. Of the members that share a name, the last keeps it, as it would if the
/// archive were unpacked. Each earlier one gets its position as a suffix.
fn tell_namesakes_apart(members: &mut [StoredMember]) {
    let mut taken = FxHashSet::default();
    let mut namesakes = Vec::new();
    for (position, member) in members.iter_mut().enumerate().rev() {
        if !taken.insert(member.name.clone()) {
            namesakes.push((position, member));
        }
    }
    for (position, member) in namesakes {
        while !taken.insert(member.name.clone()) {
            member.name = [&member.name, format!(".{position}").as_bytes()].concat().into();
        }
    }
}

struct MemberSearch {
    found: Vec<StoredMember>,
    packed: Option<ByteString>,
    count: usize,
    size: u64,
    budget: Limit,
}

impl MemberSearch {
    fn add(&mut self, members: Vec<StoredMember>, prefix: &[u8], outer: &[usize]) -> Result<()> {
        limits::BUNDLE_DEPTH.check(outer.len() + 1)?;
        for member in members {
            let name = [prefix, &member.name].concat();
            let route = [outer, &member.route].concat();
            self.count += 1;
            self.size = self.size.saturating_add(member.size);
            limits::BUNDLE_MEMBERS.check(self.count)?;
            limits::MEMBER_NAME_BYTES.check(name.len())?;
            self.budget.check(self.size)?;
            if member.is_packed() {
                self.packed.get_or_insert_with(|| name.clone().into());
            }
            match Format::of(&member.head()) {
                Some(format) => {
                    let inner = member.read().and_then(|bytes| format.members(&bytes));
                    let prefix = [&name[..], b"/"].concat();
                    let added = inner.and_then(|inner| self.add(inner, &prefix, &route));
                    added.within(|| format!("member {}", member.name))?;
                }
                None => self.found.push(StoredMember { name: name.into(), route, ..member }),
            }
        }
        Ok(())
    }
}
