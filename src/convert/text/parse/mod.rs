//! Text as IR: first into operations with named values, then into functions.

mod annotation;
mod ast;
mod attribute;
mod block;
mod body;
mod declaration;
mod elements;
mod foreign;
mod function;
mod heading;
mod location;
mod module;
mod number;
mod operation;
mod parser;
mod port_names;
mod quantized;
mod remarks;
mod scope;
mod signatures;
mod source;
mod syntax;
mod types;

use std::path::Path;

use ast::ParsedOp;
use body::Body;
use parser::Parser;
use rustc_hash::FxHashMap;
pub use source::ParseOptions;
use source::{Alias, SourceText};

use super::link::LinkedFile;
use super::resource::LINK_ALIAS;
use crate::base::sniff::{Looks, without_bom};
use crate::base::string::Printable;
use crate::base::{Bytes, Result, invalid};
use crate::ir::{Attribute, Module, Type};

/// `path` is the file that the text is, if it is one. Linked weights are found from there.
pub fn parse(text: &Bytes, path: Option<&Path>, options: &ParseOptions) -> Result<Module> {
    let looks = Looks::of(text);
    if looks != Looks::Mlir
        && let Some(advice) = looks.advice()
    {
        return Err(invalid!("not MLIR text: {advice}"));
    }
    let mut source = SourceText::new(text, path, options);
    let mut bodies = FxHashMap::default();
    let ops = top_level(&mut source, text.len() - without_bom(text).len(), &mut bodies);
    let module = ops.and_then(|ops| module::build(&source, ops, bodies));
    let mut module = module.map_err(|error| error.in_text(text))?;
    if let Some((file, _)) = source.linked.as_ref().and_then(|linked| linked.bytes.origin()) {
        module.sources.add_linked(&file.path);
    }
    Ok(Module { parse_warnings: source.remarks.finish(), ..module })
}

/// Parses the operations and alias definitions at the top level of the text.
///
/// Aliases are defined only here. So `source` changes only while no operation is being parsed, and
/// parallel parsers can share it.
fn top_level<'t>(
    source: &mut SourceText<'t>,
    mut at: usize,
    bodies: &mut FxHashMap<usize, Body<'t>>,
) -> Result<Vec<ParsedOp<'t>>> {
    let (mut ops, mut expanded) = (Vec::new(), 0);
    loop {
        let mut parser = Parser::new(source, at);
        parser.expanded = expanded;
        ops.extend(parser.block(Vec::new(), None)?.ops);
        bodies.extend(parser.bodies.drain(..));
        let (start, sigil) = (parser.at, parser.peek());
        if parser.rest().is_empty() {
            return Ok(ops);
        }
        if parser.eat("{-#") {
            let length = memchr::memmem::find(parser.rest(), b"#-}")
                .ok_or_else(|| invalid!("`{{-#` is not closed").at(start))?;
            (at, expanded) = (parser.at + length + "#-}".len(), parser.expanded);
            continue;
        }
        let name = parser.sigil_name(if sigil == b'!' { sigil } else { b'#' }, "an operation")?;
        parser.expect("=")?;
        let is_new = if sigil == b'!' {
            let alias = alias(&mut parser, Parser::ty)?;
            (at, expanded) = (parser.at, parser.expanded);
            source.type_aliases.insert(name, alias).is_none()
        } else if parser.eat_keyword("loc") {
            let location = parser.expect("(").and_then(|()| parser.location(0))?;
            parser.expect(")")?;
            let size = parser.at - start + (parser.expanded - expanded);
            (at, expanded) = (parser.at, parser.expanded);
            source.location_sizes.entry(location.identity()).or_insert(size);
            source.location_aliases.insert(name, location).is_none()
        } else {
            let alias = alias(&mut parser, Parser::attribute)?;
            (at, expanded) = (parser.at, parser.expanded);
            if name == LINK_ALIAS.as_bytes() && source.linked.is_none() {
                let linked =
                    LinkedFile::open(&alias.value, source.path, &source.options.allowed_dirs);
                source.linked = Some(linked.map_err(|error| error.at(start))?);
            }
            source.attribute_aliases.insert(name, alias).is_none()
        };
        if !is_new {
            return Err(
                invalid!("{}{} is defined twice", char::from(sigil), Printable(name)).at(start)
            );
        }
    }
}

fn alias<'s, 't, T>(
    parser: &mut Parser<'s, 't>,
    parse: fn(&mut Parser<'s, 't>) -> Result<T>,
) -> Result<Alias<T>> {
    let (start, expanded) = (parser.at, parser.expanded);
    parser.deepest = 0;
    let value = parse(parser)?;
    Ok(Alias {
        value,
        depth: parser.deepest,
        size: parser.at - start + (parser.expanded - expanded),
    })
}

fn whole<T>(text: &str, parse: impl FnOnce(&mut Parser<'_, '_>) -> Result<T>) -> Result<T> {
    let (bytes, options) = (Bytes::from(text.as_bytes().to_vec()), ParseOptions::default());
    let source = SourceText::new(&bytes, None, &options);
    let mut parser = Parser::new(&source, 0);
    let value = parse(&mut parser).and_then(|value| {
        if parser.rest().is_empty() { Ok(value) } else { Err(parser.expected("the end")) }
    });
    value.map_err(|error| error.in_text(&bytes))
}

pub fn parse_type(text: &str) -> Result<Type> {
    whole(text, |parser| parser.ty())
}

pub fn parse_attribute(text: &str) -> Result<Attribute> {
    whole(text, |parser| parser.attribute())
}
