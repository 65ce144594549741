//! Writes a bundle with some members replaced or added. The others keep their bytes.

use std::collections::BTreeMap;

use super::new_member::{Edits, NewMember};
use super::{Format, list, litertlm, task};
use crate::base::output::Output;
use crate::base::{ByteString, Bytes, Result, invalid, limits};
use crate::file::member::StoredMember;

/// Where a member stands, or is to be added.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The positions of the nested bundles that it is in, and then its own unless it is new.
    route: Vec<usize>,
    /// The format of the innermost bundle, and the member's name in that.
    pub format: Format,
    pub name: ByteString,
    pub old: Option<StoredMember>,
}

impl Slot {
    /// `name` is as [`list`] gives it, or else that of a nested bundle or of a new member.
    pub fn find(bundle: &Bytes, name: &[u8]) -> Result<Self> {
        let mut slot = Self::descend(bundle.clone(), name)?;
        if slot.old.is_none() {
            // Each namesake but the last is listed under a name that no entry has.
            let mut members = list(bundle)?.into_iter().flat_map(|listing| listing.members);
            slot.old = members.find(|member| *member.name == *name);
            slot.route = slot.old.as_ref().map_or(slot.route, |old| old.route.clone());
        }
        Ok(slot)
    }

    fn descend(mut bundle: Bytes, mut name: &[u8]) -> Result<Self> {
        let mut route = Vec::new();
        loop {
            limits::BUNDLE_DEPTH.check(route.len() + 1)?;
            let format = Format::of(&bundle).ok_or_else(|| invalid!("it is not a bundle"))?;
            let members = format.members(&bundle)?;
            let old = members.iter().rfind(|member| *member.name == *name).cloned();
            let nested = members.iter().rev().find_map(|member| {
                let rest = name.strip_prefix(&*member.name)?.strip_prefix(b"/")?;
                Format::of(&member.head()).map(|_| (member, rest))
            });
            let Some((nested, rest)) = nested.filter(|_| old.is_none()) else {
                route.extend(old.iter().flat_map(|old| &old.route));
                return Ok(Self { route, format, name: name.into(), old });
            };
            route.extend(&nested.route);
            (bundle, name) = (nested.read()?, rest);
        }
    }

    /// Whether both are the same member, or one is a bundle that holds the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let holds = |outer: &Self, inner: &Self| {
            outer.old.is_some() && inner.route.starts_with(&outer.route)
        };
        holds(self, other)
            || holds(other, self)
            || (&self.route, &self.name) == (&other.route, &other.name)
    }
}

type Change<'a> = (&'a Slot, NewMember<'a>);

/// No two of the `changes` may overlap.
pub fn write(bundle: &Bytes, changes: &[Change<'_>], out: &mut Output<'_>) -> Result<()> {
    write_nested(bundle, changes, 0, out)
}

/// `old` is the bundle that the first `depth` positions of each route lead to.
fn write_nested(
    old: &Bytes,
    changes: &[Change<'_>],
    depth: usize,
    out: &mut Output<'_>,
) -> Result<()> {
    let format = Format::of(old).ok_or_else(|| invalid!("it is not a bundle"))?;
    let (mut edits, mut inner) = (Edits::default(), BTreeMap::<usize, Vec<_>>::new());
    for &(slot, member) in changes {
        match slot.route[depth..] {
            [] => edits.added.push((&slot.name, member)),
            [position] if slot.old.is_some() => _ = edits.replaced.insert(position, member),
            [position, ..] => inner.entry(position).or_default().push((slot, member)),
        }
    }
    let mut nested = Vec::new();
    for member in format.members(old)? {
        if let Some((position, changes)) = inner.remove_entry(&member.route[0]) {
            let bundle = member.read()?;
            nested.push((position, move |out: &mut Output<'_>| {
                write_nested(&bundle, &changes, depth + 1, out)
            }));
        }
    }
    for (position, content) in &nested {
        edits.replaced.insert(*position, NewMember { content, kind: None });
    }
    match format {
        Format::Task => task::write(old, &edits, out),
        Format::LiteRtLm => litertlm::write(old, &edits, out),
    }
}
