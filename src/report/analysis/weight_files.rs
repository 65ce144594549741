//! Whether the files of a model's external weights stand beside it.

use crate::file::{Sources, external};
use crate::model::StoredModel;
use crate::report::{CheckOptions, Finding, FindingKind, Severity, Site};

/// It is no error, since an application can also hand the weights to the runtime itself.
pub fn check(model: &StoredModel, sources: &Sources, options: &CheckOptions) -> Option<Finding> {
    // A bundle has sections for them, and Micro has an error of its own.
    if sources.member.is_some() || options.target.micro {
        return None;
    }
    let name = external::first_missing(model, sources.folder()?)?.abridged();
    options.weigh(Finding {
        severity: Severity::Warning,
        kind: FindingKind::Reference,
        site: Site::default(),
        message: format!("its file of weights \"{name}\" is not in the folder of the model"),
    })
}
