//! Zip archives: a MediaPipe bundle, or the label files that follow a model.

use std::io::Cursor;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::member::{Member, Packing};
use crate::base::sniff::Looks;
use crate::base::{ByteString, Bytes, Error, Result, invalid, limits};
use crate::model::Trailer;

/// MediaPipe aligns each member with zeros before its header, the first one too.
pub fn begins(head: &[u8]) -> bool {
    let padding = head.iter().take(16).take_while(|&&byte| byte == 0).count();
    head[padding..].starts_with(b"PK\x03\x04") && Looks::of(head) != Looks::Model
}

pub fn members(bytes: &Bytes) -> Result<Vec<Member>> {
    let mut archive = ZipArchive::new(Cursor::new(&**bytes)).map_err(damaged)?;
    limits::BUNDLE_MEMBERS.check(archive.len())?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        if file.is_dir() {
            continue;
        }
        let name = ByteString::from(file.name_raw());
        let stored = file.data_start().and_then(|at| bytes.slice_at(at, file.compressed_size()));
        let stored =
            stored.ok_or_else(|| invalid!("member {name} ends past the end of the file"))?;
        let (packing, size) = match file.compression() {
            _ if file.encrypted() => (Packing::Unreadable { because: "is encrypted" }, file.size()),
            CompressionMethod::STORE => (Packing::Plain, stored.len() as u64),
            CompressionMethod::DEFLATE => {
                (Packing::Deflated { checksum: file.crc32() }, file.size())
            }
            _ => (Packing::Unreadable { because: "is compressed, but not deflated" }, file.size()),
        };
        // The macOS archiver adds a namesake for the attributes of each file.
        let declared_model = name.ends_with(b".tflite") && !name.starts_with(b"__MACOSX/");
        members.push(Member { name, size, stored, packing, declared_model });
    }
    Ok(members)
}

/// The name and the size of each file in `trailer`; none if it is not a sound zip.
pub fn attached_files(trailer: &Trailer) -> Vec<(ByteString, u64)> {
    let data = &trailer.data;
    let bytes = data.as_plain().cloned().unwrap_or_else(|| data.bytes().into_owned().into());
    members(&bytes).into_iter().flatten().map(|member| (member.name, member.size)).collect()
}

fn damaged(error: ZipError) -> Error {
    invalid!("the zip archive cannot be read ({error}); is the download complete?")
}

#[test]
fn attached_files_are_listed_with_their_sizes() {
    let file = include_bytes!("../../testdata/models/odd_label_file_appended.tflite");
    let trailer = crate::file::read(&file.to_vec().into()).unwrap().trailer.unwrap();
    assert_eq!(attached_files(&trailer), [("labels.txt".into(), 8)]);
    assert_eq!(attached_files(&Trailer { data: b"no zip".to_vec().into(), ..trailer }), []);
}
