//! Whether the target loads the file, whatever its operators compute.

use super::Findings;
use crate::base::Bytes;
use crate::file;
use crate::model::{SCHEMA_VERSION, StoredModel};
use crate::report::FindingKind::{Format, TooNew};
use crate::report::analysis::runtime;
use crate::report::{Site, Target};

pub fn check(model: &StoredModel, file: Option<&Bytes>, target: &Target, findings: &mut Findings) {
    let mut error = |kind, message: String| findings.error(kind, Site::default(), message);
    if model.version != SCHEMA_VERSION {
        let version = model.version;
        error(
            Format,
            format!("the schema version is {version}; runtimes load only {SCHEMA_VERSION}"),
        );
    }
    if model.subgraphs.is_empty() {
        error(Format, "there is no subgraph".to_owned());
    }
    if file.is_some_and(file::lacks_buffers) {
        error(Format, "there is no list of buffers, not even an empty one".to_owned());
    }
    if target.micro {
        if file.is_some_and(file::lacks_main_interface) {
            let message = "subgraph 0 has no list of inputs or none of outputs, not even an empty \
                           one, which crashes TFLite Micro";
            error(Format, message.to_owned());
        }
        for (feature, _) in runtime::storage_needs(model) {
            error(
                TooNew,
                format!("TFLite Micro never reads {feature}, and so computes wrong numbers"),
            );
        }
        return;
    }
    let is_too_new = |needed| target.runtime.is_some_and(|release| release < needed);
    if target.runtime.is_some() {
        for (feature, needed) in runtime::storage_needs(model).filter(|need| is_too_new(need.1)) {
            error(TooNew, format!("{feature} needs {needed}"));
        }
        for (ty, needed) in runtime::type_needs(model).into_iter().filter(|need| is_too_new(need.1))
        {
            error(TooNew, format!("a tensor of {ty} needs {needed}"));
        }
    }
}
