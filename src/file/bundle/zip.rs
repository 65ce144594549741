//! Zip archives: a MediaPipe bundle, or the label files that follow a model.

use rawzip::{CompressionMethod, ZipArchive};

use super::member::{Packing, StoredMember};
use crate::base::sniff::{self, Looks};
use crate::base::{ByteString, Bytes, Context, Error, Result, invalid, limits};
use crate::model::Trailer;

pub fn begins(head: &[u8]) -> bool {
    sniff::is_zip(head) && Looks::of(head) != Looks::Model
}

/// Every file in the archive, even if several have the same name. The `zip` crate would show only
/// one of those.
pub fn members(bytes: &Bytes) -> Result<Vec<StoredMember>> {
    let archive = ZipArchive::from_slice(&**bytes).map_err(damaged)?;
    let mut members = Vec::new();
    for (index, file) in archive.entries().enumerate() {
        limits::BUNDLE_MEMBERS.check(index + 1)?;
        let file = file.map_err(damaged)?;
        if file.is_dir() {
            continue;
        }
        let name = ByteString::from(file.file_path().as_bytes());
        let entry = archive.get_entry(file.wayfinder()).map_err(damaged);
        let (start, end) = entry.within(|| format!("member {name}"))?.compressed_data_range();
        let stored = bytes.slice_at(start, end - start).unwrap_or_default();
        let packing = match file.compression_method() {
            _ if file.flags().is_encrypted() => Packing::Unreadable { because: "is encrypted" },
            CompressionMethod::STORE => Packing::Plain,
            CompressionMethod::DEFLATE => Packing::Deflated { checksum: file.crc32() },
            _ => Packing::Unreadable { because: "is compressed, but not deflated" },
        };
        let size = match packing {
            Packing::Plain => stored.len() as u64,
            _ => file.uncompressed_size_hint(),
        };
        // For each file, the macOS archiver stores its attributes in a file with the same extension
        // under `__MACOSX/`. That is no model.
        let declared_model = name.ends_with(b".tflite") && !name.starts_with(b"__MACOSX/");
        members.push(StoredMember { name, size, stored, packing, declared_model });
    }
    Ok(members)
}

/// The name and the size of each file in `trailer`; none if it is not a sound zip.
pub fn attached_files(trailer: &Trailer) -> Vec<(ByteString, u64)> {
    let data = &trailer.data;
    let bytes = data.as_plain().cloned().unwrap_or_else(|| data.bytes().into_owned().into());
    members(&bytes).into_iter().flatten().map(|member| (member.name, member.size)).collect()
}

fn damaged(error: rawzip::Error) -> Error {
    invalid!("the zip archive cannot be read ({error}); is the download complete?")
}

#[test]
fn attached_files_are_listed_with_their_sizes() {
    let file = include_bytes!("../../../testdata/models/odd_label_file_appended.tflite");
    let trailer = crate::file::read(&file.to_vec().into()).unwrap().trailer.unwrap();
    assert_eq!(attached_files(&trailer), [("labels.txt".into(), 8)]);
    assert_eq!(attached_files(&Trailer { data: b"no zip".to_vec().into(), ..trailer }), []);
}
