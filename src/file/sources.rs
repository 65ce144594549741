//! The files that something was read from, so that no output destroys one of them.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{ByteString, Bytes, Result, invalid};

/// What holds a whole model. A source may be replaced only by a container of its own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Model,
    Bundle,
    Text,
}

/// Goes along with a model through import, edits and export.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The file that held the model comes first.
    files: Vec<SourceFile>,
    /// The bundle that the model was taken from, and can be written back into.
    pub member: Option<Membership>,
}

#[derive(Clone, Debug)]
pub struct Membership {
    pub bundle: Bytes,
    pub name: ByteString,
    /// A member of the same bundle that cannot be read in place, if there is one.
    pub packed: Option<ByteString>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SourceFile {
    /// With every symbolic link followed. It also finds a file that has been saved anew since.
    path: PathBuf,
    /// This finds the file under the name of a hard link.
    identity: Option<Identity>,
    container: Option<Container>,
}

/// The device and the inode. The time tells a file from a later one that was given its inode.
type Identity = (u64, u64, Option<SystemTime>);

impl Sources {
    /// The regular file at `path`. Anything else, such as a pipe, cannot be lost.
    pub fn of(path: &Path) -> Self {
        Self { files: SourceFile::at(path).into_iter().collect(), member: None }
    }

    /// Says what the files have turned out to hold, unless that is known already.
    pub fn identify(&mut self, container: Container) {
        for file in &mut self.files {
            file.container.get_or_insert(container);
        }
    }

    /// Adds a file of weights that a model or a text refers to by its name. It stays whole if only
    /// a hard link to it is replaced, as the original of a sidecar may be.
    pub fn add_linked(&mut self, path: &Path) {
        self.files.extend(SourceFile::at(path).map(|file| SourceFile { identity: None, ..file }));
    }

    /// Adds the sources of a second input.
    pub fn merge(&mut self, other: &Self) {
        let new = other.files.iter().filter(|file| !self.files.contains(file));
        self.files.extend(new.cloned().collect::<Vec<_>>());
    }

    /// The sources of one model that is made of two. If either is a member, it takes that place.
    pub fn joined(&self, second: &Self) -> Self {
        let takes_second = self.member.is_none() && second.member.is_some();
        let (mut joined, other) =
            if takes_second { (second.clone(), self) } else { (self.clone(), second) };
        joined.merge(other);
        joined
    }

    /// The sources of something that holds less than the model, and so may replace none of them.
    pub fn for_extract(&self) -> Self {
        let files = self.files.iter().map(|file| SourceFile { container: None, ..file.clone() });
        Self { files: files.collect(), member: None }
    }

    /// The folder of the file that held the model.
    pub fn folder(&self) -> Option<&Path> {
        self.files.first()?.path.parent()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// Whether `output` is the file that the model was taken from, by any name.
    pub fn is_own(&self, output: &Path) -> bool {
        let own = self.files.first().zip(SourceFile::at(output));
        own.is_some_and(|(own, output)| own.is(&output))
    }

    /// Fails if `output` is one of the files.
    pub fn protect(&self, output: &Path) -> Result<()> {
        refuse(self.files_at(output).next(), output)
    }

    /// Fails if `output` is one of the files, unless that is itself such a `container`.
    pub fn protect_from(&self, container: Container, output: &Path) -> Result<()> {
        refuse(self.files_at(output).find(|file| file.container != Some(container)), output)
    }

    fn files_at(&self, path: &Path) -> impl Iterator<Item = &SourceFile> + use<'_> {
        let target = SourceFile::at(path);
        self.files.iter().filter(move |file| target.as_ref().is_some_and(|other| file.is(other)))
    }
}

impl SourceFile {
    fn at(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(Metadata::is_file)?;
        let path = fs::canonicalize(path).ok()?;
        Some(Self { path, identity: identity(&metadata), container: None })
    }

    fn is(&self, other: &Self) -> bool {
        self.path == other.path || (self.identity.is_some() && self.identity == other.identity)
    }
}

fn refuse(victim: Option<&SourceFile>, output: &Path) -> Result<()> {
    let Some(victim) = victim else { return Ok(()) };
    let name = Path::new(victim.path.file_name().unwrap_or_default()).display();
    Err(invalid!("the output would replace the input {name}; write it elsewhere").in_file(output))
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;

    Some((file.dev(), file.ino(), file.modified().ok()))
}

#[cfg(not(unix))]
fn identity(_file: &Metadata) -> Option<Identity> {
    None
}
