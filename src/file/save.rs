//! Puts a model at a path: alone, or in the bundle that it came from.

use std::path::Path;

use super::bundle::{self, Format, NewMember, Slot};
use super::sources::{Container, Membership, Sources};
use crate::base::output::{self, Content, Output, Progress};
use crate::base::{Bytes, Context, Result, invalid};

/// Writes the file that `model` gives. `progress` is for a bundle: a model reports its own.
pub fn save(
    path: &Path,
    sources: &Sources,
    progress: &Progress,
    model: impl Fn(&mut Output<'_>, &Progress) -> Result<()>,
) -> Result<()> {
    if let (Some(member), Some(_)) = (&sources.member, Format::of_name(path)) {
        let content = |out: &mut Output<'_>| model(out, &Progress::default());
        return save_bundle(path, sources, member, progress, &content).in_file(path);
    }
    sources.protect_from(Container::Model, path)?;
    refuse_place_of_bundle(path, sources).in_file(path)?;
    Output::to_file(path, |out| model(out, progress))
}

fn save_bundle(
    path: &Path,
    sources: &Sources,
    member: &Membership,
    progress: &Progress,
    content: Content<'_>,
) -> Result<()> {
    // Another member may have been saved into the same file since this one was read.
    let bundle = if sources.is_own(path) {
        Bytes::open(path)?
    } else {
        sources.protect(path)?;
        member.bundle.clone()
    };
    if Format::of(&bundle) != Format::of_name(path) {
        return Err(invalid!(
            "the name promises another kind of bundle than the one that holds {}",
            member.name
        ));
    }
    let slot = Slot::find(&bundle, &member.name)?;
    if slot.old.is_none() {
        return Err(invalid!("the bundle has no member {}", member.name));
    }
    Output::to_file(path, |out| {
        out.expect(bundle.len() as u64, progress);
        bundle::write(&bundle, &[(&slot, NewMember { content, kind: None })], out)
    })
}

fn refuse_place_of_bundle(path: &Path, sources: &Sources) -> Result<()> {
    let is_bundle = |old: Bytes| Format::of(&old).is_some();
    if output::is_file(path) && Bytes::open(path).is_ok_and(is_bundle) {
        return Err(invalid!("one model would replace this whole bundle; write it elsewhere"));
    }
    // Some models for MediaPipe are published alone under the name of a bundle.
    let promised = Format::of_name(path);
    if promised.is_some() && !sources.paths().any(|source| Format::of_name(source) == promised) {
        return Err(invalid!("the name promises a bundle, but the model is no member of one"));
    }
    Ok(())
}
