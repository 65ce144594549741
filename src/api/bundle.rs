//! The files inside a MediaPipe `.task` or a `.litertlm`.

use std::path::PathBuf;

use super::Input;
use crate::base::{ByteString, Result, invalid};
use crate::file::bundle::{self, Format};
use crate::file::{Container, Membership, Sources, StoredMember};

/// One file in a bundle. Its content is not read until [`Member::input`] is called.
#[derive(Clone, Debug)]
pub struct Member {
    file: StoredMember,
    /// What errors call it: `bundle:member`.
    label: PathBuf,
    sources: Sources,
}

impl Member {
    /// The name that [`Input::member`] takes. In a nested bundle it is `outer/inner`.
    pub fn name(&self) -> &ByteString {
        &self.file.name
    }

    /// The size of the content in bytes.
    pub fn size(&self) -> u64 {
        self.file.size
    }

    /// Whether it is a `.tflite` model, by its first bytes or by what the bundle calls it.
    pub fn is_model(&self) -> bool {
        self.file.is_model()
    }

    /// The content: read in place if it is stored, and unpacked into memory if it is deflated.
    pub fn input(&self) -> Result<Input> {
        let bytes = self.file.read().map_err(|error| error.in_file(&self.label))?;
        Ok(Input {
            bytes,
            name: Some(self.label.clone()),
            path: None,
            sources: self.sources.clone(),
        })
    }
}

impl Input {
    /// The files in a MediaPipe `.task` or a `.litertlm`, or `None` if this is no bundle.
    ///
    /// C source counts as a bundle if it holds several models.
    ///
    /// ```no_run
    /// let bundle = tflir::Input::map("face_landmarker.task")?;
    /// for member in bundle.members()?.iter().flatten().filter(|member| member.is_model()) {
    ///     let model = tflir::Model::decode(member.input()?)?;
    ///     println!("{} takes {} bytes", member.name(), model.to_bytes()?.len());
    /// }
    /// # Ok::<(), tflir::Error>(())
    /// ```
    pub fn members(&self) -> Result<Option<Vec<Member>>> {
        let Some(listing) = self.blame(bundle::list(&self.bytes))? else { return Ok(None) };
        let prefix = self.name.as_ref().map(|name| format!("{}:", name.display()));
        let is_writable = Format::of(&self.bytes).is_some();
        let member = |file: StoredMember| {
            let label = format!("{}{}", prefix.as_deref().unwrap_or_default(), file.name).into();
            let mut sources = self.sources.clone();
            sources.identify(Container::Bundle);
            sources.member = is_writable.then(|| Membership {
                bundle: self.bytes.clone(),
                name: file.name.clone(),
                packed: listing.packed.clone(),
            });
            Member { file, label, sources }
        };
        Ok(Some(listing.members.into_iter().map(member).collect()))
    }

    /// The content of the member with this name. If there is none, the error lists the models.
    pub fn member(&self, name: impl AsRef<[u8]>) -> Result<Self> {
        let name = ByteString::from(name.as_ref());
        let Some(members) = self.members()? else {
            return self.blame(Err(invalid!("it is not a bundle, so it has no member {name}")));
        };
        if let Some(member) = members.iter().find(|member| *member.name() == name) {
            return member.input();
        }
        let models = members.iter().filter(|member| member.is_model());
        let models: Vec<_> = models.map(|member| member.name().to_string()).collect();
        self.blame(Err(match models.join(", ").as_str() {
            "" => invalid!("the bundle has no member {name}, and holds no model"),
            models => invalid!("the bundle has no member {name}; its models are {models}"),
        }))
    }
}
