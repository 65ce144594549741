//! Whether MediaPipe takes the bundle that a model is a member of.

use std::path::Path;

use crate::file::Sources;
use crate::report::{CheckOptions, Finding, FindingKind, Severity, Site};

/// MediaPipe reads all members in place, and opens no bundle in which that fails for one.
pub fn check(sources: &Sources, options: &CheckOptions) -> Option<Finding> {
    let packed = sources.member.as_ref()?.packed.as_ref()?;
    // A plain archive is meant to be unpacked, and firmware holds no bundle.
    let extension = sources.paths().next().and_then(Path::extension);
    let is_archive = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    if is_archive || options.target.micro || options.allow.contains(&FindingKind::Bundle) {
        return None;
    }
    Some(Finding {
        severity: Severity::Error,
        kind: FindingKind::Bundle,
        site: Site::default(),
        message: format!(
            "MediaPipe refuses the bundle, since its member {packed} is compressed or encrypted; \
             `tflir convert` to a .task stores each member"
        ),
    })
}
