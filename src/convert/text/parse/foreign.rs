//! MLIR's builtin attributes that mean nothing to a model. They are kept as they were written.

use super::parser::{Parser, is_word};
use crate::base::{ByteString, Result};
use crate::convert::text::print::{attribute_text, type_text};
use crate::ir::Attribute;
use crate::ir::dialect_attribute::DialectAttributeForm;

/// Attributes and types that are a keyword and something in angle brackets.
const BRACKETED: &[&str] =
    &["affine_map", "affine_set", "memref", "sparse", "strided", "tuple", "vector"];

impl Parser<'_, '_> {
    /// The foreign attribute that starts here, if one does.
    pub fn foreign_attribute(&mut self) -> Result<Option<Attribute>> {
        let start = self.at;
        let text = if BRACKETED.iter().any(|keyword| self.eat_keyword(keyword)) {
            self.brackets_and_type(start)?
        } else if self.eat_keyword("distinct") {
            self.expect("[")?;
            let number = self.integer::<u64>()?;
            self.expect("]")?;
            joined(&[format!("distinct[{number}]").as_bytes(), &self.skip_brackets(self.at)?])
        } else if self.eat_keyword("loc") {
            joined(&[b"loc", &self.skip_group(self.at, *b"()")?])
        } else if let Some(name) = self.foreign_number_type() {
            name.into()
        } else {
            return Ok(None);
        };
        Ok(Some(DialectAttributeForm::Verbatim(text).into()))
    }

    /// The rest of `@outer::@inner`. A model's functions are in no inner module.
    pub fn nested_symbol(&mut self, outer: ByteString) -> Result<Attribute> {
        let mut text = attribute_text(&Attribute::Symbol(outer));
        while self.eat("::") {
            text += "::";
            text += &attribute_text(&Attribute::Symbol(self.symbol()?));
        }
        Ok(DialectAttributeForm::Verbatim(text.into()).into())
    }

    /// The number that starts at `start`, if the type that stands here is foreign, as in `1 : i3`.
    pub fn foreign_number(&mut self, start: usize) -> Option<Attribute> {
        let ty = self.foreign_number_type()?;
        let is_part = |byte: &&u8| is_word(**byte) || matches!(byte, b'+' | b'-');
        let length = self.text[start..].iter().take_while(is_part).count();
        Some(
            DialectAttributeForm::Verbatim(joined(&[
                &self.text[start..][..length],
                b" : ",
                ty.as_bytes(),
            ]))
            .into(),
        )
    }

    /// The literal whose `<` is at `bracket`, if a vector's type stands here.
    pub fn foreign_dense(&mut self, bracket: usize) -> Result<Option<Attribute>> {
        let type_at = self.at;
        if !self.eat_keyword("vector") {
            return Ok(None);
        }
        let ty = self.skip_brackets(type_at)?;
        let end = std::mem::replace(&mut self.at, bracket);
        let literal = self.skip_brackets(bracket)?;
        self.at = end;
        Ok(Some(DialectAttributeForm::Verbatim(joined(&[b"dense", &literal, b" : ", &ty])).into()))
    }

    /// All from `start` to the end of the `<…>` that stands here, and the `: type` after it, if any.
    pub fn brackets_and_type(&mut self, start: usize) -> Result<ByteString> {
        let text = self.skip_brackets(start)?;
        if !self.eat(":") {
            return Ok(text);
        }
        let ty = self.ty()?;
        Ok(joined(&[&text, b" : ", type_text(&ty).as_bytes()]))
    }

    /// Takes the name of an integer or float type that no tensor of a model has, such as `i3`.
    fn foreign_number_type(&mut self) -> Option<String> {
        let name = str::from_utf8(self.run(is_word)).ok()?;
        let is_number = ["i", "si", "ui", "f", "tf"].iter().any(|kind| {
            name.strip_prefix(kind)
                .is_some_and(|bits| bits.starts_with(|c: char| c.is_ascii_digit()))
        });
        if !is_number || super::types::is_known(name.as_bytes()) {
            return None;
        }
        self.advance(name.len());
        Some(name.to_owned())
    }
}

fn joined(parts: &[&[u8]]) -> ByteString {
    parts.concat().into()
}
