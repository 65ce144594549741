//! Each model in a file, for the commands that go through a whole bundle.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use tflir::{ByteString, Input, Member, Model};

use crate::cli::files;

/// A model that has yet to be decoded.
pub struct ModelSource {
    pub file: ByteString,
    content: ModelOrigin,
}

enum ModelOrigin {
    Whole(Input),
    Member(Member),
    Named(ByteString, Input),
}

impl ModelSource {
    /// The file itself, the member `only` of a bundle, or else all the models in a bundle.
    pub fn all_in(path: &Path, only: Option<&OsStr>) -> Result<Vec<Self>> {
        let source = |content| Self { file: name(path), content };
        let input = files::input(path)?;
        if let Some(member) = only.map(OsStr::as_encoded_bytes) {
            return Ok(vec![source(ModelOrigin::Named(member.into(), input.member(member)?))]);
        }
        let Some(mut members) = input.members()? else {
            return Ok(vec![source(ModelOrigin::Whole(input))]);
        };
        members.retain(Member::is_model);
        if members.is_empty() {
            bail!("{}: the bundle holds no .tflite model", name(path));
        }
        Ok(members.into_iter().map(ModelOrigin::Member).map(source).collect())
    }

    pub fn member(&self) -> Option<&ByteString> {
        match &self.content {
            ModelOrigin::Whole(_) => None,
            ModelOrigin::Member(member) => Some(member.name()),
            ModelOrigin::Named(name, _) => Some(name),
        }
    }

    pub fn decode(&self) -> tflir::Result<Model> {
        match &self.content {
            ModelOrigin::Whole(input) | ModelOrigin::Named(_, input) => {
                Model::decode_lenient(input.clone())
            }
            ModelOrigin::Member(member) => Model::decode_lenient(member.input()?),
        }
    }
}

pub fn name(path: &Path) -> ByteString {
    if files::is_stream(path) {
        "<stdin>".into()
    } else {
        path.as_os_str().as_encoded_bytes().into()
    }
}

/// `file` or `file:member`, as errors have it.
pub fn label(file: &ByteString, member: Option<&ByteString>) -> String {
    member.map_or_else(|| file.to_string(), |member| format!("{file}:{member}"))
}
