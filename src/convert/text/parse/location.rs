//! Locations.

use super::ast::Annotation;
use super::parser::Parser;
use crate::base::string::Printable;
use crate::base::{Result, invalid, limits};
use crate::ir::{Location, LocationKind};

impl<'t> Parser<'_, 't> {
    /// The `loc(…)` after an operation or an argument. Only here may an alias be defined later.
    pub fn trailing_location(&mut self) -> Result<Annotation<'t>> {
        if !self.eat_keyword("loc") {
            return Ok(Annotation::Known(Location::default()));
        }
        self.expect("(")?;
        let annotation = match self.peek() {
            b'#' => Annotation::Alias(self.sigil_name(b'#', "a location")?),
            b'"' => match self.name_or_file(0)? {
                LocationKind::Name { name, child } if child.is_unknown() => Annotation::Name(name),
                kind => Annotation::Known(Location::new(kind).map_err(|error| error.at(self.at))?),
            },
            _ => Annotation::Known(self.location(0)?),
        };
        self.expect(")").map(|()| annotation)
    }

    pub fn location(&mut self, depth: usize) -> Result<Location> {
        let at = self.at;
        limits::LOCATION_DEPTH.check(depth).map_err(|error| error.at(at))?;
        let kind = match self.peek() {
            b'#' => {
                let name = self.sigil_name(b'#', "a location")?;
                let known = self.source.location_aliases.get(name).cloned();
                return known.ok_or_else(|| {
                    invalid!("the location #{} is not defined before this", Printable(name)).at(at)
                });
            }
            b'"' => self.name_or_file(depth)?,
            _ if self.eat_keyword("unknown") => LocationKind::Unknown,
            _ if self.eat_keyword("callsite") => {
                self.expect("(")?;
                let callee = self.location(depth + 1)?;
                self.expect_keyword("at")?;
                let caller = self.location(depth + 1)?;
                self.expect(")")?;
                LocationKind::CallSite([callee, caller])
            }
            _ if self.eat_keyword("fused") => {
                let mut metadata = None;
                if self.eat("<") {
                    metadata = Some(self.attribute()?);
                    self.expect(">")?;
                }
                let parts = self.collect("[", "]", |parser| parser.location(depth + 1))?;
                LocationKind::Fused { metadata, parts }
            }
            _ => return Err(self.expected("a location")),
        };
        Location::new(kind).map_err(|error| error.at(at))
    }

    fn name_or_file(&mut self, depth: usize) -> Result<LocationKind> {
        let name = self.string()?;
        if !self.eat(":") {
            let child = if self.eat("(") {
                let child = self.location(depth + 1)?;
                self.expect(")")?;
                child
            } else {
                Location::default()
            };
            return Ok(LocationKind::Name { name, child });
        }
        let line = self.integer()?;
        let column = if self.eat(":") { self.integer()? } else { 0 };
        // Of a range, a model's debug metadata can hold only the start.
        if self.eat_keyword("to") {
            self.advance(self.run(|byte| byte.is_ascii_digit() || byte == b':').len());
        }
        Ok(LocationKind::File { name, line, column })
    }
}
