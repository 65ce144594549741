//! Operations in the generic form, regions, functions and modules.

use super::ast::{Argument, ParsedName, ParsedOp, ParsedOperand, ParsedOperands, Region, builtin};
use super::body::Body;
use super::parser::Parser;
use super::types::TypeList;
use crate::base::{ByteString, Result, invalid, limits, unsupported};
use crate::convert::text::interface;
use crate::ir::{Attribute, Attributes, Type};
use crate::ops;

impl<'t> Parser<'_, 't> {
    pub fn operation(&mut self) -> Result<ParsedOp<'t>> {
        let mut op = ParsedOp { at: self.at, ..ParsedOp::default() };
        if self.peek() == b'%' {
            self.list("=", |parser| {
                let name = parser.value_name()?;
                let count = if parser.eat(":") { parser.integer()? } else { 1 };
                op.results.push((name, count));
                Ok(())
            })?;
        }
        if self.peek() == b'"' {
            let name = self.string()?;
            let def = ops::for_name(&name).filter(|def| name == def.name);
            op.name = def.map_or(name, |def| ByteString::from_static(def.name));
            self.generic_form(&mut op)?;
        } else {
            match self.word("an operation")? {
                b"module" | b"builtin.module" => self.module(&mut op)?,
                b"func.func" => self.function(&mut op)?,
                name => self.custom_form(name, &mut op)?,
            }
        }
        op.annotation = self.trailing_location()?;
        Ok(op)
    }

    #[inline]
    pub fn value_name(&mut self) -> Result<ParsedName<'t>> {
        let name = self.sigil_name(b'%', "a value")?;
        let is_number = name.len() < 10
            && name.iter().all(u8::is_ascii_digit)
            && (name.len() == 1 || name[0] != b'0');
        Ok(if is_number {
            ParsedName::Number(name.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')))
        } else {
            ParsedName::Word(name)
        })
    }

    #[inline]
    pub fn operand(&mut self) -> Result<ParsedOperand<'t>> {
        Ok(ParsedOperand {
            at: self.at,
            name: self.value_name()?,
            member: if self.eat("#") { self.integer()? } else { 0 },
            ty: None,
        })
    }

    /// `(%a, %b)`
    pub fn operand_list(&mut self, operands: &mut ParsedOperands<'t>) -> Result<()> {
        self.expect("(")?;
        self.list(")", |parser| parser.operand().map(|operand| operands.push(operand)))
    }

    /// All that follows the name.
    pub fn generic_form(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.operand_list(&mut op.operands)?;
        if self.eat("<") {
            self.more_attributes(op)?;
            self.expect(">")?;
        }
        if self.peek() == b'(' {
            op.regions = self.collect("(", ")", |parser| parser.region(Vec::new()))?;
        }
        self.more_attributes(op)?;
        self.signature(op)
    }

    /// Adds the entries of a dictionary, if one stands here.
    pub fn more_attributes(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        let (at, more) = (self.at, self.optional_dictionary()?);
        if more.is_empty() {
            return Ok(());
        }
        op.attributes_at = at;
        if op.attributes.is_empty() {
            op.attributes = more;
        } else {
            let clashes = |&(name, value): &(&ByteString, &Attribute)| {
                op.attributes.get(name).is_some_and(|earlier| earlier != value)
            };
            if let Some((name, _)) = more.iter().find(clashes) {
                return Err(invalid!("the attribute `{name}` is given twice").at(at));
            }
            op.attributes = op
                .attributes
                .iter()
                .chain(more.iter())
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect();
        }
        Ok(())
    }

    /// `: (operand types) -> result types`
    pub fn signature(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        self.expect(":")?;
        self.function_type_of(op)
    }

    pub fn function_type_of(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        let at = self.at;
        let (inputs, results) = self.function_type()?;
        op.result_types = results.into_iter().collect();
        give_types(op, inputs).map_err(|error| error.at(at))
    }

    /// `{ … }`, whose arguments are given or stand in a label.
    pub fn region(&mut self, arguments: Vec<Argument<'t>>) -> Result<Region<'t>> {
        self.rest_of_region(arguments, None)
    }

    /// Parses a region. Operations that were already built into `body` are missing from the result.
    fn rest_of_region(
        &mut self,
        mut arguments: Vec<Argument<'t>>,
        body: Option<&mut Body<'t>>,
    ) -> Result<Region<'t>> {
        // The regions of the module and of the function do not count towards the limit.
        limits::REGION_DEPTH
            .check(self.region_depth.saturating_sub(1))
            .map_err(|error| error.at(self.at))?;
        self.expect("{")?;
        if self.peek() == b'^' {
            self.sigil_name(b'^', "a label")?;
            if self.peek() == b'(' {
                arguments.extend(self.collect("(", ")", |parser| parser.argument(&mut None))?);
            }
            self.expect(":")?;
        }
        self.region_depth += 1;
        let region = self.block(arguments, body);
        self.region_depth -= 1;
        let region = region?;
        if self.peek() == b'^' {
            return Err(
                unsupported!("a model has no branches, so a region has only one block").at(self.at)
            );
        }
        if self.eat("}") { Ok(region) } else { Err(self.expected("an operation or `}`")) }
    }

    /// `%name: type {attributes} loc(…)`, with attributes only if there is a place for them.
    pub fn argument(&mut self, attributes: &mut Option<Attributes>) -> Result<Argument<'t>> {
        let (at, name) = (self.at, self.value_name()?);
        self.expect(":")?;
        let ty = self.ty()?;
        if let Some(attributes) = attributes {
            *attributes = self.optional_dictionary()?;
        }
        Ok(Argument { at, name, ty, annotation: self.trailing_location()? })
    }

    fn module(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        op.name = builtin::MODULE.into();
        if self.peek() == b'@' {
            op.attributes.set(builtin::NAME, self.symbol()?);
        }
        if self.eat_keyword("attributes") {
            self.more_attributes(op)?;
        }
        // Text of a later format may not even parse, so it is refused before its body is read.
        let has_records = check_format(&op.attributes).map_err(|error| error.at(op.at))?;
        self.is_imported = Some(has_records);
        self.region(Vec::new()).map(|body| op.regions.push(body))
    }

    fn function(&mut self, op: &mut ParsedOp<'t>) -> Result<()> {
        op.name = builtin::FUNCTION.into();
        if let Some(visibility) =
            ["public", "private", "nested"].into_iter().find(|word| self.eat_keyword(word))
        {
            op.attributes.set(builtin::VISIBILITY, visibility);
        }
        op.attributes.set(builtin::NAME, self.symbol()?);
        let mut arguments = Vec::new();
        let typed = |parser: &mut Self| Ok((parser.ty()?, parser.optional_dictionary()?));
        let inputs = self.collect("(", ")", |parser| {
            if parser.peek() != b'%' {
                return typed(parser);
            }
            let mut attributes = Some(Attributes::default());
            let argument = parser.argument(&mut attributes)?;
            arguments.push(argument.clone());
            Ok((argument.ty, attributes.unwrap_or_default()))
        })?;
        let results = match self.eat("->") {
            true if self.peek() == b'(' => self.collect("(", ")", typed)?,
            true => vec![(self.ty()?, Attributes::default())],
            false => Vec::new(),
        };
        let types = |side: &[(Type, Attributes)]| {
            side.iter().map(|(ty, _)| ty.clone()).collect::<Attribute>()
        };
        op.attributes.set(builtin::TYPE, Attribute::from_iter([types(&inputs), types(&results)]));
        for (name, side) in builtin::SIDES.into_iter().zip([inputs, results]) {
            op.attributes.set(
                name,
                side.into_iter().map(|(_, attributes)| attributes).collect::<Attribute>(),
            );
        }
        if self.eat_keyword("attributes") {
            self.more_attributes(op)?;
        }
        // A declaration has no body, and no names for its arguments.
        if self.peek() != b'{' && arguments.is_empty() {
            return Ok(());
        }
        let mut body = self.is_imported.map(Body::new);
        op.regions.push(self.rest_of_region(arguments, body.as_mut())?);
        self.bodies.extend(body.map(|body| (op.at, body)));
        Ok(())
    }
}

pub fn give_types(op: &mut ParsedOp<'_>, types: TypeList) -> Result<()> {
    if types.len() != op.operands.len() {
        return Err(invalid!(
            "there are {} operands, but {} types for them",
            op.operands.len(),
            types.len()
        ));
    }
    op.operands.iter_mut().zip(types).for_each(|(operand, ty)| operand.ty = Some(ty));
    Ok(())
}

/// Whether the attributes of a module say that it has records. It fails for a format that this
/// release does not know.
pub fn check_format(attributes: &Attributes) -> Result<bool> {
    let Some(attribute) = attributes.get(interface::FORMAT) else { return Ok(false) };
    let known = interface::FORMAT_VERSION;
    match attribute.as_integer() {
        Some(number) if number > known.into() => Err(unsupported!(
            "the text has format version {number}, and this tflir reads up to {known}; it needs a newer tflir"
        )),
        Some(1..) => Ok(true),
        _ => Err(invalid!("`{}` must be a version, from 1 on", interface::FORMAT)),
    }
}
