//! Inputs and outputs, where `-` is a standard stream.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use tflir::{ByteString, Input, Model};

use crate::cli::progress::ProgressDisplay;

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn input(path: &Path) -> Result<Input> {
    Ok(if is_stream(path) { Input::stdin()? } else { Input::map(path)? })
}

/// Warns of what decoding passed over.
pub fn announced(model: Model) -> Model {
    let progress = ProgressDisplay::hidden();
    model.warnings().iter().for_each(|warning| progress.warn(warning));
    model
}

/// One of two files, for which `member` counts only if it is a bundle. Also tells whether it is.
pub fn model_or_member(path: &Path, member: Option<&OsStr>) -> Result<(Input, bool)> {
    let Some(member) = member else {
        return Ok((ModelArg { path: path.into(), member: None }.model_input()?, false));
    };
    let input = input(path)?;
    let is_bundle = input.members()?.is_some();
    Ok((if is_bundle { input.member(member.as_encoded_bytes())? } else { input }, is_bundle))
}

/// Two models, for which `member` counts only in a bundle.
pub fn two_models(
    [first, second]: [&Path; 2],
    member: Option<&OsStr>,
    decode: fn(Input) -> tflir::Result<Model>,
) -> Result<[Model; 2]> {
    let open = |path| -> Result<_> {
        let (input, is_bundle) = model_or_member(path, member)?;
        Ok((announced(decode(input)?), is_bundle))
    };
    let ((first, is_first_member), (second, is_second_member)) = (open(first)?, open(second)?);
    if member.is_some() && !is_first_member && !is_second_member {
        ProgressDisplay::hidden().warn("--member has no effect, since neither file is a bundle");
    }
    Ok([first, second])
}

/// The argument that names the model to read.
#[derive(clap::Args)]
pub struct ModelArg {
    /// The .tflite file to read, or a .task or .litertlm bundle
    #[arg(value_name = "MODEL")]
    pub path: std::path::PathBuf,
    /// The model to take from a bundle
    #[arg(long, value_name = "NAME")]
    pub member: Option<std::ffi::OsString>,
}

impl ModelArg {
    /// The member if one is named, and else the whole file, which may be a bundle.
    pub fn input(&self) -> Result<Input> {
        let whole = input(&self.path)?;
        match &self.member {
            Some(name) => Ok(whole.member(name.as_encoded_bytes())?),
            None => Ok(whole),
        }
    }

    /// The model, for a command that writes it or its text and so must know all of it.
    pub fn open(&self) -> Result<Model> {
        Ok(announced(Model::decode(self.model_input()?)?))
    }

    /// The model, for a command that only looks at it and so can skip what is too new.
    pub fn open_lenient(&self) -> Result<Model> {
        Ok(announced(Model::decode_lenient(self.model_input()?)?))
    }

    fn model_input(&self) -> Result<Input> {
        let input = self.input()?;
        let Some(members) = input.members()? else { return Ok(input) };
        let path = ByteString::from(self.path.as_os_str().as_encoded_bytes());
        let models = members.iter().filter(|member| member.is_model());
        let names: String = models.map(|member| format!("\n  {}", member.name())).collect();
        if names.is_empty() {
            bail!("{path}: the bundle holds no .tflite model");
        }
        bail!("{path}: this is a bundle; choose a model with --member NAME:{names}")
    }
}
