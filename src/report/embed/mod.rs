//! A model as source code for firmware: its bytes, and the kernels that TFLite Micro needs for it.

mod code;
mod kernels;

use std::io::Write;
use std::path::Path;

pub use code::Code;
pub use kernels::{Kernels, refusals};

use crate::base::output::{self, Output};
use crate::base::sniff::without_bom;
use crate::base::{Bytes, Result, invalid};
use crate::file::Sources;

const SOURCE_EXTENSIONS: [&str; 4] = ["cc", "cpp", "cxx", "c"];

/// The name of a source file without its extension, as an identifier.
pub fn name_for(source: &Path) -> String {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    // Names with two underscores in a row, or one at the start, belong to the compiler.
    let words = stem.split(|character: char| !character.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    match name.chars().next() {
        None => "model".to_owned(),
        Some(first) if first.is_ascii_digit() => format!("model_{name}"),
        Some(_) => name,
    }
}

/// Writes the source to `path` and the header beside it. Neither is replaced until both are written.
pub fn write_files(code: &Code<'_>, path: &Path, sources: &Sources) -> Result<()> {
    // A pipe or a device can have no header beside it, so it gets both texts.
    if path.exists() && !path.is_dir() && !output::is_file(path) {
        return Output::to_file(path, |out| Ok(code.write_whole(out)?));
    }
    let header = path.with_extension("h");
    let include = include_name(path, &header).map_err(|error| error.in_file(path))?;
    if is_foreign(path, code::BANNER)? {
        sources.protect(path)?;
        let error = invalid!(
            "`tflir embed` did not write this file, so it may hold other code; move it away, or \
             choose another name"
        );
        return Err(error.in_file(path));
    }
    sources.protect(&header)?;
    if is_foreign(&header, code::BANNER)? {
        let error = invalid!(
            "the header needs this name, but `tflir embed` did not write the file; move it away, \
             or give the source another name"
        );
        return Err(error.in_file(header));
    }
    Output::to_file(path, |source| {
        code.write_source(source, include)?;
        source.flush()?;
        Output::to_file(&header, |out| Ok(code.write_header(out)?))
    })
}

/// Whether the file at `path` holds anything but the work of the command that writes `banner`.
pub fn is_foreign(path: &Path, banner: &str) -> Result<bool> {
    let text = if path.is_file() { Bytes::open(path)? } else { Bytes::default() };
    Ok(!text.is_empty() && !without_bom(&text).starts_with(banner.as_bytes()))
}

/// The name of `header` in the `#include` line of `source`.
fn include_name<'a>(source: &Path, header: &'a Path) -> Result<&'a str> {
    let extension = source.extension().unwrap_or_default();
    if !SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Err(invalid!("the name of the source must end in .cc, .cpp, .cxx or .c"));
    }
    // The language has no escapes for the name of a header.
    let is_plain = |name: &&str| !name.contains(|c: char| c.is_control() || "\"\\?".contains(c));
    let name = header.file_name().and_then(|name| name.to_str()).filter(is_plain);
    name.ok_or_else(|| invalid!("an #include cannot spell this name; choose a plainer one"))
}

#[test]
fn any_file_name_gives_an_identifier() {
    for (file, name) in
        [("a/kws-v2.1.cc", "kws_v2_1"), ("_8 bit.cc", "model_8_bit"), ("é.c", "model")]
    {
        assert_eq!(name_for(Path::new(file)), name);
    }
}
