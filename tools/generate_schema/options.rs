//! The tables of builtin options, and the enums in them, as Rust types.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, bail};

use crate::parse::{Body, Declaration, Field};

const HEADER: &str = "\
//! Generated from `schema/model.fbs` by `cargo run --example generate-schema`. Do not edit.

// The schema declares more than the rules read.
#![allow(dead_code)]

use super::field::{ElementType, List, enums, tables};
use crate::base::Bytes;
";

pub fn module(schema: &[Declaration]) -> Result<String> {
    let find = |name: &str| schema.iter().find(|it| it.name == name).map(|it| &it.body);
    let members =
        ["BuiltinOptions", "BuiltinOptions2"].into_iter().flat_map(|union| match find(union) {
            Some(Body::Union { members }) => &members[..],
            _ => &[],
        });
    let (mut code, mut enums) = (format!("{HEADER}\ntables! {{\n"), BTreeSet::new());
    for table in members {
        let Some(Body::Table { fields }) = find(table) else { bail!("{table} is no table") };
        let mut typed = Vec::new();
        // The fields of an options table take the slots in order, since none is a union.
        for (slot, field) in fields.iter().enumerate() {
            let ty = rust_type(field, find(&field.type_name))?;
            if ty == field.type_name && ty != "bool" {
                enums.insert(ty.clone());
            }
            let name = if field.name == "type" { "r#type" } else { &field.name };
            typed.push(format!("{slot} {name}: {ty}"));
        }
        if !typed.is_empty() {
            writeln!(code, "    {table} {{ {} }}", typed.join(", "))?;
        }
    }
    code += "}\n\nenums! {\n";
    for name in enums {
        let Some(Body::Enum { members, .. }) = find(&name) else { continue };
        let variants =
            members.iter().map(|(member, value)| format!("{} = {value}", camel_case(member)));
        writeln!(code, "    {name} {{ {} }}", Vec::from_iter(variants).join(", "))?;
    }
    Ok(code + "}\n")
}

fn rust_type(field: &Field, declared: Option<&Body>) -> Result<String> {
    let ty = match (&field.type_name[..], field.is_vector, declared) {
        (_, _, Some(Body::Table { .. } | Body::Union { .. })) | ("string", true, _) => {
            bail!("the option {} is no number, text or list of numbers", field.name)
        }
        ("string", false, _) | ("ubyte", true, _) => "Option<Bytes>",
        ("float", true, _) => "List<f32>",
        (_, true, _) => "List<i64>",
        ("TensorType", ..) => "ElementType",
        (name, _, Some(Body::Enum { .. })) | (name @ "bool", ..) => name,
        ("float", ..) => "f32",
        _ => "i64",
    };
    Ok(ty.to_owned())
}

fn camel_case(member: &str) -> String {
    let capitalized = |word: &str| word[..1].to_owned() + &word[1..].to_lowercase();
    member.split('_').map(capitalized).collect()
}
