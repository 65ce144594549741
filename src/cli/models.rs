//! Each model in a file, for the commands that go through a whole bundle.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use tflir::{ByteString, Input, Member, Model};

use crate::files;

/// A model that has yet to be decoded.
pub struct Source {
    pub file: ByteString,
    content: Content,
}

enum Content {
    Whole(Input),
    Member(Member),
    Named(ByteString, Input),
}

impl Source {
    /// The file itself, the member `only` of a bundle, or else all the models in a bundle.
    pub fn all_in(path: &Path, only: Option<&OsStr>) -> Result<Vec<Self>> {
        let source = |content| Self { file: name(path), content };
        let input = files::input(path)?;
        if let Some(member) = only.map(OsStr::as_encoded_bytes) {
            return Ok(vec![source(Content::Named(member.into(), input.member(member)?))]);
        }
        let Some(mut members) = input.members()? else {
            return Ok(vec![source(Content::Whole(input))]);
        };
        members.retain(Member::is_model);
        if members.is_empty() {
            bail!("{}: the bundle holds no .tflite model", name(path));
        }
        Ok(members.into_iter().map(Content::Member).map(source).collect())
    }

    pub fn member(&self) -> Option<&ByteString> {
        match &self.content {
            Content::Whole(_) => None,
            Content::Member(member) => Some(member.name()),
            Content::Named(name, _) => Some(name),
        }
    }

    pub fn decode(&self) -> tflir::Result<Model> {
        match &self.content {
            Content::Whole(input) | Content::Named(_, input) => {
                Model::decode_lenient(input.clone())
            }
            Content::Member(member) => Model::decode_lenient(member.input()?),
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
