//! The text of the header and of the source. Both are C++14, and without the kernels also C11.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::Kernels;
use crate::base::{ByteString, Result, invalid, limits};

pub const BANNER: &str =
    "// Written by `tflir embed`. Run that again instead of editing this file.";
/// What the schema asks of buffers. They are aligned only if the start of the model is.
const ALIGNMENT: usize = 16;
const BYTES_PER_LINE: usize = 16;

pub struct Code<'a> {
    /// What every identifier starts with.
    name: &'a str,
    file: &'a [u8],
    kernels: &'a Kernels,
}

impl<'a> Code<'a> {
    pub fn new(name: &'a str, file: &'a [u8], kernels: &'a Kernels) -> Result<Self> {
        let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
        if !is_identifier {
            return Err(invalid!(
                "the name \"{name}\" must be a letter and then letters, digits or underscores"
            ));
        }
        limits::FLATBUFFER_BYTES.check(file.len())?;
        Ok(Self { name, file, kernels })
    }

    /// The header and the source as one text, for an output beside which no header can stand.
    pub fn write_whole(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_header(out)?;
        self.write_array(out)
    }

    pub fn write_source(&self, out: &mut impl Write, header: &str) -> io::Result<()> {
        writeln!(out, "{BANNER}\n\n#include \"{header}\"")?;
        self.write_array(out)
    }

    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        let name = self.name;
        let guard = format!("{}_TFLITE_H_", name.to_ascii_uppercase());
        let declare_arena = |bytes| {
            format!(
                "
// Enough for the reference kernels, on a 32-bit or a 64-bit processor. A vendor's kernels, and
// your own, can need more.
constexpr unsigned int {name}_arena_bytes = {bytes};
"
            )
        };
        write!(
            out,
            r#"{BANNER}

#ifndef {guard}
#define {guard}

#ifdef __cplusplus
extern "C" {{
#endif

// The model, for tflite::GetModel.
extern const unsigned char {name}_tflite[];
extern const unsigned int {name}_tflite_len;

#ifdef __cplusplus
}}

constexpr unsigned int {name}_op_count = {count};
{arena}
// Unless this is 0, the interpreter needs what this call returns:
//
//   tflite::MicroResourceVariables::Create(allocator, {name}_resource_variable_count)
constexpr int {name}_resource_variable_count = {variables};

// Registers the model's ops, and returns kTfLiteOk or the first failure:
//
//   static tflite::MicroMutableOpResolver<{name}_op_count> resolver;
//   TF_LITE_ENSURE_STATUS({name}_register_ops(resolver));
"#,
            // C++ has no arrays of length 0, which the resolver would need.
            count = self.kernels.count().max(1),
            variables = self.kernels.variables,
            arena = self.kernels.arena_bytes.map(declare_arena).unwrap_or_default(),
        )?;
        let Kernels { custom, missing, .. } = self.kernels;
        write_list(out, "The count leaves room for your own kernels for these custom ops", custom)?;
        write_list(out, "TFLite Micro has no kernels for these ops", missing)?;
        self.write_registration(out)?;
        writeln!(out, "#endif\n\n#endif  // {guard}")
    }

    /// A template, so that it takes a resolver of any size and needs no header of TFLite Micro.
    fn write_registration(&self, out: &mut impl Write) -> io::Result<()> {
        let start = format!("template <typename Resolver>\nauto {}_register_ops", self.name);
        let mut methods = self.kernels.methods.iter();
        let Some(first) = methods.next() else {
            let status = "decltype(resolver.AddCustom(nullptr, nullptr))";
            return writeln!(out, "{start}(Resolver& resolver) {{\n  return {status}{{}};\n}}");
        };
        writeln!(out, "{start}(Resolver& resolver) {{\n  auto status = resolver.{first}();")?;
        for method in methods {
            writeln!(out, "  if (status == 0) status = resolver.{method}();")?;
        }
        writeln!(out, "  return status;\n}}")
    }

    fn write_array(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { name, file, .. } = self;
        writeln!(out, "\n#ifndef __cplusplus\n#include <stdalign.h>\n#endif\n")?;
        writeln!(out, "alignas({ALIGNMENT}) const unsigned char {name}_tflite[] = {{")?;
        let mut line = Vec::new();
        for bytes in file.chunks(BYTES_PER_LINE) {
            line.clear();
            line.push(b' ');
            for &byte in bytes {
                let digits = const_hex::const_encode::<1, true>(&[byte]);
                line.push(b' ');
                line.extend_from_slice(digits.as_str().as_bytes());
                line.push(b',');
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
        writeln!(out, "}};\nconst unsigned int {name}_tflite_len = {};", file.len())
    }
}

/// Each name is escaped and quoted, so that none can end the comment or continue its line.
fn write_list(out: &mut impl Write, title: &str, names: &BTreeSet<ByteString>) -> io::Result<()> {
    if !names.is_empty() {
        writeln!(out, "//\n// {title}:")?;
    }
    names.iter().try_for_each(|name| writeln!(out, "//   {:?}", name.abridged()))
}
