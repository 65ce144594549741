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
/// A bundle inside it gives way to its own members, named `outer/inner`.
pub fn members(bytes: &Bytes) -> Result<Option<Vec<StoredMember>>> {
    let members = match lister(bytes) {
        Some(list) => list(bytes)?,
        None => match c_array::models(bytes)? {
            // C source with one model stands for that model.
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

/// The last member of a name keeps it, as after unpacking. Each earlier one gains its position.
fn tell_namesakes_apart(members: &mut [StoredMember]) {
    let mut taken = FxHashSet::default();
    let mut namesakes: Vec<_> = members.iter_mut().enumerate().rev().collect();
    namesakes.retain(|(_, member)| !taken.insert(member.name.clone()));
    for (position, member) in namesakes {
        while !taken.insert(member.name.clone()) {
            member.name = [&member.name, format!(".{position}").as_bytes()].concat().into();
        }
    }
}

type Lister = fn(&Bytes) -> Result<Vec<StoredMember>>;

/// What lists the members of a file that begins with `head`.
fn lister(head: &[u8]) -> Option<Lister> {
    match head {
        _ if litertlm::begins(head) => Some(litertlm::members),
        _ if zip::begins(head) => Some(zip::members),
        _ => None,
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
