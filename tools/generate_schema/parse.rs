//! The part of the FlatBuffers schema language that `schema/` uses.

use anyhow::{Context, Result, bail};

pub struct Declaration {
    pub name: String,
    pub body: Body,
}

pub enum Body {
    Enum { storage: String, members: Vec<(String, i64)> },
    Union { members: Vec<String> },
    Table { fields: Vec<Field> },
}

pub struct Field {
    pub name: String,
    pub type_name: String,
    pub is_vector: bool,
    pub default: Option<String>,
    pub force_align: Option<usize>,
}

pub fn schema(source: &str) -> Result<Vec<Declaration>> {
    let code: Vec<&str> = source.lines().map(|line| before(line, "//")).collect();
    let code = code.join("\n");
    let blocks = code.split('}').filter_map(|block| block.split_once('{'));
    // Statements such as `namespace` end in a semicolon and say nothing about the layout.
    blocks.map(|(head, body)| declaration(head.rsplit(';').next().unwrap_or(head), body)).collect()
}

fn declaration(head: &str, body: &str) -> Result<Declaration> {
    let words: Vec<&str> = head.split([' ', '\n', ':']).filter(|word| !word.is_empty()).collect();
    let items = |separator| body.split(separator).map(str::trim).filter(|item| !item.is_empty());
    let body = match words[..] {
        ["enum", _, storage] => Body::Enum {
            storage: storage.to_owned(),
            members: items(',').map(enum_member).collect::<Result<_>>()?,
        },
        ["union", _] => {
            Body::Union { members: items(',').map(|m| before(m, "(").into()).collect() }
        }
        ["table", _] => Body::Table { fields: items(';').map(field).collect::<Result<_>>()? },
        _ => bail!("expected an enum, a union or a table, found `{}`", head.trim()),
    };
    Ok(Declaration { name: words[1].to_owned(), body })
}

fn enum_member(item: &str) -> Result<(String, i64)> {
    let (name, value) = item.split_once('=').with_context(|| format!("`{item}` needs a value"))?;
    Ok((name.trim().to_owned(), before(value, "(").parse().with_context(|| item.to_owned())?))
}

fn field(item: &str) -> Result<Field> {
    let (name, rest) = item.split_once(':').with_context(|| format!("`{item}` needs a type"))?;
    let type_and_default = before(rest, "(");
    let type_name = before(type_and_default, "=");
    let force_align = rest.split_once("force_align:").map(|(_, value)| before(value, ")").parse());
    Ok(Field {
        name: name.trim().to_owned(),
        type_name: type_name.trim_matches(['[', ']']).to_owned(),
        is_vector: type_name.starts_with('['),
        default: type_and_default.split_once('=').map(|(_, value)| value.trim().to_owned()),
        force_align: force_align.transpose().with_context(|| item.to_owned())?,
    })
}

fn before<'a>(text: &'a str, marker: &str) -> &'a str {
    text.split_once(marker).map_or(text, |(start, _)| start).trim()
}
