//! Files that hold several models: MediaPipe's `.task`, LiteRT-LM's `.litertlm`, and C source.

mod c_array;
mod litertlm;
mod member;
mod zip;

pub use c_array::only_model as model_in_c;
pub use member::StoredMember;
use rustc_hash::FxHashSet;
pub use zip::{attached_files, members as zip_members};

use crate::base::limits::{self, Limit};
use crate::base::{Bytes, Context, Result};

/// The members of a bundle in their stored order, or `None` if `bytes` are no bundle.
///
/// A member that is itself a bundle is replaced by its own members, named `outer/inner`.
pub fn members(bytes: &Bytes) -> Result<Option<Vec<StoredMember>>> {
    let members = match lister(bytes) {
        Some(list) => list(bytes)?,
        None => match c_array::models(bytes)? {
            // C source with only one model is read as that model, and not as a bundle.
            models if models.len() < 2 => return Ok(None),
            models => models,
        },
    };
    let budget = limits::bundle_content(bytes.len());
    let mut walk = MemberSearch { found: Vec::new(), count: 0, size: 0, budget };
    walk.add(members, b"", 1)?;
    tell_namesakes_apart(&mut walk.found);
    Ok(Some(walk.found))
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

type Lister = fn(&Bytes) -> Result<Vec<StoredMember>>;

/// The function that lists the members of a file that begins with `head`, if that is a bundle.
fn lister(head: &[u8]) -> Option<Lister> {
    if litertlm::begins(head) {
        Some(litertlm::members)
    } else if zip::begins(head) {
        Some(zip::members)
    } else {
        None
    }
}

struct MemberSearch {
    found: Vec<StoredMember>,
    count: usize,
    size: u64,
    budget: Limit,
}

impl MemberSearch {
    fn add(&mut self, members: Vec<StoredMember>, prefix: &[u8], depth: usize) -> Result<()> {
        limits::BUNDLE_DEPTH.check(depth)?;
        for member in members {
            let name = [prefix, &member.name].concat();
            self.count += 1;
            self.size = self.size.saturating_add(member.size);
            limits::BUNDLE_MEMBERS.check(self.count)?;
            limits::MEMBER_NAME_BYTES.check(name.len())?;
            self.budget.check(self.size)?;
            match lister(&member.head()) {
                Some(list) => {
                    let inner = member.read().and_then(|bytes| list(&bytes));
                    let prefix = [&name[..], b"/"].concat();
                    let added = inner.and_then(|inner| self.add(inner, &prefix, depth + 1));
                    added.within(|| format!("member {}", member.name))?;
                }
                None => self.found.push(StoredMember { name: name.into(), ..member }),
            }
        }
        Ok(())
    }
}
