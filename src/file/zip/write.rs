//! Streams an archive. Every file is stored, since runtimes read them in place.

use std::io::Write;

use rawzip::extra_fields::ExtraFieldId;
use rawzip::path::{EntryPath, ZipFilePath};
use rawzip::{Crc32Option, ErrorKind, Header, ZipArchiveWriter};

use super::read::{Archive, Entry};
use crate::base::output::{Content, Output};
use crate::base::{Context, Error, Result, invalid};

/// Each file starts at a multiple of this, so that the buffers of a model in it stay aligned.
const ALIGNMENT: u16 = 64;
/// What stands before a file besides its name and the padding: the fixed part of its header, and
/// the id, the length and the first number of the extra field that holds the padding.
const HEADER_SIZE: u64 = 30 + 6;

pub struct Writer<W>(ZipArchiveWriter<W>);

impl<W: Write> Writer<W> {
    /// Starts an archive with the prefix and the comment of `old`, and none of its entries.
    pub fn succeeding(old: &Archive, mut out: W) -> Result<Self> {
        out.write_all(&old.prefix)?;
        let mut archive =
            ZipArchiveWriter::builder().with_offset(old.prefix.len() as u64).build(out);
        archive.set_comment(old.comment.clone());
        Ok(Self(archive))
    }

    pub fn copy(&mut self, old: &Entry) -> Result<()> {
        let name = &old.member.name;
        if old.is_folder {
            let folder = self.0.new_dir(path(name)).unix_permissions(old.mode);
            return folder.create().map(drop).map_err(failed);
        }
        // With its old checksum, a file that was damaged is still known to be.
        let checksum = Crc32Option::Custom(old.checksum);
        let content = |out: &mut Output<'_>| old.member.write_to(out);
        self.file(name, Some(old), checksum, &content).within(|| format!("member {name}"))
    }

    pub fn replace(&mut self, old: &Entry, content: Content<'_>) -> Result<()> {
        self.file(&old.member.name, Some(old), Crc32Option::Calculate, content)
    }

    pub fn add(&mut self, name: &[u8], content: Content<'_>) -> Result<()> {
        self.file(name, None, Crc32Option::Calculate, content)
    }

    pub fn finish(self) -> Result<W> {
        self.0.finish().map_err(failed)
    }

    fn file(
        &mut self,
        name: &[u8],
        old: Option<&Entry>,
        checksum: Crc32Option,
        content: Content<'_>,
    ) -> Result<()> {
        let earliest = self.0.stream_offset() + HEADER_SIZE + name.len() as u64;
        let gap = earliest.next_multiple_of(ALIGNMENT.into()) - earliest;
        let padding = [&ALIGNMENT.to_le_bytes()[..], &vec![0; gap as usize]].concat();
        let mut file = (self.0.new_file(path(name)).crc32(checksum))
            .extra_field(ExtraFieldId::ANDROID_ZIP_ALIGNMENT, &padding, Header::LOCAL)
            .map_err(failed)?;
        if let Some(old) = old {
            file = file.unix_permissions(old.mode);
        }
        if let Some(time) = old.and_then(|old| old.modified) {
            file = file.last_modified(time);
        }
        let (mut entry, config) = file.start().map_err(failed)?;
        let mut data = config.wrap(&mut entry);
        Output::to_writer(&mut data, content)?;
        let (_, descriptor) = data.finish().map_err(failed)?;
        entry.finish(descriptor).map(drop).map_err(failed)
    }
}

/// Only a conformant path is marked as UTF-8, but making it conform must not change the name.
fn path(name: &[u8]) -> EntryPath<'_> {
    match str::from_utf8(name) {
        Ok(text) if ZipFilePath::from_str(text).as_str() == text => EntryPath::conformant(text),
        _ => EntryPath::verbatim(name),
    }
}

fn failed(error: rawzip::Error) -> Error {
    match error.into_kind() {
        ErrorKind::IO(error) => error.into(),
        other => invalid!("the zip archive cannot be written ({other})"),
    }
}
