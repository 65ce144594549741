//! Declarations as Rust statics.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

use crate::parse::{Body, Declaration, Field};

pub const HEADER: &str = "\
//! Generated from `schema/*.fbs` by `cargo run --example generate-schema`. Do not edit.

// Names are spelled as in the schema, which declares more than any one reader needs.
#![allow(dead_code, non_snake_case, non_upper_case_globals)]
";

pub fn module(code: &mut String, name: &str, schema: &[Declaration]) -> Result<()> {
    writeln!(code, "\npub mod {name} {{\n    use super::super::descriptor::*;")?;
    for Declaration { name, body } in schema {
        writeln!(code)?;
        match body {
            Body::Enum { storage, members } => enumeration(code, name, storage, members)?,
            Body::Union { members } => union(code, name, members)?,
            Body::Table { fields } => table(code, name, fields, schema)?,
        }
    }
    Ok(writeln!(code, "}}")?)
}

fn enumeration(
    code: &mut String,
    name: &str,
    storage: &str,
    members: &[(String, i64)],
) -> Result<()> {
    let storage = scalar(storage).with_context(|| format!("{name} is not stored as a number"))?;
    writeln!(
        code,
        "    pub static {name}: EnumDef = EnumDef {{ name: {name:?}, storage: {storage}, members: &["
    )?;
    for (position, (member, value)) in (0..).zip(members) {
        if position != *value {
            bail!("{name}.{member} must be {position}: members are looked up by position");
        }
        writeln!(code, "        {member:?},")?;
    }
    writeln!(code, "    ] }};\n    pub mod {name} {{")?;
    for (member, value) in members {
        writeln!(code, "        pub const {member}: i32 = {value};")?;
    }
    Ok(writeln!(code, "    }}")?)
}

fn union(code: &mut String, name: &str, members: &[String]) -> Result<()> {
    writeln!(code, "    pub static {name}: UnionDef = UnionDef {{ name: {name:?}, members: &[")?;
    for member in members {
        writeln!(code, "        &{member},")?;
    }
    Ok(writeln!(code, "    ] }};")?)
}

fn table(code: &mut String, name: &str, fields: &[Field], schema: &[Declaration]) -> Result<()> {
    write!(code, "    pub static {name}: TableDef = TableDef {{ name: {name:?}, fields: &[")?;
    if fields.is_empty() {
        return Ok(writeln!(code, "] }};")?);
    }
    let mut slots = String::new();
    let mut slot = 0;
    for field in fields {
        let declared = schema.iter().find(|d| d.name == field.type_name).map(|d| &d.body);
        // A union's tag takes the slot before its value.
        slot += u16::from(matches!(declared, Some(Body::Union { .. })));
        let context = || format!("{name}.{}", field.name);
        let kind = kind(field, declared).with_context(context)?;
        let default = default(field, declared).with_context(context)?;
        let (field, align) = (&field.name, field.force_align.unwrap_or(1));
        write!(
            code,
            "\n        FieldDef {{ name: {field:?}, slot: {slot}, kind: {kind}, default: {default}, align: {align} }},"
        )?;
        writeln!(slots, "        pub const {}: u16 = {slot};", field.to_uppercase())?;
        slot += 1;
    }
    Ok(writeln!(code, "\n    ] }};\n    pub mod {name} {{\n{slots}    }}")?)
}

fn kind(field: &Field, declared: Option<&Body>) -> Result<String> {
    let name = &field.type_name;
    let (single, vector, argument) = match (declared, scalar(name)) {
        (Some(Body::Enum { .. }), _) => ("Enum", "Enums", format!("&{name}")),
        (Some(Body::Union { .. }), _) => ("Union", "Unions", format!("&{name}")),
        (Some(Body::Table { .. }), _) => ("Table", "Tables", format!("&{name}")),
        (None, Some(scalar)) => ("Scalar", "Scalars", scalar),
        (None, None) if name == "string" && field.is_vector => return Ok("Kind::Strings".into()),
        (None, None) if name == "string" => return Ok("Kind::String".into()),
        (None, None) => bail!("unsupported type `{name}`"),
    };
    Ok(format!("Kind::{}({argument})", if field.is_vector { vector } else { single }))
}

fn default(field: &Field, declared: Option<&Body>) -> Result<i64> {
    Ok(match (field.default.as_deref(), declared) {
        (None | Some("false"), _) => 0,
        (Some("true"), _) => 1,
        (Some(text), Some(Body::Enum { members, .. })) => {
            members.iter().find(|(name, _)| name == text).context("unknown default")?.1
        }
        (Some(text), _) if field.type_name == "float" => text.parse::<f32>()?.to_bits().into(),
        (Some(text), _) => text.parse()?,
    })
}

fn scalar(name: &str) -> Option<String> {
    let variant = match name {
        "bool" => "Bool",
        "byte" | "int8" => "I8",
        "ubyte" | "uint8" => "U8",
        "ushort" | "uint16" => "U16",
        "int" | "int32" => "I32",
        "uint" | "uint32" => "U32",
        "long" | "int64" => "I64",
        "ulong" | "uint64" => "U64",
        "float" => "F32",
        _ => return None,
    };
    Some(format!("Scalar::{variant}"))
}
